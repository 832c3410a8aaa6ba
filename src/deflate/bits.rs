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

    /// Starts again, and keeps its memory.
    pub(crate) fn clear(&mut self) {
        *self = Self { bytes: std::mem::take(&mut self.bytes), ..Self::default() };
    }

    /// Gives back the memory that it has not needed.
    pub(crate) fn shrink(&mut self) {
        self.bytes.truncate(self.length + Room::SPILL);
        self.bytes.shrink_to_fit();
    }

    pub(crate) fn capacity(&self) -> usize {
        self.bytes.capacity()
    }

    /// Lets `write` add up to `most` bytes. It finds room once, so that a loop can keep all in registers.
    #[inline(always)]
    pub(crate) fn with_room(&mut self, most: usize, write: impl FnOnce(&mut Room)) {
        self.make_room(most);
        let mut room = Room {
            bytes: &mut self.bytes,
            length: self.length,
            pending: self.pending,
            count: self.pending_count,
        };
        write(&mut room);
        Room { length: self.length, pending: self.pending, count: self.pending_count, .. } = room;
    }

    #[inline(always)]
    fn make_room(&mut self, bytes: usize) {
        while self.bytes.len() < self.length + bytes + Room::SPILL {
            self.bytes = extended(std::mem::take(&mut self.bytes));
        }
    }

    #[inline(always)]
    pub(crate) fn put(&mut self, bits: Bits) {
        self.pending |= bits.value() << self.pending_count;
        self.pending_count += bits.count();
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

    /// Writes the code of each of `bytes`. It is the inner loop for photos, so it finds room once and
    /// stores four codes at a time.
    #[inline(always)]
    pub(super) fn put_literals(&mut self, codes: &LiteralCodes, bytes: &[u8]) {
        self.make_room(2 * bytes.len());
        let mut room = &mut self.bytes[self.length..];
        let before = room.len();
        let mut pending = self.pending;
        let mut count = self.pending_count;
        let (fours, rest) = bytes.as_chunks::<4>();
        for four in fours {
            room = codes.store(four, &mut pending, &mut count, room);
        }
        room = codes.store(rest, &mut pending, &mut count, room);
        self.length += before - room.len();
        (self.pending, self.pending_count) = (pending, count);
    }

    /// Pads the last byte with zeros, and moves all that has been written to the end of `out`.
    pub(super) fn drain_into(&mut self, out: &mut Vec<u8>) {
        self.put(Bits::new(0, (8 - self.pending_count) % 8));
        out.extend_from_slice(&self.bytes[..self.length]);
        self.length = 0;
    }

    /// As [`Self::finish_zlib`], in a vector of just that size. The writer can then be used again.
    pub(super) fn take_zlib(&mut self, low: u64, high: u64) -> Vec<u8> {
        let mut packed = Vec::with_capacity(self.length + 5);
        self.drain_into(&mut packed);
        Self::after(packed).end_with_sums(low, high)
    }

    /// Pads the last byte with zeros, and ends with Adler-32's two sums.
    #[inline(always)]
    pub(crate) fn finish_zlib(mut self, low: u64, high: u64) -> Vec<u8> {
        self.put(Bits::new(0, (8 - self.pending_count) % 8));
        self.end_with_sums(low, high)
    }

    #[inline(always)]
    fn end_with_sums(mut self, low: u64, high: u64) -> Vec<u8> {
        self.bytes.truncate(self.length);
        self.bytes
            .extend([high, low].into_iter().flat_map(|sum| ((sum % ADLER_MODULUS) as u16).to_be_bytes()));
        self.bytes
    }
}

/// A [`BitWriter`] that has room for all that is to be written.
pub(crate) struct Room<'a> {
    bytes: &'a mut [u8],
    length: usize,
    pending: u64,
    count: u32,
}

