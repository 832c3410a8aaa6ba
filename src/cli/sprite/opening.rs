//! What the sprite subcommands share: opening a sheet or a folder, and naming and guarding their outputs.

use std::fs;
use std::path::{Path, PathBuf};

use image::RgbaImage;

use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{counted, some_of};
use crate::cli::console::Console;
use crate::files::DISK;
use crate::files::output::Outputs;
use crate::sprite::atlas::{self, Entry, Folder};
use crate::sprite::counts::{Counts, Found};
use crate::sprite::frames::Frames;
use crate::sprite::grid::Grid;
use crate::sprite::limits::{self, MAX_LINES};
use crate::sprite::names::{self, Names, Naming};
use crate::sprite::{Cell, Sheet};

#[derive(Clone, Copy, clap::ValueEnum)]
enum SuitsIn {
    Rows,
    Columns,
}

/// What every subcommand may be told about its sheet.
#[derive(clap::Args)]
#[command(next_help_heading = "Grid and names")]
pub(super) struct SheetArgs {
    /// Cards in each suit [default: found from the pixels]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_LINES as i64))]
    ranks: Option<u16>,
    /// Number of suits [default: found from the pixels]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_LINES as i64))]
    suits: Option<u16>,
    /// The ranks in the sheet's order, such as A,2,3,4,5,6,7,8,9,10,J,Q,K
    #[arg(long, value_name = "LIST")]
    rank_names: Option<String>,
    /// The suits in the sheet's order, such as clubs,diamonds,hearts,spades
    #[arg(long, value_name = "LIST")]
    suit_names: Option<String>,
    /// Which way the suits run [default: whichever fits the counts or names]
    #[arg(long, value_name = "WAY", ignore_case = true)]
    suits_in: Option<SuitsIn>,
    /// Divide the picture evenly by the counts, without looking at it
    #[arg(long, requires = "ranks", requires = "suits")]
    even: bool,
}

/// A sheet with its grid and its names.
pub(super) struct Opened {
    pub(super) sheet: Sheet,
    pub(super) naming: Naming,
    /// The grid with the spare lines that the counts left out.
    pub(super) whole: Grid,
    pub(super) measured: bool,
    /// What the atlas's JSON says, if the grid comes from there.
    pub(super) frames: Option<Frames>,
}

impl SheetArgs {
    pub(super) fn names(&self) -> Result<Names> {
        let parse = |list: &Option<String>, flag: &str| {
            list.as_deref().map_or(Ok(Vec::new()), names::parse).map_err(|error| error.within(flag))
        };
        Ok(Names {
            ranks: parse(&self.rank_names, "--rank-names")?,
            suits: parse(&self.suit_names, "--suit-names")?,
        })
    }

    /// An error here means that no grid fits.
    pub(super) fn find(
        &self,
        image: &RgbaImage,
        path: &Path,
        console: Console,
    ) -> Result<(Found, Option<Frames>)> {
        let counts = Counts {
            ranks: self.ranks.map(usize::from),
            suits: self.suits.map(usize::from),
            rank_axis: self.suits_in.map(|way| usize::from(matches!(way, SuitsIn::Columns))),
            even: self.even,
        };
        if let Some(frames) = frames_beside(path, image, console) {
            let json = json_beside(path);
            if let Some(mut found) = counts.over(&frames.grid).filter(|_| !self.even) {
                console.say(format!("Using the frames in {}.", json.display()));
                if frames.retouched {
                    let message = format!(
                        "it has changed since {} was written, but shows as many columns and rows",
                        json.display()
                    );
                    let hint = "see the frames with: dauber sprite check --overlay";
                    found.warnings.push(Error::new(message).with_hint(hint));
                }
                return Ok((found, Some(frames)));
            }
            console.say(format!("Using the counts that you gave, not the frames in {}.", json.display()));
        }
        let found = counts.apply(image).map_err(|error| error.within(path.display()))?;
        Ok((found, None))
    }

    pub(super) fn open(&self, path: &Path, console: Console) -> Result<Opened> {
        let names = self.names()?;
        let image = limits::read(DISK, path)?;
        let (found, frames) = self.find(&image, path, console)?;
        Opened::new(image, found, frames, &names, path, console)
    }

