//! The caller's pages for words and pictures: a checklist and slips, over as many pages as they need.

use super::entry_cells::{FLOOR, draw_entry};
use super::lettering::{Fitted, Lettering, even_out};
use super::stationery::{RULE, Stationery};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::bingo::deck::entry::Entry;
use crate::frame::{Color, Frame, Path, Point, Rect, Size};
use crate::text::{Align, Breaks, Hyphenation, Weight};

/// The columns and row heights to try, from the one that takes least paper.
const CHECKLISTS: [(usize, f32); 6] = [(3, 26.0), (3, 38.0), (2, 38.0), (2, 60.0), (1, 60.0), (1, 150.0)];
const SLIPS: [(usize, f32); 4] = [(4, 64.0), (3, 84.0), (2, 120.0), (1, 200.0)];
const PICTURE_SLIPS: [(usize, f32); 3] = [(5, 108.0), (3, 180.0), (1, 300.0)];
/// On the checklist, the room for an entry's number and for the box of its turn.
const NUMBER_WIDTH: f32 = 22.0;
const BOX_WIDTH: f32 = 26.0;

/// Every entry fitted to the cells of a page.
struct Sheet {
    words: Vec<(Lettering, Fitted)>,
    columns: usize,
    rows: usize,
    cell: Size,
}

pub(super) fn pages(stationery: &Stationery, entries: &[Entry]) -> Result<Vec<Frame>> {
    let mut pages = checklist(stationery, entries)?;
    pages.extend(slips(stationery, entries)?);
    Ok(pages)
}

fn checklist(stationery: &Stationery, entries: &[Entry]) -> Result<Vec<Frame>> {
    let pictures = entries.iter().any(|entry| entry.picture.is_some());
    // A row holds the number, the picture if there is one, the words and the box.
    let parts = |cell: Rect| {
        let row = cell.inset(2.0);
        let thumbnail =
            Rect::new(row.x + NUMBER_WIDTH, row.y, if pictures { row.height } else { 0.0 }, row.height);
        let words = Rect { x: thumbnail.right(), width: row.right() - BOX_WIDTH - thumbnail.right(), ..row };
        (row, thumbnail.inset(2.0), words.inset(2.5))
    };
    // A short list gets the largest rows with which it still fits on one page.
    let holds_all = |&(columns, height): &(usize, f32)| {
        columns * (stationery.body.height / height) as usize >= entries.len()
    };
    let finest = usize::from(pictures || entries[0].clue.is_some());
    let shapes = &CHECKLISTS[CHECKLISTS[..4].iter().rposition(holds_all).unwrap_or(0).max(finest)..];
    let sheet = Sheet::fitting(stationery, entries, shapes, shapes[0].1.min(42.0) * 0.36 + 1.0, |cell| {
        parts(cell).2.size()
    })?;
    let per_page = sheet.columns * sheet.rows;
    let page = |first: usize| {
        let mut frame =
            stationery.page(stationery.phrases.checklist, stationery.phrases.checklist_advice[1])?;
        let count = per_page.min(entries.len() - first);
        let rows = count.div_ceil(sheet.columns);
        for (index, entry) in entries.iter().enumerate().skip(first).take(count) {
            let (row, thumbnail, words) =
                parts(sheet.cell(stationery, (index - first) / rows, (index - first) % rows));
            let divider = row.right() - BOX_WIDTH;
            frame.stroke(Path::rounded(row, 4.0), RULE, 0.6);
            frame.stroke(
                Path::line(Point::new(divider, row.y), Point::new(divider, row.bottom())),
                RULE,
                0.6,
            );
            number(stationery, &mut frame, index, Point::new(row.x + 4.0, row.center().y))?;
            draw_entry(&mut frame, thumbnail, entry.picture.as_ref(), None, Color::BLACK);
            sheet.words[index].1.draw(&mut frame, words, Color::BLACK);
        }
        Ok(frame)
    };
    (0..entries.len()).step_by(per_page).map(page).collect()
}

