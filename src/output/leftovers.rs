//! Naming the files of an earlier run that lie among a new run's, where they would pass for its own.

use std::fs;
use std::path::Path;

use crate::error::Error;
use crate::phrase::{counted, grouped};

const MOST_NAMED: usize = 12;

/// A warning that names the files in `folder` that are `left_over`, if there are any.
pub(crate) fn leftovers(folder: &Path, left_over: impl Fn(&str) -> bool) -> Option<Error> {
    let entries = fs::read_dir(Path::new(".").join(folder)).ok()?;
    let names = entries.filter_map(|entry| entry.ok()?.file_name().into_string().ok());
    let mut names: Vec<String> = names.filter(|name| left_over(name)).collect();
    names.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    let shown = |name: &String| folder.join(name).display().to_string();
    let last = shown(names.last()?);
    let mut list = names.iter().take(MOST_NAMED).map(shown).collect::<Vec<_>>().join(", ");
    if names.len() > MOST_NAMED {
        list += &format!(" and {} more, up to {last}", grouped((names.len() - MOST_NAMED) as u64));
    }
    let files = counted(names.len() as u64, "file");
    Some(
        Error::new(format!("an earlier run left {files} that this one did not replace: {list}"))
            .with_hint("delete what is left, or it will pass for part of this run"),
    )
}

/// Whether `name` is `stem`, a hyphen, a number and `ending`, as in `sheet-0007.png`.
pub(crate) fn is_numbered(name: &str, stem: &str, ending: &str) -> bool {
    let digits = name.strip_prefix(stem).and_then(|rest| rest.strip_prefix('-')?.strip_suffix(ending));
    digits.is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}
