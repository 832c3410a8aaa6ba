//! Tests of the real binary and the public library, linked once.

mod deck;
mod diff;
mod docs;
mod failures;
mod goldens;
mod jobs;
mod limits;
mod lists;
mod paper;
mod play;
mod rendering;
mod sandbox;
mod sprite;
mod text;
mod workbooks;
