//! A font file: its outlines and measurements, in ems with y down.
//!
//! This is the only module that uses ab_glyph and ttf-parser. The latter is unmaintained
//! (RUSTSEC-2026-0192), so it stays easy to replace.

use std::ops::RangeInclusive;
use std::sync::{Arc, PoisonError, RwLock};

use ab_glyph::{Font as _, FontArc, FontRef, FontVec, GlyphId, OutlineCurve, VariableFont};
use rustc_hash::FxHashMap;
use ttf_parser::{Language, Permissions, Tag, name_id};

use super::color_font::{self, Artistry};
use super::geometry::{Point, Rect};
use super::path::{Path, Segment};

const WEIGHT_AXIS: &[u8; 4] = b"wght";

/// A cheap handle to a parsed font. Handles are equal when they come from the same parse.
#[derive(Clone)]
pub(crate) struct Font(Arc<Parsed>, Visibility);

#[derive(Clone, Copy, PartialEq)]
enum Visibility {
    Visible,
    Hidden,
}

struct Parsed {
    face: FontArc,
    index: u32,
    /// Where a variable font is set on its weight axis, if not at its default.
    variation: Option<u16>,
    units_per_em: f32,
    metrics: Metrics,
    has_color: bool,
    is_bitmap: bool,
    outlines: RwLock<FxHashMap<u16, Arc<Outline>>>,
}

struct Outline {
    path: Path,
    ink: Option<Rect>,
    artistry: Option<Artistry>,
}

/// Measurements of a whole font. Heights are distances from the baseline, so all are positive.
#[derive(Debug, Clone)]
pub(crate) struct Metrics {
    pub(crate) postscript_name: String,
    pub(crate) family: String,
    pub(crate) is_italic: bool,
    /// From 1, the most condensed, to 9. Normal is 5.
    pub(crate) width: u16,
    pub(crate) ascent: f32,
    pub(crate) descent: f32,
    pub(crate) cap_height: f32,
    pub(crate) italic_angle: f32,
    /// From 100 to 900: regular is 400 and bold 700.
    pub(crate) weight: u16,
    pub(crate) weights: Weights,
    pub(crate) restriction: Option<Restriction>,
    /// A box around every glyph.
    pub(crate) bounds: Rect,
    /// Whether the outlines are CFF rather than TrueType.
    pub(crate) is_cff: bool,
}

/// The weights that a font can be set at: just one, unless it is variable.
#[derive(Debug, Clone)]
pub(crate) struct Weights(RangeInclusive<u16>);

impl Weights {
    fn of(face: &ttf_parser::Face) -> Self {
        let own = face.weight().to_number();
        Self(weight_axis(face).map_or(own..=own, |axis| axis.min_value.ceil() as u16..=axis.max_value as u16))
    }

    pub(crate) fn nearest(&self, weight: u16) -> u16 {
        weight.max(*self.0.start()).min(*self.0.end())
    }

    /// How far the font falls from `weight`, at best.
    pub(crate) fn distance(&self, weight: u16) -> u16 {
        self.nearest(weight).abs_diff(weight)
    }
}

/// Apple's older variable fonts count weight from about 0.5 to 3, where 400 would mean the blackest.
fn weight_axis(face: &ttf_parser::Face) -> Option<ttf_parser::VariationAxis> {
    let mut axes = face.variation_axes().into_iter();
    axes.find(|axis| axis.tag == Tag::from_bytes(WEIGHT_AXIS) && axis.max_value >= 10.0)
}

/// What a font's `fsType` forbids, of the things that a PDF does with it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Restriction {
    Embedding,
    Outlines,
    Subsetting,
}

impl Restriction {
    fn of(face: &ttf_parser::Face) -> Option<Self> {
        let table = face.tables().os2?;
        if table.permissions() == Some(Permissions::Restricted) {
            Some(Self::Embedding)
        } else if !table.is_outline_embedding_allowed() {
            Some(Self::Outlines)
        } else if !table.is_subsetting_allowed() {
            Some(Self::Subsetting)
        } else {
            None
        }
    }
}

impl Font {
    /// Parses a font that is part of the program.
    pub(crate) fn from_static(data: &'static [u8]) -> Option<Self> {
        Self::new(FontArc::new(FontRef::try_from_slice(data).ok()?), 0, None)
    }

    /// Parses face `index` of a font file; `None` if it is damaged or has nothing to draw.
    pub(crate) fn from_bytes(data: Vec<u8>, index: u32) -> Option<Self> {
        Self::new(FontArc::new(FontVec::try_from_vec_and_index(data, index).ok()?), index, None)
    }

    /// A variable font set as near to `weight` as its axis goes. `None` if this one is that already.
    pub(crate) fn at_weight(&self, weight: u16) -> Option<Self> {
        let (data, index) = self.data();
        let axis = weight_axis(&ttf_parser::Face::parse(data, index).ok()?)?;
        let weight = self.metrics().weights.nearest(weight);
        if f32::from(weight) == self.variation().map_or(axis.def_value, f32::from) {
            return None;
        }
        let mut face = FontVec::try_from_vec_and_index(data.to_vec(), index).ok()?;
        face.set_variation(WEIGHT_AXIS, weight.into());
        Self::new(FontArc::new(face), index, Some(weight))
    }

