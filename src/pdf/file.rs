//! The file's structure: numbered objects in parts, then the cross-reference table.
//!
//! `pdf_writer::Pdf` holds a whole file in memory. This keeps four bytes for each object.

use std::io::{self, Write};

use pdf_writer::{Chunk, Ref, Settings};

pub(super) const COMPACT: Settings = Settings { pretty: false };
const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n";

/// Hands out object numbers in runs.
#[derive(Default)]
pub(super) struct Numbering {
    taken: i32,
}

impl Numbering {
    /// The first of `count` new numbers.
    pub(super) fn take(&mut self, count: u64) -> Ref {
        let first = Ref::new(self.taken + 1);
        self.taken += count as i32;
        first
    }
}

/// The number `steps` after `first`.
pub(super) fn after(first: Ref, steps: u64) -> Ref {
    Ref::new(first.get() + steps as i32)
}

/// Consecutive objects.
pub(super) struct Part {
    chunk: Chunk,
    starts: Vec<u32>,
    pub(super) pages: u64,
}

impl Part {
    pub(super) fn new() -> Self {
        Self { chunk: Chunk::with_settings_and_capacity(COMPACT, 20 << 10), starts: Vec::new(), pages: 0 }
    }

    /// Where to write the next object: call it once for each.
    pub(super) fn next(&mut self) -> &mut Chunk {
        self.starts.push(self.chunk.len() as u32);
        &mut self.chunk
    }
}

pub(super) struct FileWriter<'a> {
    out: &'a mut (dyn Write + Send),
    /// The size of each object so far, by number.
    sizes: Vec<u32>,
    checksum: crc32fast::Hasher,
}

impl<'a> FileWriter<'a> {
    pub(super) fn new(out: &'a mut (dyn Write + Send)) -> Self {
        Self { out, sizes: Vec::new(), checksum: crc32fast::Hasher::new() }
    }

    pub(super) fn add(&mut self, part: &Part) -> io::Result<()> {
        debug_assert!(
            part.chunk
                .refs()
                .map(|id| id.get() as usize)
                .eq((self.sizes.len() + 1..).take(part.starts.len()))
        );
        if self.sizes.is_empty() {
            self.out.write_all(HEADER)?;
        }
        let ends = part.starts.iter().skip(1).copied().chain([part.chunk.len() as u32]);
        self.sizes.extend(part.starts.iter().zip(ends).map(|(start, end)| end - start));
        self.checksum.update(part.chunk.as_bytes());
        self.out.write_all(part.chunk.as_bytes())
    }

    /// Writes the table and trailer, and returns the size of the file.
    pub(super) fn finish(self, catalog: Ref, info: Ref) -> io::Result<u64> {
        let count = self.sizes.len() + 1;
        let mut text = format!("xref\n0 {count}\n0000000000 65535 f\r\n").into_bytes();
        let (mut offset, mut flushed) = (HEADER.len() as u64, 0);
        for size in self.sizes {
            let mut entry = *b"0000000000 00000 n\r\n";
            let mut rest = offset;
            for digit in entry[..10].iter_mut().rev() {
                *digit += (rest % 10) as u8;
                rest /= 10;
            }
            text.extend(entry);
            offset += u64::from(size);
            if text.len() >= 32 << 10 {
                self.out.write_all(&text)?;
                flushed += text.len();
                text.clear();
            }
        }
        // The identifier comes from the content, so that equal jobs give equal files.
        let id = format!("<{:016x}{offset:016x}>", self.checksum.finalize());
        let (catalog, info) = (catalog.get(), info.get());
        writeln!(text, "trailer\n<</Size {count}/Root {catalog} 0 R/Info {info} 0 R/ID[{id}{id}]>>")?;
        writeln!(text, "startxref\n{offset}\n%%EOF")?;
        self.out.write_all(&text)?;
        self.out.flush()?;
        Ok(offset + (flushed + text.len()) as u64)
    }
}
