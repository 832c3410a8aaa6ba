//! Pages of stamps: spliced against composed, and what one page may leave behind for the next.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use proptest::prelude::*;

use super::reference::{self, decode};
use super::scenes::{PAGE, words};
use crate::base::error::{Error, Result};
use crate::base::simd::Simd;
use crate::frame::{
    Bitmap, BlendMode, Clip, Color, Content, Document, FillRule, Frame, Group, Image, ImageSource, Mask,
    MaskKind, Overlay, Path, Point, Rect, Size, StampId, Stamps, Transform,
};
use crate::raster::{Background, Dpi, Renderer, Scratch};

/// A stamp's index and position.
type Placing = (usize, f32, f32);

fn document(backdrop: Vec<Placing>, details: Vec<Placing>) -> Document<'static> {
    let mut frames = vec![Frame::new(); 6];
    frames[0].fill(Path::rounded(Rect::new(-40.0, -30.0, 150.0, 70.0), 9.0), Color::hex(0xD62828));
    frames[1].fill(Path::rect(Rect::new(-70.0, -20.0, 140.0, 40.0)), Color::hex(0xFFE9A8));
    frames[2].fill(Path::star(Point::ZERO, 14.0, 6.0), Color::hex(0xF5C400));
    frames[3].stroke(Path::circle(Point::ZERO, 9.0), Color::grey(90), 0.4);
    frames[4] = words("48", 16.0);
    let mut stamps = Stamps::default();
    let ids: Vec<StampId> = frames.into_iter().map(|frame| stamps.add(frame)).collect();
    Document::new(Size::new(300.0, 120.0), 2, stamps, move |index, page| {
        // The second page meets the first one's details in other places.
        let shift = index as f32 * 36.0;
        for &(stamp, x, y) in backdrop.iter() {
            page.add_backdrop(ids[stamp], Point::new(x, y));
        }
        for &(stamp, x, y) in details.iter() {
            page.add_detail(ids[stamp], Point::new(x + shift, y));
        }
        Ok(())
    })
}

fn renderer<'a>(document: &'a Document, dpi: u32) -> Renderer<'a> {
    Renderer::new(document, Dpi::new(dpi).unwrap(), Background::White).unwrap()
}

fn png(renderer: &Renderer, page: u64, scratch: &mut Scratch) -> Vec<u8> {
    let mut png = Vec::new();
    renderer.load(page, scratch).unwrap();
    renderer.write_png(scratch, &mut png).unwrap();
    png
}

/// The loaded page, which was spliced, composed in bands instead.
fn composed(renderer: &Renderer, scratch: &mut Scratch) -> Vec<u8> {
    let mut png = Vec::new();
    scratch.is_spliced = false;
    renderer.load_layers(scratch).unwrap();
    renderer.write_png(scratch, &mut png).unwrap();
    png
}

fn placings(stamps: std::ops::Range<usize>, most: usize) -> impl Strategy<Value = Vec<Placing>> {
    prop::collection::vec((stamps, -10.0..310.0f32, -10.0..130.0f32), 0..most)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_spliced_page_has_exactly_the_pixels_of_the_composed_page(
        backdrop in placings(0..3, 3), details in placings(2..6, 14), dpi in 18..260u32,
    ) {
        let document = document(backdrop, details);
        let mut first = Vec::new();
        for simd in Simd::available() {
            let renderer = Renderer::with_simd(&document, Dpi::new(dpi).unwrap(), Background::White, simd).unwrap();
            let mut scratch = Scratch::default();
            for page in 0..2 {
                let fast = png(&renderer, page, &mut scratch);
                if simd.level().is_none() {
                    prop_assert!(!scratch.is_spliced || decode(&fast) == decode(&composed(&renderer, &mut scratch)));
                    first.push(fast.clone());
                }
                prop_assert!(fast == first[page as usize] && fast == renderer.png(page).unwrap());
            }
        }
    }
}

