//! `dauber verify`: checking a claim against the calls.

use std::path::PathBuf;

use serde_json::{Value, json};
use unicode_segmentation::UnicodeSegmentation;

use super::call::hall_args::{PatternArgs, game_night_help, open_hall, unknown_cards};
use super::console::Console;
use super::job_args::JobArgs;
use super::outcome::Outcome;
use super::standard_input::read_file_or_input;
use crate::base::error::{Error, Result};
use crate::base::message::printable;
use crate::bingo::card::Mark;
use crate::bingo::job::CardNumber;
use crate::bingo::play::sheet_as_text;
use crate::bingo::play::{CallSet, Calls, KnownCards, MarkedCard, Report, Verdict};
use crate::draw::export::Export;
use crate::files::encoding::Text;
use crate::files::output::Outputs;
use crate::raster::Dpi;

const MAX_CALLS_BYTES: u64 = 1_000_000;
/// The characters that a card may take across a terminal.
const CARD_WIDTH: usize = 100;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber verify bingo.job.toml --face 2_004 --called 'B7, i22 35'
  dauber verify --seed 4815162342 --face 4 --called-file calls.txt --pattern corners

The status is 0 for a win, and 1 for not yet.")]
#[command(mut_args(game_night_help))]
pub(super) struct Args {
    /// The card's number, as it is printed: 2_004 or 4; or a book's page: 002-05
    #[arg(long, value_name = "N")]
    face: String,
    /// The calls, in order; may be repeated
    #[arg(long, value_name = "CALLS", required_unless_present = "called_file")]
    called: Vec<String>,
    /// A list or table of the calls, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with = "called")]
    called_file: Option<PathBuf>,
    #[command(flatten)]
    pattern: PatternArgs,
    /// Also draw the marked card
    #[arg(short, long, value_name = "FILE.png|pdf")]
    output: Option<PathBuf>,
    #[command(flatten)]
    job: JobArgs,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let mut hall = open_hall(&args.job, console)?;
    if hall.known == KnownCards::GameOnly {
        return Err(unknown_cards(&args.job, "the claim cannot be checked"));
    }
    let number = hall.job.card_number(&args.face)?;
    let first = hall.job.faces_of(number)[0];
    let game = hall.game_of(first);
    let pattern = args.pattern.one(&mut hall, game, &args.job, console)?;
    let call_set = hall.call_set(game);
    let mut read = Calls { calls: read_calls(&args, call_set, console)?, ..Calls::default() };
    read.drop_repeats(call_set);
    for warning in read.warnings.iter() {
        console.warn(warning);
    }
    let calls = read.calls;
    let report = Report::new(&hall, number, &pattern, &calls, None)?;
    let card = &report.cards[report.best];
    let face = card.number.unwrap_or(first);
    if let Some(path) = &args.output {
        let inputs = hall.job.inputs().into_iter().chain(args.pattern.inputs()).chain(args.called_file);
        let outputs = Outputs::sparing(inputs);
        let document = hall.job.card_document(face, &card.marks())?;
        Export::new(&document).add_as_named(Dpi::default(), &outputs, path)?;
        outputs.commit()?;
    }
    let in_run = hall.job.schedule().seat(first).is_some();
    let mut json = json!({ "face": face.0, "in_run": in_run, "pattern": pattern.name, "calls": calls.len() });
    if let CardNumber::Page { book, page } = number {
        json["book"] = book.into();
        json["book_page"] = page.into();
    }
    add_verdict(&mut json, &report, call_set);
    console.answer(printable(&describe(&report, call_set), ' '), &json)?;
    for flag in report.flags.iter() {
        console.warn(flag);
    }
    Ok(if report.is_win() { Outcome::Done } else { Outcome::No })
}

fn read_calls(args: &Args, call_set: &CallSet, console: Console) -> Result<Vec<u16>> {
    let read = |text: &str, name: &str| {
        let Calls { calls, notes, warnings } =
            Calls::read(call_set, text).map_err(|error| error.within(name))?;
        for note in notes {
            console.say(format!("{name}: {note}"));
        }
        for warning in warnings {
            console.warn(&warning.within(name));
        }
        Ok(calls)
    };
    let Some(path) = &args.called_file else {
        let parts: Result<Vec<_>> = args.called.iter().map(|text| read(text, "--called")).collect();
        return Ok(parts?.concat());
    };
    let (bytes, name) = read_file_or_input(path, MAX_CALLS_BYTES, "a list of calls")?;
    let mut notes = Vec::new();
    if let Some(text) = sheet_as_text(&bytes, &mut notes).map_err(|error| error.within(name.display()))? {
        // A hidden row may be a call, so that is more than a remark.
        for note in notes {
            console.warn(&Error::new(note).within(name.display()));
        }
        return read(&text, &name.display().to_string());
    }
    let Text { text, doubt } = args.job.decoding()?.decode_unless_utf8(&bytes);
    if let Some(doubt) = doubt {
        console.warn(&doubt.within(name.display()));
    }
    read(&text, &name.display().to_string())
}

