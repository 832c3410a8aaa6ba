//! Reconciling the numbers of ranks and suits that a user gives with what the pixels show.

use std::ops::Range;

use image::RgbaImage;

use super::fit::{self, Fitter};
use super::grid::{Axis, Grid, Rim, Slot};
use super::limits::MAX_LINES;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::wording::counted;

/// What one line of each axis is called.
pub(crate) const LINE: [&str; 2] = ["column", "row"];

/// What is known of a sheet beforehand.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Counts {
    pub(crate) ranks: Option<usize>,
    pub(crate) suits: Option<usize>,
    /// 0 if each rank has a column, and 1 if it has a row.
    pub(crate) rank_axis: Option<usize>,
    /// Whether to divide the picture evenly, without looking at it.
    pub(crate) even: bool,
}

pub(crate) struct Found {
    pub(crate) grid: Grid,
    /// The grid with the spare lines that the counts left out.
    pub(crate) whole: Grid,
    /// Known if the counts settle it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) rank_axis: Option<usize>,
    /// Whether the grid comes from the pixels, and not from the counts alone.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(crate) measured: bool,
    pub(crate) warnings: Vec<Error>,
}

impl Counts {
    /// The numbers of columns and rows, with ranks along `rank_axis`.
    fn along(self, rank_axis: usize) -> [Option<usize>; 2] {
        if rank_axis == 0 { [self.ranks, self.suits] } else { [self.suits, self.ranks] }
    }

    fn rank_axes(self) -> impl Iterator<Item = usize> {
        (0..2).filter(move |&axis| self.rank_axis.is_none_or(|given| given == axis))
    }

    /// Finds the grid of `image`. Every error means that there is none that fits.
    pub(crate) fn apply(self, image: &RgbaImage) -> Result<Found> {
        if [self.ranks, self.suits].iter().flatten().any(|count| !(1..=MAX_LINES).contains(count)) {
            let message = format!("a sheet has from 1 to {MAX_LINES} columns and rows");
            return Err(Error::new(message).with_hint("check the counts"));
        }
        if self.even {
            return self.divide(image);
        }
        let fitter = Fitter::new(image);
        let free = fitter.fit([None; 2]);
        let adapted = free.as_ref().and_then(|free| self.over(free));
        let told = || {
            let axes = self.rank_axes().filter(|_| self.ranks.or(self.suits).is_some());
            let mut grids = axes.filter_map(|axis| Some((fitter.fit(self.along(axis))?, axis)));
            // Every other seam of a good grid makes a grid too, but one with two cards in a cell.
            let (grid, axis) =
                grids.find(|(grid, _)| free.as_ref().is_none_or(|free| is_finer(grid, free)))?;
            Some(Found::new(grid, Some(axis)))
        };
        let mut found =
            match (adapted.or_else(told), &free) {
                (Some(found), _) => found,
                (None, Some(free)) => return Err(self.mismatch(free)),
                (None, None) => {
                    let mut found = self.divide(image)?;
                    let message = "the pixels show no grid, so the picture is divided evenly by the counts";
                    found.warnings.push(Error::new(message).with_hint(message!(
                        "see the result with: {overlay}",
                        overlay = Mention::SpriteOverlay
                    )));
                    found
                }
            };
        if fit::left_out(image, &found.whole) > 0.5 {
            let message = "part of the picture lies outside the grid, and is left out";
            found.warnings.push(
                Error::new(message)
                    .with_hint(message!("see which with: {overlay}", overlay = Mention::SpriteOverlay)),
            );
        }
        let doubt = match found.grid.rim {
            Rim::Seen => return Ok(found),
            Rim::Inferred => "the cards have a rim in the background's colour, so their sides are estimated",
            Rim::Possible => "if the cards have a rim in the background's colour, it is cut off",
        };
        let hint = message!(
            "see the cuts with: {overlay}; {ranks}, {suits} and {even} take whole cells",
            overlay = Mention::SpriteOverlay,
            ranks,
            suits,
            even
        );
        found.warnings.push(Error::new(doubt).with_hint(hint));
        Ok(found)
    }

    /// A known grid under these counts, unless they contradict it.
    pub(crate) fn over(self, grid: &Grid) -> Option<Found> {
        let fits = self.rank_axes().filter_map(|axis| self.adapt(grid, axis));
        fits.min_by_key(|found| found.whole.slots.len().abs_diff(found.grid.slots.len()))
    }

    fn divide(self, image: &RgbaImage) -> Result<Found> {
        let (width, height) = image.dimensions();
        // Of the two ways round, the one that gives the squarer cards, or upright ones.
        let oddness = |&axis: &usize| {
            let [columns, rows] = self.along(axis).map(|count| count.unwrap_or(1) as u64);
            let (across, down) = (u64::from(width) * rows * 7, u64::from(height) * columns * 5);
            across.max(down) * 100 / across.min(down)
        };
        let axis = self.rank_axes().min_by_key(oddness).unwrap_or(0);
        let [Some(columns), Some(rows)] = self.along(axis) else {
            return Err(Error::new("found no grid of cards").with_hint(message!(
                "give both counts, such as {ranks} 13 {suits} 4",
                ranks,
                suits
            )));
        };
        if columns > width as usize || rows > height as usize {
            let message = format!("{width} x {height} pixels cannot hold {columns} x {rows} cards");
            return Err(Error::new(message).with_hint("check the counts"));
        }
        Ok(Found { measured: false, ..Found::new(fit::even(image, [columns, rows]), Some(axis)) })
    }

