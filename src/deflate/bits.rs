//! Writing a stream of bits, lowest first.

pub(crate) const ADLER_MODULUS: u64 = 65_521;

/// Up to [`Bits::MOST`] bits, with their count in the top byte.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Bits(u64);

impl Bits {
    pub(crate) const MOST: u32 = 56;

    #[inline]
    pub(crate) fn new(value: u64, count: u32) -> Self {
        debug_assert!(count <= Self::MOST && value >> count == 0);
        Self(value | u64::from(count) << Self::MOST)
    }

    #[inline]
    pub(crate) fn count(self) -> u32 {
        (self.0 >> Self::MOST) as u32
    }

    #[inline]
    pub(super) fn value(self) -> u64 {
        self.0 & ((1 << Self::MOST) - 1)
    }

    /// These bits followed by `next`. Together they must fit.
    #[inline]
    pub(crate) fn then(self, next: Self) -> Self {
        Self::new(self.value() | next.value() << self.count(), self.count() + next.count())
    }

    /// Appends these bits to `words[first..]`, filling the last word where they fit.
    #[inline]
    pub(crate) fn append_to(self, words: &mut Vec<Bits>, first: usize) {
        match words[first..].last_mut() {
            Some(last) if last.count() + self.count() <= Self::MOST => *last = last.then(self),
            _ => words.push(self),
        }
    }
}

/// A growing buffer of bits. It is taken and returned by value so that it lives in registers.
#[derive(Debug, Default)]
pub(crate) struct BitWriter {
    /// Longer than what is written: each `put` stores eight bytes and keeps the whole ones.
    bytes: Vec<u8>,
    length: usize,
    pending: u64,
    pending_count: u32,
}

impl BitWriter {
    /// Continues after the end of `bytes`.
    pub(crate) fn after(bytes: Vec<u8>) -> Self {
        Self { length: bytes.len(), bytes, pending: 0, pending_count: 0 }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, bits: Bits) {
        self.put_raw(bits.value(), bits.count());
    }

    /// Writes the `count` bits of `value`, at most [`Bits::MOST`].
    #[inline(always)]
    pub(super) fn put_raw(&mut self, value: u64, count: u32) {
        self.pending |= value << self.pending_count;
        self.pending_count += count;
        if self.bytes.len() < self.length + 8 {
            self.bytes = extended(std::mem::take(&mut self.bytes));
        }
        self.bytes[self.length..self.length + 8].copy_from_slice(&self.pending.to_le_bytes());
        self.length += (self.pending_count / 8) as usize;
        self.pending >>= self.pending_count & !7;
        self.pending_count &= 7;
    }

    #[inline(always)]
    pub(crate) fn put_all(&mut self, words: &[Bits]) {
        for &bits in words {
            self.put(bits);
        }
    }

    /// Moves the whole bytes that have been written to the end of `out`.
    pub(super) fn drain_into(&mut self, out: &mut Vec<u8>) {
        out.extend_from_slice(&self.bytes[..self.length]);
        self.length = 0;
    }

    /// Pads the last byte with zeros, and ends with Adler-32's two sums.
    #[inline(always)]
    pub(crate) fn finish_zlib(mut self, low: u64, high: u64) -> Vec<u8> {
        self.put(Bits::new(0, (8 - self.pending_count) % 8));
        self.bytes.truncate(self.length);
        self.bytes
            .extend([high, low].into_iter().flat_map(|sum| ((sum % ADLER_MODULUS) as u16).to_be_bytes()));
        self.bytes
    }
}

#[cold]
fn extended(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len() + 2048, 0);
    bytes
}
