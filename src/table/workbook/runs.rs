//! Sets of rows or columns, kept as runs, so that a million in a row cost no more than one.

use std::collections::BTreeMap;
use std::ops::Range;

/// The end of each run, by its start. Runs neither overlap nor touch.
#[derive(Debug, Default)]
pub(super) struct Runs(BTreeMap<u64, u64>);

impl Runs {
    pub(super) fn add(&mut self, mut run: Range<u64>) {
        if run.is_empty() {
            return;
        }
        while let Some((&start, &end)) = self.0.range(..=run.end).next_back()
            && end >= run.start
        {
            self.0.remove(&start);
            run = run.start.min(start)..run.end.max(end);
        }
        self.0.insert(run.start, run.end);
    }

    /// Whether `number` is in the set, and the first number after it of which that is not so.
    pub(super) fn stretch(&self, number: u64) -> (bool, u64) {
        match self.0.range(..=number).next_back() {
            Some((_, &end)) if number < end => (true, end),
            _ => (false, self.0.range(number..).next().map_or(u64::MAX, |(&start, _)| start)),
        }
    }

    pub(super) fn count(&self) -> u64 {
        self.0.iter().map(|(start, end)| end - start).sum()
    }

    /// Each run in words, such as `3` or `7 to 9`.
    pub(super) fn names(&self, name: fn(u64) -> String) -> impl Iterator<Item = String> {
        self.0.iter().map(move |(&start, &end)| match end - start {
            1 => name(start),
            _ => format!("{} to {}", name(start), name(end - 1)),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_join_in_any_order() {
        let mut runs = Runs::default();
        for run in [20..21, 7..9, 3..5, 12..12, 4..7, 1..2] {
            runs.add(run);
        }
        assert_eq!(runs.names(|number| number.to_string()).collect::<Vec<_>>(), ["1", "3 to 8", "20"]);
        assert_eq!(runs.count(), 8);
        assert_eq!([2, 3, 9].map(|number| runs.stretch(number)), [(false, 3), (true, 9), (false, 20)]);
        assert_eq!(runs.stretch(21), (false, u64::MAX));
    }
}
