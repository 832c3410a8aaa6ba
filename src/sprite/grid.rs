//! A fitted grid: where its cells lie, and whether whole-pixel slicing would find them.

/// Positions that differ by less than this many pixels cannot be told apart in a noisy picture.
const SLACK: f64 = 0.7;

/// How far out a position measured between two pixels may be.
const DOUBT: f64 = 0.2;

/// One place in a sheet's grid. Everything counts from 0 at the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Cell {
    /// The cell's column.
    pub column: u32,
    /// The cell's row.
    pub row: u32,
    /// The card's left edge, in pixels.
    pub x: u32,
    /// The card's top edge, in pixels.
    pub y: u32,
    /// The card's width, which is the same in every cell.
    pub width: u32,
    /// The card's height, which is the same in every cell.
    pub height: u32,
    /// Whether the cell holds no card.
    pub empty: bool,
}

/// The columns of a grid, or its rows.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Axis {
    /// Where each line of cards was measured to start.
    pub(crate) starts: Vec<f64>,
    pub(crate) size: f64,
    pub(crate) pitch: f64,
    /// The picture's width or height.
    pub(crate) length: u32,
}

impl Axis {
    /// Lines of cards at `starts`, moved onto whole pixels if they are a whole number apart.
    pub(super) fn new(starts: Vec<f64>, size: f64, length: u32) -> Self {
        let pitch = slope(&starts).unwrap_or(size).max(1.0);
        let mut axis = Self { starts, size: size.clamp(1.0, pitch), pitch, length };
        let whole = pitch.round();
        let firsts = || axis.starts.iter().zip(0..).map(|(start, line)| start - f64::from(line) * whole);
        let spread = firsts().fold(f64::MIN, f64::max) - firsts().fold(f64::MAX, f64::min);
        // A smaller creep is real too, if the lines follow it far more closely than noise would.
        let creep = (pitch - whole).abs() * (axis.count() - 1) as f64;
        let steady = axis.count() > 3
            && axis.starts.windows(2).all(|pair| (pair[1] - pair[0] - pitch).abs() < creep / 6.0);
        if spread < SLACK && !(steady && creep >= 0.5) {
            let first = firsts().sum::<f64>() / axis.count() as f64;
            let (first, end) = ((first - 0.1).round(), (first + axis.size + 0.1).round());
            axis.starts = (0..axis.count()).map(|line| first + line as f64 * whole).collect();
            let touching = pitch - axis.size < 0.5;
            (axis.size, axis.pitch) = (if touching { whole } else { (end - first).clamp(1.0, whole) }, whole);
        }
        axis
    }

    /// `count` equal parts of the whole picture.
    pub(super) fn even(count: usize, length: u32) -> Self {
        let pitch = f64::from(length) / count as f64;
        Self { starts: (0..count).map(|line| line as f64 * pitch).collect(), size: pitch, pitch, length }
    }

    pub(crate) fn count(&self) -> usize {
        self.starts.len()
    }

    pub(crate) fn margin(&self) -> f64 {
        self.starts[0].max(0.0)
    }

    pub(crate) fn gutter(&self) -> f64 {
        self.pitch - self.size
    }

    /// The step of a program that slices with whole numbers: it divides, and drops the fraction.
    pub(crate) fn whole_pitch(&self) -> f64 {
        let nearest = self.pitch.round();
        let close = (self.pitch - nearest).abs() * (self.count() - 1) as f64 <= 0.5;
        if close { nearest } else { self.pitch.floor() }
    }

    /// Where that program starts a line, given that it has the first one right.
    pub(crate) fn whole_start(&self, line: usize) -> f64 {
        self.starts[0] + line as f64 * self.whole_pitch()
    }

    /// The last line that whole-pixel slicing misses most, and by how far.
    pub(crate) fn drift(&self) -> (usize, f64) {
        let miss = |line| (line, (self.starts[line] - self.whole_start(line)).abs());
        (0..self.count())
            .map(miss)
            .fold((0, 0.0), |worst, next| if next.1 >= worst.1 && next.1 > 0.0 { next } else { worst })
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.drift().1 == 0.0
    }

    /// The whole pixels nearest to a line of cards, as a start and a size.
    fn nearest(&self, line: usize) -> (f64, f64) {
        let size = self.size.round().min(self.pitch.floor());
        ((self.starts[line] + (self.size - size) / 2.0).round(), size)
    }

