//! A job's options as they are given: the same names as flags, job file keys and library setters.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::entries::Recorded;
use crate::base::error::Error;
use crate::bingo::deck::Game;
use crate::files::{Files, SharedFiles};
use crate::text::FontFile;

/// What to print. With nothing set but a seed, it is the classic run of 3,780 cards.
///
/// Each setter has the name and meaning of a flag of `dauber print`. Values are checked by
/// [`Job::new`](crate::Job::new). Any option can also be given through [`JobOptions::from_toml`].
#[derive(Debug, Clone, Default, PartialEq)]
pub struct JobOptions(pub(crate) Options);

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub(crate) struct Options {
    /// The format of a job record. A file with a version has had its defaults filled in.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) version: Option<u32>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) face_algorithm: Option<u32>,

    /// Players [default: 30]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Event"))]
    pub(crate) players: Option<u64>,
    /// Sessions [default: 7]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Event"))]
    pub(crate) sessions: Option<u64>,
    /// A colour for each game of a session, by name or hex [default: six]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", aliases = ["colours", "color", "colour"], help_heading = "Event"))]
    pub(crate) colors: Option<Vec<String>>,
    /// Cards that each player has in one game [default: 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Event"))]
    pub(crate) cards_per_game: Option<u64>,
    /// Add a single-card special for each player between sessions
    #[cfg_attr(feature = "cli", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Event"))]
    pub(crate) blackout: Option<bool>,
    /// Simply this many cards, in place of players and sessions
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Event"))]
    pub(crate) cards: Option<u64>,

    /// 75, 90, 80 or 30 balls [default: 75]
    #[cfg_attr(feature = "cli", arg(long, value_name = "BALLS", help_heading = "Faces"))]
    pub(crate) game: Option<String>,
    /// The same seed gives the same faces [default: random]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Faces"))]
    #[serde(default, with = "wide_number")]
    pub(crate) seed: Option<u64>,
    /// The first face number [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Faces"))]
    pub(crate) start: Option<u64>,
    /// Put a star behind one number of each card
    #[cfg_attr(feature = "cli", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Faces"))]
    pub(crate) stars: Option<bool>,
    /// Take the faces from a card file
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Faces"))]
    pub(crate) deck: Option<PathBuf>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) deck_hash: Option<String>,

    /// Cards from a list: text, CSV, XLSX, ODS, JSON, Markdown, M3U, or - for standard input
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Words and pictures"))]
    pub(crate) words: Option<PathBuf>,
    /// Cards from a folder of pictures
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR", help_heading = "Words and pictures"))]
    pub(crate) images: Option<PathBuf>,
    /// Columns by rows, from 3x3 to 7x7 [default: 5x5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CxR", help_heading = "Words and pictures"))]
    pub(crate) grid: Option<String>,
    /// The column of the list that cards show: a name, a number, or all
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", help_heading = "Words and pictures"))]
    pub(crate) column: Option<String>,
    /// The column that the caller reads, when cards show the answers
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", help_heading = "Words and pictures"))]
    pub(crate) clues: Option<String>,
    /// Fill each column of the card from its own column of the list
    #[cfg_attr(feature = "cli", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Words and pictures"))]
    pub(crate) per_column: Option<bool>,
    /// Take each line as one entry, commas and all
    #[cfg_attr(feature = "cli", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Words and pictures"))]
    pub(crate) whole_lines: Option<bool>,
    /// Whether the list's first row names its columns [default: guessed]
    #[cfg_attr(feature = "cli", arg(long, value_name = "yes|no", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true, help_heading = "Words and pictures"))]
    pub(crate) header: Option<bool>,
    /// The encoding of a text file that is not UTF-8, such as windows-1252 [default: guessed]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME", help_heading = "Words and pictures"))]
    pub(crate) encoding: Option<String>,
    /// Put each picture's name under it
    #[cfg_attr(feature = "cli", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Words and pictures"))]
    pub(crate) captions: Option<bool>,
    /// The header of a list per column.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) column_headings: Option<Vec<String>>,
    /// `words` or `images`, as a record holds them.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) entries: Option<Vec<Recorded>>,
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub(crate) reading: Reading,

    /// legal, letter, a4, a3, a5, tabloid, or a size such as 200x300mm
    #[cfg_attr(feature = "cli", arg(long, value_name = "SIZE", help_heading = "Paper"))]
    pub(crate) paper: Option<String>,
    /// Turn the paper long side across
    #[cfg_attr(feature = "cli", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Paper"))]
    pub(crate) landscape: Option<bool>,
    /// Cards on a sheet, scaled to fit [default: what fits at full size]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Paper"))]
    pub(crate) per_sheet: Option<u64>,
    /// Blank edge of the sheet [default: 0.25in]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTH", help_heading = "Paper"))]
    pub(crate) margin: Option<String>,
    /// Space between cards, such as 4mm
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTH", help_heading = "Paper"))]
    pub(crate) gap: Option<String>,
    /// Run the colour this far past the cuts, such as 3mm
    #[cfg_attr(feature = "cli", arg(long, value_name = "LENGTH", num_args = 0..=1, default_missing_value = "0.125in", help_heading = "Paper"))]
    pub(crate) bleed: Option<String>,
    /// Mark where to cut
    #[cfg_attr(feature = "cli", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Paper"))]
    pub(crate) crop_marks: Option<bool>,
    /// cycle, books, games or cut-stack [default: cycle]
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Paper"))]
    pub(crate) order: Option<String>,
    /// Add the caller's checklist and slips
    #[cfg_attr(feature = "cli", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Paper"))]
    pub(crate) call_sheet: Option<bool>,

    /// classic, low-ink, mono or large-print [default: classic]
    #[cfg_attr(feature = "cli", arg(long, help_heading = "Look"))]
    pub(crate) style: Option<String>,
    /// Give colours as press inks
    #[cfg_attr(feature = "cli", arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "BOOL", hide_possible_values = true, help_heading = "Look"))]
    pub(crate) cmyk: Option<bool>,
    /// Printed on each card
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = "Look"))]
    pub(crate) title: Option<String>,
    /// A line under the title, such as the place and date
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = "Look"))]
    pub(crate) event: Option<String>,
    /// A letter for each column, or words with commas between
    #[cfg_attr(feature = "cli", arg(long, value_name = "LETTERS", help_heading = "Look"))]
    pub(crate) heading: Option<String>,
    /// plain or ransom
    #[cfg_attr(feature = "cli", arg(long, value_name = "STYLE", help_heading = "Look"))]
    pub(crate) heading_style: Option<String>,
    /// What the free cell says; with a list, also on or off [default: FREE]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT", help_heading = "Look"))]
    pub(crate) free: Option<String>,
    /// The series number in the footer [default: today, as YYYYMMDD]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", help_heading = "Look"))]
    #[serde(default, with = "wide_number")]
    pub(crate) series: Option<u64>,
    /// A picture for the top of each card
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Look"))]
    pub(crate) logo: Option<PathBuf>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) logo_hash: Option<String>,
    /// A font to use before the built-in ones; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE", help_heading = "Look"))]
    pub(crate) font: Option<Vec<PathBuf>>,
    /// `font`, as a record pins it.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) font_files: Option<Vec<FontFile>>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) system_fonts: Option<Vec<FontFile>>,
}

