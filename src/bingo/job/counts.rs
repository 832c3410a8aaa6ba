//! How many cards a job has: its counts, with their defaults and limits.

use super::batch::{Batch, Count};
use super::option_groups::EventOptions;
use super::schedule::Schedule;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::wording::{counted, grouped};

pub(super) const MAX_CARDS: u64 = 10_000_000;
const MAX_SESSIONS: u64 = 10_000;
const MAX_CARDS_PER_GAME: u64 = 1_000;
const MAX_BATCHES: usize = 1_000;
/// Enough for a class or a party.
const CARDS_FOR_A_LIST: u64 = 30;

pub(super) fn at_least_one(value: u64, option: &'static str) -> Result<u64> {
    if value == 0 {
        let hint = message!("give {mention} 1 or more", mention = Mention::Option(option));
        return Err(Error::new(format!("{} cannot be 0", option.replace('_', "-"))).with_hint(hint));
    }
    Ok(value)
}

pub(super) fn at_most(value: u64, limit: u64, name: &'static str) -> Result<u64> {
    if at_least_one(value, name)? > limit {
        let name = name.replace('_', "-");
        let value = grouped(value);
        let limit = grouped(limit);
        return Err(Error::too_large(format!("{name} is {value}, over the limit of {limit}"))
            .with_hint(message!("print the event in several runs, each with the next {start}", start)));
    }
    Ok(value)
}

/// The count of cards, and the cards in a player's game.
pub(super) fn count(counts: &mut EventOptions, has_list: bool, colors: u64) -> Result<(Count, u64)> {
    let named_event = counts.players.or(counts.sessions).is_some();
    let blackout = counts.blackout == Some(true);
    if has_list && !named_event && !blackout {
        counts.cards.get_or_insert(CARDS_FOR_A_LIST);
    }
    if let Some(cards) = counts.cards.filter(|_| !named_event) {
        if blackout {
            return Err(Error::new(message!(
                "a blackout is played between sessions, and {cards} has none",
                cards
            ))
            .with_hint(message!(
                "give {players} and {sessions} in place of {cards}",
                players,
                sessions,
                cards
            )));
        }
        let cards_per_game =
            at_most(counts.cards_per_game.unwrap_or(1), MAX_CARDS_PER_GAME, "cards_per_game")?;
        return Ok((Count::Cards(at_most(cards, MAX_CARDS, "cards")?), cards_per_game));
    }
    let players = at_most(*counts.players.get_or_insert(30), MAX_CARDS, "players")?;
    let sessions = at_most(*counts.sessions.get_or_insert(7), MAX_SESSIONS, "sessions")?;
    let cards_per_game =
        at_most(*counts.cards_per_game.get_or_insert(3), MAX_CARDS_PER_GAME, "cards_per_game")?;
    let regular = players * sessions * colors * cards_per_game;
    at_most(regular + if blackout { players * (sessions - 1) } else { 0 }, MAX_CARDS, "the number of cards")?;
    if let Some(cards) = counts.cards.take().filter(|&cards| cards != regular) {
        let event = format!(
            "{} in {} need {}",
            counted(players, "player"),
            counted(sessions, "session"),
            counted(regular, "card")
        );
        return Err(Error::new(message!("{cards} is {count}, but {event}", cards, count = grouped(cards)))
            .with_hint(message!(
                "give either {cards}, or {players} and {sessions}",
                cards,
                players,
                sessions
            )));
    }
    Ok((Count::Event { players, sessions, blackout }, cards_per_game))
}

/// The schedule of the `first` batch and of the late arrivals after it.
pub(super) fn with_late_players(first: Batch, counts: &EventOptions, strip: u64) -> Result<Schedule> {
    let late = counts.late_players.as_deref().unwrap_or_default();
    if late.is_empty() {
        return Ok(Schedule::new(first, late, strip));
    }
    if late.len() > MAX_BATCHES {
        return Err(Error::too_large(format!("players were added over the limit of {MAX_BATCHES} times"))
            .with_hint(message!("print another run, with the next {start}", start)));
    }
    if (first.games().count() as u64) < first.colors {
        return Err(Error::new(
            "the run has no cards in some of its colours, so it cannot take more players",
        )
        .with_hint(message!("print another run, with the next {start}", start)));
    }
    let each = first.sessions * (first.colors * first.cards_per_game + u64::from(first.blackouts > 0));
    let mut cards = first.cards();
    for &players in late {
        cards += at_most(players, MAX_CARDS, "add_players")? * each;
        at_most(cards, MAX_CARDS, "the number of cards")?;
    }
    Ok(Schedule::new(first, late, strip))
}