    /// As [`Self::nearest`], without the pixels that the line shares with its neighbours.
    fn unshared(&self, line: usize) -> (f64, f64) {
        // Cards that were pasted at whole pixels share none. Those that were scaled get some room.
        let is_whole = |start: &f64| (start - start.round()).abs() < DOUBT;
        let overlap = if self.starts.iter().all(is_whole) { 0.5 } else { -DOUBT / 2.0 };
        let room = |line: usize| {
            let after = line.checked_sub(1).map_or(0.0, |before| self.starts[before] + self.size - overlap);
            let until = self.starts.get(line + 1).map_or(self.length.into(), |next| next + overlap);
            (after.ceil(), until.floor())
        };
        let rooms = (0..self.count()).map(room).map(|(start, end)| end - start);
        let (size, (first, end)) = (rooms.fold(self.nearest(line).1, f64::min), room(line));
        ((self.starts[line] + (self.size - size) / 2.0).round().min(end - size).max(first), size)
    }

    /// A span moved by `nudge`, and kept within the picture.
    fn inside(&self, (start, size): (f64, f64), nudge: i32) -> (u32, u32) {
        let size = (size as u32).clamp(1, self.length);
        (((start + f64::from(nudge)) as u32).min(self.length - size), size)
    }
}

/// The least-squares step between evenly spaced positions.
fn slope(positions: &[f64]) -> Option<f64> {
    let middle = (positions.len() as f64 - 1.0) / 2.0;
    let weights = (0..positions.len()).map(|index| index as f64 - middle);
    let spread: f64 = weights.clone().map(|weight| weight * weight).sum();
    (spread > 0.0).then(|| weights.zip(positions).map(|(weight, at)| weight * at).sum::<f64>() / spread)
}

/// What is in one cell.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Slot {
    pub(crate) filled: bool,
    /// How far this card lies from its column and its row.
    pub(crate) nudge: [i32; 2],
    /// How much narrower and lower than its cell the card is. Only an atlas's JSON tells.
    pub(crate) short: [u32; 2],
}

/// What is known of a rim in the background's colour around each card.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Rim {
    /// The cards show where they end.
    Seen,
    /// A faint or partial outline shows a rim, and the cards were widened to hold it.
    Inferred,
    /// Nothing shows one, but there is room for it.
    Possible,
}

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Grid {
    /// The columns, then the rows.
    pub(crate) axes: [Axis; 2],
    /// Row by row.
    pub(crate) slots: Vec<Slot>,
    /// The premultiplied colour behind the cards, if any of it shows.
    pub(crate) background: Option<[u8; 4]>,
    pub(crate) rim: Rim,
}

impl Grid {
    /// The number of columns and of rows.
    pub(crate) fn counts(&self) -> [usize; 2] {
        self.axes.each_ref().map(Axis::count)
    }

    pub(crate) fn slot(&self, column: usize, row: usize) -> Slot {
        self.slots[row * self.axes[0].count() + column]
    }

    pub(crate) fn is_exact(&self) -> bool {
        self.axes.iter().all(Axis::is_exact) && self.slots.iter().all(|slot| slot.nudge == [0, 0])
    }

    /// Every cell, row by row.
    pub(crate) fn cells(&self) -> Vec<Cell> {
        self.cells_by(Axis::nearest)
    }

    /// What is cut out for each cell: a pixel less on a side where two cards share one.
    pub(crate) fn cuts(&self) -> Vec<Cell> {
        self.cells_by(Axis::unshared)
    }

    fn cells_by(&self, span: fn(&Axis, usize) -> (f64, f64)) -> Vec<Cell> {
        let [columns, rows] = self
            .axes
            .each_ref()
            .map(|axis| (0..axis.count()).map(|line| span(axis, line)).collect::<Vec<_>>());
        let cell = |(index, slot): (usize, &Slot)| {
            let (column, row) = (index % columns.len(), index / columns.len());
            let (x, width) = self.axes[0].inside(columns[column], slot.nudge[0]);
            let (y, height) = self.axes[1].inside(rows[row], slot.nudge[1]);
            let width = width - slot.short[0];
            let height = height - slot.short[1];
            Cell { column: column as u32, row: row as u32, x, y, width, height, empty: !slot.filled }
        };
        self.slots.iter().enumerate().map(cell).collect()
    }
}
