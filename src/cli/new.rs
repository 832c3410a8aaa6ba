//! `dauber new`: a template and a table to start from.

use std::io::Write;
use std::path::PathBuf;

use serde_json::json;

use super::console::Console;
use super::outcome::Outcome;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::shell_word;
use crate::files::output::Outputs;
use crate::merge::{Starter, TABLE, TEMPLATE};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber new cards            a small deck, with art, icons and a back, in cards/
  dauber new tickets raffle   numbered tickets with stubs and QR codes, in raffle/")]
pub(super) struct Args {
    /// cards, tickets, badges, certificates, labels or flash-cards
    kind: String,
    /// The folder to write [default: the kind's name]
    #[arg(value_name = "DIR")]
    folder: Option<PathBuf>,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let starter = Starter::named(&args.kind)?;
    let folder = args.folder.unwrap_or_else(|| starter.name.into());
    let paths: Vec<PathBuf> = starter.files.iter().map(|(name, _)| folder.join(name)).collect();
    let outputs = Outputs::default();
    let wanted = paths.clone();
    outputs.require(move || match wanted.iter().find(|path| path.exists()) {
        Some(path) => Err(Error::new(format!("{} is there already, and may hold your work", path.display()))
            .of_kind(ErrorKind::Protected)
            .with_hint("name another folder")),
        None => Ok(()),
    })?;
    let staged = outputs.folder(&folder)?;
    for (name, text) in starter.files {
        staged.write(name, |file| file.write_all(text.as_bytes()))?;
    }
    outputs.commit()?;

    let path = |name: &str| shell_word(&folder.join(name));
    let argument = |word: &str| {
        if starter.files.iter().any(|(name, _)| *name == word) { path(word) } else { word.into() }
    };
    let mut words = vec![path(TABLE)];
    for (name, value) in starter.options {
        words.push(format!("--{name}"));
        words.extend(value.map(argument));
    }
    let arguments = words.join(" ");
    let [template, table, pdf] = [TEMPLATE, TABLE, &format!("{}.pdf", starter.name)].map(path);
    let command = format!("dauber merge {template} {arguments} -o {pdf}");
    let text = format!(
        "Wrote {template} and {table}. Edit them in any SVG editor and spreadsheet, then run:\n  {command}"
    );
    let files: Vec<_> = paths.iter().map(|path| path.to_string_lossy()).collect();
    console.summary(text, &json!({ "files": files, "command": command }))?;
    Ok(Outcome::Done)
}
