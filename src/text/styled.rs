//! Choosing the fonts for styled spans, and shaping them.

use std::borrow::Cow;
use std::ops::Range;

use unicode_bidi::{BidiInfo, Level};

use super::family::{Font, Variant};
use super::line::Align;
use super::plain::{PlainText, is_plain};
use super::shaped::{Grapheme, Role, Shaped};
use super::span::{Family, Span};
use super::spans::{HardLine, Look, ShapedSpans};
use super::typeface::Typeface;
use super::typesetter::Typesetter;
use crate::base::characters::{SOFT_HYPHEN, levels, tidied};
use crate::base::error::Result;

/// What stands for a picture in the text, where lines may break on either side of it.
const OBJECT: &str = "\u{fffc}";

/// The part of a span that is on one line, by the span's index.
type Piece = (usize, Range<usize>);

impl Typesetter {
    /// Shapes `spans`. Each line runs `right_to_left` or not, or else as its first letter does.
    pub(crate) fn spans<'a>(
        &self,
        spans: &'a [Span],
        right_to_left: Option<bool>,
    ) -> Result<ShapedSpans<'a>> {
        let fonts = self.fonts_of(spans)?;
        let styled = Styled { typesetter: self, spans, fonts: &fonts };
        let mut looks = Vec::with_capacity(spans.len());
        for (index, (span, font)) in spans.iter().zip(&fonts).enumerate() {
            let has_hyphens = !span.text.is_ascii() && span.text.contains(SOFT_HYPHEN);
            let hyphen = has_hyphens.then(|| styled.shape("-", &[(index, 0..1)], &[])).transpose()?;
            let design = font.as_ref().map(|font| font.at_weight(span.style.weight).1);
            looks.push(Look::new(span, Cow::Owned(styled.face(index).font().clone()), design, hyphen));
        }
        let mut lines = Vec::new();
        for (text, pieces) in hard_lines(spans) {
            let (levels, is_right_to_left) = match right_to_left {
                Some(is_right_to_left) => {
                    let base = if is_right_to_left { Level::rtl() } else { Level::ltr() };
                    (BidiInfo::new(&text, Some(base)).levels, is_right_to_left)
                }
                None => {
                    let levels = levels(&text);
                    let is_right_to_left = !levels.is_empty()
                        && unicode_bidi::get_base_direction(&*text) == unicode_bidi::Direction::Rtl;
                    (levels, is_right_to_left)
                }
            };
            let by_words = if levels.is_empty() { styled.shape_by_words(&text, &pieces) } else { None };
            let shaped = by_words.map_or_else(|| styled.shape(&text, &pieces, &levels), Ok)?;
            lines.push(HardLine { shaped, is_right_to_left, span: pieces[0].0 });
        }
        Ok(ShapedSpans::new(looks, lines))
    }

    /// Lets `set` see `spans` as plain text, if they are that. `wraps` is whether it may break lines.
    pub(crate) fn with_plain<T>(
        &self,
        spans: &[Span],
        wraps: bool,
        set: impl FnOnce(&PlainText) -> T,
    ) -> Option<T> {
        let [span @ Span { text, inline: None, style }] = spans else { return None };
        let is_spaced =
            style.spacing != 0.0 || style.word_spacing != 0.0 || style.align == Some(Align::Justify);
        if is_spaced || style.is_underlined || !is_plain(text) {
            return None;
        }
        let fonts = [self.font_of(span).ok()?];
        let styled = Styled { typesetter: self, spans, fonts: &fonts };
        let design = fonts[0].as_ref().map(|font| font.at_weight(style.weight).1);
        let face = styled.face(0);
        let look = Look::new(span, Cow::Borrowed(face.font()), design, None);
        face.with_words(text, 0..text.len(), style.figures, |words| {
            let suits = words.iter().all(|(_, word)| word.is_plain && (word.is_whole || !wraps));
            suits.then(|| set(&PlainText { look, text, words }))
        })?
    }

    fn fonts_of<'a>(&self, spans: &'a [Span]) -> Result<Vec<Option<Cow<'a, Font>>>> {
        spans.iter().map(|span| self.font_of(span)).collect()
    }

    fn font_of<'a>(&self, Span { style, .. }: &'a Span) -> Result<Option<Cow<'a, Font>>> {
        match &style.family {
            Family::Default => Ok(None),
            Family::Named(name) => {
                self.family(name, Variant::new(style.weight, style.italic)).map(|font| Some(Cow::Owned(font)))
            }
            Family::Exact(font) => Ok(Some(Cow::Borrowed(font))),
        }
    }
}

/// Spans, and the font that each asks for.
struct Styled<'a> {
    typesetter: &'a Typesetter,
    spans: &'a [Span],
    fonts: &'a [Option<Cow<'a, Font>>],
}

