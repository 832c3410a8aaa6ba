//! The tables of a colour font: which glyphs have layers or a bitmap, and where their ink lies.

use image::{ImageFormat, ImageReader, Limits};
use skrifa::bitmap::{BitmapData, BitmapGlyph, Origin};
use skrifa::instance::{LocationRef, Size};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};

use super::geometry::Rect;
use super::image::{Bitmap, Image};
use crate::base::on_demand::seldom_used;

/// Emoji fonts have 128 to 256 pixels to the em.
const LONGEST_BITMAP_SIDE: u32 = 2_048;

/// What a glyph shows in place of its outline.
#[derive(Debug, Clone)]
pub(crate) enum Artistry {
    /// Shapes in the COLR table.
    Layers,
    Bitmap(Image),
}

/// A glyph's colour form, and a box around it in ems. `outline` gives the box of a plain glyph.
pub(super) fn read(
    (data, index): (&[u8], u32),
    glyph: u16,
    outline: impl Fn(u16) -> Option<Rect>,
) -> Option<(Artistry, Rect)> {
    let font = FontRef::from_index(data, index).ok()?;
    let id = GlyphId::from(glyph);
    let Some(layered) = font.color_glyphs().get(id) else {
        let units = f32::from(font.head().ok()?.units_per_em());
        return bitmap(&font.bitmap_strikes().glyph_for_size(Size::unscaled(), id)?, units);
    };
    let table = font.colr().ok()?;
    let area = match (layered.bounding_box(LocationRef::default(), Size::new(1.0)), table.v0_base_glyph(id)) {
        (Some(area), _) => {
            Rect::new(area.x_min, -area.y_max, area.x_max - area.x_min, area.y_max - area.y_min)
        }
        (None, Some(layers)) => {
            layers.filter_map(|layer| outline(table.v0_layer(layer)?.0.to_u16())).reduce(Rect::union)?
        }
        (None, None) => {
            let all = font.metrics(Size::new(1.0), LocationRef::default());
            let width = font.glyph_metrics(Size::new(1.0), LocationRef::default()).advance_width(id)?;
            Rect::new(0.0, -all.ascent, width, all.ascent - all.descent)
        }
    };
    Some((Artistry::Layers, area))
}

fn bitmap(glyph: &BitmapGlyph, units_per_em: f32) -> Option<(Artistry, Rect)> {
    let BitmapData::Png(bytes) = glyph.data else { return None };
    seldom_used();
    let mut limits = Limits::default();
    limits.max_image_width = Some(LONGEST_BITMAP_SIDE);
    limits.max_image_height = Some(LONGEST_BITMAP_SIDE);
    let mut reader = ImageReader::with_format(std::io::Cursor::new(bytes), ImageFormat::Png);
    reader.limits(limits);
    let pixels = reader.decode().ok().filter(|_| glyph.ppem_x > 0.0 && glyph.ppem_y > 0.0)?.into_rgba8();
    let (width, height) = pixels.dimensions();
    let across = width as f32 / glyph.ppem_x;
    let down = height as f32 / glyph.ppem_y;
    let left = glyph.bearing_x / units_per_em + glyph.inner_bearing_x / glyph.ppem_x;
    let origin = -(glyph.bearing_y / units_per_em + glyph.inner_bearing_y / glyph.ppem_y);
    let top = if matches!(glyph.placement_origin, Origin::BottomLeft) { origin - down } else { origin };
    let image = Bitmap { width, height, rgba: pixels.into_raw() }.into();
    Some((Artistry::Bitmap(image), Rect::new(left, top, across, down)))
}
