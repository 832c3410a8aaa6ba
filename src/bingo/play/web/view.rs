//! The game as windows and phones read it. `page/api.js` and `page/phone.js` describe the same shapes.

use serde_json::{Value, json};

use super::show::{Panel, Show};
use crate::bingo::deck::Game;
use crate::bingo::pattern::{Pattern, Rule, cells};
use crate::bingo::play::call_set::CallSet;
use crate::bingo::play::caller::{Caller, Next};
use crate::bingo::play::hall::{Hall, ScheduledGame};
use crate::bingo::play::report::Report;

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

/// What can be called, and the columns of any balls.
fn list(call_set: &CallSet) -> Value {
    let call = |call| {
        let entry = call_set.entry(call);
        json!({
            "text": call_set.text(call),
            "band": call_set.column(call),
            "clue": entry.and_then(|entry| entry.clue.as_ref()),
            "more_clues": entry.map_or(&[][..], |entry| &entry.more_clues),
            "picture": entry.is_some_and(|entry| entry.picture.is_some()),
            "nickname": call_set.nickname(call),
        })
    };
    let colors = match call_set {
        CallSet::Balls { game, .. } => band_colors(*game),
        CallSet::Slips { .. } => &[],
    };
    let letter = |column: usize| call_set.letters().get(column).map_or("", String::as_str);
    let bands =
        colors.iter().enumerate().map(|(column, color)| json!({ "letter": letter(column), "color": color }));
    json!({ "calls": Value::from_iter((1..=call_set.count()).map(call)), "bands": Value::from_iter(bands) })
}

pub(super) fn setup(hall: &Hall) -> Value {
    let board = hall.catalogue.board;
    let game = |&game: &ScheduledGame| {
        let color = hall.color(game);
        json!({
            "title": hall.game_title(game),
            "color": color.color.to_string(),
            "color_name": color.billing.as_ref().map(|_| &color.name).filter(|name| !name.starts_with('#')),
            "list": color.deck,
            "sponsor": hall.sponsor(game),
        })
    };
    let lists: Vec<Value> = hall.call_sets.iter().map(list).collect();
    let language = hall.job.options().look.lang.as_ref().map(|lang| match lang.value() {
        // A tag may name a country, whose voice is the better one.
        Ok(language) if !lang.text().contains(['-', '_']) => language.0,
        _ => lang.text().split('.').next().unwrap_or_default().trim().replace('_', "-"),
    });
    json!({
        "title": hall.title(),
        "calls": lists[0]["calls"],
        "bands": lists[0]["bands"],
        "lists": lists,
        "columns": board.columns,
        "rows": board.rows,
        "free": Value::from_iter(cells(board.free)),
        "free_text": hall.job.free_text(),
        "patterns": Value::from_iter(hall.catalogue.patterns().iter().map(pattern)),
        "games": Value::from_iter(hall.games.iter().map(game)),
        "lang": language,
    })
}

/// Up to `most` of a pattern's ways to win.
fn examples(pattern: &Pattern, most: usize) -> Vec<u64> {
    match &pattern.rule {
        Rule::Shape(shape) => shape.examples(most),
        Rule::Stars => Vec::new(),
    }
}

fn pattern(pattern: &Pattern) -> Value {
    json!({
        "name": pattern.name,
        "title": pattern.title(),
        "about": pattern.about,
        "stars": pattern.rule == Rule::Stars,
        "examples": Value::from_iter(examples(pattern, EXAMPLES).into_iter().map(|mask| Value::from_iter(cells(mask)))),
    })
}

fn winners(caller: &Caller) -> Vec<String> {
    caller.round().current_winners().map(|winner| caller.holder(winner.by).title).collect()
}

pub(super) fn state(caller: &mut Caller, show: &Show) -> Value {
    let standing = caller.standing();
    let round = caller.round();
    let (goal, prize) = caller.goal();
    let next = match caller.next() {
        Next::Stage(stage) => format!("Next: {}", caller.hall.stages(caller.game())[stage].title),
        Next::Game(_) => "Next game".into(),
        Next::End => "Finish".into(),
        Next::Again => "Play again".into(),
    };
    let brief = |report: &Report| json!({ "by": report.by, "title": caller.holder(report.by).title, "win": report.is_win() });
    let shown = show.claims.iter().find(|report| Some(report.by) == show.shown_claim);
    json!({
        "revision": caller.revision(),
        "game": round.game,
        "pattern": round.pattern.name,
        "calls": round.calls,
        "can_undo": caller.can_undo(),
        "standing": standing,
        "goal": goal,
        "prize": prize,
        "next": next,
        "over": round.is_over(),
        "winners": winners(caller),
        "clue": caller.clue(),
        "revealed": show.is_revealed,
        "timed": show.is_timed(),
        "pace": show.pace,
        "countdowns": show.countdowns,
        "announcements": show.announcements,
        "nicknames": show.has_nicknames,
        "panel": show.panel,
        "claim": shown.map(|report| claim(caller, report)),
        "claims": Value::from_iter(show.claims.iter().map(brief)),
        "results": (show.panel == Some(Panel::Results)).then(|| caller.results()),
        "sold": caller.sold().to_string(),
        "phones": caller.guests().all().len(),
        "notice": show.notice,
    })
}

/// All that any player may know. The answer to the latest clue is left out until it is revealed.
pub(super) fn phone_state(caller: &Caller, show: &Show) -> Value {
    let round = caller.round();
    let call_set = caller.call_set();
    let is_secret = caller.clue().is_some() && !show.is_revealed;
    let known = &round.calls[..round.calls.len() - usize::from(is_secret)];
    let latest = known.last().copied().filter(|_| !is_secret);
    let has_picture = |call: &u16| call_set.entry(*call).is_some_and(|entry| entry.picture.is_some());
    let (goal, prize) = caller.goal();
    json!({
        "title": caller.hall.title(),
        "round": caller.rounds().len(),
        "game": round.game,
        "goal": goal,
        "about": round.pattern.about,
        "example": Value::from_iter(examples(&round.pattern, 1).into_iter().flat_map(cells)),
        "prize": prize,
        "calls": Value::from_iter(known.iter().map(|&call| call_set.label(call))),
        "clue": caller.clue(),
        "secret": is_secret,
        "picture": latest.filter(has_picture).map(|call| format!("{}/{call}", caller.hall.color(caller.game()).deck)),
        "nickname": latest.and_then(|call| call_set.nickname(call)).filter(|_| show.has_nicknames),
        "winners": winners(caller),
        "over": round.is_over(),
    })
}

pub(super) fn claim(caller: &Caller, report: &Report) -> Value {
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
        "by": report.by,
        "recorded": caller.round().has_won(report.by),
        "headline": report.headline(),
        "details": report.details,
        "flags": Value::from_iter(report.flags.iter().map(|flag| sentence(flag.message()))),
        "cards": Value::from_iter(cards),
    })
}
