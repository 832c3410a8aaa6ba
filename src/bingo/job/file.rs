//! Job files and job records: options as TOML.

use std::collections::HashSet;
use std::path::Path;

use toml::Table;

use super::keys::plain_key;
use super::options::{JobOptions, Options};
use super::paths;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::wording::quoted;
use crate::bingo::deck::FACE_ALGORITHM;
use crate::files::encoding::{Decoding, Text};
use crate::files::output::RECORD_OPENING;
use crate::files::{DiskFiles, Files, SharedFiles};

pub(super) const RECORD_VERSION: u32 = 1;
const MAX_BYTES: u64 = 16_000_000;

impl JobOptions {
    /// Reads a job file or job record. Paths in it are relative to its folder.
    pub fn from_file(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_file_in(DiskFiles, path)
    }

    /// As [`JobOptions::from_file`], where the job file and all that it names are among `files`.
    pub fn from_file_in(files: impl Files + 'static, path: impl AsRef<Path>) -> Result<Self> {
        Options::from_file(SharedFiles::new(files), path.as_ref(), &Decoding::default()).map(Self)
    }

    /// Reads the text of a job file or job record.
    pub fn from_toml(text: &str) -> Result<Self> {
        Options::from_toml(text).map(Self)
    }
}

impl Options {
    pub(crate) fn from_file(files: SharedFiles, path: &Path, decoding: &Decoding) -> Result<Self> {
        let bytes = files.read(path, MAX_BYTES, "a job file")?;
        if bytes.starts_with(b"%PDF") {
            let record = path.with_extension("job.toml");
            let record = record.display();
            return Err(Error::new(format!("{} is a PDF, not a job file", path.display()))
                .in_content()
                .with_hint(message!(
                    "write to it with {output}, or give its record {record}",
                    output = Mention::Output
                )));
        }
        let Text { text, doubt } = decoding.decode_unless_utf8(&bytes);
        let mut options = Self::from_toml(&text).map_err(|error| error.in_file(path))?;
        if options == Self::default() {
            return Err(Error::new(format!("{} holds no options", path.display()))
                .with_hint("check that it was saved, or leave it out to get the classic run"));
        }
        let folder = path.parent().unwrap_or(Path::new(""));
        for path in options.paths() {
            *path = paths::found(&*files, path, folder);
        }
        options.reading.files = files;
        options.reading.job_file = Some(path.to_owned());
        options.reading.doubts.extend(doubt.map(|doubt| doubt.within(path.display())));
        Ok(options)
    }

    pub(crate) fn from_toml(text: &str) -> Result<Self> {
        let written: Table = text.parse().or_else(|_| {
            // Text pasted from a web page has no-break spaces where TOML allows only plain ones.
            let plain = text.replace('\u{a0}', " ");
            plain.parse().map_err(|cause| syntax_error(&plain, &cause))
        })?;
        check_versions(&written)?;
        let mut options = Self::default();
        let mut seen = HashSet::new();
        for (written_key, value) in written {
            let place = || {
                let starts_with_key = |line: &str| {
                    let rest = line
                        .trim_start_matches([' ', '\t', '[', '"', '\''])
                        .strip_prefix(written_key.as_str());
                    rest.is_some_and(|rest| rest.starts_with([' ', '\t', '=', ']', '"', '\'', '.']))
                };
                format!("line {}", text.lines().position(starts_with_key).unwrap_or(0) + 1)
            };
            let key = plain_key(&written_key, &value);
            options.set(&key, &value).map_err(|error| error.within(place()))?;
            if !seen.insert(key.clone()) {
                return Err(
                    Error::new(format!("{}: {key} is given twice", place())).with_hint("remove one of them")
                );
            }
        }
        Ok(options)
    }

