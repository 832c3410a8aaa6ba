//! Reading users' files: bounded in size, and as text in whatever encoding they were saved.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::error::{Error, Result};
use crate::phrase::file_size;

/// Reads a whole file, refusing one of more than `limit` bytes. `what` names it: "a job file".
pub(crate) fn read_file(path: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    let file = File::open(path).map_err(|cause| Error::reading(path, &cause))?;
    if file.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() > limit) {
        return Err(too_large(path, limit, what));
    }
    read_stream(file, path, limit, what)
}

/// Reads a stream to its end, under the same limit as [`read_file`].
pub(crate) fn read_stream(stream: impl Read, name: &Path, limit: u64, what: &str) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit + 1).read_to_end(&mut bytes).map_err(|cause| Error::reading(name, &cause))?;
    if bytes.len() as u64 > limit {
        return Err(too_large(name, limit, what));
    }
    Ok(bytes)
}

fn too_large(path: &Path, limit: u64, what: &str) -> Error {
    Error::new(format!("{} is over the limit of {} for {what}", path.display(), file_size(limit)))
        .with_hint("check that it is the right file, or make it smaller")
}

/// Decodes text saved as UTF-8, UTF-16 or a legacy code page. Lines end in `\n`.
pub(crate) fn decode_text(bytes: &[u8]) -> String {
    let encoding = match encoding_rs::Encoding::for_bom(bytes) {
        Some((encoding, _)) => encoding,
        None => guess_encoding(bytes),
    };
    encoding.decode(bytes).0.replace("\r\n", "\n").replace('\r', "\n")
}

fn guess_encoding(bytes: &[u8]) -> &'static encoding_rs::Encoding {
    // Text in any other encoding holds no zero bytes; in UTF-16 every space and line end has one.
    let zeros = |first: usize| bytes.iter().skip(first).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    if bytes.len().is_multiple_of(2) && even.max(odd) * 64 > bytes.len() {
        return if odd > even { encoding_rs::UTF_16LE } else { encoding_rs::UTF_16BE };
    }
    if std::str::from_utf8(bytes).is_ok() {
        return encoding_rs::UTF_8;
    }
    let mut detector = chardetng::EncodingDetector::new(chardetng::Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, chardetng::Utf8Detection::Deny)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_reads_the_same_however_it_was_saved() {
        let utf16: Vec<u8> = "café crème\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let marked = [&[0xFF, 0xFE], &utf16[..]].concat();
        for saved in [&utf16[..], &marked, "\u{feff}café crème\n".as_bytes(), b"caf\xE9 cr\xE8me\r"] {
            assert_eq!(decode_text(saved), "café crème\n");
        }
    }

    #[test]
    fn an_endless_stream_is_refused() {
        let error = read_stream(std::io::repeat(1), Path::new("in"), 1_000, "a list").unwrap_err();
        assert_eq!(error.message(), "in is over the limit of 1 kB for a list");
    }
}
