//! The stamps of a page, as a list of phrases that pdf-writer formats once.
//!
//! Every move is relative, so the same few phrases recur on every card and compress to almost
//! nothing. Positions are whole hundredths of a point, so relative moves gather no error.

use pdf_writer::Content as Stream;
use rustc_hash::FxHashMap;

use super::glyph_codes::escaped;
use super::ops::{COMPACT, Target, rounded, set_color};
use super::registry::{Registry, Unregistered};
use super::resources::{self, Resource, Resources};
use super::spot::{Spot, coordinates, hundredths, spot};
use super::text::{self, PlainString};
use crate::deflate::{Code, Pair, Phrase, PhrasePacker, Phrases};
use crate::frame::{
    Color, Content, Document, Frame, Inks, Page, Paint, Placed, Point, StampId, TextRun, Transform,
};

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
#[derive(Clone, Copy)]
struct Stamp {
    kind: Kind,
    /// The form's name, or the inside of the label's string.
    body: Phrase,
    /// A label's font and colour, and then its opening.
    style: Phrase,
    /// The form, or the label's font.
    resource: Resource,
    offset: Point,
    advance: Spot,
}

/// The phrases that every page may use.
#[derive(Clone, Copy)]
struct Vocabulary {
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
    fn new(phrases: &mut Phrases) -> Self {
        let kinds = [Kind::Form, Kind::Label];
        let [start, end, begin_text, end_text] =
            ["q ", "Q", "BT ", "ET "].map(|text| phrases.add(&[text.as_bytes()]));
        let stem = phrases.add(&[Kind::Form.close(), b"1 0 0 1 "]);
        let openings = kinds.map(|kind| phrases.add(&[kind.opening()]));
        let closes = kinds.map(|kind| phrases.add(&[kind.close()]));
        Self { start, end, begin_text, end_text, stem, openings, closes }
    }

    /// What ends the stamp before, if there is one.
    #[inline(always)]
    fn close(&self, last: Option<Kind>, stay_in_text: bool) -> Pair {
        let Some(kind) = last else { return [Phrase::EMPTY; 2] };
        let leaves_text = kind == Kind::Label && !stay_in_text;
        [self.closes[kind as usize], if leaves_text { self.end_text } else { Phrase::EMPTY }]
    }
}

/// The run of a stamp that is one upright piece of text in an opaque colour, and its transform.
fn lone_run(frame: &Frame) -> Option<(&TextRun, Color, Transform)> {
    let [item] = &frame.items[..] else { return None };
    let Content::Text(run @ TextRun { paint: Paint::Solid(color), .. }) = &item.content else { return None };
    let Transform([across, 0.0, 0.0, down, ..]) = item.transform else { return None };
    (across == down && across > 0.0 && color.alpha == 255).then_some((run, *color, item.transform))
}

const RECENT: usize = 256;

