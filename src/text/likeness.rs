//! The font for a list of family names, as CSS gives them, or a like one where none is there.

use super::family::{Font, Variant};
use super::typesetter::Typesetter;

#[derive(Debug, Clone, Copy, PartialEq)]
enum Kind {
    Sans,
    Narrow,
    Serif,
    Mono,
    Script,
}

/// Parts of a family's name that tell its kind. The first row that matches decides.
const SIGNS: [(Kind, &[&str]); 5] = [
    (Kind::Mono, &["mono", "courier", "consol", "code", "typewriter", "menlo", "monaco"]),
    (
        Kind::Narrow,
        &["condensed", "narrow", "compressed", "impact", "oswald", "anton", "bebas", "league gothic"],
    ),
    (Kind::Sans, &["sans", "gothic", "grotes"]),
    (Kind::Script, &["script", "cursive", "brush", "handwrit", "chancery", "zapfino", "pacifico", "vibes"]),
    (
        Kind::Serif,
        &[
            "serif",
            "times",
            "roman",
            "georgia",
            "garamond",
            "palatino",
            "baskerville",
            "bodoni",
            "caslon",
            "cambria",
            "didot",
            "minion",
            "antiqua",
            "bookman",
            "century",
            "slab",
            "playfair",
            "merriweather",
            "lora",
            "cinzel",
            "trajan",
            "rockwell",
            "cormorant",
            "crimson",
            "charter",
            "constantia",
        ],
    ),
];

/// Families whose letters have the same widths, so that lines break as their designer saw them.
const SAME_WIDTHS: [&[&str]; 5] = [
    &["Arial", "Helvetica", "Liberation Sans", "Arimo", "Nimbus Sans"],
    &["Times New Roman", "Times", "Liberation Serif", "Tinos", "Nimbus Roman"],
    &["Calibri", "Carlito"],
    &["Cambria", "Caladea"],
    &["DejaVu Sans", "Bitstream Vera Sans", "Verdana"],
];

/// Names that ask for a kind of font, and no one family.
const GENERIC: [&str; 8] =
    ["sans-serif", "sans", "system-ui", "serif", "monospace", "mono", "cursive", "fantasy"];

/// Words of a PostScript name that give a weight. A longer one comes before any that it holds.
const WEIGHTS: [(&str, u16); 10] = [
    ("thin", 100),
    ("extralight", 200),
    ("light", 300),
    ("medium", 500),
    ("semibold", 600),
    ("demi", 600),
    ("extrabold", 800),
    ("bold", 700),
    ("heavy", 900),
    ("black", 900),
];

impl Kind {
    fn of(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let row = SIGNS.iter().find(|(_, signs)| signs.iter().any(|sign| name.contains(sign)));
        row.map(|&(kind, _)| kind)
    }

    /// Best first. The last is bundled.
    fn families(self) -> &'static [&'static str] {
        match self {
            Self::Sans => &["Roboto"],
            Self::Narrow => &["Roboto Condensed", "Liberation Sans Narrow", "Arial Narrow", "Roboto"],
            Self::Serif => &["Liberation Serif", "Times New Roman", "Noto Serif", "Old Standard"],
            Self::Mono => &["Liberation Mono", "Noto Sans Mono", "Noto Mono", "Menlo", "Courier Prime"],
            Self::Script => &["Kaushan Script"],
        }
    }
}

/// The font that text gets.
#[derive(Debug, Clone)]
pub(crate) struct Choice {
    pub(crate) font: Font,
    /// What the text is to be set at, which a name such as `Minion-Bold` may have changed.
    pub(crate) variant: Variant,
    /// The family that was asked for, if the font only stands in for it.
    pub(crate) stands_for: Option<String>,
}

impl Typesetter {
    /// The first of `families` that there is. Failing that, the user's own font, or one of their kind.
    pub(crate) fn font_like(&self, families: &[String], variant: Variant) -> Choice {
        let is_generic = |name: &&String| GENERIC.iter().any(|generic| generic.eq_ignore_ascii_case(name));
        let named = || families.iter().take_while(|name| !is_generic(name));
        for name in named() {
            let (family, implied) = split_postscript_name(name, variant);
            if let Some(font) = self.find(name, variant).or_else(|| self.find(family, implied)) {
                return Choice { font, variant: implied, stands_for: None };
            }
        }
        let missing = named().next();
        let (family, variant) = missing.map_or(("", variant), |name| split_postscript_name(name, variant));
        let kind = families.iter().find_map(|name| Kind::of(name)).unwrap_or(Kind::Sans);
        let twins = SAME_WIDTHS.iter().filter(|row| row.iter().any(|name| name.eq_ignore_ascii_case(family)));
        let given = self.fonts().find(|font| !font.face.font().is_emoji());
        let mut names = (given.iter().map(Font::family))
            .chain(twins.flat_map(|row| row.iter().copied()))
            .chain(kind.families().iter().copied());
        let font = names.find_map(|name| self.find(name, variant));
        let font = font.unwrap_or_else(|| Font::new(self.first_face(variant.weight).clone()));
        Choice { font, variant, stands_for: missing.cloned() }
    }

    /// Any font that has `character`.
    pub(crate) fn font_with(&self, character: char, weight: u16) -> Option<Font> {
        let graphemes = self.choose(character.encode_utf8(&mut [0; 4]), weight, None).ok()?;
        Some(Font::new(graphemes.first()?.face.clone()))
    }
}

/// The family in a name such as `MyriadPro-BoldIt`, and `variant` with what the rest of it says.
fn split_postscript_name(name: &str, mut variant: Variant) -> (&str, Variant) {
    let (family, style) = name.split_once('-').filter(|_| !name.contains(' ')).unwrap_or((name, ""));
    let lower = name.to_lowercase();
    let style = style.to_lowercase();
    if let Some(&(_, weight)) = WEIGHTS.iter().find(|(word, _)| style.contains(word)) {
        variant.weight = weight;
    }
    // These are heavy by design, though they are asked for as regular.
    if ["impact", "anton", "arial black"].contains(&lower.as_str()) {
        variant.weight = 700;
    }
    variant.italic |= style.ends_with("it") || style.contains("italic") || style.contains("oblique");
    (family.trim_end_matches("MT").trim_end_matches("PS"), variant)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_family_gets_one_of_its_kind_and_weight() {
        let choose = |names: &str| {
            let names: Vec<String> = names.split(',').map(String::from).collect();
            let choice = Typesetter::new().font_like(&names, Variant::new(400, false));
            (choice.font.family().to_owned(), choice.font.weight(), choice.stands_for.is_some())
        };
        for (names, family, weight, is_stand_in) in [
            ("Futura", "Roboto", 400, true),
            ("EB Garamond", "Old Standard", 400, true),
            ("Unheard Of,serif", "Old Standard", 400, true),
            ("PT Sans Caption,serif", "Roboto", 400, true),
            ("Fira Code", "Courier Prime", 400, true),
            ("MinionPro-Bold", "Old Standard", 700, true),
            ("Impact", "Roboto", 700, true),
            ("Futura,lobster", "Lobster", 700, false),
            ("Roboto-Bold", "Roboto", 700, false),
            ("sans-serif", "Roboto", 400, false),
            ("monospace", "Courier Prime", 400, false),
        ] {
            assert_eq!(choose(names), (family.into(), weight, is_stand_in), "{names}");
        }
    }
}
