//! Giving staged files their names, and undoing it all if one step fails.

use std::fs::{self, File, TryLockError};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::destination::is_a_folder;
use super::staging::{Staged, unfinished, with_free_name};
use crate::base::error::{Error, Result};
use crate::base::message::message;

/// Another commit takes a few milliseconds. A lock that is held for longer is some other program's.
const LOCK_TRIES: u32 = 1_000;
const LOCK_PAUSE: Duration = Duration::from_millis(2);

pub(super) struct Step {
    /// As the user gave it.
    pub(super) name: PathBuf,
    pub(super) destination: PathBuf,
    pub(super) change: Change,
}

pub(super) enum Change {
    File(Staged),
    /// A synced file. If its name was free when the conditions were checked, it replaces nothing.
    Store(Staged),
    Folder(Staged),
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Remove,
}

/// Checks the `conditions` and takes the `steps`, with no gap for Ctrl-C or another run.
pub(super) fn commit(steps: &[Step], conditions: impl FnOnce() -> Result<()>) -> Result<()> {
    let _turn = steps.iter().find_map(Step::folder).and_then(lock);
    let _no_interruption = unfinished();
    let was_free: Vec<bool> = steps
        .iter()
        .map(|step| matches!(step.change, Change::Store(_)) && !step.destination.exists())
        .collect();
    conditions()?;
    let mut journal = Journal::default();
    for (index, step) in steps.iter().enumerate() {
        if let Err(error) = journal.take(step, was_free[index], index + 1 == steps.len()) {
            return Err(journal.roll_back(error));
        }
    }
    journal.forget();
    Ok(())
}

impl Step {
    fn folder(&self) -> Option<&Path> {
        match &self.change {
            Change::File(staged) | Change::Store(staged) | Change::Folder(staged) => staged.path().parent(),
            Change::Remove => None,
        }
    }
}

/// Makes runs that write into `folder` take turns, where the system can lock a folder.
fn lock(folder: &Path) -> Option<File> {
    let file = File::open(folder).ok()?;
    for _ in 0..LOCK_TRIES {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(LOCK_PAUSE),
            result => return result.ok().map(|()| file),
        }
    }
    None
}

/// What has been done so far.
#[derive(Default)]
struct Journal(Vec<Done>);

enum Done {
    /// The earlier file at `path` is also, or only, at `kept`.
    SetAside {
        path: PathBuf,
        kept: PathBuf,
    },
    Added {
        path: PathBuf,
        staged: PathBuf,
    },
}

impl Journal {
    fn take(&mut self, step: &Step, was_free: bool, is_last: bool) -> Result<()> {
        let path = &step.destination;
        let taken = match &step.change {
            Change::Store(staged) if was_free => self.add_alone(staged.path(), path),
            // Nothing can fail after the last rename, so what it replaces need not be kept.
            Change::File(staged) | Change::Store(staged) if is_last => fs::rename(staged.path(), path),
            Change::File(staged) | Change::Store(staged) => self.put(staged.path(), path),
            Change::Folder(staged) if path.exists() => return self.merge(staged.path(), path),
            Change::Folder(staged) => {
                fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| self.put(staged.path(), path))
            }
            Change::Remove => self.set_aside(path, false),
        };
        taken.map_err(|cause| Error::writing(&step.name, cause))
    }

    fn merge(&mut self, staged: &Path, folder: &Path) -> Result<()> {
        let failed = |cause| Error::writing(folder, cause);
        let names = fs::read_dir(staged).map_err(failed)?.map(|entry| Ok(entry?.file_name()));
        for name in names.collect::<io::Result<Vec<_>>>().map_err(failed)? {
            let path = folder.join(&name);
            self.put(&staged.join(name), &path).map_err(|cause| Error::writing(&path, cause))?;
        }
        Ok(())
    }

    fn put(&mut self, staged: &Path, path: &Path) -> io::Result<()> {
        let existing = fs::symlink_metadata(path).ok();
        if existing.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(is_a_folder());
        }
        if existing.is_some() {
            self.set_aside(path, true)?;
            return fs::rename(staged, path);
        }
        fs::rename(staged, path)?;
        self.0.push(Done::Added { path: path.to_owned(), staged: staged.to_owned() });
        Ok(())
    }

    /// A link, unlike a rename, fails if another run has taken the name. That holds without a lock.
    fn add_alone(&mut self, staged: &Path, path: &Path) -> io::Result<()> {
        match fs::hard_link(staged, path) {
            Ok(()) => {
                self.0.push(Done::Added { path: path.to_owned(), staged: staged.to_owned() });
                let _ = fs::remove_file(staged);
                Ok(())
            }
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {
                Err(io::Error::new(cause.kind(), "another run has just written it"))
            }
            // Memory sticks and some shares have no links.
            Err(_) => self.put(staged, path),
        }
    }

    /// With `stays`, the file keeps its name too where the disk allows, so that a crash loses nothing.
    fn set_aside(&mut self, path: &Path, stays: bool) -> io::Result<()> {
        let (kept, ()) = with_free_name(path.parent().unwrap_or(path), |kept| {
            if stays && fs::hard_link(path, kept).is_ok() {
                Ok(())
            } else if kept.exists() {
                Err(ErrorKind::AlreadyExists.into())
            } else {
                fs::rename(path, kept)
            }
        })?;
        self.0.push(Done::SetAside { path: path.to_owned(), kept });
        Ok(())
    }

    /// Undoes every step, and gives `error` with whatever could not be undone.
    fn roll_back(self, mut error: Error) -> Error {
        for done in self.0.into_iter().rev() {
            let trouble = match done {
                Done::Added { path, staged } => fs::rename(&path, staged)
                    .err()
                    .map(|_| format!("delete {}, which is new", path.display())),
                Done::SetAside { path, kept } => match fs::rename(&kept, &path) {
                    // Renaming one link to a file onto another leaves both.
                    Ok(()) => {
                        let _ = fs::remove_file(kept);
                        None
                    }
                    Err(_) => Some(format!("the earlier {} is now {}", path.display(), kept.display())),
                },
            };
            if let Some(trouble) = trouble {
                let hint = message!("{hint}; {trouble}", hint = error.advice().cloned().unwrap_or_default());
                error = error.with_hint(hint);
            }
        }
        error
    }

    fn forget(self) {
        for done in self.0 {
            if let Done::SetAside { kept, .. } = done {
                let _ = fs::remove_file(kept);
            }
        }
    }
}
