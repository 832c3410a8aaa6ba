//! The parts of a text: usvg's glyphs as they lie, or a lettering that dauber sets.

use super::{Builder, Context, Opening};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::quoted;
use crate::draw::{Color, Frame, PlacedGlyph, Point, Rect, TextBlock, Transform};
use crate::svg::paint;
use crate::svg::part::{Ink, Part, Role};
use crate::svg::slots::SlotKind;
use crate::svg::text::{TextReader, beyond_lettering};

impl Builder<'_> {
    /// Text that stays as usvg has laid it out.
    pub(super) fn text(&mut self, text: &usvg::Text, context: Context) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for span in text.layouted().iter().filter(|span| span.visible) {
            self.spend(span.positioned_glyphs.len() as u64)?;
            for line in [&span.overline, &span.underline].into_iter().flatten() {
                parts.extend(self.path(line, context)?);
            }
            for glyphs in span.positioned_glyphs.chunk_by(|a, b| a.font == b.font) {
                parts.extend(self.glyphs(span, glyphs, context)?);
            }
            if let Some(line) = &span.line_through {
                parts.extend(self.path(line, context)?);
            }
        }
        Ok(parts)
    }

    fn glyphs(
        &mut self,
        span: &usvg::layout::Span,
        glyphs: &[usvg::layout::PositionedGlyph],
        context: Context,
    ) -> Result<Vec<Part>> {
        let Some(choice) = self.fonts.choice(glyphs[0].font) else { return Ok(Vec::new()) };
        self.assets.report_font(&choice, &self.source.name);
        let em = Transform::scale(choice.font.at_weight(400).0.units_per_em());
        let mut placed = Vec::with_capacity(glyphs.len());
        for glyph in glyphs {
            if glyph.id.0 == 0 && !glyph.text.trim().is_empty() {
                self.left_out(&format!("{}, which no font has", quoted(&glyph.text)));
            }
            let transform = em.then(paint::transform(glyph.transform()));
            placed.push(PlacedGlyph { id: glyph.id.0 as u16, transform, text: &glyph.text });
        }
        let mut frame = Frame::new();
        if let (Some((usvg::Paint::Color(color), opacity)), None) =
            (span.fill.as_ref().map(|fill| (fill.paint(), fill.opacity())), &span.stroke)
        {
            frame.text(
                TextBlock::of_glyphs(&choice, &placed, self.palette.color(*color, opacity)),
                Point::ZERO,
            );
            return Ok(self.leaf(frame, context.to_page, Role::Text));
        }
        let block = TextBlock::of_glyphs(&choice, &placed, Color::BLACK);
        let paints = (span.fill.as_ref(), span.stroke.as_ref(), span.paint_order);
        let outlines = block.to_path();
        let mut parts = self.painted(&outlines, paints, Role::Text, context)?;
        frame.text(block.invisible(), Point::ZERO);
        let frame = frame.transformed(context.to_page);
        if let Some(area) = outlines.bounds().filter(|_| frame.fault().is_none()) {
            let ink = Ink::Hidden(frame, context.to_page.apply_to_rect(area));
            parts.push(Part::leaf(ink, Vec::new(), Role::Text));
        }
        Ok(parts)
    }

    /// Text that wraps or has a field.
    pub(super) fn lettering(&mut self, text: &usvg::Text, context: Context) -> Result<Vec<Part>> {
        const NO_LIMIT: Rect = Rect::new(-1e5, -1e5, 2e5, 2e5);
        let assets = self.assets;
        let slots = self.slots;
        let slot = context.slot.unwrap_or_default();
        let SlotKind::Text(flow) = &slots.all[slot].kind else { return self.text(text, context) };
        let place = self.source.place(slots.all[slot].line);
        beyond_lettering(text)
            .for_each(|what| assets.left_out(&place, &format!("{what}, in text that wraps or has a field")));
        let [a, b, c, d, e, f] = context.to_page.0;
        let unit = (a * d - b * c).abs().sqrt();
        let to_page = Transform::new([a / unit, b / unit, c / unit, d / unit, e, f]);
        let name = &self.source.name;
        let blocks =
            TextReader { assets, palette: &mut self.palette, name, flow, unit }.read(text, context.area);
        let tints = self.palette.take_tints();
        self.reached[slot] |= !context.is_still;
        let mut parts = Vec::new();
        for block in blocks {
            let words: String = block.pieces.iter().map(|piece| piece.text.as_str()).collect();
            self.spend(words.len() as u64)?;
            for &tint in tints.iter() {
                self.palette.note(tint);
            }
            if self.fields.is_in(&words) && !context.is_still {
                parts.push(self.hole(Opening::Text(block), to_page, Role::Text));
                continue;
            }
            let frame = match block.draw(block.sample(), NO_LIMIT, assets) {
                Err(error) if error.kind() == ErrorKind::DoesNotFit => {
                    assets.warn(
                        Error::new("the text runs over its box")
                            .within(&place)
                            .with_hint("make the box larger"),
                    );
                    block.overflowing(assets)
                }
                drawn => drawn.map(|(frame, _)| frame),
            };
            parts.extend(self.leaf(frame.map_err(|error| error.within(&place))?, to_page, Role::Text));
        }
        Ok(parts)
    }
}
