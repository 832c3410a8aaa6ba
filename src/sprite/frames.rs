//! Reading an atlas's grid back from the JSON beside it, once that is shown to describe the picture.

use std::collections::HashMap;
use std::path::Path;

use image::RgbaImage;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::atlas::{APP, MAX_SPACING, checksum};
use super::fit::{Fitter, surround};
use super::grid::{Axis, Cell, Grid, Rim, Slot};
use super::limits::MAX_LINES;
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::files::Files;

/// Twice what the most cards with the longest names take.
const MAX_BYTES: u64 = 20_000_000;

/// The last row of a full folder may be nearly empty.
const MAX_CELLS: u64 = 2 * (MAX_LINES * MAX_LINES) as u64;

#[derive(Deserialize)]
struct Meta {
    image: String,
    size: Size,
    /// The first release wrote none.
    checksum: Option<String>,
}

#[derive(Deserialize)]
struct Size {
    w: u32,
    h: u32,
}

#[derive(Deserialize)]
struct Placed {
    frame: Frame,
    #[serde(default)]
    rotated: bool,
    #[serde(default)]
    trimmed: bool,
}

#[derive(Deserialize)]
struct Frame {
    x: u32,
    y: u32,
    w: u32,
    h: u32,
}

/// Where packing put an atlas's cards.
pub(crate) struct Frames {
    pub(crate) grid: Grid,
    /// Whether the cards have been painted over since, in the same places.
    pub(crate) retouched: bool,
    /// The file name of the card at each x and y.
    names: HashMap<[u32; 2], String>,
}

impl Frames {
    /// Reads the JSON at `path` for `image`, whose file is `name`. `None` if dauber did not
    /// write it; an error if it is damaged, stale or for another picture.
    pub(crate) fn read(
        files: &dyn Files,
        path: &Path,
        image: &RgbaImage,
        name: &str,
    ) -> Result<Option<Self>> {
        let bytes = files.read(path, MAX_BYTES, "an atlas's JSON")?;
        Self::parse(&bytes, image, name).map_err(|error| error.in_file(path))
    }

    pub(crate) fn name(&self, cell: &Cell) -> Option<&str> {
        self.names.get(&[cell.x, cell.y]).map(String::as_str)
    }

    fn parse(bytes: &[u8], image: &RgbaImage, name: &str) -> Result<Option<Self>> {
        let (text, ..) = encoding_rs::UTF_8.decode(bytes);
        let json: Value = serde_json::from_str(&text).map_err(|cause| damaged("the text", cause))?;
        if json["meta"]["app"] != APP {
            return Ok(None);
        }
        let meta = Meta::deserialize(&json["meta"]).map_err(|cause| damaged("\"meta\"", cause))?;
        let unchanged = meta.checksum.as_ref().map(|sum| *sum == checksum(image.as_raw()));
        // The same pixels under another name were only renamed.
        if meta.image != name && unchanged != Some(true) {
            return Err(Error::new(format!("it describes {}, not {}", quoted(&meta.image), quoted(name))));
        }
        let (width, height) = image.dimensions();
        if [meta.size.w, meta.size.h] != [width, height] {
            let Size { w, h } = meta.size;
            return Err(Error::new(format!(
                "it describes {w} x {h} pixels, but {name} has {width} x {height}"
            )));
        }

        let listed = json["frames"].as_object().filter(|frames| !frames.is_empty());
        let listed = listed.ok_or_else(|| Error::new("it lists no frames"))?;
        let frames = frames_within(listed, image)?;
        let (grid, extrude) = grid_of(&frames, image)
            .ok_or_else(|| Error::new("its frames do not lie on a grid that fills the picture"))?;
        if let Some([x, y]) = stray_pixel(image, &grid, extrude) {
            return Err(Error::new(format!("{name} has something at ({x}, {y}), outside every frame")));
        }
        let retouched = unchanged == Some(false);
        if retouched && !shows_counts(image, &grid) {
            return Err(Error::new(format!("it was written for other pixels than {name} has now")));
        }
        let places = frames.iter().map(|frame| [frame.x, frame.y]);
        let names = places.zip(listed.keys().cloned()).collect();
        Ok(Some(Self { grid, retouched, names }))
    }
}

fn damaged(part: &str, cause: serde_json::Error) -> Error {
    Error::new(format!("{part} is damaged: {cause}")).caused_by(cause)
}

