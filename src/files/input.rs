//! Reading users' files: bounded in size.

use std::path::Path;

use super::{DiskFiles, Files, read_stream};
use crate::base::error::Result;

/// Reads a whole file from the disk. New code takes a `&dyn Files` and calls its `read`.
pub(crate) fn read_file(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    <dyn Files>::read(&DiskFiles, path, limit, what)
}

/// As [`read_file`], where `-` is standard input. Also gives the name that messages should use.
pub(crate) fn read_file_or_input<'a>(path: &'a Path, limit: u64, what: &str) -> Result<(Vec<u8>, &'a Path)> {
    if path == "-" {
        let name = Path::new("standard input");
        return Ok((read_stream(std::io::stdin().lock(), name, limit, what)?, name));
    }
    Ok((read_file(path, limit, what)?, path))
}
