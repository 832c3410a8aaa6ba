//! Frames as drawing operators: the content of a form, or of a page's overlay.

use std::cell::Cell;

use pdf_writer::Content as Stream;
use pdf_writer::types::{ColorSpaceOperand, LineCapStyle, LineJoinStyle};

use super::gradient::Shading;
use super::lines::{Lines, opaque_run};
use super::ops::{COMPACT, Precision, Target, set_color, share, trace};
use super::registry::Registry;
use super::resources::{Contents, Form, Kind, Resource, Resources, State, Tile};
use super::text;
use super::tokens::{Tokens, thousandths};
use crate::deflate;
use crate::frame::{
    BlendMode, Color, Content, FillRule, Frame, Gradient, Group, Inks, Item, LineCap, LineJoin, MaskKind,
    Paint, Path, Point, Rect, Size, StampId, Stroke, Tiling, Transform,
};

/// Shorter streams gain too little from compression to pay for choosing a code.
const WORTH_PACKING: usize = 1024;
/// Frames have y down, and PDF has y up.
const FLIP: Transform = Transform::scale_xy(1.0, -1.0);

/// One content stream in the making.
pub(super) struct Canvas<'a> {
    /// The operators so far, but for those in `stream` after its first `merged` bytes.
    tokens: Tokens,
    stream: Stream,
    merged: usize,
    resources: Resources,
    registry: &'a Registry,
    /// Set, and the drawing given up, at a glyph or an image that the registry lacks.
    is_lacking: &'a Cell<bool>,
    inks: &'a Inks,
    /// Whether colours count only for their luminance, as this is part of such a mask.
    is_luminance: bool,
    /// How many points of the page one unit covered when the stream began.
    magnification: f32,
    /// From the current coordinates to those in which the stream began.
    to_stream: Transform,
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        registry: &'a Registry,
        is_lacking: &'a Cell<bool>,
        inks: &'a Inks,
        resources: Resources,
    ) -> Self {
        Self {
            tokens: Tokens::default(),
            stream: Stream::with_settings(COMPACT),
            merged: 0,
            resources,
            registry,
            is_lacking,
            inks,
            is_luminance: false,
            magnification: 1.0,
            to_stream: Transform::IDENTITY,
        }
    }

    /// The same canvas, adding to these operators.
    pub(super) fn after(self, operators: Vec<u8>) -> Self {
        Self { tokens: Tokens(operators), ..self }
    }

    /// A stamp as a form, with its origin where the stamp's is.
    pub(super) fn into_stamp(mut self, frame: &Frame) -> Form {
        self.draw(frame, FLIP);
        self.into_form(FLIP.apply_to_rect(frame.bounds().unwrap_or_default()), false)
    }

    /// Draws a frame in the coordinates of a page.
    pub(super) fn draw_local(&mut self, frame: &Frame, page: Size) {
        self.draw(frame, FLIP.then(Transform::translate(0.0, page.height)));
    }

    pub(super) fn draw_stamp(&mut self, stamp: StampId, at: Point, page: Size) {
        let stamp = self.resources.mention(Resource::new(Kind::Stamp, stamp.index()));
        self.merge();
        self.tokens.text("q 1 0 0 1 ").decimal(thousandths(at.x)).decimal(thousandths(page.height - at.y));
        self.tokens.text("cm").name(stamp).text("Do Q ");
    }

    /// The operators, not compressed, and what they name.
    pub(super) fn finish(mut self) -> (Vec<u8>, Resources) {
        self.merge();
        (self.tokens.0, self.resources)
    }

    /// Brings `tokens` up to date with `stream`.
    fn merge(&mut self) {
        if self.merged < self.stream.len() {
            self.tokens.0.extend_from_slice(self.stream.as_bytes()[self.merged..].trim_ascii_start());
            self.tokens.text(" ");
            self.merged = self.stream.len();
        }
    }

    fn into_form(self, ink: Rect, is_group: bool) -> Form {
        // The box clips, so it leaves room for a viewer's anti-aliasing and hinting.
        let area = ink.inset(-(2.0 / self.magnification).min(1e6));
        let (bytes, resources) = self.finish();
        let is_packed = bytes.len() >= WORTH_PACKING;
        let bytes = if is_packed { deflate::pack(&bytes) } else { bytes };
        Form { contents: Contents::new(bytes, is_packed, resources), area, is_group }
    }

    /// A canvas for a form that is drawn in the current coordinates.
    fn nested(&self) -> Self {
        Self {
            is_luminance: self.is_luminance,
            magnification: self.magnification * self.to_stream.magnification(),
            ..Self::new(self.registry, self.is_lacking, self.inks, Resources::default())
        }
    }

    fn precision(&self) -> Precision {
        Precision::at(self.magnification * self.to_stream.magnification())
    }

    fn draw(&mut self, frame: &Frame, then: Transform) {
        let mut rest = &frame.items[..];
        while !rest.is_empty() && !self.is_lacking.get() {
            let lines = self.draw_lines(rest, then);
            if lines == 0 {
                self.draw_item(&rest[0], then);
            }
            rest = &rest[lines.max(1)..];
        }
    }

    /// Draws the plain runs of text at the start of `items`, and returns how many there were.
    fn draw_lines(&mut self, items: &[Item], then: Transform) -> usize {
        if opaque_run(&items[0]).is_none() || self.is_luminance {
            return 0;
        }
        let transform = FLIP.then(items[0].transform).then(then);
        let precision = Precision::at(self.magnification * transform.then(self.to_stream).magnification());
        if precision != Precision::PAGE || transform.inverse().is_none() {
            return 0;
        }
        self.merge();
        let before = self.tokens.0.len();
        if let Transform([1.0, 0.0, 0.0, 1.0, x, y]) = transform
            && self.precision() == Precision::PAGE
        {
            self.tokens.text("q 1 0 0 1 ").decimal(thousandths(x)).decimal(thousandths(y)).text("cm ");
        } else {
            let matrix = self.precision().matrix(transform);
            self.tokens.text("q ");
            self.stream.transform(matrix);
            self.merge();
        }
        let Self { tokens, resources, registry, inks, .. } = self;
        let count = Lines { tokens, resources, codes: &registry.glyphs, inks }.write(items);
        self.tokens.text("Q ");
        if count == 0 {
            self.tokens.0.truncate(before);
        }
        count
    }

    fn draw_item(&mut self, item: &Item, then: Transform) {
        let transform = match item.content {
            // An image's first row is at the top of its unit square.
            Content::Image(_) => Transform([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]).then(item.transform),
            _ => item.transform,
        };
        let transform = transform.then(then);
        // Viewers complain of a transform that flattens the plane.
        if transform.inverse().is_none() {
            return;
        }
        let matrix = self.precision().matrix(transform);
        let outer = self.to_stream;
        self.to_stream = transform.then(outer);
        self.stream.save_state();
        if transform != Transform::IDENTITY {
            self.stream.transform(matrix);
        }
        self.draw_content(&item.content);
        self.stream.restore_state();
        self.to_stream = outer;
    }

    fn draw_content(&mut self, content: &Content) {
        match content {
            Content::Fill { path, .. } | Content::Stroke { path, .. } if path.segments.is_empty() => {}
            Content::Fill { path, paint, rule } => {
                self.set_paint(paint, &[Target::Fill], content);
                self.trace(path);
                match rule {
                    FillRule::NonZero => self.stream.fill_nonzero(),
                    FillRule::EvenOdd => self.stream.fill_even_odd(),
                };
            }
            Content::Stroke { path, paint, stroke } => {
                self.set_paint(paint, &[Target::Stroke], content);
                self.set_pen(stroke);
                self.trace(path);
                self.stream.stroke();
            }
            Content::Text(run) if !self.registry.glyphs.covers(run) => self.is_lacking.set(true),
            Content::Text(run) => {
                if run.embolden > 0.0 {
                    self.set_paint(&run.paint, &[Target::Fill, Target::Stroke], content);
                    self.set_pen(&Stroke::new(run.embolden));
                } else if !run.font.is_hidden() {
                    self.set_paint(&run.paint, &[Target::Fill], content);
                }
                let precision = self.precision();
                text::show(&mut self.stream, run, &self.registry.glyphs, &mut self.resources, precision);
            }
            Content::Image(image) => {
                let Some(index) = self.registry.image(image) else { return self.is_lacking.set(true) };
                let image = self.resources.mention(Resource::new(Kind::Image, index));
                self.invoke(image);
            }
            Content::Group(group) => self.draw_group(group),
            Content::Tiling(tiling) => self.draw_tiling(tiling),
        }
    }

    fn draw_tiling(&mut self, tiling: &Tiling) {
        /// In points. A smaller cell is enlarged, which gives the same tone, as viewers draw every copy.
        const SMALLEST: f32 = 0.25;
        let Transform([a, b, c, d, ..]) = self.to_stream;
        let growth = |side: f32, unit: Point| {
            (SMALLEST / (side * unit.length() * self.magnification)).clamp(1.0, 1e12)
        };
        let across = growth(tiling.cell.width, Point::new(a, b));
        let down = growth(tiling.cell.height, Point::new(c, d));
        let matrix = Transform::scale_xy(across, down).then(self.to_stream);

        let mut canvas = Self { magnification: self.magnification * matrix.magnification(), ..self.nested() };
        canvas.draw(&tiling.frame, Transform::IDENTITY);
        let cell = Rect::at(Point::ZERO, tiling.cell);
        let form = Form { area: cell, ..canvas.into_form(cell, false) };
        self.resources.add_tile(Tile { form, matrix }).with_name(|name| {
            self.stream.set_fill_color_space(ColorSpaceOperand::Pattern).set_fill_pattern([], name);
        });
        self.trace(&Path::rect(tiling.area));
        self.stream.fill_nonzero();
    }

    fn draw_group(&mut self, group: &Group) {
        if let Some(clip) = &group.clip {
            if clip.path.segments.is_empty() {
                return;
            }
            self.trace(&clip.path);
            match clip.rule {
                FillRule::NonZero => self.stream.clip_nonzero(),
                FillRule::EvenOdd => self.stream.clip_even_odd(),
            };
            self.stream.end_path();
        }
        let mixes = group.mask.is_some() || group.opacity < 1.0 || group.blend != BlendMode::Normal;
        // A clip alone needs no transparency, which makes some printers rasterise the page.
        if !mixes && !group.frame.blends() {
            return self.draw(&group.frame, Transform::IDENTITY);
        }
        let area = group.bounds().unwrap_or_default();
        let form_of = |frame: &Frame, mut canvas: Self| {
            canvas.draw(frame, Transform::IDENTITY);
            canvas.into_form(area, true)
        };
        if mixes {
            let mask = group.mask.as_ref().map(|mask| {
                let canvas = Self { is_luminance: mask.kind == MaskKind::Luminance, ..self.nested() };
                (Box::new(form_of(&mask.frame, canvas)), mask.kind)
            });
            self.set_state(State { alpha: Precision::PAGE.round(group.opacity), blend: group.blend, mask });
        }
        let form = self.resources.add_form(form_of(&group.frame, self.nested()));
        self.invoke(form);
    }

    fn invoke(&mut self, object: Resource) {
        object.with_name(|name| _ = self.stream.x_object(name));
    }

    fn trace(&mut self, path: &Path) {
        let precision = self.precision();
        trace(&mut self.stream, path, 1.0, precision);
    }

    fn set_state(&mut self, state: State) {
        self.resources.add_state(state).with_name(|name| _ = self.stream.set_parameters(name));
    }

    fn set_alpha(&mut self, alpha: u8) {
        if alpha < 255 {
            self.set_state(State { alpha: share(alpha), blend: BlendMode::Normal, mask: None });
        }
    }

    fn set_paint(&mut self, paint: &Paint, targets: &[Target], painted: &Content) {
        // Viewers weigh red, green and blue differently, but all agree on a grey.
        let greys = self.is_luminance.then(|| paint.map_colors(Color::to_grey));
        let gradient = match greys.as_ref().unwrap_or(paint) {
            Paint::Solid(color) => {
                self.set_alpha(color.alpha);
                for &target in targets {
                    set_color(&mut self.stream, *color, target, self.inks);
                }
                return;
            }
            Paint::Gradient(gradient) => gradient,
        };
        let area = painted.bounds().unwrap_or_default();
        let alpha = gradient.stops[0].color.alpha;
        if gradient.stops.iter().all(|stop| stop.color.alpha == alpha) {
            self.set_alpha(alpha);
        } else {
            self.mask_by_alpha(gradient, area);
        }
        let shading = Shading::new(gradient, area, self.to_stream, self.inks);
        self.resources.add_pattern(shading).with_name(|name| {
            for target in targets {
                match target {
                    Target::Fill => self
                        .stream
                        .set_fill_color_space(ColorSpaceOperand::Pattern)
                        .set_fill_pattern([], name),
                    Target::Stroke => self
                        .stream
                        .set_stroke_color_space(ColorSpaceOperand::Pattern)
                        .set_stroke_pattern([], name),
                };
            }
        });
    }

    /// Fades what is drawn next, within `area`, as the gradient's stops do.
    fn mask_by_alpha(&mut self, gradient: &Gradient, area: Rect) {
        let greys = Paint::from(gradient.clone()).map_colors(|color| Color::grey(color.alpha));
        let mut canvas = self.nested();
        let mut frame = Frame::new();
        frame.fill(Path::rect(area.inset(-(2.0 / canvas.magnification).min(1e6))), greys);
        canvas.draw(&frame, Transform::IDENTITY);
        let mask = (Box::new(canvas.into_form(area, true)), MaskKind::Luminance);
        self.set_state(State { alpha: 1.0, blend: BlendMode::Normal, mask: Some(mask) });
    }

    fn set_pen(&mut self, stroke: &Stroke) {
        let precision = self.precision();
        self.stream.set_line_width(precision.round(stroke.width));
        match stroke.cap {
            LineCap::Butt => {}
            LineCap::Round => _ = self.stream.set_line_cap(LineCapStyle::RoundCap),
            LineCap::Square => _ = self.stream.set_line_cap(LineCapStyle::ProjectingSquareCap),
        }
        match stroke.join {
            LineJoin::Miter => self.stream.set_miter_limit(stroke.miter_limit),
            LineJoin::Round => self.stream.set_line_join(LineJoinStyle::RoundJoin),
            LineJoin::Bevel => self.stream.set_line_join(LineJoinStyle::BevelJoin),
        };
        if !stroke.dashes.is_empty() {
            self.stream.set_dash_pattern(stroke.dashes.iter().copied(), stroke.dash_offset);
        }
    }
}
