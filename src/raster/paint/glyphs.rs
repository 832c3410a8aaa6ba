//! The outlines of glyphs, and their coverage, kept by font, size and quarter-pixel position.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::outline::{Outline, skia_path};
use super::stroke;
use crate::base::error::Result;
use crate::frame::{FillRule, Font, Stroke, TextRun, Transform};
use crate::raster::cache::{Cache, Cached};
use crate::raster::kernels::LANES;
use crate::raster::pixel::PxRect;

/// tiny-skia takes four samples each way in a pixel.
const STEPS: i32 = 4;
/// A glyph that reaches further from its origin, in pixels, is filled like any other shape.
const FARTHEST: i32 = 300;

pub(super) struct Glyphs(Cache<Key, Coverage>);

#[derive(Clone, PartialEq)]
struct Key {
    font: Font,
    glyph: u16,
    /// The bits of the transform from the em square to pixels, and then of the emboldening.
    shape: [u32; 7],
}

impl Eq for Key {}

impl Hash for Key {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.glyph, self.shape).hash(state);
    }
}

/// How much of each pixel a glyph covers.
pub(super) struct Coverage {
    /// From the pixel that holds the glyph's origin. Its width is a whole number of vectors.
    area: PxRect,
    pub(super) levels: Vec<u8>,
}

impl Cached for Coverage {
    fn bytes(&self) -> usize {
        self.levels.len()
    }
}

impl Glyphs {
    pub(super) fn new() -> Self {
        Self(Cache::new(4 << 20))
    }

    /// A glyph's coverage and the pixels that it lies on; `None` if it is too large to keep.
    /// `transform` leads from its em square to pixels.
    pub(super) fn place(
        &self,
        run: &TextRun,
        glyph: u16,
        transform: Transform,
    ) -> Result<Option<(Arc<Coverage>, PxRect)>> {
        let [a, b, c, d, x, y] = transform.0;
        let [x, y] =
            [x, y].map(|at| (at * STEPS as f32 + 0.5).floor().clamp(-PxRect::FAR, PxRect::FAR) as i32);
        let [phase_x, phase_y] = [x, y].map(|steps| steps.rem_euclid(STEPS) as f32 / STEPS as f32);
        let at_origin = Transform([a, b, c, d, phase_x, phase_y]);
        let rim = run.embolden / run.size;
        let ink = run.font.ink(glyph).unwrap_or_default().inset(-rim / 2.0);
        let mut area = PxRect::around(at_origin.apply_to_rect(ink));
        let is_far = [area.left, area.top, area.right, area.bottom].iter().any(|edge| edge.abs() > FARTHEST);
        if is_far || !area.overlaps(area) {
            return Ok(None);
        }
        area.right = area.left + area.width().next_multiple_of(LANES) as i32;

        let shape = [a, b, c, d, phase_x, phase_y, rim].map(f32::to_bits);
        let coverage = self.0.get(&Key { font: run.font.clone(), glyph, shape }, || {
            let mut levels = vec![0; area.width() * area.height()];
            for outline in outlines(run, glyph, at_origin, area) {
                for (level, more) in levels.iter_mut().zip(outline.coverage(area)) {
                    *level += (u32::from(!*level) * u32::from(more) / 255) as u8;
                }
            }
            Ok(Coverage { area, levels })
        })?;
        let [x, y] = [x, y].map(|steps| steps.div_euclid(STEPS));
        let PxRect { left, top, right, bottom } = coverage.area;
        Ok(Some((coverage, PxRect { left: left + x, top: top + y, right: right + x, bottom: bottom + y })))
    }
}

/// A glyph's outline, and then that of the rim which emboldens it, as far as they are in `view`.
pub(super) fn outlines(
    run: &TextRun,
    glyph: u16,
    transform: Transform,
    view: PxRect,
) -> impl Iterator<Item = Outline> {
    run.font.with_outline(glyph, |path| {
        let body = skia_path(path).and_then(|path| Outline::new(path, FillRule::NonZero, transform, view));
        let mut rim = None;
        if run.embolden > 0.0 {
            rim = stroke::outline(path, &Stroke::new(run.embolden / run.size), transform, view);
        }
        body.into_iter().chain(rim.map(|(outline, _)| outline))
    })
}
