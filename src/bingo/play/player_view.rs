//! A player's own cards, as `page/cards.js` reads them. Nothing here tells of the seed or of any clue.

use serde_json::{Value, json};

use super::hall::{Hall, ScheduledGame};
use crate::bingo::deck::Face;
use crate::bingo::pattern::cells;

/// The cards of one game, each with its label. `picture` gives the address of a call's picture.
pub(super) fn hand(
    hall: &Hall,
    game: ScheduledGame,
    cards: impl Iterator<Item = (String, Face)>,
    picture: impl Fn(u16) -> String,
) -> Value {
    let call_set = hall.call_set(game);
    let cell = |&call: &u16| match call_set.entry(call) {
        _ if call == 0 => Value::Null,
        Some(entry) => json!({
            "text": entry.text,
            "detail": entry.detail,
            "picture": entry.picture.is_some().then(|| picture(call)),
        }),
        None => json!({ "text": call.to_string() }),
    };
    let card = |(label, face): (String, Face)| {
        let star = hall.job.has_stars().then(|| face.star());
        json!({ "label": label, "cells": Value::from_iter(face.cells().iter().map(cell)), "star": star })
    };
    let board = hall.catalogue.board;
    json!({
        "title": hall.game_title(game),
        "color": hall.color(game).color.to_string(),
        "stages": Value::from_iter(hall.stages(game).iter().map(|stage| stage.text())),
        "sponsor": hall.sponsor(game),
        "columns": board.columns,
        "letters": call_set.letters(),
        "numbers": call_set.entry(1).is_none(),
        "free": Value::from_iter(cells(board.free)),
        "free_text": hall.job.free_text(),
        "cards": Value::from_iter(cards.map(card)),
    })
}
