//! Turning usvg's text, whose styles and positions are resolved, into lettering that dauber sets.

use std::path::Path;

use usvg::{AlignmentBaseline, DominantBaseline, TextAnchor, TextChunk, TextFlow, TextSpan};

use super::assets::Assets;
use super::curve::Curve;
use super::flow::{Flow, LINE_END, Paragraph, Wrapping};
use super::fonts::request;
use super::lettering::{Finish, Lettering, Piece, Setting};
use super::paint::{Palette, pen};
use crate::draw::{Color, Point, Rect, TextStyle};
use crate::text::Variant;

pub(super) struct TextReader<'a, 'p> {
    pub(super) assets: &'a Assets,
    pub(super) palette: &'a mut Palette<'p>,
    /// The drawing's file.
    pub(super) name: &'a Path,
    pub(super) flow: &'a Flow,
    /// Points to a unit of the text.
    pub(super) unit: f32,
}

impl TextReader<'_, '_> {
    /// One block for text that wraps, and otherwise one for each line. `area` is what it wraps in.
    pub(super) fn read(&mut self, text: &usvg::Text, area: Option<Rect>) -> Vec<Lettering> {
        let mut blocks: Vec<Lettering> = Vec::new();
        let mut pen = Point::ZERO;
        let mut first_character = 0;
        let mut paragraph = 0;
        for chunk in text.chunks() {
            let shift = |list: &[f32]| list.get(first_character).copied().unwrap_or(0.0);
            pen = Point::new(chunk.x().unwrap_or(pen.x), chunk.y().unwrap_or(pen.y));
            pen = pen + Point::new(shift(text.dx()), shift(text.dy()));
            first_character += chunk.text().chars().count();
            let Some(block) = self.block(chunk, pen, area, &mut paragraph) else { continue };
            match blocks.last_mut() {
                Some(last) if last.wraps() || self.follows_on(last, &block) => {
                    last.size = last.size.max(block.size);
                    last.pieces.extend(block.pieces);
                }
                _ => blocks.push(block),
            }
        }
        for piece in blocks.iter_mut().filter_map(|block| block.pieces.last_mut()) {
            piece.text.truncate(piece.text.trim_end().len());
        }
        blocks
    }

    /// Whether `next` is the rest of the line that `last` starts, as editors give each kerned letter a place.
    fn follows_on(&self, last: &Lettering, next: &Lettering) -> bool {
        let (Setting::Line { at, anchor: 0.0, .. }, Setting::Line { at: next_at, .. }) =
            (&last.setting, &next.setting)
        else {
            return false;
        };
        if (at.y - next_at.y).abs() > 0.01 * last.size || next_at.x < at.x {
            return false;
        }
        let words: String = last.pieces.iter().map(|piece| piece.text.as_str()).collect();
        let is_in_a_token = words.matches('{').count() > words.matches('}').count()
            || words
                .rsplit(' ')
                .next()
                .is_some_and(|word| word.starts_with('%') && word.matches('%').count() == 1);
        is_in_a_token || next_at.x - at.x <= 1.25 * last.extent(self.assets).width + 0.3 * last.size
    }

    fn block(
        &mut self,
        chunk: &TextChunk,
        pen: Point,
        area: Option<Rect>,
        paragraph: &mut usize,
    ) -> Option<Lettering> {
        let unit = self.unit;
        let mut pieces = Vec::new();
        let mut largest: Option<(&TextSpan, Paragraph)> = None;
        for span in chunk.spans().iter().filter(|span| span.is_visible()) {
            for words in chunk.text().get(span.start()..span.end())?.split_inclusive(LINE_END) {
                let own = self.flow.paragraphs.get(*paragraph).copied().unwrap_or_default();
                *paragraph += usize::from(words.ends_with(LINE_END));
                pieces.push(Piece { text: words.replace(LINE_END, "\n"), styles: self.styles(span, own) });
                if !words.trim().is_empty()
                    && largest.is_none_or(|(other, _)| span.font_size() > other.font_size())
                {
                    largest = Some((span, own));
                }
            }
        }
        let (span, own) = largest?;
        let size = span.font_size().get();
        let anchor = match chunk.anchor() {
            TextAnchor::Start => 0.0,
            TextAnchor::Middle => 0.5,
            TextAnchor::End => 1.0,
        };
        let at = Point::new(pen.x, pen.y + baseline_drop(span) * size) * unit;
        let setting = match (self.flow.wrapping, area, chunk.text_flow()) {
            (Wrapping::Shape(padding), Some(area), _) => {
                let area = area.inset(padding);
                Setting::Area(Rect::new(area.x * unit, area.y * unit, area.width * unit, area.height * unit))
            }
            (Wrapping::Width(width), ..) => Setting::Column { at, anchor, width: width * unit },
            (.., TextFlow::Path(path)) => Setting::Curve {
                curve: Curve::new(path.path(), unit)?,
                offset: path.start_offset() * unit,
                anchor,
            },
            _ => Setting::Line { at, anchor, lines: self.flow.sample_lines },
        };
        let finish = self.finish(span);
        Some(Lettering {
            pieces,
            size: size * unit,
            leading: own.leading(size),
            case: self.flow.case,
            setting,
            finish,
        })
    }

