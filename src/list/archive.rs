//! The zip container of a spreadsheet: how far it unpacks, and one part of it.

use std::io::{self, Read, Write};

use flate2::bufread::DeflateDecoder;

use crate::error::{Error, Result};
use crate::phrase::{file_size, grouped};

pub(super) const SIGNATURE: &[u8] = b"PK\x03\x04";
const MAX_UNPACKED_BYTES: u64 = 100_000_000;
const MAX_PARTS: usize = 10_000;

struct Part<'a> {
    name: &'a [u8],
    deflated: bool,
    /// From the part's first byte to the end of the archive, as a header need not give a length.
    data: &'a [u8],
}

/// Everything that looks like a part. The directory is not trusted: it may understate any size.
fn parts(archive: &[u8]) -> impl Iterator<Item = Part<'_>> {
    let starts = archive.windows(4).enumerate().filter(|(_, bytes)| *bytes == SIGNATURE);
    starts.filter_map(|(start, _)| {
        let (header, rest) = archive[start..].split_at_checked(30)?;
        let number = |at: usize| usize::from(u16::from_le_bytes([header[at], header[at + 1]]));
        let (name, rest) = rest.split_at_checked(number(26))?;
        Some(Part { name, deflated: number(8) != 0, data: rest.get(number(28)..)? })
    })
}

/// Inflates at most `budget` bytes into `sink`, and takes the work done from the budget.
/// Returns whether the stream was sound.
fn inflate(data: &[u8], sink: &mut impl Write, budget: &mut u64) -> Result<bool> {
    let mut decoder = DeflateDecoder::new(data);
    let sound = io::copy(&mut decoder.by_ref().take(*budget + 1), sink).is_ok();
    let left = budget.checked_sub(decoder.total_out().max(decoder.total_in()));
    *budget = left.ok_or_else(|| too_large(&file_size(MAX_UNPACKED_BYTES)))?;
    Ok(sound)
}

fn too_large(limit: &str) -> Error {
    Error::new(format!("it unpacks to more than the limit of {limit}"))
        .with_hint("save the sheet with the entries as CSV")
}

/// Refuses an archive that unpacks to more than the limit, without keeping any of it.
pub(super) fn check_size(archive: &[u8]) -> Result<()> {
    let mut budget = MAX_UNPACKED_BYTES;
    for (index, part) in parts(archive).enumerate() {
        if index == MAX_PARTS {
            return Err(too_large(&format!("{} parts", grouped(MAX_PARTS as u64))));
        }
        inflate(part.data, &mut io::sink(), &mut budget)?;
    }
    Ok(())
}

pub(super) fn has_part(archive: &[u8], name: &str) -> bool {
    parts(archive).any(|part| part.name == name.as_bytes())
}

/// The part called `name`, if it is whole. One that is stored runs on to the end of the archive.
pub(super) fn unpack(archive: &[u8], name: &str) -> Result<Option<Vec<u8>>> {
    match parts(archive).find(|part| part.name == name.as_bytes()) {
        Some(part) if part.deflated => {
            let mut bytes = Vec::new();
            Ok(inflate(part.data, &mut bytes, &mut { MAX_UNPACKED_BYTES })?.then_some(bytes))
        }
        stored => Ok(stored.map(|part| part.data.to_vec())),
    }
}
