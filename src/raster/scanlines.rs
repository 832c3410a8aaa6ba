//! The compressed rows of an indexed PNG, written from changes rather than pixels.
//!
//! Every row uses the Up filter, so it is zeros except at its changes. Runs become matches at
//! distance one, under one fixed Huffman code, and the checksum is summed from the changes alone.

use std::ops::Range;
use std::sync::LazyLock;

use super::patch::{Change, IndexMap, Patch};
use crate::deflate::{BitWriter, Bits, Code, Histogram, MAX_MATCH, MIN_MATCH};

const UP_FILTER: u8 = 2;
const ADLER_MODULUS: u64 = 65_521;
/// The longest run that is a literal and one match.
const SHORT_RUN: usize = MAX_MATCH + 1;

struct Table {
    code: Code,
    /// Each short run of zeros, by length.
    zeros: [Bits; SHORT_RUN + 1],
    longest_match: Bits,
}

static TABLE: LazyLock<Table> = LazyLock::new(|| {
    // The shape of the counts on sheets of cards: small steps along a ramp, and short gaps.
    let mut histogram = Histogram::new(false);
    for step in 1..=128u8 {
        let count = match step {
            1..=8 => 1100,
            9..=16 => 650,
            17..=31 => 300,
            32..=64 => 70,
            _ => 12,
        };
        histogram.add_literal(step, count);
        histogram.add_literal(step.wrapping_neg(), count);
    }
    histogram.add_literal(0, 24_000);
    histogram.add_literal(UP_FILTER, 2_000);
    for length in MIN_MATCH..MAX_MATCH {
        histogram.add_match(length, 1, (1_700_000 / (length * length + 600)) as u32 * 2 / 3);
    }
    histogram.add_match(MAX_MATCH, 1, 5_000);
    let code = Code::new(&histogram);
    let zeros = std::array::from_fn(|length| short_run(&code, 0, length));
    Table { longest_match: code.copy(MAX_MATCH, 1), zeros, code }
});

#[inline(always)]
fn short_run(code: &Code, value: u8, length: usize) -> Bits {
    let literal = code.literal(value);
    match length {
        1 => literal,
        0 => Bits::default(),
        2 => literal.then(literal),
        3 => literal.then(literal).then(literal),
        _ => literal.then(code.copy(length - 1, 1)),
    }
}

impl Table {
    #[inline(always)]
    fn run(&self, value: u8, length: usize, put: &mut impl FnMut(Bits)) {
        // What is left after the longest matches goes first, as it starts with the literal.
        let matches = if length > SHORT_RUN { (length - 1) / MAX_MATCH } else { 0 };
        let first = length - matches * MAX_MATCH;
        put(if value == 0 { self.zeros[first] } else { short_run(&self.code, value, first) });
        for _ in 0..matches {
            put(self.longest_match);
        }
    }
}

/// How far a row has been written, and the sums that Adler-32 needs.
#[derive(Debug, Clone, Copy, Default)]
struct Cursor {
    x: usize,
    sum: u64,
    /// The sum of each byte times its column.
    moment: u64,
}

impl Cursor {
    #[inline(always)]
    fn change(&mut self, table: &Table, columns: Range<usize>, step: u8, put: &mut impl FnMut(Bits)) {
        let (start, length) = (columns.start, columns.end - columns.start);
        let gap = start - self.x;
        if length == 1 && gap <= SHORT_RUN {
            put(table.zeros[gap].then(table.code.literal(step)));
        } else {
            table.run(0, gap, put);
            table.run(step, length, put);
        }
        let sum = u64::from(step) * length as u64;
        self.sum += sum;
        self.moment += sum * (2 * start + length - 1) as u64 / 2;
        self.x = columns.end;
    }
}

impl Change {
    #[inline(always)]
    pub(super) fn columns(self, left: usize) -> Range<usize> {
        let start = left + usize::from(self.x);
        start..start + usize::from(self.length)
    }

