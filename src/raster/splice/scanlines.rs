//! The compressed rows of a PNG, written from changes rather than pixels.
//!
//! Every row uses the Up filter, so it is zeros except at its changes. Runs become matches to the
//! pixel before, under one fixed Huffman code, and the checksum is summed from the changes alone.
//! `N` is the bytes in a pixel: 1 with a palette, and 3 in true colour.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::LazyLock;

use super::changes::Change;
use crate::base::simd::{Simd, with_quick_shifts};
use crate::deflate::{ADLER_MODULUS, BitWriter, Bits, Code, Histogram, MAX_MATCH, MIN_MATCH, Room};

const UP_FILTER: u8 = 2;
/// The longest run of zeros that is a literal and five matches: a row of Letter paper at 150 dpi.
const SHORT_RUN: usize = 5 * MAX_MATCH + 1;

struct Table {
    code: Code,
    /// Each short run of zeros, by length.
    zeros: [Bits; SHORT_RUN + 1],
    longest_zeros: Bits,
}

/// The counts are the shape of those on sheets of cards.
fn table<const N: usize>() -> &'static Table {
    // Small steps along a ramp of the palette.
    static INDEXED: LazyLock<Table> = LazyLock::new(|| {
        Table::new(1, |step| match step {
            1..=8 => 1100,
            9..=16 => 650,
            17..=31 => 300,
            32..=64 => 70,
            _ => 12,
        })
    });
    // Sixteenths of the distance between two inks.
    static TRUE_COLOR: LazyLock<Table> =
        LazyLock::new(|| Table::new(3, |step| 200 + 12_000 / (u32::from(step) + 8)));
    if N == 1 { &INDEXED } else { &TRUE_COLOR }
}

impl Table {
    fn new(pixel: usize, count_of_step: impl Fn(u8) -> u32) -> Self {
        let mut histogram = Histogram::new(false);
        for step in 1..=128u8 {
            histogram.add_literal(step, count_of_step(step));
            histogram.add_literal(step.wrapping_neg(), count_of_step(step));
        }
        histogram.add_literal(0, 24_000);
        histogram.add_literal(UP_FILTER, 2_000);
        for length in MIN_MATCH..MAX_MATCH {
            let count = (1_130_000 / (length * length / pixel + 600 * pixel)) as u32;
            histogram.add_match(length, 1, count);
        }
        histogram.add_match(MAX_MATCH, 1, 5_000 * pixel as u32);
        histogram.add_match(MIN_MATCH, pixel, 1_000);
        let code = Code::new(&histogram);
        let zero = code.literal(0);
        let longest_zeros = code.copy(MAX_MATCH, 1);
        let mut zeros = [Bits::default(); SHORT_RUN + 1];
        for length in 1..=SHORT_RUN {
            zeros[length] = if length <= MIN_MATCH {
                zeros[length - 1].then(zero)
            } else if length <= MAX_MATCH + 1 {
                zero.then(code.copy(length - 1, 1))
            } else {
                zeros[length - MAX_MATCH].then(longest_zeros)
            };
        }
        Self { code, zeros, longest_zeros }
    }

    #[inline(always)]
    fn zeros(&self, length: usize, out: &mut Room) {
        if length <= SHORT_RUN {
            return out.put(self.zeros[length]);
        }
        // What is left after the longest matches goes first, as it starts with the literal.
        let matches = (length - SHORT_RUN).div_ceil(MAX_MATCH);
        out.put(self.zeros[length - matches * MAX_MATCH]);
        for _ in 0..matches {
            out.put(self.longest_zeros);
        }
    }

    #[inline(always)]
    fn pixel<const N: usize>(&self, step: [u8; N]) -> Bits {
        step.iter().fold(Bits::default(), |bits, &byte| bits.then(self.code.literal(byte)))
    }

    /// `count` more of the pixel that was just written.
    #[inline(always)]
    fn repeats<const N: usize>(&self, step: [u8; N], mut count: usize, out: &mut Room) {
        while count * N >= MIN_MATCH {
            let taken = count.min(MAX_MATCH / N);
            out.put(self.code.copy(taken * N, N));
            count -= taken;
        }
        for _ in 0..count {
            out.put(self.pixel(step));
        }
    }
}

/// One row in the making. Things are written from left to right.
pub(super) struct Row<'a, 'b, const N: usize> {
    table: &'static Table,
    out: &'a mut Room<'b>,
    /// How many of its bytes have been written.
    at: usize,
    /// For Adler-32: the sum of the bytes, and of each times its place in the row.
    sum: u64,
    moment: u64,
}

/// The most bytes that a row's codes take, for each of its own.
const GROWTH: usize = 2;

