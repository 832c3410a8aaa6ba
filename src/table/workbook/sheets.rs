//! Passes on the cells that a sheet shows, and words the notes about the rest.

use std::borrow::Cow;
use std::ops::Range;

use super::runs::Runs;
use crate::base::error::{Error, Result};
use crate::base::wording::{FEW, counted, first_few, grouped, quoted, some_of};
use crate::table::cells::is_error_value;

/// Takes each cell that shows: its row from 1, its column from 0, and its text.
pub(in crate::table) type Sink<'a> = &'a mut dyn FnMut(u64, usize, &str) -> Result<()>;

/// What a cell holds.
pub(super) enum Content<'a> {
    /// Text as the sheet shows it.
    Text(Cow<'a, str>),
    /// A value whose format could not be applied.
    Unformatted(Cow<'a, str>),
    /// A date that each reader of the sheet sees in the order of their own country.
    RegionalDate(String),
    Error,
    /// A formula whose result is not in the file.
    Uncalculated,
}

impl Content<'_> {
    pub(super) const EMPTY: Self = Self::Text(Cow::Borrowed(""));
}

/// A row, or several that are alike.
pub(super) struct Rows {
    pub(super) numbers: Range<u64>,
    pub(super) hidden: bool,
}

/// The sheets of a workbook, which a reader offers in order.
pub(super) struct Sheets<'a> {
    sink: Sink<'a>,
    hidden: Vec<String>,
    visible: u64,
    sheet: Sheet,
    /// The first sheet that holds something, but shows none of it.
    passed_over: Option<Sheet>,
}

/// What is known of one visible sheet.
#[derive(Default)]
struct Sheet {
    name: String,
    shows_text: bool,
    hidden_columns: Runs,
    /// The cells so far of a row that is repeated below.
    repeated: Vec<(usize, String)>,
    rows_left_out: Runs,
    columns_left_out: Runs,
    errors: Cells,
    uncalculated: Cells,
    unformatted: Cells,
    regional_dates: Cells,
}

impl<'a> Sheets<'a> {
    pub(super) fn new(sink: Sink<'a>) -> Self {
        Self { sink, hidden: Vec::new(), visible: 0, sheet: Sheet::default(), passed_over: None }
    }

    /// Starts the next sheet, and returns whether its cells are wanted.
    pub(super) fn start(&mut self, name: &str, hidden: bool) -> bool {
        if hidden {
            self.hidden.push(name.into());
            return false;
        }
        self.visible += 1;
        if self.sheet.shows_text {
            return false;
        }
        let before = std::mem::replace(&mut self.sheet, Sheet { name: name.into(), ..Sheet::default() });
        if self.passed_over.is_none() && !before.notes(false).is_empty() {
            self.passed_over = Some(before);
        }
        true
    }

    pub(super) fn hide_columns(&mut self, columns: Range<u64>) {
        self.sheet.hidden_columns.add(columns);
    }

    /// Adds a cell, or several alike that stand side by side.
    pub(super) fn add(&mut self, rows: &Rows, mut columns: Range<u64>, content: &Content) -> Result<()> {
        if matches!(content, Content::Text(text) if text.is_empty()) {
            return Ok(());
        }
        let sheet = &mut self.sheet;
        if rows.hidden {
            sheet.rows_left_out.add(rows.numbers.clone());
            return Ok(());
        }
        while !columns.is_empty() {
            let (hidden, end) = sheet.hidden_columns.stretch(columns.start);
            let stretch = columns.start..end.min(columns.end);
            columns.start = stretch.end;
            if hidden {
                sheet.columns_left_out.add(stretch);
                continue;
            }
            let Some(text) = sheet.text_of(content, rows, stretch.clone()) else {
                // One step for all that follows: errors reach no sink, so no limit would bound a walk.
                sheet.text_of(content, rows, columns);
                break;
            };
            for column in stretch {
                let column = usize::try_from(column).unwrap_or(usize::MAX);
                (self.sink)(rows.numbers.start, column, text)?;
                if rows.numbers.end - rows.numbers.start > 1 {
                    sheet.repeated.push((column, text.into()));
                }
            }
            sheet.shows_text |= !text.trim().is_empty();
        }
        Ok(())
    }

