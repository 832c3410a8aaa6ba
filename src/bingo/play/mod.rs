//! Game night: patterns, judging claims, calling, and the odds.

mod call_set;
mod call_workbook;
mod caller;
mod calls;
mod catalogue;
mod claim;
mod exact;
mod hall;
mod log;
mod odds;
mod pattern;
mod pattern_file;
mod poster;
mod report;
#[cfg(feature = "caller")]
mod server;
mod simulate;
mod slips;
#[cfg(feature = "caller")]
mod view;

pub(crate) use call_set::CallSet;
pub(crate) use call_workbook::sheet_as_text;
pub(crate) use caller::{Action, Caller};
pub(crate) use calls::Calls;
pub(crate) use claim::Verdict;
pub(crate) use hall::{Hall, KnownCards, ScheduledGame};
pub(crate) use log::set_aside;
pub(crate) use odds::{Odds, Played};
pub(crate) use pattern::{Board, Pattern, Rule, cells};
pub(crate) use pattern_file::read_patterns;
pub(crate) use poster::poster;
pub(crate) use report::{MarkedCard, Report};
#[cfg(feature = "caller")]
pub(crate) use server::Screen;

/// The settings of a property test that takes the same `cases` on every run.
#[cfg(test)]
fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config { cases, rng_seed: RngSeed::Fixed(75), failure_persistence: None, ..Config::default() }
}
