//! A table whose cells are kept as they are, and whose rows are read when they are needed.
//!
//! A file of UTF-8 text stays on the disk, however long it is. Any other kind becomes CSV in memory,
//! so that one reader serves them all.

mod header;
mod json;
mod reader;
mod source;
#[cfg(test)]
mod tests;

pub(crate) use reader::{RowReader, Rows};
