//! Embedded fonts: which glyphs are used, what they say, and each font's subset.
//!
//! One glyph may stand for different text in different places, as the Greek and the ohm omega do,
//! but a PDF font gives each code one meaning. So a subset is listed once for each *reading*: PDF
//! fonts that share its outlines and differ only in their ToUnicode maps.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use subsetter::{GlyphRemapper, Tag};

use super::file::{Numbering, Part, after};
use super::text::each_meaning;
use crate::base::error::{Error, Result};
use crate::deflate;
use crate::frame::{Font, TextRun};

/// A font and its ToUnicode map.
const READING_OBJECTS: u64 = 2;
/// The descendant font, its descriptor and its program, which follow a subset's first reading.
const SUBSET_OBJECTS: u64 = 3;
/// Vowelled Arabic needs a few dozen. Past this, a glyph copies as its first meaning.
const MOST_READINGS: usize = 256;
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The fonts of a document. Their glyph order is fixed before any page is made.
pub(super) struct Fonts {
    subsets: Vec<Subset>,
    /// The first object of each PDF font: the readings of each subset in turn.
    ids: Vec<Ref>,
}

pub(super) struct Subset {
    font: Font,
    glyphs: GlyphRemapper,
    /// What each code copies as, in each reading.
    meanings: Vec<Vec<String>>,
    /// The index of its first reading among the PDF's fonts.
    pub(super) first: usize,
}

impl Subset {
    /// The PDF font and the code that show `glyph` and copy as `meaning`.
    pub(super) fn code(&self, glyph: u16, meaning: &str) -> (usize, u16) {
        let code = self.glyphs.get(glyph).unwrap_or(0);
        let reading = self.meanings[usize::from(code)].iter().position(|known| known == meaning);
        (self.first + reading.unwrap_or(0), code)
    }

    fn add(&mut self, glyph: u16, meaning: &str) {
        let code = usize::from(self.glyphs.remap(glyph));
        if code == self.meanings.len() {
            self.meanings.push(Vec::new());
        }
        let known = &mut self.meanings[code];
        if known.len() < MOST_READINGS && !known.iter().any(|known| known == meaning) {
            known.push(meaning.into());
        }
    }
}

impl Fonts {
    pub(super) fn new<'a>(runs: impl Iterator<Item = &'a TextRun>, numbering: &mut Numbering) -> Self {
        let mut subsets: Vec<Subset> = Vec::new();
        for run in runs {
            let index = subsets.iter().position(|subset| subset.font == run.font).unwrap_or_else(|| {
                let (font, glyphs) = (run.font.clone(), GlyphRemapper::new());
                subsets.push(Subset { font, glyphs, meanings: vec![Vec::new()], first: 0 });
                subsets.len() - 1
            });
            each_meaning(run, |glyph, meaning| {
                if let Some(meaning) = meaning {
                    subsets[index].add(glyph.id, meaning);
                }
            });
        }
        let mut ids = Vec::new();
        for subset in &mut subsets {
            subset.first = ids.len();
            ids.push(numbering.take(READING_OBJECTS + SUBSET_OBJECTS));
            let readings = subset.meanings.iter().map(Vec::len).max().unwrap_or(0);
            ids.extend((1..readings).map(|_| numbering.take(READING_OBJECTS)));
        }
        Self { subsets, ids }
    }

    pub(super) fn count(&self) -> usize {
        self.ids.len()
    }

    pub(super) fn id(&self, index: usize) -> Ref {
        self.ids[index]
    }

    /// The subset of a font that the document uses.
    pub(super) fn find(&self, font: &Font) -> &Subset {
        self.subsets.iter().find(|subset| subset.font == *font).expect("every run was scanned")
    }

    pub(super) fn write(&self, index: usize, part: &mut Part) -> Result<()> {
        let subset = &self.subsets[self.subsets.partition_point(|subset| subset.first <= index) - 1];
        let (id, descendant) = (self.id(index), after(self.id(subset.first), READING_OBJECTS));
        let (name, reading) = (subset.name(), index - subset.first);
        (part.next().type0_font(id))
            .base_font(Name(name.as_bytes()))
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(after(id, 1));

        let mut cmap = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        for (code, meanings) in subset.meanings.iter().enumerate() {
            if let Some(meaning) = meanings.get(reading) {
                cmap.pair_with_multiple(code as u16, meaning.chars());
            }
        }
        part.next().stream(after(id, 1), &deflate::pack(&cmap.finish())).filter(Filter::FlateDecode);
        if reading == 0 { subset.write(descendant, Name(name.as_bytes()), part) } else { Ok(()) }
    }
}

