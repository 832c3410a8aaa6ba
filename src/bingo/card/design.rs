//! What a job says about the look of its cards.

use std::str::FromStr;

use unicode_segmentation::UnicodeSegmentation;

use super::billing::BillingRoom;
use super::language::Phrases;
use super::style::Style;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{choose, quoted};
use crate::frame::{Color, Illustration};
use crate::text::{Font, Hyphenation, Voice, Weight};

#[derive(Debug, Clone, Default)]
pub(crate) struct Design {
    pub(crate) style: Style,
    pub(crate) title: Option<String>,
    /// A second line, under the title.
    pub(crate) event: Option<String>,
    pub(crate) logo: Option<Illustration>,
    pub(crate) background: Option<Illustration>,
    pub(crate) free_picture: Option<Illustration>,
    pub(crate) title_font: Option<Font>,
    /// The regular and the bold.
    pub(crate) cell_fonts: Option<[Font; 2]>,
    /// A theme's own choices for the calls.
    pub(crate) cell_ink: Option<Color>,
    pub(crate) has_light_calls: bool,
    pub(crate) footer: FooterStyle,
    pub(crate) name_line: bool,
    pub(crate) sign_lines: bool,
    pub(crate) rules: Option<String>,
    /// Whether the cells are left empty.
    pub(crate) blank: bool,
    pub(crate) phrases: &'static Phrases,
    pub(crate) hyphenation: Hyphenation,
    /// One for each column, or none.
    pub(crate) heading: Vec<String>,
    pub(crate) heading_style: HeadingStyle,
    /// Whether pictures have their names under them.
    pub(crate) captions: bool,
    /// What the free cell says.
    pub(crate) free: String,
    pub(crate) series: Option<u64>,
    /// The job's seed. It is printed only where it is enough to make the faces again.
    pub(crate) seed: u64,
    /// The longest audit number, if cards carry them.
    pub(crate) last_audit: Option<(u64, u64)>,
    pub(crate) last_face: u64,
    pub(crate) has_several_colors: bool,
    /// What the games of a programme need.
    pub(crate) billing_room: Option<BillingRoom>,
    pub(crate) has_cover: bool,
    pub(crate) cover_picture: Option<Illustration>,
    pub(crate) adverts: Vec<Illustration>,
}

impl Design {
    /// All the user's text in it.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let texts = self.title.iter().chain(&self.event).chain(&self.heading).chain([&self.free]);
        texts.chain(&self.rules).map(String::as_str)
    }

    pub(super) fn cell_weight(&self) -> Weight {
        if self.has_light_calls && self.style != Style::LargePrint {
            Weight::Regular
        } else {
            self.style.weight()
        }
    }

    pub(super) fn cell_voice(&self, weight: Weight) -> Voice<'_> {
        Voice { weight, font: self.cell_fonts.as_ref().map(|fonts| &fonts[weight as usize]) }
    }

    pub(super) fn title_voice(&self) -> Voice<'_> {
        Voice { weight: Weight::Bold, font: self.title_font.as_ref() }
    }

    /// The series, and the seed if that `is_enough` to make the faces again.
    pub(super) fn small_print(&self, is_enough: bool) -> impl Iterator<Item = String> {
        let series = self.series.map(|series| format!("{} {series}", self.phrases.series));
        let seed = is_enough.then(|| format!("{} {}", self.phrases.seed, self.seed));
        series.into_iter().chain(seed).filter(|_| self.footer == FooterStyle::Full)
    }
}

/// How much a card says of itself.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum FooterStyle {
    /// Its number, colour, series and seed.
    #[default]
    Full,
    /// Its number, which is enough to check a claim.
    Number,
    /// Nothing.
    None,
}

impl FooterStyle {
    pub(crate) const NAMES: &[(&str, Self)] =
        &[("full", Self::Full), ("number", Self::Number), ("none", Self::None)];
}

impl FromStr for FooterStyle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("footer", text, Self::NAMES)
    }
}

/// How the letters over the columns are drawn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeadingStyle {
    /// Bold letters.
    #[default]
    Plain,
    /// Letters cut out of different papers.
    Ransom,
}

impl HeadingStyle {
    pub(crate) const NAMES: &[(&str, Self)] = &[("plain", Self::Plain), ("ransom", Self::Ransom)];
}

impl FromStr for HeadingStyle {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("heading style", text, Self::NAMES)
    }
}

/// Splits `LUCKY` or `Red,Gold,Blue` into a heading for each column. Empty text gives none.
pub(crate) fn split_heading(text: &str, columns: usize) -> Result<Vec<String>> {
    let parts: Vec<&str> = match text.contains(',') {
        true => text.split(',').map(str::trim).collect(),
        false if text.split_whitespace().count() == columns => text.split_whitespace().collect(),
        false => text.trim().graphemes(true).collect(),
    };
    if !parts.is_empty() && parts.len() != columns {
        let count = parts.len();
        return Err(Error::new(format!(
            "the heading {} has {count} parts for {columns} columns",
            quoted(text)
        ))
        .with_hint(message!(
            "give {columns} letters, or {columns} words with commas between; \
             for one line of text use {title}",
            title
        )));
    }
    Ok(parts.into_iter().map(str::to_owned).collect())
}
