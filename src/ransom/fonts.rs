//! The embedded display fonts. Each is parsed when a letter is first offered to it.

use std::sync::OnceLock;

use crate::text::{Typeface, Weight};

/// What a font's own design allows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Upright,
    /// It leans already, and is not slanted again.
    Leaning,
    /// Its capitals and signs are hard to tell apart, so it sets only small letters.
    Blackletter,
}

macro_rules! font {
    ($path:literal, $kind:ident) => {
        (include_bytes!(concat!("../../fonts/", $path)), Kind::$kind)
    };
}

static FILES: [(&[u8], Kind); 12] = [
    font!("bebas-neue/BebasNeue-Bold.otf", Upright),
    font!("blankenburg/Blankenburg_UNZ1A.ttf", Blackletter),
    font!("cabin-sketch/CabinSketch-Bold.ttf", Upright),
    font!("cherry-bomb/CherryBomb-Regular.otf", Upright),
    font!("courier-prime/CourierPrimeBold.otf", Upright),
    font!("gnu-typewriter/GNUTypewriter.ttf", Upright),
    font!("kaushan-script/KaushanScript-Regular.otf", Leaning),
    font!("league-spartan/LeagueSpartan-Black.otf", Upright),
    font!("lobster/lobster.otf", Leaning),
    font!("old-standard/OldStandard-Bold.ttf", Upright),
    font!("old-standard/OldStandard-Italic.ttf", Leaning),
    font!("roboto-slab/RobotoSlab-Bold.otf", Upright),
];

/// The display fonts and the card font.
pub(super) const COUNT: usize = FILES.len() + 1;

pub(super) fn embedded(index: usize) -> (&'static Typeface, Kind) {
    static PARSED: [OnceLock<Typeface>; COUNT - 1] = [const { OnceLock::new() }; COUNT - 1];
    match FILES.get(index) {
        Some(&(data, kind)) => (PARSED[index].get_or_init(|| Typeface::embedded(data)), kind),
        None => (Weight::Bold.card_face(), Kind::Upright),
    }
}
