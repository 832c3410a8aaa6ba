//! Numbered tasks shared between rayon's threads, in bounded memory.

use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::base::error::{Error, Result};

/// How many bytes of finished results may wait for an earlier one, for each thread.
const MOST_BYTES_WAITING: usize = 1 << 20;
/// How long helpers wait for the rest, who may be at other work.
const MOST_MUSTERING: Duration = Duration::from_millis(10);

thread_local! {
    /// Whether this thread is in the middle of a task.
    static IS_BUSY: Cell<bool> = const { Cell::new(false) };
}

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
        let was_busy = IS_BUSY.replace(true);
        let _leave = OnDrop(|| {
            IS_BUSY.set(was_busy);
            // There are no tasks left, unless one has panicked.
            next.fetch_max(count, Ordering::Relaxed);
        });
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            if index >= count {
                return;
            }
            if let Err(error) = task(own.get_or_insert_with(&state), index) {
                next.fetch_max(count, Ordering::Relaxed);
                let mut failure = lock(&failure);
                if failure.as_ref().is_none_or(|(earlier, _)| index < *earlier) {
                    *failure = Some((index, error));
                }
            }
        }
    };
    let helpers = count.min(rayon::current_num_threads() as u64).saturating_sub(1);
    let muster = Muster { roll: Mutex::new(Some(helpers)), closed: Condvar::new() };
    rayon::in_place_scope(|scope| {
        for _ in 0..helpers {
            scope.spawn(|_| {
                if muster.admits(!IS_BUSY.get() && next.load(Ordering::Relaxed) < count) {
                    work();
                }
            });
        }
        work();
    });
    failure.into_inner().unwrap_or_else(PoisonError::into_inner).map_or(Ok(()), |(_, error)| Err(error))
}

/// Has the helpers of a run start together, or not at all.
///
/// A thread that waits in rayon picks up other jobs. If it became a helper on top of a task, or of a piece
/// that a task has given to rayon, its own tasks could wait for ever for the one underneath. It knows when
/// it is in a task, but not when it holds a piece. The calling thread's pieces queue behind the helpers' jobs,
/// so no thread can hold one until a helper has begun, and after that none is admitted.
struct Muster {
    /// How many helpers have yet to report, until the roll is closed.
    roll: Mutex<Option<u64>>,
    closed: Condvar,
}

impl Muster {
    /// Reports a helper, and says whether it may work.
    fn admits(&self, is_able: bool) -> bool {
        let mut roll = lock(&self.roll);
        let Some(missing) = roll.map(|missing| missing - 1) else { return false };
        *roll = Some(missing);
        if missing > 0 {
            if !is_able {
                return false;
            }
            let waited = self.closed.wait_timeout_while(roll, MOST_MUSTERING, |roll| roll.is_some());
            roll = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        *roll = None;
        self.closed.notify_all();
        is_able
    }
}

/// As [`for_each`], and hands the results to `consume` in task order. A thread that is ahead
/// waits while the results in the queue, by `weight`, take too many bytes.
pub(crate) fn in_order<S, T: Send>(
    count: u64,
    state: impl Fn() -> S + Sync,
    task: impl Fn(&mut S, u64) -> Result<T> + Sync,
    weight: impl Fn(&T) -> usize + Sync,
    consume: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let most_waiting = MOST_BYTES_WAITING * rayon::current_num_threads();
    let queue = Mutex::new(Queue { due: 0, waiting: BTreeMap::new(), bytes: 0, failed: false, sleepers: 0 });
    let consume = Mutex::new(consume);
    let moved = Condvar::new();
    for_each(count, state, |own, index| {
        // The others would wait for ever for a task that is never finished.
        let _release = OnDrop(|| {
            if std::thread::panicking() {
                lock(&queue).failed = true;
                moved.notify_all();
            }
        });
        let wake = |queue: &Queue<T>| {
            if queue.sleepers > 0 {
                moved.notify_all();
            }
        };
        let fail = |error| {
            lock(&queue).failed = true;
            moved.notify_all();
            error
        };
        let value = task(own, index).map_err(fail)?;
        let bytes = size_of::<(u64, usize, T)>() + weight(&value);
        let mut held = lock(&queue);
        held.bytes += bytes;
        held.waiting.insert(index, (bytes, value));
        // While one thread consumes, the result that is due is out of the queue. So the others leave
        // theirs and go on, rather than sleep.
        while let Some((bytes, value)) = held.take_due() {
            drop(held);
            let consumed = lock(&consume)(value);
            consumed.map_err(fail)?;
            held = lock(&queue);
            held.bytes -= bytes;
            held.due += 1;
            wake(&held);
        }
        held.sleepers += 1;
        let waited =
            moved.wait_while(held, |queue| !queue.failed && index >= queue.due && queue.bytes > most_waiting);
        waited.unwrap_or_else(PoisonError::into_inner).sleepers -= 1;
        Ok(())
    })
}

/// What dauber guards is never left half changed, so a lock that a panic has held is still good.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

struct OnDrop<F: Fn()>(F);

impl<F: Fn()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}

