//! Laying cards of one size out on a sheet, with crop marks and bleed.

#[cfg(feature = "studio")]
use super::labels::LabelSheet;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{counted, grouped};
use crate::draw::{Color, Frame, Path, Point, Rect, Size};
use crate::frame::Pt;

/// The quarter inch that a home printer cannot reach.
pub(crate) const SAFE_MARGIN: Pt = Pt(18.0);
/// Below this the small print on a card cannot be read.
const SMALLEST_SCALE: f32 = 0.3;
const MOST_PER_SHEET: u64 = 1_000;
const MARK_LENGTH: f32 = 9.0;
const MARK_OFFSET: f32 = 2.0;
const MARK_WIDTH: f32 = 0.35;
/// How far the cross at a corner reaches along a card's own edges.
const CROSS_ARM: f32 = 6.0;

/// A sheet before any card is on it.
#[derive(Debug, Clone, Copy)]
pub(crate) struct SheetSetup {
    pub(crate) paper: Size,
    /// Nothing is drawn nearer the edge than this, marks and bleed included.
    pub(crate) margin: Pt,
    /// Between cards. It is widened to make room for bleed.
    pub(crate) gap: Pt,
    pub(crate) bleed: Pt,
    /// Between a card's slot and its cuts.
    pub(crate) border: Pt,
    pub(crate) crop_marks: bool,
}

impl SheetSetup {
    /// Safe margins and nothing else.
    pub(crate) fn plain(paper: Size) -> Self {
        Self { paper, margin: SAFE_MARGIN, gap: Pt(0.0), bleed: Pt(0.0), border: Pt(0.0), crop_marks: false }
    }

    /// A warning if the margin is one that only a press can print.
    pub(crate) fn thin_margin(&self) -> Option<Error> {
        (self.margin.0 < SAFE_MARGIN.0 - 0.01).then(|| {
            Error::new("the margin is under the quarter inch that a home printer cannot reach")
                .with_hint(message!("unless this goes to a press, use {margin} 0.25in or more", margin))
        })
    }

    fn gutter(&self) -> f32 {
        self.gap.0.max(2.0 * self.bleed.0) + 2.0 * self.border.0
    }

    /// How far colour runs past a card's slot.
    pub(crate) fn overrun(&self) -> f32 {
        if self.bleed.0 > 0.0 { self.bleed.0 + self.border.0 } else { 0.0 }
    }

    /// Whether the sheet is for a print shop to trim.
    pub(crate) fn is_trimmed(&self) -> bool {
        self.crop_marks || self.bleed.0 > 0.0
    }

    /// Where cards may lie.
    fn room(&self) -> Rect {
        let marks = if self.crop_marks { MARK_OFFSET + MARK_LENGTH } else { 0.0 };
        Rect::at(Point::ZERO, self.paper).inset(self.margin.0 + self.bleed.0 + self.border.0 + marks)
    }

    /// How many columns and rows of `card` fit.
    pub(crate) fn capacity(&self, card: Size) -> (u64, u64) {
        let room = self.room();
        let gutter = self.gutter();
        let count = |room: f32, side: f32| ((room + gutter + 0.01) / (side + gutter)) as u64;
        (count(room.width, card.width), count(room.height, card.height))
    }

    fn scale(&self, card: Size, (columns, rows): (u64, u64)) -> f32 {
        let room = self.room();
        let gutter = self.gutter();
        let fit =
            |room: f32, side: f32, count: u64| (room - gutter * (count - 1) as f32) / (side * count as f32);
        fit(room.width, card.width, columns).min(fit(room.height, card.height, rows))
    }
}

/// A centred block of slots, which count from 0 down each column in turn.
#[derive(Debug, Clone)]
pub(crate) struct Imposition {
    pub(crate) setup: SheetSetup,
    pub(crate) columns: u64,
    pub(crate) rows: u64,
    /// How much the cards are enlarged.
    pub(crate) scale: f32,
    /// The size of a slot.
    card: Size,
    /// Between columns, and between rows.
    gutter: Size,
    /// Around all the slots.
    block: Rect,
}

