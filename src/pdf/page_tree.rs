//! Page objects, and the balanced tree that lets a viewer reach any of them quickly.

use pdf_writer::Ref;

use super::file::FileWriter;
use super::ops::rounded;
use super::tokens::thousandths;
use crate::frame::{Document, Point, Rect, Size};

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
        let parent = self.levels[1][self.levels[0].len() / BRANCHING];
        let whole = Rect::at(Point::ZERO, size);
        let is_cut = size == document.size && (self.levels[0].len() as u64) < document.cut_pages;
        let needs_all = document.inks.press.is_some();
        let or_whole =
            |area: Option<Rect>| area.filter(|_| is_cut).or((needs_all || area.is_some()).then_some(whole));
        let boxes = [
            ("/MediaBox[", (needs_all || size != document.size).then_some(whole)),
            ("/TrimBox[", or_whole(document.trim_box)),
            ("/BleedBox[", or_whole(document.bleed_box)),
        ];
        self.levels[0].push(file.add(|page| {
            page.text("<</Type/Page/Parent ").integer(parent.get().into());
            page.text(" 0 R/Contents ").integer(contents.get().into());
            page.text(" 0 R/Resources ").integer(resources.get().into()).text(" 0 R");
            for (opening, area) in boxes {
                let Some(area) = area.map(|area| page_box(area, size)) else { continue };
                page.text(opening);
                for edge in [area.x1, area.y1, area.x2, area.y2] {
                    page.decimal(thousandths(edge));
                }
                page.0.pop();
                page.text("]");
            }
            page.text(">>");
        }));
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
