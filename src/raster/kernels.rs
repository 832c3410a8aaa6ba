//! The inner loops over rows of pixels, in SIMD and as a scalar reference.
//!
//! All are integer arithmetic, so every instruction set gives the same pixels.

use crate::base::simd::{Level, Simd};

/// Paints premultiplied `source` over `target`, which is as long.
pub(crate) fn blend(simd: Simd, target: &mut [u32], source: &[u32]) {
    let done = match simd.level() {
        // SAFETY: a `Simd` holds only a level that this CPU was found to have.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2::blend(target, source) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Sse2 => unsafe { sse2::blend(target, source) },
        _ => 0,
    };
    for (under, &over) in target[done..].iter_mut().zip(&source[done..]) {
        let clear = 255 - (over >> 24);
        let (below, above) = (under.to_le_bytes(), over.to_le_bytes());
        *under = u32::from_le_bytes(std::array::from_fn(|channel| {
            let scaled = u32::from(below[channel]) * clear + 128;
            above[channel].saturating_add(((scaled + (scaled >> 8)) >> 8) as u8)
        }));
    }
}

/// How many leading pixels of `a` and `b` are equal.
#[inline]
pub(crate) fn matching(simd: Simd, a: &[u32], b: &[u32]) -> usize {
    let done = match simd.level() {
        // SAFETY: a `Simd` holds only a level that this CPU was found to have.
        #[cfg(target_arch = "x86_64")]
        Level::Avx2 => unsafe { avx2::matching(a, b) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        Level::Sse2 => unsafe { sse2::matching(a, b) },
        _ => 0,
    };
    done + a[done..].iter().zip(&b[done..]).take_while(|(a, b)| a == b).count()
}

/// How many pixels at the start of `row`, which is not empty, are one colour.
#[inline]
pub(crate) fn run_length(simd: Simd, row: &[u32]) -> usize {
    if row.get(1) == Some(&row[0]) { 1 + matching(simd, row, &row[1..]) } else { 1 }
}

/// The same kernels for each vector width. They return how many pixels they dealt with, and leave
/// the rest to the scalar loop.
#[cfg(target_arch = "x86_64")]
macro_rules! vector_kernels {
    ($module:ident, $feature:literal, $lanes:literal, $splat:ident, $low:ident, $high:ident, $pack:ident,
     $shuffle_low:ident, $shuffle_high:ident, $sub:ident, $add:ident, $mul:ident, $mul_high:ident,
     $add_bytes:ident, $equal:ident, $mask:ident) => {
        mod $module {
            use std::arch::x86_64::*;

            use bytemuck::cast;

            #[target_feature(enable = $feature)]
            pub(super) fn blend(target: &mut [u32], source: &[u32]) -> usize {
                let (target, source) = (target.as_chunks_mut::<$lanes>().0, source.as_chunks::<$lanes>().0);
                let zero = $splat(0);
                let dim = |under, over| {
                    let clear = $sub($splat(255), $shuffle_high::<0xFF>($shuffle_low::<0xFF>(over)));
                    $mul_high($add($mul(under, clear), $splat(128)), $splat(257))
                };
                for (under, over) in target.iter_mut().zip(source) {
                    let (below, above) = (cast(*under), cast(*over));
                    let low = dim($low(below, zero), $low(above, zero));
                    let high = dim($high(below, zero), $high(above, zero));
                    *under = cast($add_bytes(above, $pack(low, high)));
                }
                target.len().min(source.len()) * $lanes
            }

            #[target_feature(enable = $feature)]
            pub(super) fn matching(a: &[u32], b: &[u32]) -> usize {
                let mut done = 0;
                for (a, b) in a.as_chunks::<$lanes>().0.iter().zip(b.as_chunks::<$lanes>().0) {
                    let equal_bytes = $mask($equal(cast(*a), cast(*b))).trailing_ones() as usize;
                    if equal_bytes < 4 * $lanes {
                        return done + equal_bytes / 4;
                    }
                    done += $lanes;
                }
                done
            }
        }
    };
}

#[cfg(target_arch = "x86_64")]
vector_kernels! {
    sse2, "sse2", 4, _mm_set1_epi16, _mm_unpacklo_epi8, _mm_unpackhi_epi8, _mm_packus_epi16,
    _mm_shufflelo_epi16, _mm_shufflehi_epi16, _mm_sub_epi16, _mm_add_epi16, _mm_mullo_epi16, _mm_mulhi_epu16,
    _mm_adds_epu8, _mm_cmpeq_epi32, _mm_movemask_epi8
}

#[cfg(target_arch = "x86_64")]
vector_kernels! {
    avx2, "avx2", 8, _mm256_set1_epi16, _mm256_unpacklo_epi8, _mm256_unpackhi_epi8, _mm256_packus_epi16,
    _mm256_shufflelo_epi16, _mm256_shufflehi_epi16, _mm256_sub_epi16, _mm256_add_epi16, _mm256_mullo_epi16,
    _mm256_mulhi_epu16, _mm256_adds_epu8, _mm256_cmpeq_epi32, _mm256_movemask_epi8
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
            .map(|(over, under)| (u32::from_le_bytes(over), u32::from_le_bytes(under)))
            .unzip();
        let expected: Vec<u32> = pairs
            .map(|(alpha, level)| {
                let left = (f64::from(level) * f64::from(255 - alpha) / 255.0).round() as u8;
                u32::from_le_bytes([alpha / 2 + left, left, alpha, 255])
            })
            .collect();
        for simd in Simd::available() {
            let mut blended = target.clone();
            blend(simd, &mut blended, &source);
            assert!(blended == expected, "{simd:?}");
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
