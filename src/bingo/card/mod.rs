//! How cards look. All measuring and fitting happens here.

mod art;
mod call_sheet;
mod cells;
mod design;
mod entry_calls;
mod entry_cells;
mod figures;
mod footer;
mod geometry;
mod ground;
mod lettering;
mod palette;
mod stationery;
mod style;

pub(crate) use art::{CardArt, Imprint, Mark};
pub(crate) use call_sheet::call_sheet;
pub use design::HeadingStyle;
pub(crate) use design::{Design, split_heading};
pub(crate) use entry_cells::picture_side;
pub(crate) use geometry::Geometry;
pub(crate) use palette::{CLASSIC_COLORS, CardColor, parse_colors};
pub use style::Style;
