//! The PDF back end: a [`Document`] as vector pages, streamed in order.
//!
//! Every object's number is settled first, so parts of the file can be made on any thread and
//! joined without renumbering.

mod file;
mod fonts;
mod form;
mod navigation;
mod page;
mod page_tree;
mod picture;
mod resources;
mod text;

use std::io::Write;
use std::ops::Range;
use std::path::Path;

use pdf_writer::{Name, Ref, TextStr};

use crate::base::error::{Error, Result};
use crate::base::workers;
use crate::deflate::Code;
use crate::files::output::{Outputs, shown};
use crate::frame::{Document, Page};
use file::{FileWriter, Numbering, Part};
use page::PageWriter;
use page_tree::PageTree;
use resources::Resources;

const PAGES_PER_PART: u64 = 16;
const FORMS_PER_PART: u64 = 64;

/// Adds `document` to `outputs`. Returns its size.
pub(crate) fn save(
    document: &Document,
    outputs: &Outputs,
    path: &Path,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<u64> {
    outputs.write_with(path, |file| write(document, file, shown(path), progress))
}

/// Writes `document` to `out`, which errors call `name`. `progress` hears how many more pages have
/// been written. Returns the number of bytes.
pub(crate) fn write(
    document: &Document,
    out: &mut (dyn Write + Send),
    name: &Path,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<u64> {
    let plan = Plan::new(document)?;
    let tasks = plan.tasks();
    let mut file = FileWriter::new(out);
    workers::in_order(
        tasks.len() as u64,
        || Scratch { page: Page::default(), writer: PageWriter::new(&plan.resources.vocabulary) },
        |scratch, index| plan.make(&tasks[index as usize], scratch),
        |part| {
            file.add(&part).map_err(|cause| Error::writing(name, cause))?;
            progress(part.pages);
            Ok(())
        },
    )?;
    file.finish(plan.catalog, plan.info).map_err(|cause| Error::writing(name, cause))
}

/// A stretch of the file. In this order, tasks make objects in the order of their numbers.
enum Task {
    Front,
    Font(usize),
    Picture(usize),
    Forms(Range<u64>),
    Pages(Range<u64>),
    Back,
}

struct Scratch<'a> {
    page: Page,
    writer: PageWriter<'a>,
}

/// What is settled before the threads start.
struct Plan<'a> {
    document: &'a Document<'a>,
    catalog: Ref,
    info: Ref,
    resources: Resources<'a>,
    tree: PageTree,
    outline: Ref,
    /// Compresses every page.
    code: Code,
}

impl<'a> Plan<'a> {
    fn new(document: &'a Document) -> Result<Self> {
        let mut numbering = Numbering::default();
        let (catalog, info) = (numbering.take(1), numbering.take(1));
        let resources = Resources::new(document, &mut numbering);
        let tree = PageTree::new(document.page_count, &mut numbering);
        let outline = numbering.take(0);
        let mut first = Page::default();
        document.load(0, &mut first)?;
        let code = PageWriter::new(&resources.vocabulary).code_for(&first, document.size);
        Ok(Self { document, catalog, info, resources, tree, outline, code })
    }

    fn tasks(&self) -> Vec<Task> {
        let batches = |count: u64, size: u64| {
            (0..count.div_ceil(size)).map(move |batch| batch * size..count.min((batch + 1) * size))
        };
        std::iter::once(Task::Front)
            .chain((0..self.resources.fonts.count()).map(Task::Font))
            .chain((0..self.resources.pictures.len()).map(Task::Picture))
            .chain(batches(self.resources.forms.len() as u64, FORMS_PER_PART).map(Task::Forms))
            .chain(batches(self.document.page_count, PAGES_PER_PART).map(Task::Pages))
            .chain([Task::Back])
            .collect()
    }

    fn make(&self, task: &Task, scratch: &mut Scratch) -> Result<Part> {
        let mut part = Part::new();
        match task {
            Task::Front => {
                self.write_front(&mut part);
                self.resources.write_dictionary(&mut part);
            }
            Task::Font(index) => self.resources.fonts.write(*index, &mut part)?,
            Task::Picture(index) => self.resources.write_picture(*index, &mut part),
            Task::Forms(range) => {
                range.clone().for_each(|index| self.resources.write_form(index as usize, &mut part))
            }
            Task::Pages(range) => {
                for index in range.clone() {
                    self.document.load(index, &mut scratch.page)?;
                    let content = scratch.writer.pack(&scratch.page, self.document.size, &self.code);
                    self.tree.write_page(index, content, self.document, &mut part);
                }
            }
            Task::Back => {
                self.tree.write_branches(self.document.size, self.resources.dictionary, &mut part);
                navigation::write_outline(&self.document.bookmarks, self.outline, &self.tree, &mut part);
            }
        }
        Ok(part)
    }

    fn write_front(&self, part: &mut Part) {
        let mut catalog = part.next().indirect(self.catalog).dict();
        catalog.pair(Name(b"Type"), Name(b"Catalog")).pair(Name(b"Pages"), self.tree.root());
        // Viewers shrink pages to "fit" unless told not to, and then nothing lines up with the cuts.
        (catalog.insert(Name(b"ViewerPreferences")).dict())
            .pair(Name(b"PrintScaling"), Name(b"None"))
            .pair(Name(b"PickTrayByPDFSize"), true)
            .pair(Name(b"DisplayDocTitle"), !self.document.title.is_empty());
        if !self.document.bookmarks.is_empty() {
            catalog.pair(Name(b"Outlines"), self.outline);
        }
        navigation::write_labels(&self.document.labels, &mut catalog);
        drop(catalog);
        let mut info = part.next().indirect(self.info).dict();
        if !self.document.title.is_empty() {
            info.pair(Name(b"Title"), TextStr(&self.document.title));
        }
        info.pair(Name(b"Producer"), TextStr("dauber"));
    }
}

/// A coordinate without the digits that no printer can show.
fn rounded(value: f32) -> f32 {
    (value * 1000.0).round() / 1000.0
}
