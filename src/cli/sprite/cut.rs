//! `dauber sprite slice` and `pack`: a sheet's cards as files, or as an atlas.

use std::collections::BTreeSet;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde_json::json;

use super::opening::{SheetArgs, check_format, json_beside, named_after, odd_size, sparing};
use crate::base::error::{Error, Result};
use crate::base::wording::counted;
use crate::cli::console::Console;
use crate::cli::outcome::Outcome;
use crate::files::DISK;
use crate::files::output::{is_stream, leftovers, shown};
use crate::sprite::atlas::{self, Atlas, Entry, MAX_SPACING, Spacing};
use crate::sprite::cut_out::cut_out;
use crate::sprite::{Card, Cell};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber sprite slice cards.png -o cards
  dauber sprite slice cards.png --rank-names A,2,3,4,5,6,7,8,9,10,J,Q,K --suit-names C,D,H,S")]
pub(super) struct SliceArgs {
    /// A PNG, GIF, JPEG, BMP or WebP picture of cards
    sheet: PathBuf,
    /// The folder to write to [default: the sheet's name, with -cards]
    #[arg(short, long, value_name = "DIR")]
    output: Option<PathBuf>,
    /// Clear the sheet's background from round corners
    #[arg(long)]
    transparent: bool,
    #[command(flatten)]
    grid: SheetArgs,
}

/// Every card of a sheet, in the place that it has there.
fn entries(path: &Path, grid: &SheetArgs, transparent: bool, console: Console) -> Result<Vec<Entry>> {
    let opened = grid.open(path, console)?;
    let entry = |cell: &Cell| {
        let name = opened.naming.name(cell) + ".png";
        let place = [cell.column, cell.row];
        Some(Entry { name, card: cut_out(&opened.sheet, cell, transparent)?, place })
    };
    Ok(opened.cards(path)?.par_iter().filter_map(entry).collect())
}

fn write_png(card: &Card, out: impl Write) -> std::io::Result<()> {
    let mut out = BufWriter::new(out);
    card.write_png(&mut out)?;
    out.flush()
}

pub(super) fn slice(args: SliceArgs, console: Console) -> Result<Outcome> {
    let entries = entries(&args.sheet, &args.grid, args.transparent, console)?;
    let path = args.output.unwrap_or_else(|| named_after(&args.sheet, "-cards"));
    let outputs = sparing(&args.sheet, &[], None);
    let folder = outputs.folder(&path)?;
    entries
        .par_iter()
        .try_for_each(|entry| folder.write(&entry.name, |file| write_png(&entry.card, file)))?;
    outputs.commit()?;

    // A folder of cards is packed and printed whole, unless it is where the sheet itself is kept.
    let written: BTreeSet<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
    if !DISK.is_same(&path, &args.sheet.with_file_name(".")) {
        let earlier = leftovers(&path, |name| name.ends_with(".png") && !written.contains(name));
        for warning in earlier.iter() {
            console.warn(warning);
        }
    }
    if let Some(message) = odd_size(&entries) {
        console.warn(&Error::new(message).with_hint("each file has its card's own size"));
    }
    let width = entries.iter().map(|entry| entry.card.width).max().unwrap_or(0);
    let height = entries.iter().map(|entry| entry.card.height).max().unwrap_or(0);
    let cards = counted(entries.len() as u64, "card");
    let files: Vec<&str> = entries.iter().map(|entry| entry.name.as_str()).collect();
    let json = json!({
        "cards": entries.len(), "width": width, "height": height, "folder": path.to_string_lossy(), "files": files,
    });
    console.summary(format!("Wrote {cards} of {width} x {height} pixels to {}.", path.display()), &json)?;
    Ok(Outcome::Done)
}

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber sprite pack cards.png -o atlas.png
  dauber sprite pack cards/ -o atlas.png --padding 2 --extrude 1")]
pub(super) struct PackArgs {
    /// A picture of cards, or a folder with a picture of each
    #[arg(value_name = "SHEET|DIR")]
    input: PathBuf,
    /// The atlas; its JSON goes beside it [default: the input's name, with -atlas.png]
    #[arg(short, long, value_name = "FILE.png")]
    output: Option<PathBuf>,
    /// Transparent pixels between the cards and around them
    #[arg(long, value_name = "PX", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_SPACING)))]
    padding: u32,
    /// Repeat each card's edge this far outwards
    #[arg(long, value_name = "PX", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=i64::from(MAX_SPACING)))]
    extrude: u32,
    /// Cards in each row of the atlas [default: as in the sheet]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    columns: Option<u32>,
    /// Clear the sheet's background from round corners
    #[arg(long)]
    transparent: bool,
    #[command(flatten)]
    grid: SheetArgs,
}

impl PackArgs {
    fn folder_entries(&self, output: &Path, console: Console) -> Result<Vec<Entry>> {
        let beside =
            output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        if DISK.is_same(beside, &self.input) && !is_stream(output) {
            return Err(Error::new(format!(
                "{} would lie among the cards that it is made from",
                output.display()
            ))
            .with_hint("write it to another folder with -o"));
        }
        if self.transparent {
            return Err(Error::new("--transparent is for a sheet, not a folder")
                .with_hint("leave it out: a folder's pictures are packed as they are"));
        }
        self.grid.open_folder(&self.input, console)
    }
}

pub(super) fn pack(args: PackArgs, console: Console) -> Result<Outcome> {
    let path = args.output.clone().unwrap_or_else(|| named_after(&args.input, "-atlas.png"));
    let json_path = (!is_stream(&path)).then(|| json_beside(&path));
    check_format(&path, "png")?;
    let mut entries = match args.input.is_dir() {
        true => args.folder_entries(&path, console)?,
        false => entries(&args.input, &args.grid, args.transparent, console)?,
    };
    if let Some(columns) = args.columns {
        atlas::reflow(&mut entries, columns);
    }
    let atlas = Atlas::pack(&entries, Spacing { padding: args.padding, extrude: args.extrude })?;
    if let Some(message) = odd_size(&entries) {
        console.warn(
            &Error::new(message).with_hint("load the atlas by its JSON, which has each card's own size"),
        );
    }

    let outputs = sparing(&args.input, &entries, None);
    outputs.write(&path, |file| write_png(&atlas.image, file))?;
    if let Some(json_path) = &json_path {
        let frames = atlas.json(&path.file_name().unwrap_or_default().to_string_lossy());
        outputs.write_bytes(json_path, format!("{frames:#}\n").as_bytes())?;
    }
    outputs.commit()?;

    let (Card { width, height, .. }, [columns, rows]) = (atlas.image, atlas.counts);
    let cards = counted(entries.len() as u64, "card");
    let json = json!({
        "cards": entries.len(), "columns": columns, "rows": rows, "width": width, "height": height,
        "image": path.to_string_lossy(), "data": json_path.as_deref().map(Path::to_string_lossy),
    });
    let data = json_path.map_or_else(|| "no JSON".into(), |path| path.display().to_string());
    let text = format!("Wrote {cards} to {} ({width} x {height} pixels) and {data}.", shown(&path).display());
    console.summary(text, &json)?;
    Ok(Outcome::Done)
}
