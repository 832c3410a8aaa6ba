//! What every card of one colour has under its calls, in a theme.

use super::compiled::{Field, Theme};
use super::digits;
use super::grid::Grid;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::message;
use crate::bingo::card::design::{Design, FooterStyle};
use crate::bingo::card::geometry::Geometry;
use crate::bingo::card::kit::{Colored, Counter, Kit, Place, Shows};
use crate::bingo::card::palette::CardColor;
use crate::bingo::deck::Deck;
use crate::draw;
use crate::frame::{Color, Content, Frame, Path, Point, Rect, Size, Transform};
use crate::template::{Loose, Row, Supplies, bled};
use crate::text::{Voice, Weight};

/// Pixels to the point on paper, for filters.
const RESOLUTION: f32 = 300.0 / 72.0;
/// What covers a background behind the grid, and behind text.
const VEIL: Color = Color::WHITE.with_alpha(130);
const PLATE: Color = Color::WHITE.with_alpha(225);

/// Draws a theme's parts for one job.
struct Painter<'a> {
    theme: &'a Theme,
    deck: &'a Deck,
    design: &'a Design,
    supplies: &'a Supplies,
    card: Size,
    bleed: f32,
    resolution: f32,
    /// How many digits the book, the page and the face have.
    digits: [usize; 3],
}

impl Theme {
    /// The scenery, grounds and counters of cards with so much `bleed`, that will be enlarged by `scale`.
    pub(in crate::bingo::card) fn grounds(
        &self,
        (deck, design): (&Deck, &Design),
        colors: &[CardColor],
        geometry: &Geometry,
        (bleed, scale): (f32, f32),
        supplies: &Supplies,
    ) -> Result<Kit<Frame>> {
        let width = |number: u64, least: usize| number.to_string().len().max(least);
        let [books, pages] =
            design.last_audit.map_or([0; 2], |(book, page)| [width(book, 3), width(page, 2)]);
        let painter = Painter {
            theme: self,
            deck,
            design,
            supplies,
            card: geometry.size,
            bleed,
            resolution: RESOLUTION * scale,
            digits: [books, pages, width(design.last_face, 3)],
        };
        let heading_voice = Voice { weight: Weight::Bold, font: self.heading_font.as_ref() };
        let typesetter = &supplies.assets.typesetter;
        let grid = Grid {
            look: &self.look,
            unit: self.place.width,
            deck,
            design,
            geometry,
            heading_voice,
            typesetter,
        };
        painter.kit(colors, &grid).map_err(|error| error.within(self.template.name.display()))
    }
}

fn shows(part: &Loose, field: Field) -> bool {
    part.columns.contains(&(field as usize))
}

