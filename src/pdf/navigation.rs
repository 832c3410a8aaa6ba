//! Bookmarks and page labels.

use pdf_writer::types::NumberingStyle;
use pdf_writer::writers::PageLabel as LabelWriter;
use pdf_writer::{Dict, Name, Ref, TextStr};

use super::file::FileWriter;
use super::page_tree::PageTree;
use crate::frame::{Bookmark, PageLabel};

/// Writes the outline, if there are any bookmarks, and returns its number.
pub(super) fn write_outline(bookmarks: &[Bookmark], tree: &PageTree, file: &mut FileWriter) -> Option<Ref> {
    let ids: Vec<Ref> = bookmarks.iter().map(|_| file.number()).collect();
    let (&first, &last) = ids.first().zip(ids.last())?;
    let root = file.number();
    file.object(root).outline(root).first(first).last(last).count(ids.len() as i32);
    for (place, bookmark) in bookmarks.iter().enumerate() {
        let mut item = file.object(ids[place]).outline_item(ids[place]);
        item.title(TextStr(&bookmark.title)).parent(root);
        if place > 0 {
            item.prev(ids[place - 1]);
        }
        if let Some(&next) = ids.get(place + 1) {
            item.next(next);
        }
        item.dest().page(tree.page(bookmark.page)).fit();
    }
    Some(root)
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
