//! A `Files` that remembers what has been asked of it, so that a run knows all its inputs.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::source::{FileKind, Files, ReadSeek};

pub(crate) struct Recorder<T> {
    files: Box<dyn Files>,
    look: fn(&Path) -> T,
    seen: Mutex<BTreeMap<PathBuf, T>>,
}

impl<T: Clone> Recorder<T> {
    /// It calls `look` with each path before its first use.
    pub(crate) fn new(files: impl Files + 'static, look: fn(&Path) -> T) -> Self {
        Self { files: Box::new(files), look, seen: Mutex::default() }
    }

    /// Every path that has been opened or looked for, whether or not anything was there.
    pub(crate) fn seen(&self) -> BTreeMap<PathBuf, T> {
        self.lock().clone()
    }

    fn noted(&self, path: &Path) -> &dyn Files {
        let mut seen = self.lock();
        if !seen.contains_key(path) {
            seen.insert(path.into(), (self.look)(path));
        }
        &*self.files
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<PathBuf, T>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T: Clone + Send> Files for Recorder<T> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        self.noted(path).open(path)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.noted(path).kind(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.noted(folder).list(folder)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        self.files.real_path(path)
    }

    fn label<'a>(&self, path: &'a Path) -> &'a Path {
        self.files.label(path)
    }

    fn allows_system_fonts(&self) -> bool {
        self.files.allows_system_fonts()
    }
}
