//! The sheets and cells of an ODS workbook, which stores each cell's text as it is shown.

use std::collections::HashSet;

use super::archive::Archive;
use super::faults::{damaged, not_a_spreadsheet};
use super::sheets::{Content, Rows, Sheets};
use super::xml::{Element, Node, Xml};
use crate::base::error::Result;

/// One short tag can stand for any number of spaces.
const MAX_SPACES: usize = 64;

pub(super) fn read(archive: &mut Archive, sheets: &mut Sheets) -> Result<()> {
    let xml = &mut archive.xml("content.xml")?;
    let root = xml.root()?;
    let mut hidden_styles = HashSet::new();
    let mut has_body = false;
    while let Some(element) = xml.child(&root)? {
        match element.name() {
            "automatic-styles" => hidden_styles = read_hidden_styles(xml, &element)?,
            "body" => {
                let book = xml.child_named(&element, "spreadsheet")?.ok_or_else(not_a_spreadsheet)?;
                read_sheets(xml, &book, &hidden_styles, sheets)?;
                has_body = true;
            }
            _ => {}
        }
    }
    if has_body { Ok(()) } else { Err(damaged("it has no sheets")) }
}

/// The names of the styles that hide a sheet.
fn read_hidden_styles(xml: &mut Xml, styles: &Element) -> Result<HashSet<String>> {
    let mut names = HashSet::new();
    while let Some(style) = xml.child_named(styles, "style")? {
        if xml.child_named(&style, "table-properties")?.is_some_and(|properties| is_hidden(&properties)) {
            names.extend(style.attribute("name").map(String::from));
        }
    }
    Ok(names)
}

fn read_sheets(
    xml: &mut Xml,
    book: &Element,
    hidden_styles: &HashSet<String>,
    sheets: &mut Sheets,
) -> Result<()> {
    while let Some(table) = xml.child_named(book, "table")? {
        let style = table.attribute("style-name").unwrap_or_default();
        let hidden = hidden_styles.contains(&*style) || is_hidden(&table);
        if sheets.start(&table.attribute("name").unwrap_or_default(), hidden) {
            SheetReader { xml, sheets, next_row: 1, next_column: 0 }.read_group(&table, false)?;
        }
    }
    Ok(())
}

/// Sheets and groups are hidden by `display`, and rows and columns by `visibility`.
fn is_hidden(element: &Element) -> bool {
    element.has("display", &["false"]) || element.has("visibility", &["collapse", "filter"])
}

/// The rows or columns that `element` stands for, from `next`, which moves past them.
fn advance(next: &mut u64, element: &Element, repeats: &str) -> std::ops::Range<u64> {
    let start = *next;
    *next += u64::from(element.number::<u32>(repeats).unwrap_or(1).max(1));
    start..*next
}

struct SheetReader<'a, 'part, 'sink> {
    xml: &'a mut Xml<'part>,
    sheets: &'a mut Sheets<'sink>,
    next_row: u64,
    /// The next column whose width and visibility are declared.
    next_column: u64,
}

impl SheetReader<'_, '_, '_> {
    /// Reads a sheet, or a group of rows or columns in it.
    fn read_group(&mut self, group: &Element, collapsed: bool) -> Result<()> {
        while let Some(element) = self.xml.child(group)? {
            let hidden = collapsed || is_hidden(&element);
            match element.name() {
                "table-column" => {
                    let columns = advance(&mut self.next_column, &element, "number-columns-repeated");
                    if hidden {
                        self.sheets.hide_columns(columns);
                    }
                }
                "table-row" => {
                    let numbers = advance(&mut self.next_row, &element, "number-rows-repeated");
                    self.read_row(&element, &Rows { numbers, hidden })?;
                }
                "table-rows" | "table-row-group" | "table-header-rows" => {
                    self.read_group(&element, hidden)?
                }
                "table-columns" | "table-column-group" | "table-header-columns" => {
                    self.read_group(&element, hidden)?;
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_row(&mut self, row: &Element, rows: &Rows) -> Result<()> {
        let mut next = 0;
        while let Some(cell) = self.xml.child(row)? {
            let columns = advance(&mut next, &cell, "number-columns-repeated");
            // The other kind is a cell that a merged neighbour covers.
            if cell.name() == "table-cell" {
                self.sheets.add(rows, columns, &content(self.xml, &cell)?)?;
            }
        }
        self.sheets.repeat(rows)
    }
}

fn content(xml: &mut Xml, cell: &Element) -> Result<Content<'static>> {
    if cell.has("value-type", &["error"]) {
        return Ok(Content::Error);
    }
    let mut text = String::new();
    let mut paragraphs = 0;
    // Comments and drawings have paragraphs too, but further in.
    while let Some(element) = xml.child(cell)? {
        if matches!(element.name(), "p" | "h") {
            if paragraphs > 0 {
                text.push('\n');
            }
            paragraphs += 1;
            read_text(xml, &element, &mut text)?;
        }
    }
    Ok(match paragraphs {
        0 => stored_value(cell),
        _ if text.trim().is_empty() => Content::EMPTY,
        _ => Content::Text(text.into()),
    })
}

/// The content of a cell without text, as scripts write them.
fn stored_value(cell: &Element) -> Content<'static> {
    if let Some(text) = cell.attribute("string-value") {
        return Content::Text(text.into_owned().into());
    }
    let names = ["value", "date-value", "time-value", "boolean-value"];
    match names.into_iter().find_map(|name| cell.attribute(name)) {
        Some(value) if !value.is_empty() => Content::Unformatted(value.into_owned().into()),
        _ if cell.attribute("formula").is_some() => Content::Uncalculated,
        _ => Content::EMPTY,
    }
}

fn read_text(xml: &mut Xml, parent: &Element, text: &mut String) -> Result<()> {
    while let Some(node) = xml.node(parent)? {
        match node {
            Node::Text(piece) => *text += &piece,
            Node::Element(element) => match element.name() {
                "s" => *text += &" ".repeat(element.number("c").unwrap_or(1).min(MAX_SPACES)),
                "tab" => text.push('\t'),
                "line-break" => text.push('\n'),
                "annotation" | "ruby-text" | "frame" => {}
                _ => read_text(xml, &element, text)?,
            },
        }
    }
    Ok(())
}
