//! Faces that have been read from another kind of file.

use crate::base::error::Error;
use crate::bingo::deck::{Face, Game};

/// What may be done about a file that is not in order. Both can change face numbers.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Repairs {
    pub(crate) skip_invalid: bool,
    pub(crate) renumber: bool,
}

/// Valid faces, ready to be written as a card file.
#[derive(Debug)]
pub(crate) struct Imported {
    pub(crate) game: Game,
    /// What the source turned out to be.
    pub(crate) format: String,
    pub(crate) warnings: Vec<Error>,
    pub(in crate::bingo::deck) faces: Vec<Stored>,
}

/// A face in a quarter of the room, as a whole source is held at once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(in crate::bingo::deck) struct Stored {
    pub(in crate::bingo::deck) cells: [u8; 27],
    pub(in crate::bingo::deck) star: Option<u8>,
}

impl Stored {
    pub(in crate::bingo::deck) fn face(&self, game: Game) -> Face {
        let mut face = Face::blank(game.columns(), game.rows());
        for (cell, ball) in face.cells_mut().iter_mut().zip(self.cells) {
            *cell = ball.into();
        }
        face
    }
}
