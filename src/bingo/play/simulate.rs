//! Playing many games to see how long they take and how often they tie.
//!
//! Each hand is a bitboard. A call touches only the hands that hold it, and in those only the
//! masks that pass through its cell.

use rayon::prelude::*;

use super::claim::Hand;
use crate::base::error::Result;
use crate::base::random::Key;
use crate::bingo::pattern::{Rule, Shape, blanks};

/// The hands of one game, indexed by call.
pub(crate) struct Table {
    goal: Shape,
    /// By cell, the masks that hold it.
    through: Vec<Vec<u64>>,
    unplayed: Vec<u64>,
    /// By call, where it stands.
    places: Vec<Vec<Place>>,
}

/// A cell, and the hands that have one call in it.
#[derive(Clone)]
struct Place {
    cell: usize,
    hands: Vec<u32>,
}

impl Table {
    /// `hands` must not be empty, nor hold a call above `balls`.
    pub(crate) fn new(hands: &[Hand], rule: &Rule, balls: u16) -> Self {
        let goal = rule.goal();
        let cell_count = hands[0].0.cells().len();
        let mut places = vec![Vec::<Place>::new(); usize::from(balls) + 1];
        for cell in 0..cell_count {
            for (Hand(face), hand) in hands.iter().zip(0..).filter(|(hand, _)| hand.0.cells()[cell] != 0) {
                let places = &mut places[usize::from(face.cells()[cell])];
                match places.last_mut() {
                    Some(place) if place.cell == cell => place.hands.push(hand),
                    _ => places.push(Place { cell, hands: vec![hand] }),
                }
            }
        }
        let through = |cell| goal.masks.iter().copied().filter(|mask| mask >> cell & 1 == 1).collect();
        let through = (0..cell_count).map(through).collect();
        Self { goal, through, unplayed: hands.iter().map(|hand| blanks(&hand.0)).collect(), places }
    }

    fn balls(&self) -> usize {
        self.places.len() - 1
    }

    /// Plays until a hand wins. Gives the number of calls and the number of winners.
    fn play(&self, calls: impl Iterator<Item = u16>, marks: &mut Vec<u64>) -> (u16, u32) {
        marks.clone_from(&self.unplayed);
        let mut turn = 0;
        for call in calls {
            turn += 1;
            let mut winners = 0;
            for Place { cell, hands } in &self.places[usize::from(call)] {
                winners += match self.through[*cell][..] {
                    [] => 0,
                    // With the count known, the common cases compile to straight-line code.
                    [a] => self.daub(hands, *cell, &[a], marks),
                    [a, b] => self.daub(hands, *cell, &[a, b], marks),
                    [a, b, c] => self.daub(hands, *cell, &[a, b, c], marks),
                    ref many => self.daub(hands, *cell, many, marks),
                };
            }
            if winners > 0 {
                return (turn, winners);
            }
        }
        (turn, 0)
    }

    /// Marks `cell` in each of `hands`, and counts those that win by it.
    #[inline(always)]
    fn daub(&self, hands: &[u32], cell: usize, through: &[u64], marks: &mut [u64]) -> u32 {
        let mut winners = 0;
        for &hand in hands {
            let marks = &mut marks[hand as usize];
            *marks |= 1 << cell;
            if through.iter().any(|mask| mask & !*marks == 0) && self.goal.is_won(*marks) {
                winners += 1;
            }
        }
        winners
    }
}

/// Whose cards are played.
pub(crate) enum Seating<'a> {
    /// The same hands in every game.
    Fixed(&'a Table),
    /// Other hands for each batch of games, by the batch's number: the odds of cards in general.
    Redealt { hands: usize, deal: &'a (dyn Fn(u64) -> Result<Table> + Sync) },
}

/// A simulated figure, and the half-width of its 95% confidence interval.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) margin: f64,
}

/// How the simulated games ended.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Tally {
    pub(crate) mean_calls: Estimate,
    pub(crate) tie: Estimate,
    pub(crate) mean_winners: Estimate,
    /// By number of calls, the share of games that ended there.
    pub(crate) endings: Vec<f64>,
}

/// The games of one batch: the length of each, and the sums of what is estimated.
struct Batch {
    turns: Vec<u16>,
    ties: u64,
    winners: u64,
}

