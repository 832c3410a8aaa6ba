//! Decoding and scaling pictures.

pub(crate) mod decode;
pub(crate) mod scale;
