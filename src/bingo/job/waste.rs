//! Warnings of paper that a job would waste: on cards that nobody asked for, or on empty slots.

use super::Job;
use super::order::{Arrangement, Inserts, other_counts};
use crate::base::error::Error;
use crate::base::message::message;
use crate::base::wording::{counted, grouped};
use crate::paper::Imposition;
use crate::paper::Order;

impl Job {
    /// The cards on the fullest sheet.
    pub(crate) fn cards_on_a_sheet(&self) -> u64 {
        let first = u64::from(self.arrangement.insert_on(0).is_some());
        self.cards_on(first).count() as u64
    }

    /// A list with a number of players is seldom meant for seven sessions of six games.
    pub(super) fn hall_counts_for_a_list(&self) -> Option<Error> {
        let schedule = &self.schedule;
        let unstated = self.unstated;
        let is_multiplied = unstated.players || unstated.sessions || unstated.colors;
        (self.deck().entries().is_some() && schedule.is_event && is_multiplied).then(|| {
            let message = format!("this makes {}: {}", counted(schedule.cards(), "card"), schedule.factors());
            let count = schedule.players;
            Error::new(message).with_hint(message!(
                "for one card each, give {cards} {count} alone; for an event, state {players}, {sessions}, \
                 {colors} and {cards_per_game}",
                cards,
                players,
                sessions,
                colors,
                cards_per_game
            ))
        })
    }

    pub(super) fn half_strips(&self) -> Option<Error> {
        let strip = self.deck().strip_length();
        (strip > 1 && self.schedule.is_event && self.unstated.cards_per_game).then(|| {
            Error::new(
                "each player gets half a strip, 3 tickets, for a game, and so only half of the numbers",
            )
            .with_hint(message!(
                "{cards_per_game} 6 gives a whole strip each; {cards_per_game} 3 says that half is meant",
                cards_per_game
            ))
        })
    }

    /// Books and games start on new sheets, which leaves slots empty unless the counts agree.
    pub(super) fn empty_slots(&self) -> Option<Error> {
        let schedule = &self.schedule;
        let arrangement = &self.arrangement;
        let slots = (arrangement.sheets - arrangement.insert_sheets()) * schedule.per_sheet;
        let empty = slots - schedule.cards();
        let (is_wasteful, whose) = match arrangement.order {
            Order::Books => (!arrangement.fills_pages(schedule), "a book"),
            Order::Games => (empty * 5 >= slots && empty >= 2 * schedule.per_sheet, "a game"),
            Order::Cycle | Order::CutStack => return None,
        };
        if !is_wasteful {
            return None;
        }
        let message = format!(
            "{}% of the paper stays blank: a sheet has room for {}, and {whose} does not fill it",
            (empty * 200 + slots) / (2 * slots),
            counted(schedule.per_sheet, "card"),
        );
        let message = match self.cards_on_a_sheet() {
            most if most < schedule.per_sheet => format!("{message}, so it holds {most}"),
            _ => message,
        };
        Some(Error::new(message).with_hint(match self.full_layout() {
            Some((count, sheets, scale)) => {
                let percent = scale * 100.0;
                message!(
                    "{per_sheet} {count} wastes none: {sheets} sheets, with cards at {percent:.0}% size",
                    per_sheet,
                    sheets = grouped(sheets)
                )
            }
            None => {
                message!(
                    "choose a {per_sheet} and a {cards_per_game} of which one is a multiple of the other",
                    per_sheet,
                    cards_per_game
                )
            }
        }))
    }

    /// The nearest count to a sheet that leaves no slot empty, with its sheets and its scale.
    fn full_layout(&self) -> Option<(u64, u64, f32)> {
        let strip = self.deck().strip_length();
        other_counts(self.schedule.per_sheet, strip).find_map(|per_sheet| {
            let imposition =
                Imposition::scaled_to_fit(self.imposition.setup, self.card_size, per_sheet, strip).ok()?;
            let schedule = self.schedule.with_per_sheet(per_sheet);
            let inserts = Inserts::of(&self.options.book);
            let arrangement = Arrangement::new(self.arrangement.order, &schedule, imposition.rows, inserts);
            arrangement.wastes_none(&schedule, &imposition).then_some((
                per_sheet,
                arrangement.sheets,
                imposition.scale,
            ))
        })
    }
}
