//! Compressing streams that are made of a few known phrases, without looking at their bytes.
//!
//! A phrase is a copy of its last use, or else its literals, which are encoded once. The checksum
//! comes from sums that are kept with each phrase.

use std::ops::Range;

use super::bits::{ADLER_MODULUS, BitWriter, Bits, Room};
use super::code::{Code, Histogram, MAX_MATCH, WINDOW};
use crate::base::simd::{Simd, with_quick_shifts};

/// Fewer bytes cost no more as literals than as a match.
const WORTH_MATCHING: usize = 5;
const OUT_OF_REACH: u64 = WINDOW as u64 + 1;
/// The codes of shorter distances are kept in a table.
const NEAR: usize = 1_024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Phrase(u32);

impl Phrase {
    /// Every list has it.
    pub(crate) const EMPTY: Self = Self(0);
}

/// Two phrases in a stream. It packs fastest where the second is too short to copy.
pub(crate) type Pair = [Phrase; 2];

/// A growing list of byte strings.
#[derive(Debug, Clone)]
pub(crate) struct Phrases {
    bytes: Vec<u8>,
    /// Where each one's bytes are, and its stem.
    list: Vec<(Range<u32>, Option<Phrase>)>,
}

impl Default for Phrases {
    fn default() -> Self {
        Self { bytes: Vec::new(), list: vec![(0..0, None)] }
    }
}

impl Phrases {
    /// Adds `parts` joined together.
    pub(crate) fn add(&mut self, parts: &[&[u8]]) -> Phrase {
        let start = self.bytes.len() as u32;
        for part in parts.iter() {
            self.bytes.extend_from_slice(part);
        }
        self.list.push((start..self.bytes.len() as u32, None));
        Phrase(self.list.len() as u32 - 1)
    }

    /// As [`Self::add`]. If the phrase starts with `stem`, which has no stem itself, that much is
    /// copied even where the whole is new.
    pub(crate) fn add_with_stem(&mut self, stem: Phrase, parts: &[&[u8]]) -> Phrase {
        debug_assert!(self.list[stem.0 as usize].1.is_none());
        let phrase = self.add(parts);
        self.list[phrase.0 as usize].1 = self.get(phrase).starts_with(self.get(stem)).then_some(stem);
        phrase
    }

    pub(crate) fn get(&self, phrase: Phrase) -> &[u8] {
        let range = &self.list[phrase.0 as usize].0;
        &self.bytes[range.start as usize..range.end as usize]
    }

    /// A phrase's stem, and the bytes after it.
    fn split(&self, phrase: Phrase) -> (Option<Phrase>, &[u8]) {
        let stem = self.list[phrase.0 as usize].1;
        (stem, &self.get(phrase)[stem.map_or(0, |stem| self.get(stem).len())..])
    }

    /// A code that can write any stream, and suits those like `sample`.
    pub(crate) fn code_for(&self, sample: &[Pair]) -> Code {
        let mut histogram = Histogram::new(true);
        let mut last_uses = vec![LastUse::default(); self.list.len()];
        let mut at = OUT_OF_REACH;
        for &phrase in sample.as_flattened() {
            let mut next = Some(phrase);
            while let Some(part) = next.take() {
                let (length, (stem, own)) = (self.get(part).len(), self.split(part));
                if let Some(distance) = last_uses[part.0 as usize].renew(at, length) {
                    histogram.add_match(length, distance, Histogram::OBSERVED);
                } else {
                    for &byte in own.iter() {
                        histogram.add_literal(byte, Histogram::OBSERVED);
                    }
                    next = stem;
                }
            }
            at += self.get(phrase).len() as u64;
        }
        Code::new(&histogram)
    }
}

/// The byte at which a phrase was last used, counted through all the streams so far.
#[derive(Debug, Clone, Default)]
struct LastUse(u64);

impl LastUse {
    /// Notes a use `at` a byte, and gives the distance to copy it from, if that pays.
    #[inline(always)]
    fn renew(&mut self, at: u64, length: usize) -> Option<usize> {
        let distance = at - std::mem::replace(&mut self.0, at);
        ((WORTH_MATCHING..=MAX_MATCH).contains(&length) && distance < OUT_OF_REACH)
            .then_some(distance as usize)
    }
}

