//! Where inputs come from, bounded reading, text encodings, and whole-or-nothing writing.

mod disk;
pub(crate) mod encoding;
pub(crate) mod input;
mod memory;
pub(crate) mod output;
mod source;

pub use disk::DiskFiles;
pub use memory::MemoryFiles;
pub(crate) use source::read_stream;
pub use source::{FileKind, Files, ReadSeek};
