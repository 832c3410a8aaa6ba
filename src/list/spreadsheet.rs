//! XLSX and ODS workbooks: the first sheet that holds anything.
//!
//! Both are read cell by cell, so that a lone cell in a far corner costs nothing. calamine can do so
//! for XLSX only: it expands the repeated rows and columns of an ODS sheet in memory.

use std::fmt::Display;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx};

use super::archive;
use super::table::Table;
use crate::error::{Error, Result};

/// The cells of one sheet, and its name if the workbook has others.
pub(super) type Sheet = (Table, Option<String>);

pub(super) fn read(bytes: &[u8]) -> Result<Sheet> {
    archive::check_size(bytes)?;
    if archive::has_part(bytes, "content.xml") {
        let content = archive::unpack(bytes, "content.xml")?.ok_or_else(|| damaged("its cells"))?;
        open_document(&String::from_utf8_lossy(&content))
    } else if archive::has_part(bytes, "word/document.xml") {
        Err(not_a_spreadsheet())
    } else {
        excel(bytes)
    }
}

fn damaged(cause: impl Display) -> Error {
    Error::new(format!("it is damaged, or is not an XLSX or ODS spreadsheet ({cause})"))
        .with_hint("save it again as XLSX, ODS or CSV")
}

fn not_a_spreadsheet() -> Error {
    Error::new("it is a document, not a list").with_hint("save it as plain text, with one entry to a line")
}

fn excel(bytes: &[u8]) -> Result<Sheet> {
    let mut workbook = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let sheets = workbook.sheets_metadata().iter();
    let shown =
        sheets.filter(|sheet| sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = shown.map(|sheet| sheet.name.clone()).collect();
    // Any number of sheets may point at the same large part.
    for name in names.iter().take(16) {
        let mut table = Table::default();
        let mut cells = workbook.worksheet_cells_reader(name).map_err(damaged)?;
        while let Some(cell) = cells.next_cell().map_err(damaged)? {
            let (row, column) = cell.get_position();
            table.add(u64::from(row) + 1, column as usize, &shown_value(cell.get_value()))?;
        }
        if !table.rows.is_empty() {
            return Ok((table, (names.len() > 1).then(|| name.clone())));
        }
    }
    Ok(Sheet::default())
}

fn shown_value(value: &DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text.clone(),
        DataRef::Int(number) => number.to_string(),
        // Fifteen digits, as a spreadsheet shows: 0.1 + 0.2 is 0.3 there.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::Bool(truth) => truth.to_string().to_uppercase(),
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(moment) if !(0.0..3e6).contains(&moment.as_f64()) => moment.as_f64().to_string(),
        DataRef::DateTime(moment) => {
            let (year, month, day, hour, minute, second, _) = moment.to_ymd_hms_milli();
            let date = format!("{year}-{month:02}-{day:02}");
            let seconds = if second == 0 { String::new() } else { format!(":{second:02}") };
            match moment.as_f64() {
                days if days < 1.0 || moment.is_duration() => {
                    format!("{}:{minute:02}{seconds}", days as u32 * 24 + u32::from(hour))
                }
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {hour}:{minute:02}{seconds}"),
            }
        }
    }
}

