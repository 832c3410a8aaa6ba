//! Game night: judging claims, calling, playing on phones, and the odds.

mod arrivals;
mod call_set;
mod call_workbook;
mod caller;
mod calls;
mod claim;
mod exact;
#[cfg_attr(not(feature = "caller"), allow(dead_code, reason = "only a log tells of phones"))]
mod guests;
mod hall;
mod log;
mod nicknames;
mod odds;
mod pictures;
mod player_view;
mod poster;
mod report;
mod results;
mod round;
mod share;
mod simulate;
mod slips;
mod sold;
#[cfg(feature = "caller")]
mod web;

pub(crate) use call_set::CallSet;
pub(crate) use call_workbook::sheet_as_text;
pub(crate) use caller::{Action, Caller, Next};
pub(crate) use calls::Calls;
pub(crate) use claim::Verdict;
pub(crate) use hall::{Hall, KnownCards, ScheduledGame};
pub(crate) use log::{lowest_phone_face, set_aside};
pub(crate) use odds::{Odds, Played};
pub(crate) use poster::poster;
pub(crate) use report::{MarkedCard, Report};
pub(crate) use results::{results_as_text, write_results};
pub(crate) use share::share;
pub(crate) use sold::Sold;
#[cfg(feature = "caller")]
pub(crate) use web::{Lobby, Screen, Settings};
