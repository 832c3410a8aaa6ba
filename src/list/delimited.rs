//! Text lists: plain lines, or fields between commas, semicolons, tabs or bars.
//!
//! Real exports leave quotes unescaped, which a strict reader answers by swallowing the next fields
//! or lines. So a record is read strictly if it can be, and otherwise leniently within its line.

use std::borrow::Cow;

use super::table::Table;
use crate::error::Result;

const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// How many records are looked at to find the separator.
const SAMPLE: usize = 200;

/// What is known about a text before it is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Expect {
    /// Every line is one entry.
    Lines,
    /// Probably lines: a `.txt` file or standard input.
    Text,
    /// Probably fields: a `.csv` or `.tsv` file.
    Fields,
    /// The user has asked for one of several columns.
    Columns,
}

pub(super) fn read(text: &str, expect: Expect) -> Result<Table> {
    // A list copied from a chat or a web page may come inside a Markdown fence.
    let fenced =
        text.trim_end().strip_prefix("```").and_then(|rest| rest[rest.find('\n')?..].strip_suffix("```"));
    let text = fenced.unwrap_or(text);
    if expect == Expect::Lines {
        return lines(text);
    }
    // Excel's way of naming the separator.
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    if let Some(Ok(separator)) = first.trim_matches('"').strip_prefix("sep=").map(str::parse) {
        return fields(Records { rest, line: 2, separator });
    }
    match (separator(text, expect), expect) {
        (Some(separator), _) => fields(Records { rest: text, line: 1, separator }),
        (None, Expect::Text) => lines(text),
        // One column, whose cells may still be quoted.
        (None, _) => fields(Records { rest: text, line: 1, separator: '\0' }),
    }
}

/// The separator that splits the most records into the same number of fields, if enough agree.
fn separator(text: &str, expect: Expect) -> Option<char> {
    let agreeing = |separator: char| {
        let records = Records { rest: text, line: 1, separator };
        let filled = records.map(|record| record.1).filter(|f| f.iter().any(|text| !text.trim().is_empty()));
        let sample: Vec<Vec<Cow<str>>> = filled.take(SAMPLE).collect();
        let alike = |count: usize| sample.iter().filter(|fields| fields.len() == count).count();
        let split = || sample.iter().filter(|fields| fields.len() > 1);
        let most = split().map(|fields| alike(fields.len())).max()?;
        // In prose a space follows the mark: "Paris, France".
        let prose = split().all(|fields| fields[1].starts_with(' ')) && sample.len() > 1;
        let enough = match expect {
            Expect::Columns => true,
            Expect::Text if separator != '\t' => !prose && most * 10 >= sample.len() * 8,
            _ => split().count() * 10 >= sample.len() * 6,
        };
        enough.then_some(most)
    };
    // Of equals the first wins, as commas are likelier than the others to be part of an entry.
    let scored = SEPARATORS.into_iter().rev().filter_map(|mark| Some((mark, agreeing(mark)?)));
    scored.max_by_key(|(_, score)| *score).map(|(mark, _)| mark)
}

fn fields(records: Records) -> Result<Table> {
    let mut table = Table::default();
    for (line, fields) in records {
        for (column, field) in fields.iter().enumerate() {
            table.add(line, column, field)?;
        }
    }
    Ok(table)
}

fn lines(text: &str) -> Result<Table> {
    let filled = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let all_quoted = filled().all(|(_, line)| line.starts_with('"'));
    let all_marked = (1..).zip(filled()).all(|(place, (_, line))| without_marker(line, place).is_some());
    let mut table = Table::default();
    table.plain = true;
    for (place, (number, line)) in (1..).zip(filled()) {
        let line = if all_marked { without_marker(line, place).unwrap_or(line) } else { line };
        match quoted_field(line) {
            // Quotes that a spreadsheet would have added go; those that someone typed stay.
            Some((inner, "")) if all_quoted || inner.contains([',', '"']) => table.add(number, 0, &inner)?,
            _ => table.add(number, 0, line)?,
        }
    }
    Ok(table)
}

/// A line of a bulleted or numbered list, without its bullet or number.
fn without_marker(line: &str, place: u64) -> Option<&str> {
    let numbered = || line.strip_prefix(&place.to_string())?.strip_prefix(['.', ')']);
    line.strip_prefix(['-', '*', '•']).or_else(numbered)?.strip_prefix([' ', '\t'])
}

/// The records of a text, each with the line on which it starts.
struct Records<'a> {
    rest: &'a str,
    line: u64,
    separator: char,
}

/// As wide as a spreadsheet can be. What lies beyond stays in the last field.
const MAX_FIELDS: usize = 16_384;

