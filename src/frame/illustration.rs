//! A picture that is either pixels or a drawing.

use std::sync::Arc;

use super::geometry::{Rect, Size, Transform};
use super::image::Image;
use super::item::Frame;

#[derive(Debug, Clone)]
pub(crate) enum Illustration {
    Pixels(Image),
    /// It keeps to a box of this size at the origin.
    Drawing(Arc<Frame>, Size),
}

impl Illustration {
    pub(crate) fn shape(&self) -> Size {
        match self {
            Self::Pixels(image) => image.shape(),
            Self::Drawing(_, size) => *size,
        }
    }

    /// Draws it as large as it fits in the middle of `area`.
    pub(crate) fn draw(&self, frame: &mut Frame, area: Rect) {
        let area = area.fit(self.shape());
        match self {
            Self::Pixels(image) => frame.image(image.clone(), area),
            Self::Drawing(drawing, size) => {
                let place =
                    Transform::scale(area.width / size.width).then(Transform::translate(area.x, area.y));
                frame.append(Frame::clone(drawing), place);
            }
        }
    }
}
