//! Printing on both sides, so that each back meets its front.

use super::imposition::Imposition;
use crate::draw::{Size, Transform};

/// The edge of the paper that a printer turns it over.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Flip {
    LongEdge,
    ShortEdge,
}

impl Flip {
    /// The column and row of the slot that lies behind the one at `column` and `row`.
    pub(crate) fn behind(self, imposition: &Imposition, (column, row): (u64, u64)) -> (u64, u64) {
        if self.is_sideways(imposition.setup.paper) {
            (imposition.columns - 1 - column, row)
        } else {
            (column, imposition.rows - 1 - row)
        }
    }

    /// What makes the back of a `card` stand the same way as its front: it may go upside down.
    pub(crate) fn back_turn(self, paper: Size, card: Size) -> Transform {
        if self.is_sideways(paper) {
            Transform::IDENTITY
        } else {
            Transform::new([-1.0, 0.0, 0.0, -1.0, card.width, card.height])
        }
    }

    /// Turned over an upright edge, left and right change places. Over a level one, top and bottom do.
    fn is_sideways(self, paper: Size) -> bool {
        (self == Self::LongEdge) == (paper.height >= paper.width)
    }
}
