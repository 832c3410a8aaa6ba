//! Decoding users' images: whole, upright, in known colours and within stated limits.

mod jpeg;
mod profile;
mod scan;
#[cfg(test)]
mod tests;

use std::borrow::Cow;
use std::io::Cursor;
use std::path::Path;

use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageDecoder, ImageFormat, ImageReader, Limits, RgbImage, RgbaImage};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::base::error::{Error, Result};
use crate::base::wording::grouped;
use crate::files::Files;
use profile::{Profile, Samples, Unusable};

/// The largest image file that is read.
pub(crate) const MAX_IMAGE_BYTES: u64 = 256_000_000;

/// An upright image, and the way from its colours to sRGB.
pub(crate) struct Decoded {
    image: DynamicImage,
    /// The black ink of a CMYK image, whose `image` then holds the other three.
    black: Option<DynamicImage>,
    /// `None` if they are sRGB, or are taken to be.
    profile: Option<Profile>,
    /// Says that the file has a profile which cannot be used.
    pub(crate) warning: Option<Error>,
}

impl Decoded {
    pub(crate) fn into_srgb(self) -> DynamicImage {
        self.into_srgb_after(DynamicImage::into_rgba8)
    }

    /// The image in sRGB. If it needs converting, `shrink` may first make that less work.
    pub(crate) fn into_srgb_after(self, shrink: impl Fn(DynamicImage) -> RgbaImage) -> DynamicImage {
        let Some(profile) = self.profile else { return self.image };
        let mut image = shrink(self.image);
        if let Some(black) = self.black.map(shrink) {
            for (pixel, black) in image.pixels_mut().zip(black.pixels()) {
                pixel[3] = black[0];
            }
        }
        profile.apply(&mut image);
        image.into()
    }
}

/// Reads an image file to print, in sRGB.
pub(crate) fn open_image(files: &dyn Files, path: &Path, max_pixels: u64) -> Result<DynamicImage> {
    Ok(decode_for_print(&files.read(path, MAX_IMAGE_BYTES, "an image")?, path, max_pixels)?.into_srgb())
}

/// The values stored in the PNG, JPEG, GIF, WebP or BMP file `name`, whatever it is called, after its
/// EXIF rotation. One of more than `max_pixels` is refused from its header.
pub(crate) fn decode_image(bytes: &[u8], name: &Path, max_pixels: u64) -> Result<DynamicImage> {
    Checked::new(bytes, name, max_pixels)?.pixels()
}

/// As [`decode_image`], with the colour profile that the file embeds.
pub(crate) fn decode_for_print(bytes: &[u8], name: &Path, max_pixels: u64) -> Result<Decoded> {
    let file = Checked::new(bytes, name, max_pixels)?;
    let mut decoder = decoder(&file.bytes, file.format, name, max_pixels)?;
    let samples = match decoder.color_type().has_color() {
        true if file.is_cmyk() => Samples::Cmyk,
        true => Samples::Rgb,
        false => Samples::Grey,
    };
    let profile = match decoder.icc_profile() {
        Ok(Some(embedded)) => Profile::read(&embedded, samples),
        Ok(None) => Ok(None),
        Err(_) => Err(Unusable),
    };
    drop(decoder);
    let warning = profile.is_err().then(|| {
        Error::new(format!(
            "{} has a colour profile that cannot be used, so its colours may be off",
            name.display()
        ))
        .with_hint("save it again as sRGB")
    });
    let profile = profile.unwrap_or(None);
    if profile.is_some() && samples == Samples::Cmyk {
        let [image, black] = file.inks()?;
        return Ok(Decoded { image, black: Some(black), profile, warning });
    }
    Ok(Decoded { image: file.pixels()?, black: None, profile, warning })
}

/// An image file that is within the limit and, if it is a JPEG, whole.
struct Checked<'a> {
    bytes: Cow<'a, [u8]>,
    name: &'a Path,
    format: ImageFormat,
    orientation: Orientation,
    max_pixels: u64,
}

