//! The fast way to a PNG: splice a page together from pieces that are already traced.
//!
//! A page is its backdrop with a few boxes cut out, one for each cluster of details. So the work
//! for a page follows the length of its outlines, not its area. The PNG has a palette if the page's
//! colours fit one, and is in true colour if not.

use super::backdrop::{Backdrop, Encoded};
use super::cluster::Clusters;
use super::layers::{PxRect, Spot};
use super::patch::{Change, Patch};
use super::patches::{Patches, Setting, Stored};
use super::scanlines::{PackedRows, Scanlines};
use super::{Renderer, chunks};

#[derive(Default)]
pub(super) struct Mosaic {
    clusters: Clusters,
    patches: Patches,
    /// The place in `patches` of each cluster.
    found: Vec<usize>,
    png: Vec<u8>,
}

/// A patch on the page.
struct Piece<'a, const N: usize> {
    area: PxRect,
    rows: Rows<'a, N>,
}

enum Rows<'a, const N: usize> {
    Packed(&'a PackedRows<N>),
    /// With the bytes that stand for each of its colours.
    Traced(&'a Patch, Vec<[u8; N]>),
}

impl Mosaic {
    /// The page as a PNG; `None` if it holds photos.
    pub(super) fn encode(&mut self, renderer: &Renderer, below: &[Spot], details: &[Spot]) -> Option<&[u8]> {
        let bytes =
            |backdrop: &Option<Backdrop>| backdrop.as_ref().map_or(0, Backdrop::bytes) + size_of_val(below);
        let backdrop = renderer.backdrops.get(&below.to_vec(), bytes, || Backdrop::new(renderer, below));
        let setting = Setting { renderer, backdrop: backdrop.as_ref().as_ref()?, below, indexed: true };
        self.patches.keep_within_budget();
        self.clusters.gather(details.iter().map(|&spot| renderer.area(spot)), renderer.page);
        self.encode_indexed(setting, details)
            .or_else(|| self.encode_true_color(Setting { indexed: false, ..setting }, details))?;
        Some(&self.png)
    }

    fn encode_indexed(&mut self, setting: Setting, details: &[Spot]) -> Option<()> {
        let (palette, under) = setting.backdrop.indexed.as_ref()?;
        let (mut palette, mut maps) = (palette.clone(), Vec::new());
        self.find_patches(setting, details, |stored| {
            if let Stored::Colored(patch) = stored {
                maps.push(palette.adopt(&patch.colors)?);
            }
            Some(())
        })?;
        let (png, mut maps) = (std::mem::take(&mut self.png), maps.into_iter());
        let pieces = self.pieces(|stored| match stored {
            Stored::Grey(rows) => Some(Rows::Packed(rows)),
            Stored::Colored(patch) => Some(Rows::Traced(patch, maps.next()?)),
            Stored::TrueColor(_) => None,
        })?;
        self.png = chunks::write_file(png, setting.renderer, Some(&palette), |png| {
            write_rows(png, setting, under, &pieces)
        });
        Some(())
    }

    fn encode_true_color(&mut self, setting: Setting, details: &[Spot]) -> Option<()> {
        self.find_patches(setting, details, |_| Some(()))?;
        let png = std::mem::take(&mut self.png);
        let pieces =
            self.pieces(
                |stored| if let Stored::TrueColor(rows) = stored { Some(Rows::Packed(rows)) } else { None },
            )?;
        // PNG filters the first row against zeros. Patches are traced against white, which is zero
        // only in a palette, so here the first row must be blank and is written apart.
        if !setting.backdrop.patch.row(0).is_empty()
            || pieces.first().is_some_and(|piece| piece.area.top == 0)
        {
            return None;
        }
        let under = setting.backdrop.true_color();
        self.png =
            chunks::write_file(png, setting.renderer, None, |png| write_rows(png, setting, under, &pieces));
        Some(())
    }

    /// Finds each cluster's patch, and stops at the first that `accept` turns down.
    fn find_patches(
        &mut self,
        setting: Setting,
        details: &[Spot],
        mut accept: impl FnMut(&Stored) -> Option<()>,
    ) -> Option<()> {
        let mut members = Vec::new();
        self.found.clear();
        for &cluster in &self.clusters.list {
            self.clusters.members(cluster, &mut members);
            let place = self.patches.find(
                setting,
                cluster.area,
                members.iter().map(|&index| details[index as usize]),
            )?;
            accept(&self.patches.list[place])?;
            self.found.push(place);
        }
        Some(())
    }

    fn pieces<'a, const N: usize>(
        &'a self,
        mut rows: impl FnMut(&'a Stored) -> Option<Rows<'a, N>>,
    ) -> Option<Vec<Piece<'a, N>>> {
        let placed = self.clusters.list.iter().zip(&self.found);
        placed
            .map(|(cluster, &place)| {
                Some(Piece { area: cluster.area, rows: rows(&self.patches.list[place])? })
            })
            .collect()
    }
}

/// `pieces` come from the top of the page down.
fn write_rows<const N: usize>(
    png: Vec<u8>,
    setting: Setting,
    under: &Encoded<N>,
    pieces: &[Piece<N>],
) -> Vec<u8> {
    let page = setting.renderer.page;
    let mut out = Scanlines::<N>::after(png, page.width());
    let mut coming = pieces.iter().peekable();
    // The pieces that cross the current row, from left to right.
    let mut crossing: Vec<&Piece<N>> = Vec::new();
    let mut next_end = i32::MAX;
    for y in 0..page.bottom {
        if y == next_end {
            crossing.retain(|piece| piece.area.bottom > y);
            next_end = crossing.iter().map(|piece| piece.area.bottom).min().unwrap_or(i32::MAX);
        }
        while let Some(piece) = coming.next_if(|piece| piece.area.top == y) {
            crossing.insert(crossing.partition_point(|other| other.area.left < piece.area.left), piece);
            next_end = next_end.min(piece.area.bottom);
        }
        out.start_row();
        if N > 1 && y == 0 {
            out.change(0..page.width(), [255; N]);
        } else if crossing.is_empty() {
            out.packed(&under.rows, y as usize, 0);
        } else {
            let (mut changes, mut covered) = (setting.backdrop.patch.row(y as usize), 0);
            for piece in &crossing {
                let (left, row) = (piece.area.left as usize, (y - piece.area.top) as usize);
                write_between(&mut out, &mut changes, covered, left, &under.map);
                match &piece.rows {
                    Rows::Packed(packed) => out.packed(packed, row, left),
                    Rows::Traced(patch, map) => {
                        for change in patch.row(row) {
                            out.change(change.columns(left), change.step(map));
                        }
                    }
                }
                covered = piece.area.right as usize;
            }
            write_between(&mut out, &mut changes, covered, page.width(), &under.map);
        }
        out.end_row();
    }
    out.finish()
}

/// Writes as much of `changes` as lies between two columns, and drops those that end by the second.
#[inline(always)]
fn write_between<const N: usize>(
    out: &mut Scanlines<N>,
    changes: &mut &[Change],
    from: usize,
    to: usize,
    map: &[[u8; N]],
) {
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
