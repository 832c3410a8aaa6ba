//! One side of the cards in one format, with all that cards share drawn once.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cards::Card;
use super::designs::{Side, key};
use super::job::Merge;
use crate::base::error::Result;
use crate::draw::{Frame, Transform};
use crate::template::{Format, LayerKind, Row};

pub(super) struct Prepared<'a> {
    merge: &'a Merge,
    side: Side,
    format: Format,
    /// A back may go upside down.
    turn: Transform,
    /// What a document makes stamps of.
    pub(super) frames: Vec<Frame>,
    /// For each design and each of its layers, places in `frames` by the cells that they show.
    shared: Vec<Vec<FxHashMap<String, usize>>>,
}

/// One layer of a card.
pub(super) enum Ink {
    /// By its place among the frames.
    Shared(usize),
    Own(Frame),
}

impl<'a> Prepared<'a> {
    pub(super) fn new(merge: &'a Merge, side: Side, format: Format, turn: Transform) -> Result<Self> {
        let mut prepared = Self { merge, side, format, turn, frames: Vec::new(), shared: Vec::new() };
        // Each is a design, a layer, and a row that shows it unless it is fixed.
        let mut wanted: Vec<(usize, usize, Option<u64>)> = Vec::new();
        for (index, design) in merge.designs.all.iter().enumerate() {
            let mut shared = Vec::new();
            for (place, (layer, fillings)) in
                design.template.layers.iter().zip(design.uses[side as usize].iter().flatten()).enumerate()
            {
                let mut repeated: Vec<_> = fillings
                    .iter()
                    .filter(|(_, (count, _))| *count > 1)
                    .map(|(key, (_, row))| (Some(*row), key.as_str()))
                    .collect();
                repeated.sort_unstable();
                if layer.kind == LayerKind::Fixed {
                    repeated.push((None, ""));
                }
                shared.push(
                    repeated
                        .iter()
                        .zip(wanted.len()..)
                        .map(|((_, key), frame)| ((*key).to_owned(), frame))
                        .collect(),
                );
                wanted.extend(repeated.iter().map(|(row, _)| (index, place, *row)));
            }
            prepared.shared.push(shared);
        }
        let draw = |&(design, layer, row): &(usize, usize, Option<u64>)| {
            let name = merge.designs.all[design].template.name.display();
            let frame = match row {
                Some(row) => {
                    let card = Card { row, position: 0 };
                    merge.cards.cursor().with_row(card, |row| prepared.draw(design, layer, row))?
                }
                None => prepared
                    .draw(design, layer, Row { cells: &[], index: 0 })
                    .map_err(|error| error.within(&name))?,
            };
            frame.fault().map_or(Ok(frame), |fault| Err(fault.within(name)))
        };
        let frames: Vec<Result<Frame>> = wanted.par_iter().map(draw).collect();
        prepared.frames = frames.into_iter().collect::<Result<_>>()?;
        Ok(prepared)
    }

    fn draw(&self, design: usize, layer: usize, row: Row) -> Result<Frame> {
        let frame =
            self.merge.designs.all[design].template.draw(layer, row, self.format, &self.merge.supplies)?;
        Ok(if self.turn == Transform::IDENTITY { frame } else { frame.transformed(self.turn) })
    }

    /// Gives `add` the layers of a row's card, from the lowest.
    pub(super) fn layers(&self, row: Row, mut add: impl FnMut(Ink)) -> Result<()> {
        let Some(design) = self.merge.designs.of(self.side, row.cells) else { return Ok(()) };
        let mut own_key = String::new();
        for (index, (layer, shared)) in
            self.merge.designs.all[design].template.layers.iter().zip(&self.shared[design]).enumerate()
        {
            let frame = match layer.kind {
                LayerKind::Fixed => shared.values().next(),
                LayerKind::Text => None,
                LayerKind::Art { .. } => {
                    key(&layer.columns, row.cells, &mut own_key);
                    shared.get(&own_key)
                }
            };
            add(match frame {
                Some(&frame) => Ink::Shared(frame),
                None => Ink::Own(self.draw(design, index, row)?),
            });
        }
        Ok(())
    }
}
