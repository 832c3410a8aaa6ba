//! Stamps placed on the pixel grid, and rows composed from them.

use std::sync::Arc;

use super::Pixel;
use super::tile::Tile;
use crate::base::simd::Simd;
use crate::frame::{Placed, Rect, StampId, Transform};

/// A box of whole pixels. The right and bottom edges are outside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct PxRect {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl PxRect {
    pub(super) fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    pub(super) fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    pub(super) fn overlaps(self, other: Self) -> bool {
        (self.left < other.right)
            & (other.left < self.right)
            & (self.top < other.bottom)
            & (other.top < self.bottom)
    }

    pub(super) fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self { left, top, right: self.right.max(other.right), bottom: self.bottom.max(other.bottom) }
    }

    pub(super) fn intersection(self, other: Self) -> Self {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        Self { left, top, right: self.right.min(other.right), bottom: self.bottom.min(other.bottom) }
    }
}

/// A stamp at a position in quarter pixels, which is as fine as tiny-skia samples.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Spot {
    pub(super) stamp: StampId,
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Spot {
    pub(super) const STEPS: i32 = 4;

    pub(super) fn of(placed: Placed, scale: f32) -> Self {
        let steps = |points: f32| (points * scale * Self::STEPS as f32 + 0.5f32.copysign(points)) as i32;
        Self { stamp: placed.stamp, x: steps(placed.at.x), y: steps(placed.at.y) }
    }

    /// Moves a detail by at most half a pixel, so that it has few phases. A narrow one keeps its
    /// place across, as it may be one letter of a word.
    pub(super) fn align(&mut self, extent: PxRect) {
        const WIDE: usize = 20 * Spot::STEPS as usize;
        let whole = |steps: i32| (steps + Self::STEPS / 2).div_euclid(Self::STEPS) * Self::STEPS;
        self.y = whole(self.y);
        if extent.width() >= WIDE {
            self.x = whole(self.x);
        }
    }

    /// A box in quarter pixels around a stamp's ink, cut to what could show on `page`.
    pub(super) fn extent(ink: Option<Rect>, scale: f32, page: PxRect) -> PxRect {
        let ink = ink.unwrap_or_default();
        let steps =
            |points: f32, side: i32| (points * scale).clamp(-side as f32, side as f32) * Self::STEPS as f32;
        let (left, top) = (steps(ink.x, page.right).floor() as i32, steps(ink.y, page.bottom).floor() as i32);
        let right = (steps(ink.right(), page.right).ceil() as i32).max(left + 1);
        PxRect { left, top, right, bottom: (steps(ink.bottom(), page.bottom).ceil() as i32).max(top + 1) }
    }

    /// The pixels that the stamp may touch, given its [`Spot::extent`].
    pub(super) fn area(self, extent: PxRect) -> PxRect {
        let (floor, ceil) = (
            |steps: i32| steps.div_euclid(Self::STEPS),
            |steps: i32| (steps + Self::STEPS - 1).div_euclid(Self::STEPS),
        );
        let (left, top) = (floor(self.x + extent.left), floor(self.y + extent.top));
        PxRect { left, top, right: ceil(self.x + extent.right), bottom: ceil(self.y + extent.bottom) }
    }

    /// The same stamp, moved by whole pixels to the origin. Spots of one phase share a tile.
    pub(super) fn phase(self) -> Self {
        Self { x: self.x.rem_euclid(Self::STEPS), y: self.y.rem_euclid(Self::STEPS), ..self }
    }

    /// From the stamp's points to the page's pixels.
    pub(super) fn transform(self, scale: f32) -> Transform {
        let pixels = |steps: i32| steps as f32 / Self::STEPS as f32;
        Transform::scale(scale).then(Transform::translate(pixels(self.x), pixels(self.y)))
    }
}

/// A tile, and the pixels of the page that it covers.
pub(super) struct Layer {
    pub(super) area: PxRect,
    pub(super) tile: Arc<Tile>,
}

/// Layers over a flat colour.
pub(super) struct Stack<'a> {
    pub(super) ground: Pixel,
    pub(super) layers: &'a [Layer],
    pub(super) simd: Simd,
}

impl Stack<'_> {
    /// Fills `row` with the pixels of row `y`, from column `left` on.
    pub(super) fn compose(&self, y: i32, left: i32, row: &mut [Pixel]) {
        row.fill(self.ground);
        for Layer { area, tile } in self.layers {
            if (area.top..area.bottom).contains(&y) {
                tile.paint_row((y - area.top) as usize, row, area.left - left, self.simd);
            }
        }
    }

    /// Whether row `y` is known to equal the one above, without composing it.
    pub(super) fn repeats(&self, y: i32) -> bool {
        self.layers.iter().all(|Layer { area, tile }| {
            y < area.top
                || y > area.bottom
                || (y > area.top && y < area.bottom && tile.repeats((y - area.top) as usize))
        })
    }
}
