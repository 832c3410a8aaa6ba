//! The embedded display fonts. Each is parsed when a letter is first offered to it.

use std::sync::OnceLock;

use crate::frame::Font;
use crate::text::{Typeface, Weight};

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

impl Traits {
    /// What a font says of itself.
    pub(super) fn of(font: &Font) -> Self {
        let metrics = font.metrics();
        Self { leans: metrics.italic_angle != 0.0, heavy: metrics.weight >= 600, reads_well: |_| true }
    }
}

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

macro_rules! font {
    ($path:literal) => {
        include_bytes!(concat!("../../fonts/", $path))
    };
}

static FILES: [(&[u8], Traits); 12] = [
    (font!("bebas-neue/BebasNeue-Bold.otf"), HEAVY),
    (font!("blankenburg/Blankenburg_UNZ1A.ttf"), BLACKLETTER),
    (font!("cabin-sketch/CabinSketch-Bold.ttf"), HEAVY),
    (font!("cherry-bomb/CherryBomb-Regular.otf"), BUBBLE),
    (font!("courier-prime/CourierPrimeBold.otf"), HEAVY),
    (font!("gnu-typewriter/GNUTypewriter.ttf"), TYPEWRITER),
    (font!("kaushan-script/KaushanScript-Regular.otf"), BRUSH),
    (font!("league-spartan/LeagueSpartan-Black.otf"), HEAVY),
    (font!("lobster/lobster.otf"), SCRIPT),
    (font!("old-standard/OldStandard-Bold.ttf"), HEAVY),
    (font!("old-standard/OldStandard-Italic.ttf"), ITALIC),
    (font!("roboto-slab/RobotoSlab-Bold.otf"), HEAVY),
];

/// The display fonts and the card font.
pub(super) const COUNT: usize = FILES.len() + 1;

pub(super) fn embedded(index: usize) -> (&'static Typeface, Traits) {
    static PARSED: [OnceLock<Typeface>; COUNT - 1] = [const { OnceLock::new() }; COUNT - 1];
    match FILES.get(index) {
        Some(&(data, traits)) => (PARSED[index].get_or_init(|| Typeface::embedded(data)), traits),
        None => (Weight::Bold.card_face(), HEAVY),
    }
}
