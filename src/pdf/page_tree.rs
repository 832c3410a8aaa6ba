//! Page objects, and the balanced tree that lets a viewer reach any of them quickly.

use pdf_writer::Ref;

use super::file::FileWriter;
use super::ops::rounded;
use crate::frame::{Document, Rect, Size};

const BRANCHING: usize = 32;

pub(super) struct PageTree {
    /// The pages so far, then each level of branches up to the root.
    levels: Vec<Vec<Ref>>,
}

impl PageTree {
    pub(super) fn new(pages: usize, file: &mut FileWriter) -> Self {
        let mut levels = vec![Vec::with_capacity(pages)];
        let mut count = pages;
        while levels.len() == 1 || count > 1 {
            count = count.div_ceil(BRANCHING);
            levels.push((0..count).map(|_| file.number()).collect());
        }
        Self { levels }
    }

    pub(super) fn page(&self, index: u64) -> Ref {
        self.levels[0][index as usize]
    }

    pub(super) fn root(&self) -> Ref {
        self.levels[self.levels.len() - 1][0]
    }

    /// Writes the next page.
    pub(super) fn add_page(
        &mut self,
        size: Size,
        contents: Ref,
        resources: Ref,
        document: &Document,
        file: &mut FileWriter,
    ) {
        let id = file.number();
        let mut page = file.object(id).page(id);
        page.parent(self.levels[1][self.levels[0].len() / BRANCHING]).contents(contents);
        page.pair(pdf_writer::Name(b"Resources"), resources);
        self.levels[0].push(id);
        if size != document.size {
            page.media_box(media_box(size));
            return;
        }
        if let Some(area) = document.trim_box {
            page.trim_box(page_box(area, size));
        }
        if let Some(area) = document.bleed_box {
            page.bleed_box(page_box(area, size));
        }
    }

    /// Writes the branches. Pages of the usual `size` inherit it from the root.
    pub(super) fn write_branches(&self, size: Size, file: &mut FileWriter) {
        let pages = self.levels[0].len();
        let mut span = 1;
        for level in 1..self.levels.len() {
            span *= BRANCHING;
            for (index, kids) in self.levels[level - 1].chunks(BRANCHING).enumerate() {
                let id = self.levels[level][index];
                let mut branch = file.object(id).pages(id);
                branch.count(span.min(pages - index * span) as i32).kids(kids.iter().copied());
                match self.levels.get(level + 1) {
                    Some(parents) => branch.parent(parents[index / BRANCHING]),
                    None => branch.media_box(media_box(size)),
                };
            }
        }
    }
}

fn media_box(size: Size) -> pdf_writer::Rect {
    page_box(Rect::new(0.0, 0.0, size.width, size.height), size)
}

fn page_box(area: Rect, page: Size) -> pdf_writer::Rect {
    let [left, bottom, right, top] =
        [area.x, page.height - area.bottom(), area.right(), page.height - area.y].map(rounded);
    pdf_writer::Rect::new(left, bottom, right, top)
}
