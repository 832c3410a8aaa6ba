//! Telling what kind of file a list is, and handing it to the reader of that kind.

use std::path::Path;

use super::columns::Selection;
use super::{json, m3u, markdown, playlist};
use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::table::delimited::{self, Expect};
use crate::table::{Table, workbook};

/// The cells of the file `name`, and a warning if its encoding is in doubt.
pub(super) fn read(
    bytes: &[u8],
    name: &Path,
    selection: &Selection,
    notes: &mut Vec<Message>,
) -> Result<(Table, Option<Error>)> {
    if workbook::is_workbook(bytes) {
        return Ok((workbook::read(bytes, notes)?, None));
    }
    match bytes {
        [0xD0, 0xCF, 0x11, 0xE0, ..] => return Err(no_list("an old or password-protected Office file")),
        [b'%', b'P', b'D', b'F', b'-', ..] => return Err(no_list("a PDF")),
        [b'{', b'\\', b'r', b't', b'f', ..] => return Err(no_list("rich text (RTF)")),
        _ => {}
    }
    let decoded = selection.decoding.decode(bytes);
    let text = decoded.text.trim_end_matches('\0');
    if text.contains('\0') {
        return Err(no_list("not text or a spreadsheet"));
    }
    let extension = name.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    Ok((read_text(text, &extension, selection, notes)?, decoded.doubt))
}

fn read_text(text: &str, extension: &str, selection: &Selection, notes: &mut Vec<Message>) -> Result<Table> {
    let fenced = delimited::inside_fence(text);
    let inner = fenced.unwrap_or(text);
    if selection.whole_lines {
        return delimited::read(inner, Expect::Lines, notes);
    }
    let opening = text.trim_start().chars().take(16).collect::<String>().to_lowercase();
    if ["<?xml", "<!doctype", "<html"].iter().any(|mark| opening.starts_with(mark)) {
        return Err(no_list("XML or a web page"));
    }
    if opening.starts_with("[playlist]") {
        return Err(no_list("a PLS playlist"));
    }
    let is_table = matches!(extension, "csv" | "tsv");
    if matches!(extension, "json" | "jsonl") && inner.trim_start().starts_with(['[', '{', '"', '/'])
        || json::is_json(inner)
    {
        return json::read(inner, notes);
    }
    if matches!(extension, "m3u" | "m3u8") || m3u::is_m3u(inner) {
        return m3u::read(inner, notes);
    }
    if matches!(extension, "md" | "markdown") && fenced.is_none() || !is_table && markdown::is_markdown(inner)
    {
        return markdown::read(inner, notes);
    }
    let beyond_first =
        selection.column.as_deref().is_some_and(|column| column.parse::<u32>().is_ok_and(|n| n > 1));
    let expect = if selection.per_column || selection.clues.is_some() || beyond_first {
        Expect::Columns
    } else if is_table || selection.column.is_some() || has_playlist_header(inner) {
        Expect::Fields
    } else {
        Expect::Text
    };
    delimited::read(inner, expect, notes)
}

/// Under `Title; Artist`, a mark with a space after it parts the two, and is no prose.
fn has_playlist_header(text: &str) -> bool {
    let first = text.trim_start().lines().next().unwrap_or_default();
    first.len() < 100
        && delimited::read(first, Expect::Columns, &mut Vec::new())
            .is_ok_and(|header| playlist::columns(&header.rows).is_some())
}

fn no_list(what: &str) -> Error {
    Error::new(format!("it is {what}")).with_hint("save the list as plain text, CSV, XLSX, ODS, JSON or M3U")
}
