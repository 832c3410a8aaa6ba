//! `dauber::draw`, as a program uses it: what it draws, what its PDFs hold, and how it refuses.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use dauber::draw::{
    Align, Color, Document, Font, Frame, Gradient, Group, Image, Path, Point, Rect, Size, Stamps, Stroke,
    Text, TextStyle, Transform, Typesetter,
};
use dauber::{Dpi, Error, ErrorKind, MemoryFiles, Result};
use hayro::hayro_syntax::Pdf;
use image::RgbImage;

use crate::rendering::{DPI, render, worst_block};
use crate::sandbox::Sandbox;
use crate::scenes::{self, SIDE, filled};

const PAGE: Size = Size::new(200.0, 100.0);
const BOX: Rect = Rect::new(10.0, 10.0, 80.0, 80.0);
/// Two renderers' edges differ by less than this in a square of 4 pt.
const MOST_DIFFERENCE: f32 = 16.0;
/// These have an edge, of an image or within a gradient, that a renderer may move by a whole pixel.
const HARD_EDGED: [&str; 5] = ["turned image", "repeat", "spans", "centred", "right"];

fn pdf(document: &Document) -> Vec<u8> {
    let mut bytes = Vec::new();
    assert_eq!(document.write_pdf(&mut bytes).unwrap(), bytes.len() as u64);
    bytes
}

fn png(document: &Document, index: u64, dpi: u32) -> Vec<u8> {
    let mut bytes = Vec::new();
    assert_eq!(document.write_png(index, Dpi::new(dpi).unwrap(), &mut bytes).unwrap(), bytes.len() as u64);
    bytes
}

fn pixels(document: &Document, index: u64) -> RgbImage {
    image::load_from_memory(&png(document, index, DPI as u32)).unwrap().into_rgb8()
}

fn count(bytes: &[u8], wanted: &[u8]) -> usize {
    bytes.windows(wanted.len()).filter(|window| *window == wanted).count()
}

/// A document whose pages each have one frame of their own.
fn pages<'a>(count: u64, frame: impl Fn(u64) -> Result<Frame> + Send + Sync + 'a) -> Document<'a> {
    Document::new(PAGE, count, Stamps::new(), move |index, page| frame(index).map(|frame| page.draw(frame)))
        .unwrap()
}

fn lettered(typesetter: &Typesetter, words: &str, style: &TextStyle) -> Result<Frame> {
    let mut frame = Frame::new();
    frame.text(typesetter.set(&Text::new().span(words, style))?, Point::new(10.0, 10.0));
    Ok(frame)
}

fn showing(image: &Image) -> Frame {
    let mut frame = Frame::new();
    frame.image(image, BOX);
    frame
}

fn photo() -> Vec<u8> {
    let image = RgbImage::from_fn(120, 80, |x, y| {
        image::Rgb([2 * x, 3 * y, x * y % 31 + 90].map(|level| level as u8))
    });
    let mut jpeg = std::io::Cursor::new(Vec::new());
    image.write_to(&mut jpeg, image::ImageFormat::Jpeg).unwrap();
    jpeg.into_inner()
}

