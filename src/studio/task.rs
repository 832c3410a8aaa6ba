//! A request that takes a while: telling of its progress, stopping it, and bounding what it makes.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::base::error::{Error, Result};
use crate::base::wording::file_size;
use crate::merge::Progress;

/// The most that one request may read, and the most that it may make. A browser holds all of both in memory.
pub(super) const MAX_BYTES: u64 = 500_000_000;

pub(super) struct Task<'a> {
    /// Hears a percentage, and says whether anyone still waits.
    report: &'a (dyn Fn(u8) -> bool + Sync),
    total: AtomicU64,
    done: AtomicU64,
    bytes: AtomicU64,
    is_abandoned: AtomicBool,
}

impl<'a> Task<'a> {
    pub(super) fn new(report: &'a (dyn Fn(u8) -> bool + Sync)) -> Self {
        let (total, done, bytes, is_abandoned) = Default::default();
        Self { report, total, done, bytes, is_abandoned }
    }

    /// Counts so many more bytes of output. It fails if the task must stop.
    pub(super) fn admit(&self, bytes: usize) -> Result<()> {
        if self.is_abandoned.load(Ordering::Relaxed) {
            return Err(Error::new("the job was cancelled"));
        }
        if self.bytes.fetch_add(bytes as u64, Ordering::Relaxed) + bytes as u64 > MAX_BYTES {
            let message = format!("the result is over the studio's limit of {}", file_size(MAX_BYTES));
            return Err(
                Error::too_large(message).with_hint("make it in parts, or take the job to the command line")
            );
        }
        Ok(())
    }

    /// The file that `write` fills, and what it returns.
    pub(super) fn file<T>(&self, write: impl FnOnce(&mut Output) -> Result<T>) -> Result<(Vec<u8>, T)> {
        let mut output = Output { task: self, bytes: Vec::new() };
        let written = write(&mut output);
        // The reason for a refusal is lost in a writer's own wording.
        self.admit(0)?;
        Ok((output.bytes, written?))
    }
}

impl Progress for Task<'_> {
    fn start(&self, total: u64, _: &str) {
        self.total.store(total, Ordering::Relaxed);
        self.done.store(0, Ordering::Relaxed);
    }

    fn advance(&self, done: u64) {
        let total = self.total.load(Ordering::Relaxed).max(1);
        let before = self.done.fetch_add(done, Ordering::Relaxed);
        // Reporting ten times for each hundredth notices a cancel soon.
        let step = |done: u64| done.min(total) * 1_000 / total;
        if step(before + done) > step(before) && !(self.report)((step(before + done) / 10) as u8) {
            self.is_abandoned.store(true, Ordering::Relaxed);
        }
    }
}

pub(super) struct Output<'a> {
    task: &'a Task<'a>,
    bytes: Vec<u8>,
}

impl Write for Output<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.task.admit(bytes.len()).map_err(io::Error::other)?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
