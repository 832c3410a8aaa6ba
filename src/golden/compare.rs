//! Compares two images pixel by pixel, in one pass from the top down.

use std::fmt;
use std::ops::Range;

use super::kernel;
use super::picture::Picture;
use super::rows::{MAX_PIXELS, Rows, Source, validate};
use super::tolerance::{Region, Tolerance};
use crate::base::error::{Error, Result};
use crate::base::simd::Simd;
use crate::base::wording::counted;

/// How two readable images differ.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Comparison {
    pub(crate) expected_size: (u32, u32),
    pub(crate) actual_size: (u32, u32),
    /// Pixels that differ by more than the threshold, in the area that both images have.
    pub(crate) pixels: u64,
    /// The rectangle around them.
    pub(crate) bounds: Option<Region>,
    /// The largest difference in any channel, out of 65,535.
    pub(crate) largest: u16,
    pub(crate) matches: bool,
}

impl Comparison {
    /// The largest difference in levels out of 255. It has a fraction only in 16-bit images.
    pub(crate) fn largest_levels(&self) -> f64 {
        (f64::from(self.largest) / 257.0 * 1e3).round() / 1e3
    }
}

impl fmt::Display for Comparison {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let ((width, height), (new_width, new_height)) = (self.expected_size, self.actual_size);
        if self.expected_size != self.actual_size {
            return write!(f, "the size changed from {width} x {height} to {new_width} x {new_height}");
        }
        let Some(Region { x, y, width, height }) = self.bounds else {
            return f.write_str("no pixel differs");
        };
        let pixels = counted(self.pixels, "pixel");
        let verb = if self.pixels == 1 { "differs" } else { "differ" };
        write!(
            f,
            "{pixels} {verb} by up to {} of 255, within {width} x {height} at {x},{y}",
            self.largest_levels()
        )
    }
}

/// Compares two image files. With `draw`, a pair that does not match also gives a diff image as PNG.
pub(crate) fn compare(
    expected: Source<'_>,
    actual: Source<'_>,
    tolerance: &Tolerance,
    draw: bool,
) -> Result<(Comparison, Option<Vec<u8>>)> {
    let unchanged = |expected_size, actual_size| Comparison {
        expected_size,
        actual_size,
        pixels: 0,
        bounds: None,
        largest: 0,
        matches: true,
    };
    if expected.bytes == actual.bytes {
        // Two copies of one damaged file must not pass.
        let size = validate(expected)?;
        return Ok((unchanged(size, size), None));
    }
    let mut sides = [Side::open(expected)?, Side::open(actual)?];
    let [(width, height), other] = sides.each_ref().map(|side| (side.rows.width, side.rows.height));
    let mut found = unchanged((width, height), other);
    let shared = (width.min(other.0), height.min(other.1));
    let canvas = (width.max(other.0), height.max(other.1));
    let fits = u64::from(canvas.0) * u64::from(canvas.1) <= MAX_PIXELS;
    let mut picture = (draw && fits).then(|| Picture::new(canvas));
    let undrawable = |cause| Error::new(format!("cannot draw the diff image: {cause}"));

    let mut row = RowCheck::new(shared.0 as usize, tolerance);
    for y in 0..canvas.1 {
        let mut changed = false;
        for side in &mut sides {
            changed |= y < side.rows.height && side.advance()?;
        }
        if y < shared.1 {
            // A row that repeats the one above, in both images, has the same result.
            if row.move_to(y) | changed {
                row.check(&sides);
                if let Some(picture) = &mut picture {
                    picture.draw(&sides[0].rgba[..row.width], &row.marks, &row.ignored);
                }
            }
            row.add_to(&mut found, y);
        } else if let Some(picture) = &mut picture {
            picture.draw(&[], &[], &[]);
        }
        picture.as_mut().map(Picture::emit).transpose().map_err(undrawable)?;
    }
    sides.into_iter().try_for_each(|side| side.rows.finish())?;
    let allowed = tolerance.max_pixels.of(u64::from(width) * u64::from(height));
    found.matches = shared == canvas && found.pixels <= allowed;
    let picture = picture.filter(|_| !found.matches).map(Picture::finish).transpose().map_err(undrawable)?;
    Ok((found, picture))
}

