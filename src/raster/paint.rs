//! Drawing a frame with tiny-skia.

use std::ops::Range;

use tiny_skia::{
    FillRule, FilterQuality, LineJoin, Paint, PathBuilder, Pattern, Pixmap, PixmapMut, SpreadMode, Stroke,
};

use crate::frame::{Bitmap, Color, Content, Frame, Path, Rect, Segment, Transform};

/// A frame turned into filled outlines in pixels, so that it can be painted a band at a time.
pub(super) struct Painter {
    shapes: Vec<Shape>,
}

struct Shape {
    outline: tiny_skia::Path,
    ink: Ink,
}

enum Ink {
    Solid(Color),
    /// The pixels, and their transform to the page.
    Picture(Pixmap, tiny_skia::Transform),
}

impl Painter {
    pub(super) fn new(frame: &Frame, to_pixels: Transform) -> Self {
        let mut painter = Self { shapes: Vec::new() };
        for item in &frame.items {
            let transform = item.transform.then(to_pixels);
            match &item.content {
                Content::Fill { path, paint, .. } => painter.add(outline(path), transform, solid(paint)),
                Content::Stroke { path, paint, stroke } => {
                    painter.add(stroked(path, stroke.width, transform), transform, solid(paint));
                }
                Content::Text(run) => {
                    for glyph in &run.glyphs {
                        let transform = run.place(glyph).then(transform);
                        run.font.with_outline(glyph.id, |path| {
                            painter.add(outline(path), transform, solid(&run.paint));
                            if run.embolden > 0.0 {
                                let rim = stroked(path, run.embolden / run.size, transform);
                                painter.add(rim, transform, solid(&run.paint));
                            }
                        });
                    }
                }
                Content::Group(_) => todo!("groups"),
                Content::Image(image) => {
                    if let Some(ink) = picture_ink(&image.source().bitmap().unwrap(), transform) {
                        painter.add(outline(&Path::rect(Rect::new(0.0, 0.0, 1.0, 1.0))), transform, ink);
                    }
                }
            }
        }
        painter
    }

    fn add(&mut self, outline: Option<tiny_skia::Path>, transform: Transform, ink: Ink) {
        // tiny-skia panics on huge coordinates, which only a damaged font can hold.
        const FAR: f32 = 1e6;
        let sane = |outline: &tiny_skia::Path| {
            let bounds = outline.bounds();
            [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].iter().all(|edge| edge.abs() < FAR)
        };
        if let Some(outline) = outline.and_then(|outline| outline.transform(convert(transform))).filter(sane)
        {
            self.shapes.push(Shape { outline, ink });
        }
    }

    /// Paints the part whose top left pixel is (`left`, `top`).
    pub(super) fn paint(&self, pixmap: &mut PixmapMut, left: i32, top: i32) {
        let rows: Range<f32> = top as f32..(top + pixmap.height() as i32) as f32;
        let shift = tiny_skia::Transform::from_translate(-left as f32, -top as f32);
        for Shape { outline, ink } in &self.shapes {
            if outline.bounds().bottom() <= rows.start || outline.bounds().top() >= rows.end {
                continue;
            }
            let mut paint = Paint::default();
            match ink {
                Ink::Solid(color) => paint.set_color_rgba8(color.red, color.green, color.blue, 255),
                Ink::Picture(pixels, place) => {
                    paint.shader =
                        Pattern::new(pixels.as_ref(), SpreadMode::Pad, FilterQuality::Bilinear, 1.0, *place);
                }
            }
            pixmap.fill_path(outline, &paint, FillRule::Winding, shift, None);
        }
    }
}

fn solid(paint: &crate::frame::Paint) -> Ink {
    let crate::frame::Paint::Solid(color) = paint else { todo!("gradients") };
    Ink::Solid(*color)
}

fn convert(Transform([a, b, c, d, e, f]): Transform) -> tiny_skia::Transform {
    tiny_skia::Transform::from_row(a, b, c, d, e, f)
}

/// How many pixels one unit covers, across and down.
fn magnification(Transform([a, b, c, d, ..]): Transform) -> (f32, f32) {
    ((a * a + b * b).sqrt(), (c * c + d * d).sqrt())
}

fn outline(path: &Path) -> Option<tiny_skia::Path> {
    let mut builder = PathBuilder::new();
    for &segment in &path.segments {
        match segment {
            Segment::Move(to) => builder.move_to(to.x, to.y),
            Segment::Line(to) => builder.line_to(to.x, to.y),
            Segment::Quad(a, to) => builder.quad_to(a.x, a.y, to.x, to.y),
            Segment::Cubic(a, b, to) => builder.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => builder.close(),
        }
    }
    builder.finish()
}

fn stroked(path: &Path, width: f32, transform: Transform) -> Option<tiny_skia::Path> {
    let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
    outline(&without_cubics(path))?.stroke(&stroke, magnification(transform).0)
}

/// tiny-skia strokes cubics with the platform's trigonometry, so each becomes two quadratics first.
fn without_cubics(path: &Path) -> Path {
    let (mut segments, mut pen) = (Vec::new(), crate::frame::Point::ZERO);
    for &segment in &path.segments {
        if let Segment::Cubic(a, b, to) = segment {
            let (first, second) = (pen * 0.25 + a * 0.75, to * 0.25 + b * 0.75);
            segments.extend([Segment::Quad(first, (first + second) * 0.5), Segment::Quad(second, to)]);
        } else {
            segments.push(segment);
        }
        if let Segment::Move(to) | Segment::Line(to) | Segment::Quad(_, to) | Segment::Cubic(_, _, to) =
            segment
        {
            pen = to;
        }
    }
    Path { segments }
}

/// A picture's premultiplied pixels, averaged down to the size shown: tiny-skia has no mipmaps.
fn picture_ink(picture: &Bitmap, transform: Transform) -> Option<Ink> {
    let mut rgba = picture.rgba.clone();
    for [red, green, blue, alpha] in rgba.as_chunks_mut::<4>().0.iter_mut().filter(|pixel| pixel[3] < 255) {
        for channel in [red, green, blue] {
            *channel = ((u32::from(*channel) * u32::from(*alpha) + 127) / 255) as u8;
        }
    }
    let mut image = image::RgbaImage::from_raw(picture.width, picture.height, rgba)?;
    let (across, down) = magnification(transform);
    let (width, height) =
        ((across.round() as u32).clamp(1, picture.width), (down.round() as u32).clamp(1, picture.height));
    if (width, height) != image.dimensions() {
        image = image::imageops::resize(&image, width, height, image::imageops::FilterType::Triangle);
    }
    let pixmap = Pixmap::from_vec(image.into_raw(), tiny_skia::IntSize::from_wh(width, height)?)?;
    Some(Ink::Picture(
        pixmap,
        convert(Transform::scale_xy(1.0 / width as f32, 1.0 / height as f32).then(transform)),
    ))
}
