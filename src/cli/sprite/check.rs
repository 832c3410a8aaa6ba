//! `dauber sprite check` and `hit`: what a sheet's grid is, in words and as JSON.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::opening::{Opened, SheetArgs, check_format, json_beside, sparing};
use crate::base::error::Result;
use crate::base::wording::counted;
use crate::cli::console::{self, Console};
use crate::cli::flags::with_flags;
use crate::cli::outcome::Outcome;
use crate::draw::export::Export;
use crate::files::DISK;
use crate::files::output::shown;
use crate::raster::Dpi;
use crate::sprite::counts::LINE;
use crate::sprite::grid::Axis;
use crate::sprite::{Cell, limits, overlay};

#[derive(clap::Args)]
#[command(before_help = "Examples:
  dauber sprite check cards.png
  dauber sprite check cards.png --ranks 13 --suits 4 --overlay grid.png")]
#[command(after_help = "Exit status: 0 if whole-pixel slicing is exact; 1 if it drifts, or no grid fits.")]
pub(super) struct CheckArgs {
    /// A PNG, GIF, JPEG, BMP or WebP picture of cards
    sheet: PathBuf,
    /// Draw the fitted grid and the whole-pixel grid over the sheet
    #[arg(long, value_name = "FILE.png")]
    overlay: Option<PathBuf>,
    #[command(flatten)]
    grid: SheetArgs,
}

pub(super) fn check(args: CheckArgs, console: Console) -> Result<Outcome> {
    let path = &args.sheet;
    args.overlay.iter().try_for_each(|overlay| check_format(overlay, "png"))?;
    let names = args.grid.names()?;
    let image = limits::read(DISK, path)?;
    let (found, frames) = match args.grid.find(&image, path, console) {
        Ok(found) => found,
        Err(error) => {
            console::report(&error);
            let json = json!({ "columns": null, "rows": null, "exact": false, "cells": [], "reason": with_flags(error.statement()) });
            return Console { quiet: true, ..console }.answer("", &json).map(|()| Outcome::No);
        }
    };
    let opened = Opened::new(image, found, frames, &names, path, console)?;
    if let Some(output) = &args.overlay {
        let outputs = sparing(path, &[], None);
        Export::new(&overlay::draw(&opened.sheet)?).add_png(0, Dpi::new(72)?, &outputs, output)?;
        outputs.commit()?;
        console.say(format!("Wrote {}.", shown(output).display()));
    }
    console.answer(in_words(&opened, path), &as_json(&opened, path))?;
    Ok(if opened.sheet.is_exact() { Outcome::Done } else { Outcome::No })
}

/// A measurement to a hundredth of a pixel.
fn rounded(pixels: f64) -> f64 {
    (pixels * 100.0).round() / 100.0 + 0.0
}

/// The first few of some cells, by name.
fn listed<'a>(opened: &Opened, cells: impl Iterator<Item = &'a Cell>) -> Option<String> {
    const SHOWN: usize = 12;
    let names: Vec<String> = cells.map(|cell| opened.naming.name(cell)).collect();
    let more = if names.len() > SHOWN { format!(" and {} more", names.len() - SHOWN) } else { String::new() };
    (!names.is_empty()).then(|| names[..names.len().min(SHOWN)].join(", ") + &more)
}

