//! A JPEG's Huffman codes as tables, and the faults that following them can show.

/// What is wrong with a JPEG.
pub(super) type Fault = &'static str;
pub(super) const CUT_SHORT: Fault = "part of the picture is missing";
pub(super) const CORRUPT: Fault = "the picture's data is corrupt";

pub(super) const SHORT_BITS: u8 = 11;

/// By the next [`SHORT_BITS`] bits of a sequential scan: the length of all the AC codes that lie wholly
/// in them, with their values, and how many coefficients those pass. That count has [`ENDS_BLOCK`] added
/// if the last code ends the block, and is 64 if the codes must be taken one at a time.
pub(super) type Leaps = [[u8; 2]; 1 << SHORT_BITS];
pub(super) const ENDS_BLOCK: u32 = 128;

/// The length and symbol of each code, by the bits that it begins.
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
        let (mut short, mut long) = (Vec::new(), Vec::new());
        for (length, &symbol) in lengths.zip(symbols) {
            let (codes, bits) = if length <= SHORT_BITS { (&mut short, SHORT_BITS) } else { (&mut long, 16) };
            codes.resize((codes.len() + (1 << (bits - length))).min(1 << bits), [length, symbol]);
        }
        Self { short, long }
    }

    pub(super) fn leaps(&self) -> Box<Leaps> {
        Box::new(std::array::from_fn(|bits| {
            let mut used = 0;
            let mut passed = 0;
            while used < SHORT_BITS
                && passed < 64
                && let Some(&[length, symbol]) = self.short.get(bits << used & ((1 << SHORT_BITS) - 1))
                && used + length <= SHORT_BITS
            {
                let [run, size] = [symbol >> 4, symbol & 15];
                used += length + size;
                if size == 0 && run < 15 {
                    return [used, passed + ENDS_BLOCK as u8];
                }
                passed += run + 1;
            }
            [used, if used == 0 { 64 } else { passed.min(64) }]
        }))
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
