//! Compressing streams that are made of a few known phrases, without looking at their bytes.
//!
//! A match starts at a phrase's last use, and goes on while the same phrases follow. Otherwise the
//! phrase is its literals, which are encoded once. The checksum comes from sums that are kept with each phrase.

use std::ops::Range;

use super::{ADLER_MODULUS, BitWriter, Bits, Code, Histogram, MAX_MATCH, WINDOW};

/// Fewer bytes cost no more as literals than as a match.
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
        let (mut histogram, mut matcher) = (Histogram::new(true), Matcher::default());
        matcher.tokenize(self, sample, |token| match token {
            Token::Literals(phrase) => {
                self.get(phrase).iter().for_each(|&byte| histogram.add_literal(byte, Histogram::OBSERVED));
            }
            Token::Match { length, distance } => histogram.add_match(length, distance, Histogram::OBSERVED),
        });
        Code::new(&histogram)
    }
}

enum Token {
    Literals(Phrase),
    Match { length: usize, distance: usize },
}

#[derive(Debug, Default)]
struct Matcher {
    /// One more than the place in the stream where each phrase was last used; zero between streams.
    seen: Vec<u32>,
    /// The byte at which each phrase of the stream starts, and then its length.
    starts: Vec<u32>,
}

impl Matcher {
    #[inline(always)]
    fn tokenize(&mut self, phrases: &Phrases, stream: &[Phrase], mut emit: impl FnMut(Token)) {
        self.seen.resize(phrases.ranges.len(), 0);
        self.starts.clear();
        self.starts.push(0);
        let mut total = 0;
        self.starts.extend(stream.iter().map(|phrase| {
            let range = &phrases.ranges[phrase.0 as usize];
            total += range.end - range.start;
            total
        }));
        let (seen, starts) = (&mut self.seen[..], &self.starts[..]);
        let bytes = |from: usize, to: usize| (starts[to] - starts[from]) as usize;
        let mut at = 0;
        while let Some(&phrase) = stream.get(at) {
            let after_last = std::mem::replace(&mut seen[phrase.0 as usize], at as u32 + 1) as usize;
            let mut end = at + 1;
            if after_last > 0 {
                let back = end - after_last;
                while end < stream.len()
                    && stream[end] == stream[end - back]
                    && bytes(at, end + 1) <= MAX_MATCH
                {
                    seen[stream[end].0 as usize] = end as u32 + 1;
                    end += 1;
                }
                let (length, distance) = (bytes(at, end), bytes(at - back, at));
                if (WORTH_MATCHING..=MAX_MATCH).contains(&length) && (1..=WINDOW).contains(&distance) {
                    emit(Token::Match { length, distance });
                    at = end;
                    continue;
                }
            }
            stream[at..end].iter().for_each(|&phrase| emit(Token::Literals(phrase)));
            at = end;
        }
        // Whichever is shorter.
        if seen.len() < 8 * stream.len() {
            seen.fill(0);
        } else {
            stream.iter().for_each(|phrase| seen[phrase.0 as usize] = 0);
        }
    }
}

/// Packs streams of one list of phrases, with one code.
#[derive(Debug, Default)]
pub(crate) struct PhrasePacker {
    encoded: Vec<Encoded>,
    words: Vec<Bits>,
    matcher: Matcher,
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
        let (encoded, words, mut out) =
            (&self.encoded[..], &self.words[..], BitWriter::after(std::mem::take(packed)));
        out.put_all(code.opening());
        self.matcher.tokenize(
            phrases,
            stream,
            #[inline(always)]
            |token| match token {
                Token::Literals(phrase) => {
                    let range = &encoded[phrase.0 as usize].words;
                    out.put_all(&words[range.start as usize..range.end as usize]);
                }
                Token::Match { length, distance } => out.put(code.copy(length, distance)),
            },
        );
        out.put(code.end());
        let (mut low, mut high) = (1u64, 0u64);
        for Encoded { length, sums, .. } in stream.iter().map(|phrase| &encoded[phrase.0 as usize]) {
            high += low * u64::from(*length) + u64::from(sums.1);
            low += u64::from(sums.0);
        }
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
