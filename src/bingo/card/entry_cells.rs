//! Words and pictures in the cells of a card. Each entry becomes one frame, centred on its origin.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::abridging::{bare_titles, shared_starts};
use super::design::Design;
use super::fitter::{Fit, Fitter, Loss};
use super::geometry::Geometry;
use super::lettering::{Fitted, cap, even_out};
use super::style::Style;
use crate::base::error::{Error, Result};
use crate::base::message::{Message, message};
use crate::base::wording::some_of;
use crate::bingo::deck::entries::EntryDeck;
use crate::bingo::deck::entry::Entry;
use crate::frame::{Color, Frame, Illustration, Path, Point, Rect, Size};
use crate::text::Typesetter;

/// The smallest type on paper, in points.
pub(super) const FLOOR: f32 = 6.0;
/// Short entries are not set smaller than this for the sake of long ones.
const COMFORTABLE: f32 = 8.0;
/// A theme breaks a word before it sets it smaller than this, unless the cell is small.
const AMPLE: f32 = 12.05;
/// How many entries of a long list decide its common size.
const SAMPLE: usize = 50;

/// How many pixels a picture needs along its longer side: 300 to the inch in a cell of this width.
pub(crate) fn picture_side(cell: f32) -> u32 {
    // The least suits a slip and the caller's screen; the most is reached only on a poster.
    ((cell * 300.0 / 72.0).ceil() as u32).clamp(360, 800)
}

/// How far entries may be changed to fit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Leeway {
    /// They only shrink. Jobs that have been printed so must keep their look.
    Shrinking,
    /// Words break, and at last an entry is cut short.
    Breaking,
    /// As [`Self::Breaking`], with short words as large as they can be beside long ones.
    Generous,
}

/// The entries of a deck, ready for their cells.
#[derive(Default)]
pub(super) struct EntryCells {
    pub(super) frames: Vec<Frame>,
    /// What entries have given up, short of their endings.
    pub(super) notes: Vec<Message>,
    /// The entries that end in an ellipsis.
    pub(super) cut_short: Vec<String>,
}

/// Draws each entry once, for a card that will be enlarged by `scale`.
pub(super) fn draw(
    deck: &EntryDeck,
    geometry: &Geometry,
    design: &Design,
    (scale, leeway): (f32, Leeway),
    typesetter: &Typesetter,
) -> Result<EntryCells> {
    let entries = deck.entries();
    let cell = geometry.centred_cell();
    let side = cell.width.min(cell.height * 1.25);
    let area = cell.inset(side * 0.045 + 0.5);
    let margin = match leeway {
        _ if design.style == Style::LargePrint => 0.0,
        Leeway::Generous => side * 0.06,
        _ => side * 0.025,
    };
    let fitter = |share: f32, largest: f32| {
        let room = |area: Rect| Size::new(area.width, area.height * share);
        let ample = if leeway == Leeway::Generous { (AMPLE / scale).min(side * 0.175) } else { 0.0 };
        Fitter {
            typesetter,
            design,
            weight: design.cell_weight(),
            roomy: room(area.inset(margin)),
            tight: room(area),
            largest: largest.max(FLOOR / scale),
            ample: ample.max(COMFORTABLE / scale),
            comfortable: COMFORTABLE / scale,
            smallest: FLOOR / scale,
        }
    };
    let largest = match design.style {
        _ if entries.iter().any(|entry| entry.detail.is_some()) => side * 0.2,
        Style::LargePrint => side * 0.6,
        _ if leeway == Leeway::Generous && entries.iter().any(|entry| entry.text.chars().count() > 4) => {
            side * 0.24
        }
        _ => side * 0.45,
    };
    let mut fits: Vec<Option<Fit>> = entries.iter().map(|_| None).collect();
    for (has_picture, fitter) in [(false, fitter(1.0, largest)), (true, fitter(0.42, side * 0.125))] {
        let is_worded = |&index: &usize| {
            entries[index].picture.is_some() == has_picture && (!has_picture || design.captions)
        };
        let chosen: Vec<usize> = (0..entries.len()).filter(is_worded).collect();
        for (index, fit) in chosen.iter().zip(fit_all(entries, &chosen, fitter, leeway)?) {
            fits[*index] = Some(fit);
        }
    }
    let frames = entries.par_iter().zip(&fits).map(|(entry, fit)| {
        let words = fit.as_ref().map(|fit| &fit.words);
        // Emoji on their own are pictures.
        let enlarged = words.filter(|(lettering, _)| entry.picture.is_none() && lettering.is_pictures());
        let enlarged =
            enlarged.and_then(|(lettering, fitted)| lettering.fit(area.size(), side * 0.68, fitted.size()));
        let mut frame = Frame::new();
        let words = enlarged.as_ref().or(words.map(|(_, fitted)| fitted));
        draw_entry(&mut frame, area, entry.picture.as_ref(), words, design.cell_ink.unwrap_or(Color::BLACK));
        frame
    });
    let having = |loss: Loss| -> Vec<String> {
        let has = |fit: &Option<Fit>| fit.as_ref().is_some_and(|fit| fit.losses.contains(&loss));
        entries.iter().zip(&fits).filter(|(_, fit)| has(fit)).map(|(entry, _)| entry.text.clone()).collect()
    };
    let note = |loss: Loss, words: fn(String) -> Message| {
        Some(having(loss)).filter(|texts| !texts.is_empty()).map(|texts| words(some_of(&texts)))
    };
    let notes = [
        note(Loss::Release, |songs| format!("cards leave out what follows the title of {songs}").into()),
        note(Loss::Break, |texts| {
            message!(
                "cards hyphenate or break a word of {texts}, by the rules of {lang}; \
                 a lower {per_sheet} or a smaller {grid} leaves more whole",
                texts = texts,
                lang,
                per_sheet,
                grid
            )
        }),
        note(Loss::FurtherArtists, |songs| {
            message!(
                "cards have room for only the first artist of {songs}; a lower {per_sheet} makes more",
                songs = songs,
                per_sheet
            )
        }),
    ];
    let notes = notes.into_iter().flatten().collect();
    Ok(EntryCells { frames: frames.collect(), notes, cut_short: having(Loss::Ending) })
}

