//! Writing CSV that a spreadsheet opens as it is meant.

use std::borrow::Cow;
use std::io::{self, Write};

/// A table being written, a field at a time.
pub(crate) struct Csv<W: Write> {
    writer: csv::Writer<W>,
    number: Vec<u8>,
}

impl<W: Write> Csv<W> {
    pub(crate) fn new(out: W, header: impl IntoIterator<Item = impl AsRef<[u8]>>) -> io::Result<Self> {
        // Some spreadsheets split at semicolons, and the writer quotes a field that holds its comment mark.
        let mut writer =
            csv::WriterBuilder::new().comment(Some(b';')).buffer_capacity(1 << 16).from_writer(out);
        writer.write_record(header).map_err(cause)?;
        Ok(Self { writer, number: Vec::new() })
    }

    /// Text that a spreadsheet shows, and never runs as a formula.
    pub(crate) fn text(&mut self, text: &str) -> io::Result<()> {
        let could_run = text.trim_start().starts_with(['=', '+', '-', '@']) || text.starts_with(['\t', '\r']);
        let text: Cow<str> = if could_run { format!("'{text}").into() } else { text.into() };
        self.writer.write_field(text.as_bytes()).map_err(cause)
    }

    pub(crate) fn numbers(&mut self, numbers: impl IntoIterator<Item = u64>) -> io::Result<()> {
        for number in numbers {
            self.number.clear();
            write!(self.number, "{number}")?;
            self.writer.write_field(&self.number).map_err(cause)?;
        }
        Ok(())
    }

    pub(crate) fn end_row(&mut self) -> io::Result<()> {
        self.writer.write_record(None::<&[u8]>).map_err(cause)
    }

    pub(crate) fn finish(mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// Keeps the kind of a failed write, which tells a closed pipe from a full disk.
fn cause(error: csv::Error) -> io::Error {
    match error.into_kind() {
        csv::ErrorKind::Io(cause) => cause,
        other => io::Error::other(format!("{other:?}")),
    }
}
