//! The paper options that every product takes, as flags and as keys of a job file.
//!
//! The groups have plain comments, as clap would show a doc comment as the command's own.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::Arc;

use serde::Serialize;
use toml::value::{Date, Datetime};

use super::imposition::{SAFE_MARGIN, SheetSetup};
use super::size::{Length, Paper};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::parsed::Parsed;
#[cfg(feature = "studio")]
use crate::base::parsed::Switch;
use crate::base::wording::quoted;
use crate::files::Files;
use crate::frame::{Press, Pt, Size};

const MAX_PROFILE_BYTES: u64 = 20_000_000;

// Which paper, and which way round.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "studio", derive(clap::Args), command(next_help_heading = "Paper"))]
pub(crate) struct PaperOptions {
    /// legal, letter, a4, a3, a5, tabloid, or a size such as 200x300mm
    #[cfg_attr(feature = "studio", arg(long, value_name = "SIZE"))]
    pub(crate) paper: Option<Parsed<Paper>>,
    /// Turn the paper long side across
    #[cfg_attr(feature = "studio", arg(long, switch()))]
    pub(crate) landscape: Option<bool>,
}

// The room around the cards, and the marks to cut them by.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "studio", derive(clap::Args), command(next_help_heading = "Paper"))]
pub(crate) struct CuttingOptions {
    /// Blank edge of the sheet [default: 0.25in]
    #[cfg_attr(feature = "studio", arg(long, value_name = "LENGTH"))]
    pub(crate) margin: Option<Parsed<Length>>,
    /// Space between cards, such as 4mm
    #[cfg_attr(feature = "studio", arg(long, value_name = "LENGTH"))]
    pub(crate) gap: Option<Parsed<Length>>,
    /// Run the colour this far past the cuts, such as 3mm
    #[cfg_attr(feature = "studio", arg(long, value_name = "LENGTH", num_args = 0..=1, default_missing_value = "0.125in"))]
    pub(crate) bleed: Option<Parsed<Length>>,
    /// Mark where to cut
    #[cfg_attr(feature = "studio", arg(long, switch()))]
    pub(crate) crop_marks: Option<bool>,
}

// The press that a PDF is for.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[cfg_attr(feature = "studio", derive(clap::Args), command(next_help_heading = "Paper"))]
pub(crate) struct PressOptions {
    /// Write PDF/X-4, for the press that this profile describes
    #[cfg_attr(feature = "studio", arg(long, value_name = "PROFILE.icc"))]
    pub(crate) pdfx: Option<PathBuf>,
    #[cfg_attr(feature = "studio", arg(skip))]
    pub(crate) pdfx_hash: Option<String>,
    /// The day that a PDF/X file says it was made [default: today]
    #[cfg_attr(feature = "studio", arg(long, value_name = "YYYY-MM-DD"))]
    pub(crate) pdfx_date: Option<Parsed<Day>>,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Day(Date);

impl FromStr for Day {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim().parse() {
            Ok(Datetime { date: Some(date), time: None, .. }) => Ok(Self(date)),
            _ => {
                Err(Error::new(format!("{} is not a date", quoted(text))).with_hint("write it as 2027-03-14"))
            }
        }
    }
}

impl PressOptions {
    /// The press, if one is named. It `separates` if colours are to be converted to its inks.
    pub(crate) fn open(&self, files: &dyn Files, separates: bool) -> Result<Option<Arc<Press>>> {
        let (path, Day(date)) = match (&self.pdfx, Parsed::optional(&self.pdfx_date)?) {
            (Some(path), Some(day)) => (path, day),
            (None, None) => return Ok(None),
            (None, Some(_)) => {
                let error = Error::new(message!("{pdfx_date} is only for PDF/X", pdfx_date));
                return Err(error.with_hint(message!("give the press's profile with {pdfx}", pdfx)));
            }
            (Some(_), None) => {
                let error = Error::new("a PDF/X file must say when it was made");
                return Err(error.with_hint(message!("give {pdfx_date}", pdfx_date)));
            }
        };
        let profile = files.read(path, MAX_PROFILE_BYTES, "a colour profile")?;
        Ok(Some(Press::new(profile, date, separates).map_err(|error| error.within(path.display()))?.into()))
    }
}

impl PaperOptions {
    /// The paper, which is the one named `usual` unless another was given.
    pub(crate) fn paper_or(&self, usual: &str) -> Result<Paper> {
        let paper = Paper::given_or(&self.paper, usual)?;
        Ok(match self.landscape {
            Some(landscape) => paper.oriented(landscape),
            None => paper,
        })
    }
}

impl CuttingOptions {
    /// A sheet of `paper`. `place` adds to an error which option it concerns.
    pub(crate) fn setup(&self, paper: Size, place: impl Fn(Error, &str) -> Error) -> Result<SheetSetup> {
        let length = |given: &Option<Parsed<Length>>, option: &str, usual: Pt| match given {
            Some(given) => given.value().map(|Length(points)| points).map_err(|error| place(error, option)),
            None => Ok(usual),
        };
        Ok(SheetSetup {
            paper,
            margin: length(&self.margin, "margin", SAFE_MARGIN)?,
            gap: length(&self.gap, "gap", Pt(0.0))?,
            bleed: length(&self.bleed, "bleed", Pt(0.0))?,
            border: Pt(0.0),
            crop_marks: self.crop_marks == Some(true),
        })
    }
}
