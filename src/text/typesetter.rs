//! Choosing a font for each grapheme, and shaping text into lines and paragraphs.

use std::collections::BTreeSet;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use fontdb::Database;
use unicode_segmentation::UnicodeSegmentation;

use super::emoji;
use super::fallback::FallbackFonts;
use super::family::{Font, Variant};
use super::file::{FontFile, OpenFont};
use super::line::{Line, Run};
use super::paragraph::Paragraph;
use super::region::CjkText;
use super::shaped::{Grapheme, Role, Shaped};
use super::typeface::{Typeface, Weight};
use crate::base::characters::{SOFT_HYPHEN, drawn, levels, tidied};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::message;
use crate::base::wording::{quoted, suggestion};
use crate::files::Files;
use crate::frame::{Glyph, Point};

/// Each is held in memory, and tried in turn for every character.
const MAX_FONTS: usize = 64;
/// More than a system font for each script of Unicode, in both weights.
const MAX_PINNED_FONTS: usize = 500;

/// How a text is to be set: its weight, and any font that it tries first.
#[derive(Clone, Copy)]
pub(crate) struct Voice<'a> {
    pub(crate) weight: Weight,
    pub(crate) font: Option<&'a Font>,
}

impl From<Weight> for Voice<'_> {
    fn from(weight: Weight) -> Self {
        Self { weight, font: None }
    }
}

/// The fonts that text is set in. Threads may share one.
///
/// Each character takes the first font that has it: the one that its style asks for, then Roboto,
/// then those that were added, then the bundled emoji, and last, on request, those installed on the system.
#[derive(Debug)]
pub struct Typesetter {
    /// The fonts of a job, which come before Roboto.
    user: Vec<OpenFont>,
    /// The fonts of a job that come after Roboto.
    spare: Vec<OpenFont>,
    /// Fonts that text may ask for by name, and that are tried after the embedded one.
    added: Vec<Font>,
    /// Places in `user`, in the order tried, for each weight.
    user_order: [Vec<usize>; 2],
    /// Whether the user's variable fonts stay at their default weights.
    keeps_defaults: bool,
    /// Whether emoji take the bundled font before a pinned or installed one, and whether any has it.
    prefers_color: bool,
    has_set_emoji: AtomicBool,
    cjk: CjkText,
    pinned: FallbackFonts,
    /// Listing the system's fonts takes longer than a whole run of numbers, so it waits for a need.
    pub(super) system: OnceLock<FallbackFonts>,
}

impl Typesetter {
    /// A typesetter with the bundled fonts alone, which sets text alike on every machine.
    pub fn new() -> Self {
        Self {
            user: Vec::new(),
            spare: Vec::new(),
            added: Vec::new(),
            user_order: Default::default(),
            keeps_defaults: false,
            prefers_color: true,
            has_set_emoji: AtomicBool::new(false),
            cjk: CjkText::default(),
            pinned: FallbackFonts::default(),
            system: FallbackFonts::default().into(),
        }
    }

    /// Adds a font. Its family hides a bundled or installed one of the same name.
    #[must_use]
    pub fn with_font(mut self, font: Font) -> Self {
        self.added.push(font);
        self
    }

    /// Lets text use the fonts that are installed, which are listed when it first needs one.
    #[must_use]
    pub fn with_system_fonts(self) -> Self {
        Self { system: OnceLock::new(), ..self }
    }

    /// The fonts that have been added, in order.
    pub fn fonts(&self) -> impl Iterator<Item = Font> {
        self.user.iter().map(|font| Font::new(font.face.clone())).chain(self.added.iter().cloned())
    }

    /// The font with the name `name` that is nearest to `variant`, if there is one.
    pub(super) fn find(&self, name: &str, variant: Variant) -> Option<Font> {
        let installed = || self.system.get_or_init(FallbackFonts::system).find_named(name, variant);
        let spare = self.spare.iter().map(|font| Font::new(font.face.clone()));
        Font::nearest(self.fonts().chain(spare), name, variant)
            .or_else(|| Font::bundled(name, variant.weight, variant.italic))
            .or_else(|| installed().cloned().map(Font::new))
    }

