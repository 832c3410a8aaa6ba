//! Pixels, and boxes of them.

use crate::frame::{Color, Rect};
use crate::picture::resample::premultiply;

/// A premultiplied pixel. In memory its bytes are red, green, blue and alpha, as tiny-skia's are.
pub(super) type Pixel = u32;
pub(super) const WHITE: Pixel = u32::MAX;
pub(super) const CLEAR: Pixel = 0;

/// What lies under the drawing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Background {
    White,
    Transparent,
}

pub(super) fn rgb(pixel: Pixel) -> [u8; 3] {
    let [red, green, blue, _] = pixel.to_ne_bytes();
    [red, green, blue]
}

pub(super) fn alpha(pixel: Pixel) -> u8 {
    pixel.to_ne_bytes()[3]
}

pub(super) fn premultiplied(color: Color) -> Pixel {
    Pixel::from_ne_bytes(premultiply([color.red, color.green, color.blue, color.alpha]))
}

/// A box of whole pixels. The right and bottom edges are outside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct PxRect {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl PxRect {
    /// Coordinates are cut to this, so that the sum of any three fits.
    pub(super) const FAR: f32 = (1 << 29) as f32;

    /// The pixels that `rect` touches.
    pub(super) fn around(rect: Rect) -> Self {
        let [left, top] = [rect.x, rect.y].map(|edge| edge.floor().clamp(-Self::FAR, Self::FAR) as i32);
        let [right, bottom] =
            [rect.right(), rect.bottom()].map(|edge| edge.ceil().clamp(-Self::FAR, Self::FAR) as i32);
        Self { left, top, right, bottom }
    }

    pub(super) fn width(self) -> usize {
        (self.right - self.left) as usize
    }

    pub(super) fn height(self) -> usize {
        (self.bottom - self.top) as usize
    }

    /// Its edges, as part of a key.
    pub(super) fn description(self) -> [u32; 4] {
        [self.left, self.top, self.right, self.bottom].map(i32::cast_unsigned)
    }

    pub(super) fn pixels(self) -> u64 {
        self.width() as u64 * self.height() as u64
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

    /// The pixels that are in both boxes, if there are any.
    #[inline]
    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let (right, bottom) = (self.right.min(other.right), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    /// The box in strips of `rows` rows, from the top down.
    pub(super) fn bands(self, rows: usize) -> impl Iterator<Item = Self> {
        let tops = (self.top..self.bottom).step_by(rows);
        tops.map(move |top| Self { top, bottom: self.bottom.min(top + rows as i32), ..self })
    }
}
