//! A variable font at one weight, as a plain TrueType font: a PDF has no way to vary one.

use crate::frame::{Font, Point, Segment};

const ON_CURVE: u8 = 0x01;
/// The contours of a variable font overlap, and some rasterisers have to be told.
const OVERLAPS: u8 = 0x40;

/// A font of `glyphs` alone, numbered in that order. It has no checksums, so it is only for the subsetter.
/// `None` if a table is damaged.
pub(super) fn build(font: &Font, glyphs: impl Iterator<Item = u16>) -> Option<Vec<u8>> {
    let mut glyf = Vec::new();
    let mut loca = vec![0; 4];
    let mut hmtx = Vec::new();
    let mut count = 0;
    let mut most_points = 0;
    let mut most_contours = 0;
    for glyph in glyphs {
        let outline = Outline::of(font, glyph)?;
        outline.write(&mut glyf);
        loca.extend(u32::try_from(glyf.len()).ok()?.to_be_bytes());
        hmtx.extend(((font.advance(glyph) * font.units_per_em()).round() as u16).to_be_bytes());
        hmtx.extend(outline.bounds()[0].to_be_bytes());
        count += 1;
        most_points = most_points.max(outline.points.len() as u16);
        most_contours = most_contours.max(outline.ends.len() as u16);
    }
    let copied = |tag: &[u8; 4], changes: &[(usize, u16)]| {
        let mut table = font.table(tag)?.to_vec();
        for &(offset, value) in changes {
            table.get_mut(offset..offset + 2)?.copy_from_slice(&value.to_be_bytes());
        }
        Some(table)
    };
    let long_offsets = (50, 1);
    let mut tables = vec![
        (b"glyf", glyf),
        (b"head", copied(b"head", &[long_offsets])?),
        (b"hhea", copied(b"hhea", &[(34, count)])?),
        (b"hmtx", hmtx),
        (b"loca", loca),
        (b"maxp", copied(b"maxp", &[(4, count), (6, most_points), (8, most_contours)])?),
    ];
    if let Some(names) = copied(b"name", &[]) {
        tables.push((b"name", names));
    }
    let mut file = vec![0, 1, 0, 0, 0, tables.len() as u8, 0, 0, 0, 0, 0, 0];
    let mut offset = file.len() + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(*tag);
        file.extend([0, offset as u32, table.len() as u32].iter().flat_map(|field| field.to_be_bytes()));
        offset += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    Some(file)
}

/// A glyph in font units, with y up.
struct Outline {
    /// Each with its flags.
    points: Vec<([i16; 2], u8)>,
    /// The last point of each contour.
    ends: Vec<u16>,
}

impl Outline {
    fn of(font: &Font, glyph: u16) -> Option<Self> {
        let units = |at: Point| [at.x, -at.y].map(|ems| (ems * font.units_per_em()).round() as i16);
        let mut points = Vec::new();
        let mut ends = Vec::new();
        let mut first = 0;
        for segment in font.trace(glyph).segments {
            match segment {
                Segment::Move(to) | Segment::Line(to) => points.push((units(to), ON_CURVE)),
                Segment::Quad(control, to) => points.extend([(units(control), 0), (units(to), ON_CURVE)]),
                Segment::Cubic(..) => return None,
                Segment::Close => {
                    if points.len() > first + 1 && points.last() == points.get(first) {
                        points.pop();
                    }
                    first = points.len();
                    ends.push(u16::try_from(first).ok()? - 1);
                }
            }
        }
        if let Some((_, flags)) = points.first_mut() {
            *flags |= OVERLAPS;
        }
        Some(Self { points, ends })
    }

    /// Left, bottom, right and top.
    fn bounds(&self) -> [i16; 4] {
        let along = |axis: usize| self.points.iter().map(move |(at, _)| at[axis]);
        [along(0).min(), along(1).min(), along(0).max(), along(1).max()].map(Option::unwrap_or_default)
    }

    fn write(&self, glyf: &mut Vec<u8>) {
        if self.ends.is_empty() {
            return;
        }
        glyf.extend((self.ends.len() as u16).to_be_bytes());
        glyf.extend(self.bounds().iter().flat_map(|edge| edge.to_be_bytes()));
        glyf.extend(self.ends.iter().flat_map(|end| end.to_be_bytes()));
        let no_instructions = [0, 0];
        glyf.extend(no_instructions);
        glyf.extend(self.points.iter().map(|(_, flags)| flags));
        for axis in 0..2 {
            let mut pen = 0;
            for (at, _) in &self.points {
                glyf.extend(at[axis].wrapping_sub(pen).to_be_bytes());
                pen = at[axis];
            }
        }
    }
}
