//! Fonts, shaping and fitting: from strings to placed glyphs.
//!
//! A [`Typesetter`] picks a font for each grapheme and shapes the text into clusters, once.
//! Those become a [`Line`], or a [`Paragraph`] that can be fitted into a box as a [`Block`]. Text in
//! several styles becomes [`ShapedSpans`](spans::ShapedSpans).

mod breaks;
mod color_layers;
#[cfg(test)]
pub(crate) mod embedding_tests;
mod emoji;
mod fallback;
mod family;
mod file;
#[cfg(test)]
mod font_tests;
mod likeness;
mod line;
mod paragraph;
mod plain;
mod region;
mod shaped;
mod span;
mod spans;
mod styled;
#[cfg(test)]
pub(crate) mod tests;
mod typeface;
mod typesetter;
mod word_cache;

pub(crate) use breaks::{Breaks, Hyphenation};
pub(crate) use emoji::shown;
pub use family::Font;
pub(crate) use family::{Variant, imitation};
pub(crate) use file::FontFile;
pub(crate) use likeness::Choice;
pub use line::Align;
pub(crate) use line::Line;
pub(crate) use paragraph::{Block, Paragraph};
pub(crate) use span::{Family, Inline, Span, SpanStyle};
pub(crate) use spans::Wrapped;
pub(crate) use typeface::{Figures, Weight};
pub use typesetter::Typesetter;
pub(crate) use typesetter::Voice;
