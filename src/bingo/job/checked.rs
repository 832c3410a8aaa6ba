//! A checked job, and what can be asked of it.

use std::path::{Path, PathBuf};

use super::batch::Seat;
use super::decks::JobDeck;
use super::options::{Options, Unstated};
use super::order::{Arrangement, CardIndex};
use super::schedule::Schedule;
use crate::base::error::{Error, Result};
use crate::bingo::card::{CardArt, CardColor, Imprint, InsertArt, Mark};
use crate::bingo::deck::{Deck, FaceNumber};
use crate::bingo::pattern::Pattern;
use crate::draw::export::Export;
use crate::frame::{Document, Frame, Inks, Size};
use crate::paper::{Imposition, Paper};
use crate::raster::Dpi;

/// A checked job. Any of its faces or sheets can be made alone, in any order, on any thread.
#[derive(Debug)]
pub struct Job {
    /// With every default that decides the cards filled in: the job record.
    pub(super) options: Options,
    /// At least one.
    pub(super) decks: Vec<JobDeck>,
    /// Those of the games, then the blackout's.
    pub(super) colors: Vec<CardColor>,
    /// Those of its pattern file.
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    pub(super) patterns: Vec<Pattern>,
    pub(super) schedule: Schedule,
    pub(super) arrangement: Arrangement,
    pub(super) paper: Paper,
    /// Before it is scaled to the sheet.
    pub(super) card_size: Size,
    pub(super) imposition: Imposition,
    /// One for each deck, with the colours that use it.
    pub(super) arts: Vec<CardArt>,
    pub(super) inserts: InsertArt<Frame>,
    pub(super) crop_marks: Option<Frame>,
    pub(super) inks: Inks,
    /// The programme and the call sheet, which follow the sheets of cards.
    pub(super) extra_pages: Vec<Frame>,
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    pub(super) free_text: String,
    pub(super) unstated: Unstated,
    /// Warnings about its fonts and pictures, and those that the command line adds.
    pub(super) remarks: Vec<Error>,
}

/// What a job will print.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize)]
#[non_exhaustive]
pub struct Plan {
    /// All cards, with the blackout's.
    pub cards: u64,
    /// The sheets of cards, with the covers and adverts of their books.
    pub sheets: u64,
    /// The sheets of cards, and the programme and the caller's pages after them.
    pub pages: u64,
    /// The lowest face number.
    pub first_face: u64,
    /// The highest face number.
    pub last_face: u64,
    /// The face to start from next time, so that no card repeats.
    pub next_face: u64,
    /// The single-card specials between sessions.
    pub blackout_cards: u64,
    /// One for each player of an event.
    pub books: u64,
    /// Packs of 500 sheets to have at hand.
    pub reams: u64,
}

impl Job {
    /// Counts the cards and the paper.
    pub fn plan(&self) -> Plan {
        let schedule = &self.schedule;
        let pages = self.arrangement.sheets + self.extra_pages.len() as u64;
        Plan {
            cards: schedule.cards(),
            sheets: self.arrangement.sheets,
            pages,
            first_face: schedule.first_face().0,
            last_face: schedule.last_face().0,
            next_face: schedule.next_face(),
            blackout_cards: schedule.blackouts(),
            books: if schedule.is_event { schedule.players } else { 0 },
            reams: pages.div_ceil(500),
        }
    }

    /// The job record: TOML from which [`JobOptions::from_toml`](crate::JobOptions::from_toml) gives
    /// the same cards in every later release. Files below `folder`, where the record is to be kept, are
    /// named from there.
    pub fn record(&self, folder: impl AsRef<Path>) -> Result<String> {
        self.options.to_record(folder.as_ref())
    }

    /// One card as a PNG image.
    pub fn face_png(&self, face: u64, dpi: Dpi) -> Result<Vec<u8>> {
        self.check_in_run(FaceNumber(face))?;
        Export::new(&self.card_document(FaceNumber(face), &[])?).png(0, dpi)
    }

