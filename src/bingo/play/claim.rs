//! Judging a claim: whether a card has won, on which call, and what it lacks if not.

use crate::bingo::deck::Face;
use crate::bingo::pattern::{Rule, Shape, blanks, cells};

/// What one contender has to get called: a card's cells, or the stars of a player's cards.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Hand(pub(super) Face);

impl Hand {
    pub(crate) fn of_card(face: Face) -> Self {
        Self(face)
    }

    /// The starred calls of up to [`Face::MAX_CELLS`] faces. One that is starred twice is needed once.
    pub(crate) fn of_stars(faces: &[Face]) -> Self {
        let mut stars: Vec<u16> = faces.iter().map(|face| face.cells()[face.star()]).collect();
        stars.sort_unstable();
        stars.dedup();
        let mut hand = Face::blank(Face::MAX_CELLS, 1);
        for (cell, star) in hand.cells_mut().iter_mut().zip(stars) {
            *cell = star;
        }
        Self(hand)
    }
}

impl Rule {
    /// The cells of a [`Hand`] that win under this rule.
    pub(super) fn goal(&self) -> Shape {
        match self {
            Self::Shape(shape) => shape.clone(),
            Self::Stars => Shape::new([(1 << Face::MAX_CELLS) - 1], 1),
        }
    }
}

/// The calls of one game, with the turn on which each came.
#[derive(Debug, Clone)]
pub(crate) struct Called {
    /// By call; turns count from 1, and zero is never.
    turns: Vec<usize>,
    count: usize,
}

impl Called {
    /// `calls` in the order in which they were made, none twice.
    pub(crate) fn new(calls: &[u16]) -> Self {
        let mut turns = vec![0; calls.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        for (&call, turn) in calls.iter().zip(1..) {
            turns[usize::from(call)] = turn;
        }
        Self { turns, count: calls.len() }
    }

    fn turn(&self, call: u16) -> usize {
        self.turns.get(usize::from(call)).copied().unwrap_or(0)
    }

    /// The cells of `face` that have been called.
    pub(crate) fn marks(&self, face: &Face) -> u64 {
        let marked = face.cells().iter().enumerate().filter(|(_, call)| self.turn(**call) > 0);
        marked.fold(0, |marks, (cell, _)| marks | 1 << cell)
    }
}

/// How a hand stands.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Verdict {
    Won {
        /// The turn that completed the pattern, counted from 1.
        turn: usize,
        call: u16,
        /// How many calls have been made since.
        late_by: usize,
        /// The cells that made the win on that turn.
        cells: u64,
    },
    NotYet {
        /// The fewest further calls that would win.
        missing: Vec<u16>,
        /// Every call that would win by itself.
        waiting_for: Vec<u16>,
    },
}

pub(crate) fn judge(hand: &Hand, rule: &Rule, called: &Called) -> Verdict {
    let goal = rule.goal();
    let calls = hand.0.cells();
    let mut daubs: Vec<usize> = cells(called.marks(&hand.0)).collect();
    daubs.sort_by_key(|&cell| called.turn(calls[cell]));
    let mut marks = blanks(&hand.0);
    for cell in daubs {
        marks |= 1 << cell;
        if goal.is_won(marks) {
            let call = calls[cell];
            let turn = called.turn(calls[cell]);
            let cells = goal.complete(marks).fold(0, |all, mask| all | mask);
            return Verdict::Won { turn, call, late_by: called.count - turn, cells };
        }
    }
    let nearest = goal.ways().into_iter().map(|way| way & !marks).min_by_key(|lack| lack.count_ones());
    let sorted = |mask: u64| {
        let mut found: Vec<u16> = cells(mask).map(|cell| calls[cell]).collect();
        found.sort_unstable();
        found
    };
    Verdict::NotYet { missing: sorted(nearest.unwrap_or(0)), waiting_for: sorted(goal.winning_cells(marks)) }
}

/// How many hands there are, how many have won, and how many are one call from it.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Standing {
    pub(crate) hands: usize,
    pub(crate) won: usize,
    pub(crate) one_away: usize,
}

