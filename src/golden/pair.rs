//! An image and its counterpart, each of which is a file or a page of a PDF.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::read_image;
#[cfg(not(feature = "diff-pdf"))]
use super::no_pdf_pages::Pages;
#[cfg(feature = "diff-pdf")]
use super::pdf_pages::Pages;
use super::tree::shown;
use crate::base::error::Result;
use crate::files::is_pdf_name;
use crate::raster::Dpi;

pub(crate) struct Pair {
    name: PathBuf,
    pub(super) expected: Half,
    pub(super) actual: Half,
    /// From 0, if they are PDFs.
    page: Option<usize>,
}

#[derive(Clone)]
pub(super) struct Half {
    pub(super) path: PathBuf,
    /// Whether the file is there. A PDF may still lack the page.
    pub(super) exists: bool,
    pages: Option<Result<Arc<Pages>>>,
}

impl Half {
    pub(super) fn new(path: PathBuf, exists: bool) -> Self {
        Self { path, exists, pages: None }
    }
}

impl Pair {
    /// The pair of two files, or one for each page if they are PDFs, which are drawn at `dpi`.
    pub(super) fn all_of(name: &Path, mut halves: [Half; 2], dpi: Dpi) -> Vec<Self> {
        for half in halves.iter_mut().filter(|half| half.exists && is_pdf_name(&half.path)) {
            half.pages = Some(Pages::open(&half.path, dpi).map(Arc::new));
        }
        let counts =
            halves.iter().filter_map(|half| Some(half.pages.as_ref()?.as_ref().map(|pages| pages.count())));
        let count = counts.collect::<Result<Vec<_>, _>>().ok().and_then(|counts| counts.into_iter().max());
        let [expected, actual] = halves;
        let pair =
            |page| Self { name: name.into(), expected: expected.clone(), actual: actual.clone(), page };
        match count {
            Some(count) => (0..count).map(Some).map(pair).collect(),
            None => vec![pair(None)],
        }
    }

    pub(crate) fn name(&self) -> String {
        match self.page {
            Some(page) => format!("{}#page={}", shown(&self.name), page + 1),
            None => shown(&self.name),
        }
    }

    /// Whether one `half` has an image to read, though that may fail.
    pub(super) fn has(&self, half: &Half) -> bool {
        match &half.pages {
            Some(Ok(pages)) => self.page.unwrap_or(0) < pages.count(),
            _ => half.exists,
        }
    }

    /// The image of one `half`, as a file of any format.
    pub(super) fn read(&self, half: &Half) -> Result<Vec<u8>> {
        match &half.pages {
            Some(pages) if self.has(half) => pages.clone()?.png(self.page.unwrap_or(0)),
            _ => read_image(&half.path),
        }
    }

    /// `a.png` gives `a.diff.png`, `a.jpg` gives `a.jpg-diff.png` and a page `a.pdf-0001-diff.png`, so no two
    /// names meet.
    pub(super) fn picture_name(&self) -> PathBuf {
        if self.name.extension().is_some_and(|extension| extension == "png") && self.page.is_none() {
            return self.name.with_extension("diff.png");
        }
        let mut name = self.name.clone().into_os_string();
        if let Some(page) = self.page {
            name.push(format!("-{:04}", page + 1));
        }
        name.push("-diff.png");
        name.into()
    }
}
