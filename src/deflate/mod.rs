//! The parts of a deflate encoder (RFC 1951), for data whose shape is known beforehand.
//!
//! A general compressor spends most of its time searching for matches and choosing codes. The
//! back ends know where their repeats are, and use one [`Code`] for a whole run.

mod bits;
mod code;
mod matcher;
mod phrases;

pub(crate) use bits::{BitWriter, Bits};
pub(crate) use code::{Code, Histogram, MAX_MATCH, MIN_MATCH};
pub(crate) use matcher::pack;
pub(crate) use phrases::{Phrase, PhrasePacker, Phrases};

/// How far back a match may reach.
const WINDOW: usize = 32_768;
pub(crate) const ADLER_MODULUS: u64 = 65_521;

#[cfg(test)]
pub(crate) fn inflate(packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut flate2::read::ZlibDecoder::new(packed), &mut bytes).unwrap();
    bytes
}
