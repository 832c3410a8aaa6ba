//! Where a table's text is: in its own file, or in memory after it has been decoded or converted.

use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::header::{MOST_COLUMNS, too_wide};
use super::json;
use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::base::wording::file_size;
use crate::files::encoding::Decoding;
use crate::files::{FileKind, Files, ReadSeek};
use crate::table::{delimited, workbook};

const MOST_BYTES_ON_DISK: u64 = 2_000_000_000;
const MOST_BYTES_IN_MEMORY: u64 = 256_000_000;
/// Enough to find the separator and the header.
const OPENING_BYTES: u64 = 1 << 16;

pub(super) struct Source {
    text: Text,
    /// Whether the text was converted, so that its separator is a comma.
    pub(super) is_converted: bool,
    /// For a workbook, the row of the sheet that each record came from.
    pub(super) sheet_rows: Vec<u64>,
}

enum Text {
    File(Arc<dyn Files>, PathBuf),
    Memory(Arc<[u8]>),
}

impl Source {
    pub(super) fn open(
        files: &Arc<dyn Files>,
        path: &Path,
        decoding: &Decoding,
        warnings: &mut Vec<Error>,
    ) -> Result<Self> {
        let name = files.label(path);
        let plain = |text| Self { text, is_converted: false, sheet_rows: Vec::new() };
        if let Ok(FileKind::File(size)) = files.kind(path) {
            if size > MOST_BYTES_ON_DISK {
                return Err(too_large(MOST_BYTES_ON_DISK).in_file(name));
            }
            let is_text =
                files.open(path).and_then(is_utf8_table).map_err(|cause| Error::reading(name, cause))?;
            if is_text && decoding.named.is_none_or(|named| named == encoding_rs::UTF_8) {
                return Ok(plain(Text::File(files.clone(), path.into())));
            }
        }
        let bytes = files.read(path, MOST_BYTES_IN_MEMORY, "a table that is not a file of UTF-8 text")?;
        let mut notes = Vec::new();
        let source = if workbook::is_workbook(&bytes) {
            Self::of_workbook(&bytes, &mut notes)
        } else {
            let decoded = decoding.decode(&bytes);
            warnings.extend(decoded.doubt.map(|doubt| doubt.within(name.display())));
            let text = delimited::inside_fence(&decoded.text).unwrap_or(&decoded.text);
            match other_kind(&bytes, text) {
                Some(kind) => Err(Error::new(format!("it is {kind}"))
                    .with_hint("save the table as CSV, TSV, XLSX, ODS or JSON")),
                None if json::is_json(text.as_bytes()) => Self::of_json(text),
                None => Ok(plain(Text::Memory(text.as_bytes().into()))),
            }
        };
        warnings.extend(notes.into_iter().map(|note| Error::new(note).within(name.display())));
        source.map_err(|error| error.in_file(name))
    }

    fn of_workbook(bytes: &[u8], notes: &mut Vec<Message>) -> Result<Self> {
        let mut csv = Converter::default();
        let mut sheet_rows: Vec<u64> = Vec::new();
        let mut add = |row: u64, column: usize, text: &str| {
            if sheet_rows.last() != Some(&row) {
                sheet_rows.push(row);
                csv.start_row();
            }
            csv.add(column, text)
        };
        workbook::read_cells(bytes, &mut add, notes)?;
        Ok(Self { text: csv.finish(), is_converted: true, sheet_rows })
    }

    fn of_json(text: &str) -> Result<Self> {
        let mut csv = Converter::default();
        for row in json::rows(text)? {
            csv.start_row();
            for (column, text) in row {
                csv.add(column, &text)?;
            }
        }
        Ok(Self { text: csv.finish(), is_converted: true, sheet_rows: Vec::new() })
    }

    pub(super) fn stream(&self) -> io::Result<Box<dyn ReadSeek>> {
        match &self.text {
            Text::File(files, path) => files.open(path),
            Text::Memory(bytes) => Ok(Box::new(Cursor::new(bytes.clone()))),
        }
    }

    /// The start of the text.
    pub(super) fn opening(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.stream()?.take(OPENING_BYTES).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

/// Whether all of a file is UTF-8 that may be delimited text. It is never all in memory.
fn is_utf8_table(file: Box<dyn ReadSeek>) -> io::Result<bool> {
    let mut file = BufReader::with_capacity(OPENING_BYTES as usize, file);
    let opening = file.fill_buf()?;
    let text = String::from_utf8_lossy(opening);
    let is_fenced = text.trim_start_matches('\u{feff}').starts_with("```");
    if is_fenced || json::is_json(opening) || other_kind(opening, &text).is_some() {
        return Ok(false);
    }
    let mut decoder = encoding_rs::UTF_8.new_decoder_without_bom_handling();
    let mut scratch = vec![0; file.capacity() + 8];
    loop {
        let bytes = file.fill_buf()?;
        let is_last = bytes.is_empty();
        let (result, read, _) = decoder.decode_to_utf8_without_replacement(bytes, &mut scratch, is_last);
        if is_last || matches!(result, encoding_rs::DecoderResult::Malformed(..)) {
            return Ok(result == encoding_rs::DecoderResult::InputEmpty);
        }
        file.consume(read);
    }
}

/// What a file is, if it is plainly no table.
fn other_kind(bytes: &[u8], text: &str) -> Option<&'static str> {
    let opening = text.trim_start_matches(['\u{feff}', ' ', '\n', '\r']);
    match bytes {
        [0xD0, 0xCF, 0x11, 0xE0, ..] => Some("an old or password-protected Office file"),
        [b'%', b'P', b'D', b'F', b'-', ..] => Some("a PDF"),
        _ if text.contains('\0') => Some("not text or a spreadsheet"),
        _ if ["<?xml", "<svg", "<!", "<html"].iter().any(|mark| opening.starts_with(mark)) => {
            Some("XML, a drawing or a web page")
        }
        _ => None,
    }
}

fn too_large(limit: u64) -> Error {
    Error::too_large(format!("the table is over the limit of {}", file_size(limit)))
        .with_hint("split it between several files")
}

/// Writes cells as CSV, each in its column.
#[derive(Default)]
struct Converter {
    text: String,
    column: usize,
}

impl Converter {
    fn start_row(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
        self.column = 0;
    }

    /// Cells come from the left.
    fn add(&mut self, column: usize, cell: &str) -> Result<()> {
        if column >= MOST_COLUMNS {
            return Err(too_wide());
        }
        if (self.text.len() + cell.len()) as u64 > MOST_BYTES_IN_MEMORY {
            return Err(too_large(MOST_BYTES_IN_MEMORY));
        }
        self.text.extend(std::iter::repeat_n(',', column.saturating_sub(self.column)));
        self.text.extend(["\"", &cell.replace('"', "\"\""), "\""]);
        self.column = column;
        Ok(())
    }

    fn finish(self) -> Text {
        Text::Memory(self.text.into_bytes().into())
    }
}
