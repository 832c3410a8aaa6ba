//! An image read one row at a time, as RGBA whatever its colour type.
//!
//! An ordinary PNG is decoded as it is read, so it stays in cache and its size costs no memory.
//! Anything else is decoded whole first.

use std::io::Cursor;
use std::path::Path;

use image::codecs::gif::GifDecoder;
use image::codecs::webp::WebPDecoder;
use image::{AnimationDecoder, ImageFormat};
use png::{BitDepth, ColorType, DecodeOptions, Decoder, DecodingError, Transformations};

use crate::base::error::{Error, Result};
use crate::base::wording::grouped;
use crate::picture::decode::decode_image;

/// The most pixels in a PNG that is read by rows. A Tabloid sheet at 1,200 dpi has 269 million.
pub(super) const MAX_PIXELS: u64 = 300_000_000;
/// The most pixels in an image that is decoded whole.
const MAX_WHOLE_PIXELS: u64 = 50_000_000;
/// The longest side.
const MAX_SIDE: u32 = 1_000_000;

/// The bytes of an image file, and the name that errors give it.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a> {
    pub(crate) name: &'a Path,
    pub(crate) bytes: &'a [u8],
}

/// How the bytes of a row stand for pixels.
#[derive(PartialEq, Eq)]
enum Layout {
    Indexed(Box<[[u8; 4]; 256]>),
    /// Grey, grey and alpha, RGB or RGBA. Deep samples have two bytes, the high one first.
    Direct {
        channels: usize,
        deep: bool,
    },
}

enum Supply<'a> {
    Png(Box<png::Reader<Cursor<&'a [u8]>>>),
    Whole { samples: Vec<u8>, next: usize },
}

pub(super) struct Rows<'a> {
    name: &'a Path,
    pub(super) width: u32,
    pub(super) height: u32,
    layout: Layout,
    supply: Supply<'a>,
    row: Vec<u8>,
    above: Vec<u8>,
    started: bool,
}

impl<'a> Rows<'a> {
    pub(super) fn open(source: Source<'a>) -> Result<Self> {
        let format = image::guess_format(source.bytes).ok();
        if format == Some(ImageFormat::Png)
            && let Some(rows) = Self::streamed(source)?
        {
            return Ok(rows);
        }
        let image = decode_image(source.bytes, source.name, MAX_WHOLE_PIXELS)?;
        let bytes = Cursor::new(source.bytes);
        let moves = match format {
            Some(ImageFormat::Gif) => {
                GifDecoder::new(bytes).is_ok_and(|gif| gif.into_frames().nth(1).is_some())
            }
            Some(ImageFormat::WebP) => WebPDecoder::new(bytes).is_ok_and(|webp| webp.has_animation()),
            _ => false,
        };
        if moves {
            return Err(animated(source.name));
        }
        let size = (image.width(), image.height());
        let color = image.color();
        check_size(source.name, size)?;
        let deep = color.bytes_per_pixel() > color.channel_count();
        let mut samples = image.into_bytes();
        if deep {
            samples
                .as_chunks_mut()
                .0
                .iter_mut()
                .for_each(|pair| *pair = u16::from_ne_bytes(*pair).to_be_bytes());
        }
        let layout = Layout::Direct { channels: color.channel_count().into(), deep };
        Ok(Self::new(source.name, size, layout, Supply::Whole { samples, next: 0 }))
    }

    /// The rows of a PNG, unless it is interlaced or may be rotated.
    fn streamed(Source { name, bytes }: Source<'a>) -> Result<Option<Self>> {
        let failed = |cause| damaged(name, &cause);
        let mut options = DecodeOptions::default();
        options.set_ignore_text_chunk(true);
        options.set_ignore_iccp_chunk(true);
        // Skipping a damaged transparency chunk would change the pixels.
        options.set_skip_ancillary_crc_failures(false);
        let mut decoder = Decoder::new_with_options(Cursor::new(bytes), options);
        let header = decoder.read_header_info().map_err(failed)?;
        let size = header.size();
        check_size(name, size)?;
        let indexed = (header.color_type, header.bit_depth) == (ColorType::Indexed, BitDepth::Eight);
        decoder.set_transformations(if indexed {
            Transformations::IDENTITY
        } else {
            Transformations::EXPAND
        });
        let reader = decoder.read_info().map_err(failed)?;
        let info = reader.info();
        if info.animation_control.is_some() {
            return Err(animated(name));
        }
        if info.color_type == ColorType::Indexed
            && info.palette.as_ref().is_none_or(|palette| !palette.len().is_multiple_of(3))
        {
            return Err(damaged(name, &"its palette is missing or incomplete"));
        }
        if info.interlaced || info.exif_metadata.is_some() {
            return Ok(None);
        }
        let layout = if indexed {
            let colors = info.palette.as_deref().unwrap_or_default().as_chunks().0;
            let alphas = info.trns.as_deref().unwrap_or_default();
            Layout::Indexed(Box::new(std::array::from_fn(|index| {
                let [red, green, blue] = colors.get(index).copied().unwrap_or_default();
                [red, green, blue, alphas.get(index).copied().unwrap_or(255)]
            })))
        } else {
            let (color, depth) = reader.output_color_type();
            Layout::Direct { channels: color.samples(), deep: depth == BitDepth::Sixteen }
        };
        Ok(Some(Self::new(name, size, layout, Supply::Png(Box::new(reader)))))
    }

