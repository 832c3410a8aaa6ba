//! The names that outputs have until they are complete, and removing what was never finished.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// It has no dot in front: Samba would mark the file as hidden, and the mark outlives a rename.
const PREFIX: &str = "dauber-";
const SUFFIX: &str = ".part";

static UNFINISHED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());

/// While this is held, nothing is staged or abandoned.
pub(super) fn unfinished() -> MutexGuard<'static, BTreeSet<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every unfinished output, then runs `last`, during which nothing can be committed.
#[cfg(feature = "cli")]
pub(crate) fn abandon_all(last: impl FnOnce()) {
    let paths = unfinished();
    for path in paths.iter() {
        remove(path);
    }
    last();
}

/// Whether `name` is that of an unfinished output, of this release or an earlier one.
pub(crate) fn is_staging_name(name: &str) -> bool {
    name.trim_start_matches('.').starts_with(PREFIX) && name.ends_with(SUFFIX)
}

/// Calls `make` with new staging names in `folder` until one is free.
pub(super) fn with_free_name<T>(
    folder: &Path,
    make: impl Fn(&Path) -> io::Result<T>,
) -> io::Result<(PathBuf, T)> {
    static COUNT: AtomicU32 = AtomicU32::new(0);
    // WebAssembly has no processes, and panics if asked.
    let process = if cfg!(target_family = "wasm") { 0 } else { std::process::id() };
    loop {
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let path = folder.join(format!("{PREFIX}{process}-{count}{SUFFIX}"));
        match make(&path) {
            Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
            made => return Ok((path, made?)),
        }
    }
}

fn remove(path: &Path) {
    if fs::remove_file(path).is_err_and(|cause| cause.kind() != ErrorKind::NotFound) {
        // Workers may still be adding files; once the folder has moved they cannot.
        let moved = path.with_extension("gone");
        let path = if fs::rename(path, &moved).is_ok() { &moved } else { path };
        let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_dir_all(path));
    }
}

/// A file or folder that is removed unless it is renamed first.
pub(super) struct Staged(PathBuf);

impl Staged {
    pub(super) fn create<T>(folder: &Path, make: impl Fn(&Path) -> io::Result<T>) -> io::Result<(Self, T)> {
        let mut paths = unfinished();
        let (path, made) = with_free_name(folder, make)?;
        paths.insert(path.clone());
        Ok((Self(path), made))
    }

    pub(super) fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Staged {
    fn drop(&mut self) {
        let mut paths = unfinished();
        remove(&self.0);
        paths.remove(&self.0);
    }
}
