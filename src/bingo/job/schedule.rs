//! Which face belongs to which colour, session and player, over a run and its late arrivals.
//!
//! Late arrivals are a batch of their own, after all earlier faces, so no earlier card changes hands.

use super::batch::{Batch, Count, Seat};
use crate::base::wording::counted;
use crate::bingo::deck::FaceNumber;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Schedule {
    /// With the late arrivals.
    pub(crate) players: u64,
    pub(crate) sessions: u64,
    /// The games of a session.
    pub(crate) colors: u64,
    pub(crate) cards_per_game: u64,
    /// Whether the job names its players, rather than a number of cards.
    pub(crate) is_event: bool,
    pub(super) per_sheet: u64,
    /// A later batch starts at the head of a strip of so many cards.
    strip: u64,
    /// At least one.
    pub(super) batches: Vec<Batch>,
}

impl Schedule {
    /// `first`, and a batch for each count of `late` players. All counts have been checked.
    pub(super) fn new(first: Batch, late: &[u64], strip: u64) -> Self {
        let Batch { players, sessions, colors, cards_per_game, per_sheet, blackouts, .. } = first;
        let is_event = first.is_event();
        let mut schedule = Self {
            players,
            sessions,
            colors,
            cards_per_game,
            is_event,
            per_sheet,
            strip,
            batches: vec![first],
        };
        for &players in late {
            let count = Count::Event { players, sessions, blackout: blackouts > 0 };
            let mut batch = Batch::new(count, colors, cards_per_game, per_sheet, schedule.next_face());
            batch.first_player = schedule.players;
            schedule.players += players;
            schedule.batches.push(batch);
        }
        schedule
    }

    /// The same cards, dealt at another count to a sheet.
    pub(super) fn with_per_sheet(&self, per_sheet: u64) -> Self {
        let late: Vec<u64> = self.batches[1..].iter().map(|batch| batch.players).collect();
        Self::new(self.batches[0].with_per_sheet(per_sheet), &late, self.strip)
    }

    /// `30 players x 7 sessions x 6 games x 3 cards`.
    pub(crate) fn factors(&self) -> String {
        let factors = [
            (self.players, "player"),
            (self.sessions, "session"),
            (self.colors, "game"),
            (self.cards_per_game, "card"),
        ];
        factors.map(|(count, noun)| counted(count, noun)).join(" x ")
    }

    pub(crate) fn cards(&self) -> u64 {
        self.batches.iter().map(Batch::cards).sum()
    }

    pub(super) fn blackouts(&self) -> u64 {
        self.batches.iter().map(|batch| batch.blackouts).sum()
    }

    pub(crate) fn first_face(&self) -> FaceNumber {
        self.batches[0].face(0)
    }

    pub(crate) fn last_face(&self) -> FaceNumber {
        self.batches[self.batches.len() - 1].last_face()
    }

    /// The last face before any late arrival's.
    #[cfg(feature = "studio")]
    pub(crate) fn last_early_face(&self) -> FaceNumber {
        self.batches[0].last_face()
    }

    /// Where a later run starts: after the last face, at the head of a strip.
    pub(crate) fn next_face(&self) -> u64 {
        self.last_face().0.next_multiple_of(self.strip) + 1
    }

    /// Whether `color` is the blackout's.
    pub(crate) fn is_blackout(&self, color: usize) -> bool {
        self.batches[0].is_blackout(color)
    }

    /// The place of the batch that holds a face, and the index of the card there.
    pub(super) fn locate(&self, face: FaceNumber) -> Option<(usize, u64)> {
        let place = self.batches.partition_point(|batch| batch.face(0) <= face).checked_sub(1)?;
        let batch = &self.batches[place];
        (face <= batch.last_face()).then(|| (place, face.0 - batch.face(0).0))
    }

    /// Who plays a face; `None` if it is outside the run.
    pub(crate) fn seat(&self, face: FaceNumber) -> Option<Seat> {
        self.locate(face).map(|(batch, index)| self.batches[batch].seat_of(index))
    }

    /// The place of a player's batch.
    #[cfg(any(test, feature = "studio"))]
    pub(super) fn batch_of(&self, player: u64) -> usize {
        self.batches.partition_point(|batch| batch.first_player <= player) - 1
    }

    /// How many cards are in play in one game.
    pub(crate) fn game_size(&self, session: u64, color: usize) -> u64 {
        self.batches.iter().map(|batch| batch.game_size(session, color)).sum()
    }

    /// The faces in play in one game, player by player.
    #[cfg(any(test, feature = "studio"))]
    pub(crate) fn game_faces(&self, session: u64, color: usize) -> impl Iterator<Item = FaceNumber> {
        (0..self.players).flat_map(move |player| self.pad_faces(Seat { color, session, player }))
    }

    /// The faces that one player holds in one game.
    #[cfg(any(test, feature = "studio"))]
    pub(crate) fn pad_faces(&self, seat: Seat) -> impl Iterator<Item = FaceNumber> + use<'_> {
        let batch = &self.batches[self.batch_of(seat.player)];
        batch.pad_places(seat).map(move |place| batch.face(batch.game_card(seat.session, seat.color, place)))
    }

    /// The games in the order of play, as (session, colour).
    #[cfg(any(test, feature = "studio"))]
    pub(crate) fn games(&self) -> impl Iterator<Item = (u64, usize)> {
        self.batches[0].games()
    }
}
