//! What the first release wrote, in `tests/fixtures/release-1`: it opens whole, and gives the same cards.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use crate::sandbox::Sandbox;

/// Each record, and the hash of its PDF. The faces are promised for ever. The bytes are not: they
/// are pinned so that a change that should move none is seen to move none.
const RECORDS: [(&str, &str); 4] = [
    ("books", "9f9caa456ec5eb2e0172ef59f00175706d2c20ee447d9395216eb416bdb8d92c"),
    ("strips", "ca56c3c601d5faddef9fbb5e1e32ecf99d3472484ba8b5bd3bb5f99b24af429a"),
    ("songs", "0ea8624e59952e28bcbf1d79c1413ec248e70e93c4d24d40ab389016567d4110"),
    ("sums", "1cc35c76b80928b9debaa966fd2a99cb6fd312e5921bb4b5d76c8a6aa6229256"),
];
const CLASSIC_RUN: &str = "9ca1b56c01f840edc9e002dd633bfeafc8153a6f8b84e5ba491c260c00b9128b";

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