#[test]
fn cached_tiles_match_plain_tiny_skia_drawing() {
    let details = (0..6).map(|index| (2 + index % 3, 50.0 + 40.0 * index as f32, 40.0 + 9.0 * index as f32));
    let document = document(vec![(0, 60.0, 45.0), (1, 210.25, 80.5)], details.collect());
    for dpi in [72, 144, 576] {
        let png = renderer(&document, dpi).png(0).unwrap();
        let plain = reference::page(&document, 0, dpi as f32 / 72.0, tiny_skia::Color::WHITE);
        assert_eq!(png[25], 3, "the page is indexed, so this tests the splicing");
        let gaps: Vec<u8> = decode(&png).iter().zip(plain.iter()).map(|(a, b)| a.abs_diff(*b)).collect();
        // Blending rounds differently, and an edge on a sample's border may fall to either side.
        let moved = gaps.iter().filter(|&&gap| gap > 3).count();
        assert!(moved * 1_000 < gaps.len(), "{moved} of {} at {dpi} dpi", gaps.len());
        assert!(gaps.iter().all(|&gap| gap <= 66), "{:?} at {dpi} dpi", gaps.iter().max());
    }
}

#[test]
fn a_transparent_background_keeps_colours_at_their_edges() {
    let document = document(vec![(0, 60.3, 45.3)], Vec::new());
    let image = decode(
        &Renderer::new(&document, Dpi::new(72).unwrap(), Background::Transparent).unwrap().png(0).unwrap(),
    );
    assert_eq!((image[(0, 0)].0[3], image[(60, 45)].0), (0, [0xD6, 0x28, 0x28, 255]));
    let edge = image[(20, 45)].0;
    assert!((1..255).contains(&edge[3]) && edge[0].abs_diff(0xD6) < 4, "{edge:?}");
}

#[test]
fn a_page_of_too_many_colours_for_a_palette_is_spliced_in_true_colour() {
    let details =
        (0..90).map(|index| (2 + index % 3, 20.0 + 2.9 * index as f32, 40.0 + 5.7 * (index % 11) as f32));
    let document = document(vec![(0, 60.0, 45.0), (1, 210.3, 80.1)], details.collect());
    let renderer = renderer(&document, 300);
    let mut scratch = Scratch::default();
    let spliced = png(&renderer, 0, &mut scratch);
    assert!(scratch.is_spliced && spliced[25] == 2);
    assert!(decode(&spliced) == decode(&composed(&renderer, &mut scratch)));
}

#[test]
fn a_page_has_its_own_size_and_shows_nothing_of_the_one_before() {
    let mut stamps = Stamps::default();
    let stamp = stamps.add(words("BINGO", 60.0));
    let document = Document::new(PAGE, 6, stamps, |index, page| {
        page.size.width += (index % 2) as f32 * 50.0;
        page.add_backdrop(stamp, Point::new(120.0, 40.0));
        if index >= 2 {
            let number = words(&index.to_string(), 20.0).transformed(Transform::translate(30.0, 90.0));
            page.overlay.push(Overlay::Local(number));
        }
        Ok(())
    });
    let shared = renderer(&document, 72);
    let mut scratch = Scratch::default();
    for page in [0, 1, 2, 3, 4, 5, 0] {
        let png = png(&shared, page, &mut scratch);
        assert_eq!(decode(&png).dimensions(), (160 + page as u32 % 2 * 50, 120));
        assert!(png == renderer(&document, 72).png(page).unwrap());
    }
}

