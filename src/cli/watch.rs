//! Waiting for an input to change.

use std::path::PathBuf;
use std::time::{Duration, SystemTime};

/// Quick enough to feel at once. Asking works on every disk, and where an editor replaces its file.
const PAUSE: Duration = Duration::from_millis(150);

/// Returns when one of `paths` has changed, come or gone, and has then been left alone for a moment.
/// A change since the last run `began` counts too.
pub(super) fn wait_for_a_change(paths: &[PathBuf], began: SystemTime) {
    let look = || -> Vec<Option<(SystemTime, u64)>> {
        let state = |path: &PathBuf| {
            let metadata = path.metadata().ok()?;
            // A folder changes when an output is written to it.
            let may_hold_outputs = metadata.is_dir() && !path.ends_with("icons");
            Some(if may_hold_outputs {
                (SystemTime::UNIX_EPOCH, 0)
            } else {
                (metadata.modified().ok()?, metadata.len())
            })
        };
        paths.iter().map(state).collect()
    };
    let mut seen = look();
    let during_the_run = began..=SystemTime::now();
    let mut has_changed = seen.iter().flatten().any(|(time, _)| during_the_run.contains(time));
    loop {
        std::thread::sleep(PAUSE);
        let now = look();
        if now == seen && has_changed {
            return;
        }
        has_changed |= now != seen;
        seen = now;
    }
}
