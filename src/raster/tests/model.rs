//! Every kind of ink, on every route, against plain tiny-skia.

use image::RgbaImage;

use super::reference::{self, BLEND_MODES, decode};
use super::scenes::{PAGE, Scenes, local, words};
use crate::base::simd::Simd;
use crate::frame::{
    Bitmap, Clip, Color, Content, Document, FillRule, Frame, Group, Path, Point, Rect, Transform,
};
use crate::picture::resample::premultiply;
use crate::raster::{Background, Dpi, Renderer};

/// What rounding may add up to over several layers.
const LEVELS: u8 = 6;

/// Our pixels and the reference's, both premultiplied. Every instruction set must give the same file.
fn both(document: &Document, dpi: u32, background: Background) -> [RgbaImage; 2] {
    let png = |simd| {
        Renderer::with_simd(document, Dpi::new(dpi).unwrap(), background, simd).unwrap().png(0).unwrap()
    };
    let files: Vec<Vec<u8>> = Simd::available().map(png).collect();
    assert!(files.iter().all(|file| *file == files[0]));
    let mut ours = decode(&files[0]);
    for pixel in ours.pixels_mut() {
        pixel.0 = premultiply(pixel.0);
    }
    let ground =
        if background == Background::White { tiny_skia::Color::WHITE } else { tiny_skia::Color::TRANSPARENT };
    [ours, reference::page(document, 0, dpi as f32 / 72.0, ground)]
}

/// How many pixels of `image` are further than [`LEVELS`] from all that `other` has within one pixel.
/// So an edge may move by a fraction of a pixel, but no colour or shape may be wrong.
fn strays(image: &RgbaImage, other: &RgbaImage) -> usize {
    let is_stray = |&(x, y, pixel): &(u32, u32, &image::Rgba<u8>)| {
        (0..4).any(|channel| {
            let near = (0..9).filter_map(|at| {
                other.get_pixel_checked((x + at % 3).checked_sub(1)?, (y + at / 3).checked_sub(1)?)
            });
            let levels = near.map(|near| near[channel]);
            levels.clone().all(|level| level.saturating_add(LEVELS) < pixel[channel])
                || levels.clone().all(|level| level.saturating_sub(LEVELS) > pixel[channel])
        })
    };
    image.enumerate_pixels().filter(|&(x, y, pixel)| *pixel != other[(x, y)]).filter(is_stray).count()
}

fn gaps<'a>([ours, plain]: &'a [RgbaImage; 2]) -> impl Iterator<Item = u8> + 'a {
    ours.iter().zip(plain.iter()).map(|(a, b)| a.abs_diff(*b))
}

#[test]
fn any_page_looks_as_plain_tiny_skia_draws_it_in_the_same_bytes_on_every_instruction_set() {
    for seed in 0..64 {
        // At 216 dpi a page has several bands.
        let dpi = [72, 144, 72, 216][seed as usize % 4];
        let background = if seed % 3 == 0 { Background::Transparent } else { Background::White };
        let images = both(&Scenes::new(seed, false).document(), dpi, background);
        let [ours, plain] = &images;
        let mean = gaps(&images).map(f64::from).sum::<f64>() / ours.len() as f64;
        let strays = strays(ours, plain).max(strays(plain, ours));
        let share = strays as f64 / ours.pixels().len() as f64;
        assert!(mean < 0.5 && share < 0.001, "seed {seed}: off by {mean} on average, and {share} astray");
    }
}

