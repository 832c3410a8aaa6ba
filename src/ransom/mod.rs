//! Ransom-note text: every letter in a font, size and colour of its own.
//!
//! Text is parted into [`pieces`], each gets a random look as a [`clipping`],
//! and clippings flow into lines and pages or fill a card's [`Headings`]. It draws through the public
//! API alone.

mod chance;
mod clipping;
#[cfg(feature = "cli")]
mod flow;
mod fonts;
mod heading;
mod pieces;
mod row;
mod scrap;
#[cfg(test)]
#[cfg(feature = "cli")]
mod tests;

#[cfg(feature = "cli")]
pub(crate) use clipping::{Look, Style};
#[cfg(feature = "cli")]
pub(crate) use flow::{Note, Sheet};
pub(crate) use heading::Headings;
