//! Compressing streams that are made of a few known phrases, without looking at their bytes.
//!
//! A phrase is either a match to its last use in the stream, or its literals, which are encoded
//! once. The checksum comes from sums that are kept with each phrase.

use std::ops::Range;

use super::{ADLER_MODULUS, BitWriter, Bits, Code, Histogram, MAX_MATCH, WINDOW};

/// A shorter phrase costs no more as literals than as a match.
const WORTH_MATCHING: usize = 5;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Phrase(u32);

/// A growing list of byte strings.
#[derive(Debug, Clone, Default)]
pub(crate) struct Phrases {
    bytes: Vec<u8>,
    ranges: Vec<Range<u32>>,
}

impl Phrases {
    /// Adds `parts` joined together.
    pub(crate) fn add(&mut self, parts: &[&[u8]]) -> Phrase {
        let start = self.bytes.len() as u32;
        parts.iter().for_each(|part| self.bytes.extend_from_slice(part));
        self.ranges.push(start..self.bytes.len() as u32);
        Phrase(self.ranges.len() as u32 - 1)
    }

    pub(crate) fn get(&self, phrase: Phrase) -> &[u8] {
        let range = &self.ranges[phrase.0 as usize];
        &self.bytes[range.start as usize..range.end as usize]
    }

    /// A code that can write any stream, and suits those like `sample`.
    pub(crate) fn code_for(&self, sample: &[Phrase]) -> Code {
        let (mut histogram, mut seen, mut at) =
            (Histogram::new(true), vec![0; self.ranges.len()], WINDOW + 1);
        for &phrase in sample {
            let (bytes, distance) =
                (self.get(phrase), at - std::mem::replace(&mut seen[phrase.0 as usize], at));
            if is_match(bytes.len(), distance) {
                histogram.add_match(bytes.len(), distance, Histogram::OBSERVED);
            } else {
                bytes.iter().for_each(|&byte| histogram.add_literal(byte, Histogram::OBSERVED));
            }
            at += bytes.len();
        }
        Code::new(&histogram)
    }
}

#[inline(always)]
fn is_match(length: usize, distance: usize) -> bool {
    (WORTH_MATCHING..=MAX_MATCH).contains(&length) && distance <= WINDOW
}

/// Packs streams of one list of phrases, with one code.
#[derive(Debug, Default)]
pub(crate) struct PhrasePacker {
    encoded: Vec<Encoded>,
    words: Vec<Bits>,
    /// Where each phrase was last used, counted from a window's length before the stream.
    seen: Vec<u32>,
}

#[derive(Debug)]
struct Encoded {
    words: Range<u32>,
    length: u32,
    /// What the phrase alone adds to each of Adler-32's sums.
    sums: (u32, u32),
}

impl PhrasePacker {
    /// Replaces the contents of `packed` with `stream` in zlib format.
    pub(crate) fn pack(&mut self, code: &Code, phrases: &Phrases, stream: &[Phrase], packed: &mut Vec<u8>) {
        self.encode_new(code, phrases);
        packed.clear();
        let mut out = BitWriter::after(std::mem::take(packed));
        out.put_all(code.opening());
        let (mut at, mut low, mut high) = (WINDOW as u32 + 1, 1u64, 0u64);
        for &Phrase(index) in stream {
            let Encoded { words, length, sums } = &self.encoded[index as usize];
            let distance = (at - std::mem::replace(&mut self.seen[index as usize], at)) as usize;
            if is_match(*length as usize, distance) {
                out.put(code.copy(*length as usize, distance));
            } else {
                out.put_all(&self.words[words.start as usize..words.end as usize]);
            }
            at += length;
            high += low * u64::from(*length) + u64::from(sums.1);
            low += u64::from(sums.0);
        }
        stream.iter().for_each(|&Phrase(index)| self.seen[index as usize] = 0);
        out.put(code.end());
        *packed = out.finish_zlib(low, high);
    }

    fn encode_new(&mut self, code: &Code, phrases: &Phrases) {
        for index in self.encoded.len()..phrases.ranges.len() {
            let (bytes, first, mut low, mut high) =
                (phrases.get(Phrase(index as u32)), self.words.len(), 0, 0);
            for &byte in bytes {
                code.literal(byte).append_to(&mut self.words, first);
                low += u64::from(byte);
                high += low;
            }
            let sums = ((low % ADLER_MODULUS) as u32, (high % ADLER_MODULUS) as u32);
            self.encoded.push(Encoded {
                words: first as u32..self.words.len() as u32,
                length: bytes.len() as u32,
                sums,
            });
            self.seen.push(0);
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
            let all: Vec<Phrase> = texts.iter().map(|text| phrases.add(&[text])).collect();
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
