//! A job for a press: its profile, and what a print shop would object to.

use std::sync::Arc;

use super::Job;
use super::options::Options;
use super::pins::pin_bytes;
use crate::base::error::{Error, Result};
use crate::frame::{Page, Press, Pt, Rect, Size};
use crate::paper::Preflight;

/// A card's small print is a millimetre from its edge, so for a press the cut is this far outside that edge.
pub(super) const BORDER: Pt = Pt(6.0);
/// Cards differ only inside their cells, so a few sheets show where all text lies.
const SHEETS_SEEN: u64 = 24;

/// The press that the options name, if any. Its profile is pinned.
pub(super) fn open(options: &mut Options) -> Result<Option<Arc<Press>>> {
    let own = &mut options.sheets.press;
    let press = own.open(&*options.reading.files, options.look.cmyk == Some(true))?;
    if let Some((press, path)) = press.as_ref().zip(own.pdfx.as_ref()) {
        pin_bytes(&mut own.pdfx_hash, &press.profile, path, "pdfx")?;
    }
    Ok(press)
}

impl Job {
    pub(super) fn preflight(&self) -> Result<Vec<Error>> {
        let document = self.document(0..self.arrangement.sheets.min(SHEETS_SEEN));
        let frames = document.stamps.frames();
        let mut preflight = Preflight::default();
        for frame in frames {
            preflight.look(frame, None);
        }
        let cuts: Vec<Rect> = (0..self.schedule.per_sheet).map(|slot| self.imposition.cut(slot)).collect();
        let is_cut =
            |sheet: &u64| document.trim_box.is_some() && self.arrangement.insert_on(*sheet).is_none();
        let mut page = Page::default();
        for sheet in (0..document.page_count).filter(is_cut) {
            document.load(sheet, &mut page)?;
            for placed in page.backdrop.iter().chain(&page.details) {
                let holds =
                    |cut: &&Rect| cut.intersection(Rect::at(placed.at, Size::new(0.1, 0.1))).is_some();
                let cut = cuts.iter().find(holds).map(|cut| Rect::at(cut.origin() - placed.at, cut.size()));
                preflight.look(&frames[placed.stamp.index()], cut);
            }
        }
        Ok(preflight.warnings())
    }
}
