//! The colours of cards, and the number that each gives to a group_face.

use super::billing::Billing;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::{quoted, suggestion};
use crate::frame::Color;

/// A colour's place here is printed on cards, and hex colours follow it: never change the list.
/// Each has its sRGB value, and its percentages of cyan, magenta, yellow and black for a press.
const PALETTE: [(&str, u32, [u8; 4]); 17] = [
    ("red", 0xD7282F, [5, 97, 90, 0]),
    ("orange", 0xEE7203, [0, 62, 100, 0]),
    ("green", 0x1E8E3E, [82, 10, 100, 8]),
    ("blue", 0x1565C0, [95, 58, 0, 0]),
    ("purple", 0x7B3FA6, [62, 88, 0, 0]),
    ("brown", 0x7D4E2B, [30, 66, 92, 36]),
    ("yellow", 0xFFD21F, [0, 14, 95, 0]),
    ("pink", 0xE5508F, [0, 80, 12, 0]),
    ("teal", 0x008C8C, [90, 15, 48, 8]),
    ("grey", 0x737373, [0, 0, 0, 58]),
    ("lime", 0xA3D139, [40, 0, 95, 0]),
    ("navy", 0x1B2A62, [100, 88, 22, 32]),
    ("olive", 0x76791F, [42, 30, 100, 25]),
    ("aqua", 0x5CCBEA, [56, 0, 6, 0]),
    ("maroon", 0x7E1A34, [25, 100, 60, 40]),
    ("black", 0x000000, [0, 0, 0, 100]),
    (BLACKOUT, 0x383838, [0, 0, 0, 80]),
];
const BLACKOUT: &str = "blackout";
pub(crate) const MOST_COLORS: usize = 64;
pub(crate) const CLASSIC_COLORS: [&str; 6] = ["red", "orange", "green", "blue", "purple", "brown"];

#[derive(Debug, Clone, PartialEq)]
pub(crate) struct CardColor {
    /// In lower case: `red` or `#00aa88`.
    pub(crate) name: String,
    pub(crate) color: Color,
    /// The first part of a group_face.
    pub(crate) group: u64,
    /// Which of the job's decks its faces come from.
    pub(crate) deck: usize,
    /// Its game, if the job has a programme.
    pub(crate) billing: Option<Billing>,
}

impl CardColor {
    /// The colour of the special cards between sessions.
    pub(crate) fn blackout() -> Self {
        Self::at(PALETTE.len() - 1)
    }

    fn at(index: usize) -> Self {
        let (name, value, recipe) = PALETTE[index];
        Self::new(name.into(), Color::hex(value).with_recipe(recipe), index as u64 + 1)
    }

    fn new(name: String, color: Color, group: u64) -> Self {
        Self { name, color, group, deck: 0, billing: None }
    }
}

/// The colours of games that name none: the palette's, then its first twelve in lighter and darker shades.
pub(crate) fn usual_colors() -> impl Iterator<Item = String> {
    let shades = [(Color::WHITE, 0.5), (Color::BLACK, 0.4), (Color::WHITE, 0.25), (Color::WHITE, 0.72)];
    let shaded = shades.into_iter().flat_map(|(other, share)| {
        PALETTE[..12].iter().map(move |&(_, value, _)| Color::hex(value).mix(other, share).to_string())
    });
    PALETTE[..PALETTE.len() - 1].iter().map(|&(name, ..)| name.into()).chain(shaded)
}

/// Reads names and hex colours in any letter case. An item may hold several, with commas between.
pub(crate) fn parse_colors(items: &[String]) -> Result<Vec<CardColor>> {
    let choices = || PALETTE.iter().map(|(name, ..)| *name).filter(|name| *name != BLACKOUT);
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
                CardColor::new(color.to_string(), color, last_group)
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
            return Err(Error::too_large(format!("there are more colours than the limit of {MOST_COLORS}"))
                .with_hint("play more sessions of fewer games"));
        }
        colors.push(color);
    }
    if colors.is_empty() {
        return Err(Error::new("no colour is given")
            .with_hint(message!("name at least one, such as {colors} red,blue", colors)));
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
    use crate::bingo::card::Style;

    fn percentages(color: Color) -> [u32; 4] {
        color.inks().map(|ink| (u32::from(ink) * 100).div_ceil(255))
    }

    fn palette() -> impl Iterator<Item = CardColor> {
        (0..PALETTE.len()).map(CardColor::at)
    }

    #[test]
    fn any_two_recipes_differ_clearly_on_some_plate() {
        for one in palette() {
            for other in palette().filter(|other| other.group > one.group) {
                let plates = percentages(one.color).into_iter().zip(percentages(other.color));
                let widest = plates.map(|(a, b)| a.abs_diff(b)).max().unwrap();
                let margin = if one.color.is_grey() && other.color.is_grey() { 20 } else { 30 };
                assert!(widest >= margin, "{} and {} differ by {widest}%", one.name, other.name);
            }
        }
    }

    #[test]
    fn no_colour_of_a_card_takes_over_300_percent_of_ink() {
        for CardColor { name, color, .. } in palette() {
            let inks = Style::Classic.inks(color);
            for ink in [color, inks.lines, inks.accent, inks.tint.unwrap(), color.mix(Color::BLACK, 0.3)] {
                assert!(percentages(ink).iter().sum::<u32>() <= 300, "{name}");
            }
        }
    }

    #[test]
    fn tints_and_shades_follow_a_recipe_and_hex_colours_are_converted() {
        let colors = parse_colors(&["teal,#008c8c".into()]).unwrap();
        let inks = Style::Classic.inks(colors[0].color);
        assert_eq!(percentages(inks.ground.unwrap()), [90, 15, 48, 8]);
        assert_eq!(percentages(inks.tint.unwrap()), [15, 3, 8, 2]);
        assert_eq!(percentages(inks.accent), [90, 15, 48, 27]);
        assert_eq!(percentages(colors[1].color), [100, 0, 0, 46]);
    }

    #[test]
    fn names_keep_their_places_and_hex_colours_follow_in_order() {
        let colors = parse_colors(&["#0A8, BLUE,Gray".into(), "ff0000".into()]).unwrap();
        let found: Vec<(&str, u64)> = colors.iter().map(|color| (color.name.as_str(), color.group)).collect();
        assert_eq!(found, [("#00aa88", 18), ("blue", 4), ("grey", 10), ("#ff0000", 19)]);
    }

    #[test]
    fn there_is_a_usual_colour_for_every_game_that_a_job_may_have() {
        assert_eq!(parse_colors(&usual_colors().collect::<Vec<_>>()).unwrap().len(), MOST_COLORS);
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
