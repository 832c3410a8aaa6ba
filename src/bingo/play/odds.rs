//! The odds of one game of a job: which cards are played, and what is worked out about them.

use super::exact::Exact;
use super::hall::{Hall, KnownCards, ScheduledGame};
use super::simulate::{Estimate, Seating, Table, Tally, simulate};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{counted, grouped};
use crate::bingo::deck::{Face, FaceNumber};
use crate::bingo::pattern::Rule;

/// Which faces were played.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Played {
    /// Those of the game, or the first of them.
    OfGame,
    /// The job's first faces, as the game has too few.
    OfJob,
    /// Many deals, as the real faces are not known.
    AnyDeal,
}

pub(crate) struct Odds {
    pub(crate) played: Played,
    /// The cards, or for stars the players, that compete.
    pub(crate) hands: usize,
    /// Zero if the figures are exact.
    pub(crate) trials: u64,
    pub(crate) tally: Tally,
    /// One card alone or, for stars, one player whose stars all differ.
    pub(crate) alone: Option<Exact>,
}

impl Odds {
    /// Plays `trials` games of `cards` cards. `progress` hears how many more have been played.
    pub(crate) fn of(
        hall: &Hall,
        game: ScheduledGame,
        rule: &Rule,
        cards: u64,
        trials: u64,
        progress: &(dyn Fn(u64) + Sync),
    ) -> Result<Self> {
        let schedule = hall.job.schedule();
        let capacity = hall.job.deck_of(game.color).capacity();
        let balls = hall.call_set(game).count();
        let (played, first) = match hall.known {
            KnownCards::GameOnly => (Played::AnyDeal, 1),
            _ if cards <= schedule.game_size(game.session, game.color) => (Played::OfGame, 1),
            _ => (Played::OfJob, schedule.first_face().0),
        };
        if cards > capacity - first + 1 {
            let most = capacity - first + 1;
            return Err(Error::new(format!(
                "{} cannot be played with {}",
                counted(cards, "card"),
                counted(most, "face")
            ))
            .with_hint(message!("give {cards} {most} or fewer", cards, most = grouped(most))));
        }
        let run = |first: u64| hall.faces(game, (first..=first + (cards - 1)).map(FaceNumber));
        let faces = match played {
            Played::OfGame => {
                hall.faces(game, schedule.game_faces(game.session, game.color).take(cards as usize))?
            }
            _ => run(first)?,
        };
        let hands = hall.hands(&faces, game, rule)?;
        let alone = match rule {
            Rule::Shape(_) => Exact::of(&hands[0], rule, balls.into()),
            Rule::Stars => {
                let stars = different_stars(hall.pad_size(game).min(cards).min(balls.into()) as u16);
                Exact::of(&hall.hands(&stars, game, rule)?[0], rule, balls.into())
            }
        };
        if let Some(exact) = alone.as_ref().filter(|_| cards == 1) {
            return Ok(Self { played, hands: 1, trials: 0, tally: exact_tally(exact, balls), alone });
        }
        let tally = if played == Played::AnyDeal {
            // Each deal starts a strip, as a run of 90-ball tickets does.
            let stride = cards.next_multiple_of(6);
            let deal = |batch: u64| {
                let faces = run(batch % (capacity / stride).max(1) * stride + 1)?;
                Ok(Table::new(&hall.hands(&faces, game, rule)?, rule, balls))
            };
            simulate(&Seating::Redealt { hands: faces.len(), deal: &deal }, balls, trials, progress)?
        } else {
            simulate(&Seating::Fixed(&Table::new(&hands, rule, balls)), balls, trials, progress)?
        };
        Ok(Self { played, hands: hands.len(), trials, tally, alone })
    }

    /// The call by which `share` of all games have ended.
    pub(crate) fn calls_by(&self, share: f64) -> usize {
        let mut ended = 0.0;
        let enough = |chance: &f64| {
            ended += chance;
            ended >= share
        };
        self.tally.endings.iter().position(enough).unwrap_or(self.tally.endings.len() - 1)
    }
}

/// Faces that hold nothing but a star each.
fn different_stars(count: u16) -> Vec<Face> {
    let starred = |call| {
        let mut face = Face::blank(1, 1);
        face.cells_mut()[0] = call;
        face
    };
    (1..=count).map(starred).collect()
}

fn exact_tally(exact: &Exact, balls: u16) -> Tally {
    let known = |value| Estimate { value, margin: 0.0 };
    Tally {
        mean_calls: known(exact.mean_calls()),
        tie: known(0.0),
        mean_winners: known(1.0),
        endings: std::iter::once(0.0).chain((1..=balls.into()).map(|turn| exact.on(turn))).collect(),
    }
}
