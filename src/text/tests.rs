//! The text engine as a whole, on the pinned fonts in `tests/fonts`.

use std::path::{Path, PathBuf};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::fallback::FallbackFonts;
use super::file::parse_font;
use super::*;
use crate::files::DISK;
use crate::frame::{Color, Content, Document, Frame, Rect, Size};
use crate::golden::Golden;
use crate::raster::{Background, Dpi, Renderer};

pub(super) fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fonts")
}

/// A typesetter on a system whose only fonts are in `folders`.
pub(super) fn system_of(folders: &[&Path]) -> Typesetter {
    let typesetter = Typesetter::new().with_system_fonts();
    typesetter.system.set(FallbackFonts::in_folders(folders.iter().map(PathBuf::from))).unwrap();
    typesetter
}

/// A typesetter whose system fonts are the test fonts.
pub(crate) fn typesetter() -> Typesetter {
    system_of(&[&folder()])
}

/// The font and text of each run, left to right.
fn runs(typesetter: &Typesetter, text: &str) -> Vec<String> {
    let line = typesetter.line(text, Weight::Regular).unwrap();
    line.runs.iter().map(|run| format!("{:?}:{}", run.font, run.text).replace("-Regular", "")).collect()
}

fn glyphs(line: &Line) -> Vec<(u16, f32, f32)> {
    line.runs.iter().flat_map(|run| &run.glyphs).map(|glyph| (glyph.id, glyph.at.x, glyph.at.y)).collect()
}

fn set(text: &str) -> Vec<(u16, f32, f32)> {
    glyphs(&typesetter().line(text, Weight::Regular).unwrap())
}

/// The size and lines of `text` in a box, between 20 and 6 pt.
fn wrapped(text: &str, width: f32, height: f32) -> Option<(f32, Vec<String>)> {
    let block =
        typesetter().paragraph(text, Weight::Regular).unwrap().fit(Size::new(width, height), 20.0, 6.0)?;
    let mut frame = Frame::new();
    block.draw(&mut frame, Rect::new(0.0, 0.0, width, height), Color::BLACK);
    Some((block.size(), rows(&frame).into_iter().map(|(text, _)| text).collect()))
}

/// The text and ink of each baseline of a frame.
fn rows(frame: &Frame) -> Vec<(String, Rect)> {
    let rows = frame.items.chunk_by(|a, b| a.transform.0[5] == b.transform.0[5]).map(|items| {
        let texts = items.iter().map(|item| match &item.content {
            Content::Text(run) => run.text.as_str(),
            other => panic!("{other:?} is not text"),
        });
        (texts.collect(), Frame { items: items.to_vec() }.bounds().unwrap())
    });
    rows.collect()
}

#[test]
fn plain_numbers_and_letters_agree_with_the_shaper() {
    let typesetter = Typesetter::new();
    let pairs = "0123456789_".chars().flat_map(|a| "0123456789_".chars().map(move |b| format!("{a}{b}{a}")));
    for text in pairs.chain(('!'..='~').map(String::from)) {
        for weight in [Weight::Regular, Weight::Bold] {
            let plain = typesetter.plain_line(&text, weight).unwrap();
            assert_eq!(format!("{plain:?}"), format!("{:?}", typesetter.shaped_line(&text, weight).unwrap()));
        }
    }
}

#[test]
fn digits_are_tabular_and_unkerned_while_letters_kern() {
    let lobster = FontFile::new(DISK, folder().join("../../fonts/lobster/lobster.otf"));
    let typesetter = Typesetter::with_fonts(DISK, &[lobster], &[]).unwrap();
    let width = |text: &str| typesetter.line(text, Weight::Bold).unwrap().advance;
    assert_eq!(width("74"), width("7") + width("4"));
    let width = |text: &str| Typesetter::new().line(text, Weight::Bold).unwrap().advance;
    assert!((10..100).all(|number| width(&format!("n {number}")) == width("n 00")));
    assert!(width("AV") < width("A") + width("V"));
}

#[test]
fn mixed_directions_are_put_in_reading_order() {
    let typesetter = typesetter();
    assert_eq!(runs(&typesetter, "a שלום לך b"), ["Roboto:a ", "NotoSansHebrew:שלום לך", "Roboto: b"]);
    assert_eq!(runs(&typesetter, "שיר 12"), ["Roboto:12", "Roboto: ", "NotoSansHebrew:שיר"]);
    let opening = set("(")[0].0;
    let closing = set(")")[0].0;
    let bracketed = set("(א)");
    assert_eq!((bracketed[0].0, bracketed[2].0), (opening, closing));
}

#[test]
fn arabic_joins_and_devanagari_reorders() {
    assert!(set("ببب").iter().all(|glyph| glyph.0 != set("ب")[0].0));
    assert_eq!(set("कि")[1].0, set("क")[0].0);
}

