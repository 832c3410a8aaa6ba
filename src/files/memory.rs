//! Inputs held in memory, for servers, tests and the browser.

use std::collections::BTreeMap;
use std::fmt;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::source::{FileKind, Files, ReadSeek};

/// Files in memory, under paths of your choosing. A folder exists if a file lies below it.
/// Nothing else can be read through it: neither the disk nor installed fonts.
#[derive(Clone, Default)]
pub struct MemoryFiles(BTreeMap<PathBuf, Arc<[u8]>>);

impl MemoryFiles {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a file, in place of any that has its path.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, bytes: impl Into<Vec<u8>>) -> Self {
        self.insert(path.as_ref(), bytes.into().into());
        self
    }

    pub(crate) fn insert(&mut self, path: &Path, bytes: Arc<[u8]>) {
        self.0.insert(self.real_path(path), bytes);
    }

    /// The paths of all files at or below `real`, from there. Paths sort by their parts, so these lie together.
    fn below<'a>(&'a self, real: &'a Path) -> impl Iterator<Item = &'a Path> {
        self.0.range(real.to_owned()..).map_while(move |(path, _)| path.strip_prefix(real).ok())
    }
}

impl Files for MemoryFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        match self.0.get(&self.real_path(path)) {
            Some(bytes) => Ok(Box::new(Cursor::new(bytes.clone()))),
            None => self.kind(path).and(Err(io::ErrorKind::IsADirectory.into())),
        }
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        let real = self.real_path(path);
        match self.0.get(&real) {
            Some(bytes) => Ok(FileKind::File(bytes.len() as u64)),
            None if self.below(&real).next().is_some() => Ok(FileKind::Folder),
            None => Err(io::Error::new(io::ErrorKind::NotFound, "no such file or directory")),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        if self.kind(folder)? != FileKind::Folder {
            return Err(io::ErrorKind::NotADirectory.into());
        }
        let real = self.real_path(folder);
        let names = self.below(&real).filter_map(|rest| rest.components().next());
        let mut paths: Vec<PathBuf> = names.map(|name| folder.join(name)).collect();
        paths.dedup();
        Ok(paths)
    }
}

impl fmt::Debug for MemoryFiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::DiskFiles;

    #[test]
    fn memory_answers_as_the_disk_does() {
        let root = tempfile::tempdir().unwrap();
        let mut memory = MemoryFiles::new();
        for name in ["art/a.png", "art/old/b.png", "art/old/c.png", "art.txt", "art-2/d.png"] {
            let path = root.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(&path, name).unwrap();
            memory = memory.with(path, name);
        }
        for name in ["", "art", "art/", "./art/old/../a.png", "art/old", "art.txt", "ar", "art/none"] {
            let path = root.path().join(name);
            let answers = |files: &dyn Files| {
                let mut listed = files.list(&path).map_err(|cause| cause.kind());
                for paths in listed.iter_mut() {
                    paths.sort();
                }
                let read = files.read(&path, 9, "a test").map_err(|error| error.kind());
                (files.kind(&path).ok(), listed, read)
            };
            assert_eq!(answers(&memory), answers(&DiskFiles), "{name}");
        }
    }
}
