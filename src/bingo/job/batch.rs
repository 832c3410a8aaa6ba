//! Event arithmetic for the cards that are printed at one time.
//!
//! Faces are numbered as the sheets of the classic order come off the printer: one colour to a
//! sheet, the colours in turn, and the blackout cards last. Other orders only move them.

use crate::bingo::deck::FaceNumber;

/// How many cards a job has.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Count {
    Event {
        players: u64,
        sessions: u64,
        blackout: bool,
    },
    /// One session, with as many players as the cards are enough for.
    Cards(u64),
}

/// Who plays a card, and when. Everything counts from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Seat {
    /// An index into the job's colours. The blackout's is the last, after those of the games.
    pub(crate) color: usize,
    /// A blackout is played after this session.
    pub(crate) session: u64,
    pub(crate) player: u64,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Batch {
    /// How many players the batches before this one have.
    pub(super) first_player: u64,
    pub(super) players: u64,
    pub(super) sessions: u64,
    /// The games of a session.
    pub(super) colors: u64,
    pub(super) cards_per_game: u64,
    count: Count,
    pub(super) per_sheet: u64,
    pub(super) regular: u64,
    pub(super) blackouts: u64,
    start: u64,
    /// After the full sheets come the rest, with `tail` cards on each.
    full_sheets: u64,
    tail: u64,
}

impl Batch {
    /// No count is zero, and their product has been checked.
    pub(super) fn new(count: Count, colors: u64, cards_per_game: u64, per_sheet: u64, start: u64) -> Self {
        let (players, sessions, regular, blackouts, full_sheets, tail) = match count {
            Count::Event { players, sessions, blackout } => {
                let each = players * sessions * cards_per_game;
                let blackouts = if blackout { players * (sessions - 1) } else { 0 };
                (players, sessions, each * colors, blackouts, each / per_sheet * colors, each % per_sheet)
            }
            Count::Cards(cards) => (0, 1, cards, 0, cards / per_sheet, cards % per_sheet),
        };
        let mut batch = Self {
            first_player: 0,
            players,
            sessions,
            colors,
            cards_per_game,
            count,
            per_sheet,
            regular,
            blackouts,
            start,
            full_sheets,
            tail,
        };
        if !batch.is_event() {
            batch.players = batch.cards_of_color(0).div_ceil(cards_per_game);
        }
        batch
    }

    pub(super) fn is_event(&self) -> bool {
        matches!(self.count, Count::Event { .. })
    }

    /// The same cards, dealt at another count to a sheet.
    pub(super) fn with_per_sheet(&self, per_sheet: u64) -> Self {
        Self::new(self.count, self.colors, self.cards_per_game, per_sheet, self.start)
    }

    pub(super) fn cards(&self) -> u64 {
        self.regular + self.blackouts
    }

    pub(super) fn last_face(&self) -> FaceNumber {
        self.face(self.cards() - 1)
    }

    /// The face of the card that is `index` places after the first.
    pub(super) fn face(&self, index: u64) -> FaceNumber {
        FaceNumber(self.start + index)
    }

    /// Whether `color` is the blackout's.
    pub(super) fn is_blackout(&self, color: usize) -> bool {
        color as u64 == self.colors
    }

    /// Whether a blackout game follows `session`.
    pub(super) fn has_blackout_after(&self, session: u64) -> bool {
        self.blackouts > 0 && session + 1 < self.sessions
    }

    /// The sheets of the classic order, without those of the blackout.
    pub(super) fn regular_sheets(&self) -> u64 {
        self.full_sheets
            + (self.regular - self.full_sheets * self.per_sheet).checked_div(self.tail).unwrap_or(0)
    }

    /// The indices of the cards on one of the [`Batch::regular_sheets`].
    pub(super) fn regular_sheet(&self, sheet: u64) -> std::ops::Range<u64> {
        match sheet.checked_sub(self.full_sheets) {
            None => sheet * self.per_sheet..(sheet + 1) * self.per_sheet,
            Some(extra) => {
                let first = self.full_sheets * self.per_sheet + extra * self.tail;
                first..first + self.tail
            }
        }
    }

    fn cards_of_color(&self, color: u64) -> u64 {
        let sheets = |total: u64| (total + self.colors - 1 - color) / self.colors;
        let full = sheets(self.full_sheets);
        full * self.per_sheet + (sheets(self.regular_sheets()) - full) * self.tail
    }

    pub(super) fn seat_of(&self, index: u64) -> Seat {
        if let Some(extra) = index.checked_sub(self.regular) {
            return Seat {
                color: self.colors as usize,
                session: extra / self.players,
                player: self.first_player + extra % self.players,
            };
        }
        let (sheet, slot) = match index.checked_sub(self.full_sheets * self.per_sheet) {
            None => (index / self.per_sheet, index % self.per_sheet),
            Some(extra) => (self.full_sheets + extra / self.tail, extra % self.tail),
        };
        let pad = (sheet / self.colors * self.per_sheet + slot) / self.cards_per_game;
        Seat {
            color: (sheet % self.colors) as usize,
            session: pad / self.players,
            player: self.first_player + pad % self.players,
        }
    }

    /// How many cards are in play in one game.
    pub(super) fn game_size(&self, session: u64, color: usize) -> u64 {
        match self.is_blackout(color) {
            true if self.has_blackout_after(session) => self.players,
            true => 0,
            false => self.cards_of_color(color as u64) / self.sessions,
        }
    }

    /// The index of the card at `place` in a game, where players follow one another.
    pub(super) fn game_card(&self, session: u64, color: usize, place: u64) -> u64 {
        if self.is_blackout(color) {
            return self.regular + session * self.players + place;
        }
        let poured = session * self.players * self.cards_per_game + place;
        self.regular_sheet(poured / self.per_sheet * self.colors + color as u64).start
            + poured % self.per_sheet
    }

    /// The places in a game of one player's cards.
    pub(super) fn pad_places(&self, seat: Seat) -> std::ops::Range<u64> {
        let size = if self.is_blackout(seat.color) { 1 } else { self.cards_per_game };
        let player = seat.player - self.first_player;
        player * size..self.game_size(seat.session, seat.color).min((player + 1) * size)
    }

    /// The games in the order of play, as (session, colour).
    pub(super) fn games(&self) -> impl Iterator<Item = (u64, usize)> {
        let all = (0..self.sessions)
            .flat_map(|session| (0..=self.colors as usize).map(move |color| (session, color)));
        all.filter(|&(session, color)| self.game_size(session, color) > 0)
    }
}
