//! Compressing a short stream, such as a form or a font's subset.
//!
//! A general compressor takes longer to clear its tables than this takes to finish.

use super::bits::{BitWriter, Bits};
use super::code::{Code, Histogram, MAX_MATCH, WINDOW};
use crate::base::simd::{Simd, with_quick_shifts};

/// Shorter repeats cost about as much as their literals.
const HASHED_BYTES: usize = 6;
const TABLE_BITS: u32 = 10;

/// Some literals, and then a copy. The last has none, and a length of 0.
struct Stretch {
    literals: u32,
    length: u16,
    distance: u16,
}

/// `bytes` in zlib format.
pub(crate) fn pack(bytes: &[u8]) -> Vec<u8> {
    LastCode::default().pack(bytes)
}

/// Packs one stream after another, and keeps to a code for as long as it suits them. Choosing one
/// takes as long as packing a page.
#[derive(Default)]
pub(crate) struct LastCode(Option<(Code, u64)>);

impl LastCode {
    pub(crate) fn pack(&mut self, bytes: &[u8]) -> Vec<u8> {
        let stretches = stretches(bytes);
        // The bytes that a code takes for 1,024 literals or copies.
        let symbols: u64 = stretches.iter().map(|stretch| u64::from(stretch.literals) + 1).sum();
        let rate = |packed: &[u8]| 1_024 * packed.len() as u64 / symbols;
        if let Some((code, own_rate)) = &self.0 {
            let packed = written(bytes, &stretches, code);
            if rate(&packed).abs_diff(*own_rate) <= own_rate / 16 {
                return packed;
            }
        }
        let code = Code::new(&histogram(bytes, &stretches));
        let packed = written(bytes, &stretches, &code);
        self.0 = Some((code, rate(&packed)));
        packed
    }
}

fn histogram(bytes: &[u8], stretches: &[Stretch]) -> Histogram {
    /// The start of a long stream is enough to choose a code, and keeps the counts small.
    const SAMPLED: usize = 1 << 20;
    let mut histogram = Histogram::new(true);
    let mut at = 0;
    for &Stretch { literals, length, distance } in stretches {
        let end = at + literals as usize;
        for &byte in bytes[at..end.min(SAMPLED)].iter() {
            histogram.add_literal(byte, Histogram::OBSERVED);
        }
        at = end + usize::from(length);
        if length == 0 || at >= SAMPLED {
            break;
        }
        histogram.add_match(length.into(), distance.into(), Histogram::OBSERVED);
    }
    histogram
}

fn written(bytes: &[u8], stretches: &[Stretch], code: &Code) -> Vec<u8> {
    with_quick_shifts!(Simd::active(), write_symbols(bytes, stretches, code))
}

#[inline(always)]
fn write_symbols(bytes: &[u8], stretches: &[Stretch], code: &Code) -> Vec<u8> {
    let mut out = BitWriter::after(Vec::with_capacity(bytes.len() / 2));
    out.put_all(code.opening());
    let mut rest = bytes;
    for &Stretch { literals, length, distance } in stretches {
        let (threes, last) = rest[..literals as usize].as_chunks();
        for &[first, second, third] in threes {
            out.put(code.literal(first).then(code.literal(second)).then(code.literal(third)));
        }
        // Whether none, one or two are left is a toss-up, so this takes no branch.
        let literal = |place: usize| {
            let byte = rest.get(3 * threes.len() + place).copied().unwrap_or(0);
            std::hint::select_unpredictable(place < last.len(), code.literal(byte), Bits::default())
        };
        out.put(literal(0).then(literal(1)));
        out.put(if length == 0 { code.end() } else { code.copy(length.into(), distance.into()) });
        rest = &rest[literals as usize + usize::from(length)..];
    }
    let checksum = u64::from(simd_adler32::adler32(&bytes));
    out.finish_zlib(checksum & 0xFFFF, checksum >> 16)
}

#[inline(always)]
fn word_at(bytes: &[u8], at: usize) -> Option<u64> {
    bytes.get(at..)?.first_chunk().copied().map(u64::from_le_bytes)
}

/// Greedy matching against the last place where the next few bytes were seen.
fn stretches(bytes: &[u8]) -> Vec<Stretch> {
    const SPARE_BITS: usize = 64 - 8 * HASHED_BYTES;
    let mut last_seen = [0u32; 1 << TABLE_BITS];
    let mut stretches = Vec::with_capacity(bytes.len() / 8);
    let mut start = 0;
    let mut at = 0;
    while let Some(word) = word_at(bytes, at) {
        let slot = ((word << SPARE_BITS).wrapping_mul(0x9E37_79B1_85EB_CA87) >> (64 - TABLE_BITS)) as usize;
        let earlier = std::mem::replace(&mut last_seen[slot], at as u32) as usize;
        let distance = at - earlier;
        let repeats = word_at(bytes, earlier).is_some_and(|other| (word ^ other) << SPARE_BITS == 0);
        if repeats && (1..=WINDOW).contains(&distance) {
            let length = match_length(bytes, earlier, at);
            stretches.push(Stretch {
                literals: (at - start) as u32,
                length: length as u16,
                distance: distance as u16,
            });
            at += length;
            start = at;
        } else {
            at += 1;
        }
    }
    stretches.push(Stretch { literals: (bytes.len() - start) as u32, length: 0, distance: 0 });
    stretches
}

#[inline(always)]
fn match_length(bytes: &[u8], earlier: usize, at: usize) -> usize {
    let mut length = 0;
    while let (Some(a), Some(b)) = (word_at(bytes, earlier + length), word_at(bytes, at + length)) {
        length += ((a ^ b).trailing_zeros() / 8) as usize;
        if a != b || length >= MAX_MATCH {
            break;
        }
    }
    length.min(MAX_MATCH)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::deflate::inflate;

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_bytes_survive_packing(
            pieces in prop::collection::vec((prop::collection::vec(any::<u8>(), 0..40), 1..400usize), 0..20),
        ) {
            let once: Vec<u8> = pieces.iter().flat_map(|(piece, times)| piece.repeat(*times)).collect();
            let bytes = once.repeat(2);
            prop_assert_eq!(&inflate(&pack(&bytes)), &bytes);
        }
    }

    #[test]
    fn a_code_serves_like_streams_and_gives_way_to_another_for_the_rest() {
        let numbers = |from: u32| {
            (from..from + 900).flat_map(|at| (at * at % 977).to_string().into_bytes()).collect::<Vec<u8>>()
        };
        let letters: Vec<u8> = numbers(0).iter().map(|digit| digit + 50).collect();
        let mut last = LastCode::default();
        let [first, like, unlike] = [&numbers(0), &numbers(300), &letters].map(|bytes| last.pack(bytes));
        assert!(like[..30] == first[..30] && inflate(&like) == numbers(300));
        assert_eq!(unlike, pack(&letters));
    }
}
