//! `dauber faces`: the cards of a job as CSV or JSON.

use std::io::{self, Write};

use super::Outcome;
use super::console::Console;
use super::job_args::JobArgs;
use crate::error::Result;
use crate::job::{Card, Cell, parse_sheet_range};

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

pub(super) fn run(mut args: Args, console: Console) -> Result<Outcome> {
    args.job.flags.blank_pictures = true;
    let job = args.job.resolve(console)?;
    let sheets = job.sheets(parse_sheet_range(&args.sheets)?)?;
    // A damaged card file must not leave half a list behind.
    if job.options().deck.is_some() {
        sheets.cards().try_for_each(|card| card.map(drop))?;
    }
    let cards = sheets.cards().map(|card| card.map_err(io::Error::other));
    console.stream(|out| match args.format {
        Format::Csv if !console.json => write_csv(out, (job.deck().columns(), job.deck().rows()), cards),
        _ => write_json(out, cards),
    })?;
    if let (None, None, Some(seed)) = (&args.job.file, args.job.flags.seed, job.options().seed) {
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
    write!(out, "face,sheet,slot,color,star")?;
    for (row, column) in (1..=rows).flat_map(|row| (1..=columns).map(move |column| (row, column))) {
        write!(out, ",r{row}c{column}")?;
    }
    writeln!(out)?;
    for card in cards {
        let card = card?;
        write!(out, "{},{},{},{}", card.face, card.sheet, card.slot, card.color)?;
        for cell in std::iter::once(&card.star).chain(card.cells.iter().flatten()) {
            match cell {
                Cell::Blank => write!(out, ",")?,
                Cell::Number(number) => write!(out, ",{number}")?,
                Cell::Text(text) => write!(out, ",{}", csv_text(text))?,
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

/// A CSV field that a spreadsheet shows as text and never runs as a formula.
pub(super) fn csv_text(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']) {
        "'"
    } else {
        ""
    };
    if text.contains([',', ';', '"', '\n', '\r', '\t']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
