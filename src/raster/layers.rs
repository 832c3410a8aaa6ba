//! The layers of a page: tiles, which are drawn once for all pages, and what is painted afresh.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::cache::{Cache, Cached};
use super::paint::{DisplayList, Painter, Text};
use super::pixel::{Pixel, PxRect};
use super::resolution::Dpi;
use super::spot::Spot;
use super::tile::Tile;
use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::frame::{Frame, Transform};

/// Tiles of more pixels have a budget of their own, so that a few photos do not push out all the text.
const LARGE_TILE: u64 = 1 << 16;
/// What the tiles of one page may hold together. Any further stamps are painted afresh.
const PAGE_BYTES: usize = 192 << 20;

pub(super) enum Layer {
    Tile(PlacedTile),
    Fresh(DisplayList),
}

/// A tile, and the pixels of the page that it covers.
pub(super) struct PlacedTile {
    pub(super) area: PxRect,
    spot: Spot,
    tile: Arc<Option<Tile>>,
}

impl Layer {
    pub(super) fn touches(&self, band: PxRect) -> bool {
        match self {
            Self::Tile(tile) => tile.area.overlaps(band),
            Self::Fresh(list) => list.touches(band),
        }
    }

    /// Appends all that decides how the layer paints `band` to `key`, if that can be said briefly.
    pub(super) fn describe(&self, band: PxRect, key: &mut Vec<u32>) -> Option<()> {
        key.push(matches!(self, Self::Tile(_)).into());
        match self {
            Self::Tile(PlacedTile { spot, .. }) => {
                key.extend([spot.stamp.index() as u32, spot.x as u32, spot.y as u32]);
                Some(())
            }
            Self::Fresh(list) => list.describe(band, key),
        }
    }
}

impl PlacedTile {
    /// Paints its part of row `y` over `row`, which starts at column `left`.
    pub(super) fn paint_row(&self, y: i32, left: i32, row: &mut [Pixel], simd: Simd) {
        if let Some(tile) = &*self.tile
            && (self.area.top..self.area.bottom).contains(&y)
        {
            tile.paint_row((y - self.area.top) as usize, row, self.area.left - left, simd);
        }
    }

    /// Whether it hides all of row `y` of a page that is `width` across.
    pub(super) fn hides(&self, y: i32, width: usize) -> bool {
        let hides = |tile: &Tile| tile.hides((y - self.area.top) as usize, self.area.left, width);
        (self.area.top..self.area.bottom).contains(&y) && self.tile.as_ref().as_ref().is_some_and(hides)
    }

    /// Whether its part of row `y` is known to equal that of the row above.
    pub(super) fn repeats(&self, y: i32) -> bool {
        let PxRect { top, bottom, .. } = self.area;
        let repeats = |tile: &Tile| tile.repeats((y - top) as usize);
        y < top || y > bottom || (y > top && y < bottom && self.tile.as_ref().as_ref().is_some_and(repeats))
    }
}

/// Turns the stamps and frames of one document into layers. Threads share it.
pub(super) struct Tiles<'a> {
    pub(super) dpi: Dpi,
    pub(super) simd: Simd,
    stamps: &'a [Frame],
    /// Around each stamp's ink, in the units of a [`Spot`].
    extents: Vec<PxRect>,
    painter: Painter,
    small: Cache<Spot, Option<Tile>>,
    large: Cache<Spot, Option<Tile>>,
}

/// The different tiles that a page holds so far.
#[derive(Default)]
pub(super) struct Held {
    phases: FxHashSet<Spot>,
    bytes: usize,
}

impl<'a> Tiles<'a> {
    pub(super) fn new(stamps: &'a [Frame], dpi: Dpi, simd: Simd) -> Self {
        let extents = stamps.iter().map(|frame| Spot::extent(frame.bounds(), dpi.scale())).collect();
        let small = Cache::new(18 << 20);
        let large = Cache::new(96 << 20);
        Self { dpi, simd, stamps, extents, painter: Painter::new(simd), small, large }
    }

    pub(super) fn extent(&self, spot: Spot) -> PxRect {
        self.extents[spot.stamp.index()]
    }

    /// The pixels that a placed stamp may touch.
    pub(super) fn area(&self, spot: Spot) -> PxRect {
        spot.area(self.extent(spot))
    }

    /// A stamp's layer, if it is on the page.
    pub(super) fn stamp_layer(&self, spot: Spot, page: PxRect, held: &mut Held) -> Result<Option<Layer>> {
        if !self.area(spot).overlaps(page) {
            return Ok(None);
        }
        if let Some(tile) = self.tile(spot, page, held)? {
            return Ok(Some(Layer::Tile(tile)));
        }
        let list = self.display_list(spot, page)?;
        Ok(Some(Layer::Fresh(list)))
    }

    /// The layer of a frame that belongs to one page.
    pub(super) fn local_layer(&self, frame: &Frame, page: PxRect) -> Result<Layer> {
        self.painter.prepare(frame, Transform::scale(self.dpi.scale()), page, Text::Cached).map(Layer::Fresh)
    }

    /// `None` for a stamp that is mostly off the page, or too large to keep.
    fn tile(&self, spot: Spot, page: PxRect, held: &mut Held) -> Result<Option<PlacedTile>> {
        const FARTHEST: i32 = 1 << 16;
        let phase = spot.phase();
        let area = self.area(phase);
        let is_far = [area.left, area.top, area.right, area.bottom].iter().any(|edge| edge.abs() > FARTHEST);
        let is_full = held.bytes > PAGE_BYTES && !held.phases.contains(&phase);
        if is_far || is_full || area.pixels() > 4 * page.pixels() + LARGE_TILE {
            return Ok(None);
        }
        let cache = if area.pixels() > LARGE_TILE { &self.large } else { &self.small };
        let tile = cache.get(&phase, || Ok(Tile::draw(&self.display_list(phase, area)?, area, self.simd)))?;
        if held.phases.insert(phase) {
            held.bytes += tile.as_ref().bytes();
        }
        Ok(tile.is_some().then(|| PlacedTile { area: self.area(spot), spot, tile }))
    }

    fn display_list(&self, spot: Spot, view: PxRect) -> Result<DisplayList> {
        let frame = &self.stamps[spot.stamp.index()];
        self.painter.prepare(frame, spot.transform(self.dpi.scale()), view, Text::Outlines)
    }
}

/// Tiles over a flat colour.
pub(super) struct Stack {
    ground: Pixel,
    tiles: Vec<PlacedTile>,
    pub(super) simd: Simd,
}

impl Stack {
    /// `None` unless each stamp that is on the page has a tile.
    pub(super) fn of_tiles(
        tiles: &Tiles,
        page: PxRect,
        ground: Pixel,
        spots: impl Iterator<Item = Spot>,
    ) -> Option<Self> {
        let mut held = Held::default();
        let visible = spots.filter(|&spot| tiles.area(spot).overlaps(page));
        let placed = visible.map(|spot| tiles.tile(spot, page, &mut held).ok()?).collect::<Option<_>>()?;
        Some(Self { ground, tiles: placed, simd: tiles.simd })
    }

    /// Fills `row` with the pixels of row `y`, from column `left` on.
    pub(super) fn compose(&self, y: i32, left: i32, row: &mut [Pixel]) {
        row.fill(self.ground);
        for tile in &self.tiles {
            tile.paint_row(y, left, row, self.simd);
        }
    }

    /// Whether row `y` is known to equal the one above, without composing it.
    pub(super) fn repeats(&self, y: i32) -> bool {
        self.tiles.iter().all(|tile| tile.repeats(y))
    }
}
