//! Long entries, several clues, and lists that mix words with pictures and drawings.

use crate::sandbox::{Ran, Sandbox};

const WORDY: &str = "the long and winding path that runs past the mill and over the hill and down to the sea";

fn with_entries(long: &[String]) -> Sandbox {
    let sandbox = Sandbox::new();
    let short = (0..24).map(|number| format!("word {number}"));
    sandbox.write("list.txt", short.chain(long.iter().cloned()).collect::<Vec<_>>().join("\n"));
    sandbox
}

/// Checks that the record of `a.pdf` prints it again under another locale.
fn check_reprint(sandbox: &Sandbox) {
    assert_eq!(
        Ran::from(sandbox.command("print a.job.toml -o b.pdf").env("LC_ALL", "fi_FI.UTF-8")).status,
        0
    );
    assert!(sandbox.read("a.pdf") == sandbox.read("b.pdf"));
}

#[test]
fn a_long_word_is_hyphenated_by_the_language_or_the_locale_on_the_same_paper() {
    let sandbox = with_entries(&["Geschwindigkeitsbegrenzung".into()]);
    let print = |locale: &str, flags: &str| {
        let line = format!(
            "print --words list.txt --seed 1 --series 1 --paper a4 --free X --footer none --force {flags} -o a.pdf"
        );
        let ran = Ran::from(sandbox.command(&line).env("LC_ALL", locale));
        assert!(
            ran.status == 0 && ran.stderr.contains("hyphenate or break a word of \"Geschwindigkeits"),
            "{ran:?}"
        );
        assert!(sandbox.text("a.job.toml").contains("per-sheet = 4"));
        sandbox.read("a.pdf")
    };
    let by_flag = print("C", "--lang de --strict");
    assert!(print("fi_FI.UTF-8", "") != by_flag && print("de_AT.UTF-8", "") == by_flag);
    check_reprint(&sandbox);
}

#[test]
fn a_song_loses_its_release_before_it_shrinks_but_only_in_a_theme_or_at_need() {
    let sandbox = with_entries(&["Harbour Lights - Remastered 2012".into()]);
    let note = "leave out what follows the title of \"Harbour Lights";
    assert!(!sandbox.ok("plan --words list.txt").stderr.contains(note));
    assert!(sandbox.ok("plan --words list.txt --theme music --grid 5x5 --per-sheet 6").stderr.contains(note));
}

#[test]
fn a_wordy_entry_takes_fewer_to_a_sheet_unless_a_count_was_given() {
    let sandbox = with_entries(&[format!("{WORDY} and back again by the way that it came")]);
    sandbox.warned("print --words list.txt -o a.pdf", "not 4, to make room for \"the long and");
    let record = sandbox.text("a.job.toml");
    let count = record.lines().find_map(|line| line.strip_prefix("per-sheet = ")).unwrap();
    check_reprint(&sandbox);
    sandbox.warned("plan --words list.txt --per-sheet 4", "short with an ellipsis");
    for flags in ["", "--per-sheet 4"] {
        sandbox.refused(
            &format!("plan --words list.txt --strict {flags}"),
            &format!("give --per-sheet {count}, which holds"),
        );
    }
    assert!(
        !sandbox
            .ok(&format!("plan --words list.txt --strict --per-sheet {count}"))
            .stderr
            .contains("ellipsis")
    );
}

#[test]
fn strict_names_a_smaller_grid_where_one_to_a_sheet_is_not_enough() {
    let sandbox = with_entries(&[[WORDY; 8].join(" ")]);
    let said = sandbox.refused("plan --words list.txt --strict", "--per-sheet 1 and --grid ").stderr;
    let grid = &said.split("--grid ").nth(1).unwrap()[..3];
    sandbox.ok(&format!("plan --words list.txt --strict --per-sheet 1 --grid {grid}"));
    // More paper would not help, so none is spent.
    assert_eq!(sandbox.json("plan --words list.txt")["sheets"], 8);
}

#[test]
fn the_longest_entries_print_with_a_call_sheet_in_any_grid() {
    let sandbox =
        with_entries(&["W".repeat(1_000), "ab/".repeat(330), "🎂".repeat(900), [WORDY; 11].join(" ")]);
    for flags in ["--grid 3x3", "--per-sheet 12", "--theme pub --per-sheet 9 --sign-lines"] {
        sandbox.warned(&format!("print --words list.txt --call-sheet --force {flags}"), "ellipsis");
    }
}

#[test]
fn an_answer_keeps_all_its_clues_and_its_faces() {
    let sandbox = Sandbox::new();
    let sums: String = (1..=9).map(|number| format!("{number} + 0,{number}\n")).collect();
    sandbox.write("one.csv", format!("clue,answer\n{sums}"));
    sandbox.write("more.csv", format!("clue,answer\n{sums}2 + 2,4\n2 + 2,4\n8 - 4,4\n"));
    let faces = |list: &str| sandbox.ok(&format!("faces --words {list} --grid 3x3 --seed 1")).stdout;
    assert_eq!(faces("one.csv"), faces("more.csv"));
    let said = sandbox.ok("print --words more.csv --grid 3x3 --call-sheet -o a.pdf").stderr;
    assert!(said.contains("several clues for \"4\"") && said.contains("merged 1 duplicate"), "{said}");
    assert!(sandbox.text("a.job.toml").contains(r#"more-clues = ["2 + 2", "8 - 4"]"#));
    check_reprint(&sandbox);
    let verdict = |clue: &str| sandbox.run(&format!("verify a.job.toml --face 1 --called '{clue}' --json"));
    assert_eq!((verdict("8 - 4").status, verdict("8 - 4").stdout), (1, verdict("4 + 0").stdout));
}

#[test]
fn drawings_make_cards_and_mix_with_words_but_change_no_folder_that_printed() {
    let sandbox = Sandbox::new();
    for index in 1..=9 {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 20 20"><circle cx="10" cy="10" r="{index}"/></svg>"#
        );
        sandbox.write(&format!("art/dot {index}.svg"), &svg);
        sandbox.write(&format!("both/dot {index}.svg"), &svg);
        image::RgbImage::new(index, 4).save(sandbox.path(&format!("both/bar {index}.png"))).unwrap();
    }
    let entries = |flags: &str| {
        let said = sandbox.ok(&format!("print --grid 3x3 --call-sheet --force {flags} -o a.pdf")).stderr;
        check_reprint(&sandbox);
        std::fs::remove_file(sandbox.path("b.job.toml")).unwrap();
        let record = sandbox.text("a.job.toml");
        (record.matches("picture = ").count(), record.matches("text = ").count(), said)
    };
    assert_eq!(entries("--images art").0, 9);
    assert!(!sandbox.read("a.pdf").windows(6).any(|bytes| bytes == b"/Image"));
    let (count, _, said) = entries("--images both");
    assert!(count == 9 && said.contains("--with-svg"), "{said}");
    assert_eq!(entries("--images both --with-svg").0, 18);
    sandbox.write("words.csv", "clue,answer\nsmallest,Dot 1\nmeows,cat\nbarks,dog\n");
    let (pictures, all, _) = entries("--images art --words words.csv");
    assert_eq!((pictures, all), (9, 11));
    sandbox.write("art/torn.svg", "<svg><g>");
    sandbox.refused("print --images art --grid 3x3", "torn.svg");
}
