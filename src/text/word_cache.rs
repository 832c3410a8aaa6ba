//! Words that a font has shaped before. Most text is the same few words in a new order.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::frame::Point;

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
}

/// A list for each thread, so that none waits.
#[derive(Default)]
pub(super) struct WordCache([Mutex<FxHashMap<Box<str>, ShapedWord>>; LISTS]);

impl WordCache {
    /// The glyphs of `range` of `text`. `shape` is given each new word, and whether it starts with the
    /// space that ended the last. If it declines one, so does this.
    pub(super) fn glyphs(
        &self,
        text: &str,
        range: Range<usize>,
        shape: impl Fn(&str, bool) -> Option<ShapedWord>,
    ) -> Option<Vec<Output>> {
        let list = &self.0[rayon::current_thread_index().unwrap_or(0) % LISTS];
        let mut known = list.lock().unwrap_or_else(PoisonError::into_inner);
        let mut glyphs = Vec::with_capacity(range.len());
        let mut start = range.start;
        while start < range.end {
            let space = text.as_bytes()[start..range.end].iter().position(|&byte| byte == b' ');
            let end = space.map_or(range.end, |space| start + space + 1);
            let follows_space = start > range.start;
            let from = start - usize::from(follows_space);
            let word = &text[from..end];
            if let Some(shaped) = known.get(word) {
                append(&mut glyphs, shaped, from);
            } else {
                let shaped = shape(word, follows_space)?;
                append(&mut glyphs, &shaped, from);
                if known.len() == MOST_WORDS {
                    known.clear();
                }
                if word.len() <= LONGEST_WORD && !is_serial_number(word) {
                    known.insert(word.into(), shaped);
                }
            }
            start = end;
        }
        Some(glyphs)
    }
}

fn append(glyphs: &mut Vec<Output>, word: &ShapedWord, at: usize) {
    if let Some(space) = glyphs.last_mut() {
        space.advance += word.kerning;
    }
    glyphs.extend(word.glyphs.iter().map(|glyph| Output { cluster: at + glyph.cluster, ..*glyph }));
}

/// These never come again, and would push out the words that do.
fn is_serial_number(word: &str) -> bool {
    word.bytes().filter(u8::is_ascii_digit).count() > 2
}
