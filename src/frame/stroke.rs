//! The pen that follows a path.

/// How a path is stroked: by default with flat ends, round joins and no dashes.
#[derive(Debug, Clone, PartialEq)]
pub struct Stroke {
    /// Above zero.
    pub(crate) width: f32,
    pub(crate) cap: LineCap,
    pub(crate) join: LineJoin,
    /// At least 1.
    pub(crate) miter_limit: f32,
    /// Empty, or an even number of lengths, on and off in turn, that add up to more than zero.
    pub(crate) dashes: Vec<f32>,
    /// From zero to the sum of the dashes.
    pub(crate) dash_offset: f32,
}

/// The shape of a stroke's ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineCap {
    /// Cut off at the end of the path.
    Butt,
    /// Half a circle.
    Round,
    /// Half a square.
    Square,
}

/// The shape of a stroke's corners.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum LineJoin {
    /// Pointed, up to the miter limit.
    Miter,
    /// Part of a circle.
    Round,
    /// Cut off.
    Bevel,
}

impl Stroke {
    /// A solid line, `width` points wide.
    pub fn new(width: f32) -> Self {
        Self {
            width,
            cap: LineCap::Butt,
            join: LineJoin::Round,
            miter_limit: 4.0,
            dashes: Vec::new(),
            dash_offset: 0.0,
        }
    }

    /// Sets the shape of the ends, and of each dash's ends.
    #[must_use]
    pub fn cap(self, cap: LineCap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the shape of the corners.
    #[must_use]
    pub fn join(self, join: LineJoin) -> Self {
        Self { join, ..self }
    }

    /// Sets how many widths long a pointed corner may be before it is cut off. The default is 4.
    #[must_use]
    pub fn miter_limit(self, miter_limit: f32) -> Self {
        Self { miter_limit, ..self }
    }

    /// Sets the lengths that are drawn and left out in turn, starting `offset` points into them.
    #[must_use]
    pub fn dashes(self, lengths: &[f32], offset: f32) -> Self {
        let dashes = lengths.repeat(1 + lengths.len() % 2);
        let period: f32 = dashes.iter().sum();
        let dash_offset = if period > 0.0 { offset.rem_euclid(period) } else { offset };
        Self { dashes, dash_offset, ..self }
    }

    /// How far from its path the ink may reach.
    pub(crate) fn reach(&self) -> f32 {
        let cap = if self.cap == LineCap::Square { std::f32::consts::SQRT_2 } else { 1.0 };
        let join = if self.join == LineJoin::Miter { self.miter_limit } else { 1.0 };
        self.width / 2.0 * cap.max(join)
    }
}

impl From<f32> for Stroke {
    fn from(width: f32) -> Self {
        Self::new(width)
    }
}
