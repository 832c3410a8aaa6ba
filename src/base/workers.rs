//! Numbered tasks shared between rayon's threads, in bounded memory.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use crate::base::error::{Error, Result};

/// Runs tasks `0..count`, started in order. Each thread keeps one `state` for all its tasks.
/// On failure no more tasks start, and the error is that of the lowest task that failed.
pub(crate) fn for_each<S>(
    count: u64,
    state: impl Fn() -> S + Sync,
    task: impl Fn(&mut S, u64) -> Result<()> + Sync,
) -> Result<()> {
    let next = AtomicU64::new(0);
    let failure: Mutex<Option<(u64, Error)>> = Mutex::new(None);
    let work = || {
        let mut own = None;
        let _stop = OnPanic(|| _ = next.fetch_max(count, Ordering::Relaxed));
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                return;
            }
            if let Err(error) = task(own.get_or_insert_with(&state), index) {
                next.fetch_max(count, Ordering::Relaxed);
                let mut failure = failure.lock().unwrap_or_else(PoisonError::into_inner);
                if failure.as_ref().is_none_or(|(earlier, _)| index < *earlier) {
                    *failure = Some((index, error));
                }
            }
        }
    };
    rayon::in_place_scope(|scope| {
        for _ in 1..count.min(rayon::current_num_threads() as u64) {
            scope.spawn(|_| work());
        }
        work();
    });
    failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), |(_, error)| Err(error))
}

/// As [`for_each`], and hands the results to `consume` in task order.
///
/// Threads wait for one another here, so `task` must not itself use rayon.
pub(crate) fn in_order<S, T: Send>(
    count: u64,
    state: impl Fn() -> S + Sync,
    task: impl Fn(&mut S, u64) -> Result<T> + Sync,
    consume: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let most_waiting = 8 * rayon::current_num_threads() as u64;
    let queue = Mutex::new(Queue { due: 0, waiting: BTreeMap::new(), failed: false, consume });
    let moved = Condvar::new();
    for_each(count, state, |own, index| {
        // The others would wait for ever for a task that is never finished.
        let _release = OnPanic(|| {
            queue.lock().unwrap_or_else(PoisonError::into_inner).failed = true;
            moved.notify_all();
        });
        let result = task(own, index);
        let mut queue = queue.lock().unwrap_or_else(PoisonError::into_inner);
        let result = result.and_then(|value| queue.offer(index, value));
        queue.failed |= result.is_err();
        moved.notify_all();
        drop(moved.wait_while(queue, |queue| !queue.failed && index > queue.due + most_waiting));
        result
    })
}

/// Runs its closure if it is dropped by a panic, which rayon then passes on to the caller.
struct OnPanic<F: Fn()>(F);

impl<F: Fn()> Drop for OnPanic<F> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            (self.0)();
        }
    }
}

struct Queue<T, F> {
    due: u64,
    waiting: BTreeMap<u64, T>,
    failed: bool,
    consume: F,
}

impl<T, F: FnMut(T) -> Result<()>> Queue<T, F> {
    fn offer(&mut self, index: u64, value: T) -> Result<()> {
        self.waiting.insert(index, value);
        while let Some(value) = self.waiting.remove(&self.due) {
            (self.consume)(value)?;
            self.due += 1;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn on_five_threads<T: Send>(run: impl FnOnce() -> T + Send) -> T {
        rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap().install(run)
    }

    #[test]
    fn results_arrive_in_order() {
        let mut seen = Vec::new();
        let keep = |index| {
            seen.push(index);
            Ok(())
        };
        on_five_threads(|| in_order(2_000, || (), |(), index| Ok(index), keep)).unwrap();
        assert!(seen.into_iter().eq(0..2_000));
    }

    #[test]
    fn a_panic_reaches_the_caller_and_leaves_no_thread_waiting() {
        for (bad_task, bad_result) in [(40, u64::MAX), (u64::MAX, 40)] {
            let task = |(): &mut (), index| if index == bad_task { panic!("task") } else { Ok(index) };
            let consume = |index| if index == bad_result { panic!("result") } else { Ok(()) };
            let run = || on_five_threads(|| in_order(u64::MAX / 2, || (), task, consume));
            assert!(std::panic::catch_unwind(run).is_err());
        }
    }

    #[test]
    fn the_first_failure_is_the_one_reported() {
        let task =
            |(): &mut (), index| if index >= 700 { Err(Error::new(format!("{index}"))) } else { Ok(()) };
        let error = on_five_threads(|| in_order(2_000, || (), task, Ok)).unwrap_err();
        assert_eq!(error.message(), "700");
    }
}
