//! Paper sizes, and lengths as people type them.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::parsed::Parsed;
use crate::base::wording::{quoted, suggestion};
use crate::frame::{Pt, Size};

pub(super) const MM: f32 = 72.0 / 25.4;
/// The largest page that PDF viewers must accept: 200 inches.
const LONGEST: f32 = 14_400.0;
const UNITS: [(&str, f32); 7] = [
    ("mm", MM),
    ("cm", 10.0 * MM),
    ("in", 72.0),
    ("pt", 1.0),
    ("inch", 72.0),
    ("inches", 72.0),
    ("\"", 72.0),
];
const NAMED: [(&str, Size); 6] = [
    ("legal", Size::new(612.0, 1008.0)),
    ("letter", Size::new(612.0, 792.0)),
    ("tabloid", Size::new(792.0, 1224.0)),
    ("a3", Size::new(297.0 * MM, 420.0 * MM)),
    ("a4", Size::new(210.0 * MM, 297.0 * MM)),
    ("a5", Size::new(148.0 * MM, 210.0 * MM)),
];

/// A paper size, and what the user called it.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Paper {
    /// In lower case, and readable by `from_str`.
    pub(crate) name: String,
    pub(crate) size: Size,
}

impl Paper {
    /// The paper that was given, or else the one named `usual`.
    pub(crate) fn given_or(given: &Option<Parsed<Self>>, usual: &str) -> Result<Self> {
        given.as_ref().map_or_else(|| usual.parse(), Parsed::value)
    }

    #[cfg(feature = "studio")]
    pub(crate) fn names() -> impl Iterator<Item = &'static str> {
        NAMED.iter().map(|(name, _)| *name)
    }

    /// The paper with its long side across if `landscape`, and upright if not.
    pub(crate) fn oriented(mut self, landscape: bool) -> Self {
        if landscape != (self.size.width > self.size.height) {
            self.size = self.size.turned();
        }
        self
    }

    /// The name as it stands in a sentence: `Legal`, `A4` or `200x300mm`.
    #[cfg(feature = "studio")]
    pub(crate) fn title(&self) -> String {
        let mut letters = self.name.chars();
        letters.next().map(|first| first.to_ascii_uppercase()).into_iter().chain(letters).collect()
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let name = text.trim().to_lowercase();
        let size = match NAMED.iter().find(|(known, _)| *known == name) {
            Some(&(_, size)) => size,
            None if name.starts_with(|first: char| first.is_ascii_digit() || first == '.') => {
                parse_size(text.trim())?
            }
            None => {
                let nearest = suggestion(&name, NAMED.map(|(known, _)| known));
                return Err(Error::new(format!("there is no paper {}", quoted(text)))
                    .with_hint(format!("{nearest} (or give a size, such as 200x300mm)")));
            }
        };
        Ok(Self { name, size })
    }
}

/// A length that was given with its unit.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Length(pub(crate) Pt);

impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        parse_length(text).map(Self)
    }
}

/// Reads `3mm`, `0.25 in`, `1/8in`, `1,5cm` or `18pt`. Only zero needs no unit.
pub(crate) fn parse_length(text: &str) -> Result<Pt> {
    let (number, unit) = split_unit(text)?;
    scaled(number, unit, text)
}

/// Reads `8.5x11in` or `210mm x 297mm`.
pub(crate) fn parse_size(text: &str) -> Result<Size> {
    let malformed = || {
        Error::new(format!("{} is not a size", quoted(text))).with_hint("write it like 8.5x11in or 210x297mm")
    };
    // The x of "px" separates nothing.
    let mut crosses = text.match_indices(['x', 'X', '×', '*']);
    let (at, cross) = crosses.find(|(at, _)| !text[..*at].ends_with(['p', 'P'])).ok_or_else(malformed)?;
    let (width, height) = (&text[..at], &text[at + cross.len()..]);
    let ((width, first_unit), (height, unit)) = (split_unit(width)?, split_unit(height)?);
    let size =
        Size::new(scaled(width, first_unit.or(unit), text)?.0, scaled(height, unit.or(first_unit), text)?.0);
    if size.width.min(size.height) < 1.0 {
        return Err(malformed());
    }
    Ok(size)
}

