//! What wins a game: the built-in patterns and those that users draw.
#![cfg_attr(
    not(feature = "studio"),
    allow(dead_code, unused_imports, reason = "printing only names patterns")
)]

mod catalogue;
mod file;
mod rule;

pub(crate) use catalogue::Catalogue;
pub(crate) use file::PatternFile;
pub(crate) use rule::{Board, Pattern, Rule, Shape, blanks, cells, title_of};
#[cfg(test)]
pub(crate) use {
    catalogue::tests::shape,
    rule::tests::{CLASSIC, TICKET, board_of},
};

/// The settings of a property test that takes the same `cases` on every run.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(75), failure_persistence: None, ..Config::default() }
}
