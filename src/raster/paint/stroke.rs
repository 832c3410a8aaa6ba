//! Strokes as outlines, with work only for the part that is near the view.

use tiny_skia::{PathBuilder, StrokeDash};

use super::curve::{Contour, View, narrow};
use super::outline::{MARGIN, Outline, TOLERANCE, has_cubics, skia_path};
use crate::frame::{FillRule, LineCap, LineJoin, Path, Rect, Stroke, Transform};
use crate::raster::pixel::PxRect;

/// Dashes that come more often than this, in pixels, cannot be told apart.
const FINEST_DASH: f64 = 0.5;
/// More dashes than this in one view are drawn as the even tone that they add up to. Wide ones cross
/// one another, and sorting their edges is slow, so the limit falls to a hundredth for the widest.
const MOST_DASHES: f64 = 100_000.0;
/// Up to this many pixels, a dash is not wide.
const WIDE_DASH: f64 = 20.0;

/// The stroke's outline, and the share of its paint that shows: less than 1 for dashes too fine to draw.
pub(super) fn outline(
    path: &Path,
    stroke: &Stroke,
    transform: Transform,
    view: PxRect,
) -> Option<(Outline, f32)> {
    let (across, down) = transform.magnifications();
    let scale = f64::from(across.max(down));
    let pixels = Rect::new(view.left as f32, view.top as f32, view.width() as f32, view.height() as f32);
    let seen = transform.inverse()?.apply_to_rect(pixels.inset(-1.0));
    let reach = f64::from(stroke.reach());
    let near = View {
        low: [seen.x, seen.y].map(|edge| f64::from(edge) - reach),
        high: [seen.right(), seen.bottom()].map(|edge| f64::from(edge) + reach),
        margin: (MARGIN / scale).max(reach),
    };
    let pen = Pen { stroke, scale, near };

    let path = skia_path(path)?;
    let (line, share) = match pen.dashed(&path) {
        Dashed::Dashes(dashes) => (dashes?, 1.0),
        Dashed::Solid { share } => (pen.solid(path)?, share),
    };
    Some((Outline::new(pen.follow(&line)?, FillRule::NonZero, transform, view)?, share))
}

struct Pen<'a> {
    stroke: &'a Stroke,
    /// The most pixels that a unit covers.
    scale: f64,
    /// In the path's coordinates. The pen cannot reach the view from outside it.
    near: View,
}

enum Dashed {
    Dashes(Option<tiny_skia::Path>),
    Solid { share: f32 },
}

/// A stretch of a contour that is near the view.
struct Stretch {
    path: PathBuilder,
    /// How far along the contour it starts.
    start: f64,
}

