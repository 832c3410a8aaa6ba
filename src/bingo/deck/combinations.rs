//! Counting and drawing subsets. Cards on paper depend on every step: never change one.

use super::face::Face;
use crate::base::random::Stream;

/// The place of the last of `rising` that is at most `limit`. It is usually near the end, where a
/// scan beats a binary search's chain of cache misses.
pub(super) fn last_within(rising: &[u128], limit: u128) -> usize {
    let (far, near) = rising.split_at(rising.len().saturating_sub(64));
    let scanned = near.iter().rposition(|&value| value <= limit);
    scanned.map_or_else(|| far.partition_point(|&value| value <= limit) - 1, |place| far.len() + place)
}

/// Pascal's triangle: `[k][n]` ways to take `k` of `n`, up to `count` of `size`. It saturates.
pub(super) fn binomials(count: usize, size: usize) -> Vec<Vec<u128>> {
    let mut table = vec![vec![1u128; size + 1]];
    for taken in 0..count {
        let sums = table[taken]
            .iter()
            .scan(0u128, |sum, &ways| Some(std::mem::replace(sum, sum.saturating_add(ways))));
        table.push(sums.collect());
    }
    table
}

/// `count` different numbers below `among` in rising order, by Floyd's method.
pub(super) fn draw_sorted(count: usize, among: usize, stream: &mut Stream) -> [u16; Face::MAX_CELLS] {
    let mut drawn = [0; Face::MAX_CELLS];
    for (place, top) in (among - count..among).enumerate() {
        let pick = stream.below(top as u64 + 1) as u16;
        drawn[place] = if drawn[..place].contains(&pick) { top as u16 } else { pick };
    }
    drawn[..count].sort_unstable();
    drawn
}
