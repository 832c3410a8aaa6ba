//! Players on phones, and the faces that are theirs alone.

use rustc_hash::FxHashMap;

use super::hall::{Hall, ScheduledGame};
use crate::base::error::Result;
use crate::bingo::deck::{Face, FaceNumber};

/// A strip of 90-ball. More cannot be marked in time on a small screen.
const MOST_CARDS_IN_A_GAME: u64 = 6;

#[derive(Debug, Clone)]
pub(crate) struct Guest {
    /// From 1, in the order of joining.
    pub(crate) number: usize,
    pub(super) name: String,
    /// The first of a run of faces, which has a few for each game.
    first_face: u64,
}

#[derive(Debug, Default)]
pub(crate) struct Guests {
    all: Vec<Guest>,
    /// The place of each guest, by the hash of what their phone proves itself with.
    by_key: FxHashMap<String, usize>,
}

/// How many faces a guest has in each game, with any that complete the strip.
fn stride(hall: &Hall) -> u64 {
    let cards = hall.job.schedule().cards_per_game.min(MOST_CARDS_IN_A_GAME);
    cards.next_multiple_of(hall.job.deck().strip_length())
}

impl Guest {
    /// `Ada (phone 3)`.
    pub(crate) fn title(&self) -> String {
        match self.name.as_str() {
            "" => format!("Phone {}", self.number),
            name => format!("{name} (phone {})", self.number),
        }
    }

    /// Their cards in the game with this place in the programme.
    pub(super) fn faces(&self, hall: &Hall, game: usize) -> Result<Vec<Face>> {
        let scheduled @ ScheduledGame { color, .. } = hall.games[game];
        let first = self.first_face.saturating_add(game as u64 * stride(hall));
        let numbers =
            (0..hall.pad_size(scheduled).min(MOST_CARDS_IN_A_GAME)).map(|card| first.saturating_add(card));
        numbers.map(|number| hall.job.deck_of(color).face(FaceNumber(number))).collect()
    }
}

impl Guests {
    pub(crate) fn all(&self) -> &[Guest] {
        &self.all
    }

    /// The guest whose phone has this number.
    pub(crate) fn get(&self, number: usize) -> Option<&Guest> {
        self.all.get(number.checked_sub(1)?)
    }

    pub(super) fn with_key(&self, key: &str) -> Option<&Guest> {
        self.by_key.get(key).map(|&place| &self.all[place])
    }

    pub(super) fn add(&mut self, key: &str, name: &str, first_face: u64) {
        self.by_key.insert(key.into(), self.all.len());
        self.all.push(Guest { number: self.all.len() + 1, name: name.into(), first_face });
    }

    /// The start of a run of faces that nobody holds, far from those on paper and from any that late
    /// arrivals will get. Where there are many, `random` picks, so that no guest can work out another's.
    #[cfg(feature = "caller")]
    pub(super) fn free_faces(&self, hall: &Hall, random: u64) -> Option<u64> {
        const AMPLE_RUNS: u64 = 100_000;
        let run = stride(hall) * hall.games.len() as u64;
        let decks = || hall.job.decks();
        let capacity = decks().map(crate::bingo::deck::Deck::capacity).min()?;
        // After a list's different sets are used up, they come again in other arrangements.
        let distinct =
            decks().filter_map(|deck| Some(deck.entries()?.distinct_sets())).fold(capacity, u64::min);
        let lowest = hall.job.schedule().last_face().0.div_ceil(run);
        let is_free = |place: &u64| self.all.iter().all(|guest| guest.first_face != place * run + 1);
        let free_below = |end: u64| {
            let runs = (end / run).saturating_sub(lowest);
            let skipped = if runs >= AMPLE_RUNS { random % (runs / 2) } else { 0 };
            (lowest..lowest + runs - skipped).rev().find(is_free)
        };
        let has_room_for_late_arrivals = |place: &u64| *place >= 2 * lowest;
        free_below(distinct)
            .filter(has_room_for_late_arrivals)
            .or_else(|| free_below(capacity))
            .map(|place| place * run + 1)
    }
}