    /// As [`Self::find`], where it is an error if there is none.
    pub(crate) fn family(&self, name: &str, variant: Variant) -> Result<Font> {
        self.find(name, variant).ok_or_else(|| {
            let added = self.fonts().map(|font| font.family().to_lowercase());
            let known: BTreeSet<String> =
                added.chain(Font::bundled_families().map(str::to_lowercase)).collect();
            Error::new(format!("there is no font family {}", quoted(name)))
                .with_hint(suggestion(name, known.iter().map(String::as_str)))
        })
    }

    /// A typesetter that tries `user` fonts first, and `pinned` ones before it searches the system.
    pub(crate) fn with_fonts(files: &dyn Files, user: &[FontFile], pinned: &[FontFile]) -> Result<Self> {
        let embedded = Self::new();
        let fallback = if files.allows_system_fonts() { embedded.with_system_fonts() } else { embedded };
        fallback.adding(files, user, pinned)
    }

    pub(super) fn adding(
        mut self,
        files: &dyn Files,
        user: &[FontFile],
        pinned: &[FontFile],
    ) -> Result<Self> {
        check_count(user, MAX_FONTS)?;
        check_count(pinned, MAX_PINNED_FONTS)?;
        self.user = user.iter().map(|font| font.open(files)).collect::<Result<_>>()?;
        self.user_order = user_order(&self.user);
        self.pinned =
            FallbackFonts::pinned(files, pinned, || self.system.get_or_init(FallbackFonts::system))?;
        Ok(self)
    }

    /// Adds a job's fonts for what no other of its fonts has.
    pub(crate) fn with_spares(self, files: &dyn Files, spare: &[FontFile]) -> Result<Self> {
        check_count(spare, MAX_FONTS)?;
        Ok(Self { spare: spare.iter().map(|font| font.open(files)).collect::<Result<_>>()?, ..self })
    }

    /// Says whether emoji take the bundled colour font before a pinned or installed one.
    pub(crate) fn preferring_color(self, prefers_color: bool) -> Self {
        Self { prefers_color, ..self }
    }

    pub(crate) fn prefers_color(&self) -> bool {
        self.prefers_color
    }

    /// Whether any text so far has needed the bundled emoji.
    pub(crate) fn has_set_emoji(&self) -> bool {
        self.has_set_emoji.load(Ordering::Relaxed)
    }

