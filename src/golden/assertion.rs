//! Golden-image checks for Rust tests.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Component, Path, PathBuf};

use super::compare::compare;
use super::disk::{read_image, write_with_folders};
use super::rows::{Source, validate};
use super::tolerance::{Allowance, Region, Threshold, Tolerance};
use super::tree::{Tree, shown};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::quoted;

/// A folder of reference images that tests compare their output with.
///
/// The comparison is exact unless a tolerance is set. A failure leaves `NAME.expected.png`,
/// `NAME.actual.png` and `NAME.diff.png` under `target/golden-failures`. To accept what the tests
/// now draw, run them with the environment variable `DAUBER_ACCEPT=1`.
///
/// ```no_run
/// # fn render() -> Vec<u8> { Vec::new() }
/// let png: Vec<u8> = render();
/// dauber::golden::Golden::new("tests/golden").assert("menu.png", &png);
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Golden {
    folder: PathBuf,
    failures: PathBuf,
    tolerance: Tolerance,
    accept: bool,
}

impl Golden {
    /// The references in `folder`. Cargo runs tests in their package's root.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        let target = std::env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into());
        Self {
            folder: folder.into(),
            failures: Path::new(&target).join("golden-failures"),
            tolerance: Tolerance::default(),
            accept: std::env::var_os("DAUBER_ACCEPT").is_some_and(|value| value == "1"),
        }
    }

    /// Lets each channel of a pixel differ by up to `levels` out of 255.
    pub fn threshold(mut self, levels: u8) -> Self {
        self.tolerance.threshold = Threshold::levels(levels);
        self
    }

    /// Lets up to `pixels` pixels differ by more than the threshold.
    pub fn max_pixels(mut self, pixels: u64) -> Self {
        self.tolerance.max_pixels = Allowance::Pixels(pixels);
        self
    }

    /// Leaves a rectangle, measured in pixels from the top left, out of the comparison.
    pub fn ignore(mut self, x: u32, y: u32, width: u32, height: u32) -> Self {
        self.tolerance.ignored.push(Region { x, y, width, height });
        self
    }

    /// Writes the images of failures to `folder` instead.
    pub fn failures_in(mut self, folder: impl Into<PathBuf>) -> Self {
        self.failures = folder.into();
        self
    }

    /// Says whether to accept changes, whatever `DAUBER_ACCEPT` is.
    pub fn accept(mut self, accept: bool) -> Self {
        self.accept = accept;
        self
    }

    /// As [`check`](Self::check), for use in a test.
    ///
    /// # Panics
    ///
    /// If the check fails.
    #[track_caller]
    pub fn assert(&self, name: &str, image: &[u8]) {
        if let Err(error) = self.check(name, image) {
            panic!("{error}\n{}", error.hint().unwrap_or_default());
        }
    }

    /// Compares the bytes of an image file with the reference `name`, such as `cards/red.png`.
    ///
    /// # Errors
    ///
    /// If they differ, if the reference is missing, or if either cannot be read.
    pub fn check(&self, name: &str, image: &[u8]) -> Result<()> {
        if name.is_empty() || !Path::new(name).components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Error::new(format!(
                "{} is not a name within the folder of references",
                quoted(name)
            ))
            .with_hint("give a name such as cards/red.png"));
        }
        let path = self.folder.join(name);
        let actual = Source { name: Path::new("the actual image"), bytes: image };
        let expected = path.exists().then(|| read_image(&path)).transpose()?;
        let compared = expected
            .as_deref()
            .map(|bytes| compare(Source { name: &path, bytes }, actual, &self.tolerance, !self.accept));
        let (problem, picture) = match compared {
            Some(Ok((found, _))) if found.matches => return self.record_failure(name, [None; 3]),
            Some(Ok((found, picture))) => (format!("{}: {found}", path.display()), picture),
            Some(Err(error)) => (error.to_string(), None),
            None => (format!("the reference {} is missing", path.display()), None),
        };
        validate(actual).map_err(|error| error.within(name))?;
        if self.accept {
            write_with_folders(&path, image)?;
            return self.record_failure(name, [None; 3]);
        }
        self.record_failure(name, [expected.as_deref(), Some(image), picture.as_deref()])?;
        let look = self.failure_path(name, "*");
        Err(Error::new(problem)
            .of_kind(ErrorKind::Mismatch)
            .with_hint(format!("look at {}; if it is right, run again with DAUBER_ACCEPT=1", look.display())))
    }

    /// Checks that the folder holds no image but `names`. When accepting, it removes the others.
    ///
    /// # Errors
    ///
    /// If there is another image, which no test compares any more.
    pub fn check_no_orphans(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let used: BTreeSet<PathBuf> = names.into_iter().map(|name| name.as_ref().into()).collect();
        let tree = Tree::read(&self.folder, &self.failures)?;
        let mut orphans = tree.images.difference(&used).peekable();
        if self.accept || orphans.peek().is_none() {
            let mut paths = orphans.map(|name| self.folder.join(name));
            return paths
                .try_for_each(|path| fs::remove_file(&path).map_err(|cause| Error::writing(&path, cause)));
        }
        let names = orphans.map(|name| shown(name)).collect::<Vec<_>>().join(", ");
        Err(Error::new(format!("{} holds images that no test uses: {names}", self.folder.display()))
            .of_kind(ErrorKind::Mismatch)
            .with_hint("delete them, or run again with DAUBER_ACCEPT=1"))
    }

    fn failure_path(&self, name: &str, role: &str) -> PathBuf {
        self.failures.join(format!("{}.{role}.png", name.strip_suffix(".png").unwrap_or(name)))
    }

    /// Writes the expected, actual and diff images that exist, and removes those of an earlier run.
    fn record_failure(&self, name: &str, images: [Option<&[u8]>; 3]) -> Result<()> {
        for (role, image) in ["expected", "actual", "diff"].into_iter().zip(images) {
            let path = self.failure_path(name, role);
            match image {
                Some(bytes) => write_with_folders(&path, bytes)?,
                None => drop(fs::remove_file(path)),
            }
        }
        Ok(())
    }
}
