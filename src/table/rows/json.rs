//! JSON as rows: a list of objects, a list of lists, or an object on each line.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::header::{MOST_COLUMNS, too_wide};
use crate::base::error::{Error, Result};

const DEEPEST: usize = 8;

/// Cells from the left, each after its column.
type Row = Vec<(usize, String)>;
type Object<'a> = BTreeMap<String, &'a RawValue>;

/// Whether a text opens as JSON does, and as no header would.
pub(super) fn is_json(text: &[u8]) -> bool {
    let mut signs =
        text.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(text).iter().filter(|byte| !byte.is_ascii_whitespace());
    matches!(
        (signs.next(), signs.next()),
        (Some(b'['), Some(b'{' | b'[' | b'"' | b']')) | (Some(b'{'), Some(b'"'))
    )
}

/// The header, and then the rows. Numbers keep their spelling.
pub(super) fn rows(text: &str) -> Result<Vec<Row>> {
    let mut columns: BTreeMap<String, usize> = BTreeMap::new();
    let mut rows = Vec::new();
    for item in items(text)? {
        let mut row = Row::new();
        if let Ok(cells) = serde_json::from_str::<Vec<&RawValue>>(item.get()) {
            row.extend(cells.into_iter().map(cell).enumerate());
        } else {
            let mut named = Vec::new();
            flatten("", item, 0, &mut named);
            for (name, text) in named {
                let next = columns.len();
                row.push((*columns.entry(name).or_insert(next), text));
            }
            if columns.len() > MOST_COLUMNS {
                return Err(too_wide());
            }
            row.sort();
            row.dedup_by_key(|(column, _)| *column);
        }
        rows.push(row);
    }
    let mut header: Row = columns.into_iter().map(|(name, column)| (column, name)).collect();
    header.sort();
    rows.insert(0, header);
    Ok(rows)
}

/// The values that are rows. One object that holds one list of them stands for that list.
fn items(text: &str) -> Result<Vec<&RawValue>> {
    let values = serde_json::Deserializer::from_str(text).into_iter::<&RawValue>();
    let values = values.collect::<Result<Vec<_>, _>>().map_err(|cause| {
        Error::new(format!("it is not valid JSON: {cause}"))
            .with_hint("mend it there, or save it as CSV")
            .caused_by(cause)
    })?;
    let [only] = values[..] else { return Ok(values) };
    if let Ok(list) = serde_json::from_str(only.get()) {
        return Ok(list);
    }
    let members: Object = serde_json::from_str(only.get()).unwrap_or_default();
    let lists = members.values().filter_map(|value| serde_json::from_str::<Vec<&RawValue>>(value.get()).ok());
    let mut tables =
        lists.filter(|list| list.first().is_some_and(|first| first.get().starts_with(['{', '['])));
    match (tables.next(), tables.next()) {
        (None, _) => Ok(values),
        (Some(list), None) => Ok(list),
        _ => {
            Err(Error::new("it holds several lists of rows")
                .with_hint("save the one that is meant on its own"))
        }
    }
}

/// Adds the cells of `value`. Those of an inner object are named as in `address.town`.
fn flatten(name: &str, value: &RawValue, depth: usize, cells: &mut Vec<(String, String)>) {
    match serde_json::from_str::<Object>(value.get()) {
        Ok(members) if depth < DEEPEST => {
            for (key, value) in members {
                flatten(&if depth == 0 { key } else { format!("{name}.{key}") }, value, depth + 1, cells);
            }
        }
        _ => cells.push((if depth == 0 { "value".into() } else { name.into() }, cell(value))),
    }
}

/// A list becomes its items, with commas between.
fn cell(value: &RawValue) -> String {
    let plain = |value: &RawValue| match value.get() {
        "null" => String::new(),
        raw => serde_json::from_str(raw).unwrap_or_else(|_| raw.to_owned()),
    };
    match serde_json::from_str::<Vec<&RawValue>>(value.get()) {
        Ok(items) => items.into_iter().map(plain).collect::<Vec<_>>().join(", "),
        Err(_) => plain(value),
    }
}
