//! A cache that threads share, within a budget of bytes.

use std::hash::Hash;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rustc_hash::FxHashMap;

type Entry<V> = Arc<OnceLock<Arc<V>>>;

/// Values must be pure functions of their keys, so that forgetting one changes only the time taken.
pub(super) struct Cache<K, V> {
    entries: Mutex<FxHashMap<K, Entry<V>>>,
    held: AtomicUsize,
    budget: usize,
}

impl<K: Hash + Eq + Clone, V> Cache<K, V> {
    pub(super) fn new(budget: usize) -> Self {
        Self { entries: Mutex::default(), held: AtomicUsize::new(0), budget }
    }

    /// The value for `key`. One thread makes it while any others wait.
    pub(super) fn get(&self, key: &K, bytes: impl Fn(&V) -> usize, make: impl FnOnce() -> V) -> Arc<V> {
        const ENTRY_BYTES: usize = 256;
        let mut entries = self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = entries.get(key).cloned().unwrap_or_else(|| {
            if self.held.load(Ordering::Relaxed) > self.budget {
                entries.clear();
                self.held.store(0, Ordering::Relaxed);
            }
            entries.entry(key.clone()).or_default().clone()
        });
        drop(entries);
        let value = entry.get_or_init(|| {
            let value = make();
            self.held.fetch_add(bytes(&value) + ENTRY_BYTES, Ordering::Relaxed);
            Arc::new(value)
        });
        value.clone()
    }
}
