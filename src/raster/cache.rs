//! A cache that threads share, within a budget of bytes.

use std::hash::Hash;
use std::sync::{Arc, Mutex};

use rustc_hash::{FxHashMap, FxHashSet};

use crate::base::error::Result;
use crate::base::workers::lock;

/// What an entry costs besides its value.
const ENTRY_BYTES: usize = 256;
/// A cache that has dropped so many values stops noting them, and takes its whole budget.
const MOST_FORGOTTEN: usize = 4_096;

pub(super) trait Cached {
    fn bytes(&self) -> usize;

    /// Whether nobody can ask for the value again.
    fn is_orphaned(&self) -> bool {
        false
    }
}

/// `None` records that there is no such value.
impl<V: Cached> Cached for Option<V> {
    fn bytes(&self) -> usize {
        self.as_ref().map_or(0, V::bytes)
    }
}

/// Values must be pure functions of their keys, so that forgetting one changes only the time taken.
pub(super) struct Cache<K, V> {
    state: Mutex<State<K, V>>,
    budget: usize,
}

struct State<K, V> {
    ready: FxHashMap<K, Entry<V>>,
    /// The thread that is making a value holds its lock.
    coming: FxHashMap<K, Arc<Mutex<Option<Arc<V>>>>>,
    /// The budget for now, which grows to the whole when one of the `forgotten` is asked for again.
    limit: usize,
    forgotten: FxHashSet<K>,
    held: usize,
    /// What was held after the last sweep.
    swept: usize,
    clock: u64,
}

struct Entry<V> {
    value: Arc<V>,
    bytes: usize,
    last_use: u64,
}

impl<K: Hash + Eq + Clone, V: Cached> Cache<K, V> {
    pub(super) fn new(budget: usize) -> Self {
        Self::growing(budget, budget)
    }

    /// A cache that keeps to `first` bytes until that proves too few. Values that are used only once
    /// then take each other's memory, which is quicker than new memory.
    pub(super) fn growing(first: usize, budget: usize) -> Self {
        let state = State {
            ready: FxHashMap::default(),
            coming: FxHashMap::default(),
            limit: first,
            forgotten: FxHashSet::default(),
            held: 0,
            swept: 0,
            clock: 0,
        };
        Self { state: Mutex::new(state), budget }
    }

    /// The value for `key`, if it is there.
    pub(super) fn find(&self, key: &K) -> Option<Arc<V>> {
        lock(&self.state).find(key)
    }

    /// Keeps a value that is already made. `key_bytes` is what the key holds on the heap.
    pub(super) fn insert(&self, key: &K, key_bytes: usize, value: V) {
        lock(&self.state).insert(key.clone(), key_bytes, Arc::new(value), self.budget);
    }

    /// The value for `key`. One thread makes it while any others wait, so `make` must not use rayon.
    /// A failure is not kept.
    pub(super) fn get(&self, key: &K, make: impl FnOnce() -> Result<V>) -> Result<Arc<V>> {
        let mut state = lock(&self.state);
        if let Some(value) = state.find(key) {
            return Ok(value);
        }
        let slot = state.coming.entry(key.clone()).or_default().clone();
        drop(state);

        let mut slot = lock(&slot);
        if let Some(value) = &*slot {
            return Ok(value.clone());
        }
        let made = make().map(Arc::new);
        let mut state = lock(&self.state);
        state.coming.remove(key);
        let value = made?;
        *slot = Some(value.clone());
        state.insert(key.clone(), 0, value.clone(), self.budget);
        Ok(value)
    }
}

impl<K: Hash + Eq + Clone, V: Cached> State<K, V> {
    fn find(&mut self, key: &K) -> Option<Arc<V>> {
        self.clock += 1;
        let entry = self.ready.get_mut(key)?;
        entry.last_use = self.clock;
        Some(entry.value.clone())
    }

    fn insert(&mut self, key: K, key_bytes: usize, value: Arc<V>, budget: usize) {
        let bytes = key_bytes + value.bytes() + ENTRY_BYTES;
        if self.forgotten.contains(&key) || self.forgotten.len() > MOST_FORGOTTEN {
            self.limit = budget;
            self.forgotten = FxHashSet::default();
        }
        if self.held + bytes > self.limit.min(2 * self.swept) {
            self.sweep(bytes, self.limit < budget);
        }
        self.clock += 1;
        self.held += bytes;
        if let Some(replaced) = self.ready.insert(key, Entry { value, bytes, last_use: self.clock }) {
            self.held -= replaced.bytes;
        }
    }

    /// Drops orphans. If `wanted` bytes still do not fit, it frees a quarter of the budget as well,
    /// from the entries that have been idle longest.
    fn sweep(&mut self, wanted: usize, may_grow: bool) {
        let budget = self.limit;
        self.ready.retain(|_, entry| !entry.value.is_orphaned());
        self.held = self.ready.values().map(|entry| entry.bytes).sum();
        if self.held + wanted > budget {
            let mut uses: Vec<_> = self.ready.values().map(|entry| (entry.last_use, entry.bytes)).collect();
            uses.sort_unstable();
            let mut dropped_until = 0;
            for (last_use, bytes) in uses {
                if self.held + wanted <= budget / 4 * 3 {
                    break;
                }
                self.held -= bytes;
                dropped_until = last_use;
            }
            for (key, _) in self.ready.extract_if(|_, entry| entry.last_use <= dropped_until) {
                if may_grow {
                    self.forgotten.insert(key);
                }
            }
        }
        self.swept = self.held;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::error::Error;

    struct Kilobyte {
        is_orphaned: bool,
    }

    impl Cached for Kilobyte {
        fn bytes(&self) -> usize {
            1_000 - ENTRY_BYTES
        }

        fn is_orphaned(&self) -> bool {
            self.is_orphaned
        }
    }

    #[test]
    fn the_budget_holds_and_what_is_in_use_stays() {
        let cache = Cache::new(20_000);
        cache.get(&0, || Ok(Kilobyte { is_orphaned: false })).unwrap();
        for key in 1..200 {
            cache.get(&key, || Ok(Kilobyte { is_orphaned: false })).unwrap();
            cache.get(&0, || Err(Error::new("made again"))).unwrap();
            assert!(lock(&cache.state).ready.len() <= 20);
        }
    }

    #[test]
    fn a_cache_grows_only_once_it_has_had_to_make_a_value_twice() {
        let cache = Cache::growing(5_000, 50_000);
        let held_after_a_round = || {
            for key in 0..30 {
                cache.get(&key, || Ok(Kilobyte { is_orphaned: false })).unwrap();
            }
            lock(&cache.state).ready.len()
        };
        assert!(held_after_a_round() <= 5);
        assert_eq!(held_after_a_round(), 30);
    }

    #[test]
    fn orphans_and_failures_are_not_kept() {
        let cache = Cache::new(usize::MAX);
        for key in 0..50 {
            assert!(cache.get(&key, || Err(Error::new("not yet"))).is_err());
            cache.get(&key, || Ok(Kilobyte { is_orphaned: true })).unwrap();
        }
        let state = lock(&cache.state);
        assert_eq!((state.ready.len(), state.coming.len()), (1, 0));
    }
}
