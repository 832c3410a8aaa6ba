//! Bookmarks and page labels.

use pdf_writer::types::NumberingStyle;
use pdf_writer::writers::PageLabel as LabelWriter;
use pdf_writer::{Dict, Name, Ref, TextStr};

use super::file::{Part, after};
use super::page_tree::PageTree;
use crate::frame::{Bookmark, PageLabel};

/// Writes the outline as object `root`, followed by its entries.
pub(super) fn write_outline(bookmarks: &[Bookmark], root: Ref, tree: &PageTree, part: &mut Part) {
    let count = bookmarks.len() as u64;
    if count == 0 {
        return;
    }
    part.next().outline(root).first(after(root, 1)).last(after(root, count)).count(count as i32);
    for (place, bookmark) in (1..).zip(bookmarks) {
        let mut item = part.next().outline_item(after(root, place));
        item.title(TextStr(&bookmark.title)).parent(root);
        if place > 1 {
            item.prev(after(root, place - 1));
        }
        if place < count {
            item.next(after(root, place + 1));
        }
        item.dest().page(tree.page(bookmark.page)).fit();
    }
}

pub(super) fn write_labels(labels: &[PageLabel], catalog: &mut Dict) {
    if labels.is_empty() {
        return;
    }
    let mut tree = catalog.insert(Name(b"PageLabels")).dict();
    let mut entries = tree.insert(Name(b"Nums")).array();
    for label in labels {
        entries.item(label.page as i32);
        let mut entry = entries.push().start::<LabelWriter>();
        entry.style(NumberingStyle::Arabic).offset(label.first as i32);
        if !label.prefix.is_empty() {
            entry.prefix(TextStr(&label.prefix));
        }
    }
}
