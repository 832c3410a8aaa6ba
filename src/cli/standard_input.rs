//! Standard input as the file `-`, for the options that take it.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use crate::base::error::Result;
use crate::files::{DiskFiles, FileKind, Files, ReadSeek};

/// The disk, with standard input at `-`.
pub(super) struct WithStandardInput;

/// Reads a file or `-`, and gives the name that messages should use for it.
pub(super) fn read_file_or_input<'a>(path: &'a Path, limit: u64, what: &str) -> Result<(Vec<u8>, &'a Path)> {
    let files: &dyn Files = &WithStandardInput;
    Ok((files.read(path, limit, what)?, files.label(path)))
}

pub(super) fn is_standard_input(path: &Path) -> bool {
    path == "-"
}

impl Files for WithStandardInput {
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        if is_standard_input(path) { Ok(Box::new(StandardInput)) } else { DiskFiles.open(path) }
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        if is_standard_input(path) { Ok(FileKind::Stream) } else { DiskFiles.kind(path) }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        DiskFiles.list(folder)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        DiskFiles.real_path(path)
    }

    fn label<'a>(&self, path: &'a Path) -> &'a Path {
        if is_standard_input(path) { Path::new("standard input") } else { path }
    }

    fn allows_system_fonts(&self) -> bool {
        DiskFiles.allows_system_fonts()
    }
}

struct StandardInput;

impl Read for StandardInput {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        io::stdin().read(bytes)
    }
}

impl Seek for StandardInput {
    fn seek(&mut self, _: SeekFrom) -> io::Result<u64> {
        Err(io::ErrorKind::NotSeekable.into())
    }
}
