//! Where cards end and the background begins, to a fraction of a pixel.

use super::comb::Comb;
use super::view::{View, median};
use crate::sprite::grid::Axis;

/// The lines of cards on one axis, as they are being measured.
pub(super) struct Lines<'a> {
    pub(super) view: &'a View<'a>,
    pub(super) axis: usize,
    pub(super) comb: Comb,
    pub(super) starts: Vec<f64>,
    pub(super) size: f64,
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

    /// Moves both sides of the cards to where the background ends.
    ///
    /// The outside of the sheet decides, since only there is it certain what is background: white
    /// between two lines may be a gutter or a card's own margin.
    pub(super) fn find_sides(&mut self) {
        let (Some(first), Some(last)) = (self.used().next(), self.used().last()) else { return };
        let outside = self.gutter().max(0.0) + self.comb.reach() as f64;
        let mut before = self.side(first, false, outside).unwrap_or(0.0);
        let mut after = self.side(last, true, outside).unwrap_or(0.0);
        let gutter = self.gutter() - before - after;
        if gutter >= 2.5 {
            // With a clear gutter every line can have its say.
            let typical = |far: bool, found: f64| {
                let sides = self.used().map(|line| self.side(line, far, found + gutter / 2.0).unwrap_or(found));
                median(sides)
            };
            (before, after) = (typical(false, before), typical(true, after));
        }
        if self.size + before + after >= self.size / 2.0 {
            self.starts.iter_mut().for_each(|start| *start -= before);
            self.size += before + after;
        }
    }

    /// How far beyond its near or `far` side a line's cards reach, looking in from `outside` it.
    fn side(&self, line: usize, far: bool, outside: f64) -> Option<f64> {
        let (side, outwards) = if far { (self.starts[line] + self.size, 1.0) } else { (self.starts[line], -1.0) };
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
        let blended = self.view.is_blend(self.axis, [at(first as i64), at(first as i64 + 1)], &self.lanes[line]);
        let full = depths[first..].iter().copied().take(1 + usize::from(blended)).fold(0.0, f64::max);
        let covered = |step: usize| ((depths[step] - floor) / (full - floor)).clamp(0.0, 1.0);
        let inset = first as f64 + 1.0 - covered(first) - first.checked_sub(1).map_or(0.0, covered);
        let edge = if far { from + 1.0 - inset } else { from + inset };
        Some((edge - side) * outwards)
    }

    /// Two lines have one seam, and so nothing to compare it with. But it lies in the middle.
    pub(super) fn split_pair(&mut self) {
        let (start, end) = (self.starts[0], self.starts[1] + self.size);
        let middle = (start + end) / 2.0;
        let depth = |at: f64| self.view.depth(self.axis, at.floor() as i64, &self.lanes[0]);
        let gutter = if depth(middle - 0.25).max(depth(middle + 0.25)) < 16.0 + f64::from(self.view.noise) {
            let outside = self.gutter() / 2.0;
            let beyond = self.side(0, true, outside - 0.25).unwrap_or(0.0);
            (2.0 * (outside - beyond)).max(0.0)
        } else if self.gutter() > 2.0 * self.comb.reach() as f64 {
            self.gutter()
        } else {
            0.0
        };
        // Both cards are a whole number of pixels wide, if need be by sharing a border.
        let size = ((end - start - gutter) / 2.0 + 0.1).round();
        (self.starts[1], self.size, self.comb.pitch) = (end - size, size, end - size - start);
    }

    /// Where the background shows on both sides of every line, they give the finest measure.
    pub(super) fn sharpen(&mut self) {
        let shift = |line: usize| {
            let [before, after] = [false, true].map(|far| self.side(line, far, self.gutter() / 2.0));
            Some((after? - before?) / 2.0).filter(|shift| shift.abs() < 0.6)
        };
        let shifts: Option<Vec<f64>> = (0..self.starts.len()).map(shift).collect();
        if let Some(shifts) = shifts.filter(|_| self.gutter() >= 2.5) {
            self.starts.iter_mut().zip(shifts).for_each(|(start, shift)| *start += shift);
        }
    }

    pub(super) fn into_axis(mut self) -> Axis {
        // A border that two cards share is split between them; a single pixel goes to the later.
        let shared = if self.starts.len() > 1 { -self.gutter() } else { 0.0 };
        let inset = ((shared + 0.25) / 2.0).floor().max(0.0);
        self.starts.iter_mut().for_each(|start| *start += inset);
        Axis::new(self.starts, self.size, self.view.length(self.axis))
    }
}
