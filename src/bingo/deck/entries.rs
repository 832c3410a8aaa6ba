//! Faces dealt from a list of words or pictures. Cards on paper depend on every step: never change one.
//!
//! The sets that a list allows are ranked, and a keyed permutation gives each face a rank of its own.
//! Once every set has been dealt they come round again, each time in another arrangement.

use super::combinations::{binomials, draw_sorted, last_within};
use super::entry::{Entry, EntryList};
use super::face::{Face, FaceNumber};
use crate::base::error::{Error, Result};
use crate::base::message::{Message, message};
use crate::base::random::{Key, Permutation, Stream};
use crate::base::wording::{grouped, quoted};
use crate::frame::Illustration;

const MAX_FACES: u64 = 1_000_000_000_000;
/// In all entries and clues. It bounds the memory of a call sheet, and keeps the job's record within
/// the size of a job file.
const MAX_CHARACTERS: u64 = 2_000_000;

/// The shape of a word or picture card.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Grid {
    columns: usize,
    rows: usize,
    free: bool,
}

impl Grid {
    /// Unless `free` says otherwise, a grid has a free cell if it has a centre.
    pub(crate) fn new(columns: usize, rows: usize, free: Option<bool>) -> Result<Self> {
        if !(3..=7).contains(&columns) || !(3..=7).contains(&rows) {
            return Err(Error::new(format!("a grid cannot be {columns}x{rows}"))
                .with_hint("give 3 to 7 columns and 3 to 7 rows, such as 4x4"));
        }
        Ok(Self { columns, rows, free: free.unwrap_or(columns % 2 == 1 && rows % 2 == 1) })
    }

    /// How many cells have a call.
    pub(crate) fn calls(self) -> usize {
        self.columns * self.rows - usize::from(self.free)
    }

    /// The centre, or the cell above and to the left of it.
    fn free_cell(self) -> Option<usize> {
        self.free.then_some((self.rows - 1) / 2 * self.columns + (self.columns - 1) / 2)
    }
}

/// A run of calls, and the cells that are filled from it.
#[derive(Debug)]
struct Pool {
    heading: Option<String>,
    first_call: usize,
    size: usize,
    cells: Vec<usize>,
}

#[derive(Debug)]
pub(crate) struct EntryDeck {
    grid: Grid,
    entries: Vec<Entry>,
    pools: Vec<Pool>,
    /// `choose[k][n]` ways to take `k` of `n`; `u128::MAX` stands for any more than that.
    choose: Vec<Vec<u128>>,
    /// How many faces differ as sets.
    sets: u64,
    /// How many arrangements of each set are told apart, and in which order they come.
    rounds: u64,
    round_order: Permutation,
    set_key: Key,
    round_key: Key,
    face_key: Key,
}

impl EntryDeck {
    pub(crate) const MAX_ENTRIES: usize = 10_000;

    /// A deck of distinct entries: one list for the whole card, or one for each column.
    pub(crate) fn new(lists: Vec<EntryList>, grid: Grid, seed: u64) -> Result<Self> {
        let whole = lists.len() == 1;
        if !whole && lists.len() != grid.columns {
            return Err(Error::new(format!("there are {} lists for {} columns", lists.len(), grid.columns))
                .with_hint(message!("give one list for each column, or another {grid}", grid)));
        }
        let mut entries = Vec::new();
        let mut pools = Vec::new();
        for (column, list) in lists.into_iter().enumerate() {
            let cells = (0..grid.columns * grid.rows)
                .filter(|&cell| Some(cell) != grid.free_cell() && (whole || cell % grid.columns == column));
            let first_call = entries.len() + 1;
            let size = list.entries.len();
            let pool = Pool { heading: list.heading, first_call, size, cells: cells.collect() };
            if size < pool.cells.len() {
                return Err(too_few(&pool, grid, (!whole).then_some(column)));
            }
            pools.push(pool);
            entries.extend(list.entries);
        }
        if entries.len() > Self::MAX_ENTRIES {
            let [count, limit] = [entries.len(), Self::MAX_ENTRIES].map(|count| grouped(count as u64));
            return Err(Error::too_large(format!("{count} entries are over the limit of {limit}"))
                .with_hint("shorten the list: every entry may have to be called"));
        }
        let texts = entries.iter().flat_map(Entry::texts);
        if texts.map(|text| text.chars().count() as u64).sum::<u64>() > MAX_CHARACTERS {
            let limit = grouped(MAX_CHARACTERS);
            return Err(Error::too_large(format!(
                "the entries and clues are over the limit of {limit} characters"
            ))
            .with_hint("use fewer entries, or shorter ones"));
        }
        let most = |measure: fn(&Pool) -> usize| pools.iter().map(measure).max().unwrap_or(0);
        let choose = binomials(most(|pool| pool.cells.len()), most(|pool| pool.size));
        let ways = pools.iter().map(|pool| choose[pool.cells.len()][pool.size]);
        let sets = ways.fold(1, u128::saturating_mul).min(MAX_FACES.into()) as u64;
        let mut rounds = 1;
        for choices in pools.iter().flat_map(|pool| (2..=pool.cells.len() as u64).rev()) {
            if sets * rounds < MAX_FACES {
                rounds *= choices;
            }
        }
        Ok(Self {
            grid,
            entries,
            pools,
            choose,
            sets,
            rounds,
            round_order: Permutation::new(Key::new(seed, "entry arrangements"), rounds.into()),
            set_key: Key::new(seed, "entry sets"),
            round_key: Key::new(seed, "entry rounds"),
            face_key: Key::new(seed, "entry faces"),
        })
    }

