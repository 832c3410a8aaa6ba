//! The parts of a deflate encoder (RFC 1951), for data whose shape is known beforehand.
//!
//! A general compressor spends most of its time searching for matches and choosing codes. The
//! back ends know where their repeats are, and seldom choose a new [`Code`].

mod adler;
mod bits;
mod code;
mod known_strings;
mod matcher;
mod zero_runs;

pub(crate) use adler::Adler;
pub(crate) use bits::{ADLER_MODULUS, BitWriter, Bits, Room};
pub(crate) use code::{Code, Histogram, MAX_MATCH, MIN_MATCH};
pub(crate) use known_strings::{Pair, Phrase, PhrasePacker, Phrases};
pub(crate) use matcher::{LastCode, pack};
pub(crate) use zero_runs::{STREAM_START, ZeroRunPacker, end_stream};

#[cfg(test)]
pub(crate) fn inflate(packed: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    std::io::Read::read_to_end(&mut flate2::read::ZlibDecoder::new(packed), &mut bytes).unwrap();
    bytes
}
