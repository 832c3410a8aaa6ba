//! The colours of cards, and the number that each gives to a group_face.

use crate::error::{Error, Result};
use crate::frame::Color;
use crate::phrase::{quoted, suggestion};

/// A colour's place here is printed on cards, and hex colours follow it: never change the list.
const PALETTE: [(&str, u32); 17] = [
    ("red", 0xD7282F),
    ("orange", 0xEE7203),
    ("green", 0x1E8E3E),
    ("blue", 0x1565C0),
    ("purple", 0x7B3FA6),
    ("brown", 0x7D4E2B),
    ("yellow", 0xFFD21F),
    ("pink", 0xE5508F),
    ("teal", 0x008C8C),
    ("grey", 0x737373),
    ("lime", 0xA3D139),
    ("navy", 0x1B2A62),
    ("olive", 0x76791F),
    ("aqua", 0x5CCBEA),
    ("maroon", 0x7E1A34),
    ("black", 0x000000),
    (BLACKOUT, 0x383838),
];
const BLACKOUT: &str = "blackout";
const MOST_COLORS: usize = 64;
pub(crate) const CLASSIC_COLORS: [&str; 6] = ["red", "orange", "green", "blue", "purple", "brown"];

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CardColor {
    /// In lower case: `red` or `#00aa88`.
    pub(crate) name: String,
    pub(crate) color: Color,
    /// The first part of a group_face.
    pub(crate) group: u64,
}

impl CardColor {
    /// The colour of the special cards between sessions.
    pub(crate) fn blackout() -> Self {
        Self::at(PALETTE.len() - 1)
    }

    fn at(index: usize) -> Self {
        Self { name: PALETTE[index].0.into(), color: Color::hex(PALETTE[index].1), group: index as u64 + 1 }
    }
}

/// Reads names and hex colours in any letter case. An item may hold several, with commas between.
pub(crate) fn parse_colors(items: &[String]) -> Result<Vec<CardColor>> {
    let choices = || PALETTE.iter().map(|(name, _)| *name).filter(|name| *name != BLACKOUT);
    let mut colors: Vec<CardColor> = Vec::new();
    let mut last_group = PALETTE.len() as u64;
    for typed in items
        .iter()
        .flat_map(|item| item.split([',', ';', ' ']))
        .map(str::trim)
        .filter(|typed| !typed.is_empty())
    {
        let name = typed.to_lowercase().replace("gray", "grey");
        let color = match (choices().position(|known| known == name), hex(&name)) {
            (Some(index), _) => CardColor::at(index),
            (None, Some(color)) => {
                last_group += 1;
                CardColor { name: color.to_string(), color, group: last_group }
            }
            (None, None) => {
                return Err(Error::new(format!("there is no colour {}", quoted(typed)))
                    .with_hint(format!("{} (or give hex, such as #00aa88)", suggestion(typed, choices()))));
            }
        };
        if colors.iter().any(|earlier| earlier.name == color.name) {
            return Err(Error::new(format!("the colour {} is given twice", color.name))
                .with_hint("each game of a session needs a colour of its own"));
        }
        if colors.len() == MOST_COLORS {
            return Err(Error::new(format!("there are more colours than the limit of {MOST_COLORS}"))
                .with_hint("play more sessions of fewer games"));
        }
        colors.push(color);
    }
    if colors.is_empty() {
        return Err(
            Error::new("no colour is given").with_hint("name at least one, such as --colors red,blue")
        );
    }
    Ok(colors)
}

/// `#rgb`, `#rrggbb` or, since shells treat `#` specially, `rrggbb`.
fn hex(text: &str) -> Option<Color> {
    let digits = text.strip_prefix('#').unwrap_or(text);
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        6 => Some(Color::hex(value)),
        3 if text.starts_with('#') => {
            Some(Color::hex(((value & 0xF00) << 8 | (value & 0xF0) << 4 | value & 0xF) * 0x11))
        }
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_keep_their_places_and_hex_colours_follow_in_order() {
        let colors = parse_colors(&["#0A8, BLUE,Gray".into(), "ff0000".into()]).unwrap();
        let found: Vec<(&str, u64)> = colors.iter().map(|color| (color.name.as_str(), color.group)).collect();
        assert_eq!(found, [("#00aa88", 18), ("blue", 4), ("grey", 10), ("#ff0000", 19)]);
    }

    #[test]
    fn a_missing_unknown_or_repeated_colour_is_refused() {
        for (text, words) in
            [(" , ", "no colour is given"), ("#12345", "no colour \"#12345\""), ("red,RED", "twice")]
        {
            assert!(parse_colors(&[text.into()]).unwrap_err().message().contains(words), "{text}");
        }
    }
}