    fn new(face: FontArc, index: u32, variation: Option<u16>) -> Option<Self> {
        let mut tables = ttf_parser::Face::parse(face.font_data(), index).ok()?;
        if !can_draw(&tables) {
            return None;
        }
        if let Some(weight) = variation {
            tables.set_variation(Tag::from_bytes(WEIGHT_AXIS), weight.into())?;
        }
        let is_cff = tables.tables().glyf.is_none();
        let units_per_em = f32::from(tables.units_per_em());
        let ems = |units: i16| f32::from(units) / units_per_em;
        let named = |id: u16| {
            let names = || tables.names().into_iter().filter(move |name| name.name_id == id);
            let english = names().filter(|name| name.language() == Language::English_UnitedStates);
            english.chain(names()).find_map(|name| name.to_string())
        };
        let all = tables.global_bounding_box();
        let metrics = Metrics {
            postscript_name: named(name_id::POST_SCRIPT_NAME).unwrap_or_else(|| "Font".into()),
            family: named(name_id::TYPOGRAPHIC_FAMILY).or_else(|| named(name_id::FAMILY)).unwrap_or_default(),
            is_italic: tables.style() != ttf_parser::Style::Normal || tables.italic_angle() != 0.0,
            width: tables.width().to_number(),
            ascent: ems(tables.ascender()),
            descent: -ems(tables.descender()),
            cap_height: tables.capital_height().filter(|&height| height > 0).map_or(0.7, ems),
            italic_angle: tables.italic_angle(),
            weight: variation.unwrap_or(tables.weight().to_number()),
            weights: Weights::of(&tables),
            restriction: Restriction::of(&tables),
            bounds: Rect::new(
                ems(all.x_min),
                -ems(all.y_max),
                ems(all.x_max) - ems(all.x_min),
                ems(all.y_max) - ems(all.y_min),
            ),
            is_cff,
        };
        let is_bitmap = has_bitmaps(&tables);
        let has_color = is_bitmap || tables.raw_face().table(Tag::from_bytes(b"COLR")).is_some();
        let outlines = RwLock::default();
        let parsed = Parsed { face, index, variation, units_per_em, metrics, has_color, is_bitmap, outlines };
        Some(Self(Arc::new(parsed), Visibility::Visible))
    }

    /// The same font with no ink, for text that is there only to be searched and copied.
    pub(crate) fn hidden(&self) -> Self {
        Self(self.0.clone(), Visibility::Hidden)
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.1 == Visibility::Hidden
    }

    /// Whether both have the same glyphs, even if they were parsed apart.
    pub(crate) fn is_same_face(&self, other: &Self) -> bool {
        self == other || (self.variation(), self.data()) == (other.variation(), other.data())
    }

    /// The file's bytes, and the face's index in them.
    pub(crate) fn data(&self) -> (&[u8], u32) {
        (self.0.face.font_data(), self.0.index)
    }

    /// Where a variable font is set on its weight axis, if not at its default.
    pub(crate) fn variation(&self) -> Option<u16> {
        self.0.variation
    }

    pub(crate) fn table(&self, tag: &[u8; 4]) -> Option<&[u8]> {
        let (data, index) = self.data();
        ttf_parser::RawFace::parse(data, index).ok()?.table(Tag::from_bytes(tag))
    }

    /// The bare CFF outlines in a font file, if it has that kind.
    pub(crate) fn cff_table(data: &[u8]) -> Option<&[u8]> {
        ttf_parser::RawFace::parse(data, 0).ok()?.table(Tag::from_bytes(b"CFF "))
    }

    pub(crate) fn metrics(&self) -> &Metrics {
        &self.0.metrics
    }

    pub(crate) fn units_per_em(&self) -> f32 {
        self.0.units_per_em
    }

    /// The glyph for a character, if the font has one.
    pub(crate) fn glyph(&self, character: char) -> Option<u16> {
        Some(self.0.face.glyph_id(character).0).filter(|&id| self.has_glyph(id))
    }

    /// Whether `glyph` is a real one: glyph 0 is the empty box.
    pub(crate) fn has_glyph(&self, glyph: u16) -> bool {
        glyph != 0 && usize::from(glyph) < self.0.face.glyph_count()
    }

    pub(crate) fn advance(&self, glyph: u16) -> f32 {
        if usize::from(glyph) >= self.0.face.glyph_count() {
            return 0.0;
        }
        self.0.face.h_advance_unscaled(GlyphId(glyph)) / self.0.units_per_em
    }