impl Imposition {
    /// `count` cards, as large as they can be. If `count` is a multiple of `strip`, that many stay
    /// together in a column.
    pub(crate) fn scaled_to_fit(setup: SheetSetup, card: Size, count: u64, strip: u64) -> Result<Self> {
        // A grid with no empty slot cuts more neatly, and is worth somewhat smaller cards.
        const FULL_GRID_WORTH: f32 = 1.45;
        if count > MOST_PER_SHEET {
            let cards = counted(count, "card");
            let limit = grouped(MOST_PER_SHEET);
            return Err(Error::too_large(format!("{cards} on a sheet are over the limit of {limit}"))
                .with_hint(message!("give a lower {per_sheet}", per_sheet)));
        }
        let strip = if count.is_multiple_of(strip) { strip } else { 1 };
        let grids =
            (1..=count).filter(|rows| rows.is_multiple_of(strip)).map(|rows| (count.div_ceil(rows), rows));
        let worth = |&grid: &(u64, u64)| {
            setup.scale(card, grid) * if grid.0 * grid.1 == count { FULL_GRID_WORTH } else { 1.0 }
        };
        let readable = grids.filter(|&grid| setup.scale(card, grid) >= SMALLEST_SCALE);
        match readable.max_by(|a, b| worth(a).total_cmp(&worth(b))) {
            Some(grid) => Ok(Self::of_grid(setup, card, grid, setup.scale(card, grid))),
            None => {
                let (columns, rows) =
                    setup.capacity(Size::new(card.width * SMALLEST_SCALE, card.height * SMALLEST_SCALE));
                let error = Error::does_not_fit(format!(
                    "{} on this paper would be too small to read",
                    counted(count, "card")
                ));
                Err(error.with_hint(match (columns * rows).min(MOST_PER_SHEET) {
                    0 => "use larger paper, or less margin, gap and bleed".into(),
                    most if rows < strip => {
                        let most = most.min(strip - 1);
                        message!("use taller paper, or {per_sheet} {most} or less", per_sheet)
                    }
                    most => {
                        let most = most.min(count - 1);
                        message!("use {per_sheet} {most} or less, or larger paper", per_sheet)
                    }
                }))
            }
        }
    }

    /// As [`Self::scaled_to_fit`], for cards that can grow to fill their slots: up to `most` times as wide or
    /// as tall as their `design`. It returns their size before they are scaled too.
    pub(crate) fn filled(
        setup: SheetSetup,
        design: Size,
        count: u64,
        strip: u64,
        most: f32,
    ) -> Result<(Self, Size)> {
        let Self { columns, rows, scale, .. } = Self::scaled_to_fit(setup, design, count, strip)?;
        let room = setup.room();
        let gutter = setup.gutter();
        let side = |room: f32, count: u64, own: f32| {
            ((room - gutter * (count - 1) as f32) / count as f32 / scale).clamp(own, own * most)
        };
        let card = Size::new(side(room.width, columns, design.width), side(room.height, rows, design.height));
        Ok((Self::of_grid(setup, card, (columns, rows), scale), card))
    }

    /// As many cards as fit at their true size.
    #[cfg(feature = "studio")]
    pub(crate) fn at_true_size(setup: SheetSetup, card: Size) -> Result<Self> {
        match setup.capacity(card) {
            (0, _) | (_, 0) => Err(Error::does_not_fit("not even one card fits on this paper")
                .with_hint("use larger paper, smaller cards, or less margin and bleed")),
            grid => Ok(Self::of_grid(setup, card, grid, 1.0)),
        }
    }

