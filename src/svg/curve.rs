//! Shapes as text needs them: a path to run along, and a box to wrap in.

use usvg::tiny_skia_path::{self as skia, PathSegment};

use crate::draw::{Point, Rect, Transform};

/// How many straight lines stand for one curve.
const STEPS: u8 = 32;

/// A path as straight lines: each corner, after its distance from the start. There are at least two.
pub(super) struct Curve(Vec<(f32, Point)>);

impl Curve {
    /// `path`, `scale` times as large. `None` if it has no length.
    pub(super) fn new(path: &skia::Path, scale: f32) -> Option<Self> {
        let mut corners: Vec<(f32, Point)> = Vec::new();
        let mut start = Point::ZERO;
        let point = |point: skia::Point| Point::new(point.x, point.y) * scale;
        for segment in path.segments() {
            let (distance, from) = corners.last().copied().unwrap_or_default();
            let controls = match segment {
                PathSegment::MoveTo(to) => {
                    start = point(to);
                    corners.push((distance, start));
                    continue;
                }
                PathSegment::Close => vec![from, start],
                PathSegment::LineTo(to) => vec![from, point(to)],
                PathSegment::QuadTo(control, to) => vec![from, point(control), point(to)],
                PathSegment::CubicTo(first, second, to) => vec![from, point(first), point(second), point(to)],
            };
            for step in 1..=STEPS {
                let (distance, last) = corners.last().copied().unwrap_or_default();
                let next = on_bezier(controls.clone(), f32::from(step) / f32::from(STEPS));
                if next != last {
                    corners.push((distance + (next - last).length(), next));
                }
            }
        }
        corners.last().is_some_and(|&(length, _)| length > 0.0).then_some(Self(corners))
    }

    pub(super) fn length(&self) -> f32 {
        self.0[self.0.len() - 1].0
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::around(self.0.iter().map(|&(_, corner)| corner)).unwrap_or_default()
    }

    /// From the origin, facing right, to the point that far along the curve, facing along it.
    pub(super) fn place(&self, distance: f32) -> Transform {
        let after = self.0.partition_point(|&(own, _)| own <= distance).clamp(1, self.0.len() - 1);
        let [(start, from), (_, to)] = [self.0[after - 1], self.0[after]];
        let way = (to - from) * (1.0 / (to - from).length().max(f32::MIN_POSITIVE));
        let at = from + way * (distance - start);
        Transform::new([way.x, way.y, -way.y, way.x, at.x, at.y])
    }
}

fn on_bezier(mut controls: Vec<Point>, share: f32) -> Point {
    while controls.len() > 1 {
        controls = controls.windows(2).map(|ends| ends[0] + (ends[1] - ends[0]) * share).collect();
    }
    controls[0]
}

/// The largest box inside `shape` that has the same middle and proportions as its bounds.
pub(super) fn box_inside(shape: &skia::Path) -> Option<Rect> {
    const SIDE: usize = 128;
    let bounds = shape.compute_tight_bounds()?;
    let bounds = Rect::new(bounds.x(), bounds.y(), bounds.width(), bounds.height());
    let [across, down] = [bounds.width, bounds.height].map(|side| SIDE as f32 / side);
    let to_mask =
        tiny_skia::Transform::from_row(across, 0.0, 0.0, down, -bounds.x * across, -bounds.y * down);
    let mut mask = tiny_skia::Mask::new(SIDE as u32, SIDE as u32)?;
    mask.fill_path(shape, tiny_skia::FillRule::Winding, true, to_mask);
    let is_inside = |x: usize, y: usize| mask.data()[y * SIDE + x] >= 128;
    let fits = |&inset: &usize| {
        let far = SIDE - 1 - inset;
        (inset..=far).all(|at| {
            is_inside(at, inset) && is_inside(at, far) && is_inside(inset, at) && is_inside(far, at)
        })
    };
    let inset = (0..SIDE * 3 / 8).find(fits).unwrap_or(0) as f32;
    let [left, top] = [inset / across, inset / down];
    Some(Rect::new(bounds.x + left, bounds.y + top, bounds.width - 2.0 * left, bounds.height - 2.0 * top))
}