/// The frames in order, if each is an upright, whole card within the picture.
fn frames_within(listed: &Map<String, Value>, image: &RgbaImage) -> Result<Vec<Frame>> {
    let mut frames = Vec::new();
    for (name, value) in listed {
        let what = format!("frame {}", quoted(name));
        let Placed { frame, rotated, trimmed } =
            Placed::deserialize(value).map_err(|cause| damaged(&what, cause))?;
        if frame.w == 0 || frame.h == 0 {
            return Err(Error::new(format!("{what} has no pixels")));
        }
        if frame.x.saturating_add(frame.w) > image.width() || frame.y.saturating_add(frame.h) > image.height()
        {
            return Err(Error::new(format!("{what} reaches outside the picture")));
        }
        if rotated || trimmed {
            return Err(Error::new(format!("{what} is rotated or trimmed")));
        }
        frames.push(frame);
    }
    Ok(frames)
}

/// The grid on which packing would give these frames and this size of picture, and its extrusion.
fn grid_of(frames: &[Frame], image: &RgbaImage) -> Option<(Grid, u32)> {
    let lengths = [image.width(), image.height()];
    let cell = [frames.iter().map(|frame| frame.w).max()?, frames.iter().map(|frame| frame.h).max()?];
    let last = [frames.iter().map(|frame| frame.x).max()?, frames.iter().map(|frame| frame.y).max()?];
    // Padding and extrusion together. The last column and the last row always hold a card.
    let margin = lengths[0].checked_sub(last[0] + cell[0])?;
    if last[1] + cell[1] + margin != lengths[1] {
        return None;
    }
    let place = |at: [u32; 2], extrude: u32| {
        let [column, row] = [0, 1].map(|axis| {
            let pitch = cell[axis] + margin + extrude;
            let offset = at[axis].checked_sub(margin)?;
            offset.is_multiple_of(pitch).then_some((offset / pitch) as usize)
        });
        Some([column?, row?])
    };
    let fits = |&extrude: &u32| frames.iter().all(|frame| place([frame.x, frame.y], extrude).is_some());
    let extrude = (0..=margin.min(MAX_SPACING)).rev().find(fits)?;
    let counts = place(last, extrude)?.map(|line| line + 1);
    if counts[0] as u64 * counts[1] as u64 > MAX_CELLS {
        return None;
    }

    let mut slots = vec![Slot::default(); counts[0] * counts[1]];
    for frame in frames {
        let [column, row] = place([frame.x, frame.y], extrude)?;
        let slot = &mut slots[row * counts[0] + column];
        if slot.filled {
            return None;
        }
        *slot = Slot { filled: true, short: [cell[0] - frame.w, cell[1] - frame.h], ..Slot::default() };
    }
    let axes = [0, 1].map(|axis| {
        let pitch = f64::from(cell[axis] + margin + extrude);
        let starts = (0..counts[axis]).map(|line| f64::from(margin) + line as f64 * pitch).collect();
        Axis { starts, size: cell[axis].into(), pitch, length: lengths[axis] }
    });
    // Round cards that were packed with their sheet's background still show it at their corners.
    let background = surround(image).filter(|tone| tone[3] == 255);
    Some((Grid { axes, slots, background, rim: Rim::Seen }, extrude))
}

/// A visible pixel where packing leaves none: the sign of a card that the frames miss or cut.
fn stray_pixel(image: &RgbaImage, grid: &Grid, extrude: u32) -> Option<[u32; 2]> {
    let cells = grid.cells();
    for (y, pixels) in (0..).zip(image.rows()) {
        let mut stray: Vec<bool> = pixels.map(|pixel| pixel[3] > 0).collect();
        let rows = &grid.axes[1];
        let row = ((f64::from(y + extrude) - rows.margin()) / rows.pitch) as usize;
        for cell in cells.chunks(grid.counts()[0]).nth(row).unwrap_or_default() {
            if !cell.empty && (cell.y - extrude..cell.y + cell.height + extrude).contains(&y) {
                stray[(cell.x - extrude) as usize..(cell.x + cell.width + extrude) as usize].fill(false);
            }
        }
        if let Some(x) = stray.iter().position(|&visible| visible) {
            return Some([x as u32, y]);
        }
    }
    None
}

/// Whether the pixels alone show as many columns and rows as `grid` has.
fn shows_counts(image: &RgbaImage, grid: &Grid) -> bool {
    Fitter::new(image).fit([None; 2]).is_some_and(|fitted| fitted.counts() == grid.counts())
}
