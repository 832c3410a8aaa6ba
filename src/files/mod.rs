//! Where inputs come from, bounded reading, text encodings, and whole-or-nothing writing.

mod disk;
pub(crate) mod encoding;
mod memory;
pub(crate) mod output;
#[cfg(feature = "cli")]
mod recorder;
mod shared;
mod source;

pub(crate) use disk::DISK;
pub use disk::DiskFiles;
#[cfg(feature = "cli")]
pub(crate) use disk::real_path;
pub use memory::MemoryFiles;
#[cfg(feature = "cli")]
pub(crate) use recorder::Recorder;
pub(crate) use shared::SharedFiles;
pub(crate) use source::read_stream;
pub use source::{FileKind, Files, ReadSeek};

pub(crate) fn is_pdf_name(path: &std::path::Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("pdf"))
}
