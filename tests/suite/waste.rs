//! No wasted ream: counts and layouts stay as they are, and what they waste is said.

use serde_json::{Value, json};

use crate::sandbox::{Ran, Sandbox};

fn with_words() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("list.txt", (1..=40).map(|number| format!("word {number}\n")).collect::<String>());
    sandbox
}

#[test]
fn books_that_leave_slots_empty_say_what_is_on_a_sheet_and_what_wastes_none() {
    let sandbox = Sandbox::new();
    let books = "plan --order books --paper letter";
    let said = sandbox.warned(books, "25% of the paper stays blank");
    assert!(said.contains("--per-sheet 6 wastes none: 630 sheets"), "{said}");
    assert!(sandbox.ok(books).stdout.contains("1,260 of Letter, 3 to a sheet (room for 4)"));
    let plan = sandbox.json(books);
    assert_eq!(json!([plan["sheets"], plan["per_sheet"], plan["cards_on_a_sheet"]]), json!([1260, 4, 3]));
    sandbox.silent("plan --order books --players 31 --blackout");
}

#[test]
fn the_count_that_is_suggested_fills_every_sheet() {
    let sandbox = Sandbox::new();
    let jobs = [
        "--order books --paper a4",
        "--order books --cards-per-game 4",
        "--order books --cards-per-game 5 --paper letter",
        "--order books --cards-per-game 7 --paper a3",
        "--order books --game 90 --cards-per-game 4",
        "--order games --players 7 --cards-per-game 1",
    ];
    for job in jobs {
        let said = sandbox.warned(&format!("plan {job}"), "stays blank");
        let count = said.split("--per-sheet ").nth(1).unwrap().split(' ').next().unwrap();
        let plan = sandbox.json(&format!("plan {job} --per-sheet {count}"));
        let slots = plan["sheets"].as_u64().unwrap() * count.parse::<u64>().unwrap();
        assert_eq!(plan["cards"], slots, "{job}: {said}");
    }
}

#[test]
fn a_halls_defaults_for_a_list_or_for_strips_are_warned_of() {
    let sandbox = with_words();
    let said = sandbox.warned(
        "plan --words list.txt --players 28",
        "3,528 cards: 28 players x 7 sessions x 6 games x 3 cards",
    );
    assert!(said.contains("--cards 28"), "{said}");
    sandbox.warned("plan --words list.txt --players 28 --sessions 1", "504 cards");
    sandbox.silent("plan --words list.txt --cards 28");
    sandbox.silent("plan --words list.txt --players 28 --sessions 1 --colors red");
    let said = sandbox.warned("plan --game 90", "half a strip");
    assert!(said.contains("--cards-per-game 6"), "{said}");
    for flags in ["--cards-per-game 6", "--cards-per-game 3", "--cards 12"] {
        sandbox.silent(&format!("plan --game 90 {flags}"));
    }
}

#[test]
fn where_paper_is_a4_a_small_job_goes_on_it_and_legal_is_warned_of() {
    let sandbox = with_words();
    let plan = |locale: &str, flags: &str| {
        let ran = Ran::from(sandbox.command(&format!("plan {flags} --json")).env("LC_ALL", locale));
        let plan: Value = serde_json::from_str(&ran.stdout).unwrap();
        (plan["paper"].as_str().unwrap().to_owned(), ran.stderr.contains("your locale is A4"))
    };
    for flags in ["--cards 24 --colors pink", "--words list.txt --colors #123456"] {
        assert_eq!(plan("en_GB.UTF-8", flags), ("a4".into(), false), "{flags}");
        assert_eq!(plan("en_US.UTF-8", flags), ("legal".into(), false), "{flags}");
    }
    for flags in ["", "--cards 24 --colors pink,blue", "--players 4 --colors pink"] {
        assert_eq!(plan("de_DE", flags), ("legal".into(), true), "{flags}");
    }
    assert_eq!(plan("de_DE", "--paper legal"), ("legal".into(), false));
}
