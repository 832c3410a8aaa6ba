//! Laying a job out on its paper and drawing its cards, with fewer to a sheet if its entries need that.

use super::decks::JobDeck;
use super::look::Look;
use super::order::{Arrangement, Inserts, other_counts};
use super::schedule::Schedule;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::{Message, message};
use crate::base::wording::{counted, some_of};
use crate::bingo::card::{self, CardArt, CardColor, Design, Geometry, Leeway, Setting, Style};
use crate::bingo::deck::Deck;
use crate::bingo::list::cell_pictures;
use crate::frame::Size;
use crate::paper::{Imposition, Order, SheetSetup};

/// What is laid out, and on what.
pub(super) struct Layouts<'a> {
    pub(super) decks: &'a mut [JobDeck],
    pub(super) look: &'a mut Look,
    pub(super) colors: &'a [CardColor],
    pub(super) stars: bool,
    pub(super) setup: SheetSetup,
    /// Whether the paper may go on its side.
    pub(super) may_turn: bool,
    pub(super) order: Order,
    pub(super) inserts: Inserts,
}

/// A job at so many cards to a sheet.
pub(super) struct Layout {
    pub(super) schedule: Schedule,
    pub(super) arrangement: Arrangement,
    pub(super) imposition: Imposition,
    /// Before it is scaled to the sheet, or a theme has grown.
    pub(super) card_size: Size,
    /// One for each deck.
    pub(super) arts: Vec<CardArt>,
    /// Whether words were allowed to break.
    pub(super) may_break: bool,
    pub(super) warnings: Vec<Error>,
}

impl Layout {
    /// The entries that end in an ellipsis.
    fn cut_short(&self) -> Vec<String> {
        self.arts.iter().flat_map(|art| art.cut_short.clone()).collect()
    }
}

/// As many as fit at nearly full size. Only the paper and the game decide it, because the colour
/// of each face follows from it. A theme's tickets are narrow enough for two strips, and blank
/// cards need room for handwriting.
pub(super) fn usual_per_sheet(deck: &Deck, paper: Size, look: &Look) -> u64 {
    let card = Geometry::new(deck, &Design::default()).size;
    let strip = deck.strip_length();
    let shrink = if strip > 1 { 0.72 } else { 0.87 };
    let narrower = if strip > 1 && look.theme.is_some() { 0.7 } else { 1.0 };
    let (columns, rows) =
        SheetSetup::plain(paper).capacity(Size::new(card.width * shrink * narrower, card.height * shrink));
    let rows = if strip > 1 { (rows / strip).max(1) * strip } else { rows.max(1) };
    let count = (columns.max(1) * rows).min(600);
    if look.design.blank && strip == 1 { count.div_ceil(2) } else { count }
}