    /// One card on a page of its own, with `marks` on the cells that they name. A face outside the
    /// run has the first colour.
    pub(crate) fn card_document(
        &self,
        number: FaceNumber,
        marks: &[(usize, Mark)],
    ) -> Result<Document<'static>> {
        let imprint = match self.schedule.locate(number) {
            Some(card) => self.imprint(card).0,
            None => Imprint { color: 0, number, audit: None },
        };
        let (deck, color) = self.art_of(imprint.color);
        Ok(self.arts[deck].single(self.decks[deck].deck.face(number)?, Imprint { color, ..imprint }, marks))
    }

    /// The place of a colour's deck, and of the colour among those that the deck's art has.
    pub(super) fn art_of(&self, color: usize) -> (usize, usize) {
        let deck = self.colors[color].deck;
        (deck, self.colors[..color].iter().filter(|earlier| earlier.deck == deck).count())
    }

    /// The job's own deck or, if every game has another, the first game's. All have its grid.
    pub(crate) fn deck(&self) -> &Deck {
        &self.decks[0].deck
    }

    pub(crate) fn deck_of(&self, color: usize) -> &Deck {
        &self.decks[self.colors[color].deck].deck
    }

    /// A face outside the run is of the first colour.
    pub(super) fn deck_with(&self, face: FaceNumber) -> &Deck {
        self.deck_of(self.schedule.seat(face).map_or(0, |seat| seat.color))
    }

    pub(super) fn imprint(&self, card: CardIndex) -> (Imprint, Seat) {
        self.arrangement.imprint(&self.schedule, card)
    }

    /// The slot and index of each card on a sheet. All count from 0.
    pub(super) fn cards_on(&self, sheet: u64) -> impl Iterator<Item = (u64, CardIndex)> {
        self.arrangement.cards_on(&self.schedule, sheet)
    }

    /// Every file that the job was made from, which no output may replace.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let options = &self.options;
        let look = &options.look;
        let fonts =
            [&look.font_files, &look.fallback_files, &look.system_fonts].into_iter().flatten().flatten();
        let fonts = fonts.map(|font| &font.path);
        let sources = || self.decks.iter().map(|deck| &deck.source);
        let pictures = sources().flat_map(|source| &source.pictures).map(|picture| &picture.path);
        let files = [&options.reading.job_file, &options.faces.deck, &options.event.pattern_file, &look.logo];
        let files = files.into_iter().chain(sources().map(|source| &source.file));
        let files = files.chain([&look.theme, &look.background, &look.free_image, &options.book.cover_image]);
        files
            .flatten()
            .chain(&options.sheets.press.pdfx)
            .chain(options.book.advert.iter().flatten())
            .chain(fonts)
            .chain(pictures)
            .cloned()
            .collect()
    }

    pub(crate) fn has_stars(&self) -> bool {
        self.options.faces.stars == Some(true)
    }
}

/// What summaries and game night ask of a job.
#[cfg(feature = "studio")]
impl Job {
    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    /// What was guessed, merged or left out of its lists.
    pub(crate) fn notes(&self) -> impl Iterator<Item = &crate::base::message::Message> {
        self.decks.iter().flat_map(|deck| &deck.source.notes)
    }

    /// What [`CardColor::deck`] indexes.
    pub(crate) fn decks(&self) -> impl Iterator<Item = &Deck> {
        self.decks.iter().map(|deck| &deck.deck)
    }

    /// A face as it is printed.
    pub(crate) fn face(&self, number: FaceNumber) -> Result<crate::bingo::deck::Face> {
        self.deck_with(number).face(number)
    }

    pub(crate) fn own_patterns(&self) -> &[Pattern] {
        &self.patterns
    }

    /// What the free cell says.
    pub(crate) fn free_text(&self) -> &str {
        &self.free_text
    }

    pub(crate) fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// What [`Seat::color`] indexes.
    pub(crate) fn colors(&self) -> &[CardColor] {
        &self.colors
    }

    pub(crate) fn paper(&self) -> &Paper {
        &self.paper
    }

    pub(crate) fn imposition(&self) -> &Imposition {
        &self.imposition
    }

    /// In books order, all the pages of a book, and how many books lie side by side.
    pub(crate) fn book_shape(&self) -> Option<(u64, u64)> {
        let arrangement = &self.arrangement;
        (arrangement.order == crate::paper::Order::Books)
            .then(|| (arrangement.book_length(), arrangement.books_per_sheet()))
    }
}
