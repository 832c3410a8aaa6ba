//! The pixels of one card.

use image::RgbaImage;

/// One card, cut from a sheet.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// The width in pixels.
    pub width: u32,
    /// The height in pixels.
    pub height: u32,
    /// Rows of red, green, blue and alpha, not premultiplied.
    pub rgba: Vec<u8>,
}

impl Card {
    pub(crate) fn from_image(image: RgbaImage) -> Self {
        Self { width: image.width(), height: image.height(), rgba: image.into_raw() }
    }

    pub(super) fn from_fn(width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Self {
        Self::from_image(RgbaImage::from_fn(width, height, |x, y| pixel(x, y).into()))
    }
}
