//! A folder of pictures: what they are called, which are the same, and checking them in little memory.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use sha2::{Digest, Sha256};

use super::words::merged_note;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::{Message, message};
use crate::base::wording::{counted, some_of};
use crate::files::Files;
use crate::frame::{Illustration, Image, ImageSource};
use crate::picture::decode::MAX_IMAGE_BYTES;
use crate::picture::{Finish, Picture, file_name, is_svg_name, list_folder};
use crate::svg::{Assets, Source, open_drawing};
use crate::table::tidy;

const MAX_PICTURES: usize = 500;
/// Pictures are decoded side by side only while their pixels add up to less than this.
const PIXELS_AT_ONCE: u64 = 40_000_000;

/// A picture that has been looked at, but not decoded.
#[derive(Debug, Clone)]
pub(crate) struct PictureFile {
    pub(crate) path: PathBuf,
    /// Its caption, and what the caller says.
    pub(crate) name: String,
    pub(crate) sha256: String,
    content: Content,
}

#[derive(Debug, Clone)]
enum Content {
    Pixels(Picture),
    /// It is read when it is first drawn, as its text needs the job's fonts.
    Drawing(Option<Illustration>),
}

impl PictureFile {
    /// Hashes the file, and refuses it if its header is over a limit.
    fn open(source: &Arc<dyn Files>, path: &Path, name: &str) -> Result<Self> {
        let content = if is_svg_name(path) {
            Content::Drawing(None)
        } else {
            Content::Pixels(Picture::open(source.clone(), path)?)
        };
        let sha256 = format!("{:x}", Sha256::digest(source.read(path, MAX_IMAGE_BYTES, "a picture")?));
        Ok(Self { path: path.into(), name: name.into(), sha256, content })
    }
}

/// The different pictures in `folder`, in the order of their names. Its SVG files are among them unless
/// the others are `enough`. `notes` gains what was left out.
pub(crate) fn list_pictures(
    source: &Arc<dyn Files>,
    folder: &Path,
    enough: usize,
    notes: &mut Vec<Message>,
) -> Result<Vec<PictureFile>> {
    let tidy_name = |path: &Path| tidy(&file_name(path));
    let list = |with_drawings| list_folder(source.as_ref(), folder, MAX_PICTURES, with_drawings, tidy_name);
    let listing =
        list(false).ok().filter(|listing| listing.pictures.len() >= enough).map_or_else(|| list(true), Ok)?;
    let file_names: Vec<String> = listing.pictures.iter().map(|path| tidy_name(path)).collect();
    let names = captions(&file_names.iter().map(String::as_str).collect::<Vec<_>>());
    let named: Vec<(PathBuf, String)> = listing.pictures.into_iter().zip(names).collect();

    let mut seen = HashSet::new();
    let mut files = Vec::new();
    let mut repeats = Vec::new();
    for (file, name) in open_pictures(source, &named)?.into_iter().zip(file_names) {
        if seen.insert(file.sha256.clone()) {
            files.push(file);
        } else {
            repeats.push(name);
        }
    }
    let mut note = |text: Message| {
        notes.push(message!("{folder}: {text}", folder = folder.display().to_string(), text = text))
    };
    let (drawings, others): (Vec<_>, Vec<_>) = listing.others.iter().partition(|path| is_svg_name(path));
    let names = |paths: &[&PathBuf]| some_of(&paths.iter().map(|path| tidy_name(path)).collect::<Vec<_>>());
    if !others.is_empty() {
        let count = counted(others.len() as u64, "item");
        note(format!("left out {count}, not PNG, JPEG, GIF, WebP, SVG or BMP: {}", names(&others)).into());
    }
    if !drawings.is_empty() {
        note(message!(
            "left out {names}; {with_svg} takes SVG too, and makes other cards",
            names = names(&drawings),
            with_svg
        ));
    }
    if let Some(merged) = merged_note(&repeats) {
        note(merged.into());
    }
    Ok(files)
}

/// Looks at each file, and gives it the name beside it.
pub(crate) fn open_pictures(
    source: &Arc<dyn Files>,
    named: &[(PathBuf, String)],
) -> Result<Vec<PictureFile>> {
    if named.len() > MAX_PICTURES {
        return Err(Error::new(format!("{} pictures are over the limit of {MAX_PICTURES}", named.len()))
            .of_kind(ErrorKind::TooLarge)
            .with_hint("leave some out"));
    }
    in_lanes(named.len(), 4, |index| PictureFile::open(source, &named[index].0, &named[index].1))
}

/// Each file as a picture, of at most `side` pixels either way if it has pixels. None is decoded yet.
pub(crate) fn cell_pictures(
    files: &mut [PictureFile],
    side: u32,
    grey: bool,
    assets: &Assets,
) -> Result<Vec<Illustration>> {
    let finish = if grey { Finish::Grey } else { Finish::Compact };
    let prepare = |PictureFile { path, content, .. }: &mut PictureFile| match content {
        Content::Pixels(picture) => {
            *picture = picture.limited((side, side), finish);
            if let Some(warning) = picture.warning() {
                assets.warn(warning.clone());
            }
            Ok(Illustration::Pixels(Image::new(picture.clone())))
        }
        Content::Drawing(Some(drawing)) => Ok(drawing.clone()),
        Content::Drawing(unread) => {
            Ok(unread.insert(open_drawing(&Source::read(&*assets.files, path)?, assets)?).clone())
        }
    };
    files.iter_mut().map(prepare).collect()
}

/// Decodes each picture now, to find the first that is damaged. Its cell image keeps the result.
pub(crate) fn check_pictures(files: &[PictureFile]) -> Result<()> {
    let pictures: Vec<&Picture> = (files.iter())
        .filter_map(|file| if let Content::Pixels(picture) = &file.content { Some(picture) } else { None })
        .collect();
    let largest = pictures.iter().map(|picture| picture.pixels()).fold(1, u64::max);
    let lanes = (PIXELS_AT_ONCE / largest).max(1) as usize;
    in_lanes(pictures.len(), lanes, |index| pictures[index].bitmap()).map(drop)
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
    for name in names.iter() {
        *uses.entry(name.to_lowercase()).or_insert(0) += 1;
    }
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
    fn the_first_failure_is_the_one_reported() {
        let work = |index: usize| if index < 40 { Ok(index) } else { Err(Error::new(index.to_string())) };
        assert_eq!(in_lanes(99, 3, work).unwrap_err().message(), "40");
        assert!(in_lanes(40, 3, work).unwrap().into_iter().eq(0..40));
    }
}