impl<'a> Checked<'a> {
    fn new(bytes: &'a [u8], name: &'a Path, max_pixels: u64) -> Result<Self> {
        let format =
            image::guess_format(bytes).ok().filter(ImageFormat::reading_enabled).ok_or_else(|| {
                Error::new(format!("{} is not a PNG, JPEG, GIF, WebP or BMP image", name.display()))
                    .with_hint("save it in one of those formats")
            })?;
        let mut decoder = decoder(bytes, format, name, max_pixels)?;
        let (width, height) = decoder.dimensions();
        let pixels = u64::from(width) * u64::from(height);
        if pixels > max_pixels {
            let (name, limit) = (name.display(), grouped(max_pixels));
            return Err(Error::too_large(format!(
                "{name} is {width} x {height}, over the limit of {limit} pixels"
            ))
            .with_hint("scale it down first"));
        }
        if pixels == 0 {
            return Err(damaged(name, "it has no pixels"));
        }
        let bytes = match format {
            ImageFormat::Jpeg => jpeg::whole(bytes, width, height).map_err(|fault| damaged(name, fault))?,
            _ => bytes.into(),
        };
        let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
        Ok(Self { bytes, name, format, orientation, max_pixels })
    }

    fn pixels(&self) -> Result<DynamicImage> {
        let decoder = decoder(&self.bytes, self.format, self.name, self.max_pixels)?;
        let mut image = DynamicImage::from_decoder(decoder).map_err(|cause| damaged(self.name, cause))?;
        image.apply_orientation(self.orientation);
        Ok(image)
    }

    /// The `image` crate turns CMYK into RGB by a formula, so the inks come from its JPEG decoder.
    fn ink_decoder(&self) -> JpegDecoder<ZCursor<&[u8]>> {
        let options = DecoderOptions::default()
            .set_strict_mode(false)
            .set_max_width(usize::MAX)
            .set_max_height(usize::MAX)
            .jpeg_set_out_colorspace(ColorSpace::CMYK);
        JpegDecoder::new_with_options(ZCursor::new(&self.bytes), options)
    }

    fn is_cmyk(&self) -> bool {
        let mut decoder = self.ink_decoder();
        self.format == ImageFormat::Jpeg
            && decoder.decode_headers().is_ok()
            && matches!(decoder.input_colorspace(), Some(ColorSpace::CMYK | ColorSpace::YCCK))
    }

    /// The cyan, magenta and yellow of a CMYK JPEG, and its black.
    fn inks(&self) -> Result<[DynamicImage; 2]> {
        let mut decoder = self.ink_decoder();
        let samples = decoder.decode().map_err(|cause| damaged(self.name, cause))?;
        let (width, height) = decoder.dimensions().unwrap_or_default();
        let mut colored = RgbImage::new(width as u32, height as u32);
        let mut black = GrayImage::new(width as u32, height as u32);
        for ((three, one), stored) in
            colored.pixels_mut().zip(black.pixels_mut()).zip(samples.as_chunks::<4>().0)
        {
            // A JPEG stores 255 for no ink.
            [three[0], three[1], three[2], one[0]] = stored.map(|sample| 255 - sample);
        }
        let mut images = [DynamicImage::from(colored), black.into()];
        for image in &mut images {
            image.apply_orientation(self.orientation);
        }
        Ok(images)
    }
}

fn decoder<'a>(
    bytes: &'a [u8],
    format: ImageFormat,
    name: &Path,
    max_pixels: u64,
) -> Result<impl ImageDecoder + use<'a>> {
    let mut reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(max_pixels * 8 + (64 << 20));
    reader.limits(limits);
    reader.into_decoder().map_err(|cause| damaged(name, cause))
}

fn damaged(name: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("{} is damaged or cut short: {}", name.display(), cause.to_string().trim()))
        .with_hint("save or download it again")
}
