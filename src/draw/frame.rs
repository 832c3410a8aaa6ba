//! Frames and groups: what a program draws into.

use super::check;
use super::image::Image;
use super::paint::Paint;
use super::path::Path;
use super::text::{Text, TextBlock, TextStyle};
use crate::base::error::{Error, Result};
use crate::frame::{
    self as model, BlendMode, Clip, Color, Content, Mask, MaskKind, Point, Rect, Size, Stroke, Tiling,
    Transform,
};

/// A drawing: things painted in order. It has no edge, and may reach any side of its origin.
#[derive(Debug, Clone, Default)]
pub struct Frame {
    drawn: model::Frame,
    /// How deep its groups are nested.
    depth: usize,
    fault: Option<Error>,
}

impl Frame {
    /// A frame with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// Paints the inside of a path.
    pub fn fill(&mut self, path: Path, paint: impl Into<Paint>) {
        self.attempt(|drawn| {
            let (path, rule) = path.checked()?;
            drawn.push(Transform::IDENTITY, Content::Fill { path, paint: paint.into().0?, rule });
            Ok(())
        });
    }

    /// Paints along a path, with a [`Stroke`] or just a width. A width of zero paints nothing.
    pub fn stroke(&mut self, path: Path, paint: impl Into<Paint>, stroke: impl Into<Stroke>) {
        self.attempt(|drawn| {
            let (path, _) = path.checked()?;
            let paint = paint.into().0?;
            let stroke = stroke.into();
            check::stroke(&stroke, &path)?;
            if stroke.width > 0.0 {
                drawn.stroke(path, paint, stroke);
            }
            Ok(())
        });
    }

    /// Draws an image, stretched over `area`.
    pub fn image(&mut self, image: &Image, area: Rect) {
        self.attempt(|drawn| {
            check::rect("the place of an image", area)?;
            if area.width != 0.0 && area.height != 0.0 {
                drawn.image(image.handle.clone(), area);
            }
            Ok(())
        });
    }

    /// Draws a block of text with its top left corner `at` a point.
    pub fn text(&mut self, block: TextBlock, at: Point) {
        self.attempt(|drawn| {
            check::points("the place of a text", [at])?;
            drawn.append(block.frame, Transform::translate(at.x, at.y));
            Ok(())
        });
    }

    /// Draws a group.
    pub fn group(&mut self, group: Group) {
        let Group { frame, clip, mask, opacity, blend } = group;
        let depth = 1 + frame.depth.max(mask.as_ref().map_or(0, |(mask, _)| mask.depth));
        self.depth = self.depth.max(depth);
        self.attempt(|drawn| {
            let frame = frame.into_parts()?;
            check::depth(depth)?;
            check::numbers("the opacity of a group", [opacity])?;
            let clip = clip.map(Path::checked).transpose()?.map(|(path, rule)| Clip { path, rule });
            let mask = mask.map(|(mask, kind)| Ok(Mask { frame: mask.into_parts()?, kind })).transpose()?;
            let group = model::Group { frame, clip, mask, opacity: opacity.clamp(0.0, 1.0), blend };
            drawn.push(Transform::IDENTITY, Content::Group(Box::new(group)));
            Ok(())
        });
    }

    /// Fills `area` with copies of `tile`, repeated from the origin at steps of `cell`. Each copy is
    /// cut to a box of that size at its origin.
    pub fn tile(&mut self, tile: Self, cell: Size, area: Rect) {
        let depth = 1 + tile.depth;
        self.depth = self.depth.max(depth);
        self.attempt(|drawn| {
            let mut frame = tile.into_parts()?;
            check::depth(depth)?;
            check::tile_depth(&frame)?;
            check::positive("the width of a tile", cell.width)?;
            check::positive("the height of a tile", cell.height)?;
            check::rect("the area of a tile", area)?;
            let area = Rect::around(area.corners()).unwrap_or(area);
            if area.width == 0.0 || area.height == 0.0 || frame.items.is_empty() {
                return Ok(());
            }
            // One copy is sharper and quicker as a group. Editors fill shapes with pictures in this way.
            let slack = cell.width.min(cell.height) * 1e-4;
            let one_cell = Rect::at(Point::ZERO, cell).inset(-slack);
            if area.x >= one_cell.x
                && area.y >= one_cell.y
                && area.right() <= one_cell.right()
                && area.bottom() <= one_cell.bottom()
            {
                drawn.push(Transform::IDENTITY, frame.clipped(model::Path::rect(area)));
                return Ok(());
            }
            if frame.blends() {
                let group = model::Group::new(std::mem::take(&mut frame));
                frame.push(Transform::IDENTITY, Content::Group(Box::new(group)));
            }
            drawn.push(Transform::IDENTITY, Content::Tiling(Box::new(Tiling { frame, cell, area })));
            Ok(())
        });
    }

    /// Draws all of `other` on top, moved by `transform`.
    pub fn append(&mut self, other: Self, transform: Transform) {
        self.depth = self.depth.max(other.depth);
        self.attempt(|drawn| {
            check::numbers("a transform", transform.0)?;
            drawn.append(other.into_parts()?, transform);
            Ok(())
        });
    }

