//! From usvg's tree to parts, with a hole for each field.

mod text;

use std::sync::Arc;

use usvg::Node;

use super::artwork::{Artwork, Aspect};
use super::assets::Assets;
use super::clip::clipped;
use super::curve::box_inside;
use super::fields::{FieldId, Fields};
use super::filter::{Filtering, View};
use super::fonts::Fonts;
use super::lettering::Lettering;
use super::limits;
use super::paint::{self, Palette};
use super::part::{Effects, Ink, Mask, Part, Role};
use super::slots::{Link, SlotKind, Slots};
use super::source::Source;
use crate::base::error::Result;
use crate::draw::{BlendMode, Color, Frame, MaskKind, Path, Point, Rect, Stroke, Transform};

/// A shape with more curves than this is no panel for text.
const PLAIN_SEGMENTS: usize = 24;
/// A filter over all the page counts as this many shapes, for each time that it goes over its pixels.
const FILTER_WORK: f32 = 1_000.0;

/// A place that each row fills.
pub(crate) struct Hole {
    /// From its own coordinates to the page's.
    pub(crate) transform: Transform,
    pub(crate) opening: Opening,
}

pub(crate) enum Opening {
    Text(Lettering),
    /// With an `outline`, the picture is cut to it.
    Picture {
        field: FieldId,
        area: Rect,
        aspect: Aspect,
        outline: Option<Path>,
    },
}

pub(super) struct Builder<'a> {
    pub(super) source: &'a Source,
    pub(super) assets: &'a Assets,
    pub(super) fields: &'a dyn Fields,
    pub(super) fonts: &'a Fonts<'a>,
    pub(super) slots: &'a Slots,
    /// By slot.
    pub(super) pictures: &'a [Option<Arc<Artwork>>],
    pub(super) page: Rect,
    pub(super) palette: Palette<'a>,
    pub(super) holes: Vec<Hole>,
    /// By slot.
    pub(super) reached: Vec<bool>,
    /// How many shapes have been made.
    pub(super) work: u64,
}

/// The way to the page, and the slot that a node is inside.
#[derive(Clone, Copy)]
pub(super) struct Context {
    to_page: Transform,
    slot: Option<usize>,
    /// The box that a slot's text wraps in.
    area: Option<Rect>,
    /// Inside a pattern that repeats, or a filter's image, there can be no holes.
    is_still: bool,
}

impl Context {
    pub(super) fn new(to_page: Transform) -> Self {
        Self { to_page, slot: None, area: None, is_still: false }
    }

    fn after(self, transform: Transform) -> Self {
        Self { to_page: transform.then(self.to_page), ..self }
    }

    /// For what a node refers to, such as its mask.
    fn apart(self) -> Self {
        Self { slot: None, area: None, ..self }
    }
}

