//! Late arrivals: more books for a job that is already on paper.

use std::ops::RangeInclusive;

use super::checked::Job;
use super::counts;
use super::options::Options;
use crate::base::error::Result;

impl Options {
    /// The batches that `later` adds, if it is this record with nothing else changed.
    pub(crate) fn arrivals_in<'a>(&self, later: &'a Self) -> Option<&'a [u64]> {
        let mut same = later.clone();
        same.event.late_players = self.event.late_players.clone();
        let before = self.event.late_players.as_deref().unwrap_or_default();
        later.event.late_players.as_deref()?.strip_prefix(before).filter(|_| same == *self)
    }
}

impl Job {
    /// The sheets of the last batch, counted from 1, and its first and last book.
    pub(crate) fn last_batch(&self) -> (RangeInclusive<u64>, (u64, u64)) {
        let first = self.arrangement.batch_starts().next_back().unwrap_or(0);
        let late = self.options.event.late_players.iter().flatten().next_back().copied();
        let players = self.schedule.players;
        (first + 1..=self.arrangement.sheets, (players - late.unwrap_or(players) + 1, players))
    }

    /// Takes more batches into a job that is being played, and is never drawn again.
    pub(crate) fn admit(&mut self, batches: &[u64]) -> Result<()> {
        let mut options = self.options.clone();
        options.event.late_players.get_or_insert_default().extend(batches);
        let first = self.schedule.batches[0].clone();
        self.schedule = counts::with_late_players(first, &options.event, self.deck().strip_length())?;
        self.arrangement = self.arrangement.of(&self.schedule);
        self.options = options;
        Ok(())
    }
}
