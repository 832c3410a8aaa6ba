//! A job's options as they are given, and what follows from them before any default is filled in.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::games::GameOptions;
use super::option_groups::{BookOptions, EventOptions, FaceOptions, ListOptions, LookOptions, SheetOptions};
use super::recorded::Recorded;
use crate::base::error::Error;
use crate::bingo::card::Shipped;
use crate::files::SharedFiles;
use crate::text::Font;

/// What to print. With nothing set but a seed, it is the classic run of 3,780 cards.
///
/// Each setter has the name and meaning of a key of a job file, and of a flag of `dauber print`.
/// Values are checked by [`Job::new`](crate::Job::new).
#[derive(Debug, Clone, Default, PartialEq)]
pub struct JobOptions(pub(crate) Options);

#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub(crate) struct Options {
    /// The format of a job record. A file with a version has had its defaults filled in.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) version: Option<u32>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) face_algorithm: Option<u32>,
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) event: EventOptions,
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) faces: FaceOptions,
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) list: ListOptions,
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) sheets: SheetOptions,
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) book: BookOptions,
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) look: LookOptions,
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub(crate) reading: Reading,
}

/// How the options and their files were read. It is no part of the job, and never recorded.
#[derive(Debug, Clone, Default)]
pub(crate) struct Reading {
    pub(crate) files: SharedFiles,
    pub(crate) job_file: Option<PathBuf>,
    /// The user's country, for guessing an encoding.
    pub(crate) region: Option<String>,
    /// The user's language, for hyphenation.
    pub(crate) language: Option<String>,
    /// Whether the seed was drawn for this run, as none was given.
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    pub(crate) has_new_seed: bool,
    /// Warnings about encodings.
    pub(crate) doubts: Vec<Error>,
}

impl PartialEq for Reading {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Options {
    /// Every path, so that it can be made relative to a job file or to the working folder.
    pub(crate) fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let fonts = self
            .look
            .font_files
            .iter_mut()
            .chain(&mut self.look.fallback_files)
            .chain(&mut self.look.system_fonts)
            .flatten()
            .map(|font| &mut font.path);
        let pictures = self.list.entries.iter_mut().flatten().filter_map(Recorded::picture);
        let words = self.list.words.iter_mut().filter(|path| *path != "-");
        let lists = words.chain(&mut self.list.images).chain(pictures);
        let games = self.event.games.iter_mut().flat_map(|games| games.listed_mut());
        lists
            .chain(games.flat_map(GameOptions::paths))
            .chain(&mut self.event.pattern_file)
            .chain(&mut self.book.cover_image)
            .chain(self.book.advert.iter_mut().flatten())
            .chain(&mut self.faces.deck)
            .chain(&mut self.sheets.press.pdfx)
            .chain(&mut self.look.logo)
            .chain(&mut self.look.background)
            .chain(&mut self.look.free_image)
            .chain(self.look.theme.iter_mut().filter(|theme| Shipped::is_file(theme)))
            .chain(self.look.font.iter_mut().flatten().filter(|font| !is_bundled_name(font)))
            .chain(self.look.fallback_font.iter_mut().flatten())
            .chain(fonts)
    }

    /// Whether this is a few cards for a home printer rather than an event.
    pub(crate) fn is_for_home(&self) -> bool {
        let event = self.event.players.or(self.event.sessions).or(self.event.cards_per_game).is_some()
            || self.event.colors.is_some()
            || self.event.games.is_some();
        !event && (self.event.cards.is_some() || self.has_list())
    }

    /// Whether this is a number of cards or a list, in one colour that it names.
    #[cfg(feature = "cli")]
    pub(crate) fn is_small_in_one_color(&self) -> bool {
        let colors =
            self.event.colors.as_deref().and_then(|colors| crate::bingo::card::parse_colors(colors).ok());
        colors.is_some_and(|colors| colors.len() == 1) && (self.event.cards.is_some() || self.has_list())
    }

    /// Whether the cards hold words or pictures, which guests may be left to write.
    pub(super) fn has_list(&self) -> bool {
        self.names_a_list() || self.is_blank_with_no_calls() || self.has_only_game_lists()
    }

    pub(super) fn listed_games(&self) -> &[GameOptions] {
        self.event.games.as_ref().map_or(&[], |games| games.listed())
    }

    /// Whether every game has a list of its own, and the job names no other source of cards.
    pub(super) fn has_only_game_lists(&self) -> bool {
        let games = self.listed_games();
        let names_numbers = self.faces.game.is_some() || self.faces.deck.is_some();
        !games.is_empty() && games.iter().all(GameOptions::has_list) && !self.names_a_list() && !names_numbers
    }

    fn names_a_list(&self) -> bool {
        self.list.words.is_some() || self.list.images.is_some() || self.list.entries.is_some()
    }

    /// Whether the cards are blank, and no list or game says what is called.
    pub(crate) fn is_blank_with_no_calls(&self) -> bool {
        self.look.blank == Some(true)
            && !self.names_a_list()
            && !self.listed_games().iter().any(GameOptions::has_list)
            && self.faces.game.is_none()
            && self.faces.deck.is_none()
    }
}

/// Whether a `font` option names a bundled family, and no file.
pub(super) fn is_bundled_name(font: &Path) -> bool {
    Font::bundled(&font.to_string_lossy(), 400, false).is_some()
}

/// The counts of an event that were left to their defaults, which suit a hall of 75-ball players.
#[derive(Debug, Clone, Copy)]
pub(super) struct Unstated {
    pub(super) players: bool,
    pub(super) sessions: bool,
    pub(super) colors: bool,
    pub(super) cards_per_game: bool,
}

impl Unstated {
    pub(super) fn of(event: &EventOptions) -> Self {
        Self {
            players: event.players.is_none() && event.games.is_none(),
            sessions: event.sessions.is_none(),
            colors: event.colors.is_none(),
            cards_per_game: event.cards_per_game.is_none(),
        }
    }
}
