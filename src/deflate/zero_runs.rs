//! Compressing a long stream of small differences, such as the filtered rows of a PNG.
//!
//! What repeats in such data is nearly all runs of zeros, so those are its only matches. Each block
//! has a Huffman code of its own, chosen from a sample, and fills whole bytes. So blocks can be joined
//! in any order, between [`STREAM_START`] and [`end_stream`].

use fearless_simd::prelude::*;
use fearless_simd::{Simd as Vectors, u8x64};

use super::adler::Adler;
use super::bits::{BitWriter, Bits, LiteralCodes};
use super::code::{Code, Histogram, MAX_MATCH, MIN_MATCH};
use crate::base::simd::{Simd, vectorized, with_quick_shifts};

/// Fewer zeros cost no more as literals. It is a power of two.
const SHORTEST_RUN: usize = 8;
/// A block of fewer literals has all of them counted.
const SHORT_BLOCK: usize = 4 << 10;
const LONG_BLOCK: usize = 16 << 10;

/// zlib's header: deflate with a 32 KiB window.
pub(crate) const STREAM_START: [u8; 2] = [0x78, 0x01];

/// Appends an empty last block, and the checksum of all the others.
pub(crate) fn end_stream(checksum: Adler, packed: &mut Vec<u8>) {
    packed.extend([0x03, 0x00]);
    packed.extend(checksum.to_bytes());
}

/// Packs one block after another.
#[derive(Default)]
pub(crate) struct ZeroRunPacker {
    /// The block so far, less its runs.
    literals: Vec<u8>,
    runs: Vec<Run>,
    /// A bit for each byte that is being added, set if it is zero.
    zeros: Vec<u64>,
    checksum: Adler,
    out: BitWriter,
}

/// Copies of a zero, which is the last of the first `after` literals.
struct Run {
    after: u32,
    length: u32,
}

impl ZeroRunPacker {
    pub(crate) fn add(&mut self, simd: Simd, bytes: &[u8]) {
        self.checksum = self.checksum.then(Adler::of(simd, bytes));
        mark_zeros(simd, bytes, &mut self.zeros);
        let mut at = 0;
        while let Some(start) = next_run(&self.zeros, at) {
            self.literals.extend_from_slice(&bytes[at..=start]);
            at = end_of_run(&self.zeros, start);
            self.runs.push(Run { after: self.literals.len() as u32, length: (at - start - 1) as u32 });
        }
        self.literals.extend_from_slice(&bytes[at..]);
    }

    /// Adds `byte` and then `count` zeros, at least one.
    pub(crate) fn add_byte_and_zeros(&mut self, byte: u8, count: usize) {
        self.checksum = self.checksum.then(Adler::of_few(&[byte])).then(Adler::of_zeros(count));
        self.literals.extend([byte, 0]);
        self.runs.push(Run { after: self.literals.len() as u32, length: count as u32 - 1 });
    }

    /// Appends what has been added since the last block to `packed`, and returns its checksum.
    pub(crate) fn end_block(&mut self, simd: Simd, packed: &mut Vec<u8>) -> Adler {
        let code = Code::of_inner_block(&self.histogram(), LiteralCodes::LONGEST);
        let mut out = std::mem::take(&mut self.out);
        with_quick_shifts!(simd, self.write_symbols(&code, &mut out));
        // An empty stored block ends on a whole byte.
        out.put(Bits::new(0, 3));
        out.drain_into(packed);
        packed.extend([0x00, 0x00, 0xFF, 0xFF]);
        self.out = out;
        self.literals.clear();
        self.runs.clear();
        std::mem::take(&mut self.checksum)
    }

    fn histogram(&self) -> Histogram {
        // A rare symbol gets the longest code at once, rather than by rounds of flattening the tree.
        let mut histogram =
            Histogram::of_runs(1 + (self.literals.len() >> (LiteralCodes::LONGEST - 1)) as u32);
        // One literal in so many is counted. The step shares no factor with a pixel's size.
        let step = match self.literals.len() {
            ..SHORT_BLOCK => 1,
            SHORT_BLOCK..LONG_BLOCK => 5,
            _ => 11,
        };
        for &byte in self.literals.iter().step_by(step) {
            histogram.add_literal(byte, step as u32);
        }
        for run in &self.runs {
            histogram.add_match(MAX_MATCH, 1, run.length / MAX_MATCH as u32);
            histogram.add_match((run.length as usize % MAX_MATCH).max(MIN_MATCH), 1, 1);
        }
        histogram
    }

    #[inline(always)]
    fn write_symbols(&self, code: &Code, writer: &mut BitWriter) {
        let literals = LiteralCodes::new(|byte| code.literal(byte));
        let longest = code.copy(MAX_MATCH, 1);
        let mut out = std::mem::take(writer);
        out.put_all(code.opening());
        let mut written = 0;
        for run in &self.runs {
            out.put_literals(&literals, &self.literals[written..run.after as usize]);
            written = run.after as usize;
            for _ in 0..run.length as usize / MAX_MATCH {
                out.put(longest);
            }
            match run.length as usize % MAX_MATCH {
                rest @ MIN_MATCH.. => out.put(code.copy(rest, 1)),
                rest => out.put_literals(&literals, &[0; MIN_MATCH][..rest]),
            }
        }
        out.put_literals(&literals, &self.literals[written..]);
        out.put(code.end());
        *writer = out;
    }
}

