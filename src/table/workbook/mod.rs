//! XLSX and ODS workbooks: the cells that show on the first sheet that shows any.
//!
//! Both kinds are read as a stream, cell by cell, so that a lone cell in a far corner costs nothing.

mod archive;
mod faults;
mod number_format;
mod ods;
mod runs;
mod sheets;
mod xlsx;
mod xml;

use self::archive::Archive;
use self::faults::not_a_spreadsheet;
use self::sheets::{Sheets, Sink};
use super::cells::Table;
use crate::base::error::Result;
use crate::base::message::Message;
use crate::base::on_demand::seldom_used;

/// Whether the file is a zip archive, as both kinds of workbook are.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04")
}

/// Reads a workbook. Whatever was left out, or may not read as the sheet shows it, gets a note.
pub(crate) fn read(bytes: &[u8], notes: &mut Vec<Message>) -> Result<Table> {
    let mut table = Table::default();
    read_cells(bytes, &mut |row, column, text| table.add(row, column, text), notes)?;
    Ok(table)
}

/// As [`read`], but gives each cell to `sink` as it stands.
pub(super) fn read_cells(bytes: &[u8], sink: Sink, notes: &mut Vec<Message>) -> Result<()> {
    seldom_used();
    let mut sheets = Sheets::new(sink);
    let mut archive = Archive::open(bytes)?;
    if archive.has("content.xml") {
        ods::read(&mut archive, &mut sheets)?;
    } else if archive.has("word/document.xml") {
        return Err(not_a_spreadsheet());
    } else {
        xlsx::read(&mut archive, &mut sheets)?;
    }
    notes.extend(sheets.notes()?.into_iter().map(Message::from));
    Ok(())
}
