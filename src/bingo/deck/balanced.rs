//! Faces made as one whole, so that numbers appear equally often and few lines are shared.
//!
//! Each column goes through all of its possible sets before it uses one again, and the last,
//! partial round is chosen to be even. The order within the columns is then searched for rows and
//! diagonals that earlier faces have used least.

use super::dealer::choices;
use super::lines::Lines;
use super::strips::Strips;
use super::{Dealer, Face, FaceNumber, Game};
use crate::base::random::{Key, Permutation, Stream};

/// Makes the faces of a balanced deck, first to last.
pub(super) struct Balancer {
    dealer: Dealer,
    numbers: Numbers,
    lines: Lines,
    /// How many faces so far have each row or diagonal.
    uses: Vec<u16>,
    tries: u64,
    stream: Stream,
    index: u64,
}

enum Numbers {
    Rounds(Rounds),
    /// Strips use every ball equally already.
    Strips(Strips),
}

impl Balancer {
    /// `count` is at most the capacity of the game's [`Dealer`].
    pub(super) fn new(game: Game, seed: u64, count: u64) -> Self {
        let lines = Lines::new(game);
        Self {
            dealer: Dealer::new(game, seed),
            numbers: match game {
                Game::Ball90 => Numbers::Strips(Strips::new(seed)),
                _ => Numbers::Rounds(Rounds::new(game, seed, count)),
            },
            uses: vec![0; lines.crossing_count()],
            lines,
            // A large deck runs out of unused lines, and a long search would gain it little.
            tries: (8_000_000 / count).clamp(12, 400),
            stream: Key::new(seed, "balanced order").stream(0),
            index: 0,
        }
    }

    pub(super) fn next_face(&mut self) -> Face {
        let mut face = match &mut self.numbers {
            Numbers::Rounds(rounds) => {
                let face = rounds.face(self.index, &mut self.stream);
                self.rearranged(face)
            }
            Numbers::Strips(strips) => {
                let mut best = (u32::MAX, Face::blank(0, 0));
                for _ in 0..self.tries / 4 {
                    let face = strips.ticket(self.index, &mut self.stream);
                    let mut cost = 0;
                    self.lines.each_crossing(&face, |line| cost += u32::from(self.uses[line]));
                    best = if cost < best.0 { (cost, face) } else { best };
                    if cost == 0 {
                        break;
                    }
                }
                best.1
            }
        };
        self.lines.each_crossing(&face, |line| self.uses[line] = self.uses[line].saturating_add(1));
        self.index += 1;
        self.dealer.place_star(&mut face, FaceNumber(self.index));
        face
    }

    /// Tries random swaps within columns, and keeps each that does not share more lines.
    fn rearranged(&mut self, mut face: Face) -> Face {
        let side = face.columns();
        let crossings = &self.lines.crossings;
        let mut lines = [0; 7];
        let mut count = 0;
        self.lines.each_crossing(&face, |line| {
            lines[count] = line;
            count += 1;
        });
        let cost_of =
            |lines: &[usize; 7]| lines[..count].iter().map(|&line| u32::from(self.uses[line])).sum();
        let weights: [usize; 5] = std::array::from_fn(|column| self.lines.radix.pow(column as u32));
        let mut cost: u32 = cost_of(&lines);
        for _ in 0..self.tries {
            if cost == 0 {
                break;
            }
            let [column, first, step] =
                [side, side, side - 1].map(|bound| self.stream.below(bound as u64) as usize);
            let second = first + step + 1;
            let second = if second < side { second } else { second - side };
            let cells = [first, second].map(|row| row * side + column);
            let [from, to] = cells.map(|cell| usize::from(face.cells()[cell]));
            if from == 0 || to == 0 {
                continue;
            }
            let change = to.wrapping_sub(from).wrapping_mul(weights[column]);
            let mut swapped = lines;
            for (line, rows) in swapped.iter_mut().zip(crossings) {
                let sign =
                    usize::from(rows[column] == first).wrapping_sub(usize::from(rows[column] == second));
                *line = line.wrapping_add(change.wrapping_mul(sign));
            }
            let swapped_cost = cost_of(&swapped);
            if swapped_cost <= cost {
                (lines, cost) = (swapped, swapped_cost);
                face.cells_mut().swap(cells[0], cells[1]);
            }
        }
        face
    }
}

/// Deals the sets of each column in rounds.
///
/// In a round, each full column's list is turned against the first column's by some shift. No two
/// rounds have the same shifts, so no two faces have the same sets. The column with the free cell
/// has a shorter list, takes no part in that, and is shuffled anew for each of its own rounds.
struct Rounds {
    game: Game,
    count: u64,
    /// Each column's sets, starting with those of its last, partial round.
    lists: Vec<Vec<u32>>,
    turns: Permutation,
    shifts: [u64; 5],
    short_list: Vec<u32>,
}

