//! Choosing the fonts for styled spans, and shaping them.

use std::ops::Range;

use unicode_bidi::{BidiInfo, Level};

use super::family::Font;
use super::shaped::{Grapheme, Role, Shaped};
use super::spans::{HardLine, Look, ShapedSpans};
use super::typeface::Figures;
use super::typesetter::Typesetter;
use crate::base::characters::{SOFT_HYPHEN, levels, tidied};
use crate::base::error::Result;
use crate::frame::{Image, Paint};

/// What stands for a picture in the text, where lines may break on either side of it.
const OBJECT: &str = "\u{fffc}";

/// The font that a span asks for.
#[derive(Debug, Clone)]
pub(crate) enum Family {
    /// The typesetter's own choice.
    Default,
    Named(String),
    Exact(Font),
}

/// A stretch of text in one style, or a picture one em tall.
#[derive(Debug, Clone)]
pub(crate) struct Span {
    pub(crate) text: String,
    pub(crate) picture: Option<Image>,
    pub(crate) family: Family,
    pub(crate) weight: u16,
    pub(crate) italic: bool,
    pub(crate) size: f32,
    pub(crate) paint: Paint,
    pub(crate) figures: Figures,
}

/// The part of a span that is on one line, by the span's index.
type Piece = (usize, Range<usize>);

impl Typesetter {
    /// Shapes `spans`. Each line runs `right_to_left` or not, or else as its first letter does.
    pub(crate) fn spans(&self, spans: &[Span], right_to_left: Option<bool>) -> Result<ShapedSpans> {
        let font_of = |span: &Span| match &span.family {
            Family::Default => Ok(None),
            Family::Named(name) => self.family(name, span.weight, span.italic).map(Some),
            Family::Exact(font) => Ok(Some(font.clone())),
        };
        let fonts: Vec<Option<Font>> = spans.iter().map(font_of).collect::<Result<_>>()?;
        let shape = |text: &str, pieces: &[Piece], levels: &[Level]| {
            let mut graphemes = Vec::new();
            for (index, range) in pieces {
                self.add_graphemes(
                    text,
                    range,
                    *index,
                    &spans[*index],
                    fonts[*index].as_ref(),
                    &mut graphemes,
                )?;
            }
            Shaped::new(text, &graphemes, levels)
        };

        let mut looks = Vec::with_capacity(spans.len());
        for (index, (span, font)) in spans.iter().zip(&fonts).enumerate() {
            let face =
                font.as_ref().map_or_else(|| self.first_face(span.weight), |font| font.face.at(span.weight));
            let metrics = face.font().metrics();
            let design = match font {
                Some(font) if face.font().variation().is_none() => (font.weight(), font.is_italic()),
                _ => (metrics.weight, metrics.is_italic),
            };
            let has_hyphens = span.text.contains(SOFT_HYPHEN);
            looks.push(Look {
                size: span.size,
                paint: span.paint.clone(),
                weight: span.weight,
                italic: span.italic,
                font: face.font().clone(),
                design,
                picture: span.picture.clone(),
                hyphen: has_hyphens.then(|| shape("-", &[(index, 0..1)], &[])).transpose()?,
            });
        }
        let mut lines = Vec::new();
        for (text, pieces) in hard_lines(spans) {
            let (levels, is_right_to_left) = match right_to_left {
                Some(is_right_to_left) => {
                    let base = if is_right_to_left { Level::rtl() } else { Level::ltr() };
                    (BidiInfo::new(&text, Some(base)).levels, is_right_to_left)
                }
                None => {
                    (levels(&text), unicode_bidi::get_base_direction(&*text) == unicode_bidi::Direction::Rtl)
                }
            };
            let shaped = shape(&text, &pieces, &levels)?;
            lines.push(HardLine { shaped, is_right_to_left, span: pieces[0].0 });
        }
        Ok(ShapedSpans::new(looks, lines))
    }

    fn add_graphemes<'a>(
        &'a self,
        text: &str,
        range: &Range<usize>,
        index: usize,
        span: &Span,
        font: Option<&'a Font>,
        graphemes: &mut Vec<Grapheme<'a>>,
    ) -> Result<()> {
        let role = Role { span: index, figures: span.figures, is_picture: span.picture.is_some() };
        if role.is_picture {
            graphemes.push(Grapheme { text: range.clone(), face: self.first_face(span.weight), role });
            return Ok(());
        }
        let preferred = font.map(|font| font.face.at(span.weight));
        for grapheme in self.choose(&text[range.clone()], span.weight, preferred)? {
            let text = range.start + grapheme.text.start..range.start + grapheme.text.end;
            graphemes.push(Grapheme { text, role, ..grapheme });
        }
        Ok(())
    }
}

/// The text between each pair of line ends, with the parts of spans in it. Each has at least one.
fn hard_lines(spans: &[Span]) -> Vec<(String, Vec<Piece>)> {
    let mut lines: Vec<(String, Vec<Piece>)> = Vec::new();
    for (index, span) in spans.iter().enumerate() {
        let whole = if span.picture.is_some() { OBJECT.into() } else { tidied(&span.text, '\n') };
        for (place, part) in whole.split('\n').enumerate() {
            if place > 0 || lines.is_empty() {
                lines.push(Default::default());
            }
            if let Some((text, pieces)) = lines.last_mut() {
                pieces.push((index, text.len()..text.len() + part.len()));
                text.push_str(part);
            }
        }
    }
    lines
}
