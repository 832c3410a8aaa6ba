//! Ranges of sheets and rows as people type them.

use std::ops::Bound;

use crate::base::error::{Error, Result};
use crate::base::wording::quoted;

/// Reads `7`, `41-42`, `600-` or `all`.
pub(crate) fn parse_sheet_range(text: &str) -> Result<(Bound<u64>, Bound<u64>)> {
    parse_range(text, "sheets")
}

/// As [`parse_sheet_range`], for a range of other `things`.
pub(crate) fn parse_range(text: &str, things: &str) -> Result<(Bound<u64>, Bound<u64>)> {
    let range = text.trim().to_lowercase().replace("..", "-").replace('–', "-");
    let bound = |number: &str| match number.trim() {
        "" => Some(Bound::Unbounded),
        digits => digits.parse().ok().map(Bound::Included),
    };
    let ends = match range.split_once('-') {
        Some((first, last)) => bound(first).zip(bound(last)),
        None if range == "all" => Some((Bound::Unbounded, Bound::Unbounded)),
        None => bound(&range).zip(bound(&range)),
    };
    ends.filter(|_| !matches!(range.as_str(), "" | "-")).ok_or_else(|| {
        Error::new(format!("{} is not a range of {things}", quoted(text)))
            .with_hint("write it like 7, 41-42, 600- or all")
    })
}
