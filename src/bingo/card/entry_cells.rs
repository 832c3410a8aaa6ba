//! Words and pictures in the cells of a card. Each entry becomes one frame, centred on its origin.

use rayon::prelude::*;

use super::design::Design;
use super::geometry::Geometry;
use super::lettering::{Fitted, Lettering, even_out};
use super::style::Style;
use crate::base::error::{Error, Result};
use crate::base::message::{Message, message};
use crate::base::wording::some_of;
use crate::bingo::deck::entries::EntryDeck;
use crate::bingo::deck::entry::Entry;
use crate::frame::{Color, Frame, Image, Path, Point, Rect, Size};
use crate::text::{Typesetter, Weight};

/// The smallest type on paper, in points.
pub(super) const FLOOR: f32 = 6.0;
/// Short entries are not set smaller than this for the sake of long ones.
const COMFORTABLE: f32 = 8.0;
/// How many entries of a long list decide its common size.
const SAMPLE: usize = 50;

/// How many pixels a picture needs along its longer side: 300 to the inch in a cell of this width.
pub(crate) fn picture_side(cell: f32) -> u32 {
    // The least suits a slip and the caller's screen; the most is reached only on a poster.
    ((cell * 300.0 / 72.0).ceil() as u32).clamp(360, 800)
}

/// The entries of a deck, ready for their cells.
pub(super) struct EntryCells {
    pub(super) frames: Vec<Frame>,
    /// Names the songs that are shown with their first artist only.
    pub(super) note: Option<Message>,
}

/// Draws each entry once, for a card that will be enlarged by `scale`.
pub(super) fn draw(
    deck: &EntryDeck,
    geometry: &Geometry,
    design: &Design,
    scale: f32,
    typesetter: &Typesetter,
) -> Result<EntryCells> {
    let (entries, pictures, side) = (deck.entries(), deck.has_pictures(), geometry.cell.width);
    let area = geometry.centred_cell().inset(side * 0.045 + 0.5);
    let (share, largest) = match (pictures, design.style) {
        (true, _) => (0.42, side * 0.125),
        _ if entries.iter().any(|entry| entry.detail.is_some()) => (1.0, side * 0.2),
        (false, Style::LargePrint) => (1.0, side * 0.6),
        (false, _) => (1.0, side * 0.45),
    };
    let room = |area: Rect| Size::new(area.width, area.height * share);
    let mut fitter = Fitter {
        typesetter,
        weight: design.style.weight(),
        roomy: room(if design.style == Style::LargePrint { area } else { area.inset(side * 0.025) }),
        tight: room(area),
        largest: largest.max(FLOOR / scale),
        comfortable: COMFORTABLE / scale,
        smallest: FLOOR / scale,
    };
    let worded = if pictures && !design.captions { &[] } else { entries };
    let is_long = worded.len() > 2 * SAMPLE;
    if is_long {
        fitter.settle_size(worded);
    }
    // Gathered first, so that the error is that of the earliest entry on any number of threads.
    let tried: Vec<_> = worded.par_iter().map(|entry| fitter.fit(entry)).collect();
    let (mut words, mut misfits, mut abridged) = (Vec::with_capacity(tried.len()), Vec::new(), Vec::new());
    for (entry, outcome) in worded.iter().zip(tried) {
        match outcome? {
            Outcome::Whole(fitted) => words.push(fitted),
            Outcome::Abridged(fitted) => {
                words.push(fitted);
                abridged.push(entry.text.clone());
            }
            Outcome::TooLong => misfits.push(entry.label()),
        }
    }
    if !misfits.is_empty() {
        let shorten = if pictures { "shorten the file's name" } else { "shorten the text" };
        return Err(Error::does_not_fit(format!(
            "{} cannot fit in a cell, even in {FLOOR} pt type",
            some_of(&misfits)
        ))
        .with_hint(message!(
            "{shorten}, or make the cells larger with a lower {per_sheet} or a smaller {grid}",
            per_sheet,
            grid
        )));
    }
    if !is_long {
        even_out(&mut words, fitter.roomy, fitter.comfortable, fitter.smallest);
    }
    let frames = entries.par_iter().enumerate().map(|(index, entry)| {
        let mut frame = Frame::new();
        draw_entry(&mut frame, area, entry.picture.as_ref(), words.get(index).map(|(_, fitted)| fitted));
        frame
    });
    let note = (!abridged.is_empty()).then(|| {
        message!(
            "cards have room for only the first artist of {songs}; a lower {per_sheet} makes more",
            songs = some_of(&abridged),
            per_sheet
        )
    });
    Ok(EntryCells { frames: frames.collect(), note })
}

struct Fitter<'a> {
    typesetter: &'a Typesetter,
    weight: Weight,
    /// The room for words with a pleasant margin, and with the least that keeps them off the lines.
    roomy: Size,
    tight: Size,
    largest: f32,
    comfortable: f32,
    smallest: f32,
}

enum Outcome {
    Whole((Lettering, Fitted)),
    Abridged((Lettering, Fitted)),
    TooLong,
}

