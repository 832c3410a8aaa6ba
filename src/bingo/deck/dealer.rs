//! Faces made from a seed, no two with the same set of numbers.
//!
//! Every possible set has a rank: one digit per column, which picks that column's numbers. Face N
//! takes the rank at place N of a keyed permutation, so sets cannot repeat and nothing is stored.

use super::strips::Strips;
use super::{Face, FaceNumber, Game};
use crate::base::random::{Key, Permutation, Stream};

/// The version of the way from a seed to its faces. Job records and card files name it.
pub(crate) const FACE_ALGORITHM: u32 = 1;

/// The faces of one game and seed.
#[derive(Debug, Clone)]
pub(crate) struct Dealer {
    game: Game,
    numbers: Numbers,
    order: Key,
    stars: Key,
}

#[derive(Debug, Clone)]
enum Numbers {
    Ranked(Permutation),
    Strips(Strips),
}

impl Dealer {
    pub(crate) fn new(game: Game, seed: u64) -> Self {
        let numbers = match game {
            Game::Ball90 => Numbers::Strips(Strips::new(seed)),
            _ => Numbers::Ranked(Permutation::new(Key::new(seed, "sets"), capacity(game).into())),
        };
        Self { game, numbers, order: Key::new(seed, "order"), stars: Key::new(seed, "stars") }
    }

    pub(crate) fn game(&self) -> Game {
        self.game
    }

    /// How many different faces there are.
    pub(crate) fn capacity(&self) -> u64 {
        capacity(self.game)
    }

    /// The face `number`, which lies in `1..=capacity`.
    pub(crate) fn face(&self, number: FaceNumber) -> Face {
        debug_assert!((1..=self.capacity()).contains(&number.0));
        let index = number.0.wrapping_sub(1);
        let mut order = self.order.stream(index);
        let mut face = match &self.numbers {
            Numbers::Strips(strips) => strips.ticket(index, &mut order),
            Numbers::Ranked(ranks) => {
                let rank = ranks.at(index.into()) as u64;
                // A copy for each game, in which the divisors and loop counts are constants.
                match self.game {
                    Game::Ball75 => unrank(Game::Ball75, rank, &mut order),
                    Game::Ball80 => unrank(Game::Ball80, rank, &mut order),
                    _ => unrank(Game::Ball30, rank, &mut order),
                }
            }
        };
        self.place_star(&mut face, number);
        face
    }

    /// Stars one numbered cell of `face`, each as likely as another.
    pub(super) fn place_star(&self, face: &mut Face, number: FaceNumber) {
        let mut stream = self.stars.stream(number.0);
        loop {
            let cell = stream.below(face.cells().len() as u64) as usize;
            if face.cells()[cell] != 0 {
                return face.set_star(cell);
            }
        }
    }
}

fn capacity(game: Game) -> u64 {
    match game {
        Game::Ball90 => Strips::TICKETS,
        _ => (0..game.columns()).map(|column| choices(game, column).len() as u64).product(),
    }
}

/// Every way to choose the numbers of a column, as bits counted from its first number.
#[inline(always)]
pub(super) fn choices(game: Game, column: usize) -> &'static [u32] {
    static FIVE_OF_15: [u32; 3_003] = subsets(5);
    static FOUR_OF_20: [u32; 4_845] = subsets(4);
    static THREE_OF_10: [u32; 120] = subsets(3);
    match (game, column) {
        (Game::Ball75, 2) => &FOUR_OF_20[..1_365],
        (Game::Ball75, _) => &FIVE_OF_15,
        (Game::Ball80, _) => &FOUR_OF_20,
        _ => &THREE_OF_10,
    }
}

/// The `COUNT` smallest words with `size` bits set.
const fn subsets<const COUNT: usize>(size: u32) -> [u32; COUNT] {
    let mut table = [(1u32 << size) - 1; COUNT];
    let mut index = 1;
    while index < COUNT {
        // Gosper's step to the next larger word with as many bits.
        let word = table[index - 1];
        let carried = word + (word & word.wrapping_neg());
        table[index] = carried | (word ^ carried) >> (word.trailing_zeros() + 2);
        index += 1;
    }
    table
}

#[inline(always)]
fn unrank(game: Game, mut rank: u64, order: &mut Stream) -> Face {
    let mut sets = [0; 5];
    for (column, set) in sets[..game.columns()].iter_mut().enumerate() {
        let choices = choices(game, column);
        *set = choices[(rank % choices.len() as u64) as usize];
        rank /= choices.len() as u64;
    }
    arrange(game, sets, order)
}

