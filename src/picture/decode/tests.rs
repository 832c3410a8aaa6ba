//! Whole, quirky and damaged files, and colour profiles.

use image::codecs::jpeg::JpegEncoder;
use image::codecs::png::PngEncoder;
use image::codecs::webp::WebPEncoder;
use image::{ImageEncoder, ImageFormat, Luma, Rgb, Rgba};
use moxcms::{
    ColorProfile, DataColorSpace, LutMultidimensionalType, LutStore, LutWarehouse, Matrix3d, ProfileClass,
    ToneReprCurve,
};

use super::*;
use crate::base::error::Error;
use crate::base::random::Key;

const END: &[u8] = &[0xFF, 0xD9];
const SCAN: &[u8] = &[0xFF, 0xDA];

fn encoded(format: ImageFormat) -> Vec<u8> {
    let image = RgbImage::from_fn(64, 48, |x, y| Rgb([(x * 4) as u8, (y * x) as u8, 7]));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

/// Baseline, with restart markers and its own codes, and progressive.
fn jpegs() -> [Vec<u8>; 3] {
    [
        encoded(ImageFormat::Jpeg),
        include_bytes!("../../../tests/pictures/restarts.jpg").into(),
        include_bytes!("../../../tests/pictures/progressive.jpg").into(),
    ]
}

#[test]
fn a_jpeg_has_the_same_pixels_on_every_instruction_set() {
    for bytes in jpegs() {
        let file = Checked::new(&bytes, Path::new("a.jpg"), 1 << 20).unwrap();
        let expected = image::load_from_memory(&bytes).unwrap();
        assert!(Simd::available().all(|simd| file.jpeg_pixels(simd).unwrap() == expected));
    }
}

fn read(bytes: &[u8]) -> Result<DynamicImage> {
    decode_image(bytes, Path::new("a"), 10_000)
}

fn find(bytes: &[u8], marker: &[u8]) -> usize {
    bytes.windows(2).position(|pair| pair == marker).unwrap()
}

#[test]
fn every_format_opens_whole_and_is_refused_when_cut_short_or_too_large() {
    use ImageFormat::*;
    for format in [Png, Jpeg, Gif, WebP, Bmp] {
        let bytes = encoded(format);
        let name = Path::new("a");
        assert_eq!(decode_image(&bytes, name, 64 * 48).unwrap().width(), 64);
        let cut = decode_image(&bytes[..bytes.len() * 3 / 4], name, 64 * 48).unwrap_err();
        assert!(cut.message().contains("cut short"), "{format:?}: {cut}");
        assert!(decode_image(&bytes, name, 3_000).unwrap_err().message().contains("limit of 3,000"));
    }
}

#[test]
fn a_whole_jpeg_reads_the_same_however_it_ends() {
    let junk = b"Made by some camera, which leaves its buffer behind";
    for (kind, jpeg) in jpegs().iter().enumerate() {
        let expected = image::load_from_memory(jpeg).unwrap();
        let body = jpeg.strip_suffix(END).unwrap();
        let endings: [&[&[u8]]; 10] = [
            &[END],
            &[],
            &[&[0xFF]],
            &[&[0; 500]],
            &[b"\r\n"],
            &[junk],
            &[jpeg],
            &[END, junk, &jpeg[..900]],
            &[&[0, 0, 0, 0xFF, 0xFF], END],
            &[junk, END],
        ];
        for (index, ending) in endings.into_iter().enumerate() {
            assert!(read(&[body, &ending.concat()].concat()) == Ok(expected.clone()), "{kind}, {index}");
        }
        let (headers, scans) = jpeg.split_at(find(jpeg, SCAN));
        assert!(read(&[headers, junk, scans].concat()) == Ok(expected), "{kind}");
    }
}

#[test]
fn a_motion_jpeg_frame_needs_no_code_tables() {
    let jpeg = encoded(ImageFormat::Jpeg);
    let mut bare = [&jpeg[..find(&jpeg, &[0xFF, 0xC4])], &jpeg[find(&jpeg, SCAN)..]].concat();
    bare[6..10].copy_from_slice(b"AVI1");
    assert!(read(&bare).unwrap() == read(&jpeg).unwrap());
}

#[test]
fn a_jpeg_cut_short_anywhere_is_refused_even_with_an_end_marker() {
    for (kind, jpeg) in jpegs().iter().enumerate() {
        for length in find(jpeg, SCAN)..jpeg.len() - END.len() {
            for ending in [&[], END] {
                assert!(read(&[&jpeg[..length], ending].concat()).is_err(), "{kind}, {length}");
            }
        }
    }
}

#[test]
fn a_jpeg_that_ends_in_zeros_for_its_missing_part_is_refused() {
    for (kind, jpeg) in jpegs().iter().enumerate() {
        for length in (find(jpeg, SCAN)..jpeg.len() - 60).step_by(7) {
            let mut stopped = jpeg[..length].to_vec();
            stopped.resize(jpeg.len(), 0);
            assert!(read(&stopped).is_err(), "{kind}, {length}");
        }
    }
}

/// JPEG has no checksum, so damage that happens to leave the right number of blocks is not seen.
#[test]
fn nearly_every_jpeg_with_bytes_zeroed_or_lost_is_refused() {
    for (kind, jpeg) in jpegs().iter().enumerate() {
        let starts = find(jpeg, SCAN) + 14..jpeg.len() - 102;
        for (filling, most_percent) in [(&[0; 100][..], 3), (&[], 10)] {
            let is_read = |&at: &usize| read(&[&jpeg[..at], filling, &jpeg[at + 100..]].concat()).is_ok();
            let missed = starts.clone().filter(is_read).count();
            assert!(
                missed * 100 <= starts.len() * most_percent,
                "{kind}, {}: {missed} of {}",
                filling.len(),
                starts.len()
            );
        }
    }
}

#[test]
fn a_jpeg_with_any_bytes_changed_is_read_or_refused_with_a_way_out() {
    for jpeg in jpegs() {
        for round in 0..500 {
            let error = read(&scrambled(&jpeg, round)).err();
            assert!(error.is_none_or(|error| error.hint().is_some()));
        }
    }
}

fn scrambled(bytes: &[u8], round: u64) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let mut stream = Key::new(1, "damage").stream(round);
    for _ in 0..3 {
        let at = stream.below(bytes.len() as u64) as usize;
        bytes[at] = [0, 1, 255, stream.word() as u8][stream.below(4) as usize];
    }
    bytes
}

