//! `dauber verify`.

use serde_json::{Value, json};

use super::{faces, row};
use crate::sandbox::Sandbox;

/// The status and the JSON of a check.
fn verify(sandbox: &Sandbox, line: &str, calls: &[String]) -> (i32, Value) {
    let ran = sandbox.run(&format!("verify {line} --called '{}' --json", calls.join(", ")));
    (ran.status, serde_json::from_str(&ran.stdout).unwrap_or_else(|_| panic!("{line}: {}", ran.stderr)))
}

#[test]
fn a_printed_card_is_short_then_wins_then_is_late() {
    let sandbox = Sandbox::new();
    sandbox.ok("print --players 2 --sessions 2 -o hall.pdf");
    let face = &faces(&sandbox, "hall.job.toml")[9];
    let calls = [row(face, 1), row(face, 0)].concat();
    let check = |count: usize| verify(&sandbox, "hall.job.toml --face 2_010", &calls[..count]);

    let (status, short) = check(4);
    assert_eq!((status, &short["missing"]), (1, &json!([face["cells"][1][4]])));
    let (status, won) = check(5);
    assert_eq!((status, &won["complete_on_call"], &won["late"]), (0, &json!(5), &json!(false)));
    assert_eq!((&won["flags"], &won["cards"][0]["cells"][1][0]["marked"]), (&json!([]), &json!(true)));
    let (status, late) = check(7);
    assert_eq!((status, &late["complete_on_call"], &late["late_by"]), (0, &json!(5), &json!(2)));

    let text =
        sandbox.ok(&format!("verify hall.job.toml --face 10 --called '{}'", calls[..6].join(" "))).stdout;
    for words in
        [&format!("[{}]", calls[0]), &format!("({})", calls[5]), "1 call late", "Session 1, orange, player 2"]
    {
        assert!(text.contains(words), "{words} in {text}");
    }
}

#[test]
fn a_seed_stands_in_for_the_record_but_none_is_ever_made_up() {
    let sandbox = Sandbox::new();
    for game in ["75", "90", "80", "30"] {
        let calls = row(&faces(&sandbox, &format!("--seed 7 --cards 6 --game {game}"))[3], 0);
        let (status, won) = verify(&sandbox, &format!("--seed 7 --game {game} --face 4_004"), &calls);
        assert_eq!((status, &won["flags"]), (0, &json!([])));
        assert_eq!(verify(&sandbox, &format!("--seed 8 --game {game} --face 4"), &calls).0, 1);
    }
    sandbox.write("unprinted.toml", "players = 4");
    sandbox.refused("verify --face 4 --called 1", "nothing says which cards");
    sandbox.refused("verify unprinted.toml --face 4 --called 1", "nothing says which cards");
}

#[test]
fn a_card_file_of_any_size_is_enough() {
    let sandbox = Sandbox::new();
    sandbox.ok("deck new small.deck --cards 20");
    let calls = row(&faces(&sandbox, "--deck small.deck --cards 20")[19], 4);
    let (status, won) = verify(&sandbox, "--deck small.deck --face 20", &calls);
    assert_eq!((status, &won["in_run"]), (0, &json!(true)));
    sandbox.refused("verify --deck small.deck --face 21 --called 1", "21");
}

#[test]
fn a_face_outside_the_run_or_with_the_wrong_prefix_is_flagged_even_when_quiet() {
    let sandbox = Sandbox::new();
    let flags =
        |face: &str| sandbox.run(&format!("verify --seed 7 --cards 30 --face {face} --called 1 -q")).stderr;
    assert_eq!(flags("4_030"), "");
    assert!(flags("31").contains("face 31 is outside the run, which is faces 1 to 30"));
    assert!(flags("2_030").contains("printed as 4_030, not 2_030"));
}

#[test]
fn stars_are_judged_across_the_players_cards() {
    let sandbox = Sandbox::new();
    let job = "--seed 7 --players 2 --sessions 1 --stars";
    let stars: Vec<String> = faces(&sandbox, job)[3..6].iter().map(|face| face["star"].to_string()).collect();
    let line = format!("{job} --face 5 --pattern stars");
    let (status, short) = verify(&sandbox, &line, &stars[..2]);
    assert_eq!((status, short["missing"][0].to_string()), (1, stars[2].clone()));
    let (status, won) = verify(&sandbox, &line, &stars);
    assert_eq!((status, [0, 1, 2].map(|card| won["cards"][card]["face"].as_u64().unwrap())), (0, [4, 5, 6]));
    sandbox.refused("verify --seed 7 --face 5 --pattern stars --called 1", "no stars");
}

#[test]
fn a_blackout_card_needs_every_number() {
    let (sandbox, job) = (Sandbox::new(), "--seed 7 --players 1 --sessions 2 --blackout");
    let calls = row(faces(&sandbox, job).last().unwrap(), 0);
    let (status, short) = verify(&sandbox, &format!("{job} --face 37"), &calls);
    assert_eq!((status, short["missing"].as_array().unwrap().len()), (1, 19));
}

#[test]
fn a_word_card_is_checked_from_its_record_alone() {
    let sandbox = Sandbox::new();
    sandbox.write("words.txt", "Crème brûlée\nSalt, pepper\nTea\nJam\nPie\nFig\nOat\nRye\nYam\nEgg\n");
    sandbox.ok("print --words words.txt --grid 3x3 --cards 4 --seed 7 -o food.pdf");
    std::fs::remove_file(sandbox.path("words.txt")).unwrap();
    let face = &faces(&sandbox, "food.job.toml")[1];
    let calls: Vec<String> =
        (0..3).flat_map(|index| row(face, index)).map(|entry| entry.to_uppercase()).collect();
    let line = "food.job.toml --face 2 --pattern coverall";
    assert_eq!(verify(&sandbox, line, &calls).0, 0);
    assert_eq!(verify(&sandbox, line, &calls[1..]).1["missing"], json!([face["cells"][0][0]]));
}

#[test]
fn calls_come_from_a_file_and_a_repeat_counts_once() {
    let sandbox = Sandbox::new();
    sandbox.write("calls.txt", "\u{feff}B7\r\ni22\r\n\r\n7\r\n");
    let ran = sandbox.run("verify --seed 7 --face 1 --called-file calls.txt");
    assert!(
        ran.stdout.contains("after 2 calls") && ran.stderr.contains("B7 is among the calls more than once")
    );
    sandbox.write("calls.txt", "B7\nB22\n");
    sandbox
        .refused("verify --seed 7 --face 1 --called-file calls.txt", "calls.txt: line 2: there is no ball");
}

#[test]
fn a_marked_card_is_saved_as_its_name_says() {
    let sandbox = Sandbox::new();
    sandbox.run("verify --seed 7 --face 1 --called 1 -o card.PDF");
    assert!(sandbox.read("card.PDF").starts_with(b"%PDF"));
    sandbox.refused("verify --seed 7 --face 1 --called 1 -o card.jpg", "neither a PDF nor a PNG");
}
