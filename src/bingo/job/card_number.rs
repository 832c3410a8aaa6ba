//! The numbers that are printed on cards, read back as people type them: `4`, `2_004`, `Book 002-05`.

use super::Job;
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, quoted, ungrouped};
use crate::bingo::deck::FaceNumber;

/// What a typed number stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CardNumber {
    /// One card, which need not be in the run. `group` is the colour's number, if that was typed.
    Face { face: FaceNumber, group: Option<u64> },
    /// The cards on one page of a player's book. Both count from 1.
    Page { book: u64, page: u64 },
}

/// A number as it was typed, with how many digits it had: padding tells a book from a colour.
#[derive(Clone, Copy)]
struct Figure {
    value: u64,
    digits: usize,
}

impl Figure {
    fn read(text: &str) -> Option<Self> {
        Some(Self { value: ungrouped(text, &[','])?, digits: text.replace(',', "").len() })
    }
}

impl Job {
    /// Reads a card's number. Bare digits are always a face number.
    pub(crate) fn card_number(&self, typed: &str) -> Result<CardNumber> {
        let text = typed.trim().trim_start_matches('#').to_lowercase();
        let says_book = text.starts_with("book");
        let text = if says_book { text[4..].replace("page", " ").replace(", ", " ") } else { text };
        // An underscore is awkward on a phone or a number pad.
        let is_joint = |c: char| c.is_whitespace() || matches!(c, '_' | '-' | '‐' | '–' | '—');
        let figures: Option<Vec<Figure>> =
            text.split(is_joint).filter(|part| !part.is_empty()).map(Figure::read).collect();
        let is_cut = text.trim().starts_with(is_joint) || text.ends_with(is_joint);
        match figures.filter(|_| !is_cut).as_deref() {
            Some(&[face]) if !says_book => Ok(CardNumber::Face { face: FaceNumber(face.value), group: None }),
            Some(&[book, page]) if says_book => self.book_page(book.value, page.value),
            Some(&[first, second]) => self.face_or_page(first, second, text.contains('_'), typed),
            _ => Err(Error::new(format!("{} is not a card's number", quoted(typed)))
                .with_hint("type it as it is printed, such as 2_004 or Book 002-05, or just 4")),
        }
    }

    /// A group has one or two digits and its face three or more; a book has three and its page two or more.
    fn face_or_page(
        &self,
        first: Figure,
        second: Figure,
        has_underscore: bool,
        typed: &str,
    ) -> Result<CardNumber> {
        let face = FaceNumber(second.value);
        let as_face = CardNumber::Face { face, group: Some(first.value) };
        let as_page = self.book_page(first.value, second.value);
        let is_face = self.group_of(face) == Some(first.value);
        let has_padded_face = second.digits >= 3 && second.value < 100;
        if first.digits >= 3 {
            return if is_face && second.digits >= 3 && (has_padded_face || as_page.is_err()) {
                Ok(as_face)
            } else {
                as_page
            };
        }
        match as_page {
            Ok(_) if has_underscore || has_padded_face => Ok(as_face),
            Ok(_) if is_face => {
                let label = self.label(face);
                let page = page_label(first.value, second.value);
                Err(Error::new(format!("{} could be card {label} or {page}", quoted(typed)))
                    .with_hint("type it as it is printed"))
            }
            Ok(page) => Ok(page),
            Err(_) => Ok(as_face),
        }
    }

    fn book_page(&self, book: u64, page: u64) -> Result<CardNumber> {
        let label = page_label(book, page);
        let length = self.arrangement.card_pages;
        if self.book_shape().is_none() {
            return Err(Error::new(format!(
                "{label} is a page of a book, and this job is not printed as books"
            ))
            .with_hint("type the card's own number, such as 2_004, or give the record of the books"));
        }
        if !(1..=self.schedule.players).contains(&book) || !(1..=length).contains(&page) {
            let books = counted(self.schedule.players, "book");
            return Err(Error::new(format!(
                "there is no {label}: the job has {books} of {}",
                counted(length, "page")
            ))
            .with_hint("check the number, and that the card is from this event"));
        }
        Ok(CardNumber::Page { book, page })
    }

