//! A poster of patterns, for the wall of the hall.

use crate::base::error::Result;
use crate::bingo::pattern::{Board, Pattern, Rule};
use crate::frame::{Color, Document, Frame, Path, Point, Rect, Size};
use crate::text::{Align, Typesetter, Weight};

const MARGIN: f32 = 0.06;
const INK: Color = Color::hex(0x1B2140);
const SOFT: Color = Color::hex(0x565E7E);
const CELL: Color = Color::hex(0xE9ECF5);
const DAUBS: [Color; 5] = [
    Color::hex(0xD62839),
    Color::hex(0x1565C0),
    Color::hex(0x1E8449),
    Color::hex(0x7B3FB5),
    Color::hex(0xD96704),
];

/// Pages of `size` that show each of `patterns`, at `most` so many to a page, as large as they fit.
pub(crate) fn poster(
    title: &str,
    patterns: &[Pattern],
    board: Board,
    size: Size,
    most: usize,
) -> Result<Document<'static>> {
    let texts = patterns.iter().flat_map(|pattern| [pattern.name.as_str(), pattern.about.as_str()]);
    let typesetter = Typesetter::new().with_system_fonts().for_texts(texts.chain([title]));
    let page = Rect::at(Point::ZERO, size).inset(size.width.min(size.height) * MARGIN);
    let heading = page.width.min(page.height) * 0.055;
    let body = Rect::new(page.x, page.y + heading * 1.9, page.width, page.height - heading * 1.9);
    let per_page = patterns.len().div_ceil(patterns.len().div_ceil(most));
    let shape = Size::new(1.0, board.rows as f32 / board.columns as f32 + 0.42);
    let slot = |columns: usize| {
        Size::new(body.width / columns as f32, body.height / per_page.div_ceil(columns) as f32)
    };
    let width = |columns: usize| Rect::at(Point::ZERO, slot(columns)).fit(shape).width;
    let columns = (1..=per_page).max_by(|&a, &b| width(a).total_cmp(&width(b))).unwrap_or(1);
    let slot = slot(columns);
    let mut frames = Vec::new();
    for patterns in patterns.chunks(per_page) {
        let mut frame = Frame::new();
        let line = typesetter.line(title, Weight::Bold)?;
        let anchor = Point::new(page.center().x, page.y + heading * 0.6);
        line.draw_middle(&mut frame, anchor, Align::Center, line.size_to_fit(heading, page.width), INK);
        for (index, pattern) in patterns.iter().enumerate() {
            let (column, row) = (index % columns, index / columns);
            let indent = columns.saturating_sub(patterns.len() - row * columns) as f32 / 2.0;
            let area = Rect::at(
                body.origin() + Point::new((column as f32 + indent) * slot.width, row as f32 * slot.height),
                slot,
            );
            let tile = area.inset(width(columns) * 0.06).fit(shape);
            let grid = Rect { height: tile.width * board.rows as f32 / board.columns as f32, ..tile };
            draw_grid(&mut frame, pattern, board, grid, DAUBS[(column + 2 * row) % DAUBS.len()]);
            draw_caption(&mut frame, &typesetter, pattern, grid, area.width * 0.94)?;
        }
        frames.push(frame);
    }
    let mut document = Document::of_frames(size, frames);
    document.title = title.into();
    Ok(document)
}

fn draw_grid(frame: &mut Frame, pattern: &Pattern, board: Board, area: Rect, daub: Color) {
    let pitch = area.width / board.columns as f32;
    let Rule::Shape(shape) = &pattern.rule else {
        let radius = area.height * 0.42;
        frame.fill(Path::rounded(area.inset(pitch * 0.04), pitch * 0.3), CELL);
        frame.fill(Path::star(area.center() + Point::new(0.0, radius * 0.08), radius, radius * 0.42), daub);
        return;
    };
    // The first way is often another pattern's too, as with the letter T and the crazy T.
    let examples = shape.examples(3);
    let example = examples[examples.len() / 2];
    for (column, row) in (0..board.rows).flat_map(|row| (0..board.columns).map(move |column| (column, row))) {
        let cell = Rect::new(area.x + column as f32 * pitch, area.y + row as f32 * pitch, pitch, pitch);
        let [marked, free] = [example, board.free].map(|mask| mask & board.cell(column, row) != 0);
        frame.fill(Path::rounded(cell.inset(pitch * 0.04), pitch * 0.14), CELL);
        if marked {
            frame.fill(Path::circle(cell.center(), pitch * 0.39), daub);
        }
        if free {
            frame.stroke(
                Path::circle(cell.center(), pitch * 0.17),
                if marked { Color::WHITE } else { SOFT },
                pitch * 0.05,
            );
        }
    }
}

/// The name, and the description in one or two lines, under `grid`.
fn draw_caption(
    frame: &mut Frame,
    typesetter: &Typesetter,
    pattern: &Pattern,
    grid: Rect,
    width: f32,
) -> Result<()> {
    let mut write = |text: &str, weight, size: f32, below: f32, color| -> Result<()> {
        let line = typesetter.line(text, weight)?;
        let anchor = Point::new(grid.center().x, grid.bottom() + below * grid.width);
        line.draw(frame, anchor, Align::Center, line.size_to_fit(size * grid.width, width), color);
        Ok(())
    };
    write(&pattern.title(), Weight::Bold, 0.125, 0.155, INK)?;
    let about = pattern.about.as_str();
    let middle = about.match_indices(' ').map(|(at, _)| at).min_by_key(|at| at.abs_diff(about.len() / 2));
    let (first, second) =
        about.split_at(middle.filter(|_| about.chars().count() > 26).unwrap_or(about.len()));
    write(first, Weight::Regular, 0.08, 0.27, SOFT)?;
    write(second.trim_start(), Weight::Regular, 0.08, 0.365, SOFT)
}
