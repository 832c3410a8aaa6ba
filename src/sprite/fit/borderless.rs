//! Cards with no outline, such as pips on nothing: found by their rhythm and their blank lanes.
//!
//! The ink repeats at the pitch. Of the pitches at which it does, the right one also has a seam
//! every time that cuts through nothing. A back that fills its cell may lie among such cards.

use std::cell::OnceCell;
use std::ops::Range;

use super::comb::{Comb, MIN_PITCH, plausibility};
use super::view::{View, spread};
use crate::sprite::limits::MAX_LINES;

/// Ink that is less like itself one card on has no rhythm.
const ALIKE: f64 = 0.25;

/// In a grid of cards, ink comes in the same places at least this much, along one axis or the other.
const REPEATED: f64 = 0.45;

/// The score of one line of cards, which has no rhythm to show.
const SINGLE: f64 = 0.6;

pub(super) fn find(view: &View, counts: [Option<usize>; 2]) -> Option<[Comb; 2]> {
    let inks = [Ink::new(view, 0)?, Ink::new(view, 1)?];
    let [columns, rows] = [0, 1].map(|axis| inks[axis].candidates(counts[axis]));
    let told = counts.iter().all(Option::is_some);
    let mut best: Option<(f64, [Comb; 2])> = None;
    for &(across, column) in &columns {
        for &(down, row) in &rows {
            let combs = [column, row];
            // A few blots are evenly spaced by chance too easily.
            let is_enough = column.count * row.count >= 6;
            // Typewriting lies on a grid too, but its ink comes in other places each time.
            let repeats = |axis: usize| inks[axis].correlations(combs[axis].pitch)[0] >= REPEATED;
            let is_typed = column.count > 1 && row.count > 1 && !repeats(0) && !repeats(1);
            let shape = plausibility(combs).filter(|_| is_enough && !is_typed);
            let Some(shape) = shape.or(told.then_some(0.1)) else { continue };
            let score = across * down * shape;
            if best.is_none_or(|best| score > best.0) {
                best = Some((score, combs));
            }
        }
    }
    best.map(|(_, combs)| combs)
}

/// Where the ink is along one axis.
struct Ink {
    /// For each line of pixels, a bit for each of 64 bands across it in which ink begins.
    bands: Vec<u64>,
    /// For each line of pixels, its longest unbroken stretch of ink.
    longest: Vec<f64>,
    /// From the first line with ink to the last.
    inked: Range<usize>,
    /// How much ink each line has. The root evens out plain and busy cards.
    amounts: Vec<f64>,
    /// The correlations at each shift, once they have been asked for.
    known: Vec<OnceCell<[f64; 2]>>,
    /// The picture's length on the other axis.
    breadth: f64,
}

impl Ink {
    fn new(view: &View, axis: usize) -> Option<Self> {
        let breadth = view.length(1 - axis);
        let lanes: Vec<i64> = spread(0.0, breadth.into(), 1024).collect();
        let mut bands = Vec::new();
        let mut longest = Vec::new();
        for at in 0..i64::from(view.length(axis)) {
            let mut bits = 0u64;
            let mut run = 0;
            let mut most = 0;
            for &lane in &lanes {
                // The notches between round corners are no ink, though they differ from the cards.
                let is_notch = view.background[3] == 255 && view.at(axis, at, lane)[3] < 255;
                if view.is_ink(axis, at, lane) && !is_notch {
                    // Only where a stretch of ink begins counts, or a back would drown the pips.
                    bits |= u64::from(run == 0) << (lane * 64 / i64::from(breadth));
                    run += 1;
                    most = most.max(run);
                } else {
                    run = 0;
                }
            }
            bands.push(bits);
            longest.push(f64::from(most) * f64::from(breadth) / lanes.len() as f64);
        }
        let start = bands.iter().position(|&bits| bits != 0)?;
        let end = bands.iter().rposition(|&bits| bits != 0)? + 1;
        Some(Self {
            amounts: bands.iter().map(|bits| f64::from(bits.count_ones()).sqrt()).collect(),
            known: vec![OnceCell::new(); end - start],
            inked: start..end,
            bands,
            longest,
            breadth: breadth.into(),
        })
    }

