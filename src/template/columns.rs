//! A table's columns as a template sees them: their names, what they hold, and the tokens for them.

use std::collections::BTreeSet;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::tokens::{Pattern, Segment, candidate_at, candidates};
use crate::base::error::{Error, Result};
use crate::base::wording::{quoted, some_of};
use crate::svg::{Words, is_address, parse_color};
use crate::table::header_key;

const YES: [&str; 9] = ["yes", "y", "true", "on", "show", "ja", "oui", "sí", "wahr"];
const NO: [&str; 10] = ["no", "n", "false", "off", "hide", "hidden", "none", "nein", "non", "falsch"];
const PICTURE_ENDINGS: [&str; 8] = [".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".svg", ".svgz"];

/// What all the cells of a column hold, going by its first rows.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Kind {
    /// Words for yes and no.
    Answer,
    /// Ones and zeros, or crosses, which may be meant as yes and no or as they stand.
    Mark,
    Color,
    Picture,
    Address,
    Text,
}

pub(crate) struct Columns {
    names: Vec<String>,
    kinds: Vec<Kind>,
    by_key: FxHashMap<String, usize>,
    /// Words of the drawing that stand for a column, the longest first.
    swaps: Vec<(String, usize)>,
}

pub(super) fn is_answer(cell: &str) -> bool {
    YES.iter().chain(&NO).any(|word| word.eq_ignore_ascii_case(cell))
}

/// Whether a cell that is meant as yes or no says no.
pub(super) fn says_no(cell: &str) -> bool {
    matches!(cell, "" | "0" | "-") || NO.iter().any(|word| word.eq_ignore_ascii_case(cell))
}

impl Kind {
    fn of(cells: &[&str]) -> Self {
        let all = |is: &dyn Fn(&str) -> bool| !cells.is_empty() && cells.iter().all(|cell| is(cell));
        let is_picture =
            |cell: &str| PICTURE_ENDINGS.iter().any(|ending| cell.to_lowercase().ends_with(ending));
        if all(&|cell| is_answer(cell) || cell == "inline") {
            Self::Answer
        } else if all(&|cell| is_answer(cell) || matches!(cell, "0" | "1" | "x" | "X" | "-" | "✓")) {
            Self::Mark
        } else if all(&is_picture) {
            Self::Picture
        } else if all(&is_address) {
            Self::Address
        } else if cells.iter().filter(|cell| is_color(cell)).count() * 2 > cells.len() {
            Self::Color
        } else {
            Self::Text
        }
    }
}

