//! The one writer: a command's files appear together, whole, or not at all.
//!
//! Each file is written under a staging name beside its destination. [`Outputs::commit`] gives them
//! all their names, and puts the earlier files back if any step fails. No output may replace an
//! input, another output of the same set, or a file that is the only key to printed cards.

mod commit;
mod destination;
#[cfg(feature = "studio")]
mod leftovers;
#[cfg(feature = "studio")]
mod parts;
mod staging;
mod stored;
#[cfg(test)]
#[cfg(feature = "cli")]
mod tests;

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

#[cfg(feature = "cli")]
pub(crate) use destination::took_standard_output;
pub(crate) use destination::{is_stream, shown};
#[cfg(feature = "studio")]
pub(crate) use leftovers::{earlier_parts, is_numbered, leftovers};
#[cfg(feature = "studio")]
pub(crate) use parts::{named_parts, suffixed};
#[cfg(feature = "cli")]
pub(crate) use staging::abandon_all;
pub(crate) use staging::is_staging_name;
pub(crate) use stored::{CARD_FILE_MAGIC, RECORD_OPENING, Stored};

use crate::base::error::{Error, ErrorKind, Result};
use commit::{Change, Step};
use destination::Destination;
use staging::Staged;

type Condition = Box<dyn Fn() -> Result<()> + Send>;

/// A set of files being written, from any thread. Dropping it uncommitted leaves nothing behind.
#[derive(Default)]
pub(crate) struct Outputs {
    inputs: Vec<PathBuf>,
    /// The inputs with links resolved. Only an output that replaces a file needs them.
    real_inputs: OnceLock<BTreeSet<PathBuf>>,
    pending: Mutex<Pending>,
}

#[derive(Default)]
struct Pending {
    steps: Vec<Step>,
    taken: BTreeSet<PathBuf>,
    conditions: Vec<Condition>,
    /// The files that will make way.
    replaced: Vec<PathBuf>,
}

impl Outputs {
    /// A set that will replace none of `inputs`. Among them, `-` is standard input.
    pub(crate) fn sparing(inputs: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self { inputs: inputs.into_iter().map(Into::into).collect(), ..Self::default() }
    }

    /// Adds the file at `path`, whose bytes `fill` writes. A device, a pipe or `-` gets them at once.
    pub(crate) fn write<T>(&self, path: &Path, fill: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
        self.write_with(path, |file| fill(file).map_err(failure(path)))
    }

    /// As [`Outputs::write`], for a `fill` that words its own errors.
    pub(crate) fn write_with<T>(&self, path: &Path, fill: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
        self.add(path, None, fill)
    }

    pub(crate) fn write_bytes(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.write(path, |file| file.write_all(bytes))
    }

    /// As [`Outputs::write`], for a file that cannot be made again: it is on the disk before it takes
    /// its name. It may replace another of its `kind`, and `fill` may seek.
    #[cfg(feature = "cli")]
    pub(crate) fn store<T>(
        &self,
        path: &Path,
        kind: Stored,
        fill: impl FnOnce(&mut File) -> io::Result<T>,
    ) -> Result<T> {
        self.add(path, Some(kind), |file| fill(file).map_err(failure(path)))
    }

    /// Removes the file at `path` when the set is committed.
    #[cfg(feature = "cli")]
    pub(crate) fn remove(&self, path: &Path) {
        self.push(path, path, Change::Remove);
    }

