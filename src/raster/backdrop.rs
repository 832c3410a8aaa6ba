//! The layer that many pages share, traced and encoded once.

use std::sync::atomic::{AtomicI32, Ordering};

use super::kernels::run_length;
use super::layers::{PxRect, Spot, Stack};
use super::patch::{IndexMap, Palette, Patch};
use super::scanlines::PackedRows;
use super::{Pixel, Renderer, WHITE};

pub(super) struct Backdrop {
    /// Tells this backdrop from others in cache keys.
    pub(super) serial: i32,
    pub(super) patch: Patch,
    /// The start of the palette of each page with this backdrop.
    pub(super) palette: Palette,
    pub(super) map: IndexMap,
    /// Stretches of equal rows, from the top.
    bands: Vec<Band>,
    band_of_row: Vec<u16>,
}

struct Band {
    /// The column where each stretch of one colour ends, and the colour.
    runs: Box<[(i32, Pixel)]>,
}

impl Backdrop {
    /// `None` if it has more colours than a palette.
    pub(super) fn new(renderer: &Renderer, spots: &[Spot]) -> Option<Self> {
        static SERIAL: AtomicI32 = AtomicI32::new(0);
        let stack =
            Stack { ground: WHITE, layers: &renderer.layers(spots.iter().copied()), simd: renderer.simd };
        let (mut bands, mut band_of_row, mut runs) = (Vec::<Band>::new(), Vec::new(), Vec::new());
        let mut patch = Patch::trace(&stack, renderer.page, |y, row| {
            band_of_row.resize(y as usize, bands.len().saturating_sub(1) as u16);
            runs.clear();
            let mut x = 0;
            while x < row.len() {
                x += run_length(renderer.simd, &row[x..]);
                runs.push((x as i32, row[x - 1]));
            }
            bands.push(Band { runs: runs[..].into() });
        })?;
        band_of_row.resize(renderer.page.height(), bands.len() as u16 - 1);
        let mut palette = Palette::greys();
        let map = palette.adopt(&patch.colors)?;
        patch.packed = Some(PackedRows::new(&patch, &map));
        Some(Self { serial: SERIAL.fetch_add(1, Ordering::Relaxed), patch, palette, map, bands, band_of_row })
    }

    /// The colour of `area`, which is on the page, if it has only one.
    pub(super) fn flat_color(&self, area: PxRect) -> Option<Pixel> {
        let [first, last] = [area.top, area.bottom - 1].map(|y| usize::from(self.band_of_row[y as usize]));
        let mut colors = self.bands[first..=last].iter().map(|Band { runs }| {
            let (end, color) = runs[runs.partition_point(|&(end, _)| end <= area.left)];
            (end >= area.right).then_some(color)
        });
        let color = colors.next()??;
        colors.all(|other| other == Some(color)).then_some(color)
    }

    pub(super) fn bytes(&self) -> usize {
        let runs: usize = self.bands.iter().map(|band| size_of_val(&*band.runs) + 32).sum();
        self.patch.bytes() + runs + size_of_val(&self.band_of_row[..])
    }
}
