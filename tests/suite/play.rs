//! Game night through the real binary: patterns, claims, odds and calling.

mod calling;
mod claims;
mod evening;
mod odds;
mod patterns;
mod phones;
mod screen;
pub mod served;
mod sharing;
mod verifying;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// The numbers or entries in one row of a face from `dauber faces`, as a caller would type them.
fn row(face: &Value, row: usize) -> Vec<String> {
    let cells = face["cells"][row].as_array().unwrap().iter().filter(|cell| !cell.is_null());
    cells.map(|cell| cell.as_str().map_or_else(|| cell.to_string(), str::to_owned)).collect()
}

pub fn faces(sandbox: &Sandbox, job: &str) -> Vec<Value> {
    serde_json::from_str(&sandbox.ok(&format!("faces {job} --format json")).stdout).unwrap()
}

#[test]
fn posters_and_marked_cards_look_as_they_did() {
    let sandbox = Sandbox::new();
    let claim = "verify --seed 7 --series 20270314 --cards 6 --face 4 --called";
    let cases = [
        ("poster.png", "patterns --dpi 60".to_owned()),
        ("poster-90-ball.png", "patterns --game 90 --paper a4 --title Tonight --dpi 30".to_owned()),
        ("won.png", format!("{claim} 7,29,57,32,54,15,61")),
        ("not-yet.png", format!("{claim} 16,25,31,48,2,75 --game 90")),
    ];
    let images = cases.map(|(name, line)| {
        sandbox.run(&format!("{line} -o {name}"));
        (name, sandbox.read(name))
    });
    crate::goldens::check_folder("play", &images);
}