/// Digits alone are a colour only if there are six, as in `336699`.
fn is_color(cell: &str) -> bool {
    parse_color(cell).is_some() && (cell.len() == 6 || !cell.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

impl Columns {
    /// `sample` is the first few rows.
    pub(crate) fn new(names: Vec<String>, sample: &[Vec<&str>]) -> Self {
        let kind = |column: usize| {
            let cells =
                sample.iter().filter_map(|row| row.get(column).copied()).filter(|cell| !cell.is_empty());
            Kind::of(&cells.collect::<Vec<_>>())
        };
        let mut by_key = FxHashMap::default();
        for (column, name) in names.iter().enumerate().filter(|(_, name)| !name.is_empty()) {
            by_key.entry(header_key(name)).or_insert(column);
        }
        Self { kinds: (0..names.len()).map(kind).collect(), names, by_key, swaps: Vec::new() }
    }

    /// Makes `literal` a token for `column`.
    pub(crate) fn swap(&mut self, literal: &str, column: usize) {
        self.swaps.push((literal.into(), column));
        self.swaps.sort_by_key(|(literal, _)| std::cmp::Reverse(literal.len()));
    }

    pub(crate) fn count(&self) -> usize {
        self.names.len()
    }

    pub(crate) fn name(&self, column: usize) -> &str {
        &self.names[column]
    }

    pub(super) fn kind(&self, column: usize) -> Kind {
        self.kinds[column]
    }

    /// The column that `name` names, in any letter case and with any spaces and signs.
    pub(crate) fn find(&self, name: &str) -> Option<usize> {
        let column = *self.by_key.get(&header_key(name))?;
        Some(self.names.iter().position(|own| own == name).unwrap_or(column))
    }

    /// As [`Self::find`], where it is an error if there is none.
    pub(crate) fn require(&self, name: &str) -> Result<usize> {
        self.find(name).ok_or_else(|| {
            Error::new(format!("there is no column {}", quoted(name))).with_hint(self.nearest(name))
        })
    }

    /// The hint for a name that is no column's.
    pub(super) fn nearest(&self, name: &str) -> String {
        let keys: Vec<String> = self.names.iter().map(|name| header_key(name)).collect();
        let wanted: String = header_key(name).chars().take(64).collect();
        let distance = |key: &str| match key.len().min(wanted.len()) >= 3
            && (key.contains(&wanted) || wanted.contains(key))
        {
            true => 1,
            false => strsim::damerau_levenshtein(&wanted, &key.chars().take(64).collect::<String>()),
        };
        match (0..keys.len())
            .filter(|&column| !keys[column].is_empty())
            .min_by_key(|&column| distance(&keys[column]))
        {
            None => "give a table that has such a column".into(),
            Some(column) if distance(&keys[column]) <= keys[column].len().div_ceil(3) => {
                format!("did you mean {}?", quoted(&self.names[column]))
            }
            Some(column) => {
                format!("the nearest column is {}, of {}", quoted(&self.names[column]), some_of(&self.names))
            }
        }
    }

    /// A warning if another column has the very name of `column`.
    pub(super) fn namesake(&self, column: usize) -> Option<Error> {
        let name = &self.names[column];
        (self.names.iter().filter(|other| *other == name).count() > 1).then(|| {
            Error::new(format!("several columns are named {}, and the first is used", quoted(name)))
                .with_hint("rename the others")
        })
    }

    /// The tokens in `text` that name a column, in order.
    pub(super) fn tokens(&self, text: &str) -> Vec<(Range<usize>, usize)> {
        let mut tokens = Vec::new();
        if self.swaps.is_empty() && !text.contains(['{', '%']) {
            return tokens;
        }
        let mut end = 0;
        for (at, _) in text.char_indices() {
            if at < end {
                continue;
            }
            let swapped = self.swaps.iter().find_map(|(literal, column)| {
                let range = at..at + literal.len();
                let found = text.get(range.clone())?;
                // Editors write a colour in either case.
                (found == literal || literal.starts_with('#') && found.eq_ignore_ascii_case(literal))
                    .then_some((range, *column))
            });
            let named =
                || candidate_at(text, at).and_then(|token| Some((token.range, self.find(token.name)?)));
            if let Some(token) = swapped.or_else(named) {
                end = token.0.end;
                tokens.push(token);
            }
        }
        tokens
    }

    /// `text` as a pattern, if it has a token.
    pub(crate) fn pattern(&self, text: &str) -> Option<Pattern> {
        let mut segments = Vec::new();
        let mut done = 0;
        for (range, column) in self.tokens(text) {
            segments.extend([Segment::Literal(text[done..range.start].into()), Segment::Cell(column)]);
            done = range.end;
        }
        segments.push(Segment::Literal(text[done..].into()));
        segments.retain(|segment| !matches!(segment, Segment::Literal(text) if text.is_empty()));
        (done > 0).then_some(Pattern(segments))
    }
}

/// Each different token of a drawing as it is typed, and the column that fills it if one does.
pub(crate) fn tokens_in(words: &Words, columns: &Columns) -> Vec<(String, Option<usize>)> {
    const MOST: usize = 200;
    let mut tokens: Vec<(String, Option<usize>)> = Vec::new();
    for text in &words.texts {
        let mut end = 0;
        for candidate in candidates(text) {
            let typed = &text[candidate.range.clone()];
            let column = columns.tokens(typed).first().map(|(_, column)| *column);
            if candidate.range.start >= end && (candidate.is_meant || column.is_some()) {
                end = candidate.range.end;
                if tokens.len() < MOST && tokens.iter().all(|(known, _)| known != typed) {
                    tokens.push((typed.into(), column));
                }
            }
        }
    }
    tokens
}

/// The keys of all that a drawing could be asking a table for.
pub(crate) fn wanted_names(words: &Words) -> BTreeSet<String> {
    let tokens = words.texts.iter().flat_map(|text| candidates(text)).map(|token| token.name);
    tokens.chain(words.names.iter().map(String::as_str)).map(header_key).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_of_token_is_found_in_any_case_and_other_signs_stay_text() {
        let mut columns = Columns::new(vec!["Card Name".into(), "off".into()], &[]);
        columns.swap("#BED7FF", 1);
        let filled = |text: &str| columns.pattern(text).map(|pattern| pattern.fill(&["A", "B"]).into_owned());
        for (text, expected) in [
            ("{{ card name }}, {Card_Name}", Some("A, A")),
            ("%VAR_cardname%%OFF%", Some("AB")),
            ("{{{off}}} 5% {x} %OFF% #bed7ff", Some("{B} 5% {x} B B")),
            ("10% off % more", None),
            ("{{name}} {off", None),
        ] {
            assert_eq!(filled(text).as_deref(), expected, "{text}");
        }
        assert_eq!(columns.nearest("cardnmae"), "did you mean \"Card Name\"?");
        assert!(columns.nearest("xyz").starts_with("the nearest column is \"off\""));
    }
}
