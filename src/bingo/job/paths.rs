//! The paths in a job record: from its folder where they can be, and with `/` on every system.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use crate::files::Files;

/// How the record in `folder`, which has no links in it, names `path`. Files beside the record are
/// named from it, so that the folder can be moved as a whole.
pub(super) fn recorded(files: &dyn Files, path: &Path, folder: &Path) -> PathBuf {
    let full = files.real_path(path);
    let path = full.strip_prefix(folder).unwrap_or_else(|_| dunce::simplified(&full));
    with_slashes(path, MAIN_SEPARATOR)
}

/// Where a path of the job file in `folder` leads. One that Windows wrote may have backslashes.
pub(super) fn found(files: &dyn Files, path: &Path, folder: &Path) -> PathBuf {
    let as_written = folder.join(path);
    let portable = folder.join(with_slashes(path, '\\'));
    if portable != as_written && !files.exists(&as_written) && files.exists(&portable) {
        portable
    } else {
        as_written
    }
}

fn with_slashes(path: &Path, separator: char) -> PathBuf {
    path.to_str().map_or_else(|| path.to_owned(), |text| text.replace(separator, "/").into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::DISK;

    #[test]
    fn a_record_has_slashes_and_one_with_backslashes_still_opens() {
        assert_eq!(with_slashes(Path::new(r"art\hall\logo.png"), '\\').to_str(), Some("art/hall/logo.png"));
        let folder = tempfile::tempdir().unwrap();
        let folder = DISK.real_path(folder.path());
        let logo = folder.join("art").join("logo.png");
        std::fs::create_dir(folder.join("art")).unwrap();
        std::fs::write(&logo, "").unwrap();
        assert_eq!(recorded(DISK, &logo, &folder).to_str(), Some("art/logo.png"));
        assert_eq!(found(DISK, Path::new(r"art\logo.png"), &folder), logo);
    }
}
