//! What is on the cards: game rules, faces and where they come from.

pub(crate) mod audit;
mod balanced;
mod combinations;
mod dealer;
pub(crate) mod entries;
pub(crate) mod entry;
mod face;
mod faults;
mod file;
mod format;
mod game;
pub(crate) mod import;
mod lines;
mod source;
mod strips;
pub(crate) mod write;

pub(crate) use dealer::{Dealer, FACE_ALGORITHM};
pub(crate) use face::{Face, FaceNumber};
pub(crate) use file::CardFile;
pub(crate) use format::Origin;
pub use game::Game;
pub(crate) use source::Deck;
