//! `dauber studio`: the page for making cards, served to this computer's browser.

use super::console::Console;
use super::outcome::Outcome;
use crate::base::error::Result;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber studio --open         make cards in your browser
  dauber studio --port 8080    on a port of your choice")]
pub(super) struct Args {
    /// The port on 127.0.0.1 [default: 7580, or any that is free]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Show the page in your browser
    #[arg(long)]
    open: bool,
}

#[cfg(feature = "caller")]
pub(super) fn run(args: &Args, console: Console) -> Result<Outcome> {
    let port = crate::studio::bind(args.port)?;
    let address = port.address();
    console.say("Open this address in a browser. Ctrl-C stops the studio; the browser keeps your work.");
    // Nothing can be done without the address, so --quiet keeps it.
    let line = if console.json { serde_json::json!({ "url": address }).to_string() } else { address.clone() };
    console.stream(|out| writeln!(out, "{line}"))?;
    if args.open {
        super::viewer::show(address.as_ref(), console);
    }
    crate::studio::serve(port).map(|()| Outcome::Done)
}

#[cfg(not(feature = "caller"))]
pub(super) fn run(_: &Args, _: Console) -> Result<Outcome> {
    Err(crate::Error::new("this dauber was built without its web pages")
        .with_hint("build it with the caller feature"))
}
