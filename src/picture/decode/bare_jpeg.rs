//! A JPEG's own scans, with only the segments that decoding needs.

use super::jpeg::{END, next_segment};

const START: [u8; 2] = [0xFF, 0xD8];
const HUFFMAN_TABLES: u8 = 0xC4;
const SCAN: u8 = 0xDA;
const QUANTIZATION_TABLES: u8 = 0xDB;
const RESTART_INTERVAL: u8 = 0xDD;
/// The length of the part of a JFIF or Adobe segment that says how colours are stored.
const COLOR_FIELDS: usize = 12;

/// `bytes`, a whole JPEG whose data stops at its last block, without EXIF, XMP, IPTC, profiles,
/// comments, thumbnails or trailing data. `None` if some PDF viewer might read it otherwise than we do.
pub(super) fn without_metadata(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut bare = Vec::with_capacity(bytes.len());
    bare.extend(START);
    let mut seen = [false; 256];
    let mut rest = bytes;
    while let Some((marker, body)) = next_segment(&mut rest) {
        seen[usize::from(marker)] = true;
        match marker {
            0xC0..=0xC2 => {
                // Decoders disagree on channels that are named R, G and B.
                let &[8, _, _, _, _, 1 | 3, first_name, ..] = body else { return None };
                if first_name == b'R' {
                    return None;
                }
                add_segment(&mut bare, marker, body);
            }
            HUFFMAN_TABLES | QUANTIZATION_TABLES | RESTART_INTERVAL => add_segment(&mut bare, marker, body),
            // The two zeros are the size of its thumbnail.
            0xE0 if body.starts_with(b"JFIF\0") => {
                add_segment(&mut bare, marker, &[body.get(..COLOR_FIELDS)?, &[0, 0]].concat())
            }
            0xEE if body.starts_with(b"Adobe") => add_segment(&mut bare, marker, body.get(..COLOR_FIELDS)?),
            0xE0..=0xEF | 0xFE => {}
            // A frame of motion JPEG leaves its tables out.
            SCAN if seen[usize::from(HUFFMAN_TABLES)] && seen[usize::from(QUANTIZATION_TABLES)] => {
                add_segment(&mut bare, marker, body);
                let is_marker =
                    |&at: &usize| !matches!(rest.get(at + 1), None | Some(0x00 | 0xD0..=0xD7 | 0xFF));
                let end = memchr::memchr_iter(0xFF, rest).find(is_marker).unwrap_or(rest.len());
                let (data, after) = rest.split_at(end);
                bare.extend_from_slice(data);
                rest = after;
            }
            0xD9 => break,
            _ => return None,
        }
    }
    bare.extend(END);
    Some(bare)
}

fn add_segment(jpeg: &mut Vec<u8>, marker: u8, body: &[u8]) {
    jpeg.extend([0xFF, marker]);
    jpeg.extend((body.len() as u16 + 2).to_be_bytes());
    jpeg.extend_from_slice(body);
}
