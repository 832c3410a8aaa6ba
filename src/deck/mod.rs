//! What is on the cards: game rules, faces and where they come from.

mod face;

pub(crate) use face::{Face, FaceNumber};
