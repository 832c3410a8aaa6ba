//! Wrapping clippings into lines, and lines into pages.

use unicode_bidi::Direction;
use unicode_normalization::UnicodeNormalization;

use super::clipping::{Clipping, Cutter, Look};
use super::row::Row;
use crate::base::characters::{is_blank, tidied};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::grouped;
use crate::draw::{Align, Color, Document, Frame, Point, Size, Stamp, Stamps, Transform, Typesetter};

/// The most characters in a note: over a hundred pages at the usual size.
const LENGTH_LIMIT: usize = 50_000;

/// The page that a note is set on, in points.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Sheet {
    pub(crate) size: Size,
    /// The space kept clear at the sides, and at the top and bottom.
    pub(crate) margins: Size,
    /// Whether the page narrows to the longest line.
    pub(crate) trim_width: bool,
    /// Whether a note of one page ends below its last line.
    pub(crate) trim_height: bool,
}

/// How a note is set.
#[derive(Debug, Clone)]
pub(crate) struct Note {
    pub(crate) look: Look,
    pub(crate) sheet: Sheet,
    /// `None` starts each line on the side that its language starts on.
    pub(crate) align: Option<Align>,
    pub(crate) seed: u64,
}

/// A row with its page, and its baseline from the top margin.
struct Placed<'t> {
    row: Row<'t>,
    align: Align,
    page: usize,
    baseline: f32,
}

impl Note {
    /// Sets `text`, in which each line end starts a new line.
    pub(crate) fn set(&self, text: &str, typesetter: &Typesetter) -> Result<Document<'static>> {
        let (size, pages) = self.pages(text, typesetter)?;
        let mut stamps = Stamps::new();
        let pages: Vec<Stamp> = pages.into_iter().map(|page| stamps.add(page)).collect::<Result<_>>()?;
        let document = Document::new(size, pages.len() as u64, stamps, move |index, page| {
            page.stamp(pages[index as usize], Point::ZERO);
            Ok(())
        });
        Ok(document?.title("Ransom note"))
    }

    /// The size of the pages, and what is on each.
    pub(super) fn pages(&self, text: &str, typesetter: &Typesetter) -> Result<(Size, Vec<Frame>)> {
        // An accent saved as a character of its own must not change the note.
        let text: String = tidied(text, '\n').nfc().collect();
        check_length(&text)?;
        let Sheet { mut size, margins, trim_width, trim_height } = self.sheet;
        let room = Size::new(size.width - 2.0 * margins.width, size.height - 2.0 * margins.height);
        let (rows, bottom) = self.place(&text, typesetter, room)?;

        let mut pages = vec![Frame::new(); rows.last().map_or(1, |last| last.page + 1)];
        if trim_width {
            let widest = rows.iter().map(|placed| placed.row.width()).fold(0.0, f32::max);
            size.width = size.width.min((widest + 2.0 * margins.width).ceil());
        }
        if trim_height && pages.len() == 1 {
            size.height = size.height.min((bottom + 2.0 * margins.height).ceil());
        }
        for Placed { row, align, page, baseline } in rows {
            let spare = size.width - 2.0 * margins.width - row.width();
            let indent = match align {
                Align::Left | Align::Justify => 0.0,
                Align::Center => spare / 2.0,
                Align::Right => spare,
            };
            let place = Transform::translate(margins.width + indent, margins.height + baseline);
            pages[page].append(row.draw(), place);
        }
        Ok((size, pages))
    }

    /// Every row in its place, and how far down its page the last one reaches.
    fn place<'t>(
        &self,
        text: &'t str,
        typesetter: &Typesetter,
        room: Size,
    ) -> Result<(Vec<Placed<'t>>, f32)> {
        let em = self.look.usual_size();
        let mut cutter = Cutter::new(typesetter, self.look.clone(), Color::WHITE, self.seed);
        let mut rows: Vec<Placed> = Vec::new();
        let mut page = 0;
        let mut bottom = 0.0;
        let mut blank_lines = 0.0;
        for (index, line) in text.split('\n').enumerate() {
            if is_blank(line) {
                blank_lines += 1.0;
                continue;
            }
            let mut clippings =
                cutter.cut_line(line).map_err(|error| error.within(format_args!("line {}", index + 1)))?;
            for clipping in clippings.iter_mut() {
                clipping.shrink_to(room.width, room.height / 1.5);
            }
            let is_right_to_left = unicode_bidi::get_base_direction(line) == Direction::Rtl;
            let align = self.align.unwrap_or(if is_right_to_left { Align::Right } else { Align::Left });
            for row in wrap(clippings, room.width) {
                let (ascent, descent) = row.reach();
                let mut baseline = match rows.last() {
                    Some(above) => {
                        (above.baseline + 1.35 * em).max(bottom + 0.14 * em + ascent) + blank_lines * em
                    }
                    None => ascent,
                };
                if !rows.is_empty() && baseline + descent > room.height {
                    (page, baseline) = (page + 1, ascent);
                }
                (bottom, blank_lines) = (baseline + descent, 0.0);
                rows.push(Placed { row, align, page, baseline });
            }
        }
        Ok((rows, bottom))
    }
}

fn check_length(text: &str) -> Result<()> {
    if text.chars().nth(LENGTH_LIMIT).is_some() {
        let message = format!("the text is over the limit of {} characters", grouped(LENGTH_LIMIT as u64));
        return Err(Error::too_large(message).with_hint("split it into several notes"));
    }
    if is_blank(text) {
        return Err(Error::new("there is no text to set")
            .with_hint(message!("give some words, or a file with {file}", file)));
    }
    Ok(())
}

/// Fills lines with whole words. Only a word that is wider than a line is broken, between letters.
fn wrap(clippings: Vec<Clipping>, width: f32) -> Vec<Row> {
    let words = clippings.chunk_by(|_, next| !next.piece.starts_word);
    let needs: Vec<f32> = words
        .flat_map(|word| {
            let letters =
                word.iter().rposition(|clipping| !clipping.piece.is_blank).map_or(0, |last| last + 1);
            let whole: f32 = word[..letters].iter().map(|clipping| clipping.width).sum();
            word.iter()
                .enumerate()
                .map(move |(index, clipping)| if index == 0 { whole } else { clipping.width })
        })
        .collect();
    let mut rows = Vec::new();
    let mut row = Vec::<Clipping>::new();
    let mut x = 0.0;
    for (clipping, need) in clippings.into_iter().zip(needs) {
        if !clipping.piece.is_blank && x + need > width {
            rows.push(Row(std::mem::take(&mut row)));
            x = 0.0;
        }
        x += clipping.width;
        row.push(clipping);
    }
    rows.push(Row(row));
    for Row(row) in &mut rows {
        while row.pop_if(|clipping| clipping.piece.is_blank).is_some() {}
    }
    rows.retain(|row| !row.0.is_empty());
    rows
}

impl Row<'_> {
    fn width(&self) -> f32 {
        self.0.iter().map(|clipping| clipping.width).sum()
    }

    /// How far the row reaches above and below its baseline.
    fn reach(&self) -> (f32, f32) {
        let most = |side: fn(&Clipping) -> f32| self.0.iter().map(side).fold(0.0, f32::max);
        (most(|clipping| clipping.ascent), most(|clipping| clipping.descent))
    }
}
