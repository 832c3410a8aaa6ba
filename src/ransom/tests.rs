//! The promises of ransom text: variety, legibility, and letters that keep clear of each other.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::clipping::{Clipping, Cutter};
use super::scrap::{INKS, READABLE, STOCKS};
use super::*;
use crate::draw;
use crate::frame::{Color, Content, Frame, Item, Paint, Point, Rect, Size, TextRun};
use crate::text::embedding_tests::copied_from_pdf;
use crate::text::tests::typesetter;

const PANGRAM: &str = "The quick brown fox jumps over the lazy dog, and packs my box with five dozen jugs.";

fn look(style: Style) -> Look {
    Look { style, sizes: 25.0..=35.0, underline: false, strikeout: false }
}

fn cut(text: &str, look: Look, seed: u64) -> Vec<Clipping<'_>> {
    let mut clippings = Cutter::new(&typesetter(), look, Color::WHITE, seed).cut_line(text).unwrap();
    clippings.retain(|clipping| !clipping.piece.is_blank);
    clippings
}

fn note(style: Style, size: Size, seed: u64) -> Note {
    let sheet = Sheet { size, margins: Size::new(10.0, 10.0), trim_width: false, trim_height: false };
    Note { look: look(style), sheet, align: None, seed }
}

fn pages(text: &str, note: &Note) -> Vec<Frame> {
    note.pages(text, &typesetter()).unwrap().1.iter().map(items).collect()
}

fn copied_from(text: &str, style: Style) -> Vec<String> {
    let mut pdf = Vec::new();
    note(style, Size::new(330.0, 90.0), 4).set(text, &typesetter()).unwrap().write_pdf(&mut pdf).unwrap();
    copied_from_pdf(pdf)
}

fn items(frame: &draw::Frame) -> Frame {
    frame.clone().into_model().unwrap()
}

fn frames(text: &str, look: Look, seed: u64) -> Vec<Frame> {
    cut(text, look, seed).iter().map(|clipping| items(&clipping.frame)).collect()
}

fn letters(frame: &Frame) -> impl Iterator<Item = (&Item, &TextRun)> {
    frame.items.iter().filter_map(|item| match &item.content {
        Content::Text(run) if !run.font.is_hidden() => Some((item, run)),
        _ => None,
    })
}

fn is_within(inner: Rect, outer: Rect) -> bool {
    outer.inset(-0.01).union(inner).size().width <= outer.width + 0.021
        && outer.inset(-0.01).union(inner).size().height <= outer.height + 0.021
}

#[test]
fn letters_vary_in_font_size_weight_slant_and_colour() {
    let clippings = frames(PANGRAM, look(Style::Plain), 1);
    let (items, runs): (Vec<_>, Vec<_>) = clippings.iter().flat_map(letters).unzip();
    assert!(runs.iter().map(|run| format!("{:?}", run.font)).collect::<BTreeSet<_>>().len() >= 12);
    assert!(runs.windows(2).all(|pair| pair[0].font != pair[1].font && pair[0].paint != pair[1].paint));
    assert!(runs.iter().all(|run| (25.0..=35.0).contains(&run.size)));
    assert!(runs.iter().any(|run| run.size < 26.0) && runs.iter().any(|run| run.size > 34.0));
    assert!(runs.iter().any(|run| run.embolden > 0.0));
    assert!(items.iter().any(|item| item.transform.0[2] != 0.0));
}

#[test]
fn a_letter_only_gets_a_font_that_has_it() {
    for seed in 0..20 {
        for clipping in frames("ЖѬщωǻệ€(ø)", look(Style::Plain), seed) {
            let (_, run) = letters(&clipping).next().unwrap();
            assert!(run.glyphs.iter().all(|glyph| glyph.id != 0 && run.font.ink(glyph.id).is_some()));
        }
    }
}

#[test]
fn every_ink_is_readable_on_its_paper_and_on_any_pattern() {
    assert!(INKS.iter().all(|ink| ink.contrast(Color::WHITE) >= READABLE));
    for stock in &STOCKS {
        assert!(stock.inks.iter().all(|ink| ink.contrast(stock.paper) >= READABLE), "{}", stock.paper);
    }
    for clipping in frames(&PANGRAM.repeat(5), look(Style::Cutout), 2) {
        let [.., behind, _] = &clipping.items[..] else { panic!("a letter has no scrap") };
        let Content::Fill { paint: Paint::Solid(color), .. } = behind.content else {
            panic!("{behind:?} is not paper")
        };
        let (item, run) = letters(&clipping).next().unwrap();
        assert!(matches!(run.paint, Paint::Solid(ink) if ink.contrast(color) >= READABLE));
        assert!(item.transform.0[1].abs() > 0.01, "the scrap is not tilted");
    }
}

