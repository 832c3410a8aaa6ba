//! Grouping a page's details into boxes that do not overlap.

use crate::raster::pixel::PxRect;

const NONE: u32 = u32::MAX;

/// Details that touch, and the box around them.
#[derive(Debug, Clone, Copy)]
pub(super) struct DetailBox {
    pub(super) area: PxRect,
    first: u32,
    last: u32,
}

#[derive(Default)]
pub(super) struct DetailBoxes {
    /// From the top of the page down.
    pub(super) list: Vec<DetailBox>,
    /// The next detail in the same box.
    next: Vec<u32>,
    open: Vec<usize>,
}

impl DetailBoxes {
    /// Groups the details whose boxes are `areas`, as far as they are on `page`.
    pub(super) fn gather(&mut self, areas: impl Iterator<Item = PxRect>, page: PxRect) {
        self.list.clear();
        self.next.clear();
        for (index, area) in (0..).zip(areas) {
            self.next.push(NONE);
            // Under the Up filter a detail also changes the row below it.
            if let Some(area) = area.intersection(page) {
                let area = PxRect { bottom: page.bottom.min(area.bottom + 1), ..area };
                self.list.push(DetailBox { area, first: index, last: index });
            }
        }
        self.list.sort_by_key(|detail_box| detail_box.area.top);
        // A box that has grown may reach one that it had passed.
        while self.merge_once() {}
    }

    fn merge_once(&mut self) -> bool {
        let Self { list, next, open } = self;
        let count = list.len();
        let mut kept = 0;
        let mut swept = i32::MIN;
        open.clear();
        for index in 0..count {
            let detail_box = list[index];
            if detail_box.area.top > swept {
                swept = detail_box.area.top;
                open.retain(|&other| list[other].area.bottom > swept);
            }
            match open.iter().find(|&&other| list[other].area.overlaps(detail_box.area)) {
                Some(&other) => {
                    let other = &mut list[other];
                    next[other.last as usize] = detail_box.first;
                    *other = DetailBox {
                        area: other.area.union(detail_box.area),
                        first: other.first,
                        last: detail_box.last,
                    };
                }
                None => {
                    list[kept] = detail_box;
                    open.push(kept);
                    kept += 1;
                }
            }
        }
        list.truncate(kept);
        kept < count
    }

    /// Replaces `members` with the indices of a box's details, in painting order.
    pub(super) fn members(&self, detail_box: DetailBox, members: &mut Vec<u32>) {
        members.clear();
        let following = |&index: &u32| Some(self.next[index as usize]).filter(|&next| next != NONE);
        members.extend(std::iter::successors(Some(detail_box.first), following));
        members.sort_unstable();
    }
}
