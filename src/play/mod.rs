//! Game night: patterns, judging claims, calling, and the odds.

mod cage;
mod catalogue;
mod claim;
mod exact;
mod log;
mod pattern;
mod pattern_file;
mod simulate;

/// The settings of a property test that takes the same `cases` on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(75), failure_persistence: None, ..Config::default() }
}
