//! The game as the page reads it. `page/api.js` describes the same shapes.

use serde_json::{Value, json};

use super::call_set::CallSet;
use super::caller::Caller;
use super::hall::Hall;
use super::pattern::{Pattern, Rule, cells};
use super::report::Report;
use crate::bingo::deck::Game;

/// How many of a pattern's ways to win the page shows in turn.
const EXAMPLES: usize = 24;

const BLUE: &str = "#3d9bff";
const RED: &str = "#ff5257";
const SILVER: &str = "#c3cbe0";
const GREEN: &str = "#2fcf7f";
const YELLOW: &str = "#ffb020";

/// The colour of each column's balls.
fn band_colors(game: Game) -> &'static [&'static str] {
    match game {
        Game::Ball75 => &[BLUE, RED, SILVER, GREEN, YELLOW],
        Game::Ball80 => &[RED, YELLOW, BLUE, SILVER],
        Game::Ball30 => &[BLUE, RED, GREEN],
        Game::Ball90 => &[RED, "#ff8438", YELLOW, "#a5d63a", GREEN, "#22c7d6", BLUE, "#a07bff", "#ff6fc0"],
    }
}

/// A message as a sentence of its own.
pub(super) fn sentence(text: &str) -> String {
    let mut letters = text.chars();
    let first: String = letters.next().into_iter().flat_map(char::to_uppercase).collect();
    first + letters.as_str() + if text.ends_with('?') { "" } else { "." }
}

pub(super) fn setup(hall: &Hall) -> Value {
    let (call_set, board) = (&hall.call_set, hall.catalogue.board);
    let call = |call| {
        let entry = call_set.entry(call);
        json!({
            "text": call_set.text(call),
            "band": call_set.column(call),
            "clue": entry.and_then(|entry| entry.clue.as_ref()),
            "more_clues": entry.map_or(&[][..], |entry| &entry.more_clues),
            "picture": entry.is_some_and(|entry| entry.picture.is_some()),
        })
    };
    let colors = match call_set {
        CallSet::Balls { game, .. } => band_colors(*game),
        CallSet::Slips { .. } => &[],
    };
    let letter = |column: usize| call_set.letters().get(column).map_or("", String::as_str);
    let bands =
        colors.iter().enumerate().map(|(column, color)| json!({ "letter": letter(column), "color": color }));
    let games = hall
        .games
        .iter()
        .map(|&game| json!({ "title": hall.game_title(game), "color": hall.color(game).color.to_string() }));
    json!({
        "title": hall.title(),
        "calls": Value::from_iter((1..=call_set.count()).map(call)),
        "bands": Value::from_iter(bands),
        "columns": board.columns,
        "rows": board.rows,
        "free": Value::from_iter(cells(board.free)),
        "patterns": Value::from_iter(hall.catalogue.patterns().iter().map(pattern)),
        "games": Value::from_iter(games),
    })
}

fn pattern(pattern: &Pattern) -> Value {
    let examples = match &pattern.rule {
        Rule::Shape(shape) => shape.examples(EXAMPLES),
        Rule::Stars => Vec::new(),
    };
    json!({
        "name": pattern.name,
        "title": pattern.title(),
        "about": pattern.about,
        "stars": pattern.rule == Rule::Stars,
        "examples": Value::from_iter(examples.into_iter().map(|mask| Value::from_iter(cells(mask)))),
    })
}

pub(super) fn state(caller: &mut Caller) -> Value {
    let standing = caller.standing();
    let round = caller.round();
    json!({
        "revision": caller.revision(),
        "game": round.game,
        "pattern": round.pattern.name,
        "calls": round.calls,
        "can_undo": caller.can_undo(),
        "standing": standing,
    })
}

pub(super) fn claim(report: &Report) -> Value {
    let cards = report.cards.iter().map(|card| {
        let cells = card.face.cells().iter().enumerate().map(|(cell, call)| {
            let [marked, winning, missing] = [card.marked, card.winning, card.missing].map(|mask| mask >> cell & 1 == 1);
            json!({ "call": call, "marked": marked, "winning": winning, "missing": missing, "star": card.star == Some(cell) })
        });
        json!({ "label": card.label, "color": card.color.to_string(), "cells": Value::from_iter(cells) })
    });
    json!({
        "win": report.is_win(),
        "late": report.is_late(),
        "headline": report.headline,
        "details": report.details,
        "flags": Value::from_iter(report.flags.iter().map(|flag| sentence(flag.message()))),
        "cards": Value::from_iter(cards),
    })
}
