//! Embedded fonts: which glyphs are used, what they say, and each font's subset.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::file::{Numbering, Part, after};
use crate::deflate::Packer;
use crate::error::{Error, Result};
use crate::frame::{Font, TextRun};

/// The font, its descendant, descriptor, ToUnicode map and program.
const OBJECTS: u64 = 5;
const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// The fonts of a document. Their glyph order is fixed before any page is made.
pub(super) struct Fonts {
    subsets: Vec<Subset>,
    first: Ref,
}

pub(super) struct Subset {
    font: Font,
    glyphs: GlyphRemapper,
    /// What each code copies as.
    meanings: Vec<String>,
}

impl Subset {
    /// The code that shows `glyph`.
    pub(super) fn code(&self, glyph: u16) -> u16 {
        self.glyphs.get(glyph).unwrap_or(0)
    }
}

impl Fonts {
    pub(super) fn new<'a>(runs: impl Iterator<Item = &'a TextRun>, numbering: &mut Numbering) -> Self {
        let mut subsets: Vec<Subset> = Vec::new();
        for run in runs {
            let index = subsets.iter().position(|subset| subset.font == run.font).unwrap_or_else(|| {
                let meanings = vec![String::new()];
                subsets.push(Subset { font: run.font.clone(), glyphs: GlyphRemapper::new(), meanings });
                subsets.len() - 1
            });
            let subset = &mut subsets[index];
            for glyph in &run.glyphs {
                if usize::from(subset.glyphs.remap(glyph.id)) == subset.meanings.len() {
                    subset.meanings.push(run.text[glyph.text.clone()].to_owned());
                }
            }
        }
        Self { first: numbering.take(OBJECTS * subsets.len() as u64), subsets }
    }

    pub(super) fn count(&self) -> usize {
        self.subsets.len()
    }

    pub(super) fn id(&self, index: usize) -> Ref {
        after(self.first, OBJECTS * index as u64)
    }

    /// The index and subset of a font that the document uses.
    pub(super) fn find(&self, font: &Font) -> (usize, &Subset) {
        self.subsets
            .iter()
            .enumerate()
            .find(|(_, subset)| subset.font == *font)
            .expect("every run was scanned")
    }

    pub(super) fn write(&self, index: usize, part: &mut Part) -> Result<()> {
        let Subset { font, glyphs, meanings } = &self.subsets[index];
        let [id, descendant, descriptor, to_unicode, program] =
            [0, 1, 2, 3, 4].map(|step| after(self.id(index), step));
        let (metrics, (data, face)) = (font.metrics(), font.data());
        let subset = subsetter::subset(data, face, glyphs).map_err(|cause| {
            Error::new(format!("cannot embed the font {}: {cause}", metrics.postscript_name))
                .with_hint("give another font with --font")
        })?;
        let name = subset_name(&metrics.postscript_name, &subset);
        let name = Name(name.as_bytes());

        (part.next().type0_font(id))
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);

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

        let mut cmap = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
        for (code, meaning) in meanings.iter().enumerate().filter(|(_, meaning)| !meaning.is_empty()) {
            cmap.pair_with_multiple(code as u16, meaning.chars());
        }
        part.next().stream(to_unicode, &Packer::pack_alone(&cmap.finish())).filter(Filter::FlateDecode);

        let packed = Packer::pack_alone(&subset);
        let mut stream = part.next().stream(program, &packed);
        stream.filter(Filter::FlateDecode);
        if metrics.is_cff {
            stream.pair(Name(b"Subtype"), Name(b"OpenType"));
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

/// Six letters that tell this subset from others, then the font's name.
fn subset_name(name: &str, subset: &[u8]) -> String {
    let hash = crc32fast::hash(subset);
    let tag = (0..6).map(|place| char::from(b'A' + (hash / 26u32.pow(place) % 26) as u8));
    tag.chain(['+'])
        .chain(name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(100))
        .collect()
}
