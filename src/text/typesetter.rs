//! Choosing a font for each grapheme, and shaping text into lines and paragraphs.

use std::sync::{LazyLock, OnceLock};

use fontdb::Database;
use unicode_bidi::Level;
use unicode_segmentation::UnicodeSegmentation;

use super::characters::{SOFT_HYPHEN, drawn, levels, tidied};
use super::file::{FontFile, OpenFont};
use super::line::{Line, Run};
use super::region::CjkText;
use super::shaped::{Grapheme, Shaped};
use super::shelf::Shelf;
use super::{Paragraph, Typeface};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::frame::{Glyph, Point};

/// Each is held in memory, and tried in turn for every character.
const MAX_FONTS: usize = 64;
/// More than a system font for each script of Unicode, in both weights.
const MAX_PINNED_FONTS: usize = 500;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

impl Weight {
    pub(super) fn number(self) -> u16 {
        match self {
            Self::Regular => 400,
            Self::Bold => 700,
        }
    }

    /// The embedded card font of this weight.
    pub(crate) fn card_face(self) -> &'static Typeface {
        static REGULAR: LazyLock<Typeface> =
            LazyLock::new(|| Typeface::embedded(include_bytes!("../../fonts/roboto/Roboto-Regular.ttf")));
        static BOLD: LazyLock<Typeface> =
            LazyLock::new(|| Typeface::embedded(include_bytes!("../../fonts/roboto/Roboto-Bold.ttf")));
        match self {
            Self::Regular => &REGULAR,
            Self::Bold => &BOLD,
        }
    }
}

/// The fonts of one job: the user's, then the embedded ones, then the system's.
#[derive(Debug, Default)]
pub(crate) struct Typesetter {
    user: Vec<OpenFont>,
    /// Places in `user`, in the order tried, for each weight.
    user_order: [Vec<usize>; 2],
    /// Whether the user's variable fonts stay at their default weights.
    keeps_defaults: bool,
    cjk: CjkText,
    pinned: Shelf,
    /// Listing the system's fonts takes longer than a whole run of numbers, so it waits for a need.
    pub(super) system: OnceLock<Shelf>,
}

impl Typesetter {
    /// A typesetter with the embedded fonts, which falls back on the system's.
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// A typesetter that tries `user` fonts first, and `pinned` ones before it searches the system.
    pub(crate) fn with_fonts(user: &[FontFile], pinned: &[FontFile]) -> Result<Self> {
        Self::new().adding(user, pinned)
    }

    pub(super) fn adding(mut self, user: &[FontFile], pinned: &[FontFile]) -> Result<Self> {
        for (count, limit) in [(user.len(), MAX_FONTS), (pinned.len(), MAX_PINNED_FONTS)] {
            if count > limit {
                return Err(Error::new(format!("{count} fonts are over the limit of {limit}"))
                    .with_hint("name only the fonts that the text needs"));
            }
        }
        self.user = user.iter().map(FontFile::open).collect::<Result<_>>()?;
        self.user_order = user_order(&self.user);
        self.pinned = Shelf::pinned(pinned, || self.system.get_or_init(Shelf::system))?;
        Ok(self)
    }

