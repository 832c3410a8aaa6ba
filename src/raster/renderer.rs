//! The pages of a document as PNG images, each by the quickest way that suits it.

use std::io::{self, Write};

use super::bands::{BandBuffers, Bands};
use super::layers::{Held, Layer, Tiles};
use super::pixel::{Background, PxRect};
use super::png::PngWriter;
use super::resolution::Dpi;
use super::splice::{Backdrops, Splicer};
use super::spot::Spot;
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::frame::{Document, Overlay, Page, Placed};

/// Draws the pages of one document. Threads share it, each with a [`Scratch`] of its own.
pub(crate) struct Renderer<'a> {
    document: &'a Document<'a>,
    background: Background,
    tiles: Tiles<'a>,
    backdrops: Backdrops,
    bands: Bands,
}

/// One thread's buffers and caches, for the pages of one [`Renderer`].
#[derive(Default)]
pub(crate) struct Scratch {
    page: Page,
    area: PxRect,
    backdrop: Vec<Spot>,
    details: Vec<Spot>,
    splicer: Splicer,
    /// Whether `splicer` holds the page. If not, `layers` does.
    pub(super) is_spliced: bool,
    layers: Vec<Layer>,
    buffers: BandBuffers,
}

impl<'a> Renderer<'a> {
    pub(crate) fn new(document: &'a Document, dpi: Dpi, background: Background) -> Result<Self> {
        Self::with_simd(document, dpi, background, Simd::active())
    }

    pub(super) fn with_simd(
        document: &'a Document,
        dpi: Dpi,
        background: Background,
        simd: Simd,
    ) -> Result<Self> {
        dpi.page(document.size)?;
        let tiles = Tiles::new(document.stamps.frames(), dpi, simd);
        Ok(Self {
            document,
            background,
            tiles,
            backdrops: Backdrops::new(),
            bands: Bands::new(background, simd),
        })
    }

    /// Makes page `index` the one that [`Renderer::write_png`] draws. All that can fail but the
    /// writing is done here, such as decoding the page's images.
    pub(crate) fn load(&self, index: u64, scratch: &mut Scratch) -> Result<()> {
        scratch.layers.clear();
        self.document.load(index, &mut scratch.page)?;
        scratch.area = self.tiles.dpi.page(scratch.page.size)?;
        let Scratch { page, area, backdrop, details, splicer, .. } = scratch;
        let scale = self.tiles.dpi.scale();
        let snap = |placed: &Placed| Spot::of(*placed, scale);
        backdrop.clear();
        backdrop.extend(page.backdrop.iter().map(snap));
        details.clear();
        details.extend(page.underlay.iter().chain(&page.details).map(snap));
        for spot in details.iter_mut() {
            spot.align(self.tiles.extent(*spot));
        }
        scratch.is_spliced = self.background == Background::White
            && page.overlay.is_empty()
            && splicer.encode(&self.tiles, &self.backdrops, *area, backdrop, details).is_some();
        if scratch.is_spliced { Ok(()) } else { self.load_layers(scratch) }
    }

    pub(super) fn load_layers(&self, scratch: &mut Scratch) -> Result<()> {
        let mut held = Held::default();
        for &spot in scratch.backdrop.iter().chain(&scratch.details) {
            scratch.layers.extend(self.tiles.stamp_layer(spot, scratch.area, &mut held)?);
        }
        for overlay in &scratch.page.overlay {
            match overlay {
                Overlay::Stamp(placed) => {
                    let spot = Spot::of(*placed, self.tiles.dpi.scale());
                    scratch.layers.extend(self.tiles.stamp_layer(spot, scratch.area, &mut held)?);
                }
                Overlay::Local(frame) => scratch.layers.push(self.tiles.local_layer(frame, scratch.area)?),
            }
        }
        Ok(())
    }

    /// Writes the loaded page as a PNG.
    pub(crate) fn write_png(&self, scratch: &mut Scratch, out: &mut dyn Write) -> io::Result<()> {
        if scratch.is_spliced {
            return out.write_all(scratch.splicer.png());
        }
        let mut file = PngWriter::start(out, scratch.area, self.tiles.dpi, self.background)?;
        self.bands.write(&scratch.layers, scratch.area, &mut scratch.buffers, &mut file)?;
        file.finish()
    }

    /// Page `index` as the bytes of a PNG.
    #[cfg(test)]
    pub(crate) fn png(&self, index: u64) -> Result<Vec<u8>> {
        let mut scratch = Scratch::default();
        let mut bytes = Vec::new();
        self.load(index, &mut scratch)?;
        self.write_png(&mut scratch, &mut bytes).expect("writing to memory cannot fail");
        Ok(bytes)
    }

    /// As [`Renderer::write_png`], and returns the number of bytes.
    pub(crate) fn write_counted(&self, scratch: &mut Scratch, out: &mut dyn Write) -> io::Result<u64> {
        let mut counted = Counted { out, bytes: 0 };
        self.write_png(scratch, &mut counted)?;
        Ok(counted.bytes)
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
