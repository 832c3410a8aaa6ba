//! Which cells of a rough grid hold cards, and whether more cards lie beyond it.

use image::RgbaImage;

use super::comb::Comb;
use super::view::{Tone, View, corners, distance, median, rim, spread, surround};
use crate::sprite::limits::MAX_LINES;

/// A cell's x range and y range.
type Area = [(f64, f64); 2];

/// The picture, with the background that shows around the grid where its seams come out.
pub(super) fn view_around(image: &RgbaImage, combs: [Comb; 2]) -> View<'_> {
    let mut points = Vec::new();
    for axis in 0..2 {
        let comb = combs[axis];
        let other = combs[1 - axis];
        let outside = |comb: Comb| {
            let clear = comb.gutter().max(0.0) / 2.0 + 2.0;
            [comb.start - clear, comb.end() + clear - 1.0]
        };
        for along in comb.seams().map(|(end, start)| (end + start) / 2.0).chain(outside(comb)) {
            for across in outside(other) {
                points.push(
                    if axis == 0 { [along, across] } else { [across, along] }.map(|at| at.floor() as i64),
                );
            }
        }
    }
    // Without a margin, the points move in to the gutters or the notches between round corners.
    let inside = |&[x, y]: &[i64; 2]| {
        (0..image.width().into()).contains(&x) && (0..image.height().into()).contains(&y)
    };
    if points.iter().any(inside) {
        points.retain(inside);
    } else if let Some(background) = surround(image) {
        return View { image, background, noise: 0 };
    } else if let Some(view) = view_through_gaps(image, &points) {
        return view;
    }
    View::new(image, &points)
}

/// Square cards with no margin make a rim of one colour, broken only by their gutters.
fn view_through_gaps<'a>(image: &'a RgbaImage, seams: &[[i64; 2]]) -> Option<View<'a>> {
    let rim = rim(image, 1024);
    let outline = View::new(image, &rim);
    let gaps: Vec<[i64; 2]> = rim.iter().copied().filter(|&[x, y]| outline.is_ink(0, x, y)).collect();
    let at_seam =
        |[x, y]: &[i64; 2]| seams.iter().any(|seam| seam[0].abs_diff(*x).max(seam[1].abs_diff(*y)) <= 4);
    (gaps.len() >= 4 && gaps.len() * 10 < rim.len() && gaps.iter().all(at_seam))
        .then(|| View::new(image, &gaps))
}

/// Positions across the middle of a card, clear of its round corners.
pub(super) fn lanes((start, end): (f64, f64), most: usize) -> impl Iterator<Item = i64> + Clone {
    spread(start + (end - start) * 0.2, end - (end - start) * 0.2, most)
}

fn area(combs: [Comb; 2], column: usize, row: usize) -> Area {
    [combs[0].span(column), combs[1].span(row)]
}

fn inner_ink(view: &View, area: Area) -> f64 {
    view.ink_share(area.map(|(start, end)| {
        let inset = (end - start) * 0.04 + 2.0;
        (start + inset, end - inset)
    }))
}

/// Whether the picture changes at `at` on most lanes, and not as part of a long slope.
fn is_edge(view: &View, axis: usize, at: i64, lanes: &[i64]) -> bool {
    let step = |at: i64, lane: i64| distance(view.at(axis, at - 1, lane), view.at(axis, at, lane));
    let sharp = |&&lane: &&i64| {
        let here = step(at, lane);
        here >= 8 && here / 2 >= [-7, -4, 4, 7].into_iter().map(|by| step(at + by, lane)).fold(255, u8::min)
    };
    lanes.iter().filter(sharp).count() * 10 >= lanes.len() * 7
}

/// Whether there is an edge on each side of the area, within `reach`. The picture's own counts.
fn is_outlined(view: &View, area: Area, reach: [i64; 2]) -> bool {
    (0..2).all(|axis| {
        let lanes: Vec<i64> = lanes(area[1 - axis], 15).collect();
        [area[axis].0, area[axis].1].map(|side| side.round() as i64).into_iter().all(|side| {
            let mut near = side - reach[axis]..=side + reach[axis];
            let length = i64::from(view.length(axis));
            near.any(|at| at == 0 || at == length || is_edge(view, axis, at, &lanes))
        })
    })
}

