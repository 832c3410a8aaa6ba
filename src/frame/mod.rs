//! The drawing model that both back ends read.
//!
//! A [`Frame`] is a fully resolved drawing in points, with y pointing down. A [`Document`] shares
//! frames between its pages as stamps.

mod color;
mod document;
mod font;
mod geometry;
mod path;

use std::ops::Range;
use std::sync::Arc;

pub(crate) use color::Color;
pub(crate) use document::{Bookmark, Document, Page, PageLabel, Placed, StampId, Stamps};
pub(crate) use font::{Coverage, Font, Restriction};
pub(crate) use geometry::{Point, Pt, Rect, Size, Transform};
pub(crate) use path::{Path, Segment};

/// A drawing: items painted in order. It has no edge, and may reach any side of its origin.
#[derive(Debug, Clone, Default)]
pub(crate) struct Frame {
    pub(crate) items: Vec<Item>,
}

/// One thing drawn, and the transform from its own coordinates to the frame's.
#[derive(Debug, Clone)]
pub(crate) struct Item {
    pub(crate) transform: Transform,
    pub(crate) content: Content,
}

#[derive(Debug, Clone)]
pub(crate) enum Content {
    /// Filled by the non-zero winding rule.
    Fill {
        path: Path,
        color: Color,
    },
    /// Stroked with round joins and flat ends.
    Stroke {
        path: Path,
        color: Color,
        width: f32,
    },
    Text(TextRun),
    /// Covers the unit square.
    Picture(Arc<Picture>),
}

/// Glyphs of one font, size and colour. The origin is on the baseline.
#[derive(Debug, Clone)]
pub(crate) struct TextRun {
    pub(crate) font: Font,
    /// The em size in points.
    pub(crate) size: f32,
    pub(crate) color: Color,
    /// The width of a stroke around each glyph, for bold in a font that has none; usually zero.
    pub(crate) embolden: f32,
    /// What the run says, for searching and copying.
    pub(crate) text: String,
    pub(crate) glyphs: Vec<Glyph>,
}

#[derive(Debug, Clone)]
pub(crate) struct Glyph {
    pub(crate) id: u16,
    pub(crate) at: Point,
    /// The bytes of the run's text that this glyph's cluster shows.
    pub(crate) text: Range<usize>,
}

/// A raster image in sRGB.
#[derive(Debug)]
pub(crate) struct Picture {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// Rows of red, green, blue and alpha, not premultiplied.
    pub(crate) rgba: Vec<u8>,
    /// The same colours as a JPEG, which a PDF embeds in their place. It has one channel if the
    /// picture is grey, and otherwise three.
    pub(crate) jpeg: Option<Vec<u8>>,
}

impl Frame {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    pub(crate) fn fill(&mut self, path: Path, color: Color) {
        self.push(Transform::IDENTITY, Content::Fill { path, color });
    }

    pub(crate) fn stroke(&mut self, path: Path, color: Color, width: f32) {
        self.push(Transform::IDENTITY, Content::Stroke { path, color, width });
    }

    /// Adds a run whose baseline starts `at`.
    pub(crate) fn text(&mut self, run: TextRun, at: Point) {
        self.push(Transform::translate(at.x, at.y), Content::Text(run));
    }

    /// Adds a picture, stretched over `area`.
    pub(crate) fn picture(&mut self, picture: Arc<Picture>, area: Rect) {
        let transform =
            Transform::scale_xy(area.width, area.height).then(Transform::translate(area.x, area.y));
        self.push(transform, Content::Picture(picture));
    }

    /// Draws `other` on top, moved by `transform`.
    pub(crate) fn append(&mut self, other: Frame, transform: Transform) {
        self.items.extend(other.transformed(transform).items);
    }

    pub(crate) fn transformed(mut self, transform: Transform) -> Self {
        for item in &mut self.items {
            item.transform = item.transform.then(transform);
        }
        self
    }

    /// Turns every colour into its grey, so that the frame prints from the black plate alone.
    pub(crate) fn turn_grey(&mut self) {
        for item in &mut self.items {
            match &mut item.content {
                Content::Fill { color, .. }
                | Content::Stroke { color, .. }
                | Content::Text(TextRun { color, .. }) => {
                    *color = color.to_grey();
                }
                Content::Picture(picture) => *picture = Arc::new(picture.to_grey()),
            }
        }
    }

    fn push(&mut self, transform: Transform, content: Content) {
        self.items.push(Item { transform, content });
    }

    /// A box around all the ink, if there is any.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.items.iter().filter_map(Item::bounds).reduce(Rect::union)
    }
}

impl Picture {
    pub(crate) fn is_grey(&self) -> bool {
        self.rgba.as_chunks().0.iter().all(|&[red, green, blue, _]| red == green && green == blue)
    }

    fn to_grey(&self) -> Self {
        let grey = |&[red, green, blue, alpha]: &[u8; 4]| {
            let level = Color::rgb(red, green, blue).to_grey().red;
            [level, level, level, alpha]
        };
        Self { rgba: self.rgba.as_chunks().0.iter().flat_map(grey).collect(), jpeg: None, ..*self }
    }
}

impl Item {
    /// A box around the item's ink, in the frame's coordinates.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let own = match &self.content {
            Content::Fill { path, .. } => path.bounds()?,
            Content::Stroke { path, width, .. } => path.bounds()?.inset(-width / 2.0),
            Content::Text(run) => run.bounds()?,
            Content::Picture(_) => Rect::new(0.0, 0.0, 1.0, 1.0),
        };
        Some(self.transform.apply_to_rect(own))
    }
}

impl TextRun {
    /// The transform from the em square of `glyph` to the run's coordinates.
    pub(crate) fn place(&self, glyph: &Glyph) -> Transform {
        Transform::scale(self.size).then(Transform::translate(glyph.at.x, glyph.at.y))
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        let ink = |glyph: &Glyph| Some(self.place(glyph).apply_to_rect(self.font.ink(glyph.id)?));
        Some(self.glyphs.iter().filter_map(ink).reduce(Rect::union)?.inset(-self.embolden / 2.0))
    }
}