/// Replaces `zeros` with a bit for each of `bytes`, and at least 64 clear ones after them.
fn mark_zeros(simd: Simd, bytes: &[u8], zeros: &mut Vec<u64>) {
    let (whole, rest) = bytes.as_chunks::<64>();
    zeros.clear();
    zeros.resize(whole.len() + 2, 0);
    if vectorized!(simd, token => mark_vectors(token, whole, zeros)).is_none() {
        for (bytes, bits) in whole.iter().zip(zeros.iter_mut()) {
            *bits = zero_bits(bytes);
        }
    }
    let mut last = [1; 64];
    last[..rest.len()].copy_from_slice(rest);
    zeros[whole.len()] = zero_bits(&last);
}

#[inline(always)]
fn mark_vectors<S: Vectors>(token: S, bytes: &[[u8; 64]], zeros: &mut [u64]) {
    for (bytes, bits) in bytes.iter().zip(zeros) {
        *bits = u8x64::load_array_ref(token, bytes).simd_eq(0).to_bitmask();
    }
}

fn zero_bits(bytes: &[u8; 64]) -> u64 {
    const LOW_SEVEN: u64 = 0x7F7F_7F7F_7F7F_7F7F;
    /// Multiplying by this moves the top bit of each byte into the top byte.
    const GATHER: u64 = 0x0002_0408_1020_4081;
    let mut bits = 0;
    for (index, &eight) in bytes.as_chunks().0.iter().enumerate() {
        let word = u64::from_le_bytes(eight);
        let is_zero = !(((word & LOW_SEVEN) + LOW_SEVEN) | word | LOW_SEVEN);
        bits |= is_zero.wrapping_mul(GATHER) >> 56 << (8 * index);
    }
    bits
}

/// The first place from `at` on where enough zeros follow one another.
#[inline]
fn next_run(zeros: &[u64], at: usize) -> Option<usize> {
    let mut wanted = u64::MAX << (at % 64);
    for (index, pair) in zeros[at / 64..].windows(2).enumerate() {
        let mut starts = u128::from(pair[0]) | u128::from(pair[1]) << 64;
        for doubling in 0..SHORTEST_RUN.ilog2() {
            starts &= starts >> (1 << doubling);
        }
        let starts = starts as u64 & wanted;
        if starts != 0 {
            return Some((at / 64 + index) * 64 + starts.trailing_zeros() as usize);
        }
        wanted = u64::MAX;
    }
    None
}

#[inline]
fn end_of_run(zeros: &[u64], start: usize) -> usize {
    let mut index = start / 64;
    let mut others = !zeros[index] & u64::MAX << (start % 64);
    while others == 0 {
        index += 1;
        others = !zeros[index];
    }
    index * 64 + others.trailing_zeros() as usize
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::deflate::inflate;

    fn packed(simd: Simd, rows: &[Vec<u8>]) -> Vec<u8> {
        let mut packer = ZeroRunPacker::default();
        let mut packed = STREAM_START.to_vec();
        let mut checksum = Adler::default();
        for block in rows.chunks(3) {
            for row in block {
                packer.add(simd, row);
            }
            checksum = checksum.then(packer.end_block(simd, &mut packed));
        }
        end_stream(checksum, &mut packed);
        packed
    }

    fn row() -> impl Strategy<Value = Vec<u8>> {
        let zeros = prop_oneof![0..20usize, 255..265usize, 0..2_000usize];
        let stretches = prop::collection::vec((prop::collection::vec(any::<u8>(), 0..70), zeros), 0..8);
        stretches.prop_map(|all| {
            all.into_iter().flat_map(|(bytes, zeros)| [bytes, vec![0; zeros]].concat()).collect()
        })
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 64, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_rows_survive_packing_in_the_same_bytes_on_every_instruction_set(rows in prop::collection::vec(row(), 0..8)) {
            let all: Vec<Vec<u8>> = Simd::available().map(|simd| packed(simd, &rows)).collect();
            prop_assert_eq!(inflate(&all[0]), rows.concat());
            prop_assert!(all.iter().all(|packed| *packed == all[0]));
        }
    }

    #[test]
    fn a_byte_that_the_sample_missed_still_has_a_code_and_zeros_cost_little() {
        let mut row = vec![1; 8 * LONG_BLOCK];
        row[1..7].copy_from_slice(&[9, 99, 199, 250, 251, 252]);
        let rows = [row, vec![0; 1 << 20]];
        let packed = packed(Simd::active(), &rows);
        assert!(inflate(&packed) == rows.concat() && packed.len() < LONG_BLOCK * 3 / 2);
    }
}
