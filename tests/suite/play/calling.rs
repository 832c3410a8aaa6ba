//! `dauber call --terminal`, and the log.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use super::{faces, row};
use crate::sandbox::{Ran, Sandbox};

pub fn call(sandbox: &Sandbox, options: &str, typed: &str) -> Ran {
    sandbox.write("typed", typed);
    let input = File::open(sandbox.path("typed")).unwrap();
    Ran::from(sandbox.command(&format!("call --terminal {options}")).stdin(input))
}

/// The state of the game after `typed`.
fn state(sandbox: &Sandbox, options: &str, typed: &str) -> Value {
    let ran = call(sandbox, &format!("{options} --json"), typed);
    serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{}", ran.stderr))
}

#[test]
fn every_ball_is_called_once_in_an_order_that_the_seed_does_not_give() {
    let sandbox = Sandbox::new();
    let order = || -> Vec<u16> {
        serde_json::from_value(state(&sandbox, "--seed 7 --game 30 --new", &"\n".repeat(31))["calls"].take())
            .unwrap()
    };
    let (mut first, second) = (order(), order());
    assert_ne!(first, second);
    first.sort_unstable();
    assert!(first.into_iter().eq(1..=30));
    assert_eq!(sandbox.list("").iter().filter(|name| name.contains(".calls.jsonl")).count(), 2);
}

#[test]
fn a_call_that_was_shown_survives_a_kill() {
    let sandbox = Sandbox::new();
    sandbox.write("hall.job.toml", "seed = 7");
    let mut command = sandbox.command("call hall.job.toml --terminal -q");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"\n\n\n").unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let ball = |line: String| line.split(' ').nth(2).unwrap()[1..].parse().unwrap();
    let shown: Vec<u16> = lines.filter(|line| line.starts_with("Call ")).take(3).map(ball).collect();
    assert!(call(&sandbox, "hall.job.toml", "").stderr.contains("another caller is using hall.calls.jsonl"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(state(&sandbox, "hall.job.toml", "")["calls"], json!(shown));
}

#[test]
fn a_log_of_version_1_resumes_and_other_cards_cannot_use_it() {
    let (sandbox, frozen) = (Sandbox::new(), include_str!("../../fixtures/calls-1.jsonl"));
    sandbox.write("log", frozen);
    let resumed = state(&sandbox, "--seed 7 --log log", "");
    assert_eq!(
        json!([resumed["title"], resumed["pattern"], resumed["calls"]]),
        json!(["Session 1, orange", "corners", [7, 35]])
    );
    assert!(call(&sandbox, "--seed 8 --log log", "\n").stderr.contains("kept for other cards"));
    assert!(call(&sandbox, "--seed 7 --log log --session 3", "").stderr.contains("not as the options ask"));
    assert_eq!(sandbox.text("log"), frozen);
    sandbox.write("log", frozen.replace("\"call\":35", "\"call\":7"));
    assert!(
        call(&sandbox, "--seed 7 --log log", "").stderr.contains("is damaged: B7 has been called already")
    );
}

#[test]
fn a_file_that_is_no_log_is_left_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("notes.txt", "prizes");
    for options in ["", "--new"] {
        assert_eq!(call(&sandbox, &format!("--seed 7 --log notes.txt {options}"), "\n").status, 2);
        assert_eq!(sandbox.text("notes.txt"), "prizes");
    }
}

#[test]
fn games_follow_the_programme_each_from_its_opening_pattern() {
    let sandbox = Sandbox::new();
    let after = |typed: &str| {
        let state = state(&sandbox, "--seed 7 --players 2 --sessions 2 --colors red,blue --blackout", typed);
        json!([state["title"], state["pattern"], state["calls"], state["standing"]["hands"]])
    };
    assert_eq!(after("pattern kite\n5\npattern frame\n"), json!(["Session 1, red", "frame", [5], 6]));
    assert_eq!(after("next\n"), json!(["Session 1, blue", "kite", [], 6]));
    assert_eq!(after("undo\n"), json!(["Session 1, red", "frame", [5], 6]));
    assert_eq!(after("next\nnext\n"), json!(["Blackout after session 1", "coverall", [], 2]));
    assert_eq!(after("next\n"), json!(["Session 2, red", "kite", [], 6]));
}

#[test]
fn only_the_cards_of_the_game_being_played_are_counted_and_may_claim() {
    let sandbox = Sandbox::new();
    let calls = row(&faces(&sandbox, "--seed 7 --cards 7")[6], 0);
    let typed = calls[..4].join("\n");
    let one_away = |options: &str| {
        state(&sandbox, &format!("--seed 7 --players 2 --new {options}"), &typed)["standing"]["one_away"]
            .take()
    };
    assert_eq!([one_away("--game-color red"), one_away("--game-color orange")], [0, 1]);
    let text =
        call(&sandbox, "--seed 7 --players 2", &format!("{}\ncheck 2_007\ncheck 1\n", calls[4])).stdout;
    assert!(text.contains("Bingo!") && text.contains("card 1_001 is not in this game"), "{text}");
}

#[test]
fn without_a_seed_balls_are_called_but_no_card_is_judged() {
    let ran = call(&Sandbox::new(), "--game 90", "90\ncheck 4\n");
    assert!(ran.stdout.contains("Call 1: 90\n") && !ran.stdout.contains("Card"), "{}", ran.stdout);
    assert!(
        ran.stderr.contains("claims cannot be checked") && ran.stderr.contains("no claim can be checked")
    );
}
