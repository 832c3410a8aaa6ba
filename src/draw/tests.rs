//! Text in spans, and drawings made of extreme but permitted numbers.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::frame::{Content, TextRun};
use crate::raster::Dpi;
use crate::text::embedding_tests::copied_from_pdf;

fn font(name: &str) -> Font {
    Font::from_bytes(std::fs::read(format!("tests/fonts/{name}.ttf")).unwrap(), 0).unwrap()
}

fn set(text: &Text) -> TextBlock {
    Typesetter::new().with_font(font("hebrew")).with_font(font("arabic")).set(text).unwrap()
}

/// Each run, with where it starts and how far it is slanted.
fn runs(block: &TextBlock) -> Vec<(&TextRun, Point, f32)> {
    let runs = block.frame.items.iter().filter_map(|item| match &item.content {
        Content::Text(run) => Some((run, item.transform.apply(Point::ZERO), item.transform.0[2])),
        _ => None,
    });
    runs.collect()
}

fn lines(text: &Text) -> Vec<String> {
    let block = set(text);
    let runs = runs(&block);
    let lines = runs.chunk_by(|a, b| a.1.y == b.1.y);
    lines.map(|line| line.iter().map(|(run, ..)| run.text.as_str()).collect()).collect()
}

fn plain(words: &str) -> Text {
    Text::new().span(words, &TextStyle::new(10.0))
}

#[test]
fn lines_break_between_words_across_spans_and_at_last_between_letters() {
    let bold = TextStyle::new(10.0).bold();
    assert_eq!(
        lines(&plain("one tw").span("o three", &bold).span(" four", &bold).width(40.0)),
        ["one two", "three", "four"]
    );
    assert_eq!(lines(&plain("a mmmmmm b").width(40.0)), ["a", "mmmm", "mm b"]);
    assert_eq!(lines(&plain("hy\u{ad}phen\u{ad}ation").width(40.0)), ["hy\u{ad}phen-", "ation"]);
    assert_eq!(lines(&plain("a\r\nb\n\nc")), ["a", "b", "c"]);
    assert_eq!([plain("a\n\nc"), plain(""), Text::new()].map(|text| set(&text).lines()), [3, 1, 0]);
}

#[test]
fn lines_are_aligned_in_their_width_and_spaced_by_their_leading() {
    let natural = set(&plain("Hi")).size().width;
    for (align, share) in [(Align::Left, 0.0), (Align::Center, 0.5), (Align::Right, 1.0)] {
        let block = set(&plain("Hi  \nHi").width(100.0).align(align).leading(2.0));
        let [(_, first, _), (_, second, _)] = runs(&block)[..] else { panic!("there are two lines") };
        assert!((first.x - share * (100.0 - natural)).abs() < 1e-3 && second.x == first.x);
        assert!((second.y - first.y - 20.0).abs() < 1e-3 && first.y == block.baseline());
        assert!((block.size().height - 40.0).abs() < 1e-3);
    }
}

#[test]
fn right_to_left_text_starts_on_the_right_and_joins_across_spans() {
    let red = TextStyle::new(10.0).paint(Color::hex(0xFF0000));
    let block = set(&plain("אב ").span("גד", &red).width(100.0));
    assert_eq!(runs(&block)[0].0.text, "גד");
    assert!(block.ink().unwrap().right() > 98.0);
    let glyphs = |text: Text| -> Vec<u16> {
        runs(&set(&text)).iter().flat_map(|(run, ..)| &run.glyphs).map(|glyph| glyph.id).collect()
    };
    assert_eq!(glyphs(plain("مر").span("حبا", &red)), glyphs(plain("مرحبا")));
    assert_eq!(glyphs(plain("مرح").span("با", &red)), glyphs(plain("مرحبا")));
}

