//! What players' phones can and cannot get over HTTP. The page itself is tested in tests/browser.

#![cfg(feature = "caller")]

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::faces;
use super::served::{Served, json_of, request};
use crate::sandbox::Sandbox;

const PHONES: &str = "--phones --phones-address 127.0.0.1";

struct Phone {
    host: String,
    room: String,
    secret: String,
}

impl Phone {
    fn new(served: &Served, number: usize) -> Self {
        let address = served.addresses["phones"].as_str().unwrap().trim_start_matches("http://");
        let (host, room) = address.split_once('/').unwrap();
        Self { host: host.into(), room: format!("/{room}"), secret: format!("{number:032}") }
    }

    fn joined(served: &Served, number: usize, name: &str) -> Self {
        let phone = Self::new(served, number);
        assert_eq!(phone.status("POST", "join", &json!({ "name": name }).to_string()), 200);
        phone
    }

    fn ask(&self, method: &str, path: &str, body: &str) -> String {
        let headers = format!(
            "Host: {}\r\nAuthorization: Bearer {}\r\nContent-Type: application/json",
            self.host, self.secret
        );
        let path = if path.starts_with('/') { path.into() } else { format!("{}{path}", self.room) };
        request(&self.host, &format!("{method} {path}"), &headers, body)
    }

    fn status(&self, method: &str, path: &str, body: &str) -> u16 {
        self.ask(method, path, body)[9..12].parse().unwrap()
    }

    fn get(&self, path: &str) -> Value {
        json_of(&self.ask("GET", path, ""))
    }

    /// The texts of each card in a game, cell by cell.
    fn cards(&self, game: usize) -> Vec<Vec<String>> {
        let texts = |card: &Value| {
            card["cells"]
                .as_array()
                .unwrap()
                .iter()
                .filter_map(|cell| Some(cell["text"].as_str()?.into()))
                .collect()
        };
        self.get(&format!("cards/{game}"))["cards"].as_array().unwrap().iter().map(texts).collect()
    }

    fn claim(&self) -> Value {
        json_of(&self.ask("POST", "claim", "{\"round\":1}"))
    }
}

fn start(sandbox: &Sandbox, options: &str) -> Served {
    Served::start(sandbox, &format!("{options} {PHONES} --phones-port 0"))
}

