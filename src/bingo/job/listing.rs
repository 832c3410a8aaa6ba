//! The cards of a job as data.

use serde::Serialize;

use super::Sheets;
use crate::base::error::Result;
use crate::bingo::deck::FaceNumber;

/// A card, and where it is printed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Card {
    /// The face number.
    pub face: u64,
    /// Counted from 1.
    pub sheet: u64,
    /// Counted from 1, down each column in turn.
    pub slot: u64,
    /// The colour's name, or `#rrggbb`.
    pub color: String,
    /// Rows from the top.
    pub cells: Vec<Vec<Cell>>,
    /// What the star stands behind; blank if the job has no stars.
    pub star: Cell,
    /// Counted from 1. A blackout card is played after its session.
    pub session: u64,
    /// Counted from 1. It is also the number of the player's book.
    pub player: u64,
}

/// What one cell of a card holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(untagged)]
#[non_exhaustive]
pub enum Cell {
    /// A free or empty cell.
    Blank,
    /// A ball's number.
    Number(u16),
    /// A word, or the name of a picture.
    Text(String),
}

/// Where a card is printed and who plays it, all counted from 1.
pub(crate) struct CardPlacement<'a> {
    pub(crate) face: u64,
    pub(crate) sheet: u64,
    pub(crate) slot: u64,
    pub(crate) color: &'a str,
    pub(crate) session: u64,
    pub(crate) player: u64,
    /// The page of the player's book, in books order.
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    pub(crate) book_page: Option<u64>,
}

impl<'a> Sheets<'a> {
    /// The cards in the order of printing. One fails only if a card file is damaged.
    pub fn cards(&self) -> impl Iterator<Item = Result<Card>> + use<'a> {
        let job = self.job;
        self.placements().map(move |CardPlacement { face, sheet, slot, color, session, player, .. }| {
            let deck = job.deck_with(FaceNumber(face));
            let dealt = deck.face(FaceNumber(face))?;
            let cell = |&call: &u16| match deck.entries() {
                _ if call == 0 => Cell::Blank,
                Some(entries) => Cell::Text(entries.entry(call).label()),
                None => Cell::Number(call),
            };
            let cells =
                dealt.cells().chunks(dealt.columns()).map(|row| row.iter().map(cell).collect()).collect();
            let star = if job.has_stars() { cell(&dealt.cells()[dealt.star()]) } else { Cell::Blank };
            Ok(Card { face, sheet, slot, color: color.to_owned(), cells, star, session, player })
        })
    }

    pub(crate) fn placements(&self) -> impl Iterator<Item = CardPlacement<'a>> + use<'a> {
        let job = self.job;
        self.pages.clone().flat_map(move |sheet| {
            job.cards_on(sheet).map(move |(slot, index)| {
                let (imprint, seat) = job.imprint(index);
                CardPlacement {
                    face: imprint.number.0,
                    sheet: sheet + 1,
                    slot: slot + 1,
                    color: &job.colors[seat.color].name,
                    session: seat.session + 1,
                    player: seat.player + 1,
                    book_page: imprint.audit.map(|(_, page)| page),
                }
            })
        })
    }
}
