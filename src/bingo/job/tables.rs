//! A job's cards as tables: its faces in CSV or JSON, and the manifest of a run.

use std::io::{self, Write};
use std::path::PathBuf;

use super::listing::Cell;
use super::sheets::Sheets;
use crate::table::Csv;

impl Sheets<'_> {
    pub(crate) fn write_faces_json(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(b"[")?;
        let mut line = Vec::new();
        for (index, card) in self.cards().enumerate() {
            line.clear();
            line.extend(if index == 0 { "\n" } else { ",\n" }.bytes());
            serde_json::to_writer(&mut line, &card.map_err(io::Error::other)?)?;
            out.write_all(&line)?;
        }
        out.write_all(b"\n]\n")
    }

    pub(crate) fn write_faces_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let (columns, rows) = (self.job.deck().columns(), self.job.deck().rows());
        let cells = (1..=rows).flat_map(|row| (1..=columns).map(move |column| format!("r{row}c{column}")));
        let mut table = Csv::new(
            out,
            ["face", "sheet", "slot", "color", "star"].map(String::from).into_iter().chain(cells),
        )?;
        for card in self.cards() {
            let card = card.map_err(io::Error::other)?;
            table.numbers([card.face, card.sheet, card.slot])?;
            table.text(&card.color)?;
            for cell in std::iter::once(&card.star).chain(card.cells.iter().flatten()) {
                match cell {
                    Cell::Blank => table.text("")?,
                    Cell::Number(number) => table.numbers([u64::from(*number)])?,
                    Cell::Text(text) => table.text(text)?,
                }
            }
            table.end_row()?;
        }
        table.finish()
    }
}

/// Lists which face is on which page of which file, and whose it is.
pub(super) fn write_manifest(out: impl Write, parts: &[(PathBuf, Sheets)]) -> io::Result<()> {
    let header = ["face", "sheet", "slot", "color", "session", "player", "book", "book_page", "file", "page"];
    let mut table = Csv::new(out, header)?;
    for (pdf, part) in parts {
        let name = pdf.file_name().unwrap_or_default().to_string_lossy();
        for card in part.placements() {
            table.numbers([card.face, card.sheet, card.slot])?;
            table.text(card.color)?;
            table.numbers([card.session, card.player, card.player])?;
            table.text(&card.book_page.map(|page| page.to_string()).unwrap_or_default())?;
            table.text(&name)?;
            table.numbers([card.sheet - part.ends().0 + 1])?;
            table.end_row()?;
        }
    }
    table.finish()
}