/// Packs streams of one list of phrases, with one code.
#[derive(Debug, Default)]
pub(crate) struct PhrasePacker {
    /// By phrase, as `spellings` is.
    entries: Vec<Entry>,
    spellings: Vec<Spelling>,
    words: Vec<Bits>,
    /// By phrase: its length, and what it alone adds to each of Adler-32's sums.
    sums: Vec<[u64; 3]>,
    /// The bits of each near distance, and their count. There are none for zero.
    distances: Vec<[u32; 2]>,
    /// The most words that a phrase's own literals take.
    most_words: usize,
    /// Where the last stream ended.
    end: u64,
    out: BitWriter,
}

/// What the inner loop needs of a phrase. First in a pair, it is `bits` and then a near distance: a
/// short phrase has its literals there, and a distance that is masked to zero. Second, it is just `bits`.
#[derive(Debug)]
struct Entry {
    bits: u64,
    last_use: LastUse,
    length: u32,
    /// The count of `bits` in each place of a pair, or [`TOO_MANY`] where they will not do.
    counts: [u8; 2],
    /// All ones for a phrase that may be copied.
    distance_mask: i8,
}

const TOO_MANY: u8 = Bits::MOST as u8 + 1;

#[derive(Debug)]
struct Spelling {
    stem: Option<Phrase>,
    /// The places in `words` of the literals after the stem.
    literals: Range<u32>,
}

impl PhrasePacker {
    /// `stream` in zlib format.
    pub(crate) fn pack(&mut self, code: &Code, phrases: &Phrases, stream: &[Pair]) -> Vec<u8> {
        self.encode_new(code, phrases);
        self.out.put_all(code.opening());
        // The gap puts earlier streams out of reach, so nothing need be cleared.
        self.end += OUT_OF_REACH;
        for some in stream.chunks(512) {
            with_quick_shifts!(Simd::active(), self.write(code, some));
        }
        self.out.put(code.end());
        let [low, high] = checksum(&self.sums, stream);
        self.out.take_zlib(low, high)
    }

    #[inline(always)]
    fn write(&mut self, code: &Code, stream: &[Pair]) {
        let Self { entries, spellings, words, distances, most_words, end, out, .. } = self;
        let entries = &mut entries[..];
        let Some(distances) = distances.first_chunk::<NEAR>() else { return };
        let mut at = *end;
        // Two phrases, each with a stem.
        out.with_room(
            stream.len() * 4 * 7 * *most_words,
            #[inline(always)]
            |out| {
                for &pair in stream {
                    if let Some(after) = write_near(entries, distances, pair, at, out) {
                        at = after;
                        continue;
                    }
                    for phrase in pair {
                        write_any(entries, spellings, words, code, phrase, at, out);
                        at += u64::from(entries[phrase.0 as usize].length);
                    }
                }
            },
        );
        *end = at;
    }

    fn encode_new(&mut self, code: &Code, phrases: &Phrases) {
        if self.distances.is_empty() {
            let near = (1..NEAR).map(|distance| code.distance(distance));
            self.distances =
                [[0; 2]].into_iter().chain(near.map(|bits| [bits.value() as u32, bits.count()])).collect();
        }
        for phrase in (self.entries.len() as u32..phrases.list.len() as u32).map(Phrase) {
            let (stem, own) = phrases.split(phrase);
            let start = self.words.len();
            self.words.push(Bits::default());
            for &byte in own {
                code.literal(byte).append_to(&mut self.words, start);
            }
            self.spellings.push(Spelling { stem, literals: start as u32..self.words.len() as u32 });

            let bytes = phrases.get(phrase);
            let mut sums = [0; 2];
            for &byte in bytes {
                sums[0] += u64::from(byte);
                sums[1] += sums[0];
            }
            let may_copy = (WORTH_MATCHING..=MAX_MATCH).contains(&bytes.len());
            let is_one_word = stem.is_none() && self.words.len() == start + 1;
            let bits = if may_copy { code.length(bytes.len()) } else { self.words[start] };
            let is_short = is_one_word && !may_copy;
            self.most_words = self.most_words.max(self.words.len() - start);
            self.sums.push([bytes.len() as u64, sums[0] % ADLER_MODULUS, sums[1] % ADLER_MODULUS]);
            self.entries.push(Entry {
                bits: bits.value(),
                last_use: LastUse::default(),
                length: bytes.len() as u32,
                counts: [may_copy || is_short, is_short]
                    .map(|will_do| if will_do { bits.count() as u8 } else { TOO_MANY }),
                distance_mask: -i8::from(may_copy),
            });
        }
    }
}

