//! From a frame to its display list, with the caches that all of a document's frames share.

use std::sync::Arc;

use super::canvas::painted_alone;
use super::display_list::{DisplayList, GroupStep, Ink, Step};
use super::glyphs::{self, Glyphs};
use super::gradient::Shader;
use super::image::ScaledImages;
use super::outline::{Outline, skia_path};
use super::stroke;
use super::tiling::Repeated;
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::frame::{Color, Content, FillRule, Frame, Group, Paint, Path, Rect, TextRun, Tiling, Transform};
use crate::raster::pixel::{PxRect, premultiplied};

pub(in crate::raster) struct Painter {
    simd: Simd,
    glyphs: Glyphs,
    images: ScaledImages,
}

/// How glyphs are drawn.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::raster) enum Text {
    /// Exactly where they are, for a frame that is drawn once.
    Outlines,
    /// From the cache, at the nearest quarter pixel.
    Cached,
}

impl Painter {
    pub(in crate::raster) fn new(simd: Simd) -> Self {
        Self { simd, glyphs: Glyphs::new(), images: ScaledImages::new() }
    }

    /// The steps that paint the part of `frame` that is in `view`. Only its images can fail.
    pub(in crate::raster) fn prepare(
        &self,
        frame: &Frame,
        to_pixels: Transform,
        view: PxRect,
        text: Text,
    ) -> Result<DisplayList> {
        let mut list = DisplayList::default();
        for item in &frame.items {
            let transform = item.transform.then(to_pixels);
            // It flattens the item, or has overflowed.
            if transform.inverse().is_none() {
                continue;
            }
            match &item.content {
                Content::Fill { path, paint, rule } => {
                    if let Some(outline) = filled(path, *rule, transform, view) {
                        list.fill(outline, ink(paint, transform, 1.0));
                    }
                }
                Content::Stroke { path, paint, stroke } => {
                    if let Some((outline, share)) = stroke::outline(path, stroke, transform, view) {
                        list.fill(outline, ink(paint, transform, share));
                    }
                }
                Content::Text(run) => self.add_text(&mut list, run, transform, view, text)?,
                Content::Image(image) => {
                    let square = Path::rect(Rect::new(0.0, 0.0, 1.0, 1.0));
                    if let Some(outline) = filled(&square, FillRule::NonZero, transform, view) {
                        list.fill(
                            outline,
                            Ink::Image(Arc::new(self.images.place(image, transform, self.simd)?)),
                        );
                    }
                }
                Content::Group(group) => match self.group(group, transform, view, text)? {
                    Some((_, Step::Group(group))) if group.is_mere_text() => {
                        list.steps.extend(group.content.steps)
                    }
                    step => list.steps.extend(step),
                },
                Content::Tiling(tiling) => self.add_tiling(&mut list, tiling, transform, view)?,
            }
        }
        Ok(list)
    }

    fn add_tiling(
        &self,
        list: &mut DisplayList,
        tiling: &Tiling,
        transform: Transform,
        view: PxRect,
    ) -> Result<()> {
        let Some(outline) = filled(&Path::rect(tiling.area), FillRule::NonZero, transform, view) else {
            return Ok(());
        };
        let repeated = Repeated::new(tiling, transform, outline.area, |to_pixels, area| {
            let cell = self.prepare(&tiling.frame, to_pixels, area, Text::Outlines)?;
            Ok(painted_alone(&cell, area, self.simd))
        })?;
        list.fill(outline, Ink::Tiling(Arc::new(repeated)));
        Ok(())
    }

    fn add_text(
        &self,
        list: &mut DisplayList,
        run: &TextRun,
        to_pixels: Transform,
        view: PxRect,
        text: Text,
    ) -> Result<()> {
        let ink = ink(&run.paint, to_pixels, 1.0);
        for glyph in &run.glyphs {
            let transform = run.place(glyph).then(to_pixels);
            if transform.inverse().is_none() {
                continue;
            }
            if text == Text::Cached
                && let Ink::Solid(color) = ink
                // Where a rim overlaps its glyph, translucent ink is laid on twice.
                && (color.alpha == 255 || run.embolden == 0.0)
                && let Some((coverage, area)) = self.glyphs.place(run, glyph.id, transform)?
            {
                if area.overlaps(view) {
                    list.steps.push((area, Step::Glyph(coverage, premultiplied(color))));
                }
                continue;
            }
            for outline in glyphs::outlines(run, glyph.id, transform, view) {
                list.fill(outline, ink.clone());
            }
        }
        Ok(())
    }

    /// `None` if nothing of the group shows.
    fn group(
        &self,
        group: &Group,
        transform: Transform,
        mut view: PxRect,
        text: Text,
    ) -> Result<Option<(PxRect, Step)>> {
        let mut clip = None;
        if let Some(own) = &group.clip {
            let Some(outline) = filled(&own.path, own.rule, transform, view) else { return Ok(None) };
            view = outline.area;
            clip = Some(outline);
        }
        let mut mask = None;
        if let Some(own) = &group.mask {
            let list = self.prepare(&own.frame, transform, view, text)?;
            let Some(area) = list.area().and_then(|area| area.intersection(view)) else { return Ok(None) };
            view = area;
            mask = Some((list, own.kind));
        }
        let content = self.prepare(&group.frame, transform, view, text)?;
        let area = content.area().and_then(|area| area.intersection(view));
        let opacity = (group.opacity * 255.0).round() as u8;
        let step = Step::Group(Box::new(GroupStep { content, clip, mask, opacity, blend: group.blend }));
        Ok(area.map(|area| (area, step)))
    }
}

/// `frame` painted on nothing, a pixel to a point from the origin, as premultiplied RGBA.
pub(crate) fn pixels_of(frame: &Frame, width: u32, height: u32) -> Result<Vec<u8>> {
    const LONGEST: u32 = 32_000;
    const MOST_PIXELS: u64 = 1 << 28;
    if width.max(height) > LONGEST || u64::from(width) * u64::from(height) > MOST_PIXELS {
        let message = format!("{width} x {height} pixels are too many to paint at once");
        return Err(crate::base::error::Error::too_large(message).with_hint("make the drawing smaller"));
    }
    if width == 0 || height == 0 {
        return Ok(Vec::new());
    }
    let area = PxRect { left: 0, top: 0, right: width as i32, bottom: height as i32 };
    let simd = Simd::active();
    let list = Painter::new(simd).prepare(frame, Transform::IDENTITY, area, Text::Outlines)?;
    Ok(bytemuck::cast_slice(&painted_alone(&list, area, simd)).to_vec())
}

fn filled(path: &Path, rule: FillRule, transform: Transform, view: PxRect) -> Option<Outline> {
    Outline::new(skia_path(path)?, rule, transform, view)
}

/// `share` of `paint`, for an item that `transform` leads to pixels.
fn ink(paint: &Paint, transform: Transform, share: f32) -> Ink {
    let solid = |color: Color| Ink::Solid(color.with_alpha((f32::from(color.alpha) * share).round() as u8));
    match paint {
        Paint::Solid(color) => solid(*color),
        Paint::Gradient(gradient) => match Shader::new(gradient, transform, share) {
            Some(shader) => Ink::Gradient(Arc::new(shader)),
            // As in SVG, a gradient with no length has its last colour.
            None => solid(gradient.stops[gradient.stops.len() - 1].color),
        },
    }
}
