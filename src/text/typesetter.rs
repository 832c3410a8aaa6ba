//! Choosing fonts for text, and shaping it into lines.

use std::sync::OnceLock;

use super::line::{Line, Run};
use crate::error::{Error, Result};
use crate::frame::{Font, Glyph, Point};
use crate::phrase::quoted;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// The fonts of one job.
#[derive(Debug, Default)]
pub(crate) struct Typesetter {}

impl Typesetter {
    /// A typesetter with the embedded fonts.
    pub(crate) fn new() -> Self {
        Self::default()
    }

    /// Shapes `text` as one line.
    pub(crate) fn line(&self, text: &str, weight: Weight) -> Result<Line> {
        let font = card_font(weight);
        let (mut glyphs, mut advance) = (Vec::new(), 0.0);
        for (start, character) in text.char_indices() {
            let id = font.glyph(character).ok_or_else(|| {
                Error::new(format!("no font has the character {character:?} of {}", quoted(text)))
            })?;
            glyphs.push(Glyph {
                id,
                at: Point::new(advance, 0.0),
                text: start..start + character.len_utf8(),
            });
            advance += font.advance(id);
        }
        Ok(Line { runs: vec![Run { font: font.clone(), text: text.into(), glyphs }], advance })
    }
}

fn card_font(weight: Weight) -> &'static Font {
    static FONTS: [OnceLock<Font>; 2] = [OnceLock::new(), OnceLock::new()];
    let data: &[u8] = match weight {
        Weight::Regular => include_bytes!("../../fonts/roboto/Roboto-Regular.ttf"),
        Weight::Bold => include_bytes!("../../fonts/roboto/Roboto-Bold.ttf"),
    };
    FONTS[weight as usize].get_or_init(|| Font::from_static(data).expect("the embedded fonts are sound"))
}