    fn length(&self) -> f64 {
        self.bands.len() as f64
    }

    /// Each way to part the ink into `count` lines, or into any number, with its score.
    fn candidates(&self, count: Option<usize>) -> Vec<(f64, Comb)> {
        let mut found = Vec::new();
        let extent = self.inked.len() as f64;
        let least = MIN_PITCH.max(extent / MAX_LINES as f64 - 1.0);
        // No card with its gutter is ten times as long as the picture is broad.
        let most = (0.75 * extent).min(10.0 * self.breadth);
        for shift in (least as usize..=most as usize).map(|shift| shift as f64) {
            let likeness = self.likeness(shift);
            if likeness < ALIKE
                || likeness <= self.likeness(shift - 1.0)
                || likeness < self.likeness(shift + 1.0)
            {
                continue;
            }
            if let Some(comb) = self.near(shift, count) {
                // The count favours the pitch over its multiples; the power, over its fractions.
                found.push((likeness * likeness * (comb.count - 1) as f64, comb));
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        found.truncate(8);
        if count.is_none_or(|count| count == 1) {
            found.push((SINGLE, Comb::between(0.0, self.length(), 1, 0.0)));
        }
        found
    }

    /// The best comb whose pitch is within a pixel of `shift`.
    fn near(&self, shift: f64, count: Option<usize>) -> Option<Comb> {
        let steps = (self.inked.len() as f64 / shift).ceil() as i32;
        let tile = self.length() / (self.length() / shift).round();
        let mut combs = Vec::new();
        // Most sheets have a whole pitch, or are divided evenly, or both: near ties go to those.
        for step in -steps..=steps {
            let pitch = shift + f64::from(step) / f64::from(steps);
            let favour = if pitch.fract() == 0.0 { 1.04 } else { 1.0 };
            combs.extend(self.placed(pitch).map(|comb| (favour, comb)));
        }
        if (tile - shift).abs() <= 1.0 + tile / 100.0 {
            let favour = if tile.fract() == 0.0 { 1.2 } else { 1.03 };
            combs.extend(self.tiled(tile).map(|comb| (favour, comb)));
        }
        combs.retain(|(_, comb)| {
            (2..=MAX_LINES).contains(&comb.count) && count.is_none_or(|count| count == comb.count)
        });
        let scored = combs.into_iter().map(|(favour, comb)| (favour * self.rhythm(comb), comb));
        scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, comb)| comb)
    }

    /// The picture's own equal parts, as far as they hold ink, if their seams are clean.
    fn tiled(&self, tile: f64) -> Option<Comb> {
        // Scaling smears a back a pixel into the next cell.
        let start = ((self.inked.start as f64 + 1.0) / tile).floor() * tile;
        let count = ((self.inked.end as f64 - 1.0 - start) / tile).ceil() as usize;
        let comb = Comb { start, size: tile, pitch: tile, count };
        self.solid_seams(comb).map(|_| comb)
    }

