//! The one error type: what went wrong, and a way out.

use std::fmt;
use std::io::{self, ErrorKind};
use std::path::Path;

/// The result of anything in dauber that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, in words that can be shown to a user.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    message: String,
    hint: Option<String>,
    io: Option<ErrorKind>,
}

impl Error {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details { message: printable(&message.into()), hint: None, io: None }))
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<String>) -> Self {
        self.0.hint = Some(printable(&hint.into()));
        self
    }

    /// Puts the file or option that the error concerns before its message.
    pub(crate) fn within(mut self, place: impl fmt::Display) -> Self {
        self.0.message = printable(&format!("{place}: {}", self.0.message));
        self
    }

    pub(crate) fn reading(path: &Path, cause: &io::Error) -> Self {
        let hint = match cause.kind() {
            ErrorKind::NotFound => "check the name, and the folder that you are in",
            ErrorKind::PermissionDenied => "give yourself permission to read it",
            ErrorKind::IsADirectory => "name a file, not a folder",
            ErrorKind::NotADirectory => "name a folder, not a file",
            _ => "check that the file is whole and that its disk is connected",
        };
        Self::from_io(format!("cannot read {}", path.display()), cause, hint)
    }

    pub(crate) fn writing(path: &Path, cause: &io::Error) -> Self {
        let hint = match cause.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                "free some space, or write to another disk"
            }
            ErrorKind::NotFound => "create the folder first, or write to one that exists",
            ErrorKind::IsADirectory => "name a file, not a folder",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem | ErrorKind::NotADirectory => {
                "write to a folder where you may create files"
            }
            ErrorKind::AlreadyExists => "choose another name",
            _ => "check that the disk is connected and sound, or write somewhere else",
        };
        Self::from_io(format!("cannot write {}", path.display()), cause, hint)
    }

    fn from_io(action: String, cause: &io::Error, hint: &str) -> Self {
        // The operating system's own words, without its error number or a temporary name.
        let words = cause.to_string();
        let words = words.split(" (os error").next().unwrap_or_default();
        let mut error = Self::new(format!("{action}: {}", words.to_lowercase())).with_hint(hint);
        error.0.io = Some(cause.kind());
        error
    }

    /// Whether the reader of a pipe stopped listening.
    pub(crate) fn is_closed_pipe(&self) -> bool {
        self.0.io == Some(ErrorKind::BrokenPipe)
    }

    /// Whether the system refused a read or a write.
    pub(crate) fn is_failed_access(&self) -> bool {
        self.0.io.is_some()
    }

    /// What went wrong, and where.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// A way out, when one is known.
    pub fn hint(&self) -> Option<&str> {
        self.0.hint.as_deref()
    }
}

/// Messages hold file names and other libraries' words, which must not be able to steer a terminal.
pub(crate) fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "\u{fffd}")
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_part_of_an_error_holds_a_control_character() {
        assert_eq!(Error::new("no part\u{1}\nof it").message(), "no part\u{fffd}\nof it");
        let error = Error::new("damaged").with_hint("save\r").within("\x1b[2J.xlsx");
        assert_eq!((error.message(), error.hint()), ("\u{fffd}[2J.xlsx: damaged", Some("save\u{fffd}")));
    }
}