    /// Adds a folder, which keeps any other files that it has.
    pub(crate) fn folder(&self, path: &Path) -> Result<Folder<'_>> {
        if is_stream(path) {
            return Err(Error::new(format!("several files cannot go to {}", shown(path).display()))
                .with_hint("name a folder"));
        }
        let is_used = path.exists();
        if is_used && !path.is_dir() {
            return Err(failure(path)(io::Error::new(
                io::ErrorKind::NotADirectory,
                "it is a file, not a folder",
            )));
        }
        let beside = path.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new("."));
        let (staged, ()) = Staged::create(beside, |path| fs::create_dir(path)).map_err(failure(path))?;
        let folder = Folder { outputs: self, name: path.to_owned(), staged: staged.path().into(), is_used };
        self.push(path, path, Change::Folder(staged));
        Ok(folder)
    }

    /// Checks `condition` now, and again at the commit, when no other run can come in between.
    #[cfg(feature = "cli")]
    pub(crate) fn require(&self, condition: impl Fn() -> Result<()> + Send + 'static) -> Result<()> {
        condition()?;
        self.pending().conditions.push(Box::new(condition));
        Ok(())
    }

    /// Gives every file its name, in the order in which they were added.
    pub(crate) fn commit(self) -> Result<()> {
        let pending = self.pending.into_inner().unwrap_or_else(PoisonError::into_inner);
        commit::commit(&pending.steps, || pending.conditions.iter().try_for_each(|condition| condition()))
    }

    /// As [`Outputs::commit`], for a run that learns its `inputs` as it goes.
    #[cfg(feature = "cli")]
    pub(crate) fn commit_sparing(self, inputs: impl FnOnce() -> Vec<PathBuf>) -> Result<()> {
        let replaced = std::mem::take(&mut self.pending().replaced);
        if !replaced.is_empty() {
            let guard = Self::sparing(inputs());
            replaced.iter().try_for_each(|path| guard.check_replaceable(path, None))?;
        }
        self.commit()
    }

    fn add<T>(
        &self,
        path: &Path,
        kind: Option<Stored>,
        fill: impl FnOnce(&mut File) -> Result<T>,
    ) -> Result<T> {
        let failed = failure(path);
        let destination = Destination::of(path).map_err(&failed)?;
        self.take(path, &destination)?;
        let Destination::File { real, existing } = destination else {
            let mut stream = destination.open_stream().map_err(&failed)?;
            #[cfg(not(feature = "cli"))]
            let value = fill(&mut stream)?;
            #[cfg(feature = "cli")]
            let value = if kind.is_some() { spool(&mut stream, path, fill)? } else { fill(&mut stream)? };
            close(stream).map_err(failed)?;
            return Ok(value);
        };
        if existing.is_some() {
            self.check_replaceable(path, kind)?;
        }
        let beside = real.parent().unwrap_or(&real);
        let (staged, mut file) = Staged::create(beside, |path| File::create_new(path)).map_err(&failed)?;
        if let Some(permissions) = existing {
            // Some file systems keep no permissions.
            let _ = file.set_permissions(permissions);
        }
        let value = fill(&mut file)?;
        if kind.is_some() {
            sync(&file).map_err(&failed)?;
        }
        close(file).map_err(failed)?;
        self.push(path, &real, if kind.is_some() { Change::Store(staged) } else { Change::File(staged) });
        Ok(value)
    }

    fn take(&self, path: &Path, destination: &Destination) -> Result<()> {
        match destination.identity() {
            Some(identity) if !self.pending().taken.insert(identity.to_owned()) => Err(another_file(path)),
            _ => Ok(()),
        }
    }

    /// Checks that the file at `path` may make way for one of `kind`.
    fn check_replaceable(&self, path: &Path, kind: Option<Stored>) -> Result<()> {
        self.pending().replaced.push(path.into());
        let found = Stored::at(path);
        // A job's own record is both read and written when options change it.
        let is_new_record = found == Some(Stored::Record) && kind == found;
        if !is_new_record && fs::canonicalize(path).is_ok_and(|real| self.real_inputs().contains(&real)) {
            return Err(Error::new(format!(
                "{} is the input, or one of them, and is never replaced",
                path.display()
            ))
            .of_kind(ErrorKind::Protected)
            .with_hint("give the output another name"));
        }
        match found {
            Some(found) if kind != Some(found) => Err(Error::new(format!(
                "{} is {}, and may be the only copy",
                path.display(),
                found.description()
            ))
            .of_kind(ErrorKind::Protected)
            .with_hint("give the output another name, or delete that file yourself")),
            _ => Ok(()),
        }
    }

    fn real_inputs(&self) -> &BTreeSet<PathBuf> {
        self.real_inputs.get_or_init(|| {
            let real =
                |path: &PathBuf| fs::canonicalize(if path == "-" { Path::new("/dev/stdin") } else { path });
            self.inputs.iter().flat_map(real).collect()
        })
    }

    fn push(&self, name: &Path, destination: &Path, change: Change) {
        self.pending().steps.push(Step {
            name: name.to_owned(),
            destination: destination.to_owned(),
            change,
        });
    }

    fn pending(&self) -> MutexGuard<'_, Pending> {
        self.pending.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A folder of an [`Outputs`].
pub(crate) struct Folder<'a> {
    outputs: &'a Outputs,
    name: PathBuf,
    staged: PathBuf,
    is_used: bool,
}

impl Folder<'_> {
    /// Adds the file `name`, whose bytes `fill` writes. The name may start with that of a new folder.
    pub(crate) fn write<T>(&self, name: &str, fill: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
        let path = self.name.join(name);
        if self.is_used && path.is_file() {
            self.outputs.check_replaceable(&path, None)?;
        }
        let write = || {
            if let Some((inner, _)) = name.rsplit_once('/') {
                fs::create_dir_all(self.staged.join(inner))?;
            }
            let mut file = File::create(self.staged.join(name))?;
            let value = fill(&mut file)?;
            close(file)?;
            Ok(value)
        };
        write().map_err(failure(&path))
    }
}

fn failure(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| Error::writing(shown(path), cause)
}

fn another_file(path: &Path) -> Error {
    Error::new(format!("{} is already another file of this job", shown(path).display()))
        .with_hint("choose another name")
}

/// Lets `fill` seek, although `stream` cannot.
#[cfg(feature = "cli")]
fn spool<T>(stream: &mut File, path: &Path, fill: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
    let mut file = tempfile::tempfile().map_err(failure(&std::env::temp_dir()))?;
    let value = fill(&mut file)?;
    io::Seek::rewind(&mut file).and_then(|()| io::copy(&mut file, stream)).map_err(failure(path))?;
    Ok(value)
}

fn sync(file: &File) -> io::Result<()> {
    match file.sync_all() {
        // Some shared folders cannot sync at all.
        Err(cause) if matches!(cause.kind(), io::ErrorKind::Unsupported | io::ErrorKind::InvalidInput) => {
            Ok(())
        }
        result => result,
    }
}

/// A network disk may report a lost write only here, and dropping a file would ignore it.
#[cfg(unix)]
fn close(file: File) -> io::Result<()> {
    Ok(nix::unistd::close(file)?)
}

#[cfg(not(unix))]
fn close(mut file: File) -> io::Result<()> {
    file.flush()
}
