//! Text that dauber sets itself, because it wraps or has a field: its styles, its place, and fitting it.

use super::assets::Assets;
use super::curve::Curve;
use super::flow::Case;
use crate::base::error::{Error, ErrorKind, Result};
use crate::draw::{
    Align, Font, Frame, Paint, Point, Rect, Size, Stroke, Text, TextBlock, TextStyle, Transform,
};

/// Text is not shrunk below this many points, which is the least that can be read.
const SMALLEST_SIZE: f32 = 4.0;
/// A single line has up to this many lines' height to shrink into, so a very long one takes two.
const LINE_ROOM: f32 = 1.25;
/// How far above the baseline the middle of a line is, in ems.
const MIDDLE: f32 = 0.35;

/// What a cell's markup asks for.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Emphasis {
    pub(crate) bold: bool,
    pub(crate) italic: bool,
}

/// Words in one style.
pub(crate) struct Piece {
    pub(crate) text: String,
    /// As drawn, bold, italic, and both.
    pub(super) styles: [TextStyle; 4],
}

/// A block of text. Its lengths are in points, before it is turned or skewed.
pub(crate) struct Lettering {
    pub(crate) pieces: Vec<Piece>,
    /// That of its largest piece.
    pub(crate) size: f32,
    pub(super) leading: f32,
    pub(super) case: Case,
    pub(super) setting: Setting,
    pub(super) finish: Finish,
}

/// Where the text goes. An anchor is the share of a line that lies left of its point.
pub(super) enum Setting {
    /// It does not wrap, and has room for so many lines. `at` is on the first baseline.
    Line {
        at: Point,
        anchor: f32,
        lines: usize,
    },
    /// It wraps, and runs on downwards.
    Column {
        at: Point,
        anchor: f32,
        width: f32,
    },
    Area(Rect),
    Curve {
        curve: Curve,
        offset: f32,
        anchor: f32,
    },
}

/// What is painted on the outlines of the letters, where a style cannot say it.
#[derive(Default)]
pub(super) struct Finish {
    pub(super) gradient: Option<Paint>,
    pub(super) stroke: Option<(Paint, Stroke)>,
    pub(super) is_stroke_under: bool,
}

impl Piece {
    pub(crate) fn style(&self, emphasis: Emphasis) -> &TextStyle {
        &self.styles[usize::from(emphasis.bold) + 2 * usize::from(emphasis.italic)]
    }
}

impl Lettering {
    pub(crate) fn wraps(&self) -> bool {
        matches!(self.setting, Setting::Column { .. } | Setting::Area(_))
    }

    /// Sets all of it in `font`, as that is drawn.
    pub(crate) fn set_font(&mut self, font: &Font) {
        for style in self.pieces.iter_mut().flat_map(|piece| &mut piece.styles) {
            *style = style.clone().font(font).weight(font.weight());
        }
    }

    /// How far the stroke around its letters reaches.
    pub(crate) fn stroke_width(&self) -> f32 {
        self.finish.stroke.as_ref().map_or(0.0, |(_, pen)| pen.reach())
    }

    /// `text` in the letter case that the drawing asks for.
    pub(crate) fn cased(&self, text: &str) -> String {
        self.case.apply(text)
    }

    /// The text as the drawing has it.
    pub(super) fn sample(&self) -> Text {
        self.pieces
            .iter()
            .fold(Text::new(), |text, piece| text.span(self.cased(&piece.text), &piece.styles[0]))
    }

    /// The point that the text grows from, and the share of it that lies left of there. `None` if the
    /// drawing gives it a place that it cannot leave.
    pub(crate) fn anchor(&self) -> Option<(Point, f32)> {
        match self.setting {
            Setting::Line { at, anchor, .. } | Setting::Column { at, anchor, .. } => Some((at, anchor)),
            Setting::Area(_) | Setting::Curve { .. } => None,
        }
    }

    /// The box that the drawing's own words take up.
    pub(crate) fn extent(&self, assets: &Assets) -> Rect {
        let lines_at = |at: Point, anchor: f32, width: f32, lines: usize| {
            let height = self.size * (1.0 + self.leading * (lines - 1) as f32);
            Rect::new(at.x - anchor * width, at.y - (0.5 + MIDDLE) * self.size, width, height)
        };
        match &self.setting {
            Setting::Line { at, anchor, lines } => {
                let width =
                    assets.typesetter.set(&self.sample()).map_or(self.size, |block| block.size().width);
                lines_at(*at, *anchor, width, *lines)
            }
            Setting::Column { at, anchor, width } => lines_at(*at, *anchor, *width, 1),
            Setting::Area(area) => *area,
            Setting::Curve { curve, .. } => curve.bounds().inset(-self.size),
        }
    }

