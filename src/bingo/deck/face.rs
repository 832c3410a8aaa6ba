//! The content of one card.

use crate::base::error::Error;
use crate::base::wording::grouped;

/// A face's place in its deck, counted from 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct FaceNumber(pub(crate) u64);

/// A grid of calls. A call is a ball's number, or an entry's place in its list counted from 1;
/// zero is a free or blank cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Face {
    columns: u8,
    rows: u8,
    star: u8,
    cells: [u16; Self::MAX_CELLS],
}

impl Face {
    pub(crate) const MAX_CELLS: usize = 49;

    /// A face with every cell blank.
    pub(crate) fn blank(columns: usize, rows: usize) -> Self {
        debug_assert!(columns * rows <= Self::MAX_CELLS);
        Self { columns: columns as u8, rows: rows as u8, star: 0, cells: [0; Self::MAX_CELLS] }
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns.into()
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows.into()
    }

    /// Row by row from the top left.
    pub(crate) fn cells(&self) -> &[u16] {
        &self.cells[..self.columns() * self.rows()]
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [u16] {
        let count = self.columns() * self.rows();
        &mut self.cells[..count]
    }

    /// The index of the cell that carries the star, in jobs that print stars.
    pub(crate) fn star(&self) -> usize {
        self.star.into()
    }

    pub(crate) fn set_star(&mut self, cell: usize) {
        self.star = cell as u8;
    }
}

pub(super) fn no_such_face(number: FaceNumber, last: u64) -> Error {
    Error::new(format!("there is no face {}", grouped(number.0)))
        .with_hint(format!("faces run from 1 to {}", grouped(last)))
}
