//! The model in plain tiny-skia: whole pixmaps, and no tiles, bands, caches or kernels.

use image::RgbaImage;
use image::imageops::FilterType;
use tiny_skia as skia;

use crate::frame::{
    BlendMode, Color, Content, Document, FillRule, Frame, GradientShape, Group, Image, LineCap, LineJoin,
    MaskKind, Overlay, Page, Paint, Path, Placed, Rect, Segment, Spread, Stroke, Tiling, Transform,
};

/// The pixels of a PNG whose checksums are right.
pub(super) fn decode(png: &[u8]) -> RgbaImage {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(png));
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    reader.next_frame(&mut vec![0; reader.output_buffer_size().unwrap()]).unwrap();
    reader.finish().unwrap();
    image::load_from_memory(png).unwrap().into_rgba8()
}

/// A page over `ground`, premultiplied, with each stamp exactly where the page puts it.
pub(super) fn page(document: &Document, index: u64, scale: f32, ground: skia::Color) -> RgbaImage {
    let mut page = Page::default();
    document.load(index, &mut page).unwrap();
    let [width, height] = [page.size.width, page.size.height].map(|side| (side * scale).round() as u32);
    let mut pixmap = skia::Pixmap::new(width, height).unwrap();
    pixmap.fill(ground);
    let stamps = page.backdrop.iter().chain(&page.underlay).chain(&page.details);
    for overlay in stamps.copied().map(Overlay::Stamp).chain(page.overlay.clone()) {
        let to_pixels = skia::Transform::from_scale(scale, scale);
        match overlay {
            Overlay::Local(frame) => draw(&mut pixmap, &frame, to_pixels),
            Overlay::Stamp(Placed { stamp, at }) => {
                draw(
                    &mut pixmap,
                    &document.stamps.frames()[stamp.index()],
                    to_pixels.pre_translate(at.x, at.y),
                );
            }
        }
    }
    RgbaImage::from_raw(width, height, pixmap.take()).unwrap()
}

fn draw(pixmap: &mut skia::Pixmap, frame: &Frame, to_pixels: skia::Transform) {
    for item in &frame.items {
        let transform = to_pixels.pre_concat(matrix(item.transform));
        let mut fill = |path: Option<skia::Path>, paint: &Paint, rule: FillRule| {
            if let Some(path) = path {
                pixmap.fill_path(&path, &ink(paint), fill_rule(rule), transform, None);
            }
        };
        match &item.content {
            Content::Fill { path, paint, rule } => fill(outline(path), paint, *rule),
            Content::Stroke { path, paint, stroke } => {
                fill(stroked(path, stroke, 16.0), paint, FillRule::NonZero)
            }
            Content::Text(run) => {
                for glyph in &run.glyphs {
                    let path = run.font.with_outline(glyph.id, Path::clone);
                    let rim = stroked(&path, &Stroke::new(run.embolden / run.size), 500.0);
                    for path in [outline(&path), rim].into_iter().flatten() {
                        fill(path.transform(matrix(run.place(glyph))), &run.paint, FillRule::NonZero);
                    }
                }
            }
            Content::Image(image) => draw_image(pixmap, image, transform),
            Content::Group(group) => draw_group(pixmap, group, transform),
            Content::Tiling(tiling) => draw_tiling(pixmap, tiling, transform),
        }
    }
}

fn draw_tiling(pixmap: &mut skia::Pixmap, tiling: &Tiling, transform: skia::Transform) {
    let shown = |x: f32, y: f32, side: f32| ((x * x + y * y).sqrt() * side).round().max(1.0);
    let width = shown(transform.sx, transform.ky, tiling.cell.width);
    let height = shown(transform.kx, transform.sy, tiling.cell.height);
    let to_cell = skia::Transform::from_scale(width / tiling.cell.width, height / tiling.cell.height);
    let mut cell = skia::Pixmap::new(width as u32, height as u32).unwrap();
    draw(&mut cell, &tiling.frame, to_cell);
    let quality = skia::FilterQuality::Bilinear;
    let shader =
        skia::Pattern::new(cell.as_ref(), skia::SpreadMode::Repeat, quality, 1.0, to_cell.invert().unwrap());
    let area = outline(&Path::rect(tiling.area)).unwrap();
    pixmap.fill_path(
        &area,
        &skia::Paint { shader, ..Default::default() },
        skia::FillRule::Winding,
        transform,
        None,
    );
}