fn tagged(image: impl Into<DynamicImage>, format: ImageFormat, profile: &[u8]) -> Vec<u8> {
    fn write(image: DynamicImage, mut encoder: impl ImageEncoder, profile: &[u8]) {
        encoder.set_icc_profile(profile.to_vec()).unwrap();
        image.write_with_encoder(encoder).unwrap();
    }
    let mut bytes = Vec::new();
    match format {
        ImageFormat::Jpeg => write(image.into(), JpegEncoder::new_with_quality(&mut bytes, 100), profile),
        ImageFormat::WebP => write(image.into(), WebPEncoder::new_lossless(&mut bytes), profile),
        _ => write(image.into(), PngEncoder::new(&mut bytes), profile),
    }
    bytes
}

fn for_print(bytes: &[u8]) -> Decoded {
    Checked::new(bytes, Path::new("a"), 100_000).unwrap().decode().unwrap()
}

fn warning(bytes: &[u8]) -> Option<Error> {
    Header::read(Cursor::new(bytes), Path::new("a"), 100_000).unwrap().warning(Path::new("a"))
}

fn printed(bytes: &[u8]) -> [u8; 4] {
    let decoded = for_print(bytes);
    assert_eq!(warning(bytes), None);
    decoded.into_srgb().into_rgba8()[(0, 0)].0
}

fn assert_near(found: [u8; 4], expected: [u8; 4]) {
    assert!(found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= 2), "{found:?} is not {expected:?}");
}

#[test]
fn wide_gamut_colours_are_converted_in_every_format_but_stay_as_stored_for_comparing() {
    // Worked out from the published matrix for Display P3, and by Little CMS for Adobe RGB.
    for (profile, expected) in [
        (ColorProfile::new_display_p3(), [215, 93, 47, 255]),
        (ColorProfile::new_adobe_rgb(), [227, 100, 55, 255]),
    ] {
        for format in [ImageFormat::Png, ImageFormat::Jpeg, ImageFormat::WebP] {
            let file =
                tagged(RgbImage::from_pixel(8, 8, Rgb([200, 100, 60])), format, &profile.encode().unwrap());
            assert_near(printed(&file), expected);
            assert_near(read(&file).unwrap().into_rgba8()[(0, 0)].0, [200, 100, 60, 255]);
        }
    }
}

#[test]
fn conversion_keeps_alpha_white_and_neutral_greys() {
    let profile = ColorProfile::new_adobe_rgb().encode().unwrap();
    let ramp = RgbaImage::from_fn(256, 1, |x, _| Rgba([x as u8; 4]));
    let converted = for_print(&tagged(ramp, ImageFormat::Png, &profile)).into_srgb().into_rgba8();
    for (level, &Rgba([red, green, blue, alpha])) in (0..=255).zip(converted.pixels()) {
        assert_eq!([green, blue, alpha], [red, red, level]);
    }
    assert_eq!([converted[(0, 0)][0], converted[(255, 0)][0]], [0, 255]);
}

