//! A run of glyphs as text operators, arranged so that it copies out as it was written.

use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Content as Stream, Str};

use super::glyph_codes::{Coded, GlyphCodes, UNSEEN, each_meaning, width};
use super::ops::{Precision, trace};
use super::resources::{Kind, Resource, Resources};
use crate::frame::{Glyph, TextRun};

/// The glyphs that are shown as text, and those that are drawn as shapes.
fn encode<'a>(run: &'a TextRun, codes: &GlyphCodes) -> (Vec<(&'a Glyph, Coded)>, Vec<&'a Glyph>) {
    let subset = codes.subset(&run.font);
    let mut coded = Vec::with_capacity(run.glyphs.len());
    let mut shapes = Vec::new();
    each_meaning(run, |glyph, meaning| match meaning.and_then(|meaning| subset?.code(glyph.id, meaning)) {
        Some(code) => coded.push((glyph, code)),
        None => shapes.push(glyph),
    });
    (coded, shapes)
}

pub(super) fn set_font(stream: &mut Stream, font: Resource, size: f32) {
    font.with_name(|name| _ = stream.set_font(name, size));
}

/// Draws `run` in a space with y down, in the current colours and with the current pen.
pub(super) fn show(
    stream: &mut Stream,
    run: &TextRun,
    codes: &GlyphCodes,
    resources: &mut Resources,
    precision: Precision,
) {
    let (coded, shapes) = encode(run, codes);
    if run.font.is_hidden() {
        stream.set_text_rendering_mode(TextRenderingMode::Invisible);
    } else if run.embolden > 0.0 {
        stream.set_text_rendering_mode(TextRenderingMode::FillStroke);
    }
    if !coded.is_empty() {
        stream.begin_text();
        for same_font in coded.chunk_by(|(_, a), (_, b)| a.font == b.font) {
            let font = resources.mention(Resource::new(Kind::Font, same_font[0].1.font));
            set_font(stream, font, precision.round(run.size));
            for level in same_font.chunk_by(|(a, _), (b, _)| a.at.y == b.at.y) {
                show_level(stream, run, level, precision);
            }
        }
        stream.end_text();
    }
    for glyph in shapes {
        draw_shape(stream, run, glyph, precision);
    }
}

/// Shows glyphs that share a baseline.
fn show_level(stream: &mut Stream, run: &TextRun, level: &[(&Glyph, Coded)], precision: Precision) {
    let start = level[0].0.at;
    stream.set_text_matrix([1.0, 0.0, 0.0, -1.0, precision.round(start.x), precision.round(start.y)]);
    let mut shown = stream.show_positioned();
    let mut items = shown.items();
    let mut codes = Vec::with_capacity(2 * level.len());
    let mut pen = 0.0;
    for (glyph, Coded { code, .. }) in level {
        let back = (pen - (glyph.at.x - start.x) / run.size * 1000.0).round();
        if back.abs() > UNSEEN {
            items.show(Str(&codes)).adjust(back);
            codes.clear();
            pen -= back;
        }
        codes.extend(code.to_be_bytes());
        pen += width(&run.font, glyph.id);
    }
    items.show(Str(&codes));
}

fn draw_shape(stream: &mut Stream, run: &TextRun, glyph: &Glyph, precision: Precision) {
    if run.font.ink(glyph.id).is_none() {
        return;
    }
    // In whole font units an outline is short, and the same wherever it recurs.
    let units = run.font.units_per_em();
    let scale = run.size / units;
    let [x, y] = [glyph.at.x, glyph.at.y].map(|value| precision.round(value));
    stream.save_state().transform([scale, 0.0, 0.0, scale, x, y]);
    run.font.with_outline(glyph.id, |path| trace(stream, path, units, Precision::WHOLE));
    if run.embolden > 0.0 {
        stream.set_line_width(Precision::PAGE.round(run.embolden / scale)).fill_nonzero_and_stroke();
    } else {
        stream.fill_nonzero();
    }
    stream.restore_state();
}

/// A run that one string shows, as every glyph follows on from the last.
pub(super) struct PlainString {
    pub(super) font: Resource,
    pub(super) codes: Vec<u8>,
    /// In points.
    pub(super) advance: f32,
}

/// Pages hold plain strings themselves, with no form around them.
pub(super) fn plain_string(run: &TextRun, codes: &GlyphCodes) -> Option<PlainString> {
    let (coded, shapes) = encode(run, codes);
    let &(Glyph { at: start, .. }, Coded { font: first, .. }) = coded.first()?;
    let mut codes = Vec::new();
    let mut pen = 0.0;
    for (glyph, Coded { font, code }) in coded {
        let back = pen - (glyph.at.x - start.x) / run.size * 1000.0;
        if font != first || glyph.at.y != start.y || back.abs() > UNSEEN {
            return None;
        }
        codes.extend(code.to_be_bytes());
        pen += width(&run.font, glyph.id);
    }
    let is_plain = run.embolden == 0.0 && shapes.is_empty() && !run.font.is_hidden();
    let font = Resource::new(Kind::Font, first);
    is_plain.then_some(PlainString { font, codes, advance: pen * run.size / 1000.0 })
}
