//! The keys of a job file, and the forms of value that each accepts.

use std::path::PathBuf;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Value;

use super::games::{GameOptions, Games};
use super::options::Options;
use super::programme::in_game;
use super::recorded::Recorded;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message, printable};
use crate::base::parsed::Parsed;
use crate::base::wording::{quoted, suggestion};
use crate::text::FontFile;

type Setter<T> = fn(&mut T, &Value) -> Result<(), Fault>;

const KEYS: &[(&str, Setter<Options>)] = &[
    ("version", |options, value| set(&mut options.version, value)),
    ("face-algorithm", |options, value| set(&mut options.face_algorithm, value)),
    ("players", |options, value| set(&mut options.event.players, value)),
    ("sessions", |options, value| set(&mut options.event.sessions, value)),
    ("games", |options, value| set(&mut options.event.games, value)),
    ("colors", |options, value| set(&mut options.event.colors, value)),
    ("cards-per-game", |options, value| set(&mut options.event.cards_per_game, value)),
    ("blackout", |options, value| set(&mut options.event.blackout, value)),
    ("cards", |options, value| set(&mut options.event.cards, value)),
    ("late-players", |options, value| set(&mut options.event.late_players, value)),
    ("pattern-file", |options, value| set(&mut options.event.pattern_file, value)),
    ("pattern-file-hash", |options, value| set(&mut options.event.pattern_file_hash, value)),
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
    ("pdfx", |options, value| set(&mut options.sheets.press.pdfx, value)),
    ("pdfx-hash", |options, value| set(&mut options.sheets.press.pdfx_hash, value)),
    ("pdfx-date", |options, value| set(&mut options.sheets.press.pdfx_date, value)),
    ("order", |options, value| set(&mut options.sheets.order, value)),
    ("call-sheet", |options, value| set(&mut options.sheets.call_sheet, value)),
    ("strict", |options, value| set(&mut options.sheets.strict, value)),
    ("cover", |options, value| set(&mut options.book.cover, value)),
    ("cover-image", |options, value| set(&mut options.book.cover_image, value)),
    ("cover-image-hash", |options, value| set(&mut options.book.cover_image_hash, value)),
    ("advert", |options, value| set(&mut options.book.advert, value)),
    ("advert-hashes", |options, value| set(&mut options.book.advert_hashes, value)),
    ("programme-page", |options, value| set(&mut options.book.programme_page, value)),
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

const GAME_KEYS: &[(&str, Setter<GameOptions>)] = &[
    ("name", |game, value| set(&mut game.name, value)),
    ("color", |game, value| set(&mut game.color, value)),
    ("patterns", |game, value| set(&mut game.patterns, value)),
    ("prizes", |game, value| set(&mut game.prizes, &as_texts(value))),
    ("sponsor", |game, value| set(&mut game.sponsor, value)),
    ("words", |game, value| set(&mut game.words, value)),
    ("images", |game, value| set(&mut game.images, value)),
    ("column", |game, value| set(&mut game.column, value)),
    ("clues", |game, value| set(&mut game.clues, value)),
    ("entries", |game, value| set(&mut game.entries, value)),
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
    InGame(Error),
}

/// A key as it is listed here, from any way that people spell it.
pub(super) fn plain_key(written: &str, value: &Value) -> String {
    let key = written.to_lowercase().replace(['_', ' '], "-").replace("colour", "color");
    match key.as_str() {
        "game" if value.is_array() => "games".into(),
        "pattern" | "prize" => key + "s",
        "adverts" => "advert".into(),
        "programme" | "program" | "program-page" => "programme-page".into(),
        _ => key,
    }
}

impl Options {
    /// Sets the option `key` from `value`, or from the form of it that the option takes.
    pub(crate) fn set(&mut self, key: &str, value: &Value) -> Result<()> {
        let (_, set) = KEYS.iter().find(|(known, _)| *known == key).ok_or_else(|| unknown_key(key))?;
        set_in_any_form(self, *set, key, value)
    }
}

fn set_in_any_form<T>(options: &mut T, set: Setter<T>, key: &str, value: &Value) -> Result<()> {
    let Err(fault) = set(options, value) else { return Ok(()) };
    if other_forms(value).iter().any(|form| set(options, form).is_ok()) {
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
        Fault::InGame(error) => error,
    })
}

fn game(table: &toml::Table) -> Result<GameOptions> {
    let mut game = GameOptions::default();
    let mut seen = Vec::new();
    for (written, value) in table {
        let key = plain_key(written, value);
        let Some((_, set)) = GAME_KEYS.iter().find(|(known, _)| *known == key) else {
            let hint = match KEYS.iter().any(|(known, _)| *known == key) {
                true => "it is an option of the whole job, so put it above the first [[games]]".into(),
                false => suggestion(&key, GAME_KEYS.iter().map(|(known, _)| *known)),
            };
            return Err(Error::new(format!("a game has no option {}", quoted(written))).with_hint(hint));
        };
        if seen.contains(&key) {
            return Err(Error::new(format!("{key} is given twice")).with_hint("remove one of them"));
        }
        set_in_any_form(&mut game, *set, &key, value)?;
        seen.push(key);
    }
    Ok(game)
}

/// A list of texts, from a list or a lone value that may be a number.
fn as_texts(value: &Value) -> Value {
    let text = |item: &Value| match item {
        Value::Integer(_) | Value::Float(_) => Value::String(item.to_string()),
        other => other.clone(),
    };
    Value::Array(value.as_array().map_or_else(|| vec![text(value)], |items| items.iter().map(text).collect()))
}

fn unknown_key(key: &str) -> Error {
    let hint = match OUTPUT_OPTIONS.into_iter().find(|option| *option == key) {
        Some(name) => {
            message!("give {option} {apart}", option = Mention::Option(name), apart = Mention::OutsideJob)
        }
        None if matches!(key, "patterns" | "prizes" | "sponsor") => {
            "put it under a line that says [[games]]".into()
        }
        None if matches!(key, "date" | "venue" | "subtitle") => {
            "the line under the title is called event".into()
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

impl FromToml for Games {
    fn from_toml(value: &Value) -> Result<Self, Fault> {
        const WANTED: &str = "a number, or start each game with a line that says [[games]]";
        let Some(items) = value.as_array() else { return exactly(value, WANTED).map(Self::Count) };
        let listed = |(place, item): (usize, &Value)| {
            let game = game(item.as_table().ok_or(Fault::Wanted(WANTED))?);
            game.map_err(|error| Fault::InGame(in_game(place)(error)))
        };
        items.iter().enumerate().map(listed).collect::<Result<_, _>>().map(Self::Listed)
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
