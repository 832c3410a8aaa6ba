//! Cut-out letters as the headings of a card.

use super::clipping::{Cutter, Look, Style};
use super::row::Row;
use crate::base::characters::tidied;
use crate::base::error::Result;
use crate::draw::{Color, Frame, Rect, Transform, Typesetter};

/// Draws the headings of one card. Make one for each card design and call [`Headings::draw`] for
/// each column in turn: neighbours then differ in font and paper, and a seed repeats them all.
pub(crate) struct Headings<'a>(Cutter<'a>);

impl<'a> Headings<'a> {
    /// Headings whose scraps stand out from `ground`, the colour behind them.
    pub(crate) fn new(typesetter: &'a Typesetter, ground: Color, seed: u64) -> Self {
        let look = Look { style: Style::Cutout, sizes: 28.0..=32.0, underline: false, strikeout: false };
        Self(Cutter::new(typesetter, look, ground, seed))
    }

    /// Draws a letter or a few words as large as fits `area`, centred, with no ink outside it.
    pub(crate) fn draw(&mut self, text: &str, area: Rect) -> Result<Frame> {
        let text = tidied(text, ' ');
        let row = Row(self.0.cut_line(text.trim())?).draw();
        let Some(bounds) = row.bounds() else { return Ok(Frame::new()) };
        let place = area.fit(bounds.size());
        let transform = Transform::translate(-bounds.x, -bounds.y)
            .then(Transform::scale(place.width / bounds.width))
            .then(Transform::translate(place.x, place.y));
        Ok(row.transformed(transform))
    }
}
