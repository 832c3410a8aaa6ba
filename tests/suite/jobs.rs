//! `print`, `preview`, `plan` and `faces`: counts, records and repeatable bytes.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

fn field(cards: &Value, name: &str) -> Vec<Value> {
    cards.as_array().unwrap().iter().map(|card| card[name].clone()).collect()
}

#[test]
fn the_classic_run_is_3780_different_cards_on_630_sheets() {
    let sandbox = Sandbox::new();
    let printed = sandbox.json("print");
    let counts = ["cards", "sheets", "first_face", "last_face"].map(|name| printed[name].as_u64().unwrap());
    assert_eq!(counts, [3780, 630, 1, 3780]);
    assert_eq!(printed["bytes"], sandbox.read("bingo.pdf").len());
    let cards = sandbox.json("faces bingo.job.toml");
    let set = |cells: &Value| {
        let numbers = cells.as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        numbers.filter_map(Value::as_u64).collect::<BTreeSet<u64>>()
    };
    let sets: BTreeSet<BTreeSet<u64>> = field(&cards, "cells").iter().map(set).collect();
    assert!(sets.len() == 3780 && sets.iter().all(|set| set.len() == 24));
    let ninth = &cards[8];
    assert_eq!(
        json!([ninth["face"], ninth["sheet"], ninth["slot"], ninth["color"], ninth["star"]]),
        json!([9, 2, 3, "orange", null])
    );
}

#[test]
fn paper_never_changes_the_count() {
    let sandbox = Sandbox::new();
    let ran = sandbox.ok("plan --paper letter --json");
    let plan: Value = serde_json::from_str(&ran.stdout).unwrap();
    assert_eq!((&plan["cards"], &plan["sheets"]), (&json!(3780), &json!(948)));
    assert!(ran.stderr.contains("straddle") && ran.stderr.contains("--per-sheet 6"), "{}", ran.stderr);
    assert_eq!(sandbox.ok("plan --paper letter --per-sheet 6").stderr, "");
}

#[test]
fn a_blackout_adds_a_card_for_each_player_and_gap_on_sheets_of_its_own() {
    let plan = Sandbox::new().json("plan --blackout");
    let counts = ["cards", "sheets", "blackout_cards", "next_face", "books", "reams"]
        .map(|name| plan[name].as_u64().unwrap());
    assert_eq!(counts, [3960, 660, 180, 3961, 30, 2]);
}

#[test]
fn a_face_is_the_same_whatever_the_count_start_colours_paper_or_stars() {
    let sandbox = Sandbox::new();
    let all = field(&sandbox.json("faces --seed 9 --cards 60"), "cells");
    let some = sandbox.json("faces --seed 9 --cards 7 --start 41 --colors #123456,PINK --paper a4 --stars");
    assert_eq!(field(&some, "cells"), all[40..47]);
    assert!(field(&some, "star").iter().all(Value::is_u64));
}

#[test]
fn a_few_cards_are_one_colour_on_the_paper_of_the_locale() {
    let sandbox = Sandbox::new();
    for (locale, paper) in
        [("en_US.UTF-8", "letter"), ("fr_CA", "letter"), ("de_DE.UTF-8@euro", "a4"), ("C", "letter")]
    {
        let ran = Ran::from(sandbox.command("plan --cards 9 --json").env("LC_ALL", locale));
        let plan: Value = serde_json::from_str(&ran.stdout).unwrap();
        assert_eq!(
            json!([plan["paper"], plan["colors"], plan["sheets"]]),
            json!([paper, ["blue"], 3]),
            "{locale}"
        );
    }
}

#[test]
fn a_record_prints_the_same_bytes_from_any_folder_and_locale() {
    let sandbox = Sandbox::new();
    sandbox.write_logo("logo.png");
    sandbox
        .ok("print --cards 9 --stars --title 'Fair ) Tj' --logo logo.png --threads 2 --sheets 1-3 -o a.pdf");
    let record = sandbox.text("a.job.toml");
    assert!(["threads", "sheets", "a.pdf"].iter().all(|word| !record.contains(word)), "{record}");
    sandbox.write("other/note", "");
    let mut command = sandbox.command("print ../a.job.toml -o b.pdf");
    assert_eq!(Ran::from(command.current_dir(sandbox.path("other")).env("LC_ALL", "de_DE")).status, 0);
    sandbox.ok("print other/b.job.toml -o c.pdf");
    assert!(
        sandbox.read("a.pdf") == sandbox.read("other/b.pdf")
            && sandbox.read("a.pdf") == sandbox.read("c.pdf")
    );
    assert_eq!(sandbox.text("c.job.toml"), record);
}

#[test]
fn the_summary_gives_commands_that_repeat_and_continue_the_run() {
    let sandbox = Sandbox::new();
    let summary = sandbox.ok("print --cards 8 -o 'my cards.pdf'").stderr;
    let first = sandbox.read("my cards.pdf");
    let commands: Vec<&str> =
        summary.lines().filter_map(|line| Some(line.split_once("  dauber ")?.1)).collect();
    assert_eq!(commands.len(), 2, "{summary}");
    assert_eq!(sandbox.ok(commands[0]).stderr.matches("warning").count(), 0);
    assert!(sandbox.read("my cards.pdf") == first);
    let more = sandbox.json(commands[1]);
    assert_eq!((&more["first_face"], &more["last_face"]), (&json!(9), &json!(16)));
}

#[test]
fn a_start_with_no_seed_warns() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("print --cards 1 --start 3781 --quiet").stderr.contains("may repeat"));
    assert_eq!(sandbox.ok("print --cards 1 --start 3781 --seed 1 --quiet --force").stderr, "");
}

