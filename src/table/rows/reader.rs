//! The rows of a table, read in any order through a sparse index.

use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use csv::{Position, StringRecord};

use super::header::{Header, reader_for};
use super::header::{MOST_COLUMNS, too_wide};
use super::source::Source;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::{counted, file_size, grouped, quoted, some_of};
use crate::files::encoding::Decoding;
use crate::files::{Files, ReadSeek};

/// The index holds the place of one row in this many.
const STRIDE: u64 = 8;
const MOST_ROWS: u64 = 10_000_000;
const MOST_BYTES_IN_A_ROW: usize = 1_000_000;

/// A table. Rows count from 0, and leave out the header and those that are blank.
pub(crate) struct Rows {
    /// What messages call the file.
    name: PathBuf,
    source: Source,
    header: Header,
    /// The byte, line and record at which every [`STRIDE`]th row starts.
    index: Vec<Position>,
    count: u64,
}

/// One thread's way into a table.
pub(crate) struct RowReader {
    csv: csv::Reader<Box<dyn ReadSeek>>,
    record: StringRecord,
    /// The row after the one in `record`, or 0 before any.
    next: u64,
}

impl Rows {
    /// Reads as far as the header, which is the row with the most names that are `wanted`.
    pub(crate) fn open(
        files: &Arc<dyn Files>,
        path: &Path,
        decoding: &Decoding,
        wanted: &dyn Fn(&str) -> bool,
        warnings: &mut Vec<Error>,
    ) -> Result<Self> {
        let name = files.label(path);
        let source = Source::open(files, path, decoding, warnings)?;
        let opening = source.opening().map_err(|cause| Error::reading(name, cause))?;
        let header = Header::find(&opening, source.is_converted, wanted).ok_or_else(|| no_rows(name))?;
        if header.names.len() > MOST_COLUMNS {
            return Err(too_wide().in_file(name));
        }
        if !header.titles.is_empty() {
            let rows = counted(header.titles.len() as u64, "row");
            let message = format!("left out {rows} above the header: {}", some_of(&header.titles));
            warnings.push(Error::new(message).within(name.display()));
        }
        Ok(Self { name: name.into(), source, header, index: Vec::new(), count: 0 })
    }

    pub(crate) fn columns(&self) -> &[String] {
        &self.header.names
    }

    /// The first rows, of which there may be fewer than `most`.
    pub(crate) fn sample(&self, most: usize) -> Result<Vec<StringRecord>> {
        let mut reader = self.reader()?;
        let mut rows = Vec::new();
        while rows.len() < most && self.advance(&mut reader)? {
            rows.push(reader.record.clone());
        }
        Ok(rows)
    }

    /// Checks and counts the rows, which lets them be read. `visit` is given each in turn.
    pub(crate) fn index(&mut self, mut visit: impl FnMut(u64, &StringRecord)) -> Result<()> {
        let mut reader = self.reader()?;
        let mut open_ended = None;
        while self.advance(&mut reader)? {
            let record = &reader.record;
            let start = record.position().cloned().unwrap_or_else(Position::new);
            self.check(record)
                .map_err(|error| error.in_content().within(self.place_of(self.count, &start)))?;
            let last = record.iter().next_back().unwrap_or_default();
            open_ended = last.contains(['\n', '\r']).then(|| start.clone());
            if self.count.is_multiple_of(STRIDE) {
                self.index.push(start);
            }
            visit(self.count, record);
            self.count += 1;
        }
        match open_ended {
            Some(start) if self.has_odd_quotes(&start)? => {
                Err(unclosed_quote().in_content().within(self.place_of(self.count - 1, &start)))
            }
            _ if self.count == 0 => Err(no_rows(&self.name)),
            _ => Ok(()),
        }
    }

    fn check(&self, record: &StringRecord) -> Result<()> {
        let width = self.header.names.len();
        if self.count == MOST_ROWS {
            return Err(Error::too_large(format!(
                "the table is over the limit of {} rows",
                grouped(MOST_ROWS)
            ))
            .with_hint("split it between several files"));
        }
        if record.as_slice().len() > MOST_BYTES_IN_A_ROW {
            let limit = file_size(MOST_BYTES_IN_A_ROW as u64);
            return Err(Error::too_large(format!("the row is over the limit of {limit}"))
                .with_hint("look for a quote that is never closed"));
        }
        // A spreadsheet may have a note beside its table, but in text an extra cell has moved the others.
        match record.iter().skip(width).find(|cell| !cell.trim().is_empty()) {
            Some(cell) if !self.source.is_converted => Err(Error::new(format!(
                "it has more cells than the header's {width}, such as {}",
                quoted(cell)
            ))
            .with_hint(format!(
                "put double quotes round a cell that holds {}, with no space before them, or name the column",
                quoted(&char::from(self.header.separator).to_string())
            ))),
            _ => Ok(()),
        }
    }