    /// Tells the typesetter all the text of its job, from which it chooses one regional CJK font.
    pub(crate) fn for_texts<'a>(self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self { cjk: CjkText::survey(texts), ..self }
    }

    /// Says whether the user's fonts are taken as they stand: in the order given, at their default weights.
    pub(crate) fn ignore_weights(&mut self, ignores: bool) {
        self.user_order = user_order(&self.user);
        if ignores {
            for order in self.user_order.iter_mut() {
                order.sort_unstable();
            }
        }
        self.keeps_defaults = ignores;
    }

    /// As [`Self::user_fonts`], for the spare ones.
    pub(crate) fn spare_fonts(&self) -> Vec<FontFile> {
        self.spare.iter().map(OpenFont::record).collect()
    }

    /// The user's fonts, with their names and hashes, for the job record.
    pub(crate) fn user_fonts(&self) -> Vec<FontFile> {
        self.user.iter().map(OpenFont::record).collect()
    }

    /// The system fonts that text has needed so far, by name, for the summary and the job record.
    pub(crate) fn system_fonts_used(&self) -> Vec<FontFile> {
        let mut files: Vec<FontFile> = self.fallbacks().map(OpenFont::record).collect();
        files.sort_by(|a, b| (&a.name, &a.path, a.index).cmp(&(&b.name, &b.path, b.index)));
        files.dedup();
        files
    }

    fn fallbacks(&self) -> impl Iterator<Item = &OpenFont> {
        self.pinned.used().chain(self.system.get().into_iter().flat_map(FallbackFonts::used))
    }

    /// A warning for each font that text has been set in so far, and that a PDF may not embed.
    pub(crate) fn licence_warnings(&self) -> Vec<Error> {
        let fonts = self.user.iter().chain(&self.spare).chain(self.fallbacks());
        let mut warnings: Vec<Error> = fonts.filter_map(OpenFont::licence_warning).collect();
        warnings.sort_by(|a, b| a.message().cmp(b.message()));
        warnings.dedup();
        warnings
    }

    /// Shapes `text` as one line. Line ends in it become spaces.
    pub(crate) fn line<'a>(&self, text: &str, voice: impl Into<Voice<'a>>) -> Result<Line> {
        let voice = voice.into();
        match voice.font.is_none().then(|| self.plain_line(text, voice.weight)).flatten() {
            Some(line) => Ok(line),
            None => self.shaped_line(text, voice),
        }
    }

    pub(super) fn shaped_line<'a>(&self, text: &str, voice: impl Into<Voice<'a>>) -> Result<Line> {
        Ok(self.shape(&tidied(text, ' '), voice.into())?.whole_line())
    }

    /// A number or a lone letter in the card font, where shaping would change nothing.
    pub(super) fn plain_line(&self, text: &str, weight: Weight) -> Option<Line> {
        let is_plain = match text.as_bytes() {
            [only] => only.is_ascii_graphic(),
            bytes => bytes.iter().all(|byte| matches!(byte, b'0'..=b'9' | b'_')),
        };
        if !is_plain || text.is_empty() || !self.user.is_empty() {
            return None;
        }
        let font = weight.card_face().font();
        let mut glyphs = Vec::with_capacity(text.len());
        let mut advance = 0.0;
        for (start, character) in text.char_indices() {
            let id = font.glyph(character)?;
            glyphs.push(Glyph { id, at: Point::new(advance, 0.0), text: start..start + 1 });
            advance += font.advance(id);
        }
        Some(Line { runs: vec![Run { font: font.clone(), text: text.into(), glyphs }], advance })
    }

    /// Shapes `text` for wrapping. A line end in it starts a new line.
    pub(crate) fn paragraph<'a>(&self, text: &str, voice: impl Into<Voice<'a>>) -> Result<Paragraph> {
        let voice = voice.into();
        let hyphen = text.contains(SOFT_HYPHEN).then(|| self.line("-", voice)).transpose()?;
        Ok(Paragraph::new(self.shape(tidied(text, '\n').trim(), voice)?, hyphen))
    }

    fn shape(&self, text: &str, Voice { weight, font }: Voice) -> Result<Shaped> {
        let preferred = font.map(|font| font.face.at(weight.number()));
        Shaped::new(text, &self.choose(text, weight.number(), preferred)?, &levels(text))
    }

    /// The fonts that are tried for any text before the installed ones, best first.
    fn own_faces(&self, weight: u16) -> impl Iterator<Item = &Typeface> + Clone {
        let nearest = Weight::nearest(weight);
        let user = self.user_order[nearest as usize].iter().map(|&place| &self.user[place].face);
        let user = user.map(move |face| if self.keeps_defaults { face } else { face.at(weight) });
        let added = self.spare.iter().map(|font| &font.face).chain(self.added.iter().map(|font| &font.face));
        let added = added.map(move |face| face.at(weight));
        user.chain([nearest.card_face()]).chain(added)
    }

    /// The font of text that asks for none.
    pub(super) fn first_face(&self, weight: u16) -> &Typeface {
        self.own_faces(weight).find(|face| !face.font().is_emoji()).unwrap_or(Weight::Regular.card_face())
    }

    /// The bundled emoji, if they have `grapheme`.
    fn emoji_face(&self, grapheme: &str) -> Option<&'static Typeface> {
        let face = Some(emoji::bundled_face()).filter(|face| face.covers(grapheme))?;
        self.has_set_emoji.store(true, Ordering::Relaxed);
        Some(face)
    }

    /// Picks a font for each grapheme of `text`: the `preferred` one, where it can.
    pub(super) fn choose<'a>(
        &'a self,
        text: &str,
        weight: u16,
        preferred: Option<&'a Typeface>,
    ) -> Result<Vec<Grapheme<'a>>> {
        let own = preferred.into_iter().chain(self.own_faces(weight));
        let weight = Weight::nearest(weight);
        let pick = |grapheme| (grapheme, own.clone().find(|face| face.covers(grapheme)));
        let mut picks: Vec<(&str, Option<&Typeface>)> = if text.is_ascii() {
            (0..text.len()).map(|at| pick(&text[at..=at])).collect()
        } else {
            text.graphemes(true).map(pick).collect()
        };
        let is_short = |picks: &[(&str, Option<&Typeface>)]| picks.iter().any(|(_, face)| face.is_none());
        if self.prefers_color {
            for (grapheme, face) in picks.iter_mut().filter(|(_, face)| face.is_none()) {
                *face = emoji::is_pictorial(grapheme).then(|| self.emoji_face(grapheme)).flatten();
            }
        }
        if is_short(&picks) {
            self.pinned.keep_those_that_suit(&picks);
            self.pinned.fill(&mut picks, weight, &self.cjk, |_| Ok(()))?;
        }
        if is_short(&picks) {
            self.system.get_or_init(FallbackFonts::system).fill(
                &mut picks,
                weight,
                &self.cjk,
                |grapheme| self.emoji_face(grapheme).map(drop).ok_or_else(|| missing(grapheme, text)),
            )?;
        }

        let mut graphemes: Vec<Grapheme> = Vec::with_capacity(picks.len());
        let mut at = 0;
        for (index, &(grapheme, face)) in picks.iter().enumerate() {
            let mut face =
                face.or_else(|| self.emoji_face(grapheme)).ok_or_else(|| missing(grapheme, text))?;
            // A space between words of one font is that font's, and so is anything unseen.
            if let Some(before) = graphemes.last().map(|last| last.face) {
                let after = picks.get(index + 1).and_then(|next| next.1);
                let is_between = grapheme == " " && after.is_some_and(|after| std::ptr::eq(after, before));
                if !std::ptr::eq(face, before)
                    && (drawn(grapheme).next().is_none() || is_between && before.covers(" "))
                {
                    face = before;
                }
            }
            graphemes.push(Grapheme { text: at..at + grapheme.len(), face, role: Role::default() });
            at += grapheme.len();
        }
        Ok(graphemes)
    }
}

