//! Part of a page as the pixels that differ from those above them.
//!
//! That is all that PNG's Up filter leaves to encode, and on a card it is a few pixels in a hundred.

use std::ops::Range;

use super::palette::Palette;
use crate::raster::kernels::matching;
use crate::raster::layers::Stack;
use crate::raster::pixel::{Pixel, PxRect, WHITE};

/// More colours than this are a photo, which has too few flat stretches to gain from tracing.
const MOST_COLORS: usize = 2_000;
/// More changes than this are a texture or a slanting gradient, and take more memory than they save time.
const MOST_CHANGES: usize = 2_000_000;

/// A stretch of one row that is `color` and lies below `above`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Change {
    x: u16,
    length: u16,
    above: u16,
    color: u16,
}

impl Change {
    #[inline(always)]
    pub(super) fn columns(self, left: usize) -> Range<usize> {
        let start = left + usize::from(self.x);
        start..start + usize::from(self.length)
    }

    /// The filtered pixel, given the bytes that stand for each colour.
    #[inline(always)]
    pub(super) fn step<const N: usize>(self, map: &[[u8; N]]) -> [u8; N] {
        let color = map[usize::from(self.color)];
        let above = map[usize::from(self.above)];
        std::array::from_fn(|channel| color[channel].wrapping_sub(above[channel]))
    }
}

pub(super) struct Changes {
    pub(super) colors: Vec<Pixel>,
    /// Where each row starts in `changes`, and then where the last one ends.
    starts: Vec<u32>,
    changes: Vec<Change>,
}

impl Changes {
    /// Traces `area` of a stack; `None` if it is too varied. Above the page lies white.
    /// `new_row` sees each row that may differ from the one above, and may give up.
    pub(super) fn trace(
        stack: &Stack,
        area: PxRect,
        mut new_row: impl FnMut(i32, &[Pixel]) -> Option<()>,
    ) -> Option<Self> {
        let mut above = vec![WHITE; area.width()];
        let mut row = above.clone();
        if area.top > 0 {
            stack.compose(area.top - 1, area.left, &mut above);
        }
        let mut palette = Palette::default();
        let mut starts = vec![0];
        let mut changes = Vec::new();
        for y in area.top..area.bottom {
            if y == 0 || !stack.repeats(y) {
                stack.compose(y, area.left, &mut row);
                new_row(y, &row)?;
                let mut x = matching(stack.simd, &above, &row);
                while x < row.len() {
                    let pair = (above[x], row[x]);
                    let length =
                        above[x..].iter().zip(&row[x..]).take_while(|&(&a, &b)| (a, b) == pair).count();
                    let (from, to) = (palette.index(pair.0), palette.index(pair.1));
                    if palette.colors.len() > MOST_COLORS || changes.len() == MOST_CHANGES {
                        return None;
                    }
                    changes.push(Change { x: x as u16, length: length as u16, above: from, color: to });
                    x += length;
                    if above.get(x) == row.get(x) {
                        x += matching(stack.simd, &above[x..], &row[x..]);
                    }
                }
                std::mem::swap(&mut above, &mut row);
            }
            starts.push(changes.len() as u32);
        }
        changes.shrink_to_fit();
        Some(Self { colors: palette.colors, starts, changes })
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = &[Change]> {
        (0..self.starts.len() - 1).map(|y| self.row(y))
    }

    #[inline(always)]
    pub(super) fn row(&self, y: usize) -> &[Change] {
        &self.changes[self.starts[y] as usize..self.starts[y + 1] as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.colors[..]) + size_of_val(&self.starts[..]) + size_of_val(&self.changes[..])
    }
}
