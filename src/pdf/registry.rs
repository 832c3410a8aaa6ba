//! The glyphs and images that a document has used so far, numbered in the order of its pages.
//!
//! Threads draw pages at the same time, but take turns here, so no number depends on which was first.

use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

use super::glyph_codes::GlyphCodes;
use crate::frame::{Content, Frame, Image, ImageSource, TextRun};

/// Images in files wait for the end, where all threads share them. Past this many, they do not.
const MOST_WAITING: usize = 1_000;

#[derive(Default)]
pub(super) struct Registry {
    pub(super) glyphs: GlyphCodes,
    /// By [`Image::id`]: each image's index, for as long as a page could still name it.
    images: FxHashMap<u64, (usize, Weak<dyn ImageSource>)>,
    image_count: usize,
    /// The images to write after the pages.
    pub(super) waiting: Vec<(usize, Image)>,
}

/// What some frames use and the registry lacked, in the order of drawing.
#[derive(Default)]
pub(super) struct Unregistered<'a> {
    runs: Vec<&'a TextRun>,
    images: Vec<&'a Image>,
}

impl Unregistered<'_> {
    pub(super) fn has_images(&self) -> bool {
        !self.images.is_empty()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.runs.is_empty() && self.images.is_empty()
    }
}

impl Registry {
    /// Adds to `found` what `frame` uses that is not registered.
    pub(super) fn survey<'a>(&self, frame: &'a Frame, found: &mut Unregistered<'a>) {
        frame.visit(&mut |content| match content {
            Content::Text(run) if !self.glyphs.covers(run) => found.runs.push(run),
            Content::Image(image) if !self.images.contains_key(&image.id()) => found.images.push(image),
            _ => {}
        });
    }

    /// Registers `found`, and returns the images that the caller must write itself. Those that
    /// `are_kept` in memory anyway can all wait.
    pub(super) fn add<'a>(&mut self, found: Unregistered<'a>, are_kept: bool) -> Vec<(usize, &'a Image)> {
        for run in found.runs {
            self.glyphs.add(run);
        }
        let mut claimed = Vec::new();
        for image in found.images {
            if self.images.contains_key(&image.id()) {
                continue;
            }
            if self.images.len() == self.images.capacity() {
                self.images.retain(|_, (_, source)| source.strong_count() > 0);
                self.images.reserve(self.images.len());
            }
            let index = self.image_count;
            self.image_count += 1;
            self.images.insert(image.id(), (index, Arc::downgrade(image.source())));
            if are_kept || image.source().is_in_a_file() && self.waiting.len() < MOST_WAITING {
                self.waiting.push((index, image.clone()));
            } else {
                claimed.push((index, image));
            }
        }
        claimed
    }

    /// The index of an image, if it has been registered.
    pub(super) fn image(&self, image: &Image) -> Option<usize> {
        Some(self.images.get(&image.id())?.0)
    }
}
