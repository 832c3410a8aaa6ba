//! What a card may have beside its grid: a line for a name, rules, and lines to sign in the cells.

use super::design::Design;
use super::geometry::Geometry;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::frame::{Color, Frame, Path, Point, Rect, Size};
use crate::text::{Align, Typesetter, Weight};

const RULE: Color = Color::grey(130);

/// Draws the word for a name and a line to write on, along the bottom of `area`.
pub(super) fn draw_name_line(
    frame: &mut Frame,
    area: Rect,
    design: &Design,
    ink: Color,
    typesetter: &Typesetter,
) -> Result<()> {
    let size = (area.height * 0.45).min(area.width / 20.0);
    let word = typesetter.line(design.phrases.name, design.cell_voice(Weight::Bold))?;
    let start = Point::new(area.x, area.bottom() - size * 0.6);
    word.draw(frame, start, Align::Left, size, ink);
    let from = start + Point::new(word.width(size) + size * 0.5, size * 0.1);
    frame.stroke(Path::line(from, Point::new(area.right(), from.y)), RULE, size * 0.06);
    Ok(())
}

/// Draws `rules` in the middle of `area`, at up to `size`.
pub(super) fn draw_rules(
    frame: &mut Frame,
    rules: &str,
    area: Rect,
    (size, ink): (f32, Color),
    typesetter: &Typesetter,
) -> Result<()> {
    let room = Size::new(area.width, area.height - size * 0.5);
    let block =
        typesetter.paragraph(rules, Weight::Regular)?.fit(room, size, size * 0.6).ok_or_else(|| {
            Error::does_not_fit("the rules are too long to be read on a card")
                .with_hint(message!("shorten {rules}, or join some of its lines", rules))
        })?;
    block.draw(frame, area, ink);
    Ok(())
}

/// Draws a line to sign on in every cell but the `free` one.
pub(super) fn draw_sign_lines(frame: &mut Frame, geometry: &Geometry, free: Option<usize>) {
    let mut lines = Path::default();
    for cell in (0..geometry.columns * geometry.rows).filter(|&cell| Some(cell) != free) {
        let area = geometry.cell_area(cell).inset(geometry.gap / 2.0);
        let y = area.bottom() - area.height * 0.11;
        let margin = area.width * 0.13;
        lines.extend(Path::line(Point::new(area.x + margin, y), Point::new(area.right() - margin, y)));
    }
    frame.stroke(lines, RULE, 0.5);
}
