//! Colours and gradients to paint with.

use super::check;
use crate::base::error::{Error, ErrorKind, Result};
use crate::frame::{self as model, Color, GradientShape, Point, Spread, Stop, Transform};

const MOST_STOPS: usize = 1_024;
/// How near the focus may come to the circle. On it, viewers disagree on what lies behind it.
const FOCUS_REACH: f32 = 0.995;

/// A [`Color`] or a [`Gradient`]. Either converts into it.
#[derive(Debug, Clone)]
pub struct Paint(pub(super) Result<model::Paint>);

/// Colours that change with position, in the coordinates of what they paint.
///
/// One with no length or radius paints its last colour.
#[derive(Debug, Clone)]
#[must_use]
pub struct Gradient(model::Gradient);

impl Gradient {
    /// A gradient whose offset is 0 at `from` and 1 at `to`.
    pub fn linear(from: Point, to: Point) -> Self {
        Self::new(GradientShape::Linear { from, to })
    }

    /// A gradient whose offset is 0 at `center` and 1 on the circle.
    pub fn radial(center: Point, radius: f32) -> Self {
        Self::focal(center, radius, center)
    }

    /// As [`Self::radial`], with offset 0 at `focus`. One outside the circle moves just inside it.
    pub fn focal(center: Point, radius: f32, focus: Point) -> Self {
        Self::new(GradientShape::Radial { focus, center, radius })
    }

    fn new(shape: GradientShape) -> Self {
        Self(model::Gradient {
            shape,
            stops: Vec::new(),
            spread: Spread::Pad,
            transform: Transform::IDENTITY,
        })
    }

    /// Adds a colour at an offset from 0 to 1. An offset below the last one is raised to it, and two
    /// stops at one offset make a hard edge.
    pub fn stop(mut self, offset: f32, color: Color) -> Self {
        self.0.stops.push(Stop { offset, color });
        self
    }

    /// Sets what lies beyond offsets 0 and 1.
    pub fn spread(mut self, spread: Spread) -> Self {
        self.0.spread = spread;
        self
    }

    /// Moves the gradient, or stretches a circle into an ellipse.
    pub fn transformed(mut self, transform: Transform) -> Self {
        self.0.transform = self.0.transform.then(transform);
        self
    }

    fn checked(self) -> Result<model::Paint> {
        let mut gradient = self.0;
        gradient.stops = ordered(gradient.stops)?;
        check::numbers("a gradient's transform", gradient.transform.0)?;
        let extent = match &mut gradient.shape {
            GradientShape::Linear { from, to } => {
                check::points("a gradient", [*from, *to])?;
                (*to - *from).length()
            }
            GradientShape::Radial { focus, center, radius } => {
                check::numbers("a gradient", [focus.x, focus.y, center.x, center.y, *radius])?;
                let reach = FOCUS_REACH * *radius / (*focus - *center).length();
                if reach < 1.0 {
                    *focus = *center + (*focus - *center) * reach;
                }
                *radius
            }
        };
        let last = gradient.stops[gradient.stops.len() - 1].color;
        let is_flat = gradient.stops.iter().all(|stop| stop.color == last);
        let has_no_room =
            extent * gradient.transform.magnification() < 1e-6 || gradient.transform.inverse().is_none();
        Ok(if is_flat || has_no_room { last.into() } else { gradient.into() })
    }
}

/// `stops` with offsets that never fall, from exactly 0 to exactly 1.
fn ordered(mut stops: Vec<Stop>) -> Result<Vec<Stop>> {
    check::numbers("a gradient's stops", stops.iter().map(|stop| stop.offset))?;
    if stops.len() > MOST_STOPS {
        return Err(Error::new("a gradient is over the limit of 1,024 stops")
            .of_kind(ErrorKind::TooLarge)
            .with_hint("use fewer, or an image"));
    }
    let mut least = 0.0;
    for stop in &mut stops {
        stop.offset = stop.offset.clamp(least, 1.0);
        least = stop.offset;
    }
    let Some((&first, &last)) = stops.first().zip(stops.last()) else {
        return Err(Error::new("a gradient has no colours").with_hint("add some with `stop`"));
    };
    if first.offset > 0.0 {
        stops.insert(0, Stop { offset: 0.0, ..first });
    }
    if last.offset < 1.0 {
        stops.push(Stop { offset: 1.0, ..last });
    }
    Ok(stops)
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self(Ok(color.into()))
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self(gradient.checked())
    }
}
