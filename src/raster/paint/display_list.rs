//! A frame resolved to pixels, so that it can be painted a band at a time with no further decisions.

use std::sync::Arc;

use super::glyphs::Coverage;
use super::gradient::Shader;
use super::image::PlacedImage;
use super::outline::Outline;
use crate::frame::{BlendMode, Color, MaskKind};
use crate::raster::pixel::{Pixel, PxRect};

/// Steps in painting order, each with the pixels that it may touch.
#[derive(Default)]
pub(in crate::raster) struct DisplayList {
    pub(super) steps: Vec<(PxRect, Step)>,
}

pub(super) enum Step {
    Fill(Outline, Ink),
    Glyph(Arc<Coverage>, Pixel),
    Group(Box<GroupStep>),
}

#[derive(Clone)]
pub(super) enum Ink {
    Solid(Color),
    Gradient(Arc<Shader>),
    Image(Arc<PlacedImage>),
}

pub(super) struct GroupStep {
    pub(super) content: DisplayList,
    pub(super) clip: Option<Outline>,
    pub(super) mask: Option<(DisplayList, MaskKind)>,
    pub(super) opacity: u8,
    pub(super) blend: BlendMode,
}

impl DisplayList {
    pub(in crate::raster) fn touches(&self, area: PxRect) -> bool {
        self.steps.iter().any(|(own, _)| own.overlaps(area))
    }

    /// A box around all the steps, if there are any.
    pub(super) fn area(&self) -> Option<PxRect> {
        self.steps.iter().map(|(area, _)| *area).reduce(PxRect::union)
    }

    pub(super) fn fill(&mut self, outline: Outline, ink: Ink) {
        self.steps.push((outline.area, Step::Fill(outline, ink)));
    }
}
