//! The sheets and cells of an XLSX workbook, which keeps its strings and formats in parts of their own.

use std::collections::HashMap;

use super::archive::{Archive, MAX_PARTS};
use super::faults::damaged;
use super::number_format::Formats;
use super::sheets::{Content, Rows, Sheets};
use super::xml::{Element, Xml};
use crate::base::error::Result;
use crate::base::wording::quoted;

const TRUE: &[&str] = &["1", "true"];

pub(super) fn read(archive: &mut Archive, sheets: &mut Sheets) -> Result<()> {
    let package = Links::read(archive, "")?;
    let path = package.path_of_kind("officeDocument").unwrap_or_else(|| "xl/workbook.xml".into());
    let outline = Outline::read(&mut archive.xml(&path)?)?;
    let links = Links::read(archive, &path)?;
    let mut book = Book {
        strings: Strings::default(),
        formats: Formats::new(outline.dates_from_1904),
        awaits_calculation: outline.awaits_calculation,
    };
    if let Some(mut xml) = links.open_optional(archive, "sharedStrings")? {
        book.strings = Strings::read(&mut xml)?;
    }
    if let Some(mut xml) = links.open_optional(archive, "styles")? {
        read_styles(&mut xml, &mut book.formats)?;
    }
    for tab in &outline.tabs {
        let Some(link) = links.by_id(&tab.link) else {
            return Err(damaged(format!("it lacks the sheet {}", quoted(&tab.name))));
        };
        // A chart may have a tab too.
        if link.kind == "worksheet" && sheets.start(&tab.name, tab.hidden) {
            book.read_sheet(&mut archive.xml(&links.path(&link.target))?, sheets)?;
        }
    }
    Ok(())
}

/// The parts that one part refers to.
struct Links {
    folder: String,
    links: Vec<Link>,
    places: HashMap<String, usize>,
}

struct Link {
    kind: String,
    target: String,
}

impl Links {
    fn read(archive: &mut Archive, part: &str) -> Result<Self> {
        let (folder, name) = part.rsplit_once('/').unwrap_or(("", part));
        let mut links = Self { folder: folder.into(), links: Vec::new(), places: HashMap::new() };
        let mut xml = archive.xml(&format!("{folder}/_rels/{name}.rels"))?;
        let root = xml.root()?;
        while let Some(element) = xml.child_named(&root, "Relationship")? {
            let [Some(id), Some(kind), Some(target)] =
                ["Id", "Type", "Target"].map(|name| element.attribute(name))
            else {
                continue;
            };
            let kind = kind.rsplit('/').next().unwrap_or_default();
            links.places.insert(id.into(), links.links.len());
            links.links.push(Link { kind: kind.into(), target: target.into() });
        }
        Ok(links)
    }

    fn by_id(&self, id: &str) -> Option<&Link> {
        self.places.get(id).map(|&place| &self.links[place])
    }

    fn path(&self, target: &str) -> String {
        let folder = if target.starts_with('/') { "" } else { &self.folder };
        let mut steps = Vec::new();
        for step in folder.split('/').chain(target.split('/')) {
            match step {
                "" | "." => {}
                ".." => drop(steps.pop()),
                _ => steps.push(step),
            }
        }
        steps.join("/")
    }

    fn path_of_kind(&self, kind: &str) -> Option<String> {
        self.links.iter().find(|link| link.kind == kind).map(|link| self.path(&link.target))
    }

    /// Opens a part that a workbook need not have. Some scripts give it its usual name and no link.
    fn open_optional<'a>(&self, archive: &'a mut Archive, kind: &str) -> Result<Option<Xml<'a>>> {
        let path = self.path_of_kind(kind).unwrap_or_else(|| self.path(&format!("{kind}.xml")));
        archive.has(&path).then(|| archive.xml(&path)).transpose()
    }
}

/// What the workbook's main part says.
#[derive(Default)]
struct Outline {
    tabs: Vec<Tab>,
    dates_from_1904: bool,
    awaits_calculation: bool,
}

