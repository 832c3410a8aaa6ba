//! Images at the size that they are shown, scaled once for all the pages that show them so.

use std::sync::{Arc, Weak};

use crate::base::error::Result;
use crate::base::simd::Simd;
use crate::frame::{Image, ImageSource, Point, Transform};
use crate::picture::resample::{Pixels, is_opaque, resample};
use crate::raster::cache::{Cache, Cached};
use crate::raster::pixel::Pixel;

/// An enlargement to a longer side than this is not kept, but interpolated where it shows.
const LONGEST_ENLARGED: f32 = 2_600.0;

/// By an image's id and the size shown.
pub(super) struct ScaledImages(Cache<(u64, (u32, u32)), Scaled>);

pub(super) struct Scaled {
    /// Premultiplied.
    rgba: Vec<u8>,
    size: (u32, u32),
    is_opaque: bool,
    source: Weak<dyn ImageSource>,
}

/// An image on the page.
pub(super) enum PlacedImage {
    /// Its pixels are the page's.
    Aligned(Aligned),
    /// It is turned, mirrored or much enlarged, and this leads from its pixels to the page's.
    Transformed(Arc<Scaled>, Transform),
}

pub(super) struct Aligned {
    id: u64,
    scaled: Arc<Scaled>,
    left: i32,
    top: i32,
}

impl ScaledImages {
    pub(super) fn new() -> Self {
        Self(Cache::growing(12 << 20, 96 << 20))
    }

    /// `transform` leads from the unit square to pixels.
    ///
    /// An upright image is scaled to a whole number of pixels and centred on the grid, so that it is
    /// resampled only once and stays sharp. That moves no part of it by more than 3/4 of a pixel.
    pub(super) fn place(&self, image: &Image, transform: Transform, simd: Simd) -> Result<PlacedImage> {
        let own = image.shape();
        let (across, down) = transform.magnifications();
        let [width, height] = [across, down].map(|side| side.round().max(1.0));
        let [a, b, c, d, ..] = transform.0;
        let is_upright = a > 0.0 && d > 0.0 && b == 0.0 && c == 0.0;
        let shrinks = width <= own.width && height <= own.height;
        if is_upright && (shrinks || width.max(height).max(own.width) <= LONGEST_ENLARGED) {
            let scaled = self.scaled(image, (width as u32, height as u32), simd)?;
            let center = transform.apply(Point::new(0.5, 0.5));
            let left = (center.x - width / 2.0 + 0.5).floor() as i32;
            let top = (center.y - height / 2.0 + 0.5).floor() as i32;
            return Ok(PlacedImage::Aligned(Aligned { id: image.id(), scaled, left, top }));
        }
        // tiny-skia interpolates, but has no mipmaps.
        let [width, height] = [width.min(own.width), height.min(own.height)];
        let scaled = self.scaled(image, (width as u32, height as u32), simd)?;
        Ok(PlacedImage::Transformed(scaled, Transform::scale_xy(1.0 / width, 1.0 / height).then(transform)))
    }

    fn scaled(&self, image: &Image, size: (u32, u32), simd: Simd) -> Result<Arc<Scaled>> {
        self.0.get(&(image.id(), size), || {
            let bitmap = image.source().bitmap_for(size)?;
            let is_opaque = is_opaque(&bitmap.rgba);
            let rgba = if is_opaque && (bitmap.width, bitmap.height) == size {
                Arc::unwrap_or_clone(bitmap).rgba
            } else {
                resample(
                    simd,
                    Pixels { bytes: &bitmap.rgba, size: (bitmap.width, bitmap.height), has_alpha: true },
                    size,
                )
            };
            Ok(Scaled { rgba, size, is_opaque, source: Arc::downgrade(image.source()) })
        })
    }
}

impl Scaled {
    pub(super) fn pixmap(&self) -> Option<tiny_skia::PixmapRef<'_>> {
        tiny_skia::PixmapRef::from_bytes(&self.rgba, self.size.0, self.size.1)
    }
}

impl Cached for Scaled {
    fn bytes(&self) -> usize {
        self.rgba.len()
    }

    fn is_orphaned(&self) -> bool {
        self.source.strong_count() == 0
    }
}

impl Aligned {
    pub(super) fn is_opaque(&self) -> bool {
        self.scaled.is_opaque
    }

    /// What decides its pixels.
    pub(super) fn description(&self) -> [u32; 6] {
        let (width, height) = self.scaled.size;
        [(self.id >> 32) as u32, self.id as u32, width, height, self.left as u32, self.top as u32]
    }

    /// Fills `row` with the pixels of row `y`, from column `left` on. The image's edges repeat.
    pub(super) fn shade(&self, left: i32, y: i32, row: &mut [Pixel]) {
        let (width, height) = (i64::from(self.scaled.size.0), i64::from(self.scaled.size.1));
        let y = (i64::from(y) - i64::from(self.top)).clamp(0, height - 1);
        let own = &self.scaled.rgba.as_chunks::<4>().0[(y * width) as usize..][..width as usize];
        let start = i64::from(self.left) - i64::from(left);
        let [first, last] = [start, start + width].map(|column| column.clamp(0, row.len() as i64) as usize);
        row[..first].fill(Pixel::from_ne_bytes(own[0]));
        row[last..].fill(Pixel::from_ne_bytes(own[own.len() - 1]));
        let skipped = (-start).clamp(0, width) as usize;
        bytemuck::cast_slice_mut(&mut row[first..last]).copy_from_slice(&own[skipped..][..last - first]);
    }
}
