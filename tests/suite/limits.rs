//! The limits in docs/limits.md: just past one is refused by name, and nothing is written.

use std::fs::{self, File};

use crate::sandbox::Sandbox;

/// Each line must be refused with its words, and must leave no new file.
#[track_caller]
fn assert_refused(sandbox: &Sandbox, cases: &[(&str, &str)]) {
    let before = sandbox.list(".");
    for (line, words) in cases {
        sandbox.refused(line, words);
        assert_eq!(sandbox.list("."), before, "{line}");
    }
}

fn repeated(count: usize, item: impl Fn(usize) -> String) -> String {
    (0..count).map(item).collect()
}

/// A PNG that states its size and has no pixels, so that only its header can refuse it by size.
fn hollow_png(sandbox: &Sandbox, name: &str, width: u32, height: u32) {
    let encoder = png::Encoder::new(File::create(sandbox.path(name)).unwrap(), width, height);
    encoder.write_header().unwrap().write_chunk(png::chunk::IDAT, &[]).unwrap();
}

#[test]
fn a_count_is_taken_at_its_limit_and_refused_past_it() {
    type Flags<'a> = &'a dyn Fn(usize) -> String;
    let sandbox = Sandbox::new();
    let colors = |count| repeated(count, |index| format!("{index:06x},"));
    let fonts = |count| " --font a.ttf".repeat(count);
    sandbox.write("a.ttf", include_bytes!("../fonts/hebrew.ttf"));
    let cases: [(usize, Flags, &str); 8] = [
        (10_000_000, &|count| format!("--per-sheet 6 --cards {count}"), "10,000,000"),
        (2_000_000, &|count| format!("--per-sheet 1 --cards {count}"), "2,000,000"),
        (10_000, &|count| format!("--order books --sessions {count}"), "10,000"),
        (1_000, &|count| format!("--cards-per-game {count}"), "1,000"),
        (1_000, &|count| format!("--paper 200x200in --per-sheet {count}"), "1,000"),
        (200, &|inches| format!("--paper 10x{inches}in"), "200 inches"),
        (64, &|count| format!("--colors {}", colors(count)), "64"),
        (64, &fonts, "64"),
    ];
    for (limit, flags, stated) in cases {
        sandbox.ok(&format!("plan {}", flags(limit)));
        assert_refused(&sandbox, &[(&format!("print {}", flags(limit + 1)), &format!("limit of {stated}"))]);
    }
}

#[test]
fn options_past_their_limits_are_refused() {
    let sandbox = Sandbox::new();
    assert_refused(
        &sandbox,
        &[
            (&format!("print --title {}", "a".repeat(501)), "limit of 500 characters"),
            ("print --cards 10001 --per-sheet 1 --split 1", "limit of 10,000"),
            ("print --threads 257", "1..=256"),
            ("preview --paper 200x200in --dpi 161", "limit of 32,000 pixels"),
            ("deck new a.deck --cards 20000001", "at most 20,000,000"),
            (&format!("ransom {}", "a".repeat(50_001)), "limit of 50,000 characters"),
            ("ransom a --size 501", "4 to 500"),
            ("odds --cards 100001", "limit of 100,000"),
            ("odds --trials 10000001", "100..=10000000"),
            ("odds --seed 1 --stars --cards-per-game 50 --pattern stars", "up to 49 cards"),
        ],
    );
}

#[test]
fn a_file_one_byte_too_long_is_refused() {
    let sandbox = Sandbox::new();
    for (line, limit, stated) in [
        ("print big", 16_000_000, "16.0 MB for a job file"),
        ("print --words big", 16_000_000, "16.0 MB for a list"),
        ("print --logo big", 256_000_000, "256.0 MB for an image"),
        ("print --font big", 400_000_000, "400.0 MB for a font"),
        ("sprite check big", 256_000_000, "256.0 MB for an image"),
        ("deck import big -o a.deck", 250_000_000, "250.0 MB for an import"),
        ("ransom --file big", 1_000_000, "1.0 MB for ransom text"),
        ("patterns --pattern-file big", 100_000, "100 kB for a pattern file"),
        ("verify --seed 1 --face 1 --called-file big", 1_000_000, "1.0 MB"),
        ("call --seed 1 --terminal --log big", 50_000_000, "50.0 MB for a game log"),
    ] {
        File::create(sandbox.path("big")).unwrap().set_len(limit + 1).unwrap();
        assert_refused(&sandbox, &[(line, &format!("limit of {stated}"))]);
    }
}

#[test]
fn a_picture_is_refused_by_the_size_in_its_header() {
    let sandbox = Sandbox::new();
    fs::create_dir(sandbox.path("pictures")).unwrap();
    for (line, width, height, stated) in [
        ("print --logo pictures/a.png", 8_001, 8_000, "64,000,000 pixels"),
        ("print --images pictures", 12_001, 10_000, "120,000,000 pixels"),
        ("print --images pictures", 65_536, 1, "65,535 pixels a side"),
        ("sprite check pictures/a.png", 15_001, 10_000, "150,000,000 pixels"),
    ] {
        hollow_png(&sandbox, "pictures/a.png", width, height);
        assert_refused(&sandbox, &[(line, &format!("limit of {stated}"))]);
    }
}

#[test]
fn contents_past_their_limits_are_refused() {
    let sandbox = Sandbox::new();
    let pinned = "[[system-fonts]]\npath = 'a.ttf'\n".repeat(501);
    let pattern = |index| format!("name: p{index}\n{}", "X....\n".repeat(5));
    for (line, text, words) in [
        ("print input", format!("title = {}", "[".repeat(100_000)), "recursion"),
        ("print input", pinned, "limit of 500"),
        ("print input", "# Nothing yet\n".into(), "holds no options"),
        ("print --words input", repeated(10_001, |index| format!("w{index}\n")), "limit of 10,000"),
        ("print --words input", "a".repeat(1_001), "limit of 1,000 characters"),
        ("print --words input", repeated(2_001, |index| format!("{index:01000}\n")), "limit of 2,000,000"),
        ("patterns --pattern-file input", repeated(201, pattern), "200 patterns"),
    ] {
        sandbox.write("input", text);
        assert_refused(&sandbox, &[(line, words)]);
    }
}
