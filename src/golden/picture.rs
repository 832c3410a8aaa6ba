//! The diff image: the expected image as a pale ghost, with what differs in colour.

use std::io::{self, Write};
use std::ops::Range;

use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Palette entries below this are the ghost's greys, darkest first.
const GREYS: u8 = 4;
const DIFFERENT: u8 = GREYS;
const IGNORED: u8 = GREYS + 1;
const OUTSIDE: u8 = GREYS + 2;
const PALETTE: [[u8; 3]; 7] =
    [[190; 3], [212; 3], [234; 3], [255; 3], [230, 0, 40], [190, 220, 255], [255, 160, 0]];

/// Filtered rows are gathered up to this size, as the compressor has a cost for each call.
const BATCH: usize = 64 << 10;

/// Whether a pixel of a diff image, by its place in the palette, shows a change.
#[cfg(feature = "cli")]
pub(super) fn is_change(index: &u8) -> bool {
    matches!(*index, DIFFERENT | OUTSIDE)
}

/// A diff image being drawn from the top down.
pub(super) struct Picture {
    size: (u32, u32),
    row: Vec<u8>,
    above: Vec<u8>,
    filtered: Vec<u8>,
    compressed: ZlibEncoder<Vec<u8>>,
}

impl Picture {
    pub(super) fn new(size: (u32, u32)) -> Self {
        let row = vec![0; size.0 as usize];
        let compressed = ZlibEncoder::new(Vec::new(), Compression::fast());
        Self { size, above: row.clone(), row, filtered: Vec::new(), compressed }
    }

    /// Draws a row. `expected` is the part that both images have, and `marks` its differing pixels.
    pub(super) fn draw(&mut self, expected: &[[u8; 4]], marks: &[u8], ignored: &[Range<usize>]) {
        let (shared, outside) = self.row.split_at_mut(expected.len());
        for (index, &pixel) in shared.iter_mut().zip(expected) {
            let pixel = u32::from_le_bytes(pixel);
            let light = (pixel & 255) + 2 * (pixel >> 8 & 255) + (pixel >> 16 & 255);
            *index = if pixel >> 31 == 0 { GREYS - 1 } else { (light >> 8) as u8 };
        }
        outside.fill(OUTSIDE);
        for span in ignored.iter() {
            shared[span.clone()].fill(IGNORED);
        }
        for (indices, &marks) in shared.chunks_mut(8).zip(marks) {
            let mut marks = marks;
            while marks != 0 {
                indices[marks.trailing_zeros() as usize] = DIFFERENT;
                marks &= marks - 1;
            }
        }
    }

    /// Adds the row last drawn to the image.
    pub(super) fn emit(&mut self) -> io::Result<()> {
        const UP_FILTER: u8 = 2;
        self.filtered.push(UP_FILTER);
        self.filtered.extend(self.row.iter().zip(&self.above).map(|(here, &above)| here.wrapping_sub(above)));
        self.above.copy_from_slice(&self.row);
        if self.filtered.len() >= BATCH {
            self.compressed.write_all(&self.filtered)?;
            self.filtered.clear();
        }
        Ok(())
    }

    /// The PNG file.
    pub(super) fn finish(mut self) -> io::Result<Vec<u8>> {
        self.compressed.write_all(&self.filtered)?;
        let compressed = self.compressed.finish()?;
        let mut bytes = Vec::with_capacity(compressed.len() + 128);
        let mut encoder = png::Encoder::new(&mut bytes, self.size.0, self.size.1);
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(PALETTE.as_flattened());
        let mut writer = encoder.write_header()?;
        writer.write_chunk(png::chunk::IDAT, &compressed)?;
        writer.finish()?;
        Ok(bytes)
    }
}
