//! The part of a card that is the same on every card of its colour.

use super::design::{Design, FooterStyle, HeadingStyle};
use super::footer::Footer;
use super::geometry::Geometry;
use super::notes;
use super::palette::CardColor;
use super::style::{Inks, Style};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::bingo::deck::{Deck, Game};
use crate::frame::{Color, Frame, Path, Point, Rect, Transform};
use crate::ransom::Headings;
use crate::text::{Align, Line, Typesetter, Voice, Weight};

/// Leaves a white line to cut along between cards that touch.
const EDGE: f32 = 0.75;
const CORNER: f32 = 10.0;
const GRID_CORNER: f32 = 4.0;
const SMALLEST_TITLE: f32 = 5.0;
/// The columns of 80-ball: red, yellow, blue and silver.
pub(super) const BANDS: [Color; 4] =
    [Color::hex(0xFFB4AE), Color::hex(0xFFEC8F), Color::hex(0xAED6FF), Color::hex(0xDCDCDC)];

/// Draws the ground in any colour, from text that is shaped once.
pub(super) struct Ground<'a> {
    design: &'a Design,
    deck: &'a Deck,
    geometry: &'a Geometry,
    typesetter: &'a Typesetter,
    /// How far the colour runs past the cut, at the card's own scale.
    bleed: f32,
    title: Option<(&'a str, Line)>,
    event: Option<(&'a str, Line)>,
    heading: Vec<Line>,
}

impl<'a> Ground<'a> {
    pub(super) fn new(
        design: &'a Design,
        deck: &'a Deck,
        geometry: &'a Geometry,
        typesetter: &'a Typesetter,
        bleed: f32,
    ) -> Result<Self> {
        let name = match deck.game() {
            Some(Game::Ball90) => design.phrases.games[0],
            Some(Game::Ball80) => design.phrases.games[1],
            Some(Game::Ball30) => design.phrases.games[2],
            _ => "BINGO",
        };
        let title = design.title.as_deref().or(design.heading.is_empty().then_some(name));
        let shape = |text: Option<&'a str>, voice: Voice| {
            text.map(|text| Ok((text, typesetter.line(text, voice)?))).transpose()
        };
        let heading = design
            .heading
            .iter()
            .map(|text| typesetter.line(text, design.title_voice()))
            .collect::<Result<_>>()?;
        let (title, event): (Result<_>, Result<_>) =
            (shape(title, design.title_voice()), shape(design.event.as_deref(), Weight::Regular.into()));
        Ok(Self { design, deck, geometry, typesetter, bleed, title: title?, event: event?, heading })
    }

    pub(super) fn draw(&self, color: &CardColor, footer: &Footer) -> Result<Frame> {
        let mut frame = Frame::new();
        let inks = self.design.style.inks(color.color);
        let card = Rect::at(Point::ZERO, self.geometry.size);
        match inks.ground {
            Some(ground) if self.bleed > 0.0 => frame.fill(Path::rect(card.inset(-self.bleed)), ground),
            Some(ground) => frame.fill(Path::rounded(card.inset(EDGE), CORNER), ground),
            None => frame.stroke(Path::rounded(card.inset(2.0), CORNER - 1.0), inks.lines, inks.line_width),
        }
        if let Some((billing, place)) = color.billing.as_ref().zip(self.geometry.billing) {
            if inks.ground.is_some() {
                frame.fill(Path::rounded(place.0, GRID_CORNER), Color::WHITE);
            }
            billing.draw(&mut frame, place, self.design.phrases, Color::BLACK, self.typesetter)?;
        }
        self.draw_top(&mut frame, &inks)?;
        self.draw_grid(&mut frame, &inks)?;
        self.draw_notes(&mut frame, &inks)?;
        let name =
            if self.design.footer == FooterStyle::Full { self.design.phrases.color(&color.name) } else { "" };
        footer.draw(&mut frame, &self.typesetter.line(&name.to_uppercase(), Weight::Bold)?, inks.lettering);
        Ok(frame)
    }

    fn draw_notes(&self, frame: &mut Frame, inks: &Inks) -> Result<()> {
        let Geometry { name_line, rules, .. } = *self.geometry;
        let inside = |area: Rect| Rect::new(area.x + 6.0, area.y, area.width - 12.0, area.height);
        for area in name_line.into_iter().chain(rules.map(|(area, _)| area)).filter(|_| inks.ground.is_some())
        {
            frame.fill(Path::rounded(area, GRID_CORNER), Color::WHITE);
        }
        if let Some(area) = name_line {
            notes::draw_name_line(frame, inside(area), self.design, Color::BLACK, self.typesetter)?;
        }
        if let Some((text, (area, size))) = self.design.rules.as_deref().zip(rules) {
            notes::draw_rules(frame, text, inside(area), (size, Color::BLACK), self.typesetter)?;
        }
        if self.design.sign_lines {
            notes::draw_sign_lines(frame, self.geometry, self.deck.free_cell());
        }
        Ok(())
    }

    fn draw_top(&self, frame: &mut Frame, inks: &Inks) -> Result<()> {
        let behind = inks.ground.unwrap_or(Color::WHITE);
        let ransom = self.design.heading_style == HeadingStyle::Ransom;
        let scraps = &mut ransom.then(|| Headings::new(self.typesetter, behind, self.design.seed));
        let mut band = self.geometry.heading;
        let title = self.title.as_ref();
        match (self.geometry.banner, title) {
            (Some(banner), _) => self.draw_banner(frame, scraps, banner, inks)?,
            (None, Some(title)) if self.heading.is_empty() => {
                let area = Rect::new(band.x, band.y + 2.0, band.width, band.height - 2.0);
                draw_headline(frame, scraps, title, area, band.height * 0.56, inks.lettering)?;
            }
            (None, Some(title)) => {
                // The title takes the top of the band, and the letters move down.
                let taken = band.height / 3.0;
                draw_fitted(
                    frame,
                    title,
                    Rect::new(band.x, band.y + taken * 0.36, band.width, taken * 0.64),
                    taken * 0.75,
                    inks.lettering,
                )?;
                band = Rect::new(band.x, band.y + taken, band.width, band.height - taken);
            }
            (None, None) => band = Rect::new(band.x, band.y + 1.5, band.width, band.height - 1.5),
        }
        let width = self.geometry.cell.width;
        let largest =
            (band.height * 0.92).min(if self.deck.game() == Some(Game::Ball90) { 15.0 } else { 25.0 });
        let size =
            self.heading.iter().map(|line| line.size_to_fit(largest, width - 6.0)).fold(largest, f32::min);
        // Words have descenders, so they are set smaller than capitals.
        let has_lowercase = self.design.heading.iter().any(|text| text.chars().any(char::is_lowercase));
        let size = if has_lowercase { size.min(band.height * 0.7) } else { size };
        for (column, (text, line)) in self.design.heading.iter().zip(&self.heading).enumerate() {
            let area = Rect::new(band.x + column as f32 * width, band.y, width, band.height);
            draw_headline(frame, scraps, &(text, line.clone()), area, size, inks.lettering)?;
        }
        Ok(())
    }

    fn draw_banner(
        &self,
        frame: &mut Frame,
        scraps: &mut Option<Headings>,
        banner: Rect,
        inks: &Inks,
    ) -> Result<()> {
        let mut room = Rect::new(banner.x, banner.y + 6.0, banner.width, banner.height - 8.0);
        if let Some(logo) = &self.design.logo {
            let shape = logo.shape();
            let alone = self.title.is_none() && self.event.is_none();
            let widest = if alone { room.width } else { room.width / 3.0 };
            let width = ((room.height - 4.0) * shape.width / shape.height + 4.0).clamp(room.height, widest);
            let plate = Rect::new(
                if alone { room.center().x - width / 2.0 } else { room.x },
                room.y,
                width,
                room.height,
            );
            // Logos are drawn for white paper.
            frame.fill(Path::rounded(plate, GRID_CORNER), Color::WHITE);
            logo.draw(frame, plate.inset(2.0));
            // Beside a narrow logo the text stays centred on the card.
            let sides = if width < room.width / 6.0 { 2.0 } else { 1.0 };
            room = Rect::new(plate.right() + 4.0, room.y, room.width - sides * (width + 4.0), room.height);
        }
        let title_height = if self.event.is_some() { room.height * 0.62 } else { room.height };
        if let Some(title) = &self.title {
            let area = Rect { height: title_height, ..room };
            match self.heading.is_empty() {
                true => draw_headline(frame, scraps, title, area, 16.0, inks.lettering)?,
                false => draw_fitted(frame, title, area, 15.0, inks.lettering)?,
            }
            room = Rect::new(room.x, area.bottom(), room.width, room.height - title_height);
        }
        match &self.event {
            Some(event) => {
                draw_fitted(frame, event, room, if self.title.is_some() { 9.0 } else { 13.0 }, inks.lettering)
            }
            None => Ok(()),
        }
    }

    fn draw_grid(&self, frame: &mut Frame, inks: &Inks) -> Result<()> {
        let grid = self.geometry.grid;
        let outline = Path::rounded(grid, GRID_CORNER);
        let game = self.deck.game();
        if inks.ground.is_some() {
            frame.fill(outline.clone(), Color::WHITE);
        }
        if game == Some(Game::Ball80) && self.design.style != Style::Mono {
            for (column, band) in BANDS.into_iter().enumerate() {
                let area = Rect { height: grid.height, ..self.geometry.cell_area(column) };
                match inks.tint {
                    Some(_) => frame.fill(Path::rounded(area, GRID_CORNER), band),
                    None => frame
                        .fill(Path::rect(Rect::new(area.x + 4.0, area.y + 2.0, area.width - 8.0, 3.0)), band),
                }
            }
        }
        if let Some(free) = self.deck.free_cell() {
            self.draw_free_cell(frame, self.geometry.cell_area(free), inks)?;
        }
        let mut lines = if inks.ground == Some(inks.lines) { Path::default() } else { outline };
        lines.extend(self.geometry.inner_lines());
        frame.stroke(lines, inks.lines, inks.line_width);
        Ok(())
    }

    /// The words fill the top of the cell, and the group_face stands below them.
    fn draw_free_cell(&self, frame: &mut Frame, cell: Rect, inks: &Inks) -> Result<()> {
        if let Some(tint) = inks.tint {
            frame.fill(Path::rect(cell), tint);
        }
        let height = if self.design.footer == FooterStyle::Full { 0.52 } else { 0.8 };
        let area =
            Rect::new(cell.x + 3.0, cell.y + cell.height * 0.1, cell.width - 6.0, cell.height * height);
        let voice = self.design.title_voice();
        draw_free(frame, self.design, (cell, area), (voice, inks.accent), self.typesetter)
    }
}

