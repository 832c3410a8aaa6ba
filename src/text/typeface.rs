//! One font, ready to shape text. This is the only module that uses harfrust.

use std::ops::Range;
use std::sync::{Arc, LazyLock, OnceLock, PoisonError, RwLock};

use harfrust::{Buffer, Direction, Feature, ShapeOptions, ShapePlan, ShaperFont, Tag};
use unicode_script::Script;
use unicode_segmentation::UnicodeSegmentation;

use super::word_cache::{Output, ShapedWord, WordCache, Words};
use crate::base::characters::{can_spell, drawn, is_formatting, is_skin_tone, script_of, steers_shaping};
use crate::base::on_demand::bundled_font;
use crate::frame::{Font, Point};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

impl Weight {
    /// The one that stands in for a weight from 100 to 900.
    pub(super) fn nearest(number: u16) -> Self {
        if number > 550 { Self::Bold } else { Self::Regular }
    }

    pub(super) fn number(self) -> u16 {
        match self {
            Self::Regular => 400,
            Self::Bold => 700,
        }
    }

    /// The embedded card font of this weight.
    pub(crate) fn card_face(self) -> &'static Typeface {
        static REGULAR: LazyLock<Typeface> =
            LazyLock::new(|| Typeface::embedded(bundled_font!("roboto/Roboto-Regular.ttf")));
        static BOLD: LazyLock<Typeface> =
            LazyLock::new(|| Typeface::embedded(bundled_font!("roboto/Roboto-Bold.ttf")));
        match self {
            Self::Regular => &REGULAR,
            Self::Bold => &BOLD,
        }
    }
}

/// How digits are spaced.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Figures {
    /// All one width and unkerned, so that columns of numbers line up.
    #[default]
    Tabular,
    /// As the font has them.
    Natural,
}

/// A font with its shaping tables, which are prepared when they are first needed. Clones share them.
#[derive(Clone)]
pub(crate) struct Typeface {
    font: Font,
    /// Whether every character in the font is known to have an outline.
    trusted: bool,
    prepared: Arc<Prepared>,
}

#[derive(Default)]
struct Prepared {
    /// A variable font at each hundred of weight, where that is not its default.
    instances: [OnceLock<Option<Typeface>>; 9],
    tables: OnceLock<Option<harfrust::Font>>,
    plans: RwLock<Vec<(Writing, Arc<ShapePlan>)>>,
    has_digits: OnceLock<bool>,
    /// By [`Figures`].
    words: [OnceLock<Box<WordCache>>; 2],
}

/// What a shaping plan depends on besides the font.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Writing {
    script: Script,
    right_to_left: bool,
    wants_tabular: bool,
}

impl Typeface {
    /// A font that is part of the program.
    pub(crate) fn embedded(data: &'static [u8]) -> Self {
        let font = Font::from_static(data).expect("the embedded fonts are sound");
        Self { trusted: !font.has_color(), ..Self::new(font) }
    }

    pub(super) fn new(font: Font) -> Self {
        Self { font, trusted: false, prepared: Arc::default() }
    }

    /// A variable font set at the hundred nearest to `weight`, or any other font as it is.
    pub(super) fn at(&self, weight: u16) -> &Self {
        let hundreds = (weight.clamp(100, 900) + 50) / 100;
        let vary = || self.font.at_weight(100 * hundreds).map(Self::new);
        self.prepared.instances[usize::from(hundreds) - 1].get_or_init(vary).as_ref().unwrap_or(self)
    }

    /// Whether any text has been shaped in the font, at any weight.
    pub(super) fn has_set_text(&self) -> bool {
        let mut instances = self.prepared.instances.iter().filter_map(|instance| instance.get()?.as_ref());
        self.prepared.tables.get().is_some() || instances.any(Self::has_set_text)
    }

    pub(crate) fn font(&self) -> &Font {
        &self.font
    }

    /// Whether the font can draw `grapheme`.
    pub(crate) fn covers(&self, grapheme: &str) -> bool {
        if self.trusted {
            return can_spell(grapheme, |character| self.font.glyph(character).is_some());
        }
        self.inks(grapheme)
    }

    /// [`Self::covers`], looking at the ink too: some display fonts map characters to empty glyphs.
    pub(crate) fn inks(&self, grapheme: &str) -> bool {
        // An emoji font has digits only as the start of keycaps, and a space as wide as a face.
        if self.font.is_emoji() {
            match grapheme.chars().next() {
                Some(' '..='~') if !grapheme.ends_with('\u{20E3}') => return false,
                Some(' '..='~') => return can_spell(grapheme, |part| self.font.glyph(part).is_some()),
                _ => {}
            }
        }
        let base = drawn(grapheme).next().filter(|&base| !matches!(base, ' ' | '\u{2800}'));
        can_spell(grapheme, |character| {
            let glyph = self.font.glyph(character);
            glyph.is_some_and(|glyph| Some(character) != base || self.font.ink(glyph).is_some())
        })
    }

