//! Following the Huffman codes of one JPEG scan, to see that they add up to its blocks.
//!
//! The codes fall back into step soon after any damage, so the usual sign of it is a scan that has
//! too few blocks, or too many.

use super::codes::{CORRUPT, CUT_SHORT, Codes, ENDS_BLOCK, Fault, SHORT_BITS, Unit, window_at};
use super::lanes;
use crate::base::simd::{Simd, vectorized};

/// Fewer spare bytes than this could pass for blocks by chance.
const TELLING_BYTES: usize = 8;

/// What a scan says of each block.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pass {
    Sequential,
    FirstDc,
    FinerDc,
    FirstAc,
    FinerAc,
}

pub(super) struct Scan {
    pub(super) pass: Pass,
    /// The coefficients that it covers, in zigzag order.
    pub(super) first: u32,
    pub(super) last: u32,
    pub(super) units: Vec<Unit>,
    /// Whether it completes the picture, so that anything may come after it.
    pub(super) is_last: bool,
}

/// The data between two markers, and a place in it. Zeros are read past its end.
#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    at: usize,
}

impl Bits {
    /// Takes the bytes before the next marker from `rest`, without their escapes.
    fn load(&mut self, rest: &mut &[u8]) {
        self.bytes.clear();
        self.at = 0;
        loop {
            let plain = memchr::memchr(0xFF, rest).unwrap_or(rest.len());
            self.bytes.extend_from_slice(&rest[..plain]);
            *rest = &rest[plain..];
            match rest {
                [0xFF, 0x00, after @ ..] => {
                    self.bytes.push(0xFF);
                    *rest = after;
                }
                [0xFF, 0xFF, ..] => *rest = &rest[1..],
                _ => return,
            }
        }
    }

    /// At least the next 57 bits, from the top down.
    #[inline(always)]
    fn window(&self) -> u64 {
        window_at(&self.bytes, self.at)
    }

    /// The next 16 bits.
    fn peek(&self) -> u32 {
        (self.window() >> 48) as u32
    }

    fn skip(&mut self, count: u32) {
        self.at += count as usize;
    }

    fn take(&mut self, count: u32) -> u32 {
        let value = self.peek() >> (16 - count);
        self.skip(count);
        value
    }

    /// The halves of the next symbol: a run of zeros, and the size of the value after them.
    fn symbol(&mut self, codes: &Codes) -> Result<(u32, u32), Fault> {
        let [length, run, size] = codes.find(self.window())?;
        self.skip(length);
        Ok((run, size))
    }

    fn is_overrun(&self) -> bool {
        self.at > 8 * self.bytes.len()
    }

    /// What is read past the end is no sign of damage.
    #[inline(always)]
    fn unless_overrun(&self, outcome: Result<(), Fault>) -> Result<(), Fault> {
        if self.is_overrun() { Err(CUT_SHORT) } else { outcome }
    }

    /// Whether the rest of the current byte is ones, as an encoder leaves it when it stops.
    fn is_padded(&self) -> bool {
        let spare = (self.at.next_multiple_of(8) - self.at) as u32;
        self.peek() >> (16 - spare) == (1 << spare) - 1
    }

    /// The bytes that have been read from, and those that have not.
    fn halves(&self) -> (&[u8], &[u8]) {
        self.bytes.split_at(self.at.div_ceil(8).min(self.bytes.len()))
    }
}

fn is_zeros(bytes: &[u8]) -> bool {
    bytes.iter().all(|&byte| byte == 0)
}

impl Scan {
    /// Takes `count` MCUs from `rest`, with a restart marker after each `interval` unless that is 0.
    /// Returns how many of the bytes taken came after the last block.
    pub(super) fn follow(
        &self,
        rest: &mut &[u8],
        count: usize,
        interval: usize,
        history: &mut [u64],
    ) -> Result<usize, Fault> {
        let interval = if interval == 0 { count } else { interval };
        let room = if interval == count { rest.len() } else { 0 };
        let mut bits = Bits { bytes: Vec::with_capacity(room), at: 0 };
        let mut junk = 0;
        for start in (0..count).step_by(interval) {
            if start > 0 {
                let [0xFF, 0xD0..=0xD7, after @ ..] = rest else { return Err(CUT_SHORT) };
                *rest = after;
            }
            bits.load(rest);
            let end = count.min(start + interval);
            let mut ended_blocks = 0;
            // The loop has no vectors, but newer instruction sets shift by a variable in one step.
            let quick = (self.pass == Pass::Sequential).then(Simd::active);
            match quick.and_then(|simd| vectorized!(simd, _ => self.sequential_mcus(&mut bits, end - start)))
            {
                Some(outcome) => outcome?,
                None => {
                    for index in start..end {
                        let history = history.get_mut(index);
                        let outcome = self.mcu(&mut bits, history.unwrap_or(&mut 0), &mut ended_blocks);
                        bits.unless_overrun(outcome)?;
                    }
                }
            }
            junk = bits.halves().1.iter().map(|&byte| if byte == 0xFF { 2 } else { 1 }).sum();
            if ended_blocks > 0 || !self.ends_well(&mut bits, self.is_last && end == count) {
                return Err(CORRUPT);
            }
        }
        Ok(junk)
    }

