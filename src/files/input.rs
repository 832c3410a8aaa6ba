//! Reading users' files: bounded in size.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::wording::file_size;

/// Reads a whole file, refusing one of more than `limit` bytes. `what` names it: "a job file".
pub(crate) fn read_file(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|cause| Error::reading(path, &cause))?;
    if file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > limit) {
        return Err(too_large(path, limit, what));
    }
    read_stream(file, path, limit, what)
}

/// As [`read_file`], where `-` is standard input. Also gives the name that messages should use.
pub(crate) fn read_file_or_input<'a>(path: &'a Path, limit: u64, what: &str) -> Result<(Vec<u8>, &'a Path)> {
    if path == "-" {
        let name = Path::new("standard input");
        return Ok((read_stream(std::io::stdin().lock(), name, limit, what)?, name));
    }
    Ok((read_file(path, limit, what)?, path))
}

/// Reads a stream to its end, under the same limit as [`read_file`].
pub(crate) fn read_stream(stream: impl Read, name: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| Error::reading(name, &cause))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(name, limit, what));
    }
    Ok(bytes)
}

fn too_large(path: &Path, limit: u64, what: &str) -> Error {
    Error::new(format!("{} is over the limit of {} for {what}", path.display(), file_size(limit)))
        .with_hint("check that it is the right file, or make it smaller")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_is_refused() {
        let error = read_stream(std::io::repeat(1), Path::new("in"), 1_000, "a list").unwrap_err();
        assert_eq!(error.message(), "in is over the limit of 1 kB for a list");
    }
}