fn in_words(opened: &Opened, path: &Path) -> String {
    let sheet = &opened.sheet;
    let grid = opened.sheet.grid();
    let pair = |value: fn(&Axis) -> f64| {
        grid.axes.each_ref().map(|axis| rounded(value(axis)).to_string()).join(" x ")
    };
    let [columns, rows] = [0, 1].map(|axis| counted(grid.counts()[axis] as u64, LINE[axis]));
    let cards = counted(opened.filled().count() as u64, "card");
    let size = pair(|axis| axis.length.into());
    let name = path.display().to_string().replace(char::is_control, "\u{fffd}");
    let mut lines = vec![
        format!("{name}: {size} pixels, {cards} in {columns} and {rows}"),
        format!("  card    {}", pair(|axis| axis.size)),
        format!("  pitch   {}", pair(|axis| axis.pitch)),
        format!("  gutter  {}", pair(Axis::gutter)),
        format!("  margin  {}", pair(Axis::margin)),
    ];
    lines.extend(
        listed(opened, sheet.cells().iter().filter(|cell| cell.empty))
            .map(|cells| format!("  empty   {cells}")),
    );
    let smaller = sheet.cells().iter().zip(&grid.slots).filter(|(_, slot)| slot.short != [0, 0]);
    if let Some(cells) = listed(opened, smaller.map(|(cell, _)| cell)) {
        lines.push(format!("  smaller {cells}"));
    }
    if sheet.is_exact() {
        let card = pair(|axis| axis.size);
        let pitch = pair(|axis| axis.pitch);
        let first = sheet.cells()[0];
        lines.push(format!("Exact: slice {card} pixels every {pitch}, from ({}, {}).", first.x, first.y));
        return lines.join("\n");
    }
    lines.push("Not exact:".into());
    for (axis, line) in grid.axes.iter().zip(LINE).filter(|(axis, _)| !axis.is_exact()) {
        let ((worst, drift), step) = (axis.drift(), axis.whole_pitch());
        lines.push(format!("  {line}s sliced every {step} pixels drift {drift:.1} pixels by {line} {worst}"));
    }
    let moved = sheet.cells().iter().zip(&grid.slots).filter(|(_, slot)| slot.nudge != [0, 0]);
    lines.extend(listed(opened, moved.map(|(cell, _)| cell)).map(|cells| format!("  out of line: {cells}")));
    lines.push("`dauber sprite pack` rebuilds it on an exact grid.".into());
    lines.join("\n")
}

fn cell_json(opened: &Opened, cell: &Cell) -> Value {
    let Cell { column, row, x, y, width, height, empty } = *cell;
    let naming = &opened.naming;
    json!({
        "column": column, "row": row, "x": x, "y": y, "width": width, "height": height, "empty": empty,
        "name": naming.name(cell), "rank": naming.rank(cell), "suit": naming.suit(cell),
    })
}

fn as_json(opened: &Opened, path: &Path) -> Value {
    let (sheet, [x, y]) = (&opened.sheet, &opened.sheet.grid().axes);
    let pair = |value: fn(&Axis) -> f64| json!({ "x": rounded(value(x)), "y": rounded(value(y)) });
    let cells: Vec<Value> = sheet.cells().iter().map(|cell| cell_json(opened, cell)).collect();
    let data = opened.frames.as_ref().map(|_| json_beside(path).to_string_lossy().into_owned());
    json!({
        "columns": sheet.columns(), "rows": sheet.rows(), "exact": sheet.is_exact(), "measured": opened.measured,
        "width": x.length, "height": y.length, "data": data,
        "card": { "width": rounded(x.size), "height": rounded(y.size) },
        "pitch": pair(|axis| axis.pitch), "gutter": pair(Axis::gutter), "margin": pair(Axis::margin),
        "drift": { "x": rounded(x.drift().1), "y": rounded(y.drift().1), "column": x.drift().0, "row": y.drift().0 },
        "cells": cells,
    })
}

#[derive(clap::Args)]
#[command(
    allow_negative_numbers = true,
    before_help = "Examples:
  dauber sprite hit cards.png 200 150
  dauber sprite hit cards.png 200 150 --suit-names clubs,diamonds,hearts,spades"
)]
pub(super) struct HitArgs {
    /// A PNG, GIF, JPEG, BMP or WebP picture of cards
    sheet: PathBuf,
    /// Pixels from the left
    #[arg(value_parser = pixel)]
    x: i32,
    /// Pixels from the top
    #[arg(value_parser = pixel)]
    y: i32,
    #[command(flatten)]
    grid: SheetArgs,
}

/// The pixel that a coordinate falls in. Pointer events give fractions.
fn pixel(text: &str) -> Result<i32, &'static str> {
    let number = text.parse::<f64>().ok().filter(|number| number.is_finite());
    number.map(|number| number.floor() as i32).ok_or("expected a number of pixels")
}

pub(super) fn hit(args: HitArgs, console: Console) -> Result<Outcome> {
    let opened = args.grid.open(&args.sheet, console)?;
    match opened.sheet.hit(args.x, args.y) {
        Some(cell) => {
            let text = format!("{} (column {}, row {})", opened.naming.name(&cell), cell.column, cell.row);
            console.answer(text, &cell_json(&opened, &cell))?;
        }
        None => console.answer("none", &Value::Null)?,
    }
    Ok(Outcome::Done)
}