#[test]
fn a_grey_profile_is_applied() {
    let linear = ColorProfile::new_gray_with_gamma(1.0).encode().unwrap();
    for format in [ImageFormat::Png, ImageFormat::Jpeg] {
        assert_eq!(
            printed(&tagged(GrayImage::from_pixel(8, 8, Luma([128])), format, &linear)),
            [188, 188, 188, 255]
        );
    }
}

#[test]
fn an_srgb_profile_is_no_work() {
    let file = tagged(RgbImage::new(8, 8), ImageFormat::Png, &ColorProfile::new_srgb().encode().unwrap());
    let decoded = for_print(&file);
    assert!(decoded.profile.is_none() && warning(&file).is_none());
}

/// A profile of lookup tables, in which the first channel alone is mid grey, the darkest corner is
/// black, and the rest is white.
fn table_profile(space: DataColorSpace, channels: u8) -> Vec<u8> {
    let mut corners = vec![[0xFFFF, 0x8080, 0x8080]; 1 << channels];
    corners[1 << (channels - 1)][0] = 0x8000;
    corners[if channels == 4 { 15 } else { 0 }][0] = 0;
    let straight = |count: u8| vec![ToneReprCurve::Lut(vec![0, 0xFFFF]); count.into()];
    let mut profile = ColorProfile::default();
    profile.profile_class = ProfileClass::OutputDevice;
    profile.color_space = space;
    profile.pcs = DataColorSpace::Lab;
    profile.lut_a_to_b_perceptual = Some(LutWarehouse::Multidimensional(LutMultidimensionalType {
        num_input_channels: channels,
        num_output_channels: 3,
        grid_points: std::array::from_fn(|channel| if channel < channels.into() { 2 } else { 0 }),
        clut: Some(LutStore::Store16(corners.concat())),
        a_curves: straight(channels),
        b_curves: straight(3),
        m_curves: Vec::new(),
        matrix: Matrix3d::IDENTITY,
        bias: Default::default(),
    }));
    profile.encode().unwrap()
}

fn cyan_jpeg(profile: &[u8]) -> Vec<u8> {
    let (start, rest) = include_bytes!("../../../tests/pictures/cyan.jpg").split_at(2);
    let length = (profile.len() as u16 + 16).to_be_bytes();
    [start, &[0xFF, 0xE2], &length, b"ICC_PROFILE\0\x01\x01", profile, rest].concat()
}

#[test]
fn profiles_of_tables_convert_cmyk_and_rgb() {
    let cyan = cyan_jpeg(&table_profile(DataColorSpace::Cmyk, 4));
    assert_near(printed(&cyan), [119, 119, 119, 255]);
    assert_near(read(&cyan).unwrap().into_rgba8()[(0, 0)].0, [0, 255, 255, 255]);
    let red = RgbaImage::from_pixel(8, 8, Rgba([255, 0, 0, 70]));
    assert_near(
        printed(&tagged(red, ImageFormat::Png, &table_profile(DataColorSpace::Rgb, 3))),
        [119, 119, 119, 70],
    );
}

#[test]
fn an_unusable_profile_is_passed_over_with_a_warning() {
    let image = RgbImage::from_pixel(8, 8, Rgb([200, 100, 60]));
    let cut = ColorProfile::new_display_p3().encode().unwrap()[..200].to_vec();
    for profile in [b"not a profile".to_vec(), cut, table_profile(DataColorSpace::Cmyk, 4)] {
        let file = tagged(image.clone(), ImageFormat::Png, &profile);
        let decoded = for_print(&file);
        assert!(warning(&file).unwrap().message().starts_with("a has a colour profile"));
        assert!(decoded.into_srgb().into_rgb8() == image);
    }
}

#[test]
fn no_damage_to_a_profile_stops_a_picture() {
    let matrix = ColorProfile::new_display_p3().encode().unwrap();
    let tables = table_profile(DataColorSpace::Cmyk, 4);
    for round in 0..1_000 {
        let files = [
            cyan_jpeg(&scrambled(&tables, round)),
            tagged(RgbImage::new(8, 8), ImageFormat::Png, &scrambled(&matrix, round)),
        ];
        assert!(files.iter().all(|file| for_print(file).into_srgb().width() == 8));
    }
}
