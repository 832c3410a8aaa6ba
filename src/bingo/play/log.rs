//! The game log: one line of JSON for everything that the caller does, on disk before it is shown.

use std::fs::{File, TryLockError};
use std::io::{self, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::round::Claimant;
use crate::base::error::{Error, Result};
use crate::base::message::{Message, message};
use crate::files::{DISK, read_stream};

const VERSION: u32 = 1;
/// About a million calls.
const MAX_LOG_BYTES: u64 = 50_000_000;

fn start_afresh_hint() -> Message {
    message!("give {new} to set it aside and start afresh, or name another log with {log}", new, log)
}

#[derive(Serialize, Deserialize)]
struct Header {
    dauber_log: u32,
    /// Tells one job's cards from another's.
    #[serde(default)]
    cards: String,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "event", rename_all = "snake_case")]
pub(super) enum Event {
    /// The game with this place in the programme, counted from 1, starts with an empty board.
    Game {
        game: usize,
        pattern: String,
    },
    /// The game goes on for another pattern.
    Pattern {
        pattern: String,
    },
    Call {
        call: u16,
        by_hand: bool,
    },
    /// Takes back the last call, stage or end or, if the game has had none, its start.
    Undo,
    /// The game goes on to this stage of its programme, counted from 1.
    Stage {
        stage: usize,
        pattern: String,
    },
    /// The last game is over.
    End,
    /// A winner of what is being played for.
    Winner {
        by: Claimant,
    },
    NoWinner {
        by: Claimant,
    },
    /// Which books were sold, of so many.
    Sold {
        books: String,
        printed: u64,
    },
    /// Where phones join.
    Room {
        code: String,
        port: u16,
    },
    /// A phone has joined. `key` is a hash of its secret.
    Join {
        key: String,
        name: String,
        first_face: u64,
    },
}

impl Event {
    pub(super) fn pattern(&self) -> Option<&str> {
        match self {
            Self::Game { pattern, .. } | Self::Pattern { pattern } | Self::Stage { pattern, .. } => {
                Some(pattern)
            }
            _ => None,
        }
    }

    pub(super) fn moves_the_game(&self) -> bool {
        self.pattern().is_some() || matches!(self, Self::Call { .. } | Self::Undo | Self::End)
    }
}

/// What a log holds.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Contents {
    /// Each with its line number.
    pub(super) events: Vec<(usize, Event)>,
    /// The bytes to keep: all but a torn last line.
    length: usize,
}

fn line_of(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("events are plain data") + "\n"
}

fn header_line(cards: &str) -> String {
    line_of(&Header { dauber_log: VERSION, cards: cards.into() })
}

/// Reads the log of the job whose fingerprint is `cards`.
pub(super) fn parse_log(bytes: &[u8], cards: &str) -> Result<Contents> {
    let mut contents = Contents { events: Vec::new(), length: 0 };
    // After a power cut, a file can end in zeros where its last write should be.
    let bytes = &bytes[..bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
    if header_line(cards).trim_end().as_bytes().starts_with(bytes) {
        return Ok(contents);
    }
    for (line, number) in bytes.split_inclusive(|&byte| byte == b'\n').zip(1..) {
        if number == 1 {
            check_header(line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line), cards)?;
        } else if !line.trim_ascii().is_empty() {
            match serde_json::from_slice(line) {
                Ok(event) => contents.events.push((number, event)),
                Err(cause)
                    if !cause.is_data() && bytes[contents.length + line.len()..].trim_ascii().is_empty() =>
                {
                    break;
                }
                Err(_) => return Err(damaged(number, "it cannot be read")),
            }
        }
        contents.length += line.len();
    }
    Ok(contents)
}

/// The events of a log that may be in use.
pub(super) fn read_log(path: &Path, cards: &str) -> Result<Vec<(usize, Event)>> {
    let bytes = DISK.read(path, MAX_LOG_BYTES, "a game log")?;
    Ok(parse_log(&bytes, cards).map_err(|error| error.within(path.display()))?.events)
}

/// The lowest face that a phone holds in the log at `path`, if there is such a log and such a phone.
pub(crate) fn lowest_phone_face(path: &Path) -> Option<u64> {
    let bytes = DISK.read(path, MAX_LOG_BYTES, "a game log").ok()?;
    let events = bytes.split(|&byte| byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok());
    events
        .filter_map(|event| if let Event::Join { first_face, .. } = event { Some(first_face) } else { None })
        .min()
}

fn check_header(line: &[u8], cards: &str) -> Result<()> {
    let Ok(header) = serde_json::from_slice::<Header>(line) else {
        return Err(
            Error::new("this is not a game log").with_hint(message!("name another file with {log}", log))
        );
    };
    if header.dauber_log != VERSION {
        let message = format!("the log has version {}, and this dauber reads {VERSION}", header.dauber_log);
        return Err(
            Error::new(message).with_hint(message!("update dauber, or name another log with {log}", log))
        );
    }
    if header.cards != cards {
        return Err(Error::new("the log was kept for other cards").with_hint(start_afresh_hint()));
    }
    Ok(())
}

pub(super) fn damaged(line: usize, cause: &str) -> Error {
    Error::new(format!("line {line} is damaged: {cause}"))
        .with_hint(message!("mend the line, {afresh}", afresh = start_afresh_hint()))
}

