//! The `Files` trait, through which the library reads every input, and bounded reading on top of it.

use std::fmt;
use std::io::{self, Read, Seek};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::base::wording::file_size;

/// Where inputs come from: job files, lists, pictures, fonts, card files and sprite sheets.
///
/// [`DiskFiles`](crate::DiskFiles) and [`MemoryFiles`](crate::MemoryFiles) are the usual two. Paths
/// arrive as users wrote them, so one that confines a job to a folder must check them itself.
/// dauber has a limit for each kind of input, and reads no further into a file than that.
pub trait Files: Send + Sync {
    /// Opens a file at its start. Only a card file needs to seek.
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>>;

    /// What is at `path`, after any links.
    fn kind(&self, path: &Path) -> io::Result<FileKind>;

    /// The files and folders directly inside `folder`, each joined to it, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>>;

    /// The one name that all spellings of `path` share, whether or not anything is there. Job
    /// records name files by it. Unless overridden, it only resolves `.` and `..`.
    fn real_path(&self, path: &Path) -> PathBuf {
        without_dots(path)
    }

    /// What messages call the file at `path`. Unless overridden, the path itself.
    fn label<'a>(&self, path: &'a Path) -> &'a Path {
        path
    }

    /// Whether the fonts installed on this computer may be searched for characters that no other
    /// font has. Unless overridden, they may not.
    fn allows_system_fonts(&self) -> bool {
        false
    }
}

impl<T: Files + ?Sized> Files for Arc<T> {
    fn open(&self, path: &Path) -> io::Result<Box<dyn ReadSeek>> {
        T::open(self, path)
    }

    fn kind(&self, path: &Path) -> io::Result<FileKind> {
        T::kind(self, path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        T::list(self, folder)
    }

    fn real_path(&self, path: &Path) -> PathBuf {
        T::real_path(self, path)
    }

    fn label<'a>(&self, path: &'a Path) -> &'a Path {
        T::label(self, path)
    }

    fn allows_system_fonts(&self) -> bool {
        T::allows_system_fonts(self)
    }
}

/// An open file, such as a [`File`](std::fs::File) or a [`Cursor`](std::io::Cursor).
pub trait ReadSeek: Read + Seek + Send {}

impl<T: Read + Seek + Send> ReadSeek for T {}

/// What a path leads to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// An ordinary file of so many bytes.
    File(u64),
    /// A folder.
    Folder,
    /// Something else that may be read, such as a pipe.
    Stream,
}

impl dyn Files + '_ {
    /// Reads a whole file, refusing one of more than `limit` bytes. `what` names it: "a job file".
    pub(crate) fn read(&self, path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
        let name = self.label(path);
        let file = self.open(path).map_err(|cause| Error::reading(name, cause))?;
        match self.kind(path) {
            Ok(FileKind::File(bytes)) if bytes > limit => Err(too_large(name, limit, what)),
            // Growing the buffer would copy the file over and over.
            Ok(FileKind::File(bytes)) => {
                read_into(Vec::with_capacity(bytes as usize), file, name, limit, what)
            }
            _ => read_stream(file, name, limit, what),
        }
    }

    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_ok()
    }

    #[cfg(feature = "studio")]
    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        matches!(self.kind(path), Ok(FileKind::Folder))
    }

    /// Whether both paths lead to one file or folder that exists.
    #[cfg(feature = "studio")]
    pub(crate) fn is_same(&self, one: &Path, other: &Path) -> bool {
        self.exists(one) && self.exists(other) && self.real_path(one) == self.real_path(other)
    }
}

impl fmt::Debug for dyn Files + '_ {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Files")
    }
}

/// Reads a stream to its end, refusing one of more than `limit` bytes.
pub(crate) fn read_stream(stream: impl Read, name: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    read_into(Vec::new(), stream, name, limit, what)
}

fn read_into(mut bytes: Vec<u8>, stream: impl Read, name: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    stream.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| Error::reading(name, cause))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(name, limit, what));
    }
    Ok(bytes)
}

fn too_large(path: &Path, limit: u64, what: &str) -> Error {
    Error::too_large(format!("{} is over the limit of {} for {what}", path.display(), file_size(limit)))
        .with_hint("check that it is the right file, or make it smaller")
}

/// `path` with `.` and `..` resolved as if it had no links.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(part),
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_is_refused() {
        let error = read_stream(io::repeat(1), Path::new("in"), 1_000, "a list").unwrap_err();
        assert_eq!(error.message(), "in is over the limit of 1 kB for a list");
        assert_eq!(error.kind(), crate::ErrorKind::TooLarge);
    }
}
