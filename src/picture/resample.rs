//! The one scaler of pixels. A smaller pixel is the mean of the area that it covers, and a larger
//! picture is interpolated. It works in integers, so every machine agrees.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use fearless_simd::{Simd as Vectors, u8x16, u32x4, u32x8};

use crate::base::simd::{Simd, vectorized};

/// The weights of a new pixel add up to this, each way. A level times both fits 32 bits.
const WHOLE: u64 = 1 << 12;
const HALF_A_LEVEL: u32 = 1 << 23;

/// Rows of pixels with no gaps between them.
#[derive(Clone, Copy)]
pub(crate) struct Pixels<'a> {
    pub(crate) bytes: &'a [u8],
    pub(crate) size: (u32, u32),
    /// Whether each has four bytes, not premultiplied, rather than three.
    pub(crate) has_alpha: bool,
}

pub(crate) fn premultiply([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    [red, green, blue, 255].map(|level| ((u32::from(level) * u32::from(alpha) + 127) / 255) as u8)
}

#[inline]
pub(crate) fn unpremultiply(pixel: [u8; 4]) -> [u8; 4] {
    let [red, green, blue, alpha] = pixel.map(u32::from);
    if alpha == 0 || alpha == 255 {
        return pixel;
    }
    let level = |level: u32| ((level * 255 + alpha / 2) / alpha).min(255) as u8;
    [level(red), level(green), level(blue), pixel[3]]
}

/// `source` at another size, as premultiplied RGBA: what hides under transparency leaves no fringe.
pub(crate) fn resample(simd: Simd, source: Pixels, (width, height): (u32, u32)) -> Vec<u8> {
    let channels = if source.has_alpha { 4 } else { 3 };
    let mut bytes = Cow::from(source.bytes);
    if source.has_alpha && !is_opaque(source.bytes) {
        for pixel in bytes.to_mut().as_chunks_mut().0 {
            *pixel = premultiply(*pixel);
        }
    }
    if source.has_alpha && source.size == (width, height) {
        return bytes.into_owned();
    }
    let across = Weights::new(source.size.0, width);
    let down = Weights::new(source.size.1, height);
    let stride = source.size.0 as usize * channels;
    // The last pixel is read as four sums, even if it has three.
    let mut sums = vec![0; stride + 1];
    let mut rgba = vec![0; width as usize * height as usize * 4];
    for (row, (first, weights)) in rgba.chunks_exact_mut(width as usize * 4).zip(down.each()) {
        sum_rows(simd, &bytes[first * stride..], weights, &mut sums[..stride]);
        sum_columns(simd, &sums, channels, &across, row.as_chunks_mut().0);
    }
    rgba
}

pub(crate) fn is_opaque(rgba: &[u8]) -> bool {
    let least =
        |pixels: &[[u8; 4]]| pixels.iter().fold(u32::MAX, |all, &pixel| all & u32::from_le_bytes(pixel));
    rgba.as_chunks().0.chunks(1_024).all(|pixels| least(pixels) >> 24 == 255)
}

/// For each new pixel of a row or column, the first old one that counts and as many weights as any needs.
struct Weights {
    firsts: Vec<usize>,
    weights: Vec<u32>,
    each: usize,
}

impl Weights {
    fn new(from: u32, to: u32) -> Self {
        let (from, to) = (u64::from(from), u64::from(to));
        // In these units an old pixel is 2 × `to` long. Linear interpolation is the mean of a
        // stretch as long as an old pixel, so one rule serves both ways.
        let (old, reach) = (2 * to, from.max(to));
        let stretch = |index: u64| {
            let middle = (2 * index + 1) * from;
            (middle.saturating_sub(reach), (middle + reach).min(from * old))
        };
        let each = (0..to).map(stretch).map(|(start, end)| end.div_ceil(old) - start / old).fold(1, u64::max);
        let (mut firsts, mut weights) = (Vec::new(), Vec::new());
        for (start, end) in (0..to).map(stretch) {
            let first = (start / old).min(from - each);
            // Rounding the running total, and not each weight, makes them add up exactly.
            let before = |pixel: u64| {
                (((pixel * old).clamp(start, end) - start) * WHOLE + (end - start) / 2) / (end - start)
            };
            firsts.push(first as usize);
            weights.extend((first..first + each).map(|pixel| (before(pixel + 1) - before(pixel)) as u32));
        }
        Self { firsts, weights, each: each as usize }
    }

    /// For each new pixel, its old ones in `sums` with one more value, and their weights.
    #[inline(always)]
    fn over<'a, const CHANNELS: usize, const EACH: usize>(
        &'a self,
        sums: &'a [u32],
    ) -> impl Iterator<Item = (&'a [u32], &'a [u32])> {
        let each = if EACH == 0 { self.each } else { EACH };
        let near = self.firsts.iter().map(move |&first| &sums[first * CHANNELS..][..each * CHANNELS + 1]);
        near.zip(self.weights.chunks_exact(each).map(move |weights| &weights[..each]))
    }

    fn each(&self) -> impl Iterator<Item = (usize, &[u32])> {
        self.firsts.iter().copied().zip(self.weights.chunks_exact(self.each))
    }
}

