//! A JPEG's Huffman codes as tables, and the faults that following them can show.

use std::sync::{Arc, Mutex, PoisonError};

/// What is wrong with a JPEG.
pub(super) type Fault = &'static str;
pub(super) const CUT_SHORT: Fault = "part of the picture is missing";
pub(super) const CORRUPT: Fault = "the picture's data is corrupt";

pub(super) const SHORT_BITS: u8 = 11;

/// By the next [`SHORT_BITS`] bits of a sequential scan: the length of all the codes that lie wholly
/// in them, with their values, from bit 16 up, and below it how many coefficients they pass. That count has
/// [`ENDS_BLOCK`] added if the last code ends the block, and is 64 if the codes must be taken one at a time.
pub(super) type Leaps = [u32; 1 << SHORT_BITS];
pub(super) const ENDS_BLOCK: u32 = 128;

/// One component's share of a minimum coded unit (MCU).
pub(super) struct Unit {
    pub(super) blocks: usize,
    pub(super) dc: Codes,
    pub(super) ac: Codes,
    pub(super) leaps: Option<Arc<[Leaps; 2]>>,
}

/// The length and symbol of each code, by the bits that it begins.
#[derive(Clone, PartialEq)]
pub(super) struct Codes {
    /// By [`SHORT_BITS`] bits, which is few enough to stay in the nearest cache.
    short: Vec<[u8; 2]>,
    /// By 16 bits, from where the short codes end. Bits past its end begin no code.
    long: Vec<[u8; 2]>,
}

impl Codes {
    /// `table` is the count of codes of each length, and then their symbols.
    pub(super) fn new(table: &[u8]) -> Self {
        let (counts, symbols) = table.split_at(table.len().min(16));
        let lengths =
            (1..).zip(counts).flat_map(|(length, &count)| std::iter::repeat_n(length, count.into()));
        let mut short = Vec::new();
        let mut long = Vec::new();
        for (length, &symbol) in lengths.zip(symbols) {
            let (codes, bits) = if length <= SHORT_BITS { (&mut short, SHORT_BITS) } else { (&mut long, 16) };
            codes.resize((codes.len() + (1 << (bits - length))).min(1 << bits), [length, symbol]);
        }
        Self { short, long }
    }

    /// For AC codes: the leaps from the start of a block, whose first code is among `dc`, and from inside one.
    /// Most files have the standard's own codes, so the last few tables are kept.
    pub(super) fn leaps(&self, dc: &Self) -> Arc<[Leaps; 2]> {
        type Known = ([Codes; 2], Arc<[Leaps; 2]>);
        static KNOWN: Mutex<Vec<Known>> = Mutex::new(Vec::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        let found =
            known().iter().find(|(codes, _)| codes.each_ref() == [dc, self]).map(|(_, leaps)| leaps.clone());
        found.unwrap_or_else(|| {
            let leaps = Arc::new(self.new_leaps(dc));
            let mut known = known();
            known.truncate(7);
            known.insert(0, ([dc.clone(), self.clone()], leaps.clone()));
            leaps
        })
    }

    fn new_leaps(&self, dc: &Self) -> [Leaps; 2] {
        const BITS: usize = SHORT_BITS as usize;
        // A leap is its first code, and then the leap of the bits that are left. That of the `count` bits
        // `bits` is at `1 << count | bits`.
        let mut shorter = [[0; 2]; 2 << BITS];
        let leap = |codes: &Self, is_dc: bool, count: usize, bits: usize, shorter: &[[u8; 2]; 2 << BITS]| {
            let first =
                codes.short.get(bits << (BITS - count)).filter(|[length, _]| usize::from(*length) <= count);
            let Some(&[length, symbol]) = first else { return [0; 2] };
            let [run, size] = [if is_dc { 0 } else { symbol >> 4 }, symbol & 15];
            if size == 0 && run < 15 && !is_dc {
                return [length, ENDS_BLOCK as u8];
            }
            let left = count.saturating_sub(usize::from(length + size));
            let [more, passed] = shorter[1 << left | bits & ((1 << left) - 1)];
            let fits = passed % ENDS_BLOCK as u8 + run + 1 < 64;
            if fits { [length + size + more, passed + run + 1] } else { [length + size, run + 1] }
        };
        for count in 1..BITS {
            for bits in 0..1 << count {
                shorter[1 << count | bits] = leap(self, false, count, bits, &shorter);
            }
        }
        [(dc, true), (self, false)].map(|(codes, is_dc)| {
            std::array::from_fn(|bits| match leap(codes, is_dc, BITS, bits, &shorter) {
                [0, _] => 64,
                [length, passed] => u32::from(length) << 16 | u32::from(passed),
            })
        })
    }

    /// The length of the code that `bits` begin with, and the halves of its symbol: a run of zeros,
    /// and the size of the value after them.
    #[inline(always)]
    pub(super) fn find(&self, bits: u64) -> Result<[u32; 3], Fault> {
        let long = || self.long.get((bits >> 48) as usize - (self.short.len() << (16 - SHORT_BITS)));
        let found = self.short.get((bits >> (64 - SHORT_BITS)) as usize).or_else(long);
        let [length, symbol] = found.ok_or(CORRUPT)?.map(u32::from);
        Ok([length, symbol >> 4, symbol & 15])
    }
}

/// At least the 57 bits of `bytes` from the bit `at`, from the top down. Zeros are read past the end.
#[inline(always)]
pub(super) fn window_at(bytes: &[u8], at: usize) -> u64 {
    #[cold]
    fn near_the_end(bytes: &[u8], start: usize) -> [u8; 8] {
        std::array::from_fn(|index| bytes.get(start + index).copied().unwrap_or(0))
    }
    let word = bytes.get(at / 8..at / 8 + 8).and_then(|word| word.try_into().ok());
    u64::from_be_bytes(word.unwrap_or_else(|| near_the_end(bytes, at / 8))) << (at % 8)
}
