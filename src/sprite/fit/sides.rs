//! Where cards end and the background begins, to a fraction of a pixel.

use super::comb::Comb;
use super::view::{Tone, View, distance, median, quantile};
use crate::sprite::grid::Axis;

/// The lines of cards on one axis, as they are being measured.
#[derive(Clone)]
pub(super) struct Lines<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) axis: usize,
    pub(super) comb: Comb,
    pub(super) starts: Vec<f64>,
    pub(super) size: f64,
    /// How far within the cards the edges lie that the comb met.
    pub(super) border: i64,
    /// How many cards each line has.
    pub(super) cards: Vec<usize>,
    /// For each line, positions on the other axis that pass through its cards.
    pub(super) lanes: Vec<Vec<i64>>,
}

impl Lines<'_> {
    pub(super) fn gutter(&self) -> f64 {
        self.comb.pitch - self.size
    }

    pub(super) fn used(&self) -> impl Iterator<Item = usize> + Clone {
        (0..self.starts.len()).filter(|&line| !self.lanes[line].is_empty())
    }

    /// Leaves unmeasured the few cards of a strip that look unlike the rest, such as a back. Their
    /// sides are drawn differently, and no other card in their line outvotes them.
    pub(super) fn pass_over_odd_cards(&mut self) {
        let look = |line: usize, share: f64| -> Tone {
            let at = (self.starts[line] + 1.0 + share * self.size) as i64;
            let tones = || self.lanes[line].iter().map(|&lane| self.view.at(self.axis, at, lane));
            std::array::from_fn(|channel| median(tones().map(|tone| tone[channel])))
        };
        let mut odd = Vec::new();
        for share in [0.04, 0.1] {
            let looks: Vec<(usize, Tone)> = self.used().map(|line| (line, look(line, share))).collect();
            let usual = std::array::from_fn(|channel| median(looks.iter().map(|look| look.1[channel])));
            let unlike: Vec<usize> =
                looks.iter().filter(|look| distance(look.1, usual) > 48).map(|look| look.0).collect();
            if unlike.len() * 5 <= looks.len() {
                odd.extend(unlike);
            }
        }
        for line in odd {
            self.lanes[line].clear();
            self.cards[line] = 0;
        }
    }

    /// Moves both sides of the cards to where the background ends.
    ///
    /// The outside of the sheet decides, since only there is it certain what is background: white
    /// between two lines may be a gutter or a card's own margin.
    pub(super) fn find_sides(&mut self, aligned: bool) {
        let (Some(first), Some(last)) = (self.used().next(), self.used().last()) else { return };
        let outside = self.gutter().max(0.0) + self.comb.reach() as f64;
        let mut before = self.side(first, false, outside).unwrap_or(0.0);
        let mut after = self.side(last, true, outside).unwrap_or(0.0);
        let gutter = self.gutter() - before - after;
        if aligned && gutter >= 2.5 {
            // Once the lines are in place, a clear gutter lets each have its say.
            let typical = |far: bool, found: f64| {
                let sides =
                    self.used().map(|line| self.side(line, far, found + gutter / 2.0).unwrap_or(found));
                quantile(sides, 0.49)
            };
            (before, after) = (typical(false, before), typical(true, after));
        }
        if self.size + before + after >= self.size / 2.0 {
            for start in self.starts.iter_mut() {
                *start -= before;
            }
            self.size += before + after;
        }
    }

    /// How far beyond its near or `far` side a line's cards reach, looking in from `outside` it.
    fn side(&self, line: usize, far: bool, outside: f64) -> Option<f64> {
        let (side, outwards) =
            if far { (self.starts[line] + self.size, 1.0) } else { (self.starts[line], -1.0) };
        let from = (side + outwards * outside).floor();
        let steps = (outside.max(0.0) as i64 + 2 * self.comb.reach() + 2).max(4);
        let at = |step: i64| from as i64 - outwards as i64 * step;
        let depth = |step| self.view.depth(self.axis, at(step), &self.lanes[line]);
        let depths: Vec<f64> = (0..steps).map(depth).collect();
        let deepest = depths.iter().copied().fold(0.0, f64::max);
        let floor = depths.iter().copied().take(2).fold(f64::MAX, f64::min).min(f64::from(self.view.noise));
        // Ringing and the tail of a soft shadow stay below this; a pale card beside its ink does not.
        let enough = floor + (0.25 * (deepest - floor)).clamp(10.0, 40.0);
        // The search may have begun on a neighbour or a caption.
        let clear = depths.iter().position(|&depth| depth < enough)?;
        let first = clear + depths[clear..].iter().position(|&depth| depth >= enough)?;
        // A pixel that the card only partly covers is as much paler than the next.
        let blended =
            self.view.is_blend(self.axis, [at(first as i64), at(first as i64 + 1)], &self.lanes[line]);
        let full = depths[first..].iter().copied().take(1 + usize::from(blended)).fold(0.0, f64::max);
        let covered = |step: usize| ((depths[step] - floor) / (full - floor)).clamp(0.0, 1.0);
        let inset = first as f64 + 1.0 - covered(first) - first.checked_sub(1).map_or(0.0, covered);
        let edge = if far { from + 1.0 - inset } else { from + inset };
        Some((edge - side) * outwards)
    }

    /// The width of the background that shows around the middle of the seam after `line`.
    fn seam_width(&self, line: usize) -> Option<f64> {
        let middle = (self.starts[line] + self.size + self.starts[line + 1]) / 2.0;
        let lanes = &self.lanes[if self.cards[line] < self.cards[line + 1] { line } else { line + 1 }];
        let is_clear = |at: &i64| self.view.depth(self.axis, *at, lanes) < 20.0 + f64::from(self.view.noise);
        let limit = self.gutter().max(0.0) as usize + 2 * self.comb.reach() as usize + 2;
        [0.0, -1.0, 1.0].map(|by| (middle + by).floor() as i64).into_iter().filter(is_clear).find_map(|at| {
            let [before, after] = [-1, 1]
                .map(|way| (1..).map(|step| at + way * step).take(limit).position(|at| !is_clear(&at)));
            let (start, end) = ((at - before? as i64) as f64, (at + after? as i64 + 1) as f64);
            // A run that lies to one side is the white of a card.
            (((start + end) / 2.0 - middle).abs() <= 1.25 && start - 1.0 < middle && middle < end + 1.0)
                .then_some(end - start)
        })
    }

    /// Whether most seams show as much background as there should be between the lines.
    pub(super) fn shows_gutter(&self) -> bool {
        let seams = self.starts.len() - 1;
        let widths = (0..seams).filter_map(|line| self.seam_width(line));
        widths.filter(|&width| width >= self.gutter() - 1.0).count() * 2 > seams
    }

    /// Spaces a few lines by the gutter that shows between them. Many lines pin their pitch down;
    /// with few, the comb may have met one side of a gutter for the other.
    pub(super) fn respace(&mut self) {
        let count = self.starts.len();
        let (start, end) = (self.starts[0], self.starts[count - 1] + self.size);
        let widths: Vec<f64> = (0..count - 1).filter_map(|line| self.seam_width(line)).collect();
        let mut gutter = match self.gutter() {
            _ if widths.len() * 2 >= count - 1 => widths.iter().sum::<f64>() / widths.len() as f64,
            // A soft shadow may fill a wide gutter.
            rough if rough > 2.0 * self.comb.reach() as f64 => rough,
            rough if count > 2 && rough <= 0.0 && rough > -1.5 => rough,
            _ => 0.0,
        };
        if count == 2 {
            // Both cards are a whole number of pixels wide, if need be by sharing a border.
            gutter = end - start - 2.0 * ((end - start - gutter) / 2.0 + 0.1).round();
        }
        self.comb = Comb::between(start, end, count, gutter);
        self.starts = (0..count).map(|line| self.comb.span(line).0).collect();
        self.size = self.comb.size;
    }

    /// Where the background shows on both sides of every line, they give the finest measure.
    pub(super) fn sharpen(&mut self) {
        let shift = |line: usize| {
            let [before, after] = [false, true].map(|far| self.side(line, far, self.gutter() / 2.0));
            Some((after? - before?) / 2.0).filter(|shift| shift.abs() < 0.6)
        };
        let shifts: Option<Vec<f64>> = (0..self.starts.len()).map(shift).collect();
        if let Some(shifts) = shifts.filter(|_| self.gutter() >= 2.5) {
            for (start, shift) in self.starts.iter_mut().zip(shifts) {
                *start += shift;
            }
        }
    }

    pub(super) fn into_axis(mut self) -> Axis {
        // A border that two cards share is split between them; a single pixel goes to the later.
        let shared = if self.starts.len() > 1 { -self.gutter() } else { 0.0 };
        let inset = ((shared + 0.25) / 2.0).floor().max(0.0);
        for start in self.starts.iter_mut() {
            *start += inset;
        }
        Axis::new(self.starts, self.size, self.view.length(self.axis))
    }
}
