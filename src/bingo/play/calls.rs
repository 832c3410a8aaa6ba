//! A record of calls as people keep one: a plain run of them, or a table with row numbers or a header.
//!
//! A row number looks like a ball, and counting one makes a false winner. So a table is read by its
//! columns, and whatever could be read in two ways is refused.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::call_set::CallSet;
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, quoted};
use crate::table::delimited::{self, Expect};
use crate::table::{Row, header_key, used_columns};

/// Headers that can only mean the call, and those that may.
const CALL_NAMES: &[&str] =
    &["ball", "ballnumber", "word", "answer", "entry", "song", "title", "trackname", "picture"];
const LIKELY_NAMES: &[&str] = &[
    "balls",
    "words",
    "number",
    "numbers",
    "call",
    "calls",
    "called",
    "numbercalled",
    "drawn",
    "value",
    "clue",
    "question",
];
const ORDER_NAMES: &[&str] =
    &["order", "callorder", "turn", "index", "sequence", "seq", "row", "position", "id"];
const GAME_NAMES: &[&str] = &["game", "round", "session"];
/// Headers that say of each ball whether it was called.
const TICK_NAMES: &[&str] = &["called", "drawn", "marked", "status", "done", "undone"];
const MAX_COLUMNS: usize = 100;
const WAY_OUT: &str = "put one call on each line, or head their column \"ball\"";

/// The calls of a text, in order and with any repeats.
#[derive(Debug, Default)]
pub(crate) struct Calls {
    pub(crate) calls: Vec<u16>,
    /// How the text was read, where it was more than a run of calls.
    pub(crate) notes: Vec<String>,
    pub(crate) warnings: Vec<Error>,
}

impl Calls {
    pub(crate) fn read(call_set: &CallSet, text: &str) -> Result<Self> {
        let mut read = Self::default();
        let mut lines = text.lines().filter(|line| !line.trim().is_empty());
        if lines.clone().nth(1).is_none() || lines.all(|line| call_set.one_call(line).is_some()) {
            read.run_of_calls(call_set, text)?;
            return Ok(read);
        }
        let rows = rows(call_set, text)?;
        let top = rows.iter().take_while(|row| is_heading(call_set, row)).count();
        let (above, body) = rows.split_at(top);
        let is_header =
            |row: &&Row| row.cells.len() > 1 || used_columns(body).len() == 1 && names_calls(&row.cells[0].1);
        let header = above.last().filter(is_header);
        let columns = used_columns(&rows[top - usize::from(header.is_some())..]);
        let table = Table { call_set, header, body, columns };
        if table.columns.len() > MAX_COLUMNS || body.is_empty() {
            read.run_of_calls(call_set, text)?;
            return Ok(read);
        }
        // Words that are not in a list may as well be mistyped calls as a title or a header.
        let is_balls = matches!(call_set, CallSet::Balls { .. });
        let is_headed = header.is_some_and(|header| is_balls || header.texts().any(names_calls));
        let title = if is_headed || table.order_column().is_some() {
            table.read(&mut read)?;
            &above[..top - usize::from(header.is_some())]
        } else {
            table.check_plain(&mut read)?;
            let title = if is_balls { above } else { &[] };
            let skipped = title.last().map_or(0, |row| row.line as usize);
            let lines = text.lines().enumerate().map(|(index, line)| if index < skipped { "" } else { line });
            read.run_of_calls(call_set, &lines.collect::<Vec<_>>().join("\n"))?;
            title
        };
        if let Some(first) = title.first() {
            read.notes
                .push(format!("left out the lines above the calls, from {}", quoted(&first.cells[0].1)));
        }
        Ok(read)
    }

    /// Keeps the first of each call, and warns of each that came again.
    pub(crate) fn drop_repeats(&mut self, call_set: &CallSet) {
        let mut times = vec![0u32; usize::from(call_set.count()) + 1];
        self.calls.retain(|&call| {
            let times = &mut times[usize::from(call)];
            *times += 1;
            if *times == 2 {
                let message =
                    format!("{} is among the calls more than once, and counts once", call_set.mention(call));
                self.warnings
                    .push(Error::new(message).with_hint("check that it does not stand for another call"));
            }
            *times == 1
        });
    }

