//! Gradients, as a table of colours and each pixel's place in it.
//!
//! A place is a `u32` in which the gradient is [`END`] long, so it wraps round after going there and
//! back. Linear gradients step through places in integers. Radial ones need a square root, and use
//! only operations that IEEE 754 rounds alike everywhere.

use fearless_simd::prelude::*;
use fearless_simd::{Simd as Vectors, f32x8, i32x8, u32x8};

use crate::base::simd::{Simd, vectorized};
use crate::frame::{Gradient, GradientShape, Spread, Stop, Transform};
use crate::raster::kernels::LANES;
use crate::raster::pixel::{Pixel, premultiplied};

const END: f64 = (1u32 << 31) as f64;
/// A radial gradient's offset becomes an integer with 16 bits of fraction.
const FRACTION: f32 = 65_536.0;

pub(super) struct Shader {
    /// A power of two of them, and at least one for each pixel if the gradient is not huge.
    colors: Vec<Pixel>,
    spread: Spread,
    shape: Shape,
}

/// A value that changes evenly over the page: by a step across, a step down, and from a start.
#[derive(Clone, Copy)]
struct Slope([f64; 3]);

enum Shape {
    Linear(Slope),
    /// A pixel's position and the circle's centre, from the focus and in radii.
    Radial {
        position: [Slope; 2],
        center: [f32; 2],
    },
}

impl Slope {
    /// The value in the middle of a pixel.
    fn at(self, x: i32, y: i32) -> f64 {
        self.0[0] * (f64::from(x) + 0.5) + self.0[1] * (f64::from(y) + 0.5) + self.0[2]
    }
}

impl Shader {
    /// `None` for a gradient with no length. `transform` leads from the painted item to pixels, and
    /// `share` fades it.
    pub(super) fn new(gradient: &Gradient, transform: Transform, share: f32) -> Option<Self> {
        let to_pixels = gradient.transform.then(transform);
        let [a, b, c, d, e, f] = to_pixels.inverse()?.0.map(f64::from);
        let (origin, toward, length) = match gradient.shape {
            GradientShape::Linear { from, to } => (from, to, None),
            GradientShape::Radial { focus, center, radius } => (focus, center, Some(f64::from(radius))),
        };
        let x = [a, c, e - f64::from(origin.x)];
        let y = [b, d, f - f64::from(origin.y)];
        let across = f64::from(toward.x) - f64::from(origin.x);
        let down = f64::from(toward.y) - f64::from(origin.y);
        let square = across * across + down * down;
        let shape = match length {
            None if square > 0.0 => {
                Shape::Linear(Slope([0, 1, 2].map(|term| (x[term] * across + y[term] * down) / square)))
            }
            Some(radius) if radius > 0.0 => {
                let position = [x, y].map(|terms| Slope(terms.map(|term| term / radius)));
                let reach = radius.max(square.sqrt() / 0.999);
                Shape::Radial { position, center: [(across / reach) as f32, (down / reach) as f32] }
            }
            _ => return None,
        };
        let (wide, high) = to_pixels.magnifications();
        let pixels = (square.sqrt() + length.unwrap_or(0.0)) * f64::from(wide.max(high));
        let count = ((2.0 * pixels) as usize).clamp(64, 16_384).next_power_of_two();
        Some(Self { colors: table(&gradient.stops, count, share), spread: gradient.spread, shape })
    }

    /// Fills `row` with the colours of row `y`, from column `left` on.
    pub(super) fn shade(&self, simd: Simd, left: i32, y: i32, row: &mut [Pixel]) {
        match self.shape {
            Shape::Linear(slope) => self.shade_linear(simd, slope.at(left, y), slope.0[0], row),
            Shape::Radial { position, center } => {
                // Far enough that nothing can be made out, and near enough that no square overflows.
                let finite = |value: f64| value.clamp(-1e12, 1e12) as f32;
                let ray = Ray {
                    start: position.map(|slope| finite(slope.at(left, y))),
                    step: position.map(|slope| finite(slope.0[0])),
                    center,
                    flatness: 1.0 - center[0] * center[0] - center[1] * center[1],
                    last: if self.spread == Spread::Pad { 1.0 } else { 32_767.0 },
                };
                ray.places(simd, row);
                self.look_up(simd, row);
            }
        }
    }

    fn shade_linear(&self, simd: Simd, mut start: f64, step: f64, mut row: &mut [Pixel]) {
        if self.spread == Spread::Pad {
            let ends = [self.colors[0], self.colors[self.colors.len() - 1]];
            if step == 0.0 {
                start = start.clamp(0.0, 1.0);
            } else {
                let [zero, one] =
                    [0.0, 1.0].map(|end| (((end - start) / step).ceil() as usize).min(row.len()));
                let (first, last) = (zero.min(one), zero.max(one));
                row[..first].fill(ends[usize::from(step < 0.0)]);
                row[last..].fill(ends[usize::from(step > 0.0)]);
                row = &mut row[first..last];
                start += step * first as f64;
            }
        }
        let [start, step] = [start, step].map(|offset| (offset % 2.0 * END).round() as i64 as u32);
        if step == 0 {
            return row.fill(self.colors[self.index(start)]);
        }
        let done = vectorized!(simd, token => steps_vectors(token, start, step, row)).unwrap_or(0);
        for (column, place) in row.iter_mut().enumerate().skip(done) {
            *place = start.wrapping_add(step.wrapping_mul(column as u32));
        }
        self.look_up(simd, row);
    }

