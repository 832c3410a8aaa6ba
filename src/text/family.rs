//! Fonts by family, weight and slant, and those that are part of the program.

use std::fmt;
use std::sync::OnceLock;

use unicode_segmentation::UnicodeSegmentation;

use super::typeface::{Typeface, Weight};
use crate::base::error::Result;

/// One face of a font file. Clones share it.
#[derive(Clone)]
pub struct Font {
    pub(super) face: Typeface,
    /// What a bundled font is, where its file is mistaken or hard to spell.
    label: Option<&'static Bundled>,
}

struct Bundled {
    family: &'static str,
    weight: u16,
    is_italic: bool,
    face: fn() -> &'static Typeface,
}

macro_rules! bundled {
    ($family:literal, $weight:literal, $is_italic:literal, $path:literal) => {
        Bundled {
            family: $family,
            weight: $weight,
            is_italic: $is_italic,
            face: || {
                static FACE: OnceLock<Typeface> = OnceLock::new();
                FACE.get_or_init(|| Typeface::embedded(include_bytes!(concat!("../../fonts/", $path))))
            },
        }
    };
}

/// Each is parsed when it is first asked for.
static BUNDLED: [Bundled; 14] = [
    bundled!("Bebas Neue", 700, false, "bebas-neue/BebasNeue-Bold.otf"),
    bundled!("Blankenburg", 400, false, "blankenburg/Blankenburg_UNZ1A.ttf"),
    bundled!("Cabin Sketch", 700, false, "cabin-sketch/CabinSketch-Bold.ttf"),
    bundled!("Cherry Bomb", 700, false, "cherry-bomb/CherryBomb-Regular.otf"),
    bundled!("Courier Prime", 700, false, "courier-prime/CourierPrimeBold.otf"),
    bundled!("GNU Typewriter", 400, false, "gnu-typewriter/GNUTypewriter.ttf"),
    bundled!("Kaushan Script", 400, true, "kaushan-script/KaushanScript-Regular.otf"),
    bundled!("League Spartan", 900, false, "league-spartan/LeagueSpartan-Black.otf"),
    bundled!("Lobster", 700, true, "lobster/lobster.otf"),
    bundled!("Old Standard", 700, false, "old-standard/OldStandard-Bold.ttf"),
    bundled!("Old Standard", 400, true, "old-standard/OldStandard-Italic.ttf"),
    Bundled { family: "Roboto", weight: 400, is_italic: false, face: || Weight::Regular.card_face() },
    Bundled { family: "Roboto", weight: 700, is_italic: false, face: || Weight::Bold.card_face() },
    bundled!("Roboto Slab", 700, false, "roboto-slab/RobotoSlab-Bold.otf"),
];

impl Font {
    /// Parses a TrueType or OpenType file. `index` picks a face of a collection, and is 0 otherwise.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>, index: u32) -> Result<Self> {
        Ok(Self::new(Typeface::new(super::file::parse_font(bytes.into(), index)?)))
    }

    /// The font of a bundled family that is nearest to a weight and slant, if there is that family.
    pub fn bundled(family: &str, weight: u16, italic: bool) -> Option<Self> {
        let members = BUNDLED.iter().filter(|font| font.family.eq_ignore_ascii_case(family));
        let label = members.min_by_key(|font| (font.is_italic != italic, font.weight.abs_diff(weight)))?;
        Some(Self { face: (label.face)().clone(), label: Some(label) })
    }

    pub(super) fn new(face: Typeface) -> Self {
        Self { face, label: None }
    }

    /// The name of its family, such as `Roboto`.
    pub fn family(&self) -> &str {
        self.label.map_or(&self.face.font().metrics().family, |label| label.family)
    }

    /// From 100 to 900: regular is 400 and bold 700. A variable font gives its default.
    pub fn weight(&self) -> u16 {
        self.label.map_or(self.face.font().metrics().weight, |label| label.weight)
    }

    /// Whether its letters lean by design.
    pub fn is_italic(&self) -> bool {
        self.label.map_or(self.face.font().metrics().is_italic, |label| label.is_italic)
    }

    /// Whether it can draw all of `text` with no help from another font.
    pub fn covers(&self, text: &str) -> bool {
        text.graphemes(true).all(|grapheme| self.face.inks(grapheme))
    }

    /// Of the `members` of a family, the nearest to a slant, and then to a weight.
    pub(super) fn nearest(members: impl Iterator<Item = Self>, weight: u16, italic: bool) -> Option<Self> {
        members.min_by_key(|font| {
            let metrics = font.face.font().metrics();
            (font.is_italic() != italic, metrics.weights.distance(weight), !metrics.has_normal_width)
        })
    }

    pub(super) fn bundled_families() -> impl Iterator<Item = &'static str> {
        BUNDLED.iter().map(|font| font.family)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Font").field(&self.face).finish()
    }
}