#[test]
fn the_pdf_shows_what_the_pixels_show_and_the_comparison_tells_every_scene_apart() {
    let names: Vec<String> = scenes::scenes().into_iter().map(|(name, _)| name).collect();
    let document = scenes::document();
    let bytes = pdf(&document);
    let drawn: Vec<RgbImage> = (0..document.page_count()).map(|index| pixels(&document, index)).collect();
    let mut faults = Vec::new();
    for (index, own) in drawn.iter().enumerate() {
        let name = &names[index % names.len()];
        let printed = render(bytes.clone(), index);
        let difference = worst_block(&printed, own);
        let allowed = if HARD_EDGED.contains(&name.as_str()) { 36.0 } else { MOST_DIFFERENCE };
        if difference >= allowed {
            faults.push(format!("page {index}, {name}: {difference}"));
        }
        for (other, pixels) in names.iter().zip(&drawn).skip(index + 1) {
            if worst_block(&printed, pixels) < allowed {
                faults.push(format!("{name} passes for {other}"));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_scenes_look_as_they_did() {
    let scenes = scenes::scenes();
    let size = Size::new(9.0 * SIDE, scenes.len().div_ceil(9) as f32 * (SIDE + 14.0));
    let sheet = Document::new(size, 1, Stamps::new(), |_, page| {
        for (index, (name, frame)) in scenes.iter().enumerate() {
            let mut frame = frame.clone();
            let caption = Text::new().span(name, &TextStyle::new(10.0)).width(SIDE).align(Align::Center);
            frame.text(Typesetter::new().set(&caption)?, Point::new(0.0, SIDE));
            page.draw(frame.transformed(Transform::translate(
                (index % 9) as f32 * SIDE,
                (index / 9) as f32 * (SIDE + 14.0),
            )));
        }
        Ok(())
    });
    crate::goldens::check_folder("draw", &[("scenes.png", png(&sheet.unwrap(), 0, 90))]);
}

#[test]
fn stamps_details_and_a_pages_own_frames_are_painted_in_the_order_given() {
    let colors = [0xFF0000, 0x00FF00, 0x0000FF, 0xFFFF00, 0x00FFFF].map(Color::hex);
    let square = |step: usize| filled(Path::rect(Rect::new(0.0, 0.0, 40.0, 40.0)), colors[step]);
    let mut stamps = Stamps::new();
    let stamped: Vec<_> = (0..5).map(|step| stamps.add(square(step)).unwrap()).collect();
    // Page n uses its digits in base 3 to choose how each square is drawn.
    let document = Document::new(PAGE, 243, stamps, |index, page| {
        for (step, &stamp) in stamped.iter().enumerate() {
            let at = Point::new(20.0 * step as f32, 10.0);
            match index / 3u64.pow(step as u32) % 3 {
                0 => page.stamp(stamp, at),
                1 => page.detail(stamp, at),
                _ => page.draw(square(step).transformed(Transform::translate(at.x, at.y))),
            }
        }
        Ok(())
    });
    let document = document.unwrap();
    let bytes = pdf(&document);
    let expected = pixels(&document, 0);
    assert_eq!(expected[(100, 40)].0, [0, 0, 255]);
    for index in 0..243 {
        assert!(pixels(&document, index) == expected, "page {index}");
        assert!(
            index % 7 != 0 || render(bytes.clone(), index as usize) == expected,
            "page {index} of the PDF"
        );
    }
}

#[test]
fn pages_have_sizes_of_their_own() {
    let sizes = [PAGE, Size::new(72.0, 300.0), PAGE, Size::LETTER];
    let mut stamps = Stamps::new();
    let stamp = stamps.add(filled(Path::circle(Point::ZERO, 20.0), Color::BLACK)).unwrap();
    let document = Document::new(PAGE, 4, stamps, |index, page| {
        page.set_size(sizes[index as usize]);
        page.stamp(stamp, Point::new(30.0, 30.0));
        if index != 1 {
            page.draw(filled(
                Path::rect(Rect::new(0.0, page.size().height - 9.0, 50.0, 9.0)),
                Color::grey(90),
            ));
        }
        Ok(())
    });
    let document = document.unwrap();
    for (index, size) in sizes.into_iter().enumerate() {
        let drawn = pixels(&document, index as u64);
        assert_eq!(drawn.dimensions(), (2 * size.width as u32, 2 * size.height as u32));
        assert!(worst_block(&render(pdf(&document), index), &drawn) < MOST_DIFFERENCE);
    }
}

#[test]
fn the_bytes_are_the_same_on_any_number_of_threads() {
    let typesetter = Typesetter::new();
    let shared = Image::from_bytes(photo()).unwrap();
    // Glyphs and images that first appear on many different pages.
    let document = pages(300, |index| {
        let letters: String =
            (0..3).filter_map(|step| char::from_u32(0xC0 + (index * 7 + step) as u32 % 180)).collect();
        let style = TextStyle::new(20.0).weight(if index % 50 < 40 { 400 } else { 700 });
        let mut frame = lettered(&typesetter, &letters, &style)?;
        let own = Image::from_rgba(1, 1, vec![index as u8, 0, 0, 255])?;
        frame.group(Group::new(showing(if index % 9 == 8 { &shared } else { &own })).opacity(0.5));
        Ok(if index == 0 { Frame::new() } else { frame })
    });
    let on = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let pngs = std::sync::Mutex::new(std::collections::BTreeMap::new());
        let keep = |index, png: &[u8]| {
            pngs.lock().unwrap().insert(index, png.to_vec());
            Ok(())
        };
        pool.install(|| document.for_each_png(Dpi::new(36).unwrap(), keep)).unwrap();
        (pool.install(|| pdf(&document)), pngs.into_inner().unwrap())
    };
    let alone = on(1);
    assert!(alone.1[&207] == png(&document, 207, 36));
    assert!(on(2) == alone && on(7) == alone);
}

#[test]
fn a_pdf_holds_what_its_pages_use_once_and_nothing_else() {
    let typesetter = Typesetter::new();
    let used = Image::from_bytes(photo()).unwrap();
    let mut stamps = Stamps::new();
    stamps.add(showing(&Image::from_rgba(1, 1, vec![9; 4]).unwrap())).unwrap();
    stamps.add(lettered(&typesetter, "unused", &TextStyle::new(9.0).family("Lobster")).unwrap()).unwrap();
    let stamp = stamps.add(showing(&used)).unwrap();
    let document = Document::new(PAGE, 40, stamps, |_, page| {
        page.stamp(stamp, Point::ZERO);
        page.draw(showing(&used));
        // A font is the same font however often it is parsed.
        let font = Font::from_bytes(std::fs::read("tests/fonts/hebrew.ttf").unwrap(), 0)?;
        page.draw(lettered(&typesetter, "שלום", &TextStyle::new(9.0).font(&font))?);
        Ok(())
    });
    let bytes = pdf(&document.unwrap());
    let held = ["/Subtype/Image", "/Subtype/Form", "/FontFile", "Lobster"]
        .map(|name| count(&bytes, name.as_bytes()));
    assert_eq!(held, [1, 1, 1, 0]);
}

#[test]
fn a_part_of_a_job_holds_only_its_own_words() {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", (0..10_000).map(|index| format!("Away {index}\n")).collect::<String>());
    sandbox.ok("print --words words.txt --cards 20 --per-sheet 2 --split 1 -o part.pdf");
    let sizes = std::fs::read_dir(sandbox.path(".")).unwrap().map(|entry| entry.unwrap());
    let sizes = sizes.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "pdf"));
    let sizes: Vec<u64> = sizes.map(|entry| entry.metadata().unwrap().len()).collect();
    assert!(sizes.len() == 10 && sizes.iter().all(|&size| size < 40_000), "{sizes:?}");
}

#[test]
fn a_jpeg_goes_into_a_pdf_as_it_is_less_its_metadata() {
    let plain = photo();
    let tagged = [&plain[..2], b"\xFF\xFE\0\x0Amy house", b"\xFF\xE1\0\x0Bhttp:/xmp", &plain[2..]].concat();
    let image = Image::from_bytes(tagged).unwrap();
    let document = pages(1, |_| Ok(showing(&image)));
    let bytes = pdf(&document);
    let scan = plain.windows(2).position(|marker| marker == b"\xFF\xDA").unwrap();
    assert_eq!([&plain[scan..], b"my house", b"http:/xmp"].map(|part| count(&bytes, part)), [1, 0, 0]);
    assert!(worst_block(&render(bytes, 0), &pixels(&document, 0)) < MOST_DIFFERENCE);
}

#[test]
fn an_image_says_so_if_its_colour_profile_cannot_be_used() {
    let plain = photo();
    let tagged = [&plain[..2], b"\xFF\xE2\0\x14ICC_PROFILE\0\x01\x01junk", &plain[2..]].concat();
    assert!(Image::from_bytes(tagged).unwrap().warning().unwrap().message().contains("colour profile"));
    assert!(Image::from_bytes(plain).unwrap().warning().is_none());
}

#[test]
fn an_image_is_decoded_only_when_a_page_shows_it() {
    let whole = photo();
    let files = Arc::new(MemoryFiles::new().with("cut.jpg", &whole[..whole.len() - 600]));
    let image = Image::open_in(files, "cut.jpg").unwrap();
    assert_eq!(image.size(), Size::new(120.0, 80.0));
    let document = pages(2, |index| Ok(if index == 1 { showing(&image) } else { Frame::new() }));
    png(&document, 0, 72);
    for failed in [document.write_png(1, Dpi::default(), Vec::new()), document.write_pdf(Vec::new())] {
        assert!(failed.unwrap_err().message().contains("cut.jpg is damaged"));
    }
}

#[test]
fn inks_stay_inks_and_a_trim_box_reaches_the_pdf() {
    let document = |color: Color| pages(1, move |_| Ok(filled(Path::rect(BOX), color)));
    let operators = |document: &Document| {
        let pdf = Pdf::new(pdf(document)).unwrap();
        String::from_utf8_lossy(pdf.pages()[0].page_stream().unwrap()).replace('\n', " ")
    };
    assert!(operators(&document(Color::cmyk(0, 100, 100, 0))).contains("0 1 1 0 k"));
    assert!(operators(&document(Color::hex(0xFF0000))).contains("1 0 0 rg"));
    assert!(operators(&document(Color::hex(0xFF0000)).cmyk(true)).contains("0 1 1 0 k"));
    assert_eq!(pixels(&document(Color::cmyk(0, 100, 100, 0)), 0)[(50, 50)].0, [255, 0, 0]);
    let bytes = pdf(&document(Color::BLACK).trim(BOX, 4.0).unwrap());
    assert_eq!(count(&bytes, b"/TrimBox[10 10 90 90]/BleedBox[6 6 94 94]"), 1);
}

#[test]
fn files_appear_whole_or_not_at_all() {
    let sandbox = Sandbox::new();
    let written = AtomicU64::new(0);
    let good = pages(3, |_| Ok(Frame::new()))
        .transparent(true)
        .on_progress(|pages| _ = written.fetch_add(pages, Ordering::Relaxed));
    good.save_pdf(sandbox.path("a.pdf")).unwrap();
    good.save_pngs(Dpi::default(), sandbox.path("pngs")).unwrap();
    assert_eq!(written.load(Ordering::Relaxed), 6);
    assert_eq!(
        image::load_from_memory(&sandbox.read("pngs/page-0003.png")).unwrap().into_rgba8()[(0, 0)][3],
        0
    );

    let bad =
        pages(900, |index| if index < 700 { Ok(Frame::new()) } else { Err(Error::other("no such guest")) });
    let error = bad.save_pdf(sandbox.path("a.pdf")).unwrap_err();
    assert_eq!((error.kind(), error.message()), (ErrorKind::Other, "the page with index 700: no such guest"));
    assert!(sandbox.read("a.pdf") == pdf(&good));
    assert!(
        bad.save_pngs(Dpi::new(18).unwrap(), sandbox.path("none")).is_err() && !sandbox.path("none").exists()
    );
}

#[test]
fn every_impossible_number_is_an_error() {
    type Misuse = fn(&mut Frame, f32);
    fn square() -> Path {
        Path::rect(BOX)
    }
    let misuses: [Misuse; 17] = [
        |frame, bad| frame.tile(Frame::new(), Size::new(1.0, bad), BOX),
        |frame, bad| frame.tile(Frame::new(), PAGE, Rect { x: bad, ..BOX }),
        |frame, bad| frame.fill(square().line_to(Point::new(bad, 0.0)), Color::BLACK),
        |frame, bad| frame.fill(Path::circle(Point::ZERO, bad), Color::BLACK),
        |frame, bad| frame.fill(Path::rounded(Rect { width: bad, ..BOX }, 4.0), Color::BLACK),
        |frame, bad| frame.fill(square(), Gradient::radial(Point::ZERO, bad).stop(0.0, Color::BLACK)),
        |frame, bad| frame.fill(square(), Gradient::radial(Point::ZERO, 1.0).stop(bad, Color::BLACK)),
        |frame, bad| {
            frame.fill(square(), Gradient::linear(Point::ZERO, Point::new(0.0, bad)).stop(0.0, Color::BLACK))
        },
        |frame, bad| frame.stroke(square(), Color::BLACK, bad),
        |frame, bad| frame.stroke(square(), Color::BLACK, Stroke::new(1.0).miter_limit(bad)),
        |frame, bad| frame.stroke(square(), Color::BLACK, Stroke::new(1.0).dashes(&[1.0, bad], 0.0)),
        |frame, bad| frame.image(&Image::from_rgba(1, 1, vec![0; 4]).unwrap(), Rect { height: bad, ..BOX }),
        |frame, bad| frame.text(Typesetter::new().set(&Text::new()).unwrap(), Point::new(bad, 0.0)),
        |frame, bad| frame.group(Group::new(Frame::new()).opacity(bad)),
        |frame, bad| frame.group(Group::new(Frame::new()).clip(Path::circle(Point::new(bad, 0.0), 1.0))),
        |frame, bad| frame.append(Frame::new(), Transform::scale(bad)),
        |frame, bad| *frame = Frame::new().transformed(Transform::translate(0.0, bad)),
    ];
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, f32::MAX, -2e6] {
        for (index, misuse) in misuses.iter().enumerate() {
            let mut inner = Frame::new();
            misuse(&mut inner, bad);
            let mut frame = Frame::new();
            frame.group(Group::new(inner));
            frame.fill(square(), Color::BLACK);
            assert_eq!(
                Stamps::new().add(frame.clone()).map_err(|error| error.kind()),
                Err(ErrorKind::Invalid),
                "{index}"
            );
            assert!(pages(1, |_| Ok(frame.clone())).write_pdf(Vec::new()).is_err());
        }
        let text = || Text::new().span("a", &TextStyle::new(9.0));
        for text in [
            text().span("b", &TextStyle::new(bad)),
            text().width(bad),
            text().leading(bad),
            text().fit(Size::new(9.0, bad)),
        ] {
            assert!(Typesetter::new().set(&text).is_err());
        }
        assert!(Document::new(Size::new(bad, 9.0), 1, Stamps::new(), |_, _| Ok(())).is_err());
        let resized = Document::new(PAGE, 1, Stamps::new(), |_, page| {
            page.set_size(Size::new(9.0, bad));
            Ok(())
        });
        assert!(resized.unwrap().write_png(0, Dpi::default(), Vec::new()).is_err());
        assert!(pages(1, |_| Ok(Frame::new())).trim(BOX, bad).is_err());
    }
}

