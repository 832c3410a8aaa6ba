//! The inner loops over rows of premultiplied pixels.
//!
//! All are integer arithmetic, so every instruction set gives the same pixels. Each vector loop
//! returns how many pixels it dealt with, and leaves the rest to the plain loop.

use fearless_simd::prelude::*;
use fearless_simd::{Simd as Vectors, u8x32, u16x16, u32x8};

use super::pixel::{Pixel, alpha};
use crate::base::simd::{Simd, vectorized};
use crate::picture::resample::widened;

/// The pixels in a vector.
pub(super) const LANES: usize = 8;

/// Paints `source` over `target`, which is as long.
pub(crate) fn blend(simd: Simd, target: &mut [Pixel], source: &[Pixel]) {
    let done = vectorized!(simd, token => blend_vectors(token, target, source)).unwrap_or(0);
    for (under, &above) in target[done..].iter_mut().zip(&source[done..]) {
        *under = over(above, *under);
    }
}

#[inline(always)]
fn blend_vectors<S: Vectors>(token: S, target: &mut [Pixel], source: &[Pixel]) -> usize {
    let target = target.as_chunks_mut::<LANES>().0;
    for (under, above) in target.iter_mut().zip(source.as_chunks().0) {
        *under =
            over_vector(u32x8::load_array_ref(token, above), u32x8::load_array_ref(token, under)).to_array();
    }
    target.len() * LANES
}

/// Paints `color` over `target`, as strongly as `coverage` says for each pixel.
pub(crate) fn blend_color(simd: Simd, target: &mut [Pixel], color: Pixel, coverage: &[u8]) {
    let done = vectorized!(simd, token => blend_color_vectors(token, target, color, coverage)).unwrap_or(0);
    for (under, &share) in target[done..].iter_mut().zip(&coverage[done..]) {
        *under = over(times(color, share), *under);
    }
}

#[inline(always)]
fn blend_color_vectors<S: Vectors>(token: S, target: &mut [Pixel], color: Pixel, coverage: &[u8]) -> usize {
    let target = target.as_chunks_mut::<LANES>().0;
    for (under, shares) in target.iter_mut().zip(coverage.as_chunks().0) {
        let above = times_vector(u32x8::splat(token, color), widened(token, shares));
        *under = over_vector(above, u32x8::load_array_ref(token, under)).to_array();
    }
    target.len() * LANES
}

/// Keeps as much of each pixel as `coverage`, which is as long, says.
pub(crate) fn fade(simd: Simd, pixels: &mut [Pixel], coverage: &[u8]) {
    let done = vectorized!(simd, token => fade_vectors(token, pixels, coverage)).unwrap_or(0);
    for (pixel, &share) in pixels[done..].iter_mut().zip(&coverage[done..]) {
        *pixel = times(*pixel, share);
    }
}

#[inline(always)]
fn fade_vectors<S: Vectors>(token: S, pixels: &mut [Pixel], coverage: &[u8]) -> usize {
    let pixels = pixels.as_chunks_mut::<LANES>().0;
    for (pixels, shares) in pixels.iter_mut().zip(coverage.as_chunks().0) {
        if *shares != [255; LANES] {
            *pixels = times_vector(u32x8::load_array_ref(token, pixels), widened(token, shares)).to_array();
        }
    }
    pixels.len() * LANES
}

/// Each channel times `share` / 255, rounded.
#[inline(always)]
fn times(pixel: Pixel, share: u8) -> Pixel {
    // Two channels at a time, each with 16 bits of room.
    let scaled = |pair: u32| {
        let product = (pair & 0x00FF_00FF) * u32::from(share) + 0x0080_0080;
        (product + (product >> 8 & 0x00FF_00FF)) & 0xFF00_FF00
    };
    scaled(pixel) >> 8 | scaled(pixel >> 8)
}

#[inline(always)]
fn times_vector<S: Vectors>(pixels: u32x8<S>, shares: u32x8<S>) -> u32x8<S> {
    let shares: u16x16<S> = (shares | shares << 16u32).bitcast();
    let pairs: u16x16<S> = pixels.bitcast();
    let low = (pairs & 0xFF) * shares + 128;
    let high = (pairs >> 8u32) * shares + 128;
    ((low + (low >> 8u32)) >> 8u32 | (high + (high >> 8u32)) & 0xFF00).bitcast()
}

