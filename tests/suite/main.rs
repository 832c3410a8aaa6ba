//! Tests of the real binary and the public library, linked once.

mod deck;
mod diff;
mod docs;
mod draw;
mod failures;
mod goldens;
mod jobs;
mod layers;
mod library;
mod limits;
mod list_formats;
mod lists;
mod merge;
mod outputs;
mod paper;
mod play;
mod released;
mod rendering;
mod reprints;
mod sandbox;
mod scenes;
mod sprite;
mod text;
mod waste;
mod workbooks;
