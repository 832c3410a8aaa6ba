//! The caller's pages: a checklist of every call, and slips to cut out and draw from a bowl.

use super::design::Design;
use super::entry_calls;
use super::stationery::{RULE, Stationery};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::bingo::deck::{Deck, Game};
use crate::frame::{Color, Frame, Path, Point, Rect, Size};
use crate::paper::SheetSetup;
use crate::text::Typesetter;

/// `game` is the title of the one game that the deck is for.
pub(crate) fn call_sheet(
    deck: &Deck,
    game: Option<&str>,
    design: &Design,
    setup: &SheetSetup,
    typesetter: &Typesetter,
) -> Result<Vec<Frame>> {
    let (mut stationery, place) = Stationery::on(setup, design, typesetter).ok_or_else(|| {
        Error::does_not_fit("this paper is too small for a call sheet")
            .with_hint(message!("use A5 or larger, or leave out {call_sheet}", call_sheet))
    })?;
    stationery.title = game.unwrap_or(stationery.title);
    let pages = match (deck.game(), deck.entries()) {
        (Some(game), _) => {
            vec![number_checklist(&stationery, game, design)?, number_slips(&stationery, game, design)?]
        }
        (_, Some(entries)) => entry_calls::pages(&stationery, entries.entries())?,
        _ => Vec::new(),
    };
    Ok(pages.into_iter().map(|page| page.transformed(place)).collect())
}

/// The cell at `column` and `row` when `area` is cut into a grid.
fn grid_cell(area: Rect, (columns, rows): (usize, usize), column: usize, row: usize) -> Rect {
    let size = Size::new(area.width / columns as f32, area.height / rows as f32);
    Rect::at(area.origin() + Point::new(column as f32 * size.width, row as f32 * size.height), size)
}

/// The numbers in the columns that they have on a card, each with a box for its turn.
fn number_checklist(stationery: &Stationery, game: Game, design: &Design) -> Result<Frame> {
    let mut frame = stationery.page(stationery.phrases.checklist, stationery.phrases.checklist_advice[0])?;
    let headed = usize::from(!design.heading.is_empty());
    let longest = (0..game.columns()).map(|column| game.column_range(column).len()).max().unwrap_or(1);
    let grid = (game.columns(), longest + headed);
    for column in 0..game.columns() {
        let cell = |row| grid_cell(stationery.body, grid, column, row);
        let size = (cell(0).height * 0.6).min(cell(0).width * 0.36);
        if let Some(heading) = design.heading.get(column) {
            frame.fill(Path::rounded(cell(0).inset(2.0), 5.0), Color::BLACK);
            stationery.write(&mut frame, heading, cell(0), size, Color::WHITE)?;
        }
        for (row, number) in game.column_range(column).enumerate() {
            let area = cell(row + headed).inset(2.0);
            frame.stroke(Path::rounded(area, 5.0), RULE, 0.6);
            let left = Rect { width: area.width * 0.56, ..area };
            frame.stroke(
                Path::line(Point::new(left.right(), area.y), Point::new(left.right(), area.bottom())),
                RULE,
                0.6,
            );
            stationery.write(&mut frame, &number.to_string(), left, size, Color::BLACK)?;
        }
    }
    Ok(frame)
}

fn number_slips(stationery: &Stationery, game: Game, design: &Design) -> Result<Frame> {
    let mut frame = stationery.page(stationery.phrases.slips, stationery.phrases.slips_advice)?;
    let body = stationery.body;
    let count = usize::from(game.balls());
    let columns = ((count as f32 * body.width / body.height).sqrt().round() as usize).clamp(1, count);
    let grid = (columns, count.div_ceil(columns));
    let calls =
        (0..game.columns()).flat_map(|column| game.column_range(column).map(move |number| (column, number)));
    for (index, (column, number)) in calls.enumerate() {
        let area = grid_cell(body, grid, index % columns, index / columns);
        frame.stroke(Path::rect(area), RULE, 0.5);
        let side = area.width.min(area.height);
        let mut figures = area;
        if let Some(heading) = design.heading.get(column) {
            let top = Rect::new(area.x, area.y + area.height * 0.1, area.width, area.height * 0.24);
            stationery.write(&mut frame, heading, top, side * 0.22, Color::grey(90))?;
            figures.y += area.height * 0.09;
        }
        stationery.write(&mut frame, &number.to_string(), figures, side * 0.46, Color::BLACK)?;
        // A loose slip has no top: the bar tells 6 from 9.
        let bar = figures.center() + Point::new(-side * 0.14, side * 0.24);
        frame.fill(Path::rect(Rect::at(bar, Size::new(side * 0.28, side * 0.03))), Color::BLACK);
    }
    Ok(frame)
}
