//! Filters, which neither PDF nor the drawing model can say. Their group alone is turned into pixels.

use filtra::cpu::{BufferPool, PixmapMut};
use filtra::types::{Filter, Primitive};

use crate::base::error::Result;
use crate::base::on_demand::seldom_used;
use crate::draw::{Frame, Image, Point, Rect, Transform};
use crate::picture::resample::unpremultiply;

/// A larger region gets coarser pixels. It is more than A4 at 400 dpi.
const MOST_PIXELS: f32 = 16e6;
const LONGEST_SIDE: f32 = 16_000.0;
/// Viewers move the edge of a picture out to their next whole pixel, so ink keeps this many from it.
const CLEAR_RIM: f32 = 4.0;
/// An edge that passes into a pixel by less than this share does so by rounding.
const SLACK: f32 = 0.01;

/// The part of a drawing that shows, and how finely.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct View {
    /// Pixels start at its corner.
    pub(crate) area: Rect,
    /// Pixels to a unit of the drawing, across and down.
    pub(crate) resolution: (f32, f32),
}

/// The filters of one group, with the drawing of each `feImage`.
pub(super) struct Filtering {
    pub(super) filters: Vec<Filter<Frame>>,
    /// From the filters' coordinates to the drawing's.
    pub(super) transform: Transform,
}

impl Filtering {
    /// Where the result may have ink, in the filters' coordinates.
    fn region(filters: &[Filter<Frame>]) -> Rect {
        let regions = filters
            .iter()
            .map(|Filter { region, .. }| Rect::new(region.x, region.y, region.width, region.height));
        regions.reduce(Rect::union).unwrap_or_default()
    }

    pub(super) fn bounds(&self) -> Rect {
        self.transform.apply_to_rect(Self::region(&self.filters))
    }

    /// How many times the filters go over each pixel.
    pub(super) fn passes(&self) -> u64 {
        let passes = |primitive: &Primitive<Frame>| match primitive {
            Primitive::ConvolveMatrix(matrix) => 1 + matrix.kernel.len() as u64 / 4,
            Primitive::Turbulence(noise) => 1 + u64::from(noise.num_octaves.clamp(0, 32).unsigned_abs()),
            _ => 1,
        };
        self.filters.iter().flat_map(Filter::nodes).map(|node| passes(&node.primitive)).sum()
    }

    /// `content` after the filters. If it `has_grown` since their regions were measured, so do they.
    pub(super) fn apply(&self, content: Frame, has_grown: bool, view: View) -> Result<Frame> {
        seldom_used();
        let mut result = Frame::new();
        let Some(to_own) = self.transform.inverse() else { return Ok(result) };
        let mut filters = self.filters.clone();
        if let Some(ink) = content.bounds().filter(|_| has_grown).map(|ink| to_own.apply_to_rect(ink)) {
            let region = Self::region(&filters);
            let region = region.union(ink.inset(-region.width.min(region.height) / 4.0));
            for filter in &mut filters {
                filter.region = filtra::types::Rect::new(region.x, region.y, region.width, region.height);
            }
        }
        // What lies off the card can still be blurred or moved onto it.
        let near = view.area.inset(-view.area.width.max(view.area.height) / 2.0);
        let Some(region) = Self::region(&filters).intersection(to_own.apply_to_rect(near)) else {
            return Ok(result);
        };
        let (to_pixels, [width, height]) = self.grid(region, view);
        let from_drawing = to_own.then(to_pixels);
        let Some(to_drawing) = from_drawing.inverse() else { return Ok(result) };

        let mut pixels = content.transformed(from_drawing).to_pixels(width, height)?;
        let [across, _, _, down, left, top] = to_pixels.0;
        let mut failure = None;
        for filter in &filters {
            let target = PixmapMut::from_data(&mut pixels, width, height);
            let grid = filtra::Transform::new(across, down, left, top);
            filtra::apply(
                filter,
                target,
                &mut BufferPool::new(0),
                grid,
                |image: &Frame, place, area, bytes| {
                    let corner = to_pixels.apply(Point::new(place.x, place.y))
                        - Point::new(area.x0 as f32, area.y0 as f32);
                    let placed = image
                        .clone()
                        .transformed(Transform::new([across, 0.0, 0.0, down, corner.x, corner.y]));
                    match placed.to_pixels(area.width(), area.height()) {
                        Ok(drawn) => bytes.copy_from_slice(&drawn),
                        Err(error) => failure = Some(error),
                    }
                },
            );
        }
        failure.map_or(Ok(()), Err)?;
        if let Some((image, area)) =
            cropped(&pixels, width, from_drawing.apply_to_rect(view.area).inset(SLACK))?
        {
            result.image(&image, area);
        }
        Ok(result.transformed(to_drawing))
    }

