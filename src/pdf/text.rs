//! A run of glyphs as text operators, arranged so that it copies out as it was written.

use pdf_writer::types::TextRenderingMode;
use pdf_writer::{Content as Stream, Name, Str};
use unicode_bidi::{BidiClass, bidi_class};

use super::fonts::{Fonts, width};
use super::form::{Paint, set_color, set_pen};
use super::resources::resource_name;
use super::rounded;
use crate::frame::{Glyph, Point, Segment, TextRun};

/// Glyphs this close to where the pen already is, in thousandths of an em, are not adjusted.
const UNSEEN: f32 = 2.0;

/// Visits each glyph with the text that it copies as, or with `None` if it has none of its own.
///
/// A cluster's characters are shared among the glyphs that move the pen. Accents and vowel points
/// get none: viewers take the step to a mark and back for a space, so marks are drawn as shapes.
pub(super) fn each_meaning<'a>(run: &'a TextRun, mut visit: impl FnMut(&'a Glyph, Option<&str>)) {
    for cluster in run.glyphs.chunk_by(|a, b| a.text == b.text) {
        let text = &run.text[cluster[0].text.clone()];
        if let ([glyph], 1) = (cluster, text.len()) {
            visit(glyph, Some(text));
            continue;
        }
        let mut characters: Vec<char> = text.chars().collect();
        // Viewers turn right-to-left text round character by character, even inside a ligature.
        if characters.first().is_some_and(|&first| matches!(bidi_class(first), BidiClass::R | BidiClass::AL))
        {
            characters.reverse();
        }
        let moves_pen = |glyph: &Glyph| cluster.len() == 1 || run.font.advance(glyph.id) > 0.0;
        let (mut left, mut movers) =
            (&characters[..], cluster.iter().filter(|glyph| moves_pen(glyph)).count());
        for glyph in cluster {
            if !moves_pen(glyph) || left.is_empty() {
                visit(glyph, None);
                continue;
            }
            let (own, rest) = left.split_at(left.len().div_ceil(movers));
            visit(glyph, Some(&own.iter().collect::<String>()));
            (left, movers) = (rest, movers - 1);
        }
    }
}

/// A glyph as a PDF shows it.
struct Coded<'a> {
    glyph: &'a Glyph,
    font: usize,
    code: u16,
}

/// The glyphs that are shown as text, and those that are drawn as shapes.
fn encode<'a>(run: &'a TextRun, fonts: &Fonts) -> (Vec<Coded<'a>>, Vec<&'a Glyph>) {
    let subset = fonts.find(&run.font);
    let (mut coded, mut shapes) = (Vec::with_capacity(run.glyphs.len()), Vec::new());
    each_meaning(run, |glyph, meaning| match meaning.map(|meaning| subset.code(glyph.id, meaning)) {
        Some((font, code)) => coded.push(Coded { glyph, font, code }),
        None => shapes.push(glyph),
    });
    (coded, shapes)
}

fn set_font(stream: &mut Stream, font: usize, size: f32) {
    stream.set_font(Name(resource_name('F', font).as_bytes()), rounded(size));
}

/// Selects the font of `run` at `size`, and its colour.
pub(super) fn set_style(stream: &mut Stream, run: &TextRun, size: f32, fonts: &Fonts, cmyk: bool) {
    set_font(stream, fonts.find(&run.font).first, size);
    set_color(stream, super::form::solid(&run.paint), Paint::Fill, cmyk);
}

/// Draws `run` in a space with y down.
pub(super) fn show(stream: &mut Stream, run: &TextRun, fonts: &Fonts, cmyk: bool) {
    let (coded, shapes) = encode(run, fonts);
    if run.font.is_hidden() {
        stream.set_text_rendering_mode(TextRenderingMode::Invisible);
    } else {
        set_color(stream, super::form::solid(&run.paint), Paint::Fill, cmyk);
    }
    if run.embolden > 0.0 {
        set_pen(stream, super::form::solid(&run.paint), run.embolden, cmyk);
        stream.set_text_rendering_mode(TextRenderingMode::FillStroke);
    }
    if !coded.is_empty() {
        stream.begin_text();
        for same_font in coded.chunk_by(|a, b| a.font == b.font) {
            set_font(stream, same_font[0].font, run.size);
            let levels = same_font.chunk_by(|a, b| a.glyph.at.y == b.glyph.at.y);
            levels.for_each(|level| show_level(stream, run, level));
        }
        stream.end_text();
    }
    shapes.into_iter().for_each(|glyph| draw_shape(stream, run, glyph));
}

/// Shows glyphs that share a baseline.
fn show_level(stream: &mut Stream, run: &TextRun, level: &[Coded]) {
    let start = level[0].glyph.at;
    stream.set_text_matrix([1.0, 0.0, 0.0, -1.0, rounded(start.x), rounded(start.y)]);
    let mut shown = stream.show_positioned();
    let mut items = shown.items();
    let (mut codes, mut pen) = (Vec::new(), 0.0);
    for Coded { glyph, code, .. } in level {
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

fn draw_shape(stream: &mut Stream, run: &TextRun, glyph: &Glyph) {
    if run.font.ink(glyph.id).is_none() {
        return;
    }
    // In whole font units an outline is short, and the same wherever it recurs.
    let units = run.font.units_per_em();
    let scale = run.size / units;
    stream.save_state().transform([scale, 0.0, 0.0, scale, rounded(glyph.at.x), rounded(glyph.at.y)]);
    run.font.with_outline(glyph.id, |path| {
        let mut pen = Point::ZERO;
        for &segment in &path.segments {
            let (operator, points) = match segment {
                Segment::Move(to) => ("m", vec![to]),
                Segment::Line(to) => ("l", vec![to]),
                Segment::Quad(by, to) => {
                    ("c", vec![(pen + by * 2.0) * (1.0 / 3.0), (to + by * 2.0) * (1.0 / 3.0), to])
                }
                Segment::Cubic(first, second, to) => ("c", vec![first, second, to]),
                Segment::Close => ("h", Vec::new()),
            };
            pen = points.last().copied().unwrap_or(pen);
            stream
                .op(operator)
                .operands(points.iter().flat_map(|at| [at.x, at.y]).map(|ems| (ems * units).round() as i32));
        }
    });
    if run.embolden > 0.0 {
        stream.set_line_width(rounded(run.embolden / scale)).fill_nonzero_and_stroke();
    } else {
        stream.fill_nonzero();
    }
    stream.restore_state();
}

/// The codes of a run and its advance in points, if a plain string shows it: every glyph follows on
/// from the last. Pages hold such runs themselves, with no form around them.
pub(super) fn plain_codes(run: &TextRun, fonts: &Fonts) -> Option<(Vec<u8>, f32)> {
    let (first, start) = (fonts.find(&run.font).first, run.glyphs.first()?.at);
    let (coded, shapes) = encode(run, fonts);
    let (mut codes, mut pen) = (Vec::new(), 0.0);
    for Coded { glyph, font, code } in coded {
        let back = pen - (glyph.at.x - start.x) / run.size * 1000.0;
        if font != first || glyph.at.y != start.y || back.abs() > UNSEEN {
            return None;
        }
        codes.extend(code.to_be_bytes());
        pen += width(&run.font, glyph.id);
    }
    let is_plain = run.embolden == 0.0 && shapes.is_empty() && !run.font.is_hidden();
    is_plain.then_some((codes, pen * run.size / 1000.0))
}
