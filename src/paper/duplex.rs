//! Placing backs so that each meets its front: on the other side of the sheet, or across a fold.

use super::imposition::{Imposition, SheetSetup};
use super::size::parse_length;
use crate::base::error::{Error, Result};
use crate::base::message::Mention;
use crate::base::wording::quoted;
use crate::draw::{Color, Frame, Path, Point, Rect, Size, Stroke, Transform};

/// No printer is further out than this, in points.
const FURTHEST_OFFSET: f32 = 72.0;

/// The edge of the paper that a printer turns it over.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Flip {
    Long,
    Short,
}

// How a printer prints the second side.
#[derive(Debug, Clone, clap::Args)]
#[command(next_help_heading = "Paper")]
pub(crate) struct DuplexOptions {
    /// The edge that the printer turns the paper over
    #[arg(long, value_name = "EDGE", default_value = "long", ignore_case = true)]
    pub(crate) flip: Flip,
    /// Move the backs right and down, where the printer puts them off their fronts: 1mm,-0.5mm
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    pub(crate) back_offset: Option<String>,
}

/// Where the backs of a sheet's cards go.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Backing {
    paper: Size,
    /// Turned over an upright edge, left and right change places. Over a level one, top and bottom do.
    is_sideways: bool,
    offset: Point,
    /// Whether backs share the page of their fronts.
    pub(crate) is_folded: bool,
}

impl DuplexOptions {
    pub(crate) fn backing(&self, paper: Size) -> Result<Backing> {
        let offset = self.back_offset.as_deref().map_or(Ok(Point::ZERO), parse_offset);
        Ok(Backing {
            paper,
            is_sideways: (self.flip == Flip::Long) == (paper.height >= paper.width),
            offset: offset.map_err(|error| error.after(Mention::Option("back_offset")))?,
            is_folded: false,
        })
    }

    /// How to print, as the end of a sentence.
    pub(crate) fn advice(&self) -> String {
        format!(
            "on both sides, flipped on the {} edge",
            if self.flip == Flip::Long { "long" } else { "short" }
        )
    }
}

impl Backing {
    /// Fronts on one half of the page and backs on the other, folded whichever way holds more.
    /// `impose` lays cards out on half a page.
    pub(crate) fn folded(
        setup: SheetSetup,
        impose: impl Fn(SheetSetup) -> Result<Imposition>,
    ) -> Result<(Self, Imposition)> {
        let paper = setup.paper;
        let half = |is_sideways: bool| {
            let [across, down] = if is_sideways { [2.0, 1.0] } else { [1.0, 2.0] };
            let imposition =
                impose(SheetSetup { paper: Size::new(paper.width / across, paper.height / down), ..setup })?;
            Ok((Self { paper, is_sideways, offset: Point::ZERO, is_folded: true }, imposition))
        };
        let worth = |(_, cards): &(Self, Imposition)| (cards.scale, cards.per_sheet());
        match (half(true), half(false)) {
            (Ok(upright), Ok(level)) if worth(&level) > worth(&upright) => Ok(level),
            (upright, level) => upright.or(level),
        }
    }

    /// The top left corner of the back of the card that is cut at `front`.
    pub(crate) fn behind(self, front: Rect) -> Point {
        let mirrored = match self.is_sideways {
            true => Point::new(self.paper.width - front.right(), front.y),
            false => Point::new(front.x, self.paper.height - front.bottom()),
        };
        mirrored + self.offset
    }

    /// What makes the back of a `card` stand the same way as its front: it may go upside down.
    pub(crate) fn turn(self, card: Size) -> Transform {
        if self.is_sideways {
            Transform::IDENTITY
        } else {
            Transform::new([-1.0, 0.0, 0.0, -1.0, card.width, card.height])
        }
    }

    /// The dashed line to fold along, if there is a fold.
    pub(crate) fn fold_line(self, margin: f32) -> Option<Frame> {
        let room = Rect::at(Point::ZERO, self.paper).inset(margin);
        let Point { x, y } = room.center();
        let line = match self.is_sideways {
            true => Path::line(Point::new(x, room.y), Point::new(x, room.bottom())),
            false => Path::line(Point::new(room.x, y), Point::new(room.right(), y)),
        };
        let mut frame = Frame::new();
        frame.stroke(line, Color::grey(120), Stroke::new(0.35).dashes(&[4.0, 3.0], 0.0));
        self.is_folded.then_some(frame)
    }
}

/// Reads `1mm,-0.5mm`, or `1,-0.5mm` with one unit for both.
fn parse_offset(text: &str) -> Result<Point> {
    let malformed = || {
        Error::new(format!("{} is not an offset of under an inch", quoted(text)))
            .with_hint("give how far right and how far down, such as 1mm,-0.5mm")
    };
    let [x, y] = text.split(',').map(str::trim).collect::<Vec<_>>()[..] else { return Err(malformed()) };
    let is_number = |c: char| c.is_ascii_digit() || "+-./ ".contains(c);
    let unit = if x.chars().all(is_number) { y.trim_start_matches(is_number) } else { "" };
    let signed = |length: &str| {
        let points = parse_length(length.trim_start_matches(['-', '+']))?.0;
        if points > FURTHEST_OFFSET {
            return Err(malformed());
        }
        Ok(if length.starts_with('-') { -points } else { points })
    };
    Ok(Point::new(signed(&format!("{x}{unit}"))?, signed(y)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_offset_has_signs_and_may_share_its_unit() {
        for text in ["2pt,-9pt", "+2, -9 pt", "2pt,-1/8in"] {
            assert_eq!(parse_offset(text), Ok(Point::new(2.0, -9.0)), "{text}");
        }
        for text in ["2pt", "1,2", "1,2,3mm", "2in,0"] {
            assert!(parse_offset(text).is_err(), "{text}");
        }
    }
}
