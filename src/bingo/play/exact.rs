//! The exact odds of one card.
//!
//! All sets of marked cells of one size are equally likely, so the odds follow from how many sets
//! of each size win. Those are counted cell by cell, merging sets that leave the same masks open.

use rustc_hash::FxHashMap;

use super::claim::Hand;
use crate::bingo::pattern::{Rule, Shape, blanks, cells};

/// Bounds the time and memory of a count. No built-in pattern comes near it.
const MAX_STATES: usize = 100_000;

/// When one hand, played alone, wins.
#[derive(Debug, Clone)]
pub(crate) struct Exact {
    /// By number of calls, from none to all: the chance of having won.
    within: Vec<f64>,
}

impl Exact {
    /// The odds of `hand` among `balls` calls, unless the pattern is too intricate to count.
    pub(crate) fn of(hand: &Hand, rule: &Rule, balls: usize) -> Option<Self> {
        let numbered = !blanks(&hand.0) & ((1 << hand.0.cells().len()) - 1);
        let winning = winning_sets(&rule.goal(), numbered)?;
        let size = winning.len() - 1;
        // The chance that `calls` calls mark one given set of `marked` cells and no others.
        let chance = |calls: usize, marked: usize| -> f64 {
            let favourable = |cell: usize| match cell.checked_sub(marked) {
                None => calls.saturating_sub(cell),
                Some(unmarked) => (balls - calls).saturating_sub(unmarked),
            };
            (0..size).map(|cell| favourable(cell) as f64 / (balls - cell) as f64).product()
        };
        let within = |calls| -> f64 {
            winning.iter().enumerate().map(|(marked, &sets)| sets as f64 * chance(calls, marked)).sum()
        };
        Some(Self { within: (0..=balls).map(|calls| within(calls).min(1.0)).collect() })
    }

    pub(crate) fn within(&self, calls: usize) -> f64 {
        self.within[calls]
    }

    /// The chance that call number `turn`, counted from 1, is the one that wins.
    pub(crate) fn on(&self, turn: usize) -> f64 {
        (self.within[turn] - self.within[turn - 1]).max(0.0)
    }

    pub(crate) fn mean_calls(&self) -> f64 {
        self.within.iter().map(|won| 1.0 - won).sum()
    }
}

/// By size, the number of subsets of the `numbered` cells that win.
fn winning_sets(shape: &Shape, numbered: u64) -> Option<Vec<u64>> {
    let masks_where = |test: &dyn Fn(u64) -> bool| {
        shape.masks.iter().rev().fold(0u64, |set, &mask| set << 1 | u64::from(test(mask & numbered)))
    };
    let sizes = numbered.count_ones() as usize + 1;
    let mut empty = vec![0; sizes];
    empty[0] = 1;
    // A state is the masks that can still be completed, and how many more are needed.
    let needed = shape.need.saturating_sub(masks_where(&|mask| mask == 0).count_ones() as usize);
    let mut states = FxHashMap::from_iter([((masks_where(&|mask| mask != 0), needed), empty)]);
    for cell in cells(numbered) {
        let through = masks_where(&|mask| mask >> cell & 1 == 1);
        let ending = masks_where(&|mask| mask >> cell == 1);
        let mut next: FxHashMap<(u64, usize), Vec<u64>> = FxHashMap::default();
        for ((open, needed), counts) in states {
            let marked = (open & !ending, needed.saturating_sub((open & ending).count_ones() as usize));
            for ((open, needed), added) in [((open & !through, needed), 0), (marked, 1)] {
                if open.count_ones() as usize >= needed {
                    let state = (if needed == 0 { 0 } else { open }, needed);
                    let sums = next.entry(state).or_insert_with(|| vec![0; sizes]);
                    for (sum, count) in sums[added..].iter_mut().zip(&counts) {
                        *sum += count;
                    }
                }
            }
        }
        if next.len() > MAX_STATES {
            return None;
        }
        states = next;
    }
    states.remove(&(0, 0))
}

#[cfg(test)]
mod tests {
    use super::super::claim::tests::face;
    use super::*;
    use crate::bingo::pattern::Board;
    use crate::bingo::pattern::Catalogue;
    use crate::bingo::pattern::shape;
    use crate::bingo::pattern::{CLASSIC, TICKET};

    fn exact(board: Board, blank: u64, name: &str, balls: usize) -> Exact {
        let hand = Hand::of_card(face(board.columns, board.rows, blank, &[1; 49]));
        Exact::of(&hand, &Rule::Shape(shape(board, name)), balls).unwrap()
    }

    #[test]
    fn a_75_ball_card_has_the_published_odds() {
        let line = exact(CLASSIC, CLASSIC.free, "line", 75);
        assert_eq!(
            [4, 10, 15].map(|turn| format!("{:.8}", line.on(turn))),
            ["0.00000329", "0.00033478", "0.00165520"]
        );
        assert_eq!([20, 25].map(|calls| format!("{:.6}", line.within(calls))), ["0.022874", "0.063961"]);
        assert_eq!(format!("{:.4}", line.mean_calls()), "41.3686");
        assert_eq!(
            format!("{:.9}", exact(CLASSIC, CLASSIC.free, "coverall", 75).mean_calls()),
            "72.960000000"
        );
    }

    #[test]
    fn a_90_ball_ticket_has_the_published_odds() {
        let odds = |name| exact(TICKET, 0b011010100_100101010_001010011, name, 90);
        let means =
            ["one-line", "two-lines", "full-house"].map(|name| format!("{:.4}", odds(name).mean_calls()));
        assert_eq!(means, ["64.6307", "77.5568", "85.3125"]);
        assert_eq!((1.0 / odds("full-house").within(30)).round(), 295_232_118.0);
    }

    #[test]
    fn counting_by_states_agrees_with_trying_every_set() {
        for (columns, rows, free) in [(3, 3, 1 << 4), (4, 4, 0), (3, 5, 1 << 7)] {
            let board = Board { columns, rows, free, by_rows: false };
            for pattern in Catalogue::new(board, false).patterns() {
                let goal = pattern.rule.goal();
                let numbered = board.all() & !free;
                let mut tried = vec![0; numbered.count_ones() as usize + 1];
                for set in (0..=numbered).filter(|set| set & free == 0 && goal.is_won(set | free)) {
                    tried[set.count_ones() as usize] += 1;
                }
                assert_eq!(winning_sets(&goal, numbered), Some(tried), "{}", pattern.name);
            }
        }
    }

    #[test]
    fn every_pattern_on_the_largest_board_can_be_counted() {
        let board = Board { columns: 7, rows: 7, free: 0, by_rows: false };
        for pattern in Catalogue::new(board, false).patterns() {
            assert_eq!(winning_sets(&pattern.rule.goal(), board.all()).unwrap()[49], 1, "{}", pattern.name);
        }
    }
}
