//! `dauber call`: opening the evening's log, then the caller's screen or the terminal.

pub(super) mod hall_args;
mod terminal;

use std::path::PathBuf;

use super::console::Console;
use super::job_args::JobArgs;
use super::outcome::Outcome;
use crate::base::error::{Error, Result};
use crate::base::wording::counted;
use crate::bingo::play::{Caller, KnownCards, set_aside};
use hall_args::{GameArgs, PatternArgs, game_night_help, open_hall, unknown_cards};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber call bingo.job.toml --open
  dauber call bingo.job.toml --new --session 2 --pattern corners
  dauber call --game 90 --terminal")]
#[command(mut_args(game_night_help))]
pub(super) struct Args {
    #[command(flatten)]
    pattern: PatternArgs,
    #[command(flatten)]
    choice: GameArgs,
    /// Call in the terminal, without a browser
    #[arg(long)]
    terminal: bool,
    /// Show the screen in your browser
    #[arg(long, conflicts_with = "terminal")]
    open: bool,
    /// The port on 127.0.0.1 [default: 7575, or any that is free]
    #[arg(long, value_name = "N", conflicts_with = "terminal")]
    port: Option<u16>,
    /// Where the calls are kept [default: NAME.calls.jsonl]
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Start afresh, keeping the old log under another name
    #[arg(long)]
    new: bool,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    if args.terminal {
        terminal::run(open_caller(&args, console)?.0, console)?;
    } else {
        serve(&args, console)?;
    }
    Ok(Outcome::Done)
}

#[cfg(feature = "caller")]
fn serve(args: &Args, console: Console) -> Result<()> {
    // The port comes first, so that one in use leaves the log alone.
    let screen = crate::bingo::play::Screen::bind(args.port)?;
    let (caller, log) = open_caller(args, console)?;
    let address = screen.address();
    console.say("Open this address in a browser. Ctrl-C stops the caller; the same command resumes it.");
    // Nothing can be done without the address, so --quiet keeps it.
    let json = serde_json::json!({ "url": address, "log": log.to_string_lossy() });
    console.stream(|out| if console.json { writeln!(out, "{json}") } else { writeln!(out, "{address}") })?;
    if args.open {
        super::viewer::show(address.as_ref(), console);
    }
    screen.serve(caller, args.choice.pace, super::flags::with_flags)
}

#[cfg(not(feature = "caller"))]
fn serve(_: &Args, _: Console) -> Result<()> {
    Err(Error::new("this dauber was built without the caller's screen")
        .with_hint("call with --terminal, or build it with the caller feature"))
}

/// The caller, and where its log is.
fn open_caller(args: &Args, console: Console) -> Result<(Caller, PathBuf)> {
    let mut hall = open_hall(&args.job, console)?;
    hall.job.check_pictures()?;
    let game = args.choice.find(&hall)?;
    let blackout = hall.is_blackout(hall.games[game]);
    let pattern = args.pattern.one(&mut hall, blackout, &args.job, console)?;
    match hall.known {
        KnownCards::GameOnly => console.warn(&unknown_cards(&args.job, "claims cannot be checked")),
        KnownCards::FacesOnly => console.say(format!(
            "Without a job record, the run is taken to be {} in {}; if not, give --cards or --players.",
            counted(hall.job.schedule().cards(), "card"),
            counted(hall.games.len() as u64, "game")
        )),
        KnownCards::WholeRun => {}
    }
    let log = match (&args.log, args.job.stem()) {
        (Some(log), _) => log.clone(),
        (None, Some(stem)) => stem.with_added_extension("calls.jsonl"),
        (None, None) => format!("dauber-{}.calls.jsonl", &hall.fingerprint()?[..8]).into(),
    };
    if args.new
        && let Some(aside) = set_aside(&log)?
    {
        console.say(format!("The earlier log is now {}.", aside.display()));
    }
    let (caller, resumed) = Caller::open(hall, &log, game, &pattern)?;
    if !resumed {
        console.say(format!("Every call is kept in {}.", log.display()));
        return Ok((caller, log));
    }
    let (round, title) = (caller.round(), caller.hall.game_title(caller.game()));
    let place =
        format!("{title}, for {}, after {}", round.pattern.name, counted(round.calls.len() as u64, "call"));
    let chose_game = args.choice.session.is_some() || args.choice.game_color.is_some();
    if (chose_game && round.game != game) || (args.pattern.pattern.is_some() && round.pattern != pattern) {
        let message = format!("resumed from {}, not as the options ask: {place}", log.display());
        console.warn(
            &Error::new(message).with_hint("change the game while calling, or give --new to start afresh"),
        );
    } else {
        console.say(format!("Resumed from {}: {place}. --new starts afresh.", log.display()));
    }
    Ok((caller, log))
}