    /// Shapes `range` of `text` into glyphs, left to right. `None` if the font's tables are damaged.
    pub(super) fn shape(
        &self,
        text: &str,
        range: Range<usize>,
        script: Script,
        right_to_left: bool,
        figures: Figures,
    ) -> Option<Vec<Output>> {
        let piece = &text[range.clone()];
        let is_tabular = figures == Figures::Tabular;
        let wants_tabular =
            is_tabular && piece.bytes().any(|byte| byte.is_ascii_digit()) && !self.is_tabular();
        let writing = Writing { script, right_to_left, wants_tabular };
        let mut buffer = Buffer::new();
        buffer.reserve(piece.len());
        let mut previous = ' ';
        for (at, character) in piece.char_indices() {
            if !(is_formatting(character)
                || is_skin_tone(character) && previous != ' ' && !self.font.has_color())
            {
                buffer.push(character.into(), u32::try_from(range.start + at).ok()?);
            }
            previous = character;
        }
        // Letters join across a change of font.
        buffer.set_pre_context(&text[..range.start]);
        buffer.set_post_context(&text[range.end..]);
        buffer.set_direction(writing.direction());
        buffer.set_script(writing.script());

        let tables = self.tables()?;
        let plan = self.plan(tables, writing);
        let features = writing.features();
        let options = ShapeOptions::new().plan(Some(&plan)).features(features.as_slice());
        harfrust::shape(&ShaperFont::new(tables), &mut buffer, options).ok()?;

        let ems = |units: i32| units as f32 / self.font.units_per_em();
        let hidden = piece.contains(steers_shaping).then(|| self.font.glyph(' ')).flatten();
        let mut glyphs = Vec::with_capacity(buffer.len());
        for (info, position) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let id = u16::try_from(info.glyph_id).ok().filter(|&id| self.font.has_glyph(id))?;
            let cluster = info.cluster as usize;
            if Some(id) == hidden && position.x_advance == 0 {
                continue;
            }
            let is_figure =
                is_tabular && position.x_advance != 0 && text.as_bytes().get(cluster)?.is_ascii_digit();
            let (offset, advance) = if is_figure {
                (Point::ZERO, self.font.advance(id))
            } else {
                (Point::new(ems(position.x_offset), -ems(position.y_offset)), ems(position.x_advance))
            };
            glyphs.push(Output { id, cluster, offset, advance });
        }
        Some(glyphs)
    }

    /// As [`Self::shape`] from left to right, but a word at a time, and each word once. `None` unless the
    /// font has every letter, and each word is in one script.
    pub(super) fn with_words<T>(
        &self,
        text: &str,
        range: Range<usize>,
        figures: Figures,
        read: impl FnOnce(Words) -> T,
    ) -> Option<T> {
        let words = self.prepared.words[figures as usize].get_or_init(Box::default);
        words.with_words(
            text,
            range,
            |word, follows_space| self.shape_word(word, follows_space, figures),
            read,
        )
    }

    fn shape_word(&self, word: &str, follows_space: bool, figures: Figures) -> Option<ShapedWord> {
        let mut script = None;
        let is_number = word.bytes().all(|byte| byte == b' ' || byte.is_ascii_digit())
            && *self
                .prepared
                .has_digits
                .get_or_init(|| "0 123456789".graphemes(true).all(|it| self.covers(it)));
        for grapheme in word.graphemes(true).take_while(|_| !is_number) {
            let own = script_of(grapheme);
            if !self.covers(grapheme) || own.is_some_and(|own| *script.get_or_insert(own) != own) {
                return None;
            }
        }
        let mut glyphs = self.shape(word, 0..word.len(), script.unwrap_or(Script::Latin), false, figures)?;
        let mut kerning = 0.0;
        if follows_space {
            // A mark or a ligature may have joined the space to what follows.
            let [space, Output { cluster: 1, .. }, ..] = glyphs[..] else { return None };
            kerning = space.advance - self.font.advance(space.id);
            glyphs.remove(0);
        }
        Some(ShapedWord::new(word, kerning, glyphs))
    }

    /// Whether the font's ordinary digits are all one width.
    fn is_tabular(&self) -> bool {
        let width = |digit| self.font.glyph(digit).map(|glyph| self.font.advance(glyph));
        let zero = width('0');
        ('1'..='9').all(|digit| width(digit) == zero)
    }

    fn tables(&self) -> Option<&harfrust::Font> {
        let parse = || {
            let data: Arc<dyn AsRef<[u8]> + Send + Sync> = Arc::new(self.font.clone());
            let tables = harfrust::Font::new(data, self.font.data().1)?;
            Some(match self.font.variation() {
                Some(weight) => tables.instance_builder().variations([("wght", f32::from(weight))]).build(),
                None => tables,
            })
        };
        self.prepared.tables.get_or_init(parse).as_ref()
    }

    fn plan(&self, tables: &harfrust::Font, writing: Writing) -> Arc<ShapePlan> {
        let plans = self.prepared.plans.read().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, plan)) = plans.iter().find(|(known, _)| *known == writing) {
            return plan.clone();
        }
        drop(plans);
        let features = writing.features();
        let plan = ShapePlan::new(tables, writing.direction(), writing.script(), None, features.as_slice());
        let plan = Arc::new(plan);
        self.prepared.plans.write().unwrap_or_else(PoisonError::into_inner).push((writing, plan.clone()));
        plan
    }
}

impl Writing {
    fn direction(self) -> Direction {
        if self.right_to_left { Direction::RightToLeft } else { Direction::LeftToRight }
    }

    fn script(self) -> Option<harfrust::Script> {
        harfrust::Script::from_iso15924_tag(Tag::from_u32(self.script.as_iso15924_tag()))
    }

    fn features(self) -> Option<Feature> {
        self.wants_tabular.then(|| Feature::new(Tag::new(b"tnum"), 1, ..))
    }
}

impl std::fmt::Debug for Typeface {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.font.fmt(f)
    }
}
