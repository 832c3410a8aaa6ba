//! Finding a table's header, and the columns that hold the entries.

use super::playlist;
use crate::base::error::{Error, Result};
use crate::base::message::{Message, message};
use crate::base::wording::{counted, quoted, suggestion};
use crate::files::encoding::Decoding;
use crate::table::{Row, Table, header_key, used_columns};

/// How far down a title may reach, in filled rows.
const TOP_ROWS: usize = 10;
const LIST_HEADINGS: &[&str] = &[
    "word",
    "words",
    "word list",
    "entry",
    "entries",
    "item",
    "items",
    "phrase",
    "phrases",
    "term",
    "terms",
    "text",
    "name",
    "names",
    "title",
    "titles",
    "song",
    "songs",
    "answer",
    "answers",
    "vocabulary",
];
/// What programs call the text of an entry, beside the names above.
const TEXT_KEYS: &[&str] = &["label", "value", "content", "square", "squares", "tile", "tiles", "goal"];
const CLUE_HEADINGS: &[&str] = &["clue", "clues", "question", "questions"];
const ANSWER_HEADINGS: &[&str] = &["answer", "answers", "word", "words"];

/// What the user has said about reading a list.
#[derive(Debug, Clone, Default)]
pub(crate) struct Selection {
    /// The column that cards show: a name, a number from 1, or `all`.
    pub(crate) column: Option<String>,
    /// The column that the caller reads.
    pub(crate) clues: Option<String>,
    /// Whether each column of the table fills one column of the card.
    pub(crate) per_column: bool,
    /// Whether the first row names the columns.
    pub(crate) header: Option<bool>,
    /// Whether each line is one entry, whatever it holds.
    pub(crate) whole_lines: bool,
    pub(crate) decoding: Decoding,
}

/// Where the entries are.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Source {
    Column { shown: usize, artist: Option<usize>, clue: Option<usize> },
    EveryCell,
    PerColumn(Vec<usize>),
}

pub(super) struct Choice<'a> {
    pub(super) header: Option<&'a Row>,
    pub(super) rows: &'a [Row],
    pub(super) source: Source,
    /// Whether the table is laid out as a card, under the letters of its columns.
    pub(super) is_card: bool,
}

/// `table` has at least one row.
pub(super) fn choose<'a>(
    table: &'a Table,
    selection: &Selection,
    notes: &mut Vec<Message>,
) -> Result<Choice<'a>> {
    let is_named = |row: &Row| {
        let names = [&selection.column, &selection.clues].into_iter().flatten();
        names.filter(|name| !is_number(name) && !is_all(name)).any(|name| find(row, &[name]).is_some())
    };
    let said = selection.header.or(table.header);
    let top = || table.rows.iter().take(if table.header.is_some() { 1 } else { TOP_ROWS });
    let named = top().position(is_named);
    let bingo =
        top().position(|row| letters(row).eq_ignore_ascii_case("bingo")).filter(|_| said != Some(false));
    let start = named.or(bingo).unwrap_or_else(|| title_rows(table, selection));
    if start > 0 {
        let title = quoted(&table.rows[0].cells[0].1);
        notes.push(format!("left out {} above the list, from {title}", counted(start as u64, "line")).into());
    }
    let rows = &table.rows[start..];
    let first = &rows[0];
    let used = used_columns(rows);
    let column = |name: &Option<String>| name.as_deref().map(|name| locate(name, first, &used)).transpose();
    let songs = playlist::columns(rows);
    let pairs = find(first, CLUE_HEADINGS).zip(find(first, ANSWER_HEADINGS));
    let is_card = said != Some(false) && is_card(rows);
    let by_letters = is_card && used.len() > 1 && selection.column.is_none() && selection.clues.is_none();
    if by_letters && !selection.per_column {
        notes.push(message!(
            "took each column under {letters} for a list of its own; {column} all mixes them",
            letters = letters(first),
            column
        ));
    }

    let source = if selection.per_column || by_letters {
        Source::PerColumn(without_counters(rows, &used))
    } else if selection.column.as_deref().is_some_and(|name| is_all(name) && find(first, &[name]).is_none()) {
        Source::EveryCell
    } else {
        let shown = column(&selection.column)?;
        let clue = column(&selection.clues)?;
        let mut others = without_counters(rows, &used);
        others.retain(|&column| Some(column) != clue);
        let is_picked = shown.is_some() || songs.is_some() || pairs.is_some() || others.len() < 2;
        let keyed = if table.is_keyed && !is_picked { text_key(rows, &others) } else { None };
        if let Some(name) = keyed.and_then(|column| first.cell(column)) {
            notes.push(message!(
                "took the entries from {name}; {column} chooses another",
                name = quoted(name),
                column
            ));
        }
        match (shown.or(keyed), songs, pairs, &others[..]) {
            (Some(shown), ..) => Source::Column { shown, artist: None, clue },
            (_, Some((shown, artist)), ..) => {
                Source::Column { shown, artist: Some(artist).filter(|&artist| Some(artist) != clue), clue }
            }
            (_, _, Some((named, shown)), _) => {
                Source::Column { shown, artist: None, clue: clue.or(Some(named)) }
            }
            (.., &[shown]) => Source::Column { shown, artist: None, clue },
            (.., []) => {
                return Err(Error::new("it has no column of answers beside the clues")
                    .with_hint("put each clue and its answer on one row, in two columns"));
            }
            _ if rows.len() == 1 => Source::EveryCell,
            _ => return Err(must_choose(first, &others)),
        }
    };

    if let Source::Column { shown, .. } = source
        && selection.column.is_none()
        && used.len() > 1
        && is_number(rows[rows.len() - 1].cell(shown).unwrap_or_default())
        && without_counters(rows, &used).len() == 1
    {
        notes.push(message!(
            "left out the first column, which numbers the rows; {whole_lines} keeps it",
            whole_lines
        ));
    }

    let certain = is_card
        || named.is_some()
        || pairs.is_some()
        || songs.is_some() && !playlist::is_track(&first.cells[0].1);
    let likely = || match (&source, &used[..]) {
        (Source::EveryCell, _) => false,
        (_, [_]) => !table.plain && find(first, LIST_HEADINGS).is_some(),
        _ => songs.is_none() && looks_like_header(rows),
    };
    let has_header = said.unwrap_or_else(|| certain || likely());
    if has_header && said.is_none() && (!certain && !selection.per_column || is_card && used.len() == 1) {
        let names = quoted(&first.texts().take(8).collect::<Vec<_>>().join(", "));
        notes.push(message!("took {names} for a header; {header} no puts it on the cards", header));
    }
    let doubtful = !table.plain || stands_apart(rows) || find(first, LIST_HEADINGS).is_some();
    if !has_header && said.is_none() && used.len() == 1 && doubtful {
        notes.push(message!(
            "took {text} for an entry; {header} yes leaves it out",
            text = quoted(&first.cells[0].1),
            header
        ));
    }
    Ok(Choice {
        header: has_header.then_some(first),
        rows: &rows[usize::from(has_header)..],
        source,
        is_card,
    })
}

