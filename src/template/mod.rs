//! An SVG with fields, compiled once into layers that are drawn for any row of cells.
//!
//! What is the same on every card is gathered into as few layers as the order of painting allows,
//! so that each can be a stamp.

mod binding;
#[cfg_attr(not(feature = "studio"), expect(dead_code, reason = "only merging uses all of it"))]
mod columns;
#[cfg_attr(not(feature = "studio"), expect(dead_code, reason = "only merging uses all of it"))]
mod compiled;
#[cfg_attr(not(feature = "studio"), expect(dead_code, reason = "only merging uses all of it"))]
mod filling;
mod format;
mod layers;
mod loose;
pub(crate) mod markup;
mod qr;
mod room;
mod text;
mod tokens;

pub(crate) use columns::Columns;
pub(crate) use compiled::Template;
pub(crate) use filling::{Row, Supplies};
pub(crate) use loose::{Loose, bled};
#[cfg(feature = "studio")]
pub(crate) use {
    columns::{tokens_in, wanted_names},
    format::Format,
    layers::LayerKind,
    qr::draw as qr_code,
    tokens::Pattern,
};
