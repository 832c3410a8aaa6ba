//! Finds the pixels of a row that differ, eight at a time where the CPU allows.

use crate::base::simd::Simd;

/// Sets a bit of `marks`, lowest first, for each pixel in which some channel differs by more than
/// `threshold`, and clears the others. Returns the largest difference of any channel.
pub(super) fn mark(simd: Simd, left: &[[u8; 4]], right: &[[u8; 4]], threshold: u8, marks: &mut [u8]) -> u8 {
    let ((left_eights, left_rest), (right_eights, right_rest)) = (left.as_chunks(), right.as_chunks());
    let (marks, last) = marks.split_at_mut(left_eights.len());
    let largest = mark_eights(simd, left_eights, right_eights, threshold, marks);
    largest.max(scalar(left_rest, right_rest, threshold, last))
}

type Eight = [[u8; 4]; 8];

fn mark_eights(simd: Simd, left: &[Eight], right: &[Eight], threshold: u8, marks: &mut [u8]) -> u8 {
    match simd.level() {
        // SAFETY: a `Simd` is only made for an instruction set that this CPU has.
        #[cfg(target_arch = "x86_64")]
        crate::base::simd::Level::Avx2 => unsafe { x86::avx2(left, right, threshold, marks) },
        // SAFETY: as above.
        #[cfg(target_arch = "x86_64")]
        crate::base::simd::Level::Sse2 => unsafe { x86::sse2(left, right, threshold, marks) },
        _ => scalar(left.as_flattened(), right.as_flattened(), threshold, marks),
    }
}

fn scalar(left: &[[u8; 4]], right: &[[u8; 4]], threshold: u8, marks: &mut [u8]) -> u8 {
    let mut largest = 0;
    for ((left, right), mark) in left.chunks(8).zip(right.chunks(8)).zip(marks) {
        *mark = 0;
        if left == right {
            continue;
        }
        for (bit, (left, right)) in left.iter().zip(right).enumerate() {
            let distance =
                left.iter().zip(right).fold(0, |most, (left, &right)| left.abs_diff(right).max(most));
            largest = largest.max(distance);
            *mark |= u8::from(distance > threshold) << bit;
        }
    }
    largest
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    use super::Eight;

    #[target_feature(enable = "avx2")]
    pub(super) fn avx2(left: &[Eight], right: &[Eight], threshold: u8, marks: &mut [u8]) -> u8 {
        let (zero, threshold) = (_mm256_setzero_si256(), _mm256_set1_epi8(threshold as i8));
        let mut largest = zero;
        for ((&left, &right), mark) in left.iter().zip(right).zip(marks) {
            let (left, right) = (cast(left), cast(right));
            let distance = _mm256_or_si256(_mm256_subs_epu8(left, right), _mm256_subs_epu8(right, left));
            largest = _mm256_max_epu8(largest, distance);
            let within = _mm256_cmpeq_epi32(_mm256_subs_epu8(distance, threshold), zero);
            *mark = !_mm256_movemask_ps(_mm256_castsi256_ps(within)) as u8;
        }
        cast::<_, [u8; 32]>(largest).into_iter().fold(0, u8::max)
    }

    #[target_feature(enable = "sse2")]
    pub(super) fn sse2(left: &[Eight], right: &[Eight], threshold: u8, marks: &mut [u8]) -> u8 {
        let (zero, threshold) = (_mm_setzero_si128(), _mm_set1_epi8(threshold as i8));
        let mut largest = zero;
        for ((&left, &right), mark) in left.iter().zip(right).zip(marks) {
            let (left, right): ([__m128i; 2], [__m128i; 2]) = (cast(left), cast(right));
            let mut within_bits = 0;
            for (half, (left, right)) in left.into_iter().zip(right).enumerate() {
                let distance = _mm_or_si128(_mm_subs_epu8(left, right), _mm_subs_epu8(right, left));
                largest = _mm_max_epu8(largest, distance);
                let within = _mm_cmpeq_epi32(_mm_subs_epu8(distance, threshold), zero);
                within_bits |= _mm_movemask_ps(_mm_castsi128_ps(within)) << (4 * half);
            }
            *mark = !within_bits as u8;
        }
        cast::<_, [u8; 16]>(largest).into_iter().fold(0, u8::max)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Key;

    #[test]
    fn every_instruction_set_marks_what_the_scalar_code_marks() {
        let mut stream = Key::new(1, "test").stream(0);
        for length in (0..70usize).cycle().take(700) {
            let left: Vec<[u8; 4]> = (0..length).map(|_| (stream.word() as u32).to_le_bytes()).collect();
            let mut right = left.clone();
            for level in right.as_flattened_mut() {
                *level ^= if stream.below(8) == 0 { 1 << stream.below(8) } else { 0 };
            }
            let threshold = [0, 1, 16, 127, 128, 255][stream.below(6) as usize];
            let mut expected = vec![0x55; length.div_ceil(8)];
            let largest = scalar(&left, &right, threshold, &mut expected);
            for simd in Simd::available() {
                let mut marks = vec![0xAA; expected.len()];
                assert_eq!(mark(simd, &left, &right, threshold, &mut marks), largest);
                assert_eq!(marks, expected);
            }
        }
    }
}