#[test]
fn joining_scripts_are_styled_by_the_word_and_others_by_the_grapheme() {
    let pieces = |text| cut(text, look(Style::Plain), 1).iter().map(|c| c.piece.text).collect::<Vec<_>>();
    assert_eq!(pieces("مرحـبا بك، ١٢"), ["مرحـبا", "بك", "،", "١", "٢"]);
    assert_eq!(pieces("किताब धर्म"), ["किताब", "धर्म"]);
    assert_eq!(pieces("e\u{301}שָׁל東👍🏽"), ["e\u{301}", "שָׁ", "ל", "東", "👍🏽"]);
}

#[test]
fn rules_go_on_one_letter_in_three_and_only_on_request() {
    let rules = |text, underline, strikeout| -> Vec<f32> {
        let clippings = frames(text, Look { underline, strikeout, ..look(Style::Plain) }, 3);
        let items = clippings.iter().flat_map(|clipping| &clipping.items);
        let fills = items.filter(|item| matches!(item.content, Content::Fill { .. }));
        fills.map(|item| item.bounds().unwrap().y.signum()).collect()
    };
    assert_eq!(rules("abc def ghi", false, false), [0.0; 0]);
    assert_eq!(rules("abc def ghi", true, false), [1.0; 3]);
    assert_eq!(rules("abc def ghi", false, true), [-1.0; 3]);
    assert_eq!(rules("a", true, true), [1.0, -1.0]);
}

#[test]
fn each_space_takes_room() {
    let width = |text| pages(text, &note(Style::Plain, Size::new(900.0, 90.0), 1))[0].bounds().unwrap().width;
    let space = width("a b") - width("ab");
    assert!((10.0..15.0).contains(&space), "{space}");
    assert!((width("a   b") - width("ab") - 3.0 * space).abs() < 0.01);
}

#[test]
fn lines_wrap_at_words_flow_over_pages_and_copy_as_text() {
    for style in [Style::Plain, Style::Cutout] {
        // Each page holds one line.
        let pages = copied_from(PANGRAM, style);
        assert!(pages.len() > 4);
        assert_eq!(pages.join(" "), PANGRAM);
    }
    assert_eq!(copied_from("אב 12", Style::Cutout), ["12 בא"]);
}

#[test]
fn a_heading_fills_its_box_on_paper_that_stands_out() {
    let typesetter = typesetter();
    let ground = Color::hex(0xCE1126);
    let area = Rect::new(9.0, 4.0, 54.0, 30.0);
    let mut headings = Headings::new(&typesetter, ground, 5);
    for text in ["B", "I", "N", "G", "O", "Two words", "مرحبا"] {
        let frame = items(&headings.draw(text, area).unwrap());
        let ink = frame.bounds().unwrap();
        assert!(is_within(ink, area) && (ink.width > 53.9 || ink.height > 29.9), "{text}: {ink:?}");
        assert!(!frame.items.iter().any(
            |item| matches!(item.content, Content::Fill { paint: Paint::Solid(color), .. } if color == ground)
        ));
    }
    assert!(items(&headings.draw(" ", area).unwrap()).items.is_empty());
}

/// The box around each clipping of a page, with its baseline. Its unseen text closes a clipping.
fn clippings_on(page: &Frame) -> Vec<(Rect, f32)> {
    let is_unseen = |item: &Item| matches!(&item.content, Content::Text(run) if run.font.is_hidden());
    let clippings = page.items.split_inclusive(is_unseen).filter_map(|items| {
        let frame = Frame { items: items.to_vec() };
        let (item, _) = letters(&frame).next()?;
        let middle = items.last()?.transform.apply(Point::ZERO).y;
        assert!((item.transform.apply(Point::ZERO).y - middle).abs() < 4.0, "a letter is off its baseline");
        Some((frame.bounds()?, middle))
    });
    clippings.collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_letter_is_on_the_page_and_clear_of_the_others(
        text in "[a-zÅ]([a-zA-ZÅÇ0-9,(]{1,12}|[א-ת]{1,5}|[東京の]| | |\n){0,14}",
        style in prop::sample::select(vec![Style::Plain, Style::Cutout]),
        (width, height) in (36f32..500.0, 60f32..400.0),
        seed: u64,
    ) {
        let mut count = 0;
        for page in &pages(&text, &note(style, Size::new(width, height), seed)) {
            let clippings = clippings_on(page);
            for (index, &(a, baseline)) in clippings.iter().enumerate() {
                prop_assert!(is_within(a, Rect::new(0.0, 0.0, width, height).inset(10.0)), "{:?}", a);
                for &(b, other) in &clippings[..index] {
                    let is_clear = if other == baseline { b.right() <= a.x } else { b.bottom() <= a.y };
                    prop_assert!(is_clear, "{:?} meets {:?}", a, b);
                }
            }
            count += clippings.len();
        }
        prop_assert_eq!(count, text.chars().filter(|c| !c.is_whitespace()).count());
    }
}
