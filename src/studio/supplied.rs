//! The files of one request. The engine can read nothing else, on the disk or anywhere.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex};

use crate::base::error::Result;
use crate::base::wording::first_few;
use crate::base::workers::lock;
use crate::files::{FileKind, Files, MemoryFiles, ReadSeek};

/// A browser drops most files without their folders, so a path also leads to the one file that has its last name.
#[derive(Default)]
pub(super) struct Supplied {
    files: MemoryFiles,
    /// `None` where several files have the name.
    by_name: BTreeMap<PathBuf, Option<PathBuf>>,
    /// Each path that was opened, and the file that it led to.
    opened: Mutex<BTreeMap<PathBuf, PathBuf>>,
}

impl Supplied {
    pub(super) fn add(&mut self, path: &str, bytes: Arc<[u8]>) {
        let path = self.real_path(path.as_ref());
        let name = PathBuf::from(path.file_name().unwrap_or_default());
        self.by_name.entry(name).and_modify(|only| *only = None).or_insert(Some(path.clone()));
        self.files.insert(&path, bytes);
    }

    fn find<'a>(&'a self, path: &'a Path) -> &'a Path {
        let text = path.to_str().unwrap_or_default();
        let name = Path::new(text.rsplit(['/', '\\']).next().unwrap_or(text));
        match self.by_name.get(name) {
            Some(Some(only)) if self.files.kind(path).is_err() => only,
            _ => path,
        }
    }

    pub(super) fn forget_use(&self) {
        lock(&self.opened).clear();
    }

    /// Says which paths have been taken to mean a file in another folder.
    pub(super) fn guesses(&self) -> Option<String> {
        let opened = lock(&self.opened);
        let guessed = opened.iter().filter(|(asked, found)| asked != found);
        let names = first_few(guessed.map(|(asked, _)| asked.display().to_string()));
        (!names.is_empty())
            .then(|| format!("took the files with the same names, from another folder, for {names}"))
    }

    /// The files that have been opened, each where the job looks for it if that is below its own folder.
    pub(super) fn used(&self) -> Result<BTreeMap<String, Vec<u8>>> {
        let is_below = |path: &Path| path.components().all(|part| matches!(part, Component::Normal(_)));
        let mut used = BTreeMap::new();
        for (asked, found) in lock(&self.opened).clone() {
            let name = [&asked, &found].into_iter().find(|path| is_below(path)).map(PathBuf::as_path);
            let name = name.unwrap_or(found.file_name().unwrap_or_default().as_ref());
            let bytes = (&self.files as &dyn Files).read(&found, super::task::MAX_BYTES, "a file")?;
            used.insert(name.to_string_lossy().replace('\\', "/"), bytes);
        }
        Ok(used)
    }
}

impl Files for Supplied {
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        let found = self.find(path);
        let file = self.files.open(found)?;
        lock(&self.opened).insert(self.real_path(path), self.real_path(found));
        Ok(file)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        self.files.kind(self.find(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        self.files.list(folder)
    }
}