/// The letters of a row that has one to a column, such as `B,I,N,G,O` or `B I N G O`.
fn letters(row: &Row) -> String {
    let is_letter = |text: &&str| text.chars().count() == 1 && text.starts_with(char::is_alphabetic);
    // The column that numbers the rows may have a heading too.
    let texts = row.texts().take(9).skip_while(|&text| text == "#").flat_map(str::split_whitespace);
    let texts: Vec<&str> = texts.take(9).collect();
    if texts.iter().all(is_letter) && (3..=7).contains(&texts.len()) { texts.concat() } else { String::new() }
}

/// Whether the first row heads the columns of a card: with BINGO, or with other capitals above words.
fn is_card(rows: &[Row]) -> bool {
    let letters = letters(&rows[0]);
    let is_word = |text: &str| text.chars().nth(1).is_some();
    let heads_words = rows[0].cells.len() > 1 && rows.get(1).is_some_and(|row| row.texts().all(is_word));
    letters.eq_ignore_ascii_case("bingo")
        || !letters.is_empty() && letters.chars().all(char::is_uppercase) && heads_words
}

/// Of `columns` that a program named, the one that holds the entries: by its name, or as the only long one.
fn text_key(rows: &[Row], columns: &[usize]) -> Option<usize> {
    let keys: Vec<String> = LIST_HEADINGS.iter().chain(TEXT_KEYS).map(|name| header_key(name)).collect();
    let mut lengths = std::collections::HashMap::<usize, usize>::new();
    for (column, _) in rows[1..].iter().flat_map(|row| &row.cells) {
        *lengths.entry(*column).or_default() += 1;
    }
    let longest = columns.iter().filter_map(|column| lengths.get(column)).max()?;
    let is_long = |column: &usize| lengths.get(column).is_some_and(|length| length * 3 > *longest);
    let long: Vec<usize> = columns.iter().copied().filter(is_long).collect();
    let is_text = |&column: &usize| rows[0].cell(column).is_some_and(|name| keys.contains(&header_key(name)));
    let named: Vec<usize> = long.iter().copied().filter(is_text).collect();
    match (&long[..], &named[..]) {
        ([column], _) | (_, [column]) => Some(*column),
        _ => None,
    }
}

