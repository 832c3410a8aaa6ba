//! Cards from a template and a table: which there are, what each shows, and the files that they go to.

mod arrangement;
mod cards;
mod designs;
mod images;
mod in_memory;
mod job;
mod layout;
mod names;
mod numbers;
mod options;
mod print;
mod sheets;
mod side;
mod starters;
mod survey;
mod tabletop;
mod write;

pub(crate) use in_memory::Look;
pub(crate) use job::Merge;
pub(crate) use options::Options;
pub(crate) use sheets::{Progress, Written};
pub(crate) use starters::{STARTERS, Starter, TABLE, TEMPLATE};
pub(crate) use write::write;
