//! Words that a font has shaped before. Most text is the same few words in a new order.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use unicode_linebreak::linebreaks;

use crate::frame::{Glyph, Point};

/// Threads past this many share a list.
const LISTS: usize = 16;
/// A list that has this many words starts again, which keeps memory flat.
const MOST_WORDS: usize = 2_048;
/// A longer word is seldom seen twice.
const LONGEST_WORD: usize = 40;

/// A glyph as the shaper gives it, in ems.
#[derive(Clone, Copy)]
pub(super) struct Output {
    pub(super) id: u16,
    /// Where its cluster starts in the text.
    pub(super) cluster: usize,
    pub(super) offset: Point,
    pub(super) advance: f32,
}

/// A word with the spaces around it, so that it holds the kerning on both its sides.
pub(super) struct ShapedWord {
    /// What it adds to the advance of the space before it.
    pub(super) kerning: f32,
    /// Less that space.
    pub(super) glyphs: Vec<Output>,
    /// The same, each at its place from the first.
    pub(super) placed: Vec<Glyph>,
    /// The advance of its letters, and of the space after them.
    pub(super) inked: f32,
    pub(super) space: f32,
    /// Whether it has letters, and any space after them is a glyph alone.
    pub(super) is_plain: bool,
    /// Whether a line may end before it and after it, and nowhere inside.
    pub(super) is_whole: bool,
}

impl ShapedWord {
    pub(super) fn new(text: &str, kerning: f32, glyphs: Vec<Output>) -> Self {
        let mut placed = Vec::with_capacity(glyphs.len());
        let mut x = 0.0;
        for cluster in glyphs.chunk_by(|a, b| a.cluster == b.cluster) {
            let end = glyphs.get(placed.len() + cluster.len()).map_or(text.len(), |next| next.cluster);
            for glyph in cluster {
                placed.push(Glyph {
                    id: glyph.id,
                    at: glyph.offset + Point::new(x, 0.0),
                    text: glyph.cluster..end,
                });
                x += glyph.advance;
            }
        }
        let letters = text.trim_matches(' ');
        let spaces = glyphs.iter().filter(|glyph| text.get(glyph.cluster..) == Some(" ")).count();
        let space = glyphs.last().filter(|_| spaces == 1).map_or(0.0, |space| space.advance);
        let is_in_order = placed.iter().all(|glyph| text.get(glyph.text.clone()).is_some());
        let is_plain = !letters.is_empty() && is_in_order && spaces == usize::from(text.ends_with(' '));
        Self { kerning, glyphs, placed, inked: x - space, space, is_plain, is_whole: is_whole(letters) }
    }
}

fn is_whole(letters: &str) -> bool {
    // After a quotation mark, no line starts with a bracket.
    letters.bytes().all(|byte| byte.is_ascii_alphanumeric())
        || !letters.starts_with(['(', '[', '{'])
            && linebreaks(&format!("a {letters} a")).map(|(at, _)| at).eq([
                2,
                letters.len() + 3,
                letters.len() + 4,
            ])
}

/// The words of a text, each with the byte at which it starts.
#[derive(Clone, Copy)]
pub(super) struct Words<'a> {
    places: &'a [(usize, usize)],
    shaped: &'a [ShapedWord],
}

impl<'a> Words<'a> {
    pub(super) fn len(self) -> usize {
        self.places.len()
    }

    pub(super) fn get(self, index: usize) -> (usize, &'a ShapedWord) {
        let (start, word) = self.places[index];
        (start, &self.shaped[word])
    }

    pub(super) fn iter(self) -> impl Iterator<Item = (usize, &'a ShapedWord)> {
        self.places.iter().map(|&(start, word)| (start, &self.shaped[word]))
    }

    /// As the shaper would give them for the whole text.
    pub(super) fn glyphs(self) -> Vec<Output> {
        let mut glyphs: Vec<Output> =
            Vec::with_capacity(self.iter().map(|(_, word)| word.glyphs.len()).sum());
        for (start, word) in self.iter() {
            if let Some(space) = glyphs.last_mut() {
                space.advance += word.kerning;
            }
            glyphs
                .extend(word.glyphs.iter().map(|glyph| Output { cluster: start + glyph.cluster, ..*glyph }));
        }
        glyphs
    }
}