/// Fits the `chosen` ones of `all`, at sizes that look even together.
fn fit_all(all: &[Entry], chosen: &[usize], mut fitter: Fitter, leeway: Leeway) -> Result<Vec<Fit>> {
    if chosen.is_empty() {
        return Ok(Vec::new());
    }
    let bare = if leeway == Leeway::Shrinking { Vec::new() } else { bare_titles(all) };
    let fit = |fitter: &Fitter, index: usize| match leeway {
        Leeway::Shrinking => fitter.unbroken(&all[index]),
        _ => fitter.broken(&all[index], bare[index]),
    };
    let even = |fits: &mut [Fit], fitter: &Fitter| {
        let mut words: Vec<_> = fits.iter_mut().map(|fit| &mut fit.words).collect();
        match leeway {
            Leeway::Generous => cap(&mut words, fitter.roomy, 1.6 * fitter.ample, fitter.smallest),
            _ => even_out(&mut words, fitter.roomy, fitter.comfortable, fitter.smallest),
        }
    };
    // A long list takes its common size from a sample, so that the rest need only one fitting.
    let is_long = chosen.len() > 2 * SAMPLE;
    if is_long {
        let whole = |place: usize| {
            fit(&fitter, chosen[place * chosen.len() / SAMPLE]).ok()?.filter(|fit| fit.losses.is_empty())
        };
        let mut sample: Vec<Fit> = (0..SAMPLE).into_par_iter().filter_map(whole).collect();
        even(&mut sample, &fitter);
        fitter.largest = sample.iter().map(|fit| fit.words.1.size()).fold(fitter.smallest, f32::max);
    }
    // Gathered first, so that the error is that of the earliest entry on any number of threads.
    let tried: Vec<_> = chosen.par_iter().map(|&index| fit(&fitter, index)).collect();
    let mut tried: Vec<Option<Fit>> = tried.into_iter().collect::<Result<_>>()?;
    let misfits: Vec<usize> = (0..chosen.len()).filter(|&place| tried[place].is_none()).collect();
    if leeway != Leeway::Shrinking && !misfits.is_empty() {
        let indices: Vec<usize> = misfits.iter().map(|&place| chosen[place]).collect();
        for (&place, fit) in misfits.iter().zip(cut_short(all, &bare, &indices, &fitter)?) {
            tried[place] = fit;
        }
    }
    let left = misfits.iter().filter(|&&place| tried[place].is_none());
    let left: Vec<String> = left.map(|&place| all[chosen[place]].label()).collect();
    if !left.is_empty() {
        return Err(too_long(
            &left,
            message!("make the cells larger with a lower {per_sheet} or a smaller {grid}", per_sheet, grid),
        ));
    }
    let mut fits: Vec<Fit> = tried.into_iter().flatten().collect();
    if !is_long {
        even(&mut fits, &fitter);
    }
    Ok(fits)
}

