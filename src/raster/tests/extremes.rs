//! Input that is finite, but far from what a page needs.

use std::sync::Arc;

use image::RgbaImage;

use super::reference::decode;
use super::scenes::{PAGE, Scenes, local};
use crate::frame::{
    Bitmap, Color, Content, Document, Frame, Gradient, GradientShape, Group, LineCap, Paint, Path, Point,
    Rect, Segment, Size, Spread, Stamps, Stop, Stroke, Tiling, Transform,
};
use crate::raster::{Background, Dpi, Renderer};

const FAR: f32 = 1e6;
/// 100 pixels each way at 1200 dpi.
const SMALL: Size = Size::new(6.0, 6.0);

fn pixels(document: &Document, dpi: u32) -> RgbaImage {
    decode(&Renderer::new(document, Dpi::new(dpi).unwrap(), Background::White).unwrap().png(0).unwrap())
}

/// The frame's picture, which must be the same as a local frame and as a stamp.
fn drawn(size: Size, dpi: u32, draw: impl Fn(&mut Frame)) -> RgbaImage {
    let mut frame = Frame::new();
    draw(&mut frame);
    let image = pixels(&local(size, frame.clone()), dpi);
    assert!(image == pixels(&Document::of_frames(size, [frame]), dpi));
    image
}

fn reds(image: &RgbaImage, places: &[(u32, u32)]) -> Vec<u8> {
    places.iter().map(|&place| image[place][0]).collect()
}

#[test]
fn no_finite_drawing_panics() {
    for seed in 0..300 {
        pixels(&Scenes::new(seed, true).document(), 72);
    }
}

#[test]
fn a_shape_from_far_off_the_page_covers_its_part_of_it() {
    let corners = [Point::new(-FAR, -FAR), Point::new(FAR, FAR), Point::new(-FAR, FAR)];
    let triangle = drawn(SMALL, 1200, |frame| frame.fill(Path::polygon(corners), Color::BLACK));
    assert_eq!(reds(&triangle, &[(48, 51), (51, 48), (0, 99), (99, 0)]), [0, 255, 0, 255]);

    let arch =
        Segment::Cubic(Point::new(-FAR, 4.0 - FAR), Point::new(FAR, 4.0 - FAR), Point::new(FAR, 3.0 * FAR));
    let arch = Path { segments: vec![Segment::Move(Point::new(-FAR, 3.0 * FAR)), arch] };
    let filled = drawn(SMALL, 1200, |frame| frame.fill(arch.clone(), Color::BLACK));
    assert_eq!(reds(&filled, &[(50, 47), (50, 52)]), [255, 0]);
    let stroked = drawn(SMALL, 1200, |frame| frame.stroke(arch.clone(), Color::BLACK, 1.0));
    assert_eq!(reds(&stroked, &[(50, 39), (50, 44), (50, 55), (50, 60)]), [255, 0, 0, 255]);
}

#[test]
fn a_stamp_shows_however_far_its_ink_is_from_its_origin() {
    for away in [500.0, FAR] {
        let mut frame = Frame::new();
        frame.fill(Path::rect(Rect::new(away, away, 10.0, 10.0)), Color::BLACK);
        let mut stamps = Stamps::default();
        let stamp = stamps.add(frame);
        let document = Document::new(PAGE, 1, stamps, |_, page| {
            page.add_detail(stamp, Point::new(20.0 - away, 20.0 - away));
            Ok(())
        });
        assert_eq!(reds(&pixels(&document, 72), &[(19, 25), (20, 20), (29, 29), (30, 25)]), [255, 0, 0, 255]);
    }
}

#[test]
fn dashes_keep_their_places_on_a_long_path_and_become_a_tone_when_too_fine() {
    let line = Path::line(Point::new(-FAR, 3.0), Point::new(FAR, 3.0));
    let dashed =
        |stroke: Stroke| drawn(SMALL, 1200, |frame| frame.stroke(line.clone(), Color::BLACK, stroke.clone()));
    let coarse = dashed(Stroke::new(2.0).dashes(&[1.0], 0.0));
    assert_eq!(reds(&coarse, &[(2, 50), (14, 50), (19, 50), (31, 50), (36, 50)]), [0, 0, 255, 255, 0]);
    assert_eq!(dashed(Stroke::new(2.0).dashes(&[1e-6, 3e-6], 0.0))[(50, 50)][0], 191);
    assert_eq!(dashed(Stroke::new(2.0).dashes(&[1e-6, 3e-6], 0.0).cap(LineCap::Round))[(50, 50)][0], 0);
}

