//! The blank pages that the programme and the caller's checklists and slips are drawn on.

use super::design::Design;
use super::language::Phrases;
use crate::base::error::Result;
use crate::frame::{Color, Frame, Point, Rect, Transform};
use crate::paper::{SAFE_MARGIN, SheetSetup};
use crate::text::{Align, Typesetter, Weight};

/// The pages are designed at this width, and scaled to the paper.
const WIDTH: f32 = 540.0;
const HEADER: f32 = 46.0;
pub(super) const RULE: Color = Color::grey(150);

/// Blank pages of one shape, each with a header.
pub(super) struct Stationery<'a> {
    pub(super) typesetter: &'a Typesetter,
    pub(super) phrases: &'a Phrases,
    pub(super) title: &'a str,
    /// Under the header.
    pub(super) body: Rect,
}

impl<'a> Stationery<'a> {
    /// The stationery of a paper that is large enough, and what puts a page on that paper.
    pub(super) fn on(
        setup: &SheetSetup,
        design: &'a Design,
        typesetter: &'a Typesetter,
    ) -> Option<(Self, Transform)> {
        let room = Rect::at(Point::ZERO, setup.paper).inset(setup.margin.0.max(SAFE_MARGIN.0) + 12.0);
        // Wide paper gets a wider design rather than larger type.
        let scale = room.width.min(room.height) / WIDTH;
        let body = Rect::new(0.0, HEADER, room.width / scale, room.height / scale - HEADER);
        let title = design.title.as_deref().unwrap_or("Bingo");
        let place = Transform::scale(scale).then(Transform::translate(room.x, room.y));
        (scale >= 0.3).then_some((Self { typesetter, phrases: design.phrases, title, body }, place))
    }

    pub(super) fn page(&self, name: &str, advice: &str) -> Result<Frame> {
        let mut frame = Frame::new();
        let width = self.body.width;
        let name = self.typesetter.line(name, Weight::Bold)?;
        let title = self.typesetter.line(self.title, Weight::Bold)?;
        name.draw(&mut frame, Point::new(0.0, 18.0), Align::Left, 20.0, Color::BLACK);
        let size = title.size_to_fit(14.0, width - name.width(20.0) - 20.0);
        title.draw(&mut frame, Point::new(width, 18.0), Align::Right, size, Color::BLACK);
        let advice = self.typesetter.line(advice, Weight::Regular)?;
        advice.draw(
            &mut frame,
            Point::new(0.0, 34.0),
            Align::Left,
            advice.size_to_fit(9.5, width),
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
