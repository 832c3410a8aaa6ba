//! The layer that many pages share, traced and encoded once.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicI32, Ordering};

use super::kernels::run_length;
use super::layers::{PxRect, Spot, Stack};
use super::palette::{Palette, true_colors};
use super::patch::Patch;
use super::scanlines::PackedRows;
use super::{Pixel, Renderer, WHITE};

pub(super) struct Backdrop {
    /// Tells this backdrop from others in cache keys.
    pub(super) serial: i32,
    pub(super) patch: Patch,
    /// If its colours fit a palette: the start of the palette of each page on it.
    pub(super) indexed: Option<(Palette, Encoded<1>)>,
    true_color: OnceLock<Encoded<3>>,
    /// For each stretch of equal rows, the column where each run of one colour ends, and the colour.
    bands: Vec<Box<[(i32, Pixel)]>>,
    band_of_row: Vec<u16>,
}

/// The bytes that stand for a backdrop's colours, and its rows in those bytes.
pub(super) struct Encoded<const N: usize> {
    pub(super) map: Vec<[u8; N]>,
    pub(super) rows: PackedRows<N>,
}

impl<const N: usize> Encoded<N> {
    fn new(patch: &Patch, map: Vec<[u8; N]>) -> Self {
        Self { rows: PackedRows::new(patch, &map), map }
    }
}

impl Backdrop {
    /// `None` if it has too many colours to trace.
    pub(super) fn new(renderer: &Renderer, spots: &[Spot]) -> Option<Self> {
        static SERIAL: AtomicI32 = AtomicI32::new(0);
        let stack =
            Stack { ground: WHITE, layers: &renderer.layers(spots.iter().copied()), simd: renderer.simd };
        let (mut bands, mut band_of_row, mut runs) = (Vec::new(), Vec::new(), Vec::new());
        let patch = Patch::trace(&stack, renderer.page, |y, row| {
            band_of_row.resize(y as usize, bands.len().saturating_sub(1) as u16);
            runs.clear();
            let mut x = 0;
            while x < row.len() {
                x += run_length(renderer.simd, &row[x..]);
                runs.push((x as i32, row[x - 1]));
            }
            bands.push(runs[..].into());
        })?;
        band_of_row.resize(renderer.page.height(), bands.len() as u16 - 1);
        let mut palette = Palette::greys();
        let indexed = palette.adopt(&patch.colors).map(|map| (palette, Encoded::new(&patch, map)));
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        Some(Self { serial, patch, indexed, true_color: OnceLock::new(), bands, band_of_row })
    }

    pub(super) fn true_color(&self) -> &Encoded<3> {
        self.true_color.get_or_init(|| Encoded::new(&self.patch, true_colors(&self.patch.colors)))
    }

    /// The colour of `area`, which is on the page, if it has only one.
    pub(super) fn flat_color(&self, area: PxRect) -> Option<Pixel> {
        let [first, last] = [area.top, area.bottom - 1].map(|y| usize::from(self.band_of_row[y as usize]));
        let mut colors = self.bands[first..=last].iter().map(|runs| {
            let (end, color) = runs[runs.partition_point(|&(end, _)| end <= area.left)];
            (end >= area.right).then_some(color)
        });
        let color = colors.next()??;
        colors.all(|other| other == Some(color)).then_some(color)
    }

    /// Its encoded rows take at most half as much again as the patch.
    pub(super) fn bytes(&self) -> usize {
        let runs: usize = self.bands.iter().map(|runs| size_of_val(&**runs) + 32).sum();
        self.patch.bytes() * 3 / 2 + runs + self.band_of_row.len() * 40
    }
}
