//! A folder of pictures: which files count, what they are called, and decoding them in little memory.

use std::collections::{HashMap, HashSet};
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::table::tidy;
use super::words::merged_note;
use crate::base::error::{Error, Result};
use crate::base::message::Message;
use crate::base::wording::{counted, grouped, some_of};
use crate::files::{FileKind, Files};
use crate::frame::Image;
use crate::picture::decode::{MAX_IMAGE_BYTES, decode_for_print, decode_image};
use crate::picture::scale::{MAX_SIDE, for_print, shrunk};

const MAX_PICTURES: usize = 500;
const MAX_PIXELS: u64 = 120_000_000;
/// Pictures are decoded side by side only while their pixels add up to less than this.
const PIXELS_AT_ONCE: u64 = 40_000_000;
const EXTENSIONS: [&str; 8] = ["png", "jpg", "jpeg", "jpe", "jfif", "gif", "webp", "bmp"];

/// A picture that has been looked at, but not decoded.
#[derive(Debug, Clone)]
pub(crate) struct PictureFile {
    pub(crate) path: PathBuf,
    /// Its caption, and what the caller says.
    pub(crate) name: String,
    pub(crate) sha256: String,
    pixels: u64,
}

impl PictureFile {
    /// Hashes the file, and refuses it if its header is over a limit.
    fn open(source: &dyn Files, path: PathBuf, name: String) -> Result<Self> {
        let bytes = source.read(&path, MAX_IMAGE_BYTES, "a picture")?;
        let reader = image::ImageReader::new(Cursor::new(&bytes)).with_guessed_format();
        let (width, height) =
            reader.ok().and_then(|reader| reader.into_dimensions().ok()).unwrap_or_default();
        let pixels = u64::from(width) * u64::from(height);
        if pixels == 0 || pixels > MAX_PIXELS {
            // The decoder says what is wrong with it.
            decode_image(&bytes, &path, MAX_PIXELS)?;
        }
        if width.max(height) > MAX_SIDE {
            let (path, limit) = (path.display(), grouped(MAX_SIDE.into()));
            return Err(Error::too_large(format!(
                "{path} is {width} x {height}, over the limit of {limit} pixels a side"
            ))
            .with_hint("scale it down first"));
        }
        Ok(Self { path, name, sha256: format!("{:x}", Sha256::digest(&bytes)), pixels })
    }
}

/// The different pictures in `folder`, in the order of their names. `notes` gains what was left out.
pub(crate) fn list_pictures(
    source: &dyn Files,
    folder: &Path,
    notes: &mut Vec<Message>,
) -> Result<Vec<PictureFile>> {
    let (mut found, mut others) = (Vec::new(), Vec::new());
    for path in source.list(folder).map_err(|cause| Error::reading(folder, cause))? {
        let name = tidy(&path.file_name().unwrap_or_default().to_string_lossy());
        let extension = path.extension().unwrap_or_default();
        let is_picture = EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known));
        if name.starts_with('.') || ["thumbs.db", "desktop.ini"].contains(&name.to_lowercase().as_str()) {
            continue;
        } else if is_picture && matches!(source.kind(&path), Ok(FileKind::File(_)) | Err(_)) {
            found.push((name, path));
        } else {
            others.push(name);
        }
        if found.len() > MAX_PICTURES {
            return Err(Error::too_large(format!(
                "{} is over the limit of {MAX_PICTURES} pictures",
                folder.display()
            ))
            .with_hint("copy the ones that you want into a folder of their own"));
        }
    }
    others.sort();
    let others = (!others.is_empty()).then(|| (counted(others.len() as u64, "item"), some_of(&others)));
    if found.is_empty() {
        let only = others.map(|(_, names)| format!(", only {names}")).unwrap_or_default();
        return Err(Error::new(format!("{} holds no pictures{only}", folder.display()))
            .with_hint("put PNG, JPEG, GIF, WebP or BMP files directly in it"));
    }
    found.sort_by_cached_key(|(name, path)| (natural_key(name), path.clone()));
    let names = captions(&found.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>());
    let named: Vec<(PathBuf, String)> = found.iter().map(|(_, path)| path.clone()).zip(names).collect();
    let mut files = open_pictures(source, &named)?;

    let (mut seen, mut repeats, mut file_names) = (HashSet::new(), Vec::new(), found.into_iter());
    files.retain(|file| {
        let (name, is_new) = (file_names.next().unwrap_or_default().0, seen.insert(file.sha256.clone()));
        repeats.extend((!is_new).then_some(name));
        is_new
    });
    let left_out =
        others.map(|(count, names)| format!("left out {count}, not PNG, JPEG, GIF, WebP or BMP: {names}"));
    notes.extend(
        left_out
            .into_iter()
            .chain(merged_note(&repeats))
            .map(|note| format!("{}: {note}", folder.display()).into()),
    );
    Ok(files)
}

/// Looks at each file, and gives it the name beside it.
pub(crate) fn open_pictures(source: &dyn Files, named: &[(PathBuf, String)]) -> Result<Vec<PictureFile>> {
    if named.len() > MAX_PICTURES {
        return Err(Error::too_large(format!(
            "{} pictures are over the limit of {MAX_PICTURES}",
            named.len()
        ))
        .with_hint("leave some out"));
    }
    in_lanes(named.len(), 4, |index| {
        PictureFile::open(source, named[index].0.clone(), named[index].1.clone())
    })
}

