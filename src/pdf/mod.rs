//! The PDF back end: a [`Document`] as vector pages, streamed in order.
//!
//! Pages come first, then the stamps that they named, then images and fonts. So a file holds only
//! what its pages use, and nothing need be known of a page before it is drawn.

mod canvas;
mod file;
mod fixed_font;
mod font;
mod glyph_codes;
mod gradient;
mod image;
mod lines;
mod navigation;
mod objects;
mod ops;
mod page_tree;
mod pages;
mod placement;
mod press;
mod progress;
mod registry;
mod resources;
mod spot;
#[cfg(test)]
mod tests;
mod text;
mod tokens;

use std::io::Write;
use std::path::Path;

use pdf_writer::{Name, Ref, TextStr};

use crate::base::error::Result;
use crate::base::workers::{self, Turns};
use crate::frame::{Content, Document};
use file::{FileWriter, Limits};
use font::PackedFont;
use image::PackedImage;
use objects::Objects;
use page_tree::PageTree;
use pages::{Batch, Shared};
use press::Identification;
use progress::Progress;
use resources::Form;

const MOST_FORMS_IN_A_BATCH: usize = 64;

/// Writes `document` to `out`, which errors call `name`. `progress` hears how many more pages' worth
/// has been written, and reaches the page count with the last byte. Returns the number of bytes.
pub(crate) fn write(
    document: &Document,
    out: &mut (dyn Write + Send),
    name: &Path,
    progress: &(dyn Fn(u64) + Sync),
) -> Result<u64> {
    write_to(document, FileWriter::new(out, name, Limits::PDF), progress)
}

fn write_to(document: &Document, mut file: FileWriter, progress: &(dyn Fn(u64) + Sync)) -> Result<u64> {
    file.check_room(document.page_count.saturating_mul(2))?;
    file.is_for_press = document.inks.press.is_some();
    file.srgb = (file.is_for_press && !document.inks.cmyk).then(|| press::write_srgb(&mut file));
    let mut tree = PageTree::new(document.page_count as usize, &mut file);
    let mut objects = Objects::new(file);
    let shared = Shared::new(document);
    let mut progress = Progress::new(document.page_count, progress);
    write_pages(&shared, &mut tree, &mut objects, &mut progress)?;
    write_stamps(&shared, &mut objects)?;
    write_fonts_and_images(&shared, &mut objects, &mut progress)?;

    let mut file = objects.file;
    tree.write_branches(document.size, &mut file);
    let press = document.inks.press.as_deref();
    let title = if press.is_some() { &press::printable(&document.title, "Cards") } else { &document.title };
    let identification = press.map(|press| Identification::write(press, title, &mut file)).transpose()?;
    let catalog = write_catalog(document, &tree, identification.as_ref(), &mut file);
    let id = file.number();
    let mut info = file.object(id).indirect(id).dict();
    if !title.is_empty() {
        info.pair(Name(b"Title"), TextStr(title));
    }
    info.pair(Name(b"Producer"), TextStr("dauber"));
    if let Some(press) = press {
        press::add_information(press, &mut info);
    }
    drop(info);
    let bytes = file.finish(catalog, id)?;
    progress.finish();
    Ok(bytes)
}

fn write_pages(
    shared: &Shared,
    tree: &mut PageTree,
    objects: &mut Objects,
    progress: &mut Progress,
) -> Result<()> {
    let document = shared.document;
    let sample = shared.sample()?;
    let step = sample.pages_per_batch;
    let turns = Turns::default();
    let mut written = 0;
    // They are registered only after the pages.
    let mut images_in_stamps = 0;
    for frame in document.stamps.frames() {
        frame.visit(&mut |content| images_in_stamps += usize::from(matches!(content, Content::Image(_))));
    }
    workers::in_order(
        document.page_count.div_ceil(step),
        || shared.scratch(),
        |scratch, index| {
            let pages = index * step..document.page_count.min((index + 1) * step);
            shared.batch(pages, &sample.code, turns.of(index), scratch)
        },
        Batch::weight,
        |batch| {
            for (index, image) in &batch.images {
                objects.add_image(*index, image);
                objects.file.send()?;
            }
            for (size, contents) in &batch.pages {
                let (contents, resources) = objects.add_contents(contents);
                tree.add_page(*size, contents, resources, document, &mut objects.file);
                objects.file.send()?;
            }
            written += batch.pages.len() as u64;
            let images = shared.registry().waiting.len() + images_in_stamps;
            progress.pages_written(written, images);
            Ok(())
        },
    )
}

fn write_stamps(shared: &Shared, objects: &mut Objects) -> Result<()> {
    let named = objects.stamps_named();
    let batches: Vec<&[usize]> = named.chunks((named.len() / 8).clamp(1, MOST_FORMS_IN_A_BATCH)).collect();
    let turns = Turns::default();
    workers::in_order(
        batches.len() as u64,
        || (),
        |(), index| Ok(shared.forms(batches[index as usize], turns.of(index))),
        |forms: &Vec<(usize, Form)>| forms.iter().map(|(_, form)| form.contents.weight()).sum(),
        |forms| {
            for (index, form) in &forms {
                objects.add_stamp(*index, form);
            }
            objects.file.send()
        },
    )
}

fn write_fonts_and_images(shared: &Shared, objects: &mut Objects, progress: &mut Progress) -> Result<()> {
    enum Packed<'a> {
        Font(PackedFont<'a>),
        Image(usize, PackedImage),
    }
    let registry = shared.registry();
    let subsets = &registry.glyphs.subsets;
    let images = &registry.waiting;
    let mut left = (subsets.len() + images.len()) as u64;
    workers::in_order(
        left,
        || (),
        |(), task| match subsets.get(task as usize) {
            Some(subset) => PackedFont::new(subset).map(Packed::Font),
            None => {
                let (index, image) = &images[task as usize - subsets.len()];
                Ok(Packed::Image(*index, PackedImage::new(image, &shared.document.inks)?))
            }
        },
        |packed| match packed {
            Packed::Font(font) => font.weight(),
            Packed::Image(_, image) => image.weight(),
        },
        |packed| {
            match packed {
                Packed::Font(font) => objects.add_font(&font),
                Packed::Image(index, image) => objects.add_image(index, &image),
            }
            left -= 1;
            progress.resource_written(left);
            objects.file.send()
        },
    )
}

fn write_catalog(
    document: &Document,
    tree: &PageTree,
    identification: Option<&Identification>,
    file: &mut FileWriter,
) -> Ref {
    let outline = navigation::write_outline(&document.bookmarks, tree, file);
    let id = file.number();
    let mut catalog = file.object(id).indirect(id).dict();
    catalog.pair(Name(b"Type"), Name(b"Catalog")).pair(Name(b"Pages"), tree.root());
    // Viewers shrink pages to "fit" unless told not to, and then nothing lines up with the cuts.
    let mut preferences = catalog.insert(Name(b"ViewerPreferences")).dict();
    preferences.pair(Name(b"PrintScaling"), Name(b"None"));
    // It is later than PDF 1.6.
    if identification.is_none() {
        preferences.pair(Name(b"PickTrayByPDFSize"), true);
    }
    preferences.pair(Name(b"DisplayDocTitle"), !document.title.is_empty());
    drop(preferences);
    if let Some(identification) = identification {
        identification.add_to(&mut catalog);
    }
    if let Some(outline) = outline {
        catalog.pair(Name(b"Outlines"), outline);
    }
    navigation::write_labels(&document.labels, &mut catalog);
    id
}
