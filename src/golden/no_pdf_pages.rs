//! What stands for the pages of a PDF in a build that has no hayro. None can be opened.

use std::path::Path;

use crate::base::error::{Error, Result};
use crate::raster::Dpi;

pub(super) enum Pages {}

impl Pages {
    pub(super) fn open(path: &Path, _: Dpi) -> Result<Self> {
        let error = Error::new("this dauber was built without the means to draw a PDF");
        Err(error.with_hint("build it with the feature diff-pdf").within(path.display()))
    }

    pub(super) fn count(&self) -> usize {
        match *self {}
    }

    pub(super) fn png(&self, _: usize) -> Result<Vec<u8>> {
        match *self {}
    }
}
