//! Part of a page as the pixels that differ from those above them.
//!
//! That is all that PNG's Up filter leaves to encode, and on a card it is a few pixels in a hundred.

use rustc_hash::FxHashMap;

use super::kernels::matching;
use super::layers::{PxRect, Stack};
use super::scanlines::PackedRows;
use super::{Pixel, WHITE};

/// The colours of an indexed image, at most 256.
#[derive(Debug, Clone, Default)]
pub(super) struct Palette {
    pub(super) colors: Vec<Pixel>,
    indices: FxHashMap<Pixel, u8>,
}

impl Palette {
    /// How many colours [`Palette::greys`] has.
    pub(super) const GREYS: usize = 32;

    /// The start of every page's palette: white, then each grey that the edge of black ink gives.
    /// tiny-skia's coverages are the multiples of 16 and one less.
    pub(super) fn greys() -> Self {
        let mut palette = Self::default();
        for coverage in (0..=255u8).filter(|coverage| matches!(coverage % 16, 0 | 15)) {
            palette.index(u32::from_le_bytes([!coverage, !coverage, !coverage, 255]));
        }
        palette
    }

    /// The index of a colour, which is added if it is new; `None` if there is no room.
    pub(super) fn index(&mut self, color: Pixel) -> Option<u8> {
        if let Some(&index) = self.indices.get(&color) {
            return Some(index);
        }
        let index = u8::try_from(self.colors.len()).ok()?;
        self.colors.push(color);
        self.indices.insert(color, index);
        Some(index)
    }

    /// The index here of each of `colors`. New ones are added from light to dark, so that
    /// neighbouring pixels of an edge get near indices and their differences stay small.
    pub(super) fn adopt(&mut self, colors: &[Pixel]) -> Option<IndexMap> {
        let mut new: Vec<Pixel> =
            colors.iter().copied().filter(|color| !self.indices.contains_key(color)).collect();
        new.sort_unstable_by_key(|color| {
            (color.to_le_bytes().map(|level| u32::from(!level)).iter().sum::<u32>(), *color)
        });
        new.into_iter().try_for_each(|color| self.index(color).map(drop))?;
        let mut map = [0; 256];
        map.iter_mut().zip(colors).for_each(|(index, color)| *index = self.indices[color]);
        Some(map)
    }
}

/// From a patch's own colour indices to a page's.
pub(super) type IndexMap = [u8; 256];

/// A stretch of one row that is `color` and lies below `above`.
#[derive(Debug, Clone, Copy)]
pub(super) struct Change {
    pub(super) x: u16,
    pub(super) length: u16,
    pub(super) above: u8,
    pub(super) color: u8,
}

pub(super) struct Patch {
    pub(super) colors: Vec<Pixel>,
    /// Where each row starts in `changes`, and then where the last one ends.
    starts: Vec<u32>,
    changes: Vec<Change>,
    /// The rows ready to write, if their colours have the same indices on every page.
    pub(super) packed: Option<PackedRows>,
}

impl Patch {
    /// Traces `area` of a stack; `None` if it has more colours than a palette.
    /// `new_row` sees each row that may differ from the one above.
    pub(super) fn trace(stack: &Stack, area: PxRect, mut new_row: impl FnMut(i32, &[Pixel])) -> Option<Self> {
        // PNG filters the first row against zeros, and index zero is white.
        let mut above = vec![WHITE; area.width()];
        let mut row = above.clone();
        if area.top > 0 {
            stack.compose(area.top - 1, area.left, &mut above);
        }
        let (mut palette, mut starts, mut changes) = (Palette::default(), vec![0], Vec::new());
        for y in area.top..area.bottom {
            if y == 0 || !stack.repeats(y) {
                stack.compose(y, area.left, &mut row);
                new_row(y, &row);
                let mut x = matching(stack.simd, &above, &row);
                while x < row.len() {
                    let pair = (above[x], row[x]);
                    let length =
                        above[x..].iter().zip(&row[x..]).take_while(|&(&a, &b)| (a, b) == pair).count();
                    let (from, to) = (palette.index(pair.0)?, palette.index(pair.1)?);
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
        Some(Self { colors: palette.colors, starts, changes, packed: None })
    }

    pub(super) fn height(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn row(&self, y: usize) -> &[Change] {
        &self.changes[self.starts[y] as usize..self.starts[y + 1] as usize]
    }

    pub(super) fn bytes(&self) -> usize {
        let packed = self.packed.as_ref().map_or(0, PackedRows::bytes);
        size_of_val(&self.colors[..])
            + size_of_val(&self.starts[..])
            + size_of_val(&self.changes[..])
            + packed
    }
}
