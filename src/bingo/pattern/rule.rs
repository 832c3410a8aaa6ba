//! Winning patterns as bitboards: bit `row * columns + column` stands for a cell.

use crate::bingo::deck::{Deck, Face, Game};

/// The grid that a game's cards share.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Board {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    /// The cells that are free on every card.
    pub(crate) free: u64,
    /// Whether blanks move from card to card, as on 90-ball tickets, so that only whole rows are fair.
    pub(crate) by_rows: bool,
}

impl Board {
    pub(crate) fn of(deck: &Deck) -> Self {
        Self {
            columns: deck.columns(),
            rows: deck.rows(),
            free: deck.free_cell().map_or(0, |cell| 1 << cell),
            by_rows: deck.game() == Some(Game::Ball90),
        }
    }

    pub(crate) fn cell(self, column: usize, row: usize) -> u64 {
        1 << (row * self.columns + column)
    }

    /// The cells whose column and row pass `test`.
    pub(crate) fn mask(self, test: impl Fn(usize, usize) -> bool) -> u64 {
        (0..self.columns * self.rows)
            .filter(|cell| test(cell % self.columns, cell / self.columns))
            .fold(0, |mask, cell| mask | 1 << cell)
    }

    pub(crate) fn row(self, row: usize) -> u64 {
        self.mask(|_, y| y == row)
    }

    pub(crate) fn all(self) -> u64 {
        self.mask(|_, _| true)
    }

    /// `mask`, flipped left to right.
    pub(crate) fn mirrored(self, mask: u64) -> u64 {
        self.mask(|x, y| mask & self.cell(self.columns - 1 - x, y) != 0)
    }

    /// `mask` in each of its turns: quarter turns on a square board, half turns on any other.
    pub(crate) fn turns(self, mask: u64) -> Vec<u64> {
        let turn = |&mask: &u64| {
            Some(self.mask(|x, y| {
                let (x, y) = if self.columns == self.rows { (y, x) } else { (self.columns - 1 - x, y) };
                mask & self.cell(x, self.rows - 1 - y) != 0
            }))
        };
        std::iter::successors(Some(mask), turn).take(4).collect()
    }

    /// `mask` in every place where it fits.
    pub(crate) fn slides(self, mask: u64) -> Vec<u64> {
        let places = || cells(mask).map(|cell| (cell % self.columns, cell / self.columns));
        let (left, top) = places().fold((self.columns, self.rows), |(a, b), (x, y)| (a.min(x), b.min(y)));
        let (right, bottom) = places().fold((left, top), |(a, b), (x, y)| (a.max(x), b.max(y)));
        let home = mask >> (top * self.columns + left);
        let (across, down) = (self.columns.saturating_sub(right - left), self.rows - (bottom - top));
        (0..down).flat_map(|y| (0..across).map(move |x| home << (y * self.columns + x))).collect()
    }
}

/// The cells of a mask, in rising order.
pub(crate) fn cells(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(cell)
    })
}

/// The free and blank cells of a face, which count as marked from the start.
pub(crate) fn blanks(face: &Face) -> u64 {
    face.cells().iter().enumerate().fold(0, |mask, (cell, &call)| mask | u64::from(call == 0) << cell)
}

/// Alternative masks, and how many of them must be complete.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Shape {
    pub(crate) masks: Vec<u64>,
    pub(crate) need: usize,
}

impl Shape {
    /// A set of masks is itself a bitboard in the exact odds.
    pub(crate) const MAX_MASKS: usize = 64;

    /// `need` of `masks`. Repeats count once.
    pub(crate) fn new(masks: impl IntoIterator<Item = u64>, need: usize) -> Self {
        let mut seen = rustc_hash::FxHashSet::default();
        Self { masks: masks.into_iter().filter(|&mask| seen.insert(mask)).collect(), need }
    }

    pub(crate) fn masks(&self) -> &[u64] {
        &self.masks
    }

    pub(crate) fn need(&self) -> usize {
        self.need
    }

    pub(crate) fn complete(&self, marks: u64) -> impl Iterator<Item = u64> {
        self.masks.iter().copied().filter(move |mask| mask & !marks == 0)
    }

