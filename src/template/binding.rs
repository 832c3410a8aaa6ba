//! Deciding which words and names of a drawing are fields, and what each does.

use std::collections::BTreeSet;

use percent_encoding::percent_decode_str;

use super::columns::{Columns, Kind, is_answer, says_no};
use super::tokens::{Pattern, Segment, candidates};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::svg::{Assets, FieldId, Fields, Source, Subject, Use};
use crate::table::header_key;

const CODE_PREFIX: &str = "qr:";

/// A value that each row gives.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Field {
    pub(super) pattern: Pattern,
    /// Whether it is drawn as a QR code, where a picture could go.
    pub(super) is_code: bool,
    pub(super) test: Test,
}

/// When what a field switches is shown.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Test {
    Yes,
    No,
    Filled,
    /// In any letter case.
    Equals(String),
}

impl Test {
    pub(super) fn passes(&self, cell: &str) -> bool {
        match self {
            Self::Yes => !says_no(cell),
            Self::No => says_no(cell),
            Self::Filled => !cell.is_empty(),
            Self::Equals(value) => cell.to_lowercase() == *value,
        }
    }
}

pub(super) struct Binder<'a> {
    source: &'a Source,
    columns: &'a Columns,
    assets: &'a Assets,
    /// The columns that tokens name. An element that merely shares such a name does not show it again.
    mentioned: BTreeSet<usize>,
    pub(super) fields: Vec<Field>,
}

impl<'a> Binder<'a> {
    pub(super) fn new(source: &'a Source, columns: &'a Columns, assets: &'a Assets) -> Result<Self> {
        let words = source.words()?;
        let texts =
            words.texts.iter().filter(|text| !words.names.contains(text) || !text.contains(['{', '%']));
        let mentioned = texts.flat_map(|text| columns.tokens(text)).map(|(_, column)| column).collect();
        Ok(Self { source, columns, assets, mentioned, fields: Vec::new() })
    }

    fn add(&mut self, pattern: Pattern, is_code: bool, test: Test) -> FieldId {
        let field = Field { pattern, is_code, test };
        let index = self.fields.iter().position(|known| *known == field).unwrap_or(self.fields.len());
        if index == self.fields.len() {
            self.fields.push(field);
        }
        FieldId(index)
    }

    /// The code that `qr:COLUMN` or `qr:TEXT` asks for.
    fn code(&mut self, label: &str) -> Option<FieldId> {
        label.get(..CODE_PREFIX.len()).filter(|start| start.eq_ignore_ascii_case(CODE_PREFIX))?;
        let text = label[CODE_PREFIX.len()..].trim();
        let pattern = self.columns.pattern(text).or_else(|| self.columns.find(text).map(Pattern::of_column));
        if pattern.is_none() && !text.contains([':', '.', '{', '%', ' ']) {
            let warning =
                Error::new(format!("{} names no column, so every code holds that word", quoted(label)));
            self.assets
                .warn(warning.within(self.source.name.display()).with_hint(self.columns.nearest(text)));
        }
        Some(self.add(pattern.unwrap_or(Pattern(vec![Segment::Literal(text.into())])), true, Test::Yes))
    }

    /// Whether a column that fills a picture's place is meant as a QR code.
    fn is_code(&self, column: usize) -> bool {
        let name = self.columns.name(column);
        let key = header_key(name);
        let says_so = key.starts_with("qr") || key.ends_with("qr") || key.contains("qrcode");
        match self.columns.kind(column) {
            Kind::Picture => false,
            Kind::Address if !says_so => {
                let warning = Error::new(format!(
                    "the column {} holds addresses, so they are drawn as QR codes",
                    quoted(name)
                ));
                let hint = "label the element qr:COLUMN to say so; a picture must be a file, as dauber fetches nothing";
                self.assets.warn(warning.with_hint(hint));
                true
            }
            _ => says_so,
        }
    }

    /// The switch that `if:COLUMN`, `unless:COLUMN` or `COLUMN=VALUE` asks for.
    fn condition(&mut self, label: &str) -> Option<FieldId> {
        let lower = label.trim_matches('%').to_lowercase();
        let after = |word: &str| lower.strip_prefix(word)?.strip_prefix([':', '_']);
        let (name, test) = match (after("if"), after("unless"), lower.split_once('=')) {
            (.., Some((name, value))) => (name, Test::Equals(value.trim().into())),
            (Some(name), ..) => (name, Test::Yes),
            (_, Some(name), _) => (name, Test::No),
            _ => return None,
        };
        Some(self.add(Pattern::of_column(self.columns.find(name)?), false, test))
    }

