//! Sorting a drawing's parts into layers: those that every card shares, and those that rows fill.

use crate::draw::{BlendMode, Rect};
use crate::svg::Part;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum LayerKind {
    Fixed,
    /// It has text from cells, which is seldom the same twice and quick to set.
    Text,
    /// It has pictures, colours or switches, and is worth keeping for the next row with the same cells.
    Art {
        has_filter: bool,
    },
}

/// Parts that are painted one after another.
pub(crate) struct Layer {
    pub(crate) kind: LayerKind,
    /// The cells that it depends on.
    pub(crate) columns: Vec<usize>,
    /// Each after a box around its ink.
    pub(super) parts: Vec<(Rect, Part)>,
    pub(super) bounds: Rect,
    pub(super) blends: bool,
}

impl Layer {
    pub(super) fn new(kind: LayerKind, columns: Vec<usize>, bounds: Rect, part: Part) -> Self {
        Self { kind, columns, bounds, blends: part.blend() != BlendMode::Normal, parts: vec![(bounds, part)] }
    }

    fn join(&mut self, other: Self) {
        self.bounds = self.bounds.union(other.bounds);
        self.blends |= other.blends;
        self.parts.extend(other.parts);
        self.columns.extend(other.columns);
        self.columns.sort_unstable();
        self.columns.dedup();
    }
}

/// Joins layers where that changes nothing. A fixed part sinks below all that varies and that it does
/// not touch, so most drawings end as one stamp under their fields.
pub(super) fn gathered(singles: impl Iterator<Item = Layer>) -> Vec<Layer> {
    let mut layers: Vec<Layer> = Vec::new();
    for single in singles {
        let place = match single.kind {
            LayerKind::Fixed => {
                let touched =
                    layers.iter().rposition(|layer| layer.bounds.intersection(single.bounds).is_some());
                (touched.unwrap_or(0)..layers.len()).find(|&place| layers[place].kind == LayerKind::Fixed)
            }
            _ => layers.len().checked_sub(1).filter(|&last| {
                layers[last].kind == single.kind
                    && (single.kind == LayerKind::Text || layers[last].columns == single.columns)
            }),
        };
        match place {
            Some(place) => layers[place].join(single),
            None => layers.push(single),
        }
    }
    layers
}
