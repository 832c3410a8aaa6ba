//! The one scaler of pixels. A smaller pixel is the mean of the area that it covers, and a larger
//! picture is interpolated. It works in integers, so every machine agrees.

use std::borrow::Cow;

use fearless_simd::prelude::*;
use fearless_simd::{Simd as Vectors, u8x16, u8x32, u32x4, u32x8};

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
    let paired = across.paired(simd);
    for (row, (first, weights)) in rgba.chunks_exact_mut(width as usize * 4).zip(down.each()) {
        sum_rows(simd, &bytes[first * stride..], weights, &mut sums[..stride]);
        sum_columns(simd, &sums, channels, &across, &paired, row.as_chunks_mut().0);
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
        let old = 2 * to;
        let reach = from.max(to);
        let stretch = |index: u64| {
            let middle = (2 * index + 1) * from;
            (middle.saturating_sub(reach), (middle + reach).min(from * old))
        };
        let each = (0..to).map(stretch).map(|(start, end)| end.div_ceil(old) - start / old).fold(1, u64::max);
        let mut firsts = Vec::new();
        let mut weights = Vec::new();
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

    /// The weights of two new pixels at a time, each across half of a vector.
    fn paired(&self, simd: Simd) -> Vec<[u32; 8]> {
        let mut paired = Vec::new();
        for both in self.weights.chunks_exact(2 * self.each).filter(|_| simd.level().is_some()) {
            let (left, right) = both.split_at(self.each);
            paired.extend(left.iter().zip(right).map(|(&a, &b)| [a, a, a, a, b, b, b, b]));
        }
        paired
    }

    fn each(&self) -> impl Iterator<Item = (usize, &[u32])> {
        self.firsts.iter().copied().zip(self.weights.chunks_exact(self.each))
    }
}

/// Sets `sums`, which is as long as a row, to the weighted sum of the first of `rows`.
fn sum_rows(simd: Simd, rows: &[u8], weights: &[u32], sums: &mut [u32]) {
    let stride = sums.len();
    let done = vectorized!(simd, token => sum_rows_vectors(token, rows, weights, sums)).unwrap_or(0);
    sums[done..].fill(0);
    for (row, &weight) in rows.chunks_exact(stride).zip(weights).filter(|(_, weight)| **weight > 0) {
        for (sum, &level) in sums[done..].iter_mut().zip(&row[done..]) {
            *sum += u32::from(level) * weight;
        }
    }
}

#[inline(always)]
fn sum_rows_vectors<S: Vectors>(token: S, rows: &[u8], weights: &[u32], sums: &mut [u32]) -> usize {
    let stride = sums.len();
    let sums = sums.as_chunks_mut::<8>().0;
    // Three rows at a time, as most pixels need no more. Those past the last count for nothing.
    for first in (0..weights.len()).step_by(3) {
        let places = [0, 1, 2].map(|next| (first + next).min(weights.len() - 1));
        let [a, b, c] = places.map(|place| &rows[place * stride..].as_chunks::<8>().0[..sums.len()]);
        // A weight that is seen to fit 15 bits gets a quicker multiplication.
        let [of_a, of_b, of_c] =
            [0, 1, 2].map(|next| weights.get(first + next).map_or(0, |weight| weight & 0x7FFF));
        for (at, sums) in sums.iter_mut().enumerate() {
            let mut total =
                widened(token, &a[at]) * of_a + widened(token, &b[at]) * of_b + widened(token, &c[at]) * of_c;
            if first > 0 {
                total += u32x8::load_array_ref(token, sums);
            }
            *sums = total.to_array();
        }
    }
    sums.len() * 8
}

#[inline(always)]
pub(crate) fn widened<S: Vectors>(token: S, bytes: &[u8; 8]) -> u32x8<S> {
    u32x8::from_fn(
        token,
        #[inline(always)]
        |lane| bytes[lane].into(),
    )
}

fn sum_columns(
    simd: Simd,
    sums: &[u32],
    channels: usize,
    across: &Weights,
    paired: &[[u32; 8]],
    row: &mut [[u8; 4]],
) {
    // The usual numbers of weights get loops of their own, which the compiler unrolls.
    let sum = match (channels, across.each) {
        (3, 2) => sum_columns_of::<3, 2>,
        (3, 3) => sum_columns_of::<3, 3>,
        (3, 4) => sum_columns_of::<3, 4>,
        (3, _) => sum_columns_of::<3, 0>,
        (_, 2) => sum_columns_of::<4, 2>,
        (_, 3) => sum_columns_of::<4, 3>,
        _ => sum_columns_of::<4, 0>,
    };
    sum(simd, sums, across, paired, row);
}

/// `EACH` is the number of weights for a pixel, or 0 for any number.
fn sum_columns_of<const CHANNELS: usize, const EACH: usize>(
    simd: Simd,
    sums: &[u32],
    across: &Weights,
    paired: &[[u32; 8]],
    row: &mut [[u8; 4]],
) {
    let done = vectorized!(simd, token => sum_columns_vectors::<_, CHANNELS, EACH>(token, sums, across, paired, row));
    let each = if EACH == 0 { across.each } else { EACH };
    for (pixel, (first, weights)) in row.iter_mut().zip(across.each()).skip(done.unwrap_or(0)) {
        let mut totals = [HALF_A_LEVEL; CHANNELS];
        for (sums, &weight) in sums.as_chunks::<CHANNELS>().0[first..][..each].iter().zip(&weights[..each]) {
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
    paired: &[[u32; 8]],
    row: &mut [[u8; 4]],
) -> usize {
    let each = if EACH == 0 { across.each } else { EACH };
    let top_bytes = u8x16::load_array(token, [3, 7, 11, 15, 3, 7, 11, 15, 0, 0, 0, 0, 0, 0, 0, 0]);
    let top_bytes: u8x32<S> = top_bytes.combine(top_bytes);
    let opaque = if CHANNELS == 3 { 0xFF00_0000 } else { 0 };
    let reach = each * CHANNELS + 1;
    let Some(last) = sums.len().checked_sub(reach) else { return 0 };
    let row = row.as_chunks_mut::<2>().0;
    for ((pixels, firsts), weights) in
        row.iter_mut().zip(across.firsts.as_chunks::<2>().0).zip(paired.chunks_exact(each))
    {
        let left = &sums[(firsts[0] * CHANNELS).min(last)..][..reach];
        let right = &sums[(firsts[1] * CHANNELS).min(last)..][..reach];
        let mut totals = u32x8::splat(token, HALF_A_LEVEL);
        for (index, weights) in weights[..each].iter().enumerate() {
            let left = u32x4::from_slice(token, &left[index * CHANNELS..][..4]);
            let right = u32x4::from_slice(token, &right[index * CHANNELS..][..4]);
            totals += left.combine(right) * u32x8::load_array_ref(token, weights);
        }
        let levels = totals.swizzle_dyn_within_blocks(top_bytes) | opaque;
        *pixels = [levels[0].to_le_bytes(), levels[4].to_le_bytes()];
    }
    row.len() * 2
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