    fn styles(&mut self, span: &TextSpan, paragraph: Paragraph) -> [TextStyle; 4] {
        let size = span.font_size().get();
        let color = match span.fill().map(|fill| (fill.paint(), fill.opacity())) {
            Some((usvg::Paint::Color(color), opacity)) => self.palette.color(*color, opacity),
            Some((usvg::Paint::Pattern(_), _)) => Color::BLACK,
            _ => Color::BLACK.with_alpha(0),
        };
        let mut style = TextStyle::new(size * self.unit).paint(color).leading(paragraph.leading(size));
        style = style.letter_spacing(span.letter_spacing() * self.unit);
        style = style.word_spacing(span.word_spacing() * self.unit);
        if span.decoration().underline().is_some() {
            style = style.underline();
        }
        if let Some(align) = paragraph.align.filter(|_| self.flow.wrapping != Wrapping::None) {
            style = style.align(align);
        }
        let (families, own) = request(span.font());
        self.assets.report_font(&self.assets.font(&families, own), self.name);
        [(false, false), (true, false), (false, true), (true, true)].map(|(bold, italic)| {
            // Emphasis in text that leans already stands upright.
            let variant = Variant {
                weight: if bold { own.weight.max(700) } else { own.weight },
                italic: italic != own.italic,
                ..own
            };
            let choice = self.assets.font(&families, variant);
            let style = style.clone().font(&choice.font).weight(choice.variant.weight.max(if bold {
                700
            } else {
                0
            }));
            if choice.variant.italic { style.italic() } else { style }
        })
    }

    fn finish(&mut self, span: &TextSpan) -> Finish {
        let gradient = span.fill().filter(|fill| !matches!(fill.paint(), usvg::Paint::Color(_)));
        let stroke = span.stroke().and_then(|stroke| {
            Some((self.palette.paint(stroke.paint(), stroke.opacity(), self.unit)?, pen(stroke, self.unit)))
        });
        Finish {
            gradient: gradient.and_then(|fill| self.palette.paint(fill.paint(), fill.opacity(), self.unit)),
            stroke,
            is_stroke_under: span.paint_order() == usvg::PaintOrder::StrokeAndFill,
        }
    }
}

/// How far the baseline lies below the point that a span names, in the ems of a usual font.
fn baseline_drop(span: &TextSpan) -> f32 {
    use {AlignmentBaseline as Own, DominantBaseline as Dominant};
    match (span.alignment_baseline(), span.dominant_baseline()) {
        (Own::Middle, _) | (_, Dominant::Middle) => 0.26,
        (Own::Central, _) | (_, Dominant::Central) => 0.35,
        (Own::Hanging, _) | (_, Dominant::Hanging) => 0.73,
        (Own::BeforeEdge | Own::TextBeforeEdge, _) | (_, Dominant::TextBeforeEdge) => 0.92,
        (Own::AfterEdge | Own::TextAfterEdge, _) | (_, Dominant::TextAfterEdge) => -0.22,
        _ => 0.0,
    }
}

/// What `text` asks for that lettering cannot do, each in a few words.
pub(super) fn beyond_lettering(text: &usvg::Text) -> impl Iterator<Item = &'static str> {
    let any = |has: fn(&TextSpan) -> bool| text.chunks().iter().flat_map(TextChunk::spans).any(has);
    let asked = [
        ("vertical writing", text.writing_mode() == usvg::WritingMode::TopToBottom),
        ("turned letters", text.rotate().iter().any(|&angle| angle != 0.0)),
        ("small capitals", any(TextSpan::small_caps)),
        ("a set length", any(|span| span.text_length().is_some())),
        ("a raised or lowered baseline", any(|span| !span.baseline_shift().is_empty())),
        (
            "a line through or over the letters",
            any(|span| span.decoration().line_through().or(span.decoration().overline()).is_some()),
        ),
        (
            "a pattern",
            any(|span| span.fill().is_some_and(|fill| matches!(fill.paint(), usvg::Paint::Pattern(_)))),
        ),
    ];
    asked.into_iter().filter(|(_, is_asked)| *is_asked).map(|(what, _)| what)
}
