//! Themes: templates with a place for the grid, which grow to fill their share of a sheet.

mod compiled;
mod digits;
mod grid;
mod grounds;
mod look;
mod shipped;
mod stretch;

pub(crate) use compiled::{Theme, theme_columns};
pub(crate) use shipped::Shipped;
#[cfg(feature = "studio")]
pub(crate) use shipped::THEMES;