pub(crate) fn standing(hands: &[Hand], rule: &Rule, called: &Called) -> Standing {
    let goal = rule.goal();
    let mut standing = Standing { hands: hands.len(), won: 0, one_away: 0 };
    for Hand(face) in hands {
        let marks = blanks(face) | called.marks(face);
        if goal.is_won(marks) {
            standing.won += 1;
        } else if goal.winning_cells(marks) != 0 {
            standing.one_away += 1;
        }
    }
    standing
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bingo::pattern::Catalogue;
    use crate::bingo::pattern::board_of;

    /// A face of the first of `calls`, with the cells of `blank` left empty.
    pub(in crate::bingo::play) fn face(columns: usize, rows: usize, blank: u64, calls: &[u16]) -> Face {
        let mut face = Face::blank(columns, rows);
        for (cell, call) in face.cells_mut().iter_mut().enumerate() {
            *call = if blank >> cell & 1 == 1 { 0 } else { calls[cell] };
        }
        face
    }

    /// Looks up every cell of every mask in the list of calls.
    fn naively_won(face: &Face, shape: &Shape, calls: &[u16]) -> bool {
        let covered = |mask: &&u64| {
            let mut cells = face.cells().iter().enumerate();
            cells.all(|(cell, call)| **mask >> cell & 1 == 0 || *call == 0 || calls.contains(call))
        };
        shape.masks.iter().filter(covered).count() >= shape.need
    }

    fn shuffled() -> impl Strategy<Value = Vec<u16>> {
        Just((1..=50).collect::<Vec<u16>>()).prop_shuffle()
    }

    proptest! {
        #![proptest_config(crate::bingo::pattern::seeded(1500))]

        #[test]
        fn the_verifier_agrees_with_a_naive_one(
            kind in 0..6usize, pick in 0..1000usize, count in 0..=50usize, dealt in shuffled(), order in shuffled()
        ) {
            let ticket = 0b011010100_100101010_001010011;
            let (columns, rows, blank) =
                [(5, 5, 1 << 12), (5, 5, 0), (4, 4, 0), (3, 4, 0), (7, 7, 1 << 24), (9, 3, ticket)][kind];
            let face = face(columns, rows, blank, &dealt);
            let catalogue = Catalogue::new(board_of(&face), false);
            let rule = &catalogue.patterns()[pick % catalogue.patterns().len()].rule;
            let shape = rule.goal();
            let calls = &order[..count];
            let wins_with = |more: &[u16]| naively_won(&face, &shape, &[calls, more].concat());
            let first = (0..=count).find(|&turn| naively_won(&face, &shape, &calls[..turn]));
            let hand = Hand::of_card(face);
            let called = Called::new(calls);
            let standing = standing(&[hand], rule, &called);
            match judge(&hand, rule, &called) {
                Verdict::Won { turn, call, late_by, cells: won } => {
                    prop_assert_eq!((Some(turn), call, late_by), (first, calls[turn - 1], count - turn));
                    let shown: Vec<u16> = cells(won).map(|cell| face.cells()[cell]).collect();
                    prop_assert!(naively_won(&face, &shape, &shown));
                    prop_assert!(shown.iter().all(|call| *call == 0 || calls[..turn].contains(call)));
                    prop_assert_eq!(standing, Standing { hands: 1, won: 1, one_away: 0 });
                }
                Verdict::NotYet { missing, waiting_for } => {
                    prop_assert_eq!(first, None);
                    let singles: Vec<u16> = (1..=50).filter(|&call| wins_with(&[call])).collect();
                    prop_assert_eq!(&waiting_for, &singles);
                    prop_assert_eq!(missing.len() == 1, !singles.is_empty());
                    prop_assert!(wins_with(&missing) && !wins_with(&missing[1..]));
                    prop_assert_eq!(standing, Standing { hands: 1, won: 0, one_away: singles.len().min(1) });
                }
            }
        }
    }

    #[test]
    fn stars_need_every_card_and_a_shared_star_counts_for_both() {
        let starred = |call: u16| face(1, 1, 0, &[call]);
        let hand = Hand::of_stars(&[starred(9), starred(4), starred(9)]);
        let verdict = |calls: &[u16]| judge(&hand, &Rule::Stars, &Called::new(calls));
        assert_eq!(verdict(&[4, 5]), Verdict::NotYet { missing: vec![9], waiting_for: vec![9] });
        assert!(matches!(verdict(&[4, 5, 9, 1]), Verdict::Won { turn: 3, call: 9, late_by: 1, .. }));
    }
}
