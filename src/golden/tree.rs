//! Finds the images under a folder.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use crate::base::error::{Error, Result};
use crate::files::is_pdf_name;
use crate::files::output::is_staging_name;
use crate::picture::is_picture_name;

/// The files of a folder and its subfolders.
#[derive(Debug, Default)]
pub(super) struct Tree {
    /// Paths from the root.
    pub(super) images: BTreeSet<PathBuf>,
    pub(super) pdfs: BTreeSet<PathBuf>,
    /// How many files are named as neither.
    pub(super) others: u64,
}

impl Tree {
    /// Links are followed. The folder `except` is left out, if it lies within.
    pub(super) fn read(root: &Path, except: &Path) -> Result<Self> {
        let mut tree = Self::default();
        let except = fs::canonicalize(except).ok();
        tree.add(root, Path::new(""), except.as_deref(), &mut Vec::new())?;
        Ok(tree)
    }

    fn add(
        &mut self,
        folder: &Path,
        prefix: &Path,
        except: Option<&Path>,
        above: &mut Vec<PathBuf>,
    ) -> Result<()> {
        let failed = |cause| Error::reading(folder, cause);
        let real = fs::canonicalize(folder).map_err(failed)?;
        if above.contains(&real) || (!above.is_empty() && except == Some(&real)) {
            return Ok(());
        }
        above.push(real);
        for entry in fs::read_dir(folder).map_err(failed)? {
            let entry = entry.map_err(failed)?;
            let name = entry.file_name();
            let path = entry.path();
            // Git's store, macOS's resource forks and dauber's unfinished output are nobody's goldens.
            let text = name.to_string_lossy();
            if text == ".git" || text.starts_with("._") || is_staging_name(&text) {
                continue;
            }
            if path.is_dir() {
                self.add(&path, &prefix.join(name), except, above)?;
            } else if !path.is_file() && path.exists() {
                // A broken link fails as unreadable, but reading a pipe could wait for ever.
                self.others += 1;
            } else if is_picture_name(&path) {
                self.images.insert(prefix.join(name));
            } else if is_pdf_name(&path) {
                self.pdfs.insert(prefix.join(name));
            } else {
                self.others += 1;
            }
        }
        above.pop();
        Ok(())
    }
}

/// A path within a tree as it is shown and matched, with `/` on every system.
pub(super) fn shown(name: &Path) -> String {
    name.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
