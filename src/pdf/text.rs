//! A run of glyphs as text operators.

use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Content as Stream, Name, Str};

use super::fonts::{Fonts, width};
use super::form::{Paint, set_color, set_pen};
use super::resources::resource_name;
use super::rounded;
use crate::frame::TextRun;

/// Glyphs this close to where the pen already is, in thousandths of an em, are not adjusted.
const UNSEEN: f32 = 2.0;

/// Selects the font of `run` at `size`, and its colour.
pub(super) fn set_style(stream: &mut Stream, run: &TextRun, size: f32, fonts: &Fonts, cmyk: bool) {
    stream.set_font(Name(resource_name('F', fonts.find(&run.font).0).as_bytes()), rounded(size));
    set_color(stream, run.color, Paint::Fill, cmyk);
}

/// Draws `run` in a space with y down.
pub(super) fn show(stream: &mut Stream, run: &TextRun, fonts: &Fonts, cmyk: bool) {
    let subset = fonts.find(&run.font).1;
    set_style(stream, run, run.size, fonts, cmyk);
    if run.embolden > 0.0 {
        set_pen(stream, run.color, run.embolden, cmyk);
        stream.set_text_rendering_mode(TextRenderingMode::FillStroke);
    }
    stream.begin_text();
    for level in run.glyphs.chunk_by(|a, b| a.at.y == b.at.y) {
        let start = level[0].at;
        stream.set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(start.x), rounded(start.y)]);
        let mut shown = stream.show_positioned();
        let mut items = shown.items();
        let (mut codes, mut pen) = (Vec::new(), 0.0);
        for glyph in level {
            let back = (pen - (glyph.at.x - start.x) / run.size * 1000.0).round();
            if back.abs() > UNSEEN {
                items.show(Str(&codes)).adjust(back);
                codes.clear();
                pen -= back;
            }
            codes.extend(subset.code(glyph.id).to_be_bytes());
            pen += width(&run.font, glyph.id);
        }
        items.show(Str(&codes));
    }
    stream.end_text();
}

/// The codes of a run and its advance in points, if a plain string shows it: every glyph follows on
/// from the last. Pages hold such runs themselves, with no form around them.
pub(super) fn plain_codes(run: &TextRun, fonts: &Fonts) -> Option<(Vec<u8>, f32)> {
    let (subset, start) = (fonts.find(&run.font).1, run.glyphs.first()?.at);
    let (mut codes, mut pen) = (Vec::new(), 0.0);
    for glyph in &run.glyphs {
        if glyph.at.y != start.y || (pen - (glyph.at.x - start.x) / run.size * 1000.0).abs() > UNSEEN {
            return None;
        }
        codes.extend(subset.code(glyph.id).to_be_bytes());
        pen += width(&run.font, glyph.id);
    }
    (run.embolden == 0.0).then_some((codes, pen * run.size / 1000.0))
}
