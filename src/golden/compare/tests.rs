//! The streaming comparison against a plain one, and the changes that image diffs tend to miss.

use std::io::Cursor;
use std::path::Path;

use image::{DynamicImage, ImageFormat, Rgba, RgbaImage};
use png::{BitDepth, ColorType};

use super::*;
use crate::base::random::{Key, Stream};
use crate::golden::tolerance::{Allowance, Threshold};

fn run(expected: &[u8], actual: &[u8], tolerance: &Tolerance) -> Result<(Comparison, Option<Vec<u8>>)> {
    let source = |name, bytes| Source { name: Path::new(name), bytes };
    compare(source("old", expected), source("new", actual), tolerance, true)
}

fn exact(expected: &[u8], actual: &[u8]) -> Comparison {
    run(expected, actual, &Tolerance::default()).unwrap().0
}

fn saved(image: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    image.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn raw_png(size: (u32, u32), data: &[u8], set_up: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>)) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0, size.1);
    set_up(&mut encoder);
    encoder.write_header().unwrap().write_image_data(data).unwrap();
    bytes
}

fn flat(width: u32, height: u32, pixel: [u8; 4]) -> Vec<u8> {
    saved(RgbaImage::from_pixel(width, height, Rgba(pixel)), ImageFormat::Png)
}

/// A PNG of any colour type and depth, with few levels and with rows that repeat.
fn random_png(stream: &mut Stream, (width, height): (u32, u32)) -> Vec<u8> {
    use {BitDepth::*, ColorType::*};
    let kinds = [(Indexed, Eight), (Indexed, Two), (Grayscale, One), (Grayscale, Four)].into_iter();
    let direct = [Grayscale, GrayscaleAlpha, Rgb, Rgba].map(|color| [(color, Eight), (color, Sixteen)]);
    let (color, depth) = kinds.chain(direct.into_iter().flatten()).nth(stream.below(12) as usize).unwrap();
    let stride = (width as usize * color.samples() * depth as usize).div_ceil(8);
    let mut row = vec![255; stride];
    let mut data = Vec::new();
    for _ in 0..height {
        if stream.below(2) == 0 {
            row[stream.below(stride as u64) as usize] = [0, 250, 254, 255][stream.below(4) as usize];
        }
        data.extend(&row);
    }
    raw_png((width, height), &data, |encoder| {
        encoder.set_color(color);
        encoder.set_depth(depth);
        if color == Indexed {
            let levels =
                (0..1 << depth as u8).map(|index: u32| (index * 255 / ((1 << depth as u8) - 1)) as u8);
            encoder.set_palette(levels.flat_map(|level| [level, 255, level]).collect::<Vec<u8>>());
            encoder.set_trns(vec![9]);
        }
    })
}

#[test]
fn the_streaming_comparison_agrees_with_a_plain_one() {
    for case in 0..1_500 {
        let stream = &mut Key::new(1, "test").stream(case);
        let size = (1 + stream.below(80) as u32, 1 + stream.below(12) as u32);
        let files = [random_png(stream, size), random_png(stream, size)];
        let mut draw = |bound| stream.below(bound) as u32;
        let threshold = [0, 1, 257, 1_300][draw(4) as usize];
        let ignored: Vec<Region> = (0..draw(3))
            .map(|_| Region { x: draw(60), y: draw(10), width: 1 + draw(40), height: 1 + draw(5) })
            .collect();

        let [old, new] = files.each_ref().map(|bytes| image::load_from_memory(bytes).unwrap().to_rgba16());
        let mut differing = Vec::new();
        let mut largest = 0;
        for (x, y, pixel) in old.enumerate_pixels() {
            if !ignored
                .iter()
                .any(|r| (r.x..r.x + r.width).contains(&x) && (r.y..r.y + r.height).contains(&y))
            {
                let distance =
                    (0..4).map(|channel| pixel[channel].abs_diff(new[(x, y)][channel])).max().unwrap();
                largest = largest.max(distance);
                differing.extend((distance > threshold).then_some((x, y)));
            }
        }
        let xs = || differing.iter().map(|point| point.0);
        let bounds = xs().min().map(|x| {
            let y = differing[0].1;
            let bottom = differing[differing.len() - 1].1;
            Region { x, y, width: xs().max().unwrap() + 1 - x, height: bottom + 1 - y }
        });

        let tolerance = Tolerance { threshold: Threshold(threshold), ignored, ..Tolerance::default() };
        let (found, picture) = run(&files[0], &files[1], &tolerance).unwrap();
        assert_eq!((found.pixels, found.largest, found.bounds), (differing.len() as u64, largest, bounds));
        assert_eq!(found.matches, differing.is_empty());
        let picture =
            picture.map(|bytes| image::load_from_memory(&bytes).unwrap().to_rgb8()).unwrap_or_default();
        let red = picture.enumerate_pixels().filter(|(_, _, pixel)| pixel.0 == [230, 0, 40]);
        assert_eq!(red.map(|(x, y, _)| (x, y)).collect::<Vec<_>>(), differing);
    }
}