#[test]
fn a_gradient_with_no_size_has_its_last_colour_and_a_flattened_item_has_no_ink() {
    let square = Path::rect(Rect::new(0.0, 0.0, 6.0, 6.0));
    let at = Point::new(1.0, 1.0);
    for (shape, transform) in [
        (GradientShape::Linear { from: at, to: at }, Transform::IDENTITY),
        (GradientShape::Radial { focus: at, center: at, radius: 0.0 }, Transform::IDENTITY),
        (GradientShape::Radial { focus: at, center: at, radius: 9.0 }, Transform::scale(0.0)),
    ] {
        let stops =
            vec![Stop { offset: 0.0, color: Color::BLACK }, Stop { offset: 1.0, color: Color::grey(70) }];
        let paint = Paint::Gradient(Arc::new(Gradient { shape, stops, spread: Spread::Repeat, transform }));
        assert_eq!(drawn(SMALL, 72, |frame| frame.fill(square.clone(), paint.clone()))[(3, 3)][0], 70);
    }
    let stroke = Content::Stroke { path: square, paint: Color::BLACK.into(), stroke: Stroke::new(9.0) };
    let flattened =
        drawn(SMALL, 72, |frame| frame.push(Transform([1.0, 1.0, 1.0, 1.0, 0.0, 0.0]), stroke.clone()));
    assert!(flattened.iter().all(|&level| level == 255));
}

#[test]
fn groups_nest_deeply_on_the_widest_page() {
    let size = Size::new(1920.0, 1.2);
    let mut frame = Frame::new();
    frame.fill(Path::rect(Rect::at(Point::ZERO, size)), Color::BLACK);
    for depth in 0..64 {
        let group =
            Group { opacity: if depth == 30 { 0.6 } else { 1.0 }, ..Group::new(std::mem::take(&mut frame)) };
        frame.push(Transform::IDENTITY, Content::Group(Box::new(group)));
    }
    let image = pixels(&local(size, frame), 1200);
    assert!(image.width() == 32_000 && image.pixels().all(|pixel| pixel[0] == 102));
}

#[test]
fn an_image_may_be_enlarged_or_shrunk_enormously() {
    let stripes = |width: u32| {
        let rgba = (0..width).flat_map(|x| [if x < width / 2 { 0 } else { 200 }, 0, 0, 255]).collect();
        crate::frame::Image::from(Bitmap { width, height: 1, rgba })
    };
    let enlarged =
        drawn(SMALL, 1200, |frame| frame.image(stripes(2), Rect::new(-FAR, -FAR, 2.0 * FAR, 2.0 * FAR)));
    assert!(enlarged.pixels().all(|pixel| pixel[0].abs_diff(100) <= 1));
    let shrunk = drawn(SMALL, 72, |frame| frame.image(stripes(60_000), Rect::new(2.0, 2.0, 1.0, 1.0)));
    assert_eq!(reds(&shrunk, &[(1, 2), (2, 2), (3, 2)]), [255, 100, 255]);
}

#[test]
fn a_tiling_of_tiny_cells_is_a_tone_and_one_of_huge_cells_is_sharp() {
    let tiled = |side: f32| {
        let mut cell = Frame::new();
        cell.fill(Path::rect(Rect::new(0.0, 0.0, side / 2.0, side)), Color::BLACK);
        let tiling =
            Tiling { frame: cell, cell: Size::new(side, side), area: Rect::new(-9.0, -9.0, 18.0, 18.0) };
        drawn(SMALL, 1200, |frame| {
            frame.push(Transform::translate(3.0, 3.0), Content::Tiling(Box::new(tiling.clone())))
        })
    };
    assert!(tiled(1e-6).pixels().all(|pixel| pixel[0].abs_diff(128) <= 1));
    assert_eq!(reds(&tiled(FAR), &[(48, 9), (51, 9), (48, 90), (51, 90)]), [255, 0, 255, 0]);
}