#[test]
fn a_family_gives_its_nearest_font_and_only_what_it_lacks_is_made_up() {
    let look = |style: TextStyle| {
        let block = set(&Text::new().span("a", &style));
        let (run, _, slant) = runs(&block)[0];
        (format!("{:?}", run.font), run.embolden > 0.0, slant != 0.0)
    };
    let old = || TextStyle::new(10.0).family("old standard");
    assert_eq!(look(TextStyle::new(10.0).weight(600)), ("Roboto-Bold".into(), false, false));
    assert_eq!(look(TextStyle::new(10.0).italic()), ("Roboto-Regular".into(), false, true));
    assert_eq!(look(old().bold()), ("OldStandardTT-Bold".into(), false, false));
    assert_eq!(look(old().bold().italic()), ("OldStandardTT-Italic".into(), true, false));
}

#[test]
fn an_added_font_is_found_by_its_family_and_a_variable_one_is_set_at_the_weight() {
    let variable = font("variable");
    let typesetter = Typesetter::new().with_font(variable.clone());
    let letter = ('A'..='z').map(String::from).find(|letter| variable.covers(letter)).unwrap();
    for weight in [300, 500, 800] {
        let style = TextStyle::new(10.0).family(variable.family()).weight(weight);
        let block = typesetter.set(&Text::new().span(&letter, &style)).unwrap();
        assert_eq!((runs(&block)[0].0.font.metrics().weight, runs(&block)[0].0.embolden), (weight, 0.0));
    }
}

#[test]
fn digits_are_tabular_only_on_request() {
    let script = TextStyle::new(10.0).family("Kaushan Script");
    let widths =
        |style: &TextStyle| ["111", "000"].map(|digits| set(&Text::new().span(digits, style)).size().width);
    assert!(widths(&script)[0] < widths(&script)[1] - 1.0);
    let kerned = TextStyle::new(10.0).family("Lobster");
    let width = |digits: &str, style: &TextStyle| set(&Text::new().span(digits, style)).size().width;
    let apart = width("7", &kerned.clone().tabular()) + width(".", &kerned);
    assert!((width("7.", &kerned.tabular()) - apart).abs() < 1e-3);
}

#[test]
fn a_picture_takes_room_among_the_words_and_wraps_with_them() {
    let wide = Image::from_rgba(3, 1, vec![0; 12]).unwrap();
    let text = plain("a").image(&wide, &TextStyle::new(10.0)).span("b", &TextStyle::new(10.0));
    let apart = set(&plain("a")).size().width + set(&plain("b")).size().width;
    assert!((set(&text).size().width - apart - 30.0).abs() < 1e-3);
    assert_eq!(lines(&text.width(38.0)), ["a", "b"]);
    assert_eq!(set(&Text::new().image(&wide, &TextStyle::new(40.0))).size(), Size::new(120.0, 40.0));
}

#[test]
fn text_shrinks_no_more_than_it_must_and_copies_out_of_a_pdf() {
    let words = "Sphinx of black quartz, judge my vow";
    assert_eq!(set(&plain(words).fit(Size::new(200.0, 12.0))).scale(), 1.0);
    let block = set(&plain(words).fit(Size::new(100.0, 10.0)));
    assert!(block.lines() == 1 && (99.0..=100.01).contains(&block.size().width), "{:?}", block.size());

    let blocks = [block.clone(), block.clone().invisible(), block.outlines()];
    let document = Document::new(Size::A4, 3, Stamps::new(), |index, page| {
        let mut frame = Frame::new();
        frame.text(blocks[index as usize].clone(), Point::ZERO);
        page.draw(frame);
        Ok(())
    });
    let mut pdf = Vec::new();
    document.unwrap().write_pdf(&mut pdf).unwrap();
    assert_eq!(copied_from_pdf(pdf), [words, words, ""]);
    assert_eq!(blocks.each_ref().map(|block| block.ink().is_some()), [true, false, true]);
}

