//! One line of shaped text, measured and ready to draw at any size.

use super::emoji;
use crate::frame::{Color, Font, Frame, Glyph, Point, Rect, TextRun, Transform};

/// Where a line of text lies in its box.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Against the left side.
    Left,
    /// In the middle.
    Center,
    /// Against the right side.
    Right,
    /// With wider spaces, so that each line but a paragraph's last reaches both sides.
    Justify,
}

/// A line of text in ems, starting at x = 0 on its baseline.
#[derive(Debug, Clone, Default)]
pub(crate) struct Line {
    /// Left to right.
    pub(super) runs: Vec<Run>,
    pub(super) advance: f32,
}

/// The part of a line that is in one font.
#[derive(Debug, Clone)]
pub(super) struct Run {
    pub(super) font: Font,
    pub(super) text: String,
    pub(super) glyphs: Vec<Glyph>,
}

impl Line {
    pub(crate) fn width(&self, size: f32) -> f32 {
        self.advance * size
    }

    /// A box around the ink at `size`, from the left end of the baseline; `None` for blank text.
    pub(crate) fn ink(&self, size: f32) -> Option<Rect> {
        let boxes = self.runs.iter().flat_map(|run| {
            run.glyphs.iter().filter_map(|glyph| Some(moved(run.font.ink(glyph.id)?, glyph.at)))
        });
        boxes.reduce(Rect::union).map(|ink| Transform::scale(size).apply_to_rect(ink))
    }

    /// `size`, or less if the line would then be wider than `width`.
    pub(crate) fn size_to_fit(&self, size: f32, width: f32) -> f32 {
        if self.width(size) > width { width / self.advance } else { size }
    }

    /// Draws the line with its baseline through `anchor`.
    pub(crate) fn draw(&self, frame: &mut Frame, anchor: Point, align: Align, size: f32, color: Color) {
        let before = match align {
            Align::Left | Align::Justify => 0.0,
            Align::Center => self.width(size) / 2.0,
            Align::Right => self.width(size),
        };
        for run in &self.runs {
            let glyphs =
                run.glyphs.iter().map(|glyph| Glyph { at: glyph.at * size, ..glyph.clone() }).collect();
            let run = TextRun {
                font: run.font.clone(),
                size,
                paint: color.into(),
                embolden: 0.0,
                text: run.text.clone(),
                glyphs,
            };
            frame.push(Transform::translate(anchor.x - before, anchor.y), emoji::shown(run));
        }
    }

    /// Draws the line so that its capitals and figures are centred on the height of `anchor`.
    pub(crate) fn draw_middle(
        &self,
        frame: &mut Frame,
        anchor: Point,
        align: Align,
        size: f32,
        color: Color,
    ) {
        let cap_height = self.runs.first().map_or(0.0, |run| run.font.metrics().cap_height);
        self.draw(frame, anchor + Point::new(0.0, cap_height * size / 2.0), align, size, color);
    }
}

pub(super) fn moved(rect: Rect, by: Point) -> Rect {
    Rect::at(rect.origin() + by, rect.size())
}
