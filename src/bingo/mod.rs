//! Bingo: from a job to faces, cards and sheets, and the game that is played with them.

pub(crate) mod card;
pub(crate) mod deck;
pub(crate) mod job;
pub(crate) mod list;
pub(crate) mod pattern;
#[cfg(feature = "studio")]
pub(crate) mod play;