impl Fitter<'_> {
    /// Takes the common size from a sample of `entries`, so that the rest need only one fitting.
    fn settle_size(&mut self, entries: &[Entry]) {
        let whole = |place: usize| match self.fit(&entries[place * entries.len() / SAMPLE]) {
            Ok(Outcome::Whole(fitted)) => Some(fitted),
            _ => None,
        };
        let mut sample: Vec<_> = (0..SAMPLE).into_par_iter().filter_map(whole).collect();
        even_out(&mut sample, self.roomy, self.comfortable, self.smallest);
        self.largest = sample.iter().map(|(_, fitted)| fitted.size()).fold(self.smallest, f32::max);
    }

    /// A long entry gives up its margin, then its size, then its bold, and a song its further artists.
    fn fit(&self, entry: &Entry) -> Result<Outcome> {
        let attempt = |artist: Option<&str>| -> Result<_> {
            for weight in [self.weight, Weight::Regular] {
                let lettering = Lettering::new(&entry.text, artist, weight, self.typesetter)?;
                let roomy = lettering.fit(self.roomy, self.largest, self.comfortable.min(self.largest));
                let tight = || lettering.fit(self.tight, self.comfortable.min(self.largest), self.smallest);
                if let Some(fitted) = roomy.or_else(tight) {
                    return Ok(Some((lettering, fitted)));
                }
            }
            Ok(None)
        };
        let artists = entry.detail.as_deref();
        if let Some(whole) = attempt(artists)? {
            return Ok(Outcome::Whole(whole));
        }
        let up_to_comma = artists.and_then(|artists| artists.split_once(", ")).map(|(first, _)| first);
        for first in entry.first_artist.as_deref().into_iter().chain(up_to_comma) {
            if let Some(abridged) = attempt(Some(&format!("{first}…")))? {
                return Ok(Outcome::Abridged(abridged));
            }
        }
        Ok(Outcome::TooLong)
    }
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
pub(super) fn draw_entry(frame: &mut Frame, mut area: Rect, picture: Option<&Image>, words: Option<&Fitted>) {
    if let Some(words) = words {
        // Whole lines, so that pictures are the same size whether or not a caption has descenders.
        let lines = (words.height() / words.size() / 1.14).ceil();
        let height =
            if picture.is_some() { (lines * 1.14 * words.size()).min(area.height) } else { area.height };
        words.draw(frame, Rect { y: area.bottom() - height, height, ..area });
        area.height -= height + words.size() * 0.15;
    }
    if let Some(picture) = picture {
        frame.image(picture.clone(), area.fit(picture.shape()));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bingo::deck::Deck;
    use crate::bingo::deck::entries::Grid;
    use crate::bingo::deck::entry::EntryList;
    use crate::frame::Content;

    fn cells(entries: Vec<Entry>, side: usize, scale: f32) -> Result<(Vec<Frame>, Rect)> {
        let lists = vec![EntryList { heading: None, entries }];
        let deck = Deck::Entries(EntryDeck::new(lists, Grid::new(side, 3, None)?, 1)?);
        let (design, typesetter) = (Design::default(), Typesetter::new());
        let geometry = Geometry::new(&deck, &design);
        Ok((
            draw(deck.entries().unwrap(), &geometry, &design, scale, &typesetter)?.frames,
            geometry.centred_cell(),
        ))
    }

    fn size(frame: &Frame) -> f32 {
        match &frame.items[0].content {
            Content::Text(run) => run.size,
            other => panic!("{other:?}"),
        }
    }

    #[test]
    fn short_and_middling_entries_share_a_size_and_only_a_long_one_shrinks() {
        // Few enough to be fitted twice, and enough to be sampled.
        for times in [8, 41] {
            let texts = ["I", "cat", "horse", "red barn", "tractor"].repeat(times);
            let texts = ["hippopotamus"].into_iter().chain(texts);
            let entries = texts.map(|text| Entry { text: text.into(), ..Entry::default() });
            let sizes: Vec<f32> = cells(entries.collect(), 5, 1.0).unwrap().0.iter().map(size).collect();
            assert!(sizes[1..].iter().all(|&size| size == sizes[1]) && sizes[0] < sizes[1], "{sizes:?}");
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::with_cases(60) })]

        #[test]
        fn words_stay_inside_their_cell_apart_and_readable(
            texts in prop::collection::vec(("[a-zÅÇW]{1,6}( [a-zÉ]{1,5}){0,4}", prop::option::of("[A-Z][a-z]{2,7}")), 21),
            side in 3..=7usize,
            scale in 1.0..2.0f32,
        ) {
            let entries = texts.into_iter().map(|(text, detail)| Entry { text, detail, ..Entry::default() });
            let (frames, cell) = cells(entries.collect(), side, scale).unwrap();
            for frame in frames {
                let (ink, room) = (frame.bounds().unwrap(), cell.inset(2.0));
                prop_assert!(ink.x > room.x && ink.y > room.y && ink.right() < room.right() && ink.bottom() < room.bottom());
                prop_assert!(size(&frame) * scale >= FLOOR - 0.001);
                let lines: Vec<Rect> = frame.items.iter().filter_map(|item| item.bounds()).collect();
                prop_assert!(lines.windows(2).all(|pair| pair[0].bottom() < pair[1].y));
            }
        }
    }
}
