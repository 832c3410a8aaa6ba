//! Blocks of text whose glyphs are placed one by one, as SVG places them.

use super::text::TextBlock;
use crate::frame::{self as model, Color, Content, Glyph, Point, TextRun, Transform};
use crate::text::{Choice, imitation, shown};

/// A glyph that has been laid out elsewhere.
pub(crate) struct PlacedGlyph<'a> {
    pub(crate) id: u16,
    /// From its em square, with y down.
    pub(crate) transform: Transform,
    /// What it copies as.
    pub(crate) text: &'a str,
}

impl TextBlock {
    /// Glyphs of one font. Those that stand the same way share a run.
    pub(crate) fn of_glyphs(choice: &Choice, glyphs: &[PlacedGlyph], color: Color) -> Self {
        let wanted = choice.variant;
        let (font, design) = choice.font.at_weight(wanted.weight);
        let (thickening, slant) = imitation(design, (wanted.weight, wanted.italic));
        let mut frame = model::Frame::new();
        for alike in glyphs.chunk_by(|a, b| a.transform.0[..4] == b.transform.0[..4]) {
            let size = alike[0].transform.magnification();
            let transform = slant.then(Transform::scale(1.0 / size)).then(alike[0].transform);
            let Some(inverse) = transform.inverse() else { continue };
            let mut run = TextRun {
                font: font.clone(),
                size,
                paint: color.into(),
                embolden: thickening * size,
                text: String::new(),
                glyphs: Vec::with_capacity(alike.len()),
            };
            for glyph in alike {
                let start = run.text.len();
                // The empty box of a missing letter has no code in a PDF.
                if font.has_glyph(glyph.id) {
                    run.text.push_str(glyph.text);
                }
                let at = inverse.apply(glyph.transform.apply(Point::ZERO));
                // Rounding must not part glyphs that share a baseline.
                let at = Point::new(at.x, (at.y / size * 1e3).round() * size / 1e3);
                run.glyphs.push(Glyph { id: glyph.id, at, text: start..run.text.len() });
            }
            frame.push(transform, shown(run));
        }
        Self::of_frame(frame)
    }

    /// One line, bent along a curve. `place` takes a distance from the left of the block, and gives
    /// the transform from there on the baseline to the curve.
    pub(crate) fn bent(self, place: impl Fn(f32) -> Transform) -> Self {
        let baseline = self.baseline();
        let moved = |transform: Transform, middle: f32| {
            let middle = transform.apply(Point::new(middle, 0.0)).x;
            transform.then(Transform::translate(-middle, -baseline)).then(place(middle))
        };
        let mut frame = model::Frame::new();
        for item in self.frame.items {
            let Content::Text(run) = &item.content else {
                let middle = item.content.bounds().unwrap_or_default().center().x;
                frame.push(moved(item.transform, middle), item.content);
                continue;
            };
            for cluster in run.glyphs.chunk_by(|a, b| a.text == b.text) {
                let text = run.text[cluster[0].text.clone()].to_owned();
                let glyphs = cluster.iter().map(|glyph| Glyph { text: 0..text.len(), ..*glyph }).collect();
                let middle = cluster[0].at.x + run.font.advance(cluster[0].id) * run.size / 2.0;
                let own = TextRun { font: run.font.clone(), paint: run.paint.clone(), text, glyphs, ..*run };
                frame.push(moved(item.transform, middle), Content::Text(own));
            }
        }
        Self::of_frame(frame)
    }
}
