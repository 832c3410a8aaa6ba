//! Parting a line of text into the pieces that are styled one by one.

use unicode_bidi::Level;
use unicode_script::Script;
use unicode_segmentation::UnicodeSegmentation;

use crate::base::characters::{is_blank, levels, script_of};

/// A grapheme, or a whole word of a script whose letters join.
#[derive(Debug)]
pub(super) struct Piece<'a> {
    pub(super) text: &'a str,
    pub(super) level: Level,
    pub(super) is_blank: bool,
    /// Whether a line may end before it.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(super) starts_word: bool,
}

pub(super) fn pieces(text: &str) -> Vec<Piece<'_>> {
    let levels = levels(text);
    let mut breaks = unicode_linebreak::linebreaks(text).map(|(at, _)| at).peekable();
    let mut pieces: Vec<Piece> = Vec::new();
    let mut joining = None;
    let mut start = 0;
    for (at, grapheme) in text.grapheme_indices(true) {
        let starts_word = std::iter::from_fn(|| breaks.next_if(|&place| place <= at)).count() > 0;
        // The tatweel stretches a joint, and belongs to no one script.
        let script = if grapheme.starts_with('\u{640}') { joining } else { script_of(grapheme) };
        let script = script.filter(|&script| joins(script) && !grapheme.starts_with(char::is_numeric));
        match pieces.last_mut() {
            Some(word) if script.is_some() && script == joining && !starts_word => {
                word.text = &text[start..at + grapheme.len()];
            }
            _ => {
                let level = levels.get(at).copied().unwrap_or(Level::ltr());
                pieces.push(Piece { text: grapheme, level, is_blank: is_blank(grapheme), starts_word });
                start = at;
            }
        }
        joining = script;
    }
    pieces
}

/// Whether letters change shape beside their neighbours, or hang from one line.
fn joins(script: Script) -> bool {
    use Script::*;
    let cursive = [Adlam, Arabic, Hanifi_Rohingya, Mandaic, Mongolian, Nko, Phags_Pa, Syriac];
    let stacking = [Bengali, Devanagari, Gurmukhi, Kannada, Khmer, Malayalam, Myanmar, Sinhala, Tibetan];
    cursive.contains(&script) || stacking.contains(&script)
}
