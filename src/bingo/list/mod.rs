//! Users' word lists and picture folders.
//!
//! A file becomes a table of filled cells, and the table becomes entries. Whatever was guessed or
//! left out on the way is reported in a note.

mod columns;
mod formats;
mod free_cell;
mod json;
mod m3u;
mod markdown;
mod pictures;
mod playlist;
mod words;

pub(crate) use columns::Selection;
pub(crate) use pictures::{PictureFile, cell_pictures, check_pictures, list_pictures, open_pictures};
#[cfg(feature = "internals")]
pub(crate) use words::parse_words;
pub(crate) use words::{is_too_long, read_words};
