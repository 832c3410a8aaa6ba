//! What an output's name leads to: a file that can be replaced, or a stream that can only be written.

use std::fs::{self, File, Permissions};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::files::disk::real_path;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

static TOOK_STANDARD_OUTPUT: AtomicBool = AtomicBool::new(false);

pub(super) enum Destination {
    /// `real` has no links in it: a link stays a link, and the file behind it is replaced.
    File {
        real: PathBuf,
        existing: Option<Permissions>,
    },
    StandardOutput,
    StandardError,
    /// A device, a pipe, or another descriptor that the process was started with.
    Stream(PathBuf),
}

/// Whether an output has gone to standard output, where nothing else may then follow it.
#[cfg(feature = "cli")]
pub(crate) fn took_standard_output() -> bool {
    TOOK_STANDARD_OUTPUT.load(Ordering::Relaxed)
}

/// Whether `path` is `-`, a descriptor, a device or a pipe: it has no extension to go by, and
/// nothing can lie beside it.
pub(crate) fn is_stream(path: &Path) -> bool {
    Destination::of(path).is_ok_and(|destination| !matches!(destination, Destination::File { .. }))
}

/// An output's name in a message.
pub(crate) fn shown(path: &Path) -> &Path {
    if path.as_os_str() == "-" { Path::new("standard output") } else { path }
}

impl Destination {
    pub(super) fn of(path: &Path) -> io::Result<Self> {
        if path.as_os_str() == "-" {
            return Ok(Self::StandardOutput);
        }
        // Links are followed one by one, since /dev/stdout leads on to whatever file it was sent to.
        let mut path = path.to_owned();
        for _ in 0..MAX_LINKS {
            let ends_as_folder =
                path.to_string_lossy().trim_end_matches('.').ends_with(std::path::is_separator);
            let name = path.file_name().filter(|_| !ends_as_folder).ok_or_else(is_a_folder)?;
            let folder = real_path(path.parent().unwrap_or(&path));
            let real = folder.join(name);
            if holds_descriptors(&folder) {
                return Ok(match name.to_str() {
                    Some("1") => Self::StandardOutput,
                    Some("2") => Self::StandardError,
                    _ => Self::Stream(real),
                });
            }
            match fs::read_link(&real) {
                Ok(target) => path = folder.join(target),
                Err(_) => return Self::at(real),
            }
        }
        Err(io::Error::other("its links go round in a circle"))
    }

    fn at(real: PathBuf) -> io::Result<Self> {
        match fs::metadata(&real) {
            Ok(metadata) if metadata.is_dir() => Err(is_a_folder()),
            Ok(metadata) if !metadata.is_file() => Ok(Self::Stream(real)),
            Ok(metadata) if metadata.permissions().readonly() => {
                Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"))
            }
            Ok(metadata) => Ok(Self::File { real, existing: Some(metadata.permissions()) }),
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(Self::File { real, existing: None }),
            Err(cause) => Err(cause),
        }
    }

    /// What two outputs may not share. Any number may go to a device such as `/dev/null`.
    pub(super) fn identity(&self) -> Option<&Path> {
        match self {
            Self::File { real, .. } => Some(real),
            Self::StandardOutput => Some(Path::new("-")),
            Self::StandardError | Self::Stream(_) => None,
        }
    }

    /// Opens it to write after whatever it holds.
    pub(super) fn open_stream(&self) -> io::Result<File> {
        match self {
            Self::StandardOutput => {
                TOOK_STANDARD_OUTPUT.store(true, Ordering::Relaxed);
                duplicate(io::stdout())
            }
            Self::StandardError => duplicate(io::stderr()),
            Self::File { real: path, .. } | Self::Stream(path) => File::options().append(true).open(path),
        }
    }
}

pub(super) fn is_a_folder() -> io::Error {
    io::Error::new(ErrorKind::IsADirectory, "it is a folder")
}

fn holds_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd") && is_own(folder)
}

fn is_own(folder: &Path) -> bool {
    fs::canonicalize("/proc/self").is_ok_and(|own| folder.starts_with(own))
}

#[cfg(unix)]
fn duplicate(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    Ok(stream.as_fd().try_clone_to_owned()?.into())
}

#[cfg(windows)]
fn duplicate(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    Ok(stream.as_handle().try_clone_to_owned()?.into())
}

#[cfg(not(any(unix, windows)))]
fn duplicate<T>(_: T) -> io::Result<File> {
    Err(ErrorKind::Unsupported.into())
}
