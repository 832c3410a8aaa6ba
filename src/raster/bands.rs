//! The general way to a PNG: compose and compress the page a band of rows at a time.
//!
//! A band owes nothing to its neighbours, so one that other pages have too is compressed once.

use std::hash::BuildHasher;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxBuildHasher;

use super::cache::{Cache, Cached};
use super::layers::Layer;
use super::paint::{BAND_PIXELS, Canvas};
use super::pixel::{Background, CLEAR, Pixel, PxRect, WHITE};
use super::png::{BandEncoder, PackedBand, PngWriter};
use crate::base::simd::Simd;

const MIN_BAND_ROWS: usize = 16;
/// Bands are cut around text at multiples of this, so that pages with other words are mostly cut alike.
const CUT_ROWS: i32 = 8;
/// A band with no more stamps than this, and nothing else, is likely to come again.
const FEW_STAMPS: usize = 3;
const SEEN_SLOTS: usize = 1 << 13;

/// The compressed bands that the pages of one document share, by a description of what is on them.
pub(super) struct Bands {
    background: Background,
    simd: Simd,
    packed: Cache<Vec<u32>, PackedBand>,
    /// Hashes of recent descriptions. A band is kept only when it comes again, as most never do.
    seen: Vec<AtomicU64>,
}

/// One thread's buffers.
#[derive(Default)]
pub(super) struct BandBuffers {
    pixels: Vec<Pixel>,
    encoder: BandEncoder,
}

impl Cached for PackedBand {
    fn bytes(&self) -> usize {
        self.chunk.capacity()
    }
}

impl Bands {
    pub(super) fn new(background: Background, simd: Simd) -> Self {
        let seen = (0..SEEN_SLOTS).map(|_| AtomicU64::new(0)).collect();
        Self { background, simd, packed: Cache::new(48 << 20), seen }
    }

    /// Gives `file` every band of a page of `layers`.
    pub(super) fn write(
        &self,
        layers: &[Layer],
        page: PxRect,
        buffers: &mut BandBuffers,
        file: &mut PngWriter,
    ) -> io::Result<()> {
        let mut near: Vec<&Layer> = Vec::new();
        let mut key = Vec::new();
        let bands = page.bands((BAND_PIXELS / page.width()).max(MIN_BAND_ROWS));
        for band in bands.flat_map(|band| cut_around_text(band, layers)) {
            near.clear();
            near.extend(layers.iter().filter(|layer| layer.touches(band)));
            key.clear();
            key.extend(band.description());
            let is_described = near.iter().all(|layer| layer.describe(band, &mut key).is_some());
            if is_described && let Some(packed) = self.packed.find(&key) {
                file.add(&packed)?;
                continue;
            }
            let packed = self.pack(&near, band, buffers);
            file.add(packed)?;
            let is_likely =
                near.len() <= FEW_STAMPS && near.iter().all(|layer| matches!(layer, Layer::Tile(_)));
            if is_described && (is_likely || self.has_come_before(&key)) {
                self.packed.insert(&key, size_of_val(&key[..]), packed.clone());
            }
        }
        Ok(())
    }

    fn has_come_before(&self, key: &[u32]) -> bool {
        let hash = FxBuildHasher.hash_one(key);
        self.seen[hash as usize % SEEN_SLOTS].swap(hash, Ordering::Relaxed) == hash
    }

    fn pack<'a>(&self, layers: &[&Layer], band: PxRect, buffers: &'a mut BandBuffers) -> &'a PackedBand {
        let Self { background, simd, .. } = *self;
        let BandBuffers { pixels, encoder } = buffers;
        let width = band.width();
        let repeats = |y| layers.iter().all(|layer| matches!(layer, Layer::Tile(tile) if tile.repeats(y)));
        let is_new: Vec<bool> = (band.top..band.bottom).map(|y| y == band.top || !repeats(y)).collect();

        pixels.resize(pixels.len().max(width * band.height()), CLEAR);
        let pixels = &mut pixels[..width * band.height()];
        for ((row, &is_new), y) in pixels.chunks_exact_mut(width).zip(&is_new).zip(band.top..) {
            if is_new && !matches!(layers.first(), Some(Layer::Tile(lowest)) if lowest.hides(y, width)) {
                row.fill(if background == Background::White { WHITE } else { CLEAR });
            }
        }
        for layer in layers {
            match layer {
                Layer::Fresh(list) => Canvas { pixels, area: band, simd }.paint(list),
                Layer::Tile(tile) => {
                    for y in tile.area.top.max(band.top)..tile.area.bottom.min(band.bottom) {
                        let index = (y - band.top) as usize;
                        if is_new[index] {
                            tile.paint_row(y, 0, &mut pixels[index * width..][..width], simd);
                        }
                    }
                }
            }
        }
        let rows = pixels.chunks_exact(width).zip(is_new).map(|(row, is_new)| is_new.then_some(row));
        encoder.encode(simd, background, width, rows)
    }
}

/// The rows of `band` above a page's own text, those with it and those below. Other pages may share the
/// first and last.
fn cut_around_text(band: PxRect, layers: &[Layer]) -> impl Iterator<Item = PxRect> {
    let texts = layers.iter().filter_map(|layer| match layer {
        Layer::Fresh(list) => list.text_in(band),
        Layer::Tile(_) => None,
    });
    let text = texts.reduce(PxRect::union).unwrap_or(band);
    let whole_cuts = |rows: i32| if rows < MIN_BAND_ROWS as i32 { 0 } else { rows / CUT_ROWS * CUT_ROWS };
    let top = band.top + whole_cuts(text.top - band.top);
    let bottom = band.bottom - whole_cuts(band.bottom - text.bottom);
    let parts = [[band.top, top], [top, bottom], [bottom, band.bottom]].into_iter();
    parts.filter(|[top, bottom]| top < bottom).map(move |[top, bottom]| PxRect { top, bottom, ..band })
}
