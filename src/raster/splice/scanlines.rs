//! The compressed rows of a PNG, written from changes rather than pixels.
//!
//! Every row uses the Up filter, so it is zeros except at its changes. Runs become matches to the
//! pixel before, under one fixed Huffman code, and the checksum is summed from the changes alone.
//! `N` is the bytes in a pixel: 1 with a palette, and 3 in true colour.

use std::ops::Range;
use std::sync::LazyLock;

use super::changes::Change;
use crate::deflate::{ADLER_MODULUS, BitWriter, Bits, Code, Histogram, MAX_MATCH, MIN_MATCH};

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
    fn zeros(&self, length: usize, put: &mut impl FnMut(Bits)) {
        if length <= SHORT_RUN {
            return put(self.zeros[length]);
        }
        // What is left after the longest matches goes first, as it starts with the literal.
        let matches = (length - SHORT_RUN).div_ceil(MAX_MATCH);
        put(self.zeros[length - matches * MAX_MATCH]);
        for _ in 0..matches {
            put(self.longest_zeros);
        }
    }

    #[inline(always)]
    fn pixel<const N: usize>(&self, step: [u8; N]) -> Bits {
        step.iter().fold(Bits::default(), |bits, &byte| bits.then(self.code.literal(byte)))
    }

    /// `count` more of the pixel that was just written.
    #[inline(always)]
    fn repeats<const N: usize>(&self, step: [u8; N], mut count: usize, put: &mut impl FnMut(Bits)) {
        while count * N >= MIN_MATCH {
            let taken = count.min(MAX_MATCH / N);
            put(self.code.copy(taken * N, N));
            count -= taken;
        }
        for _ in 0..count {
            put(self.pixel(step));
        }
    }
}

/// How many bytes of a row have been written, and the sums that Adler-32 needs.
#[derive(Debug, Clone, Copy, Default)]
struct Cursor {
    at: usize,
    sum: u64,
    /// The sum of each byte times its place in the row.
    moment: u64,
}

impl Cursor {
    #[inline(always)]
    fn change<const N: usize>(
        &mut self,
        table: &Table,
        columns: Range<usize>,
        step: [u8; N],
        put: &mut impl FnMut(Bits),
    ) {
        let start = columns.start * N;
        let count = columns.end - columns.start;
        if N == 1 && start - self.at <= MAX_MATCH {
            put(table.zeros[start - self.at].then(table.pixel(step)));
        } else {
            table.zeros(start - self.at, put);
            put(table.pixel(step));
        }
        if count > 1 {
            table.repeats(step, count - 1, put);
        }
        for (channel, byte) in step.into_iter().enumerate() {
            let sum = u64::from(byte) * count as u64;
            self.sum += sum;
            self.moment += sum * (2 * (start + channel) + (count - 1) * N) as u64 / 2;
        }
        self.at = columns.end * N;
    }
}

/// Rows of changes as finished bits, each from its first change to its last.
pub(super) struct PackedRows<const N: usize> {
    rows: Vec<PackedRow>,
    words: Vec<Bits>,
}

struct PackedRow {
    words: Range<u32>,
    columns: Range<u16>,
    /// Both modulo Adler's prime.
    sum: u16,
    moment: u16,
}

impl<const N: usize> PackedRows<N> {
    pub(super) fn new<'a>(rows: impl Iterator<Item = &'a [Change]>, map: &[[u8; N]]) -> Self {
        let table = table::<N>();
        let mut words = Vec::new();
        let rows = rows.map(|row| {
            let first = words.len();
            let start = row.first().map_or(0, |change| change.columns(0).start);
            let mut cursor = Cursor { at: start * N, ..Cursor::default() };
            for change in row {
                cursor.change(table, change.columns(0), change.step(map), &mut |bits| {
                    bits.append_to(&mut words, first)
                });
            }
            PackedRow {
                words: first as u32..words.len() as u32,
                columns: start as u16..(cursor.at / N) as u16,
                sum: (cursor.sum % ADLER_MODULUS) as u16,
                moment: (cursor.moment % ADLER_MODULUS) as u16,
            }
        });
        let rows = rows.collect();
        words.shrink_to_fit();
        Self { rows, words }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + size_of_val(&self.words[..])
    }
}

/// Writes a zlib stream of rows. Within a row, things are written from left to right.
pub(super) struct Scanlines<const N: usize> {
    table: &'static Table,
    out: BitWriter,
    row_bytes: usize,
    cursor: Cursor,
    adler: (u64, u64),
}

impl<const N: usize> Scanlines<N> {
    /// Continues after the end of `bytes`.
    #[inline(always)]
    pub(super) fn after(bytes: Vec<u8>, width: usize) -> Self {
        let table = table::<N>();
        let mut out = BitWriter::after(bytes);
        out.put_all(table.code.opening());
        Self { table, out, row_bytes: width * N, cursor: Cursor::default(), adler: (1, 0) }
    }

    #[inline(always)]
    pub(super) fn start_row(&mut self) {
        self.out.put(self.table.code.literal(UP_FILTER));
        self.cursor = Cursor::default();
    }

    #[inline(always)]
    pub(super) fn change(&mut self, columns: Range<usize>, step: [u8; N]) {
        self.cursor.change(self.table, columns, step, &mut |bits| self.out.put(bits));
    }

    /// Writes row `y` of a box that starts at column `left`.
    #[inline(always)]
    pub(super) fn packed(&mut self, packed: &PackedRows<N>, y: usize, left: usize) {
        let row = &packed.rows[y];
        if row.words.is_empty() {
            return;
        }
        self.table.zeros((left + usize::from(row.columns.start)) * N - self.cursor.at, &mut |bits| {
            self.out.put(bits)
        });
        self.out.put_all(&packed.words[row.words.start as usize..row.words.end as usize]);
        self.cursor.at = (left + usize::from(row.columns.end)) * N;
        self.cursor.sum += u64::from(row.sum);
        self.cursor.moment += u64::from(row.moment) + u64::from(row.sum) * (left * N) as u64;
    }

    #[inline(always)]
    pub(super) fn end_row(&mut self) {
        let Cursor { at, sum, moment } = self.cursor;
        self.table.zeros(self.row_bytes - at, &mut |bits| self.out.put(bits));
        // The byte at place p is added to the second sum once for each of the last length - p bytes.
        let length = self.row_bytes as u64;
        let low = self.adler.0 + u64::from(UP_FILTER);
        let high =
            self.adler.1 + (length + 1) * low + length * sum + (ADLER_MODULUS - moment % ADLER_MODULUS);
        self.adler = ((low + sum) % ADLER_MODULUS, high % ADLER_MODULUS);
    }

    #[inline(always)]
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.out.put(self.table.code.end());
        self.out.finish_zlib(self.adler.0, self.adler.1)
    }
}
