//! Where cards and their backs lie on paper. Each card is a colour that tells its row.

use super::*;

/// A front whose red level is its row, and a back whose green level is, with a dark top left corner.
fn coded(rows: u32) -> Sandbox {
    let table: String =
        (1..=rows).map(|row| format!("#{row:02x}00ff,#00{row:02x}ff,{}\n", (row + 2) / 4)).collect();
    let sandbox =
        with(r#"<rect width="144" height="72" fill="{{front}}"/>"#, &format!("front,rear,team\n{table}"));
    sandbox.write(
        "back.svg",
        svg(r#"<rect width="144" height="72" fill="{{rear}}"/><rect width="20" height="20"/>"#),
    );
    sandbox
}

fn page(sandbox: &Sandbox, index: usize) -> RgbImage {
    render(sandbox.read("t.pdf"), index)
}

/// The rows on each sheet of a paper that holds two across and two down, with 0 for a blank place.
#[track_caller]
fn sheets(sandbox: &Sandbox, flags: &str) -> Vec<[u8; 4]> {
    let made = sandbox.json(&format!("merge t.svg t.csv --paper 4.5x2.5in {flags}"));
    let rows = |index| {
        let page = page(sandbox, index);
        [(90.0, 54.0), (234.0, 54.0), (90.0, 126.0), (234.0, 126.0)].map(|(x, y)| at(&page, x, y)[0] % 255)
    };
    (0..made["sheets"].as_u64().unwrap() as usize).map(rows).collect()
}

#[test]
fn every_order_puts_each_card_in_its_place() {
    let sandbox = coded(10);
    assert_eq!(sheets(&sandbox, ""), [[1, 2, 3, 4], [5, 6, 7, 8], [9, 10, 0, 0]]);
    assert_eq!(sheets(&sandbox, "--order cut-stack"), [[1, 4, 7, 10], [2, 5, 8, 0], [3, 6, 9, 0]]);
    assert_eq!(
        sheets(&sandbox, "--order books --per-book 2"),
        [[1, 3, 5, 7], [2, 4, 6, 8], [9, 0, 0, 0], [10, 0, 0, 0]]
    );
    assert_eq!(
        sheets(&sandbox, "--order games --group team"),
        [[1, 0, 0, 0], [2, 3, 4, 5], [6, 7, 8, 9], [10, 0, 0, 0]]
    );
    assert_eq!(sheets(&sandbox, "--start-at 4 --sheets 1-2"), [[0, 0, 0, 1], [2, 3, 4, 5]]);
    assert_eq!(sheets(&sandbox, "--per-sheet 3 --rows 5-"), [[5, 6, 7, 0], [8, 9, 10, 0]]);
    assert_eq!(
        sandbox.json("merge t.svg t.csv --paper 4.5x2.5in --split 2")["files"],
        serde_json::json!(["t-1.pdf", "t-2.pdf"])
    );
}

#[test]
fn each_back_meets_its_own_front_however_the_paper_turns() {
    let sandbox = coded(3);
    // The first card is cut from (18, 18) to (162, 90), on paper of 324 x 180.
    for (flags, middle, corner) in [
        ("--flip short", (234.0, 54.0), (164.0, 20.0)),
        ("--flip long", (90.0, 126.0), (160.0, 160.0)),
        ("--flip short --back-offset=10,-5pt", (244.0, 49.0), (190.0, 15.0)),
    ] {
        let made = sandbox.json(&format!("merge t.svg t.csv --back back.svg --paper 4.5x2.5in {flags}"));
        assert_eq!((&made["sheets"], &made["pages"]), (&1.into(), &2.into()));
        let backs = page(&sandbox, 1);
        assert_eq!([middle, corner].map(|(x, y)| at(&backs, x, y)), [[0, 1, 255], [0; 3]], "{flags}");
        assert_eq!(at(&page(&sandbox, 0), 20.0, 20.0), [1, 0, 255]);
    }
}

#[test]
fn sprite_backs_take_the_same_offset() {
    let sandbox = Sandbox::new();
    solid(&sandbox, "deck/a.png", (500, 700), RED);
    solid(&sandbox, "back.png", (500, 700), [0; 3]);
    let corner = |flags: &str| {
        sandbox.ok(&format!("sprite print deck --back back.png {flags} -o t.pdf"));
        ink(&page(&sandbox, 1))
    };
    let [plain, moved] = ["", "--back-offset -3pt,4pt"].map(corner);
    assert_eq!([moved[0] - plain[0], moved[1] - plain[1]], [-3.0, 4.0]);
}

#[test]
fn a_fold_lays_each_back_across_from_its_front() {
    let sandbox = coded(2);
    let made = sandbox.json("merge t.svg t.csv --back back.svg --fold --paper 4.5x3in");
    assert_eq!(made["pages"], 1);
    let sheet = page(&sandbox, 0);
    let colors = [(90.0, 54.0), (234.0, 54.0), (90.0, 162.0), (234.0, 162.0), (160.0, 196.0)]
        .map(|(x, y)| at(&sheet, x, y));
    assert_eq!(colors, [[1, 0, 255], [2, 0, 255], [0, 1, 255], [0, 2, 255], [0; 3]]);
    sandbox.refused("merge t.svg t.csv --fold", "no backs");
}

#[test]
fn labels_start_at_any_place_and_a_template_of_another_size_is_reported() {
    let sandbox = coded(28);
    sandbox.write("t.svg", sandbox.text("t.svg").replace("2in", "2.625in").replace("144", "189"));
    assert_eq!(sandbox.json("merge t.svg t.csv --labels 5160 --start-at 5")["sheets"], 2);
    let first = page(&sandbox, 0);
    assert_eq!(
        [(100.0, 140.0), (210.0, 140.0), (213.0, 110.0), (597.0, 754.0)].map(|(x, y)| at(&first, x, y)[0]),
        [255, 255, 1, 26]
    );
    sandbox.warned("merge t.svg t.csv --labels L7160", "fitted to labels of");
    sandbox.refused("merge t.svg t.csv --labels 5160 --start-at 31", "no place 31");
}

#[test]
fn bleed_is_the_templates_own_art_or_else_its_edges_extended() {
    let sandbox = with(
        r#"<rect width="144" height="72" fill="{{color}}"/><rect x="-30" y="20" width="25" height="20" fill="blue"/><rect x="4" y="4" width="9" height="9"/>"#,
        "color\nred\n",
    );
    let bled = card(&sandbox, 1, "--bleed 9pt");
    assert_eq!(bled.dimensions(), (324, 180));
    for (x, y) in [(0.0, 0.0), (161.5, 89.5), (80.0, 0.0), (2.0, 16.0), (8.9, 60.0), (9.1, 60.0)] {
        assert_eq!(at(&bled, x, y), RED, "{x} {y}");
    }
    assert_eq!(at(&bled, 2.0, 40.0), BLUE);
    assert_eq!(card(&sandbox, 1, "--trim 9pt").dimensions(), (252, 108));
    assert!(card(&sandbox, 1, "--trim 9pt --bleed 9pt") == card(&sandbox, 1, ""));

    // With no bleed, what lies off the page stays off the next card.
    sandbox.silent("merge t.svg t.csv --copies 4 --paper 4.5x2.5in");
    assert!(page(&sandbox, 0).pixels().all(|pixel| pixel.0 != BLUE));
    sandbox.silent("merge t.svg t.csv --paper card --bleed 9pt");
    assert!(String::from_utf8_lossy(&sandbox.read("t.pdf")).contains("/TrimBox[9 9 153 81]"));
}

#[test]
fn cards_keep_their_size_unless_they_are_asked_to_shrink() {
    let sandbox = coded(1);
    let size = |flags: &str| {
        sandbox.silent(&format!("merge t.svg t.csv {flags}"));
        page(&sandbox, 0).dimensions()
    };
    assert_eq!(size("--paper card"), (288, 144));
    assert_eq!(size("--paper 1.5x2.5in"), (360, 216));
    assert_eq!(size("--paper 2x1in"), (288, 144));
    sandbox.refused("merge t.svg t.csv --paper 1.8x1.8in", "--per-sheet 1 to make it smaller");
    sandbox.warned("merge t.svg t.csv --paper 1.5x1.5in --per-sheet 1", "at 50% of their size");
    sandbox.write("t.svg", sandbox.text("t.svg").replace("2in", "16in").replace("1in", "8in"));
    assert_eq!(size(""), (2304, 1152));
}

#[test]
fn paper_that_crop_marks_cost_is_reported() {
    let sandbox = coded(9);
    let said = |flags: &str| {
        sandbox.ok(&format!("merge t.svg t.csv --paper 4.5x2.5in --landscape=true {flags}")).stderr
    };
    assert!(said("--crop-marks").contains("Without --crop-marks, a sheet would hold 4 cards."));
    assert!(!said("").contains("would hold"));
}
