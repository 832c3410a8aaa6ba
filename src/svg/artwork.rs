//! A picture, in pixels or in SVG, and how it is fitted to a box.

use svgtypes::{Align, AspectRatio};

use crate::draw::{Frame, Group, Image, Path, Point, Rect, Size, Transform};

/// What a picture draws in a box of its own size at the origin.
pub(crate) struct Artwork {
    pub(crate) frame: Frame,
    pub(crate) size: Size,
    /// How many shapes each use of it adds.
    pub(super) work: u64,
}

/// SVG's `preserveAspectRatio`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Aspect {
    /// The share of the spare room that goes to the left and above. `None` stretches the picture.
    align: Option<(f32, f32)>,
    /// Whether the picture covers its box, and loses what is over.
    covers: bool,
}

impl Aspect {
    pub(crate) const COVER: Self = Self { align: Some((0.5, 0.5)), covers: true };

    pub(super) fn parse(value: Option<&str>) -> Self {
        let ratio: AspectRatio = value.and_then(|value| value.parse().ok()).unwrap_or_default();
        let align = match ratio.align {
            Align::None => None,
            Align::XMinYMin => Some((0.0, 0.0)),
            Align::XMidYMin => Some((0.5, 0.0)),
            Align::XMaxYMin => Some((1.0, 0.0)),
            Align::XMinYMid => Some((0.0, 0.5)),
            Align::XMidYMid => Some((0.5, 0.5)),
            Align::XMaxYMid => Some((1.0, 0.5)),
            Align::XMinYMax => Some((0.0, 1.0)),
            Align::XMidYMax => Some((0.5, 1.0)),
            Align::XMaxYMax => Some((1.0, 1.0)),
        };
        Self { align, covers: ratio.slice }
    }

    /// For a box that each row fills. Editors stretch by default, which suits only the sample picture.
    pub(super) fn unstretched(self) -> Self {
        if self.align.is_none() { Self::COVER } else { self }
    }
}

impl Artwork {
    pub(super) fn of_image(image: &Image) -> Self {
        let mut frame = Frame::new();
        frame.image(image, Rect::at(Point::ZERO, image.size()));
        Self { frame, size: image.size(), work: 1 }
    }

    /// The picture in `area`.
    pub(crate) fn placed(&self, area: Rect, aspect: Aspect) -> Frame {
        let mut across = area.width / self.size.width;
        let mut down = area.height / self.size.height;
        let (left, top) = aspect.align.unwrap_or_default();
        if aspect.align.is_some() {
            across = if aspect.covers { across.max(down) } else { across.min(down) };
            down = across;
        }
        let spare = Size::new(area.width - across * self.size.width, area.height - down * self.size.height);
        let corner = Transform::translate(area.x + left * spare.width, area.y + top * spare.height);
        let frame = self.frame.clone().transformed(Transform::scale_xy(across, down).then(corner));
        if spare.width > -1e-4 * area.width && spare.height > -1e-4 * area.height {
            return frame;
        }
        let mut cut = Frame::new();
        cut.group(Group::new(frame).clip(Path::rect(area)));
        cut
    }
}
