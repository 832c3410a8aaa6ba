//! Decoding and scaling pictures.

pub(crate) mod decode;
pub(crate) mod resample;
pub(crate) mod scale;
