//! Frames, and the items and groups that they are made of.

use super::color::Color;
use super::geometry::{Point, Rect, Size, Transform};
use super::image::Image;
use super::paint::{BlendMode, Paint};
use super::path::{FillRule, Path};
use super::stroke::Stroke;
use super::text_run::TextRun;

/// A drawing: items painted in order. It has no edge, and may reach any side of its origin.
#[derive(Debug, Clone, Default)]
pub(crate) struct Frame {
    pub(crate) items: Vec<Item>,
}

/// One thing drawn, and the transform from its own coordinates to the frame's.
#[derive(Debug, Clone)]
pub(crate) struct Item {
    pub(crate) transform: Transform,
    pub(crate) content: Content,
}

#[derive(Debug, Clone)]
pub(crate) enum Content {
    Fill {
        path: Path,
        paint: Paint,
        rule: FillRule,
    },
    Stroke {
        path: Path,
        paint: Paint,
        stroke: Stroke,
    },
    Text(TextRun),
    /// Covers the unit square.
    Image(Image),
    Group(Box<Group>),
    Tiling(Box<Tiling>),
}

/// An area filled with copies of a frame, which repeat from the origin.
#[derive(Debug, Clone)]
pub(crate) struct Tiling {
    /// It does not [blend](Frame::blends).
    pub(crate) frame: Frame,
    /// The step from one copy to the next. Each is cut to a box of this size at its origin.
    pub(crate) cell: Size,
    /// Its sides are more than zero.
    pub(crate) area: Rect,
}

/// Items painted together on nothing, then clipped, masked, faded and blended as one. So a blend
/// mode inside a group sees only the group's own items.
#[derive(Debug, Clone)]
pub(crate) struct Group {
    pub(crate) frame: Frame,
    /// In the group's own coordinates, as the mask is.
    pub(crate) clip: Option<Clip>,
    pub(crate) mask: Option<Mask>,
    /// From 0 to 1.
    pub(crate) opacity: f32,
    pub(crate) blend: BlendMode,
}

#[derive(Debug, Clone)]
pub(crate) struct Clip {
    pub(crate) path: Path,
    pub(crate) rule: FillRule,
}

/// A drawing that says how much of a group shows. Where it has no ink, nothing does.
#[derive(Debug, Clone)]
pub(crate) struct Mask {
    pub(crate) frame: Frame,
    pub(crate) kind: MaskKind,
}

/// What in a mask decides how much of a group shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MaskKind {
    /// Its opacity.
    Alpha,
    /// Its lightness over black: white shows all, and black nothing. Red, green and blue count for
    /// 30%, 59% and 11%, as in PDF.
    Luminance,
}

impl Frame {
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// Fills by the non-zero winding rule.
    pub(crate) fn fill(&mut self, path: Path, paint: impl Into<Paint>) {
        self.push(Transform::IDENTITY, Content::Fill { path, paint: paint.into(), rule: FillRule::NonZero });
    }

    pub(crate) fn stroke(&mut self, path: Path, paint: impl Into<Paint>, stroke: impl Into<Stroke>) {
        self.push(Transform::IDENTITY, Content::Stroke { path, paint: paint.into(), stroke: stroke.into() });
    }

    /// Adds a run whose baseline starts `at`.
    pub(crate) fn text(&mut self, run: TextRun, at: Point) {
        self.push(Transform::translate(at.x, at.y), Content::Text(run));
    }

    /// Adds an image, stretched over `area`.
    pub(crate) fn image(&mut self, image: Image, area: Rect) {
        let transform =
            Transform::scale_xy(area.width, area.height).then(Transform::translate(area.x, area.y));
        self.push(transform, Content::Image(image));
    }

    pub(crate) fn push(&mut self, transform: Transform, content: Content) {
        self.items.push(Item { transform, content });
    }

    /// Draws `other` on top, moved by `transform`.
    pub(crate) fn append(&mut self, other: Frame, transform: Transform) {
        let items =
            if transform == Transform::IDENTITY { other.items } else { other.transformed(transform).items };
        if self.items.capacity() == 0 {
            self.items = items;
        } else {
            self.items.extend(items);
        }
    }

    pub(crate) fn transformed(mut self, transform: Transform) -> Self {
        for item in &mut self.items {
            item.transform = item.transform.then(transform);
        }
        self
    }

