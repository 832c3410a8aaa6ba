//! Compressing many short, similar streams with one code.

use super::{BitWriter, Code, Histogram, MAX_MATCH};

const WINDOW: usize = 32_768;
/// Shorter repeats cost about as much as their literals.
const HASHED_BYTES: usize = 6;
const TABLE_BITS: u32 = 10;

enum Token {
    Literal(u8),
    Match { length: usize, distance: usize },
}

/// A zlib compressor whose code suits a sample. It packs any bytes, and those like the sample well.
#[derive(Debug)]
pub(crate) struct Packer(Code);

impl Packer {
    pub(crate) fn suited_to(sample: &[u8]) -> Self {
        // The sample outweighs the symbols that are only there in case.
        const WEIGHT: u32 = 8;
        let mut histogram = Histogram::new(true);
        tokenize(&sample[..sample.len().min(1 << 20)], |token| match token {
            Token::Literal(byte) => histogram.add_literal(byte, WEIGHT),
            Token::Match { length, distance } => histogram.add_match(length, distance, WEIGHT),
        });
        Self(Code::new(&histogram))
    }

    /// Replaces the contents of `packed` with `bytes`, compressed.
    pub(crate) fn pack(&self, bytes: &[u8], packed: &mut Vec<u8>) {
        packed.clear();
        let mut out = BitWriter::after(std::mem::take(packed));
        out.put_all(self.0.opening());
        tokenize(
            bytes,
            #[inline(always)]
            |token| match token {
                Token::Literal(byte) => out.put(self.0.literal(byte)),
                Token::Match { length, distance } => out.put(self.0.copy(length, distance)),
            },
        );
        out.put(self.0.end());
        *packed = out.finish();
        packed.extend(simd_adler32::adler32(&bytes).to_be_bytes());
    }

    /// Compresses one stream with a code of its own.
    pub(crate) fn pack_alone(bytes: &[u8]) -> Vec<u8> {
        let mut packed = Vec::new();
        Self::suited_to(bytes).pack(bytes, &mut packed);
        packed
    }
}

#[inline(always)]
fn word_at(bytes: &[u8], at: usize) -> Option<u64> {
    bytes.get(at..)?.first_chunk().copied().map(u64::from_le_bytes)
}

/// Greedy matching against the last place where the next few bytes were seen.
#[inline(always)]
fn tokenize(bytes: &[u8], mut emit: impl FnMut(Token)) {
    const SPARE_BITS: usize = 64 - 8 * HASHED_BYTES;
    let mut last_seen = [0u32; 1 << TABLE_BITS];
    let mut at = 0;
    while let Some(word) = word_at(bytes, at) {
        let slot = ((word << SPARE_BITS).wrapping_mul(0x9E37_79B1_85EB_CA87) >> (64 - TABLE_BITS)) as usize;
        let earlier = std::mem::replace(&mut last_seen[slot], at as u32) as usize;
        let distance = at - earlier;
        let repeats = word_at(bytes, earlier).is_some_and(|other| (word ^ other) << SPARE_BITS == 0);
        if repeats && (1..=WINDOW).contains(&distance) {
            let length = match_length(bytes, earlier, at);
            emit(Token::Match { length, distance });
            at += length;
        } else {
            emit(Token::Literal(word as u8));
            at += 1;
        }
    }
    bytes[at..].iter().for_each(|&byte| emit(Token::Literal(byte)));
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
        fn any_bytes_survive_a_code_made_for_others(
            sample in prop::collection::vec(0..4u8, 0..300),
            pieces in prop::collection::vec((prop::collection::vec(any::<u8>(), 0..40), 1..400usize), 0..20),
        ) {
            let once: Vec<u8> = pieces.iter().flat_map(|(piece, times)| piece.repeat(*times)).collect();
            let (bytes, mut packed) = (once.repeat(2), Vec::new());
            Packer::suited_to(&sample).pack(&bytes, &mut packed);
            prop_assert_eq!(&inflate(&packed), &bytes);
            prop_assert_eq!(&inflate(&Packer::pack_alone(&bytes)), &bytes);
        }
    }
}
