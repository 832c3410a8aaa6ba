//! The fronts and the back that `dauber sprite print` takes from a sheet or a folder.

use std::path::Path;

use super::opening::{Opened, SheetArgs};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::cli::console::Console;
use crate::files::DISK;
use crate::sprite::atlas::Entry;
use crate::sprite::cut_out::cut_out;
use crate::sprite::{Card, Cell, limits};

pub(super) struct Deck {
    /// At least one. A card that is the back is among them only if there is no other.
    pub(super) fronts: Vec<Entry>,
    pub(super) back: Option<Card>,
}

impl Deck {
    pub(super) fn open(
        input: &Path,
        grid: &SheetArgs,
        back: Option<&Path>,
        console: Console,
    ) -> Result<Self> {
        let (mut fronts, found) = if input.is_dir() {
            let fronts = grid.open_folder(input, console)?;
            let found = back.map(|given| back_in_folder(given, input, &fronts)).transpose()?;
            (fronts, found)
        } else {
            let opened = grid.open(input, console)?;
            let cells = opened.cards(input)?;
            let fronts = cells.iter().filter_map(|cell| front(&opened, cell)).collect();
            let found = back.map(|given| back_in_sheet(given, opened, &cells)).transpose()?;
            (fronts, found)
        };
        let Some(Back { card, front }) = found else {
            if let Some(Entry { name, .. }) = fronts.iter().find(|entry| is_called(&entry.name, "back")) {
                console.say(format!("{name} is printed as a front. For both sides, add --back {name}"));
            }
            return Ok(Self { fronts, back: None });
        };
        if let Some(index) = front.filter(|_| fronts.len() > 1) {
            fronts.remove(index);
        }
        Ok(Self { fronts, back: Some(card) })
    }
}

struct Back {
    card: Card,
    /// Its place among the fronts, if it is one of them.
    front: Option<usize>,
}

impl Back {
    fn read(path: &Path) -> Result<Self> {
        Ok(Self { card: Card::from_image(limits::read(DISK, path)?), front: None })
    }
}

/// Whether `text` is this file name, with or without its extension.
fn is_called(file: &str, text: &str) -> bool {
    let stem = Path::new(file).file_stem().unwrap_or_default();
    file.eq_ignore_ascii_case(text) || stem.eq_ignore_ascii_case(text)
}

/// The name that a card was packed under, if the atlas's JSON gives it.
fn packed_name<'a>(opened: &'a Opened, cell: &Cell) -> Option<&'a str> {
    opened.frames.as_ref()?.name(cell)
}

fn front(opened: &Opened, cell: &Cell) -> Option<Entry> {
    let name = packed_name(opened, cell).map_or_else(|| opened.naming.name(cell), String::from);
    Some(Entry { name, card: cut_out(&opened.sheet, cell, true)?, place: [cell.column, cell.row] })
}

fn back_in_folder(given: &Path, folder: &Path, fronts: &[Entry]) -> Result<Back> {
    if given.is_file() {
        // Several fronts may be links to one picture, so the name counts as well.
        let is_given =
            |entry: &Entry| given.ends_with(&entry.name) && DISK.is_same(&folder.join(&entry.name), given);
        return Ok(Back { front: fronts.iter().position(is_given), ..Back::read(given)? });
    }
    let text = given.to_string_lossy();
    let exact = fronts.iter().position(|entry| entry.name == text);
    let index = exact.or_else(|| fronts.iter().position(|entry| is_called(&entry.name, &text)));
    let index = index.ok_or_else(|| {
        Error::new(format!("--back {} is neither a file nor a card in {}", quoted(&text), folder.display()))
            .with_hint("give a picture, or the name of one in the folder")
    })?;
    Ok(Back { card: fronts[index].card.clone(), front: Some(index) })
}

fn back_in_sheet(given: &Path, opened: Opened, fronts: &[Cell]) -> Result<Back> {
    if given.is_file() {
        return Back::read(given);
    }
    let text = given.to_string_lossy();
    let named = fronts.iter().find(|cell| opened.naming.name(cell).eq_ignore_ascii_case(&text)).copied();
    let (sheet, cell) = match named {
        Some(cell) => (opened.sheet, Some(cell)),
        None => {
            // A place counts in the whole sheet: backs often lie in a line that the counts leave out.
            let place =
                text.split_once(',').map(|(column, row)| [column, row].map(|at| at.trim().parse().ok()));
            let is_given = |cell: &Cell| {
                place == Some([Some(cell.column), Some(cell.row)])
                    || packed_name(&opened, cell).is_some_and(|name| is_called(name, &text))
            };
            let cell = opened.whole.cells().into_iter().find(is_given);
            (opened.sheet.regrid(opened.whole), cell)
        }
    };
    let back = cell.and_then(|cell| {
        let front = fronts.iter().position(|front| [front.x, front.y] == [cell.x, cell.y]);
        Some(Back { card: cut_out(&sheet, &cell, true)?, front })
    });
    back.ok_or_else(|| {
        Error::new(format!("--back {} is neither a file nor a card of the sheet", quoted(&text)))
            .with_hint("give a picture, a name that slice would use, or COLUMN,ROW counted from 0")
    })
}
