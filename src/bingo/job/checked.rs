//! A checked job, and what can be asked of it.

use std::path::{Path, PathBuf};

use super::entries::ListSource;
use super::options::{Options, Unstated};
use super::order::Arrangement;
use super::schedule::{Schedule, Seat};
use crate::base::error::{Error, Result};
use crate::bingo::card::{CardArt, CardColor, Imprint, Mark};
use crate::bingo::deck::{Deck, FaceNumber};
use crate::draw::export::Export;
use crate::frame::{Document, Frame, Size};
use crate::paper::{Imposition, Paper};
use crate::raster::Dpi;

/// A checked job. Any of its faces or sheets can be made alone, in any order, on any thread.
#[derive(Debug)]
pub struct Job {
    /// With every default that decides the cards filled in: the job record.
    pub(super) options: Options,
    pub(super) deck: Deck,
    /// Those of the games, then the blackout's.
    pub(super) colors: Vec<CardColor>,
    pub(super) schedule: Schedule,
    pub(super) arrangement: Arrangement,
    pub(super) paper: Paper,
    /// Before it is scaled to the sheet.
    pub(super) card_size: Size,
    pub(super) imposition: Imposition,
    pub(super) art: CardArt,
    /// They follow the sheets of cards.
    pub(super) crop_marks: Option<Frame>,
    pub(super) call_pages: Vec<Frame>,
    pub(super) list_source: ListSource,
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
    /// The sheets of cards.
    pub sheets: u64,
    /// The sheets of cards, and the caller's pages after them.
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
        let (schedule, pages) = (&self.schedule, self.arrangement.sheets + self.call_pages.len() as u64);
        Plan {
            cards: schedule.cards(),
            sheets: self.arrangement.sheets,
            pages,
            first_face: schedule.first_face().0,
            last_face: schedule.last_face().0,
            next_face: schedule.next_face(self.deck.strip_length()),
            blackout_cards: schedule.blackouts,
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
        let imprint = match self.schedule.seat(number) {
            Some(_) => self.imprint(number.0 - self.schedule.first_face().0).0,
            None => Imprint { color: 0, number, audit: None },
        };
        Ok(self.art.single(self.deck.face(number)?, imprint, marks))
    }

    pub(super) fn imprint(&self, index: u64) -> (Imprint, Seat) {
        let seat = self.schedule.seat_of(index);
        let audit = self.arrangement.audit(&self.schedule, index, seat);
        (Imprint { color: seat.color, number: self.schedule.face(index), audit }, seat)
    }

    /// The slot and index of each card on a sheet. All count from 0.
    pub(super) fn cards_on(&self, sheet: u64) -> impl Iterator<Item = (u64, u64)> {
        let slots = if sheet < self.arrangement.sheets { self.schedule.per_sheet } else { 0 };
        (0..slots).filter_map(move |slot| Some((slot, self.arrangement.card(&self.schedule, sheet, slot)?)))
    }

    /// Every file that the job was made from, which no output may replace.
    pub(crate) fn inputs(&self) -> Vec<PathBuf> {
        let options = &self.options;
        let look = &options.look;
        let fonts =
            [&look.font_files, &look.fallback_files, &look.system_fonts].into_iter().flatten().flatten();
        let fonts = fonts.map(|font| &font.path);
        let pictures = self.list_source.pictures.iter().map(|picture| &picture.path);
        let files = [&options.reading.job_file, &options.faces.deck, &look.logo, &self.list_source.file];
        let files = files.into_iter().chain([&look.theme, &look.background, &look.free_image]);
        files.flatten().chain(fonts).chain(pictures).cloned().collect()
    }

    pub(crate) fn has_stars(&self) -> bool {
        self.options.faces.stars == Some(true)
    }
}

/// What summaries and game night ask of a job.
#[cfg(feature = "cli")]
impl Job {
    pub(crate) fn options(&self) -> &Options {
        &self.options
    }

    pub(crate) fn list_source(&self) -> &ListSource {
        &self.list_source
    }

    pub(crate) fn deck(&self) -> &Deck {
        &self.deck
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

    /// In books order, the pages of a book and how many books lie side by side.
    pub(crate) fn book_shape(&self) -> Option<(u64, u64)> {
        let arrangement = &self.arrangement;
        (arrangement.order == crate::paper::Order::Books)
            .then(|| (arrangement.book_length, arrangement.books_per_sheet(&self.schedule)))
    }
}
