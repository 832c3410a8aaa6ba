//! Fallback fonts: those installed on the system, or those that a job record pins.
//!
//! Fonts are ranked by their own names and styles, and a choice depends on nothing but the text at
//! hand. A shelf of only the fonts that were chosen therefore chooses the same ones again.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fontdb::{Database, FaceInfo, Source, Stretch, Style};
use unicode_script::Script;

use super::characters::{can_spell, script_of};
use super::file::{FontFile, OpenFont};
use super::{Typeface, Weight};
use crate::error::Result;
use crate::frame::Coverage;

/// Sans-serif families of Linux, macOS and Windows that sit well beside Roboto, best first.
const FAVOURED: [&str; 21] = [
    "Noto Sans",
    "Noto Emoji",
    "Segoe UI",
    "Segoe UI Emoji",
    "Segoe UI Symbol",
    "Helvetica Neue",
    "Arial",
    "Nirmala UI",
    "Leelawadee UI",
    "DejaVu Sans",
    "Noto Sans Symbols",
    "Noto Sans Symbols2",
    "Noto Sans Symbols 2",
    "Symbola",
    "PingFang SC",
    "Hiragino Sans",
    "Apple SD Gothic Neo",
    "Microsoft YaHei",
    "Yu Gothic",
    "Malgun Gothic",
    "Droid Sans Fallback",
];

#[derive(Default)]
pub(super) struct Shelf {
    database: Database,
    candidates: Vec<Candidate>,
    /// Places in `candidates`, best first, for each weight.
    ranked: [Vec<usize>; 2],
}

struct Candidate {
    info: FaceInfo,
    file: FontFile,
    coverage: OnceLock<Option<Coverage>>,
    font: OnceLock<Option<OpenFont>>,
    used: AtomicBool,
}

impl Shelf {
    /// The installed fonts, or those in the folders that `DAUBER_FONT_PATH` lists.
    pub(super) fn system() -> Self {
        match std::env::var_os("DAUBER_FONT_PATH") {
            Some(folders) => Self::in_folders(std::env::split_paths(&folders)),
            None => {
                let mut database = Database::new();
                database.load_system_fonts();
                Self::new(database)
            }
        }
    }

    pub(super) fn in_folders(folders: impl IntoIterator<Item = PathBuf>) -> Self {
        let mut database = Database::new();
        for folder in folders.into_iter().filter(|folder| folder.is_dir()) {
            database.load_fonts_dir(std::path::absolute(&folder).unwrap_or(folder));
        }
        Self::new(database)
    }

    fn new(database: Database) -> Self {
        // A last-resort font answers for every character with a box.
        let faces = database.faces().filter(|info| !info.post_script_name.contains("LastResort"));
        let candidates = faces.filter_map(|info| match &info.source {
            Source::File(path) => Some(Candidate::new(info, path.clone())),
            _ => None,
        });
        let candidates = candidates.collect();
        Self::ranking(database, candidates)
    }

