//! The fast way to a PNG: splice a page together from pieces that are already traced.
//!
//! A page is its backdrop with a few boxes cut out, one for each cluster of details. The same
//! number on the same flat colour is the same patch wherever it lies, and black on white is even
//! the same bits. So the work for a page follows the length of its outlines, not its area.

use rustc_hash::FxHashMap;

use super::backdrop::Backdrop;
use super::cluster::Clusters;
use super::layers::{PxRect, Spot, Stack};
use super::patch::{Change, IndexMap, Palette, Patch};
use super::scanlines::{PackedRows, Scanlines};
use super::truecolor::rgb;
use super::{Pixel, Renderer, WHITE};

/// Bytes of patches kept by all threads together.
const PATCH_BUDGET: usize = 12 << 20;

#[derive(Default)]
pub(super) struct Mosaic {
    clusters: Clusters,
    patches: Patches,
    pieces: Vec<Piece>,
    maps: Vec<IndexMap>,
    png: Vec<u8>,
}

/// A patch on the page.
#[derive(Clone, Copy)]
struct Piece {
    area: PxRect,
    patch: usize,
    /// Its place in `maps`, unless it is packed.
    map: usize,
}

impl Mosaic {
    /// The page as an indexed PNG; `None` if it has too many colours for that to be lossless.
    pub(super) fn encode(&mut self, renderer: &Renderer, below: &[Spot], details: &[Spot]) -> Option<&[u8]> {
        let bytes =
            |backdrop: &Option<Backdrop>| backdrop.as_ref().map_or(0, Backdrop::bytes) + size_of_val(below);
        let backdrop = renderer.backdrops.get(&below.to_vec(), bytes, || Backdrop::new(renderer, below));
        let backdrop = backdrop.as_ref().as_ref()?;
        if self.patches.bytes > PATCH_BUDGET / rayon::current_num_threads() {
            self.patches = Patches::default();
        }

        let mut palette = backdrop.palette.clone();
        let mut members = Vec::new();
        self.pieces.clear();
        self.maps.clear();
        self.clusters.gather(details.iter().map(|&spot| renderer.area(spot)), renderer.page);
        for &cluster in &self.clusters.list {
            self.clusters.members(cluster, &mut members);
            let spots = members.iter().map(|&index| details[index as usize]);
            let patch = self.patches.find(renderer, (backdrop, below), cluster.area, spots)?;
            self.pieces.push(Piece { area: cluster.area, patch, map: self.maps.len() });
            if self.patches.list[patch].packed.is_none() {
                self.maps.push(palette.adopt(&self.patches.list[patch].colors)?);
            }
        }

        let mut png = std::mem::take(&mut self.png);
        write_opening(&mut png, renderer, &palette);
        let data = start_chunk(&mut png, b"IDAT");
        png = self.write_rows(png, backdrop, renderer.page);
        end_chunk(&mut png, data);
        write_chunk(&mut png, b"IEND", []);
        self.png = png;
        Some(&self.png)
    }

    fn write_rows(&self, png: Vec<u8>, backdrop: &Backdrop, page: PxRect) -> Vec<u8> {
        let mut out = Scanlines::after(png, page.width());
        let mut coming = self.pieces.iter().peekable();
        // The pieces that cross the current row, from left to right.
        let mut crossing: Vec<(Piece, &Patch)> = Vec::new();
        let mut next_end = i32::MAX;
        for y in 0..page.bottom {
            if y == next_end {
                crossing.retain(|(piece, _)| piece.area.bottom > y);
                next_end = crossing.iter().map(|(piece, _)| piece.area.bottom).min().unwrap_or(i32::MAX);
            }
            while let Some(&piece) = coming.next_if(|piece| piece.area.top == y) {
                let place = crossing.partition_point(|(other, _)| other.area.left < piece.area.left);
                crossing.insert(place, (piece, &self.patches.list[piece.patch]));
                next_end = next_end.min(piece.area.bottom);
            }
            out.start_row();
            if let (true, Some(packed)) = (crossing.is_empty(), &backdrop.patch.packed) {
                out.packed(packed, y as usize, 0);
            } else {
                let (mut under, mut covered) = (backdrop.patch.row(y as usize), 0);
                for (piece, patch) in &crossing {
                    let (left, row) = (piece.area.left as usize, (y - piece.area.top) as usize);
                    write_between(&mut out, &mut under, covered, left, &backdrop.map);
                    match &patch.packed {
                        Some(packed) => out.packed(packed, row, left),
                        None => {
                            let map = &self.maps[piece.map];
                            for change in patch.row(row) {
                                out.change(change.columns(left), change.step(map));
                            }
                        }
                    }
                    covered = piece.area.right as usize;
                }
                write_between(&mut out, &mut under, covered, page.width(), &backdrop.map);
            }
            out.end_row();
        }
        out.finish()
    }
}

