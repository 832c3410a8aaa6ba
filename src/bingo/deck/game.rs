//! The number games: the shape of each one's card, and what makes a face valid.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::Face;
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;

/// A kind of number bingo.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Five columns of five with a free centre, as played in North America.
    Ball75,
    /// Tickets of three rows and nine columns, in strips of six that hold every number once.
    Ball90,
    /// Four columns of four.
    Ball80,
    /// Three columns of three.
    Ball30,
}

impl Game {
    pub(crate) const ALL: [Self; 4] = [Self::Ball75, Self::Ball90, Self::Ball80, Self::Ball30];

    pub(crate) fn columns(self) -> usize {
        match self {
            Self::Ball75 => 5,
            Self::Ball90 => 9,
            Self::Ball80 => 4,
            Self::Ball30 => 3,
        }
    }

    pub(crate) fn rows(self) -> usize {
        match self {
            Self::Ball75 => 5,
            Self::Ball80 => 4,
            Self::Ball90 | Self::Ball30 => 3,
        }
    }

    pub(crate) fn balls(self) -> u16 {
        match self {
            Self::Ball75 => 75,
            Self::Ball90 => 90,
            Self::Ball80 => 80,
            Self::Ball30 => 30,
        }
    }

    /// The numbers that may stand in `column`, which counts from 0.
    pub(crate) fn column_range(self, column: usize) -> RangeInclusive<u16> {
        let column = column as u16;
        let band = |width| column * width + 1..=(column + 1) * width;
        match (self, column) {
            (Self::Ball75, _) => band(15),
            (Self::Ball80, _) => band(20),
            (Self::Ball30, _) => band(10),
            (Self::Ball90, 0) => 1..=9,
            (Self::Ball90, 8) => 80..=90,
            (Self::Ball90, _) => column * 10..=column * 10 + 9,
        }
    }

    /// How many consecutive faces make a set that players keep together.
    pub(crate) fn strip_length(self) -> u64 {
        if self == Self::Ball90 { 6 } else { 1 }
    }

    /// The index of the free cell, counted row by row.
    pub(crate) fn free_cell(self) -> Option<usize> {
        (self == Self::Ball75).then_some(12)
    }

    pub(super) fn cell_count(self) -> usize {
        self.columns() * self.rows()
    }

    /// Fails with the first rule that the numbers of `face` break.
    pub(super) fn check(self, face: &Face) -> Result<()> {
        let columns = self.columns();
        let cells = face.cells();
        for column in 0..columns {
            let range = self.column_range(column);
            let mut seen = 0u32;
            let mut above = 0;
            for row in 0..self.rows() {
                let cell = row * columns + column;
                let number = cells[cell];
                let fault =
                    |what: String| Err(Error::new(format!("row {}, column {} {what}", row + 1, column + 1)));
                let free = self.free_cell() == Some(cell);
                if number == 0 {
                    if free || self == Self::Ball90 {
                        continue;
                    }
                    return fault("is empty".into());
                }
                if free {
                    return fault(format!("holds {number}, but is the free cell"));
                }
                if !range.contains(&number) {
                    return fault(format!("holds {number}, outside {}-{}", range.start(), range.end()));
                }
                let bit = 1 << (number - range.start());
                if seen & bit != 0 {
                    return fault(format!("repeats {number}"));
                }
                if self == Self::Ball90 && number < above {
                    return fault(format!("holds {number} below {above}, but a column must ascend"));
                }
                (seen, above) = (seen | bit, number);
            }
            if seen == 0 {
                return Err(Error::new(format!("column {} has no number", column + 1)));
            }
        }
        if self == Self::Ball90 {
            for (row, cells) in cells.chunks(columns).enumerate() {
                let count = cells.iter().filter(|&&number| number != 0).count();
                if count != 5 {
                    return Err(Error::new(format!("row {} has {count} numbers instead of 5", row + 1)));
                }
            }
        }
        Ok(())
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.balls().fmt(f)
    }
}

impl FromStr for Game {
    type Err = Error;

    /// Reads `75`, `75-ball`, `75 Ball` or `ball75`.
    fn from_str(text: &str) -> Result<Self> {
        let lower = text.trim().to_lowercase();
        let affixes = [lower.strip_suffix("balls"), lower.strip_suffix("ball"), lower.strip_prefix("ball")];
        let number = affixes.into_iter().flatten().next().unwrap_or(&lower).trim_matches([' ', '-', '_']);
        Self::ALL.into_iter().find(|game| game.to_string() == number).ok_or_else(|| {
            Error::new(format!("there is no game {}", quoted(text))).with_hint("choose from 75, 90, 80, 30")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bingo::deck::{Dealer, FaceNumber};

    #[test]
    fn a_game_is_named_in_the_usual_ways() {
        for text in ["90", "90-ball", " 90 Ball", "90ball", "ball90", "90 balls"] {
            assert_eq!(text.parse(), Ok(Game::Ball90));
        }
        for text in ["", "ball", "900", "9 0"] {
            assert!(text.parse::<Game>().is_err());
        }
    }

    #[test]
    fn the_columns_hold_every_ball_once() {
        for game in Game::ALL {
            assert!((0..game.columns()).flat_map(|column| game.column_range(column)).eq(1..=game.balls()));
        }
    }

    #[test]
    fn each_broken_rule_is_named() {
        let fault = |game: Game, changes: &[(usize, u16)]| {
            let mut face = Dealer::new(game, 1).face(FaceNumber(1));
            for &(cell, number) in changes.iter() {
                face.cells_mut()[cell] = number;
            }
            game.check(&face).unwrap_err().to_string()
        };
        assert_eq!(fault(Game::Ball75, &[(1, 31)]), "row 1, column 2 holds 31, outside 16-30");
        assert_eq!(fault(Game::Ball75, &[(12, 31)]), "row 3, column 3 holds 31, but is the free cell");
        assert_eq!(fault(Game::Ball80, &[(0, 7), (4, 7)]), "row 2, column 1 repeats 7");
        assert_eq!(fault(Game::Ball30, &[(8, 0)]), "row 3, column 3 is empty");
        assert_eq!(fault(Game::Ball90, &[(0, 0), (9, 0), (18, 0)]), "column 1 has no number");
        assert!(fault(Game::Ball90, &[(0, 5), (9, 2)]).ends_with("a column must ascend"));
        let full = [(0, 1), (9, 2), (18, 3), (1, 11), (10, 12), (19, 13), (2, 21), (11, 22), (20, 23)];
        assert!(fault(Game::Ball90, &full).ends_with("numbers instead of 5"));
    }
}
