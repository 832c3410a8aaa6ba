//! Stamps, and the page that they and a page's own frames are put on.

use std::sync::atomic::{AtomicU64, Ordering};

use super::check;
use super::frame::Frame;
use crate::base::error::{Error, Result};
use crate::frame::{self as model, Overlay, Placed, Point, Size, StampId, Transform};

/// The frames that the pages of one document share. A PDF holds each once, if a page uses it, and
/// for PNGs each is turned into pixels once.
#[derive(Debug)]
pub struct Stamps {
    pub(super) shared: model::Stamps,
    pub(super) lookup: Lookup,
}

/// What a page needs to know of its document's stamps.
#[derive(Debug)]
pub(super) struct Lookup {
    owner: u64,
    /// Frames with a blend mode. They look different on every ground, so each page draws its own.
    blending: Vec<model::Frame>,
}

/// A frame among the [`Stamps`] of one document.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Stamp {
    owner: u64,
    place: Place,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
enum Place {
    Shared(StampId),
    Blending(usize),
}

impl Stamps {
    /// No stamps.
    pub fn new() -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        let lookup = Lookup { owner: MADE.fetch_add(1, Ordering::Relaxed), blending: Vec::new() };
        Self { shared: model::Stamps::default(), lookup }
    }

    /// Makes a frame a stamp. It is an error if the frame has a fault.
    pub fn add(&mut self, frame: Frame) -> Result<Stamp> {
        let frame = frame.into_model()?;
        let place = if frame.blends() {
            self.lookup.blending.push(frame);
            Place::Blending(self.lookup.blending.len() - 1)
        } else {
            Place::Shared(self.shared.add(frame))
        };
        Ok(Stamp { owner: self.lookup.owner, place })
    }
}

impl Default for Stamps {
    fn default() -> Self {
        Self::new()
    }
}

/// One page, while the closure of its document fills it. Things are painted in the order given.
///
/// The first fault in what it is given becomes the error of whatever asked for the page.
#[derive(Debug)]
pub struct Page<'a> {
    page: &'a mut model::Page,
    lookup: &'a Lookup,
    fault: Option<Error>,
}

impl<'a> Page<'a> {
    /// Lets `fill` fill `page`.
    pub(super) fn fill(
        page: &'a mut model::Page,
        lookup: &'a Lookup,
        fill: impl FnOnce(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let mut page = Self { page, lookup, fault: None };
        fill(&mut page)?;
        page.fault.map_or(Ok(()), Err)
    }

    /// The size of this page: that of the document, unless it has been set.
    pub fn size(&self) -> Size {
        self.page.size
    }

    /// Gives this page a size of its own.
    pub fn set_size(&mut self, size: Size) {
        if self.passed(check::page_size(size)).is_some() {
            self.page.size = size;
        }
    }

    /// Draws a frame that belongs to this page alone.
    pub fn draw(&mut self, frame: Frame) {
        if let Some(frame) = self.passed(frame.into_model()) {
            self.page.overlay.push(Overlay::Local(frame));
        }
    }

    /// Draws a stamp with its origin `at` a point. Stamps that come first and lie alike on many pages
    /// cost next to nothing.
    pub fn stamp(&mut self, stamp: Stamp, at: Point) {
        let Some(placed) = self.place(stamp, at) else { return };
        if self.page.details.is_empty() && self.page.overlay.is_empty() {
            self.page.backdrop.push(placed);
        } else {
            self.page.overlay.push(Overlay::Stamp(placed));
        }
    }

    /// As [`Self::stamp`], for small stamps that lie differently on each page, such as the numbers
    /// on a bingo card. In a PNG, one may move by half a pixel, which makes it much faster to draw.
    pub fn detail(&mut self, stamp: Stamp, at: Point) {
        let Some(placed) = self.place(stamp, at) else { return };
        if self.page.overlay.is_empty() {
            self.page.details.push(placed);
        } else {
            self.page.overlay.push(Overlay::Stamp(placed));
        }
    }

    /// The stamp in its place, unless it is at fault or has been drawn as the page's own.
    fn place(&mut self, stamp: Stamp, at: Point) -> Option<Placed> {
        self.passed(check::points("the place of a stamp", [at]))?;
        if stamp.owner != self.lookup.owner {
            return self.passed(Err(Error::new("a stamp belongs to another document")
                .with_hint("add its frame to the stamps of this one")));
        }
        match stamp.place {
            Place::Shared(stamp) => Some(Placed { stamp, at }),
            Place::Blending(index) => {
                let frame = self.lookup.blending[index].clone().transformed(Transform::translate(at.x, at.y));
                self.page.overlay.push(Overlay::Local(frame));
                None
            }
        }
    }

    fn passed<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|fault| _ = self.fault.get_or_insert(fault)).ok()
    }
}
