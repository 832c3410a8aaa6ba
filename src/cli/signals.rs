//! Stopping cleanly on Ctrl-C, `kill` or a closed terminal.

use super::console;
use crate::base::error::Error;

/// Must come before any thread starts. For a command that runs until it is stopped, a signal is
/// `expected` and no failure.
pub(super) fn stop_cleanly(expected: bool) {
    let stop = move || {
        crate::files::output::abandon_all(|| {
            if !expected {
                console::report(&Error::new(
                    "interrupted: unfinished output was removed, and earlier files are as they were",
                ));
            }
            std::process::exit(if expected { 0 } else { 130 });
        });
    };
    // This fails if the process was started with one of the signals ignored, as `nohup` does.
    if ctrlc::try_set_handler(stop).is_err() {
        #[cfg(unix)]
        keep_ignoring_hang_ups();
        // Without a handler outputs are still whole or absent; only a staged file may stay behind.
        let _ = ctrlc::set_handler(stop);
    }
}

/// The handler takes every signal or none, so one that is to stay ignored is blocked instead.
#[cfg(unix)]
fn keep_ignoring_hang_ups() {
    use nix::sys::signal::{SigSet, Signal};

    // Linux says which signals are ignored, with SIGHUP as the lowest bit. Elsewhere any will do:
    // the process was put in the background on purpose.
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask =
        status.lines().find_map(|line| u128::from_str_radix(line.strip_prefix("SigIgn:")?.trim(), 16).ok());
    if mask.is_none_or(|mask| mask & 1 == 1) {
        let _ = SigSet::from(Signal::SIGHUP).thread_block();
    }
}