    /// Room for `count` cards at their true size, or as large as they can be if that is smaller.
    #[cfg(feature = "studio")]
    pub(crate) fn never_enlarged(setup: SheetSetup, card: Size, count: u64) -> Result<Self> {
        let (columns, rows) = setup.capacity(card);
        let grids = (1..=columns.min(count)).rev().map(|columns| (columns, count.div_ceil(columns)));
        match grids.filter(|grid| grid.1 <= rows).min_by_key(|grid| grid.0 * grid.1) {
            Some(grid) => Ok(Self::of_grid(setup, card, grid, 1.0)),
            None => Self::scaled_to_fit(setup, card, count, 1),
        }
    }

    /// A `grid` of cards on paper that just holds them, with their bleed, marks and margin.
    #[cfg(feature = "studio")]
    pub(crate) fn snug(setup: SheetSetup, card: Size, grid: (u64, u64)) -> Self {
        let edge = setup.room().x;
        let paper = Self::of_grid(setup, card, grid, 1.0).block.inset(-edge).size();
        Self::of_grid(SheetSetup { paper, ..setup }, card, grid, 1.0)
    }

    #[cfg(feature = "studio")]
    pub(crate) fn of_labels(sheet: LabelSheet, paper: Size) -> Self {
        let gutter = Size::new(sheet.column_gap, sheet.row_gap);
        Self::centred(SheetSetup::plain(paper), sheet.label, sheet.grid, gutter)
    }

    fn of_grid(setup: SheetSetup, card: Size, grid: (u64, u64), scale: f32) -> Self {
        let card = Size::new(card.width * scale, card.height * scale);
        Self { scale, ..Self::centred(setup, card, grid, Size::new(setup.gutter(), setup.gutter())) }
    }

    fn centred(setup: SheetSetup, card: Size, (columns, rows): (u64, u64), gutter: Size) -> Self {
        let span = |side: f32, gutter: f32, count: u64| side * count as f32 + gutter * (count - 1) as f32;
        let width = span(card.width, gutter.width, columns);
        let height = span(card.height, gutter.height, rows);
        let block =
            Rect::new((setup.paper.width - width) / 2.0, (setup.paper.height - height) / 2.0, width, height);
        Self { setup, columns, rows, scale: 1.0, card, gutter, block }
    }

    /// Where the card in `slot` is cut.
    pub(crate) fn cut(&self, slot: u64) -> Rect {
        self.slot(slot).inset(-self.setup.border.0)
    }

    /// Where the card in `slot` lies.
    pub(crate) fn slot(&self, slot: u64) -> Rect {
        let x = (slot / self.rows) as f32 * (self.card.width + self.gutter.width);
        let y = (slot % self.rows) as f32 * (self.card.height + self.gutter.height);
        Rect::at(self.block.origin() + Point::new(x, y), self.card)
    }

    /// As [`Self::slot`], for a `place` that counts across each row in turn.
    #[cfg(feature = "studio")]
    pub(crate) fn across(&self, place: u64) -> Rect {
        self.slot(place % self.columns * self.rows + place / self.columns)
    }

    #[cfg(feature = "studio")]
    pub(crate) fn per_sheet(&self) -> u64 {
        self.columns * self.rows
    }

    /// How many cards the paper would hold on its side, if that is more.
    #[cfg(feature = "studio")]
    pub(crate) fn more_if_turned(&self) -> Option<u64> {
        let (columns, rows) =
            SheetSetup { paper: self.setup.paper.turned(), ..self.setup }.capacity(self.card);
        Some(columns * rows)
            .filter(|&count| count > self.per_sheet() && self.setup.paper.width < self.setup.paper.height)
    }

