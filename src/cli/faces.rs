//! `dauber faces`: the cards of a job as CSV or JSON.

use super::console::Console;
use super::job_args::{JobArgs, Purpose};
use super::outcome::Outcome;
use crate::base::error::{Error, Result};
use crate::paper::parse_sheet_range;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber faces bingo.job.toml > faces.csv
  dauber faces --cards 2 --seed 7 --format json")]
pub(super) struct Args {
    /// How to list them
    #[arg(long, value_enum, default_value = "csv", ignore_case = true)]
    format: Format,
    /// Only these sheets, such as 41-42
    #[arg(long, value_name = "A-B", default_value = "all", hide_default_value = true)]
    sheets: String,
    #[command(flatten)]
    job: JobArgs,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Format {
    Csv,
    Json,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let job =
        args.job.resolve(Purpose::Show { sheets: &args.sheets, is_chosen: args.sheets != "all" }, console)?;
    if job.options().look.blank == Some(true) {
        return Err(Error::new("blank cards have no faces to list").with_hint("leave out --blank"));
    }
    let sheets = job.sheets(parse_sheet_range(&args.sheets)?)?;
    // A damaged card file must not leave half a list behind.
    if job.options().faces.deck.is_some() {
        sheets.cards().try_for_each(|card| card.map(drop))?;
    }
    console.stream(|out| match args.format {
        Format::Csv if !console.json => sheets.write_faces_csv(out),
        _ => sheets.write_faces_json(out),
    })?;
    if let Some(seed) = job.options().faces.seed.filter(|_| job.options().reading.has_new_seed) {
        console.say(format!("These are the faces of --seed {seed}."));
    }
    Ok(Outcome::Done)
}
