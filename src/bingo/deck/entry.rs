//! The words and pictures that a card can hold.

use crate::frame::Illustration;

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
    /// Other clues for the same answer.
    pub(crate) more_clues: Vec<String>,
    /// Its place among the job's picture files, and that picture once its size is known.
    pub(crate) picture_file: Option<usize>,
    pub(crate) picture: Option<Illustration>,
}

impl Entry {
    pub(crate) fn clues(&self) -> impl Iterator<Item = &str> {
        self.clue.iter().chain(&self.more_clues).map(String::as_str)
    }

    /// Whether it is a picture made of pixels.
    pub(crate) fn is_photo(&self) -> bool {
        matches!(self.picture, Some(Illustration::Pixels(_)))
    }

    /// All that a card or the call sheet may show of it.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        [self.text.as_str()].into_iter().chain(self.detail.as_deref()).chain(self.clues())
    }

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