    /// The pictures in a folder, which has an order but no grid.
    pub(super) fn open_folder(&self, path: &Path, console: Console) -> Result<Vec<Entry>> {
        let names = self.names()?;
        if self.ranks.or(self.suits).is_some() || self.suits_in.is_some() {
            return Err(Error::new("--ranks, --suits and --suits-in are for a sheet, not a folder")
                .with_hint("leave them out; `sprite pack` takes --columns to shape an atlas"));
        }
        if names.ranks.is_empty() != names.suits.is_empty() {
            return Err(Error::new("a folder is put in order by both --rank-names and --suit-names")
                .with_hint("give both, or neither"));
        }
        let Folder { entries, others } = atlas::read_folder(DISK, path, &names)?;
        if !others.is_empty() {
            console.say(format!("Left out, as not PNG, GIF, JPEG, BMP or WebP: {}.", some_of(&others)));
        }
        Ok(entries)
    }
}

/// Where an atlas has its JSON.
pub(super) fn json_beside(atlas: &Path) -> PathBuf {
    atlas.with_extension("json")
}

/// The frames that `sprite pack` wrote for this picture. Any other JSON in their place is reported.
fn frames_beside(path: &Path, image: &RgbaImage, console: Console) -> Option<Frames> {
    let json = json_beside(path);
    if !json.is_file() || json == path {
        return None;
    }
    match Frames::read(DISK, &json, image, &path.file_name().unwrap_or_default().to_string_lossy()) {
        Ok(Some(frames)) => return Some(frames),
        Ok(None) => console.say(format!("{} is not from `sprite pack`, and is not used.", json.display())),
        Err(error) => {
            let message = message!("{cause}; the JSON is not used", cause = error.statement());
            let hint = "pack the cards again, or see the grid with: dauber sprite check --overlay";
            console.warn(&Error::new(message).with_hint(hint));
        }
    }
    None
}

impl Opened {
    pub(super) fn new(
        image: RgbaImage,
        found: Found,
        frames: Option<Frames>,
        names: &Names,
        path: &Path,
        console: Console,
    ) -> Result<Self> {
        let naming =
            names.over(&found.grid, found.rank_axis).map_err(|error| error.within(path.display()))?;
        for warning in found.warnings {
            console.warn(&warning.within(path.display()));
        }
        let opened = Self {
            sheet: Sheet::new(image, found.grid),
            naming,
            whole: found.whole,
            measured: found.measured,
            frames,
        };
        let spare: Vec<&Cell> = opened.filled().filter(|cell| opened.naming.is_spare(cell)).collect();
        if let Some(first) = spare.first() {
            let cards = counted(spare.len() as u64, "card");
            let name = opened.naming.name(first);
            console.say(format!("Beyond the names: {cards}, named by place, such as {name}."));
        }
        Ok(opened)
    }

    pub(super) fn filled(&self) -> impl Iterator<Item = &Cell> {
        self.sheet.cells().iter().filter(|cell| !cell.empty)
    }

    /// The cells that hold a card, of which there must be some.
    pub(super) fn cards(&self, path: &Path) -> Result<Vec<Cell>> {
        Some(self.filled().copied().collect::<Vec<_>>()).filter(|cells| !cells.is_empty()).ok_or_else(|| {
            Error::new(format!("{}: every cell is empty", path.display()))
                .with_hint("check that it is the right file")
        })
    }
}

/// Says how the cards differ in size, if they do.
pub(super) fn odd_size(entries: &[Entry]) -> Option<String> {
    let Entry { name: first_name, card: first, .. } = entries.first()?;
    let Entry { name, card: odd, .. } =
        entries.iter().find(|Entry { card, .. }| [card.width, card.height] != [first.width, first.height])?;
    Some(format!(
        "the cards differ in size: {first_name} is {} x {}, but {name} is {} x {}",
        first.width, first.height, odd.width, odd.height
    ))
}

/// A name in the current folder for what is made from `input`: `cards-atlas.png` for `cards.gif`.
pub(super) fn named_after(input: &Path, ending: &str) -> PathBuf {
    let whole = fs::canonicalize(input).ok().filter(|_| input.file_stem().is_none());
    let mut name = whole.as_deref().unwrap_or(input).file_stem().unwrap_or_default().to_owned();
    name.push(ending);
    name.into()
}

/// Outputs that replace nothing of `input`: a sheet, or a folder's `pictures`.
pub(super) fn sparing(input: &Path, pictures: &[Entry], back: Option<&Path>) -> Outputs {
    let pictures = pictures.iter().map(|entry| input.join(&entry.name));
    Outputs::sparing([input.to_owned()].into_iter().chain(pictures).chain(back.map(Path::to_owned)))
}

/// Refuses an output whose name promises another format.
pub(super) fn check_format(output: &Path, extension: &str) -> Result<()> {
    if output.extension().is_some_and(|given| !given.eq_ignore_ascii_case(extension)) {
        return Err(Error::new(format!("{} would be a {} file", output.display(), extension.to_uppercase()))
            .with_hint(format!("give it a name that ends in .{extension}")));
    }
    Ok(())
}