/// The marked cards and the verdict, for a terminal.
pub(super) fn describe(report: &Report, call_set: &CallSet) -> String {
    let cards: String = report.cards.iter().map(|card| draw(card, call_set) + "\n").collect();
    let key = if report.is_win() { "[ ] wins   ( ) called" } else { "( ) called   > < missing" };
    format!("{cards}{key}\n\n{}\n{}\n", report.headline(), report.details.join("\n"))
}

fn draw(card: &MarkedCard, call_set: &CallSet) -> String {
    let calls = card.face.cells();
    let columns = card.face.columns();
    let content = |cell: usize| {
        let text = match calls[cell] {
            0 if card.marked >> cell & 1 == 1 => "FREE".into(),
            0 => return "·".into(),
            call => shortened(&call_set.text(call), CARD_WIDTH / columns - 4),
        };
        let star = if card.star == Some(cell) { "*" } else { "" };
        match card.mark(cell) {
            Some(Mark::Winning) => format!("[{text}{star}]"),
            Some(Mark::Called) => format!("({text}{star})"),
            Some(Mark::Missing) => format!(">{text}{star}<"),
            None => format!(" {text}{star} "),
        }
    };
    let texts: Vec<String> =
        call_set.letters().iter().cloned().chain((0..calls.len()).map(content)).collect();
    let width = texts.iter().map(|text| text.chars().count()).max().unwrap_or(0).max(5);
    let row = |row: &[String]| row.iter().map(|text| format!("{text:^width$}")).collect::<Vec<_>>().join(" ");
    let rows: String = texts.chunks(columns).map(|cells| row(cells).trim_end().to_owned() + "\n").collect();
    format!("Card {}\n{rows}", card.label)
}

fn shortened(text: &str, most: usize) -> String {
    let text = text.replace('\n', " ");
    match text.graphemes(true).nth(most) {
        Some(_) => text.graphemes(true).take(most - 1).chain(["…"]).collect(),
        None => text,
    }
}

/// A call as `faces` gives it: a number, a string, or null for a free cell.
pub(super) fn call_json(call_set: &CallSet, call: u16) -> Value {
    match call_set {
        _ if call == 0 => Value::Null,
        CallSet::Balls { .. } => call.into(),
        CallSet::Slips { .. } => call_set.text(call).into(),
    }
}

fn add_verdict(json: &mut Value, report: &Report, call_set: &CallSet) {
    let list = |calls: &[u16]| Value::from_iter(calls.iter().map(|&call| call_json(call_set, call)));
    let (won, missing, waiting_for) = match &report.verdict {
        Verdict::Won { turn, call, late_by, .. } => (Some((*turn, *call, *late_by)), &[][..], &[][..]),
        Verdict::NotYet { missing, waiting_for } => (None, &missing[..], &waiting_for[..]),
    };
    let card = |card: &MarkedCard| {
        let cell = |(cell, &call)| json!({ "call": call_json(call_set, call), "marked": card.marked >> cell & 1 == 1 });
        let cells: Vec<Value> = (0usize..).zip(card.face.cells()).map(cell).collect();
        json!({ "face": card.number.map(|face| face.0), "cells": Value::from_iter(cells.chunks(card.face.columns())) })
    };
    json["win"] = report.is_win().into();
    json["late"] = report.is_late().into();
    json["late_by"] = won.map(|(_, _, late_by)| late_by).into();
    json["complete_on_call"] = won.map(|(turn, ..)| turn).into();
    json["winning_call"] = won.map(|(_, call, _)| call_json(call_set, call)).into();
    json["missing"] = list(missing);
    json["waiting_for"] = list(waiting_for);
    json["flags"] = report.flags.iter().map(Error::message).collect();
    json["cards"] = report.cards.iter().map(card).collect();
}