    fn run_of_calls(&mut self, call_set: &CallSet, text: &str) -> Result<()> {
        self.calls = call_set.parse(text)?;
        let mut lines = text.lines().filter(|line| !line.trim().is_empty()).zip(1..);
        let is_empty_row = |(line, place): (&str, i64)| {
            line.trim_end_matches(' ').strip_suffix([',', ';', '\t']).and_then(number_in) == Some(place)
        };
        if self.calls.len() > 1 && lines.all(is_empty_row) {
            return Err(Error::new("its rows are numbered, but hold no calls")
                .with_hint("check that the calls were saved"));
        }
        let every_other = || self.calls.iter().step_by(2).map(|&call| call_set.text(call));
        let counts_up = every_other().zip(1..).all(|(text, place): (_, u32)| text == place.to_string());
        if self.calls.len() >= 6 && self.calls.len().is_multiple_of(2) && counts_up {
            self.warnings.push(
                Error::new("every other call is 1, 2, 3 and so on, and each is counted as called")
                    .with_hint("if those only number the calls, leave them out"),
            );
        }
        Ok(())
    }
}

/// The cells of each line. Where no separator parts them, spaces do: all of them between balls, and
/// the one after a row's number before an entry.
fn rows(call_set: &CallSet, text: &str) -> Result<Vec<Row>> {
    let lines = || (1..).zip(text.lines().map(str::trim)).filter(|(_, line)| !line.is_empty());
    let row = |line, cells: Vec<&str>| Row {
        line,
        cells: cells.into_iter().map(String::from).enumerate().collect(),
    };
    if let CallSet::Balls { .. } = call_set {
        let text = text.replace(['[', ']'], " ");
        let rows = delimited::read(&text, Expect::Columns, &mut Vec::new())?.rows;
        if rows.iter().filter(|row| row.cells.len() > 1).count() * 2 >= rows.len() {
            return Ok(rows);
        }
        let words = |cells: &'_ Row| row(cells.line, cells.texts().flat_map(str::split_whitespace).collect());
        return Ok(rows.iter().map(words).collect());
    }
    if lines().filter(|(_, line)| call_set.one_call(line).is_some()).count() * 2 > lines().count() {
        return Ok(lines().map(|(number, line)| row(number, vec![line])).collect());
    }
    let numbered = |line: &'_ str| {
        let line = line.strip_prefix("Call ").unwrap_or(line);
        let (number, rest) = line.split_once(' ').filter(|(number, _)| number_in(number).is_some())?;
        Some([number.to_owned(), rest.trim_start().trim_start_matches("- ").to_owned()])
    };
    if lines().filter(|(_, line)| numbered(line).is_some()).count() * 2 > lines().count() {
        let cells = |(number, line)| {
            row(number, numbered(line).as_ref().map_or(vec![line], |[number, rest]| vec![number, rest]))
        };
        return Ok(lines().map(cells).collect());
    }
    Ok(delimited::read(text, Expect::Columns, &mut Vec::new())?.rows)
}

/// The number in a cell such as `3`, `3.`, `3)` or `#3`.
fn number_in(text: &str) -> Option<i64> {
    let text: String = text.nfkc().collect();
    let digits = text.trim_start_matches(['#', '(']).trim_end_matches(['.', ')', ':']);
    digits.strip_suffix(".0").unwrap_or(digits).parse::<u32>().ok().map(i64::from)
}

/// Whether a row above the calls has words and no call.
fn is_heading(call_set: &CallSet, row: &Row) -> bool {
    let has_word = |text: &str| {
        text.chars().filter(|c| c.is_alphabetic()).count() > 1 || !text.contains(char::is_numeric)
    };
    let holds_calls = |text: &str| match call_set {
        CallSet::Balls { .. } => call_set.parse(text).is_ok(),
        CallSet::Slips(_) => call_set.one_call(text).is_some(),
    };
    row.texts().any(has_word) && number_in(&row.cells[0].1).is_none() && !row.texts().any(holds_calls)
}

fn names_calls(header: &str) -> bool {
    CALL_NAMES.iter().chain(LIKELY_NAMES).any(|name| *name == header_key(header))
}

struct Table<'a> {
    call_set: &'a CallSet,
    header: Option<&'a Row>,
    body: &'a [Row],
    columns: Vec<usize>,
}

