//! Documents: pages that are made on demand, from shared stamps and frames of their own.

use super::geometry::{Point, Rect, Size};
use super::item::Frame;
use super::press::Inks;
use crate::base::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct StampId(u32);

impl StampId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// The frames that a document's pages share. A back end prepares each of them once, when a page
/// first uses it. None of them [blends](Frame::blends).
#[derive(Debug, Default)]
pub(crate) struct Stamps(Vec<Frame>);

impl Stamps {
    pub(crate) fn add(&mut self, frame: Frame) -> StampId {
        self.0.push(frame);
        StampId(self.0.len() as u32 - 1)
    }

    pub(crate) fn frames(&self) -> &[Frame] {
        &self.0
    }
}

/// A stamp, with its origin at a point of the page.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Placed {
    pub(crate) stamp: StampId,
    pub(crate) at: Point,
}

/// Something that lies above a page's details, and is never moved to suit the pixel grid by more
/// than an eighth of a pixel.
#[derive(Debug, Clone)]
pub(crate) enum Overlay {
    Stamp(Placed),
    /// A frame of this page alone, in the page's coordinates. It blends with all that is under it,
    /// the paper included.
    Local(Frame),
}

/// What is on one page, painted in the order of these fields.
#[derive(Debug, Clone, Default)]
pub(crate) struct Page {
    pub(crate) size: Size,
    /// The lower layer, which many pages have in common.
    pub(crate) backdrop: Vec<Placed>,
    /// Details that lie under all the others. Kept apart, they leave a PDF page's text unbroken.
    pub(crate) underlay: Vec<Placed>,
    /// The small things that differ from page to page.
    pub(crate) details: Vec<Placed>,
    pub(crate) overlay: Vec<Overlay>,
}

impl Page {
    pub(crate) fn local_frames(&self) -> impl Iterator<Item = &Frame> {
        self.overlay.iter().filter_map(|overlay| match overlay {
            Overlay::Local(frame) => Some(frame),
            Overlay::Stamp(_) => None,
        })
    }

    pub(crate) fn add_backdrop(&mut self, stamp: StampId, at: Point) {
        self.backdrop.push(Placed { stamp, at });
    }

    pub(crate) fn add_underlay(&mut self, stamp: StampId, at: Point) {
        self.underlay.push(Placed { stamp, at });
    }

    pub(crate) fn add_detail(&mut self, stamp: StampId, at: Point) {
        self.details.push(Placed { stamp, at });
    }
}

/// An entry in a viewer's table of contents.
#[derive(Debug, Clone)]
pub(crate) struct Bookmark {
    pub(crate) title: String,
    pub(crate) page: u64,
}

/// From `page` on, a viewer names pages by `prefix` and a number that counts from `first`.
#[derive(Debug, Clone)]
pub(crate) struct PageLabel {
    pub(crate) page: u64,
    pub(crate) prefix: String,
    pub(crate) first: u64,
}

type PageSource<'a> = Box<dyn Fn(u64, &mut Page) -> Result<()> + Send + Sync + 'a>;

/// Everything that a back end needs. Pages count from 0 and can be made in any order.
pub(crate) struct Document<'a> {
    /// The size of each page that does not set its own.
    pub(crate) size: Size,
    pub(crate) page_count: u64,
    pub(crate) stamps: Stamps,
    pub(crate) title: String,
    /// The outer cuts, for a print shop.
    pub(crate) trim_box: Option<Rect>,
    pub(crate) bleed_box: Option<Rect>,
    /// How many pages those boxes are for. Any after them are not cut.
    pub(crate) cut_pages: u64,
    pub(crate) inks: Inks,
    pub(crate) bookmarks: Vec<Bookmark>,
    pub(crate) labels: Vec<PageLabel>,
    source: PageSource<'a>,
}

impl<'a> Document<'a> {
    /// A document whose page `n` is what `source` adds to an empty page.
    pub(crate) fn new(
        size: Size,
        page_count: u64,
        stamps: Stamps,
        source: impl Fn(u64, &mut Page) -> Result<()> + Send + Sync + 'a,
    ) -> Self {
        Self {
            size,
            page_count,
            stamps,
            title: String::new(),
            trim_box: None,
            bleed_box: None,
            cut_pages: page_count,
            inks: Inks::default(),
            bookmarks: Vec::new(),
            labels: Vec::new(),
            source: Box::new(source),
        }
    }

    /// A document with one frame on each page.
    #[cfg(any(test, feature = "studio"))]
    pub(crate) fn of_frames(size: Size, frames: impl IntoIterator<Item = Frame>) -> Self {
        let mut stamps = Stamps::default();
        let ids: Vec<StampId> = frames.into_iter().map(|frame| stamps.add(frame)).collect();
        Self::new(size, ids.len() as u64, stamps, move |index, page| {
            page.add_backdrop(ids[index as usize], Point::ZERO);
            Ok(())
        })
    }

    /// Replaces the contents of `page` with those of page `index`.
    pub(crate) fn load(&self, index: u64, page: &mut Page) -> Result<()> {
        page.size = self.size;
        page.overlay.clear();
        page.backdrop.clear();
        page.underlay.clear();
        page.details.clear();
        (self.source)(index, page)
    }
}
