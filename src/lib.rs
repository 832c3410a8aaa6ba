//! A print engine for game cards: unique bingo cards as vector PDF and PNG, in milliseconds.
//!
//! [`JobOptions`] say what to print, a [`Job`] is those options checked, and [`Sheets`] are a range
//! of its sheets to write. The same options always give the same bytes.
//!
//! ```
//! use dauber::{Dpi, Job, JobOptions};
//!
//! let job = Job::new(JobOptions::new(7).players(4).sessions(2).stars(true).title("Spring Fair"))?;
//! assert_eq!(job.plan().sheets, 24);
//!
//! let mut pdf = Vec::new();
//! job.sheets(..)?.write_pdf(&mut pdf)?;
//! let png = job.sheet_png(1, Dpi::new(72)?)?;
//! assert!(pdf.starts_with(b"%PDF") && png.starts_with(b"\x89PNG"));
//! # Ok::<(), dauber::Error>(())
//! ```
//!
//! [`draw`] draws anything, [`sprite`] finds the cards in a sprite sheet, and
//! [`golden`] compares images in tests.
//!
//! The default features `cli` and `caller` build the `dauber` command. A library user can turn
//! them off.

#![warn(missing_docs)]
// The studio shares merging and claims with the command, and uses a part of each.
#![cfg_attr(all(feature = "studio", not(feature = "cli")), allow(dead_code, unused_imports))]

mod base;
mod bingo;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
mod deflate;
pub mod draw;
mod files;
mod frame;
pub mod golden;
#[cfg(feature = "caller")]
mod http;
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals;
#[cfg(feature = "studio")]
mod merge;
mod paper;
mod pdf;
mod picture;
mod ransom;
mod raster;
pub mod sprite;
#[cfg(feature = "studio")]
#[doc(hidden)]
pub mod studio;
mod svg;
mod table;
mod template;
mod text;

pub use base::error::{Error, ErrorKind, Result};
pub use bingo::card::{FooterStyle, HeadingStyle, Style};
pub use bingo::deck::Game;
pub use bingo::job::{Card, Cell, GameOptions, Job, JobOptions, Plan, Sheets};
pub use files::{DiskFiles, FileKind, Files, MemoryFiles, ReadSeek};
pub use paper::Order;
pub use raster::Dpi;