    /// The crop marks, to be drawn over the cards.
    ///
    /// Marks in the margin go with the first cut, so every corner also has a small cross whose
    /// arms run along the card's own edges and stay on the strip.
    pub(crate) fn crop_marks(&self) -> Option<Frame> {
        if !self.setup.crop_marks {
            return None;
        }
        let cuts = |count: u64, step: u64, edges: fn(Rect) -> [f32; 2]| {
            let mut cuts: Vec<f32> = (0..count).flat_map(|index| edges(self.cut(index * step))).collect();
            cuts.dedup_by(|a, b| (*a - *b).abs() < 0.01);
            cuts
        };
        let xs = cuts(self.columns, self.rows, |card| [card.x, card.right()]);
        let ys = cuts(self.rows, 1, |card| [card.y, card.bottom()]);
        let near = self.block.inset(-self.setup.border.0 - self.setup.bleed.0 - MARK_OFFSET);
        let far = near.inset(-MARK_LENGTH);
        let mut lines = Path::new();
        let mut line = |from: (f32, f32), to: (f32, f32)| {
            lines = std::mem::take(&mut lines)
                .move_to(Point::new(from.0, from.1))
                .line_to(Point::new(to.0, to.1));
        };
        for &x in &xs {
            line((x, far.y), (x, near.y));
            line((x, near.bottom()), (x, far.bottom()));
        }
        for &y in &ys {
            line((far.x, y), (near.x, y));
            line((near.right(), y), (far.right(), y));
            for &x in &xs {
                line((x - CROSS_ARM, y), (x + CROSS_ARM, y));
                line((x, y - CROSS_ARM), (x, y + CROSS_ARM));
            }
        }
        let mut frame = Frame::new();
        // The white rim keeps a mark visible on dark bleed.
        if self.setup.bleed.0 > 0.0 {
            frame.stroke(lines.clone(), Color::WHITE, 3.0 * MARK_WIDTH);
        }
        frame.stroke(lines, Color::BLACK, MARK_WIDTH);
        Some(frame)
    }

    /// The outer cuts, if the sheet is for a print shop to trim.
    pub(crate) fn trim_box(&self) -> Option<Rect> {
        self.setup.is_trimmed().then(|| self.block.inset(-self.setup.border.0))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    const CARD: Size = Size::new(288.0, 324.0);

    #[test]
    fn six_cards_fill_legal_down_the_left_column_first() {
        let legal =
            Imposition::scaled_to_fit(SheetSetup::plain(Size::new(612.0, 1008.0)), CARD, 6, 1).unwrap();
        assert_eq!(legal.slot(0), Rect::new(18.0, 18.0, 288.0, 324.0));
        assert_eq!(legal.slot(1).origin(), Point::new(18.0, 342.0));
        assert_eq!(legal.slot(3).origin(), Point::new(306.0, 18.0));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn cards_bleed_and_marks_stay_inside_the_margin_and_apart(
            width in 100.0..1300.0f32, height in 100.0..1300.0f32, count in 1..30u64,
            gap in 0.0..20.0f32, bleed in 0.0..10.0f32, crop_marks: bool,
        ) {
            let paper = Size::new(width, height);
            let setup = SheetSetup { gap: Pt(gap), bleed: Pt(bleed), crop_marks, ..SheetSetup::plain(paper) };
            let Ok(imposition) = Imposition::scaled_to_fit(setup, CARD, count, 1) else {
                let (columns, rows) = setup.capacity(Size::new(CARD.width * 0.301, CARD.height * 0.301));
                prop_assert!(columns * rows < count);
                return Ok(());
            };
            let inked: Vec<Rect> = (0..count).map(|slot| imposition.slot(slot).inset(-bleed + 0.01)).collect();
            let marks = imposition.crop_marks().and_then(|marks| marks.bounds()).map(|marks| marks.inset(0.6));
            for area in inked.iter().chain(&marks) {
                prop_assert!(area.x >= 18.0 && area.y >= 18.0 && area.right() <= width - 18.0 && area.bottom() <= height - 18.0);
            }
            for (index, a) in inked.iter().enumerate() {
                prop_assert!(inked[..index].iter().all(|b| b.right() <= a.x || b.bottom() <= a.y));
            }
        }
    }
}