impl Default for Typesetter {
    fn default() -> Self {
        Self::new()
    }
}

fn check_count(fonts: &[FontFile], limit: usize) -> Result<()> {
    match fonts.len() {
        count if count > limit => {
            Err(Error::too_large(format!("{count} fonts are over the limit of {limit}"))
                .with_hint("name only the fonts that the text needs"))
        }
        _ => Ok(()),
    }
}

/// Places in `fonts` for each weight: in the order given, but within a family the nearest weight
/// goes first, and then the slant and width of the family's first file.
fn user_order(fonts: &[OpenFont]) -> [Vec<usize>; 2] {
    let mut database = Database::new();
    let infos: Vec<_> = fonts.iter().map(|font| font.describe(&mut database)).collect();
    let family = |place: usize| Some(&infos[place].as_ref()?.families.first()?.0);
    let shape = |place: usize| infos[place].as_ref().map(|info| (info.style, info.stretch));
    [Weight::Regular, Weight::Bold].map(|weight| {
        let mut order: Vec<usize> = (0..fonts.len()).collect();
        order.sort_by_cached_key(|&place| {
            let is_relative = |&other: &usize| family(place).is_some() && family(other) == family(place);
            let first = (0..place).find(is_relative).unwrap_or(place);
            let distance = fonts[place].face.font().metrics().weights.distance(weight.number());
            (first, distance, shape(place) != shape(first))
        });
        order
    })
}

fn missing(grapheme: &str, entry: &str) -> Error {
    let codes: Vec<String> = drawn(grapheme).take(8).map(|c| format!("U+{:04X}", u32::from(c))).collect();
    let hint = message!("give a font that has it with {font} FILE, install one, or change the text", font);
    Error::new(format!("no font has {} ({}) in {}", quoted(grapheme), codes.join(" "), quoted(entry)))
        .of_kind(ErrorKind::MissingGlyph)
        .with_hint(hint)
}