/// How the options and their files were read. It is no part of the job, and never recorded.
#[derive(Debug, Clone, Default)]
pub(crate) struct Reading {
    pub(crate) files: SharedFiles,
    pub(crate) job_file: Option<PathBuf>,
    /// The user's country, for guessing an encoding.
    pub(crate) region: Option<String>,
    /// Whether the seed was drawn for this run, as none was given.
    pub(crate) has_new_seed: bool,
    /// Warnings about encodings.
    pub(crate) doubts: Vec<Error>,
}

impl PartialEq for Reading {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// Each option, and those of a job file that it puts out of date when it overrides them.
pub(super) const REPLACES: &[(&str, &[&str])] = &[
    ("cards", &["players", "sessions", "blackout"]),
    ("players", &["cards"]),
    ("sessions", &["cards"]),
    ("deck", &["deck-hash", "game"]),
    ("words", &["entries", "column-headings", "images", "captions", "game"]),
    ("images", &["entries", "column-headings", "words", "game"]),
    ("logo", &["logo-hash"]),
    ("font", &["font-files"]),
];

impl Options {
    /// Every path, so that it can be made relative to a job file or to the working folder.
    pub(crate) fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let fonts =
            self.font_files.iter_mut().chain(&mut self.system_fonts).flatten().map(|font| &mut font.path);
        let pictures = self.entries.iter_mut().flatten().filter_map(Recorded::picture);
        let words = self.words.iter_mut().filter(|path| *path != "-");
        let lists = words.chain(&mut self.images).chain(pictures);
        lists.chain(&mut self.deck).chain(&mut self.logo).chain(self.font.iter_mut().flatten()).chain(fonts)
    }