impl Room<'_> {
    /// How far a write may touch bytes past its end: five words of seven bytes, and the last one's eighth.
    const SPILL: usize = 36;

    #[inline(always)]
    pub(crate) fn put(&mut self, bits: Bits) {
        self.put_value(bits.value(), bits.count());
    }

    /// How many bits have been written.
    #[inline(always)]
    pub(crate) fn position(&self) -> usize {
        8 * self.length + self.count as usize
    }

    /// Fills the last byte with zeros.
    #[inline(always)]
    pub(crate) fn pad(&mut self) {
        self.put_value(0, (8 - self.count) % 8);
    }

    /// Writes the `count` bits that `from` has at its byte `start`.
    ///
    /// It moves more than most strings have, and then steps back. A loop of just the right length
    /// would cost more in wrong guesses at its end.
    #[inline(always)]
    pub(crate) fn copy(&mut self, from: &BitWriter, start: usize, count: usize) {
        const STRIDE: usize = Room::SPILL - 1;
        let end = self.count as usize + count;
        let mut carry = self.pending;
        let mut done = 0;
        loop {
            let source = &from.bytes[start + done..][..=STRIDE];
            let target = &mut self.bytes[self.length + done..][..=STRIDE];
            for at in (0..STRIDE).step_by(7) {
                let own = u64::from_le_bytes(bytemuck::pod_read_unaligned(&source[at..at + 8]));
                let word = carry | own << self.count;
                target[at..at + 8].copy_from_slice(&word.to_le_bytes());
                carry = word >> 56;
            }
            done += STRIDE;
            if 8 * done >= end {
                break;
            }
        }
        self.length += end / 8;
        self.count = end as u32 % 8;
        self.pending = u64::from(self.bytes[self.length]) & ((1 << self.count) - 1);
    }

    /// Up to [`Bits::MOST`] bits.
    #[inline(always)]
    pub(super) fn put_value(&mut self, value: u64, count: u32) {
        self.pending |= value << self.count;
        self.count += count;
        self.bytes[self.length..][..8].copy_from_slice(&self.pending.to_le_bytes());
        self.length += (self.count / 8) as usize;
        self.pending >>= self.count & 56;
        self.count %= 8;
    }
}

/// The code of each byte, laid out for [`BitWriter::put_literals`].
pub(super) struct LiteralCodes {
    values: [u64; 256],
    counts: [u32; 256],
}

impl LiteralCodes {
    /// The most bits in a code: four of them fit one store.
    pub(super) const LONGEST: u32 = Bits::MOST / 4;

    pub(super) fn new(code: impl Fn(u8) -> Bits) -> Self {
        Self {
            values: std::array::from_fn(|byte| code(byte as u8).value()),
            counts: std::array::from_fn(|byte| code(byte as u8).count()),
        }
    }

    /// Adds the codes of up to four bytes to the `count` bits that are `pending`, stores them in
    /// `room`, and returns the room that is left.
    #[inline(always)]
    fn store<'a>(
        &self,
        bytes: &[u8],
        pending: &mut u64,
        count: &mut u32,
        room: &'a mut [u8],
    ) -> &'a mut [u8] {
        for &byte in bytes {
            *pending |= self.values[usize::from(byte)] << *count;
            *count += self.counts[usize::from(byte)];
        }
        room[..8].copy_from_slice(&pending.to_le_bytes());
        let whole = *count / 8 % 8;
        *pending >>= *count & 56;
        *count %= 8;
        &mut room[whole as usize..]
    }
}

#[cold]
fn extended(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.resize(bytes.len() + 2048, 0);
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Key;

    #[test]
    fn a_copied_string_is_its_bits_one_by_one_wherever_it_starts_and_ends() {
        let mut stream = Key::new(1, "bits").stream(0);
        let bytes: Vec<u8> = (0..100).map(|_| stream.word() as u8).collect();
        let mut source = BitWriter::after(bytes.clone());
        source.make_room(0);
        for before in 0..8 {
            for count in 0..=8 * 99 {
                let mut copied = BitWriter::default();
                let mut plain = BitWriter::default();
                for writer in [&mut copied, &mut plain] {
                    writer.put(Bits::new((1 << before) - 1, before));
                }
                copied.with_room(100, |room| room.copy(&source, 1, count));
                for bit in 8..8 + count {
                    plain.put(Bits::new(u64::from(bytes[bit / 8] >> (bit % 8) & 1), 1));
                }
                assert_eq!(copied.finish_zlib(0, 0), plain.finish_zlib(0, 0), "{count} bits after {before}");
            }
        }
    }
}
