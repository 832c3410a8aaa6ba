//! How far two images may differ and still match, and how users spell that.

use std::str::FromStr;

use crate::base::error::{Error, Result};
use crate::base::wording::quoted;

/// The default is exact.
#[derive(Debug, Clone, Default)]
pub(crate) struct Tolerance {
    pub(crate) threshold: Threshold,
    pub(crate) max_pixels: Allowance,
    pub(crate) ignored: Vec<Region>,
}

/// The largest difference in a channel that does not count, out of 65,535.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Threshold(pub(super) u16);

/// How many pixels may differ.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum Allowance {
    Pixels(u64),
    Percent(f64),
}

/// A rectangle of pixels, measured from the top left.
#[derive(Debug, Clone, Copy, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Region {
    pub(crate) x: u32,
    pub(crate) y: u32,
    pub(crate) width: u32,
    pub(crate) height: u32,
}

impl Threshold {
    pub(super) fn levels(levels: u8) -> Self {
        Self(u16::from(levels) * 257)
    }
}

impl Default for Allowance {
    fn default() -> Self {
        Self::Pixels(0)
    }
}

impl Allowance {
    pub(super) fn of(self, total: u64) -> u64 {
        match self {
            Self::Pixels(pixels) => pixels,
            Self::Percent(percent) => (total as f64 * percent / 100.0) as u64,
        }
    }
}

fn percent(text: &str) -> Option<f64> {
    text.strip_suffix('%')?.trim().parse().ok().filter(|percent| (0.0..=100.0).contains(percent))
}

impl FromStr for Threshold {
    type Err = Error;

    /// Reads levels out of 255 (`3`), a fraction of the whole range (`0.1`) or a percentage.
    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if let Ok(levels) = text.parse() {
            return Ok(Self::levels(levels));
        }
        let fraction = text.parse().ok().filter(|fraction| (0.0..1.0).contains(fraction));
        let fraction = fraction.or(percent(text).map(|percent| percent / 100.0)).ok_or_else(|| {
            Error::new(format!("{} is not a threshold", quoted(text)))
                .with_hint("give whole levels from 0 to 255, a fraction below 1 such as 0.1, or 10%")
        })?;
        Ok(Self((fraction * 65_535.0) as u16))
    }
}

impl FromStr for Allowance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        text.parse().ok().map(Self::Pixels).or(percent(text).map(Self::Percent)).ok_or_else(|| {
            Error::new(format!("{} is not a number of pixels", quoted(text)))
                .with_hint("give a whole number such as 50, or a share of the image such as 0.1%")
        })
    }
}

impl FromStr for Region {
    type Err = Error;

    /// Reads `X,Y,WIDTH,HEIGHT`, or ImageMagick's `WIDTHxHEIGHT+X+Y`.
    fn from_str(text: &str) -> Result<Self> {
        let numbers = |text: &str, separator| -> Option<Vec<u32>> {
            text.split(separator).map(|part| part.trim().parse().ok()).collect()
        };
        let geometry = || {
            let (width, rest) = text.split_once(['x', 'X'])?;
            let [height, x, y] = numbers(rest, '+')?[..] else { return None };
            Some(vec![x, y, width.trim().parse().ok()?, height])
        };
        match numbers(text, ',').or_else(geometry).as_deref() {
            Some(&[x, y, width @ (1..), height @ (1..)]) => Ok(Self { x, y, width, height }),
            _ => Err(Error::new(format!("{} is not a region", quoted(text)))
                .with_hint("give X,Y,WIDTH,HEIGHT in pixels from the top left, such as 0,0,200,40")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_threshold_is_levels_a_fraction_or_a_percentage() {
        let parsed = ["0", "1", "255", "0.2", "20%"].map(|text| text.parse::<Threshold>().unwrap().0);
        assert_eq!(parsed, [0, 257, 65_535, 13_107, 13_107]);
        // "1.0" could mean one level or all of them.
        for text in ["1.0", "256", "-1", "NaN", "101%", ""] {
            assert!(text.parse::<Threshold>().is_err(), "{text}");
        }
    }

    #[test]
    fn an_allowance_is_a_count_or_a_share() {
        assert_eq!(["7", "0.5%"].map(|text| text.parse::<Allowance>().unwrap().of(1_100)), [7, 5]);
        assert!("0.5".parse::<Allowance>().is_err());
    }

    #[test]
    fn a_region_is_spelled_either_way_and_is_never_empty() {
        for text in ["1,2,30,40", "1, 2, 30, 40", "30x40+1+2"] {
            assert_eq!(text.parse(), Ok(Region { x: 1, y: 2, width: 30, height: 40 }));
        }
        for text in ["1,2,3", "1,2,0,4", "-1,2,3,4", "3x4", "1,2,3,4,5"] {
            assert!(text.parse::<Region>().is_err(), "{text}");
        }
    }
}