    /// The text of a record that is kept in `folder`.
    pub(super) fn to_record(&self, folder: &Path) -> Result<String> {
        let mut options = self.clone();
        let files = &*self.reading.files;
        let folder = files.real_path(folder);
        for path in options.paths() {
            *path = paths::recorded(files, path, &folder);
        }
        Ok(RECORD_OPENING.to_owned() + &toml::to_string(&options).map_err(unrecordable)?)
    }
}

fn syntax_error(text: &str, cause: &toml::de::Error) -> Error {
    let offset = cause.span().map_or(0, |span| span.start);
    let index = text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
    let line = text.lines().nth(index).unwrap_or_default().trim();
    let hint = if line.starts_with("```") {
        "remove the lines of backticks around the options"
    } else if line.contains(['“', '”', '‘', '’', '„']) {
        "put straight quotes around text, as in title = \"Spring Fair\""
    } else if line.contains('\\') {
        "put single quotes around text with backslashes, as in logo = 'C:\\Hall\\logo.png'"
    } else {
        "write one option on each line, as in players = 30 or title = \"Spring Fair\""
    };
    Error::new(format!("line {}: {} in {}", index + 1, cause.message().trim(), quoted(line)))
        .in_content()
        .caused_by(cause.clone())
        .with_hint(hint)
}

pub(super) fn unrecordable(cause: toml::ser::Error) -> Error {
    Error::new(format!("an option is too large or cannot be recorded: {cause}"))
        .with_hint("check the numbers and file names")
}

/// Comes before other checks, as a later format may have keys that this release lacks.
fn check_versions(table: &Table) -> Result<()> {
    for (key, known) in [("version", RECORD_VERSION), ("face-algorithm", FACE_ALGORITHM)] {
        let found =
            table.get(key).map(|found| found.as_str().map_or_else(|| found.to_string(), String::from));
        if let Some(found) = found.filter(|found| *found != known.to_string()) {
            let found = quoted(&found);
            return Err(Error::new(format!("its {key} is {found}, and this dauber knows only {known}"))
                .with_hint("use the release of dauber that wrote it, or a later one"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_as_people_type_it_means_the_same_as_a_clean_one() {
        let clean = "cards-per-game = 2\ncolors = [\"red\"]\ngame = \"90\"\nstars = true\nseed = 5";
        let typed =
            "\nCards_Per_Game\u{a0}= \"2\"\nColours = \"red\"\ngame = 90\nstars = \"Yes\"\nseed = \"5\"";
        assert_eq!(Options::from_toml(typed), Ok(Options::from_toml(clean).unwrap()));
    }

    #[test]
    fn a_fault_is_named_with_its_line() {
        let fault = |text| {
            Options::from_toml(text).map(drop).map_err(|error| format!("{error}; {}", error.hint().unwrap()))
        };
        assert_eq!(
            fault("seed = 1\nplayer = 3"),
            Err("line 2: there is no option \"player\"; did you mean \"players\"?".into())
        );
        assert_eq!(
            fault("players = -3"),
            Err("line 1: players cannot be \"-3\"; give a whole number that is not negative".into())
        );
        assert!(fault("\n\ntitle = Fair").unwrap_err().starts_with("line 3: "));
        assert!(fault("version = 2\nnew-key = 1").unwrap_err().contains("knows only 1"));
        assert_eq!(fault("version = \"1\""), Ok(()));
        assert!(fault("```toml\nseed = 1\n```").unwrap_err().contains("backticks"));
        assert_eq!(
            fault(r#"font-files = [{ "path\u001b" = 1 }]"#),
            Err("line 1: font-files has no field \"path\u{fffd}\"; did you mean \"path\"?".into())
        );
        assert!(fault("title = “Fair”").unwrap_err().contains("straight quotes"));
        assert!(fault(r#"logo = "C:\Users\logo.png""#).unwrap_err().contains("single quotes"));
    }

    #[test]
    fn the_largest_seed_survives_a_record() {
        let options = JobOptions::new(u64::MAX).0;
        assert_eq!(Options::from_toml(&options.to_record(Path::new("")).unwrap()), Ok(options));
    }
}
