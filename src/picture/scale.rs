//! Scaling a picture down to print size, and choosing how a PDF stores it.

use image::codecs::jpeg::JpegEncoder;
use image::{ColorType, DynamicImage, RgbaImage};

use std::sync::Arc;

use crate::base::error::Result;
use crate::frame::{Bitmap, Embedded, ImageSource, Jpeg};

/// Decoded pixels, and the same as a JPEG if that suits them.
#[derive(Debug)]
pub(crate) struct Picture {
    bitmap: Arc<Bitmap>,
    jpeg: Option<Vec<u8>>,
}

impl ImageSource for Picture {
    fn size(&self) -> (u32, u32) {
        self.bitmap.size()
    }

    fn bitmap(&self) -> Result<Arc<Bitmap>> {
        Ok(self.bitmap.clone())
    }

    fn for_pdf(&self) -> Result<Embedded> {
        let (width, height) = self.size();
        Ok(match self.jpeg.clone() {
            Some(bytes) => Embedded::Jpeg(Jpeg { width, height, is_grey: self.bitmap.is_grey(), bytes }),
            None => Embedded::Bitmap(self.bitmap.clone()),
        })
    }
}

/// Keeps the sums of a column of pixels within 32 bits.
pub(crate) const MAX_SIDE: u32 = 65_535;
const JPEG_QUALITY: u8 = 85;

/// The pixels of `image` alone, no longer than `side` either way.
pub(crate) fn for_print(image: DynamicImage, side: u32) -> Picture {
    let image = shrunk(image, side);
    let (width, height) = image.dimensions();
    let picture = Bitmap { width, height, rgba: image.into_raw() };
    Picture { jpeg: is_photo(&picture.rgba).then(|| to_jpeg(&picture)).flatten(), bitmap: Arc::new(picture) }
}

/// `image` no longer than `side` either way.
pub(crate) fn shrunk(image: DynamicImage, side: u32) -> RgbaImage {
    let from = (image.width(), image.height());
    let longest = u64::from(from.0.max(from.1));
    let scaled =
        |length: u32| ((u64::from(length) * u64::from(side) + longest / 2) / longest).clamp(1, length.into());
    let (width, height) = (scaled(from.0) as u32, scaled(from.1) as u32);
    let rgba = if image.color().has_alpha() {
        average::<4>(&image.into_rgba8(), from, (width, height))
    } else {
        average::<3>(&image.into_rgb8(), from, (width, height))
    };
    RgbaImage::from_raw(width, height, rgba).expect("there is a mean for each pixel")
}

fn to_jpeg(picture: &Bitmap) -> Option<Vec<u8>> {
    let (channels, kind) = if picture.is_grey() { (1, ColorType::L8) } else { (3, ColorType::Rgb8) };
    let samples: Vec<u8> =
        picture.rgba.chunks_exact(4).flat_map(|pixel| &pixel[..channels]).copied().collect();
    let mut jpeg = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY);
    encoder.encode(&samples, picture.width, picture.height, kind.into()).ok().map(|()| jpeg)
}

/// Whether JPEG suits the picture. It has no transparency, and it blurs the edges of flat art, in
/// which most pixels equal their neighbour and which packs well without loss.
fn is_photo(rgba: &[u8]) -> bool {
    let pixels = rgba.as_chunks::<4>().0;
    let repeats = pixels.windows(2).filter(|pair| pair[0] == pair[1]).count();
    pixels.len() > 64 * 64 && repeats * 10 < pixels.len() * 7 && pixels.iter().all(|pixel| pixel[3] == 255)
}

/// The old pixels under new pixel `index`, each with the length that they share. The lengths add
/// up to `from`.
fn shares(index: u32, from: u32, to: u32) -> impl Iterator<Item = (usize, u32)> {
    let (start, end) = (index * from, (index + 1) * from);
    (start / to..end.div_ceil(to))
        .map(move |old| (old as usize, end.min((old + 1) * to) - start.max(old * to)))
}

