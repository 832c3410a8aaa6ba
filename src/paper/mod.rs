//! Paper sizes and options, where cards lie on a sheet, and in what order.

#[cfg(feature = "studio")]
mod card_size;
#[cfg(feature = "studio")]
mod country;
mod cut_stack;
#[cfg(feature = "studio")]
mod duplex;
mod imposition;
#[cfg(feature = "studio")]
mod labels;
mod options;
mod order;
mod preflight;
#[cfg(feature = "studio")]
mod range;
mod size;

#[cfg(feature = "studio")]
pub(crate) use card_size::card_size;
#[cfg(feature = "studio")]
pub(crate) use country::usual_paper;
pub(crate) use cut_stack::CutStack;
#[cfg(feature = "studio")]
pub(crate) use duplex::{Backing, DuplexOptions};
pub(crate) use imposition::{Imposition, SAFE_MARGIN, SheetSetup};
#[cfg(feature = "studio")]
pub(crate) use labels::LabelSheet;
pub(crate) use options::{CuttingOptions, PaperOptions, PressOptions};
pub use order::Order;
#[cfg(feature = "cli")]
pub(crate) use preflight::LOW_DPI;
pub(crate) use preflight::Preflight;
#[cfg(feature = "studio")]
pub(crate) use range::{parse_range, parse_sheet_range};
pub(crate) use size::Paper;
#[cfg(feature = "studio")]
pub(crate) use size::parse_length;
