//! Event arithmetic: which face belongs to which colour, session and player.
//!
//! Faces are numbered as the sheets of the classic order come off the printer: one colour to a
//! sheet, the colours in turn, and the blackout cards last. Other orders only move them.

use crate::base::wording::counted;
use crate::bingo::deck::FaceNumber;

/// How many cards a job has.
#[derive(Debug, Clone, Copy)]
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
pub(crate) struct Schedule {
    pub(crate) players: u64,
    pub(crate) sessions: u64,
    /// The games of a session.
    pub(crate) colors: u64,
    pub(crate) cards_per_game: u64,
    /// Whether the job names its players, rather than a number of cards.
    pub(crate) is_event: bool,
    pub(super) per_sheet: u64,
    pub(super) regular: u64,
    pub(super) blackouts: u64,
    start: u64,
    /// After the full sheets come the rest, with `tail` cards on each.
    full_sheets: u64,
    tail: u64,
}

impl Schedule {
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
        let is_event = matches!(count, Count::Event { .. });
        let mut schedule = Self {
            players,
            sessions,
            colors,
            cards_per_game,
            is_event,
            per_sheet,
            regular,
            blackouts,
            start,
            full_sheets,
            tail,
        };
        if !is_event {
            schedule.players = schedule.cards_of_color(0).div_ceil(cards_per_game);
        }
        schedule
    }

    /// The same cards, dealt at another count to a sheet.
    pub(super) fn with_per_sheet(&self, per_sheet: u64) -> Self {
        let count = if self.is_event {
            Count::Event { players: self.players, sessions: self.sessions, blackout: self.blackouts > 0 }
        } else {
            Count::Cards(self.regular)
        };
        Self::new(count, self.colors, self.cards_per_game, per_sheet, self.start)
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
        self.regular + self.blackouts
    }

    pub(crate) fn first_face(&self) -> FaceNumber {
        FaceNumber(self.start)
    }

    pub(crate) fn last_face(&self) -> FaceNumber {
        self.face(self.cards() - 1)
    }

    /// Where a later run starts: after the last face, at the head of a `strip` of cards.
    pub(crate) fn next_face(&self, strip: u64) -> u64 {
        self.last_face().0.next_multiple_of(strip) + 1
    }

    /// The face of the card that is `index` places after the first.
    pub(super) fn face(&self, index: u64) -> FaceNumber {
        FaceNumber(self.start + index)
    }

    /// Whether `color` is the blackout's.
    pub(crate) fn is_blackout(&self, color: usize) -> bool {
        color as u64 == self.colors
    }

    /// Whether a blackout game follows `session`.
    pub(crate) fn has_blackout_after(&self, session: u64) -> bool {
        self.blackouts > 0 && session + 1 < self.sessions
    }

    /// The sheets of the classic order, without those of the blackout.
    pub(super) fn regular_sheets(&self) -> u64 {
        self.full_sheets
            + (self.regular - self.full_sheets * self.per_sheet).checked_div(self.tail).unwrap_or(0)
    }

    /// The indices of the cards on one of the [`Schedule::regular_sheets`].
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

    /// Who plays a face; `None` if it is outside the run.
    pub(crate) fn seat(&self, face: FaceNumber) -> Option<Seat> {
        face.0.checked_sub(self.start).filter(|&index| index < self.cards()).map(|index| self.seat_of(index))
    }

    pub(super) fn seat_of(&self, index: u64) -> Seat {
        if let Some(extra) = index.checked_sub(self.regular) {
            return Seat {
                color: self.colors as usize,
                session: extra / self.players,
                player: extra % self.players,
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
            player: pad % self.players,
        }
    }

    /// How many cards are in play in one game.
    pub(crate) fn game_size(&self, session: u64, color: usize) -> u64 {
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

    /// The faces in play in one game, player by player.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn game_faces(&self, session: u64, color: usize) -> impl Iterator<Item = FaceNumber> {
        (0..self.game_size(session, color)).map(move |place| self.face(self.game_card(session, color, place)))
    }

    /// The places in a game of one player's cards.
    pub(super) fn pad_places(&self, seat: Seat) -> std::ops::Range<u64> {
        let size = if self.is_blackout(seat.color) { 1 } else { self.cards_per_game };
        seat.player * size..self.game_size(seat.session, seat.color).min((seat.player + 1) * size)
    }

    /// The faces that one player holds in one game.
    #[cfg(any(test, feature = "cli"))]
    pub(crate) fn pad_faces(&self, seat: Seat) -> impl Iterator<Item = FaceNumber> {
        self.pad_places(seat).map(move |place| self.face(self.game_card(seat.session, seat.color, place)))
    }

    /// The games in the order of play, as (session, colour).
    pub(crate) fn games(&self) -> impl Iterator<Item = (u64, usize)> {
        let all = (0..self.sessions)
            .flat_map(|session| (0..=self.colors as usize).map(move |color| (session, color)));
        all.filter(|&(session, color)| self.game_size(session, color) > 0)
    }
}
