//! A tiling's cell as pixels, which tiny-skia repeats.

use crate::base::error::Result;
use crate::frame::{Point, Rect, Tiling, Transform};
use crate::raster::pixel::{CLEAR, Pixel, PxRect};

/// A cell that shows more pixels than this along a side is drawn at a lower resolution.
const LONGEST: f64 = 4_096.0;

/// The pixels that repeat: one whole cell, or as much of a large one as shows.
pub(super) struct Repeated {
    pixels: Vec<Pixel>,
    size: [usize; 2],
    /// From its pixels to the page's.
    pub(super) transform: Transform,
}

/// One direction of a tiling, in pixels of which a cell has a whole number, so that no seam shows.
struct Axis {
    /// Pixels to the unit.
    scale: f64,
    period: f64,
    /// The first pixel that is kept, counted from the origin.
    start: f64,
    length: f64,
}

impl Axis {
    fn new(cell: f32, shown: [f32; 2], magnification: f32) -> Self {
        let cell = f64::from(cell);
        let [low, high] = shown.map(f64::from);
        let resolution = f64::from(magnification).min(LONGEST / cell.min(high - low));
        let period = (cell * resolution).round().max(1.0);
        let scale = period / cell;
        // The margin keeps the far edge, which interpolation wraps round to, out of sight.
        let first = (low * scale).floor() - 2.0;
        let length = (high * scale).ceil() + 2.0 - first;
        if length < period {
            return Self { scale, period, start: first, length: length.clamp(1.0, 2.0 * LONGEST) };
        }
        Self { scale, period, start: (low / cell).floor() * period, length: period.min(2.0 * LONGEST) }
    }

    /// For each of the one or two cells among the kept pixels: its origin, and the pixels that it covers.
    fn cells(&self) -> impl Iterator<Item = (f32, [i32; 2])> {
        let first = -self.start.rem_euclid(self.period);
        let origins = [first, first + self.period].into_iter();
        origins.map(|at| (at as f32, [at, at + self.period].map(|edge| edge.clamp(0.0, self.length) as i32)))
    }
}

impl Repeated {
    /// What fills `view` with `tiling`, which `transform` leads to pixels. `paint` gives the pixels of
    /// a box, with the tiling's frame under a transform.
    pub(super) fn new(
        tiling: &Tiling,
        transform: Transform,
        view: PxRect,
        paint: impl Fn(Transform, PxRect) -> Result<Vec<Pixel>>,
    ) -> Result<Self> {
        let page = Rect::new(view.left as f32, view.top as f32, view.width() as f32, view.height() as f32);
        let seen = transform.inverse().map(|inverse| inverse.apply_to_rect(page));
        let shown = seen.and_then(|seen| seen.intersection(tiling.area)).unwrap_or(tiling.area);
        let magnified = transform.magnifications();
        let across = Axis::new(tiling.cell.width, [shown.x, shown.right()], magnified.0);
        let down = Axis::new(tiling.cell.height, [shown.y, shown.bottom()], magnified.1);

        let size = [&across, &down].map(|axis| (axis.length as usize).max(1));
        let mut pixels = vec![CLEAR; size[0] * size[1]];
        let scale = Transform::scale_xy(across.scale as f32, down.scale as f32);
        for (y, [top, bottom]) in down.cells() {
            for (x, [left, right]) in across.cells() {
                if left >= right || top >= bottom {
                    continue;
                }
                let area = PxRect { left, top, right, bottom };
                let painted = paint(scale.then(Transform::translate(x, y)), area)?;
                let rows = pixels.chunks_exact_mut(size[0]).skip(top as usize);
                for (row, own) in rows.zip(painted.chunks_exact(area.width())) {
                    row[left as usize..right as usize].copy_from_slice(own);
                }
            }
        }
        let corner = Point::new((across.start / across.scale) as f32, (down.start / down.scale) as f32);
        let to_units = Transform::scale_xy(across.scale.recip() as f32, down.scale.recip() as f32);
        let transform = to_units.then(Transform::translate(corner.x, corner.y)).then(transform);
        Ok(Self { pixels, size, transform })
    }

    pub(super) fn pixmap(&self) -> Option<tiny_skia::PixmapRef<'_>> {
        let [width, height] = self.size.map(|side| side as u32);
        tiny_skia::PixmapRef::from_bytes(bytemuck::cast_slice(&self.pixels), width, height)
    }
}
