//! A print engine for game cards.

#![warn(missing_docs)]
#![allow(dead_code, unused_imports)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod deck;
mod decode;
mod deflate;
mod error;
mod frame;
pub mod golden;
mod input;
mod job;
mod layout;
mod list;
mod output;
mod pdf;
mod phrase;
mod play;
mod ransom;
mod raster;
mod simd;
pub mod sprite;
mod text;
mod workers;

pub use deck::Game;
pub use error::{Error, Result};
pub use job::{Card, Cell, Job, JobOptions, Plan, Sheets};
pub use raster::Dpi;
