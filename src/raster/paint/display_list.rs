//! A frame resolved to pixels, so that it can be painted a band at a time with no further decisions.

use std::sync::Arc;

use super::glyphs::Coverage;
use super::gradient::Shader;
use super::image::PlacedImage;
use super::outline::Outline;
use super::tiling::Repeated;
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
    Tiling(Arc<Repeated>),
}

pub(super) struct GroupStep {
    pub(super) content: DisplayList,
    pub(super) clip: Option<Outline>,
    pub(super) mask: Option<(DisplayList, MaskKind)>,
    pub(super) opacity: u8,
    pub(super) blend: BlendMode,
}

impl GroupStep {
    /// Whether it has only glyphs and changes none of them, as when a card's text is cut to the card.
    pub(super) fn is_mere_text(&self) -> bool {
        let is_uncut = |area: PxRect| self.clip.as_ref().is_none_or(|clip| clip.is_box_around(area));
        let mixes = self.mask.is_some() || self.opacity < 255 || self.blend != BlendMode::Normal;
        let is_text = self.content.steps.iter().all(|(_, step)| matches!(step, Step::Glyph(..)));
        is_text && !mixes && self.content.area().is_some_and(is_uncut)
    }
}

impl DisplayList {
    pub(in crate::raster) fn touches(&self, area: PxRect) -> bool {
        self.steps_in(area).next().is_some()
    }

    /// The steps that may paint in `area`. A group's box can be much larger than what is in it.
    fn steps_in(&self, area: PxRect) -> impl Iterator<Item = &(PxRect, Step)> {
        self.steps.iter().filter(move |(own, step)| {
            own.overlaps(area) && !matches!(step, Step::Group(group) if !group.content.touches(area))
        })
    }

    /// A box around the rows of `band` that must be painted together: those of its cached glyphs, or all
    /// if it has anything else, as tiny-skia draws a curve a little differently where it is cut.
    pub(in crate::raster) fn text_in(&self, band: PxRect) -> Option<PxRect> {
        let areas = self.steps_in(band).filter_map(|(area, step)| match step {
            Step::Glyph(..) => area.intersection(band),
            Step::Group(_) | Step::Fill(..) => Some(band),
        });
        areas.reduce(PxRect::union)
    }

    /// Appends all that decides how the list paints `band` to `key`. It gives up on text, gradients,
    /// tilings and turned images, which seldom come twice.
    pub(in crate::raster) fn describe(&self, band: PxRect, key: &mut Vec<u32>) -> Option<()> {
        let [end, solid, aligned_image, group_start] = [0, 1, 2, 3];
        for (area, step) in self.steps_in(band) {
            match step {
                Step::Fill(outline, Ink::Solid(color)) => {
                    key.extend([
                        solid,
                        u32::from_le_bytes([color.red, color.green, color.blue, color.alpha]),
                    ]);
                    outline.describe(key)?;
                }
                Step::Fill(outline, Ink::Image(image)) => {
                    let PlacedImage::Aligned(image) = &**image else { return None };
                    key.push(aligned_image);
                    key.extend(image.description());
                    outline.describe(key)?;
                }
                Step::Group(group) => {
                    let mask_kind = group.mask.as_ref().map_or(0, |(_, kind)| 1 + *kind as u32);
                    let has_clip = group.clip.is_some().into();
                    key.extend([group_start, group.opacity.into(), group.blend as u32, has_clip, mask_kind]);
                    if let Some(clip) = &group.clip {
                        clip.describe(key)?;
                    }
                    if let Some((mask, _)) = &group.mask {
                        mask.describe(band, key)?;
                    }
                    group.content.describe(band, key)?;
                }
                Step::Fill(_, Ink::Gradient(_) | Ink::Tiling(_)) | Step::Glyph(..) => return None,
            }
            key.extend(area.description());
        }
        key.push(end);
        Some(())
    }

    /// A box around all the steps, if there are any.
    pub(super) fn area(&self) -> Option<PxRect> {
        self.steps.iter().map(|(area, _)| *area).reduce(PxRect::union)
    }

    pub(super) fn fill(&mut self, outline: Outline, ink: Ink) {
        self.steps.push((outline.area, Step::Fill(outline, ink)));
    }
}