    /// Gives the entries their pictures, by file, once the size that they print at is known.
    pub(crate) fn set_pictures(&mut self, pictures: &[Illustration]) {
        for entry in &mut self.entries {
            entry.picture = entry.picture_file.map(|file| pictures[file].clone());
        }
    }

    pub(crate) fn has_pictures(&self) -> bool {
        self.entries.iter().any(|entry| entry.picture_file.is_some())
    }

    /// The same entries on a square grid of another size, to see how they would fit there.
    pub(crate) fn on_grid(&self, side: usize) -> Option<Self> {
        let lists = vec![EntryList { heading: None, entries: self.entries.clone() }];
        Self::new(lists, Grid::new(side, side, None).ok()?, 0).ok().filter(|_| self.pools.len() == 1)
    }

    /// Whether some entries are pictures and some words.
    pub(crate) fn is_mixed(&self) -> bool {
        self.has_pictures() && self.entries.iter().any(|entry| entry.picture_file.is_none())
    }

    pub(crate) fn columns(&self) -> usize {
        self.grid.columns
    }

    pub(crate) fn rows(&self) -> usize {
        self.grid.rows
    }

    /// The index of the free cell, counted row by row.
    pub(crate) fn free_cell(&self) -> Option<usize> {
        self.grid.free_cell()
    }

    pub(crate) fn call_count(&self) -> u16 {
        self.entries.len() as u16
    }

    /// The number of the last face. No two faces up to it are alike.
    pub(crate) fn capacity(&self) -> u64 {
        (self.sets * self.rounds).min(MAX_FACES)
    }

    /// Any run of this many faces differs as sets.
    pub(crate) fn distinct_sets(&self) -> u64 {
        self.sets
    }

    /// Calls count from 1.
    pub(crate) fn entry(&self, call: u16) -> &Entry {
        &self.entries[usize::from(call) - 1]
    }

    /// In the order of their calls.
    pub(crate) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// `number` lies between 1 and the capacity.
    pub(crate) fn face(&self, number: FaceNumber) -> Face {
        let index = number.0 - 1;
        let set = index % self.sets;
        let round = index / self.sets;
        let mut stream = self.face_key.stream(index);
        let mut face = Face::blank(self.columns(), self.rows());
        let cells = face.cells_mut();
        while !self.choose_set(set, cells, &mut stream) {}

        // A shuffle whose first draws are the digits of a number that differs from round to round.
        let offset = self.round_key.stream(set).below(self.rounds);
        let step = if self.rounds > 1 { self.round_order.at(round.into()) as u64 } else { 0 };
        let mut code = (offset + step) % self.rounds;
        let mut span = self.rounds;
        for pool in &self.pools {
            for last in (1..pool.cells.len()).rev() {
                let choices = last as u64 + 1;
                let pick = if span > 1 {
                    let digit = code % choices;
                    (code, span) = (code / choices, span / choices);
                    digit
                } else {
                    stream.below(choices)
                };
                cells.swap(pool.cells[last], pool.cells[pick as usize]);
            }
        }

        let star = stream.below((cells.len() - usize::from(self.grid.free)) as u64) as usize;
        face.set_star(star + usize::from(self.free_cell().is_some_and(|free| star >= free)));
        face
    }

