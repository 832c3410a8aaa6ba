//! The keys of a job file, and the forms of value that each accepts.

use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Value;

use super::options::Options;
use super::recorded::Recorded;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message, printable};
use crate::base::parsed::Parsed;
use crate::base::wording::{quoted, suggestion};
use crate::text::FontFile;

type Setter = fn(&mut Options, &Value) -> Result<(), Fault>;

const KEYS: &[(&str, Setter)] = &[
    ("version", |options, value| set(&mut options.version, value)),
    ("face-algorithm", |options, value| set(&mut options.face_algorithm, value)),
    ("players", |options, value| set(&mut options.event.players, value)),
    ("sessions", |options, value| set(&mut options.event.sessions, value)),
    ("colors", |options, value| set(&mut options.event.colors, value)),
    ("cards-per-game", |options, value| set(&mut options.event.cards_per_game, value)),
    ("blackout", |options, value| set(&mut options.event.blackout, value)),
    ("cards", |options, value| set(&mut options.event.cards, value)),
    ("game", |options, value| set(&mut options.faces.game, value)),
    ("seed", |options, value| set_wide(&mut options.faces.seed, value)),
    ("start", |options, value| set(&mut options.faces.start, value)),
    ("stars", |options, value| set(&mut options.faces.stars, value)),
    ("deck", |options, value| set(&mut options.faces.deck, value)),
    ("deck-hash", |options, value| set(&mut options.faces.deck_hash, value)),
    ("words", |options, value| set(&mut options.list.words, value)),
    ("images", |options, value| set(&mut options.list.images, value)),
    ("grid", |options, value| set(&mut options.list.grid, value)),
    ("column", |options, value| set(&mut options.list.column, value)),
    ("clues", |options, value| set(&mut options.list.clues, value)),
    ("per-column", |options, value| set(&mut options.list.per_column, value)),
    ("whole-lines", |options, value| set(&mut options.list.whole_lines, value)),
    ("header", |options, value| set(&mut options.list.header, value)),
    ("encoding", |options, value| set(&mut options.list.encoding, value)),
    ("captions", |options, value| set(&mut options.list.captions, value)),
    ("with-svg", |options, value| set(&mut options.list.with_svg, value)),
    ("column-headings", |options, value| set(&mut options.list.column_headings, value)),
    ("entries", |options, value| set(&mut options.list.entries, value)),
    ("paper", |options, value| set(&mut options.sheets.paper.paper, value)),
    ("landscape", |options, value| set(&mut options.sheets.paper.landscape, value)),
    ("per-sheet", |options, value| set(&mut options.sheets.per_sheet, value)),
    ("margin", |options, value| set(&mut options.sheets.cutting.margin, value)),
    ("gap", |options, value| set(&mut options.sheets.cutting.gap, value)),
    ("bleed", |options, value| set(&mut options.sheets.cutting.bleed, value)),
    ("crop-marks", |options, value| set(&mut options.sheets.cutting.crop_marks, value)),
    ("order", |options, value| set(&mut options.sheets.order, value)),
    ("call-sheet", |options, value| set(&mut options.sheets.call_sheet, value)),
    ("strict", |options, value| set(&mut options.sheets.strict, value)),
    ("theme", |options, value| set(&mut options.look.theme, value)),
    ("theme-hash", |options, value| set(&mut options.look.theme_hash, value)),
    ("style", |options, value| set(&mut options.look.style, value)),
    ("cmyk", |options, value| set(&mut options.look.cmyk, value)),
    ("title", |options, value| set(&mut options.look.title, value)),
    ("event", |options, value| set(&mut options.look.event, value)),
    ("heading", |options, value| set(&mut options.look.heading, value)),
    ("heading-style", |options, value| set(&mut options.look.heading_style, value)),
    ("free", |options, value| set(&mut options.look.free, value)),
    ("series", |options, value| set_wide(&mut options.look.series, value)),
    ("logo", |options, value| set(&mut options.look.logo, value)),
    ("logo-hash", |options, value| set(&mut options.look.logo_hash, value)),
    ("background", |options, value| set(&mut options.look.background, value)),
    ("background-hash", |options, value| set(&mut options.look.background_hash, value)),
    ("free-image", |options, value| set(&mut options.look.free_image, value)),
    ("free-image-hash", |options, value| set(&mut options.look.free_image_hash, value)),
    ("footer", |options, value| set(&mut options.look.footer, value)),
    ("name-line", |options, value| set(&mut options.look.name_line, value)),
    ("sign-lines", |options, value| set(&mut options.look.sign_lines, value)),
    ("rules", |options, value| set(&mut options.look.rules, value)),
    ("blank", |options, value| set(&mut options.look.blank, value)),
    ("lang", |options, value| set(&mut options.look.lang, value)),
    ("hyphenation", |options, value| set(&mut options.look.hyphenation, value)),
    ("title-font", |options, value| set(&mut options.look.title_font, value)),
    ("cell-font", |options, value| set(&mut options.look.cell_font, value)),
    ("font", |options, value| set(&mut options.look.font, value)),
    ("font-files", |options, value| set(&mut options.look.font_files, value)),
    ("fallback-font", |options, value| set(&mut options.look.fallback_font, value)),
    ("fallback-files", |options, value| set(&mut options.look.fallback_files, value)),
    ("color-emoji", |options, value| set(&mut options.look.color_emoji, value)),
    ("system-fonts", |options, value| set(&mut options.look.system_fonts, value)),
];