    /// Replaces each place with its colour.
    fn look_up(&self, simd: Simd, row: &mut [u32]) {
        let done = vectorized!(simd, token => self.look_up_vectors(token, row)).unwrap_or(0);
        for place in &mut row[done..] {
            *place = self.colors[self.index(*place)];
        }
    }

    /// All ones if the way back is a mirror image. For padding it is, which makes overshoot harmless.
    fn mirror(&self) -> u32 {
        if self.spread == Spread::Repeat { 0 } else { u32::MAX }
    }

    fn index(&self, place: u32) -> usize {
        let is_back = (place.cast_signed() >> 31).cast_unsigned();
        ((place << 1 ^ is_back & self.mirror()) >> (32 - self.colors.len().ilog2())) as usize
    }

    #[inline(always)]
    fn look_up_vectors<S: Vectors>(&self, token: S, row: &mut [u32]) -> usize {
        let row = row.as_chunks_mut::<LANES>().0;
        let mirror = self.mirror();
        let shift = 32 - self.colors.len().ilog2();
        for lanes in row.iter_mut() {
            let places = u32x8::load_array_ref(token, lanes);
            let is_back = (places.cast_signed() >> 31u32).cast_unsigned();
            let indices = (places << 1u32 ^ is_back & mirror) >> shift;
            for (pixel, index) in lanes.iter_mut().zip(indices.to_array()) {
                *pixel = self.colors[index as usize];
            }
        }
        row.len() * LANES
    }
}

#[inline(always)]
fn steps_vectors<S: Vectors>(token: S, start: u32, step: u32, row: &mut [u32]) -> usize {
    let row = row.as_chunks_mut::<LANES>().0;
    let mut places = u32x8::from_fn(token, |lane| start.wrapping_add(step.wrapping_mul(lane as u32)));
    for lanes in row.iter_mut() {
        *lanes = places.to_array();
        places += step.wrapping_mul(LANES as u32);
    }
    row.len() * LANES
}

/// A row of pixels on its way through a radial gradient.
struct Ray {
    start: [f32; 2],
    step: [f32; 2],
    center: [f32; 2],
    /// 1 less the square of the centre's distance from the focus.
    flatness: f32,
    /// The largest offset.
    last: f32,
}

impl Ray {
    fn places(&self, simd: Simd, row: &mut [u32]) {
        let done = vectorized!(simd, token => self.places_vectors(token, row)).unwrap_or(0);
        for (column, place) in row.iter_mut().enumerate().skip(done) {
            let x = column as f32 * self.step[0] + self.start[0];
            let y = column as f32 * self.step[1] + self.start[1];
            let along = x * self.center[0] + y * self.center[1];
            let offset = ((along * along + (x * x + y * y) * self.flatness).sqrt() - along) / self.flatness;
            *place = ((offset.clamp(0.0, self.last) * FRACTION) as u32) << 15;
        }
    }

    #[inline(always)]
    fn places_vectors<S: Vectors>(&self, token: S, row: &mut [u32]) -> usize {
        let row = row.as_chunks_mut::<LANES>().0;
        let mut columns = f32x8::from_fn(token, |lane| lane as f32);
        for lanes in row.iter_mut() {
            let x = columns * self.step[0] + self.start[0];
            let y = columns * self.step[1] + self.start[1];
            let along = x * self.center[0] + y * self.center[1];
            let offset = ((along * along + (x * x + y * y) * self.flatness).sqrt() - along) / self.flatness;
            let places: i32x8<S> = (offset.max(0.0).min(self.last) * FRACTION).to_int();
            *lanes = (places.cast_unsigned() << 15u32).to_array();
            columns += LANES as f32;
        }
        row.len() * LANES
    }
}

/// `count` evenly spaced colours, from the first stop's to the last one's.
fn table(stops: &[Stop], count: usize, share: f32) -> Vec<Pixel> {
    let mut next = 1;
    let color = |index: usize| {
        let offset = index as f32 / (count - 1) as f32;
        while next + 1 < stops.len() && index > 0 && stops[next].offset <= offset {
            next += 1;
        }
        let (from, to) = (stops[next - 1], stops[next]);
        let span = to.offset - from.offset;
        let mixed = from.color.mix(to.color, if span > 0.0 { (offset - from.offset) / span } else { offset });
        premultiplied(mixed.with_alpha((f32::from(mixed.alpha) * share).round() as u8))
    };
    (0..count).map(color).collect()
}
