//! `--open`: showing a finished file in the user's own viewer.

use std::path::Path;
use std::process::{Command, Stdio};

use super::console::Console;
use crate::error::Error;

/// The file is already written, so a missing viewer is only a warning.
pub(super) fn open(path: &Path, console: Console) {
    let program = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    // An absolute path cannot be taken for an option or a URL.
    let started = std::path::absolute(path).and_then(|path| {
        Command::new(program)
            .arg(path)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
    });
    if started.is_err() {
        let message = format!("cannot start {program} to show {}", path.display());
        console.warn(&Error::new(message).with_hint("open the file yourself"));
    }
}