    /// The frame moved, scaled or turned.
    #[must_use]
    pub fn transformed(self, transform: Transform) -> Self {
        let fault = self.fault.or(check::numbers("a transform", transform.0).err());
        Self { drawn: self.drawn.transformed(transform), depth: self.depth, fault }
    }

    /// A box around all the ink, if there is any. It takes in the control points of curves.
    pub fn bounds(&self) -> Option<Rect> {
        self.drawn.bounds()
    }

    /// The frame painted on nothing, a pixel to a unit from the origin, as premultiplied RGBA.
    pub(crate) fn to_pixels(&self, width: u32, height: u32) -> Result<Vec<u8>> {
        self.fault().map_or(Ok(()), Err)?;
        crate::raster::pixels_of(&self.drawn, width, height)
    }

    /// The frame with `change` made to every colour but those of images.
    pub(crate) fn recolored(mut self, change: &impl Fn(Color) -> Color) -> Self {
        self.drawn.change_colors(change);
        self
    }

    /// What [`Self::into_model`] would fail with.
    pub(crate) fn fault(&self) -> Option<Error> {
        self.fault.clone().or_else(|| check::transforms(&self.drawn, Transform::IDENTITY).err())
    }

    fn attempt(&mut self, draw: impl FnOnce(&mut model::Frame) -> Result<()>) {
        if self.fault.is_none() {
            self.fault = draw(&mut self.drawn).err();
        }
    }

    fn into_parts(self) -> Result<model::Frame> {
        self.fault.map_or(Ok(self.drawn), Err)
    }

    /// A frame that has been through [`Self::into_model`], to draw with again.
    pub(crate) fn of_model(drawn: model::Frame) -> Self {
        Self { drawn, ..Self::default() }
    }

    #[cfg(feature = "studio")]
    pub(crate) fn model(&self) -> &model::Frame {
        &self.drawn
    }

    /// The frame as the back ends take it, or its first fault.
    pub(crate) fn into_model(self) -> Result<model::Frame> {
        let drawn = self.into_parts()?;
        check::transforms(&drawn, Transform::IDENTITY)?;
        Ok(drawn)
    }
}

/// A frame that is painted on its own, then clipped, masked, faded and blended as one.
///
/// So its overlapping parts do not show through each other, and a blend mode inside it sees only
/// what else is inside it.
#[derive(Debug, Clone)]
#[must_use]
pub struct Group {
    frame: Frame,
    clip: Option<Path>,
    mask: Option<(Frame, MaskKind)>,
    opacity: f32,
    blend: BlendMode,
}

impl Group {
    /// A group that shows all of `frame` as it is.
    pub fn new(frame: Frame) -> Self {
        Self { frame, clip: None, mask: None, opacity: 1.0, blend: BlendMode::Normal }
    }

    /// Shows only what is inside `path`.
    pub fn clip(self, path: Path) -> Self {
        Self { clip: Some(path), ..self }
    }

    /// Shows as much at each point as `mask` says. Where the mask has no ink, nothing shows.
    pub fn mask(self, mask: Frame, kind: MaskKind) -> Self {
        Self { mask: Some((mask, kind)), ..self }
    }

    /// Fades the group, from 1 for not at all to 0 for wholly.
    pub fn opacity(self, opacity: f32) -> Self {
        Self { opacity, ..self }
    }

    /// Sets how its colours mix with what is under it, which includes the white of the paper.
    pub fn blend(self, blend: BlendMode) -> Self {
        Self { blend, ..self }
    }
}

impl Text {
    /// As [`Self::image`], for what a frame draws in a box of `size` at its origin.
    pub fn frame(self, frame: Frame, size: Size, style: &TextStyle) -> Self {
        self.inline(frame.into_model(), size, style)
    }
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    fn dot(color: Color) -> Frame {
        let mut frame = Frame::new();
        frame.fill(Path::rect(Rect::new(0.0, 0.0, 1.0, 1.0)), color);
        frame
    }

    fn tiled(tile: Frame) -> Frame {
        let mut frame = Frame::new();
        frame.tile(tile, Size::new(2.0, 1.0), Rect::new(0.0, 0.0, 4.0, 1.0));
        frame
    }

    #[test]
    fn a_recolored_tile_repeats_in_premultiplied_pixels() {
        let frame = tiled(dot(Color::BLACK)).recolored(&|_| Color::rgb(255, 0, 0).with_alpha(128));
        assert_eq!(frame.to_pixels(4, 1).unwrap(), [[128, 0, 0, 128], [0; 4]].concat().repeat(2));
    }

    #[test]
    fn tiles_nest_only_so_deep() {
        let deepest = (0..4).fold(dot(Color::BLACK), |frame, _| tiled(frame));
        assert!(deepest.fault().is_none());
        assert_eq!(tiled(deepest).fault().unwrap().message(), "tiles are nested over the limit of 4 deep");
    }
}
