//! Placed glyphs, with the text that they show.

use std::ops::Range;

use super::font::Font;
use super::geometry::{Point, Rect, Transform};
use super::paint::Paint;

/// Glyphs of one font, size and paint. The origin is on the baseline.
#[derive(Debug, Clone)]
pub(crate) struct TextRun {
    pub(crate) font: Font,
    /// The em size in points.
    pub(crate) size: f32,
    /// A gradient lies in the run's coordinates, not in each glyph's.
    pub(crate) paint: Paint,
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

impl TextRun {
    /// The transform from the em square of `glyph` to the run's coordinates.
    pub(crate) fn place(&self, glyph: &Glyph) -> Transform {
        Transform::scale(self.size).then(Transform::translate(glyph.at.x, glyph.at.y))
    }

    /// Makes the run mere shapes, from which no text can be copied.
    pub(crate) fn turn_to_shapes(&mut self) {
        for glyph in &mut self.glyphs {
            glyph.text = 0..0;
        }
    }

    /// Makes the run mere text, which can be copied but not seen.
    pub(crate) fn hide(&mut self) {
        // Some viewers drop a run that has no outline, so a lone space borrows a narrow one.
        if let ([space], " ", Some(bar)) = (&mut self.glyphs[..], &*self.text, self.font.glyph('|')) {
            space.id = bar;
        }
        self.font = self.font.hidden();
        self.embolden = 0.0;
    }

    pub(crate) fn bounds(&self) -> Option<Rect> {
        let ink = |glyph: &Glyph| Some(self.place(glyph).apply_to_rect(self.font.ink(glyph.id)?));
        Some(self.glyphs.iter().filter_map(ink).reduce(Rect::union)?.inset(-self.embolden / 2.0))
    }
}