/// A frame from a stream of numbers, each of which is used as a choice or as a length.
fn frame_of(next: &mut dyn FnMut() -> (u8, f32), depth: u8) -> Frame {
    let mut frame = Frame::new();
    for _ in 0..2 {
        let [(choice, a), (style, b), (_, c), (_, d), (_, e), (_, f)] = [(); 6].map(|()| next());
        let points = [Point::new(a, b), Point::new(c, d), Point::new(e, f)];
        let path = match style % 4 {
            0 => Path::new().cubic_to(points[0], points[1], points[2]).close().close().line_to(points[1]),
            1 => Path::rounded(Rect::new(a, b, c, d), e),
            2 => Path::new().move_to(points[0]),
            _ => Path::new(),
        };
        let gradient = [Gradient::linear(points[1], points[2]), Gradient::focal(points[0], c, points[2])];
        let gradient = gradient[usize::from(style / 4 % 2)]
            .clone()
            .stop(a, Color::BLACK)
            .stop(b, Color::WHITE.with_alpha(style));
        let gradient =
            gradient.spread([Spread::Pad, Spread::Repeat, Spread::Reflect][usize::from(style % 3)]);
        let mut part = Frame::new();
        match choice % 6 {
            0 => part.fill(path, gradient.transformed(Transform::scale_xy(e, d))),
            1 => part.stroke(
                path,
                gradient,
                Stroke::new(a.abs()).join(LineJoin::Miter).dashes(&[c.abs(), 3.0], d),
            ),
            2 => part.image(&Image::from_rgba(2, 1, vec![200; 8]).unwrap(), Rect::new(a, b, c, d)),
            3 => {
                let style = TextStyle::new(a.abs()).family("Blankenburg").bold().paint(gradient);
                if let Ok(block) = Typesetter::new().set(&Text::new().span("a b", &style).width(c.abs())) {
                    part.text(block, points[2]);
                }
            }
            _ if depth == 0 => part.fill(path, Color::BLACK),
            4 if style % 2 == 0 => {
                part.tile(frame_of(next, depth - 1), Size::new(e.abs(), f.abs()), Rect::new(a, b, c, d))
            }
            4 => {
                part.group(Group::new(frame_of(next, depth - 1)).clip(path).opacity(f).blend(BlendMode::Hue))
            }
            _ => {
                part.group(Group::new(frame_of(next, depth - 1)).mask(frame_of(next, 0), MaskKind::Luminance))
            }
        }
        let transforms = [
            Transform::IDENTITY,
            Transform::rotate(a),
            Transform::scale(f),
            Transform::new([f, e, d, c, b, a]),
        ];
        let part = part.transformed(transforms[usize::from(choice / 6 % 4)]);
        if part.clone().into_model().is_ok() {
            frame.append(part, Transform::IDENTITY);
        }
    }
    frame
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_frame_that_is_accepted_can_be_written_both_ways(
        numbers in prop::collection::vec((any::<u8>(), prop_oneof![
            3 => -60f32..60.0,
            2 => prop::sample::select(vec![0.0, 1.0, -1.0, 1e-40, 1e-20, 2e-6, 1e-3, 4e3, 1e6, -1e6]),
        ]), 120),
    ) {
        let mut numbers = numbers.into_iter().cycle();
        let frame = frame_of(&mut || numbers.next().unwrap(), 2);
        let mut stamps = Stamps::new();
        let stamp = stamps.add(frame.clone()).unwrap();
        let document = Document::new(Size::new(50.0, 50.0), 1, stamps, |_, page| {
            page.stamp(stamp, Point::new(1e6, 0.0));
            page.detail(stamp, Point::new(9.0, -1e6));
            page.detail(stamp, Point::ZERO);
            page.draw(frame.clone());
            Ok(())
        });
        let document = document.unwrap();
        document.write_png(0, Dpi::default(), Vec::new()).unwrap();
        let mut pdf = Vec::new();
        document.write_pdf(&mut pdf).unwrap();
        let read = hayro::hayro_syntax::Pdf::new(pdf.clone()).unwrap();
        let text = [&pdf[..], read.pages()[0].page_stream().unwrap()].concat();
        prop_assert!(!text.windows(4).any(|word| [b" NaN", b"[NaN", b" inf", b"[inf", b"-inf"].iter().any(|bad| word == *bad)));
    }
}
