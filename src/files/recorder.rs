//! A `Files` that remembers what has been asked of it, so that a run knows all its inputs.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::source::{FileKind, Files, ReadSeek};

pub(crate) struct Recorder {
    files: Box<dyn Files>,
    paths: Mutex<BTreeSet<PathBuf>>,
}

impl Recorder {
    pub(crate) fn new(files: impl Files + 'static) -> Self {
        Self { files: Box::new(files), paths: Mutex::default() }
    }

    /// Every path that has been opened or looked for, whether or not anything was there.
    pub(crate) fn paths(&self) -> Vec<PathBuf> {
        self.lock().iter().cloned().collect()
    }

    fn noted(&self, path: &Path) -> &dyn Files {
        let mut paths = self.lock();
        if !paths.contains(path) {
            paths.insert(path.into());
        }
        &*self.files
    }

    fn lock(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.paths.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Files for Recorder {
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
