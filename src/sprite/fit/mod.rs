//! Fitting a grid to the pixels of a sheet.
//!
//! `edges` finds the long straight edges, `comb` the rough grid that explains them, `cells` the
//! cards in and around that grid, and `measure` their exact places, by `sides` and `align`.
//! `rims` adds a rim that looks like the background. `borderless` takes over when the cards have no edges.

mod align;
mod borderless;
mod cells;
mod comb;
mod edges;
mod measure;
mod rims;
mod sides;
mod view;

use std::cell::OnceCell;

use image::RgbaImage;

use super::grid::{Axis, Grid, Rim, Slot};
use comb::Comb;
use edges::Edges;
use view::View;
#[cfg(feature = "cli")]
pub(super) use view::{distance, median, premultiplied, surround};

/// A picture being searched for cards. It has at least one pixel.
pub(super) struct Fitter<'a> {
    image: &'a RgbaImage,
    long_edges: [Edges; 2],
    /// Found only if the long ones do not settle it.
    short_edges: OnceCell<[Edges; 2]>,
}

impl<'a> Fitter<'a> {
    pub(super) fn new(image: &'a RgbaImage) -> Self {
        Self { image, long_edges: edges::find(image, edges::long(image)), short_edges: OnceCell::new() }
    }

    /// The grid that the pixels show, with the given numbers of columns and rows if there are any.
    pub(super) fn fit(&self, counts: [Option<usize>; 2]) -> Option<Grid> {
        match self.outlined(counts) {
            // Of cards without outlines, the framed court cards may have passed for the whole sheet.
            Some(grid) if left_out(self.image, &grid) > 1.0 => Some(
                self.borderless(counts)
                    .filter(|other| other.slots.len() > 2 * grid.slots.len())
                    .unwrap_or(grid),
            ),
            Some(grid) => Some(grid),
            None => self.borderless(counts),
        }
    }

    fn borderless(&self, counts: [Option<usize>; 2]) -> Option<Grid> {
        let view = View::new(self.image, &view::rim(self.image, usize::MAX));
        let combs = borderless::find(&view, counts)?;
        let axes = [0, 1].map(|axis| {
            let starts = (0..combs[axis].count).map(|line| combs[axis].span(line).0).collect();
            Axis::new(starts, combs[axis].size, view.length(axis))
        });
        Some(Grid { axes, slots: slots(&view, combs), background: None, rim: Rim::Seen })
    }

    /// Long edges keep the art of large cards out of the search, but small cards have none.
    fn outlined(&self, counts: [Option<usize>; 2]) -> Option<Grid> {
        let long = edges::long(self.image);
        let coarse = self.outlined_by(&self.long_edges, counts);
        let is_settled = |grid: &Grid| {
            grid.axes.iter().all(|axis| axis.size >= 1.5 * f64::from(long))
                && left_out(self.image, grid) <= 1.0
        };
        if long == edges::SHORT || coarse.as_ref().is_some_and(is_settled) {
            return coarse;
        }
        let short_edges = self.short_edges.get_or_init(|| edges::find(self.image, edges::SHORT));
        let is_small = |grid: &Grid| grid.axes.iter().any(|axis| axis.size < 2.0 * f64::from(long));
        self.outlined_by(short_edges, counts).filter(is_small).or(coarse)
    }

    fn outlined_by(&self, edges: &[Edges; 2], counts: [Option<usize>; 2]) -> Option<Grid> {
        let mut combs = comb::find(edges, counts)?;
        let view = cells::view_around(self.image, combs);
        if counts == [None; 2] {
            cells::grow(&view, &mut combs);
            combs = cells::trimmed(&view, combs).filter(|&combs| comb::plausibility(combs).is_some())?;
        }
        cells::are_cards(&view, combs).then(|| measure::measure(&view, combs))
    }
}

/// The picture in equal parts, whatever it shows. Only a part with nothing visible in it is empty.
pub(super) fn even(image: &RgbaImage, counts: [usize; 2]) -> Grid {
    let view = View { image, background: [0; 4], noise: 0 };
    let combs = [0, 1].map(|axis| Comb::between(0.0, view.length(axis).into(), counts[axis], 0.0));
    let axes = [0, 1].map(|axis| Axis::even(counts[axis], view.length(axis)));
    Grid { axes, slots: slots(&view, combs), background: None, rim: Rim::Seen }
}

fn slots(view: &View, combs: [Comb; 2]) -> Vec<Slot> {
    cells::filled(view, combs).into_iter().map(|filled| Slot { filled, ..Slot::default() }).collect()
}

/// How many cards' worth of the picture is neither background nor within the grid.
pub(super) fn left_out(image: &RgbaImage, grid: &Grid) -> f64 {
    let Some(background) = grid.background else { return 0.0 };
    let view = View { image, background, noise: 24 };
    let [x, y] = grid.axes.each_ref().map(|axis| {
        let clear = 2.0 + axis.gutter();
        let end = axis.starts[axis.count() - 1] + axis.size + clear;
        [0.0, (axis.margin() - clear).max(0.0), end.min(axis.length.into()), axis.length.into()]
    });
    let around = [
        [(x[0], x[3]), (y[0], y[1])],
        [(x[0], x[3]), (y[2], y[3])],
        [(x[0], x[1]), (y[1], y[2])],
        [(x[2], x[3]), (y[1], y[2])],
    ];
    let ink = around.map(|[x, y]| view.ink_share([x, y]) * (x.1 - x.0) * (y.1 - y.0));
    ink.iter().sum::<f64>() / (grid.axes[0].size * grid.axes[1].size)
}
