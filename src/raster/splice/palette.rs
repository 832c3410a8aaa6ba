//! The colours of part of a page, and the two ways in which a PNG can store them.

use rustc_hash::FxHashMap;

use crate::raster::pixel::{Pixel, rgb};

/// Distinct colours, each with an index.
#[derive(Debug, Clone, Default)]
pub(super) struct Palette {
    pub(super) colors: Vec<Pixel>,
    indices: FxHashMap<Pixel, u16>,
}

impl Palette {
    /// The most that an indexed PNG holds.
    const INDEXED: usize = 256;

    /// The start of every page's palette: white, then each grey that the edge of black ink gives.
    /// tiny-skia's coverages are the multiples of 16 and one less.
    pub(super) fn greys() -> Self {
        let mut palette = Self::default();
        for coverage in (0..=255u8).filter(|coverage| matches!(coverage % 16, 0 | 15)) {
            palette.index(Pixel::from_ne_bytes([!coverage, !coverage, !coverage, 255]));
        }
        palette
    }

    /// The index of a colour, which is added if it is new.
    #[inline]
    pub(super) fn index(&mut self, color: Pixel) -> u16 {
        *self.indices.entry(color).or_insert_with(|| {
            self.colors.push(color);
            self.colors.len() as u16 - 1
        })
    }

    /// The bytes that stand for `colors` in an indexed PNG, if it has them all already.
    pub(super) fn find(&self, colors: &[Pixel]) -> Option<Vec<[u8; 1]>> {
        let mut map = Vec::with_capacity(colors.len());
        for color in colors {
            map.push([*self.indices.get(color)? as u8]);
        }
        Some(map)
    }

    /// The bytes that stand for `colors` in an indexed PNG; `None` if they do not all fit.
    ///
    /// New colours are added from light to dark, so that neighbouring pixels of an edge get near
    /// indices and their differences stay small.
    pub(super) fn adopt(&mut self, colors: &[Pixel]) -> Option<Vec<[u8; 1]>> {
        if let known @ Some(_) = self.find(colors) {
            return known;
        }
        let mut new: Vec<Pixel> =
            colors.iter().copied().filter(|color| !self.indices.contains_key(color)).collect();
        if self.colors.len() + new.len() > Self::INDEXED {
            return None;
        }
        new.sort_unstable_by_key(|&color| {
            (rgb(color).map(|level| u32::from(!level)).iter().sum::<u32>(), u32::from_le(color))
        });
        for color in new {
            self.index(color);
        }
        self.find(colors)
    }
}

/// The bytes that stand for `colors` in a true-colour PNG.
pub(super) fn true_colors(colors: &[Pixel]) -> Vec<[u8; 3]> {
    colors.iter().map(|&color| rgb(color)).collect()
}
