//! Splitting a text into records of fields.
//!
//! Real exports leave quotes unescaped, which a strict reader answers by swallowing the next fields
//! or lines. So a record is read strictly if it can be, and otherwise leniently within its line.

use std::borrow::Cow;

/// As wide as a spreadsheet can be. What lies beyond stays in the last field.
const MAX_FIELDS: usize = 16_384;

/// The records of a text.
#[derive(Clone)]
pub(super) struct Records<'a> {
    pub(super) rest: &'a str,
    pub(super) line: u64,
    pub(super) separator: char,
}

pub(super) struct Record<'a> {
    /// The line on which it starts.
    pub(super) line: u64,
    pub(super) fields: Vec<Field<'a>>,
}

pub(super) struct Field<'a> {
    pub(super) text: Cow<'a, str>,
    pub(super) is_quoted: bool,
}

impl<'a> Field<'a> {
    fn bare(text: &'a str) -> Self {
        Self { text: text.into(), is_quoted: false }
    }

    fn quoted(inner: &'a str) -> Self {
        let text = if inner.contains('"') { inner.replace("\"\"", "\"").into() } else { inner.into() };
        Self { text, is_quoted: true }
    }
}

impl Record<'_> {
    pub(super) fn is_blank(&self) -> bool {
        self.fields.iter().all(|field| field.text.trim().is_empty())
    }

    /// Joins the fields that a stray quote before a separator has torn apart, as in `"6'2",Lark"`,
    /// if the record is wider than `width` for it. Their sign is a closing quote that nothing opened.
    pub(super) fn mend(&mut self, width: usize, separator: char) {
        let mut spare = self.fields.len().saturating_sub(width);
        if spare == 0 {
            return;
        }
        let mut mended: Vec<Field> = Vec::new();
        let mut opened: Option<usize> = None;
        for field in self.fields.drain(..) {
            let tail = field.text.strip_suffix('"').filter(|_| !field.is_quoted);
            match opened.filter(|&start| mended.len() - start <= spare).zip(tail) {
                Some((start, tail)) => {
                    spare -= mended.len() - start;
                    let torn = mended.split_off(start + 1);
                    let text = mended[start].text.to_mut();
                    text.push('"');
                    for part in torn.iter().map(|field| &*field.text).chain([tail]) {
                        text.push(separator);
                        text.push_str(part);
                    }
                }
                None => {
                    opened = if field.is_quoted { Some(mended.len()) } else { opened };
                    mended.push(field);
                }
            }
        }
        self.fields = mended;
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = Record<'a>;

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
        Some(Record { line, fields })
    }
}

impl<'a> Records<'a> {
    /// The next record and the text after it, if its quotes are sound.
    fn strict(&self) -> Option<(Vec<Field<'a>>, &'a str)> {
        let mut fields = Vec::new();
        let mut rest = self.rest;
        while fields.len() < MAX_FIELDS {
            let unpadded = rest.trim_start_matches(' ');
            let (field, after) = if unpadded.starts_with('"') {
                quoted_field(unpadded).map(|(field, after)| (field, after.trim_start_matches(' ')))?
            } else {
                let (field, after) = rest.split_at(rest.find([self.separator, '\n']).unwrap_or(rest.len()));
                (Field::bare(field), after)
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
    fn lenient(&self, mut line: &'a str) -> Vec<Field<'a>> {
        let closing = format!("\"{}", self.separator);
        let mut fields = Vec::new();
        let mut may_close = true;
        while fields.len() < MAX_FIELDS {
            if let Some(inner) = line.strip_prefix('"').filter(|_| may_close) {
                if let Some((field, rest)) = inner.split_once(&closing) {
                    fields.push(Field::quoted(field));
                    line = rest;
                    continue;
                }
                if let Some(field) = inner.strip_suffix('"') {
                    fields.push(Field::quoted(field));
                    return fields;
                }
                may_close = false;
            }
            let Some((field, rest)) = line.split_once(self.separator) else { break };
            fields.push(Field::bare(field));
            line = rest;
        }
        fields.push(Field::bare(line));
        fields
    }
}

/// The quoted field that opens `text`, and what follows its closing quote.
pub(super) fn quoted_field(text: &str) -> Option<(Field<'_>, &str)> {
    let inner = text.strip_prefix('"')?;
    let mut end = inner.find('"')?;
    while inner[end + 1..].starts_with('"') {
        end += 2 + inner[end + 2..].find('"')?;
    }
    Some((Field::quoted(&inner[..end]), &inner[end + 1..]))
}
