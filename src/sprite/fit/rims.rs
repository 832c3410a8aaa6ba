//! Rims in the background's colour, which leave a card's inner panel to pass for the card.
//!
//! A faint outline or a shadow beyond such a rim gives it away, often on one or two sides only. A
//! rim is as wide all round, so the sides that show nothing get the width of those that do.

use super::cells::lanes;
use super::view::{View, distance, median, quantile};
use crate::sprite::grid::{Cell, Grid, Rim};

/// A narrower blank band is part of an outline.
const NARROWEST: usize = 2;

/// How far the typical card is from the background on one of its sides, pixel by pixel.
struct Side {
    /// Going into the card.
    inside: Vec<f64>,
    /// Going away from it, for what is there all along both the typical card and the outermost.
    outside: Vec<f64>,
    /// The least distance from the background that is not noise.
    faint: f64,
}

/// A blank band, and the thin line beyond it.
#[derive(Clone, Copy)]
struct Band {
    width: usize,
    line: usize,
}

impl Side {
    fn read(view: &View, grid: &Grid, cards: &[Cell], axis: usize, far: bool) -> Self {
        let lines = &grid.axes[axis];
        let deepest = (lines.size / 5.0) as i64 + 2;
        let room = if lines.count() > 1 { deepest.min(lines.gutter().round() as i64) } else { deepest };
        let span = |cell: &Cell, axis: usize| {
            let (start, size) = if axis == 0 { (cell.x, cell.width) } else { (cell.y, cell.height) };
            (f64::from(start), f64::from(start + size))
        };
        // What `share` of the lanes through a card stay below, `offset` pixels into it.
        let depth = |cell: &Cell, offset: i64, share: f64| {
            let (start, end) = span(cell, axis);
            let at = if far { end as i64 - 1 - offset } else { start as i64 + offset };
            let depths = lanes(span(cell, 1 - axis), 15)
                .map(|lane| distance(view.at(axis, at, lane), view.background));
            f64::from(quantile(depths, share))
        };
        let some = || cards.iter().step_by(1 + cards.len() / 60);
        let typical = |offset: i64, share: f64| median(some().map(|cell| depth(cell, offset, share)));
        // In a gutter, a line may be the neighbour's. Beside the outermost card it cannot be.
        let place = |cell: &&Cell| span(cell, axis).0 as i64 * if far { -1 } else { 1 };
        let outermost = cards.iter().min_by_key(place);
        let beyond = |offset: i64| {
            outermost.map_or(0.0, |cell| depth(cell, -offset, 0.15)).min(typical(-offset, 0.15))
        };
        Self {
            inside: (0..2 * deepest).map(|offset| typical(offset, 0.5)).collect(),
            outside: (1..=room).map(beyond).collect(),
            faint: 4.0 + f64::from(view.noise),
        }
    }

    /// How many of `depths` in a row are ink, or are not.
    fn run(&self, depths: &[f64], ink: bool) -> usize {
        depths.iter().take_while(|&&depth| (depth >= self.faint) == ink).count()
    }

    /// The thickest that an outline or a shadow is.
    fn thin(&self) -> usize {
        (self.inside.len() / 8).max(3)
    }

    /// A rim that was left outside the card.
    fn rim_outside(&self) -> Option<Band> {
        let width = self.run(&self.outside, false);
        let line = self.run(&self.outside[width..], true);
        let most = |depths: &[f64]| depths.iter().copied().fold(0.0, f64::max);
        // The ripples that JPEG leaves beside a card have no clean band before them.
        let is_clear = most(&self.outside[width..width + line]) > 4.0 * (1.0 + most(&self.outside[..width]));
        (width >= NARROWEST && (1..=self.thin()).contains(&line) && is_clear).then_some(Band { width, line })
    }

