//! The pixel back end: a [`Document`](crate::frame::Document) as anti-aliased PNG images.
//!
//! `paint` draws frames, and each stamp is drawn once, as a `tile`. A page of stamps in flat colours
//! becomes a PNG without ever existing as pixels (`splice`). Any other is composed in `bands`, which
//! stream through the encoder in `png`.

mod bands;
mod cache;
pub(crate) mod kernels;
mod layers;
mod paint;
mod pixel;
pub(crate) mod png;
mod renderer;
mod resolution;
mod splice;
mod spot;
#[cfg(test)]
mod tests;
mod tile;

pub(crate) use paint::pixels_of;
pub(crate) use pixel::Background;
pub(crate) use renderer::{Renderer, Scratch};
pub use resolution::Dpi;