    /// A box around a glyph's ink; `None` for a space.
    pub(crate) fn ink(&self, glyph: u16) -> Option<Rect> {
        if self.is_hidden() {
            return None;
        }
        let outlines = self.0.outlines.read().unwrap_or_else(PoisonError::into_inner);
        let known = outlines.get(&glyph).map(|outline| outline.ink);
        drop(outlines);
        known.unwrap_or_else(|| self.cached(glyph).ink)
    }

    /// Whether any of its glyphs has layers of colour, or a bitmap.
    #[inline]
    pub(crate) fn has_color(&self) -> bool {
        self.0.has_color
    }

    /// Whether it has colour and no letters.
    pub(crate) fn is_emoji(&self) -> bool {
        self.has_color() && self.glyph('A').is_none()
    }

    /// Whether its glyphs are bitmaps. Any outlines that it has only hold their places.
    pub(crate) fn is_bitmap(&self) -> bool {
        self.0.is_bitmap
    }

    /// What a glyph shows in place of its outline, within its [`Self::ink`].
    pub(crate) fn artistry(&self, glyph: u16) -> Option<Artistry> {
        self.cached(glyph).artistry.clone()
    }

    /// Calls `visit` with a glyph's outline.
    pub(crate) fn with_outline<T>(&self, glyph: u16, visit: impl FnOnce(&Path) -> T) -> T {
        if self.is_hidden() { visit(&Path::default()) } else { visit(&self.cached(glyph).path) }
    }

    fn cached(&self, glyph: u16) -> Arc<Outline> {
        if let Some(outline) = self.0.outlines.read().unwrap_or_else(PoisonError::into_inner).get(&glyph) {
            return outline.clone();
        }
        let path = if self.is_bitmap() { Path::default() } else { self.trace(glyph) };
        let read = || color_font::read(self.data(), glyph, |layer| self.trace(layer).bounds());
        let (artistry, area) = self.has_color().then(read).flatten().unzip();
        let outline = Arc::new(Outline { ink: area.or_else(|| path.bounds()), path, artistry });
        // The first stays, as a PDF knows a bitmap that it holds by its handle.
        self.0
            .outlines
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .entry(glyph)
            .or_insert(outline)
            .clone()
    }

    /// A glyph's outline, read anew, even if the font is hidden.
    pub(crate) fn trace(&self, glyph: u16) -> Path {
        let curves = self.0.face.outline(GlyphId(glyph)).map(|outline| outline.curves).unwrap_or_default();
        let ems = |point: ab_glyph::Point| {
            Point::new(point.x / self.0.units_per_em, -point.y / self.0.units_per_em)
        };
        let mut segments = Vec::with_capacity(curves.len() + 4);
        // ab_glyph marks no contours: a new one starts wherever a curve does not follow on.
        let mut pen = None;
        for curve in curves {
            let (from, to, segment) = match curve {
                OutlineCurve::Line(a, b) => (a, b, Segment::Line(ems(b))),
                OutlineCurve::Quad(a, b, c) => (a, c, Segment::Quad(ems(b), ems(c))),
                OutlineCurve::Cubic(a, b, c, d) => (a, d, Segment::Cubic(ems(b), ems(c), ems(d))),
            };
            if pen != Some(from) {
                segments.extend(pen.map(|_| Segment::Close));
                segments.push(Segment::Move(ems(from)));
            }
            segments.push(segment);
            pen = Some(to);
        }
        segments.extend(pen.map(|_| Segment::Close));
        Path { segments }
    }
}

fn can_draw(face: &ttf_parser::Face) -> bool {
    let tables = face.tables();
    let is_whole = tables.cmap.is_some() && tables.hmtx.is_some();
    is_whole && (tables.glyf.is_some() || tables.cff.is_some() || has_bitmaps(face))
}

fn has_bitmaps(face: &ttf_parser::Face) -> bool {
    face.tables().sbix.is_some() || face.tables().cbdt.is_some()
}

/// What a font can set, to ask without keeping the whole file.
pub(crate) struct Coverage {
    character_map: Vec<u8>,
    pub(crate) weights: Weights,
    pub(crate) restriction: Option<Restriction>,
}

impl Coverage {
    /// `None` if the face is damaged or has nothing to draw.
    pub(crate) fn read(data: &[u8], index: u32) -> Option<Self> {
        let face = ttf_parser::Face::parse(data, index).ok().filter(can_draw)?;
        let character_map = face.raw_face().table(Tag::from_bytes(b"cmap"))?.to_vec();
        Some(Self { character_map, weights: Weights::of(&face), restriction: Restriction::of(&face) })
    }

    pub(crate) fn has(&self, character: char) -> bool {
        let table = ttf_parser::cmap::Table::parse(&self.character_map);
        let maps = table.into_iter().flat_map(|table| table.subtables);
        maps.filter(|map| map.is_unicode()).any(|map| map.glyph_index(character.into()).is_some())
    }
}

impl AsRef<[u8]> for Font {
    fn as_ref(&self) -> &[u8] {
        self.data().0
    }
}

impl PartialEq for Font {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl std::fmt::Debug for Font {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.metrics.postscript_name)
    }
}
