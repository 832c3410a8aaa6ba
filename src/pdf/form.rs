//! A frame as a Form XObject: its paths, text and pictures as drawing operators.

use pdf_writer::types::LineJoinStyle;
use pdf_writer::{Content as Stream, Filter, Name, Ref};

use super::file::{COMPACT, Part, after};
use super::resources::Resources;
use super::{rounded, text};
use crate::deflate;
use crate::frame::{Color, Content, Frame, Path, Point, Segment, Transform};

/// Shorter streams gain too little from compression to pay for choosing a code.
const WORTH_PACKING: usize = 1024;
/// Frames have y down, and PDF has y up.
const FLIP: Transform = Transform::scale_xy(1.0, -1.0);

pub(super) fn write(frame: &Frame, id: Ref, resources: &Resources, part: &mut Part) {
    let content = operators(frame, resources);
    let packed = (content.len() >= WORTH_PACKING).then(|| deflate::pack(&content));
    let mut form = part.next().form_xobject(id, packed.as_ref().unwrap_or(&content));
    if packed.is_some() {
        form.filter(Filter::FlateDecode);
    }
    // The box clips, so it leaves room for a viewer's anti-aliasing and hinting.
    let area = frame.bounds().unwrap_or_default().inset(-2.0);
    form.bbox(pdf_writer::Rect::new(
        area.x.floor(),
        -area.bottom().ceil(),
        area.right().ceil(),
        -area.y.floor(),
    ));
    form.pair(Name(b"Resources"), after(resources.dictionary, 1));
}

fn operators(frame: &Frame, resources: &Resources) -> Vec<u8> {
    let mut stream = Stream::with_settings(COMPACT);
    for item in &frame.items {
        let transform = match item.content {
            // An image's first row is at the top of its unit square.
            Content::Image(_) => Transform([1.0, 0.0, 0.0, -1.0, 0.0, 1.0]).then(item.transform),
            _ => item.transform,
        };
        stream.save_state().transform(transform.then(FLIP).0.map(|value| (value * 1e5).round() / 1e5));
        match &item.content {
            Content::Fill { path, paint, .. } => {
                set_color(&mut stream, solid(paint), Paint::Fill, resources.cmyk);
                trace(&mut stream, path).fill_nonzero();
            }
            Content::Stroke { path, paint, stroke } => {
                set_pen(&mut stream, solid(paint), stroke.width, resources.cmyk);
                trace(&mut stream, path).stroke();
            }
            Content::Text(run) => text::show(&mut stream, run, &resources.fonts, resources.cmyk),
            Content::Group(_) => todo!(),
            Content::Image(picture) => {
                stream.x_object(Name(resources.picture_name(picture).as_bytes()));
            }
        }
        stream.restore_state();
    }
    stream.finish().into_vec()
}

pub(super) fn solid(paint: &crate::frame::Paint) -> Color {
    let crate::frame::Paint::Solid(color) = paint else { todo!("gradients") };
    *color
}

fn trace<'a>(stream: &'a mut Stream, path: &Path) -> &'a mut Stream {
    let mut pen = Point::ZERO;
    for &segment in &path.segments {
        let mut through = |operator: &str, points: &[Point]| {
            stream
                .op(operator)
                .operands(points.iter().flat_map(|point| [rounded(point.x), rounded(point.y)]));
            points.last().copied()
        };
        let end = match segment {
            Segment::Move(to) => through("m", &[to]),
            Segment::Line(to) => through("l", &[to]),
            Segment::Quad(control, to) => {
                let toward = |end: Point| (end + control * 2.0) * (1.0 / 3.0);
                through("c", &[toward(pen), toward(to), to])
            }
            Segment::Cubic(first, second, to) => through("c", &[first, second, to]),
            Segment::Close => through("h", &[]),
        };
        pen = end.unwrap_or(pen);
    }
    stream
}

#[derive(Clone, Copy)]
pub(super) enum Paint {
    Fill,
    Stroke,
}

/// Greys print from the black plate alone: RGB black can print as all four inks.
pub(super) fn set_color(stream: &mut Stream, color: Color, paint: Paint, cmyk: bool) {
    let (operators, channels): (_, &[u8]) = if cmyk && (color.has_recipe() || !color.is_grey()) {
        (["k", "K"], &color.inks())
    } else if color.is_grey() {
        (["g", "G"], &[color.red])
    } else {
        (["rg", "RG"], &color.channels())
    };
    // Rounded up, so that viewers which truncate get the same level back as those which round.
    let share = |&level: &u8| (f32::from(level) / 255.0 * 1000.0).ceil() / 1000.0;
    stream.op(operators[paint as usize]).operands(channels.iter().map(share));
}

pub(super) fn set_pen(stream: &mut Stream, color: Color, width: f32, cmyk: bool) {
    set_color(stream, color, Paint::Stroke, cmyk);
    stream.set_line_width(rounded(width)).set_line_join(LineJoinStyle::RoundJoin);
}