    /// Fills each pool's cells with its part of set number `set`, in rising order.
    ///
    /// Where the ranks would pass 128 bits, the highest calls are drawn at random and only the rest
    /// are ranked. Two faces with the same high calls rank the rest alike, so they still differ.
    /// Fails if that leaves too few ranks, which is less likely than 1 in 2^70.
    fn choose_set(&self, set: u64, cells: &mut [u16], stream: &mut Stream) -> bool {
        let mut ranked = [(0, 0); 7];
        let mut ranks = 1u128;
        for (pool, (count, among)) in self.pools.iter().zip(&mut ranked) {
            (*count, *among) = (pool.cells.len(), pool.size);
            let too_many =
                |count: usize, among: usize| ranks.saturating_mul(self.choose[count][among]) == u128::MAX;
            if too_many(*count, *among) {
                let drawn = draw_sorted(*count, *among, stream);
                while too_many(*count, *among) {
                    *count -= 1;
                    *among = drawn[*count].into();
                    cells[pool.cells[*count]] = (pool.first_call + *among) as u16;
                }
            }
            ranks *= self.choose[*count][*among];
        }
        if ranks < self.sets.into() {
            return false;
        }
        let mut rest = if ranks > 1 { Permutation::new(self.set_key, ranks).at(set.into()) } else { 0 };
        for (pool, (count, mut among)) in self.pools.iter().zip(ranked) {
            let ways = self.choose[count][among];
            let mut rank = rest % ways;
            rest /= ways;
            // The combinatorial number system, from the highest call down.
            for place in (0..count).rev() {
                let below = &self.choose[place + 1];
                among = last_within(&below[..among], rank);
                rank -= below[among];
                cells[pool.cells[place]] = (pool.first_call + among) as u16;
            }
        }
        true
    }
}

