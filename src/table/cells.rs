//! The filled cells of a table, whatever kind of file they came from.

use unicode_normalization::UnicodeNormalization;

use crate::base::characters::is_no_break_space;
use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::base::wording::{counted, file_size, grouped, some_of};

const MAX_CELLS: u64 = 1_000_000;
/// A spreadsheet can repeat one long string in every cell at no cost to its own size.
const MAX_TEXT_BYTES: u64 = 32_000_000;
const ERROR_VALUES: [&str; 18] = [
    "#N/A",
    "#DIV/0!",
    "#REF!",
    "#VALUE!",
    "#NAME?",
    "#NUM!",
    "#NULL!",
    "#ERROR!",
    "#SPILL!",
    "#CALC!",
    "#FIELD!",
    "#BLOCKED!",
    "#BUSY!",
    "#CONNECT!",
    "#UNKNOWN!",
    "#PYTHON!",
    "#EXTERNAL!",
    "#GETTING_DATA",
];

/// Rows in order. Empty rows and cells take no room, however many a sheet has.
#[derive(Debug, Default)]
pub(crate) struct Table {
    pub(crate) rows: Vec<Row>,
    /// Whether it was a text of one entry to a line, where a first line is seldom a heading.
    pub(crate) plain: bool,
    /// Whether the first row names the columns, if the format says. Such a table has no title.
    pub(crate) header: Option<bool>,
    /// Whether a program named the columns, so that only one of them may be meant for people.
    pub(crate) is_keyed: bool,
    cells: u64,
    bytes: u64,
}

#[derive(Debug)]
pub(crate) struct Row {
    /// The line of the text or the row of the sheet, from 1.
    pub(crate) line: u64,
    /// Never empty. Columns count from 0.
    pub(crate) cells: Vec<(usize, String)>,
}

impl Table {
    /// Adds a row under the last one.
    pub(crate) fn add_row(&mut self, texts: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let line = self.rows.last().map_or(1, |row| row.line + 1);
        texts.into_iter().enumerate().try_for_each(|(column, text)| self.add(line, column, text.as_ref()))
    }

    pub(crate) fn add(&mut self, line: u64, column: usize, text: &str) -> Result<()> {
        self.bytes += text.len() as u64;
        if self.cells >= MAX_CELLS || self.bytes > MAX_TEXT_BYTES {
            let cells = grouped(MAX_CELLS);
            let bytes = file_size(MAX_TEXT_BYTES);
            return Err(Error::too_large(format!(
                "it is over the limit of {cells} cells or {bytes} of text"
            ))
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
    pub(crate) fn cell(&self, column: usize) -> Option<&str> {
        self.cells.iter().find(|cell| cell.0 == column).map(|cell| cell.1.as_str())
    }

    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(|cell| cell.1.as_str())
    }
}

/// The columns that hold anything, from the left.
pub(crate) fn used_columns(rows: &[Row]) -> Vec<usize> {
    let columns: std::collections::BTreeSet<usize> =
        rows.iter().flat_map(|row| &row.cells).map(|cell| cell.0).collect();
    columns.into_iter().collect()
}

/// The note for `texts` of some `kind` that are no entries, if there are any.
pub(crate) fn left_out(kind: &str, texts: &[String]) -> Option<Message> {
    (!texts.is_empty())
        .then(|| format!("left out {}: {}", counted(texts.len() as u64, kind), some_of(texts)).into())
}

/// Whether `text` is what a failed formula shows. An export or a paste leaves nothing else of it.
pub(crate) fn is_error_value(text: &str) -> bool {
    let is_code = |code: &str| code.len() == 3 && code.bytes().all(|byte| byte.is_ascii_digit());
    ERROR_VALUES.contains(&text) || text.strip_prefix("Err:").is_some_and(is_code)
}

/// A header as it is compared: `Track Name`, `track_name` and `trackName` are one.
pub(crate) fn header_key(name: &str) -> String {
    let key: String = match name.is_ascii() {
        true => name.chars().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_lowercase()).collect(),
        false => name.nfc().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect(),
    };
    if key.is_empty() { name.trim().into() } else { key }
}

/// Text on one line, with single spaces, composed accents and no control characters. A no-break
/// space that stands alone between two words is kept.
pub(crate) fn tidy(text: &str) -> String {
    // Text piped from another program may carry its terminal colours.
    let mut pieces = text.split("\x1b[");
    let mut text = String::from(pieces.next().unwrap_or_default());
    text.extend(pieces.map(|piece| {
        piece
            .trim_start_matches(|c: char| c.is_ascii_digit() || c == ';')
            .strip_prefix(['m', 'K'])
            .unwrap_or(piece)
    }));
    let is_gap = |c: char| c.is_whitespace() && !is_no_break_space(c) || c.is_control() || c == '\u{feff}';
    let words = text.split(is_gap).map(|word| word.trim_matches(is_no_break_space));
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    let text = words.join(" ");
    // Zero-width spaces and direction marks come with pasted text, and show nothing by themselves.
    let text =
        text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}'));
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}
