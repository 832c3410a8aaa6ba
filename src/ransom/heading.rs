//! Cut-out letters as the headings of a card.

use super::flow::Row;
use super::scissors::{Look, Scissors, Style};
use crate::base::error::Result;
use crate::frame::{Color, Frame, Rect, Transform};
use crate::text::{Typesetter, tidied};

/// Draws the headings of one card. Make one for each card design and call [`Headings::draw`] for
/// each column in turn: neighbours then differ in font and paper, and a seed repeats them all.
pub(crate) struct Headings<'a>(Scissors<'a>);

impl<'a> Headings<'a> {
    /// Headings whose scraps stand out from `ground`, the colour behind them.
    pub(crate) fn new(typesetter: &'a Typesetter, ground: Color, seed: u64) -> Self {
        let look = Look { style: Style::Cutout, sizes: 28.0..=32.0, underline: false, strikeout: false };
        Self(Scissors::new(typesetter, look, ground, seed))
    }

    /// Draws a letter or a few words as large as fits `area`, centred, with no ink outside it.
    pub(crate) fn draw(&mut self, frame: &mut Frame, text: &str, area: Rect) -> Result<()> {
        let text = tidied(text, ' ');
        let row = Row(self.0.cut_line(text.trim())?).draw(self.0.look.usual_size());
        if let Some(bounds) = row.bounds() {
            let place = area.fit(bounds.size());
            let transform = Transform::translate(-bounds.x, -bounds.y)
                .then(Transform::scale(place.width / bounds.width))
                .then(Transform::translate(place.x, place.y));
            frame.append(row, transform);
        }
        Ok(())
    }
}
