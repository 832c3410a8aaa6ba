//! Fonts, shaping and fitting: from strings to placed glyphs.
//!
//! A [`Typesetter`] picks a [`Typeface`] for each grapheme and shapes the text into clusters, once.
//! Those become a [`Line`], or a [`Paragraph`] that can be fitted into a box as a [`Block`].

mod characters;
#[cfg(test)]
pub(crate) mod embedding_tests;
mod file;
#[cfg(test)]
mod font_tests;
mod line;
mod paragraph;
mod region;
mod shaped;
mod shelf;
#[cfg(test)]
pub(crate) mod tests;
mod typeface;
mod typesetter;

pub(crate) use characters::{is_blank, levels, script_of, tidied};
pub(crate) use file::FontFile;
pub(crate) use line::{Align, Line};
pub(crate) use paragraph::{Block, Paragraph};
pub(crate) use typeface::Typeface;
pub(crate) use typesetter::{Typesetter, Weight};