impl Builder<'_> {
    pub(super) fn children(&mut self, nodes: &[Node], context: Context) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for node in nodes {
            self.spend(1)?;
            parts.extend(match node {
                Node::Group(group) => self.group(group, context)?,
                Node::Path(path) => self.path(path, context)?,
                Node::Text(text) if context.slot.is_some() => self.lettering(text, context)?,
                Node::Text(text) => self.text(text, context)?,
                Node::Image(_) => Vec::new(),
            });
        }
        Ok(parts)
    }

    fn spend(&mut self, work: u64) -> Result<()> {
        self.work = self.work.saturating_add(work);
        if self.work > limits::most_work(&self.source.text) {
            return Err(limits::too_much_reuse().in_file(&self.source.name));
        }
        Ok(())
    }

    fn left_out(&self, what: &str) {
        self.assets.left_out(&self.source.name.display().to_string(), what);
    }

    /// A frame as a part, unless the drawing API has refused it.
    fn leaf(&mut self, frame: Frame, to_page: Transform, role: Role) -> Vec<Part> {
        let frame = frame.transformed(to_page);
        let tints = self.palette.take_tints();
        if let Some(fault) = frame.fault() {
            self.left_out(&format!("a shape, as {fault}"));
            return Vec::new();
        }
        vec![Part::leaf(Ink::Frame(frame), tints, role)]
    }

    fn hole(&mut self, opening: Opening, transform: Transform, role: Role) -> Part {
        self.holes.push(Hole { transform, opening });
        Part::leaf(Ink::Hole(self.holes.len() - 1), self.palette.take_tints(), role)
    }

    fn group(&mut self, group: &usvg::Group, outer: Context) -> Result<Vec<Part>> {
        if let Some(slot) = self.slots.of_group(group.opacity().get()) {
            return self.slot(slot, group.children(), outer);
        }
        if let [Node::Image(image)] = group.children() {
            return self.image(image, paint::transform(group.transform()), outer);
        }
        let context = outer.after(paint::transform(group.transform()));
        let mut parts = self.children(group.children(), context)?;
        if !group.filters().is_empty() {
            let filtering = Some(self.filtering(group, context)?);
            parts = Part::grouped(parts, Effects { filtering, ..Effects::default() });
        }
        if let Some(clip) = group.clip_path() {
            self.spend(clip.root().children().len() as u64)?;
            parts = clipped(parts, clip, context.to_page, self.page);
        }
        for mask in std::iter::successors(group.mask(), |mask| mask.mask()) {
            let region = Path::rect(paint::rect(mask.rect())).transformed(context.to_page);
            let inside = self.children(mask.root().children(), context.apart())?;
            let mask = Mask {
                parts: Part::grouped(inside, Effects { clip: Some(region), ..Effects::default() }),
                kind: if mask.kind() == usvg::MaskType::Alpha {
                    MaskKind::Alpha
                } else {
                    MaskKind::Luminance
                },
                is_linear: mask.color_interpolation() == usvg::ColorInterpolation::LinearRGB,
            };
            parts = Part::grouped(parts, Effects { mask: Some(mask), ..Effects::default() });
        }
        let blend = paint::blend(group.blend_mode()).unwrap_or_else(|| {
            self.left_out("the blend mode plus-lighter, for which screen stands in");
            BlendMode::Screen
        });
        let effects = Effects {
            opacity: group.opacity().get(),
            blend,
            is_isolated: group.isolate(),
            ..Effects::default()
        };
        Ok(Part::grouped(parts, effects))
    }

    fn slot(&mut self, slot: usize, nodes: &[Node], context: Context) -> Result<Vec<Part>> {
        let slots = self.slots;
        match (&slots.all[slot].kind, nodes) {
            (SlotKind::Shown(field), _) => {
                self.reached[slot] |= !context.is_still;
                let effects = Effects { condition: Some(*field), ..Effects::default() };
                Ok(Part::grouped(self.children(nodes, context)?, effects))
            }
            (SlotKind::Text(flow), [Node::Group(shape), text @ ..])
                if matches!(flow.wrapping, super::flow::Wrapping::Shape(_)) =>
            {
                let area =
                    first_outline(shape, usvg::Transform::identity()).and_then(|shape| box_inside(&shape));
                self.children(text, Context { slot: Some(slot), area, ..context })
            }
            _ => self.children(nodes, Context { slot: Some(slot), ..context }),
        }
    }

    /// `parts`, drawn once and for all, with filters about as fine as print needs.
    fn still(&mut self, group: &usvg::Group, to_page: Transform, area: Rect) -> Result<Frame> {
        let context = Context { is_still: true, ..Context::new(Transform::IDENTITY) };
        let page = std::mem::replace(&mut self.page, area.inset(-area.width.max(area.height)));
        let parts = self.children(group.children(), context)?;
        self.page = page;
        let resolution = to_page.magnification() * 300.0 / 72.0;
        for tint in parts.iter().flat_map(Part::tints) {
            self.palette.note(tint);
        }
        Part::draw_all(&parts, &KeepingMarks(&parts), View { area, resolution: (resolution, resolution) })
    }

    fn filtering(&mut self, group: &usvg::Group, context: Context) -> Result<Filtering> {
        let mut filters = Vec::new();
        for filter in group.filters() {
            let region = paint::rect(filter.rect());
            let area = Rect::at(Point::ZERO, region.size());
            let own: &filtra::types::Filter<usvg::Group> = filter;
            filters.push(own.as_ref().try_map_images(|image| self.still(image, context.to_page, area))?);
        }
        self.palette.take_tints();
        let filtering = Filtering { filters, transform: context.to_page };
        let bounds = filtering.bounds();
        let pages = (bounds.width / self.page.width).min(2.0) * (bounds.height / self.page.height).min(2.0);
        self.spend(filtering.passes() * (1.0 + pages * FILTER_WORK) as u64)?;
        Ok(filtering)
    }

    /// `placing` leads from the image's pixels to the coordinates of its element.
    fn image(&mut self, image: &usvg::Image, placing: Transform, context: Context) -> Result<Vec<Part>> {
        let Some(slot) = Slots::of_placeholder(image).filter(|_| image.is_visible()) else {
            return Ok(Vec::new());
        };
        let area = placing.apply_to_rect(Rect::new(0.0, 0.0, image.size().width(), image.size().height()));
        match (&self.slots.all[slot].kind, &self.pictures[slot]) {
            (SlotKind::Image(_, aspect), Some(picture)) => {
                let frame = picture.placed(area, *aspect);
                self.spend(picture.work)?;
                Ok(self.leaf(frame, context.to_page, Role::Picture))
            }
            (&SlotKind::Image(Link::Field(field), aspect), _) if !context.is_still => {
                self.reached[slot] = true;
                let opening = Opening::Picture { field, area, aspect: aspect.unstretched(), outline: None };
                Ok(vec![self.hole(opening, context.to_page, Role::Picture)])
            }
            _ => Ok(Vec::new()),
        }
    }

    fn path(&mut self, path: &usvg::Path, context: Context) -> Result<Vec<Part>> {
        if !path.is_visible() {
            return Ok(Vec::new());
        }
        self.spend(path.data().len() as u64 / 4)?;
        let outline = paint::path(path.data(), path.fill().map_or(usvg::FillRule::NonZero, usvg::Fill::rule));
        let bounds = path.data().bounds();
        let fill = path.fill().filter(|_| bounds.width() > 0.0 && bounds.height() > 0.0);
        let rim = path.stroke().map_or(0.0, |stroke| stroke.width().get() / 2.0);
        let inside = Rect::new(bounds.x(), bounds.y(), bounds.width(), bounds.height()).inset(rim);
        let is_panel = path.data().len() <= PLAIN_SEGMENTS && inside.width.min(inside.height) > 0.0;
        let role = if is_panel { Role::Panel(context.to_page.apply_to_rect(inside)) } else { Role::Ornament };
        if let Some(slot) = context.slot.filter(|_| !context.is_still)
            && let SlotKind::Shape(field) = self.slots.all[slot].kind
            && let Some(area) = path.bounding_box().and_then(|area| area.to_non_zero_rect())
        {
            self.reached[slot] = true;
            let opening = Opening::Picture {
                field,
                area: paint::rect(area),
                aspect: Aspect::COVER,
                outline: Some(outline.clone()),
            };
            let mut parts = vec![self.hole(opening, context.to_page, Role::Picture)];
            parts.extend(self.painted(&outline, (None, path.stroke(), path.paint_order()), role, context)?);
            return Ok(parts);
        }
        if let Some((stroke, dots)) =
            path.stroke().and_then(|it| Some((it, paint::square_dots(path.data(), it)?)))
        {
            let mut parts = self.painted(&outline, (fill, None, path.paint_order()), role, context)?;
            let dots = self.coat(&dots, (stroke.paint(), stroke.opacity(), None), role, context)?;
            let at = if path.paint_order() == usvg::PaintOrder::StrokeAndFill { 0 } else { parts.len() };
            parts.splice(at..at, dots);
            return Ok(parts);
        }
        self.painted(&outline, (fill, path.stroke(), path.paint_order()), role, context)
    }

    fn painted(
        &mut self,
        outline: &Path,
        (fill, stroke, order): (Option<&usvg::Fill>, Option<&usvg::Stroke>, usvg::PaintOrder),
        role: Role,
        context: Context,
    ) -> Result<Vec<Part>> {
        let mut coats = [
            fill.map(|fill| (fill.paint(), fill.opacity(), None)),
            stroke.map(|stroke| (stroke.paint(), stroke.opacity(), Some(paint::pen(stroke, 1.0)))),
        ];
        if order == usvg::PaintOrder::StrokeAndFill {
            coats.reverse();
        }
        let mut parts = Vec::new();
        for coat in coats.into_iter().flatten() {
            parts.extend(self.coat(outline, coat, role, context)?);
        }
        Ok(parts)
    }

    /// One stroke, or without a pen one fill.
    fn coat(
        &mut self,
        outline: &Path,
        (own, opacity, pen): (&usvg::Paint, usvg::Opacity, Option<Stroke>),
        role: Role,
        context: Context,
    ) -> Result<Vec<Part>> {
        let mut coat = Frame::new();
        let paint = self.palette.paint(own, opacity, 1.0).unwrap_or(Color::WHITE.into());
        match pen.clone() {
            Some(pen) => coat.stroke(outline.clone(), paint, pen),
            None => coat.fill(outline.clone(), paint),
        }
        let (usvg::Paint::Pattern(pattern), Some(area)) = (own, coat.bounds()) else {
            return Ok(self.leaf(coat, context.to_page, role));
        };
        let tiles = self.pattern(pattern, area, context)?;
        let mut effects = Effects { opacity: opacity.get(), ..Effects::default() };
        if pen.is_some() {
            let parts = self.leaf(coat, context.to_page, role);
            effects.mask = Some(Mask { parts, kind: MaskKind::Alpha, is_linear: false });
        } else {
            effects.clip = Some(outline.clone().transformed(context.to_page));
        }
        Ok(Part::grouped(tiles, effects))
    }

    /// Enough of a pattern to cover `area`.
    fn pattern(&mut self, pattern: &usvg::Pattern, area: Rect, context: Context) -> Result<Vec<Part>> {
        let cell = paint::rect(pattern.rect());
        let from_cell = Transform::translate(cell.x, cell.y).then(paint::transform(pattern.transform()));
        let Some(area) = from_cell.inverse().map(|inverse| inverse.apply_to_rect(area)) else {
            return Ok(Vec::new());
        };
        let context = context.apart().after(from_cell);
        let cell = Rect::at(Point::ZERO, cell.size());
        let reach = area.union(cell);
        // This is how Figma fills a shape with a picture, which may be a field.
        if reach.width <= cell.width * 1.001 && reach.height <= cell.height * 1.001 {
            return self.children(pattern.root().children(), context);
        }
        let mut frame = Frame::new();
        frame.tile(self.still(pattern.root(), context.to_page, cell)?, cell.size(), area);
        Ok(self.leaf(frame, context.to_page, Role::Ornament))
    }
}

/// Leaves the marks of colours in a drawing that is made once, for a row to replace later.
struct KeepingMarks<'a>(&'a [Part]);

impl super::part::Filling for KeepingMarks<'_> {
    fn color(&self, field: FieldId) -> Result<Option<Color>> {
        Ok(self.0.iter().flat_map(Part::tints).find(|tint| tint.field == field).map(|tint| tint.mark))
    }
}

/// The first path in `group`, in the coordinates of the group's children.
fn first_outline(group: &usvg::Group, transform: usvg::Transform) -> Option<usvg::tiny_skia_path::Path> {
    group.children().iter().find_map(|child| match child {
        Node::Path(path) => path.data().clone().transform(transform),
        Node::Group(inner) => first_outline(inner, transform.pre_concat(inner.transform())),
        _ => None,
    })
}
