//! `dauber diff`, and the same check as a library.

use std::io::Cursor;

use dauber::golden::Golden;
use image::{ImageFormat, Rgba, RgbaImage};
use serde_json::{Value, json};

use crate::sandbox::Sandbox;

/// A white PNG, 20 wide, with grey dots.
fn png(height: u32, dots: &[(u32, u32, u8)]) -> Vec<u8> {
    let mut image = RgbaImage::from_pixel(20, height, Rgba([255; 4]));
    dots.iter().for_each(|&(x, y, level)| image.put_pixel(x, y, Rgba([level, level, level, 255])));
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// Folders `old` and `new`, with one pair of each kind.
fn trees() -> Sandbox {
    let sandbox = Sandbox::new();
    let (plain, dotted) = (png(10, &[]), png(10, &[(3, 4, 254)]));
    for name in ["same.png", "deep/dot.png", "gone.PNG", "tall.png", "torn.png"] {
        sandbox.write(&format!("old/{name}"), if name == "torn.png" { &plain[..50] } else { &plain });
    }
    for name in ["same.png", "torn.png", "sub/added.png"] {
        sandbox.write(&format!("new/{name}"), &plain);
    }
    sandbox.write("new/deep/dot.png", dotted);
    sandbox.write("new/tall.png", png(11, &[]));
    sandbox.write("new/notes.txt", "not an image");
    sandbox
}

fn failing(sandbox: &Sandbox, line: &str) -> Value {
    let ran = sandbox.run(&format!("{line} --json"));
    assert_eq!(ran.status, 1, "{}", ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

#[test]
fn every_kind_of_change_in_a_tree_fails_by_name() {
    let result = failing(&trees(), "diff old new");
    let images = result["images"].as_array().unwrap();
    let found: Vec<_> =
        images.iter().map(|image| ["name", "status"].map(|key| image[key].as_str().unwrap())).collect();
    let expected = [
        ["deep/dot.png", "different"],
        ["gone.PNG", "missing"],
        ["same.png", "match"],
        ["sub/added.png", "extra"],
        ["tall.png", "resized"],
        ["torn.png", "unreadable"],
    ];
    assert_eq!(found, expected);
    assert_eq!(
        [&result["passed"], &result["failed"], &result["other_files"]],
        [&json!(false), &json!(5), &json!(1)]
    );
    assert_eq!(images[0]["bounds"], json!({"x": 3, "y": 4, "width": 1, "height": 1}));
}

#[test]
fn tolerances_hold_to_the_level_and_the_pixel() {
    let sandbox = Sandbox::new();
    sandbox.write("a.png", png(10, &[]));
    sandbox.write("b.png", png(10, &[(0, 0, 252), (19, 9, 245)]));
    let cases = [
        ("", 1),
        ("--threshold 9", 1),
        ("--threshold 10", 0),
        ("--threshold 0.04", 0),
        ("--max-pixels 1", 1),
        ("--max-pixels 2", 0),
        ("--max-pixels 0.9%", 1),
        ("--max-pixels 1%", 0),
        ("--threshold 3 --max-pixels 1", 0),
        ("--ignore 0,0,1,1", 1),
        ("--ignore 0,0,19,10 --ignore 0,0,20,9", 1),
        ("--ignore 0,0,1,1 --ignore 19,9,50,50", 0),
        ("--threshold 1.5", 2),
        ("--ignore 1,2,3", 2),
    ];
    for (options, status) in cases {
        assert_eq!(sandbox.run(&format!("diff a.png b.png {options}")).status, status, "{options}");
    }
}

#[test]
fn nothing_to_compare_never_passes() {
    let sandbox = trees();
    sandbox.write("empty/readme.txt", "");
    std::fs::create_dir(sandbox.path("void")).unwrap();
    sandbox.refused("diff empty void", "there is no image in empty or void");
    sandbox.refused("diff empty void --accept", "there is no image");
    sandbox.refused("diff old nowhere", "cannot read nowhere");
    sandbox.refused("diff nowhere new", "--accept");
    sandbox.refused("diff old new/same.png", "is a folder");
    sandbox.refused("diff old/torn.png old/torn.png", "old/torn.png is damaged or cut short");
    assert_eq!(failing(&sandbox, "diff old void")["failed"], 5);
}

#[test]
fn diff_images_are_written_for_failures_and_go_when_they_are_fixed() {
    let sandbox = trees();
    assert_eq!(
        failing(&sandbox, "diff old new -o out")["images"][4]["diff"],
        json!(std::path::Path::new("out").join("tall.diff.png"))
    );
    assert_eq!(
        [sandbox.list("out"), sandbox.list("out/deep")].concat(),
        ["deep", "tall.diff.png", "dot.diff.png"]
    );
    failing(&sandbox, "diff old/deep/dot.png new/deep/dot.png -o one.png");
    assert_eq!(sandbox.read("one.png"), sandbox.read("out/deep/dot.diff.png"));
    failing(&sandbox, "diff old new -o out --threshold 1");
    assert!(sandbox.list("out/deep").is_empty());
}

#[test]
fn no_output_may_change_an_input() {
    let sandbox = trees();
    for line in [
        "old new -o new",
        "old new -o elsewhere/../old/diffs",
        "old new --report old/same.png",
        "old/tall.png new/tall.png -o ./new/tall.png",
        "old/tall.png new/tall.png --junit old/tall.png",
    ] {
        sandbox.refused(&format!("diff {line}"), "would change the images being compared");
    }
    assert_eq!(failing(&sandbox, "diff old new"), failing(&trees(), "diff old new"));
}

#[test]
fn accepting_makes_the_next_run_pass() {
    let sandbox = trees();
    assert!(sandbox.ok("diff old new --accept").stdout.contains("removed    gone.PNG"));
    assert_eq!(sandbox.json("diff old new")["total"], 5);
    sandbox.ok("diff first/run new --accept");
    sandbox.ok("diff first/run new");
    sandbox.ok("diff one.png new/tall.png --accept");
    assert_eq!(sandbox.read("one.png"), sandbox.read("new/tall.png"));
}

#[test]
fn a_run_that_went_wrong_is_not_accepted() {
    let sandbox = trees();
    sandbox.write("new/zero.png", "");
    sandbox.write("none/log.txt", "");
    sandbox.refused("diff old new --accept", "nothing was accepted");
    sandbox.refused("diff old none --accept", "nothing was accepted");
    assert_eq!(sandbox.list("old"), trees().list("old"));
    assert_eq!(sandbox.read("old/tall.png"), png(10, &[]));
}

#[test]
fn a_folder_inside_the_other_is_not_part_of_it() {
    let sandbox = Sandbox::new();
    ["shots/a.png", "shots/new/a.png"].iter().for_each(|name| sandbox.write(name, png(1, &[])));
    assert_eq!(sandbox.json("diff shots shots/new")["total"], 1);
}

#[cfg(unix)]
#[test]
fn links_are_followed_but_not_round_in_circles() {
    use std::os::unix::fs::symlink;
    let sandbox = Sandbox::new();
    ["old/a.png", "old/b.png", "new/log.txt"].iter().for_each(|name| sandbox.write(name, png(1, &[])));
    symlink("../old/a.png", sandbox.path("new/a.png")).unwrap();
    symlink("nowhere", sandbox.path("new/b.png")).unwrap();
    symlink(".", sandbox.path("new/again")).unwrap();
    let result = failing(&sandbox, "diff old new");
    assert_eq!(
        [&result["total"], &result["images"][0]["status"], &result["images"][1]["status"]],
        [&json!(2), &json!("match"), &json!("unreadable")]
    );
}

#[cfg(unix)]
#[test]
fn file_names_stay_text_in_junit_and_on_the_terminal() {
    let sandbox = trees();
    sandbox.write("new/<b a=\"&'>\x1b\n.png", png(1, &[]));
    let ran = sandbox.run("diff old new --junit results/junit.xml");
    assert!(ran.stdout.contains("<b a=\"&'>\u{fffd}\u{fffd}.png"));
    let xml = sandbox.text("results/junit.xml");
    assert!(xml.contains("name=\"&lt;b a=&quot;&amp;&#39;&gt;\u{fffd}\u{fffd}.png\""), "{xml}");
    assert!(xml.contains("tests=\"7\" failures=\"6\""));
    assert_eq!(["<testcase ", "<failure "].map(|tag| xml.matches(tag).count()), [7, 6]);
}

fn golden(sandbox: &Sandbox) -> Golden {
    Golden::new(sandbox.path("old")).failures_in(sandbox.path("failures")).accept(false)
}

#[test]
fn the_library_leaves_the_images_of_a_failure_until_it_passes() {
    let sandbox = trees();
    let dotted = png(10, &[(3, 4, 250)]);
    let error = golden(&sandbox).check("same.png", &dotted).unwrap_err();
    assert!(error.message().ends_with("1 pixel differs by up to 5 of 255, within 1 x 1 at 3,4"));
    assert_eq!(sandbox.list("failures"), ["same.actual.png", "same.diff.png", "same.expected.png"]);
    assert_eq!(sandbox.read("failures/same.actual.png"), dotted);
    golden(&sandbox).threshold(5).assert("same.png", &dotted);
    golden(&sandbox).max_pixels(1).assert("same.png", &dotted);
    golden(&sandbox).ignore(3, 4, 1, 1).assert("same.png", &dotted);
    assert!(sandbox.list("failures").is_empty());
}

#[test]
#[should_panic(expected = "is missing")]
fn the_assertion_panics_without_a_reference() {
    golden(&trees()).assert("new.png", &png(1, &[]));
}

#[test]
fn the_library_accepts_only_readable_images_within_its_folder() {
    let sandbox = trees();
    let accepting = golden(&sandbox).accept(true);
    for name in ["same.png", "torn.png", "more/new.png"] {
        accepting.assert(name, &png(3, &[]));
        golden(&sandbox).assert(name, &png(3, &[]));
    }
    assert!(accepting.check("tall.png", b"not an image").is_err());
    assert!(accepting.check("../outside.png", &png(3, &[])).is_err());
    assert_eq!(sandbox.read("old/tall.png"), png(10, &[]));
}

#[test]
fn the_library_names_orphans_and_removes_them_when_accepting() {
    let sandbox = trees();
    let used = ["same.png", "deep/dot.png", "tall.png"];
    assert!(golden(&sandbox).check_no_orphans(used).unwrap_err().message().ends_with("gone.PNG, torn.png"));
    golden(&sandbox).accept(true).check_no_orphans(used).unwrap();
    assert_eq!(sandbox.list("old"), ["deep", "same.png", "tall.png"]);
}

/// Each image's name and status.
fn statuses(report: &Value) -> Vec<String> {
    let images = report["images"].as_array().unwrap().iter();
    images
        .map(|image| format!("{} {}", image["name"].as_str().unwrap(), image["status"].as_str().unwrap()))
        .collect()
}

#[test]
fn pdfs_are_compared_page_by_page_as_they_look() {
    let sandbox = Sandbox::new();
    let print =
        |flags: &str| sandbox.ok(&format!("print --seed 1 --series 1 --paper a5 --per-sheet 2 {flags}"));
    print("--cards 4 -o a.pdf");
    print("--cards 3 -o b.pdf");
    print("--cards 6 -o c.pdf");
    assert_eq!(sandbox.json("diff a.pdf a.pdf")["total"], 2);
    let report = failing(&sandbox, "diff a.pdf b.pdf --dpi 72 -o diffs --report a.html");
    assert_eq!(statuses(&report), ["b.pdf#page=1 match", "b.pdf#page=2 different"]);
    assert_eq!(report["images"][1]["actual_size"], json!([419, 595]));
    assert!(report["images"][1]["bounds"]["y"].as_u64() > Some(290), "only the lower card is gone");
    assert_eq!(sandbox.list("diffs"), ["b.pdf-0002-diff.png"]);
    assert_eq!(sandbox.text("a.html").matches("<img").count(), 3);
    assert_eq!(
        statuses(&failing(&sandbox, "diff a.pdf c.pdf"))[1..],
        ["c.pdf#page=2 match", "c.pdf#page=3 extra"]
    );
    assert_eq!(statuses(&failing(&sandbox, "diff c.pdf a.pdf"))[2], "a.pdf#page=3 missing");
    sandbox.refused("diff a.pdf b.pdf -o one.png", "several pages need a folder");

    let whole = sandbox.read("a.pdf");
    sandbox.write("cut.pdf", &whole[..whole.len() / 2]);
    sandbox.refused("diff cut.pdf cut.pdf", "cut.pdf: it is not a PDF, or it is cut short");
    sandbox.refused("diff a.pdf cut.pdf --accept", "nothing was accepted");
    assert!(sandbox.read("a.pdf") == whole);
}

#[test]
fn the_pdfs_of_folders_are_compared_when_asked_and_accepted_whole() {
    let sandbox = Sandbox::new();
    let pdf = |cards: u32| {
        sandbox.ok(&format!("print --seed 1 --series 1 --paper a5 --per-sheet 1 --cards {cards} --force"));
        sandbox.read("bingo.pdf")
    };
    for (name, cards) in [("old/shorter", 3), ("old/gone", 2), ("new/shorter", 1), ("new/added", 2)] {
        sandbox.write(&format!("{name}.pdf"), pdf(cards));
    }
    sandbox.refused("diff old new", "PDFs with --pdfs");
    sandbox.write("old/a.png", png(5, &[]));
    sandbox.write("new/a.png", png(5, &[]));
    assert_eq!(sandbox.json("diff old new")["other_files"], 4);
    assert_eq!(failing(&sandbox, "diff old new --pdfs --dpi 30")["failed"], 6);
    sandbox.ok("diff old new --pdfs --dpi 30 --accept");
    assert_eq!(sandbox.list("old"), ["a.png", "added.pdf", "shorter.pdf"]);
    assert!(sandbox.read("old/shorter.pdf") == pdf(1));
}