impl<const N: usize> Row<'_, '_, N> {
    #[inline(always)]
    pub(super) fn change(&mut self, columns: Range<usize>, step: [u8; N]) {
        let table = self.table;
        let start = columns.start * N;
        let count = columns.end - columns.start;
        if N == 1 && start - self.at <= MAX_MATCH {
            self.out.put(table.zeros[start - self.at].then(table.pixel(step)));
        } else {
            table.zeros(start - self.at, self.out);
            self.out.put(table.pixel(step));
        }
        if count > 1 {
            table.repeats(step, count - 1, self.out);
        }
        for (channel, byte) in step.into_iter().enumerate() {
            let sum = u64::from(byte) * count as u64;
            self.sum += sum;
            self.moment += sum * (2 * (start + channel) + (count - 1) * N) as u64 / 2;
        }
        self.at = columns.end * N;
    }

    /// Writes row `y` of a box that starts at column `left`.
    #[inline(always)]
    pub(super) fn packed(&mut self, packed: &PackedRows<N>, y: usize, left: usize) {
        let row = &packed.rows[y];
        let [start, end] = [row.columns.start, row.columns.end]
            .map(|column| select_unpredictable(row.count == 0, self.at, (left + usize::from(column)) * N));
        self.table.zeros(start - self.at, self.out);
        self.out.copy(&packed.bits, row.start as usize, row.count as usize);
        self.at = end;
        self.sum += u64::from(row.sum);
        self.moment += u64::from(row.moment) + u64::from(row.sum) * (left * N) as u64;
    }
}

/// Rows of changes as finished bits, each from its first change to its last.
#[derive(Default)]
pub(super) struct PackedRows<const N: usize> {
    rows: Vec<PackedRow>,
    bits: BitWriter,
}

struct PackedRow {
    /// The byte at which its bits start, and how many there are.
    start: u32,
    count: u32,
    columns: Range<u16>,
    /// Both modulo Adler's prime.
    sum: u16,
    moment: u16,
}

impl<const N: usize> PackedRows<N> {
    pub(super) fn new<'a>(rows: impl Iterator<Item = &'a [Change]>, map: &[[u8; N]]) -> Self {
        let mut packed = Self::default();
        packed.replace(rows, map);
        packed.rows.shrink_to_fit();
        packed.bits.shrink();
        packed
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + self.bits.capacity()
    }

    pub(super) fn replace<'a>(&mut self, mut rows: impl Iterator<Item = &'a [Change]>, map: &[[u8; N]]) {
        self.rows.clear();
        self.bits.clear();
        with_quick_shifts!(Simd::active(), self.add(&mut rows, map));
    }

    #[inline(always)]
    fn add(&mut self, rows: &mut dyn Iterator<Item = &[Change]>, map: &[[u8; N]]) {
        let table = table::<N>();
        for changes in rows {
            let left = changes.first().map_or(0, |change| change.columns(0).start);
            let right = changes.last().map_or(0, |change| change.columns(0).end);
            self.bits.with_room(
                GROWTH * N * (right - left),
                #[inline(always)]
                |out| {
                    let start = out.position();
                    let mut row = Row::<N> { table, out, at: left * N, sum: 0, moment: 0 };
                    for change in changes {
                        row.change(change.columns(0), change.step(map));
                    }
                    self.rows.push(PackedRow {
                        start: (start / 8) as u32,
                        count: (row.out.position() - start) as u32,
                        columns: left as u16..right as u16,
                        sum: (row.sum % ADLER_MODULUS) as u16,
                        moment: (row.moment % ADLER_MODULUS) as u16,
                    });
                    out.pad();
                },
            );
        }
    }
}

/// Writes a zlib stream of rows.
pub(super) struct Scanlines<const N: usize> {
    table: &'static Table,
    out: BitWriter,
    row_bytes: usize,
    adler: (u64, u64),
}

impl<const N: usize> Scanlines<N> {
    /// Continues after the end of `bytes`.
    pub(super) fn after(bytes: Vec<u8>, width: usize) -> Self {
        let table = table::<N>();
        let mut out = BitWriter::after(bytes);
        out.put_all(table.code.opening());
        Self { table, out, row_bytes: width * N, adler: (1, 0) }
    }

    /// Adds a row that is zeros but for what `write` puts in it.
    #[inline(always)]
    pub(super) fn add(&mut self, write: impl FnOnce(&mut Row<N>)) {
        let Self { table, row_bytes, adler, .. } = *self;
        self.out.with_room(
            GROWTH * (1 + row_bytes),
            #[inline(always)]
            |out| {
                out.put(table.code.literal(UP_FILTER));
                let mut row = Row { table, out, at: 0, sum: 0, moment: 0 };
                write(&mut row);
                let Row { at, sum, moment, .. } = row;
                table.zeros(row_bytes - at, out);
                // The byte at place p is added to the second sum once for each of the last length - p bytes.
                let length = row_bytes as u64;
                let low = adler.0 + u64::from(UP_FILTER);
                let high =
                    adler.1 + (length + 1) * low + length * sum + (ADLER_MODULUS - moment % ADLER_MODULUS);
                self.adler = ((low + sum) % ADLER_MODULUS, high % ADLER_MODULUS);
            },
        );
    }

    pub(super) fn finish(mut self) -> Vec<u8> {
        self.out.put(self.table.code.end());
        self.out.finish_zlib(self.adler.0, self.adler.1)
    }
}
