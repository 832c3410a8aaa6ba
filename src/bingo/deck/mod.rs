//! What is on the cards: game rules, faces and where they come from.

#[cfg(feature = "cli")]
pub(crate) mod audit;
#[cfg(feature = "cli")]
mod balanced;
mod combinations;
mod dealer;
pub(crate) mod entries;
pub(crate) mod entry;
mod face;
#[cfg(feature = "cli")]
mod faults;
mod file;
mod format;
mod game;
#[cfg(feature = "cli")]
pub(crate) mod import;
#[cfg(feature = "cli")]
mod lines;
mod source;
mod strips;
#[cfg(feature = "cli")]
pub(crate) mod write;

pub(crate) use dealer::{Dealer, FACE_ALGORITHM};
pub(crate) use face::{Face, FaceNumber};
pub(crate) use file::CardFile;
#[cfg(feature = "cli")]
pub(crate) use format::Origin;
pub use game::Game;
pub(crate) use source::Deck;
