//! The rough grid: on each axis, the evenly spaced comb whose teeth best meet the long edges.
//!
//! If a sheet's first edge is at `a` and its last at `b`, the same two edges come again at
//! `a + k * pitch` and `b - k * pitch`, whatever borders, shadows and gutters lie between. So the
//! search is over a few choices of `a` and `b`, the count and the gutter.

use super::edges::Edges;
use super::view::{median, quantile};
use crate::sprite::limits::MAX_LINES;

/// Closer lines than this are a texture, not cards.
pub(super) const MIN_PITCH: f64 = 8.0;

/// How many edges at each end are tried as the outermost. The rest may be a frame or a caption.
const ENDS: usize = 6;

/// Evenly spaced lines of cards on one axis.
#[derive(Debug, Clone, Copy)]
pub(super) struct Comb {
    pub(super) start: f64,
    pub(super) size: f64,
    pub(super) pitch: f64,
    pub(super) count: usize,
}

impl Comb {
    /// `count` lines from `start` to `end`.
    pub(super) fn between(start: f64, end: f64, count: usize, gutter: f64) -> Self {
        let pitch = (end - start + gutter) / count as f64;
        Self { start, size: pitch - gutter, pitch, count }
    }

    pub(super) fn span(&self, line: usize) -> (f64, f64) {
        let start = self.start + line as f64 * self.pitch;
        (start, start + self.size)
    }

    pub(super) fn end(&self) -> f64 {
        self.span(self.count - 1).1
    }

    pub(super) fn gutter(&self) -> f64 {
        self.pitch - self.size
    }

    /// The two edges of each gap between lines.
    pub(super) fn seams(self) -> impl Iterator<Item = (f64, f64)> {
        (1..self.count).map(move |line| (self.span(line - 1).1, self.span(line).0))
    }

    /// How far a card may be from where the comb has it.
    pub(super) fn reach(&self) -> i64 {
        2 + (self.pitch / 40.0) as i64
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    comb: Comb,
    score: f64,
    /// The share of its seams that no edge crosses.
    open: f64,
}

/// The best pair of combs, with the given `counts` if there are any.
pub(super) fn find(edges: &[Edges; 2], counts: [Option<usize>; 2]) -> Option<[Comb; 2]> {
    let [columns, rows] = [0, 1].map(|axis| Search::new(&edges[axis]).candidates(counts[axis]));
    let told = counts.iter().all(Option::is_some);
    let parted = [&columns, &rows].map(|candidates| {
        let best = candidates.iter().max_by(|a, b| a.score.total_cmp(&b.score));
        best.is_some_and(|best| best.open > 0.9 && best.comb.gutter() >= 1.0)
    });
    let pairs = columns.iter().flat_map(|&column| rows.iter().map(move |&row| [column, row]));
    let scored = pairs.filter_map(|pair| {
        let combs = pair.map(|candidate| candidate.comb);
        let shape = if told { 1.0 } else { plausibility(combs)? };
        // Where gutters part the cards one way, a line through them all is a domino's, not a seam.
        let halved = |axis: usize| parted[1 - axis] && combs[axis].count == 2 && pair[axis].open == 0.0;
        let doubt = if halved(0) || halved(1) { 0.1 } else { 1.0 };
        let long = (0..2).all(|axis| is_long(&edges[axis], combs[axis], combs[1 - axis]));
        long.then_some((pair[0].score * pair[1].score * shape * doubt, combs))
    });
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, combs)| combs)
}

/// How much like a sheet of cards the combs are shaped, if at all.
pub(super) fn plausibility([columns, rows]: [Comb; 2]) -> Option<f64> {
    let aspect = (columns.size / rows.size).max(rows.size / columns.size);
    // A single line is also what is left when the seams of an axis are missed, so it must look right.
    let limit = if columns.count.min(rows.count) == 1 { 2.3 } else { 4.0 };
    (columns.count * rows.count > 1 && aspect <= limit).then_some(if aspect > 2.3 { 0.4 } else { 1.0 })
}

/// Whether the seams run along much of the cards, and are not just the best of a poor lot.
fn is_long(edges: &Edges, comb: Comb, other: Comb) -> bool {
    let reach = comb.reach() as f64;
    let longest =
        |at: f64| part(&edges.upright, at - reach, at + reach + 1.0).iter().copied().fold(0.0, f64::max);
    let typical = median(comb.seams().map(|(end, start)| longest(end).max(longest(start))));
    let needed = if comb.count * other.count < 6 { 0.5 } else { 0.25 };
    comb.count == 1 || typical >= needed * other.size * other.count as f64
}

/// The values from `from` to `to`, as far as there are any.
pub(super) fn part<T>(values: &[T], from: f64, to: f64) -> &[T] {
    let to = (to.round() as usize).min(values.len());
    &values[(from.round() as usize).min(to)..to]
}