    /// The fonts of a job record. One that has moved is looked for, by its hash, on `system`.
    pub(super) fn pinned<'a>(files: &[FontFile], system: impl Fn() -> &'a Shelf) -> Result<Self> {
        let (mut database, mut candidates) = (Database::new(), Vec::new());
        for file in files {
            let font = file.open().or_else(|error| {
                system().find_moved(file).ok_or_else(|| {
                    error.with_hint(format!(
                        "install the same version of {}, or delete it from the job file to use another font",
                        file.name
                    ))
                })
            })?;
            let shared = Source::Binary(std::sync::Arc::new(font.face.font().clone()));
            let ids = database.load_font_source(shared);
            let mut faces = ids.iter().filter_map(|&id| database.face(id));
            if let Some(info) = faces.find(|info| info.index == file.index) {
                let candidate = Candidate::new(info, font.path().into());
                candidates.push(Candidate { font: Some(font).into(), ..candidate });
            }
        }
        Ok(Self::ranking(database, candidates))
    }

    fn find_moved(&self, file: &FontFile) -> Option<OpenFont> {
        let same = |other: &&Candidate| other.file.index == file.index && other.file.name == file.name;
        let mut namesakes = self.ranked[0].iter().map(|&place| &self.candidates[place]).filter(same);
        namesakes.find_map(|other| FontFile { path: other.file.path.clone(), ..file.clone() }.open().ok())
    }

    fn ranking(database: Database, candidates: Vec<Candidate>) -> Self {
        let ranked = [Weight::Regular, Weight::Bold].map(|weight| {
            let mut places: Vec<usize> = (0..candidates.len()).collect();
            places.sort_by_cached_key(|&place| candidates[place].rank(weight));
            places
        });
        Self { database, candidates, ranked }
    }

    /// Gives a font to each grapheme that has none, where the shelf holds one.
    ///
    /// All the letters of one script share a font if they can, and punctuation follows the letters.
    /// `lacks` hears of each grapheme that the shelf has no font for, and may end the search.
    pub(super) fn fill<'a>(
        &'a self,
        graphemes: &mut [(&str, Option<&'a Typeface>)],
        weight: Weight,
        lacks: impl Fn(&str) -> Result<()>,
    ) -> Result<()> {
        let has_kana = graphemes.iter().any(|(text, _)| writing_of(text, false) == Some(Script::Hiragana));
        let mut scripts: Vec<Script> = Vec::new();
        for (text, _) in graphemes.iter().filter(|(_, face)| face.is_none()) {
            scripts.extend(writing_of(text, has_kana).filter(|script| !scripts.contains(script)));
        }
        let mut chosen: Vec<&Typeface> = Vec::new();
        for script in scripts {
            let is_wanted = |(text, face): &(&str, Option<_>)| {
                face.is_none() && writing_of(text, has_kana) == Some(script)
            };
            let letters: Vec<&str> = graphemes.iter().filter(|g| is_wanted(g)).map(|g| g.0).collect();
            let shared = self.find(&letters, Some(script), weight);
            chosen.extend(shared);
            for grapheme in graphemes.iter_mut().filter(|grapheme| is_wanted(grapheme)) {
                grapheme.1 = shared.or_else(|| self.find(&[grapheme.0], Some(script), weight));
                if grapheme.1.is_none() {
                    lacks(grapheme.0)?;
                }
            }
        }
        for (text, face) in
            graphemes.iter_mut().filter(|(text, face)| face.is_none() && script_of(text).is_none())
        {
            let beside = chosen.iter().copied().find(|face| face.covers(text));
            *face = beside.or_else(|| self.find(&[text], None, weight));
            if face.is_none() {
                lacks(text)?;
            }
        }
        Ok(())
    }

    /// The best font that has all of `graphemes`.
    fn find(&self, graphemes: &[&str], script: Option<Script>, weight: Weight) -> Option<&Typeface> {
        let ranked = self.ranked[weight as usize].iter().map(|&place| &self.candidates[place]);
        let native = script.map(native_family);
        let natives = ranked.clone().filter(|candidate| Some(candidate.family()) == native.as_deref());
        natives.chain(ranked).find_map(|candidate| {
            let read = || self.database.with_face_data(candidate.info.id, Coverage::read).flatten();
            let coverage = candidate.coverage.get_or_init(read).as_ref()?;
            if !graphemes.iter().all(|grapheme| can_spell(grapheme, |character| coverage.has(character))) {
                return None;
            }
            let face = &candidate.font.get_or_init(|| candidate.file.open().ok()).as_ref()?.face;
            graphemes.iter().all(|grapheme| face.covers(grapheme)).then(|| {
                candidate.used.store(true, Ordering::Relaxed);
                face
            })
        })
    }

    /// The fonts that have been chosen so far.
    pub(super) fn used(&self) -> impl Iterator<Item = &OpenFont> {
        let used = self.candidates.iter().filter(|candidate| candidate.used.load(Ordering::Relaxed));
        used.filter_map(|candidate| candidate.font.get()?.as_ref())
    }
}

impl Candidate {
    fn new(info: &FaceInfo, path: PathBuf) -> Self {
        let file = FontFile { path, index: info.index, name: info.post_script_name.clone(), sha256: None };
        let (coverage, font, used) = Default::default();
        Self { info: info.clone(), file, coverage, font, used }
    }

    fn family(&self) -> &str {
        self.info.families.first().map_or("", |(name, _)| name)
    }

    /// Lower is better: upright before slanted, then favoured families, other sans, and the rest.
    fn rank(&self, weight: Weight) -> impl Ord + use<'_> {
        let (info, family) = (&self.info, self.family());
        let is_sans = family.contains("Sans") || family.contains("Gothic");
        let favour = FAVOURED.iter().position(|&favoured| favoured == family);
        (
            (info.style != Style::Normal, info.stretch != Stretch::Normal),
            (favour.unwrap_or(FAVOURED.len()), !is_sans, info.monospaced, family),
            info.weight.0.abs_diff(weight.number()),
            (&self.file.name, &self.file.path, info.index),
        )
    }
}

/// A grapheme's script, with all the scripts of Japanese counted as one.
fn writing_of(grapheme: &str, beside_kana: bool) -> Option<Script> {
    script_of(grapheme).map(|script| match script {
        Script::Katakana => Script::Hiragana,
        Script::Han if beside_kana => Script::Hiragana,
        other => other,
    })
}

/// The Noto family that was drawn for a script.
fn native_family(script: Script) -> String {
    let name = match script {
        Script::Hiragana => "CJK JP",
        Script::Hangul => "CJK KR",
        Script::Han => "CJK SC",
        other => other.full_name(),
    };
    format!("Noto Sans {}", name.replace('_', " "))
}

impl std::fmt::Debug for Shelf {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.candidates.iter().map(|candidate| &candidate.file.name)).finish()
    }
}
