//! Paths as outlines in pixels that tiny-skia fills safely, and alike on every machine.

use tiny_skia::{PathBuilder, PathSegment};

use super::curve::{Contour, Curve, View};
use crate::frame::{FillRule, Path, Segment, Transform};
use crate::raster::pixel::PxRect;

/// How far, in pixels, a curve may be from the true one.
pub(super) const TOLERANCE: f64 = 1.0 / 32.0;
/// How far, in pixels, an outline may reach beyond its view before it is cut.
pub(super) const MARGIN: f64 = 2_048.0;

/// An area to fill, in pixels.
pub(super) struct Outline {
    pub(super) path: tiny_skia::Path,
    pub(super) rule: tiny_skia::FillRule,
    /// The pixels of the view that it may touch.
    pub(super) area: PxRect,
}

impl Outline {
    /// `None` if nothing of `path` is in `view`.
    pub(super) fn new(
        path: tiny_skia::Path,
        rule: FillRule,
        transform: Transform,
        view: PxRect,
    ) -> Option<Self> {
        let near = View {
            low: [view.left - 1, view.top - 1].map(f64::from),
            high: [view.right + 1, view.bottom + 1].map(f64::from),
            margin: MARGIN,
        };
        let [a, b, c, d, e, f] = transform.0.map(f64::from);
        let place = |point: tiny_skia::Point| {
            let [x, y] = [point.x, point.y].map(f64::from);
            [a * x + c * y + e, b * x + d * y + f]
        };
        let path = if !has_cubics(&path) && path.points().iter().all(|&point| near.is_near(place(point))) {
            path.transform(skia_transform(transform))?
        } else {
            let mut builder = PathBuilder::new();
            for mut contour in Contour::of(&path, place) {
                // The line that closes a fill may be the one that crosses the view.
                let ends = [contour.curves[contour.curves.len() - 1].end(), contour.curves[0].start()];
                contour.curves.push(Curve::new(&ends));
                near.trace(&contour, TOLERANCE, &mut builder);
            }
            builder.finish()?
        };
        let bounds = path.bounds();
        let [left, top] = [bounds.left(), bounds.top()].map(|edge| edge.floor() as i32);
        let [right, bottom] = [bounds.right(), bounds.bottom()].map(|edge| edge.ceil() as i32);
        let area = PxRect { left, top, right, bottom }.intersection(view)?;
        let rule = match rule {
            FillRule::NonZero => tiny_skia::FillRule::Winding,
            FillRule::EvenOdd => tiny_skia::FillRule::EvenOdd,
        };
        Some(Self { path, rule, area })
    }

    /// Appends what decides its coverage to `key`; `None` if that is too much to be worth comparing.
    pub(super) fn describe(&self, key: &mut Vec<u32>) -> Option<()> {
        const LONGEST_KEY: usize = 4_096;
        if key.len() + 3 * self.path.points().len() > LONGEST_KEY {
            return None;
        }
        key.extend([self.rule as u32, self.path.verbs().len() as u32]);
        key.extend(self.path.verbs().iter().map(|&verb| verb as u32));
        key.extend(self.path.points().iter().flat_map(|point| [point.x.to_bits(), point.y.to_bits()]));
        Some(())
    }

    /// Whether it is an upright box that covers all of `area`.
    pub(super) fn is_box_around(&self, area: PxRect) -> bool {
        let &[a, b, c, d] = self.path.points() else { return false };
        let is_box = self.path.verbs().len() == 5 && a.y == b.y && b.x == c.x && c.y == d.y && d.x == a.x;
        let bounds = self.path.bounds();
        let holds_corner = bounds.left() <= area.left as f32 && bounds.top() <= area.top as f32;
        is_box && holds_corner && bounds.right() >= area.right as f32 && bounds.bottom() >= area.bottom as f32
    }

    /// How much of each pixel of `area` is inside, from 0 to 255.
    pub(super) fn coverage(&self, area: PxRect) -> Vec<u8> {
        let Some(mut mask) = tiny_skia::Mask::new(area.width() as u32, area.height() as u32) else {
            return Vec::new();
        };
        mask.fill_path(&self.path, self.rule, true, to_corner_of(area));
        mask.take()
    }
}

pub(super) fn has_cubics(path: &tiny_skia::Path) -> bool {
    path.segments().any(|segment| matches!(segment, PathSegment::CubicTo(..)))
}

pub(super) fn skia_path(path: &Path) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for &segment in &path.segments {
        match segment {
            Segment::Move(to) => builder.move_to(to.x, to.y),
            Segment::Line(to) => builder.line_to(to.x, to.y),
            Segment::Quad(a, to) => builder.quad_to(a.x, a.y, to.x, to.y),
            Segment::Cubic(a, b, to) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}

pub(super) fn skia_transform(Transform([a, b, c, d, e, f]): Transform) -> tiny_skia::Transform {
    tiny_skia::Transform::from_row(a, b, c, d, e, f)
}

/// From the page's pixels to those of a buffer that holds `area`.
pub(super) fn to_corner_of(area: PxRect) -> tiny_skia::Transform {
    tiny_skia::Transform::from_translate(-area.left as f32, -area.top as f32)
}
