//! Photos and other raster images.

use std::path::Path;
use std::sync::Arc;

use crate::base::error::{Error, Result};
use crate::files::{DiskFiles, Files};
use crate::frame::{self as model, Bitmap, Size};
use crate::picture::{MAX_PIXELS, Picture};

/// A PNG, JPEG, GIF, WebP or BMP image, upright and in sRGB, or plain pixels.
///
/// A file is decoded only when a page that shows it is written. Make an image once and share it or
/// its clones: a PDF then holds it once, however many pages show it.
#[derive(Debug, Clone)]
pub struct Image {
    pub(super) handle: model::Image,
    warning: Option<Error>,
}

impl Image {
    /// Reads the header of a file on the disk. The rest is read when it is needed.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        Self::open_in(Arc::new(DiskFiles), path)
    }

    /// As [`Self::open`], for a file among `files`.
    pub fn open_in(files: Arc<dyn Files>, path: impl AsRef<Path>) -> Result<Self> {
        Picture::open(files, path.as_ref()).map(Self::new)
    }

    /// Takes the bytes of an image file.
    pub fn from_bytes(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Picture::from_bytes(bytes.into(), Path::new("the image"), MAX_PIXELS).map(Self::new)
    }

    /// Takes rows of red, green, blue and alpha, from the top, not premultiplied.
    pub fn from_rgba(width: u32, height: u32, rgba: Vec<u8>) -> Result<Self> {
        let sides = 1..=u32::from(u16::MAX);
        if !sides.contains(&width) || !sides.contains(&height) {
            return Err(Error::new(format!("an image cannot be {width} x {height} pixels"))
                .with_hint("keep each side from 1 to 65,535"));
        }
        let needed = 4 * u64::from(width) * u64::from(height);
        if rgba.len() as u64 != needed {
            return Err(Error::new(format!(
                "{width} x {height} pixels take {needed} bytes, not {}",
                rgba.len()
            ))
            .with_hint("give four bytes for each pixel"));
        }
        Ok(Self { handle: Bitmap { width, height, rgba }.into(), warning: None })
    }

    /// The width and height in pixels. [`Rect::fit`](super::Rect::fit) finds a box of that shape.
    pub fn size(&self) -> Size {
        self.handle.shape()
    }

    /// Says so if the file has a colour profile that cannot be used, and is taken for sRGB.
    pub fn warning(&self) -> Option<&Error> {
        self.warning.as_ref()
    }

    fn new(picture: Picture) -> Self {
        Self { warning: picture.warning().cloned(), handle: model::Image::new(picture) }
    }
}
