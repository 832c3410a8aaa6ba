//! Delimited text, XLSX and ODS as rows of filled cells, and writing CSV.
//!
//! The readers of lists are lenient, and note whatever they guess or leave out. `rows` keeps cells as
//! they are, for templates.

mod cells;
pub(crate) mod delimited;
mod records;
#[cfg(feature = "studio")]
mod rows;
pub(crate) mod workbook;
#[cfg(feature = "studio")]
mod writer;

pub(crate) use cells::{Row, Table, header_key, is_error_value, left_out, tidy, used_columns};
#[cfg(feature = "studio")]
pub(crate) use rows::{RowReader, Rows};
#[cfg(feature = "studio")]
pub(crate) use writer::Csv;
