//! Decoding users' images, upright and within stated limits.

use std::io::Cursor;
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader, Limits};

use crate::error::{Error, Result};
use crate::input::read_file;
use crate::phrase::grouped;

/// The largest image file that is read.
pub(crate) const MAX_IMAGE_BYTES: u64 = 256_000_000;

/// Decodes a PNG, JPEG, GIF, WebP or BMP file, whatever its name, and applies its EXIF rotation.
/// One of more than `max_pixels` is refused from its header.
pub(crate) fn open_image(path: &Path, max_pixels: u64) -> Result<DynamicImage> {
    decode_image(&read_file(path, MAX_IMAGE_BYTES, "an image")?, path, max_pixels)
}

/// As [`open_image`], for the bytes of the file `name`.
pub(crate) fn decode_image(bytes: &[u8], name: &Path, max_pixels: u64) -> Result<DynamicImage> {
    let format = image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).ok_or_else(|| {
        Error::new(format!("{} is not a PNG, JPEG, GIF, WebP or BMP image", name.display()))
            .with_hint("save it in one of those formats")
    })?;
    let damaged = |cause: &dyn std::fmt::Display| {
        Error::new(format!("{} is damaged or cut short: {}", name.display(), cause.to_string().trim()))
            .with_hint("save or download it again")
    };
    let failed = |cause: ImageError| damaged(&cause);
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(max_pixels * 8 + (64 << 20));
    reader.limits(limits);
    let mut decoder = reader.into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    let pixels = u64::from(width) * u64::from(height);
    if pixels > max_pixels {
        let (name, limit) = (name.display(), grouped(max_pixels));
        return Err(Error::new(format!("{name} is {width} x {height}, over the limit of {limit} pixels"))
            .with_hint("scale it down first"));
    }
    if pixels == 0 {
        return Err(damaged(&"it has no pixels"));
    }
    if format == ImageFormat::Jpeg && !jpeg_is_whole(bytes) {
        return Err(damaged(&"the picture stops before its end"));
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    image.apply_orientation(orientation);
    Ok(image)
}

/// Whether a JPEG reaches its end marker. The decoder fills a truncated one with grey instead.
fn jpeg_is_whole(mut bytes: &[u8]) -> bool {
    while let Some(start) = bytes.iter().position(|&byte| byte == 0xFF) {
        let skipped = match bytes[start + 1..] {
            [0xD9, ..] => return true,
            // Padding, escaped data and markers with no segment.
            [0x00 | 0x01 | 0xD0..=0xD8 | 0xFF, ..] => 1,
            // A segment is skipped whole, as it may hold a thumbnail with an end marker of its own.
            [_, high, low, ..] => 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => return false,
        };
        bytes = bytes.get(start + skipped..).unwrap_or_default();
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;

    fn encoded(format: ImageFormat) -> Vec<u8> {
        let image = image::RgbImage::from_fn(64, 48, |x, y| image::Rgb([(x * 4) as u8, (y * x) as u8, 7]));
        let mut bytes = Cursor::new(Vec::new());
        image.write_to(&mut bytes, format).unwrap();
        bytes.into_inner()
    }

    #[test]
    fn every_format_opens_whole_and_is_refused_when_cut_short_or_too_large() {
        use ImageFormat::*;
        for format in [Png, Jpeg, Gif, WebP, Bmp] {
            let (bytes, name) = (encoded(format), Path::new("a"));
            assert_eq!(decode_image(&bytes, name, 64 * 48).unwrap().width(), 64);
            let cut = decode_image(&bytes[..bytes.len() * 3 / 4], name, 64 * 48).unwrap_err();
            assert!(cut.message().contains("cut short"), "{format:?}: {cut}");
            assert!(decode_image(&bytes, name, 3_000).unwrap_err().message().contains("limit of 3,000"));
        }
    }
}
