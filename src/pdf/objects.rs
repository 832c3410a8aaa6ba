//! Giving finished streams their object numbers, in the order of the file, and tying them together.

use std::collections::BTreeMap;

use pdf_writer::types::{PaintType, TilingType};
use pdf_writer::{Dict, Filter, Name, Ref};
use rustc_hash::FxHashMap;

use super::file::FileWriter;
use super::font::PackedFont;
use super::image::PackedImage;
use super::ops::{ColorSpace, rounded};
use super::resources::{Contents, Form, Kind, Resource, Resources, State, Tile};
use crate::frame::{BlendMode, MaskKind};

/// How many pages' dictionaries of resources are remembered, for later pages to share.
const MOST_DICTIONARIES: usize = 256;

pub(super) struct Objects<'a> {
    pub(super) file: FileWriter<'a>,
    /// The numbers of fonts, images and stamps by index, given when a stream first names them.
    fonts: Vec<Option<Ref>>,
    images: Vec<Option<Ref>>,
    stamps: BTreeMap<u32, Ref>,
    dictionaries: FxHashMap<Vec<Resource>, Ref>,
}

/// The entries of a dictionary of resources, under each of its keys.
struct Entries {
    fonts: Vec<(Resource, Ref)>,
    objects: Vec<(Resource, Ref)>,
    patterns: Vec<(Resource, Ref)>,
    /// The form of each state's mask.
    masks: Vec<Option<Ref>>,
    /// What the stream's RGB colours are taken to be.
    srgb: Option<Ref>,
}

impl<'a> Objects<'a> {
    pub(super) fn new(file: FileWriter<'a>) -> Self {
        Self {
            file,
            fonts: Vec::new(),
            images: Vec::new(),
            stamps: BTreeMap::new(),
            dictionaries: FxHashMap::default(),
        }
    }

    fn number_of(&mut self, Resource { kind, index }: Resource) -> Ref {
        let numbers = match kind {
            Kind::Font => &mut self.fonts,
            Kind::Image => &mut self.images,
            _ => return *self.stamps.entry(index).or_insert_with(|| self.file.number()),
        };
        numbers.resize(numbers.len().max(index as usize + 1), None);
        *numbers[index as usize].get_or_insert_with(|| self.file.number())
    }

    /// The indices of the stamps that pages have named as forms.
    pub(super) fn stamps_named(&self) -> Vec<usize> {
        self.stamps.keys().map(|&index| index as usize).collect()
    }

    /// Writes a page's stream and resources, and returns the numbers of both.
    pub(super) fn add_contents(&mut self, contents: &Contents) -> (Ref, Ref) {
        let resources = &contents.resources;
        let known = self.dictionaries.get(resources.shared()).filter(|_| resources.are_all_shared());
        let dictionary = known.copied().unwrap_or_else(|| self.add_dictionary(resources));
        let id = self.file.add(|object| {
            object
                .text("<</Length ")
                .integer(contents.bytes.len() as i64)
                .text("/Filter/FlateDecode>>\nstream\n");
            object.0.extend_from_slice(&contents.bytes);
            object.text("\nendstream");
        });
        (id, dictionary)
    }

    fn add_dictionary(&mut self, resources: &Resources) -> Ref {
        let entries = self.add_entries(resources);
        let id = self.file.number();
        entries.write(resources, self.file.object(id).indirect(id).dict());
        if resources.are_all_shared() {
            if self.dictionaries.len() == MOST_DICTIONARIES {
                self.dictionaries.clear();
            }
            self.dictionaries.insert(resources.shared().to_vec(), id);
        }
        id
    }

    pub(super) fn add_stamp(&mut self, index: usize, form: &Form) {
        let id = self.number_of(Resource::new(Kind::Stamp, index));
        self.write_form(id, form, None);
    }

    pub(super) fn add_image(&mut self, index: usize, image: &PackedImage) {
        let id = self.number_of(Resource::new(Kind::Image, index));
        image.write(id, &mut self.file);
    }

    pub(super) fn add_font(&mut self, font: &PackedFont) {
        let readings = font.subset.readings.iter();
        let ids: Vec<Ref> = readings.map(|&index| self.number_of(Resource::new(Kind::Font, index))).collect();
        font.write(&ids, &mut self.file);
    }

    fn add_form(&mut self, form: &Form, mask: Option<MaskKind>) -> Ref {
        let id = self.file.number();
        self.write_form(id, form, mask);
        id
    }

    fn write_form(&mut self, id: Ref, form: &Form, mask: Option<MaskKind>) {
        let Form { contents, area, is_group } = form;
        let entries = self.add_entries(&contents.resources);
        let is_in_inks = self.file.is_for_press && entries.srgb.is_none();
        let mut object = self.file.object(id).form_xobject(id, &contents.bytes);
        if contents.is_packed {
            object.filter(Filter::FlateDecode);
        }
        let [left, bottom] = [area.x, area.y].map(f32::floor);
        let [right, top] = [area.right(), area.bottom()].map(f32::ceil);
        object.bbox(pdf_writer::Rect::new(left, bottom, right, top));
        if *is_group {
            let mut group = object.group();
            group.transparency().isolated(true);
            if mask == Some(MaskKind::Luminance) {
                let space = if is_in_inks { ColorSpace::Grey } else { ColorSpace::Rgb };
                space.write(group.insert(Name(b"CS")), entries.srgb);
            }
        }
        // In the form itself: poppler takes a dictionary that two forms refer to for a loop.
        entries.write(&contents.resources, object.insert(Name(b"Resources")).dict());
    }

