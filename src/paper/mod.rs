//! Paper sizes, and where cards lie on a sheet.

mod imposition;
mod size;

pub(crate) use imposition::{Imposition, SAFE_MARGIN, SheetSetup};
pub(crate) use size::{Paper, parse_length, parse_size};
