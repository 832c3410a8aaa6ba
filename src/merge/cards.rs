//! Which cards there are: the rows, their copies and numbers, and those that have been chosen.

use std::ops::{Bound, Range, RangeBounds};
use std::sync::{Mutex, PoisonError};

use super::numbers::Numbers;
use crate::base::error::{Error, Result};
use crate::base::message::Mention;
use crate::base::wording::{counted, grouped, quoted};
use crate::paper::parse_range;
use crate::table::{RowReader, Rows};
use crate::template::Row;

const MOST_CARDS: u64 = 10_000_000;
const MOST_COPIES: u64 = 1_000_000;

/// Rows that have been asked for, counted from 1.
pub(super) struct Selection(Vec<(Bound<u64>, Bound<u64>)>);

pub(super) enum Copies {
    Each(u64),
    /// For each row, the cards up to its end.
    Ends(Vec<u32>),
}

pub(super) struct Cards {
    table: Option<Rows>,
    readers: Mutex<Vec<RowReader>>,
    pub(super) numbers: Option<Numbers>,
    /// Whether each number is a row, beside the table's only one if there is a table.
    are_rows_numbers: bool,
    copies: Copies,
    /// The cards of the whole run.
    pub(super) total: u64,
    /// Their positions that have been chosen, each after how many chosen ones come before it.
    chosen: Vec<(u64, Range<u64>)>,
}

/// Both count from 0 in the whole run.
#[derive(Debug, Clone, Copy)]
pub(super) struct Card {
    pub(super) row: u64,
    pub(super) position: u64,
}

/// One thread's way to the cells of cards.
pub(super) struct Cursor<'a> {
    cards: &'a Cards,
    reader: Option<RowReader>,
}

impl Selection {
    pub(super) fn parse(text: Option<&str>) -> Result<Self> {
        let ranges = text.unwrap_or("all").split(',').map(|range| parse_range(range, "rows"));
        ranges.collect::<Result<_>>().map(Self).map_err(|error| error.after(Mention::Option("rows")))
    }

    /// `row` counts from 0.
    pub(super) fn has(&self, row: u64) -> bool {
        self.0.iter().any(|range| range.contains(&(row + 1)))
    }
}

/// The places from 0 that a range from 1 names, among `count` of some `thing`.
pub(super) fn resolved(
    (first, last): (Bound<u64>, Bound<u64>),
    count: u64,
    thing: &str,
) -> Result<Range<u64>> {
    let number = |end, usual| if let Bound::Included(number) = end { number } else { usual };
    let (first, last) = (number(first, 1), number(last, count));
    let fault = match first.max(last) {
        _ if first == 0 || last == 0 => format!("there is no {thing} 0"),
        most if most > count => {
            format!("there is no {thing} {}, but only {}", grouped(most), counted(count, thing))
        }
        _ if last < first => format!("the range of {thing}s {first}-{last} runs backwards"),
        _ => return Ok(first - 1..last),
    };
    Err(Error::new(fault).with_hint(format!("choose {thing}s within 1-{count}")))
}

/// Reads how many copies a cell asks for. An empty one asks for one.
pub(super) fn parse_copies(cell: &str) -> Result<u64> {
    let digits = cell.trim_matches(['x', '×', ' ']);
    let whole = digits
        .split_once(['.', ','])
        .filter(|(_, rest)| matches!(*rest, "0" | "00"))
        .map_or(digits, |(whole, _)| whole);
    match whole.parse() {
        _ if cell.is_empty() => Ok(1),
        Ok(copies @ ..=MOST_COPIES) => Ok(copies),
        _ => Err(Error::new(format!("{} is not a number of copies", quoted(cell)))
            .with_hint(format!("give a whole number from 0 to {}", grouped(MOST_COPIES)))),
    }
}

pub(super) fn check_count(cards: u64) -> Result<()> {
    if cards <= MOST_CARDS {
        return Ok(());
    }
    Err(Error::too_large(format!("the run is over the limit of {} cards", grouped(MOST_CARDS)))
        .with_hint("make it in several parts"))
}

impl Cards {
    /// Whether a table of so many `rows`, whose copies are or are not in a column, only lends its cells to
    /// each of the numbers.
    pub(super) fn are_rows_numbers(rows: u64, has_copies_column: bool) -> bool {
        rows <= 1 && !has_copies_column
    }

