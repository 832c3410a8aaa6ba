//! The separate places where a diff image shows a change.

use std::collections::BTreeMap;
use std::io::Cursor;

use super::picture::is_change;

/// Changes in squares that touch are one region. An image has up to so many squares along a side.
const SQUARES: u32 = 80;
const SMALLEST_SQUARE: u32 = 8;

/// A box around some changes, with the first and last pixel each way.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Changed {
    pub(super) first: [u32; 2],
    pub(super) last: [u32; 2],
    /// A changed pixel near its middle, which may itself be unchanged.
    pub(super) aim: [u32; 2],
}

impl Changed {
    fn add(&mut self, other: Self) {
        self.first = [0, 1].map(|axis| self.first[axis].min(other.first[axis]));
        self.last = [0, 1].map(|axis| self.last[axis].max(other.last[axis]));
    }
}

/// The regions of a diff image, from the top down.
pub(super) fn regions(png: &[u8]) -> Vec<Changed> {
    let mut squares = squares(png).unwrap_or_default();
    let mut regions = Vec::new();
    while let Some(first) = squares.pop_first() {
        let mut region = first.1;
        let mut members = vec![first];
        let mut next = 0;
        while let Some(&((row, column), square)) = members.get(next) {
            region.add(square);
            for row in row.saturating_sub(1)..=row + 1 {
                let near = column.saturating_sub(1)..=column + 1;
                members.extend(near.filter_map(|column| squares.remove_entry(&(row, column))));
            }
            next += 1;
        }
        let off_middle = |aim: &[u32; 2]| {
            let [across, down] =
                [0, 1].map(|axis| aim[axis].abs_diff(region.first[axis].midpoint(region.last[axis])));
            across + down
        };
        let aim = members.iter().map(|(_, square)| square.aim).min_by_key(off_middle);
        regions.push(Changed { aim: aim.unwrap_or(region.aim), ..region });
    }
    regions
}

/// The changes in each square that has any, by its row and column.
fn squares(png: &[u8]) -> Option<BTreeMap<(u32, u32), Changed>> {
    let mut reader = png::Decoder::new(Cursor::new(png)).read_info().ok()?;
    let (width, height) = reader.info().size();
    let side = width.max(height).div_ceil(SQUARES).max(SMALLEST_SQUARE);
    let mut squares = BTreeMap::new();
    for y in 0..height {
        let row = reader.next_row().ok()??;
        for (column, pixels) in (0..).zip(row.data().chunks(side as usize)) {
            let places = pixels.iter().position(is_change).zip(pixels.iter().rposition(is_change));
            let Some((first, last)) = places else { continue };
            let [first, last] = [first, last].map(|place| [column * side + place as u32, y]);
            let found = Changed { first, last, aim: first };
            squares.entry((y / side, column)).or_insert(found).add(found);
        }
    }
    Some(squares)
}
