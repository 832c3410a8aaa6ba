//! Seeded drawings that use the whole model.

use std::sync::Arc;

use super::reference::BLEND_MODES;
use crate::base::random::{Key, Stream};
use crate::frame::{
    Bitmap, BlendMode, Clip, Color, Content, Document, FillRule, Frame, Gradient, GradientShape, Group,
    Image, LineCap, LineJoin, Mask, MaskKind, Overlay, Paint, Path, Placed, Point, Rect, Segment, Size,
    Spread, Stamps, Stop, Stroke, Tiling, Transform,
};
use crate::text::{Align, Typesetter, Weight};

pub(super) const PAGE: Size = Size::new(160.0, 120.0);

/// A document with `frame` on its one page.
pub(super) fn local(size: Size, frame: Frame) -> Document<'static> {
    Document::new(size, 1, Stamps::default(), move |_, page| {
        page.overlay.push(Overlay::Local(frame.clone()));
        Ok(())
    })
}

pub(super) fn words(text: &str, size: f32) -> Frame {
    let mut frame = Frame::new();
    let line = Typesetter::new().line(text, Weight::Bold).unwrap();
    line.draw_middle(&mut frame, Point::ZERO, Align::Center, size, Color::BLACK);
    frame
}

pub(super) struct Scenes {
    stream: Stream,
    /// Whether some numbers are huge, tiny or zero.
    is_extreme: bool,
    text: Frame,
}

impl Scenes {
    pub(super) fn new(seed: u64, is_extreme: bool) -> Self {
        Self { stream: Key::new(1, "scenes").stream(seed), is_extreme, text: words("Ag48", 22.0) }
    }

