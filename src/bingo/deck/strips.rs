//! 90-ball tickets, in strips of six that hold every number once.
//!
//! Strips have no simple ranking, so uniqueness comes another way. There is one fixed series of
//! random strips, and a test goes through all of it to show that no ticket repeats. A seed only
//! reorders that series and renames the numbers within each column, and neither can make two
//! different tickets equal. So the one test holds for every seed.

use std::cell::Cell;

use super::{Face, Game};
use crate::base::random::{Key, Permutation, Stream};

/// Tickets in a strip.
pub(super) const STRIP: usize = 6;
const COLUMNS: usize = 9;
const COLUMN_SIZES: [usize; COLUMNS] = [9, 10, 10, 10, 10, 10, 10, 10, 11];
const PLACES: [u8; 11] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/// The tickets of one seed.
#[derive(Debug, Clone)]
pub(super) struct Strips {
    series: Key,
    order: Permutation,
    /// The number that this seed gives to each place of each column.
    names: [[u8; 11]; COLUMNS],
}

impl Strips {
    const COUNT: u64 = 2_000_000;
    pub(super) const TICKETS: u64 = Self::COUNT * STRIP as u64;

    pub(super) fn new(seed: u64) -> Self {
        let mut stream = Key::new(seed, "strip names").stream(0);
        let names = std::array::from_fn(|column| {
            let mut names = PLACES.map(|place| place + *Game::Ball90.column_range(column).start() as u8);
            stream.shuffle(&mut names[..COLUMN_SIZES[column]]);
            names
        });
        let order = Permutation::new(Key::new(seed, "strip order"), Self::COUNT.into());
        Self { series: Key::new(0, "strip series"), order, names }
    }

    /// The ticket `index`, counted from 0. `layout` chooses the rows that its numbers stand in.
    pub(super) fn ticket(&self, index: u64, layout: &mut Stream) -> Face {
        let strip = self.strip(self.order.at((index / STRIP as u64).into()) as u64);
        let ticket = (index % STRIP as u64) as usize;
        let counts = std::array::from_fn(|column| strip.places(ticket, column).len());
        let mut face = Face::blank(COLUMNS, 3);
        for (column, mut rows) in choose_rows(counts, layout).into_iter().enumerate() {
            let names = strip.places(ticket, column).iter().map(|&place| self.names[column][place as usize]);
            let mut numbers = names.fold(0u128, |set, name| set | 1 << name);
            while rows != 0 {
                let cell = rows.trailing_zeros() as usize * COLUMNS + column;
                face.cells_mut()[cell] = numbers.trailing_zeros() as u16;
                rows &= rows - 1;
                numbers &= numbers - 1;
            }
        }
        face
    }

    /// A strip's tickets are mostly asked for in a row, so each thread keeps its last strip. The
    /// series is the same for every seed.
    fn strip(&self, index: u64) -> Strip {
        thread_local!(static LAST: Cell<Option<(u64, Strip)>> = const { Cell::new(None) });
        if let Some((last, strip)) = LAST.get()
            && last == index
        {
            return strip;
        }
        let strip = Strip::new(&self.series, index);
        LAST.set(Some((index, strip)));
        strip
    }
}

/// A strip of the fixed series: each column shuffled, then cut into six.
#[derive(Clone, Copy)]
struct Strip {
    shuffled: [[u8; 11]; COLUMNS],
    /// Where each ticket's part of each column starts, in four bits a column.
    cuts: [u64; STRIP + 1],
}

impl Strip {
    fn new(series: &Key, index: u64) -> Self {
        const ONE_EACH: u64 = 0x1_1111_1111;
        let mut stream = series.stream(index);
        // Every ticket has a number from each column. These are the columns of the other 36.
        let mut spare: [u8; 36] = std::array::from_fn(|index| ((index + 1) / 4).min(8) as u8);
        let counts = loop {
            stream.shuffle(&mut spare);
            let counts: [u64; STRIP] = std::array::from_fn(|ticket| {
                spare[ticket * 6..][..6].iter().fold(ONE_EACH, |counts, column| counts + (1 << (4 * column)))
            });
            // Counts are at most 6, so the third bit is set in just those above three.
            if counts.iter().all(|counts| counts & ONE_EACH << 2 == 0) {
                break counts;
            }
        };
        let mut cuts = [0; STRIP + 1];
        for ticket in 0..STRIP {
            cuts[ticket + 1] = cuts[ticket] + counts[ticket];
        }
        let mut shuffled = [PLACES; COLUMNS];
        stream.shuffle(&mut shuffled[0][..9]);
        for places in shuffled[1..8].iter_mut() {
            stream.shuffle(&mut places[..10]);
        }
        stream.shuffle(&mut shuffled[8]);
        Self { shuffled, cuts }
    }

