//! Reading faces from a card file, in any order and from any thread.

use std::io::{self, Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::format::{HEADER_SIZE, Header, damaged};
use super::{Face, FaceNumber, Game};
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, grouped};
use crate::files::{Files, ReadSeek};

/// Records read at once: about a page of memory.
const BLOCK: u64 = 128;
/// Blocks kept. A prime, so that the regular strides of cut-and-stack order do not collide.
const KEPT: u64 = 251;

/// An open card file.
pub(crate) struct CardFile {
    path: PathBuf,
    pub(super) header: Header,
    file: Mutex<Box<dyn ReadSeek>>,
    blocks: Vec<Mutex<Block>>,
}

#[derive(Default)]
struct Block {
    index: Option<u64>,
    records: Vec<u8>,
}

impl CardFile {
    /// Checks the header and the file's length. Records are checked as they are read.
    pub(crate) fn open(files: &dyn Files, path: &Path) -> Result<Self> {
        let (deck, length) = Self::open_any_length(files, path)?;
        deck.check_length(length).map_err(|error| error.in_file(path))?;
        Ok(deck)
    }

    /// Opens a file that may be cut short, and gives its length.
    pub(super) fn open_any_length(files: &dyn Files, path: &Path) -> Result<(Self, u64)> {
        let failed = |cause: io::Error| Error::reading(path, cause);
        let mut file = files.open(path).map_err(failed)?;
        let mut bytes = Vec::with_capacity(HEADER_SIZE);
        (&mut file).take(HEADER_SIZE as u64).read_to_end(&mut bytes).map_err(failed)?;
        let header = Header::parse(&bytes).map_err(|error| error.in_file(path))?;
        let length = file.seek(SeekFrom::End(0)).map_err(failed)?;
        let blocks = (0..KEPT).map(|_| Mutex::default()).collect();
        Ok((Self { path: path.to_owned(), header, file: Mutex::new(file), blocks }, length))
    }

    /// How many whole records a file of `length` bytes holds.
    pub(super) fn records_in(&self, length: u64) -> u64 {
        (length.saturating_sub(HEADER_SIZE as u64) / self.header.record_size() as u64).min(self.count())
    }

    pub(super) fn check_length(&self, length: u64) -> Result<()> {
        let expected = self.header.offset(self.count());
        let count = grouped(self.count());
        if length < expected {
            let first = grouped(self.records_in(length) + 1);
            return Err(damaged(format!("the file is cut short at face {first} of {count}")));
        }
        if length > expected {
            let extra = counted(length - expected, "stray byte");
            return Err(damaged(format!("the file has {extra} after its last face, {count}")));
        }
        Ok(())
    }

    pub(crate) fn game(&self) -> Game {
        self.header.game
    }

    pub(crate) fn count(&self) -> u64 {
        self.header.count
    }

    /// 32 hex digits that tell this file's faces from any other's.
    pub(crate) fn fingerprint(&self) -> String {
        self.header.fingerprint()
    }

    pub(crate) fn face(&self, number: FaceNumber) -> Result<Face> {
        if !(1..=self.count()).contains(&number.0) {
            return Err(super::face::no_such_face(number, self.count()).within(self.path.display()));
        }
        let index = (number.0 - 1) / BLOCK;
        let place = (number.0 - 1) % BLOCK;
        let mut block = self.blocks[(index % KEPT) as usize].lock().unwrap_or_else(PoisonError::into_inner);
        if block.index != Some(index) {
            block.index = None;
            self.read_records(index * BLOCK, BLOCK.min(self.count() - index * BLOCK), &mut block.records)?;
            block.index = Some(index);
        }
        let size = self.header.record_size();
        self.header.decode(&block.records[place as usize * size..][..size], number).map_err(|fault| {
            damaged(format!("face {} is damaged: {fault}", grouped(number.0))).within(self.path.display())
        })
    }

    /// Replaces `records` with the `count` that follow the first `skipped`.
    pub(super) fn read_records(&self, skipped: u64, count: u64, records: &mut Vec<u8>) -> Result<()> {
        records.resize(count as usize * self.header.record_size(), 0);
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.header.offset(skipped)))
            .and_then(|_| file.read_exact(records))
            .map_err(|cause| Error::reading(&self.path, cause))
    }
}

impl std::fmt::Debug for CardFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("CardFile").field(&self.path).field(&self.header).finish()
    }
}

#[cfg(test)]
#[cfg(feature = "cli")]
mod tests {
    use rayon::prelude::*;

    use super::*;
    use crate::bingo::deck::Dealer;
    use crate::bingo::deck::write::NewDeck;

    #[test]
    fn faces_read_in_any_order_from_any_thread_are_the_ones_written() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a.deck");
        let count = 2 * BLOCK * KEPT + 5;
        NewDeck { game: Game::Ball80, seed: 1, count, balanced: false }
            .write(crate::files::output::Outputs::default(), &path, drop)
            .unwrap();
        let file = CardFile::open(crate::files::DISK, &path).unwrap();
        let dealer = Dealer::new(Game::Ball80, 1);
        (0..5_000u64).into_par_iter().for_each(|index| {
            let number = FaceNumber(count - index * 7_919 % count);
            assert_eq!(file.face(number), Ok(dealer.face(number)));
        });
        assert!(file.face(FaceNumber(0)).is_err() && file.face(FaceNumber(count + 1)).is_err());
    }
}
