//! Outlines, and the common shapes made of them.

use super::geometry::{Point, Rect};

/// Which parts of a path that crosses or encloses itself are inside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) enum FillRule {
    /// Those that it winds round more often one way than the other.
    #[default]
    NonZero,
    /// Those that it winds round an odd number of times, so that any inner outline makes a hole.
    EvenOdd,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Segment {
    Move(Point),
    Line(Point),
    Quad(Point, Point),
    Cubic(Point, Point, Point),
    Close,
}

#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Path {
    /// The first is a move, and so is any that follows a close.
    pub(crate) segments: Vec<Segment>,
}

impl Path {
    pub(crate) fn line(from: Point, to: Point) -> Self {
        Self { segments: vec![Segment::Move(from), Segment::Line(to)] }
    }

    pub(crate) fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let side = |(index, corner)| if index == 0 { Segment::Move(corner) } else { Segment::Line(corner) };
        Self { segments: corners.into_iter().enumerate().map(side).chain([Segment::Close]).collect() }
    }

    pub(crate) fn rect(rect: Rect) -> Self {
        Self::polygon(rect.corners())
    }

    /// A box with round corners.
    ///
    /// Each corner is two quadratic curves, within 0.4% of a circle: tiny-skia strokes cubics with
    /// the platform's trigonometry, which would make pixels differ between machines.
    pub(crate) fn rounded(rect: Rect, radius: f32) -> Self {
        const TAN_EIGHTH: f32 = std::f32::consts::SQRT_2 - 1.0;
        const DIAGONAL: f32 = std::f32::consts::FRAC_1_SQRT_2;
        let radius = radius.min(rect.width / 2.0).min(rect.height / 2.0);
        if radius <= 0.0 {
            return Self::rect(rect);
        }
        let outward =
            [(-1.0, 0.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0)].map(|(x, y)| Point::new(x, y) * radius);
        let mut segments = Vec::with_capacity(13);
        for (index, center) in rect.inset(radius).corners().into_iter().enumerate() {
            let (from, to) = (outward[index], outward[(index + 1) % 4]);
            segments.extend([
                if index == 0 { Segment::Move(center + from) } else { Segment::Line(center + from) },
                Segment::Quad(center + from + to * TAN_EIGHTH, center + (from + to) * DIAGONAL),
                Segment::Quad(center + to + from * TAN_EIGHTH, center + to),
            ]);
        }
        segments.push(Segment::Close);
        Self { segments }
    }

    pub(crate) fn circle(center: Point, radius: f32) -> Self {
        Self::rounded(Rect::new(center.x, center.y, 0.0, 0.0).inset(-radius), radius)
    }

    /// A five-pointed star, point up, with its tips at `outer` and its notches at `inner`.
    pub(crate) fn star(center: Point, outer: f32, inner: f32) -> Self {
        Self::polygon((0..10u8).map(|index| {
            let (sin, cos) = libm::sincosf((f32::from(index) * 36.0).to_radians());
            center + Point::new(sin, -cos) * if index % 2 == 0 { outer } else { inner }
        }))
    }

    /// The path with each point, and each control point, where `place` puts it.
    pub(crate) fn mapped(&self, place: impl Fn(Point) -> Point) -> Self {
        let moved = |segment: &Segment| match *segment {
            Segment::Move(to) => Segment::Move(place(to)),
            Segment::Line(to) => Segment::Line(place(to)),
            Segment::Quad(control, to) => Segment::Quad(place(control), place(to)),
            Segment::Cubic(first, second, to) => Segment::Cubic(place(first), place(second), place(to)),
            Segment::Close => Segment::Close,
        };
        Self { segments: self.segments.iter().map(moved).collect() }
    }

    /// Adds the outlines of `other`.
    pub(crate) fn extend(&mut self, other: Path) {
        self.segments.extend(other.segments);
    }

    /// Every point, the control points of curves too.
    pub(crate) fn points(&self) -> impl Iterator<Item = Point> {
        self.segments.iter().flat_map(|segment| segment.points())
    }

    /// A box around the path and its control points.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        Rect::around(self.points())
    }

    /// A length that the path does not exceed: that of straight lines through its points.
    pub(crate) fn longest_length(&self) -> f32 {
        let mut length = 0.0;
        let mut start = Point::ZERO;
        let mut pen = Point::ZERO;
        for &segment in &self.segments {
            if let Segment::Move(to) = segment {
                (start, pen) = (to, to);
            }
            for point in segment.points().chain((segment == Segment::Close).then_some(start)) {
                length += (point - pen).length();
                pen = point;
            }
        }
        length
    }
}

impl Segment {
    fn points(self) -> impl Iterator<Item = Point> {
        let points = match self {
            Self::Move(a) | Self::Line(a) => [Some(a), None, None],
            Self::Quad(a, b) => [Some(a), Some(b), None],
            Self::Cubic(a, b, c) => [Some(a), Some(b), Some(c)],
            Self::Close => [None; 3],
        };
        points.into_iter().flatten()
    }
}
