//! An SVG with fields, compiled once into layers that are drawn for any row of cells.
//!
//! What is the same on every card is gathered into as few layers as the order of painting allows,
//! so that each can be a stamp.

mod binding;
mod columns;
mod compiled;
mod filling;
mod format;
mod layers;
mod loose;
pub(crate) mod markup;
mod qr;
mod room;
mod text;
mod tokens;

pub(crate) use columns::{Columns, wanted_names};
pub(crate) use compiled::Template;
pub(crate) use filling::{Row, Supplies};
pub(crate) use format::Format;
pub(crate) use layers::LayerKind;
pub(crate) use loose::{Loose, bled};
pub(crate) use tokens::Pattern;
