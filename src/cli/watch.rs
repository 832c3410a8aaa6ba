//! Waiting for an input to change.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

/// Quick enough to feel at once. Asking works on every disk, and where an editor replaces its file.
const PAUSE: Duration = Duration::from_millis(150);

/// When a file was changed and its size, if it is there.
pub(super) type State = Option<(SystemTime, u64)>;

pub(super) fn look(path: &Path) -> State {
    let metadata = path.metadata().ok()?;
    // A folder changes when an output is written to it.
    if metadata.is_dir() && !path.ends_with("icons") {
        return Some((SystemTime::UNIX_EPOCH, 0));
    }
    Some((metadata.modified().ok()?, metadata.len()))
}

/// Returns when a path is not as a run has `seen` it, and has then been left alone for a moment.
pub(super) fn wait_for_a_change(mut seen: BTreeMap<PathBuf, State>) {
    let mut has_changed = false;
    loop {
        std::thread::sleep(PAUSE);
        let mut is_changing = false;
        for (path, state) in &mut seen {
            is_changing |= std::mem::replace(state, look(path)) != *state;
        }
        if has_changed && !is_changing {
            return;
        }
        has_changed |= is_changing;
    }
}
