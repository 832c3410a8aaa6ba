//! A gradient as a shading pattern. PDF has neither alpha in its stops nor a way to repeat them.

use pdf_writer::{Name, Ref};

use super::file::FileWriter;
use super::ops::ColorSpace;
use crate::frame::{Gradient, GradientShape, Inks, Point, Rect, Spread, Stop, Transform};

/// Stripes finer than this, across one shape, are drawn this wide.
const MOST_REPEATS: f32 = 4_096.0;

pub(super) struct Shading {
    /// The ends of a line, or two circles.
    coordinates: Vec<f32>,
    /// From the gradient's coordinates to those in which its stream began.
    matrix: Transform,
    space: ColorSpace,
    stops: Vec<Stop>,
    /// For each time that the stops are run through, whether that is backwards.
    repeats: Vec<bool>,
}

impl Shading {
    /// The shading that paints `area` with `gradient`. Both are in
    /// an item's coordinates, which `to_stream` takes to those in which its stream began.
    pub(super) fn new(gradient: &Gradient, area: Rect, to_stream: Transform, inks: &Inks) -> Self {
        let resolved = |stop: &Stop| Stop { color: inks.resolve(stop.color), ..*stop };
        let stops: Vec<Stop> = gradient.stops.iter().map(resolved).collect();
        let spaces = stops.iter().map(|stop| ColorSpace::of(stop.color));
        let (first, last) = offsets_over(gradient, area);
        let coordinates = match gradient.shape {
            GradientShape::Linear { from, to } => {
                let [start, end] = [first, last].map(|offset| from + (to - from) * offset);
                vec![start.x, start.y, end.x, end.y]
            }
            GradientShape::Radial { focus, center, radius } => {
                let end = focus + (center - focus) * last;
                vec![focus.x, focus.y, 0.0, end.x, end.y, radius * last]
            }
        };
        let is_backwards = |repeat: i64| gradient.spread == Spread::Reflect && repeat % 2 != 0;
        let count = (last - first).min(MOST_REPEATS) as usize;
        Self {
            coordinates,
            matrix: gradient.transform.then(to_stream),
            space: spaces.max().unwrap_or(ColorSpace::Grey),
            stops,
            repeats: (first as i64..).take(count).map(is_backwards).collect(),
        }
    }

    /// Writes the pattern, and returns its number.
    pub(super) fn write(&self, file: &mut FileWriter) -> Ref {
        let mut function = self.write_stops(file);
        if self.repeats != [false] {
            function = self.write_repeats(function, file);
        }
        let id = file.number();
        let srgb = file.srgb;
        let mut pattern = file.object(id).indirect(id).dict();
        pattern.pair(Name(b"PatternType"), 2);
        pattern.insert(Name(b"Matrix")).array().items(self.matrix.0);
        let mut shading = pattern.insert(Name(b"Shading")).dict();
        shading.pair(Name(b"ShadingType"), if self.coordinates.len() == 4 { 2 } else { 3 });
        self.space.write(shading.insert(Name(b"ColorSpace")), srgb);
        shading.insert(Name(b"Coords")).array().items(self.coordinates.iter().copied());
        shading.insert(Name(b"Extend")).array().items([true, true]);
        shading.pair(Name(b"Function"), function);
        id
    }

    /// A function from an offset to its colour.
    fn write_stops(&self, file: &mut FileWriter) -> Ref {
        // Two stops at one offset make an edge, which needs no stretch of its own.
        let stretches: Vec<&[Stop]> =
            self.stops.windows(2).filter(|ends| ends[0].offset < ends[1].offset).collect();
        let id = file.number();
        let mut function = file.object(id).stitching_function(id);
        function.domain([0.0, 1.0]);
        function.bounds(stretches.iter().skip(1).map(|ends| ends[0].offset));
        function.encode(stretches.iter().flat_map(|_| [0.0, 1.0]));
        let mut parts = function.insert(Name(b"Functions")).array();
        for ends in stretches {
            let mut part = parts.push().start::<pdf_writer::writers::ExponentialFunction>();
            part.domain([0.0, 1.0]).n(1.0);
            part.c0(self.space.shares(ends[0].color)).c1(self.space.shares(ends[1].color));
        }
        id
    }

    fn write_repeats(&self, once: Ref, file: &mut FileWriter) -> Ref {
        let count = self.repeats.len();
        let id = file.number();
        let mut function = file.object(id).stitching_function(id);
        function.domain([0.0, 1.0]);
        function.functions(std::iter::repeat_n(once, count));
        function.bounds((1..count).map(|repeat| repeat as f32 / count as f32));
        function.encode(self.repeats.iter().flat_map(|&back| if back { [1.0, 0.0] } else { [0.0, 1.0] }));
        id
    }
}

/// Whole offsets between which the gradient covers `area`, if it goes on beyond its ends.
fn offsets_over(gradient: &Gradient, area: Rect) -> (f32, f32) {
    /// Beyond this, an `f32` cannot tell one repeat from the next.
    const FAR: f32 = 1e6;
    let Some(inverse) = gradient.transform.inverse().filter(|_| gradient.spread != Spread::Pad) else {
        return (0.0, 1.0);
    };
    let dot = |a: Point, b: Point| a.x * b.x + a.y * b.y;
    let offsets = area.corners().map(|corner| inverse.apply(corner)).map(|corner| match gradient.shape {
        GradientShape::Linear { from, to } => dot(corner - from, to - from) / dot(to - from, to - from),
        GradientShape::Radial { focus, center, radius } => {
            // The offset at which the growing circle passes through the corner: a quadratic's root.
            let drift = center - focus;
            let way = corner - focus;
            let room = radius * radius - dot(drift, drift);
            let along = dot(way, drift);
            ((along * along + room * dot(way, way)).sqrt() - along) / room
        }
    });
    let first = match gradient.shape {
        GradientShape::Linear { .. } => offsets.into_iter().fold(FAR, f32::min).max(-FAR).floor(),
        GradientShape::Radial { .. } => 0.0,
    };
    (first, offsets.into_iter().fold(-FAR, f32::max).min(FAR).ceil().max(first + 1.0))
}