    /// The fewest lines at `pitch` that hold the ink, with their seams amid the widest blank lane.
    fn placed(&self, pitch: f64) -> Option<Comb> {
        let start = self.inked.start as f64;
        let extent = self.inked.len() as f64;
        let count = ((extent - 1.0) / pitch).ceil() as usize;
        let play = (count as f64 * pitch - extent).max(0.0) as usize;
        let comb = |back: usize| Comb { start: start - back as f64, size: pitch, pitch, count };
        let seams: Vec<Option<usize>> = (0..=play).map(|back| self.solid_seams(comb(back))).collect();
        let fewest = *seams.iter().flatten().min()?;
        let mut lane = 0..0;
        let mut back = 0;
        for run in seams.chunk_by(|a, b| a == b) {
            if run[0] == Some(fewest) && run.len() > lane.len() {
                lane = back..back + run.len();
            }
            back += run.len();
        }
        let gutter = (lane.len() - 1) as f64;
        let tight = Comb { size: pitch - gutter, ..comb(lane.start) };
        // Nothing shows where such a card ends, so it gets its whole cell, as far as the picture goes.
        let before = (gutter / 2.0).floor().min(tight.start).max(0.0);
        let after = (gutter - before).min(self.length() - tight.end()).floor().max(0.0);
        let before = (gutter - after).min(tight.start).max(0.0);
        Some(Comb { start: tight.start - before, size: tight.size + before + after, ..tight })
    }

    /// How many seams run between backs that fill their cells. `None` if many do, or if a seam cuts
    /// through anything else.
    fn solid_seams(&self, comb: Comb) -> Option<usize> {
        let mut solid = 0;
        for (_, at) in comb.seams() {
            let at = at.round() as usize;
            let sides = self.longest.get(at.checked_sub(1)?..=at)?;
            if sides.contains(&0.0) {
                continue;
            }
            if sides[0].max(sides[1]) < comb.pitch / 2.0 {
                return None;
            }
            solid += 1;
        }
        (solid * 3 <= comb.count).then_some(solid)
    }

    /// How alike cards are that lie 1, 2, 4 and more lines apart. The far ones pin the pitch down.
    fn rhythm(&self, comb: Comb) -> f64 {
        let steps = (0..).map(|power| 1 << power).take_while(|&step| step == 1 || step * 3 <= comb.count * 2);
        let likenesses: Vec<f64> = steps.map(|step| self.likeness(step as f64 * comb.pitch)).collect();
        likenesses.iter().sum::<f64>() / likenesses.len() as f64
    }

    /// How like itself the ink is, `shift` further on.
    fn likeness(&self, shift: f64) -> f64 {
        let [places, amounts] = self.correlations(shift);
        (places + amounts) / 2.0
    }

    /// The correlation of where the ink lies, and of how much there is, with the same `shift` further
    /// on. The amounts keep their rhythm where neighbours show different ranks.
    fn correlations(&self, shift: f64) -> [f64; 2] {
        let shift = shift.round() as usize;
        let Some(known) = self.known.get(shift) else { return [0.0; 2] };
        *known.get_or_init(|| {
            let mut places = Correlation::default();
            let mut amounts = Correlation::default();
            for at in self.inked.start..self.inked.end - shift {
                let [a, b] = [at, at + shift].map(|at| self.amounts[at]);
                let both = (self.bands[at] & self.bands[at + shift]).count_ones();
                places.add(64.0, [a * a, b * b], [a * a, b * b], both.into());
                amounts.add(1.0, [a, b], [a * a, b * b], a * b);
            }
            [places.value(), amounts.value()]
        })
    }
}

/// The running sums that give the correlation of two series.
#[derive(Default)]
struct Correlation {
    count: f64,
    sums: [f64; 2],
    squares: [f64; 2],
    products: f64,
}

impl Correlation {
    /// Takes the sums over `count` more pairs.
    fn add(&mut self, count: f64, sums: [f64; 2], squares: [f64; 2], products: f64) {
        self.count += count;
        self.products += products;
        for series in 0..2 {
            self.sums[series] += sums[series];
            self.squares[series] += squares[series];
        }
    }

    fn value(&self) -> f64 {
        let [a, b] = self.sums.map(|sum| sum / self.count);
        let spreads = [self.squares[0] / self.count - a * a, self.squares[1] / self.count - b * b];
        if spreads.iter().any(|&spread| spread < 1e-6) {
            return 0.0;
        }
        (self.products / self.count - a * b) / (spreads[0] * spreads[1]).sqrt()
    }
}
