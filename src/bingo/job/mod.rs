//! A job: options checked once, and everything that follows from them.

mod advice;
mod batch;
mod build;
#[cfg(feature = "studio")]
mod card_number;
mod checked;
mod counts;
mod decks;
#[cfg(feature = "cli")]
mod departure;
mod document;
mod entries;
mod file;
#[cfg(feature = "studio")]
mod gallery;
mod games;
mod keys;
mod label;
#[cfg(feature = "cli")]
mod late;
mod layout;
mod listing;
mod look;
mod option_groups;
mod options;
mod order;
#[cfg(feature = "cli")]
mod overriding;
mod paths;
mod pins;
mod press;
#[cfg(feature = "cli")]
mod print_run;
mod programme;
mod recorded;
mod schedule;
mod setters;
mod sheets;
#[cfg(feature = "cli")]
mod tables;
mod waste;

#[cfg(feature = "studio")]
pub(crate) use batch::Seat;
#[cfg(feature = "studio")]
pub(crate) use card_number::{CardNumber, page_label};
pub use checked::{Job, Plan};
#[cfg(feature = "cli")]
pub(crate) use departure::Earlier;
#[cfg(feature = "studio")]
pub(crate) use gallery::{gallery, theme_sample};
pub use games::GameOptions;
pub use listing::{Card, Cell};
pub use options::JobOptions;
#[cfg(feature = "studio")]
pub(crate) use options::Options;
#[cfg(feature = "cli")]
pub(crate) use print_run::PrintRun;
pub use sheets::Sheets;