fn too_few(pool: &Pool, grid: Grid, column: Option<usize>) -> Error {
    let needed = pool.cells.len();
    let size = pool.size;
    let card = format!("a {}x{} card", grid.columns, grid.rows);
    let place = match (column, &pool.heading) {
        (None, _) => card,
        (Some(_), Some(heading)) => format!("the column {} of {card}", quoted(heading)),
        (Some(column), None) => format!("column {} of {card}", column + 1),
    };
    let fitting = [(7, 48), (6, 36), (5, 24), (4, 16), (3, 8)].into_iter().find(|&(_, cells)| cells <= size);
    let other = match fitting.filter(|_| column.is_none()) {
        Some((side, _)) if (side, side) == (grid.columns, grid.rows) => ", or keep the free cell".into(),
        Some((side, _)) => message!(", or use {grid} {side}x{side}", grid),
        None => Message::default(),
    };
    Error::new(format!("{place} needs {needed} different entries, but there are only {size}"))
        .with_hint(message!("add {more} more{other}", more = (needed - size).to_string(), other = other))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::base::random::assert_uniform;

    fn try_deck(sizes: &[usize], columns: usize, rows: usize, seed: u64) -> Result<EntryDeck> {
        let lists =
            sizes.iter().map(|&size| EntryList { heading: None, entries: vec![Entry::default(); size] });
        EntryDeck::new(lists.collect(), Grid::new(columns, rows, None)?, seed)
    }

    fn faces(deck: &EntryDeck, count: u64) -> impl Iterator<Item = Face> {
        (1..=count).map(|number| deck.face(FaceNumber(number)))
    }

    fn set_of(face: Face) -> Vec<u16> {
        let mut calls = face.cells().to_vec();
        calls.sort_unstable();
        calls
    }

    /// Lists that allow one set, a few, many, just over 2^128, and far more.
    const SHAPES: [(&[usize], usize, usize); 8] = [
        (&[24], 5, 5),
        (&[26], 5, 5),
        (&[54], 4, 4),
        (&[420], 5, 5),
        (&[10_000], 7, 7),
        (&[3, 4, 3], 3, 3),
        (&[9, 5, 20, 6], 4, 5),
        (&[300; 7], 7, 7),
    ];

    #[test]
    fn every_set_is_dealt_before_any_comes_again_and_no_face_ever_does() {
        for (sizes, sets, capacity) in [(&[8][..], 1, 40_320), (&[4, 3, 5], 120, 8_640)] {
            let deck = try_deck(sizes, 3, 3, 5).unwrap();
            assert_eq!((deck.distinct_sets(), deck.capacity()), (sets, capacity));
            let all: Vec<Face> = faces(&deck, capacity).collect();
            assert_eq!(all.iter().map(Face::cells).collect::<HashSet<_>>().len() as u64, capacity);
            let run = all[7..][..sets as usize].iter().copied().map(set_of);
            assert_eq!(run.collect::<HashSet<_>>().len() as u64, sets);
        }
        let deck = try_deck(&[28], 5, 5, 5).unwrap();
        assert_eq!(faces(&deck, 20_475).map(set_of).collect::<HashSet<_>>().len(), 20_475);
    }

    #[test]
    fn a_face_holds_different_entries_of_the_right_list_and_a_star_on_one() {
        for (sizes, columns, rows) in SHAPES {
            let deck = try_deck(sizes, columns, rows, 1).unwrap();
            for face in faces(&deck, 300).chain([deck.face(FaceNumber(deck.capacity()))]) {
                assert!(set_of(face).windows(2).all(|pair| pair[0] < pair[1]));
                assert_ne!(face.cells()[face.star()], 0);
                for (cell, &call) in face.cells().iter().enumerate() {
                    let list = cell % sizes.len();
                    let first = 1 + sizes[..list].iter().sum::<usize>();
                    let allowed =
                        if Some(cell) == deck.free_cell() { 0..1 } else { first..first + sizes[list] };
                    assert!(allowed.contains(&call.into()), "{sizes:?}: {call} in cell {cell}");
                }
            }
        }
    }

    #[test]
    fn every_entry_is_as_likely_in_every_cell_and_every_cell_as_likely_starred() {
        for (sizes, columns, rows) in SHAPES {
            let deck = try_deck(sizes, columns, rows, 2).unwrap();
            let mut counts = vec![vec![0; deck.entries().len() + 1]; columns * rows];
            let mut stars = vec![0; columns * rows];
            for face in faces(&deck, deck.capacity().min(20_000)) {
                face.cells()
                    .iter()
                    .zip(&mut counts)
                    .for_each(|(&call, counts)| counts[usize::from(call)] += 1);
                stars[face.star()] += 1;
            }
            for pool in &deck.pools {
                let of = |cell: usize| &counts[cell][pool.first_call..][..pool.size];
                for &cell in pool.cells.iter() {
                    assert_uniform(of(cell));
                }
                let anywhere =
                    (0..pool.size).map(|entry| pool.cells.iter().map(|&cell| of(cell)[entry]).sum());
                assert_uniform(&anywhere.collect::<Vec<u32>>());
            }
            deck.free_cell().map(|free| stars.remove(free));
            assert_uniform(&stars);
        }
    }

    #[test]
    fn neighbouring_faces_share_no_more_entries_than_chance() {
        for size in [54, 420, 3_000] {
            let deck = try_deck(&[size], 6, 6, 3).unwrap();
            let all: Vec<Face> = faces(&deck, 5_001).collect();
            let shared =
                |pair: &[Face]| pair[0].cells().iter().filter(|call| pair[1].cells().contains(call)).count();
            let expected = 5_000.0 * 36.0 * 36.0 / size as f64;
            let found = all.windows(2).map(shared).sum::<usize>() as f64;
            assert!((found - expected).abs() < 5.0 * expected.sqrt(), "{size}: {found} for {expected}");
        }
    }

    #[test]
    fn too_few_entries_are_counted() {
        let error = try_deck(&[20], 5, 5, 1).unwrap_err();
        assert_eq!(error.message(), "a 5x5 card needs 24 different entries, but there are only 20");
        assert_eq!(error.hint(), Some("add 4 more, or use `grid` 4x4"));
        assert!(
            try_deck(&[3, 1, 3], 3, 3, 1)
                .unwrap_err()
                .message()
                .starts_with("column 2 of a 3x3 card needs 2")
        );
    }

    #[test]
    fn faces_never_change() {
        let digests = SHAPES.map(|(sizes, columns, rows)| {
            let deck = try_deck(sizes, columns, rows, 42).unwrap();
            let words = |face: Face| [face.cells(), &[face.star() as u16]].concat();
            crc32fast::hash(
                &faces(&deck, 400).flat_map(words).flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
            )
        });
        let frozen =
            [4113344828, 3620622005, 1025801959, 3335270517, 715921446, 3818799671, 2119873196, 2934982865];
        assert_eq!(digests, frozen);
    }
}
