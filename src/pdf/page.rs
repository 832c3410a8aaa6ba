//! A page's content stream, as a list of phrases that pdf-writer formats once.
//!
//! Every move is relative, so the same few phrases recur on every card and compress to almost
//! nothing. Positions are whole hundredths of a point, so relative moves gather no error.

use pdf_writer::Content as Stream;
use rustc_hash::FxHashMap;

use super::file::COMPACT;
use super::fonts::Fonts;
use super::text;
use crate::deflate::{Code, Phrase, PhrasePacker, Phrases};
use crate::frame::{Content, Frame, Page, Point, Size, Transform};

/// A position in hundredths of a point, with y up.
type Spot = (i32, i32);

#[inline]
fn hundredths(points: f32) -> i32 {
    // `round` is a library call on baseline x86-64.
    (points * 100.0 + 0.5f32.copysign(points)) as i32
}

fn operators(write: impl FnOnce(&mut Stream)) -> Vec<u8> {
    let mut stream = Stream::with_settings_and_capacity(COMPACT, 48);
    write(&mut stream);
    stream.finish().trim_ascii().to_vec()
}

/// The kinds of stamp. Between two stamps stand the close of one, a move, and the opening of the next.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    /// A Form XObject, invoked by name.
    Form,
    /// One upright string, such as a number, written into the page.
    Label,
}

impl Kind {
    fn opening(self) -> &'static [u8] {
        if self == Self::Form { b"/" } else { b"(" }
    }

    fn close(self) -> &'static [u8] {
        if self == Self::Form { b" Do " } else { b")Tj " }
    }
}

/// How a page draws a stamp.
struct Stamp {
    kind: Kind,
    /// The form's name, or the inside of the label's string.
    body: Phrase,
    /// A label's font and colour, and then its opening.
    style: Phrase,
    offset: Point,
    advance: i32,
}

/// The stamps of a document, and the phrases that every page may use.
pub(super) struct Vocabulary {
    phrases: Phrases,
    stamps: Vec<Stamp>,
    styles: FxHashMap<Vec<u8>, Phrase>,
    start: Phrase,
    end: Phrase,
    begin_text: Phrase,
    end_text: Phrase,
    /// What every move from one form to the next starts with.
    stem: Phrase,
    /// By `Kind`.
    openings: [Phrase; 2],
    closes: [Phrase; 2],
}

impl Vocabulary {
    pub(super) fn new() -> Self {
        let (mut phrases, kinds) = (Phrases::default(), [Kind::Form, Kind::Label]);
        let [start, end, begin_text, end_text] =
            ["q ", "Q", "BT ", "ET "].map(|text| phrases.add(&[text.as_bytes()]));
        let stem = phrases.add(&[Kind::Form.close(), b"1 0 0 1 "]);
        let openings = kinds.map(|kind| phrases.add(&[kind.opening()]));
        let closes = kinds.map(|kind| phrases.add(&[kind.close()]));
        Self {
            phrases,
            stamps: Vec::new(),
            styles: FxHashMap::default(),
            start,
            end,
            begin_text,
            end_text,
            stem,
            openings,
            closes,
        }
    }

    /// Adds the next stamp as the form `name`.
    pub(super) fn add_form(&mut self, name: &str) {
        let (body, style) = (self.phrases.add(&[name.as_bytes()]), self.openings[Kind::Form as usize]);
        self.stamps.push(Stamp { kind: Kind::Form, body, style, offset: Point::ZERO, advance: 0 });
    }

    /// Adds the next stamp as a label, if it can be one.
    pub(super) fn add_label(&mut self, frame: &Frame, fonts: &Fonts, cmyk: bool) -> Option<()> {
        let [item] = &frame.items[..] else { return None };
        let (Content::Text(run), Transform([scale, 0.0, 0.0, down, ..])) = (&item.content, item.transform)
        else {
            return None;
        };
        let (codes, advance) = text::plain_codes(run, fonts).filter(|_| scale == down && scale > 0.0)?;
        let style = operators(|stream| text::set_style(stream, run, run.size * scale, fonts, cmyk));
        let style = *self
            .styles
            .entry(style)
            .or_insert_with_key(|style| self.phrases.add(&[style, Kind::Label.opening()]));
        // pdf-writer would give these bytes in hex, at twice the length.
        let escaped = codes.into_iter().flat_map(|byte| match byte {
            b'(' | b')' | b'\\' => [Some(b'\\'), Some(byte)],
            b'\r' => [Some(b'\\'), Some(b'r')],
            _ => [None, Some(byte)],
        });
        self.stamps.push(Stamp {
            kind: Kind::Label,
            body: self.phrases.add(&[&escaped.flatten().collect::<Vec<u8>>()]),
            style,
            offset: item.transform.apply(run.glyphs[0].at),
            advance: hundredths(advance * scale),
        });
        Some(())
    }
}

