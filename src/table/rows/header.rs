//! Finding a table's separator, and the row that names its columns.

use csv::{Position, ReaderBuilder};

use crate::base::error::Error;
use crate::base::wording::grouped;
use crate::table::delimited::{self, Expect};

pub(super) const MOST_COLUMNS: usize = 1_000;
/// A title, notes and blank rows may come before the header, but not more than this.
const SEARCHED_RECORDS: usize = 20;
/// A separator that no text has, for a table of one column.
const NO_SEPARATOR: u8 = 0x1F;

pub(super) struct Header {
    pub(super) separator: u8,
    pub(super) names: Vec<String>,
    /// The first cell of each row above it that is not blank.
    pub(super) titles: Vec<String>,
    /// Where the rows start.
    pub(super) end: Position,
}

pub(super) fn reader_for(separator: u8) -> ReaderBuilder {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    builder
}

impl Header {
    /// The header in the `opening` of a text: the row with the most names that are `wanted`, or else
    /// the first that is as wide as those under it. `None` if all is blank.
    pub(super) fn find(opening: &[u8], has_commas: bool, wanted: &dyn Fn(&str) -> bool) -> Option<Self> {
        let text = String::from_utf8_lossy(opening).replace("\r\n", "\n").replace('\r', "\n");
        let text = text.trim_start_matches('\u{feff}');
        // Excel's way of naming the separator.
        let named =
            text.lines().next()?.trim_matches('"').strip_prefix("sep=").and_then(|mark| mark.bytes().next());
        let separators = match (named, delimited::separator(text, Expect::Columns)) {
            _ if has_commas => vec![b','],
            (Some(named), _) => vec![named],
            (None, likeliest) => {
                likeliest.into_iter().chain(delimited::SEPARATORS).map(|mark| mark as u8).collect()
            }
        };
        let skipped = usize::from(named.is_some() && !has_commas);
        let found =
            separators.into_iter().rev().filter_map(|mark| Self::under(opening, mark, skipped, wanted));
        let (_, mut header) = found.max_by_key(|(matches, _)| *matches)?;
        // In a single column, a comma is part of its cell.
        if header.names.len() == 1 && !has_commas {
            header.separator = NO_SEPARATOR;
        }
        Some(header)
    }

    fn under(
        opening: &[u8],
        separator: u8,
        skipped: usize,
        wanted: &dyn Fn(&str) -> bool,
    ) -> Option<(usize, Self)> {
        let mut reader = reader_for(separator).from_reader(opening);
        let mut rows: Vec<(Vec<String>, Position)> = Vec::new();
        let mut record = csv::ByteRecord::new();
        while rows.len() < SEARCHED_RECORDS + skipped && reader.read_byte_record(&mut record).ok()? {
            let cells: Vec<String> =
                record.iter().map(|cell| String::from_utf8_lossy(cell).trim().into()).collect();
            if filled(&cells) > 0 {
                rows.push((cells, reader.position().clone()));
            }
        }
        let rows = rows.get(skipped..)?;
        let matches = |cells: &[String]| {
            let names = cells.iter().filter(|cell| !cell.is_empty() && wanted(cell));
            names.collect::<std::collections::BTreeSet<_>>().len()
        };
        let is_table = rows.iter().filter(|(cells, _)| filled(cells) > 1).count() * 2 > rows.len();
        let first_wide = rows.iter().position(|(cells, _)| !is_table || filled(cells) > 1)?;
        // A row of data may hold a wanted word too, so one under the first wide row must hold more.
        let score = |place: usize| matches(&rows[place].0).saturating_sub(usize::from(place > first_wide));
        let best = (0..rows.len()).rev().max_by_key(|&place| (score(place), place == first_wide))?;
        let (names, end) = rows[best].clone();
        let title = |(cells, _): &(Vec<String>, _)| cells.iter().find(|cell| !cell.is_empty()).cloned();
        let titles = rows[..best].iter().filter_map(title).collect();
        Some((matches(&names), Self { separator, names, titles, end }))
    }
}

fn filled(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

pub(super) fn too_wide() -> Error {
    Error::too_large(format!("the table is over the limit of {} columns", grouped(MOST_COLUMNS as u64)))
        .with_hint("delete the columns that the template does not use")
}
