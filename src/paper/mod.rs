//! Paper sizes and options, where cards lie on a sheet, and in what order.

#[cfg(feature = "cli")]
mod card_size;
mod cut_stack;
#[cfg(feature = "cli")]
mod duplex;
mod imposition;
#[cfg(feature = "cli")]
mod labels;
mod options;
mod order;
#[cfg(feature = "cli")]
mod range;
mod size;

#[cfg(feature = "cli")]
pub(crate) use card_size::card_size;
pub(crate) use cut_stack::CutStack;
#[cfg(feature = "cli")]
pub(crate) use duplex::{Backing, DuplexOptions};
pub(crate) use imposition::{Imposition, SAFE_MARGIN, SheetSetup};
#[cfg(feature = "cli")]
pub(crate) use labels::LabelSheet;
pub(crate) use options::{CuttingOptions, PaperOptions};
pub use order::Order;
#[cfg(feature = "cli")]
pub(crate) use range::{parse_range, parse_sheet_range};
pub(crate) use size::Paper;
#[cfg(feature = "cli")]
pub(crate) use size::parse_length;
