//! Raster images, as handles that are read and decoded only when a back end needs them.

use std::fmt::Debug;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::color::Color;
use super::geometry::Size;
use crate::base::error::Result;

/// Pixels in sRGB.
#[derive(Debug, Clone)]
pub(crate) struct Bitmap {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// Rows of red, green, blue and alpha, not premultiplied.
    pub(crate) rgba: Vec<u8>,
}

/// An upright JPEG in sRGB, with no metadata.
#[derive(Debug, Clone)]
pub(crate) struct Jpeg {
    pub(crate) width: u32,
    pub(crate) height: u32,
    /// Whether it has one channel rather than three.
    pub(crate) is_grey: bool,
    pub(crate) bytes: Vec<u8>,
}

/// An image in the form that suits a PDF.
#[derive(Clone)]
pub(crate) enum Embedded {
    Jpeg(Jpeg),
    Bitmap(Arc<Bitmap>),
}

/// Where an image's pixels come from. Each method gives the same result every time.
pub(crate) trait ImageSource: Debug + Send + Sync {
    /// The width and height in pixels, both above zero, known without decoding.
    fn size(&self) -> (u32, u32);

    fn bitmap(&self) -> Result<Arc<Bitmap>>;

    /// Pixels for showing at `size`. A source that can save work by scaling them down to it does so.
    fn bitmap_for(&self, _size: (u32, u32)) -> Result<Arc<Bitmap>> {
        self.bitmap()
    }

    fn for_pdf(&self) -> Result<Embedded> {
        self.bitmap().map(Embedded::Bitmap)
    }

    /// What a message calls it, if it is a user's picture.
    fn name(&self) -> Option<&Path> {
        None
    }

    /// Whether the source holds only a file's name, so that keeping it costs next to nothing.
    fn is_in_a_file(&self) -> bool {
        false
    }
}

/// A cheap handle to an image. Back ends do their work once for all the clones of one handle.
#[derive(Debug, Clone)]
pub(crate) struct Image {
    id: u64,
    source: Arc<dyn ImageSource>,
}

impl Image {
    pub(crate) fn new(source: impl ImageSource + 'static) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self { id: MADE.fetch_add(1, Ordering::Relaxed), source: Arc::new(source) }
    }

    /// A key for caches. It depends on the order in which threads ran, so it must not reach a file.
    pub(crate) fn id(&self) -> u64 {
        self.id
    }

    pub(crate) fn source(&self) -> &Arc<dyn ImageSource> {
        &self.source
    }

    /// The width and height, with a point for each pixel.
    pub(crate) fn shape(&self) -> Size {
        let (width, height) = self.source.size();
        Size::new(width as f32, height as f32)
    }

    pub(super) fn to_grey(&self) -> Self {
        Self::new(Grey(self.source.clone()))
    }
}

impl From<Bitmap> for Image {
    fn from(bitmap: Bitmap) -> Self {
        Self::new(Arc::new(bitmap))
    }
}

impl ImageSource for Arc<Bitmap> {
    fn size(&self) -> (u32, u32) {
        (self.width, self.height)
    }

    fn bitmap(&self) -> Result<Arc<Bitmap>> {
        Ok(self.clone())
    }
}

impl Bitmap {
    pub(crate) fn is_grey(&self) -> bool {
        self.rgba.as_chunks().0.iter().all(|&[red, green, blue, _]| red == green && green == blue)
    }
}

/// Another image, with each colour turned into its grey.
#[derive(Debug)]
struct Grey(Arc<dyn ImageSource>);

impl ImageSource for Grey {
    fn size(&self) -> (u32, u32) {
        self.0.size()
    }

    fn bitmap(&self) -> Result<Arc<Bitmap>> {
        let mut bitmap = Arc::unwrap_or_clone(self.0.bitmap()?);
        for [red, green, blue, _] in bitmap.rgba.as_chunks_mut().0 {
            [*red, *green, *blue] = Color::rgb(*red, *green, *blue).to_grey().channels();
        }
        Ok(Arc::new(bitmap))
    }

    fn name(&self) -> Option<&Path> {
        self.0.name()
    }

    fn is_in_a_file(&self) -> bool {
        self.0.is_in_a_file()
    }
}