    fn add_tile(&mut self, tile: &Tile) -> Ref {
        let Form { contents, area: cell, .. } = &tile.form;
        let entries = self.add_entries(&contents.resources);
        let id = self.file.number();
        let mut pattern = self.file.object(id).tiling_pattern(id, &contents.bytes);
        if contents.is_packed {
            pattern.filter(Filter::FlateDecode);
        }
        pattern.paint_type(PaintType::Colored).tiling_type(TilingType::ConstantSpacing);
        pattern.bbox(pdf_writer::Rect::new(0.0, 0.0, cell.width, cell.height));
        pattern.x_step(cell.width).y_step(cell.height).matrix(tile.matrix.0);
        entries.write(&contents.resources, pattern.insert(Name(b"Resources")).dict());
        id
    }

    /// Writes the objects that belong to one stream alone, and finds the numbers of the others.
    fn add_entries(&mut self, resources: &Resources) -> Entries {
        let shared = resources.shared().iter().map(|&resource| (resource, self.number_of(resource)));
        let (fonts, mut objects): (Vec<_>, Vec<_>) = shared.partition(|(name, _)| name.kind == Kind::Font);
        for (index, form) in resources.forms.iter().enumerate() {
            objects.push((Resource::new(Kind::Form, index), self.add_form(form, None)));
        }
        let mut patterns = Vec::new();
        for (index, shading) in resources.patterns.iter().enumerate() {
            patterns.push((Resource::new(Kind::Pattern, index), shading.write(&mut self.file)));
        }
        for (index, tile) in resources.tiles.iter().enumerate() {
            patterns.push((Resource::new(Kind::Tile, index), self.add_tile(tile)));
        }
        let mut masks = Vec::new();
        for state in &resources.states {
            masks.push(state.mask.as_ref().map(|(form, kind)| self.add_form(form, Some(*kind))));
        }
        Entries { fonts, objects, patterns, masks, srgb: self.file.srgb }
    }
}

impl Entries {
    fn write(&self, resources: &Resources, mut dictionary: Dict) {
        for (key, entries) in [("Font", &self.fonts), ("XObject", &self.objects), ("Pattern", &self.patterns)]
        {
            if entries.is_empty() {
                continue;
            }
            let mut names = dictionary.insert(Name(key.as_bytes())).dict();
            for &(resource, id) in entries {
                resource.with_name(|name| _ = names.pair(name, id));
            }
        }
        if let Some(srgb) = self.srgb {
            dictionary.insert(Name(b"ColorSpace")).dict().pair(Name(b"DefaultRGB"), srgb);
        }
        if !resources.states.is_empty() {
            let mut names = dictionary.insert(Name(b"ExtGState")).dict();
            for (index, (state, &mask)) in resources.states.iter().zip(&self.masks).enumerate() {
                Resource::new(Kind::State, index)
                    .with_name(|name| write_state(state, mask, names.insert(name).dict()));
            }
        }
    }
}

fn write_state(state: &State, mask: Option<Ref>, mut dictionary: Dict) {
    if state.alpha < 1.0 {
        dictionary.pair(Name(b"ca"), rounded(state.alpha)).pair(Name(b"CA"), rounded(state.alpha));
    }
    if state.blend != BlendMode::Normal {
        dictionary.pair(Name(b"BM"), Name(blend_name(state.blend).as_bytes()));
    }
    if let Some((id, (_, kind))) = mask.zip(state.mask.as_ref()) {
        let kind = match kind {
            MaskKind::Alpha => Name(b"Alpha"),
            MaskKind::Luminance => Name(b"Luminosity"),
        };
        dictionary.insert(Name(b"SMask")).dict().pair(Name(b"S"), kind).pair(Name(b"G"), id);
    }
}

fn blend_name(blend: BlendMode) -> &'static str {
    match blend {
        BlendMode::Normal => "Normal",
        BlendMode::Multiply => "Multiply",
        BlendMode::Screen => "Screen",
        BlendMode::Overlay => "Overlay",
        BlendMode::Darken => "Darken",
        BlendMode::Lighten => "Lighten",
        BlendMode::ColorDodge => "ColorDodge",
        BlendMode::ColorBurn => "ColorBurn",
        BlendMode::HardLight => "HardLight",
        BlendMode::SoftLight => "SoftLight",
        BlendMode::Difference => "Difference",
        BlendMode::Exclusion => "Exclusion",
        BlendMode::Hue => "Hue",
        BlendMode::Saturation => "Saturation",
        BlendMode::Color => "Color",
        BlendMode::Luminosity => "Luminosity",
    }
}