/// How many rows at the top are a title and the like, rather than part of the table.
fn title_rows(table: &Table, selection: &Selection) -> usize {
    let top = &table.rows[..table.rows.len().min(2 * TOP_ROWS)];
    let gap_before = |row: usize| top[row].line > top[row - 1].line + 1;
    let mut widths: Vec<usize> = top.iter().map(|row| row.cells.len()).collect();
    widths.sort_unstable();
    let usual = widths[if selection.per_column { widths.len() - 1 } else { widths.len() / 2 }];
    if selection.whole_lines || table.header.is_some() {
        0
    } else if usual > 1 {
        let left = used_columns(top)[0];
        let is_title = |row: usize| {
            let cells = &top[row].cells;
            let apart = row + 1 < top.len() && gap_before(row + 1);
            // A header with an unnamed first column is as short as a title, but starts further right.
            let short = cells.len() * 2 <= usual && (cells[0].0 == left || usual > 2);
            short || apart && cells.len() < usual
        };
        (0..top.len()).take_while(|&row| is_title(row)).count()
    } else if selection.header == Some(false) {
        0
    } else {
        // A single column has no shape to go by. A title shows by the heading under it, or by
        // standing apart and saying what it is.
        let is_remark = |row: &Row| row.cells[0].1.starts_with("# ") || row.cells[0].1.contains(": ");
        let under_title = |row: usize| {
            top[row - 1].cells[0].1.contains(' ')
                && (row == 1 || gap_before(row) || top[..row].iter().all(is_remark))
        };
        let heads =
            |&row: &usize| !table.plain && under_title(row) && find(&top[row], LIST_HEADINGS).is_some();
        let first = top[0].cells[0].1.to_lowercase();
        let says_so =
            first.ends_with(':') || first.split(' ').any(|word| ["bingo", "list", "words"].contains(&word));
        let is_title = selection.header.is_none() && says_so && stands_apart(top);
        (1..top.len().min(4)).find(heads).unwrap_or(is_title.into())
    }
}

/// Whether an empty line follows the first row, and none of the next few.
fn stands_apart(rows: &[Row]) -> bool {
    let mut gaps = rows.windows(2).take(4).map(|pair| pair[1].line > pair[0].line + 1);
    gaps.next() == Some(true) && gaps.all(|gap| !gap)
}

/// A header holds no numbers or questions, and none of its names comes again below it.
fn looks_like_header(rows: &[Row]) -> bool {
    let is_value = |text: &str| is_number(text) || text.ends_with('?');
    let comes_again = |(column, name): &(usize, String)| {
        rows[1..].iter().take(TOP_ROWS).any(|row| row.cell(*column) == Some(name))
    };
    rows.len() > 1 && !rows[0].texts().any(is_value) && !rows[0].cells.iter().take(TOP_ROWS).any(comes_again)
}

/// The columns that do more than number the rows.
fn without_counters(rows: &[Row], used: &[usize]) -> Vec<usize> {
    let counts = |column: usize| {
        let numbers = rows[1..].iter().map(|row| row.cell(column)?.trim_end_matches('.').parse::<u32>().ok());
        let numbers: Vec<u32> = numbers.collect::<Option<_>>().unwrap_or_default();
        numbers.len() > 2 && numbers[0] <= 2 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
    };
    used[usize::from(used.len() > 1 && counts(used[0]))..].to_vec()
}

fn is_number(text: &str) -> bool {
    text.contains(|c: char| c.is_ascii_digit()) && !text.contains(char::is_alphabetic)
}

fn is_all(name: &str) -> bool {
    name.eq_ignore_ascii_case("all")
}

/// The column of `row` that holds one of `names`, in any letter case.
fn find(row: &Row, names: &[&str]) -> Option<usize> {
    let keys: Vec<String> = names.iter().map(|name| header_key(name)).collect();
    let as_typed =
        row.cells.iter().find(|cell| names.iter().any(|name| cell.1.eq_ignore_ascii_case(name.trim())));
    as_typed.or_else(|| row.cells.iter().find(|cell| keys.contains(&header_key(&cell.1)))).map(|cell| cell.0)
}

/// The column that the user means by `name`: a number from 1, or else a header.
fn locate(name: &str, first: &Row, used: &[usize]) -> Result<usize> {
    let numbered = name.trim().parse::<usize>().ok().and_then(|number| number.checked_sub(1));
    numbered.filter(|column| used.contains(column)).or_else(|| find(first, &[name])).ok_or_else(|| {
        let near = first
            .texts()
            .take(100)
            .find(|text| suggestion(name, [text.to_lowercase().as_str()]).starts_with("did you mean"));
        let hint = match near {
            Some(near) if !is_number(name) => format!("did you mean {}?", quoted(near)),
            _ => format!("choose from {}", described(first, used)),
        };
        Error::new(format!("it has no column {}", quoted(name))).with_hint(hint)
    })
}

fn described(first: &Row, columns: &[usize]) -> String {
    const SHOWN: usize = 8;
    let describe = |&column: &usize| match first.cell(column) {
        Some(name) => format!("{} {}", column + 1, quoted(name)),
        None => (column + 1).to_string(),
    };
    let names: Vec<String> = columns.iter().take(SHOWN).map(describe).collect();
    names.join(", ") + if columns.len() > SHOWN { ", …" } else { "" }
}

fn must_choose(first: &Row, columns: &[usize]) -> Error {
    Error::new(format!("it has {} columns: {}", columns.len(), described(first, columns))).with_hint(
        message!(
            "choose one with {column} NAME or NUMBER, and any that the caller reads with {clues}, \
         or take them with {column} all, {per_column} or {whole_lines}",
            column,
            clues,
            per_column,
            whole_lines
        ),
    )
}
