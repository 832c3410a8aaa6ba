//! No duplicate and no stranger's card without a word.

use crate::sandbox::Sandbox;

#[test]
fn sheets_of_a_job_with_no_seed_are_said_to_be_new_and_the_record_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.toml", "cards = 24");
    sandbox.silent("preview hall.toml --dpi 18");
    sandbox.silent("print hall.toml");
    for line in ["print hall.toml --sheets 2", "preview hall.toml --dpi 18", "faces hall.toml"] {
        let said = sandbox.warned(line, "hall.toml has no seed, so this is a new random job");
        assert!(said.contains("give their record: hall.job.toml\n"), "{said}");
    }
    sandbox.warned("print --cards 24 --sheets 2 -o other.pdf", "hall.job.toml");
    sandbox.refused("verify hall.toml --face 1 --called 7", "(hall.job.toml)");
    sandbox.silent("print hall.job.toml --sheets 3");
    sandbox.silent("print hall.toml -o next.pdf");
}

#[test]
fn sheets_of_a_job_file_that_was_printed_with_other_flags_are_warned_of() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.toml", "cards = 24\nseed = 1");
    sandbox.ok("print hall.toml --start 101");
    sandbox.warned("print hall.toml --sheets 2", "not the sheets of hall.job.toml");
    sandbox.silent("print hall.toml --start 101 --sheets 3");
}

#[test]
fn flags_that_print_a_records_faces_again_say_which() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --cards 24 -o a.pdf");
    let print = |flags: &str| format!("print a.job.toml -o b.pdf --force {flags}");
    sandbox.warned(&print("--start 10"), "faces 10 to 24 of a.job.toml again");
    sandbox.warned(&print("--start 24"), "face 24 of a.job.toml again");
    sandbox.warned(&print("--cards 8"), "faces 1 to 8 of");
    sandbox.warned(&print("--per-sheet 2 --sheets 3"), "faces 5 to 6 of");
    let said = sandbox.warned(&print("--cards 30"), "faces 1 to 24 of");
    assert!(said.contains("--start 25 --cards 6 gives only new cards"), "{said}");
    for flags in [
        "",
        "--start 25",
        "--start 25 --cards 6",
        "--cards 32 --sheets 7-8",
        "--cards 24 --paper a4 --title Fair",
    ] {
        sandbox.silent(&print(flags));
    }
    let plan = sandbox.json("plan a.job.toml --start 10");
    assert!(plan["warnings"][0].as_str().unwrap().contains("faces 10 to 24"));
}

#[test]
fn flags_that_reassign_a_records_faces_say_which() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --players 4 --sessions 2 --colors red,blue -o a.pdf");
    let moved =
        "reassign 24 faces among 4 to 45 of a.job.toml: face 4 was red, session 1, player 2, and is now blue";
    sandbox.warned("plan a.job.toml --per-sheet 3", moved);
    let said = sandbox.warned("plan a.job.toml --players 6", "reassign faces 25 to 48 of");
    assert!(
        said.contains("faces 1 to 48 of a.job.toml again") && said.contains("--start 49 --players 2"),
        "{said}"
    );
    sandbox.warned("plan a.job.toml --seed 1", "change what is on faces 1 to 48");
    assert!(sandbox.run("verify a.job.toml --per-sheet 3 --face 4 --called 7").stderr.contains(moved));
    sandbox.silent("plan a.job.toml --order books --stars");
}

#[test]
fn another_list_for_a_record_is_warned_of_and_the_same_one_is_not() {
    let sandbox = Sandbox::new();
    let words = |count: u32| (1..=count).map(|number| format!("word {number}\n")).collect::<String>();
    sandbox.write("old.txt", words(30));
    sandbox.write("new.txt", words(31));
    sandbox.ok("print --words old.txt -o a.pdf");
    for flags in ["--words new.txt", "--grid 4x4", "--free off"] {
        sandbox.warned(&format!("plan a.job.toml {flags}"), "change what is on faces 1 to 30");
    }
    for flags in ["--words old.txt", "--free Star", "--words new.txt --start 31"] {
        sandbox.silent(&format!("plan a.job.toml {flags}"));
    }
}