    /// The faces that `number` stands for: at least one.
    pub(crate) fn faces_of(&self, number: CardNumber) -> Vec<FaceNumber> {
        match number {
            CardNumber::Face { face, .. } => vec![face],
            CardNumber::Page { book, page } => {
                self.arrangement.book_page(&self.schedule, book - 1, page - 1).collect()
            }
        }
    }

    /// A warning if `number` has another group than its face was printed with.
    pub(crate) fn wrong_group(&self, number: CardNumber) -> Option<Error> {
        let CardNumber::Face { face, group: Some(group) } = number else { return None };
        (self.group_of(face)? != group).then(|| {
            Error::new(format!("face {0} was printed as {1}, not {group}_{0:03}", face.0, self.label(face)))
                .with_hint("check the number, and that this is the card's job")
        })
    }
}

/// The audit number of a page, as it is printed.
pub(crate) fn page_label(book: u64, page: u64) -> String {
    format!("Book {book:03}-{page:02}")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::JobOptions;

    fn job(options: &str) -> Job {
        Job::new(JobOptions::from_toml(options).unwrap().seed(1)).unwrap()
    }

    fn face(face: u64, group: Option<u64>) -> Result<CardNumber> {
        Ok(CardNumber::Face { face: FaceNumber(face), group })
    }

    #[test]
    fn a_number_is_read_as_printed_and_bare_digits_are_a_face() {
        let job = job("");
        for text in ["2_007", " 2-007 ", "2 7", "2 - 7", "#2_007", "02-07", "002_007"] {
            assert_eq!(job.card_number(text), face(7, Some(2)), "{text}");
        }
        for (text, number) in [("4", 4), ("004", 4), ("2004", 2004), ("3,780", 3780)] {
            assert_eq!(job.card_number(text), face(number, None));
        }
        for text in ["", "-4", "+4", "2_", "2_0_4", "4.0", "2,4", "four", "book 2", "99999999999999999999"] {
            assert!(job.card_number(text).unwrap_err().message().contains("not a card's number"), "{text}");
        }
        assert!(job.card_number("002-05").unwrap_err().message().contains("not printed as books"));
    }

    #[test]
    fn in_books_a_page_is_told_from_a_face_or_the_number_is_refused() {
        let job = job("order = 'books'");
        for text in ["002-05", "Book 002-05", "book 2-5", "BOOK 2, page 5", "002_05", "2-5", "002–05"] {
            assert_eq!(job.card_number(text), Ok(CardNumber::Page { book: 2, page: 5 }), "{text}");
        }
        for text in ["2_007", "2-007", "2_7"] {
            assert_eq!(job.card_number(text), face(7, Some(2)), "{text}");
        }
        assert_eq!(
            job.card_number("2-7").unwrap_err().message(),
            "\"2-7\" could be card 2_007 or Book 002-07"
        );
        assert!(job.card_number("031-01").unwrap_err().message().contains("30 books of 42 pages"));
    }

    #[test]
    fn a_page_holds_the_cards_that_carry_its_number() {
        for options in ["per-sheet = 6", "per-sheet = 4", "per-sheet = 2", "per-sheet = 12\nblackout = true"]
        {
            let job = job(&format!("order = 'books'\nplayers = 5\nsessions = 2\nstart = 50\n{options}"));
            let cards: Vec<_> = job.sheets(..).unwrap().placements().collect();
            for card in &cards {
                let alike = cards
                    .iter()
                    .filter(|other| (other.player, other.book_page) == (card.player, card.book_page));
                let number = job.card_number(&page_label(card.player, card.book_page.unwrap())).unwrap();
                assert!(job.faces_of(number).into_iter().eq(alike.map(|card| FaceNumber(card.face))));
            }
        }
    }

    #[test]
    fn a_number_that_lost_its_underscore_is_recognised() {
        let job = job("players = 2\nsessions = 1\ncolors = 'red, navy'");
        let likely = |face| job.likely_card(FaceNumber(face));
        assert_eq!([1004, 12_007].map(likely), ["; did you mean 1_004?", "; did you mean 12_007?"]);
        assert_eq!([2004, 1013, 14].map(likely), ["", "", ""]);
    }
}
