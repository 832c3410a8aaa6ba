//! What to tell someone before a job that is valid but may not be what they want.

use super::Job;
use super::decks::JobDeck;
use crate::base::error::Error;
use crate::base::message::message;
use crate::base::wording::{counted, grouped};
use crate::paper::Order;

impl Job {
    /// Things that could waste paper, each with a way out.
    pub fn warnings(&self) -> Vec<Error> {
        let own = [
            self.hall_counts_for_a_list(),
            self.half_strips(),
            self.empty_slots(),
            self.straddling(),
            self.broken_strips(),
            self.imposition.setup.thin_margin(),
            self.idle_blackout(),
        ];
        let others = self.options.reading.doubts.iter().chain(&self.remarks).cloned();
        let short_lists = self.decks.iter().filter_map(|deck| self.repeated_sets(deck));
        others.chain(own.into_iter().flatten()).chain(short_lists).collect()
    }

    #[cfg(feature = "studio")]
    pub(crate) fn add_warnings(&mut self, warnings: Vec<Error>) {
        self.remarks.extend(warnings);
    }

    fn straddling(&self) -> Option<Error> {
        let pad = self.schedule.cards_per_game;
        let per_sheet = self.schedule.per_sheet;
        let together = per_sheet.is_multiple_of(pad) || pad.is_multiple_of(per_sheet);
        if together
            || matches!(self.arrangement.order, Order::Books | Order::CutStack)
            || self.schedule.game_size(0, 0) * self.schedule.sessions <= per_sheet
        {
            return None;
        }
        let above = per_sheet.next_multiple_of(pad);
        let choices = if above > pad { format!("{above} or {}", above - pad) } else { above.to_string() };
        let message = format!(
            "at {per_sheet} to a sheet, some players' {} for a game straddle two sheets",
            counted(pad, "card")
        );
        Some(Error::new(message).with_hint(message!("{per_sheet} {choices} keeps them together", per_sheet)))
    }

    fn broken_strips(&self) -> Option<Error> {
        let strip = self.deck().strip_length();
        let first = self.schedule.first_face().0;
        if !(first - 1).is_multiple_of(strip) {
            let next = grouped((first - 1).next_multiple_of(strip) + 1);
            return Some(
                Error::new(format!("face {} is in the middle of a strip of six", grouped(first)))
                    .with_hint(format!("start at face {next} for whole strips")),
            );
        }
        // Cards of one colour lie together only as far as their sheets do.
        let schedule = &self.schedule;
        let whole = schedule.per_sheet.is_multiple_of(strip)
            && (schedule.game_size(0, 0) * schedule.sessions).is_multiple_of(strip);
        (schedule.colors > 1 && !whole).then(|| {
            Error::new("some strips of six are split between colours").with_hint(message!(
                "make {per_sheet} and {cards_per_game} multiples of 6",
                per_sheet,
                cards_per_game
            ))
        })
    }

    fn idle_blackout(&self) -> Option<Error> {
        (self.options.event.blackout == Some(true) && self.schedule.blackouts() == 0).then(|| {
            Error::new("a blackout is played between sessions, so one session has none")
                .with_hint(message!("give {sessions} 2 or more", sessions))
        })
    }

    /// A warning if the list is too short for every card to hold a different set.
    fn repeated_sets(&self, own: &JobDeck) -> Option<Error> {
        let deck = own.deck.entries()?;
        let sets = deck.distinct_sets();
        let entries = deck.call_count();
        let cards = self.schedule.cards();
        let message = match sets {
            _ if cards <= sets => return None,
            1 => format!(
                "every card holds all {entries} entries, in its own arrangement, so all will tie on a full card"
            ),
            _ => format!(
                "{entries} entries make only {} different sets for {}, so some will tie on a full card",
                grouped(sets),
                counted(cards, "card")
            ),
        };
        let warning = Error::new(message).with_hint("play for a line, or add a few more entries");
        Some(own.blamed(warning))
    }
}