/// Reads the text that the cells of an ODS sheet show.
fn open_document(xml: &str) -> Result<Sheet> {
    if xml.contains("<office:text") {
        return Err(not_a_spreadsheet());
    }
    let (mut table, mut name) = (Table::default(), "");
    let (mut line, mut column, mut rows, mut columns) = (1u64, 0usize, 1, 1);
    let (mut row, mut text, mut in_comment) = (Vec::new(), String::new(), false);
    for piece in xml.split('<').skip(1) {
        let (tag, after) = split_tag(piece).ok_or_else(|| damaged("a tag is left open"))?;
        let repeats = |name| attribute(tag, name).and_then(|count| count.parse::<u32>().ok()).unwrap_or(1);
        match tag.trim_end_matches('/').split_whitespace().next().unwrap_or_default() {
            "office:annotation" => in_comment = !tag.ends_with('/'),
            "/office:annotation" => in_comment = false,
            _ if in_comment => {}
            "table:table" => (name, line) = (attribute(tag, "table:name").unwrap_or_default(), 1),
            "/table:table" if !table.rows.is_empty() => {
                let several = xml.matches("<table:table ").nth(1).is_some();
                return Ok((table, several.then(|| unescaped(name))));
            }
            "/office:spreadsheet" => return Ok(Sheet::default()),
            "table:table-row" => {
                (column, rows) = (0, repeats("table:number-rows-repeated"));
                line += if tag.ends_with('/') { rows.into() } else { 0 };
            }
            "table:table-cell" | "table:covered-table-cell" => {
                text.clear();
                columns = repeats("table:number-columns-repeated") as usize;
                column = column.saturating_add(columns);
            }
            "/table:table-cell" if columns > 0 && !text.trim().is_empty() => {
                row.push((column.saturating_sub(columns)..column, std::mem::take(&mut text)));
            }
            "/table:table-row" => {
                for line in (line..line + u64::from(rows)).take_while(|_| !row.is_empty()) {
                    for (columns, text) in &row {
                        columns.clone().try_for_each(|column| table.add(line, column, text))?;
                    }
                }
                line += u64::from(rows);
                row.clear();
            }
            "text:p" | "text:s" | "text:tab" | "text:line-break" => text += &format!(" {}", unescaped(after)),
            inline if inline.trim_start_matches('/').starts_with("text:") => text += &unescaped(after),
            _ => {}
        }
    }
    Err(damaged("it stops before its end"))
}

/// A tag without its brackets, and the text after it. An attribute may hold a `>`.
fn split_tag(piece: &str) -> Option<(&str, &str)> {
    let mut quote = None;
    let end = piece.bytes().position(|byte| {
        if quote == Some(byte) {
            quote = None;
        } else if quote.is_none() && matches!(byte, b'"' | b'\'') {
            quote = Some(byte);
        }
        quote.is_none() && byte == b'>'
    })?;
    Some((&piece[..end], &piece[end + 1..]))
}

fn attribute<'a>(tag: &'a str, name: &str) -> Option<&'a str> {
    let mut value = tag.split_once(name)?.1.strip_prefix('=')?.chars();
    let quote = value.next()?;
    value.as_str().split(quote).next()
}