/// Plays at least two `games`. The result depends on nothing but the arguments.
pub(crate) fn simulate(
    seating: &Seating,
    balls: u16,
    games: u64,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Tally> {
    let batch_count = games.min(match seating {
        Seating::Fixed(_) => 500,
        // As many deals as cost little beside the games themselves.
        Seating::Redealt { hands, .. } => (250_000 / (*hands as u64 + u64::from(balls) / 8)).max(100),
    });
    let key = Key::new(0, "odds");
    let run = |batch: u64| {
        let count = games / batch_count + u64::from(batch < games % batch_count);
        let played = match seating {
            Seating::Fixed(table) => play_batch(table, key, batch, count),
            Seating::Redealt { deal, .. } => play_batch(&deal(batch)?, key, batch, count),
        };
        progress(count);
        Ok(played)
    };
    let batches: Vec<Batch> = (0..batch_count).into_par_iter().map(run).collect::<Result<_>>()?;
    let mut endings = vec![0u64; usize::from(balls) + 1];
    for &turn in batches.iter().flat_map(|batch| &batch.turns) {
        endings[usize::from(turn)] += 1;
    }
    Ok(Tally {
        mean_calls: estimate(&batches, games, |batch| batch.turns.iter().map(|&turn| u64::from(turn)).sum()),
        tie: estimate(&batches, games, |batch| batch.ties),
        mean_winners: estimate(&batches, games, |batch| batch.winners),
        endings: endings.into_iter().map(|count| count as f64 / games as f64).collect(),
    })
}

fn play_batch(table: &Table, key: Key, batch: u64, games: u64) -> Batch {
    let mut stream = key.stream(batch);
    let mut cage: Vec<u16> = (1..=table.balls() as u16).collect();
    let mut marks = Vec::new();
    let mut played = Batch { turns: Vec::with_capacity(games as usize), ties: 0, winners: 0 };
    for _ in 0..games {
        // A shuffle that stops when the game does. The order that it leaves is as good a start as any.
        let calls = (0..cage.len()).map(|drawn| {
            let pick = drawn + stream.below((cage.len() - drawn) as u64) as usize;
            cage.swap(drawn, pick);
            cage[drawn]
        });
        let (turn, winners) = table.play(calls, &mut marks);
        played.turns.push(turn);
        played.ties += u64::from(winners > 1);
        played.winners += u64::from(winners);
    }
    played
}

/// Batches are independent even when the games in one share their cards, so the error comes from
/// the scatter between batches.
fn estimate(batches: &[Batch], games: u64, sum: impl Fn(&Batch) -> u64) -> Estimate {
    let games = games as f64;
    let count = batches.len() as f64;
    let value = batches.iter().map(&sum).sum::<u64>() as f64 / games;
    let residual = |batch: &Batch| sum(batch) as f64 - value * batch.turns.len() as f64;
    let scatter: f64 = batches.iter().map(|batch| residual(batch) * residual(batch)).sum();
    // What never happened in n games may still happen about three times in n.
    Estimate { value, margin: (1.96 * (scatter * count / (count - 1.0)).sqrt()).max(3.0) / games }
}

#[cfg(test)]
mod tests {
    use super::super::claim::{Called, Verdict, judge};
    use super::super::exact::Exact;
    use super::*;
    use crate::bingo::deck::{Dealer, Face, FaceNumber, Game};
    use crate::bingo::pattern::Catalogue;
    use crate::bingo::pattern::shape;
    use crate::bingo::pattern::{CLASSIC, board_of};

    fn faces(dealer: &Dealer, batch: u64, count: u64) -> Vec<Face> {
        (1..=count).map(|index| dealer.face(FaceNumber(batch * count + index))).collect()
    }

    fn cards(faces: Vec<Face>) -> Vec<Hand> {
        faces.into_iter().map(Hand::of_card).collect()
    }

    #[test]
    fn the_indexed_game_ends_as_the_verifier_says() {
        for game in Game::ALL {
            let faces = faces(&Dealer::new(game, 3), 0, 24);
            let board = board_of(&faces[0]);
            for (pattern, index) in Catalogue::new(board, true).patterns().iter().zip(0..) {
                let hands = match pattern.rule {
                    Rule::Stars => faces.chunks(3).map(Hand::of_stars).collect(),
                    Rule::Shape(_) => cards(faces.clone()),
                };
                let table = Table::new(&hands, &pattern.rule, game.balls());
                for round in 0..10 {
                    let mut calls: Vec<u16> = (1..=game.balls()).collect();
                    Key::new(index, "test").stream(round).shuffle(&mut calls);
                    let turn = |hand| match judge(hand, &pattern.rule, &Called::new(&calls)) {
                        Verdict::Won { turn, .. } => turn as u16,
                        Verdict::NotYet { .. } => panic!("every ball was called"),
                    };
                    let first = hands.iter().map(turn).min().unwrap();
                    let winners = hands.iter().filter(|hand| turn(hand) == first).count() as u32;
                    assert_eq!(table.play(calls.iter().copied(), &mut Vec::new()), (first, winners));
                }
            }
        }
    }

    #[test]
    fn many_cards_have_the_published_odds() {
        let dealer = Dealer::new(Game::Ball75, 1);
        let line = Rule::Shape(shape(CLASSIC, "line"));
        let published =
            [(10, 25.6107, 0.0810), (50, 18.4873, 0.1322), (100, 16.1519, 0.1615), (1_000, 10.8201, 0.3432)];
        for (count, mean_calls, tie) in published {
            let deal = |batch| Ok(Table::new(&cards(faces(&dealer, batch, count)), &line, 75));
            let seating = Seating::Redealt { hands: count as usize, deal: &deal };
            let tally = simulate(&seating, 75, 40_000, &|_| ()).unwrap();
            for (found, known, widest) in [(tally.mean_calls, mean_calls, 0.07), (tally.tie, tie, 0.006)] {
                let agrees = (found.value - known).abs() < 1.5 * found.margin;
                assert!(agrees && found.margin < widest, "{count} cards: {found:?}, not {known}");
            }
        }
    }

    #[test]
    fn one_simulated_card_matches_its_exact_odds_and_their_scatter() {
        let hands = cards(faces(&Dealer::new(Game::Ball75, 1), 0, 1));
        let rule = Rule::Shape(shape(CLASSIC, "two-lines"));
        let exact = Exact::of(&hands[0], &rule, 75).unwrap();
        let tally = simulate(&Seating::Fixed(&Table::new(&hands, &rule, 75)), 75, 50_001, &|_| ()).unwrap();
        assert!((1..=75).all(|turn| (tally.endings[turn] - exact.on(turn)).abs() < 0.004));
        let variance: f64 =
            (1..=75).map(|turn| exact.on(turn) * (turn as f64 - exact.mean_calls()).powi(2)).sum();
        assert!((tally.mean_calls.margin / (1.96 * (variance / 50_001.0).sqrt()) - 1.0).abs() < 0.1);
        assert_eq!((tally.tie.value, tally.mean_winners.value), (0.0, 1.0));
    }
}
