//! `--open`: showing a finished file or a page in the user's own viewer.

use std::ffi::OsStr;
use std::path::Path;
use std::process::{Command, Stdio};

use super::console::Console;
use crate::error::Error;

pub(super) fn open(path: &Path, console: Console) {
    // An absolute path cannot be taken for an option or an address.
    show(std::path::absolute(path).unwrap_or_else(|_| Path::new(".").join(path)).as_os_str(), console);
}

/// The work is already done, so a missing viewer is only a warning.
pub(super) fn show(target: &OsStr, console: Console) {
    let program = match std::env::consts::OS {
        "macos" => "open",
        "windows" => "explorer",
        _ => "xdg-open",
    };
    if Command::new(program)
        .arg(target)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .is_err()
    {
        let message = format!("cannot start {program} to show {}", target.display());
        console.warn(&Error::new(message).with_hint("open it yourself"));
    }
}
