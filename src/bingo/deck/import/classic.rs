//! The classic 75-ball card file: 128 bytes of unknown header, then a record for each face.
//!
//! Nothing says how long a record is or which way its cells run, so each possibility is tried
//! against the column ranges.

use super::imported::{Imported, Stored};
use crate::base::error::{Error, Result};
use crate::base::wording::counted;
use crate::bingo::deck::Game;
use crate::bingo::deck::faults::Faults;

const HEADER_SIZE: usize = 128;
const CENTRE: u8 = 12;
const GAME: Game = Game::Ball75;

#[derive(Debug, Clone, Copy)]
pub(super) struct Layout {
    /// 24 for the numbers alone, or 25 with the star's slot in the centre.
    size: usize,
    by_column: bool,
}

impl Layout {
    /// The layout under which most of the first numbers fall in their columns.
    pub(super) fn find(file: &[u8]) -> Option<Self> {
        let records = file.get(HEADER_SIZE..)?;
        let layouts =
            [24, 25].into_iter().flat_map(|size| [false, true].map(|by_column| Self { size, by_column }));
        // The true layout stays right to the end of the sample, unless bytes were lost on the way.
        let fits = |sample| layouts.clone().map(move |layout| (layout.fit(records, sample), layout));
        [200, 2].into_iter().find_map(|sample| {
            let (fit, layout) = fits(sample).max_by_key(|&(fit, _)| fit)?;
            (fit >= 75).then_some(layout)
        })
    }

    /// The percentage of numbers that lie in their column's range, over `sample` records.
    fn fit(self, records: &[u8], sample: usize) -> usize {
        let mut good = 0;
        let mut all = 0;
        for record in records.chunks_exact(self.size).take(sample) {
            let cells = self.cells(record);
            good += (0..25).filter(|&cell| GAME.column_range(cell % 5).contains(&cells[cell].into())).count();
            all += 24;
        }
        good * 100 / all.max(1)
    }

    /// The cell, counted row by row, that a slot of a 25-byte record stands for.
    fn cell(self, slot: u8) -> u8 {
        if self.by_column { slot % 5 * 5 + slot / 5 } else { slot }
    }

    fn cells(self, record: &[u8]) -> [u8; 27] {
        let mut cells = [0; 27];
        let numbers = record[..12].iter().chain(&record[self.size - 12..]);
        for (slot, &ball) in (0..25).filter(|&slot| slot != CENTRE).zip(numbers) {
            cells[usize::from(self.cell(slot))] = ball;
        }
        cells
    }

    fn face(self, record: &[u8], has_stars: bool) -> Result<Stored> {
        if record.len() < self.size {
            return Err(Error::new(format!(
                "the file is cut short after {} of its {} bytes",
                record.len(),
                self.size
            )));
        }
        let star = match record[usize::from(CENTRE)] {
            slot if !has_stars || slot == CENTRE => None,
            slot @ 0..25 => Some(self.cell(slot)),
            slot => return Err(Error::new(format!("its star is in cell {slot}, outside 0-24"))),
        };
        let stored = Stored { cells: self.cells(record), star };
        GAME.check(&stored.face(GAME)).map(|()| stored)
    }
}

pub(super) fn read(file: &[u8], layout: Layout) -> (Imported, Faults) {
    let records = &file[HEADER_SIZE..];
    // A centre that is the same on many faces marks the free cell, not a star.
    let centres = || records.chunks_exact(layout.size).map(|record| record[usize::from(CENTRE)]);
    let only_a_mark = centres().len() > 4 && centres().min() == centres().max();
    let has_stars = layout.size == 25 && !only_a_mark;
    let mut faces = Vec::new();
    let mut invalid = Faults::default();
    let mut free_stars = Faults::default();
    for (record, number) in records.chunks(layout.size).zip(1..) {
        match layout.face(record, has_stars) {
            Ok(face) => {
                if has_stars && face.star.is_none() {
                    free_stars.add(number, "its star is on the free cell");
                }
                faces.push(face);
            }
            Err(fault) => invalid.add(number, fault),
        }
    }
    let moved = (free_stars.count > 0)
        .then(|| Error::new(format!("moved {} to a number:{free_stars}", counted(free_stars.count, "star"))));
    let order = if layout.by_column { "column by column" } else { "row by row" };
    let format = format!("a classic file of {}-byte records, {order}", layout.size);
    (Imported { game: GAME, format, warnings: moved.into_iter().collect(), faces }, invalid)
}
