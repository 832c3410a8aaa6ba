//! Fonts, shaping and fitting: from strings to placed glyphs.
//!
//! A [`Typesetter`] picks a font for each grapheme and shapes the text into clusters, once.
//! Those become a [`Line`], or a [`Paragraph`] that can be fitted into a box as a [`Block`]. Text in
//! several styles becomes [`ShapedSpans`].

#[cfg(test)]
pub(crate) mod embedding_tests;
mod fallback;
mod family;
mod file;
#[cfg(test)]
mod font_tests;
mod line;
mod paragraph;
mod region;
mod shaped;
mod spans;
mod styled;
#[cfg(test)]
pub(crate) mod tests;
mod typeface;
mod typesetter;

pub use family::Font;
pub(crate) use file::FontFile;
pub use line::Align;
pub(crate) use line::Line;
pub(crate) use paragraph::{Block, Paragraph};
pub(crate) use spans::{ShapedSpans, Wrapped};
pub(crate) use styled::{Family, Span};
pub(crate) use typeface::{Figures, Weight};
pub use typesetter::Typesetter;
