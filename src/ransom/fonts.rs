//! The bundled fonts that letters are cut from, and what each one's design allows.

use crate::draw::Font;

/// What a font's own design allows.
#[derive(Debug, Clone, Copy)]
pub(super) struct Traits {
    /// It leans already, and is not slanted again.
    pub(super) leans: bool,
    /// It is heavy already, and thickening would fill it in.
    pub(super) heavy: bool,
    /// Whether its drawing of a character can be told from others when it stands alone.
    pub(super) reads_well: fn(char) -> bool,
}

/// For a font of the user's, whose file tells the typesetter whether it leans or is heavy.
pub(super) const UNKNOWN: Traits = Traits { leans: false, heavy: false, reads_well: |_| true };

/// Characters that turn into each other when slanted.
pub(super) const STROKES: [char; 5] = ['I', 'l', '|', '/', '\\'];

const HEAVY: Traits = Traits { leans: false, heavy: true, reads_well: |_| true };
const SCRIPT: Traits = Traits { leans: true, ..HEAVY };
const ITALIC: Traits = Traits { heavy: false, ..SCRIPT };
const BLACKLETTER: Traits =
    Traits { leans: true, heavy: false, reads_well: |c| "abcegimnoprtuw".contains(c) };
/// Its brackets are all slashes, as on the machine that it copies.
const TYPEWRITER: Traits = Traits { reads_well: char::is_alphanumeric, ..HEAVY };
/// Its I and l are bare strokes, which lean like a slash.
const BRUSH: Traits = Traits { reads_well: |c| !STROKES.contains(&c), ..SCRIPT };
/// Its V is a heart.
const BUBBLE: Traits = Traits { reads_well: |c| !matches!(c, 'v' | 'V'), ..HEAVY };

/// Each family, whether its italic is meant, and its traits.
static BUNDLED: [(&str, bool, Traits); 13] = [
    ("Bebas Neue", false, HEAVY),
    ("Blankenburg", false, BLACKLETTER),
    ("Cabin Sketch", false, HEAVY),
    ("Cherry Bomb", false, BUBBLE),
    ("Courier Prime", false, HEAVY),
    ("GNU Typewriter", false, TYPEWRITER),
    ("Kaushan Script", true, BRUSH),
    ("League Spartan", false, HEAVY),
    ("Lobster", true, SCRIPT),
    ("Old Standard", false, HEAVY),
    ("Old Standard", true, ITALIC),
    ("Roboto Slab", false, HEAVY),
    ("Roboto", false, HEAVY),
];

pub(super) const COUNT: usize = BUNDLED.len();

pub(super) fn bundled(index: usize) -> Option<(Font, Traits)> {
    let &(family, italic, traits) = BUNDLED.get(index)?;
    Some((Font::bundled(family, 700, italic)?, traits))
}