impl Table<'_> {
    fn is_named(&self, column: usize, names: &[&str]) -> bool {
        self.header
            .and_then(|header| header.cell(column))
            .is_some_and(|name| names.contains(&header_key(name).as_str()))
    }

    fn name(&self, column: usize) -> String {
        self.header
            .and_then(|header| header.cell(column))
            .map_or_else(|| format!("column {}", column + 1), |name| format!("the column {}", quoted(name)))
    }

    /// The number in each row of a column, as far down as they go.
    fn numbers(&self, column: usize) -> Vec<i64> {
        self.body.iter().map_while(|row| number_in(row.cell(column)?)).collect()
    }

    /// Whether a column numbers the rows from 0 or 1, in any order.
    fn counts_rows(&self, column: usize) -> bool {
        let mut numbers = self.numbers(column);
        numbers.sort_unstable();
        let is_enough = numbers.len() == self.body.len() && (numbers.len() > 1 || self.header.is_some());
        is_enough && numbers[0] <= 1 && numbers.windows(2).all(|pair| pair[1] == pair[0] + 1)
    }

    fn order_column(&self) -> Option<usize> {
        let may_count =
            |column: &usize| !self.is_named(*column, CALL_NAMES) && !self.is_named(*column, GAME_NAMES);
        let columns = || self.columns.iter().copied().filter(may_count).filter(|_| self.columns.len() > 1);
        let named = columns().find(|&column| self.is_named(column, ORDER_NAMES));
        named.or_else(|| columns().find(|&column| self.counts_rows(column)))
    }

    /// The call in each filled cell of a column, or `None` where there is none.
    fn calls(&self, column: usize) -> Vec<Option<u16>> {
        self.body.iter().filter_map(|row| row.cell(column)).map(|text| self.call_set.one_call(text)).collect()
    }

    /// The one column that holds the calls.
    fn call_column(&self, order: Option<usize>) -> Result<usize> {
        let mut found: Vec<(usize, Vec<Option<u16>>)> = Vec::new();
        for &column in
            self.columns.iter().filter(|&&column| Some(column) != order && !self.is_named(column, GAME_NAMES))
        {
            let calls = self.calls(column);
            let holds_calls =
                calls.iter().flatten().count() * 2 >= calls.len().max(1) || self.is_named(column, CALL_NAMES);
            // A clue beside its answer is the same call.
            if holds_calls && found.iter().all(|(_, other)| *other != calls) {
                found.push((column, calls));
            }
        }
        let columns: Vec<usize> = found.into_iter().map(|(column, _)| column).collect();
        let all_have_names =
            columns.iter().all(|&column| self.header.is_some_and(|header| header.cell(column).is_some()));
        let named = |names| {
            Vec::from_iter(
                columns.iter().copied().filter(|&column| all_have_names && self.is_named(column, names)),
            )
        };
        match (&columns[..], &named(CALL_NAMES)[..], &named(LIKELY_NAMES)[..]) {
            ([column], ..) | (_, [column], _) => Ok(*column),
            // Without row numbers, "Calls so far" may be a title over rows of several calls.
            (_, [], [column]) if order.is_some() => Ok(*column),
            ([], ..) => {
                Err(Error::new("it is a table, and no column holds calls of this game").with_hint(WAY_OUT))
            }
            ([one, other, ..], ..) => Err(Error::new(format!(
                "it is a table, and both {} and {} could be the calls",
                self.name(*one),
                self.name(*other)
            ))
            .with_hint(WAY_OUT)),
        }
    }

    fn read(&self, read: &mut Calls) -> Result<()> {
        let order = self.order_column();
        let column = self.call_column(order)?;
        self.check_one_game_of_calls(column, order)?;
        let mut turns = BTreeMap::new();
        for (place, row) in (1..).zip(self.body) {
            let Some(text) = row.cell(column) else { continue };
            let at_line = |error: Error| error.within(format_args!("line {}", row.line));
            // A letter in a column of its own must still go with its number.
            let letter = column
                .checked_sub(1)
                .and_then(|before| row.cell(before))
                .filter(|_| !self.call_set.letters().is_empty());
            let letter = letter.filter(|letter| {
                letter.chars().count() == 1
                    && letter.starts_with(char::is_alphabetic)
                    && number_in(text).is_some()
            });
            let [call] =
                self.call_set.parse(&format!("{}{text}", letter.unwrap_or_default())).map_err(at_line)?[..]
            else {
                return Err(at_line(
                    Error::new(format!("{} is not one call", quoted(text))).with_hint(WAY_OUT),
                ));
            };
            let turn = order.map_or(Some(place), |order| row.cell(order).and_then(number_in));
            if turn.is_none_or(|turn| turns.insert(turn, call).is_some()) {
                let order = self.name(order.unwrap_or(0));
                return Err(at_line(
                    Error::new(format!("{order} gives this call no turn of its own"))
                        .with_hint("keep only the calls of one game, each with its own number"),
                ));
            }
        }
        let skips = turns.last_key_value().is_some_and(|(&last, _)| last > turns.len() as i64);
        if let Some(order) = order.filter(|_| skips) {
            read.warnings.push(
                Error::new(format!("{} skips some numbers", self.name(order)))
                    .with_hint("check that no call is missing"),
            );
        }
        read.notes.push(format!("read {} from {}", counted(turns.len() as u64, "call"), self.name(column)));
        read.calls = turns.into_values().collect();
        Ok(())
    }

    /// Refuses a checklist of every ball, and the calls of several games.
    fn check_one_game_of_calls(&self, calls: usize, order: Option<usize>) -> Result<()> {
        let lists_every_ball = order.is_none()
            && self.counts_rows(calls)
            && self.body.len() == usize::from(self.call_set.count());
        for &column in self.columns.iter().filter(|&&column| column != calls && Some(column) != order) {
            let varies = self.body.iter().any(|row| row.cell(column) != self.body[0].cell(column));
            if varies && self.is_named(column, GAME_NAMES) {
                return Err(Error::new(format!("{} shows several games", self.name(column)))
                    .with_hint("keep only the rows of the game that is claimed"));
            }
            let is_ticks = self.is_named(column, TICK_NAMES)
                && self.body.iter().all(|row| !row.cell(column).is_some_and(|text| text.contains(':')));
            if is_ticks || varies && lists_every_ball {
                return Err(Error::new(format!(
                    "{} may say which of the rows were called",
                    self.name(column)
                ))
                .with_hint("keep only what was called, in the order of calling"));
            }
        }
        Ok(())
    }

    /// For rows with no header and no plain row numbers: refuses those that may still be numbered.
    fn check_plain(&self, read: &mut Calls) -> Result<()> {
        let width = self.body[0].cells.len();
        let refusal = |what: String| {
            Err(Error::new(format!("{what} could be calls, or could only number them")).with_hint(WAY_OUT))
        };
        let first: Vec<i64> = self.body[0].texts().filter_map(number_in).collect();
        if self.body.len() == 2
            && first.len() > 2
            && first.iter().copied().eq(1..=first.len() as i64)
            && self.body[1].cells.len() == width
        {
            return refusal(format!("line {}", self.body[0].line));
        }
        let wide: Vec<&Row> = self.body.iter().filter(|row| row.cells.len() > 1).collect();
        if wide.len() < 2 {
            return Ok(());
        }
        let are_pairs = wide.iter().all(|row| row.cells.len() == 2);
        for &column in &self.columns {
            let numbers: Vec<i64> = self.body.iter().filter_map(|row| number_in(row.cell(column)?)).collect();
            let steps: Vec<i64> = numbers.windows(2).map(|pair| pair[1] - pair[0]).collect();
            let all_within = |steps: &[i64], least: i64, most: i64| {
                [1, -1].iter().any(|sign| steps.iter().all(|step| (least..=most).contains(&(step * sign))))
            };
            let mostly_count = steps.iter().filter(|&&step| step == 1).count() * 2 > steps.len();
            let is_numbering = steps.len() >= 2
                && (mostly_count || all_within(&steps[..2], 0, 1) || are_pairs && all_within(&steps, 0, 3))
                || are_pairs && steps.len() >= 4 && all_within(&steps, 1, i64::MAX);
            if is_numbering {
                return refusal(self.name(column));
            }
        }
        if self.body.iter().all(|row| row.cells.len() == width) {
            read.notes.push(format!("took all {width} columns for calls, row by row"));
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests;