#[test]
fn the_users_fonts_come_first_and_a_family_gives_its_nearest_weight() {
    let files =
        ["old-standard/OldStandard-Bold.ttf", "old-standard/OldStandard-Italic.ttf", "lobster/lobster.otf"];
    let files = files.map(|name| FontFile::new(DISK, folder().join("../../fonts").join(name)));
    let typesetter = Typesetter::with_fonts(DISK, &files, &[]).unwrap();
    assert_eq!(runs(&typesetter, "7"), ["OldStandardTT-Italic:7"]);
    assert_eq!(
        format!("{:?}", typesetter.line("7", Weight::Bold).unwrap().runs[0].font),
        "OldStandardTT-Bold"
    );
}

#[test]
fn system_fonts_are_listed_only_when_a_character_needs_one() {
    let typesetter = Typesetter::new().with_system_fonts();
    typesetter.line("Ünïcödé Ελλάδα Москва\u{200b}\u{2009}\t\u{fe0f}", Weight::Bold).unwrap();
    assert!(typesetter.system.get().is_none());
}

#[test]
fn a_missing_character_is_named_with_its_entry_and_a_way_out() {
    let error = typesetter().line("Happy 𓀀 day", Weight::Regular).unwrap_err();
    assert_eq!(error.message(), "no font has \"𓀀\" (U+13000) in \"Happy 𓀀 day\"");
    assert!(error.hint().unwrap().contains("`font`"));
}

#[test]
fn unseen_characters_change_nothing() {
    assert_eq!(set("\u{feff}a\u{7}b\u{200e}\tc\u{ad}d\r\ne\u{2060}"), set("ab cd e"));
    assert_eq!(set("👍\u{fe0f}"), set("👍"));
    assert_eq!(set("e\u{301}"), set("é"));
    assert_eq!(set("\u{200d}\u{200f}"), []);
}

#[test]
fn every_kind_of_space_can_be_set_in_any_font() {
    let hebrew =
        system_of(&[]).adding(DISK, &[FontFile::new(DISK, folder().join("hebrew.ttf"))], &[]).unwrap();
    for space in ('\0'..='\u{3000}').filter(|character| character.is_whitespace()) {
        for typesetter in [&system_of(&[]), &hebrew] {
            let width = |text: &str| typesetter.line(text, Weight::Regular).unwrap().advance;
            assert!(width(&format!("1{space}1")) > width("11"), "{space:?}");
        }
    }
}

#[test]
fn pinned_fonts_repeat_a_choice_with_no_search() {
    let first = typesetter();
    let text = "שלום, 東京の夜。 ❤";
    let expected = runs(&first, text);
    let pinned = first.system_fonts_used();
    let names: Vec<&str> = pinned.iter().map(|file| file.name.as_str()).collect();
    assert_eq!(names, ["DroidSansFallback", "NotoSansHebrew-Regular", "NotoSansSymbols2-Regular"]);
    let again = Typesetter::with_fonts(DISK, &[], &pinned).unwrap();
    assert_eq!((runs(&again, text), again.system_fonts_used()), (expected, pinned));
    assert!(again.system.get().is_none());
}

#[test]
fn a_moved_font_is_found_by_its_hash_and_a_changed_one_is_refused() {
    let first = typesetter();
    first.line("א", Weight::Regular).unwrap();
    let file = first.system_fonts_used().remove(0);
    let moved = [FontFile { path: "gone.ttf".into(), ..file.clone() }];
    assert_eq!(runs(&typesetter().adding(DISK, &[], &moved).unwrap(), "א"), ["NotoSansHebrew:א"]);
    assert!(system_of(&[]).adding(DISK, &[], &moved).unwrap_err().hint().unwrap().contains("NotoSansHebrew"));
    let changed = [FontFile { sha256: Some("0".repeat(64)), ..file }];
    assert!(typesetter().adding(DISK, &changed, &[]).unwrap_err().message().contains("has changed"));
    assert!(typesetter().adding(DISK, &[], &changed).unwrap_err().message().contains("has changed"));
}

#[test]
fn files_that_are_not_outline_fonts_are_told_apart() {
    let cause = |data: &[u8], index| parse_font(data.to_vec(), index).unwrap_err().message().to_owned();
    let hebrew = std::fs::read(folder().join("hebrew.ttf")).unwrap();
    assert!(cause(b"", 0).contains("not a font"));
    assert!(cause(b"wOF2 and so on", 0).contains("web font"));
    assert!(cause(&hebrew[..200], 0).contains("damaged"));
    assert!(cause(&hebrew, 1).contains("no face 1"));
    let mut hollow = hebrew;
    let tag = hollow.windows(4).position(|tag| tag == b"glyf").unwrap();
    hollow[tag..tag + 4].copy_from_slice(b"gone");
    assert!(cause(&hollow, 0).contains("outlines"), "{}", cause(&hollow, 0));
}