/// The error for entries that cannot be shown whole.
pub(crate) fn too_long(labels: &[String], way_out: Message) -> Error {
    Error::does_not_fit(format!("{} cannot fit in a cell, even in {FLOOR} pt type", some_of(labels)))
        .with_hint(message!("shorten the text, or {way_out}", way_out = way_out))
}

/// As much as fits of each of the `misfits` among `all`. Any that would look alike gain their numbers
/// on the call sheet.
fn cut_short(
    all: &[Entry],
    bare: &[Option<&str>],
    misfits: &[usize],
    fitter: &Fitter,
) -> Result<Vec<Option<Fit>>> {
    let texts: Vec<&str> = all.iter().zip(bare).map(|(entry, bare)| bare.unwrap_or(&entry.text)).collect();
    let shared = shared_starts(&texts);
    let cut = |index: usize, suffix: &str| {
        fitter.cut_short((texts[index], all[index].detail.as_deref()), shared[index], suffix)
    };
    let first: Vec<_> = misfits.par_iter().map(|&index| cut(index, "")).collect();
    let first: Vec<Option<(Fit, String)>> = first.into_iter().collect::<Result<_>>()?;
    let whole =
        all.iter().map(|entry| format!("{}\n{}", entry.text, entry.detail.as_deref().unwrap_or_default()));
    let mut uses: FxHashMap<String, usize> = FxHashMap::default();
    for shown in whole.chain(first.iter().flatten().map(|(_, shown)| shown.clone())) {
        *uses.entry(shown).or_default() += 1;
    }
    let distinct = |(&index, cut_once): (&usize, Option<(Fit, String)>)| match cut_once {
        Some((_, shown)) if uses[&shown] > 1 => {
            Ok(cut(index, &format!(" ({})", index + 1))?.map(|(fit, _)| fit))
        }
        other => Ok(other.map(|(fit, _)| fit)),
    };
    let fits: Vec<_> = misfits.par_iter().zip(first).map(distinct).collect();
    fits.into_iter().collect()
}

/// The star of a picture, in the corner of its cell.
pub(super) fn badge(geometry: &Geometry, style: Style) -> Frame {
    let cell = geometry.centred_cell();
    let radius = cell.width * 0.15;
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
    picture: Option<&Illustration>,
    words: Option<&Fitted>,
    ink: Color,
) {
    if let Some(words) = words {
        // Whole lines, so that pictures are the same size whether or not a caption has descenders.
        let lines = (words.height() / words.size() / 1.14).ceil();
        let height =
            if picture.is_some() { (lines * 1.14 * words.size()).min(area.height) } else { area.height };
        words.draw(frame, Rect { y: area.bottom() - height, height, ..area }, ink);
        area.height -= height + words.size() * 0.15;
    }
    if let Some(picture) = picture {
        picture.draw(frame, area);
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
        let design = Design::default();
        let typesetter = Typesetter::new();
        let geometry = Geometry::new(&deck, &design);
        Ok((
            draw(deck.entries().unwrap(), &geometry, &design, (scale, Leeway::Shrinking), &typesetter)?
                .frames,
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
                let ink = frame.bounds().unwrap();
                let room = cell.inset(2.0);
                prop_assert!(ink.x > room.x && ink.y > room.y && ink.right() < room.right() && ink.bottom() < room.bottom());
                prop_assert!(size(&frame) * scale >= FLOOR - 0.001);
                let lines: Vec<Rect> = frame.items.iter().filter_map(|item| item.bounds()).collect();
                prop_assert!(lines.windows(2).all(|pair| pair[0].bottom() < pair[1].y));
            }
        }
    }
}
