//! dauber's fonts, lent to usvg so that it lays out text in the ones that a PDF will hold.

use std::sync::{Mutex, PoisonError};

use usvg::{FontData, FontKey, FontResolver};

use super::assets::Assets;
use super::flow::LINE_END;
use crate::text::{Choice, Variant};

pub(super) struct Fonts<'a> {
    assets: &'a Assets,
    /// By key.
    chosen: Mutex<Vec<Choice>>,
}

/// The families that a span asks for, and which font of them.
pub(super) fn request(font: &usvg::Font) -> (Vec<String>, Variant) {
    let name = |family: &usvg::FontFamily| match family {
        usvg::FontFamily::Named(name) => name.clone(),
        generic => generic.to_string(),
    };
    let italic = font.style() != usvg::FontStyle::Normal;
    let variant = Variant { weight: font.weight().clamp(100, 900), italic, width: font.stretch() as u16 + 1 };
    (font.families().iter().map(name).collect(), variant)
}

impl<'a> Fonts<'a> {
    pub(super) fn new(assets: &'a Assets) -> Self {
        Self { assets, chosen: Mutex::default() }
    }

    pub(super) fn choice(&self, key: FontKey) -> Option<Choice> {
        self.chosen.lock().unwrap_or_else(PoisonError::into_inner).get(key.0 as usize).cloned()
    }

    fn key(&self, choice: Choice) -> FontKey {
        let mut chosen = self.chosen.lock().unwrap_or_else(PoisonError::into_inner);
        let is_same = |known: &Choice| {
            (known.font.at_weight(400).0, known.variant, &known.stands_for)
                == (choice.font.at_weight(400).0, choice.variant, &choice.stands_for)
        };
        let index = chosen.iter().position(is_same).unwrap_or(chosen.len());
        if index == chosen.len() {
            chosen.push(choice);
        }
        FontKey(index as u64)
    }
}

impl FontResolver for Fonts<'_> {
    fn select_font(&self, font: &usvg::Font) -> Option<FontKey> {
        let (families, variant) = request(font);
        Some(self.key(self.assets.font(&families, variant)))
    }

    fn select_fallback(&self, character: char, font: &usvg::Font, _: &[FontKey]) -> Option<FontKey> {
        if character == LINE_END {
            return None;
        }
        let (_, variant) = request(font);
        let font = self.assets.typesetter.font_with(character, variant.weight)?;
        Some(self.key(Choice { font, variant, stands_for: None }))
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        let (data, index) = self.choice(key)?.font.data();
        Some(FontData::new(data, index))
    }
}
