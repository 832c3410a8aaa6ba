//! A PNG in true colour, made of bands of rows that are each filtered and compressed alone.

use std::io::{self, Write};

use super::chunks::{self, Format};
use super::filter::{pack_rgb, paeth};
use crate::base::simd::Simd;
use crate::deflate::{Adler, STREAM_START, ZeroRunPacker, end_stream};
use crate::picture::resample::unpremultiply;
use crate::raster::pixel::{Background, Pixel, PxRect};
use crate::raster::resolution::Dpi;

const SUB_FILTER: u8 = 1;
const PAETH_FILTER: u8 = 4;

/// Rows that can stand anywhere in a file of their width.
#[derive(Clone, Default)]
pub(in crate::raster) struct PackedBand {
    /// A whole chunk of image data.
    pub(in crate::raster) chunk: Vec<u8>,
    checksum: Adler,
}

/// The buffers for packing one band after another.
#[derive(Default)]
pub(in crate::raster) struct BandEncoder {
    /// Each starts with a pixel of zeros, which is the first one's left neighbour.
    row: Vec<u8>,
    above: Vec<u8>,
    /// The filter's number, then the filtered row.
    filtered: Vec<u8>,
    packer: ZeroRunPacker,
    packed: PackedBand,
}

impl BandEncoder {
    /// Each of `rows` is `width` pixels, or `None` for the last row again.
    pub(in crate::raster) fn encode<'a>(
        &mut self,
        simd: Simd,
        background: Background,
        width: usize,
        rows: impl Iterator<Item = Option<&'a [Pixel]>>,
    ) -> &PackedBand {
        let channels = if background == Background::White { 3 } else { 4 };
        for buffer in [&mut self.row, &mut self.above, &mut self.filtered] {
            buffer.clear();
            buffer.resize((width + 1) * channels, 0);
        }
        self.filtered.truncate(1 + width * channels);
        // Under a row of zeros Paeth is the same as Sub, which needs no row above.
        self.filtered[0] = SUB_FILTER;
        for pixels in rows {
            let Some(pixels) = pixels else {
                self.packer.add_byte_and_zeros(PAETH_FILTER, width * channels);
                continue;
            };
            let bytes = &mut self.row[channels..];
            if channels == 3 {
                pack_rgb(simd, pixels, bytes);
            } else {
                for (bytes, pixel) in bytes.as_chunks_mut().0.iter_mut().zip(pixels) {
                    *bytes = unpremultiply(pixel.to_ne_bytes());
                }
            }
            paeth(simd, &self.row, &self.above, &mut self.filtered[1..]);
            self.packer.add(simd, &self.filtered);
            self.filtered[0] = PAETH_FILTER;
            std::mem::swap(&mut self.row, &mut self.above);
        }
        let PackedBand { chunk, checksum } = &mut self.packed;
        chunk.clear();
        let data = chunks::start_data(chunk);
        *checksum = self.packer.end_block(simd, chunk);
        chunks::end_chunk(chunk, data);
        &self.packed
    }
}

/// Writes a file as its bands arrive, from the top down.
pub(in crate::raster) struct PngWriter<'a> {
    out: &'a mut dyn Write,
    checksum: Adler,
}

impl<'a> PngWriter<'a> {
    pub(in crate::raster) fn start(
        out: &'a mut dyn Write,
        page: PxRect,
        dpi: Dpi,
        background: Background,
    ) -> io::Result<Self> {
        let format = if background == Background::White { Format::Rgb } else { Format::Rgba };
        let mut start = Vec::new();
        chunks::start_file(&mut start, page, dpi, format);
        let data = chunks::start_data(&mut start);
        start.extend(STREAM_START);
        chunks::end_chunk(&mut start, data);
        out.write_all(&start)?;
        Ok(Self { out, checksum: Adler::default() })
    }

    pub(in crate::raster) fn add(&mut self, band: &PackedBand) -> io::Result<()> {
        self.checksum = self.checksum.then(band.checksum);
        self.out.write_all(&band.chunk)
    }

    pub(in crate::raster) fn finish(self) -> io::Result<()> {
        let mut end = Vec::new();
        let data = chunks::start_data(&mut end);
        end_stream(self.checksum, &mut end);
        chunks::end_chunk(&mut end, data);
        chunks::end_file(&mut end);
        self.out.write_all(&end)
    }
}
