//! Ransom-note text.
