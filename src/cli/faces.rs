//! `dauber faces`: the cards of a job as CSV or JSON.

use std::io::{self, Write};

use super::Outcome;
use super::console::Console;
use super::job_args::{JobArgs, Purpose};
use super::table_output::Csv;
use crate::base::error::Result;
use crate::bingo::job::{Card, Cell, parse_sheet_range};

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
    let sheets = job.sheets(parse_sheet_range(&args.sheets)?)?;
    // A damaged card file must not leave half a list behind.
    if job.options().faces.deck.is_some() {
        sheets.cards().try_for_each(|card| card.map(drop))?;
    }
    let cards = sheets.cards().map(|card| card.map_err(io::Error::other));
    console.stream(|out| match args.format {
        Format::Csv if !console.json => write_csv(out, (job.deck().columns(), job.deck().rows()), cards),
        _ => write_json(out, cards),
    })?;
    if let Some(seed) = job.options().faces.seed.filter(|_| job.options().reading.has_new_seed) {
        console.say(format!("These are the faces of --seed {seed}."));
    }
    Ok(Outcome::Done)
}

fn write_json(out: &mut dyn Write, cards: impl Iterator<Item = io::Result<Card>>) -> io::Result<()> {
    out.write_all(b"[")?;
    let mut line = Vec::new();
    for (index, card) in cards.enumerate() {
        line.clear();
        line.extend(if index == 0 { "\n" } else { ",\n" }.bytes());
        serde_json::to_writer(&mut line, &card?)?;
        out.write_all(&line)?;
    }
    out.write_all(b"\n]\n")
}

fn write_csv(
    out: &mut dyn Write,
    (columns, rows): (usize, usize),
    cards: impl Iterator<Item = io::Result<Card>>,
) -> io::Result<()> {
    let cells = (1..=rows).flat_map(|row| (1..=columns).map(move |column| format!("r{row}c{column}")));
    let mut table =
        Csv::new(out, ["face", "sheet", "slot", "color", "star"].map(String::from).into_iter().chain(cells))?;
    for card in cards {
        let card = card?;
        table.numbers([card.face, card.sheet, card.slot])?;
        table.text(&card.color)?;
        for cell in std::iter::once(&card.star).chain(card.cells.iter().flatten()) {
            match cell {
                Cell::Blank => table.text("")?,
                Cell::Number(number) => table.numbers([u64::from(*number)])?,
                Cell::Text(text) => table.text(text)?,
            }
        }
        table.end_row()?;
    }
    table.finish()
}