    /// The column that an id or a label names, less what editors add to make it unique or lawful.
    fn column(&self, name: &str) -> Option<usize> {
        let is_escape = |part: &&str| {
            part.len() == 3 && part.starts_with('x') && part[1..].bytes().all(|byte| byte.is_ascii_hexdigit())
        };
        let plain = name.split('_').filter(|part| !is_escape(part)).collect::<Vec<_>>().join("_");
        let unnumbered =
            plain.trim_end_matches('_').rsplit_once(['_', '-']).filter(|(_, end)| end.parse::<u8>().is_ok());
        let found = self.columns.find(name).or_else(|| self.columns.find(plain.trim_start_matches("%VAR_")));
        found.or_else(|| self.columns.find(unnumbered?.0))
    }

    fn use_of(&mut self, column: usize, subject: Subject) -> Option<Use> {
        let kind = self.columns.kind(column);
        let pattern = Pattern::of_column(column);
        let is_mentioned = self.mentioned.contains(&column);
        match (subject, kind) {
            (Subject::Text(sample), _) if self.is_in(sample) => None,
            (Subject::Text(sample), Kind::Answer) if !is_answer(sample.trim()) => {
                Some(Use::Shown(self.add(pattern, false, Test::Yes)))
            }
            // It is likely the caption of the token.
            (Subject::Text(_), _) if is_mentioned => None,
            (Subject::Text(_), _) => Some(Use::Text(format!(
                "{{{{{}}}}}",
                self.columns.name(column).replace(['{', '}', '\n'], " ")
            ))),
            (_, Kind::Answer) => Some(Use::Shown(self.add(pattern, false, Test::Yes))),
            (Subject::Group, _) if is_mentioned => Some(Use::Shown(self.add(pattern, false, Test::Filled))),
            (_, Kind::Mark) if !is_mentioned => Some(Use::Shown(self.add(pattern, false, Test::Yes))),
            (Subject::Image, _) => Some(Use::Picture(self.add(pattern, self.is_code(column), Test::Yes))),
            (_, Kind::Color) => Some(Use::Color(self.add(pattern, false, Test::Yes))),
            (Subject::Shape, Kind::Picture) => Some(Use::Picture(self.add(pattern, false, Test::Yes))),
            (Subject::Shape, _) if is_mentioned => None,
            (Subject::Shape, _) if self.is_code(column) => {
                Some(Use::Picture(self.add(pattern, true, Test::Yes)))
            }
            _ => {
                let what = format!("no text or image bears the name {}", quoted(self.columns.name(column)));
                let warning =
                    Error::new(format!("{what}, so that column only shows or hides the shapes that do"));
                let hint =
                    "if they are letters, keep them as text when you export; otherwise label them if:COLUMN";
                self.assets.warn(warning.within(self.source.name.display()).with_hint(hint));
                Some(Use::Shown(self.add(pattern, false, Test::Filled)))
            }
        }
    }
}

impl Fields for Binder<'_> {
    fn is_in(&self, text: &str) -> bool {
        !self.columns.tokens(text).is_empty()
    }

    fn value(&mut self, value: &str) -> Option<FieldId> {
        if let Some(code) = self.code(value) {
            return Some(code);
        }
        let pattern = self.columns.pattern(value)?;
        let is_code = match &pattern.0[..] {
            [Segment::Cell(column)] => self.is_code(*column),
            _ => false,
        };
        Some(self.add(pattern, is_code, Test::Yes))
    }

    fn named(&mut self, names: &[&str], subject: Subject) -> Option<Use> {
        let may_be_code = matches!(subject, Subject::Image | Subject::Shape);
        for name in names {
            if may_be_code && let Some(code) = self.code(name) {
                return Some(Use::Picture(code));
            }
            if let Some(column) = self.column(name) {
                return self.use_of(column, subject);
            }
            // An id cannot hold a colon.
            if may_be_code
                && let Some(column) =
                    header_key(name).strip_prefix("qr").and_then(|rest| self.columns.find(rest))
            {
                return Some(Use::Picture(self.add(Pattern::of_column(column), true, Test::Yes)));
            }
            if let Some(condition) = self.condition(name) {
                return Some(Use::Shown(condition));
            }
        }
        None
    }

    fn check(&mut self, text: &str, line: usize) {
        let text =
            if text.contains("%7B") { percent_decode_str(text).decode_utf8_lossy() } else { text.into() };
        let found = self.columns.tokens(&text);
        let mut end = 0;
        for token in candidates(&text).filter(|token| token.is_meant) {
            let next = found.partition_point(|(range, _)| range.end <= token.range.start);
            if token.range.start < end
                || found.get(next).is_some_and(|(range, _)| range.start < token.range.end)
            {
                continue;
            }
            end = token.range.end;
            let warning =
                Error::new(format!("{} names no column, so no row fills it", quoted(&text[token.range])));
            let warning = warning.within(self.source.place(line)).with_hint(self.columns.nearest(token.name));
            self.assets.warn_once(format!("{}{}", self.source.name.display(), token.name), warning);
        }
    }
}
