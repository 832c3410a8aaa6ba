//! Why a file cannot be read as a workbook.

use std::fmt::Display;

use crate::base::error::Error;

pub(super) fn damaged(cause: impl Display) -> Error {
    // A parser may quote a name of any length from the file.
    let cause: String = cause.to_string().chars().take(200).collect();
    Error::new(format!("it is damaged, or is not an XLSX or ODS spreadsheet ({cause})"))
        .with_hint("save it again as XLSX, ODS or CSV, without a password")
}

pub(super) fn not_a_spreadsheet() -> Error {
    Error::new("it is a document, not a list").with_hint("save it as plain text, with one entry to a line")
}
