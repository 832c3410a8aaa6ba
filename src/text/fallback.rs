//! Fallback fonts: those installed on the system, or those that a job record pins.
//!
//! Fonts are ranked by their own names and styles, and a choice depends on nothing but the text at
//! hand and the job's CJK text. A set of only the fonts that were chosen therefore chooses the
//! same ones again.

use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fontdb::{Database, FaceInfo, Source, Stretch, Style};
use unicode_script::Script;

use super::family::{Variant, is_named};
use super::file::{FontFile, OpenFont};
use super::region::{CjkText, Region, is_cjk};
use super::typeface::{Typeface, Weight};
use crate::base::characters::{can_spell, script_of};
use crate::base::error::Result;
use crate::files::{DISK, Files};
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
pub(super) struct FallbackFonts {
    database: Database,
    /// Best first.
    families: Vec<Family>,
    /// The place in `families` of the one that sets the job's CJK text.
    cjk_family: OnceLock<Option<usize>>,
    is_pinned: bool,
}

/// Fonts that differ only in weight.
struct Family {
    name: String,
    region: Option<Region>,
    members: Vec<Candidate>,
}

struct Candidate {
    info: FaceInfo,
    file: FontFile,
    coverage: OnceLock<Option<Coverage>>,
    font: OnceLock<Option<OpenFont>>,
    used: AtomicBool,
}