    #[inline]
    fn places(&self, ticket: usize, column: usize) -> &[u8] {
        let cut = |ticket: usize| (self.cuts[ticket] >> (4 * column) & 15) as usize;
        &self.shuffled[column][cut(ticket)..cut(ticket + 1)]
    }
}

/// For columns with these counts of numbers, the rows that they fill, as bits: five to a row.
fn choose_rows(counts: [usize; COLUMNS], stream: &mut Stream) -> [u8; COLUMNS] {
    loop {
        // Columns of two leave out a random row, and columns of one share what room is left.
        let rows = counts.map(|count| [0, 0, 7 ^ 1 << stream.below(3), 7][count]);
        let filled = [1, 2, 4].map(|row| rows.iter().filter(|&rows| rows & row != 0).count());
        if filled.iter().any(|&filled| filled > 5) {
            continue;
        }
        let mut room = [0; 11];
        let mut length = 0;
        for (row, filled) in filled.into_iter().enumerate() {
            room[length..][..5].fill(1 << row);
            length += 5 - filled;
        }
        stream.shuffle(&mut room[..length]);
        let mut next = 0;
        return rows.map(|rows| {
            let single = room[next];
            next += usize::from(rows == 0);
            if rows == 0 { single } else { rows }
        });
    }
}

#[cfg(test)]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::base::random::assert_uniform;
    use crate::bingo::deck::{Dealer, FaceNumber};

    fn tickets(seed: u64, count: u64) -> Vec<Face> {
        let dealer = Dealer::new(Game::Ball90, seed);
        (1..=count).map(|number| dealer.face(FaceNumber(number))).collect()
    }

    /// The proof of uniqueness for every seed.
    #[test]
    fn no_ticket_of_the_whole_series_repeats() {
        let series = Strips::new(0).series;
        // Equal tickets have equal sums of weights, so different sums mean different tickets.
        let mut stream = Key::new(0, "weights").stream(0);
        let weights = [[0; 11]; COLUMNS].map(|column| column.map(|_| stream.word()));
        let mut sums = vec![0u64; Strips::TICKETS as usize];
        sums.par_chunks_mut(STRIP).enumerate().for_each(|(index, sums)| {
            let strip = Strip::new(&series, index as u64);
            for (ticket, sum) in sums.iter_mut().enumerate() {
                for (column, weights) in weights.iter().enumerate() {
                    for &place in strip.places(ticket, column) {
                        *sum = sum.wrapping_add(weights[place as usize]);
                    }
                }
            }
        });
        sums.sort_unstable();
        assert!(sums.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn a_ticket_is_the_same_whatever_was_dealt_before_it() {
        let dealer = Dealer::new(Game::Ball90, 1);
        let other = Dealer::new(Game::Ball90, 2);
        for (face, number) in tickets(1, 30).into_iter().zip(1..) {
            other.face(FaceNumber(number));
            assert_eq!(dealer.face(FaceNumber(number)), face);
        }
    }

    #[test]
    fn every_six_tickets_hold_each_number_once() {
        for strip in (0..20).flat_map(|seed| tickets(seed, 300)).collect::<Vec<_>>().chunks(STRIP) {
            let mut numbers: Vec<u16> = strip.iter().flat_map(Face::cells).copied().collect();
            numbers.retain(|&number| number != 0);
            numbers.sort_unstable();
            assert!(numbers.into_iter().eq(1..=90));
        }
    }

    #[test]
    fn no_ticket_row_or_pair_of_numbers_is_favoured() {
        let mut holders = [0; 90 * STRIP];
        let mut rows = [[0; 3]; COLUMNS];
        let mut pairs = [0; 100];
        for (index, face) in tickets(4, 60_000).iter().enumerate() {
            for (cell, &number) in face.cells().iter().enumerate().filter(|&(_, &number)| number != 0) {
                holders[usize::from(number - 1) * STRIP + index % STRIP] += 1;
                rows[cell % COLUMNS][cell / COLUMNS] += 1;
                for &other in face.cells().iter().filter(|&&other| number / 10 == 1 && other / 10 == 2) {
                    pairs[usize::from(number % 10 * 10 + other % 10)] += 1;
                }
            }
        }
        assert_uniform(&holders);
        assert_uniform(&pairs);
        for rows in rows.iter() {
            assert_uniform(rows);
        }
    }

    #[test]
    fn tickets_take_every_possible_shape() {
        let shape = |face: &Face| -> [usize; COLUMNS] {
            std::array::from_fn(|column| (0..3).filter(|row| face.cells()[row * 9 + column] != 0).count())
        };
        let shapes: std::collections::HashSet<_> = tickets(9, 120_000).iter().map(shape).collect();
        assert_eq!(shapes.len(), 1_554);
    }
}