impl<'a> Iterator for Records<'a> {
    type Item = (u64, Vec<Cow<'a, str>>);

    fn next(&mut self) -> Option<Self::Item> {
        if self.rest.is_empty() {
            return None;
        }
        let (fields, rest) = self.strict().unwrap_or_else(|| {
            let (line, rest) = self.rest.split_once('\n').unwrap_or((self.rest, ""));
            (self.lenient(line), rest)
        });
        let line = self.line;
        self.line += self.rest[..self.rest.len() - rest.len()].matches('\n').count() as u64;
        self.rest = rest;
        Some((line, fields))
    }
}

impl<'a> Records<'a> {
    /// The next record and the text after it, if its quotes are sound.
    fn strict(&self) -> Option<(Vec<Cow<'a, str>>, &'a str)> {
        let (mut fields, mut rest) = (Vec::new(), self.rest);
        while fields.len() < MAX_FIELDS {
            let unpadded = rest.trim_start_matches(' ');
            let (field, after) = if unpadded.starts_with('"') {
                quoted_field(unpadded).map(|(field, after)| (field, after.trim_start_matches(' ')))?
            } else {
                let (field, after) = rest.split_at(rest.find([self.separator, '\n']).unwrap_or(rest.len()));
                (field.into(), after)
            };
            fields.push(field);
            match after.strip_prefix(self.separator) {
                Some(next) => rest = next,
                None if after.is_empty() => return Some((fields, after)),
                None => return Some((fields, after.strip_prefix('\n')?)),
            }
        }
        None
    }

    /// The fields of one line, in which only a quote before a separator or the end closes a field.
    fn lenient(&self, mut line: &'a str) -> Vec<Cow<'a, str>> {
        let closing = format!("\"{}", self.separator);
        let (mut fields, mut may_close) = (Vec::new(), true);
        while fields.len() < MAX_FIELDS {
            if let Some(inner) = line.strip_prefix('"').filter(|_| may_close) {
                if let Some((field, rest)) = inner.split_once(&closing) {
                    fields.push(field.replace("\"\"", "\"").into());
                    line = rest;
                    continue;
                }
                if let Some(field) = inner.strip_suffix('"') {
                    fields.push(field.replace("\"\"", "\"").into());
                    return fields;
                }
                may_close = false;
            }
            let Some((field, rest)) = line.split_once(self.separator) else { break };
            fields.push(field.into());
            line = rest;
        }
        fields.push(line.into());
        fields
    }
}

/// The contents of the quoted field that opens `text`, and what follows its closing quote.
fn quoted_field(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let inner = text.strip_prefix('"')?;
    let mut end = inner.find('"')?;
    while inner[end + 1..].starts_with('"') {
        end += 2 + inner[end + 2..].find('"')?;
    }
    let field = &inner[..end];
    let field = if field.contains('"') { field.replace("\"\"", "\"").into() } else { field.into() };
    Some((field, &inner[end + 1..]))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str, expect: Expect) -> Vec<String> {
        let rows = read(text, expect).unwrap().rows;
        rows.iter().map(|row| row.texts().collect::<Vec<_>>().join("/")).collect()
    }

    #[test]
    fn commas_inside_plain_lines_are_text() {
        for expect in [Expect::Text, Expect::Fields] {
            assert_eq!(cells("Run 1,000 m\ncat\ndog", expect), ["Run 1,000 m", "cat", "dog"]);
        }
        assert_eq!(cells("Oslo, Norway\nLima, Peru", Expect::Text), ["Oslo, Norway", "Lima, Peru"]);
        assert_eq!(cells("1,000\n2,000", Expect::Lines), ["1,000", "2,000"]);
    }

    #[test]
    fn the_separator_is_found_or_taken_from_the_first_line() {
        for text in ["a;b, c\nd;e, f", "a\tb, c\nd\te, f", "a,\"b, c\"\nd, \"e, f\"", "sep=:\na:b, c\nd:e, f"]
        {
            assert_eq!(cells(text, Expect::Fields), ["a/b, c", "d/e, f"], "{text}");
        }
    }

    #[test]
    fn a_stray_quote_spoils_no_other_field_or_line() {
        let text = "1,\"Best 12\" Mixes\",x\n2,\"Mix 7\"\",\"y\"\n3,\"open,z\n4,\"a \"\"b\"\", c\",w";
        let expected = ["1/Best 12\" Mixes/x", "2/Mix 7\"/y", "3/\"open/z", "4/a \"b\", c/w"];
        assert_eq!(cells(text, Expect::Fields), expected);
    }

    #[test]
    fn a_quoted_field_may_span_lines_and_later_rows_keep_their_line_numbers() {
        let table = read("a,\"b\nc\"\n\nd,e", Expect::Fields).unwrap();
        assert_eq!((table.rows[0].cell(1), table.rows[1].line), (Some("b c"), 4));
    }

    #[test]
    fn bullets_and_numbers_go_only_when_every_line_has_one() {
        assert_eq!(cells("1. cat\n\n2. dog", Expect::Text), ["cat", "dog"]);
        assert_eq!(cells("• cat\n• dog", Expect::Text), ["cat", "dog"]);
        assert_eq!(cells("- 5\n+ 5", Expect::Text), ["- 5", "+ 5"]);
    }

    #[test]
    fn typed_quotes_stay_and_a_spreadsheets_go() {
        assert_eq!(cells("\"Hello\"\n\"a, b\"\nc", Expect::Text), ["\"Hello\"", "a, b", "c"]);
    }
}
