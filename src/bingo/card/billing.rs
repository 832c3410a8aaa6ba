//! What a card says of its game in a programme: which it is, what wins it, and who gives the prize.

use super::language::Phrases;
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::frame::{Color, Frame, Point, Rect, Size};
use crate::text::{Align, Typesetter, Weight};

/// The size of the details, as a share of the title's.
const DETAIL_SIZE: f32 = 0.8;
const MOST_DETAIL_LINES: f32 = 4.0;

/// One thing that a game is played for.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Stage {
    /// The pattern's name in the catalogue.
    pub(crate) pattern: String,
    /// What the programme calls it.
    pub(crate) title: String,
    pub(crate) prize: Option<String>,
}

/// A game of a programme.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Billing {
    /// `Game 3`.
    pub(crate) number: String,
    pub(crate) name: Option<String>,
    /// None, if the caller chooses.
    pub(crate) stages: Vec<Stage>,
    pub(crate) sponsor: Option<String>,
}

impl Stage {
    /// `Full house: £50`.
    pub(crate) fn text(&self) -> String {
        self.prize.as_ref().map_or_else(|| self.title.clone(), |prize| format!("{}: {prize}", self.title))
    }
}

impl Billing {
    /// `Game 3 · Eighties`.
    pub(crate) fn title(&self) -> String {
        self.name.as_ref().map_or_else(|| self.number.clone(), |name| format!("{} · {name}", self.number))
    }

    pub(super) fn credit(&self, phrases: &Phrases) -> Option<String> {
        self.sponsor.as_ref().map(|sponsor| format!("{} {sponsor}", phrases.sponsored_by))
    }

    fn details(&self, phrases: &Phrases) -> String {
        // No line may start with the dot.
        let parts: Vec<String> = self.stages.iter().map(Stage::text).chain(self.credit(phrases)).collect();
        parts.join("\u{a0}\u{a0}·  ")
    }

    /// All of it that a user has written.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        let stages = self.stages.iter().flat_map(|stage| stage.prize.iter().chain([&stage.title]));
        self.name.iter().chain(&self.sponsor).chain(stages).map(String::as_str)
    }

    /// Draws it in `area`, whose height [`BillingRoom::height`] gave for a title of `size`.
    pub(super) fn draw(
        &self,
        frame: &mut Frame,
        (area, size): (Rect, f32),
        phrases: &Phrases,
        ink: Color,
        typesetter: &Typesetter,
    ) -> Result<()> {
        let title = self.title();
        let details = self.details(phrases);
        let area = Rect::new(area.x + size * 0.5, area.y, area.width - size, area.height);
        let line = typesetter.line(&title, Weight::Bold)?;
        let title_size = line.size_to_fit(size, area.width);
        if title_size < size * 0.5 {
            return Err(too_long(&title));
        }
        if details.is_empty() {
            line.draw_middle(frame, area.center(), Align::Center, title_size, ink);
            return Ok(());
        }
        let is_one_line = area.height < 2.0 * size;
        let room = if is_one_line {
            line.draw_middle(frame, Point::new(area.x, area.center().y), Align::Left, title_size, ink);
            let taken = line.width(title_size) + size;
            Rect::new(area.x + taken, area.y, area.width - taken, area.height)
        } else {
            line.draw_middle(
                frame,
                Point::new(area.center().x, area.y + size * 0.8),
                Align::Center,
                title_size,
                ink,
            );
            Rect::new(area.x, area.y + size * 1.35, area.width, area.height - size * 1.5)
        };
        let words = typesetter.paragraph(&details, Weight::Regular)?;
        let block =
            words.fit(room.size(), size * DETAIL_SIZE, size * 0.5).ok_or_else(|| too_long(&details))?;
        let width = if is_one_line { block.extent().width } else { room.width };
        block.draw(
            frame,
            Rect::at(Point::new(room.right() - width, room.y), Size::new(width, room.height)),
            ink,
        );
        Ok(())
    }
}

fn too_long(text: &str) -> Error {
    Error::does_not_fit(format!("{} is too long to be read on a card", quoted(text)))
        .with_hint("shorten the game's name, prizes or sponsor")
}

/// The characters of a programme's longest title and details. Every game's cards leave room for them.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct BillingRoom {
    title: usize,
    details: usize,
}

impl BillingRoom {
    /// `None` if there is no programme.
    pub(crate) fn of<'a>(games: impl Iterator<Item = &'a Billing>, phrases: &Phrases) -> Option<Self> {
        let own = |game: &Billing| Self {
            title: game.title().chars().count(),
            details: game.details(phrases).chars().count(),
        };
        games.map(own).reduce(|a, b| Self { title: a.title.max(b.title), details: a.details.max(b.details) })
    }

    /// For a title of `size` in a strip of `width`, going by the usual width of a letter.
    pub(super) fn height(self, size: f32, width: f32) -> f32 {
        let title = self.title as f32 * size * 0.52;
        let details = self.details as f32 * size * DETAIL_SIZE * 0.44;
        if self.details == 0 || title + details + 2.0 * size < width {
            return size * 1.6;
        }
        size * (1.65 + DETAIL_SIZE * 1.2 * (details / width).ceil().min(MOST_DETAIL_LINES))
    }
}