    /// Turns every colour into its grey, so that the frame prints from the black plate alone.
    pub(crate) fn turn_grey(&mut self) {
        for item in &mut self.items {
            match &mut item.content {
                Content::Fill { paint, .. }
                | Content::Stroke { paint, .. }
                | Content::Text(TextRun { paint, .. }) => *paint = paint.map_colors(Color::to_grey),
                Content::Image(image) => *image = image.to_grey(),
                Content::Group(group) => group.frame.turn_grey(),
                Content::Tiling(tiling) => tiling.frame.turn_grey(),
            }
        }
    }

    /// The frame as one item, of which only what lies inside `path` shows.
    pub(crate) fn clipped(self, path: Path) -> Content {
        let clip = Some(Clip { path, rule: FillRule::NonZero });
        Content::Group(Box::new(Group { clip, ..Group::new(self) }))
    }

    /// Makes `change` to every colour but those of images, in masks too.
    pub(crate) fn change_colors(&mut self, change: &impl Fn(Color) -> Color) {
        for item in &mut self.items {
            match &mut item.content {
                Content::Fill { paint, .. }
                | Content::Stroke { paint, .. }
                | Content::Text(TextRun { paint, .. }) => *paint = paint.map_colors(change),
                Content::Image(_) => {}
                Content::Group(group) => {
                    group.frame.change_colors(change);
                    if let Some(mask) = &mut group.mask {
                        mask.frame.change_colors(change);
                    }
                }
                Content::Tiling(tiling) => tiling.frame.change_colors(change),
            }
        }
    }

    /// Makes `change` to each run of text, in groups and tilings too.
    pub(crate) fn change_text(&mut self, change: &impl Fn(&mut TextRun)) {
        for item in &mut self.items {
            match &mut item.content {
                Content::Text(run) => change(run),
                Content::Group(group) => group.frame.change_text(change),
                Content::Tiling(tiling) => tiling.frame.change_text(change),
                _ => {}
            }
        }
    }

    /// A box around all the ink, if there is any.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        self.items.iter().filter_map(Item::bounds).reduce(Rect::union)
    }

    /// Calls `visit` with the content of each item, and of each item in groups, masks and tilings.
    pub(crate) fn visit<'a>(&'a self, visit: &mut impl FnMut(&'a Content)) {
        for item in &self.items {
            visit(&item.content);
            for inner in item.content.frames() {
                inner.visit(visit);
            }
        }
    }

    /// Whether the frame's colours depend on what lies under it, other than by their alpha.
    pub(crate) fn blends(&self) -> bool {
        let blends =
            |item: &Item| matches!(&item.content, Content::Group(group) if group.blend != BlendMode::Normal);
        self.items.iter().any(blends)
    }
}

impl Group {
    /// A group that shows all of `frame` as it is.
    pub(crate) fn new(frame: Frame) -> Self {
        Self { frame, clip: None, mask: None, opacity: 1.0, blend: BlendMode::Normal }
    }

    /// A box around what shows, in the group's own coordinates.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        let mut area = self.frame.bounds()?;
        if let Some(clip) = &self.clip {
            area = area.intersection(clip.path.bounds()?)?;
        }
        if let Some(mask) = &self.mask {
            area = area.intersection(mask.frame.bounds()?)?;
        }
        Some(area)
    }
}

impl Content {
    /// The frames directly inside it.
    #[inline]
    pub(crate) fn frames(&self) -> impl Iterator<Item = &Frame> {
        let frames = match self {
            Self::Group(group) => [Some(&group.frame), group.mask.as_ref().map(|mask| &mask.frame)],
            Self::Tiling(tiling) => [Some(&tiling.frame), None],
            _ => [None; 2],
        };
        frames.into_iter().flatten()
    }

    /// A box around the ink, in the item's own coordinates.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        match self {
            Self::Fill { path, .. } => path.bounds(),
            Self::Stroke { path, stroke, .. } => Some(path.bounds()?.inset(-stroke.reach())),
            Self::Text(run) => run.bounds(),
            Self::Image(_) => Some(Rect::new(0.0, 0.0, 1.0, 1.0)),
            Self::Group(group) => group.bounds(),
            Self::Tiling(tiling) => Some(tiling.area),
        }
    }
}

impl Item {
    /// A box around the item's ink, in the frame's coordinates.
    pub(crate) fn bounds(&self) -> Option<Rect> {
        Some(self.transform.apply_to_rect(self.content.bounds()?))
    }
}
