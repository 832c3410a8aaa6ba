//! Calling a programme: stages, winners, sold books, late arrivals and the results.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::calling::call;
use super::{faces, row};
use crate::sandbox::Sandbox;

const NIGHT: &str = "players = 4\nseed = 7\npaper = 'a4'
[[games]]\nname = 'Opener'\npatterns = ['line', 'full house']\nprizes = ['=tea', 'cake']\nsponsor = 'Mill'
[[games]]\npattern = 'corners'\nentries = ['a','b','c','d','e','f','g','h','i','j','k','l','m','o','p','r','s','t','v','w','x','y','z','aa','bb','cc','dd','ee']";

fn printed() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("night.toml", NIGHT);
    sandbox.ok("print night.toml");
    sandbox
}

fn after(sandbox: &Sandbox, options: &str, typed: &str) -> Value {
    let ran = call(sandbox, &format!("night.job.toml {options} --json"), typed);
    assert!(!ran.stderr.contains("error"), "{}", ran.stderr);
    serde_json::from_str(&ran.stdout).unwrap()
}

/// The calls of the first row of a face, as they are typed.
fn first_row(sandbox: &Sandbox, number: u64) -> String {
    let face = faces(sandbox, "night.job.toml").into_iter().find(|face| face["face"] == number).unwrap();
    row(&face, 0).iter().map(|call| format!("enter {call}\n")).collect()
}

#[test]
fn the_caller_goes_through_every_stage_to_the_results_and_back() {
    let sandbox = printed();
    let place = |typed: &str| {
        let state = after(&sandbox, "", typed);
        json!([state["title"], state["pattern"], state["calls"], state["over"]])
    };
    assert_eq!(place("5\nnext\n"), json!(["Game 1 · Opener", "coverall", [5], false]));
    assert_eq!(place("next\nbb\n"), json!(["Game 2", "corners", ["bb"], false]));
    assert_eq!(place("next\n"), json!(["Game 2", "corners", ["bb"], true]));
    assert!(call(&sandbox, "night.job.toml", "\n").stderr.contains("the last game is over"));
    assert_eq!(place("undo\nundo\nundo\nundo\n"), json!(["Game 1 · Opener", "line", [5], false]));
    let text = call(&sandbox, "night.job.toml", "next\nnext\nnext\nnext\n").stdout;
    assert!(text.contains("That was the last game") && text.contains("Playing again"), "{text}");
}

#[test]
fn a_win_on_time_is_recorded_and_a_late_one_only_when_it_is_awarded() {
    let sandbox = printed();
    let winners = |typed: &str| {
        let results = after(&sandbox, "", typed)["results"].take();
        Value::from_iter(
            results[0]["winners"].as_array().unwrap().iter().map(|winner| winner["card"].clone()),
        )
    };
    assert_eq!(winners(&(first_row(&sandbox, 4) + "check 1\ncheck 4\ncheck 4\n")), json!(["1_004"]));
    assert_eq!(winners("award 4\n\ncheck 4\n"), json!([]));
    assert_eq!(winners("award 4\nnext\n"), json!(["1_004"]));
    assert!(call(&sandbox, "night.job.toml", "award 4\n").stderr.contains("has not won"));

    let text = sandbox.ok("call night.job.toml --results -o results.csv").stdout;
    assert!(text.contains("Line (=tea): Book 002, card 1_004, after 6 calls"), "{text}");
    let table = sandbox.text("results.csv");
    let rows =
        ["1,Game 1 · Opener,Line,'=tea,Mill,6,1_004,2,,", "1,Game 1 · Opener,Full house,cake,Mill,6,,,,"];
    assert_eq!(Vec::from_iter(table.lines().skip(1)), rows);
}

#[test]
fn a_card_is_judged_by_the_list_and_pattern_of_its_own_game() {
    let sandbox = printed();
    let face = faces(&sandbox, "night.job.toml").into_iter().find(|face| face["color"] == "orange").unwrap();
    let corners =
        [0, 4].map(|line| row(&face, line)).map(|cells| format!("{},{}", cells[0], cells[4])).join(",");
    let verdict = sandbox.json(&format!("verify night.job.toml --face {} --called {corners}", face["face"]));
    assert_eq!(json!([verdict["win"], verdict["pattern"]]), json!([true, "corners"]));
    assert!(
        call(&sandbox, "night.job.toml", &format!("check {}\n", face["face"]))
            .stderr
            .contains("not in this game")
    );
}

#[test]
fn only_sold_books_are_counted_and_late_ones_join_a_running_caller() {
    let sandbox = printed();
    assert_eq!(after(&sandbox, "--sold 1,3-4", "")["standing"]["hands"], 9);
    let text = call(&sandbox, "night.job.toml", &(first_row(&sandbox, 4) + "check 4\n")).stdout;
    assert!(text.contains("book 2 is not among those that were sold") && text.contains("award 4"), "{text}");
    sandbox.refused("call night.job.toml --terminal --sold 1-5", "not among the job's 4 books");

    let mut command = sandbox.command("call night.job.toml --terminal -q");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    lines.next();
    sandbox.ok("print night.job.toml --add-players 2");
    child.stdin.take().unwrap().write_all(b"\ncheck 006-01\n").unwrap();
    let text: String = lines.collect();
    child.wait().unwrap();
    assert!(
        text.contains("books 5 to 6 now in play")
            && text.contains("of 15 cards")
            && text.contains("player 6"),
        "{text}"
    );
    assert_eq!(after(&sandbox, "--sold 1,3-4", "")["standing"]["hands"], 15);
    assert!(
        call(&sandbox, "night.toml --new", "")
            .stderr
            .contains("only night.job.toml has the books of late arrivals")
    );
}

#[test]
fn a_stored_programme_and_its_log_open_for_ever() {
    let sandbox = Sandbox::new();
    sandbox.write("night.job.toml", include_str!("../../fixtures/programme-1.job.toml"));
    sandbox.write("night.calls.jsonl", include_str!("../../fixtures/programme-1.calls.jsonl"));
    assert_eq!(
        sandbox.ok("faces night.job.toml").stdout,
        include_str!("../../fixtures/programme-1.faces.csv")
    );
    sandbox.ok("call night.job.toml --results -o results.csv");
    assert_eq!(sandbox.text("results.csv"), include_str!("../../fixtures/programme-1.results.csv"));
}

#[test]
fn the_traditional_calls_are_given_on_request() {
    let sandbox = Sandbox::new();
    assert!(call(&sandbox, "--game 90 --nicknames", "22\n").stdout.contains("Call 1: Two little ducks, 22"));
    assert!(call(&sandbox, "--nicknames", "").stderr.contains("only 90-ball"));
}
