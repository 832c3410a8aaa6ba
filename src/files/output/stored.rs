//! The files that users keep and cannot make again, and how to know one on the disk.

use std::fs::File;
use std::io::Read;
use std::path::Path;

pub(crate) const RECORD_OPENING: &str =
    "# A dauber job record. Keep it: it reprints these cards and verifies their wins.\n";
pub(crate) const CARD_FILE_MAGIC: &[u8; 8] = b"DAUBDECK";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stored {
    Record,
    CardFile,
    GameLog,
}

impl Stored {
    /// The kind of the file at `path`, by its first bytes or, for a record, by its name too.
    pub(crate) fn at(path: &Path) -> Option<Self> {
        let mut start = Vec::with_capacity(64);
        let _ = File::open(path).map(|file| file.take(64).read_to_end(&mut start));
        let text = String::from_utf8_lossy(&start);
        let text = text.trim_start_matches('\u{feff}');
        if start.starts_with(CARD_FILE_MAGIC) {
            Some(Self::CardFile)
        } else if text.strip_prefix('{').is_some_and(|rest| rest.trim_start().starts_with("\"dauber_log\"")) {
            Some(Self::GameLog)
        } else if text.starts_with(&RECORD_OPENING[..22]) || Self::is_record_name(path) {
            Some(Self::Record)
        } else {
            None
        }
    }

    pub(crate) fn is_record_name(path: &Path) -> bool {
        path.to_string_lossy().to_lowercase().ends_with(".job.toml")
    }

    pub(super) fn description(self) -> &'static str {
        match self {
            Self::Record => "a job record",
            Self::CardFile => "a card file",
            Self::GameLog => "a game log",
        }
    }
}