/// The face whose columns hold `sets`, from [`choices`], each in a random order.
#[inline(always)]
pub(super) fn arrange(game: Game, sets: [u32; 5], order: &mut Stream) -> Face {
    let (columns, rows) = (game.columns(), game.rows());
    let mut face = Face::blank(columns, rows);
    let cells = face.cells_mut();
    for (column, mut bits) in sets.into_iter().enumerate().take(columns) {
        let first = *game.column_range(column).start();
        let mut numbers: [u16; 5] = std::array::from_fn(|_| {
            let number = first + bits.trailing_zeros() as u16;
            bits &= bits.wrapping_sub(1);
            number
        });
        if game.free_cell() == Some(2 * columns + column) {
            order.shuffle(&mut numbers[..4]);
            numbers = [numbers[0], numbers[1], 0, numbers[2], numbers[3]];
        } else {
            order.shuffle(&mut numbers[..rows]);
        }
        for row in 0..rows {
            cells[row * columns + column] = numbers[row];
        }
    }
    face
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::base::random::assert_uniform;

    const GRID_GAMES: [Game; 3] = [Game::Ball75, Game::Ball80, Game::Ball30];

    fn faces(game: Game, seed: u64, count: u64) -> impl Iterator<Item = Face> {
        let dealer = Dealer::new(game, seed);
        (1..=count).map(move |number| dealer.face(FaceNumber(number)))
    }

    #[test]
    fn faces_never_change() {
        let mut text = String::new();
        for game in Game::ALL {
            for seed in [0, 1, 20_261_225, u64::MAX] {
                let dealer = Dealer::new(game, seed);
                for number in [1, 2, 3_780, dealer.capacity()] {
                    let face = dealer.face(FaceNumber(number));
                    let star = face.star();
                    let cells = face.cells();
                    writeln!(text, "game {game} seed {seed} face {number} star {star} {cells:?}").unwrap();
                }
                let mut sum = crc32fast::Hasher::new();
                for face in faces(game, seed, 5_000) {
                    for number in face.cells().iter() {
                        sum.update(&number.to_le_bytes());
                    }
                    sum.update(&[face.star() as u8]);
                }
                writeln!(text, "game {game} seed {seed} faces 1-5000 crc {:08x}", sum.finalize()).unwrap();
            }
        }
        assert!(text.lines().eq(include_str!("../../../tests/fixtures/faces-1.txt").lines()), "{text}");
    }

    #[test]
    fn capacity_is_the_number_of_possible_sets() {
        assert_eq!(GRID_GAMES.map(capacity), [111_007_923_832_370_565, 4_845u64.pow(4), 1_728_000]);
        for game in GRID_GAMES {
            for column in 0..game.columns() {
                let choices = choices(game, column);
                assert!(choices.is_sorted_by(|a, b| a < b && a.count_ones() == b.count_ones()));
                assert_eq!(choices.last().unwrap().ilog2() as usize + 1, game.column_range(column).len());
            }
        }
    }

    #[test]
    fn the_whole_30_ball_deck_repeats_no_set() {
        let set = |face: Face| face.cells().iter().map(|number| 1 << number).sum();
        let mut sets: Vec<u32> = faces(Game::Ball30, 5, 1_728_000).map(set).collect();
        sets.sort_unstable();
        assert!(sets.is_sorted_by(|a, b| a < b));
    }

    #[test]
    fn every_number_is_equally_likely_in_each_cell_along_a_deck_and_across_seeds() {
        for game in GRID_GAMES {
            let along: Vec<Face> = faces(game, 1, 60_000).collect();
            let across: Vec<Face> = (0..6_000).flat_map(|seed| faces(game, seed, 1)).collect();
            for faces in [along, across] {
                for cell in (0..game.cell_count()).filter(|&cell| game.free_cell() != Some(cell)) {
                    let range = game.column_range(cell % game.columns());
                    let mut counts = vec![0; range.len()];
                    faces
                        .iter()
                        .for_each(|face| counts[usize::from(face.cells()[cell] - range.start())] += 1);
                    assert_uniform(&counts);
                }
            }
        }
    }

    #[test]
    fn a_cell_says_nothing_of_other_columns_or_of_the_next_face() {
        let faces: Vec<Face> = faces(Game::Ball75, 2, 60_000).collect();
        let pairs = [(0, 0, 1), (0, 0, 24), (3, 0, 4), (0, 1, 0), (4, 1, 4), (22, 1, 22)];
        for (first, ahead, second) in pairs {
            let mut counts = [0; 225];
            for pair in faces.chunks(2) {
                let [a, b] = [pair[0].cells()[first], pair[ahead].cells()[second]];
                counts[usize::from(a % 15 * 15 + b % 15)] += 1;
            }
            assert_uniform(&counts);
        }
    }

    #[test]
    fn the_star_is_equally_likely_on_each_number() {
        for (game, numbers) in Game::ALL.into_iter().zip([24, 15, 16, 9]) {
            let mut counts = vec![0; numbers];
            for face in faces(game, 3, 24_000) {
                counts[face.cells()[..face.star()].iter().filter(|&&number| number != 0).count()] += 1;
            }
            assert_uniform(&counts);
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 2_000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default()
        })]

        #[test]
        fn any_face_obeys_its_game(game in 0..4usize, seed: u64, place: u64) {
            let dealer = Dealer::new(Game::ALL[game], seed);
            let face = dealer.face(FaceNumber(place % dealer.capacity() + 1));
            prop_assert_eq!(dealer.game().check(&face), Ok(()));
            prop_assert_ne!(face.cells()[face.star()], 0);
        }
    }
}
