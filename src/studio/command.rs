//! The command line that does what the page does. A merge's options are read from it, so both have one set of rules.

use std::path::Path;

use clap::error::{ContextKind, ContextValue, ErrorKind};
use clap::{Args, FromArgMatches};
use serde_json::Value;

use super::message::Request;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::wording::{quoted, shell_word};
use crate::merge::Options;

/// The options that the page may give. None names a file to write.
const FOR_ALL: [&str; 8] = ["back", "numbers", "rows", "copies", "swap", "font", "trim", "icons"];
const FOR_SHEETS: [&str; 15] = [
    "paper",
    "landscape",
    "labels",
    "per-sheet",
    "start-at",
    "order",
    "margin",
    "gap",
    "bleed",
    "crop-marks",
    "fold",
    "flip",
    "cmyk",
    "pdfx",
    "pdfx-date",
];
const FOR_IMAGES: [&str; 3] = ["dpi", "transparent", "name"];

pub(super) fn printing(record: &str) -> String {
    format!("dauber print {}", shell_word(record.as_ref()))
}

/// The words after `merge`.
pub(super) struct MergeWords(Vec<String>);

impl MergeWords {
    pub(super) fn for_sheets(request: &Request) -> Result<Self> {
        Self::new(request, &FOR_SHEETS)
    }

    pub(super) fn for_images(request: &Request) -> Result<Self> {
        Self::new(request, &FOR_IMAGES)
    }

    fn new(request: &Request, own: &[&str]) -> Result<Self> {
        let template = request.text("template").ok_or_else(|| {
            Error::new(message!("{template} is empty", template))
                .with_hint("start from a design, or drop an SVG")
        })?;
        let unlike_a_flag =
            |path: &str| if path.starts_with('-') { format!("./{path}") } else { path.into() };
        let mut words: Vec<String> =
            [template].into_iter().chain(request.text("data")).map(unlike_a_flag).collect();
        for key in FOR_ALL.iter().chain(own) {
            let Some(value) = request.options.get(*key) else { continue };
            for value in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                match value {
                    Value::Bool(true) => words.push(format!("--{key}")),
                    Value::String(text) => words.push(format!("--{key}={text}")),
                    _ => {}
                }
            }
        }
        Ok(Self(words))
    }

    pub(super) fn options(&self) -> Result<Options> {
        let command = Options::augment_args(clap::Command::new("merge").no_binary_name(true));
        command
            .try_get_matches_from(&self.0)
            .and_then(|matches| Options::from_arg_matches(&matches))
            .map_err(reworded)
    }

    /// The whole command. It names the `paper` that was taken, which another locale might not take.
    pub(super) fn command(&self, paper: &str, output: &str) -> String {
        let names_paper =
            self.0.iter().any(|word| word.starts_with("--paper=") || word.starts_with("--labels="));
        let paper = (!names_paper).then(|| format!("--paper={paper}"));
        let quote = |word: &String| match word.split_once('=').filter(|_| word.starts_with("--")) {
            Some((flag, value)) => format!("{flag}={}", shell_word(Path::new(value))),
            None if word.starts_with("--") => word.clone(),
            None => shell_word(word.as_ref()),
        };
        let words: Vec<String> = self.0.iter().chain(&paper).map(quote).collect();
        format!("dauber merge {} -o {}", words.join(" "), shell_word(output.as_ref()))
    }
}

/// clap's complaint, with mentions in place of its flags.
fn reworded(error: clap::Error) -> Error {
    let context = |kind| match error.get(kind) {
        Some(ContextValue::String(text)) => text.as_str(),
        Some(ContextValue::Strings(texts)) => texts.first().map_or("", String::as_str),
        _ => "",
    };
    let option = |kind| {
        let name = context(kind).trim_start_matches('-').split([' ', '=', '[']).next();
        let mut known = FOR_ALL.iter().chain(&FOR_SHEETS).chain(&FOR_IMAGES);
        Mention::Option(known.find(|known| Some(**known) == name).unwrap_or(&"template"))
    };
    let own = option(ContextKind::InvalidArg);
    if error.kind() == ErrorKind::ArgumentConflict {
        let message =
            message!("{own} cannot be used with {other}", own = own, other = option(ContextKind::PriorArg));
        return Error::new(message).with_hint("clear one of them");
    }
    let value = quoted(context(ContextKind::InvalidValue));
    let cause = std::error::Error::source(&error).map_or("correct it".into(), ToString::to_string);
    Error::new(message!("{own} cannot be {value}", own = own, value = value))
        .with_hint(cause.replace("..=", " to "))
}
