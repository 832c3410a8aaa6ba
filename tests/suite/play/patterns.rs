//! `dauber patterns`, and users' own patterns.

use serde_json::json;

use super::{faces, row};
use crate::sandbox::Sandbox;

#[test]
fn every_listed_pattern_is_drawn_and_is_in_the_manual() {
    let (sandbox, manual) = (Sandbox::new(), include_str!("../../../docs/patterns.md"));
    for (options, count) in [("", 40), ("--game 90 --seed 1", 3)] {
        let (listed, text) =
            (sandbox.json(&format!("patterns {options}")), sandbox.ok(&format!("patterns {options}")).stdout);
        assert_eq!(listed.as_array().unwrap().len(), count);
        for name in listed.as_array().unwrap().iter().map(|pattern| pattern["name"].as_str().unwrap()) {
            assert!(text.contains(&format!("{name}: ")) && manual.contains(&format!("`{name}`")), "{name}");
        }
    }
    assert!(sandbox.ok("patterns --pattern X").stdout.contains("  ● · · · ●\n  · ● · ● ·\n"));
}

#[test]
fn a_pattern_file_of_format_1_keeps_its_meaning() {
    let sandbox = Sandbox::new();
    sandbox.write("own.txt", include_str!("../../fixtures/patterns-1.txt"));
    let read = sandbox.json("patterns --game 30 --pattern-file own.txt");
    assert_eq!(
        read[0],
        json!({ "name": "top-or-bottom", "about": "Either end", "need": 1, "masks": [["XXX", "...", "..."], ["...", "...", "XXX"]] })
    );
    let count = |index: usize| read[index]["masks"].as_array().unwrap().len();
    assert_eq!((&read[1]["need"], count(1), count(2)), (&json!(2), 8, 6));
}

#[test]
fn a_drawn_pattern_decides_a_claim() {
    let sandbox = Sandbox::new();
    sandbox.write("pair.txt", "XX...\n.....\n.....\n.....\n.....\n");
    let calls = row(&faces(&sandbox, "--seed 7 --cards 1")[0], 0);
    let status = |calls: &[String]| {
        sandbox
            .run(&format!("verify --seed 7 --face 1 --pattern pair.txt --called {}", calls.join(",")))
            .status
    };
    assert_eq!([status(&calls[..2]), status(&calls[1..])], [0, 1]);
    sandbox.refused("odds --game 80 --pattern pair.txt", "pair.txt: line 1: this row has 5 cells");
    sandbox.refused("odds --pattern pear.txt", "cannot read pear.txt");
    sandbox.refused("odds --pattern kyte", "did you mean \"kite\"");
    sandbox.refused("odds --pattern kite,x", "one pattern at a time");
}

#[test]
fn a_poster_takes_as_many_pages_as_it_needs() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("patterns -o all.pdf").stderr.contains("40 patterns on 2 pages"));
    assert!(sandbox.ok("patterns -o all.png --dpi 18").stderr.contains("40 patterns on 1 page"));
    assert!(sandbox.read("all.pdf").starts_with(b"%PDF"));
}
