//! Lines and curves in double precision, and cutting them down to what is near a view.

use tiny_skia::{PathBuilder, PathSegment};

pub(super) type Point = [f64; 2];

/// More halvings than this could not tell two points apart.
const MOST_HALVINGS: u32 = 64;
/// A cubic becomes at most two to this power of quadratics.
const MOST_CUBIC_HALVINGS: u32 = 7;

/// A line, a quadratic or a cubic: two, three or four points.
#[derive(Clone, Copy)]
pub(super) struct Curve {
    points: [Point; 4],
    count: usize,
}

/// A box that shows, inside a larger one in which coordinates are still safe to draw.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub(super) low: Point,
    pub(super) high: Point,
    pub(super) margin: f64,
}

/// Curves that follow one another.
pub(super) struct Contour {
    pub(super) curves: Vec<Curve>,
    /// If so, the last curve ends where the first starts.
    pub(super) is_closed: bool,
}

impl View {
    pub(super) fn is_near(&self, point: Point) -> bool {
        self.nearest(point) == point
    }

    fn nearest(&self, point: Point) -> Point {
        [0, 1].map(|axis| point[axis].max(self.low[axis] - self.margin).min(self.high[axis] + self.margin))
    }

    fn misses(&self, curve: &Curve) -> bool {
        let points = curve.points();
        (0..2).any(|axis| {
            points.iter().all(|point| point[axis] < self.low[axis])
                || points.iter().all(|point| point[axis] > self.high[axis])
        })
    }

    /// Halves `curve` until each piece is near the view, or else misses it. `visit` is told which.
    pub(super) fn cut(&self, curve: Curve, visit: &mut impl FnMut(Curve, bool)) {
        self.cut_within(MOST_HALVINGS, curve, visit);
    }

    fn cut_within(&self, halvings: u32, curve: Curve, visit: &mut impl FnMut(Curve, bool)) {
        if curve.points().iter().all(|&point| self.is_near(point)) {
            visit(curve, true);
        } else if halvings == 0 || self.misses(&curve) {
            visit(curve, false);
        } else {
            for half in curve.halves() {
                self.cut_within(halvings - 1, half, visit);
            }
        }
    }

    /// Adds a contour that is the same within the view, has no far points, and has no cubics:
    /// tiny-skia strokes and clips those with the platform's trigonometry.
    pub(super) fn trace(&self, contour: &Contour, tolerance: f64, builder: &mut PathBuilder) {
        let [x, y] = narrow(self.nearest(contour.curves[0].start()));
        builder.move_to(x, y);
        for &curve in &contour.curves {
            self.cut(curve, &mut |piece, is_near| {
                if is_near {
                    piece.append_to(builder, tolerance);
                } else {
                    let [x, y] = narrow(self.nearest(piece.end()));
                    builder.line_to(x, y);
                }
            });
        }
        if contour.is_closed {
            builder.close();
        }
    }
}

impl Curve {
    pub(super) fn new(points: &[Point]) -> Self {
        let mut curve = Self { points: [[0.0; 2]; 4], count: points.len() };
        curve.points[..points.len()].copy_from_slice(points);
        curve
    }

    fn points(&self) -> &[Point] {
        &self.points[..self.count]
    }

    pub(super) fn start(&self) -> Point {
        self.points[0]
    }

    pub(super) fn end(&self) -> Point {
        self.points[self.count - 1]
    }

    fn halves(self) -> [Self; 2] {
        let mut first = self;
        let mut second = self;
        for step in 1..self.count {
            for index in 0..self.count - step {
                let here = second.points[index];
                let next = second.points[index + 1];
                second.points[index] = [0, 1].map(|axis| (here[axis] + next[axis]) / 2.0);
            }
            first.points[step] = second.points[0];
        }
        [first, second]
    }

    pub(super) fn length(self) -> f64 {
        self.length_within(4)
    }

    /// A short curve's length lies between that of its chord and that of its control polygon.
    fn length_within(self, halvings: u32) -> f64 {
        if halvings > 0 && self.count > 2 {
            return self.halves().iter().map(|half| half.length_within(halvings - 1)).sum();
        }
        let polygon: f64 = self.points().windows(2).map(|pair| distance(pair[0], pair[1])).sum();
        (2.0 * distance(self.start(), self.end()) + (self.count - 2) as f64 * polygon) / self.count as f64
    }

    /// Continues the builder's contour. A cubic becomes quadratics within `tolerance` of it.
    pub(super) fn append_to(self, builder: &mut PathBuilder, tolerance: f64) {
        self.append_within(MOST_CUBIC_HALVINGS, builder, tolerance);
    }

    fn append_within(self, halvings: u32, builder: &mut PathBuilder, tolerance: f64) {
        let [x, y] = narrow(self.end());
        let control = match *self.points() {
            [_, control, _] => control,
            [start, first, second, end] => {
                // Each end has its own idea of the quadratic's control point.
                let from_start = [0, 1].map(|axis| 1.5 * first[axis] - 0.5 * start[axis]);
                let from_end = [0, 1].map(|axis| 1.5 * second[axis] - 0.5 * end[axis]);
                if halvings > 0 && distance(from_start, from_end) > 10.0 * tolerance {
                    for half in self.halves() {
                        half.append_within(halvings - 1, builder, tolerance);
                    }
                    return;
                }
                [0, 1].map(|axis| (from_start[axis] + from_end[axis]) / 2.0)
            }
            _ => return builder.line_to(x, y),
        };
        let [control_x, control_y] = narrow(control);
        builder.quad_to(control_x, control_y, x, y);
    }
}

impl Contour {
    /// The contours of `path` that have any curves, with each point moved by `place`.
    pub(super) fn of(path: &tiny_skia::Path, place: impl Fn(tiny_skia::Point) -> Point) -> Vec<Self> {
        let mut contours: Vec<Self> = Vec::new();
        let mut start = [0.0; 2];
        let mut pen = [0.0; 2];
        for segment in path.segments() {
            let curve = match segment {
                PathSegment::MoveTo(to) => {
                    start = place(to);
                    pen = start;
                    contours.push(Self { curves: Vec::new(), is_closed: false });
                    continue;
                }
                PathSegment::LineTo(to) => Curve::new(&[pen, place(to)]),
                PathSegment::QuadTo(a, to) => Curve::new(&[pen, place(a), place(to)]),
                PathSegment::CubicTo(a, b, to) => Curve::new(&[pen, place(a), place(b), place(to)]),
                PathSegment::Close => Curve::new(&[pen, start]),
            };
            pen = curve.end();
            if let Some(contour) = contours.last_mut() {
                contour.curves.push(curve);
                contour.is_closed = segment == PathSegment::Close;
            }
        }
        contours.retain(|contour| !contour.curves.is_empty());
        contours
    }
}

pub(super) fn narrow(point: Point) -> [f32; 2] {
    point.map(|coordinate| coordinate as f32)
}

fn distance(from: Point, to: Point) -> f64 {
    let [across, down] = [to[0] - from[0], to[1] - from[1]];
    (across * across + down * down).sqrt()
}