impl Painter<'_> {
    fn kit(&self, colors: &[CardColor], grid: &Grid) -> Result<Kit<Frame>> {
        let parts = self.theme.template.loose_parts();
        let has_number = self.design.footer != FooterStyle::None;
        if has_number && !parts.iter().any(|part| shows(part, Field::Number)) {
            let warning = Error::new("the theme shows no number, so no claim can be checked by it");
            let hint =
                message!("type {{{{number}}}} in it, or say that this is meant with {footer} none", footer);
            self.supplies.assets.warn(warning.within(self.theme.template.name.display()).with_hint(hint));
        }
        let varies = |part: &Loose| {
            [Field::Number, Field::Footer, Field::Color].iter().any(|&field| shows(part, field))
        };
        let (shared, own) = parts.split_at(parts.iter().position(varies).unwrap_or(parts.len()));
        let mut kit = Kit::default();
        let mut texts = Vec::new();
        let Some(first) = colors.first() else { return Ok(kit) };
        let mut scenery = self.joined(self.placed(shared, first, &mut texts)?)?;
        for color in colors {
            let mut frames = self.placed(own, color, &mut texts)?;
            let mut counters = Vec::new();
            for (part, frame) in
                own.iter().zip(&mut frames).filter(|(part, _)| has_number && shows(part, Field::Number))
            {
                let eights = self.draw(part, color, '8')?;
                let (figures, places) =
                    digits::lift(frame, &eights, self.digits.iter().sum()).ok_or_else(odd_number)?;
                counters.push(Counter {
                    shows: Shows::Digits(self.digits),
                    figures: kit.figures.len(),
                    place: Place::Each(places),
                });
                kit.figures.push(figures);
            }
            let mut ground = self.joined(frames)?;
            let (cells, blank) = grid.draw(color)?;
            ground.append(cells, Transform::IDENTITY);
            if let Some((logo, place)) =
                self.design.logo.as_ref().zip(self.theme.template.place_of(Field::Logo as usize))
            {
                logo.draw(
                    &mut ground,
                    Rect::at(place.origin() + self.theme.stretch(self.card).rigid_shift(place), place.size()),
                );
            }
            kit.colors.push(Colored { ground, blank, counters });
        }
        if let Some(mut under) = self.background(&texts) {
            under.append(scenery, Transform::IDENTITY);
            scenery = under;
        }
        kit.scenery = Some(scenery);
        Ok(kit)
    }

    /// One part as the theme has it, with `digit` for every digit of the number.
    fn draw(&self, part: &Loose, color: &CardColor, digit: char) -> Result<Frame> {
        let Self { design, theme, .. } = *self;
        let own_title = theme.look.title.as_deref().filter(|_| design.phrases.code == "en");
        let [book, page, face] = self.digits.map(|count| digit.to_string().repeat(count));
        let number = match design.footer {
            FooterStyle::None => String::new(),
            _ if book.is_empty() => face,
            _ => format!("{} {book}-{page} · {face}", design.phrases.book),
        };
        let is_named = !color.name.starts_with('#') && design.footer != FooterStyle::None;
        let is_wanted = is_named && (design.has_several_colors || design.footer == FooterStyle::Full);
        let name = is_wanted.then(|| design.phrases.color(&color.name).to_uppercase());
        let small_print = design.small_print(matches!(self.deck, Deck::Dealt(_)));
        let footer = name.into_iter().chain(small_print).collect::<Vec<_>>().join(" · ");
        let title = design.title.as_deref().or(own_title).unwrap_or("Bingo");
        let event = design.event.as_deref().unwrap_or_default();
        let cells = [title, event, &number, &footer, &color.color.to_string(), "", ""];
        let drawn = part.draw(Row { cells: &cells, index: 0 }, self.resolution, self.supplies);
        drawn.and_then(draw::Frame::into_model).map_err(|error| match error.kind() {
            ErrorKind::DoesNotFit => error.with_hint("shorten it"),
            _ => error,
        })
    }

    /// Each of `parts` where it lies on the card. `texts` gains a box around each text with a field.
    fn placed(&self, parts: &[Loose], color: &CardColor, texts: &mut Vec<Rect>) -> Result<Vec<Frame>> {
        let mut frames: Vec<Frame> =
            parts.iter().map(|part| self.draw(part, color, '0')).collect::<Result<_>>()?;
        let stretch = self.theme.stretch(self.card);
        let mut art = Vec::new();
        for (part, frame) in parts.iter().zip(&mut frames) {
            let Some(anchor) = part.anchor else {
                self.drop_grid_outline(frame);
                art.push(frame);
                continue;
            };
            let Point { x, y } = stretch.shift(anchor);
            *frame = std::mem::take(frame).transformed(Transform::translate(x, y));
            texts.extend(frame.bounds());
        }
        stretch.apply(&mut art);
        Ok(frames)
    }

    /// The stroke of the grid's own rectangle is a sample for the lines of its cells.
    fn drop_grid_outline(&self, frame: &mut Frame) {
        let place = self.theme.place;
        let is_place = |area: Rect| {
            area.corners().iter().zip(place.corners()).all(|(&own, other)| (own - other).length() < 0.05)
        };
        frame.items.retain(|item| match &item.content {
            Content::Stroke { path, .. } => {
                !path.bounds().is_some_and(|area| is_place(item.transform.apply_to_rect(area)))
            }
            _ => true,
        });
    }

    fn joined(&self, frames: Vec<Frame>) -> Result<Frame> {
        let mut whole = Frame::new();
        for frame in frames {
            whole.append(
                bled(draw::Frame::of_model(frame), self.card, self.bleed).into_model()?,
                Transform::IDENTITY,
            );
        }
        Ok(whole)
    }

    /// The job's background over the whole card, made pale behind the grid and the `texts`.
    fn background(&self, texts: &[Rect]) -> Option<Frame> {
        let picture = self.design.background.as_ref()?;
        let card = Rect::at(Point::ZERO, self.card).inset(-self.bleed);
        let shape = picture.shape();
        let scale = (card.width / shape.width).max(card.height / shape.height);
        let size = Size::new(shape.width * scale, shape.height * scale);
        let mut covering = Frame::new();
        picture
            .draw(&mut covering, Rect::at(card.center() - Point::new(size.width, size.height) * 0.5, size));
        let mut frame = Frame::new();
        frame.push(Transform::IDENTITY, covering.clipped(Path::rect(card)));

        let margin = self.card.width.min(self.card.height) * 0.018;
        let place = self.theme.stretch(self.card).rect(self.theme.place);
        let has_notes =
            self.design.name_line || self.design.rules.is_some() || !self.design.heading.is_empty();
        frame.fill(
            Path::rounded(place.inset(-margin), 2.0 * margin),
            if has_notes { VEIL.with_alpha(190) } else { VEIL },
        );
        // One path, so that plates which overlap are no whiter there.
        let mut plates = Path::default();
        for text in texts {
            let area = text.inset(-margin.min(text.height * 0.45));
            plates.extend(Path::rounded(area, (2.0 * margin).min(area.height / 2.0)));
        }
        if !texts.is_empty() {
            frame.fill(plates, PLATE);
        }
        Some(frame)
    }
}

fn odd_number() -> Error {
    Error::new("the number is not plain text on a straight line, so it cannot change from card to card")
        .in_content()
        .with_hint("give {{number}} a text of its own, with a flat fill and no stroke or filter")
}
