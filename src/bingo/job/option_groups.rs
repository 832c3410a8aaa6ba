//! A job's options in groups. A field is at once a flag, a key of a job file and a setter.
//!
//! Records list the fields in this order. The groups have plain comments, as clap would show a doc
//! comment as the command's own.

use std::path::PathBuf;
use std::str::FromStr;

#[cfg(feature = "cli")]
use clap::builder::BoolishValueParser;
use serde::{Serialize, Serializer};

use super::games::Games;
use super::recorded::Recorded;
use crate::base::error::{Error, Result};
use crate::base::parsed::Parsed;
#[cfg(feature = "cli")]
use crate::base::parsed::Switch;
use crate::base::wording::quoted;
use crate::bingo::card::{FooterStyle, HeadingStyle, Language, Style};
use crate::bingo::deck::Game;
use crate::paper::Order;
use crate::paper::{CuttingOptions, PaperOptions, PressOptions};
use crate::text::FontFile;

// How many cards there are, and who gets them.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Event"))]
pub(crate) struct EventOptions {
    /// Players [default: 30]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) players: Option<u64>,
    /// Sessions [default: 7]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) sessions: Option<u64>,
    /// An evening of this many games, printed as books; a job file can describe each
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = Games::parse))]
    pub(crate) games: Option<Games>,
    /// A colour for each game of a session, by name or hex [default: six]
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", aliases = ["colours", "color", "colour"]))]
    pub(crate) colors: Option<Vec<String>>,
    /// Cards that each player has in one game [default: 3]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) cards_per_game: Option<u64>,
    /// Add a single-card special for each player between sessions
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) blackout: Option<bool>,
    /// Simply this many cards, in place of players and sessions
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) cards: Option<u64>,
    /// The players of each batch that was added after the first printing.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) late_players: Option<Vec<u64>>,
    /// Patterns that the games may name.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) pattern_file: Option<PathBuf>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) pattern_file_hash: Option<String>,
}

// Where the faces of a number game come from.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Faces"))]
pub(crate) struct FaceOptions {
    /// 75, 90, 80 or 30 balls [default: 75]
    #[cfg_attr(feature = "cli", arg(long, value_name = "BALLS"))]
    pub(crate) game: Option<Parsed<Game>>,
    /// The same seed gives the same faces [default: random]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(serialize_with = "wide_number")]
    pub(crate) seed: Option<u64>,
    /// The first face number [default: 1]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) start: Option<u64>,
    /// Put a star behind one number of each card
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) stars: Option<bool>,
    /// Take the faces from a card file
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) deck: Option<PathBuf>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) deck_hash: Option<String>,
}

// Cards that hold words or pictures.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Words and pictures"))]
pub(crate) struct ListOptions {
    /// Cards from a list: text, CSV, XLSX, ODS, JSON, Markdown, M3U, or - for standard input
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) words: Option<PathBuf>,
    /// Cards from a folder of pictures; with --words, they are mixed
    #[cfg_attr(feature = "cli", arg(long, value_name = "DIR"))]
    pub(crate) images: Option<PathBuf>,
    /// Columns by rows, from 3x3 to 7x7 [default: 5x5]
    #[cfg_attr(feature = "cli", arg(long, value_name = "CxR"))]
    pub(crate) grid: Option<Parsed<GridShape>>,
    /// The column of the list that cards show: a name, a number, or all
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub(crate) column: Option<String>,
    /// The column that the caller reads, when cards show the answers
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub(crate) clues: Option<String>,
    /// Fill each column of the card from its own column of the list
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) per_column: Option<bool>,
    /// Take each line as one entry, commas and all
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) whole_lines: Option<bool>,
    /// Whether the list's first row names its columns [default: guessed]
    #[cfg_attr(feature = "cli", arg(long, value_name = "yes|no", value_parser = BoolishValueParser::new(), hide_possible_values = true))]
    pub(crate) header: Option<bool>,
    /// The encoding of a text file that is not UTF-8, such as windows-1252 [default: guessed]
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub(crate) encoding: Option<String>,
    /// Put each picture's name under it
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) captions: Option<bool>,
    /// Take a folder's SVG files even where its other pictures are enough
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) with_svg: Option<bool>,
    /// The header of a list per column.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) column_headings: Option<Vec<String>>,
    /// `words` or `images`, as a record holds them.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) entries: Option<Vec<Recorded>>,
}

// How the cards go onto paper.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Paper"))]
pub(crate) struct SheetOptions {
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) paper: PaperOptions,
    /// Cards on a sheet, scaled to fit [default: what fits at full size]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) per_sheet: Option<u64>,
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) cutting: CuttingOptions,
    #[serde(flatten)]
    #[cfg_attr(feature = "cli", command(flatten))]
    pub(crate) press: PressOptions,
    /// cycle, books, games or cut-stack [default: cycle]
    #[cfg_attr(feature = "cli", arg(long))]
    pub(crate) order: Option<Parsed<Order>>,
    /// Add the caller's checklist and slips
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) call_sheet: Option<bool>,
    /// Refuse a long entry, where it would be cut short or take more paper
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) strict: Option<bool>,
}

