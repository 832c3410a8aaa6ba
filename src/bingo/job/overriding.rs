//! Laying options over those of a job file.

use toml::Table;

use super::file::unrecordable;
use super::options::Options;
use crate::base::error::{Error, Result};

/// Each option, and those of a job file that it puts out of date when it overrides them.
const REPLACES: &[(&str, &[&str])] = &[
    ("cards", &["players", "sessions", "blackout", "late-players"]),
    ("players", &["cards", "late-players"]),
    ("games", &["colors"]),
    ("cover-image", &["cover-image-hash"]),
    ("advert", &["advert-hashes"]),
    ("sessions", &["cards"]),
    ("deck", &["deck-hash", "game"]),
    ("words", &["entries", "column-headings", "images", "captions", "game"]),
    ("images", &["entries", "column-headings", "words", "game"]),
    ("pdfx", &["pdfx-hash"]),
    ("logo", &["logo-hash"]),
    ("theme", &["theme-hash"]),
    ("background", &["background-hash"]),
    ("free-image", &["free-image-hash"]),
    ("font", &["font-files"]),
    ("fallback-font", &["fallback-files"]),
];

impl Options {
    /// These options, with whatever `flags` sets in their place.
    pub(crate) fn overridden_by(mut self, mut flags: Self) -> Result<Self> {
        // A path that is not Unicode can be read, but not merged or recorded as text.
        if let Some(path) = flags.paths().chain(self.paths()).find(|path| path.to_str().is_none()) {
            return Err(Error::new(format!("the name {} is not valid Unicode", path.display()))
                .with_hint("rename it"));
        }
        let mut table = self.to_table()?;
        let flags = flags.to_table()?;
        for (_, outdated) in REPLACES.iter().filter(|(key, _)| flags.contains_key(*key)) {
            table.retain(|key, _| !outdated.contains(&key));
        }
        table.extend(flags);
        let mut merged = Self { reading: self.reading, ..Self::default() };
        for (key, value) in &table {
            merged.set(key, value)?;
        }
        Ok(merged)
    }

    fn to_table(&self) -> Result<Table> {
        Table::try_from(self).map_err(unrecordable)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_of_cards_overrides_a_files_event() {
        let file = Options::from_toml("players = 3\nsessions = 2\nseed = 1").unwrap();
        let merged = file.overridden_by(Options::from_toml("cards = 9").unwrap());
        assert_eq!(merged, Options::from_toml("cards = 9\nseed = 1"));
    }
}
