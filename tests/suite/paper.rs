//! Paper, orders, split files, manifests, and what a print shop checks in a PDF.

use std::collections::BTreeMap;

use hayro::hayro_syntax::Pdf;
use proptest::prelude::*;

use crate::sandbox::Sandbox;

type Row = BTreeMap<String, String>;

fn manifest(sandbox: &Sandbox, flags: &str) -> Vec<Row> {
    sandbox.ok(&format!("print --seed 1 --force --manifest m.csv {flags}"));
    csv::Reader::from_path(sandbox.path("m.csv")).unwrap().deserialize().map(Result::unwrap).collect()
}

fn number(row: &Row, column: &str) -> usize {
    row[column].parse().unwrap()
}

fn pdf_text(sandbox: &Sandbox, flags: &str) -> String {
    sandbox.ok(&format!("print --seed 1 --force -o bingo.pdf {flags}"));
    String::from_utf8_lossy(&sandbox.read("bingo.pdf")).into_owned()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_order_and_split_prints_each_face_once_in_its_own_colour_and_seat(
        players in 1..7usize, sessions in 1..4usize, per_game in 1..5usize, per_sheet in 1..10usize, split in 1..20usize,
    ) {
        let job = format!("--players {players} --sessions {sessions} --cards-per-game {per_game} --per-sheet {per_sheet} --colors red,blue --blackout");
        let mut first = None;
        for order in ["cycle", "books", "games", "cut-stack"] {
            let sandbox = Sandbox::new();
            let mut rows = manifest(&sandbox, &format!("{job} --order {order} --split {split}"));
            let last_pages: BTreeMap<String, usize> = rows.iter().map(|row| (row["file"].clone(), number(row, "page"))).collect();
            prop_assert_eq!(last_pages.len(), sandbox.list(".").len() - 2);
            for (file, pages) in last_pages {
                prop_assert!(pages <= split && Pdf::new(sandbox.read(&file)).unwrap().pages().len() == pages);
            }
            rows.sort_by_key(|row| number(row, "face"));
            prop_assert!(rows.iter().map(|row| number(row, "face")).eq(1..=players * (sessions * (2 * per_game + 1) - 1)));
            let seats: Vec<[String; 3]> = rows.iter().map(|row| ["color", "session", "player"].map(|name| row[name].clone())).collect();
            prop_assert_eq!(first.get_or_insert(seats.clone()), &seats);
        }
    }
}

#[test]
fn a_cut_stack_is_in_order_when_its_piles_are_stacked() {
    let mut rows = manifest(&Sandbox::new(), "--cards 22 --order cut-stack");
    rows.sort_by_key(|row| (number(row, "slot"), number(row, "sheet")));
    assert!(rows.iter().map(|row| number(row, "face")).eq(1..=22));
}

#[test]
fn a_book_follows_its_players_evening_and_is_not_split_between_files() {
    let rows = manifest(
        &Sandbox::new(),
        "--players 4 --sessions 2 --colors red,blue --blackout --order books --split 7",
    );
    let mut pages: Vec<String> = (rows.iter().filter(|row| row["book"] == "4"))
        .map(|row| format!("{} {} {} {}", row["book_page"], row["session"], row["color"], row["file"]))
        .collect();
    pages.dedup();
    let expected = ["1 1 red", "2 1 blue", "3 1 blackout", "4 2 red", "5 2 blue"]
        .map(|page| format!("{page} bingo-2.pdf"));
    assert_eq!(pages, expected);
}

#[test]
fn games_order_keeps_each_game_together() {
    let rows = manifest(&Sandbox::new(), "--players 5 --sessions 2 --colors red,blue --order games");
    let mut games: Vec<String> =
        rows.iter().map(|row| format!("{} {}", row["session"], row["color"])).collect();
    games.dedup();
    assert_eq!(games, ["1 red", "1 blue", "2 red", "2 blue"]);
}

#[test]
fn nothing_falls_in_the_unprintable_quarter_inch() {
    let sandbox = Sandbox::new();
    let extras = [
        "",
        "--crop-marks --bleed 3mm",
        "--landscape --style low-ink --crop-marks",
        "--game 90",
        "--call-sheet --sheets 3",
    ];
    let papers =
        [("legal", 6), ("letter", 1), ("a4", 4), ("a3", 12), ("a5", 2), ("tabloid", 9), ("200x200mm", 3)];
    for ((paper, count), extra) in papers.into_iter().flat_map(|paper| extras.map(|extra| (paper, extra))) {
        sandbox.ok(&format!(
            "preview --seed 1 --paper {paper} --per-sheet {count} --cards {count} --dpi 72 {extra}"
        ));
        let image = image::open(sandbox.path("preview.png")).unwrap().into_rgb8();
        let (width, height) = image.dimensions();
        let edges = image
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel.0 != [255; 3])
            .map(|(x, y, _)| x.min(y).min(width - x).min(height - y));
        assert!((18..40).contains(&edges.min().unwrap()), "{paper} {count} {extra}");
    }
}

#[test]
fn a_pdf_has_its_title_boxes_bookmarks_and_labels_and_no_print_scaling() {
    let sandbox = Sandbox::new();
    let text = pdf_text(
        &sandbox,
        "--title 'Fair :)' --order games --bleed 9pt --per-sheet 1 --paper 342x378pt --sheets 90-91",
    );
    let wanted = [
        r"/Title(Fair :\))",
        "/PrintScaling/None",
        "/TrimBox[27 27 315 351]",
        "/BleedBox[18 18 324 360]",
        "(Session 1, orange)",
        "/St 90",
    ];
    for words in wanted {
        assert!(text.contains(words), "{words}");
    }
    assert!(!pdf_text(&sandbox, "--cards 1").contains("TrimBox"));
}

#[test]
fn a_mono_sheet_is_all_greys() {
    let sandbox = Sandbox::new();
    sandbox.write_logo("logo.png");
    sandbox.ok("print --cards 4 --style mono --game 80 --stars --logo logo.png --heading-style ransom");
    assert!(
        crate::rendering::render(sandbox.read("bingo.pdf"), 0)
            .pixels()
            .all(|pixel| pixel[0] == pixel[1] && pixel[1] == pixel[2])
    );
}