    /// The way from the filters' coordinates to pixels that cover `region`, and how many there are.
    /// Those of an upright group are the view's own, so that they are never resampled.
    fn grid(&self, region: Rect, view: View) -> (Transform, [u32; 2]) {
        let to_view = Transform::translate(-view.area.x, -view.area.y)
            .then(Transform::scale_xy(view.resolution.0, view.resolution.1));
        let [a, b, c, d, e, f] = self.transform.then(to_view).0;
        let is_upright = b == 0.0 && c == 0.0 && a > 0.0 && d > 0.0;
        let [across, down] = [Point::new(a, b), Point::new(c, d)].map(Point::length);
        let [width, height] = [region.width * across, region.height * down];
        let share = (MOST_PIXELS / (width * height)).sqrt().min(LONGEST_SIDE / width.max(height)).min(1.0);
        let [e, f] = if is_upright && share == 1.0 { [e, f] } else { [0.0; 2] };
        let to_grid = Transform::new([across * share, 0.0, 0.0, down * share, e, f]);
        let area = to_grid.apply_to_rect(region).inset(SLACK);
        let [left, top] = [area.x, area.y].map(f32::floor);
        let sides = [area.right() - left, area.bottom() - top]
            .map(|side| side.min(LONGEST_SIDE + 2.0).ceil().max(1.0) as u32);
        (to_grid.then(Transform::translate(-left, -top)), sides)
    }
}

/// The part of some premultiplied pixels that has ink and is `visible`, and where it lies among them.
fn cropped(pixels: &[u8], width: u32, visible: Rect) -> Result<Option<(Image, Rect)>> {
    let rows: Vec<&[[u8; 4]]> = pixels.as_chunks().0.chunks(width as usize).collect();
    let span = |from: f32, to: f32, most: usize| {
        (from.floor().max(0.0) as usize).min(most)..(to.ceil().max(0.0) as usize).min(most)
    };
    let columns = span(visible.x, visible.right().max(visible.x), width as usize);
    let has_ink = |pixel: &[u8; 4]| pixel[3] > 0;
    let mut inked: Option<[usize; 4]> = None;
    for y in span(visible.y, visible.bottom(), rows.len()) {
        let row = &rows[y][columns.clone()];
        if let Some((first, last)) = row.iter().position(has_ink).zip(row.iter().rposition(has_ink)) {
            let [left, top, right, _] = inked.unwrap_or([usize::MAX, y, 0, 0]);
            inked = Some([left.min(columns.start + first), top, right.max(columns.start + last + 1), y + 1]);
        }
    }
    let Some([left, top, right, bottom]) = inked else { return Ok(None) };
    // Ink that comes near the card's edge takes the picture to it, where a viewer does not stretch it.
    let widened = |from: usize, to: usize, start: f32, end: f32| {
        let near = ((end - start) / 3.0).min(200.0);
        let [first, last] = [from as f32 - CLEAR_RIM, to as f32 + CLEAR_RIM];
        let first = if first - start < near { start.floor() } else { first };
        let last = if end - last < near { end.ceil() } else { last };
        ((first as isize).min(from as isize), (last as isize).max(to as isize))
    };
    let (x0, x1) = widened(left, right, visible.x, visible.right());
    let (y0, y1) = widened(top, bottom, visible.y, visible.bottom());
    let mut rgba = vec![[0; 4]; (x1 - x0) as usize * (y1 - y0) as usize];
    let lines = rgba.chunks_mut((x1 - x0) as usize).skip((top as isize - y0) as usize);
    for (line, row) in lines.zip(&rows[top..bottom]) {
        let line = &mut line[(left as isize - x0) as usize..];
        for (to, &from) in line.iter_mut().zip(&row[left..right]) {
            *to = unpremultiply(from);
        }
    }
    let image = Image::from_rgba((x1 - x0) as u32, (y1 - y0) as u32, rgba.into_flattened())?;
    let area = Rect::at(Point::new(x0 as f32, y0 as f32), image.size());
    Ok(Some((image, area)))
}
