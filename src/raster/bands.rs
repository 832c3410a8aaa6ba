//! The general way to a PNG: compose the page a band of rows at a time, and stream them to the encoder.

use std::io;

use super::layers::Layer;
use super::paint::{BAND_PIXELS, Canvas};
use super::pixel::{Pixel, PxRect};
use super::png::Encoder;
use crate::base::simd::Simd;

const MIN_BAND_ROWS: usize = 16;

/// Gives `encoder` every row of `layers` over `ground`. `buffer` is kept from page to page.
pub(super) fn compose(
    layers: &[Layer],
    ground: Pixel,
    page: PxRect,
    simd: Simd,
    buffer: &mut Vec<Pixel>,
    encoder: &mut Encoder,
) -> io::Result<()> {
    let width = page.width();
    let band_rows = (BAND_PIXELS / width).max(MIN_BAND_ROWS).min(page.height());
    buffer.resize(width * band_rows, ground);
    let mut near: Vec<&Layer> = Vec::new();
    let mut is_new = Vec::new();
    for band in page.bands(band_rows) {
        // What ends just above the band makes its first row differ from the one before.
        let reach = PxRect { top: band.top - 1, ..band };
        near.clear();
        near.extend(layers.iter().filter(|layer| match layer {
            Layer::Tile(tile) => tile.area.overlaps(reach),
            Layer::Fresh(list) => list.touches(reach),
        }));
        let repeats = |y| near.iter().all(|layer| matches!(layer, Layer::Tile(tile) if tile.repeats(y)));
        is_new.clear();
        is_new.extend((band.top..band.bottom).map(|y| y == 0 || !repeats(y)));

        let pixels = &mut buffer[..width * band.height()];
        for (row, _) in pixels.chunks_exact_mut(width).zip(&is_new).filter(|(_, is_new)| **is_new) {
            row.fill(ground);
        }
        for layer in &near {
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
        for (row, &is_new) in pixels.chunks_exact(width).zip(&is_new) {
            if is_new { encoder.add_row(row)? } else { encoder.repeat_row()? }
        }
    }
    Ok(())
}
