//! The kinds of random draw that ransom text makes.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use crate::base::random::Stream;

pub(super) struct Chance(pub(super) Stream);

impl Chance {
    pub(super) fn between(&mut self, range: RangeInclusive<f32>) -> f32 {
        let share = (self.0.word() >> 40) as f32 / (1 << 24) as f32;
        range.start() + (range.end() - range.start()) * share
    }

    pub(super) fn one_in(&mut self, count: u64) -> bool {
        self.0.below(count) == 0
    }

    pub(super) fn below(&mut self, count: usize) -> usize {
        self.0.below(count as u64) as usize
    }
}

/// The last few choices from a list. True chance repeats itself more than looks random.
#[derive(Default)]
pub(super) struct Recent(VecDeque<usize>);

impl Recent {
    /// One of `0..count` that `suits`, and if possible none of the last few.
    pub(super) fn pick(
        &mut self,
        count: usize,
        chance: &mut Chance,
        suits: impl Fn(usize) -> bool,
    ) -> Option<usize> {
        const REMEMBERED: usize = 5;
        let mut order: Vec<usize> = (0..count).filter(|choice| !self.0.contains(choice)).collect();
        chance.0.shuffle(&mut order);
        let choice = order.into_iter().chain(self.0.iter().copied()).find(|&choice| suits(choice))?;
        self.0.retain(|&other| other != choice);
        self.0.push_back(choice);
        if self.0.len() > REMEMBERED {
            self.0.pop_front();
        }
        Some(choice)
    }
}