fn slips(stationery: &Stationery, entries: &[Entry]) -> Result<Vec<Frame>> {
    let inside = |cell: Rect| Rect::new(cell.x + 7.0, cell.y + 13.0, cell.width - 14.0, cell.height - 22.0);
    let sheet = match entries.iter().any(|entry| entry.picture.is_some()) {
        true => Sheet::fitting(stationery, entries, &PICTURE_SLIPS, 10.0, |cell| {
            Size::new(inside(cell).width, inside(cell).height * 0.3)
        }),
        false => Sheet::fitting(stationery, entries, &SLIPS, 16.0, |cell| inside(cell).size()),
    }?;
    let per_page = sheet.columns * sheet.rows;
    let page = |first: usize| {
        let mut frame = stationery.page(stationery.phrases.slips, stationery.phrases.slips_advice)?;
        for (place, index) in (first..entries.len()).take(per_page).enumerate() {
            let cell = sheet.cell(stationery, place % sheet.columns, place / sheet.columns);
            frame.stroke(Path::rect(cell), RULE, 0.5);
            number(stationery, &mut frame, index, cell.origin() + Point::new(4.0, 7.0))?;
            draw_entry(
                &mut frame,
                inside(cell),
                entries[index].picture.as_ref(),
                Some(&sheet.words[index].1),
                Color::BLACK,
            );
        }
        Ok(frame)
    };
    (0..entries.len()).step_by(per_page).map(page).collect()
}

/// `text`, which may break anywhere in a word that no language has, such as an address.
fn breakable(text: &str) -> String {
    const LONGEST_WORD: usize = 60;
    let marked = |word: &str| match word.chars().count() > LONGEST_WORD
        && !word.contains(|letter| letter >= '\u{2e80}')
    {
        true => Hyphenation::default().marked(word, Breaks::Letters),
        false => word.into(),
    };
    text.split_inclusive(char::is_whitespace).map(marked).collect()
}

/// The entry's place in the list, which leads from a slip to its row of the checklist.
fn number(stationery: &Stationery, frame: &mut Frame, index: usize, at: Point) -> Result<()> {
    let line = stationery.typesetter.line(&(index + 1).to_string(), Weight::Regular)?;
    line.draw_middle(frame, at, Align::Left, 7.0, Color::grey(90));
    Ok(())
}

impl Sheet {
    /// The first of `shapes` in which every entry can be read. `room` gives the words' part of a cell.
    fn fitting(
        stationery: &Stationery,
        entries: &[Entry],
        shapes: &[(usize, f32)],
        largest: f32,
        room: impl Fn(Rect) -> Size,
    ) -> Result<Self> {
        let body = stationery.body;
        let shaped = |main: &str, second: Option<&str>| {
            let voices = [Weight::Bold.into(), Weight::Regular.into()];
            Lettering::new(&breakable(main), second.map(breakable).as_deref(), voices, stationery.typesetter)
        };
        let lettering = |entry: &Entry| match &entry.clue {
            Some(_) => shaped(&entry.clues().collect::<Vec<_>>().join("\n"), Some(&entry.label())),
            None => shaped(&entry.text, entry.detail.as_deref()),
        };
        let all = entries.iter().map(lettering).collect::<Result<Vec<_>>>()?;
        let mut misfit = 0;
        for (place, &(columns, height)) in shapes.iter().enumerate() {
            let rows = (body.height / height) as usize;
            let cell = Size::new(body.width / columns as f32, body.height / rows as f32);
            let area = room(Rect::at(Point::ZERO, cell));
            let smallest = if place + 1 < shapes.len() { FLOOR + 1.0 } else { FLOOR };
            let fit = |(index, words): (usize, &Lettering)| words.fit(area, largest, smallest).ok_or(index);
            match all.iter().enumerate().map(fit).collect::<Result<Vec<_>, usize>>() {
                Ok(fitted) => {
                    let mut words: Vec<_> = all.into_iter().zip(fitted).collect();
                    even_out(&mut words.iter_mut().collect::<Vec<_>>(), area, 9.0, smallest);
                    return Ok(Self { words, columns, rows, cell });
                }
                Err(index) => misfit = index,
            }
        }
        let text = entries[misfit].clue.clone().unwrap_or_else(|| entries[misfit].label());
        Err(Error::does_not_fit(format!("{} cannot fit on the call sheet", quoted(&text)))
            .with_hint("shorten it"))
    }

    fn cell(&self, stationery: &Stationery, column: usize, row: usize) -> Rect {
        let step = Point::new(column as f32 * self.cell.width, row as f32 * self.cell.height);
        Rect::at(stationery.body.origin() + step, self.cell)
    }
}
