//! Scaling a decoded picture down to the size at which it prints.

use image::{DynamicImage, RgbaImage};

use super::resample::{Pixels, premultiply, resample, unpremultiply};
use crate::base::simd::Simd;

/// `size`, made smaller in the same shape if it does not fit `limit`.
pub(super) fn fitted(size: (u32, u32), limit: (u32, u32)) -> (u32, u32) {
    let [width, height, widest, highest] = [size.0, size.1, limit.0, limit.1].map(u64::from);
    let (most, own) = if widest * height <= highest * width { (widest, width) } else { (highest, height) };
    let scaled = |length: u64| ((length * most + own / 2) / own).clamp(1, length) as u32;
    (scaled(width), scaled(height))
}

pub(super) fn shrunk(image: DynamicImage, to: (u32, u32)) -> RgbaImage {
    let size = (image.width(), image.height());
    if size == to {
        return image.into_rgba8();
    }
    let has_alpha = image.color().has_alpha();
    let bytes = if has_alpha { image.into_rgba8().into_raw() } else { image.into_rgb8().into_raw() };
    let mut rgba = resample(Simd::active(), Pixels { bytes: &bytes, size, has_alpha }, to);
    if has_alpha {
        for pixel in rgba.as_chunks_mut().0 {
            *pixel = unpremultiply(*pixel);
        }
    }
    RgbaImage::from_raw(to.0, to.1, rgba).expect("there are four bytes for each pixel")
}

pub(super) fn on_white(image: &mut RgbaImage) {
    for pixel in image.pixels_mut() {
        let clear = !pixel[3];
        pixel.0 = premultiply(pixel.0).map(|level| level + clear);
    }
}

#[cfg(test)]
mod tests {
    use image::Rgba;

    use super::*;

    #[test]
    fn hidden_colours_leave_no_fringe() {
        let image =
            RgbaImage::from_fn(2, 2, |x, _| Rgba(if x == 0 { [255, 0, 0, 255] } else { [0, 255, 0, 0] }));
        let mut image = shrunk(image.into(), (1, 1));
        assert_eq!(image[(0, 0)].0, [255, 0, 0, 128]);
        on_white(&mut image);
        assert_eq!(image[(0, 0)].0, [255, 127, 127, 255]);
    }

    #[test]
    fn a_picture_keeps_its_shape_and_is_never_enlarged() {
        for (from, to) in [((400, 300), (100, 75)), ((20, 30), (20, 30)), ((1, 65_535), (1, 100))] {
            assert_eq!(fitted(from, (100, 100)), to);
        }
        assert_eq!(fitted((1_000, 640), (1_600, 320)), (500, 320));
    }
}
