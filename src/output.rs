//! Files and folders that appear whole or not at all.
//!
//! Everything is written under a hidden name beside its destination, then renamed. Dropping an
//! output that was not committed removes it, and so does [`abandon_all`] on Ctrl-C.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::error::{Error, Result};

static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished output, then runs `last`, during which nothing can be committed.
pub(crate) fn abandon_all(last: impl FnOnce()) {
    let paths = unfinished();
    paths.iter().for_each(|path| remove(path));
    last();
}

fn remove(path: &Path) {
    if fs::remove_file(path).is_err() {
        // Workers may still be adding files; once the folder has moved they cannot.
        let moved = path.with_extension("gone");
        let path = if fs::rename(path, &moved).is_ok() { &moved } else { path };
        let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_dir_all(path));
    }
}

/// A hidden file or folder that is removed unless it is renamed first.
struct Staged(PathBuf);

impl Staged {
    fn create<T>(folder: &Path, make: impl Fn(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        let mut paths = unfinished();
        loop {
            let count = COUNT.fetch_add(1, Ordering::Relaxed);
            let path = folder.join(format!(".dauber-{}-{count}.part", std::process::id()));
            match make(&path) {
                Ok(made) => {
                    paths.push(path.clone());
                    return Ok((Self(path), made));
                }
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(cause),
            }
        }
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let mut paths = unfinished();
        if self.0.exists() {
            remove(&self.0);
        }
        paths.retain(|path| *path != self.0);
    }
}

fn parent_of(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}

/// A file being written. It takes its name in [`OutputFile::commit`].
pub(crate) struct OutputFile {
    file: File,
    written: Written,
}

/// A complete file that still has its hidden name.
pub(crate) struct Written {
    name: PathBuf,
    /// The hidden file and its destination; devices and pipes are written directly.
    staged: Option<(Staged, PathBuf)>,
}

impl OutputFile {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        Self::open(path).map_err(|cause| Error::writing(path, &cause))
    }

    fn open(path: &Path) -> io::Result<Self> {
        let name = path.to_owned();
        let existing = fs::metadata(path).ok();
        let destination = match &existing {
            Some(metadata) if !metadata.is_file() => {
                let file = File::options().write(true).open(path)?;
                return Ok(Self { file, written: Written { name, staged: None } });
            }
            Some(metadata) if metadata.permissions().readonly() => {
                return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
            }
            // A link stays a link: the file behind it is replaced.
            Some(_) => fs::canonicalize(path)?,
            None => name.clone(),
        };
        let (staged, file) = Staged::create(parent_of(&destination), |path| File::create_new(path))?;
        if let Some(metadata) = existing {
            // Some file systems keep no permissions.
            let _ = file.set_permissions(metadata.permissions());
        }
        Ok(Self { file, written: Written { name, staged: Some((staged, destination)) } })
    }

    /// A file that holds `bytes`, ready to commit.
    pub(crate) fn holding(path: &Path, bytes: &[u8]) -> Result<Written> {
        let mut output = Self::create(path)?;
        output.write_all(bytes).map_err(|cause| output.error(&cause))?;
        Ok(output.close())
    }

    /// The open file, for writers that seek or sync.
    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Describes a failed write to this file.
    pub(crate) fn error(&self, cause: &io::Error) -> Error {
        Error::writing(&self.written.name, cause)
    }

    /// Ends the writing, for a file that is committed together with others.
    pub(crate) fn close(self) -> Written {
        self.written
    }

    pub(crate) fn commit(self) -> Result<()> {
        commit_together(vec![self.close()])
    }
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

/// Gives each file its name, in order, with no gap for Ctrl-C between them.
pub(crate) fn commit_together(files: Vec<Written>) -> Result<()> {
    let held = unfinished();
    let result = files.iter().try_for_each(|file| match &file.staged {
        Some((staged, destination)) => {
            fs::rename(&staged.0, destination).map_err(|cause| Error::writing(&file.name, &cause))
        }
        None => Ok(()),
    });
    drop(held);
    result
}

/// Writes a whole file in one step.
pub(crate) fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    commit_together(vec![OutputFile::holding(path, bytes)?])
}

/// A set of files being written into one folder, from any thread. Other files there are kept.
pub(crate) struct OutputFolder {
    destination: PathBuf,
    staged: Staged,
}

impl OutputFolder {
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let make = || {
            if path.exists() && !path.is_dir() {
                return Err(io::Error::new(ErrorKind::NotADirectory, "it is a file, not a folder"));
            }
            let beside = path.ancestors().find(|folder| folder.exists()).unwrap_or(Path::new(""));
            Staged::create(beside, |path| fs::create_dir(path))
        };
        let (staged, ()) = make().map_err(|cause| Error::writing(path, &cause))?;
        Ok(Self { destination: path.to_owned(), staged })
    }

    /// Adds the file `name`, whose bytes `fill` writes.
    pub(crate) fn add<T>(&self, name: &str, fill: impl FnOnce(&mut File) -> io::Result<T>) -> Result<T> {
        File::create(self.staged.0.join(name))
            .and_then(|mut file| fill(&mut file))
            .map_err(|cause| Error::writing(&self.destination.join(name), &cause))
    }

    pub(crate) fn commit(self) -> Result<()> {
        let held = unfinished();
        let result = self.move_in().map_err(|cause| Error::writing(&self.destination, &cause));
        drop(held);
        result
    }

    fn move_in(&self) -> io::Result<()> {
        if !self.destination.exists() {
            fs::create_dir_all(parent_of(&self.destination))?;
            return fs::rename(&self.staged.0, &self.destination);
        }
        let names = fs::read_dir(&self.staged.0)?.map(|entry| Ok(entry?.file_name()));
        let names: Vec<OsString> = names.collect::<io::Result<_>>()?;
        if let Some(name) = names.iter().find(|name| self.destination.join(name).is_dir()) {
            return Err(io::Error::other(format!("{} in it is a folder", name.display())));
        }
        names.iter().try_for_each(|name| fs::rename(self.staged.0.join(name), self.destination.join(name)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_uncommitted_file_leaves_nothing_and_spares_the_old_one() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.pdf");
        write_file(&path, b"old").unwrap();
        drop(OutputFile::holding(&path, b"new").unwrap());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }

    #[test]
    fn a_folder_appears_on_commit_and_keeps_other_files() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("deep/out");
        for name in ["a", "b"] {
            let output = OutputFolder::create(&path).unwrap();
            output.add(name, |file| file.write_all(b"x")).unwrap();
            assert!(!path.join(name).exists());
            output.commit().unwrap();
        }
        assert_eq!(fs::read_dir(&path).unwrap().count(), 2);
    }
}
