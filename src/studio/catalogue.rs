//! What the page offers to choose from: papers, themes, colours, languages and designs to start with.

use serde_json::{Map, Value, json};

use super::message::{Reply, Request};
use super::task::MAX_BYTES;
use crate::base::error::Result;
use crate::base::locale;
use crate::bingo::card::{LANGUAGES, Shipped, Style, THEMES, usual_colors};
use crate::bingo::job::theme_sample;
use crate::draw::export::Export;
use crate::merge::{STARTERS, Starter, TABLE, TEMPLATE};
use crate::paper::{self, LabelSheet, Paper};
use crate::raster::Dpi;

pub(super) fn usual_paper(request: &Request) -> &'static str {
    paper::usual_paper(locale::country(&request.locale).as_deref())
}

/// Each choice is a value and what it is called.
pub(super) fn setup(request: &Request) -> Reply {
    let plain = |name: &str| json!([name, name.replace('-', " ")]);
    let themes = THEMES.iter().map(|theme| plain(theme.name));
    let colors = usual_colors().take_while(|name| !name.starts_with('#')).map(|name| plain(&name));
    let labels = LabelSheet::all()
        .map(|(name, count)| json!([name, format!("Avery {}, {count} to a sheet", name.to_uppercase())]));
    Reply::new(json!({
        "paper": usual_paper(request),
        "mostBytes": MAX_BYTES,
        "choices": {
            "paper": Value::from_iter(Paper::names().map(plain)),
            "theme": Value::from_iter(themes),
            "color": Value::from_iter(colors),
            "style": Value::from_iter(Style::NAMES.iter().map(|(name, _)| plain(name))),
            "lang": Value::from_iter(LANGUAGES.iter().map(|phrases| json!([phrases.code, phrases.names[0]]))),
            "labels": Value::from_iter(labels),
            "starter": Value::from_iter(STARTERS.iter().map(|starter| plain(starter.name))),
        },
    }))
}

/// A sample card of the theme that is named, or else of none.
pub(super) fn theme(request: &Request) -> Result<Reply> {
    let theme = request.name.as_deref().map(Shipped::named).transpose()?;
    let card = theme_sample(theme)?;
    let png = Export::new(&card).png(0, Dpi::for_pixels(request.pixels, card.size))?;
    Ok(Reply::new(json!({})).with_file("theme.png", png))
}

pub(super) fn starter(request: &Request) -> Result<Reply> {
    let starter = Starter::named(request.name()?)?;
    let mut options = Map::new();
    options.insert("template".into(), TEMPLATE.into());
    options.insert("data".into(), TABLE.into());
    for &(key, value) in starter.options {
        options.insert(key.into(), value.map_or(true.into(), Value::from));
    }
    let reply = Reply::new(json!({ "options": options }));
    Ok(starter.files.iter().fold(reply, |reply, (name, text)| reply.with_file(*name, *text)))
}
