//! What reading an SVG asks of a template: which of its words and names are fields.

/// A value that each row gives. The template numbers them.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct FieldId(pub(crate) usize);

/// The kind of element that bears a name.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Subject<'a> {
    /// With what it says now.
    Text(&'a str),
    Image,
    Shape,
    Group,
}

/// What a field does with the element that names it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Use {
    /// This token replaces its text.
    Text(String),
    Picture(FieldId),
    Color(FieldId),
    Shown(FieldId),
}

/// By default there are none, as in an SVG that is only a picture.
pub(crate) trait Fields {
    fn is_in(&self, _text: &str) -> bool {
        false
    }

    /// The field that all of an attribute's value stands for, if the value holds any.
    fn value(&mut self, _value: &str) -> Option<FieldId> {
        None
    }

    /// What an element's `names`, such as its id and its label, make of it.
    fn named(&mut self, _names: &[&str], _subject: Subject) -> Option<Use> {
        None
    }

    /// Hears each text and value that shows, and its line, to report tokens that name nothing.
    fn check(&mut self, _text: &str, _line: usize) {}
}

pub(super) struct NoFields;

impl Fields for NoFields {}
