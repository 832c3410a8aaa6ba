//! What shapes are painted with, and how a group mixes with what lies under it.

use std::sync::Arc;

use super::color::Color;
use super::geometry::{Point, Transform};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Paint {
    Solid(Color),
    Gradient(Arc<Gradient>),
}

/// Colours that change with position. Between two stops, red, green, blue and alpha each change
/// evenly, in sRGB and not premultiplied.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Gradient {
    pub(crate) shape: GradientShape,
    /// At least two, with offsets that never fall, from exactly 0 to exactly 1.
    pub(crate) stops: Vec<Stop>,
    pub(crate) spread: Spread,
    /// From the gradient's coordinates to those of the item that it paints.
    pub(crate) transform: Transform,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum GradientShape {
    /// Offset 0 lies at `from` and 1 at `to`, which differ.
    Linear { from: Point, to: Point },
    /// Offset 0 lies at `focus`, which is inside the circle, and 1 on the circle.
    Radial { focus: Point, center: Point, radius: f32 },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Stop {
    pub(crate) offset: f32,
    pub(crate) color: Color,
}

/// What a gradient does beyond its ends.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spread {
    /// It keeps its first and last colours.
    #[default]
    Pad,
    /// It starts again.
    Repeat,
    /// It runs back and forth.
    Reflect,
}

/// How a group's colours mix with those under it, as in CSS and PDF.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BlendMode {
    /// The group covers what is under it.
    #[default]
    Normal,
    /// Darkens, as one ink printed over another does.
    Multiply,
    /// Lightens, as two projectors do.
    Screen,
    /// Multiplies where the ground is dark, and screens where it is light.
    Overlay,
    /// The darker of each channel.
    Darken,
    /// The lighter of each channel.
    Lighten,
    /// Brightens the ground by the group's colour.
    ColorDodge,
    /// Darkens the ground by the group's colour.
    ColorBurn,
    /// Multiplies where the group is dark, and screens where it is light.
    HardLight,
    /// A gentler [`Self::HardLight`].
    SoftLight,
    /// The distance between the two colours.
    Difference,
    /// A gentler [`Self::Difference`].
    Exclusion,
    /// The group's hue, with the ground's saturation and luminosity.
    Hue,
    /// The group's saturation, with the ground's hue and luminosity.
    Saturation,
    /// The group's hue and saturation, with the ground's luminosity.
    Color,
    /// The group's luminosity, with the ground's hue and saturation.
    Luminosity,
}

impl Paint {
    /// The same paint with `change` made to each of its colours.
    pub(crate) fn map_colors(&self, change: impl Fn(Color) -> Color) -> Self {
        match self {
            Self::Solid(color) => Self::Solid(change(*color)),
            Self::Gradient(gradient) => {
                let mut gradient = Gradient::clone(gradient);
                for stop in &mut gradient.stops {
                    stop.color = change(stop.color);
                }
                Self::Gradient(Arc::new(gradient))
            }
        }
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Solid(color)
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(Arc::new(gradient))
    }
}