    /// The filtered byte.
    #[inline(always)]
    pub(super) fn step(self, map: &IndexMap) -> u8 {
        map[usize::from(self.color)].wrapping_sub(map[usize::from(self.above)])
    }
}

/// A patch's rows as finished bits, each from its first change to its last.
pub(super) struct PackedRows {
    rows: Vec<PackedRow>,
    words: Vec<Bits>,
}

struct PackedRow {
    words: Range<u32>,
    columns: Range<u16>,
    sum: u32,
    /// Modulo Adler's prime.
    moment: u32,
}

impl PackedRows {
    pub(super) fn new(patch: &Patch, map: &IndexMap) -> Self {
        let (table, mut words) = (&*TABLE, Vec::new());
        let rows = (0..patch.height()).map(|y| {
            let (changes, first) = (patch.row(y), words.len());
            let start = changes.first().map_or(0, |change| change.x);
            let mut cursor = Cursor { x: start.into(), ..Cursor::default() };
            for change in changes {
                cursor.change(table, change.columns(0), change.step(map), &mut |bits| {
                    bits.append_to(&mut words, first)
                });
            }
            PackedRow {
                words: first as u32..words.len() as u32,
                columns: start..cursor.x as u16,
                sum: cursor.sum as u32,
                moment: (cursor.moment % ADLER_MODULUS) as u32,
            }
        });
        Self { rows: rows.collect(), words }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.rows[..]) + self.words.capacity() * size_of::<Bits>()
    }
}

/// Writes a zlib stream of rows. Within a row, things are written from left to right.
pub(super) struct Scanlines {
    table: &'static Table,
    out: BitWriter,
    width: usize,
    cursor: Cursor,
    adler: (u64, u64),
}

impl Scanlines {
    /// Continues after the end of `bytes`.
    #[inline(always)]
    pub(super) fn after(bytes: Vec<u8>, width: usize) -> Self {
        let (table, mut out) = (&*TABLE, BitWriter::after(bytes));
        out.put_all(table.code.opening());
        Self { table, out, width, cursor: Cursor::default(), adler: (1, 0) }
    }

    #[inline(always)]
    pub(super) fn start_row(&mut self) {
        self.out.put(self.table.code.literal(UP_FILTER));
        self.cursor = Cursor::default();
    }

    #[inline(always)]
    pub(super) fn change(&mut self, columns: Range<usize>, step: u8) {
        self.cursor.change(self.table, columns, step, &mut |bits| self.out.put(bits));
    }

    /// Writes row `y` of a patch that starts at column `left`.
    #[inline(always)]
    pub(super) fn packed(&mut self, packed: &PackedRows, y: usize, left: usize) {
        let row = &packed.rows[y];
        if row.words.is_empty() {
            return;
        }
        self.table
            .run(0, left + usize::from(row.columns.start) - self.cursor.x, &mut |bits| self.out.put(bits));
        self.out.put_all(&packed.words[row.words.start as usize..row.words.end as usize]);
        self.cursor.x = left + usize::from(row.columns.end);
        self.cursor.sum += u64::from(row.sum);
        self.cursor.moment += u64::from(row.moment) + u64::from(row.sum) * left as u64;
    }

    #[inline(always)]
    pub(super) fn end_row(&mut self) {
        let Cursor { x, sum, moment } = self.cursor;
        self.table.run(0, self.width - x, &mut |bits| self.out.put(bits));
        // A byte in column c is added to the second sum once for each of the last width - c bytes.
        let (width, first) = (self.width as u64, self.adler.0 + u64::from(UP_FILTER));
        let second = self.adler.1 + (width + 1) * first + width * sum - moment;
        self.adler = ((first + sum) % ADLER_MODULUS, second % ADLER_MODULUS);
    }

    #[inline(always)]
    pub(super) fn finish(mut self) -> Vec<u8> {
        self.out.put(self.table.code.end());
        let mut bytes = self.out.finish();
        bytes.extend(((self.adler.1 << 16 | self.adler.0) as u32).to_be_bytes());
        bytes
    }
}
