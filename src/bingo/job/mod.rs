//! A job: options checked once, and everything that follows from them.

mod advice;
mod build;
mod card_number;
mod checked;
mod departure;
mod document;
mod entries;
mod file;
mod keys;
mod listing;
mod option_groups;
mod options;
mod order;
mod paths;
#[cfg(feature = "cli")]
mod print_run;
mod recorded;
mod schedule;
mod setters;
mod sheets;
#[cfg(feature = "cli")]
mod tables;
mod waste;

pub(crate) use card_number::{CardNumber, page_label};
pub use checked::{Job, Plan};
pub(crate) use departure::Earlier;
pub use listing::{Card, Cell};
pub use options::JobOptions;
pub(crate) use options::Options;
pub use order::Order;
#[cfg(feature = "cli")]
pub(crate) use print_run::PrintRun;
pub use sheets::Sheets;
pub(crate) use sheets::parse_sheet_range;
