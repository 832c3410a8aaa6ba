//! Text lists: plain lines, a run of entries with commas between, or a table of fields.

use super::cells::{Table, left_out};
use super::records::{Record, Records, quoted_field};
use crate::base::error::Result;
use crate::base::message::{Message, message};
use crate::base::wording::{counted, quoted};

pub(super) const SEPARATORS: [char; 4] = ['\t', ';', ',', '|'];
/// How many records are looked at to find the separator.
const SAMPLE: usize = 200;

/// What is known about a text before it is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Expect {
    /// Every line is one entry.
    Lines,
    /// Probably lines: a `.txt` file or standard input.
    Text,
    /// Probably fields: a `.csv` or `.tsv` file.
    Fields,
    /// The user has asked for one of several columns.
    Columns,
}

pub(crate) fn read(text: &str, expect: Expect, notes: &mut Vec<Message>) -> Result<Table> {
    if expect == Expect::Lines {
        return lines(text, false, notes);
    }
    // Excel's way of naming the separator.
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    if let Some(Ok(separator)) = first.trim_matches('"').strip_prefix("sep=").map(str::parse) {
        return fields(Records { rest, line: 2, separator }, notes);
    }
    if expect != Expect::Columns
        && let Some(table) = running_list(text, notes)?
    {
        return Ok(table);
    }
    let mut separator = separator(text, expect);
    if separator == Some(',')
        && let Some(number) = commas_in_numbers(text, expect)
    {
        notes.push(message!(
            "took the comma in {number} for part of a number; {column} 2 splits there",
            number = quoted(number),
            column
        ));
        separator = None;
    }
    match (separator, expect) {
        (Some(separator), _) => fields(Records { rest: text, line: 1, separator }, notes),
        (None, Expect::Text) => lines(text, true, notes),
        // One column, whose cells may still be quoted.
        (None, _) => fields(Records { rest: text, line: 1, separator: '\0' }, notes),
    }
}