#[inline(always)]
fn over(above: Pixel, under: Pixel) -> Pixel {
    let above_bytes = above.to_ne_bytes();
    let left = times(under, !alpha(above)).to_ne_bytes();
    Pixel::from_ne_bytes(std::array::from_fn(|channel| above_bytes[channel].saturating_add(left[channel])))
}

#[inline(always)]
fn over_vector<S: Vectors>(above: u32x8<S>, under: u32x8<S>) -> u32x8<S> {
    let left: u8x32<S> = times_vector(under, !above >> 24u32).bitcast();
    left.saturating_add(above.bitcast::<u8x32<S>>()).bitcast()
}

/// How many leading pixels of `a` and `b` are equal.
#[inline]
pub(crate) fn matching(simd: Simd, a: &[Pixel], b: &[Pixel]) -> usize {
    let done = vectorized!(simd, token => matching_vectors(token, a, b)).unwrap_or(0);
    done + a[done..].iter().zip(&b[done..]).take_while(|(a, b)| a == b).count()
}

#[inline(always)]
fn matching_vectors<S: Vectors>(token: S, a: &[Pixel], b: &[Pixel]) -> usize {
    let mut done = 0;
    for (a, b) in a.as_chunks::<LANES>().0.iter().zip(b.as_chunks().0) {
        let equal = u32x8::load_array_ref(token, a).simd_eq(u32x8::load_array_ref(token, b));
        if !equal.all_true() {
            return done + equal.to_bitmask().trailing_ones() as usize;
        }
        done += LANES;
    }
    done
}

/// How many pixels at the start of `row`, which is not empty, are one colour.
#[inline]
pub(crate) fn run_length(simd: Simd, row: &[Pixel]) -> usize {
    if row.get(1) == Some(&row[0]) { 1 + matching(simd, row, &row[1..]) } else { 1 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blending_is_exact_for_every_alpha_and_level_on_every_instruction_set() {
        let pairs = (0..=255u8).flat_map(|alpha| (0..=255u8).map(move |level| (alpha, level))).skip(3);
        let (source, target): (Vec<u32>, Vec<u32>) = pairs
            .clone()
            .map(|(alpha, level)| ([alpha / 2, 0, alpha, alpha], [level, level, 0, 255]))
            .map(|(over, under)| (u32::from_ne_bytes(over), u32::from_ne_bytes(under)))
            .unzip();
        let expected: Vec<u32> = pairs
            .map(|(alpha, level)| {
                let left = (f64::from(level) * f64::from(255 - alpha) / 255.0).round() as u8;
                u32::from_ne_bytes([alpha / 2 + left, left, alpha, 255])
            })
            .collect();
        for simd in Simd::available() {
            let mut blended = target.clone();
            blend(simd, &mut blended, &source);
            assert!(blended == expected, "{simd:?}");
        }
    }

    #[test]
    fn fading_is_exact_for_every_coverage_and_level_on_every_instruction_set() {
        let coverage: Vec<u8> = (0..259).map(|share| share as u8).collect();
        for level in 0..=255u8 {
            let color = [level, level / 3, 0, level];
            let exact =
                |&share: &u8| color.map(|level| (f64::from(level) * f64::from(share) / 255.0).round() as u8);
            let expected: Vec<Pixel> = coverage.iter().map(exact).map(Pixel::from_ne_bytes).collect();
            for simd in Simd::available() {
                let mut faded = vec![Pixel::from_ne_bytes(color); coverage.len()];
                fade(simd, &mut faded, &coverage);
                assert_eq!(faded, expected, "{simd:?}");

                let mut in_one_step = vec![0xC0C0_C0C0; coverage.len()];
                let mut in_two_steps = in_one_step.clone();
                blend_color(simd, &mut in_one_step, Pixel::from_ne_bytes(color), &coverage);
                blend(simd, &mut in_two_steps, &faded);
                assert_eq!(in_one_step, in_two_steps, "{simd:?}");
            }
        }
    }

    #[test]
    fn a_difference_is_found_at_every_place_on_every_instruction_set() {
        for simd in Simd::available() {
            let same = [7; 37];
            assert_eq!((matching(simd, &same, &same), run_length(simd, &same)), (37, 37));
            for place in 1..same.len() {
                let mut other = same;
                other[place] ^= 1 << (place % 32);
                assert_eq!((matching(simd, &same, &other), run_length(simd, &other)), (place, place));
            }
        }
    }
}
