//! What the first release wrote, in `tests/fixtures/release-1`: it opens whole, and gives the same cards.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::sandbox::Sandbox;

/// Each record, and the hash of its PDF. The faces are promised for ever. The bytes are not: they
/// are pinned so that a change that should move none is seen to move none.
const RECORDS: [(&str, &str); 4] = [
    ("books", "4d3bd8e33874cd466d9858871f8691df88396469d82d745b4ad445b913b5989e"),
    ("strips", "d29339bc637dd054ba7bb75fc07303b11ba5ca49abdab4fe2e64eb21dd999665"),
    ("songs", "ec6ed67b45f6dfc3a36b15f119df68bf3b699cad8c4a3047755da9c71bbec9b7"),
    ("sums", "8d5a5954dc825bcb8d40966d1f577de0386af35f3cf786aa13665694dbe6910a"),
];
const CLASSIC_RUN: &str = "ea24c54877788ed184efc3253fc5215161fcbc8ef7d75957f537b83be29f536f";

fn with_stored_files() -> Sandbox {
    let sandbox = Sandbox::new();
    for entry in fs::read_dir("tests/fixtures/release-1").unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), sandbox.path(entry.file_name().to_str().unwrap())).unwrap();
    }
    sandbox
}

fn hash(sandbox: &Sandbox, name: &str) -> String {
    format!("{:x}", Sha256::digest(sandbox.read(name)))
}

#[test]
fn records_give_the_same_faces_and_stay_as_they_are() {
    let sandbox = with_stored_files();
    for (name, _) in RECORDS {
        let faces = sandbox.text(&format!("{name}.faces.csv")).replace('\r', "");
        assert_eq!(sandbox.ok(&format!("faces {name}.job.toml")).stdout, faces, "{name}");
        let record = sandbox.read(&format!("{name}.job.toml"));
        sandbox.ok(&format!("print {name}.job.toml"));
        assert!(sandbox.read(&format!("{name}.job.toml")) == record, "{name}");
    }
}

#[test]
fn pdfs_keep_their_bytes() {
    let sandbox = with_stored_files();
    for (name, pinned) in RECORDS {
        sandbox.ok(&format!("print {name}.job.toml"));
        assert_eq!(hash(&sandbox, &format!("{name}.pdf")), pinned, "{name}");
    }
    sandbox.ok("print --seed 7 --series 20270314 --stars");
    assert_eq!(hash(&sandbox, "bingo.pdf"), CLASSIC_RUN);
}

#[test]
fn the_card_file_is_whole_and_is_made_again_alike() {
    let sandbox = with_stored_files();
    let audit = sandbox.json("deck info strips.deck");
    assert_eq!(json!([audit["valid"], audit["count"], audit["game"]]), json!([true, 24, 90]));
    sandbox.ok("deck new again.deck --game 90 --cards 24 --seed 11 --balanced");
    assert!(sandbox.read("again.deck") == sandbox.read("strips.deck"));
}

#[test]
fn the_game_log_resumes() {
    let sandbox = with_stored_files();
    let mut command = sandbox.command("call books.job.toml --terminal --json");
    let state: Value =
        serde_json::from_slice(&command.stdin(Stdio::null()).output().unwrap().stdout).unwrap();
    assert_eq!(json!([state["game"], state["pattern"], state["calls"]]), json!([2, "line", [61, 50]]));
}
