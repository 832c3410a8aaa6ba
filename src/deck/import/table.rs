//! Faces as CSV, straight from `dauber faces` or after a spreadsheet has saved them again.

use csv::StringRecord;

use super::{Imported, Repairs, Stored};
use crate::deck::Game;
use crate::deck::faults::Faults;
use crate::error::{Error, Result};
use crate::phrase::{grouped, quoted};

/// Where the row of column names is, and what separates its fields.
#[derive(Debug, Clone, Copy)]
pub(super) struct Heading {
    lines_above: usize,
    separator: u8,
}

impl Heading {
    /// Looks for a line with a field named `r1c1`. Titles and notes may stand above it.
    pub(super) fn find(text: &str) -> Option<Self> {
        text.lines().enumerate().find_map(|(lines_above, line)| {
            let names_first_cell = |&separator: &u8| {
                let mut names = line.split(char::from(separator));
                names.clone().nth(1).is_some() && names.any(|name| plain(name) == "r1c1")
            };
            Some(Self { lines_above, separator: b",;\t|".iter().copied().find(names_first_cell)? })
        })
    }
}

/// A column's name without its case, spaces and quotes.
fn plain(name: &str) -> String {
    name.chars().filter(|letter| letter.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// Which field holds what.
struct Columns {
    game: Game,
    cells: Vec<usize>,
    face: Option<usize>,
    star: Option<usize>,
}

impl Columns {
    fn new(names: &StringRecord) -> Result<Self> {
        let names: Vec<String> = names.iter().map(plain).collect();
        let hint = "keep the column names as `dauber faces` writes them";
        let find = |wanted: &str| {
            let mut places = (0..names.len()).filter(|&place| names[place] == wanted);
            match (places.next(), places.next()) {
                (place, None) => Ok(place),
                _ => Err(Error::new(format!("two columns are named {wanted}")).with_hint(hint)),
            }
        };
        let cell_of = |name: &String| -> Option<(usize, usize)> {
            let (row, column) = name.strip_prefix('r')?.split_once('c')?;
            Some((row.parse().ok()?, column.parse().ok()?))
        };
        let (rows, columns) =
            names.iter().filter_map(cell_of).fold((0, 0), |a, b| (a.0.max(b.0), a.1.max(b.1)));
        let game = Game::ALL.into_iter().find(|game| (game.rows(), game.columns()) == (rows, columns));
        let game = game.ok_or_else(|| {
            Error::new(format!("the cells end at r{rows}c{columns}, which is no number game"))
                .with_hint("75-ball ends at r5c5, 90-ball at r3c9, 80-ball at r4c4 and 30-ball at r3c3")
        })?;
        let cells = (0..game.cell_count()).map(|cell| {
            let name = format!("r{}c{}", cell / columns + 1, cell % columns + 1);
            find(&name)?.ok_or_else(|| Error::new(format!("the column {name} is missing")).with_hint(hint))
        });
        Ok(Self { game, cells: cells.collect::<Result<_>>()?, face: find("face")?, star: find("star")? })
    }

    fn stored(&self, row: &StringRecord) -> Result<Stored> {
        let mut stored = Stored::default();
        for (cell, &place) in self.cells.iter().enumerate() {
            let text = field(row, Some(place));
            let ball = whole_number(text).and_then(|ball| u8::try_from(ball).ok());
            stored.cells[cell] = match ball {
                Some(ball) => ball,
                None if text.is_empty() => 0,
                None if self.game.free_cell() == Some(cell) && plain(text).starts_with("free") => 0,
                None => {
                    let (row, column) = (cell / self.game.columns() + 1, cell % self.game.columns() + 1);
                    return Err(Error::new(format!(
                        "row {row}, column {column} holds {}, not a ball",
                        quoted(text)
                    )));
                }
            };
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
    let mut groups = whole.split([',', '.', ' ', '\'', '\u{2019}', '\u{a0}', '\u{202f}']);
    let first: u64 = groups.next()?.parse().ok()?;
    groups.try_fold(first, |number, group| {
        number.checked_mul(1_000)?.checked_add(group.parse().ok().filter(|_| group.len() == 3)?)
    })
}

pub(super) fn read(text: &str, heading: Heading, repairs: Repairs) -> Result<(Imported, Faults)> {
    let skipped: usize = text.split_inclusive('\n').take(heading.lines_above).map(str::len).sum();
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(heading.separator)
        .flexible(true)
        .from_reader(&text.as_bytes()[skipped..]);
    let unreadable = |cause: csv::Error| Error::new(cause.to_string()).with_hint("save it as CSV again");
    let columns = Columns::new(reader.headers().map_err(unreadable)?)?;
    let (mut numbered, mut invalid) = (Vec::new(), Faults::default());
    let mut row = StringRecord::new();
    while reader.read_record(&mut row).map_err(unreadable)? {
        let line = heading.lines_above as u64 + row.position().map_or(0, csv::Position::line);
        let number = whole_number(field(&row, columns.face));
        let mut cells = columns.cells.iter().map(|&place| field(&row, Some(place)));
        // An empty row, a note, or the column names again where two files were joined.
        let no_face = number.is_none() && cells.clone().filter(|text| !text.is_empty()).count() <= 1;
        if no_face || cells.next().is_some_and(|text| text.eq_ignore_ascii_case("r1c1")) {
            continue;
        }
        let number = match number {
            _ if columns.face.is_none() || repairs.renumber => numbered.len() as u64 + 1,
            Some(number) => number,
            None => {
                let typed = quoted(field(&row, columns.face));
                return Err(
                    Error::new(format!("line {line}: {typed} is not a face number")).with_hint(RENUMBER)
                );
            }
        };
        let stored =
            columns.stored(&row).map_err(|fault| invalid.add(number, format_args!("{fault} (line {line})")));
        numbered.push((number, stored.ok()));
    }
    numbered.sort_by_key(|&(number, _)| number);
    let warnings = if invalid.count == 0 || repairs.skip_invalid { check_numbers(&numbered)? } else { None };
    let faces = numbered.into_iter().filter_map(|(_, stored)| stored).collect();
    Ok((
        Imported {
            game: columns.game,
            format: "CSV".into(),
            warnings: warnings.into_iter().collect(),
            faces,
        },
        invalid,
    ))
}

const RENUMBER: &str = "correct the face column, or number the rows from 1 as they stand with --renumber";

/// Claims are checked by face number, so a file must not change the numbers unasked or unsaid.
fn check_numbers(sorted: &[(u64, Option<Stored>)]) -> Result<Option<Error>> {
    for pair in sorted.windows(2) {
        let (before, after) = (pair[0].0, pair[1].0);
        let problem = match after - before {
            0 => format!("face {} is there twice", grouped(after)),
            1 => continue,
            2 => format!("face {} is missing", grouped(before + 1)),
            _ => format!("faces {} to {} are missing", grouped(before + 1), grouped(after - 1)),
        };
        return Err(Error::new(problem).with_hint(RENUMBER));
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