struct Tab {
    name: String,
    link: String,
    hidden: bool,
}

impl Outline {
    fn read(xml: &mut Xml) -> Result<Self> {
        let root = xml.root()?;
        if root.name() != "workbook" {
            return Err(damaged("it has no sheets"));
        }
        let mut outline = Self::default();
        while let Some(element) = xml.child(&root)? {
            match element.name() {
                "workbookPr" => outline.dates_from_1904 = element.has("date1904", TRUE),
                "calcPr" => outline.awaits_calculation = element.has("fullCalcOnLoad", TRUE),
                "sheets" => {
                    while let Some(sheet) = xml.child_named(&element, "sheet")? {
                        if outline.tabs.len() == MAX_PARTS {
                            return Err(damaged("it has more sheets than parts"));
                        }
                        outline.tabs.push(Tab {
                            name: sheet.attribute("name").unwrap_or_default().into(),
                            link: sheet.attribute("id").ok_or_else(|| damaged("a sheet has no part"))?.into(),
                            hidden: sheet.has("state", &["hidden", "veryHidden"]),
                        });
                    }
                }
                _ => {}
            }
        }
        Ok(outline)
    }
}

fn read_styles(xml: &mut Xml, formats: &mut Formats) -> Result<()> {
    let root = xml.root()?;
    while let Some(list) = xml.child(&root)? {
        while let Some(element) = xml.child(&list)? {
            let id = element.number("numFmtId").unwrap_or(0);
            match (list.name(), element.name()) {
                ("numFmts", "numFmt") => {
                    formats.define(id, &element.attribute("formatCode").unwrap_or_default())
                }
                ("cellXfs", "xf") => formats.add_style(id),
                _ => {}
            }
        }
    }
    Ok(())
}

/// The strings that cells share, end to end, so that each costs little more than its text.
#[derive(Default)]
struct Strings {
    text: String,
    ends: Vec<usize>,
}

impl Strings {
    fn read(xml: &mut Xml) -> Result<Self> {
        let root = xml.root()?;
        let mut strings = Self::default();
        while let Some(item) = xml.child_named(&root, "si")? {
            strings.text += &rich_text(xml, &item)?;
            strings.ends.push(strings.text.len());
        }
        Ok(strings)
    }

    fn get(&self, index: usize) -> Option<&str> {
        let end = *self.ends.get(index)?;
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        Some(&self.text[start..end])
    }
}

/// The text of a string and of its runs, without the readings that Japanese text carries along.
fn rich_text(xml: &mut Xml, parent: &Element) -> Result<String> {
    let mut text = String::new();
    while let Some(element) = xml.child(parent)? {
        match element.name() {
            "t" => text += &unescaped(&xml.text(&element)?),
            "r" => text += &rich_text(xml, &element)?,
            _ => {}
        }
    }
    Ok(text)
}

/// Excel writes the characters that XML forbids, and a carriage return, in the form `_x000D_`.
fn unescaped(mut text: &str) -> String {
    let mut plain = String::new();
    while let Some((before, after)) = text.split_once("_x") {
        plain += before;
        let code = after.get(..5).and_then(|code| code.strip_suffix('_'));
        match code.and_then(|code| char::from_u32(u32::from_str_radix(code, 16).ok()?)) {
            Some(character) => {
                plain.push(character);
                text = &after[5..];
            }
            None => {
                plain += "_x";
                text = after;
            }
        }
    }
    plain + text
}

/// What all the sheets draw on.
struct Book {
    strings: Strings,
    formats: Formats,
    /// Whether the writer left the formulas to the program that opens the file.
    awaits_calculation: bool,
}

impl Book {
    fn read_sheet(&self, xml: &mut Xml, sheets: &mut Sheets) -> Result<()> {
        let root = xml.root()?;
        while let Some(element) = xml.child(&root)? {
            match element.name() {
                "cols" => hide_columns(xml, &element, sheets)?,
                "sheetData" => self.read_rows(xml, &element, sheets)?,
                _ => {}
            }
        }
        Ok(())
    }

