//! A stamp in pixels, stored so that flat stretches and repeated rows cost almost nothing.

use std::ops::Range;

use super::cache::Cached;
use super::kernels::{blend, matching, run_length};
use super::paint::{BAND_PIXELS, Canvas, DisplayList};
use super::pixel::{CLEAR, Pixel, PxRect, alpha};
use crate::base::simd::Simd;

/// Enough for a photo over a whole sheet at 300 dpi.
const MOST_BYTES: usize = 48 << 20;
const MIN_BAND_ROWS: usize = 32;
/// A shorter stretch is quicker to blend along with its neighbours.
const FLAT: usize = 24;

pub(super) struct Tile {
    /// The spans of each row. A row equal to the one above has the same range.
    rows: Vec<Range<u32>>,
    spans: Vec<Span>,
    pixels: Vec<Pixel>,
}

struct Span {
    columns: Range<u32>,
    ink: Ink,
}

enum Ink {
    Opaque(Pixel),
    /// Where the span starts in `pixels`, and whether it hides all that is under it.
    Varied(u32, bool),
}

impl Tile {
    /// `None` if the tile would be too large to keep.
    pub(super) fn draw(list: &DisplayList, area: PxRect, simd: Simd) -> Option<Self> {
        let (width, height) = (area.width(), area.height());
        let mut tile = Self { rows: Vec::with_capacity(height), spans: Vec::new(), pixels: Vec::new() };
        let band_rows = (BAND_PIXELS / width).max(MIN_BAND_ROWS).min(height);
        let mut buffer = vec![CLEAR; width * band_rows];
        for area in area.bands(band_rows) {
            let band = &mut buffer[..width * area.height()];
            band.fill(CLEAR);
            Canvas { pixels: band, area, simd }.paint(list);
            let mut above = None;
            for row in band.chunks_exact(width) {
                let repeats = above.is_some_and(|above| matching(simd, above, row) == width);
                let spans =
                    if repeats { tile.rows[tile.rows.len() - 1].clone() } else { tile.add_spans(row, simd) };
                tile.rows.push(spans);
                above = Some(row);
            }
            if tile.bytes() > MOST_BYTES {
                return None;
            }
        }
        tile.pixels.shrink_to_fit();
        Some(tile)
    }

    fn add_spans(&mut self, row: &[Pixel], simd: Simd) -> Range<u32> {
        let first = self.spans.len() as u32;
        let mut varied_from = 0;
        let mut x = 0;
        while x + FLAT <= row.len() {
            // Any flat stretch that starts before these two would hold both.
            if row[x + FLAT - 2] != row[x + FLAT - 1] {
                x += FLAT - 1;
                continue;
            }
            let pixel = row[x];
            let flat = (pixel == CLEAR || alpha(pixel) == 255) && row[x + FLAT - 1] == pixel;
            let length = if flat { run_length(simd, &row[x..]) } else { 1 };
            if length >= FLAT {
                self.add_varied(row, varied_from..x);
                if pixel != CLEAR {
                    self.spans.push(Span { columns: x as u32..(x + length) as u32, ink: Ink::Opaque(pixel) });
                }
                varied_from = x + length;
            }
            x += length;
        }
        self.add_varied(row, varied_from..row.len());
        first..self.spans.len() as u32
    }

    fn add_varied(&mut self, row: &[Pixel], columns: Range<usize>) {
        let Some(start) = columns.clone().find(|&x| row[x] != CLEAR) else { return };
        let end = columns.rev().find(|&x| row[x] != CLEAR).unwrap_or(start) + 1;
        let pixels = &row[start..end];
        let is_opaque = alpha(pixels.iter().fold(Pixel::MAX, |all, pixel| all & pixel)) == 255;
        let ink = Ink::Varied(self.pixels.len() as u32, is_opaque);
        self.spans.push(Span { columns: start as u32..end as u32, ink });
        self.pixels.extend_from_slice(pixels);
    }

    /// Whether row `y`, starting at `left`, hides all of a row that is `width` long.
    pub(super) fn hides(&self, y: usize, left: i32, width: usize) -> bool {
        let mut hidden = 0;
        for span in self.spans_of(y).iter().filter(|span| !matches!(span.ink, Ink::Varied(_, false))) {
            if left + span.columns.start as i32 <= hidden {
                hidden = hidden.max(left + span.columns.end as i32);
            }
        }
        hidden >= width as i32
    }

    fn spans_of(&self, y: usize) -> &[Span] {
        &self.spans[self.rows[y].start as usize..self.rows[y].end as usize]
    }

    /// Whether row `y`, which is not the first, is known to equal the one above.
    pub(super) fn repeats(&self, y: usize) -> bool {
        self.rows[y] == self.rows[y - 1]
    }

    /// Paints row `y` over `target`, starting at `left`, which may lie outside it.
    pub(super) fn paint_row(&self, y: usize, target: &mut [Pixel], left: i32, simd: Simd) {
        for span in self.spans_of(y) {
            let start = left + span.columns.start as i32;
            let (from, to) = (start.max(0), (left + span.columns.end as i32).min(target.len() as i32));
            if from >= to {
                continue;
            }
            let target = &mut target[from as usize..to as usize];
            match span.ink {
                Ink::Opaque(pixel) => target.fill(pixel),
                Ink::Varied(first, is_opaque) => {
                    let source = &self.pixels[first as usize + (from - start) as usize..][..target.len()];
                    if is_opaque { target.copy_from_slice(source) } else { blend(simd, target, source) }
                }
            }
        }
    }
}

impl Cached for Tile {
    fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
            + self.spans.capacity() * size_of::<Span>()
            + size_of_val(&self.pixels[..])
    }
}