#[test]
fn a_band_is_reused_only_where_all_that_is_on_it_is_the_same() {
    let plain = |level| Image::from(Bitmap { width: 1, height: 1, rgba: vec![level, 0, 0, 255] });
    let images = [plain(10), plain(90)];
    let mut stamps = Stamps::default();
    let ids = ["1", "2"].map(|text| stamps.add(words(text, 20.0)));
    // Page 0 is the usual one, and each other differs from it in one thing.
    let document = Document::new(PAGE, 14, stamps, |index, page| {
        let on = |change: u64| usize::from(index == change);
        let by = |change: u64| on(change) as f32;
        let mut content = Frame::new();
        content.image(images[on(1)].clone(), Rect::new(10.0 + 5.0 * by(2), 10.0, 60.0, 60.0));
        content.fill(Path::star(Point::new(40.0, 40.0), 20.0, 9.0 + by(3)), Color::grey(50 * on(4) as u8));
        let mut mask = Frame::new();
        mask.fill(
            Path::rect(Rect::at(Point::ZERO, PAGE)),
            Color::grey(200).with_alpha(250 - 50 * on(5) as u8),
        );
        let group = Group {
            frame: content,
            clip: Some(Clip {
                path: Path::rounded(Rect::new(12.0, 12.0, 50.0, 50.0), 9.0 + by(6)),
                rule: FillRule::NonZero,
            }),
            mask: Some(Mask { frame: mask, kind: [MaskKind::Alpha, MaskKind::Luminance][on(7)] }),
            opacity: 1.0 - by(8) / 2.0,
            blend: [BlendMode::Normal, BlendMode::Difference][on(9)],
        };
        let mut frame = Frame::new();
        frame.push(Transform::IDENTITY, Content::Group(Box::new(group)));
        page.add_backdrop(ids[on(10)], Point::new(120.0 + by(11) / 4.0, 40.0 + by(12)));
        page.overlay.push(Overlay::Local(frame));
        page.size.width += by(13);
        Ok(())
    });
    let shared = renderer(&document, 72);
    let usual = [(); 3].map(|()| shared.png(0).unwrap());
    assert!(usual[2] == usual[0]);
    for page in 1..14 {
        let png = shared.png(page).unwrap();
        assert!(png != usual[0] && png == renderer(&document, 72).png(page).unwrap(), "{page}");
    }
}

/// Fails while its count is zero, and otherwise adds one for each decoding.
#[derive(Debug)]
struct Unsteady(Arc<AtomicUsize>);

impl ImageSource for Unsteady {
    fn size(&self) -> (u32, u32) {
        (1, 1)
    }

    fn bitmap(&self) -> Result<Arc<Bitmap>> {
        match self.0.load(Ordering::Relaxed) {
            0 => Err(Error::new("cat.png is damaged").with_hint("save it again")),
            _ => {
                self.0.fetch_add(1, Ordering::Relaxed);
                Ok(Arc::new(Bitmap { width: 1, height: 1, rgba: vec![9, 9, 9, 255] }))
            }
        }
    }
}

#[test]
fn an_image_fails_in_its_own_words_or_is_decoded_once_for_all_pages() {
    for role in ["backdrop", "detail", "local"] {
        let count = Arc::new(AtomicUsize::new(0));
        let mut frame = Frame::new();
        frame.image(Image::new(Unsteady(count.clone())), Rect::new(0.0, 0.0, 30.0, 30.0));
        let mut stamps = Stamps::default();
        let stamp = stamps.add(frame.clone());
        let document = Document::new(PAGE, 3, stamps, |index, page| {
            let at = Point::new(index as f32 * 1.25, 5.0);
            match role {
                "backdrop" => page.add_backdrop(stamp, at),
                "detail" => page.add_detail(stamp, at),
                _ => page
                    .overlay
                    .push(Overlay::Local(frame.clone().transformed(Transform::translate(at.x, at.y)))),
            }
            Ok(())
        });
        let renderer = renderer(&document, 72);
        let error = renderer.png(0).unwrap_err();
        assert_eq!((error.message(), error.hint()), ("cat.png is damaged", Some("save it again")));
        count.store(1, Ordering::Relaxed);
        assert!((0..3).all(|page| decode(&renderer.png(page).unwrap())[(15, 15)][0] == 9));
        assert_eq!(count.load(Ordering::Relaxed), 2, "{role}");
    }
}