    /// Sets `text`, and shrinks it until it fits its place and `room`. It returns the share of its
    /// size that is left too.
    pub(crate) fn draw(&self, text: Text, room: Rect, assets: &Assets) -> Result<(Frame, f32)> {
        let fit = |text: Text, width: f32, height: f32| {
            let fitted = assets.typesetter.set(&text.fit(Size::new(width.max(0.01), height.max(0.01))));
            match fitted {
                Ok(block) if block.scale() * self.size >= SMALLEST_SIZE.min(self.size) => Ok(block),
                Err(error) if error.kind() != ErrorKind::DoesNotFit => Err(error),
                _ => Err(self.too_long()),
            }
        };
        let line = self.size * self.leading;
        // From the top of a line to its baseline.
        let above = line / 2.0 + MIDDLE * self.size;
        let (block, corner) = match &self.setting {
            Setting::Area(area) => {
                let area = area.intersection(room).unwrap_or(*area);
                (fit(text, area.width, area.height.max(line * 1.01))?, area.origin())
            }
            &Setting::Column { at, anchor, width } => {
                let left = room.x.max(at.x - anchor * width);
                let right = room.right().min(at.x + (1.0 - anchor) * width);
                let block = fit(text, right - left, (room.bottom() - at.y + above).max(line * 1.01))?;
                let top = at.y - block.baseline() / block.scale();
                (block, Point::new(left, top))
            }
            Setting::Curve { curve, offset, anchor } => {
                let block =
                    fit(text.align(Align::Left), span(*offset, *anchor, 0.0, curve.length()), line * 1.01)?;
                if block.lines() > 1 {
                    return Err(self.too_long());
                }
                let start = offset - anchor * block.size().width;
                let scale = block.scale();
                return Ok((self.finished(block.bent(|x| curve.place(start + x)), Point::ZERO), scale));
            }
            &Setting::Line { at, anchor, lines } => {
                let text = text.align([Align::Left, Align::Center, Align::Right][(2.0 * anchor) as usize]);
                let width = span(at.x, anchor, room.x, room.right());
                let whole = assets.typesetter.set(&text)?;
                let middle = at.y - MIDDLE * self.size;
                // The drawing's own descenders may reach into what lies below, and nothing else may.
                let floor = room.bottom().max(middle + self.size * 0.6);
                // The top of a line has no ink.
                let ceiling = room.y - self.size * 0.1;
                let own = match lines {
                    1 => (2.0 * (floor - middle).min(middle - ceiling)).clamp(line * 1.01, line * LINE_ROOM),
                    _ => line * (lines as f32 + 0.01),
                };
                let height = own.max((whole.size().height + 0.01).min(room.bottom() - at.y + above));
                let is_one_line = lines == 1 && whole.lines() == 1;
                let fits = whole.size().width <= width && whole.size().height <= height;
                let (width, block) =
                    if fits { (whole.size().width, whole) } else { (width, fit(text, width, height)?) };
                let top = match block.lines() {
                    1 => at.y - block.baseline(),
                    _ if is_one_line => (middle - block.size().height / 2.0).min(floor - block.size().height),
                    _ => at.y - block.baseline() / block.scale(),
                };
                (block, Point::new(at.x - anchor * width, top))
            }
        };
        let scale = block.scale();
        Ok((self.finished(block, corner), scale))
    }

    /// The drawing's own words, running over the bottom of their box.
    pub(super) fn overflowing(&self, assets: &Assets) -> Result<Frame> {
        let area = self.extent(assets);
        Ok(self.finished(assets.typesetter.set(&self.sample().width(area.width.max(0.01)))?, area.origin()))
    }

    fn too_long(&self) -> Error {
        let least = SMALLEST_SIZE.max(self.size / 4.0).min(self.size);
        Error::does_not_fit(format!("the text does not fit its place, even at {least:.1} pt"))
            .with_hint("shorten it, or give it more room in the template")
    }

    fn finished(&self, block: TextBlock, corner: Point) -> Frame {
        let Finish { gradient, stroke, is_stroke_under } = &self.finish;
        let mut frame = Frame::new();
        if gradient.is_none() && stroke.is_none() {
            frame.text(block, corner);
            return frame;
        }
        let outlines = block.to_path().transformed(Transform::translate(corner.x, corner.y));
        let stroked = |frame: &mut Frame| {
            if let Some((paint, pen)) = stroke {
                frame.stroke(outlines.clone(), paint.clone(), pen.clone());
            }
        };
        if *is_stroke_under {
            stroked(&mut frame);
        }
        // Under a gradient the block itself has no colour, and only its pictures show.
        frame.text(block, corner);
        if let Some(paint) = gradient {
            frame.fill(outlines.clone(), paint.clone());
        }
        if !is_stroke_under {
            stroked(&mut frame);
        }
        frame
    }
}

/// The longest line that lies between `start` and `end`, with the share `anchor` of it before `at`.
fn span(at: f32, anchor: f32, start: f32, end: f32) -> f32 {
    let before = if anchor > 0.0 { (at - start) / anchor } else { f32::INFINITY };
    let after = if anchor < 1.0 { (end - at) / (1.0 - anchor) } else { f32::INFINITY };
    before.min(after)
}
