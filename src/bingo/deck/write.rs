//! Writing card files, a batch of records at a time.

use std::io::{Seek, Write};
use std::path::Path;

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::balanced::Balancer;
use super::format::{HEADER_SIZE, Header, MAX_FACES, Origin};
use super::import::Imported;
use super::{Dealer, FACE_ALGORITHM, Face, FaceNumber, Game};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::grouped;
use crate::files::output::{Outputs, Stored};

const BATCH: u64 = 16_384;

/// A card file to be made from a seed.
#[derive(Debug, Clone, Copy)]
pub(crate) struct NewDeck {
    pub(crate) game: Game,
    pub(crate) seed: u64,
    pub(crate) count: u64,
    pub(crate) balanced: bool,
}

/// A card file that was written.
pub(crate) struct Saved {
    pub(crate) bytes: u64,
    pub(crate) fingerprint: String,
}

impl NewDeck {
    /// Adds the file to `outputs`, and commits them. `progress` is told how many faces each batch added.
    pub(crate) fn write(self, outputs: Outputs, path: &Path, progress: impl Fn(u64)) -> Result<Saved> {
        let Self { game, seed, count, balanced } = self;
        let dealer = Dealer::new(game, seed);
        let most = dealer.capacity().min(MAX_FACES);
        if !(1..=most).contains(&count) {
            let message = if count == 0 {
                "a card file needs at least one face".to_owned()
            } else if most == MAX_FACES {
                let exist = grouped(dealer.capacity());
                format!("a card file holds at most {} of the {exist} {game}-ball faces", grouped(most))
            } else {
                format!("{} faces were asked for, but {game}-ball has {}", grouped(count), grouped(most))
            };
            return Err(Error::new(message).with_hint(message!(
                "give {cards} from 1 to {most}",
                cards,
                most = grouped(most)
            )));
        }
        let origin = if balanced { Origin::Balanced } else { Origin::Dealt };
        let header = Header { game, origin, count, seed, algorithm: FACE_ALGORITHM, digest: [0; 32] };
        if !balanced {
            return write(outputs, path, header, progress, in_parallel(|number| dealer.face(number)));
        }
        let mut balancer = Balancer::new(game, seed, count);
        write(outputs, path, header, progress, |header, first, records| {
            for (record, number) in records.chunks_mut(header.record_size()).zip(first..) {
                header.encode(&balancer.next_face(), FaceNumber(number), record);
            }
        })
    }
}

impl Imported {
    pub(crate) fn write(&self, outputs: Outputs, path: &Path, progress: impl Fn(u64)) -> Result<Saved> {
        // The faces seed their own missing stars, so the same faces always give the same file.
        let mut hash = Sha256::new();
        for face in self.faces.iter() {
            hash.update(face.cells);
        }
        let seed = hash.finalize()[..8].iter().fold(0, |seed, &byte| seed << 8 | u64::from(byte));
        let game = self.game;
        let count = self.count();
        let origin = Origin::Imported;
        let dealer = Dealer::new(game, seed);
        let face = |number: FaceNumber| {
            let stored = &self.faces[number.0 as usize - 1];
            let mut face = stored.face(game);
            match stored.star {
                Some(cell) => face.set_star(cell.into()),
                None => dealer.place_star(&mut face, number),
            }
            face
        };
        let header = Header { game, origin, count, seed, algorithm: FACE_ALGORITHM, digest: [0; 32] };
        write(outputs, path, header, progress, in_parallel(face))
    }
}

fn in_parallel(face: impl Fn(FaceNumber) -> Face + Sync) -> impl FnMut(&Header, u64, &mut [u8]) {
    move |header, first, records| {
        records.par_chunks_mut(header.record_size()).with_min_len(512).enumerate().for_each(
            |(index, record)| {
                let number = FaceNumber(first + index as u64);
                header.encode(&face(number), number, record);
            },
        );
    }
}

/// `fill` encodes the records that start at a face number.
fn write(
    outputs: Outputs,
    path: &Path,
    mut header: Header,
    progress: impl Fn(u64),
    mut fill: impl FnMut(&Header, u64, &mut [u8]),
) -> Result<Saved> {
    outputs.store(path, Stored::CardFile, |output| {
        // The header holds a hash of the records, so it is written last.
        output.write_all(&[0; HEADER_SIZE])?;
        let mut hash = Sha256::new();
        let mut records = Vec::new();
        for done in (0..header.count).step_by(BATCH as usize) {
            let count = BATCH.min(header.count - done);
            records.resize(count as usize * header.record_size(), 0);
            fill(&header, done + 1, &mut records);
            hash.update(&records);
            output.write_all(&records)?;
            progress(count);
        }
        header.digest = hash.finalize().into();
        output.rewind()?;
        output.write_all(&header.to_bytes())
    })?;
    outputs.commit()?;
    Ok(Saved { bytes: header.offset(header.count), fingerprint: header.fingerprint() })
}