// What is printed beside the cards of a programme.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Books"))]
pub(crate) struct BookOptions {
    /// Give each book a cover, with its number and the games
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) cover: Option<bool>,
    /// A picture for the cover
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) cover_image: Option<PathBuf>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) cover_image_hash: Option<String>,
    /// A picture that takes a page of each book; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) advert: Option<Vec<PathBuf>>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) advert_hashes: Option<Vec<String>>,
    /// Add a page that lists the games and prizes
    #[cfg_attr(feature = "cli", arg(long, switch(), aliases = ["program-page", "programme", "program"]))]
    pub(crate) programme_page: Option<bool>,
}

impl BookOptions {
    pub(super) fn has_cover(&self) -> bool {
        self.cover.unwrap_or(self.cover_image.is_some())
    }

    pub(super) fn has_inserts(&self) -> bool {
        self.has_cover() || self.advert.iter().flatten().next().is_some()
    }
}

// What the cards look like.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Look"))]
pub(crate) struct LookOptions {
    /// A design, such as birthday or wedding (dauber themes lists them), or an SVG of your own
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME|FILE.svg"))]
    pub(crate) theme: Option<PathBuf>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) theme_hash: Option<String>,
    /// classic, low-ink, mono or large-print [default: classic]
    #[cfg_attr(feature = "cli", arg(long))]
    pub(crate) style: Option<Parsed<Style>>,
    /// Give colours as press inks
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) cmyk: Option<bool>,
    /// Printed on each card
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub(crate) title: Option<String>,
    /// A line under the title, such as the place and date
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub(crate) event: Option<String>,
    /// A letter for each column, or words with commas between
    #[cfg_attr(feature = "cli", arg(long, value_name = "LETTERS"))]
    pub(crate) heading: Option<String>,
    /// plain or ransom
    #[cfg_attr(feature = "cli", arg(long, value_name = "STYLE"))]
    pub(crate) heading_style: Option<Parsed<HeadingStyle>>,
    /// What the free cell says; with a list, also on or off [default: FREE]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub(crate) free: Option<String>,
    /// The series number in the footer [default: today, as YYYYMMDD]
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    #[serde(serialize_with = "wide_number")]
    pub(crate) series: Option<u64>,
    /// A picture for the top of each card
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) logo: Option<PathBuf>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) logo_hash: Option<String>,
    /// A picture behind each card
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) background: Option<PathBuf>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) background_hash: Option<String>,
    /// A picture for the free cell
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) free_image: Option<PathBuf>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) free_image_hash: Option<String>,
    /// full, number or none [default: full, or number with a theme]
    #[cfg_attr(feature = "cli", arg(long, value_name = "KIND"))]
    pub(crate) footer: Option<Parsed<FooterStyle>>,
    /// Add a line for the player's name
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) name_line: Option<bool>,
    /// Add a line to sign in each cell
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) sign_lines: Option<bool>,
    /// A few lines under the grid, with \n between them
    #[cfg_attr(feature = "cli", arg(long, value_name = "TEXT"))]
    pub(crate) rules: Option<String>,
    /// Leave the cells empty, for guests to fill in
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) blank: Option<bool>,
    /// The language of dauber's own words and of hyphenation: en, es, fr, de, it, pt or nl
    #[cfg_attr(feature = "cli", arg(long, value_name = "TAG"))]
    pub(crate) lang: Option<Parsed<Language>>,
    /// The language that hyphenated the entries, where `lang` does not say.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) hyphenation: Option<String>,
    /// The font of the title, by name or file
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub(crate) title_font: Option<String>,
    /// The font of the cells, by name or file
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub(crate) cell_font: Option<String>,
    /// A font to use before the built-in ones; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) font: Option<Vec<PathBuf>>,
    /// `font`, as a record pins it.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) font_files: Option<Vec<FontFile>>,
    /// A font only for letters that the others lack; may be repeated
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) fallback_font: Option<Vec<PathBuf>>,
    /// `fallback_font`, as a record pins it.
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) fallback_files: Option<Vec<FontFile>>,
    /// Take emoji from the built-in colour font before installed ones [default: true]
    #[cfg_attr(feature = "cli", arg(long, switch()))]
    pub(crate) color_emoji: Option<bool>,
    #[cfg_attr(feature = "cli", arg(skip))]
    pub(crate) system_fonts: Option<Vec<FontFile>>,
}

/// Columns and rows, as they were asked for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct GridShape(pub(crate) usize, pub(crate) usize);

impl FromStr for GridShape {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (columns, rows) = text.split_once(['x', 'X', '×', '*']).unwrap_or((text, text));
        match (columns.trim().parse(), rows.trim().parse()) {
            (Ok(columns), Ok(rows)) => Ok(Self(columns, rows)),
            _ => Err(Error::new(format!("{} is not a grid", quoted(text)))
                .with_hint("give columns by rows, such as 4x4")),
        }
    }
}

/// TOML's integers end at 2^63, so larger ones are written as strings.
#[expect(clippy::ref_option, reason = "serde passes a reference to the field")]
fn wide_number<S: Serializer>(number: &Option<u64>, serializer: S) -> Result<S::Ok, S::Error> {
    match *number {
        Some(number) if i64::try_from(number).is_ok() => serializer.serialize_u64(number),
        Some(number) => serializer.serialize_str(&number.to_string()),
        None => serializer.serialize_none(),
    }
}