#[inline(always)]
fn slot_of(way: Spot) -> usize {
    ((way as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (64 - RECENT.ilog2())) as usize
}

/// Where text has got to.
#[derive(Clone, Copy)]
struct Cursor {
    /// Where the open string began.
    line: Spot,
    /// Where it ends.
    pen: Spot,
}

impl Stamp {
    #[inline(always)]
    fn spot(&self, placed: &Placed, page_height: f32) -> Spot {
        let at = placed.at + self.offset;
        spot(at.x, page_height - at.y)
    }
}

/// Places stamps on pages, and keeps the stamps and moves that it has formatted.
pub(super) struct PlacementWriter {
    vocabulary: Vocabulary,
    phrases: Phrases,
    /// By index. One that has been surveyed but not yet learnt is a form with no name.
    stamps: Vec<Option<Stamp>>,
    surveyed: Vec<StampId>,
    styles: FxHashMap<Vec<u8>, Phrase>,
    /// By step, kind, and whether the close before and the opening after are part of the phrase.
    moves: FxHashMap<u64, Phrase>,
    /// Moves from a label to another in its style, by [`slot_of`]. A card has only a few.
    recent: Box<[(Spot, Phrase); RECENT]>,
    /// The page last placed is the first `length` of these.
    stream: Vec<Pair>,
    length: usize,
    packer: PhrasePacker,
}

impl PlacementWriter {
    pub(super) fn new(stamps: usize) -> Self {
        let mut phrases = Phrases::default();
        let vocabulary = Vocabulary::new(&mut phrases);
        Self {
            vocabulary,
            // No move is this long.
            recent: Box::new([(Spot::MIN, Phrase::EMPTY); RECENT]),
            phrases,
            stamps: vec![None; stamps],
            surveyed: Vec::new(),
            styles: FxHashMap::default(),
            moves: FxHashMap::default(),
            stream: Vec::new(),
            length: 0,
            packer: PhrasePacker::default(),
        }
    }

    /// Keeps memory flat where stamps lie in ever new places.
    pub(super) fn forget_if_large(&mut self) {
        const MOST_MOVES: usize = 1 << 14;
        if self.moves.len() > MOST_MOVES {
            *self = Self::new(self.stamps.len());
        }
    }

    /// Notes the stamps of `page` that are new to this writer, and adds to `found` the text of those
    /// that may be labels. Register that, and [`Self::learn`] them, before placing the page.
    pub(super) fn survey<'a>(
        &mut self,
        page: &Page,
        document: &'a Document,
        registry: &Registry,
        found: &mut Unregistered<'a>,
    ) {
        for layer in [&page.backdrop, &page.underlay, &page.details] {
            for placed in layer {
                let index = placed.stamp.index();
                if self.stamps[index].is_some() {
                    continue;
                }
                self.stamps[index] = Some(self.form(index, self.vocabulary.start));
                self.surveyed.push(placed.stamp);
                let frame = &document.stamps.frames()[index];
                if lone_run(frame).is_some() {
                    registry.survey(frame, found);
                }
            }
        }
    }

    pub(super) fn learn(&mut self, document: &Document, registry: &Registry) {
        for index in std::mem::take(&mut self.surveyed).into_iter().map(StampId::index) {
            let label = self.label(&document.stamps.frames()[index], registry, &document.inks);
            self.stamps[index] = label.or_else(|| {
                let resource = Resource::new(resources::Kind::Stamp, index);
                let name = resource.with_name(|name| self.phrases.add(&[name.0]));
                Some(self.form(index, name))
            });
        }
    }

    fn form(&self, index: usize, name: Phrase) -> Stamp {
        Stamp {
            kind: Kind::Form,
            body: name,
            style: self.vocabulary.openings[Kind::Form as usize],
            resource: Resource::new(resources::Kind::Stamp, index),
            offset: Point::ZERO,
            advance: 0,
        }
    }

    fn label(&mut self, frame: &Frame, registry: &Registry, inks: &Inks) -> Option<Stamp> {
        let (run, color, transform) = lone_run(frame)?;
        let scale = transform.0[0];
        let PlainString { font, codes, advance } = text::plain_string(run, &registry.glyphs)?;
        let offset = transform.apply(run.glyphs[0].at);
        // Beyond these, hundredths of a point would overflow, or be too coarse.
        if offset.length().max(advance * scale) > 1e6 || run.size * scale < 0.5 {
            return None;
        }
        let style = operators(|stream| {
            text::set_font(stream, font, rounded(run.size * scale));
            set_color(stream, color, Target::Fill, inks);
        });
        let style = *self
            .styles
            .entry(style)
            .or_insert_with_key(|style| self.phrases.add(&[style, Kind::Label.opening()]));
        Some(Stamp {
            kind: Kind::Label,
            body: self.phrases.add(&[&escaped(codes).collect::<Vec<u8>>()]),
            style,
            resource: font,
            offset,
            advance: hundredths(advance * scale).into(),
        })
    }

    /// A code that suits pages like `page`.
    pub(super) fn code_for(mut self, page: &Page) -> Code {
        self.place(page);
        self.phrases.code_for(&self.stream[..self.length])
    }

    /// The operators of the page last placed, compressed. Give the same `code` each time.
    pub(super) fn packed(&mut self, code: &Code) -> Vec<u8> {
        self.packer.pack(code, &self.phrases, &self.stream[..self.length])
    }

    /// Adds the operators of the page last placed to `bytes`.
    pub(super) fn spell(&self, bytes: &mut Vec<u8>) {
        for &phrase in self.stream[..self.length].as_flattened() {
            bytes.extend_from_slice(self.phrases.get(phrase));
        }
    }

    /// Places all but the overlay of `page`, and returns what that names. `None` if it has a stamp that
    /// this writer has not learnt.
    pub(super) fn place(&mut self, page: &Page) -> Option<Resources> {
        let stamps = std::mem::take(&mut self.stamps);
        let resources = self.place_from(&stamps, page);
        self.stamps = stamps;
        resources
    }

    fn place_from(&mut self, stamps: &[Option<Stamp>], page: &Page) -> Option<Resources> {
        let words = self.vocabulary;
        let mut resources = Resources::default();
        // Where the last form was.
        let mut origin: Spot = 0;
        let mut cursor = Cursor { line: origin, pen: origin };
        // No stamp has the page's start as its style.
        let mut last_style = words.start;
        let mut text_style = words.start;
        let mut last_kind = None;
        let layers = [&page.backdrop[..], &page.underlay, &page.details];
        let most = 3 + 3 * layers.iter().map(|layer| layer.len()).sum::<usize>();
        self.stream.resize(self.stream.len().max(most), [Phrase::EMPTY; 2]);
        self.length = 0;
        self.push([words.start, Phrase::EMPTY]);
        for mut rest in layers {
            loop {
                if last_kind == Some(Kind::Label) {
                    rest = &rest[self.place_alike(stamps, rest, last_style, page.size.height, &mut cursor)..];
                }
                let Some(placed) = rest.split_off_first() else { break };
                let stamp = stamps[placed.stamp.index()].as_ref()?;
                let to = stamp.spot(placed, page.size.height);
                let alike = last_style == stamp.style;
                let is_label = stamp.kind == Kind::Label;
                let in_text = is_label && last_kind == Some(Kind::Label);
                let way = to - if in_text { cursor.line } else { origin };
                let step = self.step(way, stamp.kind, alike);
                resources.mention(stamp.resource);
                if alike {
                    if is_label {
                        self.recent[slot_of(way)] = (way, step);
                    }
                    self.push([step, stamp.body]);
                } else {
                    let mut close = words.close(last_kind, in_text);
                    if is_label && !in_text {
                        close[1] = words.begin_text;
                    }
                    let restyled = is_label && std::mem::replace(&mut text_style, stamp.style) != stamp.style;
                    let opening = if restyled { stamp.style } else { words.openings[stamp.kind as usize] };
                    self.push(close);
                    self.push([step, Phrase::EMPTY]);
                    self.push([opening, stamp.body]);
                }
                if !is_label {
                    origin = to;
                }
                last_kind = Some(stamp.kind);
                last_style = stamp.style;
                cursor = Cursor { line: to, pen: to + stamp.advance };
            }
        }
        self.push(words.close(last_kind, false));
        self.push([words.end, Phrase::EMPTY]);
        Some(resources)
    }

    #[inline(always)]
    fn push(&mut self, pair: Pair) {
        self.stream[self.length] = pair;
        self.length += 1;
    }

    /// Places the labels at the start of `placed` that have this style, and follow on or need a recent
    /// move. That is nearly all of a bingo card. Returns how many there were.
    #[inline(never)]
    fn place_alike(
        &mut self,
        stamps: &[Option<Stamp>],
        placed: &[Placed],
        style: Phrase,
        page_height: f32,
        cursor: &mut Cursor,
    ) -> usize {
        /// A label that starts this near the pen follows on.
        const UNSEEN: Spot = 5;
        let Cursor { mut line, mut pen } = *cursor;
        let mut count = 0;
        for (pair, placed) in self.stream[self.length..].iter_mut().zip(placed) {
            let Some(Some(stamp)) = stamps.get(placed.stamp.index()) else { break };
            if stamp.style != style {
                break;
            }
            let to = stamp.spot(placed, page_height);
            if (-UNSEEN..=UNSEEN).contains(&(to - pen)) {
                *pair = [Phrase::EMPTY, stamp.body];
            } else {
                let (known, step) = self.recent[slot_of(to - line)];
                if known != to - line {
                    break;
                }
                *pair = [step, stamp.body];
                line = to;
                pen = to;
            }
            pen += stamp.advance;
            count += 1;
        }
        self.length += count;
        *cursor = Cursor { line, pen };
        count
    }

    #[inline(always)]
    fn step(&mut self, way: Spot, kind: Kind, joined: bool) -> Phrase {
        // No move is long enough to need its top two bits.
        let key = (way as u64) << 2 | (kind as u64) << 1 | u64::from(joined);
        self.moves.get(&key).copied().unwrap_or_else(|| {
            let phrase = format_step(&mut self.phrases, self.vocabulary.stem, way, kind, joined);
            self.moves.insert(key, phrase);
            phrase
        })
    }
}

#[cold]
fn format_step(phrases: &mut Phrases, stem: Phrase, step: Spot, kind: Kind, joined: bool) -> Phrase {
    let [x, y] = coordinates(step).map(|value| value as f32 / 100.0);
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
