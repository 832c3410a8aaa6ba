//! What an image file says of itself before its pixels: its size, its rotation and its colours.

use std::io::{BufRead, Cursor, Read, Seek};
use std::path::Path;

use image::metadata::Orientation;
use image::{ImageDecoder, ImageFormat, ImageReader, Limits};

use super::jpeg;
use super::profile::{Profile, Samples, Unusable};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::on_demand::seldom_used;
use crate::base::wording::grouped;

/// The largest image file that is read.
pub(crate) const MAX_IMAGE_BYTES: u64 = 256_000_000;

/// The header of a PNG, JPEG, GIF, WebP or BMP file that is within a limit.
pub(crate) struct Header {
    pub(super) format: ImageFormat,
    /// Before any rotation.
    pub(super) stored_size: (u32, u32),
    pub(super) orientation: Orientation,
    pub(super) samples: Samples,
    embedded_profile: Result<Option<Vec<u8>>, Unusable>,
}

impl Header {
    /// Reads little more of `file` than its header. The format comes from the content, not the name.
    pub(crate) fn read(mut file: impl BufRead + Seek, name: &Path, max_pixels: u64) -> Result<Self> {
        seldom_used();
        let mut start = Vec::new();
        let mut read_more = |start: &mut Vec<u8>| {
            let wanted = (start.len() as u64).max(4_096).min(MAX_IMAGE_BYTES - start.len() as u64);
            file.by_ref().take(wanted).read_to_end(start).map_err(|cause| Error::reading(name, cause))
        };
        read_more(&mut start)?;
        let format =
            image::guess_format(&start).ok().filter(ImageFormat::reading_enabled).ok_or_else(|| {
                Error::new(format!("{} is not a PNG, JPEG, GIF, WebP or BMP image", name.display()))
                    .of_kind(ErrorKind::Malformed)
                    .with_hint("save it in one of those formats")
            })?;
        if format != ImageFormat::Jpeg {
            file.rewind().map_err(|cause| Error::reading(name, cause))?;
            return Self::of(decoder(file, format, name, max_pixels)?, format, name, max_pixels);
        }
        // The JPEG decoder would read all that it is given.
        while jpeg::channels(&start).is_none() && read_more(&mut start)? > 0 {}
        // It would also build the code tables for each thing that it is asked. Using the picture checks them.
        jpeg::hide_tables(&mut start);
        let mut header =
            Self::of(decoder(Cursor::new(&start), format, name, max_pixels)?, format, name, max_pixels)?;
        if jpeg::channels(&start) == Some(4) {
            header.samples = Samples::Cmyk;
        }
        Ok(header)
    }

    fn of(mut decoder: impl ImageDecoder, format: ImageFormat, name: &Path, max_pixels: u64) -> Result<Self> {
        let (width, height) = decoder.dimensions();
        let pixels = u64::from(width) * u64::from(height);
        if pixels > max_pixels {
            return Err(too_large(name, (width, height), &format!("{} pixels", grouped(max_pixels))));
        }
        if pixels == 0 {
            return Err(damaged(name, "it has no pixels"));
        }
        Ok(Self {
            format,
            stored_size: (width, height),
            orientation: decoder.orientation().unwrap_or(Orientation::NoTransforms),
            samples: if decoder.color_type().has_color() { Samples::Rgb } else { Samples::Grey },
            embedded_profile: decoder.icc_profile().map_err(|_| Unusable),
        })
    }

    /// The width and height once it is upright.
    pub(crate) fn size(&self) -> (u32, u32) {
        use Orientation::{Rotate90, Rotate90FlipH, Rotate270, Rotate270FlipH};
        let (width, height) = self.stored_size;
        let is_turned = matches!(self.orientation, Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH);
        if is_turned { (height, width) } else { (width, height) }
    }

    pub(crate) fn is_jpeg(&self) -> bool {
        self.format == ImageFormat::Jpeg
    }

    /// The way from its colours to sRGB, unless they are sRGB already.
    pub(super) fn profile(&self) -> Result<Option<Profile>, Unusable> {
        match &self.embedded_profile {
            Ok(Some(embedded)) => Profile::read(embedded, self.samples),
            Ok(None) => Ok(None),
            Err(Unusable) => Err(Unusable),
        }
    }

    /// Says so if the file has a profile which cannot be used. Its colours are then taken as sRGB.
    pub(crate) fn warning(&self, name: &Path) -> Option<Error> {
        self.profile().err()?;
        let message =
            format!("{} has a colour profile that cannot be used, so its colours may be off", name.display());
        Some(Error::new(message).of_kind(ErrorKind::Malformed).with_hint("save it again as sRGB"))
    }
}

pub(super) fn decoder<'a, R: BufRead + Seek + 'a>(
    file: R,
    format: ImageFormat,
    name: &Path,
    max_pixels: u64,
) -> Result<impl ImageDecoder + use<'a, R>> {
    let mut reader = ImageReader::with_format(file, format);
    let mut limits = Limits::default();
    limits.max_alloc = Some(max_pixels * 8 + (64 << 20));
    reader.limits(limits);
    reader.into_decoder().map_err(|cause| damaged(name, cause))
}

pub(crate) fn too_large(name: &Path, (width, height): (u32, u32), limit: &str) -> Error {
    Error::new(format!("{} is {width} x {height}, over the limit of {limit}", name.display()))
        .of_kind(ErrorKind::TooLarge)
        .with_hint("scale it down first")
}

pub(super) fn damaged(name: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(format!("{} is damaged or cut short: {}", name.display(), cause.to_string().trim()))
        .of_kind(ErrorKind::Malformed)
        .with_hint("save or download it again")
}
