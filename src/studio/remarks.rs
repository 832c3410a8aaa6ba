//! Errors, warnings and notes for the page: which field each is about, and where its words name one.

use serde_json::{Value, json};

use super::message::Request;
use crate::base::error::{Error, ErrorKind};
use crate::base::message::{Mention, Message, Piece, message};

/// The options whose values are files or folders.
const FILE_OPTIONS: [&str; 14] = [
    "words",
    "images",
    "logo",
    "background",
    "free-image",
    "cover-image",
    "advert",
    "theme",
    "font",
    "fallback-font",
    "template",
    "data",
    "back",
    "pdfx",
];

pub(super) fn error(error: &Error, request: Option<&Request>) -> Value {
    remark("error", error, request)
}

pub(super) fn warning(warning: &Error, request: &Request) -> Value {
    remark("warning", warning, Some(request))
}

pub(super) fn note(note: impl Into<Message>, request: &Request) -> Value {
    remark("note", &Error::new(note), Some(request))
}

fn remark(level: &str, error: &Error, request: Option<&Request>) -> Value {
    let text = error.statement();
    let mut field = request.and_then(|request| file_option(text.as_str(), request)).map(String::from);
    let mut hint = error.advice().cloned();
    // A page has no folder to look in, and no installed fonts.
    if error.kind() == ErrorKind::MissingGlyph {
        field = Some("font".into());
        hint =
            Some(message!("drop a font file that has it (.ttf or .otf) on {font}, or change the text", font));
    } else if text.as_str().contains(" is not installed, so ") {
        field = Some("font".into());
        hint = Some(message!("drop its file (.ttf or .otf) on {font}", font));
    } else if error.kind() == ErrorKind::Read && text.as_str().ends_with("no such file or directory") {
        hint = Some("add that file too".into());
    }
    let game =
        text.as_str().strip_prefix("game ").and_then(|rest| rest.split_once(':')?.0.parse::<u8>().ok());
    let field = field.or(game.map(|game| format!("game-{game}")));
    json!({ "level": level, "field": field, "text": pieces(text), "hint": hint.as_ref().map(pieces) })
}

/// The option whose file a message starts with.
fn file_option(text: &str, request: &Request) -> Option<&'static str> {
    let text = text.strip_prefix("cannot read ").unwrap_or(text);
    let starts = |path: &Value| {
        let rest = path.as_str().and_then(|path| text.strip_prefix(path));
        rest.is_some_and(|rest| rest.starts_with([':', ',', '/', ' ']))
    };
    FILE_OPTIONS.into_iter().find(|key| match request.options.get(*key) {
        Some(Value::Array(paths)) => paths.iter().any(starts),
        other => other.is_some_and(starts),
    })
}

/// Strings of text, and an object for each option, which the page words as its field's label.
fn pieces(message: &Message) -> Vec<Value> {
    let mut follows_option = false;
    let piece = |piece| match piece {
        Piece::Mention(Mention::Option(name)) => {
            follows_option = true;
            json!({ "option": name.replace('_', "-") })
        }
        Piece::Mention(other) => json!(other.to_string()),
        Piece::Text(text) => {
            let is_whole = |rest: &&str| !rest.starts_with(char::is_alphanumeric);
            let after_placeholder = [" FILE", " N", " NAME or NUMBER"]
                .iter()
                .find_map(|word| text.strip_prefix(word).filter(is_whole));
            json!(after_placeholder.filter(|_| std::mem::take(&mut follows_option)).unwrap_or(text))
        }
    };
    message.pieces().map(piece).collect()
}
