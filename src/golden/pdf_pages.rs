//! The pages of a PDF as images, drawn by hayro.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use hayro::hayro_interpret::{InterpreterSettings, InterpreterWarning};
use hayro::hayro_syntax::{LoadPdfError, Pdf};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::{PixmapSettings, RenderCache, RenderSettings};
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{ExtendedColorType, ImageEncoder};

use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::files::DISK;
use crate::raster::Dpi;

const MAX_BYTES: u64 = 500_000_000;
const MAX_PAGES: usize = 100_000;
/// A page is in memory all at once, on each thread.
const MAX_PIXELS: f32 = 100e6;
const MAX_SIDE: f32 = 60_000.0;

pub(super) struct Pages {
    pdf: Pdf,
    name: String,
    dpi: Dpi,
}

impl Pages {
    pub(super) fn open(path: &Path, dpi: Dpi) -> Result<Self> {
        let bytes = DISK.read(path, MAX_BYTES, "a PDF")?;
        let damaged = |what: &str| Error::new(what).with_hint("make it again").in_file(path);
        // hayro mends a file as best it can, and two that lack the same pages must not pass.
        if memchr::memmem::rfind(&bytes[bytes.len().saturating_sub(1_024)..], b"%%EOF").is_none() {
            return Err(damaged("it is not a PDF, or it is cut short"));
        }
        let pdf = Pdf::new(bytes).map_err(|cause| match cause {
            LoadPdfError::Decryption(_) => {
                Error::new("it needs a password").with_hint("save it without one").in_file(path)
            }
            LoadPdfError::Invalid => damaged("it is not a PDF, or it is damaged"),
        })?;
        match pdf.pages().len() {
            0 => Err(damaged("it has no pages")),
            1..=MAX_PAGES => Ok(Self { pdf, name: path.display().to_string(), dpi }),
            _ => Err(Error::too_large("it is over the limit of 100,000 pages")
                .with_hint("split it")
                .in_file(path)),
        }
    }

    pub(super) fn count(&self) -> usize {
        self.pdf.pages().len()
    }

    /// The page with this `index` on white paper, as a PNG.
    pub(super) fn png(&self, index: usize) -> Result<Vec<u8>> {
        let on_page = |error: Error| error.within(format_args!("{}: page {}", self.name, index + 1));
        let page = &self.pdf.pages()[index];
        let scale = self.dpi.get() as f32 / 72.0;
        let (width, height) = page.render_dimensions();
        let [width, height] = [width, height].map(|side| side * scale);
        if !(width * height <= MAX_PIXELS
            && [width, height].iter().all(|side| (1.0..=MAX_SIDE).contains(side)))
        {
            let error = Error::too_large(format!("it would be {width:.0} x {height:.0} pixels"));
            return Err(on_page(error.with_hint(message!("give another {dpi}", dpi))));
        }
        let left_out = Arc::new(OnceLock::new());
        let heard = left_out.clone();
        let interpreter = InterpreterSettings {
            warning_sink: Arc::new(move |warning| {
                heard.get_or_init(|| match warning {
                    InterpreterWarning::UnsupportedFont => "a font",
                    InterpreterWarning::ImageDecodeFailure => "a picture",
                    InterpreterWarning::UnresolvedAnnotationAppearance => "an annotation",
                    _ => "something",
                });
            }),
            ..Default::default()
        };
        let settings = RenderSettings { hinting: false, ..Default::default() };
        let paper = PixmapSettings { x_scale: scale, y_scale: scale, bg_color: WHITE };
        let pixels = hayro::render(page, &RenderCache::new(), &interpreter, &settings, &paper);
        if let Some(what) = left_out.get() {
            let error = Error::new(format!("{what} cannot be drawn, so a change in it would not be seen"));
            return Err(on_page(error.in_content().with_hint("compare images from another PDF viewer")));
        }
        let mut png = Vec::new();
        PngEncoder::new_with_quality(&mut png, CompressionType::Fast, FilterType::Up)
            .write_image(
                pixels.data_as_u8_slice(),
                pixels.width().into(),
                pixels.height().into(),
                ExtendedColorType::Rgba8,
            )
            .map_err(Error::other)?;
        Ok(png)
    }
}
