//! Word and picture cards.