    /// A row or cell that does not give its place follows the one before it.
    fn read_rows(&self, xml: &mut Xml, data: &Element, sheets: &mut Sheets) -> Result<()> {
        let mut number = 0;
        while let Some(row) = xml.child_named(data, "row")? {
            number = row.number::<u32>("r").map_or(number + 1, u64::from);
            let hidden = is_hidden(&row, "ht");
            let mut column = 0;
            while let Some(cell) = xml.child_named(&row, "c")? {
                if let Some(name) = cell.attribute("r") {
                    (number, column) =
                        place(&name).ok_or_else(|| damaged(format!("{} names no cell", quoted(&name))))?;
                }
                let rows = Rows { numbers: number..number + 1, hidden };
                sheets.add(&rows, column..column + 1, &self.content(xml, &cell)?)?;
                column += 1;
            }
        }
        Ok(())
    }

    fn content(&self, xml: &mut Xml, cell: &Element) -> Result<Content<'_>> {
        let mut value = None;
        let mut inline = None;
        let mut is_formula = false;
        while let Some(element) = xml.child(cell)? {
            match element.name() {
                "v" => value = Some(xml.text(&element)?),
                "is" => inline = Some(rich_text(xml, &element)?),
                "f" => is_formula = true,
                _ => {}
            }
        }
        let style = cell.number("s").unwrap_or(0);
        let kind = cell.attribute("t").unwrap_or_default();
        let text = match (&*kind, value.as_deref().map(str::trim), inline) {
            (.., Some(text)) => text.into(),
            ("str" | "inlineStr", Some(_), _) => unescaped(&value.unwrap_or_default()).into(),
            (_, None | Some(""), _) if is_formula => return Ok(Content::Uncalculated),
            (_, None | Some(""), _) => return Ok(Content::EMPTY),
            // XlsxWriter, which pandas uses, stores 0 for every formula.
            ("" | "n", Some("0"), _) if is_formula && self.awaits_calculation => {
                return Ok(Content::Uncalculated);
            }
            ("e", ..) => return Ok(Content::Error),
            ("b", Some(truth), _) => if TRUE.contains(&truth) { "TRUE" } else { "FALSE" }.into(),
            ("s", Some(index), _) => {
                let text = index.parse().ok().and_then(|index| self.strings.get(index));
                text.ok_or_else(|| damaged("a cell's text is missing"))?.into()
            }
            ("d", Some(date), _) => return Ok(self.formats.iso_date(date, style)),
            (_, Some(number), _) => return Ok(self.formats.number(number, style)),
        };
        Ok(self.formats.text(text, style))
    }
}

fn hide_columns(xml: &mut Xml, columns: &Element, sheets: &mut Sheets) -> Result<()> {
    while let Some(column) = xml.child_named(columns, "col")? {
        if let Some(first @ 1..) = column.number::<u32>("min")
            && is_hidden(&column, "width")
        {
            let last = column.number("max").unwrap_or(first);
            sheets.hide_columns(u64::from(first - 1)..last.into());
        }
    }
    Ok(())
}

/// A filter and a collapsed group also mark each of their rows or columns as hidden.
fn is_hidden(element: &Element, size: &str) -> bool {
    element.has("hidden", TRUE) || element.number(size) == Some(0.0)
}

/// The row from 1 and the column from 0 of a name such as `AB12`.
fn place(name: &str) -> Option<(u64, u64)> {
    let (letters, digits) = name.split_at(name.bytes().take_while(u8::is_ascii_alphabetic).count());
    let mut column = 0u32;
    for letter in letters.bytes() {
        column = column.checked_mul(26)?.checked_add(u32::from(letter.to_ascii_uppercase() - b'A' + 1))?;
    }
    Some((digits.parse::<u32>().ok()?.into(), column.checked_sub(1)?.into()))
}
