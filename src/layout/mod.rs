//! How cards look and where they lie on paper. All measuring and fitting happens here.

mod call_sheet;
mod card;
mod cells;
mod design;
mod entry_calls;
mod entry_cells;
mod figures;
mod footer;
mod geometry;
mod ground;
mod imposition;
mod lettering;
mod palette;
mod paper;
mod style;

pub(crate) use call_sheet::call_sheet;
pub(crate) use card::{CardArt, Imprint, Mark};
pub(crate) use design::{Design, split_heading};
pub(crate) use entry_cells::picture_side;
pub(crate) use geometry::Geometry;
pub(crate) use imposition::{Imposition, SAFE_MARGIN, SheetSetup};
pub(crate) use palette::{CLASSIC_COLORS, CardColor, parse_colors};
pub(crate) use paper::{Paper, parse_length, parse_size};
pub(crate) use style::Style;
