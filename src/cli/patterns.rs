//! `dauber patterns`: the winning patterns, in the terminal or as a poster.

use std::path::PathBuf;

use serde_json::{Value, json};

use super::call::hall_args::{PatternArgs, game_night_help, open_hall};
use super::console::Console;
use super::job_args::JobArgs;
use super::locale::home_paper;
use super::outcome::Outcome;
use crate::base::error::Result;
use crate::base::message::printable;
use crate::base::wording::counted;
use crate::bingo::pattern::{Board, Pattern, Rule};
use crate::bingo::play::poster;
use crate::draw::export::Export;
use crate::files::is_pdf_name;
use crate::files::output::{Outputs, shown};
use crate::raster::Dpi;

const TERMINAL_WIDTH: usize = 80;
const PER_PDF_PAGE: usize = 20;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber patterns
  dauber patterns --pattern kite
  dauber patterns --pattern line,corners,coverall --title Tonight -o poster.pdf")]
#[command(mut_args(game_night_help))]
pub(super) struct Args {
    #[command(flatten)]
    pattern: PatternArgs,
    /// Write a poster
    #[arg(short, long, alias = "poster", value_name = "FILE.pdf|png")]
    output: Option<PathBuf>,
    /// Resolution of a PNG poster
    #[arg(long, value_name = "N", default_value_t = 150)]
    dpi: u32,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let mut hall = open_hall(&args.job, console)?;
    let chosen = args.pattern.chosen(&mut hall, &args.job, console)?;
    let board = hall.catalogue.board;
    let patterns = if chosen.is_empty() { hall.catalogue.patterns() } else { &chosen };
    let json = patterns.iter().map(|pattern| as_json(pattern, board)).collect();
    if let Some(path) = &args.output {
        let given = args.job.given()?.options;
        let paper = given.sheets.paper.paper_or(home_paper())?;
        let is_pdf = is_pdf_name(path);
        let title = given.look.title.as_deref().unwrap_or("Winning patterns");
        let document =
            poster(title, patterns, board, paper.size, if is_pdf { PER_PDF_PAGE } else { usize::MAX })?;
        let outputs = Outputs::sparing(hall.job.inputs().into_iter().chain(args.pattern.inputs()));
        Export::new(&document).add_as_named(Dpi::new(args.dpi)?, &outputs, path)?;
        outputs.commit()?;
        let count = counted(patterns.len() as u64, "pattern");
        let pages = counted(document.page_count, "page");
        console.summary(format!("Wrote {}: {count} on {pages}", shown(path).display()), &json)?;
    } else {
        let across = TERMINAL_WIDTH / (2 * board.columns + 3);
        let shown = if chosen.is_empty() { across } else { 24 };
        let text: String = patterns.iter().map(|pattern| draw(pattern, board, shown, across)).collect();
        console.answer(printable(&text, ' '), &json)?;
    }
    Ok(Outcome::Done)
}

/// A pattern's name, and up to `shown` of the ways to win it, `across` to a row.
fn draw(pattern: &Pattern, board: Board, shown: usize, across: usize) -> String {
    let heading =
        [pattern.name.as_str(), &pattern.about].join(if pattern.about.is_empty() { "" } else { ": " });
    let Rule::Shape(shape) = &pattern.rule else { return format!("{heading}\n  ★\n\n") };
    let examples = shape.examples(shown);
    let more = if shape.examples(shown + 1).len() > shown { " (some of the ways)" } else { "" };
    let mut text = format!("{heading}{more}\n");
    for masks in examples.chunks(across) {
        for row in 0..board.rows {
            let pictures: Vec<String> =
                masks.iter().map(|&mask| draw_row(board, mask, row, ["●", "·"]).join(" ")).collect();
            text += &format!("  {}\n", pictures.join("    "));
        }
        text.push('\n');
    }
    text
}

fn draw_row(board: Board, mask: u64, row: usize, [marked, open]: [&'static str; 2]) -> Vec<&'static str> {
    (0..board.columns).map(|column| if mask & board.cell(column, row) == 0 { open } else { marked }).collect()
}

/// The alternatives are rows of text, as in a pattern file.
fn as_json(pattern: &Pattern, board: Board) -> Value {
    let rows = |&mask: &u64| {
        Value::from_iter((0..board.rows).map(|row| draw_row(board, mask, row, ["X", "."]).concat()))
    };
    let (need, masks) = match &pattern.rule {
        Rule::Shape(shape) => (Some(shape.need()), shape.masks()),
        Rule::Stars => (None, &[][..]),
    };
    json!({ "name": pattern.name, "about": pattern.about, "need": need, "masks": Value::from_iter(masks.iter().map(rows)) })
}
