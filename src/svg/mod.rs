//! SVG as frames, with holes where a template has fields.
//!
//! usvg resolves styles, units and references, but knows neither fields nor flowed text. So `rewrite`
//! marks those in the source, usvg parses it once, and `build` turns its tree into [`Part`]s, which
//! can be drawn any number of times.

mod artwork;
mod assets;
mod build;
mod clip;
mod curve;
mod drawing;
mod fields;
mod filter;
mod flow;
mod fonts;
#[cfg_attr(not(feature = "studio"), expect(dead_code, reason = "only merging uses all of it"))]
mod left_out;
mod lettering;
mod limits;
mod paint;
mod part;
mod properties;
mod rewrite;
mod slots;
mod source;
mod style;
mod text;

pub(crate) use artwork::{Artwork, Aspect};
pub(crate) use assets::Assets;
pub(crate) use build::{Hole, Opening};
pub(crate) use drawing::{Drawing, is_address, open_drawing, open_picture};
pub(crate) use fields::{FieldId, Fields, Subject, Use};
pub(crate) use filter::View;
#[cfg(feature = "studio")]
pub(crate) use left_out::hear_the_parser;
pub(crate) use lettering::{Emphasis, Lettering, Piece};
pub(crate) use paint::parse_color;
pub(crate) use part::{Filling, Part, Role};
pub(crate) use source::{Source, Words};