/// The number in `text`, and the points in one of its unit.
fn split_unit(text: &str) -> Result<(f32, Option<f32>)> {
    let typed = text.trim();
    let (digits, unit) = typed
        .split_at(typed.find(|c: char| !matches!(c, '0'..='9' | '.' | ',' | '/')).unwrap_or(typed.len()));
    let decimal = |digits: &str| digits.replace(',', ".").parse::<f32>().ok();
    let number = match digits.split_once('/') {
        Some((over, under)) => decimal(over).zip(decimal(under)).map(|(over, under)| over / under),
        None => decimal(digits),
    };
    let number = number.filter(|number| number.is_finite()).ok_or_else(|| {
        Error::new(format!("{} is not a length", quoted(text))).with_hint("write it like 3mm, 0.25in or 18pt")
    })?;
    match (unit.trim(), UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()))) {
        ("", _) => Ok((number, None)),
        (_, Some(&(_, points))) => Ok((number, Some(points))),
        (unit, None) => {
            Err(Error::new(format!("there is no unit {}", quoted(unit))).with_hint("use mm, cm, in or pt"))
        }
    }
}

fn scaled(number: f32, unit: Option<f32>, text: &str) -> Result<Pt> {
    let points = match unit {
        Some(unit) => number * unit,
        None if number == 0.0 => 0.0,
        None => {
            return Err(Error::new(format!("{} has no unit", quoted(text))).with_hint("add mm, cm, in or pt"));
        }
    };
    // Rounding must not part `508cm` from `200in`.
    let is_whole = (points - points.round()).abs() <= points * 4.0 * f32::EPSILON;
    let points = if is_whole { points.round() } else { points };
    if points > LONGEST {
        return Err(Error::too_large(format!("{} is over the limit of 200 inches", quoted(text)))
            .with_hint("check the unit"));
    }
    Ok(Pt(points))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_are_read_as_people_type_them() {
        for text in ["18pt", "0.25in", " .25 IN ", "1/4\"", "6,35mm", "0.635cm"] {
            assert!((parse_length(text).unwrap().0 - 18.0).abs() < 1e-3, "{text}");
        }
        assert_eq!(parse_length("0"), Ok(Pt(0.0)));
    }

    #[test]
    fn a_length_is_the_same_in_any_unit() {
        for (metric, imperial) in
            [("508cm", "200in"), ("5080mm", "200in"), ("1.27cm", "36pt"), ("6.35mm", "1/4in")]
        {
            assert_eq!(parse_length(metric), Ok(parse_length(imperial).unwrap()), "{metric}");
        }
        assert_eq!(parse_size("21.59x27.94cm"), "letter".parse().map(|paper: Paper| paper.size));
        assert!(parse_length("508.01cm").is_err());
    }

    #[test]
    fn a_bad_length_says_what_is_wrong() {
        let cases = [
            ("3", "no unit"),
            ("3Px", "no unit \"Px\""),
            ("-3mm", "not a length"),
            ("1/0in", "not a length"),
            ("9999in", "limit"),
        ];
        for (text, words) in cases {
            assert!(parse_length(text).unwrap_err().message().contains(words), "{text}");
        }
    }

    #[test]
    fn paper_is_a_name_or_a_size() {
        for text in ["Letter", "8.5x11in", "8.5in X 792pt", "612 × 792 pt"] {
            assert_eq!(text.parse::<Paper>().unwrap().size, Size::new(612.0, 792.0), "{text}");
        }
        assert!("800px x 600px".parse::<Paper>().unwrap_err().message().contains("\"px\""));
        assert!("leter".parse::<Paper>().unwrap_err().hint().unwrap().contains("\"letter\""));
        assert!("0x5in".parse::<Paper>().is_err());
    }
}
