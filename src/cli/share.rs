//! `dauber share`: a job's cards as a static site, with a link for each player.

use std::path::PathBuf;

use serde_json::json;

use super::call::hall_args::{game_night_help, open_hall, unknown_cards};
use super::console::Console;
use super::job_args::JobArgs;
use super::outcome::Outcome;
use crate::base::error::{Error, Result};
use crate::base::wording::counted;
use crate::bingo::play::{KnownCards, share};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber share bingo.job.toml -o site --url https://example.org/bingo

Put the folder on any web host, and send each player their own link from DIR-links.")]
#[command(mut_args(game_night_help))]
pub(super) struct Args {
    /// The folder of the site; the links and QR codes go beside it, in DIR-links
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// The address that the folder will have
    #[arg(long, value_name = "BASE")]
    url: Option<String>,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(args: &Args, console: Console) -> Result<Outcome> {
    let hall = open_hall(&args.job, console)?;
    if hall.job.options().look.blank == Some(true) {
        return Err(Error::new("blank cards have nothing to share").with_hint("share a job without --blank"));
    }
    if hall.known == KnownCards::GameOnly {
        return Err(unknown_cards(&args.job, "no win on a shared card could be checked"));
    }
    hall.job.check_pictures()?;
    let site = share(&hall, &args.output, args.url.as_deref())?;
    let table = site.links_folder.join("links.csv");
    let mut text = format!(
        "Wrote {}: a page for each of {}\nLinks:        {}; keep that folder off the web, as it leads to every card\n",
        args.output.display(),
        counted(site.links.len() as u64, "player"),
        table.display()
    );
    if args.url.is_none() {
        text += "Without --url the links are only the pages' names, and there are no QR codes.\n";
    }
    let json = json!({
        "site": args.output.to_string_lossy(),
        "players": site.links.len(),
        "links_file": table.to_string_lossy(),
        "links": site.links,
    });
    console.summary(text, &json)?;
    Ok(Outcome::Done)
}