/// Writes as much of `changes` as lies between two columns, and drops those that end by the second.
#[inline(always)]
fn write_between(out: &mut Scanlines, changes: &mut &[Change], from: usize, to: usize, map: &IndexMap) {
    while let [change, rest @ ..] = *changes {
        let columns = change.columns(0);
        let shown = columns.start.max(from)..columns.end.min(to);
        if !shown.is_empty() {
            out.change(shown, change.step(map));
        }
        if columns.end > to {
            break;
        }
        *changes = rest;
    }
}

/// One thread's patches.
#[derive(Default)]
struct Patches {
    list: Vec<Patch>,
    /// Keyed by what lies beneath and the stamps on it; `None` for too many colours.
    known: FxHashMap<Box<[i32]>, Option<usize>>,
    /// The one colour under a box of a backdrop and the row above it, if there is only one.
    flat: FxHashMap<(i32, PxRect), Option<Pixel>>,
    key: Vec<i32>,
    bytes: usize,
}

impl Patches {
    fn find(
        &mut self,
        renderer: &Renderer,
        (backdrop, below): (&Backdrop, &[Spot]),
        area: PxRect,
        spots: impl Iterator<Item = Spot> + Clone,
    ) -> Option<usize> {
        let flat = *self.flat.entry((backdrop.serial, area)).or_insert_with(|| {
            self.bytes += 64;
            (area.top > 0).then(|| backdrop.flat_color(PxRect { top: area.top - 1, ..area })).flatten()
        });
        self.key.clear();
        self.key.extend([area.width() as i32, area.height() as i32]);
        self.key.extend(flat.map_or([backdrop.serial, area.left, area.top], |color| [color as i32, -1, -1]));
        for spot in spots.clone() {
            let (x, y) = (spot.x - area.left * Spot::STEPS, spot.y - area.top * Spot::STEPS);
            self.key.extend([spot.stamp.index() as i32, x, y]);
        }
        if let Some(&known) = self.known.get(&self.key[..]) {
            return known;
        }

        let beneath = if flat.is_some() { &[] } else { below };
        let layers = renderer.layers(beneath.iter().copied().chain(spots));
        let stack = Stack { ground: flat.unwrap_or(WHITE), layers: &layers, simd: renderer.simd };
        let index = Patch::trace(&stack, area, |_, _| {}).map(|mut patch| {
            let mut greys = Palette::greys();
            let map = greys.adopt(&patch.colors).filter(|_| greys.colors.len() == Palette::GREYS);
            patch.packed = map.map(|map| PackedRows::new(&patch, &map));
            self.bytes += patch.bytes() + size_of::<Patch>();
            self.list.push(patch);
            self.list.len() - 1
        });
        self.bytes += size_of_val(&self.key[..]) + 64;
        self.known.insert(self.key[..].into(), index);
        index
    }
}

fn write_opening(png: &mut Vec<u8>, renderer: &Renderer, palette: &Palette) {
    const EIGHT_BIT_INDEXED: [u8; 5] = [8, 3, 0, 0, 0];
    const METRE: u8 = 1;
    let (width, height) = renderer.pixel_size();
    png.clear();
    png.extend(b"\x89PNG\r\n\x1a\n");
    write_chunk(
        png,
        b"IHDR",
        [width, height].into_iter().flat_map(u32::to_be_bytes).chain(EIGHT_BIT_INDEXED),
    );
    write_chunk(png, b"PLTE", palette.colors.iter().flat_map(|&color| rgb(color)));
    write_chunk(
        png,
        b"pHYs",
        [renderer.dpi.per_metre(); 2].into_iter().flat_map(u32::to_be_bytes).chain([METRE]),
    );
}

fn write_chunk(png: &mut Vec<u8>, kind: &[u8; 4], data: impl IntoIterator<Item = u8>) {
    let start = start_chunk(png, kind);
    png.extend(data);
    end_chunk(png, start);
}

fn start_chunk(png: &mut Vec<u8>, kind: &[u8; 4]) -> usize {
    png.extend([0; 4].iter().chain(kind));
    png.len() - 8
}

fn end_chunk(png: &mut Vec<u8>, start: usize) {
    let length = (png.len() - start - 8) as u32;
    png[start..start + 4].copy_from_slice(&length.to_be_bytes());
    png.extend(crc32fast::hash(&png[start + 4..]).to_be_bytes());
}
