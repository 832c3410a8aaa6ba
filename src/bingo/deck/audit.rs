//! Reads a whole card file and reports on its health and its fairness.

use std::path::Path;

use rayon::slice::ParallelSliceMut;
use serde::Serialize;
use sha2::{Digest, Sha256};

use super::faults::Faults;
use super::format::{Origin, VERSION, damaged};
use super::import::Imported;
use super::lines::Lines;
use super::strips::STRIP;
use super::{CardFile, Face, FaceNumber, Game};
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, grouped};
use crate::files::Files;

/// The statistics cover the valid faces.
#[derive(Debug, Serialize)]
pub(crate) struct Audit {
    pub(crate) version: u16,
    pub(crate) game: u16,
    pub(crate) count: u64,
    pub(crate) origin: Origin,
    pub(crate) seed: Option<u64>,
    pub(crate) fingerprint: String,
    pub(crate) bytes: u64,
    pub(crate) valid_faces: u64,
    pub(crate) invalid: Faults,
    /// Faces that hold the same set as an earlier one.
    pub(crate) duplicates: Faults,
    /// In 90-ball, the first face of each group of six that does not hold every ball once.
    pub(crate) broken_strips: Faults,
    pub(crate) columns: Vec<ColumnUse>,
    pub(crate) shared_lines: SharedLines,
    /// Why the file should not be printed from.
    #[serde(skip)]
    pub(crate) damage: Option<Error>,
}

/// How often the balls of a column appear.
#[derive(Debug, Serialize)]
pub(crate) struct ColumnUse {
    pub(crate) first: u16,
    pub(crate) last: u16,
    pub(crate) least: u64,
    pub(crate) most: u64,
    pub(crate) counts: Vec<u64>,
}

#[derive(Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct SharedLines {
    /// Faces with a line that another face has too.
    pub(crate) faces: u64,
    /// The same, leaving out columns, of which there are too few to go round a large deck.
    pub(crate) faces_by_row_or_diagonal: u64,
    /// Pairs of faces with a line in common, once for each such line.
    pub(crate) pairs: u64,
    /// The most faces that have any one line.
    pub(crate) most_on_one_line: u32,
}

/// A bit for each ball on the face.
pub(super) fn ball_set(face: &Face) -> u128 {
    face.cells().iter().fold(0, |set, ball| set | 1 << ball) & !1
}

impl Audit {
    /// Fails only if the header cannot be read: other damage is part of the result.
    pub(crate) fn of(files: &dyn Files, path: &Path) -> Result<Self> {
        let (file, bytes) = CardFile::open_any_length(files, path)?;
        let header = &file.header;
        let present = file.records_in(bytes);
        let lines = Lines::new(header.game);
        let mut line_uses = vec![0u32; lines.count()];
        let mut ball_uses = [0; 91];
        let mut invalid = Faults::default();
        let mut sets = Vec::new();
        let digest = each_record(&file, present, |number, face| match face {
            Ok(face) => {
                lines.each(&face, |line| line_uses[line] += 1);
                for &ball in face.cells().iter() {
                    ball_uses[usize::from(ball)] += 1;
                }
                sets.push(Entry::new(ball_set(&face), number));
            }
            Err(fault) => invalid.add(number, fault),
        })?;
        let damage = if invalid.count > 0 {
            Some(damaged(format!("{} cannot be used:{invalid}", counted(invalid.count, "damaged face"))))
        } else {
            let altered = || damaged("the faces do not match the fingerprint in the header");
            file.check_length(bytes).err().or_else(|| (digest != header.digest).then(altered))
        };
        let valid_faces = sets.len() as u64;
        let (duplicates, broken_strips) = flaws(header.game, sets);
        Ok(Self {
            version: VERSION,
            game: header.game.balls(),
            count: header.count,
            origin: header.origin,
            seed: (header.origin != Origin::Imported).then_some(header.seed),
            fingerprint: file.fingerprint(),
            bytes,
            valid_faces,
            invalid,
            broken_strips,
            duplicates,
            columns: (0..header.game.columns())
                .map(|column| column_use(header.game, column, &ball_uses))
                .collect(),
            shared_lines: shared_lines(&file, present, &lines, &line_uses)?,
            damage: damage.map(|error| error.within(path.display())),
        })
    }
}

/// Visits the first `count` records in order, and gives their hash.
fn each_record(file: &CardFile, count: u64, mut visit: impl FnMut(u64, Result<Face>)) -> Result<[u8; 32]> {
    const BATCH: u64 = 4_096;
    let mut hash = Sha256::new();
    let mut records = Vec::new();
    for done in (0..count).step_by(BATCH as usize) {
        file.read_records(done, BATCH.min(count - done), &mut records)?;
        hash.update(&records);
        for (record, number) in records.chunks(file.header.record_size()).zip(done + 1..) {
            visit(number, file.header.decode(record, FaceNumber(number)));
        }
    }
    Ok(hash.finalize().into())
}

/// A face's set of balls and its number in one word, which sorts by set.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Entry(u128);

impl Entry {
    fn new(set: u128, number: u64) -> Self {
        Self(set << 32 | u128::from(number))
    }

    fn set(self) -> u128 {
        self.0 >> 32
    }

    fn number(self) -> u64 {
        u64::from(self.0 as u32)
    }
}

impl Imported {
    /// The duplicate faces and the broken strips.
    pub(crate) fn flaws(&self) -> (Faults, Faults) {
        let sets = self
            .faces
            .iter()
            .zip(1..)
            .map(|(stored, number)| Entry::new(ball_set(&stored.face(self.game)), number));
        flaws(self.game, sets.collect())
    }
}

