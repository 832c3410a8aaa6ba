//! A glyph of a COLR font as a frame.

use skrifa::color::{Brush, ColorPainter, ColorStop, CompositeMode, Extend};
use skrifa::instance::LocationRef;
use skrifa::raw::types::BoundingBox;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use crate::base::on_demand::seldom_used;
use crate::frame::{
    BlendMode, Clip, Color, Content, FillRule, Font, Frame, Gradient, GradientShape, Group, Mask, MaskKind,
    Paint, Path, Point, Rect, Spread, Stop, Transform,
};

/// The richest emoji have a few hundred.
const MOST_SHAPES: usize = 10_000;
/// In ems. A shape that reaches further belongs to a damaged font.
const FURTHEST: f32 = 100.0;

/// The glyph in ems, with `ink` wherever the font leaves the colour to the text.
pub(super) fn draw(font: &Font, glyph: u16, ink: Color) -> Option<Frame> {
    seldom_used();
    let (data, index) = font.data();
    let tables = FontRef::from_index(data, index).ok()?;
    let palettes = tables.color_palettes();
    let palette = palettes.get(0);
    let units = font.units_per_em();
    let mut painter = Painter {
        font,
        palette: palette.as_ref().map_or(&[], |palette| palette.colors()),
        ink,
        area: font.ink(glyph)?,
        transforms: vec![Transform::scale_xy(1.0 / units, -1.0 / units)],
        frame: Frame::new(),
        outer: Vec::new(),
        shapes: 0,
    };
    tables.color_glyphs().get(glyph.into())?.paint(LocationRef::default(), &mut painter).ok()?;
    Some(painter.frame)
}

struct Painter<'a> {
    font: &'a Font,
    palette: &'a [skrifa::color::Color],
    ink: Color,
    area: Rect,
    /// The last takes the font's units to ems.
    transforms: Vec<Transform>,
    frame: Frame,
    /// Each frame that an open clip or layer will go into, and that clip.
    outer: Vec<(Frame, Option<Path>)>,
    shapes: usize,
}

impl Painter<'_> {
    fn transform(&self) -> Transform {
        self.transforms[self.transforms.len() - 1]
    }

    fn outline(&self, glyph: GlyphId) -> Path {
        let units = self.font.units_per_em();
        let transform = Transform::scale_xy(units, -units).then(self.transform());
        self.font.with_outline(glyph.to_u32() as u16, |path| path.mapped(|point| transform.apply(point)))
    }

    fn open(&mut self, clip: Option<Path>) {
        self.outer.push((std::mem::take(&mut self.frame), clip));
    }

    fn close(&mut self) -> Group {
        let (outer, clip) = self.outer.pop().unwrap_or_default();
        let clip = clip.map(|path| Clip {
            path: if is_near(&path) { path } else { Path::default() },
            rule: FillRule::NonZero,
        });
        Group { clip, ..Group::new(std::mem::replace(&mut self.frame, outer)) }
    }

    fn add(&mut self, group: Group) {
        if group.bounds().is_some() {
            self.frame.push(Transform::IDENTITY, Content::Group(Box::new(group)));
        }
    }

    fn paint(&mut self, path: Path, brush: &Brush, transform: Transform) {
        self.shapes += 1;
        if self.shapes <= MOST_SHAPES && is_near(&path) {
            self.frame.fill(path, self.paint_of(brush, transform));
        }
    }

    fn color(&self, index: u16, alpha: f32) -> Color {
        let own = self.palette.get(usize::from(index));
        let color =
            own.map_or(self.ink, |own| Color::rgb(own.red, own.green, own.blue).with_alpha(own.alpha));
        color.with_alpha((f32::from(color.alpha) * alpha.clamp(0.0, 1.0)).round() as u8)
    }

    /// PDF has no sweep, which therefore takes its middle colour.
    fn paint_of(&self, brush: &Brush, transform: Transform) -> Paint {
        let (shape, stops, extend, start) = match *brush {
            Brush::Solid { palette_index, alpha } => return self.color(palette_index, alpha).into(),
            Brush::LinearGradient { p0, p1, color_stops, extend } => {
                let [from, to] = [p0, p1].map(|point| Point::new(point.x, point.y));
                ((from != to).then_some(GradientShape::Linear { from, to }), color_stops, extend, 0.0)
            }
            Brush::RadialGradient { c0, r0, c1, r1: radius, color_stops, extend } => {
                let [inner, center] = [c0, c1].map(|point| Point::new(point.x, point.y));
                let focus = if (inner - center).length() < 0.99 * radius { inner } else { center };
                let shape = (radius > r0.max(0.0)).then_some(GradientShape::Radial { focus, center, radius });
                (shape, color_stops, extend, r0.max(0.0) / radius)
            }
            Brush::SweepGradient { color_stops, extend, .. } => (None, color_stops, extend, 0.0),
        };
        let color = |stop: &ColorStop| self.color(stop.palette_index, stop.alpha);
        let (Some(shape), [first, .., last], Some(_)) = (shape, stops, transform.inverse()) else {
            return stops.get(stops.len() / 2).map_or(self.ink, color).into();
        };
        let inner = stops.iter().map(|stop| (start + (1.0 - start) * stop.offset.clamp(0.0, 1.0), stop));
        let all = [(0.0, first)].into_iter().chain(inner).chain([(1.0, last)]);
        let mut stops: Vec<Stop> = all.map(|(offset, stop)| Stop { offset, color: color(stop) }).collect();
        stops.dedup();
        let spread = match extend {
            Extend::Repeat => Spread::Repeat,
            Extend::Reflect => Spread::Reflect,
            _ => Spread::Pad,
        };
        Gradient { shape, stops, spread, transform }.into()
    }
}