    #[inline(always)]
    fn sequential_mcus(&self, bits: &mut Bits, count: usize) -> Result<(), Fault> {
        let (done, at) =
            lanes::follow(&bits.bytes, &self.units).filter(|&(done, _)| done <= count).unwrap_or_default();
        bits.at = at;
        for _ in done..count {
            for unit in &self.units {
                for _ in 0..unit.blocks {
                    let outcome = sequential(bits, unit);
                    bits.unless_overrun(outcome)?;
                }
            }
        }
        Ok(())
    }

    /// Whether any bytes that are left after the last block are padding or junk, as some cameras
    /// write, rather than blocks that damage has pushed out of the picture.
    fn ends_well(&self, bits: &mut Bits, ends_picture: bool) -> bool {
        let (read, spare) = bits.halves();
        if spare.is_empty() {
            return true;
        }
        if !bits.is_padded() {
            return false;
        }
        if is_zeros(spare) {
            // A download that stopped leaves zeros that begin before the picture ends.
            return !bits.at.is_multiple_of(8) || !read.ends_with(&[0; 4]);
        }
        if self.pass != Pass::Sequential || spare.len() < TELLING_BYTES {
            return ends_picture;
        }
        while self.mcu(bits, &mut 0, &mut 0).is_ok() && !bits.is_overrun() {
            if bits.halves().1.is_empty() {
                return !bits.is_padded();
            }
        }
        true
    }

    /// `ended_blocks` counts the blocks to come that have no new coefficients in this scan.
    fn mcu(&self, bits: &mut Bits, history: &mut u64, ended_blocks: &mut u32) -> Result<(), Fault> {
        for unit in &self.units {
            for _ in 0..unit.blocks {
                match self.pass {
                    Pass::Sequential => sequential(bits, unit)?,
                    Pass::FirstDc => difference(bits, unit)?,
                    Pass::FinerDc => bits.skip(1),
                    Pass::FirstAc | Pass::FinerAc => self.band(bits, &unit.ac, history, ended_blocks)?,
                }
            }
        }
        Ok(())
    }

    /// One block of a progressive AC scan. A refining scan has a bit for each coefficient that is
    /// not zero already, and its runs count only the others.
    fn band(
        &self,
        bits: &mut Bits,
        codes: &Codes,
        history: &mut u64,
        ended_blocks: &mut u32,
    ) -> Result<(), Fault> {
        let mut ahead = u64::MAX << self.first & u64::MAX >> (63 - self.last);
        let known = if self.pass == Pass::FinerAc { *history } else { 0 };
        while ahead != 0 && *ended_blocks == 0 {
            let (run, size) = bits.symbol(codes)?;
            if size == 0 && run < 15 {
                *ended_blocks = (1 << run) + bits.take(run);
                break;
            }
            let mut zeros = ahead & !known;
            for _ in 0..run {
                zeros &= zeros.wrapping_sub(1);
            }
            if zeros == 0 && size > 0 || self.pass == Pass::FinerAc && size > 1 {
                return Err(CORRUPT);
            }
            let passed = zeros ^ zeros.wrapping_sub(1);
            bits.skip(size + (ahead & passed & known).count_ones());
            if size > 0 {
                *history |= zeros & passed;
            }
            ahead &= !passed;
        }
        bits.skip((ahead & known).count_ones());
        *ended_blocks = ended_blocks.saturating_sub(1);
        Ok(())
    }
}

/// A block's mean, as its difference from the last one's.
fn difference(bits: &mut Bits, unit: &Unit) -> Result<(), Fault> {
    let (_, size) = bits.symbol(&unit.dc)?;
    bits.skip(size);
    Ok(())
}

#[inline(always)]
fn sequential(bits: &mut Bits, unit: &Unit) -> Result<(), Fault> {
    let start = bits.at / 8;
    let mut at = bits.at;
    let outcome = pass_block(&bits.bytes, &mut at, unit);
    bits.at = at;
    if outcome? == Ending::Code {
        return Ok(());
    }
    // Zeroed bytes read as a block whose 63 coefficients are all equal, which no picture has.
    match bits.bytes.get(start..bits.at / 8) {
        Some(block) if block.len() >= 2 * 63 / 8 && is_zeros(block) => Err(CORRUPT),
        _ => Ok(()),
    }
}

