//! What Unicode says of characters: which are seen, their scripts, and their direction.

use std::borrow::Cow;

use unicode_bidi::{BidiInfo, Level};
use unicode_normalization::UnicodeNormalization;
use unicode_script::{Script, UnicodeScript};

pub(crate) const SOFT_HYPHEN: char = '\u{ad}';
/// The one space that the shaper cannot make from the plain one.
const OGHAM_SPACE: char = '\u{1680}';

/// `text` with tabs as spaces, line ends as `line_end`, and no other control characters.
pub(crate) fn tidied(text: &str, line_end: char) -> Cow<'_, str> {
    let is_line_end = |c| matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}' | '\u{2029}');
    if is_plain_ascii(text) || !text.contains(|c: char| c.is_control() || is_line_end(c) || c == OGHAM_SPACE)
    {
        return text.into();
    }
    let tidy = |character: char| match character {
        '\t' | OGHAM_SPACE => Some(' '),
        _ if is_line_end(character) => Some(line_end),
        _ if character.is_control() => None,
        _ => Some(character),
    };
    text.replace("\r\n", "\n").chars().filter_map(tidy).collect()
}

/// Whether `character` is a control, or can turn the direction of the text around it.
#[cfg(feature = "studio")]
pub(crate) fn is_unfit_for_a_name(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether `text` has only ASCII's letters, signs and space. It looks at many bytes at once.
pub(crate) fn is_plain_ascii(text: &str) -> bool {
    text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~'))
}

/// Joiners, variation selectors and tags: never drawn, but they change the glyphs beside them.
pub(crate) fn steers_shaping(character: char) -> bool {
    matches!(
        u32::from(character),
        0x34F | 0x180B..=0x180F | 0x200C | 0x200D | 0xFE00..=0xFE0F | 0xE0020..=0xE007F | 0xE0100..=0xE01EF
    )
}

/// Line ends and the other default-ignorable characters, which no font is asked about.
pub(crate) fn is_formatting(character: char) -> bool {
    matches!(
        u32::from(character),
        0xA | 0xAD | 0x61C | 0x115F | 0x1160 | 0x17B4 | 0x17B5 | 0x200B | 0x200E | 0x200F
            | 0x202A..=0x202E | 0x2060..=0x206F | 0x3164 | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFFB
            | 0x1BCA0..=0x1BCA3 | 0x1D173..=0x1D17A | 0xE0000..=0xE001F | 0xE0080..=0xE00FF
            | 0xE01F0..=0xE0FFF
    )
}

/// An outline has no skin to tint, and a font without the pair would draw a swatch beside it.
pub(crate) fn is_skin_tone(character: char) -> bool {
    matches!(character, '\u{1F3FB}'..='\u{1F3FF}')
}

/// The characters of `text` that need a glyph. Every kind of space is made from the plain one.
pub(crate) fn drawn(text: &str) -> impl Iterator<Item = char> + Clone {
    let needed =
        |&(at, c): &(usize, char)| !(is_formatting(c) || steers_shaping(c) || at > 0 && is_skin_tone(c));
    text.char_indices().filter(needed).map(|(_, c)| if c.is_whitespace() { ' ' } else { c })
}

/// Whether `text` leaves no ink.
pub(crate) fn is_blank(text: &str) -> bool {
    drawn(text).all(|character| character == ' ')
}

/// Whether a font that `has` some characters can spell `grapheme`, composed or in parts.
pub(crate) fn can_spell(grapheme: &str, has: impl Fn(char) -> bool) -> bool {
    let characters = drawn(grapheme);
    characters.clone().all(&has) || characters.clone().nfc().all(&has) || characters.nfd().all(&has)
}

/// The script of a grapheme; `None` for digits, punctuation and symbols, which all scripts share.
pub(crate) fn script_of(grapheme: &str) -> Option<Script> {
    match grapheme.chars().next()? {
        'A'..='Z' | 'a'..='z' => Some(Script::Latin),
        '\0'..='\x7f' => None,
        other => Some(other.script())
            .filter(|script| !matches!(script, Script::Common | Script::Inherited | Script::Unknown)),
    }
}

/// The bidirectional level of each byte of `text`, or nothing if it all runs left to right.
pub(crate) fn levels(text: &str) -> Vec<Level> {
    // Nothing before the Hebrew block runs right to left or embeds text that does.
    if text.is_ascii() || text.chars().all(|character| character < '\u{590}') {
        return Vec::new();
    }
    let info = BidiInfo::new(text, None);
    if info.has_rtl() { info.levels } else { Vec::new() }
}

pub(crate) fn is_no_break_space(character: char) -> bool {
    matches!(character, '\u{a0}' | '\u{2007}' | '\u{202f}')
}
