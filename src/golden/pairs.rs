//! Pairs up the images of two files or folders, and compares the pairs in parallel.

use std::fmt;
use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::compare::{Comparison, compare};
use super::disk::make_folders_for;
use super::pair::{Half, Pair};
use super::rows::Source;
use super::tolerance::Tolerance;
use super::tree::Tree;
use crate::base::error::{Error, Result};
use crate::base::message::{Mention, message};
use crate::files::output::{Outputs, is_stream};
use crate::picture::is_picture_name;
use crate::raster::Dpi;

/// Two files, or two folders, and the images that they hold.
pub(crate) struct Inputs {
    pub(crate) expected: PathBuf,
    pub(crate) actual: PathBuf,
    pub(crate) folders: bool,
    pub(crate) pairs: Vec<Pair>,
    /// Files in the folders that are not named as images.
    pub(crate) others: u64,
    /// Both inputs with links and `..` resolved.
    real: [PathBuf; 2],
}

/// What to look for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Search {
    /// Whether the expected images need not exist yet.
    pub(crate) is_first_run: bool,
    /// Whether the PDFs in folders are compared too.
    pub(crate) with_pdfs: bool,
    /// At which PDFs are drawn.
    pub(crate) dpi: Dpi,
}

pub(crate) enum Verdict {
    Compared(Comparison),
    /// Expected, but not among the actual images.
    Missing,
    /// Among the actual images, but not expected.
    Extra,
    Unreadable(Error),
}

/// A pair, compared.
pub(crate) struct Finding<'a> {
    pub(crate) pair: &'a Pair,
    pub(crate) verdict: Verdict,
    /// Where its diff image was written.
    pub(crate) picture: Option<PathBuf>,
    pub(crate) elapsed: Duration,
}

impl Verdict {
    pub(crate) fn passed(&self) -> bool {
        matches!(self, Self::Compared(found) if found.matches)
    }

    /// One word, which scripts may rely on.
    pub(crate) fn status(&self) -> &'static str {
        match self {
            Self::Compared(found) if found.matches => "match",
            Self::Compared(found) if found.expected_size != found.actual_size => "resized",
            Self::Compared(_) => "different",
            Self::Missing => "missing",
            Self::Extra => "extra",
            Self::Unreadable(_) => "unreadable",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Compared(found) => found.fmt(f),
            Self::Missing => f.write_str("there is no actual image"),
            Self::Extra => f.write_str("there is no expected image"),
            Self::Unreadable(error) => error.fmt(f),
        }
    }
}

/// Compares a pair. It also gives the diff image, if there is one and `draw` asks for it.
pub(super) fn judge(pair: &Pair, tolerance: &Tolerance, draw: bool) -> (Verdict, Option<Vec<u8>>) {
    let read_both = || {
        let expected = pair.read(&pair.expected)?;
        let actual = pair.read(&pair.actual)?;
        let expected = Source { name: &pair.expected.path, bytes: &expected };
        compare(expected, Source { name: &pair.actual.path, bytes: &actual }, tolerance, draw)
    };
    match (pair.has(&pair.expected), pair.has(&pair.actual)) {
        (false, _) => (Verdict::Extra, None),
        (_, false) => (Verdict::Missing, None),
        _ => match read_both() {
            Ok((found, picture)) => (Verdict::Compared(found), picture),
            Err(error) => (Verdict::Unreadable(error), None),
        },
    }
}