impl Layouts<'_> {
    /// The same cards at the nearest count to a sheet that wastes no paper, if there is one.
    pub(super) fn filling_the_sheets(&self, schedule: Schedule) -> Schedule {
        let others = other_counts(schedule.per_sheet, self.decks[0].deck.strip_length());
        let mut schedules =
            [schedule.per_sheet].into_iter().chain(others).map(|count| schedule.with_per_sheet(count));
        let wastes_none = |schedule: &Schedule| {
            self.impose(schedule.per_sheet).is_ok_and(|(imposition, ..)| {
                Arrangement::new(self.order, schedule, imposition.rows, self.inserts)
                    .wastes_none(schedule, &imposition)
            })
        };
        schedules.find(wastes_none).unwrap_or(schedule.clone())
    }

    /// The job as its `schedule` has it, or with fewer to a sheet if that `may_change` and cuts fewer
    /// entries short. If it `is_strict`, it does neither.
    pub(super) fn best(&mut self, schedule: &Schedule, may_change: bool, is_strict: bool) -> Result<Layout> {
        let usual = self.at(schedule)?;
        let long = usual.cut_short();
        if long.is_empty() {
            return Ok(usual);
        }
        let mut fewest = (long.len(), schedule.per_sheet);
        for count in fewer_than(schedule.per_sheet) {
            let Ok(other) = self.at(&schedule.with_per_sheet(count)) else { continue };
            if other.cut_short().len() < fewest.0 {
                fewest = (other.cut_short().len(), count);
            }
            if fewest.0 == 0 {
                break;
            }
        }
        let (left, count) = fewest;
        let way_out = match left {
            0 => message!("give {per_sheet} {count}, which holds every entry", per_sheet),
            _ => self.larger_cells(schedule),
        };
        if is_strict {
            return Err(card::too_long(&long, way_out));
        }
        // Drawing it again gives the pictures their size for this layout.
        let mut layout =
            self.at(&schedule.with_per_sheet(if may_change { count } else { schedule.per_sheet }))?;
        if layout.schedule.per_sheet < schedule.per_sheet {
            let before = schedule.per_sheet;
            let warning = format!(
                "a sheet holds {}, not {before}, to make room for {}",
                counted(count, "card"),
                some_of(&long)
            );
            layout.warnings.push(Error::new(warning).with_hint(message!(
                "{per_sheet} {before} saves paper, and cuts long entries short",
                per_sheet
            )));
        }
        if !layout.cut_short().is_empty() {
            let warning = message!(
                "cards cut {entries} short with an ellipsis; {call_sheet} has the full text",
                entries = some_of(&layout.cut_short()),
                call_sheet
            );
            layout.warnings.push(
                Error::new(warning).with_hint(message!("shorten the text, or {way_out}", way_out = way_out)),
            );
        }
        Ok(layout)
    }

    /// Advice for entries that are too long even at one card to a sheet.
    fn larger_cells(&mut self, schedule: &Schedule) -> Message {
        let [JobDeck { deck: Deck::Entries(entries), .. }] = &*self.decks else {
            return "use larger paper, or a smaller grid".into();
        };
        let smaller: Vec<_> = (3..entries.columns().max(entries.rows()))
            .rev()
            .filter_map(|side| Some((side, entries.on_grid(side)?)))
            .collect();
        for (side, smaller) in smaller {
            let own = std::mem::replace(&mut self.decks[0].deck, Deck::Entries(smaller));
            let heading = std::mem::take(&mut self.look.design.heading);
            let holds_all =
                self.at(&schedule.with_per_sheet(1)).is_ok_and(|layout| layout.cut_short().is_empty());
            (self.decks[0].deck, self.look.design.heading) = (own, heading);
            if holds_all {
                return message!(
                    "give {per_sheet} 1 and {grid} {side}x{side}, which hold every entry",
                    per_sheet,
                    grid
                );
            }
        }
        message!("give larger {paper}, with {per_sheet} 1", paper, per_sheet)
    }

    fn at(&mut self, schedule: &Schedule) -> Result<Layout> {
        let (imposition, geometry, card_size) = self.impose(schedule.per_sheet)?;
        let arrangement = Arrangement::new(self.order, schedule, imposition.rows, self.inserts);
        let design = &mut self.look.design;
        design.last_face = schedule.last_face().0;
        design.last_audit =
            (self.order == Order::Books).then_some((schedule.players, arrangement.card_pages));
        let mut warnings = Vec::new();
        let mut arts = Vec::new();
        let mut may_break = false;
        for place in 0..self.decks.len() {
            let drawn = self
                .size_pictures(place, &geometry, imposition.scale)
                .and_then(|()| self.draw(place, &geometry, &imposition, &mut warnings));
            let (art, leeway) = drawn.map_err(|error| self.decks[place].blamed(error))?;
            may_break |= leeway != Leeway::Shrinking && self.decks[place].deck.entries().is_some();
            arts.push(art);
        }
        Ok(Layout {
            schedule: schedule.clone(),
            arrangement,
            imposition,
            card_size,
            arts,
            may_break,
            warnings,
        })
    }

    /// Gives the entries of a deck their pictures, with the pixels that their cells need at `scale`.
    fn size_pictures(&mut self, place: usize, geometry: &Geometry, scale: f32) -> Result<()> {
        let Look { design, theme, supplies, .. } = &*self.look;
        let JobDeck { deck, source, .. } = &mut self.decks[place];
        if let (Deck::Entries(entries), [_, ..]) = (deck, &source.pictures[..]) {
            let side = match theme {
                Some(_) => geometry.cell.width.max(geometry.cell.height),
                None => geometry.size.width / entries.columns() as f32,
            };
            let side = card::picture_side(side * scale);
            let is_grey = design.style == Style::Mono;
            entries.set_pictures(&cell_pictures(&mut source.pictures, side, is_grey, &supplies.assets)?);
        }
        Ok(())
    }

    fn impose(&self, count: u64) -> Result<(Imposition, Geometry, Size)> {
        /// Paper is turned only for cards this much larger.
        const WORTH_TURNING: f32 = 1.1;
        const MOST_WIDENING: f32 = 1.4;
        let Look { design, theme, .. } = &*self.look;
        let deck = &self.decks[0].deck;
        let strip = deck.strip_length();
        let Some(theme) = theme else {
            let mut geometry = Geometry::new(deck, design);
            // The billing makes a card tall, which would leave the sides of the sheet empty.
            if design.billing_room.is_some() {
                let (_, room) = Imposition::filled(self.setup, geometry.size, count, strip, MOST_WIDENING)?;
                geometry = Geometry::widened(deck, design, room.width - geometry.size.width);
            }
            let size = geometry.size;
            return Ok((Imposition::scaled_to_fit(self.setup, size, count, strip)?, geometry, size));
        };
        // A ticket is wide, whatever the shape of its theme.
        let most_growth = if strip > 1 { 3.0 } else { 1.4 };
        let on = |paper: Size| {
            Imposition::filled(SheetSetup { paper, ..self.setup }, theme.size(), count, strip, most_growth)
        };
        let upright = on(self.setup.paper);
        let least = upright.as_ref().map_or(0.0, |(imposition, _)| imposition.scale * WORTH_TURNING);
        let turned = on(self.setup.paper.turned())
            .ok()
            .filter(|(imposition, _)| self.may_turn && imposition.scale > least);
        let (imposition, card) = turned.map_or(upright, Ok)?;
        Ok((imposition, theme.geometry(card, deck, design), theme.size()))
    }

    /// Cards that can be drawn with their words whole are, so that a job keeps the look that it was printed with.
    fn draw(
        &mut self,
        place: usize,
        geometry: &Geometry,
        imposition: &Imposition,
        warnings: &mut Vec<Error>,
    ) -> Result<(CardArt, Leeway)> {
        let Look { design, theme, supplies, .. } = &mut *self.look;
        let deck = &self.decks[place].deck;
        let colors: Vec<CardColor> =
            self.colors.iter().filter(|color| color.deck == place).cloned().collect();
        let setting = Setting {
            deck,
            design,
            theme: theme.as_ref(),
            colors: &colors,
            stars: self.stars,
            geometry,
            imposition,
        };
        let first = match deck.entries() {
            _ if theme.is_some() => Leeway::Generous,
            Some(entries) if entries.is_mixed() => Leeway::Breaking,
            _ => Leeway::Shrinking,
        };
        supplies.assets.typesetter.ignore_weights(false);
        let error = match CardArt::new(setting, first, supplies) {
            Err(error) if first == Leeway::Shrinking => error,
            outcome => return Ok((outcome?, first)),
        };
        // Bold is wider, and a job that was recorded when its fonts had no bold must still print.
        if supplies.assets.typesetter.fonts().next().is_some() {
            supplies.assets.typesetter.ignore_weights(true);
            if let Ok(art) = CardArt::new(setting, first, supplies) {
                let message = message!(
                    "all text is in the first {font}'s default weight, as otherwise {cause}",
                    font,
                    cause = error.statement()
                );
                warnings.push(
                    Error::new(message)
                        .with_hint(error.advice().cloned().unwrap_or_else(|| "shorten the text".into())),
                );
                return Ok((art, first));
            }
            supplies.assets.typesetter.ignore_weights(false);
        }
        if error.kind() != ErrorKind::DoesNotFit {
            return Err(error);
        }
        Ok((CardArt::new(setting, Leeway::Breaking, supplies)?, Leeway::Breaking))
    }
}

/// The counts to a sheet that cut neatly, from the one below `count`.
fn fewer_than(count: u64) -> impl Iterator<Item = u64> {
    [12, 9, 6, 4, 2, 1].into_iter().filter(move |&fewer| fewer < count)
}
