//! What cards are called: by rank and suit where the user names those, and otherwise by place.

use std::collections::HashSet;

use super::counts::{LINE, fullest};
use super::grid::{Cell, Grid};
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, quoted};

/// Two names and an extension fit within the 255 bytes of a file name.
const LONGEST: usize = 100;

/// Reads names parted by commas or, if there is no comma, by semicolons or spaces.
pub(crate) fn parse(list: &str) -> Result<Vec<String>> {
    let list = list.trim().trim_end_matches([',', ';']);
    let names: Vec<&str> = match [',', ';'].into_iter().find(|&mark| list.contains(mark)) {
        Some(mark) => list.split(mark).map(str::trim).collect(),
        None => list.split_whitespace().collect(),
    };
    if names.is_empty() || names.contains(&"") {
        return Err(Error::new("a name is empty").with_hint("give names in order, such as hearts,spades"));
    }
    let is_unsafe = |character: char| character.is_control() || r#"/\:*?"<>|"#.contains(character);
    match names.iter().find(|name| name.contains(is_unsafe) || name.starts_with('.') || name.len() > LONGEST)
    {
        Some(name) => Err(Error::new(format!("{} cannot be part of a file name", quoted(name))).with_hint(
            format!(r#"use up to {LONGEST} bytes, with no dot first and none of / \ : * ? " < > |"#),
        )),
        None => Ok(names.into_iter().map(String::from).collect()),
    }
}

/// The name of the card of a rank and a suit.
pub(super) fn joined(rank: &str, suit: &str) -> String {
    format!("{rank}-{suit}")
}

/// The names of a sheet's ranks and suits. Either list may be empty.
#[derive(Debug, Clone, Default)]
pub(crate) struct Names {
    pub(crate) ranks: Vec<String>,
    pub(crate) suits: Vec<String>,
}

/// Names laid over a grid.
pub(crate) struct Naming {
    rank_axis: usize,
    /// The name of each column and of each row, if that axis has names.
    lines: [Option<Vec<Option<String>>>; 2],
    counts: [usize; 2],
}

impl Names {
    fn along(&self, rank_axis: usize) -> [&[String]; 2] {
        if rank_axis == 0 { [&self.ranks, &self.suits] } else { [&self.suits, &self.ranks] }
    }

    /// Lays the names on the fullest lines. Unless `rank_axis` says, their numbers tell which way round.
    pub(crate) fn over(&self, grid: &Grid, rank_axis: Option<usize>) -> Result<Naming> {
        let counts = grid.counts();
        let misfit = |&rank_axis: &usize| {
            let lists = self.along(rank_axis).into_iter().zip(counts).filter(|(names, _)| !names.is_empty());
            let misfits = lists
                .map(|(names, count)| count.abs_diff(names.len()) * if names.len() > count { 3 } else { 2 });
            misfits.sum::<usize>()
        };
        let rank_axis = rank_axis.or_else(|| (0..2).min_by_key(misfit)).unwrap_or(0);
        let mut lines = [None, None];
        for (axis, names) in
            self.along(rank_axis).into_iter().enumerate().filter(|(_, names)| !names.is_empty())
        {
            if names.len() > counts[axis] || names.len() + 2 < counts[axis] {
                let kind = if axis == rank_axis { "rank name" } else { "suit name" };
                let given = counted(names.len() as u64, kind);
                let found = counted(counts[axis] as u64, LINE[axis]);
                return Err(Error::new(format!("the sheet has {found}, but there is a list of {given}"))
                    .with_hint(format!("give a name for each {}, in order", LINE[axis])));
            }
            let first = fullest(grid, axis, names.len()).start;
            let name = |line: usize| names.get(line.checked_sub(first)?).cloned();
            lines[axis] = Some((0..counts[axis]).map(name).collect());
        }
        let naming = Naming { rank_axis, lines, counts };
        // Many file systems ignore letter case.
        let mut seen = HashSet::new();
        match grid.cells().iter().map(|cell| naming.name(cell)).find(|name| !seen.insert(name.to_lowercase()))
        {
            Some(name) => Err(Error::new(format!("two cards would both be named {}", quoted(&name)))
                .with_hint("give each rank and each suit a name of its own")),
            None => Ok(naming),
        }
    }
}

impl Naming {
    fn line(&self, axis: usize, cell: &Cell) -> Option<&str> {
        self.lines[axis].as_ref()?[[cell.column, cell.row][axis] as usize].as_deref()
    }

    pub(crate) fn rank(&self, cell: &Cell) -> Option<&str> {
        self.line(self.rank_axis, cell).filter(|_| !self.is_spare(cell))
    }

    pub(crate) fn suit(&self, cell: &Cell) -> Option<&str> {
        self.line(1 - self.rank_axis, cell).filter(|_| !self.is_spare(cell))
    }

    /// Whether the cell lies in a line that the names do not reach.
    pub(crate) fn is_spare(&self, cell: &Cell) -> bool {
        (0..2).any(|axis| self.lines[axis].is_some() && self.line(axis, cell).is_none())
    }

    /// `Q-hearts`, or `r0-c11` for a card that has only a place.
    pub(crate) fn name(&self, cell: &Cell) -> String {
        let place = |axis: usize| {
            let digits = (self.counts[axis] - 1).to_string().len();
            format!("{}{:0digits$}", ["c", "r"][axis], [cell.column, cell.row][axis])
        };
        match (self.rank(cell), self.suit(cell)) {
            (None, None) => joined(&place(1), &place(0)),
            (rank, suit) => {
                joined(rank.unwrap_or(&place(self.rank_axis)), suit.unwrap_or(&place(1 - self.rank_axis)))
            }
        }
    }
}
