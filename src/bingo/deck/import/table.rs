//! Faces as CSV, from `dauber faces` or another program, even after a spreadsheet has saved them again.

use csv::StringRecord;

use super::imported::{Imported, Repairs, Stored};
use super::names::{BINGO, Columns, Naming};
use crate::base::error::{Error, Result};
use crate::base::message::{Message, message};
use crate::base::wording::ungrouped;
use crate::base::wording::{grouped, quoted};
use crate::bingo::deck::Game;
use crate::bingo::deck::faults::Faults;
use crate::table::header_key;

/// Where the row of column names is, and what separates its fields.
#[derive(Debug, Clone, Copy)]
pub(super) struct Heading {
    lines_above: usize,
    separator: u8,
    naming: Naming,
}

impl Heading {
    /// Looks for a line that names cells. Titles and notes may stand above it.
    pub(super) fn find(text: &str) -> Option<Self> {
        for (lines_above, line) in text.lines().enumerate() {
            for separator in *b",;\t|" {
                let names: Vec<String> = line.split(char::from(separator)).map(header_key).collect();
                if let Some(naming) = Naming::of(&names).filter(|_| names.len() > 1) {
                    return Some(Self { lines_above, separator, naming });
                }
            }
        }
        None
    }
}

impl Columns {
    /// The ball that `text` puts in a cell, or 0 for none.
    fn ball(&self, cell: usize, text: &str) -> Option<u8> {
        let is_free = self.game.free_cell() == Some(cell);
        // A 75-ball number may be written as it is called: `B12`.
        let letter = BINGO.chars().nth(cell % 5).filter(|_| self.game == Game::Ball75);
        let number = text.strip_prefix(|first: char| Some(first.to_ascii_lowercase()) == letter);
        let number = number.map_or(text, |number| number.trim_start_matches(['-', ' ']));
        match whole_number(number) {
            Some(ball) => u8::try_from(ball).ok(),
            None if !text.contains(char::is_alphanumeric) => Some(0),
            None if is_free && (!text.contains(char::is_numeric) || header_key(text).starts_with("free")) => {
                Some(0)
            }
            None => None,
        }
    }

    fn stored(&self, row: &StringRecord) -> Result<Stored> {
        let mut stored = Stored::default();
        for (cell, &place) in self.cells.iter().enumerate() {
            let text = field(row, place);
            stored.cells[cell] = self.ball(cell, text).ok_or_else(|| {
                let row = cell / self.game.columns() + 1;
                let column = cell % self.game.columns() + 1;
                Error::new(format!("row {row}, column {column} holds {}, not a ball", quoted(text)))
            })?;
        }
        self.game.check(&stored.face(self.game))?;
        let star = field(row, self.star);
        if !star.is_empty() {
            let ball = whole_number(star).filter(|&ball| ball != 0);
            let cell = stored.cells.iter().position(|&held| Some(u64::from(held)) == ball);
            let cell = cell
                .ok_or_else(|| Error::new(format!("its star {} is not one of its numbers", quoted(star))))?;
            stored.star = Some(cell as u8);
        }
        Ok(stored)
    }
}

/// A field without padding or a spreadsheet's marks for text. One that is not there is empty.
fn field(row: &StringRecord, place: Option<usize>) -> &str {
    let text = place.and_then(|place| row.get(place)).unwrap_or_default();
    text.trim_matches(|mark: char| {
        mark.is_whitespace() || matches!(mark, '"' | '\'' | '=' | '\u{feff}' | '\x1a')
    })
}

/// Reads `1234` as spreadsheets of any country show it: `1,234`, `1 234`, `1.234,00` or `1.234E+03`.
fn whole_number(text: &str) -> Option<u64> {
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    if text.contains(['e', 'E']) {
        let number: f64 = text.replace(',', ".").parse().ok()?;
        return (number.fract() == 0.0 && (0.0..1e15).contains(&number)).then_some(number as u64);
    }
    let whole = match text.rsplit_once(['.', ',']) {
        Some((whole, "" | "0" | "00")) => whole,
        _ => text,
    };
    ungrouped(
        whole.strip_prefix('+').unwrap_or(whole),
        &[',', '.', ' ', '\'', '\u{2019}', '\u{a0}', '\u{202f}'],
    )
}