/// Writes a pair that starts `at` a byte, if its first phrase is short or was used lately and its second
/// is short. Returns where it ends.
#[inline(always)]
fn write_near(
    entries: &mut [Entry],
    distances: &[[u32; 2]; NEAR],
    pair: Pair,
    at: u64,
    out: &mut Room,
) -> Option<u64> {
    let &Entry { bits: literals, length, counts: [_, literal_count], .. } =
        entries.get(pair[1].0 as usize)?;
    let first = entries.get_mut(pair[0].0 as usize)?;
    let distance = (at - first.last_use.0) & first.distance_mask as u64;
    let [bits, count] = *distances.get(usize::try_from(distance).ok()?)?;
    let middle = u32::from(first.counts[0]) + count;
    let end = middle + u32::from(literal_count);
    if end > Bits::MOST {
        return None;
    }
    first.last_use.0 = at;
    out.put_value(first.bits | u64::from(bits) << first.counts[0] | literals << middle, end);
    Some(at + u64::from(first.length) + u64::from(length))
}

/// Writes a phrase as a copy, or else its stem and then its own literals.
#[inline(always)]
fn write_any(
    entries: &mut [Entry],
    spellings: &[Spelling],
    words: &[Bits],
    code: &Code,
    phrase: Phrase,
    at: u64,
    out: &mut Room,
) {
    let mut copy = |phrase: Phrase| {
        let Entry { last_use, length, .. } = &mut entries[phrase.0 as usize];
        last_use.renew(at, *length as usize).map(|distance| code.copy(*length as usize, distance))
    };
    let literals = |phrase: Phrase| {
        let places = &spellings[phrase.0 as usize].literals;
        &words[places.start as usize..places.end as usize]
    };
    if let Some(bits) = copy(phrase) {
        return out.put(bits);
    }
    if let Some(stem) = spellings[phrase.0 as usize].stem {
        match copy(stem) {
            Some(bits) => out.put(bits),
            None => literals(stem).iter().for_each(|&bits| out.put(bits)),
        }
    }
    for &bits in literals(phrase).iter() {
        out.put(bits);
    }
}

/// Adler-32's two sums. In a loop of its own, it leaves the other enough registers.
#[inline(never)]
fn checksum(sums: &[[u64; 3]], stream: &[Pair]) -> [u64; 2] {
    let mut low = 1;
    let mut high = 0;
    for pair in stream {
        for phrase in pair {
            let [length, sum, sum_of_sums] = sums[phrase.0 as usize];
            high += low * length + sum_of_sums;
            low += sum;
        }
    }
    [low, high]
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::deflate::inflate;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn a_packed_stream_is_its_phrases_joined_whatever_was_packed_before(
            texts in prop::collection::vec(prop_oneof![0..12usize, 250..270usize, 9_000..9_001usize].prop_flat_map(|length| prop::collection::vec(any::<u8>(), length)), 1..6),
            picks in prop::collection::vec(prop::collection::vec([0..60usize, 0..60usize], 0..30), 3),
        ) {
            let mut phrases = Phrases::default();
            let mut all: Vec<Phrase> = texts.iter().map(|text| phrases.add(&[text])).collect();
            all.extend([Phrase::EMPTY, phrases.add(&[b"ab"]), phrases.add(&[b"recurs"])]);
            for text in &texts {
                all.extend([phrases.add_with_stem(all[0], &[&texts[0], text]), phrases.add_with_stem(all[0], &[text])]);
            }
            let streams: Vec<Vec<Pair>> = picks.iter().map(|picks| picks.iter().map(|pair| pair.map(|pick| all[pick % all.len()])).collect()).collect();
            let code = phrases.code_for(&streams[0]);
            let mut packer = PhrasePacker::default();
            for stream in &streams {
                let packed = packer.pack(&code, &phrases, stream);
                // With distances that take too many bits, every phrase goes the plain way.
                let mut plain = PhrasePacker { distances: vec![[0, TOO_MANY.into()]; NEAR], ..PhrasePacker::default() };
                prop_assert!(packed == plain.pack(&code, &phrases, stream));
                prop_assert!(inflate(&packed).iter().eq(stream.as_flattened().iter().flat_map(|&phrase| phrases.get(phrase))));
            }
        }
    }
}
