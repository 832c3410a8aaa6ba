//! A range of a job's sheets as a document for the back ends.

use std::ops::Range;

use super::Job;
use crate::frame::{Bookmark, Document, PageLabel, Point, StampId, Stamps};
use crate::paper::Order;

/// No viewer's list of contents is of use beyond this.
const MOST_BOOKMARKS: usize = 2_000;

impl Job {
    /// `pages` count from 0.
    pub(super) fn document(&self, pages: Range<u64>) -> Document<'_> {
        let mut stamps = Stamps::default();
        let kit = self.art.stamped(self.imposition.scale, &mut stamps);
        let marks = self.crop_marks.clone().map(|marks| stamps.add(marks));
        let call_pages: Vec<StampId> = self.call_pages.iter().map(|page| stamps.add(page.clone())).collect();
        let corners: Vec<Point> =
            (0..self.schedule.per_sheet).map(|slot| self.imposition.slot(slot).origin()).collect();
        let first = pages.start;
        let mut document = Document::new(self.paper.size, pages.end - first, stamps, move |index, page| {
            if let Some(extra) = (first + index).checked_sub(self.arrangement.sheets) {
                page.add_backdrop(call_pages[extra as usize], Point::ZERO);
                return Ok(());
            }
            for (slot, card) in self.cards_on(first + index) {
                let imprint = self.imprint(card).0;
                kit.place(page, corners[slot as usize], &self.deck.face(imprint.number)?, imprint);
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
        document.cmyk = self.options.look.cmyk == Some(true);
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
        let (mut bookmarks, mut current) = (Vec::new(), None);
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
        let Some((_, card)) = self.cards_on(sheet).next() else { return Part::Calls };
        let seat = self.schedule.seat_of(card);
        match self.arrangement.order {
            Order::Books => Part::Books(seat.player),
            Order::Games => Part::Game(seat.session, seat.color),
            _ if self.schedule.is_blackout(seat.color) => Part::Blackouts,
            Order::Cycle if self.schedule.sessions > 1 => Part::Session(seat.session),
            _ => Part::Cards,
        }
    }

    fn name_of(&self, part: Part) -> String {
        match part {
            Part::Books(first) => {
                match self.schedule.players.min(first + self.arrangement.books_per_sheet(&self.schedule)) {
                    last if last == first + 1 => format!("Book {last}"),
                    last => format!("Books {}-{last}", first + 1),
                }
            }
            Part::Game(session, color) => format!("Session {}, {}", session + 1, self.colors[color].name),
            Part::Session(session) => format!("Session {}", session + 1),
            Part::Cards => "Cards".into(),
            Part::Blackouts => "Blackout".into(),
            Part::Calls => "Call sheet".into(),
        }
    }
}

/// A stretch of sheets that gets a bookmark.
#[derive(Clone, Copy, PartialEq)]
enum Part {
    /// The books that lie beside this player's.
    Books(u64),
    Game(u64, usize),
    Session(u64),
    Cards,
    Blackouts,
    Calls,
}