/// Sets `sums`, which is as long as a row, to the weighted sum of the first of `rows`.
fn sum_rows(simd: Simd, rows: &[u8], weights: &[u32], sums: &mut [u32]) {
    sums.fill(0);
    for (row, &weight) in rows.chunks_exact(sums.len()).zip(weights).filter(|(_, weight)| **weight > 0) {
        let done = vectorized!(simd, token => add_row_vectors(token, row, weight, sums)).unwrap_or(0);
        for (sum, &level) in sums[done..].iter_mut().zip(&row[done..]) {
            *sum += u32::from(level) * weight;
        }
    }
}

#[inline(always)]
fn add_row_vectors<S: Vectors>(token: S, row: &[u8], weight: u32, sums: &mut [u32]) -> usize {
    let sums = sums.as_chunks_mut::<8>().0;
    for (sums, levels) in sums.iter_mut().zip(row.as_chunks::<8>().0) {
        let levels = u32x8::from_fn(
            token,
            #[inline(always)]
            |lane| levels[lane].into(),
        );
        *sums = (u32x8::load_array_ref(token, sums) + levels * weight).to_array();
    }
    sums.len() * 8
}

fn sum_columns(simd: Simd, sums: &[u32], channels: usize, across: &Weights, row: &mut [[u8; 4]]) {
    // The usual numbers of weights get loops of their own, which the compiler unrolls.
    match (channels, across.each) {
        (3, 2) => sum_columns_of::<3, 2>(simd, sums, across, row),
        (3, 3) => sum_columns_of::<3, 3>(simd, sums, across, row),
        (3, 4) => sum_columns_of::<3, 4>(simd, sums, across, row),
        (3, _) => sum_columns_of::<3, 0>(simd, sums, across, row),
        (_, 2) => sum_columns_of::<4, 2>(simd, sums, across, row),
        (_, 3) => sum_columns_of::<4, 3>(simd, sums, across, row),
        _ => sum_columns_of::<4, 0>(simd, sums, across, row),
    }
}

/// `EACH` is the number of weights for a pixel, or 0 for any number.
fn sum_columns_of<const CHANNELS: usize, const EACH: usize>(
    simd: Simd,
    sums: &[u32],
    across: &Weights,
    row: &mut [[u8; 4]],
) {
    if vectorized!(simd, token => sum_columns_vectors::<_, CHANNELS, EACH>(token, sums, across, row))
        .is_some()
    {
        return;
    }
    for (pixel, (near, weights)) in row.iter_mut().zip(across.over::<CHANNELS, EACH>(sums)) {
        let mut totals = [HALF_A_LEVEL; CHANNELS];
        for (sums, &weight) in near.as_chunks::<CHANNELS>().0.iter().zip(weights) {
            for (total, sum) in totals.iter_mut().zip(sums) {
                *total += sum * weight;
            }
        }
        *pixel = std::array::from_fn(|channel| totals.get(channel).map_or(255, |total| (total >> 24) as u8));
    }
}

#[inline(always)]
fn sum_columns_vectors<S: Vectors, const CHANNELS: usize, const EACH: usize>(
    token: S,
    sums: &[u32],
    across: &Weights,
    row: &mut [[u8; 4]],
) {
    let top_bytes = u8x16::load_array(token, [3, 7, 11, 15, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0]);
    let opaque = if CHANNELS == 3 { 0xFF00_0000 } else { 0 };
    for (pixel, (near, weights)) in row.iter_mut().zip(across.over::<CHANNELS, EACH>(sums)) {
        let mut totals = u32x4::splat(token, HALF_A_LEVEL);
        for (index, &weight) in weights.iter().enumerate() {
            totals += u32x4::from_slice(token, &near[index * CHANNELS..][..4]) * weight;
        }
        *pixel = (totals.swizzle_dyn_within_blocks(top_bytes)[0] | opaque).to_le_bytes();
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn greys(levels: &[u8], width: u32) -> Vec<u8> {
        let bytes: Vec<u8> = levels.iter().flat_map(|&level| [level; 3]).collect();
        let source = Pixels { bytes: &bytes, size: (levels.len() as u32, 1), has_alpha: false };
        resample(Simd::active(), source, (width, 1)).into_iter().step_by(4).collect()
    }

    #[test]
    fn a_smaller_pixel_is_the_mean_of_its_area_and_a_larger_picture_is_interpolated() {
        assert_eq!(greys(&[0, 90, 240], 2), [30, 190]);
        assert_eq!(greys(&[0, 200], 4), [0, 50, 150, 200]);
        assert_eq!(greys(&[7, 99, 3], 3), [7, 99, 3]);
        assert_eq!(greys(&[255; 70_000], 1), [255]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_instruction_set_gives_the_same_pixels_with_or_without_alpha(
            size in (1..30u32, 1..30u32), to in (1..40u32, 1..40u32), noise in prop::collection::vec(any::<u8>(), 97),
        ) {
            let rgba: Vec<u8> = noise.iter().copied().cycle().take((size.0 * size.1 * 4) as usize).collect();
            let rgb: Vec<u8> = rgba.chunks(4).flat_map(|pixel| pixel[..3].to_vec()).collect();
            let opaque: Vec<u8> = rgb.chunks(3).flat_map(|pixel| [pixel, &[255]].concat()).collect();
            let scaled = |simd, bytes, has_alpha| resample(simd, Pixels { bytes, size, has_alpha }, to);
            let plain = Simd::available().next().unwrap();
            for simd in Simd::available() {
                prop_assert_eq!(scaled(simd, &rgba, true), scaled(plain, &rgba, true));
                prop_assert_eq!(scaled(simd, &rgb, false), scaled(plain, &opaque, true));
            }
        }
    }
}
