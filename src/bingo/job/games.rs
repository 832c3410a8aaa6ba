//! The games of a programme, as a job file lists them.

use std::path::PathBuf;

use serde::Serialize;

use super::recorded::Recorded;

/// So many games, or each of them described.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[serde(untagged)]
pub(crate) enum Games {
    Count(u64),
    Listed(Vec<GameOptions>),
}

/// One game of a programme, for [`JobOptions::add_game`](crate::JobOptions::add_game).
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
pub struct GameOptions {
    pub(super) name: Option<String>,
    pub(super) color: Option<String>,
    pub(super) patterns: Option<Vec<String>>,
    pub(super) prizes: Option<Vec<String>>,
    pub(super) sponsor: Option<String>,
    pub(super) words: Option<PathBuf>,
    pub(super) images: Option<PathBuf>,
    pub(super) column: Option<String>,
    pub(super) clues: Option<String>,
    /// `words` or `images`, as a record holds them.
    pub(super) entries: Option<Vec<Recorded>>,
}

impl Games {
    pub(super) fn count(&self) -> u64 {
        match self {
            Self::Count(count) => *count,
            Self::Listed(games) => games.len() as u64,
        }
    }

    pub(super) fn listed(&self) -> &[GameOptions] {
        if let Self::Listed(games) = self { games } else { &[] }
    }

    pub(super) fn listed_mut(&mut self) -> &mut [GameOptions] {
        if let Self::Listed(games) = self { games } else { &mut [] }
    }

    #[cfg(feature = "cli")]
    pub(super) fn parse(text: &str) -> Result<Self, std::num::ParseIntError> {
        text.parse().map(Self::Count)
    }
}

impl GameOptions {
    /// A game for a line, in the next colour, with the job's own numbers or list.
    pub fn new() -> Self {
        Self::default()
    }

    /// What the game is called, after its number.
    #[must_use]
    pub fn name(self, name: &str) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    /// The colour of its cards, by name or hex.
    #[must_use]
    pub fn color(self, color: &str) -> Self {
        Self { color: Some(color.into()), ..self }
    }

    /// What wins each of its stages, such as `"line"` and then `"full house"`.
    #[must_use]
    pub fn patterns(self, patterns: &[&str]) -> Self {
        Self { patterns: Some(patterns.iter().map(|&pattern| pattern.into()).collect()), ..self }
    }

    /// The prize of each stage.
    #[must_use]
    pub fn prizes(self, prizes: &[&str]) -> Self {
        Self { prizes: Some(prizes.iter().map(|&prize| prize.into()).collect()), ..self }
    }

    /// Who is thanked for it.
    #[must_use]
    pub fn sponsor(self, sponsor: &str) -> Self {
        Self { sponsor: Some(sponsor.into()), ..self }
    }

    /// A list of its own, as for [`JobOptions::words`](crate::JobOptions::words).
    #[must_use]
    pub fn words(self, file: impl Into<PathBuf>) -> Self {
        Self { words: Some(file.into()), ..self }
    }

    /// A folder of pictures of its own.
    #[must_use]
    pub fn images(self, folder: impl Into<PathBuf>) -> Self {
        Self { images: Some(folder.into()), ..self }
    }

    /// The column of its list that cards show.
    #[must_use]
    pub fn column(self, column: &str) -> Self {
        Self { column: Some(column.into()), ..self }
    }

    /// The column of its list that the caller reads.
    #[must_use]
    pub fn clues(self, column: &str) -> Self {
        Self { clues: Some(column.into()), ..self }
    }

    pub(super) fn has_list(&self) -> bool {
        self.words.is_some() || self.images.is_some() || self.entries.is_some()
    }

    pub(super) fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let pictures = self.entries.iter_mut().flatten().filter_map(Recorded::picture);
        self.words.iter_mut().chain(&mut self.images).chain(pictures)
    }
}
