//! A page as a PNG, from pieces that are already traced.
//!
//! A page is its backdrop with a few boxes cut out, one for each group of details that touch. So the
//! work for a page follows the length of its outlines, not its area. The PNG has a palette if the
//! page's colours fit one, and is in true colour if not.

use super::backdrop::{Backdrops, Encoded};
use super::changes::Change;
use super::detail_boxes::DetailBoxes;
use super::detail_cache::{DetailCache, Setting, Stored};
use super::scanlines::{PackedRows, Row, Scanlines};
use crate::base::simd::with_quick_shifts;
use crate::raster::layers::Tiles;
use crate::raster::pixel::PxRect;
use crate::raster::png::chunks::{self, Format};
use crate::raster::spot::Spot;

/// One thread's buffers and caches.
#[derive(Default)]
pub(in crate::raster) struct Splicer {
    boxes: DetailBoxes,
    cache: DetailCache,
    /// The place in `cache` of each box.
    found: Vec<usize>,
    png: Vec<u8>,
}

/// A box of details on the page.
struct Piece<'a, const N: usize> {
    area: PxRect,
    rows: &'a PackedRows<N>,
}

impl Splicer {
    /// Makes the page's PNG. It gives up on a page that is too varied, such as one with photos, and
    /// on one with an image that cannot be read.
    pub(in crate::raster) fn encode(
        &mut self,
        tiles: &Tiles,
        backdrops: &Backdrops,
        page: PxRect,
        below: &[Spot],
        details: &[Spot],
    ) -> Option<()> {
        let traced = backdrops.get(tiles, page, below)?;
        let setting = Setting { tiles, page, backdrop: traced.backdrop.as_ref()?, below, indexed: true };
        self.cache.keep_within_budget();
        self.boxes.gather(details.iter().map(|&spot| tiles.area(spot)), page);
        self.encode_indexed(setting, details)
            .or_else(|| self.encode_true_color(Setting { indexed: false, ..setting }, details))
    }

    /// What [`Splicer::encode`] made last.
    pub(in crate::raster) fn png(&self) -> &[u8] {
        &self.png
    }

    fn encode_indexed(&mut self, setting: Setting, details: &[Spot]) -> Option<()> {
        let (palette, under) = setting.backdrop.indexed.as_ref()?;
        let mut palette = palette.clone();
        self.find_changes(setting, details, |stored| stored.adapt(&mut palette))?;
        let png = std::mem::take(&mut self.png);
        let pieces = self.pieces(|stored| match stored {
            Stored::Indexed(rows) | Stored::Colored { rows, .. } => Some(rows),
            Stored::TrueColor(_) => None,
        })?;
        self.png = write_file(png, setting, Format::Indexed(&palette.colors), under, &pieces);
        Some(())
    }

    fn encode_true_color(&mut self, setting: Setting, details: &[Spot]) -> Option<()> {
        self.find_changes(setting, details, |_| Some(()))?;
        let png = std::mem::take(&mut self.png);
        let pieces =
            self.pieces(|stored| if let Stored::TrueColor(rows) = stored { Some(rows) } else { None })?;
        // PNG filters the first row against zeros. Changes are traced against white, which is zero
        // only in a palette, so here the first row must be blank and is written apart.
        if !setting.backdrop.changes.row(0).is_empty()
            || pieces.first().is_some_and(|piece| piece.area.top == 0)
        {
            return None;
        }
        let under = setting.backdrop.true_color();
        self.png = write_file(png, setting, Format::Rgb, under, &pieces);
        Some(())
    }

    /// Finds each box's changes, and stops at the first that `accept` turns down.
    fn find_changes(
        &mut self,
        setting: Setting,
        details: &[Spot],
        mut accept: impl FnMut(&mut Stored) -> Option<()>,
    ) -> Option<()> {
        let mut members = Vec::new();
        self.found.clear();
        for &detail_box in &self.boxes.list {
            self.boxes.members(detail_box, &mut members);
            let place = self.cache.find(
                setting,
                detail_box.area,
                members.iter().map(|&index| details[index as usize]),
            )?;
            accept(&mut self.cache.list[place])?;
            self.found.push(place);
        }
        Some(())
    }

