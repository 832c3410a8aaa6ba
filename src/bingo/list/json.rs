//! Lists in JSON: an array of texts, of rows or of objects, wherever in the file it lies.

use rustc_hash::FxHashMap;
use serde_json::{Map, Value};

use crate::base::error::{Error, Result};
use crate::base::message::{Message, message};
use crate::base::wording::quoted;
use crate::table::Table;

/// The fewest entries that fill a card. A shorter array is searched for a list inside it.
const FEWEST_ENTRIES: usize = 8;
/// Keys that hold the entries, of an object that also describes them.
const LIST_KEYS: [&str; 8] = ["words", "items", "entries", "squares", "phrases", "tiles", "songs", "tracks"];
const MAX_COLUMNS: usize = 1_000;
/// How many arrays of an object are searched for the list.
const MAX_GROUPS: usize = 16;

/// Whether `text` opens as only JSON does. A list may well open with `[Laughter]` or `[[Link]]`.
pub(super) fn is_json(text: &str) -> bool {
    let text = text.trim_start();
    let inside = text.trim_start_matches(|c: char| c.is_whitespace() || c == '[' || c == '{');
    let is_whole = || serde_json::from_str::<serde::de::IgnoredAny>(text).is_ok();
    text.starts_with(['[', '{']) && (inside.starts_with('"') || is_whole())
}

pub(super) fn read(text: &str, notes: &mut Vec<Message>) -> Result<Table> {
    let values: Result<Vec<Value>, _> = serde_json::Deserializer::from_str(text).into_iter().collect();
    let mut values = values.map_err(|cause| {
        Error::new(format!("it is not valid JSON: {cause}")).caused_by(cause).with_hint(message!(
            "mend it there, or take each line as an entry with {whole_lines}",
            whole_lines
        ))
    })?;
    // JSON Lines has a value on each line.
    let root = if values.len() == 1 { values.remove(0) } else { Value::Array(values) };
    let found = find(&[&root], "");
    if !found.key.is_empty() {
        notes.push(format!("read only what is under {}", quoted(found.key)).into());
    }
    let mut table = Table::default();
    match found.list {
        List::Items(items) => fill(&mut table, &items)?,
        List::Columns(columns) => {
            table.header = Some(true);
            table.is_keyed = true;
            table.add_row(columns.iter().map(|(key, _)| *key))?;
            let mut longer: Vec<_> = columns.iter().map(|(_, items)| items.iter()).enumerate().collect();
            let mut line = 1;
            while !longer.is_empty() {
                line += 1;
                for (column, items) in &mut longer {
                    table.add(line, *column, &items.next().map(text_of).unwrap_or_default())?;
                }
                longer.retain(|(_, items)| items.len() > 0);
            }
        }
        List::Pairs(object) => {
            table.header = Some(false);
            for (key, value) in object {
                table.add_row([key, &text_of(value)])?;
            }
        }
    }
    Ok(table)
}

struct Found<'a> {
    /// The nearest key above the list.
    key: &'a str,
    list: List<'a>,
}

enum List<'a> {
    Items(Vec<&'a Value>),
    /// Arrays of texts, side by side under their keys.
    Columns(Vec<(&'a str, &'a [Value])>),
    Pairs(&'a Map<String, Value>),
}

impl List<'_> {
    fn len(&self) -> usize {
        match self {
            Self::Items(items) => items.len(),
            Self::Columns(columns) => columns.iter().map(|(_, items)| items.len()).sum(),
            Self::Pairs(object) => object.len(),
        }
    }
}

/// The list in `values`, which all stand under `key`: one value, or one from each of several groups.
fn find<'a>(values: &[&'a Value], key: &'a str) -> Found<'a> {
    if let [Value::Object(object)] = values {
        return find_in_object(object, key);
    }
    let mut items = Vec::new();
    for &value in values {
        gather(value, &mut items);
    }
    let objects = || items.iter().filter_map(|item| item.as_object());
    let groups_entries = |(key, value): (&String, &Value)| {
        value.is_array() && (items.len() < FEWEST_ENTRIES || LIST_KEYS.contains(&key.to_lowercase().as_str()))
    };
    let inner = objects().next().into_iter().flatten().filter(|&pair| groups_entries(pair)).take(MAX_GROUPS);
    let inner =
        inner.map(|(key, _)| find(&objects().filter_map(|object| object.get(key)).collect::<Vec<_>>(), key));
    let longer = inner.max_by_key(|found| found.list.len()).filter(|found| found.list.len() >= items.len());
    longer.unwrap_or(Found { key, list: List::Items(items) })
}

