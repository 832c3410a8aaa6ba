//! Outlines to fill, stroke and clip with.

use super::check;
use crate::base::error::Result;
use crate::frame::{self as model, FillRule, Point, Rect, Segment, Transform};

/// Lines and curves. A path that is filled is closed first.
///
/// A line or curve with no move before it starts at the start of the last outline, or at the origin.
#[derive(Debug, Clone, Default, PartialEq)]
#[must_use]
pub struct Path {
    outline: model::Path,
    rule: FillRule,
    /// Where the last outline began.
    start: Point,
}

impl Path {
    /// A path with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A straight line.
    pub fn line(from: Point, to: Point) -> Self {
        Self::new().move_to(from).line_to(to)
    }

    /// A closed outline through `corners`.
    pub fn polygon(corners: impl IntoIterator<Item = Point>) -> Self {
        let mut corners = corners.into_iter();
        match corners.next() {
            Some(first) => corners.fold(Self::new().move_to(first), Self::line_to).close(),
            None => Self::new(),
        }
    }

    /// A box.
    pub fn rect(rect: Rect) -> Self {
        Self::polygon(rect.corners())
    }

    /// A box with round corners.
    pub fn rounded(rect: Rect, radius: f32) -> Self {
        // `min` would hide a NaN.
        let rect = if radius.is_nan() { rect.inset(radius) } else { rect };
        Self::new().with(model::Path::rounded(rect, radius).segments)
    }

    /// A circle.
    pub fn circle(center: Point, radius: f32) -> Self {
        Self::new().with(model::Path::circle(center, radius.abs()).segments)
    }

    /// Starts a new outline.
    pub fn move_to(self, to: Point) -> Self {
        self.with([Segment::Move(to)])
    }

    /// Adds a straight line.
    pub fn line_to(self, to: Point) -> Self {
        self.with([Segment::Line(to)])
    }

    /// Adds a quadratic Bézier curve.
    pub fn quad_to(self, control: Point, to: Point) -> Self {
        self.with([Segment::Quad(control, to)])
    }

    /// Adds a cubic Bézier curve.
    pub fn cubic_to(self, first: Point, second: Point, to: Point) -> Self {
        self.with([Segment::Cubic(first, second, to)])
    }

    /// Joins the outline up with its start.
    pub fn close(self) -> Self {
        self.with([Segment::Close])
    }

    /// Adds the outlines of `other`.
    pub fn and(self, other: Self) -> Self {
        self.with(other.outline.segments)
    }

    /// Fills and clips by the even-odd rule, so that any inner outline makes a hole. By default, the
    /// rule is non-zero, and only one that runs the other way round does.
    pub fn even_odd(self) -> Self {
        Self { rule: FillRule::EvenOdd, ..self }
    }

    /// The path moved, scaled or turned.
    pub fn transformed(self, transform: Transform) -> Self {
        let mut moved = Self { rule: self.rule, ..Self::new() };
        moved.add(&self.outline, transform);
        moved
    }

    pub(super) fn add(&mut self, outline: &model::Path, transform: Transform) {
        let segments = outline.mapped(|point| transform.apply(point)).segments;
        *self = std::mem::take(self).with(segments);
    }

    /// A box around the path, which takes in the control points of curves. An empty path has none.
    pub fn bounds(&self) -> Option<Rect> {
        self.outline.bounds()
    }

    fn with(mut self, segments: impl IntoIterator<Item = Segment>) -> Self {
        let all = &mut self.outline.segments;
        for segment in segments {
            let is_open = !matches!(all.last(), None | Some(Segment::Close));
            match segment {
                Segment::Move(to) => self.start = to,
                Segment::Close if !is_open => continue,
                _ if !is_open => all.push(Segment::Move(self.start)),
                _ => {}
            }
            all.push(segment);
        }
        self
    }

    pub(super) fn checked(self) -> Result<(model::Path, FillRule)> {
        check::points("a path", self.outline.points())?;
        Ok((self.outline, self.rule))
    }
}