/// What people put in a job file, although it says how the job is written and not what it is.
const OUTPUT_OPTIONS: [&str; 6] = ["sheets", "output", "threads", "dpi", "split", "manifest"];
const FONT_FIELDS: [&str; 4] = ["path", "index", "name", "sha256"];

const NUMBER: &str = "a whole number that is not negative";
const TEXT: &str = "text in quotes";

/// Why a value does not suit its key.
enum Fault {
    Wanted(&'static str),
    NoFontField(String),
    Other(toml::de::Error),
}

impl Options {
    /// Sets the option `key` from `value`, or from the form of it that the option takes.
    pub(super) fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let (_, set) = KEYS.iter().find(|(known, _)| *known == key).ok_or_else(|| unknown_key(key))?;
        let Err(fault) = set(self, value) else { return Ok(()) };
        if other_forms(value).iter().any(|form| set(self, form).is_ok()) {
            return Ok(());
        }
        Err(match fault {
            Fault::Wanted(wanted) => {
                Error::new(format!("{key} cannot be {}", quoted(value.to_string().trim_matches('"'))))
                    .with_hint(format!("give {wanted}"))
            }
            Fault::NoFontField(field) => Error::new(format!("{key} has no field {}", quoted(&field)))
                .with_hint(suggestion(&field, FONT_FIELDS)),
            Fault::Other(cause) => Error::new(format!("{key}: {}", cause.message()))
                .caused_by(cause)
                .with_hint("correct it, or remove it"),
        })
    }
}

fn unknown_key(key: &str) -> Error {
    let hint = match OUTPUT_OPTIONS.into_iter().find(|option| *option == key) {
        Some(name) => {
            message!("give {option} {apart}", option = Mention::Option(name), apart = Mention::OutsideJob)
        }
        None => suggestion(key, KEYS.iter().map(|(known, _)| *known)).into(),
    };
    Error::new(format!("there is no option {}", quoted(key))).with_hint(hint)
}

/// What else `value` may stand for: people write `game = 90`, `players = "30"` and `colors = "red"`.
fn other_forms(value: &Value) -> Vec<Value> {
    match value {
        Value::String(text) => {
            let list = Value::Array(vec![value.clone()]);
            match text.trim().to_lowercase().as_str() {
                "true" | "yes" => vec![Value::Boolean(true), list],
                "false" | "no" => vec![Value::Boolean(false), list],
                word => word.parse().map(Value::Integer).into_iter().chain([list]).collect(),
            }
        }
        Value::Array(_) | Value::Table(_) => Vec::new(),
        other => vec![Value::String(other.to_string())],
    }
}

fn set<T: FromToml>(option: &mut Option<T>, value: &Value) -> Result<(), Fault> {
    *option = Some(T::from_toml(value)?);
    Ok(())
}

/// A number too large for TOML comes as a string.
fn set_wide(option: &mut Option<u64>, value: &Value) -> Result<(), Fault> {
    let Value::String(digits) = value else { return set(option, value) };
    *option = Some(digits.trim().parse().map_err(|_| Fault::Wanted(NUMBER))?);
    Ok(())
}

trait FromToml: Sized {
    fn from_toml(value: &Value) -> Result<Self, Fault>;
}

fn exactly<T: DeserializeOwned>(value: &Value, wanted: &'static str) -> Result<T, Fault> {
    T::deserialize(value.clone()).map_err(|_| Fault::Wanted(wanted))
}

macro_rules! plain_values {
    ($($kind:ty => $wanted:expr),*) => {
        $(impl FromToml for $kind {
            fn from_toml(value: &Value) -> Result<Self, Fault> {
                exactly(value, $wanted)
            }
        })*
    };
}

plain_values!(u32 => NUMBER, u64 => NUMBER, bool => "true or false", String => TEXT, PathBuf => TEXT);

impl<T: FromStr<Err = Error>> FromToml for Parsed<T> {
    fn from_toml(value: &Value) -> Result<Self, Fault> {
        String::from_toml(value).map(Self::from)
    }
}

impl<T: FromToml> FromToml for Vec<T> {
    fn from_toml(value: &Value) -> Result<Self, Fault> {
        let items = value.as_array().ok_or(Fault::Wanted("a list such as [\"red\", \"blue\"]"))?;
        items.iter().map(T::from_toml).collect()
    }
}

impl FromToml for Recorded {
    fn from_toml(value: &Value) -> Result<Self, Fault> {
        Self::deserialize(value.clone()).map_err(Fault::Other)
    }
}

impl FromToml for FontFile {
    fn from_toml(value: &Value) -> Result<Self, Fault> {
        for (field, value) in value.as_table().into_iter().flatten() {
            match field.as_str() {
                "index" => _ = u32::from_toml(value)?,
                known if FONT_FIELDS.contains(&known) => _ = String::from_toml(value)?,
                _ => return Err(Fault::NoFontField(printable(field, char::REPLACEMENT_CHARACTER))),
            }
        }
        Self::deserialize(value.clone()).map_err(Fault::Other)
    }
}