impl Styled<'_> {
    /// The font that is tried first for the span with this index.
    fn face(&self, index: usize) -> &Typeface {
        let weight = self.spans[index].style.weight;
        self.fonts[index]
            .as_ref()
            .map_or_else(|| self.typesetter.first_face(weight), |font| font.face.at(weight))
    }

    fn role(&self, index: usize) -> Role {
        let span = &self.spans[index];
        Role { span: index, figures: span.style.figures, is_picture: span.inline.is_some() }
    }

    fn whole(&self, (index, range): &Piece) -> Grapheme<'_> {
        Grapheme { text: range.clone(), face: self.face(*index), role: self.role(*index) }
    }

    fn shape_by_words(&self, text: &str, pieces: &[Piece]) -> Option<Shaped> {
        Shaped::of_words(text, pieces.iter().map(|piece| self.whole(piece)))
    }

    fn shape(&self, text: &str, pieces: &[Piece], levels: &[Level]) -> Result<Shaped> {
        let mut graphemes = Vec::new();
        for piece @ (index, range) in pieces {
            let role = self.role(*index);
            if role.is_picture {
                graphemes.push(self.whole(piece));
                continue;
            }
            let weight = self.spans[*index].style.weight;
            for grapheme in self.typesetter.choose(&text[range.clone()], weight, Some(self.face(*index)))? {
                let text = range.start + grapheme.text.start..range.start + grapheme.text.end;
                graphemes.push(Grapheme { text, role, ..grapheme });
            }
        }
        Shaped::new(text, &graphemes, levels)
    }
}

/// The text between each pair of line ends, with the parts of spans in it. Each has at least one.
fn hard_lines(spans: &[Span]) -> Vec<(String, Vec<Piece>)> {
    let mut lines: Vec<(String, Vec<Piece>)> = Vec::new();
    for (index, span) in spans.iter().enumerate() {
        let whole = if span.inline.is_some() { OBJECT.into() } else { tidied(&span.text, '\n') };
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

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::frame::{Content, Frame, Item, Point};
    use crate::text::SpanStyle;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn words_from_the_cache_lie_where_shaping_the_whole_line_puts_them(
            text in "(A|V|T|y|office|fi|é|1,234|7|\\.|'|-| | |  ){0,24}",
            family in prop::sample::select(&["Roboto", "Old Standard", "Courier Prime", "League Spartan"]),
        ) {
            let typesetter = Typesetter::new();
            let style = SpanStyle { family: Family::Named(family.into()), ..SpanStyle::new(10.0) };
            let spans = [Span { text: text.clone(), inline: None, style: style.into() }];
            let fonts = typesetter.fonts_of(&spans).unwrap();
            let styled = Styled { typesetter: &typesetter, spans: &spans, fonts: &fonts };
            let pieces = [(0, 0..text.len())];
            let glyphs = |shaped: Shaped| shaped.whole_line().runs.into_iter().flat_map(|run| run.glyphs).collect::<Vec<_>>();
            let plain = glyphs(styled.shape(&text, &pieces, &[]).unwrap());
            // The second time, every word is known.
            for _ in 0..2 {
                let fast = glyphs(styled.shape_by_words(&text, &pieces).unwrap());
                prop_assert_eq!(fast.len(), plain.len());
                for (fast, plain) in fast.iter().zip(&plain) {
                    prop_assert!((fast.id, &fast.text) == (plain.id, &plain.text) && (fast.at - plain.at).length() < 1e-4);
                }
            }
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 400, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn plain_text_is_set_as_any_spans_would_be(
            text in "((A|V|To|y|office|é|1,234|7|a\\.b|n’t){1,3}(\\.|,|!|-|\"|\\)||||||||||) (\\(||||||||||)){0,7}fin",
            family in prop::sample::select(&["Roboto", "Old Standard"]),
            width in prop::option::of(60.0f32..200.0),
            align in prop::sample::select(&[Align::Left, Align::Center, Align::Right]),
        ) {
            let typesetter = Typesetter::new();
            let style = SpanStyle { family: Family::Named(family.into()), ..SpanStyle::new(10.0) };
            let spans = [Span { text: text.clone(), inline: None, style: style.into() }];
            let fast = typesetter.with_plain(&spans, width.is_some(), |plain| {
                let wrapped = plain.wrap(width, 1.2);
                (plain.draw(&wrapped, 200.0, Some(align)), wrapped)
            });
            prop_assert!(fast.is_some() || text.contains(['-', '(', '"']) || text.contains(")"), "{text}");
            let Some((fast, fast_lines)) = fast else { return Ok(()) };
            let general = typesetter.spans(&spans, None).unwrap();
            let lines = general.wrap(width, 1.2);
            prop_assert_eq!(fast_lines.breaks_a_word, lines.breaks_a_word);
            if !lines.breaks_a_word {
                let glyphs = |frame: Frame| -> Vec<(u16, String, Point)> {
                    let of = |item: &Item| match &item.content {
                        Content::Text(run) => (run.glyphs.iter())
                            .map(|it| (it.id, run.text[it.text.clone()].to_owned(), item.transform.apply(it.at)))
                            .collect::<Vec<_>>(),
                        _ => unreachable!(),
                    };
                    frame.items.iter().flat_map(of).collect()
                };
                let fast = glyphs(fast);
                let slow = glyphs(general.draw(&lines, 200.0, Some(align)));
                prop_assert_eq!(fast.len(), slow.len());
                for (fast, slow) in fast.iter().zip(&slow) {
                    prop_assert!((fast.0, &fast.1) == (slow.0, &slow.1) && (fast.2 - slow.2).length() < 1e-3);
                }
            }
        }
    }
}