fn sample(records: Records<'_>) -> Vec<Record<'_>> {
    records.filter(|record| !record.is_blank()).take(SAMPLE).collect()
}

/// The number of fields, above one, that most of `sample` have, and how many have it.
fn usual_width(sample: &[Record]) -> Option<(usize, usize)> {
    let widths = || sample.iter().map(|record| record.fields.len()).filter(|&width| width > 1);
    let counts = widths().map(|width| (width, widths().filter(|&other| other == width).count()));
    counts.rev().max_by_key(|&(_, count)| count)
}

/// The separator that splits the most records into the same number of fields, if enough agree.
pub(super) fn separator(text: &str, expect: Expect) -> Option<char> {
    let agreeing = |separator: char| {
        let sample = sample(Records { rest: text, line: 1, separator });
        let split = || sample.iter().filter(|record| record.fields.len() > 1);
        let (_, most) = usual_width(&sample)?;
        // In prose a space follows the mark: "Paris, France".
        let prose = split().all(|record| record.fields[1].text.starts_with(' ')) && sample.len() > 1;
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

/// A line with a comma, if every comma of the text is inside a number: `1,037`, or outside a CSV
/// file `2,5` too.
fn commas_in_numbers(text: &str, expect: Expect) -> Option<&str> {
    let is_number = |word: &str| {
        let is_digit = |c: char| c.is_ascii_digit();
        let number = word.trim_matches(|c: char| !is_digit(c) && c != ',');
        let whole = number.rsplit_once('.').map_or(number, |(whole, _)| whole);
        let groups: Vec<&str> = whole.split(',').collect();
        let are_digits = groups.iter().all(|group| !group.is_empty() && group.chars().all(is_digit));
        let are_thousands = groups[0].len() <= 3 && groups[1..].iter().all(|group| group.len() == 3);
        let is_decimal = groups.len() == 2 && expect == Expect::Text;
        are_digits
            && groups.len() > 1
            && !word.starts_with(char::is_alphabetic)
            && (are_thousands || is_decimal)
    };
    let lines: Vec<&str> = text.lines().filter(|line| line.contains(',')).take(SAMPLE).collect();
    let is_numbers = |line: &&str| line.split_whitespace().filter(|word| word.contains(',')).all(is_number);
    // A title may have commas of its own, but not the bare ones of a header.
    let title =
        lines.iter().take_while(|line| line.matches(',').count() == line.matches(", ").count()).count();
    let is_one_column =
        expect != Expect::Columns && text.trim().contains('\n') && lines[title..].iter().all(is_numbers);
    lines.get(title).copied().filter(|_| is_one_column)
}

/// Entries with commas between them that run on over a few lines, as in a paragraph.
fn running_list(text: &str, notes: &mut Vec<Message>) -> Result<Option<Table>> {
    /// More lines than this are taken for entries, unless each ends in a comma.
    const MOST_LINES: usize = 20;
    let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !line.is_empty()).collect();
    let [before @ .., _] = &lines[..] else { return Ok(None) };
    let left_open = before.iter().filter(|line| line.ends_with(',')).count();
    let counts = || lines.iter().map(|line| line.trim_end_matches(',').matches(',').count() + 1);
    let count: usize = counts().sum();
    let is_ragged = counts().min() != counts().max();
    let is_spaced = text.matches(", ").count() + lines.len() >= count;
    // A table has rows of one length. Some programs end each of them with a separator.
    let runs_on = match left_open {
        0 => is_spaced && is_ragged && lines.len() <= MOST_LINES && count >= 4 * lines.len(),
        _ if left_open == before.len() => {
            (is_spaced || is_ragged && !text.contains(",,")) && count >= 3 * lines.len()
        }
        _ => is_spaced && count >= 4 * lines.len(),
    };
    if before.is_empty() || !runs_on || text.contains(['\t', ';', '|']) {
        return Ok(None);
    }
    let mut table = Table::default();
    table.header = Some(false);
    let title = lines.iter().take_while(|line| !line.contains(',')).count();
    notes.extend(left_out("title line", &lines[..title].iter().map(|&line| line.into()).collect::<Vec<_>>()));
    // Where some lines end in a comma, the others were wrapped inside an entry.
    let joined = lines[title..].join(if left_open == 0 { "\n" } else { " " });
    for record in (Records { rest: joined.trim_end_matches('.'), line: 1, separator: ',' }) {
        for field in record.fields {
            table.add_row([field.text])?;
        }
    }
    notes.push(message!(
        "split its lines at their commas; {whole_lines} keeps each line as one entry",
        whole_lines
    ));
    Ok(Some(table))
}

fn fields(records: Records, notes: &mut Vec<Message>) -> Result<Table> {
    let separator = records.separator;
    let sample = sample(records.clone());
    // The header of columns that differ in length is wider than most rows.
    let first = sample.iter().map(|record| record.fields.len()).find(|&width| width > 1);
    let width = usual_width(&sample).zip(first).map_or(usize::MAX, |((usual, _), first)| usual.max(first));
    let mut table = Table::default();
    let mut too_wide = Vec::new();
    for mut record in records {
        record.mend(width, separator);
        if record.fields.len() > width && !record.is_blank() {
            too_wide.push(record.line);
        }
        for (column, field) in record.fields.iter().enumerate() {
            table.add(record.line, column, &field.text)?;
        }
    }
    if let Some(first) = too_wide.first() {
        let lines = counted(too_wide.len() as u64, "line");
        notes.push(format!(
            "found more than {width} fields on {lines}, from line {first}: check for a stray quote or separator"
        ).into());
    }
    Ok(table)
}

/// With `has_headings`, lines that plainly head the others are left out.
fn lines(text: &str, has_headings: bool, notes: &mut Vec<Message>) -> Result<Table> {
    let filled = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let count = filled().count();
    let all_quoted = filled().all(|(_, line)| line.starts_with('"'));
    let mut markers = Markers::default();
    let marked = filled().filter(|(_, line)| markers.strip(line).is_some()).count();
    let is_marked = marked == count || has_headings && marked >= 8 && marked * 4 >= count * 3;
    let few_headings = has_headings && filled().filter(|(_, line)| is_heading(line)).count() * 4 <= count;
    let mut markers = Markers::default();
    let mut table = Table::default();
    table.plain = true;
    let mut headings = Vec::new();
    for (number, line) in filled() {
        let entry = if is_marked { markers.strip(line) } else { Some(line) };
        let Some(line) = entry.filter(|_| !(few_headings && is_heading(line))) else {
            headings.push(line.to_owned());
            continue;
        };
        match quoted_field(line) {
            // Quotes that a spreadsheet would have added go; those that someone typed stay.
            Some((inner, "")) if all_quoted || inner.text.contains([',', '"']) => {
                table.add(number, 0, &inner.text)?
            }
            _ => table.add(number, 0, line)?,
        }
    }
    notes.extend(left_out("heading", &headings));
    if !headings.is_empty() {
        // The gaps that they leave say nothing about the first entry.
        table.header = Some(false);
    }
    Ok(table)
}

/// Whether a line is a heading as Markdown writes one: `## Morning`.
pub(crate) fn is_heading(line: &str) -> bool {
    line.starts_with('#') && line.trim_start_matches('#').starts_with(' ')
}

/// Reads the lines of a bulleted or numbered list in turn. Its numbers may start again at 1.
#[derive(Default)]
struct Markers {
    number: u64,
}

impl Markers {
    /// The line without its bullet or number, if it has one.
    fn strip<'a>(&mut self, line: &'a str) -> Option<&'a str> {
        for number in [self.number + 1, 1] {
            let rest = line.strip_prefix(&number.to_string()).and_then(|rest| rest.strip_prefix(['.', ')']));
            if let Some(text) = rest.and_then(|rest| rest.strip_prefix(char::is_whitespace)) {
                self.number = number;
                return Some(text);
            }
        }
        line.strip_prefix(['-', '*', '•'])?.strip_prefix(char::is_whitespace)
    }
}

