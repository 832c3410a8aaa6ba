//! Which books are in players' hands.

use std::fmt;
use std::ops::{Bound, RangeInclusive};

use crate::base::error::{Error, Result};
use crate::base::wording::{counted, grouped, quoted};
use crate::paper::parse_range;

const WAY_OUT: &str = "list them like 1-120, 125, 130-140, or give all or none";

/// Books count from 1.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Sold {
    /// Apart from each other, and in rising order.
    ranges: Vec<RangeInclusive<u64>>,
    /// How many books there were. Any that are printed later are for people who are waiting for them.
    printed: u64,
}

impl Sold {
    /// Reads a list of the books that were sold, of so many `printed`.
    pub(crate) fn parse(text: &str, printed: u64) -> Result<Self> {
        if let Ok(number @ 2..) = text.trim().parse::<u64>() {
            return Err(Error::new(format!("{number} could be one book, or how many were sold")).with_hint(
                format!("give 1-{number} for the first {number}, or {number}-{number} for that book alone"),
            ));
        }
        let text = text.trim().to_lowercase();
        let listed = if text == "none" {
            ""
        } else if text.is_empty() {
            "all"
        } else {
            &text
        };
        let mut ranges = Vec::new();
        for part in listed.split([',', ';', '\n']).filter(|part| !part.trim().is_empty()) {
            let (first, last) = parse_range(part, "books").map_err(|error| error.with_hint(WAY_OUT))?;
            let end = |bound, open| if let Bound::Included(book) = bound { book } else { open };
            let range = end(first, 1)..=end(last, printed);
            if range.is_empty() || *range.start() == 0 || *range.end() > printed {
                let books = counted(printed, "book");
                return Err(Error::new(format!("{} is not among the job's {books}", quoted(part.trim())))
                    .with_hint(format!("books count from 1 to {}", grouped(printed))));
            }
            ranges.push(range);
        }
        ranges.sort_by_key(|range| *range.start());
        ranges.dedup_by(|later, earlier| {
            let joins = *later.start() <= earlier.end() + 1;
            if joins {
                *earlier = *earlier.start()..=*earlier.end().max(later.end());
            }
            joins
        });
        Ok(Self { ranges, printed })
    }

    /// Whether `text` lists these books.
    pub(super) fn is(&self, text: &str) -> bool {
        Self::parse(text, self.printed).is_ok_and(|other| other == *self)
    }

    pub(crate) fn includes(&self, book: u64) -> bool {
        let next = self.ranges.partition_point(|range| *range.end() < book);
        book > self.printed || self.ranges.get(next).is_some_and(|range| range.contains(&book))
    }

    /// The same, now that so many books are `printed`.
    pub(crate) fn among(&self, printed: u64) -> Self {
        let mut ranges = self.ranges.clone();
        match ranges.last_mut() {
            _ if printed == self.printed => {}
            Some(last) if *last.end() == self.printed => *last = *last.start()..=printed,
            _ => ranges.push(self.printed + 1..=printed),
        }
        Self { ranges, printed }
    }
}

impl fmt::Display for Sold {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words = |range: &RangeInclusive<u64>| match (range.start(), range.end()) {
            (first, last) if first == last && self.ranges.len() > 1 => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        let parts: Vec<String> = self.ranges.iter().map(words).collect();
        f.write_str(&if parts.is_empty() { "none".into() } else { parts.join(", ") })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_as_people_type_it_and_written_so_that_it_reads_the_same() {
        let cases = [
            ("5-9; 1 – 3,4, 12,", "1-9, 12"),
            ("ALL", "1-20"),
            ("", "1-20"),
            ("none", "none"),
            ("18-, 7-7", "7, 18-20"),
            ("7-7", "7-7"),
        ];
        for (typed, written) in cases {
            let sold = Sold::parse(typed, 20).unwrap();
            assert_eq!(sold.to_string(), written);
            assert_eq!(Sold::parse(written, 20), Ok(sold));
        }
        for typed in ["12", "0-3", "5-21", "9-2", "1 to 5"] {
            assert!(Sold::parse(typed, 20).unwrap_err().hint().is_some(), "{typed}");
        }
    }

    #[test]
    fn books_that_are_printed_later_count_as_sold() {
        let sold = Sold::parse("1-3, 5", 6).unwrap();
        assert_eq!(Vec::from_iter((1..=8).filter(|&book| sold.includes(book))), [1, 2, 3, 5, 7, 8]);
        assert_eq!(sold.among(8).to_string(), "1-3, 5, 7-8");
        assert_eq!(Sold::default().among(8).to_string(), "1-8");
    }
}
