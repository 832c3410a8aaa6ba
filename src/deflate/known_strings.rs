//! Compressing streams that are made of a few known phrases, without looking at their bytes.
//!
//! A phrase is a copy of its last use, or else its literals, which are encoded once. The checksum
//! comes from sums that are kept with each phrase.

use std::ops::Range;

use super::bits::{ADLER_MODULUS, BitWriter, Bits};
use super::code::{Code, Histogram, MAX_MATCH, WINDOW};
use crate::base::simd::{Simd, vectorized};

/// Fewer bytes cost no more as literals than as a match.
const WORTH_MATCHING: usize = 5;
const OUT_OF_REACH: u64 = WINDOW as u64 + 1;
/// The codes of shorter distances are kept in a table.
const NEAR: usize = 1_024;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Phrase(u32);

/// A growing list of byte strings.
#[derive(Debug, Clone, Default)]
pub(crate) struct Phrases {
    bytes: Vec<u8>,
    /// Where each one's bytes are, and its stem.
    list: Vec<(Range<u32>, Option<Phrase>)>,
}

impl Phrases {
    /// Adds `parts` joined together.
    pub(crate) fn add(&mut self, parts: &[&[u8]]) -> Phrase {
        let start = self.bytes.len() as u32;
        parts.iter().for_each(|part| self.bytes.extend_from_slice(part));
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
    pub(crate) fn code_for(&self, sample: &[Phrase]) -> Code {
        let (mut histogram, mut last_uses) =
            (Histogram::new(true), vec![LastUse::default(); self.list.len()]);
        let mut at = OUT_OF_REACH;
        for &phrase in sample {
            let mut next = Some(phrase);
            while let Some(part) = next.take() {
                let (length, (stem, own)) = (self.get(part).len(), self.split(part));
                if let Some(distance) = last_uses[part.0 as usize].renew(at, length) {
                    histogram.add_match(length, distance, Histogram::OBSERVED);
                } else {
                    own.iter().for_each(|&byte| histogram.add_literal(byte, Histogram::OBSERVED));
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
    /// The bits of each near distance, above a byte with their count. There are none for zero.
    distances: Vec<u32>,
    /// Where the last stream ended.
    end: u64,
    out: BitWriter,
}

/// What the inner loop needs of a phrase. It writes `bits` and then a near distance, so a phrase that
/// is too short to copy has its literals there and a distance that is masked to zero.
#[derive(Debug)]
struct Entry {
    bits: u64,
    last_use: LastUse,
    length: u32,
    /// What the phrase alone adds to each of Adler-32's sums.
    sums: [u16; 2],
    count: u8,
    /// All ones for a phrase that may be copied.
    distance_mask: i8,
    /// [`NEAR`] for a phrase that neither may be copied nor has literals that fit in `bits`.
    least_distance: u16,
}

#[derive(Debug)]
struct Spelling {
    stem: Option<Phrase>,
    /// The places in `words` of the literals after the stem.
    literals: Range<u32>,
}

impl PhrasePacker {
    /// `stream` in zlib format.
    pub(crate) fn pack(&mut self, code: &Code, phrases: &Phrases, stream: &[Phrase]) -> Vec<u8> {
        self.encode_new(code, phrases);
        self.out.put_all(code.opening());
        // The gap puts earlier streams out of reach, so nothing need be cleared.
        self.end += OUT_OF_REACH;
        let mut rest = stream;
        loop {
            // The loop has no vectors, but newer instruction sets shift by a variable in one step.
            let done = vectorized!(Simd::active(), _ => self.write_near(rest));
            rest = &rest[done.unwrap_or_else(|| self.write_near(rest))..];
            let Some(&phrase) = rest.split_off_first() else { break };
            self.write_any(code, phrase);
            self.end += u64::from(self.entries[phrase.0 as usize].length);
        }
        self.out.put(code.end());

        let mut low = 1;
        let mut high = 0;
        for phrase in stream {
            let Entry { length, sums, .. } = self.entries[phrase.0 as usize];
            high += low * u64::from(length) + u64::from(sums[1]);
            low += u64::from(sums[0]);
        }
        self.out.take_zlib(low, high)
    }

    /// Writes the phrases at the start of `stream` that are short or were used lately, with no branch
    /// on which. Returns how many there were.
    #[inline(always)]
    fn write_near(&mut self, stream: &[Phrase]) -> usize {
        let Some(distances) = self.distances.first_chunk::<NEAR>() else { return 0 };
        let entries = &mut self.entries[..];
        let mut at = self.end;
        let done = self.out.put_while(
            stream,
            #[inline(always)]
            |phrase| {
                let entry = entries.get_mut(phrase.0 as usize)?;
                let distance =
                    (at - entry.last_use.0) & entry.distance_mask as u64 | u64::from(entry.least_distance);
                let second = distances[usize::try_from(distance).ok().filter(|&distance| distance < NEAR)?];
                entry.last_use.0 = at;
                at += u64::from(entry.length);
                Some((
                    entry.bits | u64::from(second >> 8) << entry.count,
                    u32::from(entry.count) + (second & 0xFF),
                ))
            },
        );
        self.end = at;
        done
    }

    /// Writes a phrase as a copy, or else its stem and then its own literals.
    fn write_any(&mut self, code: &Code, phrase: Phrase) {
        let entry = &mut self.entries[phrase.0 as usize];
        if let Some(distance) = entry.last_use.renew(self.end, entry.length as usize) {
            return self.out.put(code.copy(entry.length as usize, distance));
        }
        if let Some(stem) = self.spellings[phrase.0 as usize].stem {
            self.write_any(code, stem);
        }
        let literals = &self.spellings[phrase.0 as usize].literals;
        self.out.put_all(&self.words[literals.start as usize..literals.end as usize]);
    }

    fn encode_new(&mut self, code: &Code, phrases: &Phrases) {
        if self.distances.is_empty() {
            let near = (1..NEAR).map(|distance| code.distance(distance));
            self.distances =
                [0].into_iter().chain(near.map(|bits| (bits.value() as u32) << 8 | bits.count())).collect();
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
            self.entries.push(Entry {
                bits: bits.value(),
                last_use: LastUse::default(),
                length: bytes.len() as u32,
                sums: sums.map(|sum| (sum % ADLER_MODULUS) as u16),
                count: bits.count() as u8,
                distance_mask: -i8::from(may_copy),
                least_distance: if may_copy || is_one_word { 0 } else { NEAR as u16 },
            });
        }
    }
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
            picks in prop::collection::vec(prop::collection::vec(0..60usize, 0..40), 3),
        ) {
            let mut phrases = Phrases::default();
            let mut all: Vec<Phrase> = texts.iter().map(|text| phrases.add(&[text])).collect();
            for text in &texts {
                all.extend([phrases.add_with_stem(all[0], &[&texts[0], text]), phrases.add_with_stem(all[0], &[text])]);
            }
            let streams: Vec<Vec<Phrase>> = picks.iter().map(|picks| picks.iter().map(|pick| all[pick % all.len()]).collect()).collect();
            let (code, mut packer) = (phrases.code_for(&streams[0]), PhrasePacker::default());
            for stream in &streams {
                let packed = packer.pack(&code, &phrases, stream);
                // With no table of distances, every phrase goes the plain way.
                let mut plain = PhrasePacker { distances: vec![0], ..PhrasePacker::default() };
                prop_assert!(packed == plain.pack(&code, &phrases, stream));
                prop_assert!(inflate(&packed).iter().eq(stream.iter().flat_map(|&phrase| phrases.get(phrase))));
            }
        }
    }
}
