//! A print engine for game cards.

#![warn(missing_docs)]
#![allow(dead_code, unused_imports)]

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod deck;
mod decode;
mod error;
mod frame;
pub mod golden;
mod input;
mod list;
mod output;
mod phrase;
mod play;
mod ransom;
mod simd;
pub mod sprite;
mod text;

pub use error::{Error, Result};
