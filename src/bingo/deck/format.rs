//! The bytes of a card file: a 128-byte header, then one fixed-size record for each face.
//!
//! docs/card-files.md gives the layout. It is kept for ever; a change needs a new version.

use super::{Face, FaceNumber, Game};
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, Message, message};

pub(super) const HEADER_SIZE: usize = 128;
pub(super) const MAGIC: &[u8; 8] = crate::files::output::CARD_FILE_MAGIC;
pub(super) const VERSION: u16 = 1;
/// The most faces that a file may hold, which keeps an audit within memory.
pub(super) const MAX_FACES: u64 = 20_000_000;

/// Where the faces of a file came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Origin {
    Dealt,
    Balanced,
    Imported,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Header {
    pub(super) game: Game,
    pub(super) origin: Origin,
    pub(super) count: u64,
    /// The seed of the faces, or a hash of imported ones. Each record's checksum includes it.
    pub(super) seed: u64,
    pub(super) algorithm: u32,
    /// SHA-256 of all records.
    pub(super) digest: [u8; 32],
}

pub(super) fn damaged(what: impl Into<Message>) -> Error {
    Error::new(what)
        .in_content()
        .with_hint("restore the file from a copy, or make it again from its seed or source")
}

impl Header {
    pub(super) fn to_bytes(&self) -> [u8; HEADER_SIZE] {
        let fields: [&[u8]; 10] = [
            MAGIC,
            &VERSION.to_le_bytes(),
            &self.game.balls().to_le_bytes(),
            &(self.record_size() as u16).to_le_bytes(),
            &(self.origin as u16).to_le_bytes(),
            &self.count.to_le_bytes(),
            &self.seed.to_le_bytes(),
            &self.digest,
            &self.algorithm.to_le_bytes(),
            &[0; 56],
        ];
        let fields = fields.concat();
        let mut bytes = [0; HEADER_SIZE];
        bytes[..124].copy_from_slice(&fields);
        bytes[124..].copy_from_slice(&crc32fast::hash(&fields).to_le_bytes());
        bytes
    }

    /// Reads the header from the first bytes of a file.
    pub(super) fn parse(bytes: &[u8]) -> Result<Self> {
        if !bytes.starts_with(MAGIC) {
            return Err(Error::new("this is not a dauber card file").with_hint(message!(
                "convert a classic card file or a CSV with {tool}",
                tool = Mention::DeckImport
            )));
        }
        let Some(bytes) = bytes.first_chunk::<HEADER_SIZE>() else {
            return Err(damaged("the file is cut short inside its header"));
        };
        let number = |start: usize, size: usize| {
            bytes[start..start + size].iter().rfold(0, |number, &byte| number << 8 | u64::from(byte))
        };
        let broken = || damaged("the header is damaged");
        if number(124, 4) != u64::from(crc32fast::hash(&bytes[..124])) {
            return Err(broken());
        }
        if number(8, 2) > u64::from(VERSION) {
            let message = format!("the file is of version {}, and this dauber reads {VERSION}", number(8, 2));
            return Err(Error::new(message).with_hint("use a newer dauber"));
        }
        let game = Game::ALL.into_iter().find(|game| number(10, 2) == u64::from(game.balls()));
        let origin = [Origin::Dealt, Origin::Balanced, Origin::Imported].get(number(14, 2) as usize).copied();
        let header = Self {
            game: game.ok_or_else(broken)?,
            origin: origin.ok_or_else(broken)?,
            count: number(16, 8),
            seed: number(24, 8),
            digest: std::array::from_fn(|index| bytes[32 + index]),
            algorithm: number(64, 4) as u32,
        };
        if header.to_bytes() != *bytes || !(1..=MAX_FACES).contains(&header.count) {
            return Err(broken());
        }
        Ok(header)
    }

    /// 32 hex digits that tell these faces from any others.
    pub(super) fn fingerprint(&self) -> String {
        self.digest[..16].iter().map(|byte| format!("{byte:02x}")).collect()
    }

    /// A byte for each cell, one for the star, and four of checksum.
    pub(super) fn record_size(&self) -> usize {
        self.game.cell_count() + 5
    }

    /// Where the record after `faces` others starts.
    pub(super) fn offset(&self, faces: u64) -> u64 {
        HEADER_SIZE as u64 + faces * self.record_size() as u64
    }

    #[cfg(feature = "cli")]
    pub(super) fn encode(&self, face: &Face, number: FaceNumber, record: &mut [u8]) {
        let (body, sum) = record.split_at_mut(self.game.cell_count() + 1);
        for (byte, &cell) in body.iter_mut().zip(face.cells()) {
            *byte = cell as u8;
        }
        body[self.game.cell_count()] = face.star() as u8;
        sum.copy_from_slice(&self.checksum(number, body));
    }

    pub(super) fn decode(&self, record: &[u8], number: FaceNumber) -> Result<Face> {
        let (body, sum) = record.split_at(self.game.cell_count() + 1);
        if sum != self.checksum(number, body) {
            return Err(Error::new("its checksum does not match"));
        }
        let mut face = Face::blank(self.game.columns(), self.game.rows());
        for (cell, &byte) in face.cells_mut().iter_mut().zip(body) {
            *cell = byte.into();
        }
        face.set_star(body[self.game.cell_count()].into());
        self.game.check(&face)?;
        if face.cells().get(face.star()).is_none_or(|&number| number == 0) {
            return Err(Error::new("its star is on no number"));
        }
        Ok(face)
    }

    /// It covers the seed and the face number, so a record moved here from elsewhere fails too.
    fn checksum(&self, number: FaceNumber, body: &[u8]) -> [u8; 4] {
        let mut bytes = [0; 48];
        bytes[..8].copy_from_slice(&self.seed.to_le_bytes());
        bytes[8..16].copy_from_slice(&number.0.to_le_bytes());
        bytes[16..][..body.len()].copy_from_slice(body);
        crc32fast::hash(&bytes[..16 + body.len()]).to_le_bytes()
    }
}