impl Inputs {
    pub(crate) fn find(expected: &Path, actual: &Path, search: Search) -> Result<Self> {
        let folders = fs::metadata(actual).map_err(|cause| Error::reading(actual, cause))?.is_dir();
        let has_expected = match fs::metadata(expected) {
            Ok(metadata) if metadata.is_dir() == folders => true,
            Ok(_) => {
                let [file, folder] =
                    if folders { [expected, actual] } else { [actual, expected] }.map(Path::display);
                return Err(Error::new(format!("{file} is a file, but {folder} is a folder"))
                    .with_hint("compare two files or two folders"));
            }
            Err(cause) if cause.kind() != std::io::ErrorKind::NotFound => {
                return Err(Error::reading(expected, cause));
            }
            Err(_) if search.is_first_run => false,
            Err(cause) => {
                let hint =
                    message!("check the name, or make it from the actual images with {accept}", accept);
                return Err(Error::reading(expected, cause).with_hint(hint));
            }
        };
        let real = [expected, actual].map(resolved);
        let expected = expected.to_owned();
        let actual = actual.to_owned();
        if !folders {
            let name = Path::new(actual.file_name().unwrap_or_default());
            let halves = [Half::new(expected.clone(), has_expected), Half::new(actual.clone(), true)];
            let pairs = Pair::all_of(name, halves, search.dpi);
            return Ok(Self { expected, actual, folders, pairs, others: 0, real });
        }
        let mut old = if has_expected { Tree::read(&expected, &actual)? } else { Tree::default() };
        let mut new = Tree::read(&actual, &expected)?;
        for tree in [&mut old, &mut new] {
            if search.with_pdfs {
                tree.images.append(&mut tree.pdfs);
            }
            tree.others += tree.pdfs.len() as u64;
        }
        let pairs_of = |name: &PathBuf| {
            let halves = [(&expected, &old), (&actual, &new)];
            let halves = halves.map(|(root, tree)| Half::new(root.join(name), tree.images.contains(name)));
            Pair::all_of(name, halves, search.dpi)
        };
        let pairs: Vec<Pair> = old.images.union(&new.images).flat_map(pairs_of).collect();
        if pairs.is_empty() {
            return Err(Error::new(format!(
                "there is no image in {} or {}",
                expected.display(),
                actual.display()
            ))
            .with_hint(message!(
                "check the names; PNG, JPEG, GIF, WebP and BMP files are compared, and PDFs with {pdfs}",
                pdfs
            )));
        }
        Ok(Self { expected, actual, folders, pairs, others: old.others + new.others, real })
    }

    /// Whether both names lead to one file or folder, which cannot but match.
    pub(crate) fn are_one(&self) -> bool {
        self.real[0] == self.real[1]
    }

    /// Fails if writing `output` would replace an input, or add an image to one.
    pub(crate) fn protect(&self, output: &Path) -> Result<()> {
        if is_stream(output) {
            return Ok(());
        }
        let real = resolved(output);
        let touches = |input: &PathBuf| real == *input || (real.starts_with(input) && is_picture_name(&real));
        if self.real.iter().any(touches) {
            return Err(Error::new(format!(
                "writing {} would change the images being compared",
                output.display()
            ))
            .with_hint("write it somewhere else"));
        }
        Ok(())
    }

    /// Compares every pair. `pictures` is the folder for diff images, or for two files a PNG's name.
    pub(crate) fn compare(
        &self,
        outputs: &Outputs,
        tolerance: &Tolerance,
        pictures: Option<&Path>,
        progress: impl Fn() + Sync,
    ) -> Result<Vec<Finding<'_>>> {
        let to_stream = pictures.is_some_and(is_stream);
        let one_file = |path: &Path| {
            to_stream || !self.folders && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("png"))
        };
        if (self.folders || self.pairs.len() > 1) && pictures.is_some_and(one_file) {
            let what = if self.folders { "two folders" } else { "several pages" };
            return Err(Error::new(format!("the diff images of {what} need a folder of their own"))
                .with_hint(message!("give {output} its name", output = Mention::Output)));
        }
        let destination = |pair: &Pair| {
            pictures.map(|path| if one_file(path) { path.to_owned() } else { path.join(pair.picture_name()) })
        };
        self.pairs.iter().filter_map(destination).try_for_each(|path| self.protect(&path))?;
        let finding = |pair| {
            let destination = destination(pair);
            let started = Instant::now();
            let (verdict, bytes) = judge(pair, tolerance, destination.is_some());
            let elapsed = started.elapsed();
            match (&destination, &bytes) {
                (Some(path), Some(bytes)) => {
                    make_folders_for(path).and_then(|()| outputs.write_bytes(path, bytes))?
                }
                // The diff image of an earlier run would show a failure that is gone.
                (Some(path), None) if !pictures.is_some_and(one_file) && path.is_file() => {
                    outputs.remove(path)
                }
                _ => {}
            }
            progress();
            Ok(Finding { pair, verdict, picture: bytes.and(destination), elapsed })
        };
        self.pairs.par_iter().with_max_len(1).map(finding).collect()
    }
}

/// The absolute path with no links or `..`, also for a file that does not exist yet.
fn resolved(path: &Path) -> PathBuf {
    let mut real = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.to_owned()).components() {
        if part == Component::ParentDir {
            real.pop();
        } else {
            real.push(part);
            real = fs::canonicalize(&real).unwrap_or(real);
        }
    }
    real
}
