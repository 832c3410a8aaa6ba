//! Reads faces from other files: the classic card file, and CSV.

mod classic;
mod imported;
mod names;
mod table;

use super::format::{MAGIC, MAX_FACES};
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, Message, message};
use crate::base::wording::{counted, grouped};
use crate::files::encoding::{Decoding, Text};
pub(crate) use imported::{Imported, Repairs};

/// The largest file that is imported: two million 75-ball faces as CSV.
pub(crate) const MAX_IMPORT_BYTES: u64 = 250_000_000;

impl Imported {
    /// Reads a source of either kind, whatever its file is called.
    pub(crate) fn parse(bytes: &[u8], decoding: &Decoding, repairs: Repairs) -> Result<Self> {
        if bytes.starts_with(MAGIC) {
            return Err(Error::new("this is a dauber card file already")
                .with_hint(message!("print from it with {deck}", deck)));
        }
        let start = decoding.decode(&bytes[..bytes.len().min(1 << 16)]).text;
        let (mut imported, invalid) = match (classic::Layout::find(bytes), table::Heading::find(&start)) {
            (_, Some(heading)) => {
                let Text { text, doubt } = decoding.decode(bytes);
                let (mut imported, invalid) = table::read(&text, heading, repairs)?;
                imported.warnings.extend(doubt);
                (imported, invalid)
            }
            (Some(layout), None) => classic::read(bytes, layout),
            (None, None) => return Err(names::bare_tickets(&start).unwrap_or_else(|| unrecognised(bytes))),
        };
        if invalid.count > 0 {
            let faces = counted(invalid.count, "face");
            if !repairs.skip_invalid || imported.faces.is_empty() {
                let skip = if imported.faces.is_empty() {
                    Message::default()
                } else {
                    message!(", or leave them out with {skip_invalid}", skip_invalid)
                };
                return Err(Error::new(format!(
                    "{faces} cannot be imported as {}-ball:{invalid}",
                    imported.game
                ))
                .with_hint(message!("correct them or find a whole copy of the file{skip}", skip = skip)));
            }
            let warning = Error::new(format!("left out {faces}:{invalid}"));
            imported.warnings.push(warning.with_hint("the faces after each gap now have lower numbers"));
        }
        if !(1..=MAX_FACES).contains(&imported.count()) {
            return Err(Error::new(format!("it holds {}", counted(imported.count(), "face")))
                .with_hint(format!("a card file takes from 1 to {}", grouped(MAX_FACES))));
        }
        let starless = imported.faces.iter().filter(|face| face.star.is_none()).count() as u64;
        if starless > 0 {
            imported.format += &format!("; stars were chosen for {}", counted(starless, "face"));
        }
        Ok(imported)
    }

    pub(crate) fn count(&self) -> u64 {
        self.faces.len() as u64
    }
}

fn unrecognised(bytes: &[u8]) -> Error {
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xD0\xCF\x11\xE0") {
        return Error::new("this is a workbook or an archive").with_hint("save the sheet of faces as CSV");
    }
    let message = match bytes.len() {
        0 => "the file is empty",
        _ => "no faces were found: it has neither classic records nor CSV columns named like r1c1 or B1",
    };
    Error::new(message).with_hint(message!(
        "import CSV as {listing} writes it, or a classic file: \
         128 bytes of header, then 24 or 25 for each face",
        listing = Mention::FaceListing
    ))
}
