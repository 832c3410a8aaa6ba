//! Naming the files of an earlier run that lie among a new run's, where they would pass for its own.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::Error;
use crate::base::wording::{counted, grouped};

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

/// Names what an earlier run wrote for `output`: the whole file, or numbered parts with this `ending`.
///
/// A part that `stands_alone` is the output of another job.
pub(crate) fn earlier_parts<'a>(
    output: &Path,
    ending: &str,
    written: impl IntoIterator<Item = &'a PathBuf>,
    stands_alone: impl Fn(&Path) -> bool,
) -> Option<Error> {
    let folder = output.parent()?;
    let stem = output.file_stem()?.to_str()?;
    let written: BTreeSet<&OsStr> = written.into_iter().filter_map(|path| path.file_name()).collect();
    leftovers(folder, |name| {
        let is_part = is_numbered(name, stem, ending) && !stands_alone(&folder.join(name));
        (is_part || output.ends_with(name)) && !written.contains(OsStr::new(name))
    })
}

/// Whether `name` is `stem`, a hyphen, a number and `ending`, as in `sheet-0007.png`.
pub(crate) fn is_numbered(name: &str, stem: &str, ending: &str) -> bool {
    let digits = name.strip_prefix(stem).and_then(|rest| rest.strip_prefix('-')?.strip_suffix(ending));
    digits.is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()))
}