/// Makes each new pixel the mean of the area that it covers, in integers, so that every machine
/// agrees. Colours are weighted by their alpha: what hides under transparency leaves no fringe.
fn average<const CHANNELS: usize>(pixels: &[u8], from: (u32, u32), to: (u32, u32)) -> Vec<u8> {
    let stride = from.0 as usize * CHANNELS;
    let area = u64::from(from.0) * u64::from(from.1);
    let mut rgba = Vec::with_capacity(to.0 as usize * to.1 as usize * 4);
    let mut sums = vec![0u32; stride];
    for y in 0..to.1 {
        sums.fill(0);
        for (row, share) in shares(y, from.1, to.1) {
            let row = &pixels[row * stride..][..stride];
            if CHANNELS == 3 {
                sums.iter_mut().zip(row).for_each(|(sum, &value)| *sum += u32::from(value) * share);
                continue;
            }
            for (sum, pixel) in sums.chunks_exact_mut(4).zip(row.chunks_exact(4)) {
                let weight = u32::from(pixel[3]) * share;
                (0..3).for_each(|channel| sum[channel] += u32::from(pixel[channel]) * weight);
                sum[3] += weight;
            }
        }
        for x in 0..to.0 {
            let mut total = [0u64; 4];
            for (column, share) in shares(x, from.0, to.0) {
                let sum = &sums[column * CHANNELS..][..CHANNELS];
                total
                    .iter_mut()
                    .zip(sum)
                    .for_each(|(total, &sum)| *total += u64::from(sum) * u64::from(share));
            }
            let mean =
                |total: u64, weight: u64| (total + weight / 2).checked_div(weight).unwrap_or(255) as u8;
            let (weight, alpha) = if CHANNELS == 3 { (area, 255) } else { (total[3], mean(total[3], area)) };
            rgba.extend([mean(total[0], weight), mean(total[1], weight), mean(total[2], weight), alpha]);
        }
    }
    rgba
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage, Rgba};

    use super::*;

    #[test]
    fn a_new_pixel_is_the_mean_of_the_area_that_it_covers() {
        let image = RgbImage::from_fn(3, 1, |x, _| Rgb([[0, 90, 240][x as usize]; 3]));
        assert_eq!(for_print(image.into(), 2).bitmap.rgba, [30, 30, 30, 255, 190, 190, 190, 255]);
    }

    #[test]
    fn the_opaque_path_agrees_with_the_general_one() {
        let image = DynamicImage::from(RgbImage::from_fn(101, 67, |x, y| {
            Rgb([(x * y) as u8, (x * 7) as u8, y as u8])
        }));
        assert_eq!(for_print(image.to_rgba8().into(), 23).bitmap.rgba, for_print(image, 23).bitmap.rgba);
    }

    #[test]
    fn hidden_colours_leave_no_fringe() {
        let image =
            RgbaImage::from_fn(2, 2, |x, _| Rgba(if x == 0 { [200, 0, 0, 255] } else { [0, 255, 0, 0] }));
        assert_eq!(for_print(image.into(), 1).bitmap.rgba, [200, 0, 0, 128]);
    }

    #[test]
    fn a_picture_keeps_its_shape_and_is_never_enlarged() {
        for (from, to) in [((400, 300), (100, 75)), ((20, 30), (20, 30)), ((1, MAX_SIDE), (1, 100))] {
            let picture = for_print(RgbaImage::from_pixel(from.0, from.1, Rgba([255; 4])).into(), 100).bitmap;
            assert_eq!((picture.width, picture.height), to);
            assert!(picture.rgba.iter().all(|&value| value == 255));
        }
    }

    #[test]
    fn a_grey_photo_has_one_channel() {
        for (blue, kind) in [(0, ColorType::L8), (9, ColorType::Rgb8)] {
            let image =
                RgbImage::from_fn(90, 90, |x, y| Rgb([x + y, x + y, x + y + blue].map(|level| level as u8)));
            assert_eq!(
                image::load_from_memory(&for_print(image.into(), 90).jpeg.unwrap()).unwrap().color(),
                kind
            );
        }
    }

    #[test]
    fn only_opaque_photos_become_jpeg() {
        let is_jpeg = |pixel: fn(u32, u32) -> [u8; 4]| {
            for_print(RgbaImage::from_fn(90, 90, |x, y| Rgba(pixel(x, y))).into(), 90).jpeg.is_some()
        };
        assert!(is_jpeg(|x, y| [x as u8, y as u8, 0, 255]));
        assert!(!is_jpeg(|x, y| [x as u8, y as u8, 0, 254]));
        assert!(!is_jpeg(|x, _| [(x / 30) as u8 * 100, 0, 0, 255]));
    }
}
