//! Finds the pixels of a row that differ, eight at a time where the CPU allows.

use fearless_simd::prelude::*;
use fearless_simd::{Simd as Vectors, u8x32, u32x8};

use crate::base::simd::{Simd, vectorized};

/// Sets a bit of `marks`, lowest first, for each pixel in which some channel differs by more than
/// `threshold`, and clears the others. Returns the largest difference of any channel.
pub(super) fn mark(simd: Simd, left: &[[u8; 4]], right: &[[u8; 4]], threshold: u8, marks: &mut [u8]) -> u8 {
    let (largest, eights) =
        vectorized!(simd, token => vectors(token, left, right, threshold, marks)).unwrap_or((0, 0));
    largest.max(scalar(&left[8 * eights..], &right[8 * eights..], threshold, &mut marks[eights..]))
}

/// Returns the largest difference, and how many bytes of `marks` it has set.
#[inline(always)]
fn vectors<S: Vectors>(
    token: S,
    left: &[[u8; 4]],
    right: &[[u8; 4]],
    threshold: u8,
    marks: &mut [u8],
) -> (u8, usize) {
    let (left, right) = (left.as_flattened().as_chunks().0, right.as_flattened().as_chunks().0);
    let mut largest = u8x32::splat(token, 0);
    for ((left, right), mark) in left.iter().zip(right).zip(marks) {
        let (left, right) = (u8x32::load_array_ref(token, left), u8x32::load_array_ref(token, right));
        let distance = left.max(right) - left.min(right);
        largest = largest.max(distance);
        let excess: u32x8<S> = distance.saturating_sub(threshold).bitcast();
        *mark = !excess.simd_eq(0).to_bitmask() as u8;
    }
    (largest.reduce_max(), left.len())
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
