//! usvg's paths, colours, gradients and pens as those of the drawing API.

use usvg::tiny_skia_path::{self as skia, PathSegment};

use super::slots::{Slots, Tint};
use crate::draw::{
    BlendMode, Color, Gradient, LineCap, LineJoin, Paint, Path, Point, Rect, Spread, Stroke, Transform,
};

/// Reads a colour as CSS writes it, or as hexadecimal digits alone.
pub(crate) fn parse_color(text: &str) -> Option<Color> {
    let text = text.trim().to_lowercase();
    let color: svgtypes::Color = text.parse().or_else(|_| format!("#{text}").parse()).ok()?;
    Some(Color::rgb(color.red, color.green, color.blue).with_alpha(color.alpha))
}

pub(super) fn transform(it: usvg::Transform) -> Transform {
    Transform::new([it.sx, it.ky, it.kx, it.sy, it.tx, it.ty])
}

pub(super) fn rect(it: usvg::NonZeroRect) -> Rect {
    Rect::new(it.x(), it.y(), it.width(), it.height())
}

pub(super) fn path(outline: &skia::Path, rule: usvg::FillRule) -> Path {
    let point = |point: skia::Point| Point::new(point.x, point.y);
    let path = outline.segments().fold(Path::new(), |path, segment| match segment {
        PathSegment::MoveTo(to) => path.move_to(point(to)),
        PathSegment::LineTo(to) => path.line_to(point(to)),
        PathSegment::QuadTo(control, to) => path.quad_to(point(control), point(to)),
        PathSegment::CubicTo(first, second, to) => path.cubic_to(point(first), point(second), point(to)),
        PathSegment::Close => path.close(),
    });
    if rule == usvg::FillRule::EvenOdd { path.even_odd() } else { path }
}

/// The pen, with its lengths multiplied by `scale`.
pub(super) fn pen(stroke: &usvg::Stroke, scale: f32) -> Stroke {
    let cap = match stroke.linecap() {
        usvg::LineCap::Butt => LineCap::Butt,
        usvg::LineCap::Round => LineCap::Round,
        usvg::LineCap::Square => LineCap::Square,
    };
    let join = match stroke.linejoin() {
        usvg::LineJoin::Miter | usvg::LineJoin::MiterClip => LineJoin::Miter,
        usvg::LineJoin::Round => LineJoin::Round,
        usvg::LineJoin::Bevel => LineJoin::Bevel,
    };
    let dashes: Vec<f32> =
        stroke.dasharray().unwrap_or_default().iter().map(|length| length * scale).collect();
    let pen =
        Stroke::new(stroke.width().get() * scale).cap(cap).join(join).miter_limit(stroke.miterlimit().get());
    pen.dashes(&dashes, stroke.dashoffset() * scale)
}

/// The outline of a stroke that has square caps on a line or dash of no length, which PDF leaves blank.
pub(super) fn square_dots(line: &skia::Path, stroke: &usvg::Stroke) -> Option<Path> {
    /// For the dashes of a line, and for its width. More would take too long to outline.
    const MOST: f32 = 10_000.0;
    let dashes = |pattern: &[f32]| {
        let length: f32 = line.points().windows(2).map(|ends| ends[0].distance(ends[1])).sum();
        (length / pattern.iter().sum::<f32>() + 1.0) * pattern.len() as f32
    };
    if stroke.linecap() != usvg::LineCap::Square
        || stroke.width().get().max(stroke.dasharray().map_or(0.0, dashes)) > MOST
    {
        return None;
    }
    let pen = stroke.to_tiny_skia();
    let line = pen.dash.as_ref().map_or_else(|| Some(line.clone()), |dash| line.dash(dash, 1.0))?;
    let has_dot = line.points().windows(2).any(|ends| ends[0] == ends[1])
        || line.verbs().windows(2).any(|verbs| verbs == [skia::PathVerb::Move, skia::PathVerb::Close]);
    has_dot.then(|| line.stroke(&pen, 4.0))?.map(|outline| path(&outline, usvg::FillRule::NonZero))
}

/// `None` for one that PDF does not have.
pub(super) fn blend(mode: usvg::BlendMode) -> Option<BlendMode> {
    Some(match mode {
        usvg::BlendMode::Normal => BlendMode::Normal,
        usvg::BlendMode::Multiply => BlendMode::Multiply,
        usvg::BlendMode::Screen => BlendMode::Screen,
        usvg::BlendMode::Overlay => BlendMode::Overlay,
        usvg::BlendMode::Darken => BlendMode::Darken,
        usvg::BlendMode::Lighten => BlendMode::Lighten,
        usvg::BlendMode::ColorDodge => BlendMode::ColorDodge,
        usvg::BlendMode::ColorBurn => BlendMode::ColorBurn,
        usvg::BlendMode::HardLight => BlendMode::HardLight,
        usvg::BlendMode::SoftLight => BlendMode::SoftLight,
        usvg::BlendMode::Difference => BlendMode::Difference,
        usvg::BlendMode::Exclusion => BlendMode::Exclusion,
        usvg::BlendMode::Hue => BlendMode::Hue,
        usvg::BlendMode::Saturation => BlendMode::Saturation,
        usvg::BlendMode::Color => BlendMode::Color,
        usvg::BlendMode::Luminosity => BlendMode::Luminosity,
        usvg::BlendMode::PlusLighter => return None,
    })
}

