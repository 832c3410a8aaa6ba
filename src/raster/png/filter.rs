//! From pixels to the bytes of a PNG's row, and PNG's Paeth filter.
//!
//! Paeth leaves zeros on flat colour, along straight edges and in level or upright gradients, and on
//! photos it leaves less than any other filter does. So no time is spent on choosing between them.

use fearless_simd::prelude::*;
use fearless_simd::{Simd as Vectors, u8x16, u8x32};

use crate::base::simd::{Simd, vectorized};
use crate::raster::pixel::{Pixel, rgb};

/// Drops the alpha of opaque pixels. `bytes` has three for each.
pub(crate) fn pack_rgb(simd: Simd, pixels: &[Pixel], bytes: &mut [u8]) {
    let done = vectorized!(simd, token => pack_vectors(token, pixels, bytes)).unwrap_or(0);
    for (bytes, &pixel) in bytes[3 * done..].as_chunks_mut().0.iter_mut().zip(&pixels[done..]) {
        *bytes = rgb(pixel);
    }
}

#[inline(always)]
fn pack_vectors<S: Vectors>(token: S, pixels: &[Pixel], bytes: &mut [u8]) -> usize {
    let order = u8x16::load_array(token, [0, 1, 2, 4, 5, 6, 8, 9, 10, 12, 13, 14, 0, 0, 0, 0]);
    let mut done = 0;
    // Each store spills four bytes, which the next one or the plain loop overwrites.
    for sixteen in bytemuck::cast_slice::<_, u8>(pixels).as_chunks::<64>().0 {
        let Some(target) = bytes[3 * done..].first_chunk_mut::<52>() else { break };
        for (index, four) in sixteen.as_chunks().0.iter().enumerate() {
            let packed = u8x16::load_array_ref(token, four).swizzle_dyn_within_blocks(order);
            packed.store_slice(&mut target[12 * index..][..16]);
        }
        done += 16;
    }
    done
}

/// Fills `filtered` with what Paeth's prediction misses. `row` and `above` each start with one more
/// pixel, of zeros.
pub(crate) fn paeth(simd: Simd, row: &[u8], above: &[u8], filtered: &mut [u8]) {
    let pixel = row.len() - filtered.len();
    let near = [&row[pixel..], row, &above[pixel..], above];
    let done = vectorized!(simd, token => paeth_vectors(token, near, filtered)).unwrap_or(0);
    let filtered = &mut filtered[done..];
    let [here, left, up, corner] = near.map(|bytes| &bytes[done..][..filtered.len()]);
    for (at, byte) in filtered.iter_mut().enumerate() {
        *byte = here[at].wrapping_sub(predict(left[at], up[at], corner[at]));
    }
}

/// The neighbour that is nearest to `left + up - corner`.
#[inline(always)]
fn predict(left: u8, up: u8, corner: u8) -> u8 {
    let from_left = i16::from(up) - i16::from(corner);
    let from_up = i16::from(left) - i16::from(corner);
    let from_corner = (from_left + from_up).abs();
    if from_left.abs() <= from_up.abs().min(from_corner) {
        left
    } else if from_up.abs() <= from_corner {
        up
    } else {
        corner
    }
}

#[inline(always)]
fn paeth_vectors<S: Vectors>(token: S, near: [&[u8]; 4], filtered: &mut [u8]) -> usize {
    let filtered = filtered.as_chunks_mut::<32>().0;
    let [here, left, up, corner] = near.map(|bytes| &bytes.as_chunks::<32>().0[..filtered.len()]);
    for (at, bytes) in filtered.iter_mut().enumerate() {
        let left = u8x32::load_array_ref(token, &left[at]);
        let up = u8x32::load_array_ref(token, &up[at]);
        let corner = u8x32::load_array_ref(token, &corner[at]);
        // The same choice in 8 bits. With the corner between the other two, it wins only where
        // neither is twice as far from it as the other; outside them, the farther one always wins.
        let (low, high) = (left.min(up), left.max(up));
        let below = corner.saturating_sub(low);
        let beyond = high.saturating_sub(corner);
        let high_wins = below.simd_le(beyond.saturating_sub(below));
        let low_wins = beyond.simd_le(below.saturating_sub(beyond));
        let predicted = high_wins.select(high, low_wins.select(low, corner));
        *bytes = (u8x32::load_array_ref(token, &here[at]) - predicted).to_array();
    }
    filtered.len() * 32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_predicts_as_the_standard_does_from_any_neighbours() {
        // With a pixel as long as the row, the four neighbours of a byte are independent.
        let levels: Vec<u8> = (0..=255).collect();
        let mut filtered = [0; 256];
        for (up, corner) in (0..=255).flat_map(|up| (0..=255).map(move |corner| (up, corner))) {
            let row = [&levels[..], &[0; 256]].concat();
            let above = [[corner; 256], [up; 256]].concat();
            let expected: [u8; 256] =
                std::array::from_fn(|left| predict(left as u8, up, corner).wrapping_neg());
            for simd in Simd::available().skip(1) {
                paeth(simd, &row, &above, &mut filtered);
                assert_eq!(filtered, expected, "{simd:?}");
            }
        }
    }

    #[test]
    fn rows_of_any_length_lose_only_their_alpha() {
        for length in 0..70u32 {
            let pixels: Vec<Pixel> = (1..=length).map(|index| index.wrapping_mul(0x9E37_79B1)).collect();
            let expected: Vec<u8> = pixels.iter().flat_map(|&pixel| rgb(pixel)).collect();
            for simd in Simd::available() {
                let mut bytes = vec![0; expected.len()];
                pack_rgb(simd, &pixels, &mut bytes);
                assert_eq!(bytes, expected, "{simd:?}");
            }
        }
    }
}
