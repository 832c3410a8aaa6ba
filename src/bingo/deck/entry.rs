//! The words and pictures that a card can hold.

use crate::frame::Image;

/// One thing that can be on a card and be called.
#[derive(Debug, Clone, Default)]
pub(crate) struct Entry {
    /// What the card shows, or the name of its picture.
    pub(crate) text: String,
    /// Shown smaller, under the text: a song's artist.
    pub(crate) detail: Option<String>,
    /// The first of several artists, where a comma in the detail does not mark its end.
    pub(crate) first_artist: Option<String>,
    /// What the caller reads in place of the text.
    pub(crate) clue: Option<String>,
    pub(crate) picture: Option<Image>,
}

impl Entry {
    /// The text and its detail on one line. No two entries of a deck have the same.
    pub(crate) fn label(&self) -> String {
        match &self.detail {
            Some(detail) => format!("{} – {detail}", self.text),
            None => self.text.clone(),
        }
    }
}

/// The entries of a whole card, or of one of its columns.
#[derive(Debug, Clone, Default)]
pub(crate) struct EntryList {
    pub(crate) heading: Option<String>,
    pub(crate) entries: Vec<Entry>,
}
