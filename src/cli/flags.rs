//! The command line's names for what the library's messages mention.

use crate::base::message::{Mention, Message};

/// `message` as a user of the command line reads it.
pub(super) fn with_flags(message: &Message) -> String {
    message.worded(|mention| match mention {
        Mention::Option(name) => format!("--{}", name.replace('_', "-")),
        Mention::Output => "-o".into(),
        Mention::OutsideJob => "on the command line".into(),
        Mention::Printing => "dauber print".into(),
        Mention::DeckImport => "`dauber deck import`".into(),
        Mention::FaceListing => "`dauber faces`".into(),
        Mention::StripListing => "`dauber faces --game 90 --cards 6`".into(),
        Mention::SpriteOverlay => "dauber sprite check --overlay".into(),
    })
}
