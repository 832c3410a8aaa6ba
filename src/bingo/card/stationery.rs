//! The blank pages that the caller's checklists and slips are drawn on.

use super::language::Phrases;
use crate::base::error::Result;
use crate::frame::{Color, Frame, Point, Rect};
use crate::text::{Align, Typesetter, Weight};

pub(super) const RULE: Color = Color::grey(150);

/// Blank pages of one shape, each with a header.
pub(super) struct Stationery<'a> {
    pub(super) typesetter: &'a Typesetter,
    pub(super) phrases: &'a Phrases,
    pub(super) title: &'a str,
    /// Under the header.
    pub(super) body: Rect,
}

impl Stationery<'_> {
    pub(super) fn page(&self, name: &str, advice: &str) -> Result<Frame> {
        let (mut frame, width) = (Frame::new(), self.body.width);
        let (name, title) =
            (self.typesetter.line(name, Weight::Bold)?, self.typesetter.line(self.title, Weight::Bold)?);
        name.draw(&mut frame, Point::new(0.0, 18.0), Align::Left, 20.0, Color::BLACK);
        let size = title.size_to_fit(14.0, width - name.width(20.0) - 20.0);
        title.draw(&mut frame, Point::new(width, 18.0), Align::Right, size, Color::BLACK);
        self.typesetter.line(advice, Weight::Regular)?.draw(
            &mut frame,
            Point::new(0.0, 34.0),
            Align::Left,
            9.5,
            Color::grey(70),
        );
        Ok(frame)
    }

    pub(super) fn write(
        &self,
        frame: &mut Frame,
        text: &str,
        area: Rect,
        size: f32,
        color: Color,
    ) -> Result<()> {
        let line = self.typesetter.line(text, Weight::Bold)?;
        line.draw_middle(
            frame,
            area.center(),
            Align::Center,
            line.size_to_fit(size, area.width - 6.0),
            color,
        );
        Ok(())
    }
}
