//! The layer that many pages share, traced and encoded once.

use std::ops::Range;
use std::sync::atomic::{AtomicI32, Ordering};
use std::sync::{Arc, OnceLock};

use super::changes::{Change, Changes};
use super::palette::{Palette, true_colors};
use super::scanlines::PackedRows;
use crate::raster::cache::{Cache, Cached};
use crate::raster::kernels::run_length;
use crate::raster::layers::{Stack, Tiles};
use crate::raster::pixel::{Pixel, PxRect, WHITE};
use crate::raster::spot::Spot;

/// Bounds the memory of a backdrop in which every row has many colours.
const MOST_RUNS: usize = 4_000_000;
/// Colours take turns sheet by sheet, so the backdrops of all must fit. A theme's takes a few megabytes.
const BUDGET: usize = 64 << 20;

/// The backdrops of one document, by the page's size and the stamps on it.
pub(in crate::raster) struct Backdrops(Cache<(PxRect, Vec<Spot>), Traced>);

pub(super) struct Traced {
    /// `None` if it is too varied.
    pub(super) backdrop: Option<Backdrop>,
    key_bytes: usize,
}

impl Cached for Traced {
    fn bytes(&self) -> usize {
        self.backdrop.bytes() + self.key_bytes
    }
}

impl Backdrops {
    pub(in crate::raster) fn new() -> Self {
        Self(Cache::new(BUDGET))
    }

    pub(super) fn get(&self, tiles: &Tiles, page: PxRect, spots: &[Spot]) -> Option<Arc<Traced>> {
        let trace =
            || Ok(Traced { backdrop: Backdrop::new(tiles, page, spots), key_bytes: size_of_val(spots) });
        self.0.get(&(page, spots.to_vec()), trace).ok()
    }
}

pub(super) struct Backdrop {
    /// Tells this backdrop from others in cache keys.
    pub(super) serial: i32,
    pub(super) changes: Changes,
    /// If its colours fit a palette: the start of the palette of each page on it.
    pub(super) indexed: Option<(Palette, Encoded<1>)>,
    true_color: OnceLock<Encoded<3>>,
    /// For each stretch of equal rows, the column where each run of one colour ends, and the colour.
    bands: Vec<Box<[(i32, Pixel)]>>,
    band_of_row: Vec<u16>,
    /// For each row, the [`blocks`] that hold its changes.
    changed: Vec<u128>,
    width: usize,
}

/// The bytes that stand for a backdrop's colours, and its rows in those bytes.
pub(super) struct Encoded<const N: usize> {
    pub(super) map: Vec<[u8; N]>,
    pub(super) rows: PackedRows<N>,
    /// The same rows in short stretches, for those that details cross. Most stretches stay clear of them.
    pub(super) stretches: PackedRows<N>,
    /// How many changes each stretch has.
    pub(super) lengths: Vec<u8>,
    /// The first stretch of each row.
    pub(super) firsts: Vec<u32>,
}

impl<const N: usize> Encoded<N> {
    fn new(changes: &Changes, map: Vec<[u8; N]>) -> Self {
        let mut lengths = Vec::new();
        let mut firsts = Vec::new();
        for row in changes.rows() {
            firsts.push(lengths.len() as u32);
            lengths.extend(stretches(row).map(|stretch| stretch.len() as u8));
        }
        let rows = PackedRows::new(changes.rows(), &map);
        let stretches = PackedRows::new(changes.rows().flat_map(stretches), &map);
        Self { map, rows, stretches, lengths, firsts }
    }
}

/// A row's changes, parted at each gap that is wider than one between letters.
fn stretches(row: &[Change]) -> impl Iterator<Item = &[Change]> {
    const WIDEST_GAP: usize = 16;
    const LONGEST: usize = 64;
    let is_near = |a: &Change, b: &Change| b.columns(0).start - a.columns(0).end <= WIDEST_GAP;
    row.chunk_by(is_near).flat_map(|near| near.chunks(LONGEST))
}

/// A bit for each 128th of a row that is `width` across, set if some of `columns` lie in it.
fn blocks(columns: Range<usize>, width: usize) -> u128 {
    let [first, last] = [columns.start, columns.end - 1].map(|column| column * 128 / width);
    u128::MAX << first & u128::MAX >> (127 - last)
}

impl Backdrop {
    /// `None` if it is too varied to trace.
    fn new(tiles: &Tiles, page: PxRect, spots: &[Spot]) -> Option<Self> {
        static SERIAL: AtomicI32 = AtomicI32::new(0);
        let stack = Stack::of_tiles(tiles, page, WHITE, spots.iter().copied())?;
        let mut run_count = 0;
        let mut bands = Vec::new();
        let mut band_of_row = Vec::new();
        let mut runs = Vec::new();
        let changes = Changes::trace(&stack, page, |y, row| {
            band_of_row.resize(y as usize, bands.len().saturating_sub(1) as u16);
            runs.clear();
            let mut x = 0;
            while x < row.len() {
                x += run_length(stack.simd, &row[x..]);
                runs.push((x as i32, row[x - 1]));
            }
            bands.push(runs[..].into());
            run_count += runs.len();
            (run_count <= MOST_RUNS).then_some(())
        })?;
        band_of_row.resize(page.height(), bands.len() as u16 - 1);
        let mut palette = Palette::greys();
        let indexed = palette.adopt(&changes.colors).map(|map| (palette, Encoded::new(&changes, map)));
        let serial = SERIAL.fetch_add(1, Ordering::Relaxed);
        let width = page.width();
        let changed =
            |row: &[Change]| row.iter().fold(0, |all, change| all | blocks(change.columns(0), width));
        let changed = changes.rows().map(changed).collect();
        Some(Self {
            serial,
            changes,
            indexed,
            true_color: OnceLock::new(),
            bands,
            band_of_row,
            changed,
            width,
        })
    }

    pub(super) fn true_color(&self) -> &Encoded<3> {
        self.true_color.get_or_init(|| Encoded::new(&self.changes, true_colors(&self.changes.colors)))
    }

    /// The colour of `area`, which is on the page, if it has only one.
    pub(super) fn flat_color(&self, area: PxRect) -> Option<Pixel> {
        let [first, last] = [area.top, area.bottom - 1].map(|y| usize::from(self.band_of_row[y as usize]));
        let mut colors = self.bands[first..=last].iter().map(|runs| {
            let (end, color) = runs[runs.partition_point(|&(end, _)| end <= area.left)];
            (end >= area.right).then_some(color)
        });
        let color = colors.next()??;
        let below =
            self.changed[area.top as usize + 1..area.bottom as usize].iter().fold(0, |all, row| all | row);
        let is_far_from_changes = below & blocks(area.left as usize..area.right as usize, self.width) == 0;
        (is_far_from_changes || colors.all(|other| other == Some(color))).then_some(color)
    }
}

impl Cached for Backdrop {
    /// Its encoded rows and stretches take about as much again as its changes.
    fn bytes(&self) -> usize {
        let runs: usize = self.bands.iter().map(|runs| size_of_val(&**runs) + 32).sum();
        self.changes.bytes() * 2 + runs + self.band_of_row.len() * 56
    }
}