    /// Whether this is a few cards for a home printer rather than an event.
    pub(crate) fn is_for_home(&self) -> bool {
        let event = self.players.or(self.sessions).or(self.cards_per_game).is_some() || self.colors.is_some();
        !event && (self.cards.is_some() || self.has_list())
    }

    /// Whether this is a number of cards or a list, in one colour that it names.
    pub(crate) fn is_small_in_one_color(&self) -> bool {
        let colors = self.colors.as_deref().and_then(|colors| crate::bingo::card::parse_colors(colors).ok());
        colors.is_some_and(|colors| colors.len() == 1) && (self.cards.is_some() || self.has_list())
    }

    /// Whether the cards hold words or pictures.
    pub(super) fn has_list(&self) -> bool {
        self.words.is_some() || self.images.is_some() || self.entries.is_some()
    }
}

/// TOML's integers end at 2^63, so larger ones are written as strings.
mod wide_number {
    use serde::{Deserialize, Deserializer, Serializer, de::Error};

    #[expect(clippy::ref_option, reason = "serde passes a reference to the field")]
    pub(super) fn serialize<S: Serializer>(number: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
        match *number {
            Some(number) if i64::try_from(number).is_ok() => serializer.serialize_u64(number),
            Some(number) => serializer.serialize_str(&number.to_string()),
            None => serializer.serialize_none(),
        }
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<u64>, D::Error> {
        let number = match toml::Value::deserialize(deserializer)? {
            toml::Value::Integer(number) => u64::try_from(number).ok(),
            toml::Value::String(digits) => digits.trim().parse().ok(),
            _ => None,
        };
        number.map(Some).ok_or_else(|| D::Error::custom("expected u64"))
    }
}

macro_rules! setters {
    ($($(#[$doc:meta])* $name:ident: $kind:ty;)*) => {
        $(
            $(#[$doc])*
            #[must_use]
            pub fn $name(mut self, $name: $kind) -> Self {
                self.0.$name = Some($name.into());
                self
            }
        )*
    };
}

impl JobOptions {
    /// The classic run. The library draws no random numbers, so the seed is yours to choose.
    pub fn new(seed: u64) -> Self {
        Self::default().seed(seed)
    }

    /// Reads every input through `files`, in place of the disk.
    #[must_use]
    pub fn files(mut self, files: impl Files + 'static) -> Self {
        self.0.reading.files = SharedFiles::new(files);
        self
    }

    setters! {
        /// The same seed gives the same faces.
        seed: u64;
        /// The number of players.
        players: u64;
        /// The number of sessions.
        sessions: u64;
        /// How many cards each player has in one game.
        cards_per_game: u64;
        /// Simply this many cards, in place of players and sessions.
        cards: u64;
        /// The first face number.
        start: u64;
        /// The series number in the footer. Without it, cards show none.
        series: u64;
        /// Whether one number of each card has a star.
        stars: bool;
        /// Whether each player has a single-card special between sessions.
        blackout: bool;
        /// A paper name such as `"a4"`, or a size such as `"200x300mm"`.
        paper: &str;
        /// The number of cards on a sheet.
        per_sheet: u64;
        /// Text for the top of each card.
        title: &str;
    }

    /// A colour for each game of a session, by name or hex.
    #[must_use]
    pub fn colors(mut self, colors: &[&str]) -> Self {
        self.0.colors = Some(colors.iter().map(|&color| color.to_owned()).collect());
        self
    }

    /// The kind of bingo.
    #[must_use]
    pub fn game(mut self, game: Game) -> Self {
        self.0.game = Some(game.to_string());
        self
    }
}
