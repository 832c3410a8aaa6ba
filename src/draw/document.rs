//! A document whose pages are a closure, and the files that can be made of it.

use std::fmt;
use std::io::Write;
use std::path::Path;

use super::check;
use super::export::Export;
use super::page::{Page, Stamps};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::{counted, grouped};
use crate::files::output::Outputs;
use crate::frame::{self as model, Rect, Size};
use crate::raster::{Background, Dpi};

/// Keeps a PDF under the 8 million objects that viewers must accept.
const MOST_PAGES: u64 = 2_000_000;

/// Pages that are drawn on demand, and counted from 0.
///
/// The work is shared between the threads of the current rayon pool, and the bytes are the same for
/// any number of them. Each method that writes returns the number of bytes.
pub struct Document<'a> {
    model: model::Document<'a>,
    background: Background,
    progress: Box<dyn Fn(u64) + Send + Sync + 'a>,
}

impl<'a> Document<'a> {
    /// A document of `count` pages of `size`, which `draw` fills from their index.
    ///
    /// `draw` is called from any thread, in any order and perhaps twice for a page, so it must draw
    /// the same for the same index. [`Error::other`] turns a failure of its own into an error.
    pub fn new(
        size: Size,
        count: u64,
        stamps: Stamps,
        draw: impl Fn(u64, &mut Page) -> Result<()> + Send + Sync + 'a,
    ) -> Result<Self> {
        Self::wording(size, count, stamps, draw, |error, index| {
            error.within(format_args!("the page with index {index}"))
        })
    }

    /// As [`Self::new`], where the errors of `draw` say well enough what they concern.
    #[cfg(feature = "studio")]
    pub(crate) fn with_own_errors(
        size: Size,
        count: u64,
        stamps: Stamps,
        draw: impl Fn(u64, &mut Page) -> Result<()> + Send + Sync + 'a,
    ) -> Result<Self> {
        Self::wording(size, count, stamps, draw, |error, _| error)
    }

    fn wording(
        size: Size,
        count: u64,
        stamps: Stamps,
        draw: impl Fn(u64, &mut Page) -> Result<()> + Send + Sync + 'a,
        placed: fn(Error, u64) -> Error,
    ) -> Result<Self> {
        check::page_size(size)?;
        if count == 0 {
            return Err(Error::new("a document has no pages").with_hint("give it at least one"));
        }
        if count > MOST_PAGES {
            let [count, limit] = [count, MOST_PAGES].map(grouped);
            return Err(Error::new(format!("{count} pages are over the limit of {limit}"))
                .of_kind(ErrorKind::TooLarge)
                .with_hint("split them between several documents"));
        }
        let Stamps { shared, lookup } = stamps;
        let model = model::Document::new(size, count, shared, move |index, page| {
            Page::fill(page, &lookup, |page| draw(index, page)).map_err(|error| placed(error, index))
        });
        Ok(Self { model, background: Background::White, progress: Box::new(|_| {}) })
    }

    /// Sets the title that a PDF viewer shows.
    #[must_use]
    pub fn title(mut self, title: impl Into<String>) -> Self {
        self.model.title = title.into();
        self
    }

    /// Makes a PDF give all colours as press inks, by a plain conversion that assumes no profile.
    #[must_use]
    pub fn cmyk(mut self, cmyk: bool) -> Self {
        self.model.inks.cmyk = cmyk;
        self
    }

    /// Makes a PDF one for a `press`, which must be able to separate colours if they are to be inks.
    #[cfg(feature = "studio")]
    pub(crate) fn press(mut self, press: Option<std::sync::Arc<model::Press>>) -> Self {
        self.model.inks.press = press;
        self
    }

    /// Leaves PNGs clear where nothing is drawn. By default they are white.
    #[must_use]
    pub fn transparent(self, transparent: bool) -> Self {
        Self { background: if transparent { Background::Transparent } else { Background::White }, ..self }
    }