fn flaws(game: Game, sets: Vec<Entry>) -> (Faults, Faults) {
    let broken = if game == Game::Ball90 { broken_strips(&sets) } else { Faults::default() };
    (duplicates(sets), broken)
}

fn duplicates(mut sets: Vec<Entry>) -> Faults {
    sets.par_sort_unstable();
    let groups = sets.chunk_by(|a, b| a.set() == b.set());
    let mut repeats: Vec<(u64, u64)> =
        groups.flat_map(|group| group[1..].iter().map(|entry| (entry.number(), group[0].number()))).collect();
    repeats.sort_unstable();
    let mut faults = Faults::default();
    for (number, first) in repeats {
        faults.add(number, format_args!("the same numbers as face {}", grouped(first)));
    }
    faults
}

fn broken_strips(sets: &[Entry]) -> Faults {
    let strip = |entry: &Entry| (entry.number() - 1) / STRIP as u64;
    let mut faults = Faults::default();
    for tickets in sets.chunk_by(|a, b| strip(a) == strip(b)) {
        let balls = tickets.iter().fold(0, |balls, entry| balls | entry.set());
        if balls.count_ones() as usize != 15 * tickets.len() {
            faults.add(strip(&tickets[0]) * STRIP as u64 + 1, "its strip holds a number twice");
        }
    }
    faults
}

fn column_use(game: Game, column: usize, uses: &[u64]) -> ColumnUse {
    let (first, last) = game.column_range(column).into_inner();
    let counts = uses[first.into()..=last.into()].to_vec();
    let (least, most) = counts.iter().fold((u64::MAX, 0), |(least, most), &n| (least.min(n), most.max(n)));
    ColumnUse { first, last, least, most, counts }
}

fn shared_lines(file: &CardFile, count: u64, lines: &Lines, uses: &[u32]) -> Result<SharedLines> {
    let mut shared = SharedLines::default();
    let crossing_count = lines.crossing_count();
    let mut sharers = 0;
    each_record(file, count, |_, face| {
        let Ok(face) = face else { return };
        let mut any = false;
        let mut crossing = false;
        lines.each(&face, |line| {
            any |= uses[line] > 1;
            crossing |= uses[line] > 1 && line < crossing_count;
            sharers += u64::from(uses[line].saturating_sub(1));
            shared.most_on_one_line = shared.most_on_one_line.max(uses[line]);
        });
        shared.faces += u64::from(any);
        shared.faces_by_row_or_diagonal += u64::from(crossing);
    })?;
    // Each pair was met from both of its ends.
    shared.pairs = sharers / 2;
    Ok(shared)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::bingo::deck::Dealer;
    use crate::bingo::deck::write::NewDeck;
    use crate::files::DISK;

    /// Each line of a face as a set of balls, and whether it is a row or diagonal.
    fn plain_lines(game: Game, face: &Face) -> Vec<(u128, bool)> {
        let (columns, rows) = (game.columns(), game.rows());
        let line = |first: usize, step: usize, length: usize| {
            (0..length).fold(0u128, |set, index| set | 1 << face.cells()[first + index * step]) & !1
        };
        let mut lines: Vec<_> = (0..rows).map(|row| (line(row * columns, 1, columns), true)).collect();
        if game != Game::Ball90 {
            lines.extend([(line(0, columns + 1, rows), true), (line(columns - 1, columns - 1, rows), true)]);
            lines.extend((0..columns).map(|column| (line(column, columns, rows), false)));
        }
        lines
    }

    #[test]
    fn shared_lines_agree_with_a_plain_count() {
        let folder = tempfile::tempdir().unwrap();
        for (game, count) in Game::ALL.into_iter().zip([400, 6_000, 300, 30]) {
            let path = folder.path().join("a.deck");
            NewDeck { game, seed: 4, count, balanced: false }
                .write(crate::files::output::Outputs::default(), &path, drop)
                .unwrap();
            let dealer = Dealer::new(game, 4);
            let faces: Vec<_> = (1..=count).map(|n| plain_lines(game, &dealer.face(FaceNumber(n)))).collect();
            let mut uses: HashMap<u128, u64> = HashMap::new();
            for line in faces.iter().flatten() {
                *uses.entry(line.0).or_default() += 1;
            }
            let sharing = |columns_too: bool| {
                let shares = |line: &(u128, bool)| uses[&line.0] > 1 && (line.1 || columns_too);
                faces.iter().filter(|lines| lines.iter().any(shares)).count() as u64
            };
            let expected = SharedLines {
                faces: sharing(true),
                faces_by_row_or_diagonal: sharing(false),
                pairs: uses.values().map(|uses| uses * (uses - 1) / 2).sum(),
                most_on_one_line: *uses.values().max().unwrap() as u32,
            };
            assert!((1..count).contains(&expected.faces), "the case must tell faces apart");
            assert_eq!(Audit::of(DISK, &path).unwrap().shared_lines, expected);
        }
    }

    #[test]
    fn a_change_to_any_byte_of_a_file_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.deck");
        NewDeck { game: Game::Ball30, seed: 1, count: 3, balanced: false }
            .write(crate::files::output::Outputs::default(), &path, drop)
            .unwrap();
        let whole = std::fs::read(&path).unwrap();
        for place in 0..whole.len() {
            let mut changed = whole.clone();
            changed[place] ^= 1;
            std::fs::write(&path, changed).unwrap();
            let read = CardFile::open(DISK, &path)
                .and_then(|file| (1..=3).try_for_each(|n| file.face(FaceNumber(n)).map(drop)));
            let message = read.unwrap_err().to_string();
            assert!(
                place < 128 || message.contains(&format!("face {} is", (place - 128) / 14 + 1)),
                "{message}"
            );
            assert!(Audit::of(DISK, &path).map_or(true, |audit| audit.damage.is_some()));
        }
    }
}
