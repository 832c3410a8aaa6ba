//! Grouping a page's details into boxes that do not overlap.

use super::layers::PxRect;

const NONE: u32 = u32::MAX;

/// Details that touch, and the box around them.
#[derive(Debug, Clone, Copy)]
pub(super) struct Cluster {
    pub(super) area: PxRect,
    first: u32,
    last: u32,
}

#[derive(Default)]
pub(super) struct Clusters {
    /// From the top of the page down.
    pub(super) list: Vec<Cluster>,
    /// The next detail in the same cluster.
    next: Vec<u32>,
    open: Vec<usize>,
}

impl Clusters {
    /// Groups the details whose boxes are `areas`, as far as they are on `page`.
    pub(super) fn gather(&mut self, areas: impl Iterator<Item = PxRect>, page: PxRect) {
        self.list.clear();
        self.next.clear();
        for (index, area) in (0..).zip(areas) {
            self.next.push(NONE);
            if area.overlaps(page) {
                // Under the Up filter a detail also changes the row below it.
                let area = PxRect { bottom: area.bottom + 1, ..area }.intersection(page);
                self.list.push(Cluster { area, first: index, last: index });
            }
        }
        self.list.sort_by_key(|cluster| cluster.area.top);
        // A box that has grown may reach one that it had passed.
        while self.merge_once() {}
    }

    fn merge_once(&mut self) -> bool {
        let Self { list, next, open } = self;
        let (count, mut kept, mut swept) = (list.len(), 0, i32::MIN);
        open.clear();
        for index in 0..count {
            let cluster = list[index];
            if cluster.area.top > swept {
                swept = cluster.area.top;
                open.retain(|&other| list[other].area.bottom > swept);
            }
            match open.iter().find(|&&other| list[other].area.overlaps(cluster.area)) {
                Some(&other) => {
                    let other = &mut list[other];
                    next[other.last as usize] = cluster.first;
                    *other = Cluster {
                        area: other.area.union(cluster.area),
                        first: other.first,
                        last: cluster.last,
                    };
                }
                None => {
                    list[kept] = cluster;
                    open.push(kept);
                    kept += 1;
                }
            }
        }
        list.truncate(kept);
        kept < count
    }

    /// Replaces `members` with the indices of a cluster's details, in painting order.
    pub(super) fn members(&self, cluster: Cluster, members: &mut Vec<u32>) {
        members.clear();
        let following = |&index: &u32| Some(self.next[index as usize]).filter(|&next| next != NONE);
        members.extend(std::iter::successors(Some(cluster.first), following));
        members.sort_unstable();
    }
}
