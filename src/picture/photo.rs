//! Telling a photo from flat art, and storing it as a JPEG.

use image::ColorType;
use image::codecs::jpeg::JpegEncoder;

use super::resample::is_opaque;
use crate::frame::{Bitmap, Jpeg};

const JPEG_QUALITY: u8 = 85;

/// The bitmap as a JPEG, if that suits it.
pub(super) fn as_jpeg(bitmap: &Bitmap) -> Option<Jpeg> {
    if !is_photo(&bitmap.rgba) {
        return None;
    }
    let Bitmap { width, height, .. } = *bitmap;
    let is_grey = bitmap.is_grey();
    let (channels, kind) = if is_grey { (1, ColorType::L8) } else { (3, ColorType::Rgb8) };
    let samples: Vec<u8> =
        bitmap.rgba.chunks_exact(4).flat_map(|pixel| &pixel[..channels]).copied().collect();
    let mut bytes = Vec::new();
    JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)
        .encode(&samples, width, height, kind.into())
        .ok()?;
    Some(Jpeg { width, height, is_grey, bytes })
}

/// The bytes of a file that a browser shows, and the ending of a name for them.
#[cfg(feature = "studio")]
pub(crate) fn as_file(picture: crate::frame::Embedded) -> crate::Result<(Vec<u8>, &'static str)> {
    use image::ImageEncoder;

    let bitmap = match picture {
        crate::frame::Embedded::Jpeg(jpeg) => return Ok((jpeg.bytes, "jpeg")),
        crate::frame::Embedded::Bitmap(bitmap) => bitmap,
    };
    let mut png = Vec::new();
    image::codecs::png::PngEncoder::new(&mut png)
        .write_image(&bitmap.rgba, bitmap.width, bitmap.height, image::ExtendedColorType::Rgba8)
        .map_err(crate::Error::other)?;
    Ok((png, "png"))
}

/// JPEG has no transparency, and it blurs the edges of flat art, in which most pixels equal their
/// neighbour and which packs well without loss.
fn is_photo(rgba: &[u8]) -> bool {
    let pixels = rgba.as_chunks::<4>().0;
    let repeats = pixels.windows(2).filter(|pair| pair[0] == pair[1]).count();
    pixels.len() > 64 * 64 && repeats * 10 < pixels.len() * 7 && is_opaque(rgba)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn jpeg(pixel: impl Fn(u8, u8) -> [u8; 4]) -> Option<Jpeg> {
        let rgba =
            (0..90).flat_map(|y| (0..90).map(move |x| (x, y))).flat_map(|(x, y)| pixel(x, y)).collect();
        as_jpeg(&Bitmap { width: 90, height: 90, rgba })
    }

    #[test]
    fn a_grey_photo_has_one_channel() {
        for (blue, kind) in [(0, ColorType::L8), (9, ColorType::Rgb8)] {
            let jpeg = jpeg(|x, y| [x + y, x + y, x + y + blue, 255]).unwrap();
            assert_eq!(
                (image::load_from_memory(&jpeg.bytes).unwrap().color(), jpeg.is_grey),
                (kind, blue == 0)
            );
        }
    }

    #[test]
    fn only_opaque_photos_become_jpeg() {
        assert!(jpeg(|x, y| [x, y, 0, 255]).is_some());
        assert!(jpeg(|x, y| [x, y, 0, 254]).is_none());
        assert!(jpeg(|x, _| [x / 30 * 100, 0, 0, 255]).is_none());
    }
}