#[test]
fn a_different_record_is_replaced_only_by_force() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --cards 4 --seed 1");
    let before = (sandbox.read("bingo.pdf"), sandbox.read("bingo.job.toml"));
    sandbox.ok("print --cards 4 --seed 1");
    sandbox.refused("print --cards 4 --seed 2", "--force");
    assert!((sandbox.read("bingo.pdf"), sandbox.read("bingo.job.toml")) == before);
    sandbox.ok("print --cards 4 --seed 2 --force");
    assert!(sandbox.text("bingo.job.toml").contains("seed = 2"));
}

#[test]
fn a_reprint_of_two_sheets_spares_the_whole_run() {
    let sandbox = Sandbox::new();
    sandbox.ok("print");
    let whole = sandbox.read("bingo.pdf");
    let printed = sandbox.json("print bingo.job.toml --sheets 41-42");
    assert_eq!(
        json!([printed["files"], printed["first_face"], printed["cards"]]),
        json!([["bingo-sheets-41-42.pdf"], 241, 12])
    );
    assert!(sandbox.read("bingo.pdf") == whole);
}

#[test]
fn flags_override_a_job_file() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "hall.toml",
        "\u{feff}players = 4\r\nsessions = 2\r\ncolors = \"Red, BLUE\"\r\nstars = true\r\n",
    );
    assert_eq!(sandbox.json("plan hall.toml")["cards"], 48);
    assert_eq!(sandbox.json("plan hall.toml --players 5")["cards"], 60);
    assert_eq!(sandbox.json("faces hall.toml --stars=false")[0]["star"], Value::Null);
}

#[test]
fn a_stored_record_gives_the_same_cards_for_ever() {
    let sandbox = Sandbox::new();
    sandbox.write("old.job.toml", include_str!("../fixtures/version-1.job.toml"));
    assert_eq!(
        sandbox.ok("faces old.job.toml").stdout,
        include_str!("../fixtures/version-1.faces.csv").replace('\r', "")
    );
}

#[test]
fn bytes_are_equal_on_any_thread_count_and_instruction_set() {
    let sandbox = Sandbox::new();
    sandbox.write_logo("logo.png");
    let mut results = BTreeSet::new();
    for (threads, simd) in [(1, "scalar"), (2, "sse"), (7, "avx2")] {
        for line in [
            "print -o a.pdf",
            "preview --sheets 1-14 --dpi 61 -o pngs",
            "preview --logo logo.png --dpi 50 -o a.png",
        ] {
            let mut command =
                sandbox.command(&format!("{line} --seed 3 --series 1 --stars --threads {threads}"));
            assert_eq!(Ran::from(command.env("DAUBER_SIMD", simd)).status, 0);
        }
        let sheets = sandbox.list("pngs").into_iter().map(|name| format!("pngs/{name}"));
        let files: Vec<Vec<u8>> =
            sheets.chain(["a.pdf".into(), "a.png".into()]).map(|name| sandbox.read(&name)).collect();
        assert_eq!(files.len(), 16);
        results.insert(files);
    }
    assert_eq!(results.len(), 1);
    sandbox.ok("preview --sheets 13 --dpi 61 --seed 3 --series 1 --stars -o alone.png");
    assert!(sandbox.read("alone.png") == sandbox.read("pngs/sheet-0013.png"));
}

#[test]
fn a_preview_has_the_size_and_resolution_asked_for() {
    let sandbox = Sandbox::new();
    for (flags, size, per_metre) in [
        ("", (1275, 2100), 5906),
        ("--dpi 18", (153, 252), 709),
        ("--face 2_007 --dpi 1200", (4800, 5400), 47_244),
    ] {
        sandbox.ok(&format!("preview {flags}"));
        let reader =
            png::Decoder::new(std::io::Cursor::new(sandbox.read("preview.png"))).read_info().unwrap();
        assert_eq!((reader.info().size(), reader.info().pixel_dims.unwrap().xppu), (size, per_metre));
    }
    sandbox.ok("preview --sheets 629- --dpi 18 -o out");
    assert_eq!(sandbox.list("out"), ["sheet-0629.png", "sheet-0630.png"]);
}

#[test]
fn a_card_file_prints_its_own_faces_up_to_its_last_card() {
    let sandbox = Sandbox::new();
    sandbox.ok("deck new hall.deck --cards 90 --seed 4");
    let from_file = sandbox.json("faces --deck hall.deck --cards 10 --start 81 --stars");
    assert_eq!(from_file, sandbox.json("faces --seed 4 --cards 10 --start 81 --stars"));
    let refused = sandbox
        .refused("print --deck hall.deck --cards 10 --start 82", "would end at 91, but hall.deck holds 90");
    assert!(refused.stderr.contains("start at face 81 or lower, or print at most 9 cards"));
    sandbox.ok("print --deck hall.deck --cards 10");
    sandbox.ok("deck new hall.deck --cards 90 --seed 5 --force");
    sandbox.refused("print bingo.job.toml", "has changed since the job was recorded");
}

#[test]
fn the_library_makes_the_same_bytes_as_the_command() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --seed 5 --series 2 --players 2 --stars");
    let job = dauber::Job::new(dauber::JobOptions::new(5).series(2).players(2).stars(true)).unwrap();
    let (mut pdf, done) = (Vec::new(), std::sync::Mutex::new(0));
    job.sheets(..)
        .unwrap()
        .on_progress(&|sheets| *done.lock().unwrap() += sheets)
        .write_pdf(&mut pdf)
        .unwrap();
    assert!(pdf == sandbox.read("bingo.pdf"));
    assert_eq!((done.into_inner().unwrap(), job.record("").unwrap()), (42, sandbox.text("bingo.job.toml")));
}
