//! Delimited text, XLSX and ODS as rows of filled cells, and writing CSV.
//!
//! The readers are lenient, and note whatever they guess or leave out.

mod cells;
pub(crate) mod delimited;
mod records;
pub(crate) mod workbook;
#[cfg(feature = "cli")]
mod writer;

pub(crate) use cells::{Row, Table, header_key, is_error_value, left_out, tidy, used_columns};
#[cfg(feature = "cli")]
pub(crate) use writer::Csv;
