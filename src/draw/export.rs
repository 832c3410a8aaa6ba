//! The one way from a document to files. Every product and the public API write through it.

use std::io::{self, Write};
use std::path::Path;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::base::error::{Error, Result};
use crate::base::workers;
use crate::files::output::{Outputs, shown};
use crate::frame::Document;
use crate::pdf;
use crate::raster::{Background, Dpi, Renderer, Scratch};

/// A document, ready to write. Each method returns the number of bytes that it wrote.
#[derive(Clone, Copy)]
pub(crate) struct Export<'a> {
    document: &'a Document<'a>,
    background: Background,
    progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Export<'a> {
    pub(crate) fn new(document: &'a Document) -> Self {
        Self { document, background: Background::White, progress: &|_| {} }
    }

    pub(crate) fn background(self, background: Background) -> Self {
        Self { background, ..self }
    }

    /// `progress` hears how many more pages have been written.
    pub(crate) fn on_progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    pub(crate) fn write_pdf(self, out: &mut (dyn Write + Send)) -> Result<u64> {
        pdf::write(self.document, out, Path::new("the PDF"), self.progress)
    }

    pub(crate) fn add_pdf(self, outputs: &Outputs, path: &Path) -> Result<u64> {
        outputs.write_with(path, |file| pdf::write(self.document, file, shown(path), self.progress))
    }

    /// Page `index` as the bytes of a PNG.
    pub(crate) fn png(self, index: u64, dpi: Dpi) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write_png(index, dpi, &mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn write_png(self, index: u64, dpi: Dpi, out: &mut dyn Write) -> Result<u64> {
        self.one_png(index, dpi, |png| {
            png.write(out).map_err(|cause| Error::writing(Path::new("the image"), cause))
        })
    }

    pub(crate) fn add_png(self, index: u64, dpi: Dpi, outputs: &Outputs, path: &Path) -> Result<u64> {
        self.one_png(index, dpi, |png| outputs.write(path, |file| png.write(file)))
    }

    /// Adds a PDF, or the first page as a PNG, as the name of `path` asks.
    #[cfg(feature = "studio")]
    pub(crate) fn add_as_named(self, dpi: Dpi, outputs: &Outputs, path: &Path) -> Result<u64> {
        match Format::of(path)? {
            Format::Pdf => self.add_pdf(outputs, path),
            Format::Png => self.add_png(0, dpi, outputs, path),
        }
    }

    /// Adds each page as a PNG, at the path that its index gives.
    #[cfg(feature = "studio")]
    pub(crate) fn add_pngs(
        self,
        dpi: Dpi,
        outputs: &Outputs,
        path: impl Fn(u64) -> std::path::PathBuf + Sync,
    ) -> Result<u64> {
        self.all_pngs(dpi, |index, png| outputs.write(&path(index), |file| png.write(file)))
    }

    /// Adds a folder with each page as a PNG, under the name that its index gives.
    pub(crate) fn add_folder_of_pngs(
        self,
        dpi: Dpi,
        outputs: &Outputs,
        folder: &Path,
        name: impl Fn(u64) -> String + Sync,
    ) -> Result<u64> {
        let folder = outputs.folder(folder)?;
        self.all_pngs(dpi, |index, png| folder.write(&name(index), |file| png.write(file)))
    }

    pub(crate) fn for_each_png(
        self,
        dpi: Dpi,
        take: impl Fn(u64, &[u8]) -> Result<()> + Sync,
    ) -> Result<u64> {
        self.all_pngs(dpi, |index, png| {
            let mut bytes = Vec::new();
            let count =
                png.write(&mut bytes).map_err(|cause| Error::writing(Path::new("the image"), cause))?;
            take(index, &bytes).map(|()| count)
        })
    }

    fn one_png(self, index: u64, dpi: Dpi, write: impl FnOnce(Png) -> Result<u64>) -> Result<u64> {
        let renderer = Renderer::new(self.document, dpi, self.background)?;
        let mut scratch = Scratch::default();
        renderer.load(index, &mut scratch)?;
        write(Png { renderer: &renderer, scratch: &mut scratch }).inspect(|_| (self.progress)(1))
    }

    fn all_pngs(self, dpi: Dpi, write: impl Fn(u64, Png) -> Result<u64> + Sync) -> Result<u64> {
        let renderer = Renderer::new(self.document, dpi, self.background)?;
        let bytes = AtomicU64::new(0);
        workers::for_each(self.document.page_count, Scratch::default, |scratch, index| {
            renderer.load(index, scratch)?;
            bytes.fetch_add(write(index, Png { renderer: &renderer, scratch })?, Ordering::Relaxed);
            (self.progress)(1);
            Ok(())
        })?;
        Ok(bytes.into_inner())
    }
}

/// A page that has been loaded, so that only the writing can still fail.
struct Png<'a> {
    renderer: &'a Renderer<'a>,
    scratch: &'a mut Scratch,
}

impl Png<'_> {
    fn write(self, out: &mut dyn Write) -> io::Result<u64> {
        self.renderer.write_counted(self.scratch, out)
    }
}

/// The kind of file that a drawing goes to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[cfg(feature = "studio")]
pub(crate) enum Format {
    Pdf,
    Png,
}

#[cfg(feature = "studio")]
impl Format {
    /// What the name of `path` asks for. A stream that does not say gets a PNG.
    pub(crate) fn of(path: &Path) -> Result<Self> {
        match path.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "pdf" => Ok(Self::Pdf),
            Some(extension) if extension == "png" => Ok(Self::Png),
            _ if crate::files::output::is_stream(path) => Ok(Self::Png),
            _ => Err(Error::new(format!("{} is named as neither a PDF nor a PNG", path.display()))
                .with_hint("end the name in .pdf or .png")),
        }
    }
}
