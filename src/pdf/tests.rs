//! The structure of a file: its limits, and what each page names.

use std::sync::Mutex;

use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::Dict;

use super::*;
use crate::base::error::ErrorKind;
use crate::frame::{self, Bitmap, Color, Frame, Overlay, Point, Rect, Size, Stamps, Transform};
use crate::text::embedding_tests::copied_from_pdf;
use crate::text::{Align, Typesetter, Weight};

fn discs(count: u16) -> Document<'static> {
    let disc = |index: u16| {
        let mut frame = Frame::new();
        frame.fill(frame::Path::circle(Point::ZERO, f32::from(index)), Color::BLACK);
        frame
    };
    Document::of_frames(Size::new(99.0, 99.0), (0..count).map(disc))
}

#[test]
fn a_file_over_the_limit_of_objects_or_bytes_is_an_error() {
    let write = |limits: Limits| {
        write_to(&discs(50), FileWriter::new(&mut Vec::new(), Path::new("a.pdf"), limits), &|_| ())
    };
    let bytes = write(Limits::PDF).unwrap();
    for (limits, words) in [
        (Limits { objects: 99, ..Limits::PDF }, "99 objects"),
        (Limits { objects: 150, ..Limits::PDF }, "150 objects"),
        (Limits { bytes: 2_000, ..Limits::PDF }, "2 kB"),
    ] {
        let error = write(limits).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert_eq!(error.message(), format!("a.pdf would be over a PDF's limit of {words}"));
    }
    assert!(write(Limits { bytes, ..Limits::PDF }).is_ok());
}

#[test]
fn a_page_names_only_its_own_stamps() {
    let mut bytes = Vec::new();
    write(&discs(1_100), &mut bytes, Path::new("a.pdf"), &|_| ()).unwrap();
    let pdf = Pdf::new(bytes).unwrap();
    assert_eq!(pdf.pages().len(), 1_100);
    for (index, page) in pdf.pages().iter().enumerate() {
        let named: Dict = page.raw().get::<Dict>(b"Resources").unwrap().get(b"XObject").unwrap();
        let names: Vec<String> = named.keys().map(|name| name.as_str().to_owned()).collect();
        assert_eq!(names, [format!("S{index}")]);
    }
}

#[test]
fn progress_moves_while_images_are_written_and_ends_with_the_last_byte() {
    struct Counted<'a>(&'a Mutex<usize>);
    impl Write for Counted<'_> {
        fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
            *self.0.lock().unwrap() += bytes.len();
            Ok(bytes.len())
        }

        fn flush(&mut self) -> std::io::Result<()> {
            Ok(())
        }
    }
    let mut stream = crate::base::random::Key::new(1, "noise").stream(0);
    let noise = |_| {
        let rgba = (0..5_000).flat_map(|_| stream.word().to_le_bytes()).collect();
        let mut frame = Frame::new();
        frame.image(Bitmap { width: 100, height: 100, rgba }.into(), Rect::new(0.0, 0.0, 9.0, 9.0));
        frame
    };
    let document = Document::of_frames(Size::new(99.0, 99.0), (0..40).map(noise));
    let written = Mutex::new(0);
    let reports = Mutex::new(Vec::new());
    let report = |pages| reports.lock().unwrap().push((pages, *written.lock().unwrap() as u64));
    let size = write(&document, &mut Counted(&written), Path::new("a.pdf"), &report).unwrap();
    let reports = reports.into_inner().unwrap();
    let pages_by = |bytes| reports.iter().filter(|(_, at)| *at <= bytes).map(|(pages, _)| pages).sum::<u64>();
    assert!(pages_by(size / 2) < 30 && pages_by(size - 1) < 40, "{reports:?}");
    assert_eq!(pages_by(size), 40);
}

#[test]
fn plain_lines_look_and_copy_as_runs_written_one_by_one_do() {
    let texts = [
        "AVATAR (To) \\ 1234567890",
        "office é wavy",
        "The quick brown fox jumps: JUDGE MY VOW",
        "q\u{302}uiet e\u{301}",
        "end",
    ];
    let written = |is_plain: bool| {
        let mut frame = Frame::new();
        for (index, text) in texts.iter().cycle().take(10).enumerate() {
            let line = Typesetter::new().line(text, [Weight::Regular, Weight::Bold][index % 2]).unwrap();
            let color = [Color::BLACK, Color::BLACK, Color::rgb(200, 0, 0)][index % 3];
            let mut own = Frame::new();
            line.draw(
                &mut own,
                Point::new(9.0 + index as f32, 20.0 * index as f32 + 20.0),
                Align::Left,
                9.0 + index as f32 / 2.0,
                color,
            );
            // A colour that is not quite opaque looks the same, and is never plain.
            if !is_plain {
                own.change_text(&|run| run.paint = color.with_alpha(254).into());
            }
            frame.append(
                own,
                [Transform::IDENTITY, Transform::rotate(8.0).then(Transform::scale(1.1))][index / 5],
            );
        }
        let document = Document::new(Size::new(300.0, 300.0), 1, Stamps::default(), |_, page| {
            page.overlay.push(Overlay::Local(frame.clone()));
            Ok(())
        });
        let mut bytes = Vec::new();
        write(&document, &mut bytes, Path::new("a.pdf"), &|_| ()).unwrap();
        let pdf = Pdf::new(bytes.clone()).unwrap();
        let text_objects =
            pdf.pages()[0].page_stream().unwrap().windows(2).filter(|pair| pair == b"BT").count();
        let settings = hayro::RenderSettings { hinting: false, ..Default::default() };
        let pixmap = hayro::render_pdf(&pdf, 2.0, Default::default(), &settings, None).unwrap().remove(0);
        (text_objects, pixmap.data_as_u8_slice().to_vec(), copied_from_pdf(bytes))
    };
    let [quick, plain] = [true, false].map(written);
    assert!(quick.0 < plain.0);
    let gaps: Vec<u8> =
        quick.1.iter().zip(&plain.1).map(|(a, b)| a.abs_diff(*b)).filter(|&gap| gap >= 24).collect();
    assert!(gaps.is_empty(), "{} levels differ, by up to {:?}", gaps.len(), gaps.iter().max());
    assert_eq!(quick.2, plain.2);
}
