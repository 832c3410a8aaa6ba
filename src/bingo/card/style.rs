//! The looks that a card can have, and the inks that each uses.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::wording::choose;
use crate::frame::Color;
use crate::text::Weight;

/// The look of the cards.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    /// A solid ground in the game's colour.
    #[default]
    Classic,
    /// Coloured lines on bare paper.
    LowInk,
    /// Black and grey only.
    Mono,
    /// The largest figures that the cells hold.
    LargePrint,
}

impl Style {
    pub(crate) const NAMES: &[(&str, Self)] = &[
        ("classic", Self::Classic),
        ("low-ink", Self::LowInk),
        ("mono", Self::Mono),
        ("large-print", Self::LargePrint),
    ];
}

impl FromStr for Style {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        choose("style", text, Self::NAMES)
    }
}

/// The colours of one card.
#[derive(Debug, Clone, Copy)]
pub(super) struct Inks {
    /// Around the grid; `None` leaves the paper bare, inside an outline.
    pub(super) ground: Option<Color>,
    /// The heading and footer.
    pub(super) lettering: Color,
    pub(super) lines: Color,
    pub(super) line_width: f32,
    /// Free and blank cells.
    pub(super) tint: Option<Color>,
    /// Lettering in the free cell.
    pub(super) accent: Color,
}

impl Style {
    pub(super) fn inks(self, color: Color) -> Inks {
        let color = if self == Self::Mono { Color::BLACK } else { color };
        // Yellow and its like are darkened until they can be read on white.
        let shades = (0..=10u8).map(|tenths| color.mix(Color::BLACK, f32::from(tenths) / 10.0));
        let deep =
            shades.into_iter().find(|shade| shade.contrast(Color::WHITE) >= 2.9).unwrap_or(Color::BLACK);
        let tint = Some(Color::WHITE.mix(color, if self == Self::Mono { 0.12 } else { 0.16 }));
        let filled = Inks {
            ground: Some(color),
            lettering: if deep == color { Color::WHITE } else { Color::BLACK },
            lines: deep,
            line_width: 1.0,
            tint,
            accent: deep.mix(Color::BLACK, 0.2),
        };
        let bare = Inks { ground: None, lettering: deep, accent: deep, ..filled };
        match self {
            Self::Classic => filled,
            Self::LargePrint => Inks { line_width: 1.5, accent: Color::BLACK, ..filled },
            Self::LowInk => Inks { lines: Color::grey(150), line_width: 0.5, tint: None, ..bare },
            Self::Mono => bare,
        }
    }

    /// The weight of numbers and words in cells.
    pub(super) fn weight(self) -> Weight {
        if self == Self::LowInk { Weight::Regular } else { Weight::Bold }
    }

    /// The size of numbers, as a share of the cell.
    pub(super) fn figure_size(self) -> f32 {
        match self {
            Self::LargePrint => 0.73,
            Self::LowInk => 0.55,
            Self::Classic | Self::Mono => 0.59,
        }
    }
}
