//! How many pixels a page gets.

use super::pixel::PxRect;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::grouped;
use crate::frame::Size;

const MAX_SIDE: f32 = 32_000.0;

/// A resolution in dots per inch, from 18 to 1200.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Dpi(u32);

impl Dpi {
    /// Checks a resolution.
    pub fn new(dots_per_inch: u32) -> Result<Self> {
        if (18..=1200).contains(&dots_per_inch) {
            return Ok(Self(dots_per_inch));
        }
        Err(Error::new(format!("{dots_per_inch} dpi is outside the range of 18 to 1200"))
            .with_hint("150 suits a screen, and 300 a printer"))
    }

    #[cfg(feature = "studio")]
    pub(crate) fn get(self) -> u32 {
        self.0
    }

    /// That at which the longer side of a `page` has about so many `pixels`, up to 3,000.
    #[cfg(feature = "studio")]
    pub(crate) fn for_pixels(pixels: u32, page: Size) -> Self {
        Self(((pixels.min(3_000) as f32 * 72.0 / page.width.max(page.height)) as u32).clamp(18, 1200))
    }

    pub(super) fn per_metre(self) -> u32 {
        (self.0 * 10_000 + 127) / 254
    }

    /// Pixels to the point.
    pub(super) fn scale(self) -> f32 {
        self.0 as f32 / 72.0
    }

    /// The pixels of a page of this size.
    pub(super) fn page(self, size: Size) -> Result<PxRect> {
        let [width, height] = [size.width, size.height].map(|side| (side * self.scale()).round().max(1.0));
        if width.max(height) > MAX_SIDE {
            let limit = grouped(MAX_SIDE as u64);
            let most = (MAX_SIDE / width.max(height) * self.0 as f32).floor();
            return Err(Error::too_large(format!(
                "the image would be {width} x {height}, over the limit of {limit} pixels a side"
            ))
            .with_hint(message!("use {dpi} {most} or less, or write a PDF", dpi)));
        }
        Ok(PxRect { left: 0, top: 0, right: width as i32, bottom: height as i32 })
    }
}

impl Default for Dpi {
    /// 150 dpi.
    fn default() -> Self {
        Self(150)
    }
}