    /// A page with a backdrop, details, local frames and a stamp between them. The stamps lie on
    /// whole points, so that none is moved at a multiple of 72 dpi.
    pub(super) fn document(&mut self) -> Document<'static> {
        let mut stamps = Stamps::default();
        let [backdrop, detail, between] = [(); 3].map(|()| {
            let at = self.point() * 0.25;
            Placed { stamp: stamps.add(self.frame(2, false)), at: Point::new(at.x.round(), at.y.round()) }
        });
        let locals = [(); 2].map(|()| Overlay::Local(self.frame(2, true)));
        let has_overlay = self.below(4) > 0;
        Document::new(PAGE, 1, stamps, move |_, page| {
            page.backdrop.push(backdrop);
            page.details.push(detail);
            if has_overlay {
                page.overlay = vec![locals[0].clone(), Overlay::Stamp(between), locals[1].clone()];
            }
            Ok(())
        })
    }

    fn below(&mut self, bound: usize) -> usize {
        (self.stream.word() % bound as u64) as usize
    }

    fn one_of<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    fn share(&mut self) -> f32 {
        self.below(1_001) as f32 / 1_000.0
    }

    fn number(&mut self, least: f32, most: f32) -> f32 {
        if self.is_extreme && self.below(8) == 0 {
            let size = self.one_of(&[0.0, 1e-38, 1e-12, 1e-4, 1e3, 4e4, 1e6, 1e6, 1e12, 3e38]);
            return if least < 0.0 { size * self.one_of(&[-1.0, 1.0]) } else { size };
        }
        least + self.share() * (most - least)
    }

    fn point(&mut self) -> Point {
        Point::new(self.number(-20.0, PAGE.width), self.number(-20.0, PAGE.height))
    }

    fn color(&mut self) -> Color {
        let [red, green, blue, alpha, ..] = self.stream.word().to_le_bytes();
        Color::rgb(red, green, blue).with_alpha(self.one_of(&[255, alpha]))
    }

    fn transform(&mut self) -> Transform {
        let size = Transform::scale_xy(self.number(0.7, 1.4), self.number(0.7, 1.4));
        let turn = self.one_of(&[0.0, 0.0, 0.0, 17.0, -40.0]);
        size.then(Transform::rotate(turn))
            .then(Transform::translate(self.number(-9.0, 9.0), self.number(-9.0, 9.0)))
    }

    fn path(&mut self) -> Path {
        let mut segments = Vec::new();
        for _ in 0..1 + self.below(2) {
            segments.push(Segment::Move(self.point()));
            for _ in 0..2 + self.below(2) {
                let [a, b, to] = [(); 3].map(|()| self.point());
                segments.push(self.one_of(&[
                    Segment::Line(to),
                    Segment::Quad(a, to),
                    Segment::Cubic(a, b, to),
                ]));
            }
            if self.below(2) == 0 {
                segments.push(Segment::Close);
            }
        }
        Path { segments }
    }

    fn paint(&mut self) -> Paint {
        let from = self.point();
        let radius = self.number(30.0, 90.0);
        let toward = Transform::rotate(self.share() * 360.0).apply(Point::new(radius, 0.0));
        let shape = match self.below(6) {
            0 => GradientShape::Linear { from, to: from + toward },
            1 => GradientShape::Linear {
                from,
                to: from + self.one_of(&[Point::new(0.0, radius), Point::new(-radius, 0.0)]),
            },
            2 => GradientShape::Radial {
                focus: from + toward * self.one_of(&[0.0, 0.6]),
                center: from,
                radius,
            },
            _ => return self.color().into(),
        };
        let offsets = self.one_of(&[&[0.0, 1.0][..], &[0.0, 0.3, 1.0], &[0.0, 0.5, 0.5, 1.0]]);
        let stops = offsets.iter().map(|&offset| Stop { offset, color: self.color() }).collect();
        let spread = self.one_of(&[Spread::Pad, Spread::Repeat, Spread::Reflect]);
        Paint::Gradient(Arc::new(Gradient { shape, stops, spread, transform: self.transform() }))
    }

    fn stroke(&mut self) -> Stroke {
        let stroke = Stroke::new(self.number(1.0, 7.0).max(1e-38))
            .cap(self.one_of(&[LineCap::Butt, LineCap::Round, LineCap::Square]))
            .join(self.one_of(&[LineJoin::Miter, LineJoin::Round, LineJoin::Bevel]))
            .miter_limit(self.number(1.0, 6.0).max(1.0));
        if self.below(2) == 0 {
            return stroke;
        }
        stroke.dashes(&[self.number(0.0, 20.0), self.number(3.0, 15.0).max(1e-38)], self.share() * 9.0)
    }

    /// Its colours change evenly, so that the place of each shows.
    fn image(&mut self) -> Image {
        let (width, height) = self.one_of(&[(1, 1), (3, 2), (50, 60), (200, 150)]);
        let [corner, right, bottom] = [(); 3].map(|()| self.color());
        let pixel = |index: u32| {
            let color = corner.mix(right, (index % width) as f32 / width as f32);
            let color = color.mix(bottom, (index / width) as f32 / height as f32);
            [color.red, color.green, color.blue, color.alpha]
        };
        Bitmap { width, height, rgba: (0..width * height).flat_map(pixel).collect() }.into()
    }

    fn group(&mut self, depth: u32, may_blend: bool) -> Group {
        let mut group = Group::new(self.frame(depth - 1, true));
        if self.below(2) == 0 {
            group.clip =
                Some(Clip { path: self.path(), rule: self.one_of(&[FillRule::NonZero, FillRule::EvenOdd]) });
        }
        if self.below(3) == 0 {
            let kind = self.one_of(&[MaskKind::Alpha, MaskKind::Luminance]);
            group.mask = Some(Mask { frame: self.frame(depth - 1, true), kind });
        }
        group.opacity = self.one_of(&[1.0, 1.0, 0.6]);
        let (blend, _) = self.one_of(&BLEND_MODES);
        group.blend = if may_blend { self.one_of(&[BlendMode::Normal, blend]) } else { BlendMode::Normal };
        group
    }

    /// Some cells are larger than the area.
    fn tiling(&mut self, depth: u32) -> Tiling {
        let [width, height] = [(); 2].map(|()| self.number(20.0, 150.0).max(1e-6));
        let area =
            Rect::at(self.point() * 0.5, Size::new(self.number(40.0, 120.0), self.number(40.0, 120.0)));
        Tiling { frame: self.frame(depth - 1, false), cell: Size::new(width, height), area }
    }

    fn frame(&mut self, depth: u32, may_blend: bool) -> Frame {
        let mut frame = Frame::new();
        for _ in 0..1 + self.below(3) {
            let at = self.point();
            let mut place = Transform::IDENTITY;
            let content = match self.below(if depth > 0 { 7 } else { 4 }) {
                0 => Content::Fill {
                    path: self.path(),
                    paint: self.paint(),
                    rule: self.one_of(&[FillRule::NonZero, FillRule::EvenOdd]),
                },
                1 => Content::Stroke { path: self.path(), paint: self.paint(), stroke: self.stroke() },
                2 => {
                    let Content::Text(mut run) = self.text.items[0].content.clone() else { unreachable!() };
                    run.paint = self.paint();
                    run.embolden = self.one_of(&[0.0, 0.0, 1.0]);
                    place = Transform::translate(at.x, at.y);
                    Content::Text(run)
                }
                3 => {
                    let size = Transform::scale_xy(self.number(30.0, 100.0), self.number(30.0, 100.0));
                    place = size.then(Transform::translate(at.x / 2.0, at.y / 2.0));
                    Content::Image(self.image())
                }
                4 => Content::Tiling(Box::new(self.tiling(depth))),
                _ => Content::Group(Box::new(self.group(depth, may_blend))),
            };
            frame.push(place.then(self.transform()), content);
        }
        frame
    }
}