/// Draws the picture of the free `cell`, or else its words in `area`.
pub(super) fn draw_free(
    frame: &mut Frame,
    design: &Design,
    (cell, area): (Rect, Rect),
    (voice, ink): (Voice, Color),
    typesetter: &Typesetter,
) -> Result<()> {
    if let Some(picture) = &design.free_picture {
        picture.draw(frame, cell.inset(cell.width.min(cell.height) * 0.08));
    } else if !design.free.trim().is_empty() {
        let words = typesetter.paragraph(&design.free, voice)?;
        let block = words.fit(
            area.size(),
            cell.height * if words.is_pictures() { 0.66 } else { 0.3 },
            SMALLEST_TITLE,
        );
        block.ok_or_else(|| too_long(&design.free))?.draw(frame, area, ink);
    }
    Ok(())
}

/// Centres a line in `area`, at `size` or as much less as it needs.
fn draw_fitted(
    frame: &mut Frame,
    (text, line): &(&str, Line),
    area: Rect,
    size: f32,
    ink: Color,
) -> Result<()> {
    let size = line.size_to_fit(size, area.width - 4.0);
    if size < SMALLEST_TITLE {
        return Err(too_long(text));
    }
    line.draw_middle(frame, area.center(), Align::Center, size, ink);
    Ok(())
}

/// The largest text of the card, which is cut from `scraps` in the ransom heading style.
pub(super) fn draw_headline(
    frame: &mut Frame,
    scraps: &mut Option<Headings>,
    text: &(&str, Line),
    area: Rect,
    size: f32,
    ink: Color,
) -> Result<()> {
    match scraps {
        Some(scraps) => {
            frame.append(scraps.draw(text.0, area.inset(1.5))?.into_model()?, Transform::IDENTITY);
            Ok(())
        }
        None => draw_fitted(frame, text, area, size, ink),
    }
}

fn too_long(text: &str) -> Error {
    Error::does_not_fit(format!("{} is too long to be read on a card", quoted(text))).with_hint("shorten it")
}
