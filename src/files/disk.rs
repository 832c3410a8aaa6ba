//! Inputs from this computer's file system.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use super::source::{FileKind, Files, ReadSeek};

/// This computer's files, and its installed fonts. Relative paths start at the working folder.
#[derive(Debug, Clone, Copy, Default)]
pub struct DiskFiles;

/// The disk, with the crate's own ways of reading.
pub(crate) const DISK: &dyn Files = &DiskFiles;

impl Files for DiskFiles {
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        Ok(Box::new(File::open(path)?))
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        Ok(match fs::metadata(path)? {
            metadata if metadata.is_file() => FileKind::File(metadata.len()),
            metadata if metadata.is_dir() => FileKind::Folder,
            _ => FileKind::Stream,
        })
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect()
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        real_path(path)
    }

    fn allows_system_fonts(&self) -> bool {
        true
    }
}

/// `path` from the root, with links resolved if it exists. An empty path is the working folder.
pub(crate) fn real_path(path: &Path) -> PathBuf {
    let path = Path::new(".").join(path);
    fs::canonicalize(&path).or_else(|_| std::path::absolute(&path)).unwrap_or(path)
}
