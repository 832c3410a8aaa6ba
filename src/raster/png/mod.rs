//! Writing PNG files: the container, and a streaming encoder for bands of pixels.

pub(super) mod chunks;
mod encoder;
pub(crate) mod filter;

pub(super) use encoder::{BandEncoder, PackedBand, PngWriter};
