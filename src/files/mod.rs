//! Bounded reading, text encodings, and whole-or-nothing writing.

pub(crate) mod encoding;
pub(crate) mod input;
pub(crate) mod output;