#[test]
fn each_blend_mode_is_within_two_levels_of_tiny_skia() {
    let stripes = |across: bool| {
        let mut frame = Frame::new();
        for (index, level) in [0u8, 1, 60, 128, 200, 254, 255].into_iter().cycle().take(21).enumerate() {
            let color = Color::rgb(level, !level, 90).with_alpha([255, 128, 0][index / 7]);
            let at = 2.0 * index as f32;
            frame.fill(
                Path::rect(if across {
                    Rect::new(0.0, at, 42.0, 2.0)
                } else {
                    Rect::new(at, 0.0, 2.0, 42.0)
                }),
                color,
            );
        }
        frame
    };
    for (blend, _) in BLEND_MODES {
        let mut frame = stripes(true);
        frame.push(
            Transform::IDENTITY,
            Content::Group(Box::new(Group { blend, ..Group::new(stripes(false)) })),
        );
        for background in [Background::White, Background::Transparent] {
            let largest = gaps(&both(&local(PAGE, frame.clone()), 72, background)).max();
            assert!(largest <= Some(2), "{blend:?} on {background:?}: {largest:?}");
        }
    }
}

#[test]
fn a_cached_glyph_on_a_quarter_pixel_is_the_glyph_that_tiny_skia_draws() {
    let mut frame = Frame::new();
    for step in 0..16u8 {
        let mut letter = words("g", [16.0, 24.0][usize::from(step % 3 == 0)]);
        letter.items[0].transform =
            Transform::translate(f32::from(step % 4) * 30.25, 20.0 + f32::from(step / 4) * 25.25);
        frame.append(letter, Transform::IDENTITY);
    }
    let images = both(&local(PAGE, frame), 72, Background::White);
    // An edge on a sample's border may fall to either side.
    assert!(gaps(&images).filter(|&gap| gap > 2).count() < 60 && gaps(&images).all(|gap| gap <= 34));
}

#[test]
fn a_clipped_image_has_the_pixels_that_any_other_group_would() {
    let middle = Point::new(60.3, 50.6);
    let mut ring = Path::circle(middle, 40.0);
    ring.extend(Path::circle(middle, 15.0));
    for least_alpha in [255, 90] {
        let rgba =
            (0..900u32).flat_map(|at| [at as u8, (at / 4) as u8, 7, (at as u8).max(least_alpha)]).collect();
        let mut picture = Frame::new();
        picture.image(Bitmap { width: 30, height: 30, rgba }.into(), Rect::new(10.4, 5.2, 80.0, 100.0));
        // An item that leaves no ink keeps a group from the quick way.
        let mut padded = picture.clone();
        padded.fill(Path::circle(middle, 3.0), Color::BLACK.with_alpha(0));
        let [quick, plain] = [picture, padded].map(|content| {
            let mut frame = words("under", 90.0).transformed(Transform::translate(60.0, 50.0));
            let clip = Some(Clip { path: ring.clone(), rule: FillRule::EvenOdd });
            frame.push(Transform::IDENTITY, Content::Group(Box::new(Group { clip, ..Group::new(content) })));
            both(&local(PAGE, frame), 72, Background::White)
        });
        assert!(quick[0] == plain[0] && gaps(&quick).map(usize::from).sum::<usize>() < quick[0].len());
    }
}

#[test]
fn text_is_cut_by_a_box_only_where_it_reaches_past_it() {
    let text = words("W i", 40.0).transformed(Transform::translate(80.0, 60.0));
    let ink_within = |area: Rect| {
        let clip = Some(Clip { path: Path::rect(area), rule: FillRule::NonZero });
        let mut frame = Frame::new();
        frame.push(Transform::IDENTITY, Content::Group(Box::new(Group { clip, ..Group::new(text.clone()) })));
        let [ours, plain] = both(&local(PAGE, frame), 72, Background::White);
        assert_eq!(strays(&ours, &plain), 0);
        ours.pixels().filter(|pixel| pixel[0] < 128).count()
    };
    let whole = Rect::at(Point::ZERO, PAGE);
    let all = ink_within(whole);
    for part in [
        Rect { x: 70.0, ..whole },
        Rect { y: 60.0, ..whole },
        Rect { width: 70.0, ..whole },
        Rect { height: 60.0, ..whole },
    ] {
        assert!((1..all).contains(&ink_within(part)));
    }
}