    pub(super) fn new(
        table: Option<Rows>,
        numbers: Option<Numbers>,
        copies: Copies,
        selection: &Selection,
    ) -> Result<Self> {
        let own_rows = table.as_ref().map_or(1, Rows::count);
        let are_rows_numbers =
            numbers.is_some() && Self::are_rows_numbers(own_rows, matches!(copies, Copies::Ends(_)));
        let rows = numbers.filter(|_| are_rows_numbers).map_or(own_rows, Numbers::count);
        let mut cards = Self {
            table,
            readers: Mutex::default(),
            numbers,
            are_rows_numbers,
            copies,
            total: 0,
            chosen: Vec::new(),
        };
        cards.total = cards.start_of(rows);
        check_count(cards.total)?;
        if let Some(count) =
            numbers.map(Numbers::count).filter(|&count| !are_rows_numbers && count < cards.total)
        {
            let message =
                format!("there are {} for {}", counted(count, "number"), counted(cards.total, "card"));
            return Err(Error::new(message).with_hint("give a number for each card"));
        }
        for &range in &selection.0 {
            let rows = resolved(range, rows, "row").map_err(|error| error.after(Mention::Option("rows")))?;
            cards.chosen.push((cards.count(), cards.start_of(rows.start)..cards.start_of(rows.end)));
            check_count(cards.count())?;
        }
        if cards.count() == 0 {
            return Err(
                Error::new("there are no cards: each row has 0 copies").with_hint("ask for at least one")
            );
        }
        Ok(cards)
    }

    /// The position of the first card of `row`.
    fn start_of(&self, row: u64) -> u64 {
        match &self.copies {
            Copies::Each(copies) => row.saturating_mul(*copies),
            Copies::Ends(ends) => row.checked_sub(1).map_or(0, |before| ends[before as usize].into()),
        }
    }

    /// How many have been chosen.
    pub(super) fn count(&self) -> u64 {
        self.chosen.last().map_or(0, |(before, range)| before + range.end - range.start)
    }

    /// How many of the numbers the whole run uses.
    pub(super) fn numbers_used(&self) -> u64 {
        self.numbers.map_or(0, |numbers| if self.are_rows_numbers { numbers.count() } else { self.total })
    }

    /// Whether the copies of a row are all alike.
    pub(super) fn are_copies_alike(&self) -> bool {
        self.numbers.is_none() || self.are_rows_numbers
    }

    /// The chosen card with this index.
    pub(super) fn card(&self, index: u64) -> Card {
        let (before, range) = &self.chosen[self.chosen.partition_point(|(before, _)| *before <= index) - 1];
        let position = range.start + index - before;
        let row = match &self.copies {
            Copies::Each(copies) => position / copies,
            Copies::Ends(ends) => ends.partition_point(|&end| u64::from(end) <= position) as u64,
        };
        Card { row, position }
    }

    /// Adds to an error the row that it concerns.
    pub(super) fn blamed(&self, error: Error, row: u64) -> Error {
        match (&self.table, self.numbers) {
            (_, Some(numbers)) if self.are_rows_numbers => {
                error.within(format_args!("row {} (number {})", grouped(row + 1), numbers.cells(row)[0]))
            }
            (Some(table), _) => error.within(table.place(row)),
            _ => error,
        }
    }

    pub(super) fn cursor(&self) -> Cursor<'_> {
        Cursor { cards: self, reader: self.readers.lock().unwrap_or_else(PoisonError::into_inner).pop() }
    }
}

impl Cursor<'_> {
    /// Lets `read` see the cells of a card. Its errors get the row.
    pub(super) fn with_row<T>(&mut self, card: Card, read: impl FnOnce(Row) -> Result<T>) -> Result<T> {
        let Cards { table, numbers, are_rows_numbers, .. } = self.cards;
        let numbers =
            numbers.map(|numbers| numbers.cells(if *are_rows_numbers { card.row } else { card.position }));
        let mut cells: Vec<&str> = numbers.iter().flatten().map(String::as_str).collect();
        if let Some(table) = table {
            let reader = match &mut self.reader {
                Some(reader) => reader,
                none => none.insert(table.reader()?),
            };
            let record = table.read(reader, if *are_rows_numbers { 0 } else { card.row })?;
            cells.splice(..0, padded(record, table.columns().len()));
        }
        read(Row { cells: &cells, index: card.row }).map_err(|error| self.cards.blamed(error, card.row))
    }
}

impl Drop for Cursor<'_> {
    fn drop(&mut self) {
        self.cards.readers.lock().unwrap_or_else(PoisonError::into_inner).extend(self.reader.take());
    }
}

/// Exactly `width` cells, with no spaces around them.
pub(super) fn padded(record: &csv::StringRecord, width: usize) -> impl Iterator<Item = &str> {
    (0..width).map(|column| record.get(column).unwrap_or_default().trim())
}
