//! A template: compiling it, and drawing its layers.

use std::path::PathBuf;

use super::binding::{Binder, Field};
use super::filling::{Content, Filler, Place, Row, Supplies};
use super::format::Format;
use super::layers::{Layer, LayerKind, gathered};
use super::room::{Neighbour, room_for};
use super::text::TextField;
use crate::base::error::{Error, Result};
use crate::base::on_demand::seldom_used;
use crate::draw::{BlendMode, Frame, Point, Rect, Size, Transform};
use crate::svg::{Artwork, Drawing, Hole, Opening, Part, Role, Source};

/// Each text looks at every other for its room, and each row fills them all.
const MOST_HOLES: usize = 2_000;
/// In points: those of a page in a PDF.
const SIDES: std::ops::RangeInclusive<f32> = 1.0..=14_400.0;

pub(crate) struct Template {
    /// What messages call it.
    pub(crate) name: PathBuf,
    /// That of its page, in points.
    pub(crate) size: Size,
    pub(crate) layers: Vec<Layer>,
    pub(super) places: Vec<Place>,
    pub(super) fields: Vec<Field>,
}

impl Template {
    /// `trim` is how much of each side of the page is bleed, which text keeps out of.
    pub(crate) fn compile(source: &Source, supplies: &Supplies, trim: f32) -> Result<Self> {
        seldom_used();
        let mut binder = Binder::new(source, &supplies.columns, &supplies.assets)?;
        let drawing = Drawing::new(source, &supplies.assets, &mut binder)?;
        let Size { width, height } = drawing.size;
        if !SIDES.contains(&(width - 2.0 * trim)) || !SIDES.contains(&(height - 2.0 * trim)) {
            let error = Error::new(format!(
                "its page is {width:.1} x {height:.1} points, which leaves no card that can be printed"
            ));
            return Err(error
                .with_hint("keep each side from 1 point to 200 inches, less any trim")
                .in_file(&source.name));
        }
        if drawing.holes.len() > MOST_HOLES {
            let error = Error::too_large("it is over the limit of 2,000 fields");
            return Err(error.with_hint("draw one card, and let dauber repeat it").in_file(&source.name));
        }
        let template = Self::new(source.name.clone(), drawing, binder.fields, supplies, trim);
        for column in template.columns() {
            if let Some(warning) = supplies.columns.namesake(column) {
                supplies.assets.warn(warning);
            }
        }
        Ok(template)
    }

    /// A picture that covers a page of `size`.
    pub(crate) fn of_picture(name: PathBuf, picture: &Artwork, size: Size, supplies: &Supplies) -> Self {
        Self::new(name, Drawing::of_picture(picture, size), Vec::new(), supplies, 0.0)
    }

    fn new(name: PathBuf, drawing: Drawing, fields: Vec<Field>, supplies: &Supplies, trim: f32) -> Self {
        let Drawing { size, parts, holes, .. } = drawing;
        let (places, reaches) = placed(holes, &parts, Rect::at(Point::ZERO, size).inset(trim), supplies);
        let mut template = Self { name, size, layers: Vec::new(), places, fields };
        let singles = parts.into_iter().flat_map(Part::separated).filter_map(|part| {
            let bounds = part.bounds(&|hole| reaches[hole])?;
            let (kind, columns) = template.needs(&part);
            Some(Layer::new(kind, columns, bounds, part))
        });
        template.layers = gathered(singles);
        template
    }

    /// What kind of layer a part belongs in, and the columns that it depends on.
    pub(super) fn needs(&self, part: &Part) -> (LayerKind, Vec<usize>) {
        let mut needs = Part::needs(std::slice::from_ref(part));
        let mut columns = Vec::new();
        let mut has_text = false;
        for &hole in &needs.holes {
            match &self.places[hole].content {
                Content::Text(text) => {
                    has_text = true;
                    columns.extend(text.columns());
                }
                Content::Picture { field, .. } => needs.fields.push(*field),
            }
        }
        columns.extend(needs.fields.iter().flat_map(|field| self.fields[field.0].pattern.columns()));
        columns.sort_unstable();
        columns.dedup();
        let kind = match (columns.is_empty(), has_text && !needs.has_filter) {
            (true, _) => LayerKind::Fixed,
            (_, true) => LayerKind::Text,
            _ => LayerKind::Art { has_filter: needs.has_filter },
        };
        (kind, columns)
    }

