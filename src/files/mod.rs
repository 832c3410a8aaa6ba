//! Where inputs come from, bounded reading, text encodings, and whole-or-nothing writing.

mod disk;
pub(crate) mod encoding;
mod memory;
pub(crate) mod output;
mod shared;
mod source;

pub use disk::DiskFiles;
pub(crate) use disk::{DISK, real_path};
pub use memory::MemoryFiles;
pub(crate) use shared::SharedFiles;
pub(crate) use source::read_stream;
pub use source::{FileKind, Files, ReadSeek};
