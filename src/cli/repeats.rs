//! Options that are given twice. The last one counts, so that a script can override its own defaults.

use std::ffi::OsString;

use clap::{Arg, ArgAction, ArgMatches, Command};

use crate::base::error::Error;
use crate::base::wording::{quoted, some_of};

/// A warning for each option that takes one value and was given several different ones.
pub(super) fn overridden(mut command: &Command, mut matches: &ArgMatches, words: &[OsString]) -> Vec<Error> {
    while let Some((name, inner)) = matches.subcommand()
        && let Some(subcommand) = command.find_subcommand(name)
    {
        (command, matches) = (subcommand, inner);
    }
    let words: Vec<String> = words
        .iter()
        .map(|word| word.to_string_lossy().into_owned())
        .take_while(|word| word != "--")
        .collect();
    let mut warnings = Vec::new();
    for arg in command.get_arguments() {
        let takes_one = matches!(arg.get_action(), ArgAction::Set) && !arg.is_require_equals_set();
        let Some(long) = arg.get_long().filter(|_| takes_one && !arg.is_global_set()) else { continue };
        let mut values = values(arg, &words);
        let Some(last) = values.pop() else { continue };
        values.retain(|value| *value != last);
        if !values.is_empty() {
            let message = format!(
                "--{long} is given more than once: {} is used, not {}",
                quoted(&last),
                some_of(&values)
            );
            let hint = if long == "words" { "put all the entries in one file" } else { "give it once" };
            warnings.push(Error::new(message).with_hint(hint));
        }
    }
    warnings
}

/// The values of `arg` among `words`, which clap has accepted: none of them starts with a hyphen.
fn values(arg: &Arg, words: &[String]) -> Vec<String> {
    let aliases = arg.get_all_aliases().unwrap_or_default();
    let mut values = Vec::new();
    for (index, word) in words.iter().enumerate() {
        let attached = match word.strip_prefix("--") {
            Some(long) => {
                let (name, value) = long.split_once('=').unzip();
                let name = name.unwrap_or(long);
                (arg.get_long() == Some(name) || aliases.contains(&name)).then_some(value)
            }
            None => arg.get_short().and_then(|short| {
                let rest = word.strip_prefix('-')?.strip_prefix(short)?;
                Some((!rest.is_empty()).then(|| rest.trim_start_matches('=')))
            }),
        };
        let next =
            words.get(index + 1).map(String::as_str).filter(|next| *next == "-" || !next.starts_with('-'));
        values.extend(attached.and_then(|value| value.or(next)).map(String::from));
    }
    values
}
