//! Tests of the real binary and the public library, linked once.

mod deck;
mod diff;
mod lists;
mod play;
mod sandbox;
mod sprite;
mod text;