    /// Tells the typesetter all the text of its job, from which it chooses one regional CJK font.
    pub(crate) fn for_texts<'a>(self, texts: impl IntoIterator<Item = &'a str>) -> Self {
        Self { cjk: CjkText::survey(texts), ..self }
    }

    /// Takes the user's fonts as they stand from now on: in the order given, at their default weights.
    pub(crate) fn ignore_weights(&mut self) {
        self.user_order.iter_mut().for_each(|order| order.sort_unstable());
        self.keeps_defaults = true;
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
        self.pinned.used().chain(self.system.get().into_iter().flat_map(Shelf::used))
    }

    /// A warning for each font that text has been set in so far, and that a PDF may not embed.
    pub(crate) fn licence_warnings(&self) -> Vec<Error> {
        let fonts = self.user.iter().chain(self.fallbacks());
        let mut warnings: Vec<Error> = fonts.filter_map(OpenFont::licence_warning).collect();
        warnings.sort_by(|a, b| a.message().cmp(b.message()));
        warnings.dedup();
        warnings
    }

    /// Shapes `text` as one line. Line ends in it become spaces.
    pub(crate) fn line(&self, text: &str, weight: Weight) -> Result<Line> {
        match self.plain_line(text, weight) {
            Some(line) => Ok(line),
            None => self.shaped_line(text, weight),
        }
    }

    pub(super) fn shaped_line(&self, text: &str, weight: Weight) -> Result<Line> {
        Ok(self.shape(&tidied(text, ' '), weight)?.whole_line())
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
        let (mut glyphs, mut advance) = (Vec::with_capacity(text.len()), 0.0);
        for (start, character) in text.char_indices() {
            let id = font.glyph(character)?;
            glyphs.push(Glyph { id, at: Point::new(advance, 0.0), text: start..start + 1 });
            advance += font.advance(id);
        }
        Some(Line { runs: vec![Run { font: font.clone(), text: text.into(), glyphs }], advance })
    }

    /// Shapes `text` for wrapping. A line end in it starts a new line.
    pub(crate) fn paragraph(&self, text: &str, weight: Weight) -> Result<Paragraph> {
        let hyphen = text.contains(SOFT_HYPHEN).then(|| self.line("-", weight)).transpose()?;
        Ok(Paragraph::new(self.shape(tidied(text, '\n').trim(), weight)?, hyphen))
    }

    /// The user's fonts, in the order given.
    pub(crate) fn user_faces(&self) -> impl Iterator<Item = &Typeface> {
        self.user.iter().map(|font| &font.face)
    }

    /// Shapes a piece cut from a longer text, in `face` if there is one and in a known direction.
    pub(crate) fn piece(
        &self,
        text: &str,
        face: Option<&Typeface>,
        weight: Weight,
        level: Level,
    ) -> Result<Line> {
        let graphemes = match face {
            Some(face) => vec![Grapheme { text: 0..text.len(), face: face.at(weight) }],
            None => self.choose(text, weight)?,
        };
        Ok(Shaped::new(text, &graphemes, &vec![level; text.len()])?.whole_line())
    }

    fn shape(&self, text: &str, weight: Weight) -> Result<Shaped> {
        Shaped::new(text, &self.choose(text, weight)?, &levels(text))
    }

    /// Picks a font for each grapheme of `text`.
    fn choose(&self, text: &str, weight: Weight) -> Result<Vec<Grapheme<'_>>> {
        let user = self.user_order[weight as usize].iter().map(|&place| &self.user[place].face);
        let user = user.map(|face| if self.keeps_defaults { face } else { face.at(weight) });
        let own = user.chain([weight.card_face()]);
        let pick = |grapheme| (grapheme, own.clone().find(|face| face.covers(grapheme)));
        let mut picks: Vec<(&str, Option<&Typeface>)> = if text.is_ascii() {
            (0..text.len()).map(|at| pick(&text[at..=at])).collect()
        } else {
            text.graphemes(true).map(pick).collect()
        };
        let is_short = |picks: &[(&str, Option<&Typeface>)]| picks.iter().any(|(_, face)| face.is_none());
        if is_short(&picks) {
            self.pinned.keep_those_that_suit(&picks);
            self.pinned.fill(&mut picks, weight, &self.cjk, |_| Ok(()))?;
        }
        if is_short(&picks) {
            self.system
                .get_or_init(Shelf::system)
                .fill(&mut picks, weight, &self.cjk, |grapheme| Err(missing(grapheme, text)))?;
        }

        let mut graphemes: Vec<Grapheme> = Vec::with_capacity(picks.len());
        let mut at = 0;
        for (index, &(grapheme, face)) in picks.iter().enumerate() {
            let mut face = face.ok_or_else(|| missing(grapheme, text))?;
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
            graphemes.push(Grapheme { text: at..at + grapheme.len(), face });
            at += grapheme.len();
        }
        Ok(graphemes)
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
    let hint = match grapheme.chars().next() {
        Some('\u{2600}'..='\u{27BF}' | '\u{1F000}'..='\u{1FAFF}') => {
            "give an outline emoji font, such as Noto Emoji, with --font FILE (colour fonts cannot be \
             used), or take the emoji out"
        }
        _ => "give a font that has it with --font FILE, install one, or change the text",
    };
    Error::new(format!("no font has {} ({}) in {}", quoted(grapheme), codes.join(" "), quoted(entry)))
        .with_hint(hint)
}
