//! The entries of word and picture cards, as a job file holds them.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

/// An entry in a job file: its text alone, or a table.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged, expecting = "each entry is text in quotes, or a table with a text")]
pub(crate) enum Recorded {
    Text(String),
    Table(Fields),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Fields {
    pub(super) text: String,
    pub(super) artist: Option<String>,
    #[serde(rename = "first-artist")]
    pub(super) first_artist: Option<String>,
    pub(super) clue: Option<String>,
    #[serde(default, rename = "more-clues", skip_serializing_if = "Vec::is_empty")]
    pub(super) more_clues: Vec<String>,
    /// The only column of the card that it may stand in, from 1.
    pub(super) column: Option<usize>,
    pub(super) picture: Option<PathBuf>,
    pub(super) sha256: Option<String>,
}

impl Recorded {
    pub(super) fn new(fields: Fields) -> Self {
        match fields {
            Fields { text, artist: None, clue: None, column: None, picture: None, .. } => Self::Text(text),
            _ => Self::Table(fields),
        }
    }

    pub(super) fn fields(&self) -> Fields {
        match self {
            Self::Text(text) => Fields { text: text.clone(), ..Fields::default() },
            Self::Table(fields) => fields.clone(),
        }
    }

    pub(super) fn picture(&mut self) -> Option<&mut PathBuf> {
        match self {
            Self::Text(_) => None,
            Self::Table(fields) => fields.picture.as_mut(),
        }
    }
}
