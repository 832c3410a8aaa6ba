//! The command line's names for what the library's messages mention, and flags that commands share.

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

/// Fits the paper flags to a command with no job file to override: marks need no way to be turned off,
/// and the usual paper follows the locale.
pub(super) fn without_a_job_file(arg: clap::Arg) -> clap::Arg {
    match arg.get_id().as_str() {
        "paper" => {
            arg.help("letter, a4, legal, a3, a5, tabloid, or a size [default: letter or a4, by locale]")
        }
        "crop_marks" => arg.num_args(0).require_equals(false).value_name(None),
        _ => arg,
    }
}
