//! Which glyphs a document uses, the codes that show them, and what each copies as.
//!
//! One glyph may stand for different text in different places, as the Greek and the ohm omega do,
//! but a PDF font gives each code one meaning. So a subset is listed once for each *reading*: PDF
//! fonts that share its outlines and differ only in their ToUnicode maps.

use unicode_bidi::{BidiClass, bidi_class};

use crate::frame::{Font, Glyph, TextRun};

/// Vowelled Arabic needs a few dozen. Past this, a glyph copies as its first meaning.
const MOST_READINGS: usize = 256;

/// Glyphs this close to where the pen already is, in thousandths of an em, are not adjusted.
pub(super) const UNSEEN: f32 = 2.0;

/// The fonts that a document has used so far. A code never changes once it has been given.
#[derive(Default)]
pub(super) struct GlyphCodes {
    pub(super) subsets: Vec<Subset>,
    pdf_fonts: usize,
}

pub(super) struct Subset {
    pub(super) font: Font,
    /// The code of each glyph, or zero.
    codes: Vec<u16>,
    /// The glyph of each code, and what it copies as in each reading.
    pub(super) glyphs: Vec<(u16, Vec<String>)>,
    /// By code.
    usual: Vec<Usual>,
    /// The index of each reading among the PDF's fonts.
    pub(super) readings: Vec<usize>,
}

/// A glyph in the first reading, ready for a string.
#[derive(Default)]
pub(super) struct Usual {
    /// The [`key`] of the text that it shows, or zero if that takes more than comparing bytes to tell.
    meaning: u64,
    /// The first `length` of these are its code, as a literal string holds it.
    pub(super) escaped: [u8; 4],
    pub(super) length: u8,
    pub(super) width: f32,
}

impl Usual {
    fn new(code: u16, meaning: &str, width: f32) -> Self {
        let is_simple = meaning.is_ascii() || meaning.chars().count() == 1;
        let meaning = key(meaning.as_bytes()).filter(|_| is_simple).unwrap_or(0);
        let mut usual = Self { meaning, width, ..Self::default() };
        for byte in escaped(code.to_be_bytes()) {
            usual.escaped[usize::from(usual.length)] = byte;
            usual.length += 1;
        }
        usual
    }
}

/// A few bytes as one number, which is not zero.
#[inline(always)]
fn key(bytes: &[u8]) -> Option<u64> {
    match bytes {
        [byte] => Some(0x100 | u64::from(*byte)),
        _ => (bytes.len() < 8).then(|| bytes.iter().fold(1, |key, &byte| key << 8 | u64::from(byte))),
    }
}

/// The inside of a literal string. pdf-writer would give codes in hex, at twice the length.
pub(super) fn escaped(bytes: impl IntoIterator<Item = u8>) -> impl Iterator<Item = u8> {
    let pairs = bytes.into_iter().flat_map(|byte| match byte {
        b'(' | b')' | b'\\' => [Some(b'\\'), Some(byte)],
        b'\r' => [Some(b'\\'), Some(b'r')],
        _ => [None, Some(byte)],
    });
    pairs.flatten()
}

/// A glyph as a PDF shows it.
#[derive(Clone, Copy)]
pub(super) struct Coded {
    pub(super) font: usize,
    pub(super) code: u16,
}

impl Subset {
    /// What shows `glyph` and copies as `meaning`, if that has been added.
    #[inline]
    pub(super) fn code(&self, glyph: u16, meaning: &str) -> Option<Coded> {
        let code = *self.codes.get(usize::from(glyph))?;
        let meanings = &self.glyphs[usize::from(code)].1;
        let reading = meanings.iter().position(|known| known == meaning);
        let reading = reading.or((meanings.len() == MOST_READINGS).then_some(0))?;
        Some(Coded { font: self.readings[reading], code })
    }

    /// A glyph that is a whole cluster, if its first reading is `text`.
    #[inline(always)]
    pub(super) fn usual(&self, glyph: u16, text: &[u8]) -> Option<&Usual> {
        let usual = self.usual.get(usize::from(*self.codes.get(usize::from(glyph))?))?;
        (usual.meaning == key(text)?).then_some(usual)
    }

    fn add(&mut self, glyph: u16, meaning: &str, pdf_fonts: &mut usize) {
        if self.code(glyph, meaning).is_some() {
            return;
        }
        let place = usize::from(glyph);
        self.codes.resize(self.codes.len().max(place + 1), 0);
        if self.codes[place] == 0 {
            self.codes[place] = self.glyphs.len() as u16;
            self.glyphs.push((glyph, Vec::new()));
            self.usual.push(Usual::new(self.codes[place], meaning, width(&self.font, glyph)));
        }
        let meanings = &mut self.glyphs[usize::from(self.codes[place])].1;
        meanings.push(meaning.into());
        if meanings.len() > self.readings.len() {
            self.readings.push(*pdf_fonts);
            *pdf_fonts += 1;
        }
    }
}

impl GlyphCodes {
    fn place_of(&self, font: &Font) -> Option<usize> {
        let fonts = || self.subsets.iter().map(|subset| &subset.font);
        fonts().position(|known| known == font).or_else(|| fonts().position(|known| known.is_same_face(font)))
    }

    pub(super) fn subset(&self, font: &Font) -> Option<&Subset> {
        Some(&self.subsets[self.place_of(font)?])
    }

    /// Whether each glyph of `run` that is shown as text has a code.
    pub(super) fn covers(&self, run: &TextRun) -> bool {
        let subset = self.subset(&run.font);
        let mut covers = true;
        each_meaning(run, |glyph, meaning| {
            covers &=
                meaning.is_none_or(|meaning| subset.and_then(|set| set.code(glyph.id, meaning)).is_some());
        });
        covers
    }

    pub(super) fn add(&mut self, run: &TextRun) {
        let mut place = self.place_of(&run.font);
        each_meaning(run, |glyph, meaning| {
            let Some(meaning) = meaning else { return };
            let place = *place.get_or_insert_with(|| {
                // Code 0 is the empty box, which every font has and no run holds.
                let glyphs = vec![(0, Vec::new())];
                self.subsets.push(Subset {
                    font: run.font.clone(),
                    codes: Vec::new(),
                    glyphs,
                    usual: vec![Usual::default()],
                    readings: Vec::new(),
                });
                self.subsets.len() - 1
            });
            self.subsets[place].add(glyph.id, meaning, &mut self.pdf_fonts);
        });
    }
}

/// A glyph's advance as the PDF states it, in thousandths of an em.
pub(super) fn width(font: &Font, glyph: u16) -> f32 {
    (font.advance(glyph) * 1000.0).round()
}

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
        let mut left = &characters[..];
        let mut movers = cluster.iter().filter(|glyph| moves_pen(glyph)).count();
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
