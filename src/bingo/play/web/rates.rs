//! How often each of many senders may do a thing.

use std::hash::Hash;
use std::time::{Duration, Instant};

use rustc_hash::FxHashMap;

/// When so many senders are remembered, those that have been quiet are forgotten.
const MOST_REMEMBERED: usize = 10_000;

/// Allows a `burst` at once, and then one in each `interval`.
pub(super) struct Rate<K> {
    interval: Duration,
    burst: u32,
    /// When each sender's whole burst is back.
    rested_at: FxHashMap<K, Instant>,
}

impl<K: Hash + Eq> Rate<K> {
    pub(super) fn new(burst: u32, interval: Duration) -> Self {
        Self { interval, burst, rested_at: FxHashMap::default() }
    }

    pub(super) fn allows(&mut self, sender: K, now: Instant) -> bool {
        if self.rested_at.len() >= MOST_REMEMBERED {
            self.rested_at.retain(|_, rested| *rested > now);
        }
        let rested = self.rested_at.entry(sender).or_insert(now);
        let next = now.max(*rested) + self.interval;
        let is_allowed = next <= now + self.interval * self.burst;
        if is_allowed {
            *rested = next;
        }
        is_allowed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sender_has_a_burst_and_then_a_steady_rate_whatever_others_do() {
        let mut rate = Rate::new(3, Duration::from_secs(2));
        let start = Instant::now();
        let mut tries = |sender, second| {
            (0..5).filter(|_| rate.allows(sender, start + Duration::from_secs(second))).count()
        };
        assert_eq!(
            [tries('a', 0), tries('a', 1), tries('b', 1), tries('a', 2), tries('a', 60)],
            [3, 0, 3, 1, 3]
        );
    }
}