/// Makes content streams, and keeps the moves that it has formatted.
pub(super) struct PageWriter<'a> {
    vocabulary: &'a Vocabulary,
    phrases: Phrases,
    /// By step, kind, and whether the close before and the opening after are part of the phrase.
    moves: FxHashMap<u64, Phrase>,
    stream: Vec<Phrase>,
    packer: PhrasePacker,
    packed: Vec<u8>,
}

impl<'a> PageWriter<'a> {
    pub(super) fn new(vocabulary: &'a Vocabulary) -> Self {
        let (phrases, moves) = (vocabulary.phrases.clone(), FxHashMap::default());
        Self {
            vocabulary,
            phrases,
            moves,
            stream: Vec::new(),
            packer: PhrasePacker::default(),
            packed: Vec::new(),
        }
    }

    /// A code that suits pages like `page`.
    pub(super) fn code_for(mut self, page: &Page, size: Size) -> Code {
        self.phrase(page, size);
        self.phrases.code_for(&self.stream)
    }

    /// The compressed content of `page`. Give the same `code` each time.
    pub(super) fn pack(&mut self, page: &Page, size: Size, code: &Code) -> &[u8] {
        const MOST_MOVES: usize = 1 << 14;
        if self.moves.len() > MOST_MOVES {
            *self = Self::new(self.vocabulary);
        }
        self.phrase(page, size);
        self.packer.pack(code, &self.phrases, &self.stream, &mut self.packed);
        &self.packed
    }

    fn phrase(&mut self, page: &Page, size: Size) {
        let words = self.vocabulary;
        // The origin is where the last form was, and `line` where the open string began.
        let (mut origin, mut line, mut pen): (Spot, Spot, i32) = ((0, 0), (0, 0), 0);
        let (mut last, mut style) = (None::<&Stamp>, None);
        self.stream.clear();
        self.stream.push(words.start);
        for placed in [&page.backdrop, &page.underlay, &page.details].into_iter().flatten() {
            let stamp = &words.stamps[placed.stamp.index()];
            let (at, kind) = (placed.at + stamp.offset, stamp.kind);
            let to = (hundredths(at.x), hundredths(size.height - at.y));
            let alike = last.is_some_and(|last| last.style == stamp.style);
            if alike && kind == Kind::Label && to.1 == line.1 && (pen - to.0).abs() <= 5 {
                pen += stamp.advance;
                self.stream.push(stamp.body);
                continue;
            }
            let in_text = kind == Kind::Label && last.is_some_and(|last| last.kind == Kind::Label);
            let from = if in_text { line } else { origin };
            let step = self.step((to.0 - from.0, to.1 - from.1), kind, alike);
            if alike {
                self.stream.extend([step, stamp.body]);
            } else {
                self.close(last, in_text);
                self.stream.extend((kind == Kind::Label && !in_text).then_some(words.begin_text));
                let restyled = kind == Kind::Label && style.replace(stamp.style) != Some(stamp.style);
                self.stream.extend([
                    step,
                    if restyled { stamp.style } else { words.openings[kind as usize] },
                    stamp.body,
                ]);
            }
            if kind == Kind::Form {
                origin = to;
            }
            (last, line, pen) = (Some(stamp), to, to.0 + stamp.advance);
        }
        self.close(last, false);
        self.stream.push(words.end);
    }

    fn close(&mut self, last: Option<&Stamp>, stay_in_text: bool) {
        if let Some(Stamp { kind, .. }) = last {
            self.stream.push(self.vocabulary.closes[*kind as usize]);
            self.stream.extend((*kind == Kind::Label && !stay_in_text).then_some(self.vocabulary.end_text));
        }
    }

    #[inline(always)]
    fn step(&mut self, step: Spot, kind: Kind, joined: bool) -> Phrase {
        let key = u64::from(step.0 as u32) << 32
            | u64::from((step.1 as u32) << 2 | (kind as u32) << 1 | u32::from(joined));
        self.moves.get(&key).copied().unwrap_or_else(|| {
            let phrase = format_step(&mut self.phrases, self.vocabulary.stem, step, kind, joined);
            self.moves.insert(key, phrase);
            phrase
        })
    }
}

#[cold]
fn format_step(phrases: &mut Phrases, stem: Phrase, step: Spot, kind: Kind, joined: bool) -> Phrase {
    let [x, y] = [step.0, step.1].map(|value| value as f32 / 100.0);
    let operator = operators(|stream| match kind {
        Kind::Form => _ = stream.transform([1.0, 0.0, 0.0, 1.0, x, y]),
        Kind::Label => _ = stream.next_line(x, y),
    });
    // Whatever follows a move starts with a delimiter, so it needs no space.
    if joined {
        phrases.add_with_stem(stem, &[kind.close(), &operator, kind.opening()])
    } else {
        phrases.add(&[&operator])
    }
}
