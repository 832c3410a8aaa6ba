//! Lining up the lines of cards with each other, by the pattern of edges at their sides.
//!
//! Like is compared with like. Where cards lie close, the sheet's outer sides look unlike the
//! sides that have a neighbour, and are left out.

use super::sides::Lines;
use super::view::{median, quantile};

/// One side of some cards: the pixel at which it is thought to be, and lanes through the cards.
#[derive(Clone, Copy)]
struct Side<'a> {
    at: i64,
    lanes: &'a [i64],
}

/// Reads the edges around the near or the far sides of cards.
struct Probe<'a> {
    lines: &'a Lines<'a>,
    /// The direction into the card.
    inwards: i64,
    /// How many pixels of the card are read, and how far a side may have moved.
    depth: i64,
    reach: i64,
}

/// How many pixels outside a card are read.
const OUTSIDE: i64 = 2;

impl<'a> Probe<'a> {
    fn new(lines: &'a Lines<'a>, far: bool) -> Self {
        let reach = lines.comb.reach() + 1;
        Self { lines, inwards: if far { -1 } else { 1 }, depth: reach + 1 + lines.border, reach }
    }

    fn side(&self, line: usize, lanes: &'a [i64]) -> Side<'a> {
        let size = if self.inwards < 0 { self.lines.size.round() } else { 0.0 };
        Side { at: (self.lines.starts[line].round() + size) as i64, lanes }
    }

    /// The edges from outside a side inwards, with `extra` more at both ends. The root evens out
    /// pale and dark cards, and still tells how an edge falls between pixels.
    fn read(&self, side: Side, extra: i64) -> Vec<f64> {
        let step =
            |offset| self.lines.view.step(self.lines.axis, side.at + offset * self.inwards, side.lanes);
        (-OUTSIDE - extra..=self.depth + extra).map(|offset| step(offset).sqrt()).collect()
    }

    /// How unlike `pattern` a side is, at each shift inwards from `-reach` to `reach`.
    fn misfits(&self, pattern: &[f64], side: Side) -> Vec<f64> {
        let misfit = |edges: &[f64]| {
            let terms = pattern.iter().zip(edges).zip(-OUTSIDE..).map(|((wanted, found), offset)| {
                // What lies outside depends on the neighbour, and what lies deep inside on the art.
                let weight = match offset {
                    ..0 => 0.15,
                    0 if self.lines.gutter() < 1.0 => 0.3,
                    _ if offset > self.depth / 2 => 0.4,
                    _ => 1.0,
                };
                weight * (wanted - found) * (wanted - found)
            });
            terms.sum()
        };
        self.read(side, self.reach).windows(pattern.len()).map(misfit).collect()
    }

    fn misfit_at(&self, misfits: &[f64], shift: i64) -> f64 {
        misfits[(self.reach + shift * self.inwards) as usize]
    }

    /// The whole and the fractional shift along the axis that fit best. Near ties go to the smaller.
    fn best(&self, misfits: &[f64]) -> (i64, f64) {
        let middle = misfits.len() / 2;
        let cost = |at: usize| misfits[at] * (1.0 + 0.6 * at.abs_diff(middle) as f64 / middle as f64);
        let at =
            (1..misfits.len() - 1).fold(middle, |best, at| if cost(at) < cost(best) { at } else { best });
        // Measured from the best, so that a perfect match is not pulled aside by lopsided neighbours.
        let before = misfits[at - 1] - misfits[at];
        let after = misfits[at + 1] - misfits[at];
        let bend = before + after;
        let least = before.min(after).max(0.0);
        let vertex = if bend > 0.0 { ((before - after) / bend / 2.0).clamp(-0.5, 0.5) } else { 0.0 };
        let most = (misfits[at] / (misfits[at] + least).max(1e-9)).sqrt();
        let shift = at as i64 - middle as i64;
        (shift * self.inwards, vertex.clamp(-most, most) * self.inwards as f64)
    }

    /// Where each side is, up to an offset that they all have in common; `None` for one that looks
    /// too unlike the others to tell.
    fn locate(&self, sides: &[Side]) -> Vec<Option<f64>> {
        let likeness = |model: &Side| {
            let pattern = self.read(*model, 0);
            let fit = |&side: &Side| self.misfits(&pattern, side).into_iter().fold(f64::MAX, f64::min);
            sides.iter().step_by(1 + sides.len() / 8).map(fit).sum::<f64>()
        };
        // The most ordinary side is the model; a row of backs would be a poor one.
        let models = sides.iter().step_by(1 + sides.len() / 8).map(|side| (likeness(side), *side));
        let Some((_, model)) = models.min_by(|a, b| a.0.total_cmp(&b.0)) else { return Vec::new() };
        let pattern = self.read(model, 0);
        let moved = |&side: &Side<'_>| side.at + self.best(&self.misfits(&pattern, side)).0;
        let sides: Vec<Side> = sides.iter().map(|side| Side { at: moved(side), ..*side }).collect();
        let read: Vec<Vec<f64>> = sides.iter().map(|&side| self.read(side, 0)).collect();
        let pattern: Vec<f64> =
            (0..pattern.len()).map(|at| median(read.iter().map(|edges| edges[at]))).collect();
        let place = |&side: &Side| {
            let misfits = self.misfits(&pattern, side);
            let (shift, fraction) = self.best(&misfits);
            ((side.at + shift) as f64 + fraction, self.misfit_at(&misfits, shift))
        };
        let places: Vec<(f64, f64)> = sides.iter().map(place).collect();
        let energy: f64 = pattern.iter().map(|edge| edge * edge).sum();
        let allowed = (0.12 * energy).max(3.0 * quantile(places.iter().map(|place| place.1), 0.4));
        places.into_iter().map(|(at, misfit)| (misfit <= allowed).then_some(at)).collect()
    }
}

/// Moves each of three or more lines to where its sides best match the others'.
pub(super) fn align(lines: &mut Lines) {
    let count = lines.starts.len();
    let close = lines.gutter() < (OUTSIDE + 2) as f64;
    let [near, far] = [false, true].map(|far| {
        let probe = Probe::new(lines, far);
        let side = |line: usize| {
            let neighbour =
                Some(if far { line + 1 } else { line.wrapping_sub(1) }).filter(|&other| other < count);
            // The emptier of two lines has its cards where both have one.
            let emptier =
                if close && lines.cards[neighbour?] < lines.cards[line] { neighbour? } else { line };
            let lanes = &lines.lanes[emptier];
            (!lanes.is_empty()).then(|| (line, probe.side(line, lanes)))
        };
        let (used, sides): (Vec<usize>, Vec<Side>) = (0..count).filter_map(side).unzip();
        let mut starts = vec![None; count];
        let width = if far { lines.size.round() } else { 0.0 };
        for (line, at) in used.into_iter().zip(probe.locate(&sides)) {
            starts[line] = at.map(|at| at - width);
        }
        starts
    });
    let known = reconcile(&near, &far, &lines.starts, lines.gutter().max(0.0));
    let [first, .., last] = known[..] else { return };
    let pitch = (last.1 - first.1) / (last.0 - first.0) as f64;
    if (pitch - lines.comb.pitch).abs() > lines.comb.pitch / 8.0 {
        return;
    }
    // A line that is empty, or unlike the rest, keeps step with the nearest that was measured.
    for (line, start) in lines.starts.iter_mut().enumerate() {
        let (other, at) = *known.iter().min_by_key(|(other, _)| other.abs_diff(line)).unwrap_or(&first);
        *start = at + (line as f64 - other as f64) * pitch;
    }
    lines.comb.pitch = pitch;
}

/// The lines whose starts can be trusted, from what their `near` and `far` sides say.
///
/// A frame or a pattern just inside a card can pass for its side. So it takes both sides to move a
/// line far from where it was `expected`, and even they cannot move it onto its neighbour.
fn reconcile(near: &[Option<f64>], far: &[Option<f64>], expected: &[f64], gutter: f64) -> Vec<(usize, f64)> {
    const CLOSE: f64 = 1.4;
    let apart = median(near.iter().zip(far).filter_map(|(near, far)| Some((*far)? - (*near)?)));
    let shifts = |line: usize| {
        let starts = [near[line].map(|near| near + apart / 2.0), far[line].map(|far| far - apart / 2.0)];
        starts.into_iter().flatten().map(move |start| start - expected[line])
    };
    let usual = median((0..expected.len()).flat_map(shifts));
    let last = expected.len() - 1;
    let shift = |line: usize| {
        let shift = match shifts(line).collect::<Vec<f64>>()[..] {
            [near, far] if (near - far).abs() < CLOSE => (near + far) / 2.0,
            _ => shifts(line).find(|shift| {
                // The sheet's outer sides tie its first and last lines together, whatever lies between.
                let mut tied = shifts(last - line).filter(|_| line == 0 || line == last);
                (shift - usual).abs() < CLOSE || tied.any(|other| (shift - other).abs() < CLOSE)
            })?,
        };
        Some(shift)
    };
    let found: Vec<Option<f64>> = (0..expected.len()).map(shift).collect();
    let start = |line: usize| {
        let shift = found[line]?;
        let towards = if shift > usual { found.get(line + 1) } else { found.get(line.wrapping_sub(1)) };
        let closer = towards.map_or(0.0, |other| (shift - other.unwrap_or(usual)) * (shift - usual).signum());
        ((shift - usual).abs() < CLOSE || closer < gutter + CLOSE).then_some((line, expected[line] + shift))
    };
    (0..expected.len()).filter_map(start).collect()
}

/// How far each card of a line, given by its lanes, lies from the rest: zero unless both of its
/// sides clearly say the same.
pub(super) fn nudges(lines: &Lines, line: usize, cards: &[Vec<i64>]) -> Vec<i32> {
    let [near, far] = [false, true].map(|far| {
        let probe = Probe::new(lines, far);
        let pattern = probe.read(probe.side(line, &lines.lanes[line]), 0);
        let shift = |lanes: &Vec<i64>| {
            let misfits = probe.misfits(&pattern, probe.side(line, lanes));
            let (shift, _) = probe.best(&misfits);
            if probe.misfit_at(&misfits, shift) < 0.25 * probe.misfit_at(&misfits, 0) {
                shift as i32
            } else {
                0
            }
        };
        cards.iter().map(shift).collect::<Vec<_>>()
    });
    near.into_iter().zip(far).map(|(near, far)| if near == far { near } else { 0 }).collect()
}
