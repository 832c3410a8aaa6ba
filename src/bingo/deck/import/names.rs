//! Tells from the names of a table's columns which game it holds, and which field is which cell.

use csv::StringRecord;

use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::bingo::deck::Game;
use crate::table::header_key;

pub(super) const BINGO: &str = "bingo";
const ALPHABET: &str = "abcdefghi";
const HINT: &str = "name each cell's column once: r1c1, r1c2 and so on by row and column, or B1 to O5";
/// What other programs call a card's number, apart from a last word in [`NUMBER_WORDS`].
const CARD_WORDS: [&str; 8] = ["", "card", "bingocard", "ticket", "face", "board", "serial", "perm"];
const NUMBER_WORDS: [&str; 7] = ["", "id", "no", "nr", "num", "number", "index"];

/// How a table names its cells.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    /// `r2c1`, or `row 2 col 1`.
    Numbers,
    /// One of these letters for the column, and a number for the row: `B2` or `2B`.
    Letters(&'static str),
}

impl Naming {
    /// The naming of a row of header keys, if it is a row of names at all.
    pub(super) fn of(names: &[String]) -> Option<Self> {
        let cells = |naming: Self| names.iter().filter_map(move |name| naming.cell(name));
        if cells(Self::Numbers).any(|cell| cell == (1, 1)) {
            return Some(Self::Numbers);
        }
        // B, G and I are in both sets of letters.
        let namings = [Self::Letters(ALPHABET), Self::Letters(BINGO)];
        let naming = namings.into_iter().max_by_key(|&naming| cells(naming).count())?;
        // Neither `n1` to `n15` nor balls such as `B3` have a first row in three columns.
        (cells(naming).filter(|cell| cell.0 == 1).count() >= 3).then_some(naming)
    }

    /// The row and column, from 1, that a header key stands for.
    fn cell(self, name: &str) -> Option<(usize, usize)> {
        match self {
            Self::Numbers => {
                let (row, column) = name.strip_prefix('r')?.split_once('c')?;
                let column = column.trim_start_matches("olumn").trim_start_matches("ol");
                Some((row.trim_start_matches("ow").parse().ok()?, column.parse().ok()?))
            }
            Self::Letters(letters) => letters.chars().zip(1..).find_map(|(letter, column)| {
                let row = name.strip_prefix(letter).or_else(|| name.strip_suffix(letter))?;
                Some((row.parse().ok()?, column))
            }),
        }
    }

    fn name(self, row: usize, column: usize) -> String {
        match self {
            Self::Numbers => format!("r{row}c{column}"),
            Self::Letters(letters) => format!("{}{row}", letters[column - 1..column].to_uppercase()),
        }
    }

    fn game(self, cells: &[Option<(usize, usize)>]) -> Result<Game> {
        let rows = cells.iter().flatten().map(|cell| cell.0).max().unwrap_or(0);
        let columns = cells.iter().flatten().map(|cell| cell.1).max().unwrap_or(0);
        if matches!(self, Self::Letters(_)) && cells.iter().flatten().any(|cell| cell.0 == 0) {
            return Err(Error::new("the names of the cells count rows from 0").with_hint(HINT));
        }
        if (rows, columns) == (1, 15) {
            return Err(ticket_without_rows());
        }
        let game = Game::ALL.into_iter().find(|game| (game.rows(), game.columns()) == (rows, columns));
        game.ok_or_else(|| {
            Error::new(format!("the cells end at {}, which is no number game", self.name(rows, columns)))
                .with_hint("75-ball ends at r5c5 or O5, 90-ball at r3c9, 80-ball at r4c4 and 30-ball at r3c3")
        })
    }
}

/// Which field holds what.
pub(super) struct Columns {
    pub(super) game: Game,
    /// The field of each cell, row by row. The free cell need not have one.
    pub(super) cells: Vec<Option<usize>>,
    pub(super) face: Option<usize>,
    pub(super) star: Option<usize>,
    /// Fields that look like the cards' own numbers, under another name than `face`.
    pub(super) ids: Vec<usize>,
}

impl Columns {
    pub(super) fn new(header: &StringRecord, naming: Naming) -> Result<Self> {
        let names: Vec<String> = header.iter().map(header_key).collect();
        let named: Vec<_> = names.iter().map(|name| naming.cell(name)).collect();
        let game = naming.game(&named)?;
        let mut cells = Vec::new();
        let mut cell_names = Vec::new();
        for row in 1..=game.rows() {
            for column in 1..=game.columns() {
                let name = naming.name(row, column);
                cells.push(only(&named, &Some((row, column)), &name)?);
                cell_names.push(name);
            }
        }
        // N1 to N4 are the four numbers of the N column, so the last two lie below the free cell.
        if naming == Naming::Letters(BINGO)
            && game == Game::Ball75
            && cells[12].is_some()
            && cells[22].is_none()
        {
            cells[22] = cells[17];
            cells[17] = cells[12].take();
        }
        for (cell, name) in cell_names.iter().enumerate() {
            if cells[cell].is_none() && game.free_cell() != Some(cell) {
                return Err(Error::new(format!("the column {name} is missing")).with_hint(HINT));
            }
        }
        let face = only(&names, &"face".into(), "face")?;
        let star = only(&names, &"star".into(), "star")?;
        let is_id = |&place: &usize| header[place].trim() == "#" || names_a_card(&names[place]);
        let ids = (0..names.len()).filter(is_id).take(8).collect();
        Ok(Self { game, cells, face, star, ids })
    }
}

/// The place of `wanted`, which must not be there twice.
fn only<T: PartialEq>(all: &[T], wanted: &T, name: &str) -> Result<Option<usize>> {
    let mut places = (0..all.len()).filter(|&place| all[place] == *wanted);
    match (places.next(), places.next()) {
        (place, None) => Ok(place),
        _ => {
            Err(Error::new(format!("two columns are named {name}")).with_hint("delete or rename one of them"))
        }
    }
}

fn names_a_card(name: &str) -> bool {
    let mut endings = CARD_WORDS.iter().filter_map(|word| name.strip_prefix(word));
    !name.is_empty() && endings.any(|ending| NUMBER_WORDS.contains(&ending))
}

/// The error for a text without names of cells, if it lists 90-ball tickets by their numbers alone.
pub(super) fn bare_tickets(text: &str) -> Option<Error> {
    let is_ticket = |line: &str| {
        let words = line.split(|letter: char| !letter.is_alphanumeric());
        let numbers: Vec<u64> = words.filter_map(|word| word.parse().ok()).collect();
        let are_balls = |balls: &[u64]| {
            (0..15).all(|at| (1..=90).contains(&balls[at]) && !balls[..at].contains(&balls[at]))
        };
        // With its blanks a ticket has 27 fields, and lacks only their names.
        let has_blanks = line.matches([',', ';', '\t', '|']).count() >= 26;
        // A few more numbers may name the ticket, its strip and its book.
        !has_blanks && numbers.len() <= 19 && numbers.windows(15).any(are_balls)
    };
    text.split(['\n', '\r']).any(is_ticket).then(ticket_without_rows)
}

/// The same 15 numbers can be laid out in many ways, and a line is won on the printed one.
fn ticket_without_rows() -> Error {
    Error::new("it lists 15 numbers for a 90-ball ticket, but the rows of the ticket are not given")
        .with_hint(message!(
            "give all 27 cells, with the blanks empty, in columns named r1c1 to r3c9; \
             {listing} shows how",
            listing = Mention::StripListing
        ))
}
