//! Drawing frames. tiny-skia finds what each shape covers and fills it with solid colour; the kernels
//! do gradients, images, cached glyphs and groups.

mod blend;
mod canvas;
mod curve;
mod display_list;
mod glyphs;
mod gradient;
mod image;
mod outline;
mod painter;
mod stroke;
mod tiling;

pub(super) use canvas::{BAND_PIXELS, Canvas};
pub(super) use display_list::DisplayList;
pub(crate) use painter::pixels_of;
pub(super) use painter::{Painter, Text};