#[derive(PartialEq)]
enum Ending {
    /// A code says that the other coefficients are zero.
    Code,
    LastCoefficient,
}

/// Moves `at` past one block of a sequential scan.
#[inline(always)]
fn pass_block(bytes: &[u8], at: &mut usize, unit: &Unit) -> Result<Ending, Fault> {
    // Each code is found in what is left of the last window, so as not to wait for the next.
    let mut window = window_at(bytes, *at);
    let [length, _, size] = unit.dc.find(window)?;
    window <<= length + size;
    *at += (length + size) as usize;
    let mut next = 1;
    while next < 64 {
        while let Some(leaps) = &unit.leaps {
            let leap = leaps[1][(window >> (64 - SHORT_BITS)) as usize];
            let [length, passed] = [(leap >> 16) as u8, leap as u8];
            let after = next + u32::from(passed);
            if after >= 64 {
                if (ENDS_BLOCK..ENDS_BLOCK + 64).contains(&after) {
                    *at += usize::from(length);
                    return Ok(Ending::Code);
                }
                break;
            }
            window = window_at(bytes, *at) << length;
            *at += usize::from(length);
            next = after;
        }
        let [length, run, size] = unit.ac.find(window)?;
        window = window_at(bytes, *at) << (length + size);
        *at += length as usize;
        if size == 0 && run < 15 {
            return Ok(Ending::Code);
        }
        next += run + 1;
        if next > 64 && size > 0 {
            return Err(CORRUPT);
        }
        *at += size as usize;
    }
    Ok(Ending::LastCoefficient)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::random::Key;

    #[test]
    fn leaps_pass_any_bits_as_single_codes_do() {
        for seed in 0..40 {
            let mut stream = Key::new(1, "leaps").stream(seed);
            let mut table = vec![0, 2, 1, 2, 2, 3, 2, 3, 3, 2, 2, 4, 3, 0, 0, 9];
            table.extend((0..38).map(|_| (stream.word() & stream.word()) as u8));
            let unit = |leaps| Unit { blocks: 1, dc: Codes::new(&table), ac: Codes::new(&table), leaps };
            let units = [unit(None), unit(Some(Codes::new(&table).leaps(&Codes::new(&table))))];
            let bytes: Vec<u8> = (0..300).map(|_| stream.word() as u8).collect();
            for start in 0..8 * bytes.len() {
                let [single, leaping] = units.each_ref().map(|unit| {
                    let mut at = start;
                    (pass_block(&bytes, &mut at, unit), at)
                });
                assert!(single == leaping, "seed {seed}, bit {start}");
            }
        }
    }

    #[test]
    fn lanes_stop_where_single_codes_do_in_sound_and_damaged_scans() {
        let mut stream = Key::new(1, "lanes").stream(0);
        let mut outcomes = [0; 2];
        for round in 0..60 {
            // Every string of bits is a code here, and some AC codes are long, or overrun the block.
            let counts = [0, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 2, 4];
            let mut table = |rare: u8| {
                let symbols = (0..32).map(|place| match place {
                    2 => 0,
                    31 => rare,
                    _ => stream.below(5) as u8 + 1,
                });
                Codes::new(&counts.into_iter().chain(symbols).collect::<Vec<u8>>())
            };
            let rare = if round % 2 == 0 { 0xF0 } else { 0xF1 };
            let mut units =
                [4, 1, 1].map(|blocks| Unit { blocks, dc: table(3), ac: table(rare), leaps: None });
            let bytes: Vec<u8> =
                (0..lanes::WORTH_LANES * 3).map(|_| (stream.word() | stream.word()) as u8).collect();
            for unit in units.iter_mut() {
                unit.leaps = Some(unit.ac.leaps(&unit.dc));
            }
            let found = lanes::follow(&bytes, &units);
            for unit in units.iter_mut() {
                unit.leaps = None;
            }

            let mut bits = Bits { bytes, at: 0 };
            let scan =
                Scan { pass: Pass::Sequential, first: 0, last: 63, units: units.into(), is_last: true };
            let mut ends = Vec::new();
            while scan.mcu(&mut bits, &mut 0, &mut 0).is_ok() && !bits.is_overrun() {
                ends.push(bits.at);
            }
            match found {
                Some((count, at)) => assert_eq!(ends.get(count - 1), Some(&at), "round {round}"),
                None => {
                    assert!(ends.last().is_none_or(|end| end + 512 < 8 * bits.bytes.len()), "round {round}")
                }
            }
            outcomes[usize::from(found.is_some())] += 1;
        }
        assert!(outcomes.iter().all(|&count| count > 2), "{outcomes:?}");
    }
}
