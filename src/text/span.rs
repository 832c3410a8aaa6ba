//! A stretch of text in one style, or a picture among words.

use std::sync::Arc;

use super::family::Font;
use super::line::Align;
use super::typeface::Figures;
use crate::frame::{Color, Frame, Paint};

/// The font that a span asks for.
#[derive(Debug, Clone)]
pub(crate) enum Family {
    /// The typesetter's own choice.
    Default,
    Named(String),
    Exact(Font),
}

#[derive(Debug, Clone)]
pub(crate) struct Span {
    pub(crate) text: String,
    /// It stands in place of the text.
    pub(crate) inline: Option<Inline>,
    pub(crate) style: Arc<SpanStyle>,
}

/// A drawing among words. It lies from the origin, one em tall.
#[derive(Debug, Clone)]
pub(crate) struct Inline {
    pub(crate) frame: Frame,
    /// In ems.
    pub(crate) width: f32,
}

#[derive(Debug, Clone)]
pub(crate) struct SpanStyle {
    pub(crate) family: Family,
    pub(crate) weight: u16,
    pub(crate) italic: bool,
    pub(crate) size: f32,
    pub(crate) paint: Paint,
    pub(crate) figures: Figures,
    /// In points, after each cluster.
    pub(crate) spacing: f32,
    /// In points, after each space.
    pub(crate) word_spacing: f32,
    pub(crate) is_underlined: bool,
    /// These two override those of the whole text.
    pub(crate) leading: Option<f32>,
    pub(crate) align: Option<Align>,
}

impl SpanStyle {
    pub(crate) fn new(size: f32) -> Self {
        Self {
            family: Family::Default,
            weight: 400,
            italic: false,
            size,
            paint: Color::BLACK.into(),
            figures: Figures::Natural,
            spacing: 0.0,
            word_spacing: 0.0,
            is_underlined: false,
            leading: None,
            align: None,
        }
    }
}
