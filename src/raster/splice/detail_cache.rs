//! One thread's store of traced details.
//!
//! The same number on the same flat colour makes the same changes wherever it lies. In true colour, and
//! in colours that its backdrop has too, it is even the same bits. Every palette starts with the greys of
//! black on white, so backdrops share those.

use rustc_hash::FxHashMap;

use super::backdrop::Backdrop;
use super::changes::Changes;
use super::palette::{Palette, true_colors};
use super::scanlines::PackedRows;
use crate::raster::layers::{Stack, Tiles};
use crate::raster::pixel::{PxRect, WHITE};
use crate::raster::spot::Spot;

/// Bytes kept by all threads together. Two can each hold every starred number at 1200 dpi.
const BUDGET: usize = 24 << 20;

/// The changes in a box, in the most finished form that does not depend on the page.
pub(super) enum Stored {
    /// In colours that every page which finds it has in the same places.
    Indexed(PackedRows<1>),
    /// For an indexed page, whose own palette decides the bits. It keeps those that it made last, and their map.
    Colored {
        changes: Changes,
        map: Vec<[u8; 1]>,
        rows: PackedRows<1>,
    },
    TrueColor(PackedRows<3>),
}

/// Where details lie, and how their page stores colours.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub(super) tiles: &'a Tiles<'a>,
    pub(super) page: PxRect,
    pub(super) backdrop: &'a Backdrop,
    /// The stamps of the backdrop.
    pub(super) below: &'a [Spot],
    pub(super) indexed: bool,
}

#[derive(Default)]
pub(super) struct DetailCache {
    pub(super) list: Vec<Stored>,
    /// Keyed by what lies beneath and the stamps on it; `None` where that is too varied.
    places: FxHashMap<Box<[i32]>, Option<usize>>,
    key: Vec<i32>,
    bytes: usize,
}

impl DetailCache {
    /// Forgets everything if the store has outgrown its share. Earlier places in `list` are then void.
    pub(super) fn keep_within_budget(&mut self) {
        if self.bytes > BUDGET / rayon::current_num_threads() {
            *self = Self::default();
        }
    }

    /// The place in `list` of `area` of a page, in which lie the details `spots`.
    pub(super) fn find(
        &mut self,
        setting: Setting,
        area: PxRect,
        spots: impl Iterator<Item = Spot> + Clone,
    ) -> Option<usize> {
        let Setting { tiles, page, backdrop, below, indexed } = setting;
        let flat =
            (area.top > 0).then(|| backdrop.flat_color(PxRect { top: area.top - 1, ..area })).flatten();
        self.key.clear();
        let is_shared = !indexed || flat == Some(WHITE);
        let owner = if is_shared { -1 } else { backdrop.serial };
        self.key.extend([area.width() as i32, area.height() as i32, indexed.into(), owner]);
        self.key.extend(flat.map_or([backdrop.serial, area.left, area.top], |color| [color as i32, -1, -1]));
        for spot in spots.clone() {
            let (x, y) = (spot.x - area.left * Spot::STEPS, spot.y - area.top * Spot::STEPS);
            self.key.extend([spot.stamp.index() as i32, x, y]);
        }
        if let Some(&place) = self.places.get(&self.key[..]) {
            return place;
        }

        let beneath = below.iter().copied().filter(|&spot| {
            flat.is_none() && tiles.area(spot).overlaps(PxRect { top: area.top - 1, ..area })
        });
        let stack = Stack::of_tiles(tiles, page, flat.unwrap_or(WHITE), beneath.chain(spots));
        let index = stack.and_then(|stack| Changes::trace(&stack, area, |_, _| Some(()))).map(|changes| {
            let stored = match &backdrop.indexed {
                _ if !indexed => {
                    Stored::TrueColor(PackedRows::new(changes.rows(), &true_colors(&changes.colors)))
                }
                Some((palette, _)) if !is_shared => Stored::indexed(changes, palette),
                _ => Stored::indexed(changes, &Palette::greys()),
            };
            self.bytes += stored.bytes() + size_of::<Stored>();
            self.list.push(stored);
            self.list.len() - 1
        });
        self.bytes += size_of_val(&self.key[..]) + 64;
        self.places.insert(self.key[..].into(), index);
        index
    }
}

impl Stored {
    fn indexed(changes: Changes, known: &Palette) -> Self {
        match known.find(&changes.colors) {
            Some(map) => Self::Indexed(PackedRows::new(changes.rows(), &map)),
            None => Self::Colored { changes, map: Vec::new(), rows: PackedRows::default() },
        }
    }

    /// Makes it ready for a page with `palette`, which gains its colours. `None` if they do not fit.
    pub(super) fn adapt(&mut self, palette: &mut Palette) -> Option<()> {
        if let Self::Colored { changes, map, rows } = self {
            let wanted = palette.adopt(&changes.colors)?;
            if wanted != *map {
                rows.replace(changes.rows(), &wanted);
                *map = wanted;
            }
        }
        Some(())
    }

    fn bytes(&self) -> usize {
        match self {
            Self::Indexed(rows) => rows.bytes(),
            // Its bits will take about half as much again, and a writer's first step.
            Self::Colored { changes, .. } => changes.bytes() * 3 / 2 + 2_048,
            Self::TrueColor(rows) => rows.bytes(),
        }
    }
}