    /// Repeats the cells of the first of `rows` in the others.
    pub(super) fn repeat(&mut self, rows: &Rows) -> Result<()> {
        let cells = std::mem::take(&mut self.sheet.repeated);
        if cells.is_empty() {
            return Ok(());
        }
        for row in rows.numbers.start + 1..rows.numbers.end {
            for (column, text) in &cells {
                (self.sink)(row, *column, text)?;
            }
        }
        Ok(())
    }

    /// The notes on the whole workbook, or an error if all that it holds was left out.
    pub(super) fn notes(self) -> Result<Vec<String>> {
        let several = self.visible > 1;
        let mut notes = Vec::new();
        if !self.hidden.is_empty() {
            let sheets = counted(self.hidden.len() as u64, "hidden sheet");
            notes.push(format!("left out {sheets}: {}", some_of(&self.hidden)));
        }
        if let Some(sheet) = &self.passed_over {
            notes.extend(sheet.notes(several));
        }
        if several && self.sheet.shows_text {
            notes.push(format!("read only the sheet {}", quoted(&self.sheet.name)));
        }
        notes.extend(self.sheet.notes(several));
        if self.sheet.shows_text || notes.is_empty() {
            return Ok(notes);
        }
        Err(Error::new(format!("it shows no entries:\n  {}", notes.join("\n  ")))
            .with_hint("open it in a spreadsheet program, make the entries show, and save it"))
    }
}

impl Sheet {
    /// The text of visible cells, unless they stay out. Those that need a note are counted.
    fn text_of<'c>(&mut self, content: &'c Content, rows: &Rows, columns: Range<u64>) -> Option<&'c str> {
        let (cells, text) = match content {
            Content::Text(text) if !is_error_value(text) => return Some(text),
            Content::Text(_) | Content::Error => (&mut self.errors, None),
            Content::Uncalculated => (&mut self.uncalculated, None),
            Content::Unformatted(text) => (&mut self.unformatted, Some(&**text)),
            Content::RegionalDate(text) => (&mut self.regional_dates, Some(text.as_str())),
        };
        cells.add(&rows.numbers, &columns);
        text
    }

    fn notes(&self, with_name: bool) -> Vec<String> {
        let place = if with_name { format!(" in {}", quoted(&self.name)) } else { String::new() };
        let mut notes = Vec::new();
        let mut note = |verb: &str, noun: &str, how: &str, count: u64, places: String| {
            if count > 0 {
                notes.push(format!("{verb} {}{how}{place}: {places}", counted(count, noun)));
            }
        };
        let rows = &self.rows_left_out;
        note("left out", "hidden row", "", rows.count(), first_few(rows.names(grouped)));
        let columns = &self.columns_left_out;
        note("left out", "hidden column", "", columns.count(), first_few(columns.names(column_name)));
        for (verb, noun, how, cells) in [
            ("left out", "cell", " with an error", &self.errors),
            ("left out", "formula", " with no saved result", &self.uncalculated),
            ("read the plain value of", "cell", " whose format cannot be applied", &self.unformatted),
            ("read", "date", " as year-month-day, since the file gives no order", &self.regional_dates),
        ] {
            note(verb, noun, how, cells.count, first_few(cells.names.iter().cloned()));
        }
        notes
    }
}

/// A count of cells, and where the first few are.
#[derive(Default)]
struct Cells {
    count: u64,
    names: Vec<String>,
}

impl Cells {
    fn add(&mut self, rows: &Range<u64>, columns: &Range<u64>) {
        let count = (rows.end - rows.start).saturating_mul(columns.end - columns.start);
        self.count = self.count.saturating_add(count);
        if count > 0 && self.names.len() <= FEW {
            let first = format!("{}{}", column_name(columns.start), rows.start);
            let last = format!("{}{}", column_name(columns.end - 1), rows.end - 1);
            self.names.push(if count == 1 { first } else { format!("{first} to {last}") });
        }
    }
}

/// `A` for column 0, and `AA` for 26.
fn column_name(column: u64) -> String {
    let before = if column < 26 { String::new() } else { column_name(column / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (column % 26) as u8))
}
