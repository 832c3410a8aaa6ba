//! Packing cards onto an exact grid, with the JSON that game engines read.

use std::collections::HashSet;
use std::path::Path;

use serde_json::{Map, Value, json};

use super::card::Card;
use super::fit::premultiplied;
use super::limits::{MAX_LINES, MAX_PIXELS, check_size, read};
use super::names::{Names, joined};
use crate::base::error::{Error, Result};
use crate::base::wording::grouped;
use crate::files::Files;
use crate::picture::{file_name, list_folder};

/// What the JSON says wrote it.
pub(super) const APP: &str = "dauber";

/// The most padding, and the most extrusion, in pixels.
pub(crate) const MAX_SPACING: u32 = 256;

/// A card, the file name that it goes by, and its column and row in the atlas.
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) card: Card,
    pub(crate) place: [u32; 2],
}

/// The room around each card, in pixels.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Spacing {
    /// Transparent, between cards and around the atlas.
    pub(crate) padding: u32,
    /// Copies of each card's outermost pixels, so that filtering a texture finds nothing else.
    pub(crate) extrude: u32,
}

pub(crate) struct Atlas {
    pub(crate) image: Card,
    pub(crate) counts: [u32; 2],
    frames: Map<String, Value>,
}

impl Atlas {
    pub(crate) fn pack(entries: &[Entry], Spacing { padding, extrude }: Spacing) -> Result<Self> {
        let most = |value: &dyn Fn(&Entry) -> u32| entries.iter().map(value).max().unwrap_or(0);
        let cell = [most(&|entry| entry.card.width), most(&|entry| entry.card.height)];
        let counts = [0, 1].map(|axis| most(&|entry| entry.place[axis] + 1));
        let pitch = cell.map(|side| side + 2 * extrude + padding);
        let [width, height] =
            [0, 1].map(|axis| u64::from(pitch[axis]) * u64::from(counts[axis]) + u64::from(padding));
        check_size(width, height).map_err(|error| error.within("the atlas"))?;

        let mut image =
            Card { width: width as u32, height: height as u32, rgba: vec![0; (width * height * 4) as usize] };
        let mut frames = Map::new();
        for Entry { name, card, place } in entries {
            let [left, top] = [0, 1].map(|axis| padding + place[axis] * pitch[axis]);
            let on_card = |at: u32| i64::from(at) - i64::from(extrude);
            for y in 0..card.height + 2 * extrude {
                for x in 0..card.width + 2 * extrude {
                    image.set(left + x, top + y, card.nearest(on_card(x), on_card(y)));
                }
            }
            let w = card.width;
            let h = card.height;
            let frame = json!({
                "frame": { "x": left + extrude, "y": top + extrude, "w": w, "h": h },
                "rotated": false,
                "trimmed": false,
                "spriteSourceSize": { "x": 0, "y": 0, "w": w, "h": h },
                "sourceSize": { "w": w, "h": h },
            });
            frames.insert(name.clone(), frame);
        }
        Ok(Self { image, counts, frames })
    }

    /// TexturePacker's "JSON (Hash)", for an atlas that engines will find at `image`.
    pub(crate) fn json(&self, image: &str) -> Value {
        let size = json!({ "w": self.image.width, "h": self.image.height });
        let meta = json!({
            "app": APP, "version": "1.0", "image": image, "format": "RGBA8888", "size": size, "scale": "1",
            "checksum": checksum(&self.image.rgba),
        });
        json!({ "frames": self.frames, "meta": meta })
    }
}

/// The CRC-32 of what a picture shows. It outlasts a PNG optimiser, which changes hidden colours.
pub(super) fn checksum(rgba: &[u8]) -> String {
    let mut hasher = crc32fast::Hasher::new();
    for pixels in rgba.as_chunks().0.chunks(4096) {
        let tones: Vec<[u8; 4]> = pixels.iter().copied().map(premultiplied).collect();
        hasher.update(tones.as_flattened());
    }
    format!("{:08x}", hasher.finalize())
}

/// Gives the entries places in order, `columns` to a row.
pub(crate) fn reflow(entries: &mut [Entry], columns: u32) {
    for (entry, index) in entries.iter_mut().zip(0..) {
        entry.place = [index % columns, index / columns];
    }
}

/// The cards in a folder.
pub(crate) struct Folder {
    pub(crate) entries: Vec<Entry>,
    /// The names of the files that are not pictures of a kind that is read.
    pub(crate) others: Vec<String>,
}

/// The pictures in a folder. Those that `names` describe come first, a suit to a row; the rest
/// follow in the order of their file names.
pub(crate) fn read_folder(source: &dyn Files, folder: &Path, names: &Names) -> Result<Folder> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    let listing = list_folder(source, folder, MAX_LINES * MAX_LINES, false, stem)?;
    let others =
        listing.others.iter().filter(|path| !source.is_folder(path)).map(|path| file_name(path)).collect();
    let mut files = listing.pictures;
    let order: Vec<String> = names
        .suits
        .iter()
        .flat_map(|suit| names.ranks.iter().map(move |rank| joined(rank, suit).to_lowercase()))
        .collect();
    let stems: HashSet<String> = files.iter().map(|path| stem(path)).collect();
    if let Some(missing) = order.iter().find(|name| !stems.contains(*name)) {
        return Err(Error::new(format!("{} has no picture named {missing}", folder.display()))
            .with_hint("name the files RANK-SUIT, or leave out the names"));
    }
    files.sort_by_cached_key(|path| {
        let stem = stem(path);
        order.iter().position(|name| *name == stem).unwrap_or(usize::MAX)
    });

    let mut entries = Vec::new();
    let mut pixels = 0;
    for path in &files {
        let card = Card::from_image(read(source, path)?);
        pixels += u64::from(card.width) * u64::from(card.height);
        if pixels > MAX_PIXELS {
            let message = format!(
                "the pictures in {} are over the limit of {} pixels",
                folder.display(),
                grouped(MAX_PIXELS)
            );
            return Err(Error::too_large(message).with_hint("use smaller cards, or fewer at a time"));
        }
        entries.push(Entry {
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            card,
            place: [0; 2],
        });
    }
    let columns = match entries.len() {
        _ if !order.is_empty() => names.ranks.len(),
        52..=65 => 13,
        count => (count - 1).isqrt() + 1,
    };
    reflow(&mut entries, columns as u32);
    Ok(Folder { entries, others })
}