struct Search<'a> {
    crossing: &'a [f64],
    /// The sum of `crossing` before each position.
    crossed: Vec<f64>,
    /// The upright edges, from 0 to 1.
    strength: Vec<f64>,
    /// Where the strong ones are.
    peaks: Vec<f64>,
    /// How many edges cross a plain part of a card.
    plain: f64,
}

impl<'a> Search<'a> {
    fn new(Edges { upright, crossing }: &'a Edges) -> Self {
        // The longest edge may be a ruled line, or be in the only full column: leave some room.
        let full = 0.7 * upright.iter().copied().fold(1.0, f64::max);
        let is_peak = |&at: &usize| {
            let beside = |at: usize| upright.get(at).copied().unwrap_or(0.0);
            upright[at] >= 0.55 * full
                && upright[at] > beside(at.wrapping_sub(1))
                && upright[at] >= beside(at + 1)
        };
        let sums = crossing.iter().scan(0.0, |sum, value| {
            *sum += value;
            Some(*sum)
        });
        Self {
            crossing,
            crossed: [0.0].into_iter().chain(sums).collect(),
            strength: upright.iter().map(|length| (length / full).min(1.0)).collect(),
            peaks: (0..upright.len()).filter(is_peak).map(|at| at as f64).collect(),
            plain: quantile(crossing.iter().copied().filter(|&count| count > 0.0), 0.3),
        }
    }

    fn length(&self) -> f64 {
        self.crossing.len() as f64
    }

    /// The share of all crossings that lie between two positions.
    fn coverage(&self, from: f64, to: f64) -> f64 {
        let before = |at: f64| self.crossed[(at as usize).min(self.crossing.len())];
        let all = before(self.length());
        if all > 0.0 { (before(to) - before(from)) / all } else { (to - from) / self.length() }
    }

    /// The best comb for each count that has one.
    fn candidates(&self, count: Option<usize>) -> Vec<Candidate> {
        let counts = count.map_or(2..=MAX_LINES, |count| count.max(2)..=count);
        let mut found: Vec<Candidate> = counts.filter_map(|count| self.best(count)).collect();
        let best = found.iter().copied().max_by(|a, b| a.score.total_cmp(&b.score));
        if let Some(best) = best {
            // The best comb is not passed over for a multiple of it that gives a nicer shape.
            found.retain(|other| other.score >= 0.4 * best.score && other.comb.pitch < 1.5 * best.comb.pitch);
        }
        if count.is_none_or(|count| count == 1) && best.is_none_or(|best| best.score < 3.0) {
            found.extend(self.singles());
        }
        found
    }

    /// One line of cards: between the outermost edges, or out to the picture's where cards go on.
    fn singles(&self) -> impl Iterator<Item = Candidate> {
        let (first, last) = (self.peaks.first().copied(), self.peaks.last().copied());
        let typical = |from, to| median(part(self.crossing, from, to).iter().copied());
        let most = quantile(self.crossing.iter().copied(), 0.8);
        let start = first.filter(|&first| typical(0.0, first) < 0.4 * most).unwrap_or(0.0);
        let end = last.filter(|&last| last > start && typical(last, self.length()) < 0.4 * most);
        let comb = Comb::between(start, end.unwrap_or(self.length()), 1, 0.0);
        // What goes on may instead be a second, sparse line.
        let tight = first
            .zip(last)
            .filter(|(first, last)| last > first)
            .map(|(first, last)| Comb::between(first, last, 1, 0.0));
        [(Some(comb), 0.5), (tight, 0.1)]
            .into_iter()
            .filter_map(|(comb, score)| Some(Candidate { comb: comb?, score, open: 0.0 }))
    }