fn is_near(path: &Path) -> bool {
    path.bounds().is_some() && path.points().all(|point| point.length() < FURTHEST)
}

fn converted(matrix: skrifa::color::Transform) -> Transform {
    Transform::new([matrix.xx, matrix.yx, matrix.xy, matrix.yy, matrix.dx, matrix.dy])
}

impl ColorPainter for Painter<'_> {
    fn push_transform(&mut self, transform: skrifa::color::Transform) {
        self.transforms.push(converted(transform).then(self.transform()));
    }

    fn pop_transform(&mut self) {
        self.transforms.truncate((self.transforms.len() - 1).max(1));
    }

    fn push_clip_glyph(&mut self, glyph: GlyphId) {
        self.open(Some(self.outline(glyph)));
    }

    fn push_clip_box(&mut self, area: BoundingBox<f32>) {
        let area = Rect::new(area.x_min, area.y_min, area.x_max - area.x_min, area.y_max - area.y_min);
        self.open(Some(Path::polygon(area.corners().map(|corner| self.transform().apply(corner)))));
    }

    fn pop_clip(&mut self) {
        let group = self.close();
        self.add(group);
    }

    fn fill(&mut self, brush: Brush) {
        self.paint(Path::rect(self.area), &brush, self.transform());
    }

    fn fill_glyph(&mut self, glyph: GlyphId, own: Option<skrifa::color::Transform>, brush: Brush) {
        let transform = own.map_or(Transform::IDENTITY, converted).then(self.transform());
        self.paint(self.outline(glyph), &brush, transform);
    }

    fn push_layer(&mut self, _: CompositeMode) {
        self.open(None);
    }

    fn pop_layer_with_mode(&mut self, mode: CompositeMode) {
        let layer = self.close();
        let masked = |frame, mask| Group {
            mask: Some(Mask { frame: mask, kind: MaskKind::Alpha }),
            ..Group::new(frame)
        };
        let group = match mode {
            CompositeMode::Dest => return,
            CompositeMode::Clear => return self.frame = Frame::new(),
            CompositeMode::Src => return self.frame = layer.frame,
            CompositeMode::DestOver => Group::new(std::mem::replace(&mut self.frame, layer.frame)),
            CompositeMode::SrcIn => masked(layer.frame, std::mem::take(&mut self.frame)),
            CompositeMode::DestIn => masked(std::mem::take(&mut self.frame), layer.frame),
            CompositeMode::SrcAtop => masked(layer.frame, self.frame.clone()),
            _ => Group { blend: blend_mode(mode), ..layer },
        };
        self.add(group);
    }
}

fn blend_mode(mode: CompositeMode) -> BlendMode {
    match mode {
        CompositeMode::Screen | CompositeMode::Plus => BlendMode::Screen,
        CompositeMode::Overlay => BlendMode::Overlay,
        CompositeMode::Darken => BlendMode::Darken,
        CompositeMode::Lighten => BlendMode::Lighten,
        CompositeMode::ColorDodge => BlendMode::ColorDodge,
        CompositeMode::ColorBurn => BlendMode::ColorBurn,
        CompositeMode::HardLight => BlendMode::HardLight,
        CompositeMode::SoftLight => BlendMode::SoftLight,
        CompositeMode::Difference => BlendMode::Difference,
        CompositeMode::Exclusion => BlendMode::Exclusion,
        CompositeMode::Multiply => BlendMode::Multiply,
        CompositeMode::HslHue => BlendMode::Hue,
        CompositeMode::HslSaturation => BlendMode::Saturation,
        CompositeMode::HslColor => BlendMode::Color,
        CompositeMode::HslLuminosity => BlendMode::Luminosity,
        _ => BlendMode::Normal,
    }
}
