//! Lists in Markdown: its list items, its table, or else its lines, without their markup.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::base::on_demand::seldom_used;
use crate::base::wording::file_size;
use crate::table::delimited::{self, Expect};
use crate::table::{Table, left_out};

/// The parser keeps a tree of the whole text, which can be a hundred times its size.
const MAX_BYTES: u64 = 2_000_000;

/// Whether a text with no telling name has markup that a plain list would not.
pub(super) fn is_markdown(text: &str) -> bool {
    let lines = || text.lines().map(str::trim).filter(|line| !line.is_empty());
    let is_item = |line: &&str| {
        let rest = line.trim_start_matches(|c: char| c.is_ascii_digit());
        let marks: &[&str] = if rest.len() < line.len() { &[". ", ") "] } else { &["- ", "* ", "+ "] };
        marks.iter().any(|mark| rest.starts_with(mark))
    };
    let is_rule =
        |line: &str| line.contains('|') && line.contains("--") && line.chars().all(|c| "|-: ".contains(c));
    let is_marked_up = |line: &str| {
        delimited::is_heading(line) || ["**", "](", "- [ ] ", "- [x] "].iter().any(|mark| line.contains(mark))
    };
    lines().any(is_rule) || lines().any(is_marked_up) && lines().filter(is_item).count() * 2 > lines().count()
}

/// The text of a document, sorted by where it stood.
#[derive(Default)]
struct Blocks {
    headings: Vec<String>,
    items: Vec<String>,
    /// Of paragraphs and code.
    lines: Vec<String>,
    /// Of every table, below the header of the first.
    rows: Vec<Vec<String>>,
}

pub(super) fn read(text: &str, notes: &mut Vec<Message>) -> Result<Table> {
    seldom_used();
    if text.len() as u64 > MAX_BYTES {
        return Err(Error::too_large(format!(
            "it is over the limit of {} for Markdown",
            file_size(MAX_BYTES)
        ))
        .with_hint("copy the entries into a plain text file"));
    }
    let Blocks { headings, items, mut lines, rows } = Blocks::of(text);
    notes.extend(left_out("heading", &headings));
    let cells = rows.iter().skip(1).flatten().filter(|cell| !cell.is_empty());
    let mut table = Table::default();
    if items.len().max(cells.clone().count()) < lines.len() {
        notes.extend(left_out("list item", &items));
        notes.extend(left_out("table cell", &cells.cloned().collect::<Vec<_>>()));
        return delimited::read(&lines.join("\n"), Expect::Text, notes);
    } else if items.len() >= cells.clone().count() {
        lines.extend(cells.cloned());
        table.header = Some(false);
        for item in &items {
            table.add_row([item])?;
        }
    } else {
        lines.extend(items);
        // Markdown has no table without a header, so people leave one empty.
        table.header = Some(rows[0].iter().any(|cell| !cell.is_empty()));
        for row in &rows {
            table.add_row(row)?;
        }
    }
    notes.extend(left_out("other line", &lines));
    Ok(table)
}

impl Blocks {
    fn of(text: &str) -> Self {
        let options = Options::ENABLE_TABLES
            | Options::ENABLE_TASKLISTS
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS;
        let mut blocks = Self::default();
        let mut row = Vec::new();
        let mut words = String::new();
        let mut depth = 0;
        for event in Parser::new_ext(text, options) {
            match event {
                Event::Text(text) | Event::Code(text) => words += &text,
                Event::InlineHtml(tag) if tag.starts_with("<br") => words.push(' '),
                // Nothing closes "<your name>", so it is no markup.
                Event::InlineHtml(tag) if !is_markup(&tag) => words += &tag,
                Event::SoftBreak | Event::HardBreak => words.push(if depth > 0 { ' ' } else { '\n' }),
                Event::Start(Tag::Item) => {
                    keep(&mut words, &mut blocks.items);
                    depth += 1;
                }
                Event::End(TagEnd::Item) => {
                    keep(&mut words, &mut blocks.items);
                    depth -= 1;
                }
                Event::End(TagEnd::Heading(_)) => keep(&mut words, &mut blocks.headings),
                Event::End(TagEnd::Paragraph | TagEnd::CodeBlock) if depth > 0 => words.push(' '),
                Event::End(TagEnd::Paragraph | TagEnd::CodeBlock) => keep(&mut words, &mut blocks.lines),
                Event::End(TagEnd::TableCell) => row.push(std::mem::take(&mut words)),
                Event::End(TagEnd::TableHead) if !blocks.rows.is_empty() => row.clear(),
                Event::End(TagEnd::TableHead | TagEnd::TableRow) => {
                    blocks.rows.push(std::mem::take(&mut row))
                }
                Event::End(TagEnd::MetadataBlock(_)) => words.clear(),
                _ => {}
            }
        }
        blocks
    }
}

/// Moves each line of `words` that holds anything into `kept`.
fn keep(words: &mut String, kept: &mut Vec<String>) {
    kept.extend(words.lines().map(str::trim).filter(|line| !line.is_empty()).map(String::from));
    words.clear();
}

fn is_markup(tag: &str) -> bool {
    const NAMES: [&str; 14] =
        ["!--", "a", "b", "i", "u", "s", "em", "strong", "span", "img", "sub", "sup", "kbd", "code"];
    let name = tag.trim_start_matches(['<', '/']).split([' ', '>', '/']).next().unwrap_or_default();
    name.starts_with("!--") || NAMES.iter().any(|known| known.eq_ignore_ascii_case(name))
}
