//! Compressing streams that are made of a few known phrases, without looking at their bytes.
//!
//! A phrase is a copy of its last use, or else its literals, which are encoded once. The checksum
//! comes from sums that are kept with each phrase.

use std::ops::Range;

use super::bits::{ADLER_MODULUS, BitWriter, Bits};
use super::code::{Code, Histogram, MAX_MATCH, WINDOW};

/// Fewer bytes cost no more as literals than as a match.
const WORTH_MATCHING: usize = 5;
const OUT_OF_REACH: u64 = WINDOW as u64 + 1;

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
    encoded: Vec<Encoded>,
    words: Vec<Bits>,
    /// Where the last stream ended.
    end: u64,
}

#[derive(Debug)]
struct Encoded {
    stem: Option<Phrase>,
    /// The literals after the stem: all that fit in one word, and then places in `words`.
    literals: (Bits, Range<u32>),
    length: u32,
    /// What the phrase alone adds to each of Adler-32's sums.
    sums: (u16, u16),
    last_use: LastUse,
}

impl Encoded {
    /// Writes the phrase as a copy, if it can be one.
    #[inline(always)]
    fn copy(&mut self, at: u64, code: &Code, out: &mut BitWriter) -> bool {
        let distance = self.last_use.renew(at, self.length as usize);
        distance.map(|distance| out.put(code.copy(self.length as usize, distance))).is_some()
    }

    #[inline(always)]
    fn spell(&self, words: &[Bits], out: &mut BitWriter) {
        let (first, rest) = &self.literals;
        out.put(*first);
        if !rest.is_empty() {
            out.put_all(&words[rest.start as usize..rest.end as usize]);
        }
    }
}

impl PhrasePacker {
    /// Replaces the contents of `packed` with `stream` in zlib format.
    pub(crate) fn pack(&mut self, code: &Code, phrases: &Phrases, stream: &[Phrase], packed: &mut Vec<u8>) {
        self.encode_new(code, phrases);
        packed.clear();
        let (encoded, mut out) = (&mut self.encoded[..], BitWriter::after(std::mem::take(packed)));
        // The gap puts earlier streams out of reach, so nothing need be cleared.
        let (mut at, mut low, mut high) = (self.end + OUT_OF_REACH, 1u64, 0u64);
        out.put_all(code.opening());
        for index in stream.iter().map(|phrase| phrase.0 as usize) {
            let Encoded { stem, length, sums, .. } = encoded[index];
            if !encoded[index].copy(at, code, &mut out) {
                if let Some(stem) = stem.map(|stem| &mut encoded[stem.0 as usize])
                    && !stem.copy(at, code, &mut out)
                {
                    stem.spell(&self.words, &mut out);
                }
                encoded[index].spell(&self.words, &mut out);
            }
            at += u64::from(length);
            high += low * u64::from(length) + u64::from(sums.1);
            low += u64::from(sums.0);
        }
        out.put(code.end());
        (self.end, *packed) = (at, out.finish_zlib(low, high));
    }

    fn encode_new(&mut self, code: &Code, phrases: &Phrases) {
        for phrase in (self.encoded.len() as u32..phrases.list.len() as u32).map(Phrase) {
            let ((stem, own), start) = (phrases.split(phrase), self.words.len());
            self.words.push(Bits::default());
            own.iter().for_each(|&byte| code.literal(byte).append_to(&mut self.words, start));
            let (bytes, mut low, mut high) = (phrases.get(phrase), 0, 0);
            for &byte in bytes {
                low += u64::from(byte);
                high += low;
            }
            self.encoded.push(Encoded {
                stem,
                literals: (self.words[start], start as u32 + 1..self.words.len() as u32),
                length: bytes.len() as u32,
                sums: ((low % ADLER_MODULUS) as u16, (high % ADLER_MODULUS) as u16),
                last_use: LastUse::default(),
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
                let (mut packed, mut fresh) = (Vec::new(), Vec::new());
                packer.pack(&code, &phrases, stream, &mut packed);
                PhrasePacker::default().pack(&code, &phrases, stream, &mut fresh);
                prop_assert!(packed == fresh);
                prop_assert!(inflate(&packed).iter().eq(stream.iter().flat_map(|&phrase| phrases.get(phrase))));
            }
        }
    }
}
