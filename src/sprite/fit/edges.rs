//! Long straight edges, summed along each axis. Cards have them; pips, noise and photos have few.

use image::RgbaImage;

use super::view::{Tone, premultiplied, surround};

/// A smaller step between neighbouring pixels is noise.
const FAINT: i16 = 7;

/// A step of this size counts in full, so that a pale outline weighs as much as a black one.
const CLEAR: i16 = 32;

/// What the edges say about one axis. The words here are those of the x axis.
pub(super) struct Edges {
    /// For each gap between two columns of pixels, the length of the upright edges in it.
    pub(super) upright: Vec<f64>,
    /// For each column of pixels, how many level edges cross it. None cross a gutter.
    pub(super) crossing: Vec<f64>,
}

/// An edge being followed: it goes on while its step keeps the same sign.
#[derive(Clone, Copy, Default)]
struct Run {
    sign: i16,
    length: u32,
    weight: u32,
}

impl Run {
    /// Takes the next step, and returns the run that it ends, if that was at least `shortest`.
    fn follow(&mut self, step: i16, shortest: u32) -> Option<Self> {
        let sign = if step.abs() < FAINT { 0 } else { step.signum() };
        let ended = (sign != self.sign).then(|| std::mem::replace(self, Self { sign, length: 0, weight: 0 }));
        if sign != 0 {
            self.length += 1;
            self.weight += step.abs().min(CLEAR) as u32;
        }
        ended.filter(|run| run.length >= shortest)
    }
}

/// The largest change in any channel, with its sign.
fn step(from: Tone, to: Tone) -> i16 {
    if from == to {
        return 0;
    }
    let changes = [0, 1, 2, 3].map(|channel| i16::from(to[channel]) - i16::from(from[channel]));
    changes.into_iter().fold(0, |most, change| if change.abs() > most.abs() { change } else { most })
}

/// The shortest edge that counts among the smallest cards.
pub(super) const SHORT: u32 = 6;

/// The shortest edge that counts in a picture of this size, if its cards are not unusually small.
pub(super) fn long(image: &RgbaImage) -> u32 {
    (image.width().min(image.height()) / 40).clamp(SHORT, 24)
}

/// The edges of the x axis and of the y axis that are at least `shortest`, from one pass over the picture.
pub(super) fn find(image: &RgbaImage, shortest: u32) -> [Edges; 2] {
    let (width, height) = (image.width() as usize, image.height() as usize);
    let mut edges = [width, height]
        .map(|length| Edges { upright: vec![0.0; length + 1], crossing: vec![0.0; length + 1] });
    let mut record = |axis: usize, at: usize, end: usize, run: Option<Run>| {
        let Some(run) = run else { return };
        edges[axis].upright[at] += f64::from(run.weight) / f64::from(CLEAR);
        // Only the changes are noted here; they are summed below.
        let weight = f64::from(run.weight / run.length);
        edges[1 - axis].crossing[end - run.length as usize] += weight;
        edges[1 - axis].crossing[end] -= weight;
    };
    let surround = surround(image);
    let mut uprights = vec![Run::default(); width + 1];
    let (mut above, mut row): (Vec<Tone>, Vec<Tone>) =
        (surround.map_or(Vec::new(), |tone| vec![tone; width]), Vec::new());
    let mut rows = image.rows();
    for y in 0..=height {
        row.clear();
        if let Some(pixels) = rows.next() {
            row.extend(pixels.map(|pixel| premultiplied(pixel.0)));
            let mut left = surround.unwrap_or(row[0]);
            for (x, tone) in row.iter().copied().chain(surround).enumerate() {
                record(0, x, y, uprights[x].follow(step(left, tone), shortest));
                left = tone;
            }
        } else if let Some(tone) = surround {
            row.resize(width, tone);
        }
        let mut level = Run::default();
        for (x, (&from, &to)) in above.iter().zip(&row).enumerate() {
            record(1, y, x, level.follow(step(from, to), shortest));
        }
        record(1, y, width, level.follow(0, shortest));
        std::mem::swap(&mut above, &mut row);
    }
    for (x, run) in uprights.iter_mut().enumerate() {
        record(0, x, height, run.follow(0, shortest));
    }
    for Edges { crossing, .. } in &mut edges {
        crossing.pop();
        let mut sum = 0.0;
        for value in crossing {
            sum += *value;
            *value = sum;
        }
    }
    // In one line of cards that fills the picture, only their art crosses, which says nothing.
    for axis in 0..2 {
        if edges[1 - axis].upright.iter().all(|&length| length < 0.15 * [width, height][axis] as f64) {
            edges[axis].crossing.fill(0.0);
        }
    }
    edges
}
