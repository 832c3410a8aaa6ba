//! The filled cells of a list, whatever kind of file they came from.

use unicode_normalization::UnicodeNormalization;

use crate::error::{Error, Result};
use crate::phrase::{file_size, grouped};

const MAX_CELLS: u64 = 1_000_000;
/// A spreadsheet can repeat one long string in every cell at no cost to its own size.
const MAX_TEXT_BYTES: u64 = 32_000_000;

/// Rows in order. Empty rows and cells take no room, however many a sheet has.
#[derive(Debug, Default)]
pub(super) struct Table {
    pub(super) rows: Vec<Row>,
    /// Whether it was a text of one entry to a line, where a first line is seldom a heading.
    pub(super) plain: bool,
    cells: u64,
    bytes: u64,
}

#[derive(Debug)]
pub(super) struct Row {
    /// The line of the text or the row of the sheet, from 1.
    pub(super) line: u64,
    /// Never empty. Columns count from 0.
    pub(super) cells: Vec<(usize, String)>,
}

impl Table {
    pub(super) fn add(&mut self, line: u64, column: usize, text: &str) -> Result<()> {
        self.bytes += text.len() as u64;
        if self.cells >= MAX_CELLS || self.bytes > MAX_TEXT_BYTES {
            let (cells, bytes) = (grouped(MAX_CELLS), file_size(MAX_TEXT_BYTES));
            return Err(Error::new(format!("it is over the limit of {cells} cells or {bytes} of text"))
                .with_hint("copy the entries into a file of their own"));
        }
        let text = tidy(text);
        if text.is_empty() {
            return Ok(());
        }
        self.cells += 1;
        match self.rows.last_mut() {
            Some(row) if row.line == line => row.cells.push((column, text)),
            _ => self.rows.push(Row { line, cells: vec![(column, text)] }),
        }
        Ok(())
    }
}

impl Row {
    pub(super) fn cell(&self, column: usize) -> Option<&str> {
        self.cells.iter().find(|cell| cell.0 == column).map(|cell| cell.1.as_str())
    }

    pub(super) fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.1.as_str())
    }
}

/// The columns that hold anything, from the left.
pub(super) fn used_columns(rows: &[Row]) -> Vec<usize> {
    let columns: std::collections::BTreeSet<usize> =
        rows.iter().flat_map(|row| &row.cells).map(|cell| cell.0).collect();
    columns.into_iter().collect()
}

/// Text on one line, with single spaces, composed accents and no control characters.
pub(super) fn tidy(text: &str) -> String {
    // Text piped from another program may carry its terminal colours.
    let mut pieces = text.split("\x1b[");
    let mut text = String::from(pieces.next().unwrap_or_default());
    text.extend(pieces.map(|piece| {
        piece
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix(['m', 'K'])
            .unwrap_or(piece)
    }));
    let is_gap = |c: char| c.is_whitespace() || c.is_control() || c == '\u{feff}';
    let words: Vec<&str> = text.split(is_gap).filter(|word| !word.is_empty()).collect();
    let text = words.join(" ");
    // Zero-width spaces and direction marks come with pasted text, and show nothing by themselves.
    let text = text.trim_matches([' ', '\u{200b}', '\u{200e}', '\u{200f}']);
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}
