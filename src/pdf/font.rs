//! A font's subset, embedded with a map from its codes to their text.

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;

use super::file::FileWriter;
use super::fixed_font;
use super::glyph_codes::{Subset, width};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::deflate;
use crate::frame::Font;

const IDENTITY: SystemInfo =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// A subset with its streams compressed, ready to write.
pub(super) struct PackedFont<'a> {
    pub(super) subset: &'a Subset,
    program: Vec<u8>,
    /// The size of the program before it was compressed.
    length: usize,
    /// A ToUnicode map for each reading.
    maps: Vec<Vec<u8>>,
}

impl<'a> PackedFont<'a> {
    pub(super) fn new(subset: &'a Subset) -> Result<Self> {
        let font = &subset.font;
        let program = program(subset).map_err(|cause| {
            Error::new(format!("cannot embed the font {}: {cause}", font.metrics().postscript_name))
                .with_hint(message!("give another font with {font}", font))
        })?;
        let map = |reading: usize| {
            let mut map = UnicodeCmap::<u16>::new(Name(b"Custom"), IDENTITY);
            for (code, (_, meanings)) in subset.glyphs.iter().enumerate() {
                if let Some(meaning) = meanings.get(reading) {
                    map.pair_with_multiple(code as u16, meaning.chars());
                }
            }
            deflate::pack(&map.finish())
        };
        Ok(Self {
            subset,
            // Older printers know bare CFF, but not its OpenType wrapper.
            program: deflate::pack(Font::cff_table(&program).unwrap_or(&program)),
            length: program.len(),
            maps: (0..subset.readings.len()).map(map).collect(),
        })
    }

    pub(super) fn weight(&self) -> usize {
        self.program.len()
    }

    /// Writes the font, with `ids` as the numbers of its readings.
    pub(super) fn write(&self, ids: &[Ref], file: &mut FileWriter) {
        let name = self.name();
        let name = Name(name.as_bytes());
        let descendant = self.write_descendant(name, file);
        for (&id, map) in ids.iter().zip(&self.maps) {
            let map_id = file.number();
            file.object(map_id).stream(map_id, map).filter(Filter::FlateDecode);
            (file.object(id).type0_font(id))
                .base_font(name)
                .encoding_predefined(Name(b"Identity-H"))
                .descendant_font(descendant)
                .to_unicode(map_id);
        }
    }

    /// Six letters that tell this subset from others, then the font's name.
    fn name(&self) -> String {
        let font = &self.subset.font;
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(&(font.data().0.len() as u64).to_le_bytes());
        for (glyph, _) in &self.subset.glyphs {
            hasher.update(&glyph.to_le_bytes());
        }
        let mut name = font.metrics().postscript_name.clone();
        if let Some(weight) = font.variation() {
            hasher.update(&weight.to_le_bytes());
            // The style in a variable font's name is that of its default, such as Thin.
            let family = name.rsplit_once('-').map_or(name.as_str(), |(family, _)| family);
            let slant = if font.metrics().italic_angle == 0.0 { "" } else { "Italic" };
            name = format!("{family}-{weight}{slant}");
        }
        let hash = hasher.finalize();
        let tag = (0..6).map(|place| char::from(b'A' + (hash / 26u32.pow(place) % 26) as u8));
        tag.chain(['+'])
            .chain(name.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '-').take(100))
            .collect()
    }

    fn write_descendant(&self, name: Name, file: &mut FileWriter) -> Ref {
        let Subset { font, glyphs, .. } = self.subset;
        let [descendant, descriptor, program] = [(); 3].map(|()| file.number());
        let metrics = font.metrics();

        let mut cid = file.object(descendant).cid_font(descendant);
        cid.subtype(if metrics.is_cff { CidFontType::Type0 } else { CidFontType::Type2 });
        cid.base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        cid.widths().consecutive(0, glyphs.iter().map(|(glyph, _)| width(font, *glyph)));
        if !metrics.is_cff {
            cid.cid_to_gid_map_predefined(Name(b"Identity"));
        }
        drop(cid);

        let units = |ems: f32| (ems * 1000.0).round();
        let all = metrics.bounds;
        let mut described = file.object(descriptor).font_descriptor(descriptor);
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

        let mut stream = file.object(program).stream(program, &self.program);
        stream.filter(Filter::FlateDecode);
        if metrics.is_cff {
            stream.pair(Name(b"Subtype"), Name(b"CIDFontType0C"));
        } else {
            stream.pair(Name(b"Length1"), self.length as i32);
        }
        descendant
    }
}

/// A font file of the subset's glyphs, numbered by their codes.
fn program(subset: &Subset) -> std::result::Result<Vec<u8>, subsetter::Error> {
    let mut glyphs = GlyphRemapper::new();
    for (glyph, _) in &subset.glyphs {
        glyphs.remap(*glyph);
    }
    if subset.font.variation().is_none() {
        let (data, face) = subset.font.data();
        return subsetter::subset(data, face, &glyphs);
    }
    let fixed = fixed_font::build(&subset.font, glyphs.remapped_gids());
    let all: Vec<u16> = (0..glyphs.num_gids()).collect();
    subsetter::subset(
        &fixed.ok_or(subsetter::Error::MalformedFont)?,
        0,
        &GlyphRemapper::new_from_glyphs(&all),
    )
}