    fn best(&self, count: usize) -> Option<Candidate> {
        let (&first, &last) = (self.peaks.first()?, self.peaks.last()?);
        if self.length() / (count as f64) < MIN_PITCH {
            return None;
        }
        let slack = 1 + ((last - first) / count as f64 / 60.0) as usize;
        let near = self.widened(slack);
        let mut best: Option<Candidate> = None;
        // A card can end with the picture, and show no edge there, unless a margin lies between.
        let flush = |from: f64, to: f64| {
            to - from <= 3.0 * slack as f64
                || part(self.crossing, from + 1.0, to - 1.0).iter().any(|&count| count >= self.plain / 2.0)
        };
        let (low, high) =
            (flush(0.0, first).then_some(0.0), flush(last, self.length()).then_some(self.length()));
        for start in self.peaks.iter().copied().take(ENDS).chain(low) {
            for end in self.peaks.iter().copied().rev().take(ENDS).chain(high) {
                let coverage = self.coverage(start, end);
                let share = (end - start) / count as f64;
                if coverage < 0.5 || share < MIN_PITCH - 2.0 {
                    continue;
                }
                // A comb meets this much by chance, which on a busy picture is a lot.
                let within = part(&near, start, end);
                let chance = (within.iter().sum::<f64>() / within.len() as f64).min(0.9);
                // An edge that was seen is better evidence than the end of the picture.
                let seen = |is_seen: bool| if is_seen { 1.0 } else { 0.9 };
                let weight = coverage * coverage * seen(start >= first) * seen(end <= last);
                // Cards that share a border overlap by its width.
                let gutters = (-2 - (share / 30.0) as i64..=(share * 1.2) as i64).step_by(slack.div_ceil(2));
                for comb in gutters.map(|gutter| Comb::between(start, end, count, gutter as f64)) {
                    let Some(met) = met(comb, &near, chance) else { continue };
                    // The count favours the pitch over its multiples; the power, over its fractions.
                    let overlap = 1.0 + 0.02 * comb.gutter().clamp(-4.0, 0.0);
                    let score = count as f64 * met * met * met * met * weight * overlap;
                    let beats = |score: f64| best.is_none_or(|best| score > best.score);
                    if beats(score) {
                        let candidate = self.judge(comb, score);
                        best = if beats(candidate.score) { Some(candidate) } else { best };
                    }
                }
            }
        }
        best
    }

    /// The strength of the best edge within `slack` of each position, a little less if it is off.
    fn widened(&self, slack: usize) -> Vec<f64> {
        let mut near = self.strength.clone();
        for (at, &strength) in self.strength.iter().enumerate().filter(|(_, strength)| **strength > 0.0) {
            let from = at.saturating_sub(slack);
            for (value, other) in near[from..].iter_mut().zip(from..=at + slack) {
                *value = value.max(strength * (1.0 - 0.08 * at.abs_diff(other) as f64 / slack as f64));
            }
        }
        near
    }

    /// Marks down a comb that takes gutters for cards, cards for gutters, or lines on cards for seams.
    fn judge(&self, comb: Comb, score: f64) -> Candidate {
        let least = |(end, start): (f64, f64)| {
            let seam = part(self.crossing, end.min(start) - 2.0, end.max(start) + 2.0);
            seam.windows(2).map(|pair| pair[0].max(pair[1])).fold(f64::MAX, f64::min)
        };
        let crossed: Vec<f64> = comb.seams().map(|seam| least(seam) / self.plain.max(1.0)).collect();
        let open = crossed.iter().filter(|&&crossed| crossed < 0.3).count() as f64 / crossed.len() as f64;
        let splits_cards = |parts: usize| {
            let is_real = |seam: usize| (seam + 1).is_multiple_of(parts);
            let agrees =
                |(seam, &crossed): (usize, &f64)| if is_real(seam) { crossed < 0.1 } else { crossed > 0.4 };
            comb.count > parts && crossed.iter().enumerate().all(agrees)
        };
        let clear = comb.reach() as f64;
        let in_gutters: f64 = comb
            .seams()
            .map(|(end, start)| self.coverage(end + clear, (start - clear).max(end + clear)))
            .sum();
        let gutters = (comb.gutter() - 2.0 * clear) * crossed.len() as f64 / (comb.end() - comb.start);
        let skips_cards = gutters > 0.05 && in_gutters > 0.5 * gutters;
        let mixed = if (2..=8).any(splits_cards) || skips_cards { 0.15 } else { 1.0 };
        let holds_cards = |&line: &usize| {
            let (start, end) = comb.span(line);
            self.coverage(start + comb.size / 4.0, end - comb.size / 4.0) * comb.count as f64 > 0.03
        };
        let held = (0..comb.count).filter(holds_cards).count() as f64 / comb.count as f64;
        Candidate { comb, score: score * mixed * held * held, open }
    }
}

/// How well the teeth meet edges, from 0 (as by chance) to 1, unless too many meet none.
fn met(comb: Comb, near: &[f64], chance: f64) -> Option<f64> {
    if comb.pitch < MIN_PITCH || comb.size < 0.4 * comb.pitch {
        return None;
    }
    let teeth = 2 * (comb.count - 1);
    let mut sum = 0.0;
    let mut missed = 0;
    for at in comb.seams().flat_map(|(end, start)| [end, start]) {
        let tooth = (near.get((at + 0.5) as usize)? - chance) / (1.0 - chance);
        sum += tooth;
        missed += usize::from(tooth < 0.2);
        // A whole line of the sheet may be empty.
        if missed * 3 > teeth {
            return None;
        }
    }
    Some(sum / teeth as f64).filter(|&met| met >= 0.45)
}
