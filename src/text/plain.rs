//! Latin text in one style, set a word at a time. It is the fast path of [`ShapedSpans`](super::spans::ShapedSpans).

use super::line::Align;
use super::spans::{Look, Row, SLACK, Wrapped};
use super::word_cache::{ShapedWord, Words};
use crate::base::characters::is_plain_ascii;
use crate::frame::{Frame, Glyph, Point, Size};

/// Words with single spaces between them.
pub(crate) struct PlainText<'a> {
    pub(super) look: Look<'a>,
    pub(super) text: &'a str,
    pub(super) words: Words<'a>,
}

/// Whether `text` has only letters that run left to right and are seen, and no space at either end.
pub(super) fn is_plain(text: &str) -> bool {
    let is_latin = |character| matches!(character, ' '..='~' | 'À'..='ɏ' | '’' | '“' | '”');
    !text.is_empty()
        && !text.starts_with(' ')
        && !text.ends_with(' ')
        && (is_plain_ascii(text) || text.chars().all(is_latin))
}

impl PlainText<'_> {
    /// As [`ShapedSpans::wrap`](super::spans::ShapedSpans::wrap), but a word that is too long is only reported.
    pub(crate) fn wrap(&self, width: Option<f32>, leading: f32) -> Wrapped {
        let size = self.look.style.size;
        let most = width.map_or(f32::INFINITY, |width| (width + SLACK) / size);
        let (above, below) = self.look.reach(leading);
        let mut wrapped = Wrapped { rows: Vec::new(), size: Size::default(), breaks_a_word: false };
        let mut end_row = |words, ems: f32| {
            let width = ems * size;
            let baseline = wrapped.size.height + above;
            wrapped.breaks_a_word |= ems > most;
            wrapped.size = Size::new(wrapped.size.width.max(width), baseline + below);
            wrapped.rows.push(Row { paragraph: 0, clusters: words, is_hyphenated: false, width, baseline });
        };
        let mut first = 0;
        let mut inked = 0.0;
        let mut space = 0.0;
        for (index, (_, word)) in self.words.iter().enumerate() {
            let longer = inked + space + word.kerning + word.inked;
            if index > first && longer > most {
                end_row(first..index, inked);
                first = index;
            }
            inked = if index == first { word.inked } else { longer };
            space = word.space;
        }
        end_row(first..self.words.len(), inked);
        wrapped
    }

    /// As [`ShapedSpans::draw`](super::spans::ShapedSpans::draw), for text that is not justified.
    pub(crate) fn draw(&self, wrapped: &Wrapped, width: f32, align: Option<Align>) -> Frame {
        let mut frame = Frame { items: Vec::with_capacity(wrapped.rows.len()) };
        for row in &wrapped.rows {
            let start = self.start_of(row.clusters.start);
            let end = self.start_of(row.clusters.end) - 1;
            let mut glyphs = Vec::with_capacity(end + 1 - start);
            let mut x = 0.0;
            for index in row.clusters.clone() {
                let (from, word) = self.words.get(index);
                x += if index > row.clusters.start { word.kerning } else { 0.0 };
                self.add(&mut glyphs, word, from.wrapping_sub(start), x);
                x += word.inked + word.space;
            }
            if row.clusters.end < self.words.len() {
                glyphs.pop();
            }
            let left = match self.look.style.align.or(align) {
                Some(Align::Center) => (width - row.width) / 2.0,
                Some(Align::Right) => width - row.width,
                _ => 0.0,
            };
            let at = Point::new(left, row.baseline);
            self.look.add_run(&mut frame, &self.look.font, &self.text[start..end], glyphs, at);
        }
        frame
    }

    /// Where the letters of a word start, or would after the last.
    fn start_of(&self, word: usize) -> usize {
        match word {
            0 => 0,
            _ if word == self.words.len() => self.text.len() + 1,
            _ => self.words.get(word).0 + 1,
        }
    }

    /// `from` is where the word's own text lies in the row's. With its space, that may be just before it.
    fn add(&self, glyphs: &mut Vec<Glyph>, word: &ShapedWord, from: usize, x: f32) {
        let size = self.look.style.size;
        glyphs.extend(word.placed.iter().map(|glyph| Glyph {
            id: glyph.id,
            at: Point::new((x + glyph.at.x) * size, glyph.at.y * size),
            text: from.wrapping_add(glyph.text.start)..from.wrapping_add(glyph.text.end),
        }));
    }
}
