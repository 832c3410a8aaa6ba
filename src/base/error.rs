//! The one error type: what went wrong, of what kind, and a way out.

use std::fmt;
use std::io;
use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use super::message::{Message, message, printable};

/// The result of anything in dauber that can fail.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A failure, in words that can be shown to a user.
///
/// The message is complete. Where the system or another library reported the failure,
/// [`source`](std::error::Error::source) gives that report too. Equality leaves the source out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error(Box<Details>);

/// What sort of failure an [`Error`] is, for a program to act on.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option or argument is wrong, or contradicts another.
    Invalid,
    /// An input is damaged, or does not hold what it should.
    Malformed,
    /// A file or folder cannot be read. The source is an [`io::Error`].
    Read,
    /// An output cannot be written. The source is an [`io::Error`].
    Write,
    /// An input or a job is over one of dauber's limits.
    TooLarge,
    /// Cards do not fit the paper, or text its place.
    DoesNotFit,
    /// No font has a character of the text.
    MissingGlyph,
    /// A file is no longer the one that a job record names.
    Changed,
    /// An output would replace an input, a job record, a card file or a game log.
    Protected,
    /// An image differs from its golden reference, or has none.
    Mismatch,
    /// The system refused something other than a file, such as threads or a port.
    System,
    /// A closure of the caller's failed, and made this with [`Error::other`].
    Other,
}

#[derive(Debug, Clone, PartialEq, Eq)]
struct Details {
    kind: ErrorKind,
    message: Message,
    hint: Option<Message>,
    source: Source,
}

/// Nothing changes a source once it is here, so a panic cannot leave it half changed.
#[derive(Debug, Default)]
struct Source(AssertUnwindSafe<Option<Arc<dyn std::error::Error + Send + Sync>>>);

impl Clone for Source {
    fn clone(&self) -> Self {
        Self(AssertUnwindSafe(self.0.0.clone()))
    }
}

impl PartialEq for Source {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Source {}

impl Error {
    /// An error of the kind [`ErrorKind::Invalid`]. One that mentions an option is made with [`message!`].
    pub(crate) fn new(message: impl Into<Message>) -> Self {
        let message = tamed(&message.into());
        Self(Box::new(Details { kind: ErrorKind::Invalid, message, hint: None, source: Source::default() }))
    }

    /// Wraps a failure of the caller's own, for a closure that dauber calls to return.
    pub fn other(cause: impl Into<Box<dyn std::error::Error + Send + Sync>>) -> Self {
        let cause = cause.into();
        let mut error = Self::new(cause.to_string()).of_kind(ErrorKind::Other);
        error.0.source = Source(AssertUnwindSafe(Some(cause.into())));
        error
    }

    pub(crate) fn too_large(message: impl Into<Message>) -> Self {
        Self::new(message).of_kind(ErrorKind::TooLarge)
    }

    pub(crate) fn does_not_fit(message: impl Into<Message>) -> Self {
        Self::new(message).of_kind(ErrorKind::DoesNotFit)
    }

    pub(crate) fn of_kind(mut self, kind: ErrorKind) -> Self {
        self.0.kind = kind;
        self
    }

    pub(crate) fn with_hint(mut self, hint: impl Into<Message>) -> Self {
        self.0.hint = Some(tamed(&hint.into()));
        self
    }

    pub(crate) fn caused_by(mut self, source: impl std::error::Error + Send + Sync + 'static) -> Self {
        self.0.source = Source(AssertUnwindSafe(Some(Arc::new(source))));
        self
    }

    /// Puts the file or option that the error concerns before its message.
    pub(crate) fn within(self, place: impl fmt::Display) -> Self {
        self.after(place.to_string())
    }

    /// As [`Error::within`], for a place that may mention an option.
    pub(crate) fn after(mut self, place: impl Into<Message>) -> Self {
        self.0.message = tamed(&message!("{place}: {rest}", place = place, rest = &self.0.message));
        self
    }

    /// As [`Error::within`], for a fault in what a file holds: [`ErrorKind::Malformed`], unless it has
    /// been given another kind.
    pub(crate) fn in_file(self, path: &Path) -> Self {
        self.in_content().within(path.display())
    }

    /// Makes an error that has been given no kind [`ErrorKind::Malformed`].
    pub(crate) fn in_content(self) -> Self {
        if self.kind() == ErrorKind::Invalid { self.of_kind(ErrorKind::Malformed) } else { self }
    }

    pub(crate) fn reading(path: &Path, cause: io::Error) -> Self {
        let hint = match cause.kind() {
            io::ErrorKind::NotFound => "check the name, and the folder that you are in",
            io::ErrorKind::PermissionDenied => "give yourself permission to read it",
            io::ErrorKind::IsADirectory => "name a file, not a folder",
            io::ErrorKind::NotADirectory => "name a folder, not a file",
            _ => "check that the file is whole and that its disk is connected",
        };
        Self::from_io(format!("cannot read {}", path.display()), cause, hint).of_kind(ErrorKind::Read)
    }

    pub(crate) fn writing(path: &Path, cause: io::Error) -> Self {
        let hint = match cause.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded | io::ErrorKind::FileTooLarge => {
                "free some space, or write to another disk"
            }
            io::ErrorKind::NotFound => "create the folder first, or write to one that exists",
            io::ErrorKind::IsADirectory => "name a file, not a folder",
            io::ErrorKind::PermissionDenied
            | io::ErrorKind::ReadOnlyFilesystem
            | io::ErrorKind::NotADirectory => "write to a folder where you may create files",
            io::ErrorKind::AlreadyExists => "choose another name",
            _ => "check that the disk is connected and sound, or write somewhere else",
        };
        Self::from_io(format!("cannot write {}", path.display()), cause, hint).of_kind(ErrorKind::Write)
    }

    fn from_io(action: String, cause: io::Error, hint: &str) -> Self {
        // The operating system's own words, without its error number or a temporary name.
        let words = cause.to_string();
        let words = words.split(" (os error").next().unwrap_or_default();
        Self::new(format!("{action}: {}", words.to_lowercase())).with_hint(hint).caused_by(cause)
    }

    /// Whether the reader of a pipe stopped listening.
    #[cfg(feature = "studio")]
    pub(crate) fn is_closed_pipe(&self) -> bool {
        let cause = std::error::Error::source(self).and_then(|cause| cause.downcast_ref::<io::Error>());
        cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
    }

    /// What sort of failure it is.
    pub fn kind(&self) -> ErrorKind {
        self.0.kind
    }

    /// What went wrong, and where.
    pub fn message(&self) -> &str {
        self.0.message.as_str()
    }

    /// A way out, when one is known. An option is named as its setter is, in backticks.
    pub fn hint(&self) -> Option<&str> {
        self.advice().map(Message::as_str)
    }

    /// The message with its mentions, to reword or to build another from.
    pub(crate) fn statement(&self) -> &Message {
        &self.0.message
    }

    /// The hint with its mentions.
    pub(crate) fn advice(&self) -> Option<&Message> {
        self.0.hint.as_ref()
    }
}

fn tamed(message: &Message) -> Message {
    message.map_text(|text| printable(text, char::REPLACEMENT_CHARACTER))
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.message())
    }
}

impl std::error::Error for Error {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        self.0.source.0.as_deref().map(|source| source as _)
    }
}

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