/// A list for each thread, so that none waits.
#[derive(Default)]
pub(super) struct WordCache([Mutex<List>; LISTS]);

/// Each has cache lines of its own.
#[derive(Default)]
#[repr(align(128))]
struct List {
    /// Most words are short enough to be a number, which is quicker to look up than a text.
    short: FxHashMap<u128, usize>,
    long: FxHashMap<Box<str>, usize>,
    /// Those that are known, and some that were used once.
    shaped: Vec<ShapedWord>,
    places: Vec<(usize, usize)>,
}

impl WordCache {
    /// Lets `read` see the words of `range` of `text`. `shape` is given each new word, and whether it
    /// starts with the space that ended the last. If it declines one, so does this.
    pub(super) fn with_words<T>(
        &self,
        text: &str,
        range: Range<usize>,
        shape: impl Fn(&str, bool) -> Option<ShapedWord>,
        read: impl FnOnce(Words) -> T,
    ) -> Option<T> {
        let list = &self.0[rayon::current_thread_index().unwrap_or(0) % LISTS];
        let List { short, long, shaped, places } = &mut *list.lock().unwrap_or_else(PoisonError::into_inner);
        if shaped.len() >= MOST_WORDS {
            short.clear();
            long.clear();
            shaped.clear();
        }
        places.clear();
        let mut kept = shaped.len();
        let mut start = range.start;
        while start < range.end {
            let space = first_space(&text.as_bytes()[start..range.end]);
            let end = space.map_or(range.end, |space| start + space + 1);
            let follows_space = start > range.start;
            let from = start - usize::from(follows_space);
            let word = &text[from..end];
            let number = as_number(&text.as_bytes()[from..], word.len());
            if let Some(&index) = number.map_or_else(|| long.get(word), |number| short.get(&number)) {
                places.push((from, index));
            } else {
                places.push((from, shaped.len()));
                shaped.push(shape(word, follows_space)?);
                if word.len() <= LONGEST_WORD && !is_serial_number(word) {
                    match number {
                        Some(number) => short.insert(number, shaped.len() - 1),
                        None => long.insert(word.into(), shaped.len() - 1),
                    };
                    kept = shaped.len();
                }
            }
            start = end;
        }
        let result = read(Words { places, shaped });
        shaped.truncate(kept);
        Some(result)
    }
}

/// Most words end within eight bytes, where a call to `memchr` costs more than the search.
#[inline(always)]
fn first_space(bytes: &[u8]) -> Option<usize> {
    const ONES: u64 = 0x0101_0101_0101_0101;
    let (eights, rest) = bytes.as_chunks();
    for (index, &eight) in eights.iter().enumerate() {
        let others = u64::from_le_bytes(eight) ^ (ONES * u64::from(b' '));
        let spaces = others.wrapping_sub(ONES) & !others & (ONES << 7);
        if spaces != 0 {
            return Some(8 * index + spaces.trailing_zeros() as usize / 8);
        }
    }
    rest.iter().position(|&byte| byte == b' ').map(|place| 8 * eights.len() + place)
}

/// The first `length` of `bytes`, with that length, if they are few enough.
#[inline(always)]
fn as_number(bytes: &[u8], length: usize) -> Option<u128> {
    let by_bytes = || bytes.iter().rfold(0, |number, &byte| number << 8 | u128::from(byte));
    let all = || bytes.first_chunk().map_or_else(by_bytes, |&chunk| u128::from_le_bytes(chunk));
    (length < 16).then(|| all() & ((1 << (8 * length)) - 1) | (length as u128) << 120)
}

/// These never come again, and would push out the words that do.
fn is_serial_number(word: &str) -> bool {
    word.bytes().filter(u8::is_ascii_digit).count() > 2
}
