//! The orders in which cards can be printed.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::wording::choose;

/// The order in which cards are printed.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Order {
    /// One colour to a sheet, the colours in turn.
    #[default]
    Cycle,
    /// A collated book for each player.
    Books,
    /// All of one game together.
    Games,
    /// Cut the stack, put the piles on one another, and the faces are in order.
    CutStack,
}

impl Order {
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("cycle", Self::Cycle),
        ("books", Self::Books),
        ("games", Self::Games),
        ("cut-stack", Self::CutStack),
    ];
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("order", text, Self::NAMES)
    }
}
