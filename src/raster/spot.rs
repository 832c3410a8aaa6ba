//! Stamps placed on the pixel grid.

use super::pixel::PxRect;
use crate::frame::{Placed, Rect, StampId, Transform};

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
        let steps = |points: f32| {
            let steps = points * scale * Self::STEPS as f32 + 0.5f32.copysign(points);
            steps.clamp(-PxRect::FAR, PxRect::FAR) as i32
        };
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

    /// A box in quarter pixels around a stamp's ink.
    pub(super) fn extent(ink: Option<Rect>, scale: f32) -> PxRect {
        let ink = ink.unwrap_or_default();
        // An edge that overflowed is not a number, and may be anywhere.
        let steps = |points: f32, unknown: f32| match points * scale * Self::STEPS as f32 {
            steps if steps.is_nan() => unknown,
            steps => steps.clamp(-PxRect::FAR, PxRect::FAR),
        };
        let [left, top] = [ink.x, ink.y].map(|edge| steps(edge, -PxRect::FAR).floor() as i32);
        let [right, bottom] = [ink.right(), ink.bottom()].map(|edge| steps(edge, PxRect::FAR).ceil() as i32);
        PxRect { left, top, right: right.max(left + 1), bottom: bottom.max(top + 1) }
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
