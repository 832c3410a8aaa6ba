//! Game night through the real binary: patterns, claims, odds and calling.

mod calling;
mod odds;
mod patterns;
mod screen;
mod verifying;

use serde_json::Value;

use crate::sandbox::Sandbox;

/// The numbers or entries in one row of a face from `dauber faces`, as a caller would type them.
fn row(face: &Value, row: usize) -> Vec<String> {
    let cells = face["cells"][row].as_array().unwrap().iter().filter(|cell| !cell.is_null());
    cells.map(|cell| cell.as_str().map_or_else(|| cell.to_string(), str::to_owned)).collect()
}

fn faces(sandbox: &Sandbox, job: &str) -> Vec<Value> {
    serde_json::from_str(&sandbox.ok(&format!("faces {job} --format json")).stdout).unwrap()
}
