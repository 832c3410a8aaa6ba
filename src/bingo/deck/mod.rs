//! What is on the cards: game rules, faces and where they come from.

pub(crate) mod audit;
mod balanced;
mod combinations;
mod dealer;
pub(crate) mod entries;
pub(crate) mod entry;
mod face;
mod faults;
mod file;
mod format;
mod game;
pub(crate) mod import;
mod lines;
mod strips;
pub(crate) mod write;

pub(crate) use dealer::{Dealer, FACE_ALGORITHM};
pub(crate) use face::{Face, FaceNumber};
pub(crate) use file::CardFile;
pub(crate) use format::Origin;
pub use game::Game;

use crate::base::error::{Error, Result};
use crate::base::wording::grouped;
use entries::EntryDeck;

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

fn no_such_face(number: FaceNumber, last: u64) -> Error {
    Error::new(format!("there is no face {}", grouped(number.0)))
        .with_hint(format!("faces run from 1 to {}", grouped(last)))
}
