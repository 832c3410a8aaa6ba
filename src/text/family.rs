//! Fonts by family, weight and slant, and those that are part of the program.

use std::fmt;
use std::sync::OnceLock;

use unicode_segmentation::UnicodeSegmentation;

use super::typeface::{Typeface, Weight};
use crate::base::error::Result;
use crate::base::on_demand::bundled_font;
use crate::frame::{self as model, Transform};

/// The slope of letters that are slanted for want of an italic.
const SLANT: Transform = Transform([1.0, 0.0, -0.2, 1.0, 0.0, 0.0]);

/// Which font of a family is meant.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Variant {
    pub(crate) weight: u16,
    pub(crate) italic: bool,
    /// From 1, the most condensed, to 9. Normal is 5.
    pub(crate) width: u16,
}

impl Variant {
    pub(crate) fn new(weight: u16, italic: bool) -> Self {
        Self { weight, italic, width: 5 }
    }

    /// How badly a font that is `other` suits. As in CSS, width counts most, then slant, and a heavy
    /// weight looks for a heavier one first.
    pub(super) fn distance(self, other: Self) -> (u16, bool, bool, u16) {
        let is_wrong_side =
            if self.weight > 500 { other.weight < self.weight } else { other.weight > self.weight.max(500) };
        let weight = self.weight.abs_diff(other.weight);
        (self.width.abs_diff(other.width), self.italic != other.italic, is_wrong_side, weight)
    }
}

/// Whether `name` is a font's `family`, its `postscript_name`, or the family that starts that.
pub(super) fn is_named(name: &str, family: &str, postscript_name: &str) -> bool {
    let letters =
        |name| str::bytes(name).filter(|byte| !b" -".contains(byte)).map(|b| b.to_ascii_lowercase());
    let start = postscript_name.split('-').next().unwrap_or_default();
    [family, postscript_name, start].into_iter().any(|own| letters(own).eq(letters(name)))
}

/// How a font of some `design` passes for the one that is `wanted`, each a weight and whether it leans:
/// the ems by which it is thickened, and its slant.
pub(crate) fn imitation(design: (u16, bool), wanted: (u16, bool)) -> (f32, Transform) {
    let is_too_light = wanted.0 >= 600 && design.0 < 600;
    let thickening = if is_too_light { f32::from(wanted.0 - 500) / 10_000.0 } else { 0.0 };
    (thickening, if wanted.1 && !design.1 { SLANT } else { Transform::IDENTITY })
}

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
                FACE.get_or_init(|| Typeface::embedded(bundled_font!($path)))
            },
        }
    };
}

/// Each is parsed when it is first asked for.
static BUNDLED: [Bundled; 16] = [
    bundled!("Bebas Neue", 700, false, "bebas-neue/BebasNeue-Bold.otf"),
    bundled!("Blankenburg", 400, false, "blankenburg/Blankenburg_UNZ1A.ttf"),
    bundled!("Cabin Sketch", 700, false, "cabin-sketch/CabinSketch-Bold.ttf"),
    bundled!("Cherry Bomb", 700, false, "cherry-bomb/CherryBomb-Regular.otf"),
    bundled!("Courier Prime", 400, false, "courier-prime/CourierPrime.otf"),
    bundled!("Courier Prime", 700, false, "courier-prime/CourierPrimeBold.otf"),
    bundled!("GNU Typewriter", 400, false, "gnu-typewriter/GNUTypewriter.ttf"),
    bundled!("Kaushan Script", 400, true, "kaushan-script/KaushanScript-Regular.otf"),
    bundled!("League Spartan", 900, false, "league-spartan/LeagueSpartan-Black.otf"),
    bundled!("Lobster", 700, true, "lobster/lobster.otf"),
    bundled!("Old Standard", 400, false, "old-standard/OldStandard-Regular.ttf"),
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
        let members = BUNDLED.iter().filter(|font| is_named(family, font.family, font.family));
        let wanted = Variant::new(weight, italic);
        let label = members.min_by_key(|font| wanted.distance(Variant::new(font.weight, font.is_italic)))?;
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

    /// The font, set at `weight` if it is variable, with how heavy that is and whether it leans.
    pub(crate) fn at_weight(&self, weight: u16) -> (&model::Font, (u16, bool)) {
        let font = self.face.at(weight).font();
        (font, (font.variation().unwrap_or(self.weight()), self.is_italic()))
    }

    /// The bytes of its file, and its index in them.
    pub(crate) fn data(&self) -> (impl AsRef<[u8]> + Send + Sync + use<>, u32) {
        (self.face.font().clone(), self.face.font().data().1)
    }

    /// Of the `fonts` that have the name `name`, the nearest to `wanted`.
    pub(super) fn nearest(fonts: impl Iterator<Item = Self>, name: &str, wanted: Variant) -> Option<Self> {
        let members =
            fonts.filter(|font| is_named(name, font.family(), &font.face.font().metrics().postscript_name));
        members.min_by_key(|font| {
            let metrics = font.face.font().metrics();
            let weight = metrics.weights.nearest(wanted.weight);
            wanted.distance(Variant { weight, italic: font.is_italic(), width: metrics.width })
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
