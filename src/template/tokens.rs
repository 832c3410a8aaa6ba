//! The tokens that stand for cells in a text: `{{name}}`, `{name}`, `%VAR_name%` and `%NAME%`.

use std::borrow::Cow;
use std::ops::Range;

/// No column has a longer name, in bytes.
const LONGEST_NAME: usize = 120;
/// Opening and closing marks. A longer one comes before any that it starts with.
const MARKS: [(&str, &str); 4] = [("{{", "}}"), ("{", "}"), ("%VAR_", "%"), ("%", "%")];

/// What may be a token.
pub(super) struct Candidate<'a> {
    pub(super) range: Range<usize>,
    pub(super) name: &'a str,
    /// Whether it can hardly be anything else.
    pub(super) is_meant: bool,
}

/// The candidate that starts `at` a byte of `text`, if one does.
pub(super) fn candidate_at(text: &str, at: usize) -> Option<Candidate<'_>> {
    let rest = text.get(at..).filter(|rest| rest.starts_with(['{', '%']))?;
    MARKS.into_iter().find_map(|(opening, closing)| {
        rest.get(..opening.len()).filter(|start| start.eq_ignore_ascii_case(opening))?;
        let inside = &rest[opening.len()..];
        let stops: &[u8] = if closing == "%" { b"%{}\n" } else { b"{}\n" };
        let length = inside.bytes().take(LONGEST_NAME).position(|byte| stops.contains(&byte))?;
        let name = inside[..length].trim();
        let is_meant = match opening {
            "{" => {
                name.starts_with(char::is_alphabetic)
                    && name.chars().all(|c| c.is_alphanumeric() || " _-".contains(c))
            }
            "%" => length > 2 && inside[..length].chars().all(|c| c.is_uppercase() || c == '_'),
            _ => true,
        };
        // In "10% off, 20% more" there is none.
        let is_prose = opening == "%" && name.len() < length;
        let range = at..at + opening.len() + length + closing.len();
        (inside[length..].starts_with(closing) && !name.is_empty() && !is_prose).then_some(Candidate {
            range,
            name,
            is_meant,
        })
    })
}

/// Every candidate in `text`. They may overlap.
pub(super) fn candidates(text: &str) -> impl Iterator<Item = Candidate<'_>> {
    text.match_indices(['{', '%']).filter_map(|(at, _)| candidate_at(text, at))
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Segment {
    Literal(String),
    /// By its column.
    Cell(usize),
}

/// A text with cells in it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Pattern(pub(super) Vec<Segment>);

impl Pattern {
    pub(crate) fn of_column(column: usize) -> Self {
        Self(vec![Segment::Cell(column)])
    }

    pub(super) fn columns(&self) -> impl Iterator<Item = usize> {
        self.0.iter().filter_map(|segment| match segment {
            Segment::Cell(column) => Some(*column),
            Segment::Literal(_) => None,
        })
    }

    /// The text for a row. It is empty if it has cells and they all are.
    pub(crate) fn fill<'a>(&self, cells: &[&'a str]) -> Cow<'a, str> {
        if let [Segment::Cell(column)] = self.0[..] {
            return cells[column].into();
        }
        if self.columns().next().is_some() && self.columns().all(|column| cells[column].is_empty()) {
            return "".into();
        }
        let texts = self.0.iter().map(|segment| match segment {
            Segment::Literal(text) => text.as_str(),
            Segment::Cell(column) => cells[*column],
        });
        texts.collect::<String>().into()
    }
}