    fn new(name: &'a Path, (width, height): (u32, u32), layout: Layout, supply: Supply<'a>) -> Self {
        let pixel = match layout {
            Layout::Indexed(_) => 1,
            Layout::Direct { channels, deep } => channels << usize::from(deep),
        };
        let row = vec![0; width as usize * pixel];
        Self { name, width, height, layout, supply, above: row.clone(), row, started: false }
    }

    /// Whether a channel has 16 bits.
    pub(super) fn is_deep(&self) -> bool {
        matches!(self.layout, Layout::Direct { deep: true, .. })
    }

    /// Moves to the next row, and says whether it differs from the one above.
    pub(super) fn advance(&mut self) -> Result<bool> {
        std::mem::swap(&mut self.row, &mut self.above);
        match &mut self.supply {
            Supply::Png(reader) => {
                let read = reader.read_row(&mut self.row).map_err(|cause| damaged(self.name, &cause))?;
                read.ok_or_else(|| damaged(self.name, &"rows are missing"))?;
            }
            Supply::Whole { samples, next } => {
                let length = self.row.len();
                self.row.copy_from_slice(&samples[*next..][..length]);
                *next += length;
            }
        }
        Ok(!std::mem::replace(&mut self.started, true) || self.row != self.above)
    }

    /// Checks what follows the last row, where the checksum of the pixels lies.
    pub(super) fn finish(self) -> Result<()> {
        match self.supply {
            Supply::Png(mut reader) => {
                reader.finish().map_err(|cause: DecodingError| damaged(self.name, &cause))
            }
            Supply::Whole { .. } => Ok(()),
        }
    }

    /// Writes the row to the start of `out`. Deep samples keep their high byte.
    pub(super) fn rgba8(&self, out: &mut [[u8; 4]]) {
        fn expand<const N: usize>(row: &[u8], out: &mut [[u8; 4]], rgba: impl Fn([u8; N]) -> [u8; 4]) {
            for (out, &pixel) in out.iter_mut().zip(row.as_chunks().0) {
                *out = rgba(pixel);
            }
        }
        let row = &self.row;
        match &self.layout {
            Layout::Indexed(palette) => expand(row, out, |[index]| palette[usize::from(index)]),
            Layout::Direct { channels: 1, deep: false } => expand(row, out, |[y]| [y, y, y, 255]),
            Layout::Direct { channels: 2, deep: false } => expand(row, out, |[y, a]| [y, y, y, a]),
            Layout::Direct { channels: 3, deep: false } => expand(row, out, |[r, g, b]| [r, g, b, 255]),
            Layout::Direct { channels: _, deep: false } => expand(row, out, |pixel| pixel),
            Layout::Direct { channels: 1, deep: true } => expand(row, out, |[y, _]| [y, y, y, 255]),
            Layout::Direct { channels: 2, deep: true } => expand(row, out, |[y, _, a, _]| [y, y, y, a]),
            Layout::Direct { channels: 3, deep: true } => {
                expand(row, out, |[r, _, g, _, b, _]| [r, g, b, 255])
            }
            Layout::Direct { .. } => expand(row, out, |[r, _, g, _, b, _, a, _]| [r, g, b, a]),
        }
    }

    /// The pixel `x` at full depth, given the row as [`Self::rgba8`] wrote it.
    pub(super) fn rgba16(&self, x: usize, rgba8: &[[u8; 4]]) -> [u16; 4] {
        let Layout::Direct { channels, deep: true } = self.layout else {
            return rgba8[x].map(|level| u16::from(level) * 257);
        };
        let sample = |channel: usize| u16::from_be_bytes(self.row.as_chunks().0[x * channels + channel]);
        let alpha = if channels.is_multiple_of(2) { sample(channels - 1) } else { u16::MAX };
        let [red, green, blue] = if channels < 3 { [0; 3] } else { [0, 1, 2] }.map(sample);
        [red, green, blue, alpha]
    }
}

/// Fails unless the whole image can be read. Gives its width and height.
pub(super) fn validate(source: Source<'_>) -> Result<(u32, u32)> {
    let mut rows = Rows::open(source)?;
    let size = (rows.width, rows.height);
    (0..rows.height).try_for_each(|_| rows.advance().map(drop))?;
    rows.finish().map(|()| size)
}

fn check_size(name: &Path, (width, height): (u32, u32)) -> Result<()> {
    let limit = if u64::from(width) * u64::from(height) > MAX_PIXELS {
        format!("{} pixels", grouped(MAX_PIXELS))
    } else if width.max(height) > MAX_SIDE {
        format!("{} pixels a side", grouped(MAX_SIDE.into()))
    } else {
        return Ok(());
    };
    Err(Error::too_large(format!("{} is {width} x {height}, over the limit of {limit}", name.display()))
        .with_hint("render it smaller, or in parts"))
}

fn damaged(name: &Path, cause: &dyn std::fmt::Display) -> Error {
    Error::new(format!("{} is damaged or cut short: {}", name.display(), cause.to_string().trim()))
        .with_hint("make or check out the image again")
}

fn animated(name: &Path) -> Error {
    Error::new(format!("{} is animated, and only still images are compared", name.display()))
        .with_hint("save its frames as separate images")
}
