//! Cards with no outline, such as pips on nothing: found by their blank lanes and their rhythm.

use super::MAX_LINES;
use super::comb::{Comb, MIN_PITCH, part, plausibility};
use super::view::{View, spread};

pub(super) fn find(view: &View, counts: [Option<usize>; 2]) -> Option<[Comb; 2]> {
    let combs = [along(view, 0, counts[0])?, along(view, 1, counts[1])?];
    // A few blots are evenly spaced by chance too easily.
    let told = counts.iter().all(Option::is_some);
    (told || (plausibility(combs).is_some() && combs[0].count * combs[1].count >= 6)).then_some(combs)
}

fn along(view: &View, axis: usize, count: Option<usize>) -> Option<Comb> {
    let (length, lanes) = (view.length(axis), spread(0.0, view.length(1 - axis).into(), 1024));
    // For each line of pixels, a bit for each of 64 bands across it that holds ink.
    let bands = |at: u32| {
        // The notches between round corners are no ink, though they differ from the cards.
        let is_notch = |lane: i64| view.background[3] == 255 && view.at(axis, at.into(), lane)[3] < 255;
        let inked = lanes.clone().filter(|&lane| view.is_ink(axis, at.into(), lane) && !is_notch(lane));
        inked.fold(0, |bands, lane| bands | 1 << (lane * 64 / i64::from(view.length(1 - axis))))
    };
    let ink: Vec<u64> = (0..length).map(bands).collect();
    let start = ink.iter().position(|&ink| ink != 0)? as f64;
    let end = ink.iter().rposition(|&ink| ink != 0)? as f64 + 1.0;
    let mut best: Option<(f64, Comb)> = None;
    for count in count.map_or(2..=MAX_LINES, |count| count.max(2)..=count) {
        let share = (end - start) / count as f64;
        for gutter in (1..=share as usize).step_by(1 + share as usize / 200) {
            let comb = Comb::between(start, end, count, gutter as f64);
            let blank = |(from, to): (f64, f64)| {
                let middle = (from + to) / 2.0;
                let half = ((to - from) / 4.0).max(0.5);
                part(&ink, middle - half, middle + half).iter().all(|&ink| ink == 0)
            };
            if comb.pitch >= MIN_PITCH && comb.seams().all(blank) {
                let likeness = likeness(part(&ink, start, end), comb.pitch);
                let score = likeness * likeness * likeness * count as f64;
                if likeness > 0.4 && best.is_none_or(|best| score > best.0) {
                    best = Some((score, comb));
                }
            }
        }
    }
    let length = f64::from(length);
    let Some((_, comb)) = best else {
        return count.is_none_or(|count| count == 1).then_some(Comb::between(0.0, length, 1, 0.0));
    };
    // Nothing shows where such a card ends, so it gets its whole cell.
    let tiles = (length / comb.pitch).round();
    let tile = length / tiles;
    let first = (start / tile).floor() * tile;
    let parts = |line: usize| {
        part(&ink, first + line as f64 * tile - 1.0, first + line as f64 * tile + 1.0).contains(&0)
    };
    let tiled = (tile - comb.pitch).abs() <= 1.0 + tile / 100.0 && (1..comb.count).all(parts);
    Some(if tiled && end <= first + tile * comb.count as f64 + 0.5 {
        Comb { start: first, size: tile, pitch: tile, ..comb }
    } else {
        let room = (comb.gutter() / 2.0).min(start).min(length - end).floor();
        Comb { start: start - room, size: comb.size + 2.0 * room, ..comb }
    })
}

/// The correlation of the bits with themselves, `shift` further on.
fn likeness(ink: &[u64], shift: f64) -> f64 {
    let later = ink.get(shift.round() as usize..).unwrap_or_default();
    let all = 64.0 * later.len() as f64;
    let share = |bits: fn(u64, u64) -> u64| {
        ink.iter().zip(later).map(|(&a, &b)| f64::from(bits(a, b).count_ones())).sum::<f64>() / all
    };
    let (a, b, both) = (share(|a, _| a), share(|_, b| b), share(|a, b| a & b));
    let scale = a * (1.0 - a) * b * (1.0 - b);
    if scale > 0.0 { (both - a * b) / scale.sqrt() } else { 0.0 }
}