    /// The width of a rim that the card has on this side, if the `bare` side begins at its panel.
    fn rim_missing_from(&self, bare: &Self) -> Option<usize> {
        let line = self.run(&self.inside, true);
        let strongest = self.inside.iter().copied().fold(0.0, f64::max);
        // JPEG leaves ripples beside a strong panel.
        let blank = |&&depth: &&f64| depth < self.faint.max(strongest / 12.0);
        let width = self.inside[line..].iter().take_while(blank).count();
        let compared = self.inside.len().min(bare.inside.len()) / 2;
        if line > self.thin() || width < NARROWEST || line + width > compared {
            return None;
        }
        let misfit = |skipped: usize| {
            let pairs = self.inside[skipped..].iter().zip(&bare.inside).take(compared);
            pairs.map(|(a, b)| (a - b).abs()).sum::<f64>()
        };
        // Sides that begin alike have the same outline, whatever the art within.
        let unlike = (self.inside[0] - bare.inside[0]).abs() > 0.3 * strongest || bare.is_solid();
        (unlike && misfit(line + width) < 0.5 * misfit(0)).then_some(width)
    }

    /// Whether the card's colour runs right up to this side, with no outline.
    fn is_solid(&self) -> bool {
        let edge = &self.inside[..(self.thin() + 2).min(self.inside.len())];
        let strongest = edge.iter().copied().fold(0.0, f64::max);
        strongest > 40.0 && edge[1..].iter().all(|&depth| depth > 0.6 * strongest)
    }
}

/// Widens the cards to hold a rim that shows on some side, and notes in `grid` what is known.
pub(super) fn restore(view: &View, grid: &mut Grid) {
    let cards: Vec<Cell> = grid.cells().into_iter().filter(|cell| !cell.empty).collect();
    if grid.background.is_none_or(|background| background[3] < 255) || cards.is_empty() {
        return;
    }
    let sides = [0, 1].map(|axis| [false, true].map(|far| Side::read(view, grid, &cards, axis, far)));
    let all = sides.as_flattened();
    // Each side that shows a rim, and the rim's width.
    let mut shown: Vec<(&Side, usize)> = Vec::new();
    for side in all {
        let inside = || all.iter().find_map(|bare| side.rim_missing_from(bare));
        if let Some(width) = side.rim_outside().map(|band| band.width).or_else(inside) {
            shown.push((side, width));
        }
    }
    if shown.is_empty() {
        let has_room = grid.axes.iter().all(|axis| {
            let rim = (axis.size / 40.0).max(NARROWEST as f64);
            axis.margin() >= rim && (axis.count() == 1 || axis.gutter() >= 2.0 * rim)
        });
        if has_room && distance(view.background, [255; 4]) < 40 && !is_outlined(view, &cards) {
            grid.rim = Rim::Possible;
        }
        return;
    }

    let width = median(shown.iter().map(|&(_, width)| width));
    let growth = |side: &Side| match side.rim_outside() {
        Some(Band { width, line }) => (width + line) as f64,
        None if shown.iter().any(|&(other, _)| std::ptr::eq(other, side)) => 0.0,
        None => width as f64,
    };
    let growths = sides.each_ref().map(|pair| pair.each_ref().map(growth));
    let fits = grid.axes.iter().zip(growths).all(|(axis, [before, after])| {
        // Cards that touch may share their outline.
        axis.count() == 1 || before + after <= axis.gutter() + 1.5
    });
    if !fits {
        grid.rim = Rim::Possible;
        return;
    }
    for (axis, [before, after]) in grid.axes.iter_mut().zip(growths) {
        let before = before.min(axis.margin().floor());
        let behind = f64::from(axis.length) - axis.starts[axis.count() - 1] - axis.size;
        for start in &mut axis.starts {
            *start -= before;
        }
        axis.size += before + after.min(behind.floor().max(0.0));
        if axis.count() == 1 {
            axis.pitch = axis.size;
        }
        axis.size = axis.size.min(axis.pitch);
    }
    grid.rim = Rim::Inferred;
}

/// Whether most cards begin with a line of a colour of its own.
fn is_outlined(view: &View, cards: &[Cell]) -> bool {
    let has_line = |cell: &&Cell| {
        let left = i64::from(cell.x);
        let inner = left + 3 + i64::from(cell.width / 20);
        let lanes: Vec<i64> = lanes((cell.y.into(), (cell.y + cell.height).into()), 15).collect();
        let change = |&lane: &i64| distance(view.at(0, left, lane), view.at(0, inner, lane));
        // Scaling and JPEG blend a panel's first pixel with the background.
        quantile(lanes.iter().map(change), 0.2) > 24 && !view.is_blend(0, [left, inner], &lanes)
    };
    cards.iter().filter(has_line).count() * 2 >= cards.len()
}
