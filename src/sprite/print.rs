//! Cards laid out on paper at their true size, with backs that meet their fronts.

use rayon::prelude::*;

use super::{Card, artwork};
use crate::base::error::Result;
use crate::draw::{Color, Document, Frame, Path, Point, Rect, Stamps};
use crate::paper::{Backing, Imposition};

pub(crate) struct Printing {
    pub(crate) imposition: Imposition,
    pub(crate) fronts: Vec<Card>,
    /// With a back, every other page is the reverse of the one before.
    pub(crate) back: Option<Card>,
    pub(crate) backing: Backing,
    pub(crate) stretch: bool,
}

impl Printing {
    pub(crate) fn sheets(&self) -> u64 {
        (self.fronts.len() as u64).div_ceil(self.imposition.per_sheet())
    }

    pub(crate) fn document(&self) -> Result<Document<'_>> {
        let setup = self.imposition.setup;
        let size = self.imposition.slot(0).size();
        let draw = |card: &Card| artwork::draw(card, size, setup.bleed.0, self.stretch);
        let mut stamps = Stamps::new();
        let fronts: Vec<Frame> = self.fronts.par_iter().map(draw).collect::<Result<_>>()?;
        let fronts: Vec<_> = fronts.into_iter().map(|frame| stamps.add(frame)).collect::<Result<_>>()?;
        let turn = self.backing.turn(size);
        let back = self.back.as_ref().map(|back| stamps.add(draw(back)?.transformed(turn))).transpose()?;
        let marks = self.imposition.crop_marks().map(|marks| stamps.add(marks)).transpose()?;
        // With no marks, a white card would give the scissors nothing to follow.
        let guide = (marks.is_none() && setup.bleed.0 == 0.0).then(|| {
            let mut frame = Frame::new();
            frame.stroke(Path::rect(Rect::at(Point::ZERO, size)), Color::grey(190), 0.25);
            stamps.add(frame)
        });
        let guide = guide.transpose()?;

        let sides = 1 + u64::from(back.is_some());
        let document = Document::new(setup.paper, self.sheets() * sides, stamps, move |index, page| {
            let back = back.filter(|_| index % sides == 1);
            let cards = fronts.iter().skip((index / sides * self.imposition.per_sheet()) as usize);
            // Cards read across the page, as they do in a sprite sheet.
            let corner = |place: u64| {
                let front = self.imposition.across(place);
                if back.is_some() { self.backing.behind(front) } else { front.origin() }
            };
            let corners = (0..self.imposition.per_sheet()).take(cards.len()).map(corner);
            for (corner, &front) in corners.clone().zip(cards) {
                page.stamp(back.unwrap_or(front), corner);
            }
            // Cuts follow the front. Marks on the back would only show where the sides miss.
            if back.is_none() {
                corners
                    .filter_map(|corner| Some((guide?, corner)))
                    .for_each(|(guide, corner)| page.stamp(guide, corner));
                if let Some(marks) = marks {
                    page.stamp(marks, Point::ZERO);
                }
            }
            Ok(())
        })?;
        match self.imposition.trim_box() {
            Some(area) => document.trim(area, setup.bleed.0),
            None => Ok(document),
        }
    }
}