/// Whether each cell holds a card, row by row.
pub(super) fn filled(view: &View, combs: [Comb; 2]) -> Vec<bool> {
    let areas =
        (0..combs[1].count).flat_map(|row| (0..combs[0].count).map(move |column| area(combs, column, row)));
    let inks: Vec<f64> = areas.clone().map(|area| inner_ink(view, area)).collect();
    // Cards that differ from the background all over cannot be confused with a stray mark.
    let solid = median(inks.iter().copied().filter(|&ink| ink > 0.0)) > 0.8;
    let apart = combs.iter().all(|comb| comb.count == 1 || comb.gutter() > comb.reach() as f64);
    let holds_card = |(area, ink): (Area, f64)| {
        let outlined = || is_outlined(view, area, combs.map(|comb| comb.reach()));
        ink > if solid { 0.25 } else { 0.002 } || ((apart || ink > 0.01) && outlined())
    };
    let mut filled: Vec<bool> = areas.clone().zip(inks).map(holds_card).collect();

    // Square cards that fill the picture hide its background, which may then be misjudged.
    let flats: Vec<Option<Tone>> = areas.map(|area| flat_tone(view, area)).collect();
    let plain_cards = flats.iter().flatten().count() == flats.len();
    for (filled, tone) in filled.iter_mut().zip(flats).filter_map(|(filled, tone)| Some((filled, tone?))) {
        let is_corner = corners(view.image).iter().any(|&corner| distance(corner, tone) < 8);
        *filled = match () {
            _ if tone[3] == 0 => *filled && apart,
            // A strip is not left with a cell to spare: a flat one at its end is a plain back.
            _ if is_strip(combs) && !plain_cards && distance(tone, [255; 4]) >= 24 => {
                distance(tone, view.background) >= 12 + view.noise
            }
            _ if plain_cards => *filled || combs.iter().all(|comb| comb.start < 1.5 && comb.gutter() < 1.5),
            _ => *filled && (!is_corner || (apart && distance(tone, view.background) < 24)),
        };
    }
    filled
}

/// Whether the cards are one long line.
fn is_strip(combs: [Comb; 2]) -> bool {
    let counts = combs.map(|comb| comb.count);
    counts.contains(&1) && counts[0] * counts[1] >= 4
}

/// The colour within a cell, if it has only one.
fn flat_tone(view: &View, area: Area) -> Option<Tone> {
    let [x, y] = area.map(|(start, end)| (start + end) as i64 / 2);
    let tone = view.at(0, x, y);
    (inner_ink(&View { background: tone, ..*view }, area) == 0.0).then_some(tone)
}

/// Whether the grid is mostly cards, each with four sides. Edges that only line up in their sums,
/// as those of a building do, fail here.
pub(super) fn are_cards(view: &View, combs: [Comb; 2]) -> bool {
    let filled = filled(view, combs);
    let columns = combs[0].count;
    let cards = (0..filled.len())
        .filter(|&index| filled[index])
        .map(|index| area(combs, index % columns, index / columns));
    let outlined =
        cards.clone().filter(|&area| is_outlined(view, area, combs.map(|comb| comb.reach()))).count();
    outlined >= 2 && outlined * 3 >= cards.count() * 2 && outlined * 3 >= filled.len()
}

/// Adds the lines with too few cards to have shown in the edges, such as a row of two jokers.
pub(super) fn grow(view: &View, combs: &mut [Comb; 2]) {
    for axis in [1, 0, 1] {
        for forwards in [true, false] {
            while let Some(grown) = with_another_line(view, *combs, axis, forwards) {
                combs[axis] = grown;
            }
        }
    }
}

fn with_another_line(view: &View, combs: [Comb; 2], axis: usize, forwards: bool) -> Option<Comb> {
    let comb = combs[axis];
    let reach = combs[axis].reach();
    // A single line has no pitch yet, so every gutter is tried.
    let gutters = if comb.count == 1 { 0..=(comb.size * 0.6) as i64 } else { 0..=0 };
    let mut grown = gutters.step_by(reach as usize / 2).map(|gutter| {
        let pitch = comb.pitch + gutter as f64;
        Comb {
            start: if forwards { comb.start } else { comb.start - pitch },
            pitch,
            count: comb.count + 1,
            ..comb
        }
    });
    grown.find(|&grown| {
        let mut combs = combs;
        let line = if forwards { comb.count } else { 0 };
        combs[axis] = grown;
        let holds_card = |other: usize| {
            let area = if axis == 0 { area(combs, line, other) } else { area(combs, other, line) };
            let ink = inner_ink(view, area);
            let outlined = is_outlined(view, area, combs.map(|comb| comb.reach()));
            // The back at the end of a strip need not have the outline of the faces.
            let is_plain = || flat_tone(view, area).is_some_and(|tone| distance(tone, view.background) >= 12);
            (outlined && ink > 0.002) || (is_strip(combs) && (ink > 0.5 || is_plain()))
        };
        grown.count <= MAX_LINES
            && grown.start >= -reach as f64
            && grown.end() <= f64::from(view.length(axis)) + reach as f64
            && (0..combs[1 - axis].count).any(holds_card)
    })
}

/// The combs without their empty outer lines, unless there is no card at all.
pub(super) fn trimmed(view: &View, mut combs: [Comb; 2]) -> Option<[Comb; 2]> {
    let filled = filled(view, combs);
    let columns = combs[0].count;
    for (axis, comb) in combs.iter_mut().enumerate() {
        let cards = (0..filled.len()).filter(|&index| filled[index]);
        let lines = cards.map(|index| [index % columns, index / columns][axis]);
        let (first, last) = (lines.clone().min()?, lines.max()?);
        *comb = Comb { start: comb.span(first).0, count: last - first + 1, ..*comb };
    }
    Some(combs)
}
