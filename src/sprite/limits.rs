//! How large a sheet may be, and decoding one within that.

use std::path::Path;

use image::RgbaImage;

use crate::base::error::{Error, Result};
use crate::base::wording::grouped;
use crate::files::Files;
use crate::picture::decode::open_image;

/// The most columns, and the most rows, that a sheet may have.
pub(crate) const MAX_LINES: usize = 128;

/// The most pixels in a sheet or an atlas, and the most along one side.
pub(super) const MAX_PIXELS: u64 = 150_000_000;
const MAX_SIDE: u32 = 32_768;

/// Decodes a sheet or a card.
pub(crate) fn read(files: &dyn Files, path: &Path) -> Result<RgbaImage> {
    let image = open_image(files, path, MAX_PIXELS)?;
    check_size(image.width().into(), image.height().into()).map_err(|error| error.within(path.display()))?;
    Ok(image.into_rgba8())
}

pub(super) fn check_size(width: u64, height: u64) -> Result<()> {
    if width == 0 || height == 0 {
        return Err(Error::new("the picture has no pixels").with_hint("check its width and height"));
    }
    if width.max(height) > MAX_SIDE.into() || width * height > MAX_PIXELS {
        let side = grouped(MAX_SIDE.into());
        let all = grouped(MAX_PIXELS);
        let message =
            format!("{width} x {height} is over the limit of {side} pixels a side and {all} in all");
        return Err(Error::too_large(message).with_hint("use smaller cards, or fewer at a time"));
    }
    Ok(())
}