    /// Tells a print shop where pages of the document's size are cut, and how far ink runs past that.
    pub fn trim(mut self, area: Rect, bleed: f32) -> Result<Self> {
        check::rect("the trim box", area.inset(-bleed))?;
        let page = Rect::at(model::Point::ZERO, self.model.size);
        let within =
            |area: Rect| area.intersection(page).filter(|area| area.width > 0.0 && area.height > 0.0);
        self.model.trim_box = within(area);
        self.model.bleed_box = within(area.inset(-bleed));
        if self.model.trim_box.is_none() || bleed < 0.0 {
            return Err(Error::new("the trim box is off the page or empty, or the bleed is negative")
                .with_hint("give a box in the coordinates of the page"));
        }
        Ok(self)
    }

    /// Calls `progress`, from any thread, with the number of pages that have just been written.
    #[must_use]
    pub fn on_progress(self, progress: impl Fn(u64) + Send + Sync + 'a) -> Self {
        Self { progress: Box::new(progress), ..self }
    }

    /// The number of pages.
    pub fn page_count(&self) -> u64 {
        self.model.page_count
    }

    /// The size of each page that does not set its own.
    pub fn size(&self) -> Size {
        self.model.size
    }

    /// Streams a PDF to `out`.
    pub fn write_pdf(&self, mut out: impl Write + Send) -> Result<u64> {
        self.export().write_pdf(&mut out)
    }

    /// Writes a PDF file that appears whole or not at all.
    pub fn save_pdf(&self, path: impl AsRef<Path>) -> Result<u64> {
        committed(|outputs| self.export().add_pdf(outputs, path.as_ref()))
    }

    /// Writes one page to `out` as a PNG.
    pub fn write_png(&self, index: u64, dpi: Dpi, mut out: impl Write) -> Result<u64> {
        self.check_index(index)?;
        self.export().write_png(index, dpi, &mut out)
    }

    /// Writes one page as a PNG file that appears whole or not at all.
    pub fn save_png(&self, index: u64, dpi: Dpi, path: impl AsRef<Path>) -> Result<u64> {
        self.check_index(index)?;
        committed(|outputs| self.export().add_png(index, dpi, outputs, path.as_ref()))
    }

    /// Writes every page into `folder`, as `page-0001.png` and so on, all of them or none. It is much
    /// faster than one page at a time, which shares no work between them.
    pub fn save_pngs(&self, dpi: Dpi, folder: impl AsRef<Path>) -> Result<u64> {
        let digits = self.page_count().to_string().len().max(4);
        let name = |index: u64| format!("page-{:0digits$}.png", index + 1);
        committed(|outputs| self.export().add_folder_of_pngs(dpi, outputs, folder.as_ref(), name))
    }

    /// As [`Self::save_pngs`], but hands each page's index and PNG to `take`, from any thread and in
    /// any order.
    pub fn for_each_png(&self, dpi: Dpi, take: impl Fn(u64, &[u8]) -> Result<()> + Sync) -> Result<u64> {
        self.export().for_each_png(dpi, take)
    }

    pub(crate) fn export(&self) -> Export<'_> {
        Export::new(&self.model).background(self.background).on_progress(&*self.progress)
    }

    fn check_index(&self, index: u64) -> Result<()> {
        if index < self.page_count() {
            return Ok(());
        }
        Err(Error::new(format!(
            "no page has index {index}: the document has {}",
            counted(self.page_count(), "page")
        ))
        .with_hint("indices count from 0"))
    }
}

fn committed(add: impl FnOnce(&Outputs) -> Result<u64>) -> Result<u64> {
    let outputs = Outputs::default();
    let bytes = add(&outputs)?;
    outputs.commit()?;
    Ok(bytes)
}

impl fmt::Debug for Document<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document")
            .field("size", &self.size())
            .field("pages", &self.page_count())
            .finish_non_exhaustive()
    }
}
