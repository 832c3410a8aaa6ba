//! A range of a job's sheets, and the files that can be made of it.

use std::io::Write;
use std::ops::{Bound, Range, RangeBounds};
use std::path::Path;

use super::Job;
use crate::base::error::{Error, Result};
use crate::base::wording::{counted, grouped};
use crate::draw::export::Export;
use crate::files::output::Outputs;
use crate::frame::Document;
use crate::raster::Dpi;

/// Consecutive sheets of a [`Job`]. The work is shared between the threads of the current rayon
/// pool, and the bytes are the same for any number of them.
#[derive(Clone)]
pub struct Sheets<'a> {
    pub(super) job: &'a Job,
    /// Counted from 0.
    pub(super) pages: Range<u64>,
    pub(super) progress: &'a (dyn Fn(u64) + Sync),
}

impl Job {
    /// The sheets in `range`, which counts from 1: `..` is all of them, and `41..=42` is two.
    pub fn sheets(&self, range: impl RangeBounds<u64>) -> Result<Sheets<'_>> {
        let total = self.plan().pages;
        let first = match range.start_bound() {
            Bound::Included(&first) => first,
            Bound::Excluded(&before) => before.saturating_add(1),
            Bound::Unbounded => 1,
        };
        let last = match range.end_bound() {
            Bound::Included(&last) => last,
            Bound::Excluded(&after) => after.saturating_sub(1),
            Bound::Unbounded => total.max(first),
        };
        let fault = if first == 0 || last == 0 {
            "there is no sheet 0".to_owned()
        } else if first.max(last) > total {
            format!("there is no sheet {}: the job has {}", grouped(first.max(last)), counted(total, "sheet"))
        } else if last < first {
            format!("the range of sheets {first}-{last} runs backwards")
        } else {
            return Ok(Sheets { job: self, pages: first - 1..last, progress: &|_| {} });
        };
        Err(Error::new(fault).with_hint(format!("choose sheets within 1-{total}")))
    }

    /// The name of a sheet's image. It has enough digits for the whole job, so that the names sort.
    pub(crate) fn png_name(&self, sheet: u64) -> String {
        format!("sheet-{sheet:0digits$}.png", digits = self.plan().pages.to_string().len().max(4))
    }

    /// One sheet, counted from 1, as a PNG image.
    pub fn sheet_png(&self, sheet: u64, dpi: Dpi) -> Result<Vec<u8>> {
        Export::new(&self.sheets(sheet..=sheet)?.document()).png(0, dpi)
    }
}

impl<'a> Sheets<'a> {
    /// Calls `progress`, from any thread, with the number of sheets that have just been written.
    #[must_use]
    pub fn on_progress(self, progress: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { progress, ..self }
    }

    /// Writes a PDF file that appears whole or not at all, and returns its size in bytes. It never
    /// replaces a file that the job was made from, a job record, a card file or a game log.
    pub fn save_pdf(&self, path: impl AsRef<Path>) -> Result<u64> {
        let outputs = Outputs::sparing(self.job.inputs());
        let bytes = self.add_pdf(&outputs, path.as_ref())?;
        outputs.commit()?;
        Ok(bytes)
    }

    /// Adds a PDF to `outputs`, and returns its size in bytes.
    pub(crate) fn add_pdf(&self, outputs: &Outputs, path: &Path) -> Result<u64> {
        Export::new(&self.document()).on_progress(self.progress).add_pdf(outputs, path)
    }

    /// Streams a PDF to `out`, and returns its size in bytes.
    pub fn write_pdf(&self, mut out: impl Write + Send) -> Result<u64> {
        Export::new(&self.document()).on_progress(self.progress).write_pdf(&mut out)
    }

    /// Writes `sheet-0001.png` and so on into `folder`, all of them or none, and returns their
    /// size in bytes. Other files there are kept, an earlier run's sheets among them.
    pub fn save_pngs(&self, folder: impl AsRef<Path>, dpi: Dpi) -> Result<u64> {
        let document = self.document();
        let export = Export::new(&document).on_progress(self.progress);
        let outputs = Outputs::sparing(self.job.inputs());
        let name = |index: u64| self.job.png_name(self.pages.start + index + 1);
        let bytes = export.add_folder_of_pngs(dpi, &outputs, folder.as_ref(), name)?;
        outputs.commit()?;
        Ok(bytes)
    }

    pub(crate) fn document(&self) -> Document<'a> {
        self.job.document(self.pages.clone())
    }

    #[cfg(feature = "studio")]
    pub(crate) fn count(&self) -> u64 {
        self.pages.end - self.pages.start
    }

    /// What a file's name ends in if these are only some sheets, so that it does not replace the whole run.
    #[cfg(feature = "studio")]
    pub(crate) fn name_ending(&self) -> String {
        let (first, last) = self.ends();
        if self.count() < self.job.plan().pages { format!("-sheets-{first}-{last}") } else { String::new() }
    }

    /// The first and last sheet, counted from 1.
    pub(crate) fn ends(&self) -> (u64, u64) {
        (self.pages.start + 1, self.pages.end)
    }
}

impl std::fmt::Debug for Sheets<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_tuple("Sheets").field(&self.ends()).finish()
    }
}
