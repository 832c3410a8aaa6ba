//! A run of ticket numbers, and the books that they are sold in.

use std::io::{self, Write};

use super::options::RowOptions;
use crate::base::error::{Error, Result};
use crate::base::wording::{quoted, ungrouped};
use crate::table::Csv;

pub(super) const USUAL_BOOK: u64 = 10;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Numbers {
    first: u64,
    last: u64,
    digits: usize,
    books: Books,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Books {
    Of(u64),
    /// So many, of which the first few may have one more number.
    Shared(u64),
}

impl Numbers {
    pub(super) const COLUMNS: [&str; 2] = ["number", "book"];

    pub(super) fn of(options: &RowOptions) -> Result<Option<Self>> {
        let Some(text) = &options.numbers else { return Ok(None) };
        let range = text.trim().replace("..", "-").replace('–', "-");
        let (first, last) =
            range.split_once('-').map_or((&*range, &*range), |(first, last)| (first.trim(), last.trim()));
        let number = |digits: &str| ungrouped(digits, &[',']).filter(|&number| number < 10u64.pow(19));
        let typed = [first, last].map(|end| end.bytes().filter(u8::is_ascii_digit).count());
        let (first, last) =
            number(first).zip(number(last)).filter(|_| typed[0].max(typed[1]) < 20).ok_or_else(|| {
                Error::new(format!("{} is not a range of numbers", quoted(text)))
                    .with_hint("write it like 1-5000, 00100-00199 or 500-1")
            })?;
        let digits = options.digits.map_or(typed[0].max(typed[1]), usize::from);
        let books = match options.sellers {
            Some(sellers) => Books::Shared(sellers.min(first.abs_diff(last) + 1)),
            None => Books::Of(options.per_book.unwrap_or(USUAL_BOOK)),
        };
        Ok(Some(Self { first, last, digits, books }))
    }

    pub(super) fn count(self) -> u64 {
        self.first.abs_diff(self.last) + 1
    }

    /// The most numbers in a book, if all books but the last have as many.
    pub(super) fn even_book(self) -> Option<u64> {
        match self.books {
            Books::Of(length) => Some(length),
            Books::Shared(sellers) => self.count().is_multiple_of(sellers).then(|| self.count() / sellers),
        }
    }

    fn number(self, index: u64) -> String {
        let number = if self.first <= self.last { self.first + index } else { self.first - index };
        format!("{number:0digits$}", digits = self.digits)
    }

    /// The book, from 0, that holds the number with this index.
    fn book(self, index: u64) -> u64 {
        match self.books {
            Books::Of(length) => index / length,
            Books::Shared(sellers) => {
                let length = self.count() / sellers;
                let longer = self.count() % sellers;
                (index / (length + 1)).max(index.saturating_sub(longer) / length)
            }
        }
    }

    /// The cells of [`Self::COLUMNS`] for the number with this index.
    pub(super) fn cells(self, index: u64) -> [String; 2] {
        [self.number(index), (self.book(index) + 1).to_string()]
    }

    /// Lists the books of the first `count` numbers, with a blank for each seller's name.
    pub(super) fn write_ranges(self, count: u64, out: impl Write) -> io::Result<()> {
        let mut table = Csv::new(out, ["book", "first", "last", "tickets", "seller"])?;
        let mut start = 0;
        for index in
            (0..count).filter(|&index| index + 1 == count || self.book(index + 1) != self.book(index))
        {
            table.numbers([self.book(index) + 1])?;
            table.text(&self.number(start))?;
            table.text(&self.number(index))?;
            table.numbers([index + 1 - start])?;
            table.text("")?;
            table.end_row()?;
            start = index + 1;
        }
        table.finish()
    }
}
