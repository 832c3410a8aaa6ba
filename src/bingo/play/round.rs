//! One playing of a game: its calls, its stages and its winners, and taking any step back.

use serde::{Deserialize, Serialize};

use crate::bingo::pattern::Pattern;

/// Whose card a claim is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Claimant {
    /// A card on paper, by its face number.
    Face(u64),
    /// A guest, by the number of their phone, from 1.
    Phone(usize),
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Winner {
    pub(crate) by: Claimant,
    pub(super) stage: usize,
    pub(super) pattern: Pattern,
    /// How many calls had been made.
    pub(super) turn: usize,
}

#[derive(Debug, Clone)]
enum Step {
    Call,
    /// From this stage and pattern.
    Stage(usize, Pattern),
    End,
}

#[derive(Debug, Clone)]
pub(crate) struct Round {
    /// An index into the hall's programme.
    pub(crate) game: usize,
    pub(crate) pattern: Pattern,
    /// The pattern before the first call. A game may go on from it to a full house, say, but the
    /// next game starts with it again.
    pub(super) opening: Pattern,
    /// An index into the game's stages, if it has any.
    pub(crate) stage: usize,
    pub(crate) calls: Vec<u16>,
    pub(super) winners: Vec<Winner>,
    steps: Vec<Step>,
}

impl Round {
    pub(super) fn new(game: usize, pattern: Pattern) -> Self {
        let opening = pattern.clone();
        Self { game, pattern, opening, stage: 0, calls: Vec::new(), winners: Vec::new(), steps: Vec::new() }
    }

    /// Whether the evening has ended with it.
    pub(crate) fn is_over(&self) -> bool {
        matches!(self.steps.last(), Some(Step::End))
    }

    pub(super) fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Those of the stage and pattern that are being played.
    pub(crate) fn current_winners(&self) -> impl Iterator<Item = &Winner> {
        self.winners.iter().filter(|winner| winner.stage == self.stage && winner.pattern == self.pattern)
    }

    pub(crate) fn has_won(&self, by: Claimant) -> bool {
        self.current_winners().any(|winner| winner.by == by)
    }

    pub(super) fn set_pattern(&mut self, pattern: Pattern) {
        if self.calls.is_empty() {
            self.opening = pattern.clone();
        }
        self.pattern = pattern;
    }

    pub(super) fn call(&mut self, call: u16) {
        self.calls.push(call);
        self.steps.push(Step::Call);
    }

    pub(super) fn go_to_stage(&mut self, stage: usize, pattern: Pattern) {
        self.steps.push(Step::Stage(self.stage, std::mem::replace(&mut self.pattern, pattern)));
        self.stage = stage;
    }

    pub(super) fn end(&mut self) {
        self.steps.push(Step::End);
    }

    pub(super) fn set_winner(&mut self, by: Claimant, has_won: bool) {
        let stage = self.stage;
        let pattern = self.pattern.clone();
        self.winners.retain(|winner| (winner.by, winner.stage, &winner.pattern) != (by, stage, &pattern));
        if has_won {
            self.winners.push(Winner { by, stage, pattern, turn: self.calls.len() });
        }
    }

    /// Takes back the last step, and any win that was claimed after it.
    pub(super) fn undo(&mut self) {
        match self.steps.pop() {
            Some(Step::Call) => {
                self.calls.pop();
                self.winners.retain(|winner| winner.turn <= self.calls.len());
            }
            Some(Step::Stage(stage, pattern)) => {
                self.winners.retain(|winner| winner.stage != self.stage);
                self.stage = stage;
                self.pattern = pattern;
            }
            Some(Step::End) | None => {}
        }
    }
}
