//! Sentences that mention an option or a tool without saying how the reader reaches it.
//!
//! A library user sets `per_sheet`, where a user of the command line types a flag. So a [`Message`]
//! reads as the library would put it, and keeps the place of each [`Mention`] beside the text for a
//! front end to reword. Nothing searches the text, so users' words can never pass for a mention.

use std::cell::RefCell;
use std::fmt;
use std::ops::Range;

/// Something that each front end has its own name for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mention {
    /// An option, by the name of its setter, such as `per_sheet`.
    Option(&'static str),
    /// The file or folder that is written.
    Output,
    /// Where things are said that are no part of a job, such as which sheets to write.
    OutsideJob,
    /// The tool that prints a job file.
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    Printing,
    /// The tool that converts other programs' card files.
    DeckImport,
    /// The tool that lists a job's faces.
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    FaceListing,
    /// A listing of one strip of 90-ball tickets.
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    StripListing,
    /// The picture that shows where a sprite sheet is cut.
    SpriteOverlay,
}

impl fmt::Display for Mention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Option(name) => write!(f, "`{name}`"),
            Self::Output => f.write_str("the output"),
            Self::OutsideJob => f.write_str("when you write the sheets"),
            Self::Printing => f.write_str("the record"),
            Self::DeckImport => f.write_str("dauber's importer"),
            Self::FaceListing => f.write_str("dauber's listing of faces"),
            Self::StripListing => f.write_str("dauber's listing of a strip"),
            Self::SpriteOverlay => f.write_str("an overlay of the grid"),
        }
    }
}

/// Text for a user, and what it mentions. [`message!`] makes one, and so does any string.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Message {
    text: String,
    /// In the order of the text.
    mentions: Vec<(Range<usize>, Mention)>,
}

pub(crate) enum Piece<'a> {
    Text(&'a str),
    Mention(Mention),
}

/// As `format!`, but gives a [`Message`]. A bare name after the text is a mention of that option, and
/// `name = value` puts in anything that converts to a message, with its mentions.
///
/// `message!("use {per_sheet} {most} or less, or {size} paper", per_sheet, size = paper.name())`
macro_rules! message {
    ($text:literal $(, $name:ident $(= $value:expr)?)* $(,)?) => {{
        let draft = $crate::base::message::Draft::default();
        draft.write(format_args!(
            $text,
            $($name = draft.slot($crate::base::message::message!(@part $name $($value)?).into())),*
        ));
        draft.finish()
    }};
    (@part $name:ident) => { $crate::base::message::Mention::Option(stringify!($name)) };
    (@part $name:ident $value:expr) => { $value };
}
pub(crate) use message;

impl Message {
    /// The text as a library user reads it.
    pub(crate) fn as_str(&self) -> &str {
        &self.text
    }

    /// The text, with each mention as `name` words it.
    #[cfg(any(test, feature = "studio"))]
    pub(crate) fn worded(&self, name: impl Fn(Mention) -> String) -> String {
        self.rewritten(str::to_owned, |mention| name(mention).into()).text
    }

    /// The text and the mentions, in order.
    pub(crate) fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        let mut pieces = Vec::new();
        let mut done = 0;
        for (place, mention) in &self.mentions {
            pieces.extend([Piece::Text(&self.text[done..place.start]), Piece::Mention(*mention)]);
            done = place.end;
        }
        pieces.push(Piece::Text(&self.text[done..]));
        pieces.into_iter().filter(|piece| !matches!(piece, Piece::Text("")))
    }

    /// The same message, with `change` made to all that is not a mention.
    pub(crate) fn map_text(&self, change: impl Fn(&str) -> String) -> Self {
        self.rewritten(change, Self::from)
    }

    /// `parts`, with `separator` between them.
    pub(crate) fn join(parts: impl IntoIterator<Item = Self>, separator: &str) -> Self {
        let mut whole = Self::default();
        for (index, part) in parts.into_iter().enumerate() {
            if index > 0 {
                whole.text.push_str(separator);
            }
            whole.push(&part);
        }
        whole
    }

    fn rewritten(&self, text: impl Fn(&str) -> String, name: impl Fn(Mention) -> Self) -> Self {
        let mut new = Self::default();
        for piece in self.pieces() {
            match piece {
                Piece::Text(own) => new.text.push_str(&text(own)),
                Piece::Mention(mention) => new.push(&name(mention)),
            }
        }
        new
    }

    fn push(&mut self, other: &Self) {
        let start = self.text.len();
        for (place, mention) in &other.mentions {
            self.mentions.push((start + place.start..start + place.end, *mention));
        }
        self.text.push_str(&other.text);
    }
}

impl From<Mention> for Message {
    fn from(mention: Mention) -> Self {
        let text = mention.to_string();
        Self { mentions: vec![(0..text.len(), mention)], text }
    }
}

impl From<String> for Message {
    fn from(text: String) -> Self {
        Self { text, mentions: Vec::new() }
    }
}

impl From<&str> for Message {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Message {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&Self> for Message {
    fn from(message: &Self) -> Self {
        message.clone()
    }
}

#[cfg(test)]
impl PartialEq<&str> for Message {
    fn eq(&self, text: &&str) -> bool {
        self.text == *text
    }
}

/// `text` with `stand_in` for each control character but a line end. Users' text, file names and
/// other libraries' words must not be able to steer a terminal.
pub(crate) fn printable(text: &str, stand_in: char) -> String {
    text.chars().map(|c| if c.is_control() && c != '\n' { stand_in } else { c }).collect()
}

/// The message that [`message!`] is writing.
#[derive(Default)]
pub(crate) struct Draft(RefCell<Message>);

impl Draft {
    /// An argument that adds `part` to the draft, mentions and all, when formatting reaches it.
    pub(crate) fn slot(&self, part: Message) -> impl fmt::Display {
        fmt::from_fn(move |_| {
            self.0.borrow_mut().push(&part);
            Ok(())
        })
    }

    pub(crate) fn write(mut self: &Self, text: fmt::Arguments<'_>) {
        // Neither a draft nor a slot can fail.
        let _ = fmt::write(&mut self, text);
    }

    pub(crate) fn finish(&self) -> Message {
        self.0.take()
    }
}

impl fmt::Write for &Draft {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.borrow_mut().text.push_str(text);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn only_mentions_are_reworded_whatever_the_rest_looks_like() {
        let typed = "`per_sheet` {per_sheet} é";
        let inner = message!("lower {per_sheet}", per_sheet);
        let whole = message!("{typed}: {inner}, or {again}", inner = inner, again = typed);
        assert_eq!(whole.as_str(), format!("{typed}: lower `per_sheet`, or {typed}"));
        assert_eq!(whole.worded(|_| "X".into()), format!("{typed}: lower X, or {typed}"));
        let shorter = whole.map_text(|text| text.replace(typed, ""));
        assert_eq!(shorter.worded(|_| "X".into()), ": lower X, or ");
    }
}
