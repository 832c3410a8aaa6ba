//! What decides the exit status of a command that did not fail.

/// How a command that ran to its end came out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Outcome {
    Done,
    /// The check said no: images differ, not a win, no exact grid.
    No,
}
