//! A PNG in true colour, written as its rows arrive.

use std::io::{self, Write};

use super::chunks::{self, Format};
use super::filter::{pack_rgb, paeth};
use crate::base::simd::Simd;
use crate::deflate::ZeroRunPacker;
use crate::picture::resample::unpremultiply;
use crate::raster::pixel::{Background, Pixel, PxRect};
use crate::raster::resolution::Dpi;

const PAETH_FILTER: u8 = 4;

pub(in crate::raster) struct Encoder<'a> {
    out: &'a mut dyn Write,
    simd: Simd,
    /// The bytes in a pixel.
    channels: usize,
    /// Each starts with a pixel of zeros, which is the first one's left neighbour.
    row: Vec<u8>,
    above: Vec<u8>,
    /// The filter's number, then the filtered row.
    filtered: Vec<u8>,
    packer: ZeroRunPacker,
    /// The part of the file that is not yet written.
    chunks: Vec<u8>,
}

impl<'a> Encoder<'a> {
    pub(in crate::raster) fn new(
        out: &'a mut dyn Write,
        page: PxRect,
        dpi: Dpi,
        background: Background,
        simd: Simd,
    ) -> Self {
        let (format, channels) = match background {
            Background::White => (Format::Rgb, 3),
            Background::Transparent => (Format::Rgba, 4),
        };
        let mut chunks = Vec::new();
        chunks::start_file(&mut chunks, page, dpi, format);
        let row = vec![0; (page.width() + 1) * channels];
        let filtered = vec![PAETH_FILTER; 1 + page.width() * channels];
        Self {
            out,
            simd,
            channels,
            above: row.clone(),
            row,
            filtered,
            packer: ZeroRunPacker::new(simd),
            chunks,
        }
    }

    pub(in crate::raster) fn add_row(&mut self, pixels: &[Pixel]) -> io::Result<()> {
        let bytes = &mut self.row[self.channels..];
        if self.channels == 3 {
            pack_rgb(self.simd, pixels, bytes);
        } else {
            for (bytes, pixel) in bytes.as_chunks_mut().0.iter_mut().zip(pixels) {
                *bytes = unpremultiply(pixel.to_ne_bytes());
            }
        }
        paeth(self.simd, &self.row, &self.above, &mut self.filtered[1..]);
        std::mem::swap(&mut self.row, &mut self.above);
        self.pack_row()
    }

    /// Adds the last row again.
    pub(in crate::raster) fn repeat_row(&mut self) -> io::Result<()> {
        self.filtered[1..].fill(0);
        self.pack_row()
    }

    fn pack_row(&mut self) -> io::Result<()> {
        self.packer.add(&self.filtered);
        if self.packer.is_full() {
            let data = chunks::start_data(&mut self.chunks);
            self.packer.end_block(&mut self.chunks);
            chunks::end_chunk(&mut self.chunks, data);
            self.out.write_all(&self.chunks)?;
            self.chunks.clear();
        }
        Ok(())
    }

    pub(in crate::raster) fn finish(mut self) -> io::Result<()> {
        let data = chunks::start_data(&mut self.chunks);
        self.packer.finish(&mut self.chunks);
        chunks::end_chunk(&mut self.chunks, data);
        chunks::end_file(&mut self.chunks);
        self.out.write_all(&self.chunks)
    }
}
