//! The file's structure: numbered objects in any order, then the cross-reference table.
//!
//! `pdf_writer::Pdf` holds a whole file in memory. This keeps five bytes for each object.

use std::io::{self, Write};
use std::path::Path;

use pdf_writer::{Chunk, Ref};

use super::ops::COMPACT;
use super::tokens::Tokens;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::{file_size, grouped};

const HEADER: &[u8; 15] = b"%PDF-1.7\n%\x80\x80\x80\x80\n";
/// PDF/X-4 allows nothing later.
const PRESS_HEADER: &[u8; 15] = b"%PDF-1.6\n%\x80\x80\x80\x80\n";
const BATCH: usize = 32 << 10;

/// What a file may hold.
#[derive(Debug, Clone, Copy)]
pub(super) struct Limits {
    pub(super) objects: u64,
    pub(super) bytes: u64,
}

impl Limits {
    /// As many objects as a viewer must accept, and as many bytes as the table has digits for.
    pub(super) const PDF: Self = Self { objects: 8_388_607, bytes: 9_999_999_999 };
}

pub(super) struct FileWriter<'a> {
    out: &'a mut (dyn Write + Send),
    /// What errors call the file.
    name: &'a Path,
    limits: Limits,
    pub(super) is_for_press: bool,
    /// The colour space that stands for RGB, if the file tags its colours.
    pub(super) srgb: Option<Ref>,
    /// The objects that have not gone out yet: those in `tokens`, and then those in `chunk`.
    tokens: Tokens,
    chunk: Chunk,
    /// The bytes before them.
    written: u64,
    /// Where each object starts, by number from 1.
    offsets: Vec<[u8; 5]>,
    checksum: crc32fast::Hasher,
}

impl<'a> FileWriter<'a> {
    pub(super) fn new(out: &'a mut (dyn Write + Send), name: &'a Path, limits: Limits) -> Self {
        Self {
            out,
            name,
            limits,
            is_for_press: false,
            srgb: None,
            tokens: Tokens(Vec::with_capacity(2 * BATCH)),
            chunk: Chunk::with_settings(COMPACT),
            written: HEADER.len() as u64,
            offsets: Vec::new(),
            checksum: crc32fast::Hasher::new(),
        }
    }

    /// A new object number. Each must be given to [`Self::object`] once before the end.
    pub(super) fn number(&mut self) -> Ref {
        self.offsets.push([0; 5]);
        Ref::new(self.offsets.len() as i32)
    }

    /// Where to write the object `id`, and no other.
    pub(super) fn object(&mut self, id: Ref) -> &mut Chunk {
        let [a, b, c, d, e, ..] = (self.written + self.unsent() as u64).to_le_bytes();
        self.offsets[id.get() as usize - 1] = [a, b, c, d, e];
        &mut self.chunk
    }

    /// Writes a new object whose inside `write` gives, for the kinds that every page has.
    pub(super) fn add(&mut self, write: impl FnOnce(&mut Tokens)) -> Ref {
        let id = self.number();
        if self.object(id).len() > 0 {
            let chunk = std::mem::replace(&mut self.chunk, Chunk::with_settings(COMPACT));
            self.tokens.0.extend_from_slice(chunk.as_bytes());
        }
        write(self.tokens.integer(id.get().into()).text(" 0 obj\n"));
        self.tokens.text("\nendobj\n");
        id
    }

    fn unsent(&self) -> usize {
        self.tokens.0.len() + self.chunk.len()
    }

    /// Fails if the file cannot take `more` objects.
    pub(super) fn check_room(&self, more: u64) -> Result<()> {
        let limit = if more.saturating_add(self.offsets.len() as u64) > self.limits.objects {
            format!("{} objects", grouped(self.limits.objects))
        } else if self.written + self.unsent() as u64 > self.limits.bytes {
            file_size(self.limits.bytes)
        } else {
            return Ok(());
        };
        Err(Error::new(format!("{} would be over a PDF's limit of {limit}", self.name.display()))
            .of_kind(ErrorKind::TooLarge)
            .with_hint("split the pages between several files"))
    }

    /// Sends the objects so far on their way, if there are enough to be worth a write.
    pub(super) fn send(&mut self) -> Result<()> {
        if self.unsent() >= BATCH { self.send_all() } else { Ok(()) }
    }

    fn send_all(&mut self) -> Result<()> {
        self.check_room(0)?;
        if self.written == HEADER.len() as u64 {
            let header = if self.is_for_press { PRESS_HEADER } else { HEADER };
            self.out.write_all(header).map_err(|cause| Error::writing(self.name, cause))?;
        }
        self.written += self.unsent() as u64;
        for bytes in [&self.tokens.0, self.chunk.as_bytes()] {
            self.checksum.update(bytes);
            self.out.write_all(bytes).map_err(|cause| Error::writing(self.name, cause))?;
        }
        self.tokens.0.clear();
        self.chunk = Chunk::with_settings(COMPACT);
        Ok(())
    }

    /// A UUID that follows from all that has been written.
    pub(super) fn fingerprint(&mut self) -> Result<String> {
        self.send_all()?;
        Ok(format!("{:08x}-0000-8000-8000-{:012x}", self.checksum.clone().finalize(), self.written))
    }

    /// Writes the table and trailer, and returns the size of the file.
    pub(super) fn finish(mut self, catalog: Ref, info: Ref) -> Result<u64> {
        self.send_all()?;
        let name = self.name;
        self.write_table(catalog, info).map_err(|cause| Error::writing(name, cause))
    }

    fn write_table(self, catalog: Ref, info: Ref) -> io::Result<u64> {
        let count = self.offsets.len() + 1;
        let mut text = self.tokens.0;
        write!(text, "xref\n0 {count}\n0000000000 65535 f\r\n")?;
        let mut flushed = 0;
        for [a, b, c, d, e] in self.offsets {
            let mut entry = *b"0000000000 00000 n\r\n";
            let mut rest = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
            debug_assert!(rest > 0, "an object was numbered but never written");
            for digit in entry[..10].iter_mut().rev() {
                *digit += (rest % 10) as u8;
                rest /= 10;
            }
            text.extend(entry);
            if text.len() >= BATCH {
                self.out.write_all(&text)?;
                flushed += text.len();
                text.clear();
            }
        }
        // The identifier comes from the content, so that equal jobs give equal files.
        let table = self.written;
        let id = format!("<{:016x}{table:016x}>", self.checksum.finalize());
        let [catalog, info] = [catalog, info].map(Ref::get);
        writeln!(text, "trailer\n<</Size {count}/Root {catalog} 0 R/Info {info} 0 R/ID[{id}{id}]>>")?;
        writeln!(text, "startxref\n{table}\n%%EOF")?;
        self.out.write_all(&text)?;
        self.out.flush()?;
        Ok(table + (flushed + text.len()) as u64)
    }
}
