//! Page objects, and the balanced tree that lets a viewer reach any of them quickly.

use pdf_writer::{Filter, Ref};

use super::file::{Numbering, Part, after};
use super::rounded;
use crate::frame::{Document, Rect, Size};

const BRANCHING: u64 = 32;

pub(super) struct PageTree {
    /// The pages, then each level of branches up to the root.
    levels: Vec<Level>,
}

struct Level {
    first: Ref,
    count: u64,
}

impl PageTree {
    pub(super) fn new(pages: u64, numbering: &mut Numbering) -> Self {
        // Each page is followed by its content stream.
        let mut levels = vec![Level { first: numbering.take(2 * pages), count: pages }];
        let mut count = pages;
        while levels.len() == 1 || count > 1 {
            count = count.div_ceil(BRANCHING);
            levels.push(Level { first: numbering.take(count), count });
        }
        Self { levels }
    }

    fn node(&self, level: usize, index: u64) -> Ref {
        after(self.levels[level].first, if level == 0 { 2 * index } else { index })
    }

    pub(super) fn page(&self, index: u64) -> Ref {
        self.node(0, index)
    }

    pub(super) fn root(&self) -> Ref {
        self.node(self.levels.len() - 1, 0)
    }

    pub(super) fn write_page(&self, index: u64, packed: &[u8], document: &Document, part: &mut Part) {
        let (id, contents) = (self.page(index), after(self.page(index), 1));
        let mut page = part.next().page(id);
        page.parent(self.node(1, index / BRANCHING)).contents(contents);
        if let Some(area) = document.trim_box {
            page.trim_box(page_box(area, document.size));
        }
        if let Some(area) = document.bleed_box {
            page.bleed_box(page_box(area, document.size));
        }
        drop(page);
        part.next().stream(contents, packed).filter(Filter::FlateDecode);
        part.pages += 1;
    }

    /// Writes the branches. Pages inherit their size and resources from the root.
    pub(super) fn write_branches(&self, size: Size, resources: Ref, part: &mut Part) {
        let mut span = 1;
        for level in 1..self.levels.len() {
            span *= BRANCHING;
            for index in 0..self.levels[level].count {
                let kids = index * BRANCHING..self.levels[level - 1].count.min((index + 1) * BRANCHING);
                let mut branch = part.next().pages(self.node(level, index));
                branch.count(span.min(self.levels[0].count - index * span) as i32);
                branch.kids(kids.map(|kid| self.node(level - 1, kid)));
                if level + 1 < self.levels.len() {
                    branch.parent(self.node(level + 1, index / BRANCHING));
                } else {
                    branch.media_box(page_box(Rect::new(0.0, 0.0, size.width, size.height), size));
                    branch.pair(pdf_writer::Name(b"Resources"), resources);
                }
            }
        }
    }
}

fn page_box(area: Rect, page: Size) -> pdf_writer::Rect {
    let [left, bottom, right, top] =
        [area.x, page.height - area.bottom(), area.right(), page.height - area.y].map(rounded);
    pdf_writer::Rect::new(left, bottom, right, top)
}