fn draw_image(pixmap: &mut skia::Pixmap, image: &Image, transform: skia::Transform) {
    let bitmap = image.source().bitmap().unwrap();
    let mut pixels = RgbaImage::from_raw(bitmap.width, bitmap.height, bitmap.rgba.clone()).unwrap();
    for image::Rgba([red, green, blue, alpha]) in pixels.pixels_mut() {
        let color = skia::ColorU8::from_rgba(*red, *green, *blue, *alpha).premultiply();
        [*red, *green, *blue] = [color.red(), color.green(), color.blue()];
    }
    let shown = |x: f32, y: f32, most: u32| ((x * x + y * y).sqrt().round() as u32).clamp(1, most);
    let width = shown(transform.sx, transform.ky, bitmap.width);
    let height = shown(transform.kx, transform.sy, bitmap.height);
    let pixels = image::imageops::resize(&pixels, width, height, FilterType::Triangle);
    let shader = skia::Pattern::new(
        skia::PixmapRef::from_bytes(&pixels, width, height).unwrap(),
        skia::SpreadMode::Pad,
        skia::FilterQuality::Bilinear,
        1.0,
        skia::Transform::from_scale(1.0 / width as f32, 1.0 / height as f32),
    );
    let square = outline(&Path::rect(Rect::new(0.0, 0.0, 1.0, 1.0))).unwrap();
    pixmap.fill_path(
        &square,
        &skia::Paint { shader, ..Default::default() },
        skia::FillRule::Winding,
        transform,
        None,
    );
}

fn draw_group(pixmap: &mut skia::Pixmap, group: &Group, transform: skia::Transform) {
    let alone = |frame: &Frame| {
        let mut layer = skia::Pixmap::new(pixmap.width(), pixmap.height()).unwrap();
        draw(&mut layer, frame, transform);
        layer
    };
    let mut layer = alone(&group.frame);
    if let Some(clip) = &group.clip {
        let mut mask = skia::Mask::new(layer.width(), layer.height()).unwrap();
        mask.fill_path(&outline(&clip.path).unwrap(), fill_rule(clip.rule), true, transform);
        layer.apply_mask(&mask);
    }
    if let Some(mask) = &group.mask {
        let mut drawn = alone(&mask.frame);
        // tiny-skia weighs the channels as SVG does, and the model as PDF does.
        for [red, green, blue, alpha] in drawn.data_mut().as_chunks_mut().0 {
            if mask.kind == MaskKind::Luminance {
                *alpha = (0.3 * f32::from(*red) + 0.59 * f32::from(*green) + 0.11 * f32::from(*blue)).round()
                    as u8;
            }
        }
        layer.apply_mask(&skia::Mask::from_pixmap(drawn.as_ref(), skia::MaskType::Alpha));
    }
    let blend_mode = BLEND_MODES.iter().find(|(ours, _)| *ours == group.blend).unwrap().1;
    let paint = skia::PixmapPaint { opacity: group.opacity, blend_mode, ..Default::default() };
    pixmap.draw_pixmap(0, 0, layer.as_ref(), &paint, skia::Transform::identity(), None);
}

