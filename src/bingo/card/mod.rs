//! How cards look. All measuring and fitting happens here.

mod abridging;
mod art;
mod billing;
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
mod inserts;
mod kit;
mod language;
mod lettering;
mod notes;
mod palette;
mod programme;
mod stationery;
mod style;
mod theme;

pub(crate) use art::{CardArt, Mark, Setting};
pub(crate) use billing::{Billing, BillingRoom, Stage};
pub(crate) use call_sheet::call_sheet;
pub(crate) use design::{Design, split_heading};
pub use design::{FooterStyle, HeadingStyle};
pub(crate) use entry_cells::{Leeway, picture_side, too_long};
pub(crate) use geometry::Geometry;
pub(crate) use inserts::InsertArt;
pub(crate) use kit::Imprint;
pub(crate) use language::{LANGUAGES, Language, Phrases};
pub(crate) use palette::{CLASSIC_COLORS, CardColor, MOST_COLORS, parse_colors, usual_colors};
pub(crate) use programme::programme_pages;
pub use style::Style;
#[cfg(feature = "studio")]
pub(crate) use theme::THEMES;
pub(crate) use theme::{Shipped, Theme, theme_columns};
