//! Progress counted in pages, of which some are held back for the images and fonts that come last.

/// Writing an image takes about as long as writing this many pages.
const PAGES_PER_IMAGE: u64 = 8;

pub(super) struct Progress<'a> {
    /// Hears how many more pages' worth has been written.
    report: &'a (dyn Fn(u64) + Sync),
    total: u64,
    reported: u64,
}

impl<'a> Progress<'a> {
    pub(super) fn new(pages: u64, report: &'a (dyn Fn(u64) + Sync)) -> Self {
        Self { report, total: pages, reported: 0 }
    }

    /// So far `pages` have been written, and they have left `images` for the end.
    pub(super) fn pages_written(&mut self, pages: u64, images: usize) {
        self.reach(pages * self.total / (self.total + images as u64 * PAGES_PER_IMAGE));
    }

    /// One more image or font has been written, and `left` are still to come.
    pub(super) fn resource_written(&mut self, left: u64) {
        self.reach(self.reported + (self.total - self.reported) / (left + 1));
    }

    /// The last page's worth is for the end of the file.
    fn reach(&mut self, place: u64) {
        let place = place.min(self.total.saturating_sub(1));
        if place > self.reported {
            (self.report)(place - self.reported);
            self.reported = place;
        }
    }

    pub(super) fn finish(self) {
        (self.report)(self.total - self.reported);
    }
}
