//! Lengths, points, boxes and transforms. Every coordinate here is in points, with y down.

/// A length in points, 72 to the inch.
#[derive(Debug, Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Pt(pub(crate) f32);

/// A position, or a step from one to another.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Point {
    /// To the right.
    pub x: f32,
    /// Downwards.
    pub y: f32,
}

impl Point {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The point `x` to the right of the origin and `y` below it.
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub(crate) fn length(self) -> f32 {
        (self.x * self.x + self.y * self.y).sqrt()
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl std::ops::Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// A width and a height.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Size {
    /// Across.
    pub width: f32,
    /// Down.
    pub height: f32,
}

impl Size {
    /// A4 paper, upright.
    pub const A4: Self = Self::new(595.2756, 841.8898);
    /// US Letter paper, upright.
    pub const LETTER: Self = Self::new(612.0, 792.0);

    /// A size in points.
    pub const fn new(width: f32, height: f32) -> Self {
        Self { width, height }
    }

    /// The same size, a quarter turn round.
    #[must_use]
    pub fn turned(self) -> Self {
        Self::new(self.height, self.width)
    }
}

/// An upright box.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rect {
    /// The left side.
    pub x: f32,
    /// The top.
    pub y: f32,
    /// Across.
    pub width: f32,
    /// Down.
    pub height: f32,
}

impl Rect {
    /// The box whose top left corner is at (`x`, `y`).
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    /// The box whose top left corner is `origin`.
    pub fn at(origin: Point, size: Size) -> Self {
        Self::new(origin.x, origin.y, size.width, size.height)
    }

    /// The smallest box that holds every point.
    pub(crate) fn around(points: impl IntoIterator<Item = Point>) -> Option<Self> {
        let mut points = points.into_iter();
        let first = points.next()?;
        let (low, high) = points.fold((first, first), |(low, high), point| {
            (
                Point::new(low.x.min(point.x), low.y.min(point.y)),
                Point::new(high.x.max(point.x), high.y.max(point.y)),
            )
        });
        Some(Self::new(low.x, low.y, high.x - low.x, high.y - low.y))
    }

    /// The right side.
    pub fn right(self) -> f32 {
        self.x + self.width
    }

    /// The bottom.
    pub fn bottom(self) -> f32 {
        self.y + self.height
    }

    /// The top left corner.
    pub fn origin(self) -> Point {
        Point::new(self.x, self.y)
    }

    /// The width and height.
    pub fn size(self) -> Size {
        Size::new(self.width, self.height)
    }

    /// The middle.
    pub fn center(self) -> Point {
        Point::new(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    /// Clockwise from the top left.
    pub fn corners(self) -> [Point; 4] {
        let (right, bottom) = (self.right(), self.bottom());
        [self.origin(), Point::new(right, self.y), Point::new(right, bottom), Point::new(self.x, bottom)]
    }

    /// Smaller by `by` on every side; larger if it is negative.
    #[must_use]
    pub fn inset(self, by: f32) -> Self {
        Self::new(self.x + by, self.y + by, self.width - 2.0 * by, self.height - 2.0 * by)
    }

    /// The smallest box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        Self::new(x, y, self.right().max(other.right()) - x, self.bottom().max(other.bottom()) - y)
    }

    /// The part that both boxes cover, if they meet.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let x = self.x.max(other.x);
        let y = self.y.max(other.y);
        let width = self.right().min(other.right()) - x;
        let height = self.bottom().min(other.bottom()) - y;
        (width >= 0.0 && height >= 0.0).then_some(Self::new(x, y, width, height))
    }

    /// The largest box shaped like `shape` that fits, centred.
    #[must_use]
    pub fn fit(self, shape: Size) -> Self {
        let scale = (self.width / shape.width).min(self.height / shape.height);
        let (width, height) = (shape.width * scale, shape.height * scale);
        Self::new(self.x + (self.width - width) / 2.0, self.y + (self.height - height) / 2.0, width, height)
    }
}

/// An affine map `[a, b, c, d, e, f]`: (x, y) goes to (ax + cy + e, bx + dy + f).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Transform(pub(crate) [f32; 6]);

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self::translate(0.0, 0.0);

    /// The transform with these numbers, in the order of SVG and PDF.
    pub const fn new(numbers: [f32; 6]) -> Self {
        Self(numbers)
    }

    /// A move.
    pub const fn translate(x: f32, y: f32) -> Self {
        Self([1.0, 0.0, 0.0, 1.0, x, y])
    }

    /// Growth about the origin.
    pub const fn scale(factor: f32) -> Self {
        Self::scale_xy(factor, factor)
    }

    /// Growth about the origin, by a factor for each axis. A negative one mirrors.
    pub const fn scale_xy(x: f32, y: f32) -> Self {
        Self([x, 0.0, 0.0, y, 0.0, 0.0])
    }

    /// Clockwise about the origin.
    pub fn rotate(degrees: f32) -> Self {
        let (sin, cos) = libm::sincosf(degrees.to_radians());
        Self([cos, sin, -sin, cos, 0.0, 0.0])
    }

    /// This transform, followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        let ([a, b, c, d, e, f], [g, h, i, j, k, l]) = (self.0, next.0);
        Self([
            a * g + b * i,
            a * h + b * j,
            c * g + d * i,
            c * h + d * j,
            e * g + f * i + k,
            e * h + f * j + l,
        ])
    }

    /// The lengths that a unit gets, across and down.
    pub(crate) fn magnifications(self) -> (f32, f32) {
        let [a, b, c, d, ..] = self.0;
        (Point::new(a, b).length(), Point::new(c, d).length())
    }

    /// The length that a unit gets along the axis that grows most.
    pub(crate) fn magnification(self) -> f32 {
        let [a, b, c, d, ..] = self.0;
        (a * a + b * b).max(c * c + d * d).sqrt()
    }

    /// The transform that undoes this one, unless it flattens the plane.
    pub fn inverse(self) -> Option<Self> {
        let [a, b, c, d, e, f] = self.0.map(f64::from);
        let determinant = a * d - b * c;
        let inverse = [d, -b, -c, a, c * f - d * e, b * e - a * f].map(|value| (value / determinant) as f32);
        inverse.iter().all(|value| value.is_finite()).then_some(Self(inverse))
    }

    /// Where `point` goes.
    pub fn apply(self, point: Point) -> Point {
        let [a, b, c, d, e, f] = self.0;
        Point::new(a * point.x + c * point.y + e, b * point.x + d * point.y + f)
    }

    /// The box around a transformed box.
    pub fn apply_to_rect(self, rect: Rect) -> Rect {
        Rect::around(rect.corners().map(|corner| self.apply(corner))).unwrap_or(rect)
    }
}
