//! Fonts, shaping and fitting: from strings to placed glyphs.

mod line;
mod typesetter;

pub(crate) use line::{Align, Line};
pub(crate) use typesetter::{Typesetter, Weight};
