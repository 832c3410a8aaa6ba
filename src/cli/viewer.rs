//! `--open`: showing a finished file or a page in the user's own viewer.

use std::ffi::OsStr;
use std::path::Path;

use super::console::Console;
use crate::base::error::Error;
use crate::files::output::is_stream;

pub(super) fn open(path: &Path, console: Console) {
    if is_stream(path) {
        return console.warn(&Error::new("there is no file to open").with_hint("give -o the name of a file"));
    }
    // An absolute path cannot be taken for an option or an address.
    show(std::path::absolute(path).unwrap_or_else(|_| Path::new(".").join(path)).as_os_str(), console);
}

/// The work is already done, so a missing viewer is only a warning.
pub(super) fn show(target: &OsStr, console: Console) {
    if let Err(cause) = open::that_detached(target) {
        let message = format!("cannot start a viewer to show {}: {cause}", target.display());
        console.warn(&Error::new(message).with_hint("open it yourself"));
    }
}
