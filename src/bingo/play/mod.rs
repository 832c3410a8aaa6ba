//! Game night: judging claims, calling, playing on phones, and the odds.

#[cfg(feature = "cli")]
mod arrivals;
mod call_set;
mod call_workbook;
#[cfg(feature = "cli")]
mod caller;
mod calls;
mod claim;
mod exact;
#[cfg(feature = "cli")]
#[cfg_attr(not(feature = "caller"), allow(dead_code, reason = "only a log tells of phones"))]
mod guests;
mod hall;
#[cfg(feature = "cli")]
mod log;
mod nicknames;
mod odds;
mod pictures;
#[cfg(feature = "cli")]
mod player_view;
mod poster;
mod report;
#[cfg(feature = "cli")]
mod results;
mod round;
#[cfg(feature = "cli")]
mod share;
mod simulate;
mod slips;
mod sold;
#[cfg(feature = "caller")]
mod web;

pub(crate) use call_set::CallSet;
pub(crate) use call_workbook::sheet_as_text;
#[cfg(feature = "cli")]
pub(crate) use caller::{Action, Caller, Next};
pub(crate) use calls::Calls;
pub(crate) use claim::Verdict;
pub(crate) use hall::{Hall, KnownCards, ScheduledGame};
#[cfg(feature = "cli")]
pub(crate) use log::{lowest_phone_face, set_aside};
pub(crate) use odds::{Odds, Played};
pub(crate) use poster::poster;
pub(crate) use report::{MarkedCard, Report};
#[cfg(feature = "cli")]
pub(crate) use results::{results_as_text, write_results};
#[cfg(feature = "cli")]
pub(crate) use share::share;
pub(crate) use sold::Sold;
#[cfg(feature = "caller")]
pub(crate) use web::{Lobby, Screen, Settings};