/// An open log, which no other caller can open meanwhile.
pub(super) struct Log {
    file: File,
    path: PathBuf,
    /// Where the last whole line ends.
    length: u64,
    /// What must come before the next event: the header of a new log, or a line end that was lost.
    owed: String,
}

impl Log {
    /// Opens or creates a log, and gives its events. Nothing in it changes before the first append.
    pub(super) fn open(path: &Path, cards: &str) -> Result<(Self, Vec<(usize, Event)>)> {
        let file = lock(path)?;
        let bytes = read_stream(&file, path, MAX_LOG_BYTES, "a game log")?;
        let Contents { events, length } =
            parse_log(&bytes, cards).map_err(|error| error.within(path.display()))?;
        let owed = match bytes[..length].last() {
            None => header_line(cards),
            Some(b'\n') => String::new(),
            Some(_) => "\n".into(),
        };
        // A new file survives a power cut only once its folder is synced, where a system allows that.
        let folder = std::path::absolute(path).ok().and_then(|path| File::open(path.parent()?).ok());
        let _ = folder.map(|folder| folder.sync_all());
        Ok((Self { file, path: path.to_owned(), length: length as u64, owed }, events))
    }

    /// Returns once `event` is on the disk. If that fails, the log is as it was.
    pub(super) fn append(&mut self, event: &Event) -> Result<()> {
        let text = self.owed.clone() + &line_of(event);
        if let Err(cause) = self.write_at_end(text.as_bytes()) {
            let _ = self.file.set_len(self.length);
            return Err(Error::writing(&self.path, cause));
        }
        self.length += text.len() as u64;
        self.owed.clear();
        Ok(())
    }

    fn write_at_end(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.set_len(self.length)?;
        self.file.seek(SeekFrom::Start(self.length))?;
        self.file.write_all(bytes)?;
        self.file.sync_data()
    }
}

fn lock(path: &Path) -> Result<File> {
    if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return Err(Error::new(format!("{} cannot hold a game log", path.display()))
            .with_hint(message!("name an ordinary file with {log}", log)));
    }
    let opened = File::options().read(true).write(true).create(true).truncate(false).open(path);
    let file = opened.map_err(|cause| Error::writing(path, cause))?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            Err(Error::new(format!("another caller is using {}", path.display()))
                .with_hint("go on in that one, or stop it first"))
        }
        // Some network and removable disks have no locks, and are still better than no game.
        Ok(()) | Err(TryLockError::Error(_)) => Ok(file),
    }
}

/// Renames a log out of the way, if there is one, and gives its new name.
pub(crate) fn set_aside(path: &Path) -> Result<Option<PathBuf>> {
    if !path.exists() {
        return Ok(None);
    }
    let bytes = read_stream(lock(path)?, path, MAX_LOG_BYTES, "a game log")?;
    if !bytes.is_empty() && !bytes.windows(12).take(8).any(|word| word == b"\"dauber_log\"") {
        return Err(Error::new(format!("{} is not a game log", path.display()))
            .with_hint(message!("name another file with {log}", log)));
    }
    let mut count = 1;
    while path.with_added_extension(count.to_string()).exists() {
        count += 1;
    }
    let aside = path.with_added_extension(count.to_string());
    std::fs::rename(path, &aside).map_err(|cause| Error::writing(&aside, cause))?;
    Ok(Some(aside))
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn call(call: u16) -> Event {
        Event::Call { call, by_hand: false }
    }

    fn events(path: &Path) -> Vec<Event> {
        Log::open(path, "abc").unwrap().1.into_iter().map(|(_, event)| event).collect()
    }

    #[test]
    fn a_log_cut_at_any_byte_keeps_its_whole_events_and_takes_more() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let written = [Event::Game { game: 1, pattern: "é".into() }, call(17), Event::Undo];
        let whole = header_line("abc") + &written.iter().map(line_of).collect::<String>();
        for cut in 0..=whole.len() {
            let kept = &whole.as_bytes()[..cut];
            let count = kept.iter().filter(|&&byte| byte == b'}').count().saturating_sub(1);
            fs::write(&path, [kept, &[0; 3][..cut % 2 * 3]].concat()).unwrap();
            Log::open(&path, "abc").unwrap().0.append(&call(4)).unwrap();
            assert_eq!(events(&path), [&written[..count], &[call(4)]].concat(), "cut at {cut}");
        }
    }

    #[test]
    fn a_file_that_is_not_this_jobs_sound_log_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let faults = [
            ("seed = 1".into(), "not a game log"),
            (header_line("other"), "other cards"),
            ("{\"dauber_log\":2}\n".into(), "version 2"),
            (header_line("abc") + "{\"eve\n" + &line_of(&call(1)), "line 2 is damaged"),
            (header_line("abc") + "{\"event\":\"call\",\"call\":-1}\n", "line 2 is damaged"),
        ];
        for (text, cause) in faults {
            fs::write(&path, &text).unwrap();
            assert!(Log::open(&path, "abc").err().unwrap().message().contains(cause), "{text}");
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }

    #[test]
    fn a_log_in_use_can_be_neither_opened_nor_set_aside() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("log");
        let _open = Log::open(&path, "abc").unwrap();
        assert!(Log::open(&path, "abc").err().unwrap().message().contains("another caller"));
        assert!(set_aside(&path).unwrap_err().message().contains("another caller"));
    }
}
