//! Which card lies in which place of which sheet.

use super::designs::Side;
use super::job::Merge;
use super::numbers::USUAL_BOOK;
use super::options::Options;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::parsed::Parsed;
use crate::base::wording::counted;
use crate::paper::{CutStack, Order};

/// Cards are counted from 0 among those that were chosen.
pub(super) struct Arrangement {
    cards: u64,
    per_sheet: u64,
    scheme: Scheme,
}

enum Scheme {
    /// After so many blank places.
    InOrder(u64),
    CutStack,
    /// Each book of this many cards lies in one place of as many sheets, to be stapled and cut.
    Books(u64),
    /// The first card of each sheet.
    Groups(Vec<u64>),
    /// Only these cards.
    Listed(Vec<u64>),
}

impl Arrangement {
    pub(super) fn in_order(cards: u64, per_sheet: u64) -> Self {
        Self { cards, per_sheet, scheme: Scheme::InOrder(0) }
    }

    pub(super) fn listed(cards: Vec<u64>, per_sheet: u64) -> Self {
        Self { cards: cards.len() as u64, per_sheet, scheme: Scheme::Listed(cards) }
    }

    pub(super) fn new(merge: &Merge, options: &Options, per_sheet: u64) -> Result<Self> {
        let sheets = &options.sheets;
        let usual = if sheets.group.is_some() { Order::Games } else { Order::Cycle };
        let order = Parsed::optional(&sheets.order)?.unwrap_or(usual);
        if sheets.group.is_some() && order != Order::Games
            || sheets.start_at.is_some() && order != Order::Cycle
        {
            let message = message!(
                "{start_at} goes only with cycle order, and {group} only with games order",
                start_at,
                group
            );
            return Err(Error::new(message).with_hint("leave one of them out"));
        }
        let scheme = match order {
            Order::Cycle => match sheets.start_at.unwrap_or(1) {
                first if first <= per_sheet => Scheme::InOrder(first - 1),
                first => {
                    let error = Error::new(format!(
                        "there is no place {first} on a sheet of {}",
                        counted(per_sheet, "card")
                    ));
                    return Err(error
                        .with_hint("count across each row in turn, from 1")
                        .after(Mention::Option("start_at")));
                }
            },
            Order::CutStack => Scheme::CutStack,
            Order::Books => Scheme::Books(match merge.cards.numbers {
                Some(numbers) => numbers.even_book().ok_or_else(|| {
                    Error::new("the sellers' books differ in length, so they cannot be stacked").with_hint(
                        message!(
                            "give {per_book}, or a count of {sellers} that divides the numbers",
                            per_book,
                            sellers
                        ),
                    )
                })?,
                None => options.rows.per_book.unwrap_or(USUAL_BOOK),
            }),
            Order::Games => Scheme::Groups(group_starts(merge, sheets.group.as_deref(), per_sheet)?),
        };
        let arrangement = Self { cards: merge.cards.count(), per_sheet, scheme };
        let places = arrangement.sheets() * per_sheet;
        let blank = places - arrangement.cards;
        if blank >= 2 * per_sheet && blank * 5 >= places {
            let warning = Error::new(format!(
                "{}% of the paper stays blank in this order",
                (blank * 200 + places) / (2 * places)
            ));
            merge.warn(warning.with_hint("shorter books, larger groups or cut-stack order would waste less"));
        }
        Ok(arrangement)
    }

    pub(super) fn per_sheet(&self) -> u64 {
        self.per_sheet
    }

    pub(super) fn sheets(&self) -> u64 {
        match &self.scheme {
            Scheme::InOrder(skipped) => (self.cards + skipped).div_ceil(self.per_sheet),
            Scheme::CutStack | Scheme::Listed(_) => self.cards.div_ceil(self.per_sheet),
            Scheme::Books(length) => {
                let stack = length * self.per_sheet;
                self.cards / stack * length + (self.cards % stack).min(*length)
            }
            Scheme::Groups(starts) => starts.len() as u64,
        }
    }

    /// The cards of a sheet, each after its place.
    pub(super) fn cards_on(&self, sheet: u64) -> impl Iterator<Item = (u64, u64)> {
        let card = move |place: u64| match &self.scheme {
            Scheme::InOrder(skipped) => {
                (sheet * self.per_sheet + place).checked_sub(*skipped).filter(|&card| card < self.cards)
            }
            Scheme::CutStack => CutStack { cards: self.cards, per_sheet: self.per_sheet }.card(sheet, place),
            Scheme::Books(length) => {
                let stack = CutStack { cards: length * self.per_sheet, per_sheet: self.per_sheet };
                Some(sheet / length * stack.cards + stack.card(sheet % length, place)?)
                    .filter(|&card| card < self.cards)
            }
            Scheme::Groups(starts) => {
                let end = starts.get(sheet as usize + 1).copied().unwrap_or(self.cards);
                Some(starts[sheet as usize] + place).filter(|&card| card < end)
            }
            Scheme::Listed(cards) => cards.get((sheet * self.per_sheet + place) as usize).copied(),
        };
        (0..self.per_sheet).filter_map(move |place| Some((place, card(place)?)))
    }
}

/// The first card of each sheet, where a sheet ends when it is full or the column `name` changes.
fn group_starts(merge: &Merge, name: Option<&str>, per_sheet: u64) -> Result<Vec<u64>> {
    let named = name.map(|name| {
        merge.supplies.columns.require(name).map_err(|error| error.after(Mention::Option("group")))
    });
    let column = named.transpose()?.or(merge.designs.columns[Side::Front as usize]).ok_or_else(|| {
        Error::new("games order needs a column that groups the rows")
            .with_hint(message!("name it with {group}", group))
    })?;
    let mut starts: Vec<u64> = Vec::new();
    let mut group = String::new();
    let mut cursor = merge.cards.cursor();
    for index in 0..merge.cards.count() {
        cursor.with_row(merge.cards.card(index), |row| {
            if starts.last().is_none_or(|start| index - start == per_sheet) || row.cells[column] != group {
                starts.push(index);
                group = row.cells[column].into();
            }
            Ok(())
        })?;
    }
    Ok(starts)
}
