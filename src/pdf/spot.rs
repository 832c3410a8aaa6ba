//! Places on a page in whole hundredths of a point, so that relative moves gather no error.

/// A position or a move in hundredths of a point, with y up. It is x plus y times 2^32, so that one
/// subtraction or comparison serves both.
pub(super) type Spot = i64;

#[inline(always)]
pub(super) fn spot(x: f32, y: f32) -> Spot {
    i64::from(hundredths(x)) + (i64::from(hundredths(y)) << 32)
}

pub(super) fn coordinates(spot: Spot) -> [i32; 2] {
    [spot as i32, ((spot - i64::from(spot as i32)) >> 32) as i32]
}

/// The nearest number of hundredths, for up to 20 million points.
#[inline(always)]
pub(super) fn hundredths(points: f32) -> i32 {
    // In the sum, 16 bits of the mantissa are a fraction and the next 32 are the answer. `round` is a
    // library call on baseline x86-64, and `as` has to saturate.
    const SHIFT: f64 = (3u64 << 35) as f64 + 0.5;
    ((f64::from(points * 100.0) + SHIFT).to_bits() >> 16) as i32
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_between_spots_is_that_between_their_rounded_coordinates() {
        let lengths = [0.0, 0.004, -0.006, 1.0, -53.996, 611.999, 2e6, -2e6];
        let plain = |length: f32| (length * 100.0).round() as i32;
        for (from, to) in lengths.into_iter().flat_map(|from| lengths.map(|to| (from, to))) {
            let way = plain(to) - plain(from);
            assert_eq!(coordinates(spot(to, from) - spot(from, to)), [way, -way]);
        }
    }
}