/// Not the four that mix whole colours, which tiny-skia gets wrong. hayro is their reference.
pub(super) const BLEND_MODES: [(BlendMode, skia::BlendMode); 12] = [
    (BlendMode::Normal, skia::BlendMode::SourceOver),
    (BlendMode::Multiply, skia::BlendMode::Multiply),
    (BlendMode::Screen, skia::BlendMode::Screen),
    (BlendMode::Overlay, skia::BlendMode::Overlay),
    (BlendMode::Darken, skia::BlendMode::Darken),
    (BlendMode::Lighten, skia::BlendMode::Lighten),
    (BlendMode::ColorDodge, skia::BlendMode::ColorDodge),
    (BlendMode::ColorBurn, skia::BlendMode::ColorBurn),
    (BlendMode::HardLight, skia::BlendMode::HardLight),
    (BlendMode::SoftLight, skia::BlendMode::SoftLight),
    (BlendMode::Difference, skia::BlendMode::Difference),
    (BlendMode::Exclusion, skia::BlendMode::Exclusion),
];

fn ink(paint: &Paint) -> skia::Paint<'static> {
    let color = |color: Color| skia::Color::from_rgba8(color.red, color.green, color.blue, color.alpha);
    let point = |point: crate::frame::Point| skia::Point::from_xy(point.x, point.y);
    let shader = match paint {
        Paint::Solid(solid) => Some(skia::Shader::SolidColor(color(*solid))),
        Paint::Gradient(gradient) => {
            let stops =
                gradient.stops.iter().map(|stop| skia::GradientStop::new(stop.offset, color(stop.color)));
            let spread = match gradient.spread {
                Spread::Pad => skia::SpreadMode::Pad,
                Spread::Repeat => skia::SpreadMode::Repeat,
                Spread::Reflect => skia::SpreadMode::Reflect,
            };
            let transform = matrix(gradient.transform);
            match gradient.shape {
                GradientShape::Linear { from, to } => {
                    skia::LinearGradient::new(point(from), point(to), stops.collect(), spread, transform)
                }
                GradientShape::Radial { focus, center, radius } => skia::RadialGradient::new(
                    point(focus),
                    0.0,
                    point(center),
                    radius,
                    stops.collect(),
                    spread,
                    transform,
                ),
            }
        }
    };
    skia::Paint { shader: shader.unwrap(), ..Default::default() }
}

fn stroked(path: &Path, stroke: &Stroke, precision: f32) -> Option<skia::Path> {
    let mut path = outline(path)?;
    if let Some(dash) = skia::StrokeDash::new(stroke.dashes.clone(), stroke.dash_offset) {
        path = path.dash(&dash, precision)?;
    }
    let line_cap = match stroke.cap {
        LineCap::Butt => skia::LineCap::Butt,
        LineCap::Round => skia::LineCap::Round,
        LineCap::Square => skia::LineCap::Square,
    };
    let line_join = match stroke.join {
        LineJoin::Miter => skia::LineJoin::Miter,
        LineJoin::Round => skia::LineJoin::Round,
        LineJoin::Bevel => skia::LineJoin::Bevel,
    };
    let Stroke { width, miter_limit, .. } = *stroke;
    path.stroke(&skia::Stroke { width, miter_limit, line_cap, line_join, dash: None }, precision)
}

fn outline(path: &Path) -> Option<skia::Path> {
    let add = |mut builder: skia::PathBuilder, segment: &Segment| {
        match *segment {
            Segment::Close => builder.close(),
            Segment::Cubic(a, b, c) => builder.cubic_to(a.x, a.y, b.x, b.y, c.x, c.y),
            Segment::Quad(a, b) => builder.quad_to(a.x, a.y, b.x, b.y),
            Segment::Line(a) => builder.line_to(a.x, a.y),
            Segment::Move(a) => builder.move_to(a.x, a.y),
        }
        builder
    };
    path.segments.iter().fold(skia::PathBuilder::new(), add).finish()
}

fn fill_rule(rule: FillRule) -> skia::FillRule {
    if rule == FillRule::EvenOdd { skia::FillRule::EvenOdd } else { skia::FillRule::Winding }
}

fn matrix(Transform([sx, ky, kx, sy, tx, ty]): Transform) -> skia::Transform {
    skia::Transform { sx, kx, ky, sy, tx, ty }
}
