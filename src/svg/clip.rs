//! Clip paths, which SVG builds of several shapes and the drawing model takes one at a time.

use usvg::Node;

use super::paint;
use super::part::{Effects, Ink, Mask, Part, Role};
use crate::draw::{Color, Frame, MaskKind, Path, Rect, Transform};

/// `parts`, cut to `clip`. A clip that is a box around all the `page` is left off, so that art can bleed.
pub(super) fn clipped(
    mut parts: Vec<Part>,
    clip: &usvg::ClipPath,
    to_page: Transform,
    page: Rect,
) -> Vec<Part> {
    let mut outlines = Vec::new();
    let mut shapes = Vec::new();
    collect(clip.root(), paint::transform(clip.transform()).then(to_page), &mut outlines, &mut shapes);
    let effects = match &outlines[..] {
        [] if shapes.is_empty() => return Vec::new(),
        [(_, true)] if shapes.is_empty() && outlines[0].0.bounds().is_some_and(|area| covers(area, page)) => {
            Effects::default()
        }
        [(only, _)] if shapes.is_empty() => Effects { clip: Some(only.clone()), ..Effects::default() },
        _ => {
            shapes.extend(outlines.into_iter().map(|(outline, _)| solid(outline)));
            Effects {
                mask: Some(Mask { parts: shapes, kind: MaskKind::Alpha, is_linear: false }),
                ..Effects::default()
            }
        }
    };
    parts = Part::grouped(parts, Effects { is_isolated: true, ..effects });
    match clip.clip_path() {
        Some(next) => clipped(parts, next, to_page, page),
        None => parts,
    }
}

fn covers(area: Rect, page: Rect) -> bool {
    let page = page.inset(0.01);
    area.x <= page.x && area.y <= page.y && area.right() >= page.right() && area.bottom() >= page.bottom()
}

fn solid(outline: Path) -> Part {
    let mut frame = Frame::new();
    frame.fill(outline, Color::WHITE);
    Part::leaf(Ink::Frame(frame), Vec::new(), Role::Ornament)
}

/// Adds each outline in `group` and whether it is an upright box, or as a shape if it has a clip itself.
fn collect(
    group: &usvg::Group,
    to_page: Transform,
    outlines: &mut Vec<(Path, bool)>,
    shapes: &mut Vec<Part>,
) {
    for child in group.children() {
        match child {
            Node::Path(path) if path.is_visible() => {
                let Some(fill) = path.fill() else { continue };
                let bounds = path.data().bounds();
                let is_corner = |point: &usvg::tiny_skia_path::Point| {
                    [bounds.left(), bounds.right()].contains(&point.x)
                        && [bounds.top(), bounds.bottom()].contains(&point.y)
                };
                let points = path.data().points();
                let is_box = (4..=5).contains(&points.len())
                    && points.iter().all(is_corner)
                    && to_page.0[1..3] == [0.0; 2];
                outlines.push((paint::path(path.data(), fill.rule()).transformed(to_page), is_box));
            }
            Node::Text(text) => collect(text.flattened(), to_page, outlines, shapes),
            Node::Group(inner) => {
                let to_page = paint::transform(inner.transform()).then(to_page);
                let Some(clip) = inner.clip_path() else {
                    collect(inner, to_page, outlines, shapes);
                    continue;
                };
                let mut own_outlines = Vec::new();
                let mut own = Vec::new();
                collect(inner, to_page, &mut own_outlines, &mut own);
                own.extend(own_outlines.into_iter().map(|(outline, _)| solid(outline)));
                shapes.extend(clipped(own, clip, to_page, Rect::new(f32::MIN, f32::MIN, 0.0, 0.0)));
            }
            _ => {}
        }
    }
}
