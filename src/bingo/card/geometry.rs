//! Where the parts of a card lie, before it is scaled to its paper.

use super::design::Design;
use crate::bingo::deck::{Deck, Game};
use crate::frame::{Path, Point, Rect, Size};

const BORDER: f32 = 9.0;
const BANNER_HEIGHT: f32 = 38.0;
const FOOTER_HEIGHT: f32 = 18.0;
const NAME_HEIGHT: f32 = 20.0;
/// The share of a cell that a line to sign on takes.
const SIGNING: f32 = 0.3;
/// How much longer than wide, or wider than long, a theme's cell may be.
const MOST_OBLONG: f32 = 2.0;

/// From the top: any billing and banner, the heading, the grid, any notes, and the footer.
#[derive(Debug, Clone, Default)]
pub(crate) struct Geometry {
    pub(crate) size: Size,
    /// With the size of its title.
    pub(super) billing: Option<(Rect, f32)>,
    /// For the logo, title and event line, on cards that have more than a title. A theme has only the logo there.
    pub(super) banner: Option<Rect>,
    pub(super) heading: Rect,
    pub(super) grid: Rect,
    pub(super) name_line: Option<Rect>,
    /// With the size of their type.
    pub(super) rules: Option<(Rect, f32)>,
    pub(super) footer: Rect,
    /// From one cell to the next.
    pub(crate) cell: Size,
    /// How much of that lies between cells.
    pub(super) gap: f32,
    pub(super) columns: usize,
    pub(super) rows: usize,
    has_sign_lines: bool,
}

impl Geometry {
    /// That of a card with no theme.
    pub(crate) fn new(deck: &Deck, design: &Design) -> Self {
        Self::widened(deck, design, 0.0)
    }

    /// The same, with cells that share `extra` points of width.
    pub(crate) fn widened(deck: &Deck, design: &Design, extra: f32) -> Self {
        const RULES_SIZE: f32 = 7.5;
        const BILLING_SIZE: f32 = 11.0;
        let (columns, rows) = (deck.columns(), deck.rows());
        let side = 270.0 / columns as f32;
        let (cell, heading_height) = if deck.game() == Some(Game::Ball90) {
            (Size::new(56.0, 40.0), 24.0)
        } else {
            (Size::new(side, side), 36.0)
        };
        let cell = Size::new(cell.width + extra / columns as f32, cell.height);
        let width = cell.width * columns as f32;
        let has_banner = design.event.is_some() || design.logo.is_some();
        let billing =
            design.billing_room.map(|room| Rect::new(BORDER, 7.0, width, room.height(BILLING_SIZE, width)));
        let top = billing.map_or(0.0, Rect::bottom);
        let banner = has_banner.then_some(Rect::new(BORDER, top, width, BANNER_HEIGHT));
        let heading_height = match (has_banner, design.heading.is_empty()) {
            (false, _) => heading_height,
            (true, false) => heading_height - 6.0,
            (true, true) => 2.0,
        };
        let heading = Rect::new(BORDER, banner.map_or(top, Rect::bottom), width, heading_height);
        let grid = Rect::new(BORDER, heading.bottom(), width, cell.height * rows as f32);
        let mut bottom = grid.bottom();
        let mut strip = |height: f32| {
            bottom += 4.0 + height;
            Rect::new(BORDER, bottom - height, width, height)
        };
        let name_line = design.name_line.then(|| strip(NAME_HEIGHT));
        let rules =
            design.rules.as_deref().map(|rules| (strip(rules_height(rules, RULES_SIZE, width)), RULES_SIZE));
        let footer = Rect::new(BORDER, bottom, width, FOOTER_HEIGHT);
        Self {
            size: Size::new(width + 2.0 * BORDER, footer.bottom()),
            billing: billing.map(|area| (area, BILLING_SIZE)),
            banner,
            heading,
            grid,
            name_line,
            rules,
            footer,
            cell,
            gap: 0.0,
            columns,
            rows,
            has_sign_lines: design.sign_lines,
        }
    }

