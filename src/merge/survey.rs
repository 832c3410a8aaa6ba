//! Looking over a table before anything is drawn: the columns that steer the run, and what rows share.

use super::cards::{Copies, Selection, check_count, padded, parse_copies};
use super::designs::Designs;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, Message, message};
use crate::base::wording::quoted;
use crate::table::Rows;
use crate::template::Supplies;

/// The first is always the count. The others are only if no template shows them.
const COPIES_COLUMNS: [&str; 5] = ["copies", "count", "quantity", "qty", "multiplicity"];

/// The table's own columns, for finding those that steer the run.
pub(super) struct Own<'a> {
    pub(super) supplies: &'a Supplies,
    pub(super) designs: &'a Designs,
    pub(super) sample: &'a [Vec<&'a str>],
}

impl Own<'_> {
    fn require(&self, name: &str, option: &'static str) -> Result<usize> {
        let column = self.supplies.columns.require(name).and_then(|column| match self.sample.first() {
            Some(row) if column < row.len() => Ok(column),
            _ => Err(Error::new(format!("{} is no column of a table", quoted(name)))
                .with_hint("name one of the table's own")),
        });
        column.map_err(|error| error.after(Mention::Option(option)))
    }

    fn is_shown(&self, column: usize) -> bool {
        self.designs.all.iter().any(|design| design.template.columns().any(|own| own == column))
    }

    /// The copies of every card, and the column that overrides that.
    pub(super) fn copies(
        &self,
        given: Option<&str>,
        remarks: &mut Vec<Message>,
    ) -> Result<(u64, Option<usize>)> {
        match given {
            Some(number) if number.starts_with(|first: char| first.is_ascii_digit()) => {
                Ok((parse_copies(number).map_err(|error| error.after(Mention::Option("copies")))?, None))
            }
            Some(name) => Ok((1, Some(self.require(name, "copies")?))),
            None => {
                let find = |name| self.supplies.columns.find(name);
                let holds_counts =
                    |&column: &usize| self.sample.iter().all(|row| parse_copies(row[column]).is_ok());
                let others = COPIES_COLUMNS[1..].iter().copied().filter_map(find);
                let guess = others.filter(|&column| !self.is_shown(column)).find(holds_counts);
                let column = find(COPIES_COLUMNS[0]).or(guess);
                if let Some(name) = column.map(|column| quoted(self.supplies.columns.name(column))) {
                    let source = format!("the copies of each card from the column {name}");
                    let way_out = message!("{copies} 1 makes one of each", copies);
                    if column == guess {
                        self.supplies.assets.warn(Error::new(format!("took {source}")).with_hint(way_out));
                    } else {
                        remarks.push(message!(
                            "Took {source}; {way_out}.",
                            source = source,
                            way_out = way_out
                        ));
                    }
                }
                Ok((1, column))
            }
        }
    }

    /// The column that names a design: the one that was `given`, or else the `usual` one if it names files.
    pub(super) fn design_column(
        &self,
        given: Option<&str>,
        usual: &str,
        option: &'static str,
        remarks: &mut Vec<Message>,
    ) -> Result<Option<usize>> {
        if let Some(name) = given {
            return self.require(name, option).map(Some);
        }
        let Some(column) = self.supplies.columns.find(usual).filter(|&column| !self.is_shown(column)) else {
            return Ok(None);
        };
        let name = quoted(self.supplies.columns.name(column));
        let mut cells = self.sample.iter().map(|row| row[column]).filter(|cell| !cell.is_empty()).peekable();
        let Some(&first) = cells.peek() else { return Ok(None) };
        if cells.any(|cell| Designs::find(cell, self.supplies).is_some()) {
            remarks.push(format!("Took each card's {usual} from the column {name}.").into());
            return Ok(Some(column));
        }
        let warning = Error::new(format!(
            "the column {name} is left out: no field shows it, and {} is no file",
            quoted(first)
        ));
        self.supplies.assets.warn(
            warning.with_hint("name an SVG beside the template there, or type the field in a template"),
        );
        Ok(None)
    }
}

/// The one pass over all the rows.
pub(super) struct Survey<'a> {
    pub(super) supplies: &'a Supplies,
    pub(super) selection: &'a Selection,
    pub(super) copies: u64,
    pub(super) copies_column: Option<usize>,
    /// How many numbers the table's only row stands beside, if it does.
    pub(super) repeats: Option<u64>,
}

impl Survey<'_> {
    pub(super) fn run(&self, table: Option<&mut Rows>, designs: &mut Designs) -> Result<Copies> {
        let Some(table) = table else {
            designs.survey(0, &[], self.copies, self.supplies)?;
            return Ok(Copies::Each(self.copies));
        };
        let width = table.columns().len();
        let mut ends: Vec<u32> = Vec::new();
        let mut fault = None;
        let mut visit = |row: u64, cells: &[&str]| {
            let mut copies = self.copies;
            if let Some(column) = self.copies_column {
                let place = || format!("column {}", quoted(self.supplies.columns.name(column)));
                copies = parse_copies(cells[column]).map_err(|error| error.in_content().within(place()))?;
                let end = ends.last().map_or(0, |&end| u64::from(end)) + copies;
                check_count(end)?;
                ends.push(end as u32);
            }
            if copies > 0 && (self.repeats.is_some() || self.selection.has(row)) {
                designs.survey(
                    row,
                    cells,
                    copies.saturating_mul(self.repeats.unwrap_or(1)),
                    self.supplies,
                )?;
            }
            Ok(())
        };
        table.index(|row, record| {
            if fault.is_none() {
                fault = visit(row, &padded(record, width).collect::<Vec<_>>())
                    .err()
                    .map(|error: Error| (row, error));
            }
        })?;
        match fault {
            Some((row, error)) => Err(error.within(table.place(row))),
            None if self.copies_column.is_some() => Ok(Copies::Ends(ends)),
            None => Ok(Copies::Each(self.copies)),
        }
    }
}