#[test]
fn text_wraps_before_it_shrinks_and_its_lines_are_balanced() {
    assert_eq!(wrapped("one two", 200.0, 200.0), Some((20.0, vec!["one two".into()])));
    assert_eq!(wrapped("aa bb cc dd", 90.0, 200.0), Some((20.0, vec!["aa bb".into(), "cc dd".into()])));
    assert_eq!(wrapped("a\n\nb c", 200.0, 200.0).unwrap().1, ["a", "b c"]);
    assert_eq!(wrapped("שלום עולם", 50.0, 200.0).unwrap().1, ["שלום", "עולם"]);
    assert_eq!(wrapped("東京、夜に。", 62.0, 200.0).unwrap().1, ["東京、", "夜に。"]);
    assert_eq!(wrapped("Donau\u{ad}dampfer", 80.0, 200.0).unwrap().1, ["Donau-", "dampfer"]);
    assert_eq!(wrapped(" \u{200b}", 10.0, 10.0).unwrap().1, [""; 0]);
}

#[test]
fn a_word_is_never_broken_and_text_below_the_floor_does_not_fit() {
    let (size, lines) = wrapped("Unbelievable", 50.0, 50.0).unwrap();
    assert!((8.0..10.0).contains(&size) && lines == ["Unbelievable"], "{size} {lines:?}");
    assert_eq!(wrapped("Supercalifragilisticexpialidocious", 50.0, 50.0), None);
    assert_eq!(wrapped(&"many words ".repeat(2_000), 50.0, 50.0), None);
}

#[test]
fn entries_in_every_script_match_their_golden() {
    let entries = [
        "Cat",
        "Someone says \"you're on mute\" again",
        "Bohemian Rhapsody (Remastered 2011)\nQueen",
        "Donau\u{ad}dampf\u{ad}schiff\u{ad}fahrt",
        "Việt Nam Ệ Ǻ jjj ǺǺǺ ggg",
        "שָׁלוֹם עוֹלָם",
        "שיר (חדש) 12 של Abba",
        "مرحبا بالعالم لا سلام",
        "नमस्ते दुनिया हिन्दी किताब",
        "東京の夜、日本語の歌。",
        "👍🏽 ❤\u{fe0f} 🐕 🎧",
        "=1+1 <b> ) Tj",
    ];
    let typesetter = typesetter();
    let mut frame = Frame::new();
    for (index, entry) in entries.into_iter().enumerate() {
        let cell = Rect::new((index % 6) as f32 * 70.0, (index / 6) as f32 * 70.0, 70.0, 70.0).inset(2.0);
        frame.stroke(crate::frame::Path::rect(cell), Color::grey(180), 0.5);
        let block =
            typesetter.paragraph(entry, Weight::Regular).unwrap().fit(cell.inset(3.0).size(), 18.0, 6.0);
        block.unwrap().draw(&mut frame, cell.inset(3.0), Color::BLACK);
    }
    let document = Document::of_frames(Size::new(420.0, 140.0), [frame]);
    let png = Renderer::new(&document, Dpi::default(), Background::White).unwrap().png(0).unwrap();
    let golden = Golden::new(Path::new(env!("CARGO_MANIFEST_DIR")).join("golden/text"));
    golden.assert("entries.png", &png);
    golden.check_no_orphans(["entries.png"]).unwrap();
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn fitted_text_is_whole_inside_its_box_and_as_large_as_it_can_be(
        words in prop::collection::vec("[a-zÅÇjfWỆ(]{1,9}|[א-ת]{1,6}|[ب-غ]{1,5}|[東京の歌]{1,4}|[0-9]{1,3}|किताब|q\u{302}\u{303}\u{304}", 1..9),
        width in 30f32..150.0,
        height in 15f32..90.0,
    ) {
        let text = words.join(" ");
        let area = Rect::new(7.0, 9.0, width, height);
        let paragraph = typesetter().paragraph(&text, Weight::Bold).unwrap();
        let block = paragraph.fit(area.size(), 30.0, 1.0).unwrap();
        let mut frame = Frame::new();
        block.draw(&mut frame, area, Color::BLACK);
        let ink = frame.bounds().unwrap();
        let room = area.inset(-0.01);
        prop_assert!(ink.x >= room.x && ink.right() <= room.right() && ink.y >= room.y && ink.bottom() <= room.bottom());
        let rows = rows(&frame);
        prop_assert!(rows.windows(2).all(|pair| pair[0].1.bottom() < pair[1].1.y));
        let count = |text: &str| text.chars().filter(|&c| c != ' ').count();
        prop_assert_eq!(rows.iter().map(|row| count(&row.0)).sum::<usize>(), count(&text));
        let extent = block.extent();
        prop_assert!(block.size() == 30.0 || extent.width > width - 0.01 || extent.height > height - 0.01);
        prop_assert!(paragraph.fit(area.size(), 30.0, block.size() * 0.999).is_some());
    }

    #[test]
    fn any_text_is_set_or_refused(text in "(\\PC|[\u{0}-\u{20}\u{200b}-\u{200f}\u{202a}-\u{202e}\u{2066}-\u{2069}א-ת\u{301}]|[a-z ]){0,6}") {
        match typesetter().paragraph(&text, Weight::Regular) {
            Ok(paragraph) => prop_assert!(paragraph.fit(Size::new(900.0, 900.0), 9.0, 9.0).is_some()),
            Err(error) => prop_assert!(error.message().starts_with("no font has"), "{}", error),
        }
    }
}