/// What a Markdown fence holds, as round a table that was copied from a chat or a web page.
pub(crate) fn inside_fence(text: &str) -> Option<&str> {
    let rest = text.trim_end().strip_prefix("```")?;
    rest[rest.find('\n')?..].strip_suffix("```")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cells(text: &str, expect: Expect) -> Vec<String> {
        let rows = read(text, expect, &mut Vec::new()).unwrap().rows;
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
    fn a_stray_quote_before_a_comma_is_mended_and_any_other_extra_field_is_reported() {
        let text =
            "a,b,c\n1,2,3\n1,\"Owl,Big 6'2\",Lark\",3\n\"Say \"Hi\", Bob, now\",2,3\n1,Hello, Goodbye,3";
        let expected = ["1/Owl,Big 6'2\",Lark/3", "Say \"Hi\", Bob, now/2/3", "1/Hello/Goodbye/3"];
        let text = text.replace("1,2,3\n", &"1,2,3\n".repeat(4));
        assert_eq!(cells(&text, Expect::Fields)[5..], expected);
        let mut notes = Vec::new();
        read(&text, Expect::Fields, &mut notes).unwrap();
        assert_eq!(
            notes,
            ["found more than 3 fields on 1 line, from line 8: check for a stray quote or separator"]
        );
    }

    #[test]
    fn a_comma_inside_a_number_separates_nothing() {
        for expect in [Expect::Text, Expect::Fields] {
            for text in [
                "1,037\n2,074\n3,111",
                "$1,000.50\n12,000 miles\n1,000,000\n999",
                "Sums, large\n1,000\n2,500\n3,000\n4,000",
            ] {
                assert_eq!(cells(text, expect), text.lines().collect::<Vec<_>>());
            }
            assert_eq!(cells("n,sum\n1,100\n2,200", expect), ["n/sum", "1/100", "2/200"]);
        }
        assert_eq!(cells("1,5\n2,25\n3,75 kg", Expect::Text), ["1,5", "2,25", "3,75 kg"]);
        assert_eq!(cells("1,5\n2,25", Expect::Fields), ["1/5", "2/25"]);
        assert_eq!(cells("1,100\n2,200", Expect::Columns), ["1/100", "2/200"]);
    }

    #[test]
    fn a_list_may_run_on_over_lines_but_a_table_keeps_its_columns() {
        let entries = ["a", "b", "c", "d", "ice cream", "f", "g", "h", "i", "j", "k", "l"];
        for text in [
            "a, b, c, d, ice cream, f,\ng, h, i, j, k, l,",
            "a, b, c, d, ice cream\nf, g, h, i, j, k, l.",
            "a, b, c, d, ice\ncream, f, g, h,\ni, j, k, l",
            "a,b,c,d,ice cream,\nf,g,h,i,j,k,l",
            "Pond\na, b, c, d, ice cream, f,\n\"g\", h, i, j, k, l",
        ] {
            assert_eq!(cells(text, Expect::Text), entries, "{text}");
        }
        assert_eq!(cells("a,b,c,\nd,e,f,", Expect::Fields), ["a/b/c", "d/e/f"]);
        assert_eq!(cells("a, b, c, d\ne, f, g, h", Expect::Fields), ["a/b/c/d", "e/f/g/h"]);
    }

    #[test]
    fn a_quoted_field_may_span_lines_and_later_rows_keep_their_line_numbers() {
        let table = read("a,\"b\nc\"\n\nd,e", Expect::Fields, &mut Vec::new()).unwrap();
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
