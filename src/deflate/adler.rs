//! Adler-32, zlib's checksum, for stretches of a stream that are summed apart and joined later.

use super::bits::ADLER_MODULUS;
use crate::base::simd::Simd;

/// The most bytes whose sums fit 32 bits.
const BYTES_AT_ONCE: usize = 5_552;

/// The sums of a stretch, each counted from zero and modulo Adler's prime.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub(crate) struct Adler {
    length: u64,
    sum: u64,
    /// The sum of what `sum` was after each byte.
    sum_of_sums: u64,
}

impl Adler {
    pub(super) fn of(simd: Simd, bytes: &[u8]) -> Self {
        if simd.level().is_none() {
            return bytes.chunks(BYTES_AT_ONCE).map(Self::of_few).fold(Self::default(), Self::then);
        }
        let mut vectors = simd_adler32::Adler32::from_checksum(0);
        vectors.write(bytes);
        let sums = u64::from(vectors.finish());
        Self { length: bytes.len() as u64, sum: sums & 0xFFFF, sum_of_sums: sums >> 16 }
    }

    pub(super) fn of_few(bytes: &[u8]) -> Self {
        let mut sum = 0u32;
        let mut sum_of_sums = 0u32;
        for &byte in bytes {
            sum += u32::from(byte);
            sum_of_sums += sum;
        }
        Self { length: bytes.len() as u64, sum: sum.into(), sum_of_sums: sum_of_sums.into() }
    }

    pub(super) fn of_zeros(length: usize) -> Self {
        Self { length: length as u64, ..Self::default() }
    }

    /// This stretch, followed by `next`.
    pub(crate) fn then(self, next: Self) -> Self {
        Self {
            length: (self.length + next.length) % ADLER_MODULUS,
            sum: (self.sum + next.sum) % ADLER_MODULUS,
            sum_of_sums: (self.sum_of_sums + self.sum * next.length + next.sum_of_sums) % ADLER_MODULUS,
        }
    }

    /// The checksum of a whole stream, in which the sum starts at 1.
    pub(super) fn to_bytes(self) -> [u8; 4] {
        let whole = Self { sum: 1, ..Self::default() }.then(self);
        ((whole.sum_of_sums << 16 | whole.sum) as u32).to_be_bytes()
    }
}