#[test]
fn other_misuse_is_an_error_that_says_what_it_was() {
    let refusal = |frame: Frame| Stamps::new().add(frame).unwrap_err();
    let blank = |count: u64| Document::new(PAGE, count, Stamps::new(), |_, _| Ok(()));
    let foreign = Stamps::new().add(Frame::new()).unwrap();
    let mut own = Stamps::new();
    own.add(Frame::new()).unwrap();
    let borrower = Document::new(PAGE, 99, own, |_, page| {
        page.stamp(foreign, Point::ZERO);
        Ok(())
    })
    .unwrap();
    let deep = (0..100_000).fold(Frame::new(), |inner, _| {
        let mut outer = Frame::new();
        outer.group(Group::new(inner));
        outer
    });
    let dashed = |lengths: &[f32]| {
        let mut frame = Frame::new();
        frame.stroke(Path::rect(BOX), Color::BLACK, Stroke::new(1.0).dashes(lengths, 0.0));
        frame
    };
    let huge = Transform::scale(1e4);
    let set = |text: Text| Typesetter::new().set(&text).unwrap_err();
    let cases = [
        (blank(0).unwrap_err(), "has no pages"),
        (blank(u64::MAX).unwrap_err(), "over the limit of 2,000,000"),
        (blank(2).unwrap().write_png(2, Dpi::default(), Vec::new()).unwrap_err(), "no page has index 2"),
        (borrower.write_pdf(Vec::new()).unwrap_err(), "index 0: a stamp belongs to another document"),
        (borrower.write_png(5, Dpi::default(), Vec::new()).unwrap_err(), "index 5: a stamp belongs"),
        (blank(900).unwrap().write_pdf(&mut [0; 999][..]).unwrap_err(), "cannot write the PDF"),
        (refusal(deep), "limit of 32 deep"),
        (refusal(dashed(&[0.0])), "dashes is 0"),
        (refusal(dashed(&[1e-4])), "limit of 100,000 dashes"),
        (refusal(filled(Path::rect(BOX), Gradient::radial(Point::ZERO, 1.0))), "no colours"),
        (
            refusal(filled(Path::rect(BOX), Color::BLACK).transformed(huge).transformed(huge)),
            "a transform holds",
        ),
        (Image::from_rgba(2, 2, vec![0; 15]).unwrap_err(), "take 16 bytes, not 15"),
        (Image::from_rgba(0, 2, Vec::new()).unwrap_err(), "cannot be 0 x 2"),
        (Image::from_bytes(b"GIF".to_vec()).unwrap_err(), "is not a PNG"),
        (Font::from_bytes(b"font".to_vec(), 0).unwrap_err(), "not a font"),
        (set(Text::new().span("a", &TextStyle::new(9.0).family("Lobstr"))), "no font family \"Lobstr\""),
        (set(Text::new().span("東", &TextStyle::new(9.0))), "no font has"),
        (set(Text::new().span("a".repeat(1 << 20), &TextStyle::new(9.0))), "limit of 1,000,000 bytes"),
        (set(Text::new().span("a".repeat(99), &TextStyle::new(9.0)).fit(BOX.size())), "does not fit 80 x 80"),
    ];
    for (error, words) in cases {
        assert!(error.message().contains(words) && error.hint().is_some(), "{error} lacks {words}");
    }
}

#[test]
fn the_manual_shows_the_example_that_draws_certificates_in_under_sixty_lines() {
    let example = std::fs::read_to_string("examples/certificates.rs").unwrap();
    assert!(example.lines().count() < 60);
    assert!(std::fs::read_to_string("docs/drawing.md").unwrap().contains(&example));
}
