//! The pixel back end: a [`Document`] as anti-aliased PNG images.
//!
//! tiny-skia draws each stamp once, as a tile. A page of flat colours then becomes a PNG without ever
//! existing as pixels (`mosaic`). One with photos or transparency is composed row by row (`composed`).

mod backdrop;
mod cache;
mod chunks;
mod cluster;
mod composed;
pub(crate) mod kernels;
mod layers;
mod mosaic;
mod paint;
mod palette;
mod patch;
mod patches;
mod scanlines;
#[cfg(test)]
mod tests;
mod tile;

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::simd::Simd;
use crate::base::wording::grouped;
use crate::files::output::Outputs;
use crate::frame::{Document, Page, Placed, StampId};
use backdrop::Backdrop;
use cache::Cache;
use layers::{Layer, PxRect, Spot};
use mosaic::Mosaic;
use tile::Tile;

/// A premultiplied pixel: red in the low byte, alpha in the high one.
type Pixel = u32;
const WHITE: Pixel = u32::MAX;
const MAX_SIDE: f32 = 32_000.0;

/// A resolution in dots per inch, from 18 to 1200.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dpi(u32);

impl Dpi {
    /// Checks a resolution.
    pub fn new(dots_per_inch: u32) -> Result<Self> {
        if (18..=1200).contains(&dots_per_inch) {
            return Ok(Self(dots_per_inch));
        }
        Err(Error::new(format!("{dots_per_inch} dpi is outside the range of 18 to 1200"))
            .with_hint("150 suits a screen, and 300 a printer"))
    }

    pub(crate) fn get(self) -> u32 {
        self.0
    }

    fn per_metre(self) -> u32 {
        (self.0 * 10_000 + 127) / 254
    }
}

impl Default for Dpi {
    /// 150 dpi.
    fn default() -> Self {
        Self(150)
    }
}

/// What lies under the drawing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Background {
    White,
    Transparent,
}

/// Draws the pages of one document. Threads share it, each with a [`Scratch`] of its own.
pub(crate) struct Renderer<'a> {
    document: &'a Document<'a>,
    dpi: Dpi,
    /// Pixels to the point.
    scale: f32,
    page: PxRect,
    background: Background,
    simd: Simd,
    /// Around each stamp's ink, in the units of a [`Spot`].
    extents: Vec<PxRect>,
    tiles: Cache<Spot, Tile>,
    backdrops: Cache<Vec<Spot>, Option<Backdrop>>,
}

/// One thread's buffers and caches, for the pages of one [`Renderer`].
#[derive(Default)]
pub(crate) struct Scratch {
    page: Page,
    backdrop: Vec<Spot>,
    details: Vec<Spot>,
    mosaic: Mosaic,
}

impl<'a> Renderer<'a> {
    pub(crate) fn new(document: &'a Document, dpi: Dpi, background: Background) -> Result<Self> {
        let scale = dpi.0 as f32 / 72.0;
        let [width, height] =
            [document.size.width, document.size.height].map(|side| (side * scale).round().max(1.0));
        if width.max(height) > MAX_SIDE {
            let limit = grouped(MAX_SIDE as u64);
            let most = (MAX_SIDE / width.max(height) * dpi.0 as f32).floor();
            return Err(Error::new(format!(
                "the image would be {width} x {height}, over the limit of {limit} pixels a side"
            ))
            .with_hint(format!("use --dpi {most} or less, or write a PDF")));
        }
        let page = PxRect { left: 0, top: 0, right: width as i32, bottom: height as i32 };
        let extents =
            document.stamps.frames().iter().map(|frame| Spot::extent(frame.bounds(), scale, page)).collect();
        let (tiles, backdrops) = (Cache::new(18 << 20), Cache::new(8 << 20));
        Ok(Self { document, dpi, scale, page, background, simd: Simd::active(), extents, tiles, backdrops })
    }

    /// The width and height of each image.
    pub(crate) fn pixel_size(&self) -> (u32, u32) {
        (self.page.right as u32, self.page.bottom as u32)
    }

    /// Makes page `index` the one that [`Renderer::write_png`] draws.
    pub(crate) fn load(&self, index: u64, scratch: &mut Scratch) -> Result<()> {
        self.document.load(index, &mut scratch.page)?;
        let (page, snap) = (&scratch.page, |placed: &Placed| Spot::of(*placed, self.scale));
        scratch.backdrop.clear();
        scratch.backdrop.extend(page.backdrop.iter().map(snap));
        scratch.details.clear();
        scratch.details.extend(page.underlay.iter().chain(&page.details).map(snap));
        scratch.details.iter_mut().for_each(|spot| spot.align(self.extents[spot.stamp.index()]));
        Ok(())
    }

    /// Writes the loaded page as a PNG.
    pub(crate) fn write_png(&self, scratch: &mut Scratch, out: &mut dyn Write) -> io::Result<()> {
        if self.background == Background::White
            && let Some(png) = scratch.mosaic.encode(self, &scratch.backdrop, &scratch.details)
        {
            return out.write_all(png);
        }
        composed::write(self, &self.layers(scratch.backdrop.iter().chain(&scratch.details).copied()), out)
    }

    /// Page `index` as the bytes of a PNG.
    pub(crate) fn png(&self, index: u64) -> Result<Vec<u8>> {
        let (mut scratch, mut bytes) = (Scratch::default(), Vec::new());
        self.load(index, &mut scratch)?;
        self.write_png(&mut scratch, &mut bytes)
            .map_err(|cause| Error::writing(Path::new("the image"), &cause))?;
        Ok(bytes)
    }

    /// Adds page `index` to `outputs`, as a PNG. Returns its size.
    pub(crate) fn save(&self, index: u64, outputs: &Outputs, path: &Path) -> Result<u64> {
        let mut scratch = Scratch::default();
        self.load(index, &mut scratch)?;
        outputs.write(path, |file| self.write_counted(&mut scratch, file))
    }

    /// As [`Renderer::write_png`], and returns the number of bytes.
    pub(crate) fn write_counted(&self, scratch: &mut Scratch, out: &mut dyn Write) -> io::Result<u64> {
        let mut counted = Counted { out, bytes: 0 };
        self.write_png(scratch, &mut counted)?;
        Ok(counted.bytes)
    }

    /// The pixels that a placed stamp may touch.
    fn area(&self, spot: Spot) -> PxRect {
        spot.area(self.extents[spot.stamp.index()])
    }

    fn layers(&self, spots: impl Iterator<Item = Spot>) -> Vec<Layer> {
        let visible = spots.filter(|&spot| self.area(spot).overlaps(self.page));
        visible.map(|spot| Layer { area: self.area(spot), tile: self.tile(spot.phase()) }).collect()
    }

    fn tile(&self, phase: Spot) -> Arc<Tile> {
        self.tiles.get(&phase, Tile::bytes, || {
            let painter = paint::Painter::new(self.frame(phase.stamp), phase.transform(self.scale));
            Tile::draw(&painter, self.area(phase), self.simd)
        })
    }

    fn frame(&self, stamp: StampId) -> &crate::frame::Frame {
        &self.document.stamps.frames()[stamp.index()]
    }
}

struct Counted<'a> {
    out: &'a mut dyn Write,
    bytes: u64,
}

impl Write for Counted<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.out.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}