    /// A quote that is never closed makes all that follows one cell, and the reader says nothing.
    fn has_odd_quotes(&self, from: &Position) -> Result<bool> {
        let read = || {
            let mut stream = self.source.stream()?;
            let mut rest = Vec::new();
            stream.seek(SeekFrom::Start(from.byte()))?;
            stream.take(3 * MOST_BYTES_IN_A_ROW as u64).read_to_end(&mut rest)?;
            Ok(rest.iter().filter(|&&byte| byte == b'"').count() % 2 == 1)
        };
        read().map_err(|cause| Error::reading(&self.name, cause))
    }

    pub(crate) fn count(&self) -> u64 {
        self.count
    }

    pub(crate) fn reader(&self) -> Result<RowReader> {
        let stream = self.source.stream().map_err(|cause| Error::reading(&self.name, cause))?;
        let mut csv = reader_for(self.header.separator).from_reader(stream);
        csv.seek(self.header.end.clone()).map_err(|cause| self.failure(cause))?;
        Ok(RowReader { csv, record: StringRecord::new(), next: 0 })
    }

    /// The cells of `row`. It is quickest just after the row before.
    pub(crate) fn read<'a>(&self, reader: &'a mut RowReader, row: u64) -> Result<&'a StringRecord> {
        if row + 1 < reader.next || row >= reader.next + STRIDE {
            reader
                .csv
                .seek(self.index[(row / STRIDE) as usize].clone())
                .map_err(|cause| self.failure(cause))?;
            reader.next = row / STRIDE * STRIDE;
        }
        while reader.next <= row {
            if !self.advance(reader)? {
                return Err(self.changed());
            }
        }
        Ok(&reader.record)
    }

    /// The file and the row, as messages give them.
    pub(crate) fn place(&self, row: u64) -> String {
        let start =
            self.reader().ok().and_then(|mut reader| self.read(&mut reader, row).ok()?.position().cloned());
        self.place_of(row, &start.unwrap_or_else(Position::new))
    }

    fn place_of(&self, row: u64, start: &Position) -> String {
        let place = format!("{}, row {}", self.name.display(), grouped(row + 1));
        match self.source.sheet_rows.get(start.record() as usize) {
            Some(&number) => format!("{place} ({} in the sheet)", grouped(number)),
            None if self.source.is_converted || self.line_at(start) <= row + 1 => place,
            None => format!("{place} (line {})", grouped(self.line_at(start))),
        }
    }

    /// A record's position is where the one before it stopped, which may be before some line ends.
    fn line_at(&self, start: &Position) -> u64 {
        let mut ahead = [0; 64];
        let read = self.source.stream().and_then(|mut stream| {
            stream.seek(SeekFrom::Start(start.byte()))?;
            stream.read(&mut ahead)
        });
        let ends = ahead[..read.unwrap_or(0)].iter().take_while(|byte| matches!(byte, b'\n' | b'\r'));
        start.line() + ends.filter(|&&byte| byte == b'\n').count() as u64
    }

    /// Reads the next row that is not blank, if there is one.
    fn advance(&self, reader: &mut RowReader) -> Result<bool> {
        while reader.csv.read_record(&mut reader.record).map_err(|cause| self.failure(cause))? {
            if !reader.record.as_slice().trim_start().is_empty() {
                reader.next += 1;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn failure(&self, cause: csv::Error) -> Error {
        match cause.into_kind() {
            csv::ErrorKind::Io(cause) => Error::reading(&self.name, cause),
            _ => self.changed(),
        }
    }

    fn changed(&self) -> Error {
        Error::new(format!("{} has changed since it was opened", self.name.display()))
            .of_kind(ErrorKind::Changed)
            .with_hint("leave it as it is until the run has ended")
    }
}

fn unclosed_quote() -> Error {
    Error::new("a quote is never closed, so the rest of the file would be one cell")
        .with_hint("close it, and double any quote inside a quoted cell")
}

fn no_rows(name: &Path) -> Error {
    Error::new("it has no rows under a header")
        .with_hint("name the columns in the first row, and give each card a row below")
        .in_file(name)
}
