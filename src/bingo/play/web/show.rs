//! What all windows show beside the game itself. None of it is logged, so a restart begins afresh.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use crate::bingo::play::report::Report;
use crate::bingo::play::round::Claimant;

/// A window that is speaking says so again within this time.
const SPEECH_LEASE: Duration = Duration::from_secs(4);
/// Between the end of speech and the next timed call.
const BREATH: Duration = Duration::from_millis(800);
const MOST_CLAIMS: usize = 200;

/// What lies over the board.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Panel {
    Claim,
    Results,
}

pub(super) struct Show {
    /// When the next timed call is due.
    due: Option<Instant>,
    /// No timed call comes before this.
    quiet_until: Option<Instant>,
    /// Seconds between timed calls.
    pub(super) pace: f64,
    /// Rises whenever the count-down starts.
    pub(super) countdowns: u64,
    /// Rises whenever the latest call is to be spoken.
    pub(super) announcements: u64,
    pub(super) is_revealed: bool,
    pub(super) has_nicknames: bool,
    pub(super) panel: Option<Panel>,
    /// Those made since the game last moved, one for each claimant.
    pub(super) claims: Vec<Report>,
    /// Whose claim the panel has.
    pub(super) shown_claim: Option<Claimant>,
    /// The phones that have stopped the game at this stage. None can do so twice.
    pub(super) heard: Vec<Claimant>,
    /// The latest news for the caller, and a number that rises with it.
    pub(super) notice: (u64, String),
}

impl Show {
    pub(super) fn new(pace: f64, has_nicknames: bool) -> Self {
        Self {
            due: None,
            quiet_until: None,
            pace,
            countdowns: 0,
            announcements: 0,
            is_revealed: false,
            has_nicknames,
            panel: None,
            claims: Vec::new(),
            shown_claim: None,
            heard: Vec::new(),
            notice: (0, String::new()),
        }
    }

    pub(super) fn is_timed(&self) -> bool {
        self.due.is_some()
    }

    /// Starts the count-down from the beginning, or stops it.
    pub(super) fn set_timed(&mut self, is_on: bool, now: Instant) {
        self.due = is_on.then(|| now + Duration::from_secs_f64(self.pace));
        self.countdowns += u64::from(is_on);
    }

    pub(super) fn set_speaking(&mut self, is_speaking: bool, now: Instant) {
        self.quiet_until = Some(now + if is_speaking { SPEECH_LEASE } else { BREATH });
    }

    pub(super) fn is_call_due(&self, now: Instant) -> bool {
        self.due.is_some_and(|due| due <= now) && self.quiet_until.is_none_or(|until| until <= now)
    }

    /// Any panel stops the timer.
    pub(super) fn set_panel(&mut self, panel: Option<Panel>) {
        self.panel = panel;
        self.shown_claim = None;
        if panel.is_some() {
            self.due = None;
        }
    }

    pub(super) fn add_claim(&mut self, report: Report) {
        self.claims.retain(|earlier| earlier.by != report.by);
        if self.claims.len() == MOST_CLAIMS {
            // A crowd of false claims must not push out a true one.
            self.claims.remove(self.claims.iter().position(|claim| !claim.is_win()).unwrap_or(0));
        }
        self.claims.push(report);
    }

    pub(super) fn show_claim(&mut self, by: Claimant) {
        self.set_panel(Some(Panel::Claim));
        self.shown_claim = Some(by);
    }

    pub(super) fn tell(&mut self, text: String) {
        self.notice = (self.notice.0 + 1, text);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn speech_holds_a_timed_call_until_it_ends_or_its_window_has_gone() {
        let mut show = Show::new(1.0, false);
        let start = Instant::now();
        let at = |seconds: f64| start + Duration::from_secs_f64(seconds);
        show.set_timed(true, start);
        assert_eq!([0.9, 1.0].map(|time| show.is_call_due(at(time))), [false, true]);
        show.set_speaking(true, start);
        assert_eq!([3.9, 4.0].map(|time| show.is_call_due(at(time))), [false, true]);
        show.set_speaking(false, at(2.0));
        assert_eq!([2.7, 2.9].map(|time| show.is_call_due(at(time))), [false, true]);
        show.set_panel(Some(Panel::Claim));
        assert!(!show.is_call_due(at(9.0)));
    }
}