impl Subset {
    /// Six letters that tell this subset from others, then the font's name.
    fn name(&self) -> String {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&(self.font.data().0.len() as u64).to_le_bytes());
        self.glyphs.remapped_gids().for_each(|glyph| hasher.update(&glyph.to_le_bytes()));
        let mut name = self.font.metrics().postscript_name.clone();
        if let Some(weight) = self.font.variation() {
            hasher.update(&weight.to_le_bytes());
            // The style in a variable font's name is that of its default, such as Thin.
            let family = name.rsplit_once('-').map_or(name.as_str(), |(family, _)| family);
            let slant = if self.font.metrics().italic_angle == 0.0 { "" } else { "Italic" };
            name = format!("{family}-{weight}{slant}");
        }
        let hash = hasher.finalize();
        let tag = (0..6).map(|place| char::from(b'A' + (hash / 26u32.pow(place) % 26) as u8));
        tag.chain(['+'])
            .chain(name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(100))
            .collect()
    }

    fn write(&self, descendant: Ref, name: Name, part: &mut Part) -> Result<()> {
        let Self { font, glyphs, .. } = self;
        let [descriptor, program] = [1, 2].map(|step| after(descendant, step));
        let (metrics, (data, face)) = (font.metrics(), font.data());
        let variation = font.variation().map(|weight| (Tag::new(b"wght"), f32::from(weight)));
        let subset =
            subsetter::subset_with_variations(data, face, variation.as_slice(), glyphs).map_err(|cause| {
                Error::new(format!("cannot embed the font {}: {cause}", metrics.postscript_name))
                    .with_hint("give another font with --font")
            })?;

        let mut cid = part.next().cid_font(descendant);
        cid.subtype(if metrics.is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        cid.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        cid.widths().consecutive(0, glyphs.remapped_gids().map(|glyph| width(font, glyph)));
        if !metrics.is_cff {
            cid.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        drop(cid);

        let units = |ems: f32| (ems * 1000.0).round();
        let all = metrics.bounds;
        let mut described = part.next().font_descriptor(descriptor);
        (described.name(name).flags(FontFlags::SYMBOLIC))
            .bbox(Rect::new(units(all.x), units(-all.bottom()), units(all.right()), units(-all.y)))
            .italic_angle(metrics.italic_angle)
            .ascent(units(metrics.ascent))
            .descent(units(-metrics.descent))
            .cap_height(units(metrics.cap_height))
            .stem_v(80.0);
        if metrics.is_cff {
            described.font_file3(program)
        } else {
            described.font_file2(program)
        };
        drop(described);

        // Older printers know bare CFF, but not its OpenType wrapper.
        let packed = deflate::pack(Font::cff_table(&subset).unwrap_or(&subset));
        let mut stream = part.next().stream(program, &packed);
        stream.filter(Filter::FlateDecode);
        if metrics.is_cff {
            stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        } else {
            stream.pair(Name(b"Length1"), subset.len() as i32);
        }
        Ok(())
    }
}

/// A glyph's advance as the PDF states it, in thousandths of an em.
pub(super) fn width(font: &Font, glyph: u16) -> f32 {
    (font.advance(glyph) * 1000.0).round()
}
