//! Ransom-note text: every letter in a font, size and colour of its own.
//!
//! Text is parted into [`pieces`], the [`scissors`] give each a random look and make it a clipping,
//! and clippings [`flow`] into lines and pages or fill a card's [`Headings`].

mod chance;
mod flow;
mod fonts;
mod heading;
mod paper;
mod pieces;
mod scissors;
#[cfg(test)]
mod tests;

pub(crate) use flow::{Note, Sheet};
pub(crate) use heading::Headings;
pub(crate) use scissors::{Look, Style};