#[test]
fn the_same_pixels_match_in_any_colour_type_or_lossless_format() {
    let levels = [0, 85, 170, 255];
    let image = DynamicImage::from(image::GrayImage::from_raw(4, 1, levels.to_vec()).unwrap());
    let png = ImageFormat::Png;
    let files = [
        saved(image.to_luma16(), png),
        saved(image.to_luma_alpha8(), png),
        saved(image.to_rgb8(), png),
        saved(image.to_rgba16(), png),
        saved(image.to_rgb8(), ImageFormat::Bmp),
        saved(image.to_rgb8(), ImageFormat::WebP),
        saved(image.to_rgba8(), ImageFormat::Gif),
        raw_png((4, 1), &[0b00_01_10_11], |encoder| encoder.set_depth(BitDepth::Two)),
        raw_png((4, 1), &[3, 2, 1, 0], |encoder| {
            encoder.set_color(ColorType::Indexed);
            encoder.set_palette([255, 170, 85, 0].map(|level| [level; 3]).concat());
        }),
    ];
    for (index, file) in files.iter().enumerate() {
        assert!(exact(&saved(image.clone(), png), file).matches, "file {index}");
    }
}

#[test]
fn an_interlaced_deep_png_is_read_at_full_depth() {
    // With one pixel, the interlaced data is the same and only the header changes.
    let deep = |low| raw_png((1, 1), &[7, low], |encoder| encoder.set_depth(BitDepth::Sixteen));
    let mut interlaced = deep(9);
    interlaced[28] = 1;
    let sum = crc32fast::hash(&interlaced[12..29]);
    interlaced[29..33].copy_from_slice(&sum.to_be_bytes());
    assert!(exact(&deep(9), &interlaced).matches);
    assert_eq!(
        exact(&deep(8), &interlaced).to_string(),
        "1 pixel differs by up to 0.004 of 255, within 1 x 1 at 0,0"
    );
}

#[test]
fn white_against_transparent_and_one_level_in_any_channel_fail() {
    let white = flat(9, 2, [255; 4]);
    for pixel in
        [[255, 255, 255, 0], [0; 4], [254, 255, 255, 255], [255, 255, 254, 255], [255, 255, 255, 254]]
    {
        let found = exact(&white, &flat(9, 2, pixel));
        assert_eq!((found.matches, found.pixels), (false, 18));
    }
}

#[test]
fn no_tolerance_excuses_a_change_of_size() {
    let tolerance = Tolerance {
        threshold: Threshold(u16::MAX),
        max_pixels: Allowance::Percent(100.0),
        ignored: vec![Region { x: 0, y: 0, width: u32::MAX, height: u32::MAX }],
    };
    for (width, height) in [(5, 6), (4, 7), (6, 4), (4, 5)] {
        let (found, picture) = run(&flat(4, 6, [9; 4]), &flat(width, height, [9; 4]), &tolerance).unwrap();
        assert!(!found.matches);
        assert_eq!(found.to_string(), format!("the size changed from 4 x 6 to {width} x {height}"));
        let picture = image::load_from_memory(&picture.unwrap()).unwrap().to_rgb8();
        assert_eq!(picture.dimensions(), (width.max(4), height.max(6)));
        assert_eq!(picture.pixels().next_back().unwrap().0, [255, 160, 0]);
    }
}

#[test]
fn a_png_cut_or_changed_anywhere_is_refused_even_against_itself() {
    let whole = random_png(&mut Key::new(2, "test").stream(0), (20, 9));
    for place in 0..whole.len() {
        let mut changed = whole.clone();
        changed[place] ^= 4;
        for bad in [&whole[..place], &changed] {
            assert!(run(&whole, bad, &Tolerance::default()).unwrap_err().message().starts_with("new is"));
            assert!(run(bad, bad, &Tolerance::default()).is_err());
        }
    }
}

#[test]
fn an_oversized_image_is_refused_from_its_header() {
    for (width, height) in [(20_000, 20_000), (2_000_000, 1)] {
        let mut bytes = Vec::new();
        drop(png::Encoder::new(&mut bytes, width, height).write_header());
        assert!(run(&bytes, &bytes, &Tolerance::default()).unwrap_err().message().contains("over the limit"));
    }
}

#[test]
fn an_animation_is_refused_as_its_later_frames_would_go_unseen() {
    let mut gif = Vec::new();
    let frames =
        [[0, 0, 0, 255], [255; 4]].map(|pixel| image::Frame::new(RgbaImage::from_pixel(2, 2, Rgba(pixel))));
    image::codecs::gif::GifEncoder::new(&mut gif).encode_frames(frames).unwrap();
    let apng = raw_png((1, 1), &[0], |encoder| encoder.set_animated(1, 0).unwrap());
    for file in [gif, apng] {
        assert!(run(&file, &file, &Tolerance::default()).unwrap_err().message().contains("animated"));
    }
}
