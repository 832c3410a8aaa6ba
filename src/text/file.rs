//! Font files: reading them, and naming them in a job record.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use fontdb::{Database, FaceInfo, Source};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::typeface::Typeface;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::message;
use crate::files::Files;
use crate::frame::{Font, Restriction};

/// The largest collections that operating systems ship are under half of this.
const SIZE_LIMIT: u64 = 400_000_000;

/// One face of a font file, as a job record names it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct FontFile {
    pub(crate) path: PathBuf,
    /// Which face of a collection, from 0.
    #[serde(default)]
    pub(crate) index: u32,
    /// The PostScript name; empty until the file has been read.
    #[serde(default)]
    pub(crate) name: String,
    /// The hash of the whole file, in hexadecimal.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) sha256: Option<String>,
}

impl FontFile {
    /// The file that a user names. `FILE#2` is face 2 of a collection.
    pub(crate) fn new(files: &dyn Files, path: impl Into<PathBuf>) -> Self {
        let path: PathBuf = path.into();
        let face = path.to_str().and_then(|typed| typed.rsplit_once('#'));
        let face = face.and_then(|(file, index)| Some((PathBuf::from(file), index.parse().ok()?)));
        let (path, index) = face.filter(|_| !files.exists(&path)).unwrap_or((path, 0));
        Self { path, index, name: String::new(), sha256: None }
    }

    /// Reads the font for the name of its family.
    pub(crate) fn family(&self, files: &dyn Files) -> Result<String> {
        Ok(self.open(files)?.face.font().metrics().family.clone())
    }

    /// Reads the font, and checks it against the hash if there is one.
    pub(super) fn open(&self, files: &dyn Files) -> Result<OpenFont> {
        let data = files.read(&self.path, SIZE_LIMIT, "a font")?;
        if self.sha256.as_ref().is_some_and(|expected| !expected.eq_ignore_ascii_case(&sha256(&data))) {
            let message = format!("the font {} has changed since the job was recorded", self.path.display());
            return Err(Error::new(message).of_kind(ErrorKind::Changed).with_hint(
                "put the earlier file back, or delete its sha256 from the job file to use the new one",
            ));
        }
        let font = parse_font(data, self.index).map_err(|error| error.in_file(&self.path))?;
        Ok(OpenFont { path: self.path.clone(), face: Typeface::new(font) })
    }
}

/// A font that was read from a file.
#[derive(Debug)]
pub(super) struct OpenFont {
    path: PathBuf,
    pub(super) face: Typeface,
}

impl OpenFont {
    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Adds the font to `database`, which reads its family and style. `None` if it has no names.
    pub(super) fn describe(&self, database: &mut Database) -> Option<FaceInfo> {
        let font = self.face.font();
        let ids = database.load_font_source(Source::Binary(Arc::new(font.clone())));
        ids.iter().filter_map(|&id| database.face(id)).find(|info| info.index == font.data().1).cloned()
    }

    /// A warning if text has been set in the font, and its maker forbids what a PDF does with it.
    pub(super) fn licence_warning(&self) -> Option<Error> {
        let metrics = self.face.font().metrics();
        let forbidden = match metrics.restriction.filter(|_| self.face.has_set_text())? {
            Restriction::Embedding => "embedding it",
            Restriction::Outlines => "embedding its outlines",
            Restriction::Subsetting => "embedding a subset of it",
        };
        let name = &metrics.postscript_name;
        let path = self.path.display();
        let message = format!("the licence of the font {name} ({path}) restricts {forbidden}, as a PDF does");
        Some(Error::new(message).with_hint(message!(
            "give another font with {font} FILE, or get its maker's permission before you share the PDF",
            font
        )))
    }

    pub(super) fn record(&self) -> FontFile {
        let font = self.face.font();
        let (data, index) = font.data();
        let name = font.metrics().postscript_name.clone();
        FontFile { path: self.path.clone(), index, name, sha256: Some(sha256(data)) }
    }
}

fn sha256(data: &[u8]) -> String {
    format!("{:x}", Sha256::digest(data))
}

/// Parses face `index` of a font file, or says why it cannot be used.
pub(crate) fn parse_font(data: Vec<u8>, index: u32) -> Result<Font> {
    const OTHER_FILE: &str = "use a TrueType or OpenType font (.ttf, .otf or .ttc)";
    let refuse = |message: &str, hint: &str| Err(Error::new(message).with_hint(hint));
    let faces = match data.first_chunk::<12>() {
        Some([b't', b't', b'c', b'f', .., a, b, c, d]) => u32::from_be_bytes([*a, *b, *c, *d]),
        Some([0, 1, 0, 0, ..] | [b'O', b'T', b'T', b'O', ..] | [b't', b'r', b'u', b'e', ..]) => 1,
        Some([b'w', b'O', b'F', ..]) => {
            return refuse("this is a compressed web font", "use the font's .ttf or .otf file instead");
        }
        _ => return refuse("this is not a font that dauber can read", OTHER_FILE),
    };
    if index >= faces {
        return refuse(&format!("there is no face {index} among its {faces}"), "faces count from 0");
    }
    let directory = &data[..data.len().min(1024)];
    let has_table = |tag: &[u8; 4]| directory.as_chunks::<4>().0.contains(tag);
    let (cause, hint) = if has_table(b"CFF2") {
        ("this variable font has CFF2 outlines, which a PDF cannot hold", "use one of its static files")
    } else {
        ("this font is damaged or has no outlines", OTHER_FILE)
    };
    Font::from_bytes(data, index).map_or_else(|| refuse(cause, hint), Ok)
}
