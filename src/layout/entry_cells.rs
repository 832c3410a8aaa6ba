//! Words and pictures in the cells of a card. Each entry becomes one frame, centred on its origin.

use std::sync::Arc;

use rayon::prelude::*;

use super::design::Design;
use super::geometry::Geometry;
use super::lettering::{Fitted, Lettering, even_out};
use super::style::Style;
use crate::deck::entries::{Entry, EntryDeck};
use crate::error::{Error, Result};
use crate::frame::{Color, Frame, Path, Picture, Point, Rect, Size};
use crate::phrase::quoted;
use crate::text::{Typesetter, Weight};

/// The smallest type on paper, in points.
pub(super) const FLOOR: f32 = 6.0;
/// Short entries are not set smaller than this for the sake of long ones.
const COMFORTABLE: f32 = 8.0;

/// How many pixels a picture needs along its longer side: 300 to the inch in a cell of this width.
pub(crate) fn picture_side(cell: f32) -> u32 {
    // The least suits a slip and the caller's screen; the most is reached only on a poster.
    ((cell * 300.0 / 72.0).ceil() as u32).clamp(360, 800)
}

/// A frame for each entry, on a card that will be enlarged by `scale`.
pub(super) fn draw(
    deck: &EntryDeck,
    geometry: &Geometry,
    design: &Design,
    scale: f32,
    typesetter: &Typesetter,
) -> Result<Vec<Frame>> {
    let side = geometry.cell.width;
    let area = geometry.centred_cell().inset(side * 0.045 + 0.5);
    let (entries, pictures) = (deck.entries(), deck.has_pictures());
    let (room, largest) = match (pictures, design.style) {
        (true, _) => (Size::new(area.width, area.height * 0.42), side * 0.125),
        (false, Style::LargePrint) => (area.size(), side * 0.6),
        (false, _) => (area.size(), side * 0.45),
    };
    let smallest = FLOOR / scale;
    let worded = if pictures && !design.captions { &[] } else { entries };
    let fit = |entry| fit(entry, room, (largest.max(smallest), smallest), design.style.weight(), typesetter);
    // Gathered first, so that the error is that of the earliest entry on any number of threads.
    let tried: Vec<Result<Option<(Lettering, Fitted)>>> = worded.par_iter().map(fit).collect();
    let tried = tried.into_iter().collect::<Result<Vec<_>>>()?;
    let misfits: Vec<&Entry> =
        worded.iter().zip(&tried).filter(|(_, fitted)| fitted.is_none()).map(|(entry, _)| entry).collect();
    if !misfits.is_empty() {
        return Err(too_long(&misfits, pictures));
    }
    let mut words: Vec<(Lettering, Fitted)> = tried.into_iter().flatten().collect();
    even_out(&mut words, room, COMFORTABLE / scale, smallest);
    let frames = entries.par_iter().enumerate().map(|(index, entry)| {
        let mut frame = Frame::new();
        draw_entry(&mut frame, area, entry.picture.as_ref(), words.get(index).map(|(_, fitted)| fitted));
        frame
    });
    Ok(frames.collect())
}

/// The star of a picture, in the corner of its cell.
pub(super) fn badge(geometry: &Geometry, style: Style) -> Frame {
    let (cell, radius) = (geometry.centred_cell(), geometry.cell.width * 0.15);
    let star =
        Path::star(Point::new(cell.right() - radius - 1.5, cell.y + radius + 2.0), radius, radius * 0.5);
    let mut frame = Frame::new();
    frame.fill(star.clone(), if style == Style::Mono { Color::WHITE } else { Color::hex(0xFFD23F) });
    frame.stroke(star, Color::BLACK, 0.6);
    frame
}

/// Draws a picture, words, or a picture above its words.
pub(super) fn draw_entry(
    frame: &mut Frame,
    mut area: Rect,
    picture: Option<&Arc<Picture>>,
    words: Option<&Fitted>,
) {
    if let Some(words) = words {
        // Whole lines, so that pictures are the same size whether or not a caption has descenders.
        let lines = (words.height() / words.size() / 1.14).ceil();
        let height =
            if picture.is_some() { (lines * 1.14 * words.size()).min(area.height) } else { area.height };
        words.draw(frame, Rect { y: area.bottom() - height, height, ..area });
        area.height -= height + words.size() * 0.15;
    }
    if let Some(picture) = picture {
        frame.picture(picture.clone(), area.fit(Size::new(picture.width as f32, picture.height as f32)));
    }
}

/// The entry at its largest. A song that cannot fit loses its further artists, then its version.
fn fit(
    entry: &Entry,
    room: Size,
    (largest, smallest): (f32, f32),
    weight: Weight,
    typesetter: &Typesetter,
) -> Result<Option<(Lettering, Fitted)>> {
    let attempt = |text: &str, artist: Option<&str>| {
        let lettering = Lettering::new(text, artist, weight, typesetter)?;
        Ok(lettering.fit(room, largest, smallest).map(|fitted| (lettering, fitted)))
    };
    attempt(&entry.text, entry.detail.as_deref())
}

fn too_long(misfits: &[&Entry], captions: bool) -> Error {
    const NAMED: usize = 5;
    let mut names: Vec<String> = misfits.iter().take(NAMED).map(|entry| quoted(&entry.label())).collect();
    names.extend((misfits.len() > NAMED).then(|| format!("and {} more", misfits.len() - NAMED)));
    let shorten = match (captions, misfits.len()) {
        (true, _) => "give the files shorter names",
        (false, 1) => "shorten it",
        (false, _) => "shorten them",
    };
    Error::new(format!("{} cannot fit in a cell, even in {FLOOR} pt type", names.join(", "))).with_hint(
        format!("{shorten}, or make the cells larger with a lower --per-sheet or a smaller --grid"),
    )
}
