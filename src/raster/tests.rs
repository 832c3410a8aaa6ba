//! The cached and spliced ways to pixels against the plain ones.

use proptest::prelude::*;

use super::*;
use crate::frame::{Color, Frame, Path, Point, Rect, Size, Stamps};
use crate::text::{Align, Typesetter, Weight};

/// A stamp's index and position.
type Placing = (usize, f32, f32);

fn document(backdrop: Vec<Placing>, details: Vec<Placing>) -> Document<'static> {
    let mut frames = vec![Frame::new(); 6];
    frames[0].fill(Path::rounded(Rect::new(-40.0, -30.0, 150.0, 70.0), 9.0), Color::hex(0xD62828));
    frames[1].fill(Path::rect(Rect::new(-70.0, -20.0, 140.0, 40.0)), Color::hex(0xFFE9A8));
    frames[2].fill(Path::star(Point::ZERO, 14.0, 6.0), Color::hex(0xF5C400));
    frames[3].stroke(Path::circle(Point::ZERO, 9.0), Color::grey(90), 0.4);
    let line = Typesetter::new().line("48", Weight::Bold).unwrap();
    line.draw_middle(&mut frames[4], Point::ZERO, Align::Center, 16.0, Color::BLACK);
    let mut stamps = Stamps::default();
    let ids: Vec<StampId> = frames.into_iter().map(|frame| stamps.add(frame)).collect();
    Document::new(Size::new(300.0, 120.0), 2, stamps, move |index, page| {
        // The second page meets the first one's patches in other places.
        let shift = index as f32 * 36.0;
        backdrop.iter().for_each(|&(stamp, x, y)| page.add_backdrop(ids[stamp], Point::new(x, y)));
        details.iter().for_each(|&(stamp, x, y)| page.add_detail(ids[stamp], Point::new(x + shift, y)));
        Ok(())
    })
}

fn decode(png: &[u8]) -> image::RgbaImage {
    let mut decoder = png::Decoder::new(io::Cursor::new(png));
    decoder.ignore_checksums(false);
    let mut reader = decoder.read_info().unwrap();
    reader.next_frame(&mut vec![0; reader.output_buffer_size().unwrap()]).unwrap();
    reader.finish().unwrap();
    image::load_from_memory(png).unwrap().into_rgba8()
}

/// Draws every stamp straight onto one pixmap, with no tiles, bands or kernels.
fn plain_drawing(renderer: &Renderer, scratch: &Scratch) -> tiny_skia::Pixmap {
    let (width, height) = renderer.pixel_size();
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    pixmap.fill(tiny_skia::Color::WHITE);
    for spot in scratch.backdrop.iter().chain(&scratch.details) {
        paint::Painter::new(renderer.frame(spot.stamp), spot.transform(renderer.scale)).paint(
            &mut pixmap.as_mut(),
            0,
            0,
        );
    }
    pixmap
}

fn placings(stamps: std::ops::Range<usize>, most: usize) -> impl Strategy<Value = Vec<Placing>> {
    prop::collection::vec((stamps, -10.0..310.0f32, -10.0..130.0f32), 0..most)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_mosaic_has_exactly_the_pixels_of_the_composed_page(
        backdrop in placings(0..3, 3), details in placings(2..6, 14), dpi in 18..260u32,
    ) {
        let document = document(backdrop, details);
        let mut first = Vec::new();
        for simd in Simd::available() {
            let renderer = Renderer { simd, ..Renderer::new(&document, Dpi(dpi), Background::White).unwrap() };
            let mut scratch = Scratch::default();
            for page in 0..2 {
                let (mut fast, mut plain) = (Vec::new(), Vec::new());
                renderer.load(page, &mut scratch).unwrap();
                renderer.write_png(&mut scratch, &mut fast).unwrap();
                if simd.level() == crate::base::simd::Level::Scalar {
                    let layers = renderer.layers(scratch.backdrop.iter().chain(&scratch.details).copied());
                    composed::write(&renderer, &layers, &mut plain).unwrap();
                    prop_assert!(decode(&fast) == decode(&plain));
                    first.push(fast.clone());
                }
                prop_assert!(fast == first[page as usize] && fast == renderer.png(page).unwrap());
            }
        }
    }
}

#[test]
fn cached_tiles_match_plain_tiny_skia_drawing() {
    let details = (0..6).map(|index| (2 + index % 3, 50.0 + 40.3 * index as f32, 40.0 + 9.7 * index as f32));
    let document = document(vec![(0, 60.0, 45.0), (1, 210.3, 80.1)], details.collect());
    for dpi in [72, 150, 600] {
        let renderer = Renderer::new(&document, Dpi(dpi), Background::White).unwrap();
        let mut scratch = Scratch::default();
        renderer.load(0, &mut scratch).unwrap();
        let (plain, png) = (plain_drawing(&renderer, &scratch), renderer.png(0).unwrap());
        assert_eq!(png[25], 3, "the page is indexed, so this tests the mosaic");
        let gaps: Vec<u8> = decode(&png).iter().zip(plain.data()).map(|(a, b)| a.abs_diff(*b)).collect();
        // Blending rounds differently, and an edge on a sample's border may fall to either side.
        let moved = gaps.iter().filter(|&&gap| gap > 3).count();
        assert!(moved * 1_000 < gaps.len(), "{moved} of {} at {dpi} dpi", gaps.len());
        assert!(gaps.iter().all(|&gap| gap <= 66), "{:?} at {dpi} dpi", gaps.iter().max());
    }
}

#[test]
fn a_transparent_background_keeps_colours_at_their_edges() {
    let document = document(vec![(0, 60.3, 45.3)], Vec::new());
    let image = decode(&Renderer::new(&document, Dpi(72), Background::Transparent).unwrap().png(0).unwrap());
    assert_eq!((image[(0, 0)].0[3], image[(60, 45)].0), (0, [0xD6, 0x28, 0x28, 255]));
    let edge = image[(20, 45)].0;
    assert!((1..255).contains(&edge[3]) && edge[0].abs_diff(0xD6) < 4, "{edge:?}");
}

#[test]
fn a_page_of_too_many_colours_for_a_palette_is_spliced_in_true_colour() {
    let details =
        (0..90).map(|index| (2 + index % 3, 20.0 + 2.9 * index as f32, 40.0 + 5.7 * (index % 11) as f32));
    let document = document(vec![(0, 60.0, 45.0), (1, 210.3, 80.1)], details.collect());
    let (renderer, mut scratch) =
        (Renderer::new(&document, Dpi(300), Background::White).unwrap(), Scratch::default());
    renderer.load(0, &mut scratch).unwrap();
    let spliced = scratch.mosaic.encode(&renderer, &scratch.backdrop, &scratch.details).unwrap().to_vec();
    let mut plain = Vec::new();
    composed::write(
        &renderer,
        &renderer.layers(scratch.backdrop.iter().chain(&scratch.details).copied()),
        &mut plain,
    )
    .unwrap();
    assert!(spliced[25] == 2 && decode(&spliced) == decode(&plain));
}