pub(super) fn read(text: &str, heading: Heading, repairs: Repairs) -> Result<(Imported, Faults)> {
    let skipped: usize = text.split_inclusive('\n').take(heading.lines_above).map(str::len).sum();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(heading.separator)
        .flexible(true)
        .from_reader(&text.as_bytes()[skipped..]);
    let unreadable = |cause: csv::Error| Error::new(cause.to_string()).with_hint("save it as CSV again");
    let header = reader.headers().map_err(unreadable)?.clone();
    let columns = Columns::new(&header, heading.naming)?;
    let first_name = field(&header, columns.cells[0]);
    let second_name = field(&header, columns.cells[1]);
    // The first row that each column of ids numbers otherwise than the card file will.
    let mut other_numbers = vec![None; columns.ids.len()];
    let mut numbered = Vec::new();
    let mut invalid = Faults::default();
    let mut row = StringRecord::new();
    while reader.read_record(&mut row).map_err(unreadable)? {
        let line = heading.lines_above as u64 + row.position().map_or(0, csv::Position::line);
        let number = whole_number(field(&row, columns.face));
        let cells = columns.cells.iter().map(|&place| field(&row, place));
        // An empty row, a note, or the column names again where two files were joined.
        let no_face = number.is_none() && cells.clone().filter(|text| !text.is_empty()).count() <= 1;
        // The first name alone could be a ball: `B1`.
        let names_again =
            cells.zip([first_name, second_name]).all(|(text, name)| text.eq_ignore_ascii_case(name));
        if no_face || names_again {
            continue;
        }
        let number = match number {
            _ if columns.face.is_none() || repairs.renumber => numbered.len() as u64 + 1,
            Some(number) => number,
            None => {
                let typed = quoted(field(&row, columns.face));
                return Err(Error::new(format!("line {line}: {typed} is not a face number"))
                    .with_hint(renumber_hint()));
            }
        };
        for (other, &place) in other_numbers.iter_mut().zip(&columns.ids) {
            let id = field(&row, Some(place));
            if other.is_none() && !id.is_empty() && id_number(id) != Some(number) {
                *other = Some(ids_ignored(&header[place], id, number));
            }
        }
        let stored =
            columns.stored(&row).map_err(|fault| invalid.add(number, format_args!("{fault} (line {line})")));
        numbered.push((number, stored.ok()));
    }
    numbered.sort_by_key(|&(number, _)| number);
    let mut warnings = Vec::new();
    if invalid.count == 0 || repairs.skip_invalid {
        warnings.extend(check_numbers(&numbered)?);
    }
    if columns.face.is_none() && !repairs.renumber {
        warnings.extend(other_numbers.into_iter().flatten().next());
    }
    let faces = numbered.into_iter().filter_map(|(_, stored)| stored).collect();
    Ok((Imported { game: columns.game, format: "CSV".into(), warnings, faces }, invalid))
}

/// The number in an id such as `7`, `#007` or `Card 7`.
fn id_number(id: &str) -> Option<u64> {
    whole_number(id.trim_start_matches(|letter: char| !letter.is_ascii_digit()))
}

fn ids_ignored(column: &str, id: &str, face: u64) -> Error {
    let card = format!("{} in the column {}", quoted(id), quoted(column.trim()));
    Error::new(format!("faces are numbered as the rows stand, so {card} is face {}", grouped(face)))
        .with_hint("claims are checked by face number; to sort the rows by that column, name it face")
}

fn renumber_hint() -> Message {
    message!("correct the face column, or number the rows from 1 as they stand with {renumber}", renumber)
}

/// Claims are checked by face number, so a file must not change the numbers unasked or unsaid.
fn check_numbers(sorted: &[(u64, Option<Stored>)]) -> Result<Option<Error>> {
    for pair in sorted.windows(2) {
        let before = pair[0].0;
        let after = pair[1].0;
        let problem = match after - before {
            0 => format!("face {} is there twice", grouped(after)),
            1 => continue,
            2 => format!("face {} is missing", grouped(before + 1)),
            _ => format!("faces {} to {} are missing", grouped(before + 1), grouped(after - 1)),
        };
        return Err(Error::new(problem).with_hint(renumber_hint()));
    }
    Ok(sorted.first().filter(|first| first.0 != 1).map(|first| {
        Error::new(format!("a card file starts at face 1, so face {} is now face 1", grouped(first.0)))
            .with_hint("cards that are printed already keep their old numbers")
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_numbers_are_read_as_spreadsheets_show_them() {
        for text in [
            "1234",
            "01234",
            "1.234E+03",
            "1,234",
            "1.234",
            "1\u{a0}234",
            "1'234",
            "1234.0",
            "1.234,00",
            "1,234.00",
        ] {
            assert_eq!(whole_number(text), Some(1_234), "{text}");
        }
        for text in ["", "7.5", "12,34", "-3", "1e-3", "seven", "99999999999999999999"] {
            assert_eq!(whole_number(text), None, "{text}");
        }
    }
}
