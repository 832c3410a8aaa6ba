//! Decoding users' images: whole, upright, in known colours and within stated limits.

mod bare_jpeg;
mod codes;
mod header;
mod jpeg;
mod lanes;
mod profile;
mod scan;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io::Cursor;
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, RgbImage, RgbaImage};
use rayon::prelude::*;
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::files::Files;
use crate::frame::Jpeg;
pub(crate) use header::{Header, MAX_IMAGE_BYTES, too_large};
use header::{damaged, decoder};
use profile::{Profile, Samples};

/// An upright image, and the way from its colours to sRGB.
pub(super) struct Decoded {
    image: DynamicImage,
    /// The black ink of a CMYK image, whose `image` then holds the other three.
    black: Option<DynamicImage>,
    /// `None` if they are sRGB, or are taken to be.
    profile: Option<Profile>,
}

impl Decoded {
    /// The image in sRGB, converted on all threads.
    fn into_srgb(mut self) -> DynamicImage {
        let Some(profile) = self.profile.take() else { return self.image };
        let mut image = self.into_srgb_after(DynamicImage::into_rgba8);
        image.par_chunks_mut(1 << 16).for_each(|pixels| profile.apply(pixels));
        image.into()
    }

    /// The image in sRGB, once `shrink` has made that less work. It stays on this thread, because
    /// back ends ask for pixels while other threads wait.
    pub(super) fn into_srgb_after(self, shrink: impl Fn(DynamicImage) -> RgbaImage) -> RgbaImage {
        let mut image = shrink(self.image);
        if let Some(black) = self.black.map(shrink) {
            for (pixel, black) in image.pixels_mut().zip(black.pixels()) {
                pixel[3] = black[0];
            }
        }
        if let Some(profile) = self.profile {
            profile.apply(&mut image);
        }
        image
    }
}

/// Reads an image file to print, in sRGB.
pub(crate) fn open_image(files: &dyn Files, path: &Path, max_pixels: u64) -> Result<DynamicImage> {
    let bytes = files.read(path, MAX_IMAGE_BYTES, "an image")?;
    Ok(Checked::new(&bytes, path, max_pixels)?.decode()?.into_srgb())
}

/// The values stored in the PNG, JPEG, GIF, WebP or BMP file `name`, whatever it is called, after its
/// EXIF rotation. One of more than `max_pixels` is refused from its header.
pub(crate) fn decode_image(bytes: &[u8], name: &Path, max_pixels: u64) -> Result<DynamicImage> {
    Checked::new(bytes, name, max_pixels)?.pixels()
}

/// An image file that is within the limit and, if it is a JPEG, whole.
pub(super) struct Checked<'a> {
    pub(super) header: Header,
    bytes: Cow<'a, [u8]>,
    name: &'a Path,
    max_pixels: u64,
}

impl<'a> Checked<'a> {
    pub(super) fn new(bytes: &'a [u8], name: &'a Path, max_pixels: u64) -> Result<Self> {
        let header = Header::read(Cursor::new(bytes), name, max_pixels)?;
        let (width, height) = header.stored_size;
        let bytes = match header.is_jpeg() {
            true => jpeg::whole(bytes, width, height).map_err(|fault| damaged(name, fault))?,
            false => bytes.into(),
        };
        Ok(Self { header, bytes, name, max_pixels })
    }

    /// Its pixels, with the colour profile that it embeds if that can be used.
    pub(super) fn decode(&self) -> Result<Decoded> {
        let profile = self.header.profile().unwrap_or(None);
        if profile.is_some() && self.header.samples == Samples::Cmyk {
            let [image, black] = self.inks()?;
            return Ok(Decoded { image, black: Some(black), profile });
        }
        Ok(Decoded { image: self.pixels()?, black: None, profile })
    }

    /// The file less its metadata, if it is a JPEG that is upright and in sRGB without that.
    pub(super) fn bare_jpeg(&self) -> Option<Jpeg> {
        let Header { stored_size: (width, height), orientation, samples, .. } = self.header;
        if !self.header.is_jpeg() || orientation != Orientation::NoTransforms {
            return None;
        }
        if matches!(self.header.profile(), Ok(Some(_))) {
            return None;
        }
        // Nothing else shows the code tables to a decoder before a viewer gets them.
        JpegDecoder::new_with_options(ZCursor::new(&self.bytes), jpeg_options()).decode_headers().ok()?;
        let bytes = bare_jpeg::without_metadata(&self.bytes)?;
        Some(Jpeg { width, height, is_grey: samples == Samples::Grey, bytes })
    }

    fn pixels(&self) -> Result<DynamicImage> {
        let mut image = if self.header.is_jpeg() {
            self.jpeg_pixels(Simd::active())?
        } else {
            let decoder = decoder(Cursor::new(&self.bytes), self.header.format, self.name, self.max_pixels)?;
            DynamicImage::from_decoder(decoder).map_err(|cause| damaged(self.name, cause))?
        };
        image.apply_orientation(self.header.orientation);
        Ok(image)
    }

    fn jpeg_pixels(&self, simd: Simd) -> Result<DynamicImage> {
        let (width, height) = self.header.stored_size;
        let image = if self.header.samples == Samples::Grey {
            GrayImage::from_raw(width, height, self.jpeg_samples(ColorSpace::Luma, simd)?)
                .map(DynamicImage::from)
        } else {
            RgbImage::from_raw(width, height, self.jpeg_samples(ColorSpace::RGB, simd)?)
                .map(DynamicImage::from)
        };
        image.ok_or_else(|| damaged(self.name, "it has too few pixels"))
    }

    /// The `image` crate's decoder of JPEGs, called directly: `image` can neither give a CMYK file's
    /// inks nor keep to `DAUBER_SIMD`.
    fn jpeg_samples(&self, space: ColorSpace, simd: Simd) -> Result<Vec<u8>> {
        let options = jpeg_options().set_use_unsafe(simd.level().is_some()).jpeg_set_out_colorspace(space);
        let mut decoder = JpegDecoder::new_with_options(ZCursor::new(&self.bytes), options);
        decoder.decode().map_err(|cause| damaged(self.name, cause))
    }

    /// The cyan, magenta and yellow of a CMYK JPEG, and its black.
    fn inks(&self) -> Result<[DynamicImage; 2]> {
        let samples = self.jpeg_samples(ColorSpace::CMYK, Simd::active())?;
        let (width, height) = self.header.stored_size;
        let mut colored = RgbImage::new(width, height);
        let mut black = GrayImage::new(width, height);
        for ((three, one), stored) in
            colored.pixels_mut().zip(black.pixels_mut()).zip(samples.as_chunks::<4>().0)
        {
            // A JPEG stores 255 for no ink.
            [three[0], three[1], three[2], one[0]] = stored.map(|sample| 255 - sample);
        }
        let mut images = [DynamicImage::from(colored), black.into()];
        for image in &mut images {
            image.apply_orientation(self.header.orientation);
        }
        Ok(images)
    }
}

fn jpeg_options() -> DecoderOptions {
    DecoderOptions::default().set_strict_mode(false).set_max_width(usize::MAX).set_max_height(usize::MAX)
}
