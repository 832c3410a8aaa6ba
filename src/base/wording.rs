//! How numbers, sizes and choices are worded in messages and on paper.

use crate::base::error::{Error, Result};

/// How many things a message names before it says "and others".
pub(crate) const FEW: usize = 5;

/// `3780` as `3,780`.
pub(crate) fn grouped(number: u64) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// Reads digits that any of `marks` may split into thousands: `3,780` or `3780`.
#[cfg(feature = "studio")]
pub(crate) fn ungrouped(text: &str, marks: &[char]) -> Option<u64> {
    let mut digits = String::new();
    for (index, group) in text.split(marks).enumerate() {
        let is_whole = if index == 0 { !group.is_empty() } else { group.len() == 3 };
        if !is_whole || !group.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        digits.push_str(group);
    }
    digits.parse().ok()
}

/// `1 card` or `3,780 cards`, for nouns whose plural adds an s.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(number), if number == 1 { "" } else { "s" })
}

/// `book 7`, or `books 141 to 160`.
#[cfg(feature = "studio")]
pub(crate) fn books(first: u64, last: u64) -> String {
    if first == last {
        format!("book {}", grouped(first))
    } else {
        format!("books {} to {}", grouped(first), grouped(last))
    }
}

/// A file size in decimal units, as file managers show it.
pub(crate) fn file_size(bytes: u64) -> String {
    match bytes {
        0..1_000 => counted(bytes, "byte"),
        1_000..999_500 => format!("{:.0} kB", bytes as f64 / 1e3),
        999_500..999_950_000 => format!("{:.1} MB", bytes as f64 / 1e6),
        _ => format!("{:.1} GB", bytes as f64 / 1e9),
    }
}

/// A time taken, in the unit that suits it.
#[cfg(feature = "studio")]
pub(crate) fn duration(elapsed: std::time::Duration) -> String {
    match elapsed.as_secs_f64() {
        seconds @ ..0.9995 => format!("{:.0} ms", (seconds * 1e3).max(1.0)),
        seconds => format!("{seconds:.1} s"),
    }
}

/// The hint for a name that is not among `choices`: the nearest one, or else all of them.
pub(crate) fn suggestion<'a>(typed: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    let typed: String = typed.to_lowercase().chars().take(64).collect();
    let nearest = choices
        .iter()
        .map(|choice| (strsim::damerau_levenshtein(&typed, choice), choice))
        .filter(|(edits, choice)| *edits <= choice.len().div_ceil(3))
        .min_by_key(|(edits, _)| *edits);
    match nearest {
        Some((_, choice)) => format!("did you mean {}?", quoted(choice)),
        None => format!("choose from {}", listed(&choices)),
    }
}

/// As many of `names` as a screen holds. They may be a user's own, of any number and length.
fn listed(names: &[&str]) -> String {
    const MOST_BYTES: usize = 1_500;
    let mut list = String::new();
    for (index, name) in names.iter().enumerate() {
        if list.len() > MOST_BYTES {
            return list + " and others";
        }
        list += if index > 0 { ", " } else { "" };
        list += &shortened(name);
    }
    list
}

/// The value of the choice that `typed` names, in any letter case. `what` is the kind of choice.
pub(crate) fn choose<T: Copy>(what: &str, typed: &str, choices: &[(&str, T)]) -> Result<T> {
    let name = typed.trim().to_lowercase().replace(['_', ' '], "-");
    let found = choices.iter().find(|(known, _)| *known == name);
    found.map(|&(_, value)| value).ok_or_else(|| {
        Error::new(format!("there is no {what} {}", quoted(typed)))
            .with_hint(suggestion(&name, choices.iter().map(|(known, _)| *known)))
    })
}

/// The name that [`choose`] knows `value` by.
pub(crate) fn name_of<'a, T: PartialEq>(value: &T, choices: &[(&'a str, T)]) -> &'a str {
    choices.iter().find(|(_, choice)| choice == value).map_or("", |(name, _)| name)
}

/// Users' text in quotes, [`shortened`].
pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text))
}

/// Users' text cut short, and with control characters made visible.
pub(crate) fn shortened(text: &str) -> String {
    const SHOWN: usize = 60;
    let mut shown = String::new();
    for character in text.chars().take(SHOWN) {
        if character.is_control() {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    if text.chars().nth(SHOWN).is_some() {
        shown.push('…');
    }
    shown
}

/// The first few different names, in quotes.
pub(crate) fn some_of(names: &[String]) -> String {
    let mut seen = std::collections::HashSet::new();
    first_few(names.iter().filter(|name| seen.insert(*name)).map(|name| quoted(name)))
}

/// The first [`FEW`] of `names`, and whether there are others.
pub(crate) fn first_few(mut names: impl Iterator<Item = String>) -> String {
    let shown: Vec<String> = names.by_ref().take(FEW).collect();
    shown.join(", ") + if names.next().is_some() { " and others" } else { "" }
}

/// A path as one word of a shell command.
#[cfg(feature = "studio")]
pub(crate) fn shell_word(path: &std::path::Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') { format!("./{text}") } else { text.into_owned() };
    if text.chars().all(|c| c.is_alphanumeric() || "/._-+:@,".contains(c) || (cfg!(windows) && c == '\\')) {
        text
    } else if cfg!(windows) {
        format!("\"{text}\"")
    } else {
        format!("'{}'", text.replace('\'', "'\\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([0, 999, 3780, 1_000_000].map(grouped), ["0", "999", "3,780", "1,000,000"]);
    }

    #[test]
    fn a_typo_gets_the_nearest_choice_and_nonsense_gets_all() {
        assert_eq!(suggestion("Leagl", ["legal", "letter"]), "did you mean \"legal\"?");
        assert_eq!(suggestion("zzz", ["legal", "letter"]), "choose from legal, letter");
    }

    #[test]
    fn quoted_text_cannot_steer_a_terminal() {
        assert_eq!(quoted("a\x1b[2J"), "\"a\\u{1b}[2J\"");
    }

    #[test]
    fn a_hint_stays_short_whatever_the_choices_are() {
        let long = "n".repeat(5_000);
        let hint = suggestion("x", vec![long.as_str(); 1_000]);
        assert!(hint.len() < 1_700 && hint.ends_with("n… and others"), "{hint}");
    }
}
