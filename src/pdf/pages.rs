//! One thread's work on a few pages: loading them, registering what they use, and their streams.

use std::cell::Cell;
use std::ops::Range;
use std::sync::{PoisonError, RwLock, RwLockReadGuard};

use super::canvas::Canvas;
use super::image::PackedImage;
use super::ops::rounded;
use super::placement::PlacementWriter;
use super::registry::{Registry, Unregistered};
use super::resources::{Contents, Form};
use crate::base::error::Result;
use crate::base::workers::Turn;
use crate::deflate::{Code, LastCode};
use crate::frame::{Content, Document, Image, Overlay, Page, Size};

/// What the threads that write one document share.
pub(super) struct Shared<'a> {
    pub(super) document: &'a Document<'a>,
    registry: RwLock<Registry>,
}

/// Finished pages, and the images that they were the first to use.
pub(super) struct Batch {
    pub(super) pages: Vec<(Size, Contents)>,
    pub(super) images: Vec<(usize, PackedImage)>,
}

/// One thread's buffers.
pub(super) struct Scratch {
    pages: Vec<Page>,
    placements: PlacementWriter,
    operators: Vec<u8>,
    /// Whether the last batch had a new image. The next is then likely to have one too.
    met_an_image: bool,
}

/// What is chosen from the first page, and suits those like it.
pub(super) struct Sample {
    /// Compresses every page that has only stamps.
    pub(super) code: Code,
    pub(super) pages_per_batch: u64,
}

impl Batch {
    pub(super) fn weight(&self) -> usize {
        let pages: usize = self.pages.iter().map(|(_, contents)| contents.weight()).sum();
        pages + self.images.iter().map(|(_, image)| image.weight()).sum::<usize>()
    }
}

impl<'a> Shared<'a> {
    pub(super) fn new(document: &'a Document) -> Self {
        Self { document, registry: RwLock::default() }
    }

    pub(super) fn registry(&self) -> RwLockReadGuard<'_, Registry> {
        self.registry.read().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn scratch(&self) -> Scratch {
        let placements = PlacementWriter::new(self.document.stamps.frames().len());
        Scratch { pages: Vec::new(), placements, operators: Vec::new(), met_an_image: false }
    }

    fn register<'b>(&self, found: Unregistered<'b>, are_kept: bool) -> Vec<(usize, &'b Image)> {
        if found.is_empty() {
            return Vec::new();
        }
        self.registry.write().unwrap_or_else(PoisonError::into_inner).add(found, are_kept)
    }

    pub(super) fn sample(&self) -> Result<Sample> {
        let mut page = Page::default();
        self.document.load(0, &mut page)?;
        let mut placements = self.scratch().placements;
        let mut found = Unregistered::default();
        placements.survey(&page, self.document, &self.registry(), &mut found);
        self.register(found, true);
        placements.learn(self.document, &self.registry());

        // A batch is in memory all at once, so pages with much of their own go one at a time.
        let mut weight = 0;
        for frame in page.local_frames() {
            frame.visit(&mut |content| match content {
                Content::Image(image) if !image.source().is_in_a_file() => weight += 1_000,
                _ => weight += 1,
            });
        }
        Ok(Sample { code: placements.code_for(&page), pages_per_batch: (1_000 / weight.max(1)).clamp(1, 8) })
    }

    pub(super) fn batch(
        &self,
        range: Range<u64>,
        code: &Code,
        turn: Turn,
        scratch: &mut Scratch,
    ) -> Result<Batch> {
        let Scratch { pages, placements, operators, met_an_image } = scratch;
        let count = (range.end - range.start) as usize;
        pages.resize_with(count, Page::default);
        placements.forget_if_large();
        // Pages that use nothing new are finished at once, up to the first that does.
        let mut finished = Vec::with_capacity(count);
        let mut held = 0;
        // It lasts for one batch, as the thread that takes the next is a matter of chance.
        let mut last_code = LastCode::default();
        for index in range {
            let page = &mut pages[held];
            self.document.load(index, page)?;
            if held == 0
                && !*met_an_image
                && let Some(contents) = self.contents(page, code, placements, operators, &mut last_code)
            {
                finished.push((page.size, contents));
            } else {
                held += 1;
            }
        }
        if held == 0 {
            return Ok(Batch { pages: finished, images: Vec::new() });
        }

        let pages = &pages[..held];
        let mut found = Unregistered::default();
        let registry = self.registry();
        for page in pages {
            placements.survey(page, self.document, &registry, &mut found);
            for frame in page.local_frames() {
                registry.survey(frame, &mut found);
            }
        }
        drop(registry);
        *met_an_image = found.has_images();
        let claimed = turn.take(|| self.register(found, false));

        let pack = |(index, image)| Ok((index, PackedImage::new(image, &self.document.inks)?));
        let images = claimed.into_iter().map(pack).collect::<Result<_>>()?;
        placements.learn(self.document, &self.registry());
        for page in pages {
            let contents = self.contents(page, code, placements, operators, &mut last_code);
            finished.push((page.size, contents.expect("all that it uses has been registered")));
        }
        Ok(Batch { pages: finished, images })
    }

    /// `None` if the page uses something that has not been registered, or learnt by `placements`.
    fn contents(
        &self,
        page: &Page,
        code: &Code,
        placements: &mut PlacementWriter,
        operators: &mut Vec<u8>,
        last_code: &mut LastCode,
    ) -> Option<Contents> {
        let resources = placements.place(page)?;
        if page.overlay.is_empty() {
            return Some(Contents::new(placements.packed(code), true, resources));
        }
        let mut bytes = std::mem::take(operators);
        bytes.clear();
        // Viewers disagree on whether a blend mode sees the paper, unless the paper is painted.
        if page.local_frames().any(|frame| frame.blends()) {
            let [width, height] = [page.size.width, page.size.height].map(rounded);
            bytes.extend(format!("q 1 g 0 0 {width} {height} re f Q ").bytes());
        }
        placements.spell(&mut bytes);
        bytes.push(b' ');
        let registry = self.registry();
        let is_lacking = Cell::new(false);
        let mut canvas = Canvas::new(&registry, &is_lacking, &self.document.inks, resources).after(bytes);
        for overlay in &page.overlay {
            match overlay {
                Overlay::Stamp(placed) => canvas.draw_stamp(placed.stamp, placed.at, page.size),
                Overlay::Local(frame) => canvas.draw_local(frame, page.size),
            }
        }
        let (bytes, resources) = canvas.finish();
        drop(registry);
        *operators = bytes;
        (!is_lacking.get()).then(|| Contents::new(last_code.pack(operators), true, resources))
    }

    /// The stamps with these indices, as forms.
    pub(super) fn forms(&self, indices: &[usize], turn: Turn) -> Vec<(usize, Form)> {
        let frames = self.document.stamps.frames();
        let mut found = Unregistered::default();
        for &index in indices {
            self.registry().survey(&frames[index], &mut found);
        }
        turn.take(|| self.register(found, true));
        let registry = self.registry();
        let is_lacking = Cell::new(false);
        let canvas = || Canvas::new(&registry, &is_lacking, &self.document.inks, Default::default());
        indices.iter().map(|&index| (index, canvas().into_stamp(&frames[index]))).collect()
    }
}
