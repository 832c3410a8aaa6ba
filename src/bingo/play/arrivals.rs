//! Noticing that books have been added to the job record while its games are being called.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::base::error::{Error, Result};
use crate::bingo::job::{Job, Options};
use crate::files::SharedFiles;
use crate::files::encoding::Decoding;

pub(super) struct RecordWatch {
    path: PathBuf,
    /// The record as the job was made from it.
    known: Options,
    /// Its time and size when it was last read.
    seen: Option<(SystemTime, u64)>,
}

fn read(path: &Path) -> Result<Options> {
    Options::from_file(SharedFiles::default(), path, &Decoding::default())
}

impl RecordWatch {
    /// `None` unless `job` has the players of a job record.
    pub(super) fn of(job: &Job) -> Option<Self> {
        let own = job.options();
        let path = own.reading.job_file.clone()?;
        let mut known = read(&path).ok().filter(|record| record.version.is_some())?;
        // The record may have grown since the job was read.
        known.event.late_players = own.event.late_players.clone();
        let is_same = (known.event.players, known.event.cards) == (own.event.players, own.event.cards);
        is_same.then_some(Self { path, known, seen: None })
    }

    /// The batches of players that are new. A record that has changed in another way is an error, once.
    pub(super) fn arrivals(&mut self) -> Result<Vec<u64>> {
        let now = self.path.metadata().and_then(|file| Ok((file.modified()?, file.len()))).ok();
        if now.is_none() || std::mem::replace(&mut self.seen, now) == now {
            return Ok(Vec::new());
        }
        let record = read(&self.path)?;
        if record == self.known {
            return Ok(Vec::new());
        }
        let batches = self.known.arrivals_in(&record).map(<[u64]>::to_vec).ok_or_else(|| {
            Error::new(format!("{} has changed, and not only by late arrivals", self.path.display()))
                .with_hint("start the caller again to play by it")
        })?;
        self.known = record;
        Ok(batches)
    }
}