struct Queue<T> {
    due: u64,
    /// Each result, after its size in bytes.
    waiting: BTreeMap<u64, (usize, T)>,
    bytes: usize,
    failed: bool,
    /// The threads that wait for room. Waking none would still be a system call.
    sleepers: usize,
}

impl<T> Queue<T> {
    fn take_due(&mut self) -> Option<(usize, T)> {
        self.waiting.remove(&self.due)
    }
}

/// Lets the tasks of one run do one step each in task order, and the rest of their work at once.
#[derive(Default)]
pub(crate) struct Turns {
    line: Mutex<Line>,
    moved: Condvar,
}

#[derive(Default)]
struct Line {
    due: u64,
    /// Later tasks that have given up their turns.
    passed: BTreeSet<u64>,
    waiting: usize,
}

/// One task's place in line. A task that has no need of it, or fails, drops it and waits for nobody.
pub(crate) struct Turn<'a> {
    turns: &'a Turns,
    index: u64,
}

impl Turns {
    /// Every task must ask for its turn before it does anything that can fail.
    pub(crate) fn of(&self, index: u64) -> Turn<'_> {
        Turn { turns: self, index }
    }
}

impl Turn<'_> {
    /// Does `step` after that of each earlier task.
    pub(crate) fn take<T>(self, step: impl FnOnce() -> T) -> T {
        let mut line = lock(&self.turns.line);
        line.waiting += 1;
        let waited = self.turns.moved.wait_while(line, |line| line.due != self.index);
        waited.unwrap_or_else(PoisonError::into_inner).waiting -= 1;
        step()
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        let Line { due, passed, waiting } = &mut *lock(&self.turns.line);
        passed.insert(self.index);
        while passed.remove(due) {
            *due += 1;
        }
        if *waiting > 0 {
            self.turns.moved.notify_all();
        }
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
        on_five_threads(|| in_order(2_000, || (), |(), index| Ok(index), |_| 0, keep)).unwrap();
        assert!(seen.into_iter().eq(0..2_000));
    }

    #[test]
    fn heavy_results_do_not_pile_up_behind_a_slow_one() {
        let started = AtomicU64::new(0);
        let task = |(): &mut (), index| {
            started.fetch_add(1, Ordering::Relaxed);
            if index == 0 {
                std::thread::sleep(Duration::from_millis(50));
                assert!(started.load(Ordering::Relaxed) <= 5);
            }
            Ok(())
        };
        on_five_threads(|| in_order(100, || (), task, |()| 1 << 30, Ok)).unwrap();
    }

    #[test]
    fn turns_are_taken_in_order_by_tasks_that_use_rayon_themselves() {
        use rayon::prelude::*;
        let run = |_| {
            let turns = Turns::default();
            let seen = Mutex::new(Vec::new());
            let task = |(): &mut (), index| {
                let turn = turns.of(index);
                let sum: u64 = (0..1_000u64).into_par_iter().sum();
                if index % 3 == 0 {
                    turn.take(|| seen.lock().unwrap().push(index));
                }
                Ok(sum)
            };
            in_order(200, || (), task, |_| 0, |_| Ok(())).unwrap();
            seen.into_inner().unwrap().into_iter().eq((0..200).step_by(3))
        };
        assert!(on_five_threads(|| (0..20).into_par_iter().all(run)));
    }

    #[test]
    fn a_panic_reaches_the_caller_and_leaves_no_thread_waiting() {
        for (bad_task, bad_result) in [(40, u64::MAX), (u64::MAX, 40)] {
            let task = |(): &mut (), index| if index == bad_task { panic!("task") } else { Ok(index) };
            let consume = |index| if index == bad_result { panic!("result") } else { Ok(()) };
            let run = || on_five_threads(|| in_order(u64::MAX / 2, || (), task, |_| 0, consume));
            assert!(std::panic::catch_unwind(run).is_err());
        }
    }

    #[test]
    fn the_first_failure_is_the_one_reported() {
        let task =
            |(): &mut (), index| if index >= 700 { Err(Error::new(format!("{index}"))) } else { Ok(()) };
        let error = on_five_threads(|| in_order(2_000, || (), task, |()| 0, Ok)).unwrap_err();
        assert_eq!(error.message(), "700");
    }
}
