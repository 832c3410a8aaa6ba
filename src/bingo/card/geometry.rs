//! Where the parts of a card lie, before it is scaled to its paper.

use super::design::Design;
use crate::bingo::deck::{Deck, Game};
use crate::frame::{Point, Rect, Size};

const BORDER: f32 = 9.0;
const BANNER_HEIGHT: f32 = 38.0;
const FOOTER_HEIGHT: f32 = 18.0;

/// From the top: an optional banner, the heading, the grid and the footer.
#[derive(Debug, Clone)]
pub(crate) struct Geometry {
    pub(crate) size: Size,
    /// For the logo, title and event line, on cards that have more than a title.
    pub(super) banner: Option<Rect>,
    pub(super) heading: Rect,
    pub(super) grid: Rect,
    pub(super) footer: Rect,
    pub(super) cell: Size,
    pub(super) columns: usize,
    pub(super) rows: usize,
}

impl Geometry {
    pub(crate) fn new(deck: &Deck, design: &Design) -> Self {
        let (columns, rows) = (deck.columns(), deck.rows());
        let side = 270.0 / columns as f32;
        let (cell, heading_height) = if deck.game() == Some(Game::Ball90) {
            (Size::new(56.0, 40.0), 24.0)
        } else {
            (Size::new(side, side), 36.0)
        };
        let width = cell.width * columns as f32;
        let has_banner = design.event.is_some() || design.logo.is_some();
        let banner = has_banner.then_some(Rect::new(BORDER, 0.0, width, BANNER_HEIGHT));
        let heading_height = match (has_banner, design.heading.is_empty()) {
            (false, _) => heading_height,
            (true, false) => heading_height - 6.0,
            (true, true) => 2.0,
        };
        let heading = Rect::new(BORDER, banner.map_or(0.0, Rect::bottom), width, heading_height);
        let grid = Rect::new(BORDER, heading.bottom(), width, cell.height * rows as f32);
        let footer = Rect::new(BORDER, grid.bottom(), width, FOOTER_HEIGHT);
        Self {
            size: Size::new(width + 2.0 * BORDER, footer.bottom()),
            banner,
            heading,
            grid,
            footer,
            cell,
            columns,
            rows,
        }
    }

    /// The cell `index`, counted row by row.
    pub(super) fn cell_area(&self, index: usize) -> Rect {
        let (column, row) = (index % self.columns, index / self.columns);
        let step = Point::new(column as f32 * self.cell.width, row as f32 * self.cell.height);
        Rect::at(self.grid.origin() + step, self.cell)
    }

    /// A cell whose centre is the origin.
    pub(super) fn centred_cell(&self) -> Rect {
        Rect::at(Point::new(-self.cell.width / 2.0, -self.cell.height / 2.0), self.cell)
    }
}
