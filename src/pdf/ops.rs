//! The operators that every content stream uses: numbers, colours and paths.

use pdf_writer::{Content as Stream, Name, Obj, Ref, Settings};

use crate::frame::{Color, Inks, Path, Point, Segment, Transform};

pub(super) const COMPACT: Settings = Settings { pretty: false };

/// A length on the page without the digits that no printer can show.
pub(super) fn rounded(value: f32) -> f32 {
    Precision::PAGE.round(value)
}

/// How finely coordinates are written, in steps to the unit.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Precision(f32);

impl Precision {
    pub(super) const PAGE: Self = Self(1e3);
    pub(super) const WHOLE: Self = Self(1.0);

    /// For coordinates whose unit is `magnification` points on the page.
    pub(super) fn at(magnification: f32) -> Self {
        let mut steps = Self::PAGE.0;
        while steps < 200.0 * magnification && steps < 1e15 {
            steps *= 10.0;
        }
        Self(steps)
    }

    pub(super) fn round(self, value: f32) -> f32 {
        (value * self.0).round() / self.0
    }

    /// The numbers of a transform into coordinates of this precision.
    pub(super) fn matrix(self, transform: Transform) -> [f32; 6] {
        // A small scale is for large coordinates, which would show its rounding.
        let fine = Self::at(self.0 / 2.0 / transform.magnification().min(1.0));
        transform.0.map(|value| fine.round(value))
    }
}

/// Adds the outline of `path`, with its points multiplied by `scale`.
pub(super) fn trace(stream: &mut Stream, path: &Path, scale: f32, precision: Precision) {
    let mut pen = Point::ZERO;
    for &segment in &path.segments {
        let mut through = |operator: &str, points: &[Point]| {
            let numbers = points.iter().flat_map(|point| [point.x, point.y]);
            stream.op(operator).operands(numbers.map(|number| precision.round(number * scale)));
            points.last().copied()
        };
        let end = match segment {
            Segment::Move(to) => through("m", &[to]),
            Segment::Line(to) => through("l", &[to]),
            Segment::Quad(control, to) => {
                let toward = |end: Point| (end + control * 2.0) * (1.0 / 3.0);
                through("c", &[toward(pen), toward(to), to])
            }
            Segment::Cubic(first, second, to) => through("c", &[first, second, to]),
            Segment::Close => through("h", &[]),
        };
        pen = end.unwrap_or(pen);
    }
}

/// Which of the two current colours an operator sets.
#[derive(Clone, Copy)]
pub(super) enum Target {
    Fill,
    Stroke,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum ColorSpace {
    Grey,
    Rgb,
    Cmyk,
}

impl ColorSpace {
    /// The space for a colour that has been [resolved](Inks::resolve).
    ///
    /// Greys print from the black plate alone: RGB black can print as all four inks.
    pub(super) fn of(color: Color) -> Self {
        if color.is_inks() {
            Self::Cmyk
        } else if color.is_grey() {
            Self::Grey
        } else {
            Self::Rgb
        }
    }

    /// `srgb` is the object that stands for RGB, in a file that tags its colours.
    pub(super) fn write(self, place: Obj, srgb: Option<Ref>) {
        match srgb.filter(|_| self == Self::Rgb) {
            Some(id) => place.primitive(id),
            None => {
                place.primitive(Name(["DeviceGray", "DeviceRGB", "DeviceCMYK"][self as usize].as_bytes()))
            }
        }
    }

    /// The channels of `color`, from 0 to 1.
    pub(super) fn shares(self, color: Color) -> impl Iterator<Item = f32> {
        let (levels, count) = match self {
            Self::Grey => ([color.red; 4], 1),
            Self::Rgb => ([color.red, color.green, color.blue, 0], 3),
            Self::Cmyk => (color.inks(), 4),
        };
        levels.into_iter().take(count).map(share)
    }
}

/// Rounded up, so that viewers which truncate get the same level back as those which round.
pub(super) fn share(level: u8) -> f32 {
    (f32::from(level) / 255.0 * 1000.0).ceil() / 1000.0
}

pub(super) fn set_color(stream: &mut Stream, color: Color, target: Target, inks: &Inks) {
    let color = inks.resolve(color);
    let space = ColorSpace::of(color);
    let operators = [["g", "G"], ["rg", "RG"], ["k", "K"]];
    stream.op(operators[space as usize][target as usize]).operands(space.shares(color));
}
