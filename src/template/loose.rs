//! A template as loose parts, for a product that moves them about and fills some places itself.

use super::compiled::Template;
use super::filling::{Content, Filler, Row, Supplies};
use super::format::Format;
use crate::base::error::Result;
use crate::draw::{BlendMode, Font, Frame, Point, Rect, Size};
use crate::svg::{Part, View};

/// One thing on a template's page.
pub(crate) struct Loose<'a> {
    template: &'a Template,
    part: &'a Part,
    /// The cells that it depends on.
    pub(crate) columns: Vec<usize>,
    /// If it is one text with a field, the point that the text grows from.
    pub(crate) anchor: Option<Point>,
}

impl Template {
    /// In the order of painting.
    pub(crate) fn loose_parts(&self) -> Vec<Loose<'_>> {
        let parts = self.layers.iter().flat_map(|layer| &layer.parts);
        let loose =
            |part| Loose { template: self, part, columns: self.needs(part).1, anchor: self.anchor(part) };
        parts.map(|(_, part)| loose(part)).collect()
    }

    fn anchor(&self, part: &Part) -> Option<Point> {
        let [hole] = Part::needs(std::slice::from_ref(part)).holes[..] else { return None };
        let place = &self.places[hole];
        let Content::Text(text) = &place.content else { return None };
        Some(place.transform.apply(text.lettering.anchor()?.0))
    }

    /// The box on the page of the first picture that `column` fills.
    pub(crate) fn place_of(&self, column: usize) -> Option<Rect> {
        self.places.iter().find_map(|place| match &place.content {
            Content::Picture { field, area, .. } if self.fields[field.0].pattern.columns().eq([column]) => {
                Some(place.transform.apply_to_rect(*area))
            }
            _ => None,
        })
    }

    /// Sets each text that shows `column` in `font`.
    pub(crate) fn set_font(&mut self, column: usize, font: &Font) {
        for place in &mut self.places {
            if let Content::Text(text) = &mut place.content
                && text.columns().any(|own| own == column)
            {
                text.lettering.set_font(font);
            }
        }
    }
}

impl Loose<'_> {
    /// The part for one row, with `resolution` pixels to the point for any filter.
    pub(crate) fn draw(&self, row: Row, resolution: f32, supplies: &Supplies) -> Result<Frame> {
        let Template { places, fields, size, .. } = self.template;
        let view = View { area: Rect::at(Point::ZERO, *size), resolution: (resolution, resolution) };
        self.part.draw(&Filler { places, fields, supplies, row }, view)
    }
}

/// `frame` on a card of `size`: extended into the `bleed` where it reaches an edge, and cut off past that.
pub(crate) fn bled(frame: Frame, size: Size, bleed: f32) -> Frame {
    let fitting = Format { cut: size, bleed, trim: 0.0, resolution: 1.0 }.fitting(size);
    let frame = fitting.extended(frame);
    match frame.bounds() {
        Some(bounds) if fitting.overflows(bounds) => fitting.cropped(frame, BlendMode::Normal),
        _ => frame,
    }
}
