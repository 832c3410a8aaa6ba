//! Which files of a folder are pictures, and the order in which people expect them.

use std::path::{Path, PathBuf};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::{grouped, some_of};
use crate::files::{FileKind, Files};

const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "jpe", "jfif", "gif", "webp", "bmp"];

/// What lies directly in a folder, apart from hidden files and those that the system leaves there.
pub(crate) struct Listing {
    /// At least one.
    pub(crate) pictures: Vec<PathBuf>,
    /// The files that are no pictures, and the subfolders, in the order of their names.
    pub(crate) others: Vec<PathBuf>,
}

/// Lists at most `most` pictures, in the natural order of what `sort_name` calls them. SVG files count
/// if `with_drawings`.
pub(crate) fn list_folder(
    files: &dyn Files,
    folder: &Path,
    most: usize,
    with_drawings: bool,
    sort_name: impl Fn(&Path) -> String,
) -> Result<Listing> {
    let mut pictures = Vec::new();
    let mut others = Vec::new();
    for path in files.list(folder).map_err(|cause| Error::reading(folder, cause))? {
        let name = file_name(&path).to_lowercase();
        if name.starts_with('.') || ["thumbs.db", "desktop.ini"].contains(&name.as_str()) {
            continue;
        }
        // A broken link fails as unreadable, but reading a pipe could wait for ever.
        if (is_picture_name(&path) || with_drawings && is_svg_name(&path))
            && matches!(files.kind(&path), Ok(FileKind::File(_)) | Err(_))
        {
            pictures.push(path);
        } else {
            others.push(path);
        }
    }
    if pictures.len() > most {
        return Err(Error::new(format!(
            "{} is over the limit of {} pictures",
            folder.display(),
            grouped(most as u64)
        ))
        .of_kind(ErrorKind::TooLarge)
        .with_hint("copy the ones that you want into a folder of their own"));
    }
    others.sort();
    if pictures.is_empty() {
        let names: Vec<String> = others.iter().map(|path| file_name(path)).collect();
        let only = if names.is_empty() { String::new() } else { format!(", only {}", some_of(&names)) };
        return Err(Error::new(format!("{} holds no pictures{only}", folder.display())).with_hint(format!(
            "put PNG, JPEG, GIF, WebP{} or BMP files directly in it",
            if with_drawings { ", SVG" } else { "" }
        )));
    }
    pictures.sort_by_cached_key(|path| (natural_key(&sort_name(path)), path.clone()));
    Ok(Listing { pictures, others })
}

/// Whether the name ends as those of the formats that are read do.
pub(crate) fn is_picture_name(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known)))
}

pub(crate) fn is_svg_name(path: &Path) -> bool {
    path.extension()
        .is_some_and(|ending| ending.eq_ignore_ascii_case("svg") || ending.eq_ignore_ascii_case("svgz"))
}

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

/// Sorts `2 hen` before `10 cat`, in any letter case.
fn natural_key(name: &str) -> Vec<u8> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| if run[0].is_ascii_digit() { 20usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied())).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::MemoryFiles;

    #[test]
    fn pictures_come_in_natural_order_and_the_rest_is_set_apart() {
        let names =
            ["10 a.png", "b.JPG", "2 z.gif", "A.bmp", ".c.png", "Thumbs.db", "notes.txt", "old.png/d.png"];
        let files =
            names.iter().fold(MemoryFiles::new(), |files, name| files.with(Path::new("art").join(name), ""));
        let listing = list_folder(&files, Path::new("art"), 4, false, file_name).unwrap();
        let names = |paths: &[PathBuf]| paths.iter().map(|path| file_name(path)).collect::<Vec<_>>();
        assert_eq!(names(&listing.pictures), ["2 z.gif", "10 a.png", "A.bmp", "b.JPG"]);
        assert_eq!(names(&listing.others), ["notes.txt", "old.png"]);
        assert!(list_folder(&files, Path::new("art"), 3, false, file_name).is_err());
    }
}