impl Rounds {
    fn new(game: Game, seed: u64, count: u64) -> Self {
        let key = Key::new(seed, "balanced sets");
        let list = |column| even_start(choices(game, column), count, &mut key.stream(column as u64));
        let lists: Vec<Vec<u32>> = (0..game.columns()).map(list).collect();
        let shifted = lists[1..].iter().filter(|list| list.len() == lists[0].len());
        let turns = shifted.map(|list| list.len() as u128).product();
        let turns = Permutation::new(Key::new(seed, "balanced turns"), turns);
        Self { game, count, lists, turns, shifts: [0; 5], short_list: Vec::new() }
    }

    fn face(&mut self, index: u64, stream: &mut Stream) -> Face {
        let length = self.lists[0].len() as u64;
        let place = index % length;
        if place == 0 {
            // Shifts are measured from the last round's, which must take the start of each list.
            let [mut turn, mut last] =
                [index, self.count].map(|at| self.turns.at((at / length).into()) as u64);
            for column in (1..self.lists.len()).filter(|&column| self.lists[column].len() as u64 == length) {
                self.shifts[column] = (turn % length + length - last % length) % length;
                (turn, last) = (turn / length, last / length);
            }
        }
        let mut sets = [0; 5];
        for (column, list) in self.lists.iter().enumerate() {
            let own = list.len() as u64;
            sets[column] = if own == length {
                list[((place + self.shifts[column]) % length) as usize]
            } else {
                if index.is_multiple_of(own) {
                    list[..own.min(self.count - index) as usize].clone_into(&mut self.short_list);
                    stream.shuffle(&mut self.short_list);
                }
                self.short_list[(index % own) as usize]
            };
        }
        super::dealer::arrange(self.game, sets, stream)
    }
}

/// `all` in a random order whose first `count % all.len()` sets use each ball equally, within one.
fn even_start(all: &[u32], count: u64, stream: &mut Stream) -> Vec<u32> {
    let mut list = all.to_vec();
    stream.shuffle(&mut list);
    let (start, rest) = list.split_at_mut((count % all.len() as u64) as usize);
    let balls = all.iter().fold(0, |balls, set| balls | set).count_ones();
    let mut uses: Vec<usize> =
        (0..balls).map(|ball| start.iter().filter(|&set| set >> ball & 1 == 1).count()).collect();
    loop {
        let most = (0..uses.len()).max_by_key(|&ball| uses[ball]).unwrap_or(0);
        let least = (0..uses.len()).min_by_key(|&ball| uses[ball]).unwrap_or(0);
        if uses[most] <= uses[least] + 1 {
            break;
        }
        // More chosen sets have `most` without `least` than the other way round, so one of them
        // can trade the two and become a set that is not chosen yet.
        let both = 1 << most | 1 << least;
        let mut tradable = start.iter_mut().filter(|set| **set & both == 1 << most);
        let trade =
            tradable.find_map(|set| Some((rest.iter().position(|&other| other == *set ^ both)?, set)));
        let Some((other, set)) = trade else { break };
        std::mem::swap(set, &mut rest[other]);
        uses[most] -= 1;
        uses[least] += 1;
    }
    // Trades favour the front of the list.
    stream.shuffle(start);
    list
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn any_count_is_valid_unique_and_even_within_one() {
        let mut stream = Key::new(1, "test").stream(0);
        for game in Game::ALL {
            let edges = [1, 2, 7, 119, 120, 121, 1_364, 1_365, 1_366, 3_002, 3_003, 3_004, 4_845];
            for count in edges.into_iter().chain((0..4).map(|_| 1 + stream.below(12_000))) {
                let mut balancer = Balancer::new(game, count, count);
                balancer.tries = 12;
                let mut uses = [0u32; 91];
                let mut sets = HashSet::new();
                for face in (0..count).map(|_| balancer.next_face()) {
                    assert_eq!(game.check(&face), Ok(()));
                    assert_ne!(face.cells()[face.star()], 0);
                    assert!(sets.insert(crate::bingo::deck::audit::ball_set(&face)));
                    for &ball in face.cells().iter() {
                        uses[usize::from(ball)] += 1;
                    }
                }
                for column in 0..game.columns() {
                    let uses = || game.column_range(column).map(|ball| uses[usize::from(ball)]);
                    assert!(uses().max().unwrap() - uses().min().unwrap() <= 1, "{count} faces of {game}");
                }
            }
        }
    }

    #[test]
    fn rounds_reach_every_30_ball_set_once() {
        let mut rounds = Rounds::new(Game::Ball30, 3, 1_728_000);
        let mut stream = Key::new(1, "test").stream(0);
        let set = |index| crate::bingo::deck::audit::ball_set(&rounds.face(index, &mut stream)) as u32;
        let mut sets: Vec<u32> = (0..1_728_000).map(set).collect();
        sets.sort_unstable();
        assert!(sets.is_sorted_by(|a, b| a < b));
    }
}
