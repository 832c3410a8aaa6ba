//! How cards look. All measuring and fitting happens here.

mod abridging;
mod art;
mod call_sheet;
mod cells;
mod design;
mod entry_calls;
mod entry_cells;
mod figures;
mod fitter;
mod footer;
mod geometry;
mod ground;
mod kit;
mod language;
mod lettering;
mod notes;
mod palette;
mod stationery;
mod style;
mod theme;

pub(crate) use art::{CardArt, Mark, Setting};
pub(crate) use call_sheet::call_sheet;
pub(crate) use design::{Design, split_heading};
pub use design::{FooterStyle, HeadingStyle};
pub(crate) use entry_cells::{Leeway, picture_side, too_long};
pub(crate) use geometry::Geometry;
pub(crate) use kit::Imprint;
pub(crate) use language::{LANGUAGES, Language};
pub(crate) use palette::{CLASSIC_COLORS, CardColor, parse_colors};
pub use style::Style;
#[cfg(feature = "cli")]
pub(crate) use theme::THEMES;
pub(crate) use theme::{Shipped, Theme, theme_columns};
