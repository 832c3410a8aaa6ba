//! `dauber themes`: the bundled themes as a list, a gallery, or a file to edit.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::console::Console;
use super::outcome::Outcome;
use super::viewer;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::shell_word;
use crate::bingo::card::{Shipped, THEMES};
use crate::bingo::job::gallery;
use crate::draw::export::Export;
use crate::files::output::{Outputs, shown};
use crate::raster::Dpi;

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber themes                        list them
  dauber themes -o gallery.png         see them all
  dauber themes wedding -o mine.svg    one to edit, for print --theme mine.svg")]
pub(super) struct Args {
    /// Only this theme
    name: Option<String>,
    /// Draw a gallery as PNG or PDF, or write one theme's own SVG
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Pixels to the inch of a PNG
    #[arg(long, value_name = "N", default_value_t = 96)]
    dpi: u32,
    /// Write the theme's SVG for 90-ball tickets
    #[arg(long, requires = "name")]
    ticket: bool,
    /// Show the gallery when it is done [default file: themes.png]
    #[arg(long)]
    open: bool,
}

pub(super) fn run(args: Args, console: Console) -> Result<Outcome> {
    let chosen: Vec<&Shipped> = match &args.name {
        Some(name) => vec![Shipped::named(name)?],
        None => THEMES.iter().collect(),
    };
    let output = args.output.or(args.open.then(|| "themes.png".into()));
    let is_svg = |path: &Path| path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg"));
    let outputs = Outputs::default();
    let last_line = match (&output, &chosen[..]) {
        (None, _) => {
            "Use one with dauber print --theme NAME; dauber themes -o gallery.png draws them.".into()
        }
        (Some(path), [theme]) if is_svg(path) => {
            let wanted = path.clone();
            outputs.require(move || match wanted.exists() {
                true => {
                    Err(Error::new(format!("{} is there already, and may hold your work", wanted.display()))
                        .of_kind(ErrorKind::Protected)
                        .with_hint("name another file"))
                }
                false => Ok(()),
            })?;
            outputs.write_bytes(path, theme.drawings[usize::from(args.ticket)].as_bytes())?;
            format!("Wrote {}. Edit it, then run dauber print --theme {}", path.display(), shell_word(path))
        }
        (Some(path), _) if is_svg(path) => {
            return Err(Error::new("an SVG holds one theme")
                .with_hint("name it, as in dauber themes wedding -o mine.svg"));
        }
        (Some(path), _) => {
            Export::new(&gallery(&chosen)?).add_as_named(Dpi::new(args.dpi)?, &outputs, path)?;
            format!("Wrote {}", shown(path).display())
        }
    };
    outputs.commit()?;
    let listed = chosen
        .iter()
        .filter(|_| output.is_none())
        .map(|theme| format!("{:<12} {}\n", theme.name, theme.about));
    let value =
        Value::from_iter(chosen.iter().map(|theme| json!({ "name": theme.name, "about": theme.about })));
    match output {
        Some(path) => {
            console.summary(last_line, &value)?;
            if args.open {
                viewer::open(&path, console);
            }
        }
        None => console.answer(listed.chain([last_line]).collect::<String>(), &value)?,
    }
    Ok(Outcome::Done)
}
