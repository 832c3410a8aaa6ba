//! The themes that are part of the program, and finding a theme's drawing.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::base::wording::{quoted, suggestion};
use crate::svg::Source;

#[derive(Debug)]
pub(crate) struct Shipped {
    pub(crate) name: &'static str,
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    pub(crate) about: &'static str,
    /// For a card, and for a 90-ball ticket.
    pub(crate) drawings: [&'static str; 2],
}

macro_rules! shipped {
    ($($name:literal: $about:literal,)*) => {
        [$(Shipped {
            name: $name,
            about: $about,
            drawings: [
                include_str!(concat!("../../../../themes/", $name, ".svg")),
                include_str!(concat!("../../../../themes/", $name, "-ticket.svg")),
            ],
        }),*]
    };
}

pub(crate) static THEMES: [Shipped; 12] = shipped! {
    "classroom": "a page of an exercise book, with a pencil and an apple",
    "birthday": "bunting, balloons and confetti",
    "baby-shower": "clouds, a moon and hanging stars, in pastels",
    "wedding": "a fine gold frame with green sprigs",
    "winter": "snowflakes over a line of firs",
    "halloween": "a web, bats and pumpkins",
    "music": "a record, and the bars of a level meter",
    "office": "a sheet on a clipboard",
    "pub": "a painted sign between two tankards",
    "summer": "sun, waves and a sailing boat",
    "garden": "a bed of flowers, with a bee",
    "minimal": "black type and fine lines, for the least ink",
};

impl Shipped {
    /// Whether a `theme` option names a file, and none of these.
    pub(crate) fn is_file(theme: &Path) -> bool {
        theme.extension().is_some() || theme.components().count() > 1
    }

    pub(crate) fn named(typed: &str) -> Result<&'static Self> {
        let name = typed.trim().to_lowercase().replace([' ', '_'], "-");
        let name = match name.as_str() {
            "baby" | "babyshower" => "baby-shower",
            "christmas" => "winter",
            "school" => "classroom",
            name => name,
        };
        THEMES.iter().find(|theme| theme.name == name).ok_or_else(|| {
            let nearest = suggestion(name, THEMES.iter().map(|theme| theme.name));
            Error::new(format!("there is no theme {}", quoted(typed)))
                .with_hint(format!("{nearest} (or name an SVG file)"))
        })
    }

    pub(crate) fn source(&self, is_ticket: bool) -> Result<Source> {
        Source::new(
            self.drawings[usize::from(is_ticket)].as_bytes(),
            Path::new(&format!("the theme {}", self.name)),
            Path::new(""),
        )
    }
}
