//! What pages share: fonts, pictures and stamps, each named and written once.

use pdf_writer::{Name, Ref};
use rustc_hash::FxHashMap;

use super::file::{Numbering, Part, after};
use super::fonts::Fonts;
use super::page::Vocabulary;
use super::{form, picture};
use crate::frame::{Content, Document, Frame, Image};

/// The name of a resource in content streams: a letter for its kind, and its index.
pub(super) fn resource_name(kind: char, index: usize) -> String {
    format!("{kind}{index}")
}

pub(super) struct Resources<'a> {
    pub(super) cmyk: bool,
    pub(super) dictionary: Ref,
    pub(super) fonts: Fonts,
    pub(super) pictures: Vec<&'a Image>,
    picture_indices: FxHashMap<u64, usize>,
    first_picture: Ref,
    /// The stamps that are Form XObjects.
    pub(super) forms: Vec<&'a Frame>,
    first_form: Ref,
    pub(super) vocabulary: Vocabulary,
}

impl<'a> Resources<'a> {
    pub(super) fn new(document: &'a Document, numbering: &mut Numbering) -> Self {
        let frames = document.stamps.frames();
        let contents = || frames.iter().flat_map(|frame| &frame.items).map(|item| &item.content);
        // One dictionary for pages, then one for forms, which must not name themselves.
        let dictionary = numbering.take(2);
        let runs =
            contents().filter_map(|content| if let Content::Text(run) = content { Some(run) } else { None });
        let fonts = Fonts::new(runs, numbering);

        let (mut pictures, mut picture_indices) = (Vec::new(), FxHashMap::default());
        for content in contents() {
            if let Content::Image(picture) = content {
                picture_indices.entry(picture.id()).or_insert_with(|| {
                    pictures.push(picture);
                    pictures.len() - 1
                });
            }
        }
        let first_picture = numbering.take(picture::OBJECTS * pictures.len() as u64);

        let (mut forms, mut vocabulary) = (Vec::new(), Vocabulary::new());
        for frame in frames {
            if vocabulary.add_label(frame, &fonts, document.cmyk).is_none() {
                vocabulary.add_form(&resource_name('S', forms.len()));
                forms.push(frame);
            }
        }
        let first_form = numbering.take(forms.len() as u64);
        Self {
            cmyk: document.cmyk,
            dictionary,
            fonts,
            pictures,
            picture_indices,
            first_picture,
            forms,
            first_form,
            vocabulary,
        }
    }

    pub(super) fn picture_name(&self, picture: &Image) -> String {
        resource_name('P', self.picture_indices[&picture.id()])
    }

    fn picture_id(&self, index: usize) -> Ref {
        after(self.first_picture, picture::OBJECTS * index as u64)
    }

    pub(super) fn write_dictionary(&self, part: &mut Part) {
        let forms = (0..self.forms.len()).map(|index| ('S', index, after(self.first_form, index as u64)));
        let pictures = (0..self.pictures.len()).map(|index| ('P', index, self.picture_id(index)));
        self.write_names(self.dictionary, forms, part);
        self.write_names(after(self.dictionary, 1), pictures, part);
    }

    fn write_names(&self, id: Ref, objects: impl Iterator<Item = (char, usize, Ref)>, part: &mut Part) {
        let mut dictionary = part.next().indirect(id).dict();
        let mut fonts = dictionary.insert(Name(b"Font")).dict();
        for index in 0..self.fonts.count() {
            fonts.pair(Name(resource_name('F', index).as_bytes()), self.fonts.id(index));
        }
        drop(fonts);
        let mut names = dictionary.insert(Name(b"XObject")).dict();
        for (kind, index, id) in objects {
            names.pair(Name(resource_name(kind, index).as_bytes()), id);
        }
    }

    pub(super) fn write_picture(&self, index: usize, part: &mut Part) {
        picture::write(
            &self.pictures[index].source().for_pdf().unwrap(),
            self.picture_id(index),
            self.cmyk,
            part,
        );
    }

    pub(super) fn write_form(&self, index: usize, part: &mut Part) {
        form::write(self.forms[index], after(self.first_form, index as u64), self, part);
    }
}