impl FallbackFonts {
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
    pub(super) fn pinned<'a>(
        files: &dyn Files,
        fonts: &[FontFile],
        system: impl Fn() -> &'a FallbackFonts,
    ) -> Result<Self> {
        let mut database = Database::new();
        let mut candidates = Vec::new();
        for file in fonts {
            let font = file.open(files).or_else(|error| {
                system().find_moved(file).ok_or_else(|| {
                    error.with_hint(format!(
                        "install the same version of {}, or delete it from the job file to use another font",
                        file.name
                    ))
                })
            })?;
            if let Some(info) = font.describe(&mut database) {
                let candidate = Candidate::new(&info, font.path().into());
                candidates.push(Candidate { font: Some(font).into(), ..candidate });
            }
        }
        Ok(Self { is_pinned: true, ..Self::ranking(database, candidates) })
    }

    fn find_moved(&self, file: &FontFile) -> Option<OpenFont> {
        let same = |other: &&Candidate| other.file.index == file.index && other.file.name == file.name;
        let mut namesakes = self.candidates().filter(same);
        namesakes.find_map(|other| FontFile { path: other.file.path.clone(), ..file.clone() }.open(DISK).ok())
    }

    fn ranking(database: Database, mut candidates: Vec<Candidate>) -> Self {
        candidates.sort_by(|a, b| (a.rank(), a.identity()).cmp(&(b.rank(), b.identity())));
        let mut families: Vec<Family> = Vec::new();
        for candidate in candidates {
            match families.last_mut() {
                Some(last) if last.members[0].rank() == candidate.rank() => last.members.push(candidate),
                _ => {
                    let name = candidate.family().to_owned();
                    families.push(Family {
                        region: Region::of_family(&name),
                        name,
                        members: vec![candidate],
                    });
                }
            }
        }
        Self { database, families, cjk_family: OnceLock::new(), is_pinned: false }
    }

    fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.families.iter().flat_map(|family| &family.members)
    }

    /// Of the fonts that have the name `name` and can be read, the nearest to `wanted`.
    pub(super) fn find_named(&self, name: &str, wanted: Variant) -> Option<&Typeface> {
        let is_member = |font: &&Candidate| is_named(name, font.family(), &font.info.post_script_name);
        let mut members: Vec<&Candidate> = self.candidates().filter(is_member).collect();
        members.sort_by_cached_key(|member| {
            let info = &member.info;
            let weights = self.coverage(member).map(|coverage| &coverage.weights);
            wanted.distance(Variant {
                weight: weights.map_or(info.weight.0, |weights| weights.nearest(wanted.weight)),
                italic: info.style != Style::Normal,
                width: info.stretch.to_number(),
            })
        });
        members.into_iter().find_map(|member| {
            let font = member.font.get_or_init(|| member.file.open(DISK).ok()).as_ref()?;
            member.used.store(true, Ordering::Relaxed);
            Some(&font.face)
        })
    }

    /// Counts as used every font that could set one of the graphemes that have none. An older record
    /// may pin fonts that are now passed over, and a reprint must leave it as it is.
    pub(super) fn keep_those_that_suit(&self, graphemes: &[(&str, Option<&Typeface>)]) {
        for candidate in self.candidates().filter(|candidate| !candidate.used.load(Ordering::Relaxed)) {
            if graphemes.iter().any(|(text, face)| face.is_none() && self.has(candidate, &[text])) {
                candidate.used.store(true, Ordering::Relaxed);
            }
        }
    }

    /// Gives a font to each grapheme that has none, where there is one.
    ///
    /// All the letters of one script share a font if they can, and punctuation follows the letters.
    /// `lacks` hears of each grapheme that has no font here, and may end the search.
    pub(super) fn fill<'a>(
        &'a self,
        graphemes: &mut [(&str, Option<&'a Typeface>)],
        weight: Weight,
        cjk: &CjkText,
        lacks: impl Fn(&str) -> Result<()>,
    ) -> Result<()> {
        let mut scripts: Vec<Script> = Vec::new();
        for (text, _) in graphemes.iter().filter(|(_, face)| face.is_none()) {
            scripts.extend(script_of(text).filter(|script| !scripts.contains(script)));
        }
        let mut chosen: Vec<&Typeface> = Vec::new();
        for script in scripts {
            let is_wanted =
                |(text, face): &(&str, Option<_>)| face.is_none() && script_of(text) == Some(script);
            let letters: Vec<&str> = graphemes.iter().filter(|g| is_wanted(g)).map(|g| g.0).collect();
            // One rare character must not take its neighbours out of the job's CJK font.
            let shared = if is_cjk(script) { None } else { self.find(&letters, Some(script), weight, cjk) };
            chosen.extend(shared);
            for grapheme in graphemes.iter_mut().filter(|grapheme| is_wanted(grapheme)) {
                grapheme.1 = shared.or_else(|| self.find(&[grapheme.0], Some(script), weight, cjk));
                if grapheme.1.is_none() {
                    lacks(grapheme.0)?;
                }
            }
        }
        for (text, face) in
            graphemes.iter_mut().filter(|(text, face)| face.is_none() && script_of(text).is_none())
        {
            let beside = chosen.iter().copied().find(|face| face.covers(text));
            *face = beside.or_else(|| self.find(&[text], None, weight, cjk));
            if face.is_none() {
                lacks(text)?;
            }
        }
        Ok(())
    }

    /// The best font that has all of `graphemes`. One that a PDF may not embed is the last resort.
    fn find(
        &self,
        graphemes: &[&str],
        script: Option<Script>,
        weight: Weight,
        cjk: &CjkText,
    ) -> Option<&Typeface> {
        if script.is_none_or(is_cjk)
            && let Some(place) = *self.cjk_family.get_or_init(|| self.choose_cjk_family(cjk))
            && let Some(face) = self.nearest(place, graphemes, weight, true)
        {
            return self.pinned_for_weight(face, graphemes, weight).or(Some(face));
        }
        [false, true].into_iter().find_map(|restricted_too| {
            let mut places = self.order(script, cjk.region);
            places.find_map(|place| self.nearest(place, graphemes, weight, restricted_too))
        })
    }

    /// An older record may pin Noto's bold from one region and its regular from another. The weight
    /// that `face` lacks then comes from the other region, as it did when the cards were printed.
    fn pinned_for_weight(&self, face: &Typeface, graphemes: &[&str], weight: Weight) -> Option<&Typeface> {
        let has_weight = |face: &Typeface| face.font().metrics().weight == weight.number();
        if !self.is_pinned
            || has_weight(face)
            || !face.font().metrics().postscript_name.starts_with("NotoSansCJK")
        {
            return None;
        }
        let places =
            (0..self.families.len()).filter(|&place| self.families[place].name.starts_with("Noto Sans CJK"));
        places.filter_map(|place| self.nearest(place, graphemes, weight, true)).find(|face| has_weight(face))
    }

    /// Places in `families`, in the order that they are tried for `script`.
    fn order(&self, script: Option<Script>, region: Region) -> impl Iterator<Item = usize> {
        let is_regional = script.is_some_and(is_cjk);
        let native = script.map(|script| match is_regional {
            true => region.noto_family().to_owned(),
            false => format!("Noto Sans {}", script.full_name().replace('_', " ")),
        });
        let turn = move |family: &Family| match (family.region, is_regional) {
            _ if native.as_ref() == Some(&family.name) => 0,
            (Some(own), _) if own == region => 1,
            (None, false) => 1,
            (Some(_), _) => 2,
            (None, true) => 3,
        };
        let mut places: Vec<usize> = (0..self.families.len()).collect();
        places.sort_by_cached_key(|&place| turn(&self.families[place]));
        places.into_iter()
    }

    /// The family that has the most of the job's CJK letters. A regional one may lack a tenth of
    /// them, so that a rare character does not put the whole job in a catch-all font.
    fn choose_cjk_family(&self, cjk: &CjkText) -> Option<usize> {
        if cjk.letters.is_empty() {
            return None;
        }
        let mut found = Vec::new();
        for place in self.order(Some(Script::Han), cjk.region) {
            let family = &self.families[place];
            let faults = family.members.iter().filter_map(|member| {
                let coverage = self.coverage(member)?;
                let missing = cjk.letters.iter().filter(|&&letter| !coverage.has(letter)).count();
                Some((missing, coverage.restriction.is_some()))
            });
            let Some((missing, is_restricted)) = faults.min() else { continue };
            if missing < cjk.letters.len() {
                let suits = family.region.is_some() && !is_restricted && missing * 10 <= cjk.letters.len();
                found.push(((!suits, missing, is_restricted), place));
            }
            if missing == 0 && !is_restricted {
                break;
            }
        }
        found.into_iter().min_by_key(|&(faults, _)| faults).map(|(_, place)| place)
    }

    /// Of a family's fonts that have all of `graphemes`, the nearest to `weight`.
    fn nearest(
        &self,
        place: usize,
        graphemes: &[&str],
        weight: Weight,
        restricted_too: bool,
    ) -> Option<&Typeface> {
        let mut able = Vec::new();
        for member in &self.families[place].members {
            if let Some(coverage) = self.coverage(member)
                && (restricted_too || coverage.restriction.is_none())
                && self.has(member, graphemes)
            {
                able.push((
                    coverage.restriction.is_some(),
                    coverage.weights.distance(weight.number()),
                    member,
                ));
            }
        }
        able.sort_by_key(|&(is_restricted, distance, _)| (is_restricted, distance));
        able.into_iter().find_map(|(.., member)| {
            let face = &member.font.get_or_init(|| member.file.open(DISK).ok()).as_ref()?.face;
            graphemes.iter().all(|grapheme| face.covers(grapheme)).then(|| {
                member.used.store(true, Ordering::Relaxed);
                face.at(weight.number())
            })
        })
    }

    fn coverage<'a>(&self, candidate: &'a Candidate) -> Option<&'a Coverage> {
        let read = || self.database.with_face_data(candidate.info.id, Coverage::read).flatten();
        candidate.coverage.get_or_init(read).as_ref()
    }

    /// Whether a font's character map holds all of `graphemes`.
    fn has(&self, candidate: &Candidate, graphemes: &[&str]) -> bool {
        self.coverage(candidate).is_some_and(|coverage| {
            graphemes.iter().all(|grapheme| can_spell(grapheme, |character| coverage.has(character)))
        })
    }

    /// The fonts that have been chosen so far.
    pub(super) fn used(&self) -> impl Iterator<Item = &OpenFont> {
        let used = self.candidates().filter(|candidate| candidate.used.load(Ordering::Relaxed));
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
    fn rank(&self) -> impl Ord + use<'_> {
        let info = &self.info;
        let family = self.family();
        let is_sans = family.contains("Sans") || family.contains("Gothic");
        let favour = FAVOURED.iter().position(|&favoured| favoured == family);
        (
            (info.style != Style::Normal, info.stretch != Stretch::Normal),
            (favour.unwrap_or(FAVOURED.len()), !is_sans, info.monospaced, family),
        )
    }

    /// Settles ties, whatever order the files were listed in.
    fn identity(&self) -> impl Ord + use<'_> {
        (&self.file.name, &self.file.path, self.info.index)
    }
}

impl std::fmt::Debug for FallbackFonts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.candidates().map(|candidate| &candidate.file.name)).finish()
    }
}
