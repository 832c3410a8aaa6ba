//! Painting a display list on a box of pixels.

use std::ops::Range;

use tiny_skia::{FilterQuality, Paint, Pattern, PixmapMut, SpreadMode};

use super::blend::blend_row;
use super::display_list::{DisplayList, GroupStep, Ink, Step};
use super::image::{Aligned, PlacedImage};
use super::outline::{Outline, skia_transform, to_corner_of};
use crate::base::simd::Simd;
use crate::frame::{BlendMode, MaskKind};
use crate::raster::kernels::{blend, blend_color, fade};
use crate::raster::pixel::{CLEAR, Pixel, PxRect, alpha, rgb};

/// This many pixels stay in cache.
pub(in crate::raster) const BAND_PIXELS: usize = 1 << 16;

pub(in crate::raster) struct Canvas<'a> {
    pub(in crate::raster) pixels: &'a mut [Pixel],
    /// Where they lie on the page.
    pub(in crate::raster) area: PxRect,
    pub(in crate::raster) simd: Simd,
}

impl Canvas<'_> {
    pub(in crate::raster) fn paint(&mut self, list: &DisplayList) {
        let simd = self.simd;
        for (whole, step) in &list.steps {
            let Some(area) = whole.intersection(self.area) else { continue };
            match step {
                Step::Fill(outline, ink) => self.fill(outline, ink, area),
                Step::Glyph(coverage, color) => {
                    let first =
                        (area.top - whole.top) as usize * whole.width() + (area.left - whole.left) as usize;
                    for (row, levels) in self.rows(area).zip(coverage.levels[first..].chunks(whole.width())) {
                        blend_color(simd, row, *color, &levels[..area.width()]);
                    }
                }
                Step::Group(group) => {
                    // Each group that is open holds pixels, so a wide band is taken in parts.
                    let columns = (BAND_PIXELS / area.height()).max(1);
                    for left in (area.left..area.right).step_by(columns) {
                        self.group(
                            group,
                            PxRect { left, right: area.right.min(left + columns as i32), ..area },
                        );
                    }
                }
            }
        }
    }

    /// The rows of `area`, which lies on the canvas.
    fn rows(&mut self, area: PxRect) -> impl Iterator<Item = &mut [Pixel]> {
        let width = self.area.width();
        let left = (area.left - self.area.left) as usize;
        let rows = self.pixels[(area.top - self.area.top) as usize * width..].chunks_exact_mut(width);
        rows.take(area.height()).map(move |row| &mut row[left..left + area.width()])
    }

    fn fill(&mut self, outline: &Outline, ink: &Ink, area: PxRect) {
        let simd = self.simd;
        let mut paint = Paint::default();
        match ink {
            Ink::Solid(color) => paint.set_color_rgba8(color.red, color.green, color.blue, color.alpha),
            Ink::Gradient(shader) => {
                return self.shade(outline, area, |y, row| shader.shade(simd, area.left, y, row));
            }
            Ink::Image(image) => match &**image {
                PlacedImage::Aligned(image) => return self.show(image, &[outline], area),
                PlacedImage::Transformed(scaled, transform) => {
                    let Some(pixmap) = scaled.pixmap() else { return };
                    let transform = skia_transform(*transform);
                    paint.shader =
                        Pattern::new(pixmap, SpreadMode::Pad, FilterQuality::Bilinear, 1.0, transform);
                }
            },
            Ink::Tiling(repeated) => {
                let Some(pixmap) = repeated.pixmap() else { return };
                let transform = skia_transform(repeated.transform);
                paint.shader =
                    Pattern::new(pixmap, SpreadMode::Repeat, FilterQuality::Bilinear, 1.0, transform);
            }
        }
        let (width, height) = (self.area.width() as u32, self.area.height() as u32);
        if let Some(mut pixmap) = PixmapMut::from_bytes(bytemuck::cast_slice_mut(self.pixels), width, height)
        {
            pixmap.fill_path(&outline.path, &paint, outline.rule, to_corner_of(self.area), None);
        }
    }

    /// Fills `area` of an outline with the colours that `shade` gives for each row.
    fn shade(&mut self, outline: &Outline, area: PxRect, shade: impl Fn(i32, &mut [Pixel])) {
        let simd = self.simd;
        let coverage = outline.coverage(area);
        let mut colors = vec![CLEAR; area.width()];
        for ((row, levels), y) in self.rows(area).zip(coverage.chunks_exact(area.width())).zip(area.top..) {
            shade(y, &mut colors);
            fade(simd, &mut colors, levels);
            blend(simd, row, &colors);
        }
    }

    /// Paints the part of an image that is in `area` and inside all of `outlines`.
    fn show(&mut self, image: &Aligned, outlines: &[&Outline], area: PxRect) {
        let simd = self.simd;
        let width = area.width();
        let coverages: Vec<Vec<u8>> = outlines.iter().map(|outline| outline.coverage(area)).collect();
        let mut colors = vec![CLEAR; width];
        for (index, row) in self.rows(area).enumerate() {
            let y = area.top + index as i32;
            let levels = || coverages.iter().map(|coverage| &coverage[index * width..][..width]);
            // Where an opaque image shows in full, it is just copied.
            let mut whole = 0..if image.is_opaque() { width } else { 0 };
            for levels in levels() {
                whole = covered_stretch(levels, whole);
            }
            image.shade(area.left + whole.start as i32, y, &mut row[whole.clone()]);
            for edge in [0..whole.start, whole.end..width].into_iter().filter(|edge| !edge.is_empty()) {
                let colors = &mut colors[edge.clone()];
                image.shade(area.left + edge.start as i32, y, colors);
                for levels in levels() {
                    fade(simd, colors, &levels[edge.clone()]);
                }
                blend(simd, &mut row[edge], colors);
            }
        }
    }

    fn group(&mut self, group: &GroupStep, area: PxRect) {
        if let Some((image, outlines)) = clipped_image(group) {
            let mut areas = outlines.iter().map(|outline| outline.area);
            if let Some(area) = areas.try_fold(area, PxRect::intersection) {
                self.show(image, &outlines, area);
            }
            return;
        }
        if !group.content.touches(area) {
            return;
        }
        let simd = self.simd;
        let alone = |list: &DisplayList| {
            let mut pixels = vec![CLEAR; area.width() * area.height()];
            Canvas { pixels: &mut pixels, area, simd }.paint(list);
            pixels
        };
        let mut pixels = alone(&group.content);
        if let Some(clip) = &group.clip {
            fade(simd, &mut pixels, &clip.coverage(area));
        }
        if let Some((mask, kind)) = &group.mask {
            let levels: Vec<u8> = match kind {
                MaskKind::Alpha => alone(mask).into_iter().map(alpha).collect(),
                MaskKind::Luminance => alone(mask).into_iter().map(luminance).collect(),
            };
            fade(simd, &mut pixels, &levels);
        }
        if group.opacity < 255 {
            let levels = vec![group.opacity; pixels.len()];
            fade(simd, &mut pixels, &levels);
        }
        for (row, above) in self.rows(area).zip(pixels.chunks_exact(area.width())) {
            blend_row(simd, group.blend, row, above);
        }
    }
}