    /// `free` with the wanted counts, if they differ only by empty or spare lines.
    fn adapt(self, free: &Grid, rank_axis: usize) -> Option<Found> {
        let mut found =
            Found::new(free.clone(), self.ranks.or(self.suits).map(|_| rank_axis).or(self.rank_axis));
        for (axis, wanted) in self.along(rank_axis).into_iter().enumerate() {
            let count = free.counts()[axis];
            let Some(wanted) = wanted.filter(|&wanted| wanted != count) else { continue };
            if wanted > count {
                found.grid = widened(&found.grid, axis, wanted)?;
                continue;
            }
            let kept = fullest(free, axis, wanted);
            let spare: Vec<usize> = (0..count).filter(|line| !kept.contains(line)).collect();
            let is_full = |&line: &usize| cards_in(free, axis, line) == free.counts()[1 - axis];
            // Beyond a standard deck come backs and jokers. Any other full line is a miscount.
            let standard = wanted == if axis == rank_axis { 13 } else { 4 };
            if spare.len() > 2 || (!standard && spare.iter().any(is_full)) {
                return None;
            }
            let cards: usize = spare.iter().map(|&line| cards_in(free, axis, line)).sum();
            let message = format!(
                "the counts leave out {}, with {}",
                counted(spare.len() as u64, LINE[axis]),
                counted(cards as u64, "card")
            );
            found.warnings.push(Error::new(message).with_hint("give no counts to take every card"));
            found.grid = with_lines(&found.grid, axis, kept.start as i64..kept.end as i64);
        }
        Some(found)
    }

    fn mismatch(self, free: &Grid) -> Error {
        let [columns, rows] = [0, 1].map(|axis| counted(free.counts()[axis] as u64, LINE[axis]));
        let given = [(self.ranks, "rank"), (self.suits, "suit")];
        let given: Vec<String> =
            given.iter().filter_map(|&(count, noun)| Some(counted(count? as u64, noun))).collect();
        Error::new(format!(
            "the cards lie in {columns} and {rows}, which does not fit {}",
            given.join(" and ")
        ))
        .with_hint(message!(
            "leave the counts out, or add {even} to divide the picture by them regardless",
            even
        ))
    }
}

impl Found {
    fn new(grid: Grid, rank_axis: Option<usize>) -> Self {
        Self { whole: grid.clone(), grid, rank_axis, measured: true, warnings: Vec::new() }
    }
}

fn is_finer(grid: &Grid, other: &Grid) -> bool {
    let pitches = grid.axes.iter().zip(&other.axes);
    grid.slots.len() > other.slots.len()
        && pitches.into_iter().all(|(axis, other)| axis.pitch < other.pitch * 1.2)
}

fn cards_in(grid: &Grid, axis: usize, line: usize) -> usize {
    let slot = |other| if axis == 0 { grid.slot(line, other) } else { grid.slot(other, line) };
    (0..grid.counts()[1 - axis]).filter(|&other| slot(other).filled).count()
}

/// The first run of `count` lines that holds the most cards.
pub(super) fn fullest(grid: &Grid, axis: usize, count: usize) -> Range<usize> {
    let runs = (0..=grid.counts()[axis].saturating_sub(count)).map(|first| first..first + count);
    let cards = |run: &Range<usize>| run.clone().map(|line| cards_in(grid, axis, line)).sum::<usize>();
    runs.rev().max_by_key(cards).unwrap_or(0..count)
}

/// The grid with empty lines added, after the others as far as the picture has room.
fn widened(grid: &Grid, axis: usize, count: usize) -> Option<Grid> {
    let lines = &grid.axes[axis];
    let room = |pixels: f64| ((pixels + 1.5) / lines.pitch) as usize;
    let extra = count - lines.count();
    let after = room(f64::from(lines.length) - lines.starts[lines.count() - 1] - lines.size).min(extra);
    let before = extra - after;
    (before <= room(lines.margin()))
        .then(|| with_lines(grid, axis, -(before as i64)..(lines.count() + after) as i64))
}

/// The grid with these lines of an axis. Those that it did not have are empty.
fn with_lines(grid: &Grid, axis: usize, lines: Range<i64>) -> Grid {
    let old = &grid.axes[axis];
    let nearest = |line: i64| line.clamp(0, old.count() as i64 - 1);
    let start = |line: i64| old.starts[nearest(line) as usize] + (line - nearest(line)) as f64 * old.pitch;
    let mut axes = grid.axes.clone();
    axes[axis] = Axis { starts: lines.clone().map(start).collect(), ..*old };
    let slot = |mut place: [usize; 2]| {
        let line = lines.start + place[axis] as i64;
        place[axis] = nearest(line) as usize;
        if nearest(line) == line { grid.slot(place[0], place[1]) } else { Slot::default() }
    };
    let places = (0..axes[1].count()).flat_map(|row| (0..axes[0].count()).map(move |column| [column, row]));
    Grid { slots: places.map(slot).collect(), axes, ..*grid }
}
