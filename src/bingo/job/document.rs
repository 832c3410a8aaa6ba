//! A range of a job's sheets as a document for the back ends.

use std::ops::Range;

use super::Job;
use crate::bingo::card::Imprint;
use crate::frame::{Bookmark, Document, PageLabel, Point, StampId, Stamps};
use crate::paper::Order;

/// No viewer's list of contents is of use beyond this.
const MOST_BOOKMARKS: usize = 2_000;

impl Job {
    /// `pages` count from 0.
    pub(super) fn document(&self, pages: Range<u64>) -> Document<'_> {
        let mut stamps = Stamps::default();
        let kits: Vec<_> =
            self.arts.iter().map(|art| art.stamped(self.imposition.scale, &mut stamps)).collect();
        let arts: Vec<(usize, usize)> = (0..self.colors.len()).map(|color| self.art_of(color)).collect();
        let inserts = self.inserts.stamped(&mut stamps);
        let marks = self.crop_marks.clone().map(|marks| stamps.add(marks));
        let extra_pages: Vec<StampId> =
            self.extra_pages.iter().map(|page| stamps.add(page.clone())).collect();
        let corners: Vec<Point> =
            (0..self.schedule.per_sheet).map(|slot| self.imposition.slot(slot).origin()).collect();
        let first = pages.start;
        let mut document = Document::new(self.paper.size, pages.end - first, stamps, move |index, page| {
            if let Some(extra) = (first + index).checked_sub(self.arrangement.sheets) {
                page.add_backdrop(extra_pages[extra as usize], Point::ZERO);
                return Ok(());
            }
            if let Some(insert) = self.arrangement.insert_on(first + index) {
                for (lane, player) in (0..).zip(self.arrangement.books_on(&self.schedule, first + index)) {
                    let corner = self.arrangement.lane_area(&self.imposition, lane).origin();
                    inserts.place(page, corner, insert, player + 1);
                }
            }
            for (slot, card) in self.cards_on(first + index) {
                let imprint = self.imprint(card).0;
                let (deck, color) = arts[imprint.color];
                let face = self.decks[deck].deck.face(imprint.number)?;
                kits[deck].place(page, corners[slot as usize], &face, Imprint { color, ..imprint });
            }
            if let Some(marks) = marks {
                page.add_backdrop(marks, Point::ZERO);
            }
            Ok(())
        });
        document.trim_box = self.imposition.trim_box();
        document.bleed_box = document.trim_box.map(|area| area.inset(-self.imposition.setup.bleed.0));
        document.title = self
            .options
            .look
            .title
            .clone()
            .filter(|title| !title.trim().is_empty())
            .unwrap_or_else(|| "Bingo cards".into());
        document.cut_pages = self.arrangement.sheets.saturating_sub(first);
        document.inks = self.inks.clone();
        document.labels = self.labels(&pages);
        document.bookmarks = self.bookmarks(&pages);
        document
    }

    /// A viewer shows each sheet's number in the whole run, even in a reprint of a few.
    fn labels(&self, pages: &Range<u64>) -> Vec<PageLabel> {
        let sheets = self.arrangement.sheets;
        let cards = (pages.start < sheets).then(|| PageLabel {
            page: 0,
            prefix: String::new(),
            first: pages.start + 1,
        });
        let from = sheets.max(pages.start);
        let calls = (from < pages.end).then(|| PageLabel {
            page: from - pages.start,
            prefix: "Call ".into(),
            first: from - sheets + 1,
        });
        cards.into_iter().chain(calls).collect()
    }

    fn bookmarks(&self, pages: &Range<u64>) -> Vec<Bookmark> {
        let mut bookmarks = Vec::new();
        let mut current = None;
        for sheet in pages.clone() {
            let part = self.part_of(sheet);
            if current.replace(part) != Some(part) {
                bookmarks.push(Bookmark { title: self.name_of(part), page: sheet - pages.start });
            }
            if bookmarks.len() == MOST_BOOKMARKS {
                break;
            }
        }
        if bookmarks.len() > 1 { bookmarks } else { Vec::new() }
    }

    fn part_of(&self, sheet: u64) -> Part {
        if self.arrangement.order == Order::Books && sheet < self.arrangement.sheets {
            let books = self.arrangement.books_on(&self.schedule, sheet);
            return Part::Books(books.start + 1, books.end);
        }
        let Some((_, (batch, card))) = self.cards_on(sheet).next() else { return Part::Calls };
        let seat = self.schedule.batches[batch].seat_of(card);
        match self.arrangement.order {
            Order::Games => Part::Game(seat.session, seat.color),
            _ if self.schedule.is_blackout(seat.color) => Part::Blackouts,
            Order::Cycle if self.schedule.sessions > 1 => Part::Session(seat.session),
            _ => Part::Cards,
        }
    }

    fn name_of(&self, part: Part) -> String {
        match part {
            Part::Books(first, last) if first == last => format!("Book {last}"),
            Part::Books(first, last) => format!("Books {first}-{last}"),
            Part::Game(session, color) => format!("Session {}, {}", session + 1, self.colors[color].name),
            Part::Session(session) => format!("Session {}", session + 1),
            Part::Cards => "Cards".into(),
            Part::Blackouts => "Blackout".into(),
            Part::Calls if self.options.book.programme_page == Some(true) => "Programme".into(),
            Part::Calls => "Call sheet".into(),
        }
    }
}

/// A stretch of sheets that gets a bookmark.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// The first and last of the books that lie side by side.
    Books(u64, u64),
    Game(u64, usize),
    Session(u64),
    Cards,
    Blackouts,
    Calls,
}