    /// That of a card of `size` whose theme leaves `place` to dauber. `has_logo` if that must go there too.
    pub(super) fn within(
        size: Size,
        place: Rect,
        gap: f32,
        has_logo: bool,
        deck: &Deck,
        design: &Design,
    ) -> Self {
        let (columns, rows) = (deck.columns(), deck.rows());
        let unit = (place.width / 34.0).min(place.height / 15.0);
        let mut rest = place;
        let mut take_top = |height: f32| {
            rest = Rect::new(rest.x, rest.y + height, rest.width, rest.height - height);
            Rect { y: rest.y - height, height, ..rest }
        };
        let billing = design.billing_room.map(|room| {
            let size = unit * 1.3;
            let height = room.height(size, place.width);
            (Rect { height, ..take_top(height + unit / 2.0) }, size)
        });
        let top = (has_logo || design.name_line).then(|| take_top(unit * if has_logo { 3.8 } else { 2.6 }));
        let share = if has_logo && design.name_line { 0.3 } else { f32::from(u8::from(has_logo)) };
        let banner = top
            .filter(|_| has_logo)
            .map(|top| Rect::new(top.x, top.y, top.width * share, top.height - unit / 2.0));
        let name_line = top.filter(|_| design.name_line).map(|top| {
            Rect::new(
                top.x + top.width * share,
                top.bottom() - 2.6 * unit,
                top.width * (1.0 - share),
                2.4 * unit,
            )
        });
        let rules = design.rules.as_deref().map(|rules| {
            let height = rules_height(rules, unit, rest.width).min(rest.height * 0.35);
            rest.height -= height + unit / 3.0;
            (Rect { y: place.bottom() - height, height, ..rest }, unit)
        });
        // The outer cells reach the edge of the place, so their half of a gap lies outside it.
        let rest = rest.inset(-gap / 2.0);
        let heading_height = match design.heading.is_empty() {
            true => 0.0,
            false => (rest.width / columns as f32 * 0.62)
                .min(rest.height / (rows as f32 + 0.62) * 0.62)
                .min(4.4 * unit),
        };
        let room = Size::new(rest.width / columns as f32, (rest.height - heading_height) / rows as f32);
        let cell =
            Size::new(room.width.min(room.height * MOST_OBLONG), room.height.min(room.width * MOST_OBLONG));
        let whole = Size::new(cell.width * columns as f32, cell.height * rows as f32 + heading_height);
        let corner = rest.center() - Point::new(whole.width, whole.height) * 0.5;
        let heading = Rect::at(corner, Size::new(whole.width, heading_height));
        Self {
            size,
            billing,
            banner,
            heading,
            grid: Rect::new(corner.x, heading.bottom(), whole.width, whole.height - heading_height),
            name_line,
            rules,
            cell,
            gap,
            columns,
            rows,
            has_sign_lines: design.sign_lines,
            ..Self::default()
        }
    }

    /// The cell `index`, counted row by row.
    pub(super) fn cell_area(&self, index: usize) -> Rect {
        let (column, row) = (index % self.columns, index / self.columns);
        let step = Point::new(column as f32 * self.cell.width, row as f32 * self.cell.height);
        Rect::at(self.grid.origin() + step, self.cell)
    }

    /// The lines between the cells.
    pub(super) fn inner_lines(&self) -> Path {
        let Self { grid, cell, .. } = *self;
        let mut lines = Path::default();
        for x in (1..self.columns).map(|column| grid.x + column as f32 * cell.width) {
            lines.extend(Path::line(Point::new(x, grid.y), Point::new(x, grid.bottom())));
        }
        for y in (1..self.rows).map(|row| grid.y + row as f32 * cell.height) {
            lines.extend(Path::line(Point::new(grid.x, y), Point::new(grid.right(), y)));
        }
        lines
    }

    /// The part of a cell that shows its call, where the cell's centre is the origin.
    pub(super) fn centred_cell(&self) -> Rect {
        let whole = Rect::at(Point::new(-self.cell.width / 2.0, -self.cell.height / 2.0), self.cell);
        let area = whole.inset(self.gap / 2.0);
        if self.has_sign_lines { Rect { height: area.height * (1.0 - SIGNING), ..area } } else { area }
    }
}

/// Enough for `rules` in type of `size` and lines of `width`, going by the usual width of a letter.
fn rules_height(rules: &str, size: f32, width: f32) -> f32 {
    const MOST_LINES: f32 = 8.0;
    let lines = |line: &str| (line.chars().count() as f32 * size * 0.5 / width).ceil().max(1.0);
    size * (1.2 * rules.lines().map(lines).sum::<f32>().min(MOST_LINES) + 0.7)
}
