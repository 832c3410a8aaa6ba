//! Writing PNG files: the container, and a streaming encoder for rows of pixels.

pub(super) mod chunks;
mod encoder;
pub(crate) mod filter;

pub(super) use encoder::Encoder;
