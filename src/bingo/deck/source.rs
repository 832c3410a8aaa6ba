//! One interface to dealt faces, card files and lists.

use super::entries::EntryDeck;
use super::face::no_such_face;
use super::{CardFile, Dealer, Face, FaceNumber, Game};
use crate::base::error::Result;

/// Where a job's faces come from.
#[derive(Debug)]
pub(crate) enum Deck {
    Dealt(Dealer),
    File(CardFile),
    Entries(EntryDeck),
}

impl Deck {
    /// The number game, unless the cards hold words or pictures.
    pub(crate) fn game(&self) -> Option<Game> {
        match self {
            Self::Dealt(dealer) => Some(dealer.game()),
            Self::File(file) => Some(file.game()),
            Self::Entries(_) => None,
        }
    }

    pub(crate) fn columns(&self) -> usize {
        match self {
            Self::Dealt(dealer) => dealer.game().columns(),
            Self::File(file) => file.game().columns(),
            Self::Entries(entries) => entries.columns(),
        }
    }

    pub(crate) fn rows(&self) -> usize {
        match self {
            Self::Dealt(dealer) => dealer.game().rows(),
            Self::File(file) => file.game().rows(),
            Self::Entries(entries) => entries.rows(),
        }
    }

    /// The index of the free cell, counted row by row.
    pub(crate) fn free_cell(&self) -> Option<usize> {
        match self {
            Self::Dealt(dealer) => dealer.game().free_cell(),
            Self::File(file) => file.game().free_cell(),
            Self::Entries(entries) => entries.free_cell(),
        }
    }

    /// How many balls or entries can be called.
    pub(crate) fn call_count(&self) -> u16 {
        match self {
            Self::Dealt(dealer) => dealer.game().balls(),
            Self::File(file) => file.game().balls(),
            Self::Entries(entries) => entries.call_count(),
        }
    }

    /// How many consecutive faces make a set that players keep together.
    pub(crate) fn strip_length(&self) -> u64 {
        self.game().map_or(1, Game::strip_length)
    }

    /// The number of the last face.
    pub(crate) fn capacity(&self) -> u64 {
        match self {
            Self::Dealt(dealer) => dealer.capacity(),
            Self::File(file) => file.count(),
            Self::Entries(entries) => entries.capacity(),
        }
    }

    /// Fails if there is no such face, or if its record in a file is damaged.
    pub(crate) fn face(&self, number: FaceNumber) -> Result<Face> {
        match self {
            Self::File(file) => file.face(number),
            _ if !(1..=self.capacity()).contains(&number.0) => Err(no_such_face(number, self.capacity())),
            Self::Dealt(dealer) => Ok(dealer.face(number)),
            Self::Entries(entries) => Ok(entries.face(number)),
        }
    }

    /// The words or pictures, unless the cards hold numbers.
    pub(crate) fn entries(&self) -> Option<&EntryDeck> {
        match self {
            Self::Entries(entries) => Some(entries),
            Self::Dealt(_) | Self::File(_) => None,
        }
    }
}