    /// The columns that it shows, some perhaps twice.
    pub(crate) fn columns(&self) -> impl Iterator<Item = usize> {
        self.layers.iter().flat_map(|layer| layer.columns.iter().copied())
    }

    /// The layer with this `index`, for one row, on a card of `format`.
    pub(crate) fn draw(&self, index: usize, row: Row, format: Format, supplies: &Supplies) -> Result<Frame> {
        seldom_used();
        let layer = &self.layers[index];
        let fitting = format.fitting(self.size);
        let filler = Filler { places: &self.places, fields: &self.fields, supplies, row };
        let is_text = layer.kind == LayerKind::Text;
        // The lowest layer has nothing under it to blend with. As one group, it can be a stamp.
        let is_one_group =
            if layer.blends { index == 0 } else { !is_text && fitting.overflows(layer.bounds) };
        let mut frame = Frame::new();
        for (bounds, part) in &layer.parts {
            let mut own = part.draw(&filler, fitting.view)?;
            if !is_text {
                own = fitting.extended(own);
            }
            // Text seldom takes all the room that it has.
            let reaches_out = || !is_text || own.bounds().is_some_and(|ink| fitting.overflows(ink));
            if !is_one_group && fitting.overflows(*bounds) && reaches_out() {
                own = fitting.cropped(own, part.blend());
            }
            frame.append(own, Transform::IDENTITY);
        }
        if is_one_group {
            frame = fitting.cropped(frame, BlendMode::Normal);
        }
        Ok(frame.transformed(fitting.to_card))
    }
}

/// Gives each hole its room, and returns a box on the page around all that each could draw.
fn placed(holes: Vec<Hole>, parts: &[Part], page: Rect, supplies: &Supplies) -> (Vec<Place>, Vec<Rect>) {
    let extent = |hole: &Hole| match &hole.opening {
        Opening::Text(lettering) => lettering.extent(&supplies.assets),
        Opening::Picture { area, .. } => *area,
    };
    let extents: Vec<Rect> = holes.iter().map(extent).collect();
    let mut neighbours = Vec::new();
    for (hole, &extent) in holes.iter().zip(&extents) {
        let (role, growth) = match &hole.opening {
            Opening::Text(lettering) => (Role::Text, lettering.anchor().filter(|_| !lettering.wraps())),
            Opening::Picture { .. } => (Role::Picture, None),
        };
        let growth = growth.map(|(at, anchor)| (hole.transform.apply(at), anchor));
        neighbours.push(Neighbour { role, area: hole.transform.apply_to_rect(extent), growth });
    }
    for part in parts.iter().filter(|_| !holes.is_empty()) {
        part.each_leaf(&mut |role, area| {
            let area = if let Role::Panel(inside) = role { inside } else { area };
            neighbours.push(Neighbour { role, area, growth: None });
        });
    }
    let place = |(index, (Hole { transform, opening }, extent)): (usize, (Hole, Rect))| {
        let (content, reach) = match opening {
            Opening::Picture { field, area, aspect, outline } => {
                (Content::Picture { field, area, aspect, outline }, area)
            }
            Opening::Text(lettering) => {
                let size = lettering.size;
                let others = neighbours[..index].iter().chain(&neighbours[index + 1..]).copied();
                let room = room_for(&lettering, extent, transform, page, others);
                let own = if lettering.wraps() { room } else { room.union(extent) };
                let reach = own.inset(-0.25 * size - lettering.stroke_width());
                (Content::Text(TextField::new(lettering, &supplies.columns, room)), reach)
            }
        };
        (Place { transform, content }, transform.apply_to_rect(reach))
    };
    holes.into_iter().zip(extents).enumerate().map(place).unzip()
}