/// One of the two images, at its current row.
struct Side<'a> {
    rows: Rows<'a>,
    rgba: Vec<[u8; 4]>,
}

impl<'a> Side<'a> {
    fn open(source: Source<'a>) -> Result<Self> {
        let rows = Rows::open(source)?;
        Ok(Self { rgba: vec![[0; 4]; rows.width as usize], rows })
    }

    fn advance(&mut self) -> Result<bool> {
        let changed = self.rows.advance()?;
        if changed {
            self.rows.rgba8(&mut self.rgba);
        }
        Ok(changed)
    }
}

/// The comparison of one row.
struct RowCheck<'a> {
    width: usize,
    tolerance: &'a Tolerance,
    ignored: Vec<Range<usize>>,
    /// A bit for each pixel that differs.
    marks: Vec<u8>,
    count: u32,
    marked: Range<u32>,
    largest: u16,
    masked: Vec<[u8; 4]>,
}

impl<'a> RowCheck<'a> {
    fn new(width: usize, tolerance: &'a Tolerance) -> Self {
        let marks = vec![0; width.div_ceil(64) * 8];
        Self { width, tolerance, ignored: vec![], marks, count: 0, marked: 0..0, largest: 0, masked: vec![] }
    }

    /// Finds the ignored spans of row `y`, and says whether they changed.
    fn move_to(&mut self, y: u32) -> bool {
        let clamp = |x: u32| (x as usize).min(self.width);
        let crossing =
            self.tolerance.ignored.iter().filter(|region| y >= region.y && y - region.y < region.height);
        let spans = crossing.map(|region| clamp(region.x)..clamp(region.x.saturating_add(region.width)));
        let changed = !spans.clone().eq(self.ignored.iter().cloned());
        if changed {
            self.ignored = spans.collect();
        }
        changed
    }

    fn check(&mut self, sides: &[Side<'_>; 2]) {
        let deep = sides.iter().any(|side| side.rows.is_deep());
        self.largest = if deep { self.mark_deep(sides) } else { self.mark(sides) };
        (self.count, self.marked) = (0, 0..0);
        for (index, &word) in self.marks.as_chunks().0.iter().enumerate() {
            let word = u64::from_le_bytes(word);
            let left = index as u32 * 64;
            if word != 0 {
                let start = if self.count == 0 { left + word.trailing_zeros() } else { self.marked.start };
                self.marked = start..left + word.ilog2() + 1;
                self.count += word.count_ones();
            }
        }
    }

    fn mark(&mut self, sides: &[Side<'_>; 2]) -> u16 {
        let [expected, mut actual] = sides.each_ref().map(|side| &side.rgba[..self.width]);
        if !self.ignored.is_empty() {
            actual.clone_into(&mut self.masked);
            for span in &self.ignored {
                self.masked[span.clone()].copy_from_slice(&expected[span.clone()]);
            }
            actual = &self.masked;
        }
        let threshold = (self.tolerance.threshold.0 / 257) as u8;
        u16::from(kernel::mark(Simd::active(), expected, actual, threshold, &mut self.marks)) * 257
    }

    fn mark_deep(&mut self, sides: &[Side<'_>; 2]) -> u16 {
        self.marks.fill(0);
        let mut largest = 0;
        for x in (0..self.width).filter(|x| !self.ignored.iter().any(|span| span.contains(x))) {
            let [expected, actual] = sides.each_ref().map(|side| side.rows.rgba16(x, &side.rgba));
            let distance = expected.into_iter().zip(actual).map(|(a, b)| a.abs_diff(b)).fold(0, u16::max);
            largest = largest.max(distance);
            self.marks[x / 8] |= u8::from(distance > self.tolerance.threshold.0) << (x % 8);
        }
        largest
    }

    fn add_to(&self, found: &mut Comparison, y: u32) {
        found.largest = found.largest.max(self.largest);
        if self.count > 0 {
            found.pixels += u64::from(self.count);
            let old = found.bounds.unwrap_or(Region { x: self.marked.start, y, width: 0, height: 0 });
            let x = old.x.min(self.marked.start);
            let right = (old.x + old.width).max(self.marked.end);
            found.bounds = Some(Region { x, y: old.y, width: right - x, height: y + 1 - old.y });
        }
    }
}

#[cfg(test)]
mod tests;