#[test]
fn no_phone_holds_the_numbers_of_another_card_until_the_deck_runs_out() {
    let sandbox = Sandbox::new();
    sandbox.ok("deck new small.deck --cards 60 --seed 3");
    sandbox.ok("print --deck small.deck --games 2 --players 4 -o night.pdf");
    let mut sets = BTreeSet::new();
    for face in faces(&sandbox, "night.job.toml") {
        let numbers = face["cells"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
        sets.insert(BTreeSet::from_iter(numbers.filter(|cell| !cell.is_null()).map(Value::to_string)));
    }
    let served = start(&sandbox, "night.job.toml");
    for number in 0..6 {
        let phone = Phone::joined(&served, number, "");
        sets.extend([0, 1].into_iter().flat_map(|game| phone.cards(game)).map(BTreeSet::from_iter));
    }
    assert_eq!(sets.len(), 60);
    assert_eq!(Phone::new(&served, 6).status("POST", "join", "{\"name\":\"\"}"), 503);
    assert_eq!(served.state()["standing"]["hands"], 30);
    sandbox.refused("print night.job.toml --add-players 1", "on players' phones");
}

#[test]
fn a_phone_gets_a_whole_strip_and_keeps_it_over_a_restart_and_a_second_join() {
    let sandbox = Sandbox::new();
    let served = start(&sandbox, "--game 90 --games 2 --seed 7");
    let cards = Phone::joined(&served, 1, "One").cards(1);
    assert_eq!(BTreeSet::from_iter(cards.concat()).len(), 90);
    let room = Phone::new(&served, 1).room;
    drop(served);
    let served = start(&sandbox, "--game 90 --games 2 --seed 7");
    let again = Phone::joined(&served, 1, "Other");
    assert_eq!((again.cards(1), &again.room), (cards, &room));
    assert_eq!(again.get("cards/0")["player"], "One (phone 1)");
    assert!(!sandbox.list("").iter().any(|name| sandbox.text(name).contains(&again.secret)));
}

#[test]
fn only_a_winning_claim_stops_the_game_and_it_does_so_once() {
    let sandbox = Sandbox::new();
    let served = start(&sandbox, "--pace 600");
    let phone = Phone::joined(&served, 1, " A\u{202e}b\n c ");
    let timed = || served.post("/cue", &json!({ "cue": "timed", "on": true }))["timed"].clone();
    let shown = || {
        let state = served.state();
        json!([state["timed"], state["panel"], state["claims"][0]["win"], state["winners"]])
    };
    timed();
    assert_eq!(phone.claim(), json!({ "win": false, "late": false }));
    assert_eq!(shown(), json!([true, null, false, []]));
    for text in &phone.cards(0)[2][..5] {
        served.act(json!({ "action": "enter", "text": text }));
    }
    timed();
    assert_eq!(phone.claim()["win"], true);
    assert_eq!(shown(), json!([false, "claim", true, ["Ab c (phone 1)"]]));
    served.post("/cue", &json!({ "cue": "close", "panel": "claim" }));
    timed();
    phone.claim();
    assert_eq!(shown(), json!([true, null, true, ["Ab c (phone 1)"]]));
    assert!((0..20).any(|_| phone.status("POST", "claim", "{\"round\":1}") == 429));
}

#[test]
fn a_phone_can_neither_move_the_game_nor_learn_a_secret() {
    let sandbox = Sandbox::new();
    let sums: String = (1..=20).map(|number| format!("clue {number},answer{number}x\n")).collect();
    sandbox.write("sums.csv", format!("clue,answer\n{sums}"));
    let served = start(&sandbox, "--words sums.csv --grid 3x3 --seed 4815162342 --cards 5");
    let (phone, stranger) = (Phone::joined(&served, 1, "One"), Phone::new(&served, 2));
    let state = served.act(json!({ "action": "enter", "text": "answer7x" }));

    let draw =
        json!({ "action": "draw", "run": state["run"], "revision": state["revision"], "cue": "reveal" })
            .to_string();
    for path in ["act", "/act", "cue", "/cue", "/claim", "/join"] {
        assert_eq!(phone.status("POST", path, &draw), 404, "{path}");
    }
    for path in
        ["setup", "/setup", "state", "/state", "/state/0", "/", "results.csv", "/wrong/state/0", "cards/1"]
    {
        assert_eq!(phone.status("GET", path, ""), 404, "{path}");
    }
    assert_eq!(
        [stranger.status("GET", "cards/0", ""), stranger.status("POST", "claim", "{\"round\":1}")],
        [401; 2]
    );
    assert_eq!(stranger.status("POST", "join", &json!({ "name": "x".repeat(600) }).to_string()), 413);
    assert_eq!(phone.status("GET", phone.room.trim_end_matches('/'), ""), 307);

    let heard = phone.ask("GET", "state/0", "") + &phone.claim().to_string();
    assert!(heard.contains("clue 7") && !heard.contains("answer"), "{heard}");
    let hand = phone.ask("GET", "cards/0", "");
    assert!(!(heard + &hand).contains("4815162342") && !hand.contains("clue"));
    served.post("/cue", &json!({ "cue": "reveal" }));
    assert_eq!(phone.get("state/0")["calls"], json!(["answer7x"]));
    assert_eq!(served.state()["calls"], state["calls"]);
}

#[test]
fn without_the_flag_there_is_no_second_port() {
    let sandbox = Sandbox::new();
    drop(start(&sandbox, "--seed 7"));
    let served = Served::start(&sandbox, "--seed 7");
    assert!(served.addresses["phones"].is_null() && served.get("/setup")["phones"].is_null());
    sandbox.refused("call --phones-port 0", "--phones");
}
