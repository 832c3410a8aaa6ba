//! From a rough comb to a fraction of a pixel: where each line of cards starts, and how wide it is.

use super::align::{align, nudges};
use super::cells::{filled, lanes};
use super::comb::Comb;
use super::rims;
use super::sides::Lines;
use super::view::{View, distance};
use crate::sprite::grid::{Axis, Grid, Rim, Slot};

pub(super) fn measure(view: &View, combs: [Comb; 2]) -> Grid {
    let mut slots: Vec<Slot> =
        filled(view, combs).into_iter().map(|filled| Slot { filled, ..Slot::default() }).collect();
    let axes = [0, 1].map(|axis| {
        let comb = combs[axis];
        let other = combs[1 - axis];
        let index =
            |line: usize, at: usize| if axis == 0 { at * comb.count + line } else { line * other.count + at };
        let cards =
            |line: usize| (0..other.count).filter(|&at| slots[index(line, at)].filled).collect::<Vec<_>>();
        let cards: Vec<Vec<usize>> = (0..comb.count).map(cards).collect();
        let through = |cards: &[usize]| {
            cards.iter().flat_map(|&at| lanes(other.span(at), (96 / cards.len()).clamp(3, 31))).collect()
        };
        let mut lines = Lines {
            view,
            axis,
            comb,
            starts: (0..comb.count).map(|line| comb.span(line).0).collect(),
            size: comb.size,
            border: 0,
            cards: cards.iter().map(Vec::len).collect(),
            lanes: cards.iter().map(|cards| through(cards)).collect(),
        };
        if other.count == 1 {
            lines.pass_over_odd_cards();
        }
        lines.find_sides(false);
        lines.border = ((lines.size - comb.size) / 2.0 - 1.0).max(0.0) as i64;
        if (2..=8).contains(&comb.count) {
            lines.respace();
        }
        if comb.count > 2 {
            let even = lines.clone();
            align(&mut lines);
            // Cards that come out another size were lined up by the wrong edges.
            let mut moved = lines.clone();
            moved.find_sides(false);
            if even.size - moved.size > 1.5 && !moved.shows_gutter() && even.gutter() > 0.0 {
                lines = even;
            }
        }
        for (line, cards) in cards.iter().enumerate().filter(|(_, cards)| cards.len() > 2) {
            let each: Vec<Vec<i64>> = cards.iter().map(|&at| through(&[at])).collect();
            for (&at, nudge) in cards.iter().zip(nudges(&lines, line, &each)) {
                slots[index(line, at)].nudge[axis] = nudge;
            }
        }
        lines.find_sides(true);
        lines.sharpen();
        lines.into_axis()
    });
    let mut grid = Grid { axes, slots, background: Some(view.background), rim: Rim::Seen };
    absorb_borders(view, &mut grid);
    rims::restore(view, &mut grid);
    grid
}

/// Square cards that touch show no background, and their dark borders pass for it. They give
/// themselves away by being thin, and twice as thick between cards as around them.
fn absorb_borders(view: &View, grid: &mut Grid) {
    let is_border = |axis: &Axis| {
        let after = f64::from(axis.length) - axis.starts[axis.count() - 1] - axis.size;
        let alike = |a: f64, b: f64| (a - b).abs() < 0.75;
        (0.25..=(axis.size / 14.0).max(2.0)).contains(&axis.margin())
            && alike(axis.margin(), after)
            && (axis.count() == 1 || alike(axis.gutter(), 2.0 * axis.margin()))
    };
    if distance(view.background, [0, 0, 0, 255]) < 100 && grid.axes.iter().all(is_border) {
        for axis in &mut grid.axes {
            let starts = axis.starts.iter().map(|start| start - axis.margin()).collect();
            *axis = Axis::new(starts, axis.size + 2.0 * axis.margin(), axis.length);
        }
        grid.background = None;
    }
}
