//! The classic run drawn with krilla, as quickly as its interface allows: shared graphics for each
//! colour's ground, glyphs looked up once, and one run of text for each row of a card.

use ab_glyph::{Font as _, FontRef};
use krilla::color::rgb;
use krilla::geom::{PathBuilder, Point, Rect, Transform};
use krilla::graphic::Graphic;
use krilla::page::PageSettings;
use krilla::paint::Fill;
use krilla::surface::Surface;
use krilla::text::{Font, GlyphId, KrillaGlyph};

use crate::Result;

const FONT: &[u8] = include_bytes!("../../../fonts/roboto/Roboto-Bold.ttf");
const COLORS: [u32; 6] = [0xD7282F, 0xEE7203, 0x1E8E3E, 0x1565C0, 0x7B3FA6, 0x7D4E2B];
const CELL: f32 = 54.0;

struct Type {
    font: Font,
    /// The glyph and advance of each ASCII character.
    ascii: Vec<(GlyphId, f32)>,
}

impl Type {
    fn new() -> Result<Self> {
        let face = FontRef::try_from_slice(FONT)?;
        let em = face.units_per_em().ok_or("the font has no em")?;
        let ids = (0..128u8).map(|byte| face.glyph_id(byte.into()));
        let ascii = ids.map(|id| (GlyphId::new(id.0.into()), face.h_advance_unscaled(id) / em)).collect();
        Ok(Self { font: Font::new(FONT.into(), 0).ok_or("the font cannot be read")?, ascii })
    }

    /// Draws `words` as one run, each centred a cell after the last.
    fn row(&self, surface: &mut Surface, words: &[&str], (x, y): (f32, f32), size: f32) {
        let (mut glyphs, mut start, mut pen) = (Vec::<KrillaGlyph>::new(), 0.0, 0.0);
        for (column, word) in words.iter().enumerate().filter(|(_, word)| !word.is_empty()) {
            let width: f32 = word.bytes().map(|byte| self.ascii[usize::from(byte)].1).sum();
            let left = (x + column as f32 * CELL) / size - width / 2.0;
            match glyphs.last_mut() {
                Some(last) => last.x_advance += left - pen,
                None => start = left * size,
            }
            for (id, advance) in word.bytes().map(|byte| self.ascii[usize::from(byte)]) {
                glyphs.push(KrillaGlyph::new(
                    id,
                    advance,
                    0.0,
                    0.0,
                    0.0,
                    glyphs.len()..glyphs.len() + 1,
                    None,
                ));
            }
            pen = left + width;
        }
        surface.draw_glyphs(
            Point::from_xy(start, y),
            &glyphs,
            self.font.clone(),
            &words.concat(),
            size,
            false,
        );
    }
}

fn set_ink(surface: &mut Surface, color: u32) {
    let [_, red, green, blue] = color.to_be_bytes();
    surface.set_fill(Some(Fill { paint: rgb::Color::new(red, green, blue).into(), ..Fill::default() }));
}

fn fill(surface: &mut Surface, color: u32, shape: impl FnOnce(&mut PathBuilder)) {
    let mut builder = PathBuilder::new();
    shape(&mut builder);
    set_ink(surface, color);
    builder.finish().iter().for_each(|path| surface.draw_path(path));
}

fn graphic(surface: &mut Surface, draw: impl FnOnce(&mut Surface)) -> Graphic {
    let mut builder = surface.stream_builder();
    draw(&mut builder.surface());
    Graphic::new(builder.finish(), false)
}

fn draw_ground(surface: &mut Surface, kind: &Type, color: u32) {
    fill(surface, color, |path| {
        Rect::from_xywh(0.0, 0.0, 288.0, 324.0).into_iter().for_each(|card| path.push_rect(card))
    });
    let cell = |index: u8| {
        Rect::from_xywh(9.5 + f32::from(index % 5) * CELL, 36.5 + f32::from(index / 5) * CELL, 53.0, 53.0)
    };
    fill(surface, 0xFFFFFF, |path| (0..25).filter_map(cell).for_each(|cell| path.push_rect(cell)));
    kind.row(surface, &["B", "I", "N", "G", "O"], (36.0, 28.0), 25.0);
    kind.row(surface, &["Series 20270314"], (250.0, 318.0), 7.0);
}

fn draw_star(surface: &mut Surface) {
    let outline = [(7.9, -10.9), (24.7, -8.0), (12.8, 4.2), (15.3, 21.0), (0.0, 13.5)];
    fill(surface, 0xFFD23F, |path| {
        path.move_to(0.0, -26.0);
        outline
            .into_iter()
            .chain(outline.into_iter().rev().map(|(x, y)| (-x, y)))
            .for_each(|(x, y)| path.line_to(x, y));
        path.close();
    });
}

fn place(surface: &mut Surface, graphic: &Graphic, x: f32, y: f32) {
    surface.push_transform(&Transform::from_translate(x, y));
    surface.draw_graphic(graphic.clone());
    surface.pop();
}

pub fn classic_run() -> Result<Vec<u8>> {
    let (kind, mut document) = (Type::new()?, krilla::Document::new());
    let names: Vec<String> = (1..=75).map(|number| number.to_string()).collect();
    let (mut state, mut shared) = (1u64, Vec::new());
    // The faces need only look random: the baseline does not pay for uniqueness.
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (state >> 33) as usize % bound
    };
    let mut columns: Vec<&str> = names.iter().map(String::as_str).collect();
    for sheet in 0..630 {
        let mut page = document.start_page_with(PageSettings::from_wh(612.0, 1008.0).ok_or("no page")?);
        let mut surface = page.surface();
        if shared.is_empty() {
            shared.extend(
                COLORS.map(|color| graphic(&mut surface, |surface| draw_ground(surface, &kind, color))),
            );
            shared.push(graphic(&mut surface, draw_star));
        }
        for slot in 0..6 {
            let (x, y) = (18.0 + 288.0 * (slot / 3) as f32, 18.0 + 324.0 * (slot % 3) as f32);
            let star = (13 + below(24)) % 25;
            place(&mut surface, &shared[sheet % 6], x, y);
            place(
                &mut surface,
                &shared[6],
                x + 36.0 + (star % 5) as f32 * CELL,
                y + 63.0 + (star / 5) as f32 * CELL,
            );
            set_ink(&mut surface, 0);
            for row in 0..5 {
                let mut words: [&str; 5] = std::array::from_fn(|column| {
                    columns.swap(column * 15 + row, column * 15 + row + below(15 - row));
                    columns[column * 15 + row]
                });
                if row == 2 {
                    words[2] = "";
                }
                kind.row(&mut surface, &words, (x + 36.0, y + 74.0 + row as f32 * CELL), 32.0);
            }
            let code = format!("{}_{:03}", sheet % 6 + 1, sheet * 6 + slot + 1);
            kind.row(&mut surface, &[&code], (x + 144.0, y + 175.0), 11.0);
            set_ink(&mut surface, 0xFFFFFF);
            kind.row(&mut surface, &[&code], (x + 28.0, y + 318.0), 10.0);
        }
    }
    document.finish().map_err(|error| format!("{error:?}").into())
}