    fn pieces<'a, const N: usize>(
        &'a self,
        rows: impl Fn(&'a Stored) -> Option<&'a PackedRows<N>>,
    ) -> Option<Vec<Piece<'a, N>>> {
        let placed = self.boxes.list.iter().zip(&self.found);
        placed
            .map(|(detail_box, &place)| {
                Some(Piece { area: detail_box.area, rows: rows(&self.cache.list[place])? })
            })
            .collect()
    }
}

/// Replaces the contents of `png` with a whole file.
fn write_file<const N: usize>(
    mut png: Vec<u8>,
    setting: Setting,
    format: Format,
    under: &Encoded<N>,
    pieces: &[Piece<N>],
) -> Vec<u8> {
    png.clear();
    chunks::start_file(&mut png, setting.page, setting.tiles.dpi, format);
    let data = chunks::start_data(&mut png);
    let mut out = Scanlines::after(png, setting.page.width());
    with_quick_shifts!(setting.tiles.simd, write_rows(&mut out, setting, under, pieces));
    png = out.finish();
    chunks::end_chunk(&mut png, data);
    chunks::end_file(&mut png);
    png
}

/// `pieces` come from the top of the page down.
#[inline(always)]
fn write_rows<const N: usize>(
    out: &mut Scanlines<N>,
    setting: Setting,
    under: &Encoded<N>,
    pieces: &[Piece<N>],
) {
    let page = setting.page;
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
        let changes = setting.backdrop.changes.row(y as usize);
        if N > 1 && y == 0 {
            out.add(|row| row.change(0..page.width(), [255; N]));
        } else if crossing.is_empty() {
            out.add(
                #[inline(always)]
                |row| row.packed(&under.rows, y as usize, 0),
            );
        } else if changes.is_empty() {
            out.add(
                #[inline(always)]
                |row| {
                    for piece in &crossing {
                        piece.write(y, row);
                    }
                },
            );
        } else {
            let mut rest = Unwritten { under, changes, stretch: under.firsts[y as usize] as usize };
            out.add(
                #[inline(always)]
                |row| {
                    let mut covered = 0;
                    for piece in &crossing {
                        rest.write_between(row, covered, piece.area.left as usize);
                        piece.write(y, row);
                        covered = piece.area.right as usize;
                    }
                    rest.write_between(row, covered, page.width());
                },
            );
        }
    }
}

impl<const N: usize> Piece<'_, N> {
    #[inline(always)]
    fn write(&self, y: i32, row: &mut Row<N>) {
        row.packed(self.rows, (y - self.area.top) as usize, self.area.left as usize);
    }
}

/// What is left of a row of the backdrop.
struct Unwritten<'a, const N: usize> {
    under: &'a Encoded<N>,
    changes: &'a [Change],
    /// The stretch that they start with.
    stretch: usize,
}

impl<const N: usize> Unwritten<'_, N> {
    /// Writes what lies between two columns, and drops the stretches that end by the second.
    #[inline(always)]
    fn write_between(&mut self, out: &mut Row<N>, from: usize, to: usize) {
        while let Some(first) = self.changes.first().filter(|first| first.columns(0).start < to) {
            let (own, rest) = self.changes.split_at(self.under.lengths[self.stretch].into());
            let end = own[own.len() - 1].columns(0).end;
            if first.columns(0).start >= from && end <= to {
                out.packed(&self.under.stretches, self.stretch, 0);
            } else {
                for change in own {
                    let columns = change.columns(0);
                    let shown = columns.start.max(from)..columns.end.min(to);
                    if !shown.is_empty() {
                        out.change(shown, change.step(&self.under.map));
                    }
                }
                if end > to {
                    return;
                }
            }
            self.changes = rest;
            self.stretch += 1;
        }
    }
}