impl Pen<'_> {
    fn solid(&self, path: tiny_skia::Path) -> Option<tiny_skia::Path> {
        if !has_cubics(&path) && path.points().iter().all(|&point| self.near.is_near(widen(point))) {
            return Some(path);
        }
        let mut builder = PathBuilder::new();
        for contour in Contour::of(&path, widen) {
            self.near.trace(&contour, TOLERANCE / self.scale, &mut builder);
        }
        builder.finish()
    }

    fn dashed(&self, path: &tiny_skia::Path) -> Dashed {
        let lengths = &self.stroke.dashes;
        let period: f64 = lengths.iter().copied().map(f64::from).sum();
        let open_gaps: f64 = lengths.iter().skip(1).step_by(2).map(|&gap| self.left_open(gap.into())).sum();
        if open_gaps <= 0.0 {
            return Dashed::Solid { share: 1.0 };
        }
        let spacing = period / (lengths.len() / 2) as f64;
        let (stretches, length) = self.stretches(path);
        let wideness = (f64::from(self.stroke.width) * self.scale / WIDE_DASH).clamp(1.0, 100.0);
        if spacing * self.scale < FINEST_DASH || length / spacing > MOST_DASHES / wideness {
            return Dashed::Solid { share: (1.0 - open_gaps / period) as f32 };
        }
        let mut builder = PathBuilder::new();
        for Stretch { path, start } in stretches {
            let offset = (start + f64::from(self.stroke.dash_offset)) % period;
            let dash = StrokeDash::new(lengths.clone(), offset as f32);
            // Errors of length add up along the path, so it is measured finely.
            if let Some((path, dash)) = path.finish().zip(dash)
                && let Some(dashes) = path.dash(&dash, self.precision(&path, 8.0 * self.scale))
            {
                builder.push_path(&dashes);
            }
        }
        Dashed::Dashes(builder.finish())
    }

    /// How much of a gap the caps on both sides leave blank, on average across the stroke.
    fn left_open(&self, gap: f64) -> f64 {
        let width = f64::from(self.stroke.width);
        match self.stroke.cap {
            LineCap::Butt => gap,
            // On a curve the corners of square caps stand out, unless they are close together.
            LineCap::Square if gap < width && gap * self.scale > FINEST_DASH => f64::MIN_POSITIVE,
            LineCap::Square => (gap - width).max(0.0),
            LineCap::Round if gap > width => gap - width * std::f64::consts::FRAC_PI_4,
            // The notch between two round caps is this deep, and a third of it is blank.
            LineCap::Round => match gap * gap / (4.0 * width) {
                depth if depth * self.scale < TOLERANCE => 0.0,
                depth => gap * depth / (1.5 * width),
            },
        }
    }

    /// The parts of `path` that are near the view, and their length.
    fn stretches(&self, path: &tiny_skia::Path) -> (Vec<Stretch>, f64) {
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut near_length = 0.0;
        for contour in Contour::of(path, widen) {
            let mut travelled = 0.0;
            let mut is_drawing = false;
            let mut is_whole = true;
            for &curve in &contour.curves {
                self.near.cut(curve, &mut |piece, is_near| {
                    if is_near && !is_drawing {
                        let [x, y] = narrow(piece.start());
                        let mut path = PathBuilder::new();
                        path.move_to(x, y);
                        stretches.push(Stretch { path, start: travelled });
                    }
                    let length = piece.length();
                    if is_near && let Some(stretch) = stretches.last_mut() {
                        piece.append_to(&mut stretch.path, TOLERANCE / self.scale);
                        near_length += length;
                    }
                    travelled += length;
                    is_drawing = is_near;
                    is_whole &= is_near;
                });
            }
            if is_whole
                && contour.is_closed
                && let Some(stretch) = stretches.last_mut()
            {
                stretch.path.close();
            }
        }
        (stretches, near_length)
    }

    /// tiny-skia's "resolution scale". It would search long for more precision than an `f32` has.
    fn precision(&self, path: &tiny_skia::Path, wanted: f64) -> f32 {
        let bounds = path.bounds();
        let edges = [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()];
        let farthest = edges.map(f32::abs).into_iter().fold(0.0, f32::max) + self.stroke.width;
        (wanted as f32).min(250_000.0 / farthest)
    }

    fn follow(&self, line: &tiny_skia::Path) -> Option<tiny_skia::Path> {
        let stroke = tiny_skia::Stroke {
            width: self.stroke.width,
            miter_limit: self.stroke.miter_limit,
            line_cap: match self.stroke.cap {
                LineCap::Butt => tiny_skia::LineCap::Butt,
                LineCap::Round => tiny_skia::LineCap::Round,
                LineCap::Square => tiny_skia::LineCap::Square,
            },
            line_join: match self.stroke.join {
                LineJoin::Miter => tiny_skia::LineJoin::Miter,
                LineJoin::Round => tiny_skia::LineJoin::Round,
                LineJoin::Bevel => tiny_skia::LineJoin::Bevel,
            },
            dash: None,
        };
        line.stroke(&stroke, self.precision(line, self.scale))
    }
}

fn widen(point: tiny_skia::Point) -> [f64; 2] {
    [point.x.into(), point.y.into()]
}