fn find_in_object<'a>(object: &'a Map<String, Value>, key: &'a str) -> Found<'a> {
    let texts = |(key, value): (&'a String, &'a Value)| {
        let items = value.as_array().filter(|items| !items.is_empty() && items.iter().all(is_scalar))?;
        Some((key.as_str(), items.as_slice()))
    };
    let columns: Vec<_> = object.iter().filter_map(texts).take(MAX_COLUMNS).collect();
    let own = if columns.len() > 1 {
        List::Columns(columns)
    } else if object.values().all(Value::is_object) {
        List::Items(object.values().collect())
    } else if object.values().all(is_scalar) {
        List::Pairs(object)
    } else {
        List::Items(Vec::new())
    };
    let inner = object.iter().filter(|(_, value)| !is_scalar(value)).map(|(key, value)| find(&[value], key));
    let longer = inner.max_by_key(|found| found.list.len()).filter(|found| found.list.len() > own.len());
    longer
        .filter(|_| !matches!(own, List::Items(_)) || own.len() < FEWEST_ENTRIES)
        .unwrap_or(Found { key, list: own })
}

/// Adds the items of an array. An array of texts within it is a row; any other is a group of items.
fn gather<'a>(value: &'a Value, items: &mut Vec<&'a Value>) {
    let Value::Array(array) = value else { return items.push(value) };
    for item in array {
        match item {
            Value::Array(inner) if !inner.iter().all(is_scalar) => gather(item, items),
            Value::Null => {}
            _ => items.push(item),
        }
    }
}

fn fill(table: &mut Table, items: &[&Value]) -> Result<()> {
    if !items.iter().any(|item| item.is_object()) {
        table.header = items.iter().all(|item| is_scalar(item)).then_some(false);
        for item in items {
            let cells = item.as_array().map_or(std::slice::from_ref(*item), Vec::as_slice);
            table.add_row(cells.iter().map(text_of))?;
        }
        return Ok(());
    }
    let mut columns = FxHashMap::default();
    let mut rows = Vec::new();
    for (place, item) in (1..).zip(items) {
        let Value::Object(object) = item else {
            return Err(Error::new(format!("item {place} of its list is not an object, as others are"))
                .with_hint("make them all objects, or all text"));
        };
        let mut row = Vec::new();
        flatten(object, "", &mut columns, &mut row);
        rows.push(row);
    }
    table.header = Some(true);
    table.is_keyed = true;
    let mut names: Vec<_> = columns.into_iter().collect();
    names.sort_unstable_by_key(|(_, column)| *column);
    table.add_row(names.iter().map(|(name, _)| name))?;
    for (line, mut row) in (2..).zip(rows) {
        row.sort_unstable_by_key(|(column, _)| *column);
        for (column, value) in row {
            table.add(line, column, &text_of(value))?;
        }
    }
    Ok(())
}

/// Gives each value of `object` a column, which is named by the keys that lead to it: `track name`.
fn flatten<'a>(
    object: &'a Map<String, Value>,
    path: &str,
    columns: &mut FxHashMap<String, usize>,
    row: &mut Vec<(usize, &'a Value)>,
) {
    for (key, value) in object {
        let name: String = path.chars().chain(key.chars()).take(200).collect();
        if let Value::Object(inner) = value {
            flatten(inner, &format!("{name} "), columns, row);
        } else if let Some(&column) = columns.get(&name) {
            row.push((column, value));
        } else if columns.len() < MAX_COLUMNS {
            row.push((columns.len(), value));
            columns.insert(name, columns.len());
        }
    }
}

fn is_scalar(value: &Value) -> bool {
    !value.is_array() && !value.is_object()
}

/// A cell's text. Several names, as of a song's artists, are joined as playlist exports join them.
fn text_of(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(text_of).collect::<Vec<_>>().join(";"),
        Value::Object(object) => object.get("name").map_or_else(String::new, text_of),
        other => other.to_string(),
    }
}