    pub(crate) fn is_won(&self, marks: u64) -> bool {
        self.complete(marks).count() >= self.need
    }

    /// The cells that would each win if they were marked next.
    pub(crate) fn winning_cells(&self, marks: u64) -> u64 {
        let lacking = self.masks.iter().map(|mask| mask & !marks).filter(|lack| lack.is_power_of_two());
        lacking.filter(|lack| self.is_won(marks | lack)).fold(0, |all, lack| all | lack)
    }

    /// Each way to win: the cells of every choice of `need` masks.
    pub(crate) fn ways(&self) -> Vec<u64> {
        fn choose(masks: &[u64], need: usize, chosen: u64, ways: &mut Vec<u64>) {
            if need == 0 {
                return ways.push(chosen);
            }
            for first in 0..(masks.len() + 1).saturating_sub(need) {
                choose(&masks[first + 1..], need - 1, chosen | masks[first], ways);
            }
        }
        let mut ways = Vec::new();
        choose(&self.masks, self.need, 0, &mut ways);
        ways
    }

    /// At most `count` ways to win, spread over all of them, for showing what the pattern means.
    pub(crate) fn examples(&self, count: usize) -> Vec<u64> {
        let ways = Self::new(self.ways(), 1).masks;
        let count = count.min(ways.len());
        (0..count).map(|index| ways[index * (ways.len() - 1) / (count - 1).max(1)]).collect()
    }
}

/// What wins a game.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Rule {
    /// Cells of one card.
    Shape(Shape),
    /// The starred cell of each card that a player holds in the game.
    Stars,
}

/// A rule, with the name that it goes by.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub(crate) name: String,
    pub(crate) about: String,
    pub(crate) rule: Rule,
}

impl Pattern {
    pub(crate) fn title(&self) -> String {
        title_of(&self.name)
    }
}

/// A pattern's name as a heading: `two-lines` as `Two lines`, and `letter-x` as `Letter X`.
pub(crate) fn title_of(name: &str) -> String {
    let word = |(index, word): (usize, &str)| {
        let mut letters = word.chars();
        match letters.next() {
            Some(first) if index == 0 || word.len() == 1 => first.to_uppercase().chain(letters).collect(),
            _ => word.to_owned(),
        }
    };
    plain_name(name).split('-').enumerate().map(word).collect::<Vec<String>>().join(" ")
}

/// A name as it is typed after `--pattern`: `Two Lines` as `two-lines`.
pub(crate) fn plain_name(typed: &str) -> String {
    let typed = typed.to_lowercase();
    let words = typed.split(|letter: char| letter.is_whitespace() || matches!(letter, '-' | '_'));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub(crate) const CLASSIC: Board = Board { columns: 5, rows: 5, free: 1 << 12, by_rows: false };
    pub(crate) const TICKET: Board = Board { columns: 9, rows: 3, free: 0, by_rows: true };

    pub(crate) fn board_of(face: &Face) -> Board {
        match face.columns() {
            9 => TICKET,
            columns => Board { columns, rows: face.rows(), free: blanks(face), by_rows: false },
        }
    }

    #[test]
    fn a_corner_turns_through_the_corners_that_its_board_allows() {
        assert_eq!(CLASSIC.turns(1), [1, 1 << 4, 1 << 24, 1 << 20]);
        assert_eq!(TICKET.turns(1), [1, 1 << 26, 1, 1 << 26]);
    }

    #[test]
    fn a_block_slides_without_wrapping_round_the_edge() {
        let places = CLASSIC.slides(CLASSIC.mask(|x, y| x >= 3 && y >= 2));
        assert_eq!(places.len(), 4 * 3);
        assert_eq!(places[3], CLASSIC.mask(|x, y| x >= 3 && y < 3));
        assert_eq!(places[4], CLASSIC.mask(|x, y| x < 2 && (1..4).contains(&y)));
    }

    #[test]
    fn one_cell_may_finish_two_masks_at_once() {
        let shape = Shape::new([0b0011, 0b0110, 0b1000], 2);
        assert_eq!(shape.winning_cells(0b0101), 0b0010);
        assert_eq!(shape.ways(), [0b0111, 0b1011, 0b1110]);
    }
}