fn unescaped(text: &str) -> String {
    let character = |entity: &str| match entity {
        "amp" => Some('&'),
        "lt" => Some('<'),
        "gt" => Some('>'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        _ => char::from_u32(match entity.strip_prefix("#x") {
            Some(hex) => u32::from_str_radix(hex, 16).ok()?,
            None => entity.strip_prefix('#')?.parse().ok()?,
        }),
    };
    let mut pieces = text.split('&');
    let mut plain = String::from(pieces.next().unwrap_or_default());
    for piece in pieces {
        let entity = piece.split_once(';').and_then(|(entity, rest)| Some((character(entity)?, rest)));
        let (character, rest) = entity.unwrap_or(('&', piece));
        plain.push(character);
        plain.push_str(rest);
    }
    plain
}

#[cfg(test)]
mod tests {
    use std::io::Write;

    use super::*;

    /// A zip archive of deflated parts.
    fn zip(parts: &[(&str, &str)]) -> Vec<u8> {
        let (mut archive, mut directory) = (Vec::new(), Vec::new());
        for (name, text) in parts {
            let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
            encoder.write_all(text.as_bytes()).unwrap();
            let data = encoder.finish().unwrap();
            let numbers =
                [crc32fast::hash(text.as_bytes()), data.len() as u32, text.len() as u32, name.len() as u32];
            let header =
                [&[20, 0, 0, 0, 8, 0, 0, 0, 33, 0], numbers.map(u32::to_le_bytes).as_flattened()].concat();
            let offset = (archive.len() as u32).to_le_bytes();
            directory.extend([b"PK\x01\x02\x14\0", &header[..], &[0; 10], &offset, name.as_bytes()].concat());
            archive.extend([archive::SIGNATURE, &header, name.as_bytes(), &data].concat());
        }
        let end = [parts.len() as u32 * 0x1_0001, directory.len() as u32, archive.len() as u32];
        [&archive[..], &directory, b"PK\x05\x06\0\0\0\0", end.map(u32::to_le_bytes).as_flattened(), &[0; 2]]
            .concat()
    }

    fn xlsx(rows: &str) -> Vec<u8> {
        let link = |kind: &str, target: &str| {
            let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
            format!(
                r#"<Relationships><Relationship Id="a" Type="{kind}" Target="{target}"/></Relationships>"#
            )
        };
        zip(&[
            ("_rels/.rels", &link("officeDocument", "xl/workbook.xml")),
            ("xl/workbook.xml", r#"<workbook><sheets><sheet name="One" r:id="a"/></sheets></workbook>"#),
            ("xl/_rels/workbook.xml.rels", &link("worksheet", "worksheets/one.xml")),
            ("xl/sharedStrings.xml", "<sst><si><t>fish &amp; chips</t></si></sst>"),
            (
                "xl/styles.xml",
                r#"<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>"#,
            ),
            ("xl/worksheets/one.xml", &format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")),
        ])
    }

    fn ods(rows: &str) -> Vec<u8> {
        let sheets = format!(
            r#"<table:table table:name="A"></table:table><table:table table:name="B">{rows}</table:table>"#
        );
        zip(&[("content.xml", &format!("<office:spreadsheet>{sheets}</office:spreadsheet>"))])
    }

    fn cells(bytes: &[u8]) -> Vec<String> {
        let rows = read(bytes).unwrap().0.rows;
        rows.iter()
            .flat_map(|row| row.cells.iter().map(|(at, text)| format!("{} {at} {text}", row.line)))
            .collect()
    }

    #[test]
    fn xlsx_cells_read_as_text_however_far_apart() {
        let rows = r#"<row><c t="s"><v>0</v></c><c><v>0.30000000000000004</v></c><c s="1"><v>45351</v></c></row>
            <row r="1048576"><c r="XFD1048576"><v>1984</v></c></row>"#;
        assert_eq!(
            cells(&xlsx(rows)),
            ["1 0 fish & chips", "1 1 0.3", "1 2 2024-02-29", "1048576 16383 1984"]
        );
    }

    #[test]
    fn ods_cells_read_as_shown_without_their_comments() {
        let book = ods(
            r#"<table:table-row table:number-rows-repeated="999999"><table:table-cell/></table:table-row>
            <table:table-row><table:table-cell table:number-columns-repeated="16000"/>
            <table:table-cell table:formula="1>0" table:number-columns-repeated="2">
            <office:annotation><text:p>why?</text:p></office:annotation>
            <text:p>R&amp;<text:span>B</text:span><text:s/>caf&#233;</text:p></table:table-cell></table:table-row>"#,
        );
        assert_eq!(cells(&book), ["1000000 16000 R&B café", "1000000 16001 R&B café"]);
        assert_eq!(read(&book).unwrap().1.as_deref(), Some("B"));
    }

    #[test]
    fn a_small_file_that_unfolds_without_end_is_refused() {
        let repeated = ods(r#"<table:table-row table:number-rows-repeated="4000000000">
            <table:table-cell table:number-columns-repeated="4000000000"><text:p>x</text:p></table:table-cell>
            </table:table-row>"#);
        assert!(read(&repeated).unwrap_err().message().contains("1,000,000 cells"));
        let part = zip(&[("a", &" ".repeat(1_000_000))]);
        assert!(read(&part.repeat(101)).unwrap_err().message().ends_with("limit of 100.0 MB"));
        let crumbs = zip(&[("a", "")]).repeat(10_001);
        assert!(read(&crumbs).unwrap_err().message().ends_with("limit of 10,000 parts"));
    }

    #[test]
    fn a_workbook_cut_short_is_refused() {
        let row =
            "<table:table-row><table:table-cell><text:p>x</text:p></table:table-cell></table:table-row>";
        for book in [xlsx("<row><c><v>1</v></c></row>"), ods(row)] {
            assert!(read(&book[..book.len() / 2]).unwrap_err().message().contains("damaged"));
        }
    }
}