/// The image of a group that only clips one, with its own outline and then each clip from the inside out.
fn clipped_image(group: &GroupStep) -> Option<(&Aligned, Vec<&Outline>)> {
    if group.mask.is_some() || group.opacity < 255 || group.blend != BlendMode::Normal {
        return None;
    }
    let (image, mut outlines) = match &group.content.steps[..] {
        [(_, Step::Group(inner))] => clipped_image(inner)?,
        [(_, Step::Fill(outline, Ink::Image(image)))] => {
            let PlacedImage::Aligned(image) = &**image else { return None };
            (image, vec![outline])
        }
        _ => return None,
    };
    outlines.extend(&group.clip);
    Some((image, outlines))
}

/// `within`, less the ends that are not fully covered. It is empty if there is a gap in between.
fn covered_stretch(levels: &[u8], within: Range<usize>) -> Range<usize> {
    let levels = &levels[within.clone()];
    let start = levels.iter().position(|&level| level == 255).unwrap_or(0);
    let end = levels.iter().rposition(|&level| level == 255).map_or(0, |last| last + 1);
    let has_gap = levels[start..end].iter().fold(255, |all, level| all & level) < 255;
    if has_gap { 0..0 } else { within.start + start..within.start + end }
}

/// The pixels of `area`, with `list` painted on nothing.
pub(super) fn painted_alone(list: &DisplayList, area: PxRect, simd: Simd) -> Vec<Pixel> {
    let mut pixels = vec![CLEAR; area.width() * area.height()];
    let rows = (BAND_PIXELS / area.width()).max(32);
    for (pixels, area) in pixels.chunks_mut(rows * area.width()).zip(area.bands(rows)) {
        Canvas { pixels, area, simd }.paint(list);
    }
    pixels
}

/// A pixel's lightness over black, by PDF's weights.
fn luminance(pixel: Pixel) -> u8 {
    let [red, green, blue] = rgb(pixel).map(u32::from);
    ((77 * red + 151 * green + 28 * blue + 128) >> 8) as u8
}
