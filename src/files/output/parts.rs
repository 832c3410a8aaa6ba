//! The names of the files that one output is split into.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::destination::{is_stream, shown};
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::base::wording::grouped;

const MAX_FILES: usize = 10_000;

/// `path` with `suffix` after its stem, and then `extension`.
pub(crate) fn suffixed(path: &Path, suffix: &str, extension: &str) -> PathBuf {
    let mut name = OsString::from(path.with_extension(""));
    name.push(format!("{suffix}.{extension}"));
    name.into()
}

/// Numbers the `parts` of the PDF `output`, which hold at `most` so many sheets, so that their names sort.
pub(crate) fn named_parts<T>(
    output: &Path,
    most: u64,
    parts: impl Iterator<Item = T>,
) -> Result<Vec<(PathBuf, T)>> {
    if is_stream(output) {
        let stream = shown(output).display();
        return Err(Error::new(message!("{split} makes several files, which cannot go to {stream}", split))
            .with_hint(message!("give {output} the name of a file", output = Mention::Output)));
    }
    let parts: Vec<T> = parts.take(MAX_FILES + 1).collect();
    if parts.len() > MAX_FILES {
        let limit = grouped(MAX_FILES as u64);
        return Err(Error::too_large(message!(
            "{split} {most} would make more files than the limit of {limit}",
            split
        ))
        .with_hint("put more sheets in each"));
    }
    let digits = parts.len().to_string().len();
    let names = (1..).map(|number: usize| suffixed(output, &format!("-{number:0digits$}"), "pdf"));
    Ok(names.zip(parts).collect())
}