/// Decodes each picture, in sRGB, and scales it to at most `side` pixels either way. `warnings`
/// gains one for each colour profile that cannot be used.
pub(crate) fn load_pictures(
    source: &dyn Files,
    files: &[PictureFile],
    side: u32,
    grey: bool,
    warnings: &mut Vec<Error>,
) -> Result<Vec<Image>> {
    let largest = files.iter().map(|file| file.pixels).max().unwrap_or(0);
    let loaded = in_lanes(files.len(), (PIXELS_AT_ONCE / largest.max(1)).max(1) as usize, |index| {
        let path = &files[index].path;
        let mut decoded =
            decode_for_print(&source.read(path, MAX_IMAGE_BYTES, "a picture")?, path, MAX_PIXELS)?;
        let warning = decoded.warning.take();
        let image = decoded.into_srgb_after(|image| shrunk(image, side));
        Ok((Image::new(for_print(if grey { image.grayscale() } else { image }, side)), warning))
    })?;
    let (pictures, found): (Vec<_>, Vec<_>) = loaded.into_iter().unzip();
    warnings.extend(found.into_iter().flatten());
    Ok(pictures)
}

/// Does `work` for `0..count`, at most `lanes` at a time however many threads there are. It stops
/// at a failure, and reports the first in order.
fn in_lanes<T: Send>(count: usize, lanes: usize, work: impl Fn(usize) -> Result<T> + Sync) -> Result<Vec<T>> {
    let next = AtomicUsize::new(0);
    let lane = |_| {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
        turns
            .take_while(|&index| index < count)
            .map(|index| (index, work(index).inspect_err(|_| next.store(count, Ordering::Relaxed))))
    };
    let mut done: Vec<_> = (0..lanes.min(count)).into_par_iter().flat_map_iter(lane).collect();
    done.sort_by_key(|(index, _)| *index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// Sorts `2 hen` before `10 cat`, in any letter case.
fn natural_key(name: &str) -> Vec<u8> {
    let name = name.to_lowercase();
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    let padding = |run: &[u8]| if run[0].is_ascii_digit() { 20usize.saturating_sub(run.len()) } else { 0 };
    runs.flat_map(|run| std::iter::repeat_n(b'0', padding(run)).chain(run.iter().copied())).collect()
}

/// A different caption for each file name: `03_el_gallo.png` is "el gallo".
fn captions(files: &[&str]) -> Vec<String> {
    let spaced = |file: &&str| {
        let stem = file.rsplit_once('.').map_or(*file, |(stem, _)| stem);
        // Hyphens stand for spaces in a name that has none, but not in "t-shirt".
        let has_initial = stem.find('-') == Some(1) && stem.starts_with(char::is_alphabetic);
        let is_slug = !stem.contains([' ', '_']) && !has_initial;
        let words = tidy(&stem.replace(|c| c == '_' || c == '-' && is_slug, " "));
        if words.is_empty() { (*file).into() } else { words }
    };
    let full: Vec<String> = files.iter().map(spaced).collect();
    // Numbers that only put the files in order go, unless the names need them to differ.
    let unnumbered = |name: &String| {
        let rest = name.trim_start_matches(|c: char| c.is_ascii_digit());
        let words = rest.trim_start_matches([' ', '.', '-', ')']);
        (rest.len() < name.len() && words.len() < rest.len() && words.contains(char::is_alphabetic))
            .then(|| words.into())
    };
    let short: Option<Vec<String>> = full.iter().map(unnumbered).collect();
    let names =
        short.filter(|names| names.iter().collect::<HashSet<_>>().len() == names.len()).unwrap_or(full);
    let mut uses = HashMap::new();
    names.iter().for_each(|name| *uses.entry(name.to_lowercase()).or_insert(0) += 1);
    names
        .iter()
        .zip(files)
        .map(|(name, &file)| if uses[&name.to_lowercase()] > 1 { file } else { name }.into())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captions_come_from_file_names_and_stay_different() {
        assert_eq!(
            captions(&["01_el_gallo.png", "2-la-dama.JPG", "3. T-rex.gif"]),
            ["el gallo", "la dama", "T-rex"]
        );
        assert_eq!(captions(&["2 dots.png", "3 dots.png"]), ["2 dots", "3 dots"]);
        assert_eq!(
            captions(&["cat.png", "Cat.jpg", "t-shirt.png", "7.png"]),
            ["cat.png", "Cat.jpg", "t-shirt", "7"]
        );
    }

    #[test]
    fn numbers_in_names_sort_by_value() {
        let mut names = ["10 a", "b", "2 z", "A"];
        names.sort_by_key(|name| natural_key(name));
        assert_eq!(names, ["2 z", "10 a", "A", "b"]);
    }

    #[test]
    fn the_first_failure_is_the_one_reported() {
        let work = |index: usize| if index < 40 { Ok(index) } else { Err(Error::new(index.to_string())) };
        assert_eq!(in_lanes(99, 3, work).unwrap_err().message(), "40");
        assert!(in_lanes(40, 3, work).unwrap().into_iter().eq(0..40));
    }
}
