//! Drawing the cells, headings and notes in a theme's place for the grid.

use super::look::{Headings, Look};
use crate::base::error::Result;
use crate::bingo::card::design::{Design, HeadingStyle};
use crate::bingo::card::geometry::Geometry;
use crate::bingo::card::ground::{BANDS, draw_free, draw_headline};
use crate::bingo::card::notes;
use crate::bingo::card::palette::CardColor;
use crate::bingo::card::style::Style;
use crate::bingo::deck::{Deck, Game};
use crate::frame::{Color, Frame, Path, Rect, Transform};
use crate::ransom;
use crate::text::{Line, Typesetter, Voice};

/// How much of a cell's own colour covers a background.
const VEIL: u8 = 150;

pub(super) struct Grid<'a> {
    pub(super) look: &'a Look,
    /// The width of the place as the theme draws it, which the look's lengths are shares of.
    pub(super) unit: f32,
    pub(super) deck: &'a Deck,
    pub(super) design: &'a Design,
    pub(super) geometry: &'a Geometry,
    pub(super) heading_voice: Voice<'a>,
    pub(super) typesetter: &'a Typesetter,
}

impl Grid<'_> {
    /// The grid of a game of one `color`, and the shading of any blank cell. A colour other than the
    /// theme's own must be plain to see, as it tells one game from the next.
    pub(super) fn draw(
        &self,
        CardColor { color, billing, .. }: &CardColor,
    ) -> Result<(Frame, Option<Frame>)> {
        let color = *color;
        let Self { look, geometry, design, .. } = *self;
        let is_own = color == look.accents[0];
        let deep = Style::LowInk.inks(color).lettering;
        let tint = Color::WHITE.mix(color, if is_own { 0.16 } else { 0.26 });
        let tint = Some(tint).filter(|_| design.style != Style::LowInk);
        let lines = match look.lines {
            Some((own, width)) => Some((if is_own { own } else { deep }, width * self.unit)),
            None => (!is_own).then_some((deep, self.unit / 400.0)),
        };
        let mut frame = Frame::new();
        self.draw_cells(&mut frame, tint, lines);
        self.draw_headings(
            &mut frame,
            if is_own { &look.accents } else { std::slice::from_ref(&color) },
            is_own,
        )?;
        if let Some(cell) =
            self.deck.free_cell().map(|cell| geometry.cell_area(cell).inset(geometry.gap / 2.0))
        {
            let ink = if is_own { deep.mix(Color::BLACK, 0.1) } else { deep };
            let area = cell.inset(cell.width.min(cell.height) * 0.13);
            draw_free(&mut frame, design, (cell, area), (self.heading_voice, ink), self.typesetter)?;
        }
        self.draw_notes(&mut frame)?;
        if let Some((billing, place)) = billing.as_ref().zip(geometry.billing) {
            frame.fill(self.outline(place.0, true), tint.unwrap_or(Color::WHITE));
            billing.draw(&mut frame, place, design.phrases, Color::BLACK, self.typesetter)?;
        }
        let blank = tint.filter(|_| self.deck.game() == Some(Game::Ball90)).map(|tint| {
            let mut frame = Frame::new();
            let inset = lines.map_or(0.0, |(_, width)| width / 2.0) + geometry.cell.height * 0.07;
            frame.fill(self.outline(geometry.centred_cell().inset(inset), geometry.gap > 0.0), tint);
            frame
        });
        Ok((frame, blank))
    }

    fn outline(&self, area: Rect, is_rounded: bool) -> Path {
        let radius = (self.look.corner * self.unit).min(area.width.min(area.height) * 0.24);
        if is_rounded && radius > 0.0 { Path::rounded(area, radius) } else { Path::rect(area) }
    }

    fn fill_of(&self, cell: usize, tint: Option<Color>) -> Option<Color> {
        let (column, row) = (cell % self.geometry.columns, cell / self.geometry.columns);
        let is_second = (column + row) % 2 == 1 && self.deck.game() != Some(Game::Ball90);
        let fill = match self.deck.game() {
            Some(Game::Ball80) if self.design.style != Style::Mono => Some(BANDS[column]),
            _ if Some(cell) == self.deck.free_cell() => tint,
            _ if self.design.style == Style::LowInk => None,
            _ => self.look.second_fill.filter(|_| is_second).or(self.look.fill),
        };
        match self.design.background {
            Some(_) if fill.is_none_or(|fill| fill == Color::WHITE) => Some(Color::WHITE.with_alpha(VEIL)),
            _ => fill,
        }
    }

    /// Cells with a gap are tiles, each with its own outline. Without one they share their lines.
    fn draw_cells(&self, frame: &mut Frame, tint: Option<Color>, lines: Option<(Color, f32)>) {
        let Geometry { grid, gap, columns, rows, .. } = *self.geometry;
        let mut fills: Vec<(Color, Path)> = Vec::new();
        let mut outlines = if gap > 0.0 { Path::default() } else { self.outline(grid, true) };
        for index in 0..columns * rows {
            let shape = self.outline(self.geometry.cell_area(index).inset(gap / 2.0), gap > 0.0);
            if gap > 0.0 {
                outlines.extend(shape.clone());
            }
            let Some(fill) = self.fill_of(index, tint) else { continue };
            match fills.iter_mut().find(|(known, _)| *known == fill) {
                Some((_, path)) => path.extend(shape),
                None => fills.push((fill, shape)),
            }
        }
        let mut filled = Frame::new();
        for (fill, path) in fills {
            filled.fill(path, fill);
        }
        if gap == 0.0 && self.look.corner > 0.0 {
            frame.push(Transform::IDENTITY, filled.clipped(outlines.clone()));
        } else {
            frame.append(filled, Transform::IDENTITY);
        }
        if gap == 0.0 {
            outlines.extend(self.geometry.inner_lines());
        }
        if let Some((color, width)) = lines {
            frame.stroke(outlines, color, width);
        }
    }

    fn draw_headings(&self, frame: &mut Frame, accents: &[Color], is_own: bool) -> Result<()> {
        let Geometry { heading: band, cell, gap, .. } = *self.geometry;
        let texts = &self.design.heading;
        let lines: Vec<Line> =
            texts.iter().map(|text| self.typesetter.line(text, self.heading_voice)).collect::<Result<_>>()?;
        let are_letters = texts.iter().all(|text| text.chars().count() <= 2);
        let is_ransom = self.design.heading_style == HeadingStyle::Ransom;
        let kind = match self.look.headings {
            _ if is_ransom || self.design.style == Style::LowInk => Headings::Plain,
            Headings::Balls if !are_letters => Headings::Tiles,
            Headings::Plain if !is_own => Headings::Tiles,
            kind => kind,
        };
        let space = gap.max(self.unit / 110.0);
        let area = |column: usize| {
            Rect::new(
                band.x + column as f32 * cell.width + gap / 2.0,
                band.y + gap / 2.0,
                cell.width - gap,
                band.height - gap / 2.0 - space + gap / 2.0,
            )
        };
        let side = area(0).height.min(area(0).width);
        let largest = side
            * if !are_letters {
                0.5
            } else if kind == Headings::Plain {
                0.9
            } else {
                0.68
            };
        let size =
            lines.iter().map(|line| line.size_to_fit(largest, area(0).width * 0.86)).fold(largest, f32::min);
        let scraps =
            &mut is_ransom.then(|| ransom::Headings::new(self.typesetter, Color::WHITE, self.design.seed));
        for (column, ((text, line), &accent)) in
            texts.iter().zip(lines).zip(accents.iter().cycle()).enumerate()
        {
            let area = area(column);
            let inks = Style::Classic.inks(accent);
            match kind {
                Headings::Plain => {}
                Headings::Tiles => frame.fill(self.outline(area, true), accent),
                Headings::Balls => frame.fill(Path::circle(area.center(), side / 2.0), accent),
            }
            let ink = if kind == Headings::Plain { inks.lines } else { inks.lettering };
            draw_headline(frame, scraps, &(text, line), area, size, ink)?;
        }
        Ok(())
    }

    fn draw_notes(&self, frame: &mut Frame) -> Result<()> {
        let Self { design, geometry, typesetter, .. } = *self;
        if let Some((logo, area)) = design.logo.as_ref().zip(geometry.banner) {
            logo.draw(frame, area);
        }
        if let Some(area) = geometry.name_line {
            notes::draw_name_line(frame, area, design, self.look.ink, typesetter)?;
        }
        if let Some((text, (area, size))) = design.rules.as_deref().zip(geometry.rules) {
            notes::draw_rules(frame, text, area, (size, self.look.ink), typesetter)?;
        }
        if design.sign_lines {
            notes::draw_sign_lines(frame, geometry, self.deck.free_cell());
        }
        Ok(())
    }
}