/// Converts paints, and notes which of their colours are marks.
pub(super) struct Palette<'a> {
    slots: &'a Slots,
    tints: Vec<Tint>,
}

impl<'a> Palette<'a> {
    pub(super) fn new(slots: &'a Slots) -> Self {
        Self { slots, tints: Vec::new() }
    }

    /// The marks that have been met since the last time.
    pub(super) fn take_tints(&mut self) -> Vec<Tint> {
        std::mem::take(&mut self.tints)
    }

    pub(super) fn note(&mut self, tint: Tint) {
        if !self.tints.contains(&tint) {
            self.tints.push(tint);
        }
    }

    pub(super) fn color(&mut self, color: usvg::Color, opacity: usvg::Opacity) -> Color {
        if let Some(tint) = self.slots.tint(color) {
            self.note(tint);
        }
        Color::rgb(color.red, color.green, color.blue).with_alpha(opacity.to_u8())
    }

    /// The paint in coordinates that are `scale` times as fine. `None` for a pattern.
    pub(super) fn paint(&mut self, paint: &usvg::Paint, opacity: usvg::Opacity, scale: f32) -> Option<Paint> {
        let (gradient, base, start): (_, &usvg::BaseGradient, _) = match paint {
            usvg::Paint::Color(color) => return Some(self.color(*color, opacity).into()),
            usvg::Paint::Pattern(_) => return None,
            usvg::Paint::LinearGradient(it) => {
                (Gradient::linear(Point::new(it.x1(), it.y1()), Point::new(it.x2(), it.y2())), it, 0.0)
            }
            usvg::Paint::RadialGradient(it) => {
                let center = Point::new(it.cx(), it.cy());
                let focus = Point::new(it.fx(), it.fy());
                // A focus with a radius is a point further back, from which the first stops are all alike.
                let start = (it.fr().get() / it.r().get()).clamp(0.0, 0.999);
                let focus = center + (focus - center) * (1.0 / (1.0 - start));
                (Gradient::focal(center, it.r().get(), focus), it, if start.is_nan() { 0.0 } else { start })
            }
        };
        let mut stops = Vec::new();
        for stop in base.stops() {
            let offset = start + stop.offset().get() * (1.0 - start);
            stops.push((offset, self.color(stop.color(), stop.opacity() * opacity)));
        }
        if base.color_interpolation() == usvg::ColorInterpolation::LinearRGB && self.tints.is_empty() {
            stops = mixed_as_light(&stops);
        }
        let spread = match base.spread_method() {
            usvg::SpreadMethod::Pad => Spread::Pad,
            usvg::SpreadMethod::Reflect => Spread::Reflect,
            usvg::SpreadMethod::Repeat => Spread::Repeat,
        };
        let gradient =
            stops.into_iter().fold(gradient, |gradient, (offset, color)| gradient.stop(offset, color));
        Some(
            gradient
                .spread(spread)
                .transformed(transform(base.transform()).then(Transform::scale(scale)))
                .into(),
        )
    }
}

/// A level of sRGB as a share of the most light.
pub(super) fn to_light(level: u8) -> f32 {
    let share = f32::from(level) / 255.0;
    if share <= 0.04045 { share / 12.92 } else { libm::powf((share + 0.055) / 1.055, 2.4) }
}

fn to_level(light: f32) -> u8 {
    let share =
        if light <= 0.003_130_8 { light * 12.92 } else { 1.055 * libm::powf(light, 1.0 / 2.4) - 0.055 };
    (share * 255.0).round() as u8
}

/// More stops between `stops`, which mix their light and not their levels.
fn mixed_as_light(stops: &[(f32, Color)]) -> Vec<(f32, Color)> {
    const STEPS: u8 = 16;
    let mut mixed = Vec::new();
    for ends in stops.windows(2) {
        let [(from, first), (to, last)] = [ends[0], ends[1]];
        for share in (0..=STEPS).map(|step| f32::from(step) / f32::from(STEPS)) {
            let between = |first: f32, last: f32| first + (last - first) * share;
            let level = |index: usize| {
                to_level(between(to_light(first.channels()[index]), to_light(last.channels()[index])))
            };
            let alpha = between(first.alpha.into(), last.alpha.into()).round() as u8;
            mixed.push((between(from, to), Color::rgb(level(0), level(1), level(2)).with_alpha(alpha)));
        }
    }
    mixed
}
