//! What goes in the cells. Each frame has the centre of its cell as its origin.

use super::design::Design;
use super::geometry::Geometry;
use super::style::Style;
use crate::base::error::Result;
use crate::bingo::deck::{Deck, Game};
use crate::frame::{Color, Frame, Path, Point};
use crate::text::{Align, Typesetter};

/// A frame for each call, from 1 up.
pub(super) fn calls(
    deck: &Deck,
    geometry: &Geometry,
    design: &Design,
    typesetter: &Typesetter,
) -> Result<Vec<Frame>> {
    let cell = geometry.centred_cell();
    // A 90-ball cell is wider than it is tall, so its figures can fill more of its height.
    let side = (cell.width + 2.0 * cell.height) / 3.0;
    let size = side.min(cell.width).min(cell.height * 1.25) * design.style.figure_size();
    let voice = design.cell_voice(design.cell_weight());
    let lines = (1..=deck.call_count()).map(|number| typesetter.line(&number.to_string(), voice));
    let lines = lines.collect::<Result<Vec<_>>>()?;
    let size = lines.iter().map(|line| line.size_to_fit(size, cell.width * 0.92)).fold(size, f32::min);
    let draw = |line: crate::text::Line| {
        let mut frame = Frame::new();
        line.draw_middle(
            &mut frame,
            cell.center(),
            Align::Center,
            size,
            design.cell_ink.unwrap_or(Color::BLACK),
        );
        frame
    };
    Ok(lines.into_iter().map(draw).collect())
}

/// The shading of a 90-ball ticket's blank cells.
pub(super) fn blank(deck: &Deck, geometry: &Geometry, tint: Option<Color>) -> Option<Frame> {
    tint.filter(|_| deck.game() == Some(Game::Ball90)).map(|tint| {
        let mut frame = Frame::new();
        frame.fill(Path::rounded(geometry.centred_cell().inset(3.0), 3.0), tint);
        frame
    })
}

/// The star behind a starred call: light enough for black to be read on it.
pub(super) fn star(deck: &Deck, geometry: &Geometry, style: Style) -> Frame {
    let cell = geometry.centred_cell();
    let radius = cell.width.min(cell.height) * 0.48;
    // A star's tips reach higher than its feet reach low.
    let shape = Path::star(cell.center() + Point::new(0.0, radius * 0.08), radius, radius * 0.52);
    let mut frame = Frame::new();
    match style {
        Style::LowInk => frame.stroke(shape, Color::hex(0xF2A900), 1.0),
        Style::Mono => frame.fill(shape, Color::grey(190)),
        // Yellow would be lost in the yellow column.
        _ if deck.game() == Some(Game::Ball80) => frame.fill(shape, Color::hex(0xFFAE1A)),
        _ => frame.fill(shape, Color::hex(0xFFD23F)),
    }
    frame
}
