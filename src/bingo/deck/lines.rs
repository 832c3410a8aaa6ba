//! Gives every possible winning line a number, so that lines can be counted in a table.
//!
//! A line is a set of balls: a row, column or diagonal, or in 90-ball a row. Two faces that share
//! one complete it on the same call.

use super::{Face, Game};

/// How the lines of one game are numbered.
pub(super) struct Lines {
    game: Game,
    /// The first ball of each column.
    firsts: [u16; 9],
    /// The base in which a crossing line has one digit for each column.
    pub(super) radix: usize,
    /// For each row and diagonal, the row at which it crosses each column.
    pub(super) crossings: Vec<[usize; 5]>,
    /// In 90-ball, the rank of each choice of five columns.
    column_ranks: Vec<usize>,
}

/// The ways to fill five chosen columns of a 90-ball row, of which only the last can have 11 balls.
const ROW_FILLINGS: usize = 110_000;

impl Lines {
    pub(super) fn new(game: Game) -> Self {
        let side = game.rows();
        let diagonals = [[0, 1, 2, 3, 4], std::array::from_fn(|column| (side - 1).saturating_sub(column))];
        let mut chosen = 0;
        let rank = |columns: u32| {
            chosen += usize::from(columns.count_ones() == 5);
            chosen.saturating_sub(1)
        };
        Self {
            game,
            firsts: std::array::from_fn(|column| *game.column_range(column).start()),
            // The free cell takes a digit of its own.
            radix: game.column_range(0).len() + usize::from(game.free_cell().is_some()),
            crossings: (0..side).map(|row| [row; 5]).chain(diagonals).collect(),
            column_ranks: (0..512).map(rank).collect(),
        }
    }

    /// Rows and diagonals have numbers below this, and columns from it up.
    pub(super) fn crossing_count(&self) -> usize {
        match self.game {
            Game::Ball90 => 126 * ROW_FILLINGS,
            game => self.radix.pow(game.columns() as u32),
        }
    }

    /// All lines have numbers below this.
    pub(super) fn count(&self) -> usize {
        let columns = if self.game == Game::Ball90 { 0 } else { self.game.columns() };
        self.crossing_count() + (columns << self.radix)
    }

    /// The digit that `ball`, or the free cell's zero, gives to a line that crosses `column`.
    pub(super) fn digit(&self, column: usize, ball: u16) -> usize {
        if ball == 0 { self.radix - 1 } else { usize::from(ball - self.firsts[column]) }
    }

    /// Visits the number of each row and diagonal of a valid face.
    pub(super) fn each_crossing(&self, face: &Face, mut visit: impl FnMut(usize)) {
        let columns = face.columns();
        let cells = face.cells();
        if self.game == Game::Ball90 {
            for row in cells.chunks(columns) {
                let mut chosen = 0;
                let mut digits = 0;
                for (column, &ball) in row.iter().enumerate().rev().filter(|&(_, &ball)| ball != 0) {
                    chosen |= 1 << column;
                    digits = digits * 10 + self.digit(column, ball);
                }
                visit(self.column_ranks[chosen] * ROW_FILLINGS + digits);
            }
            return;
        }
        for rows in &self.crossings {
            let digits =
                (0..columns).map(|column| self.digit(column, cells[rows[column] * columns + column]));
            visit(digits.rfold(0, |line, digit| line * self.radix + digit));
        }
    }

    /// Visits the number of each line of a valid face.
    pub(super) fn each(&self, face: &Face, mut visit: impl FnMut(usize)) {
        self.each_crossing(face, &mut visit);
        if self.game != Game::Ball90 {
            let first = self.crossing_count();
            for column in 0..face.columns() {
                let balls = face.cells()[column..].iter().step_by(face.columns());
                let set: usize = balls.map(|&ball| 1 << self.digit(column, ball)).sum();
                visit(first + (column << self.radix) + set);
            }
        }
    }
}
