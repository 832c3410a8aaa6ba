//! How a job departs from a record of cards that are already on paper.

use std::path::Path;

use super::batch::Seat;
use super::options::Options;
use super::schedule::Schedule;
use super::{Job, Sheets, build, entries};
use crate::base::error::Error;
use crate::base::message::{Message, message};
use crate::base::wording::{counted, grouped};
use crate::bingo::deck::{Dealer, FaceNumber};

/// A job record, as far as it says which faces were printed and who got them.
pub(crate) struct Earlier<'a> {
    record: &'a Options,
    path: &'a Path,
    schedule: Schedule,
    colors: &'a [String],
}

/// Some faces, in few words.
#[derive(Default)]
struct Span {
    count: u64,
    ends: Option<(u64, u64)>,
}

impl<'a> Earlier<'a> {
    /// `None` unless `record`, which was read from `path`, is a whole job record.
    pub(crate) fn of(record: &'a Options, path: &'a Path) -> Option<Self> {
        record.version?;
        Some(Self {
            record,
            path,
            schedule: build::recorded_schedule(record)?,
            colors: record.event.colors.as_deref()?,
        })
    }

    /// Whether `job` has the same faces, for the same players, on the same sheets.
    pub(crate) fn is_same_run(&self, job: &Job) -> bool {
        self.schedule == job.schedule
            && Some(self.colors) == job.options.event.colors.as_deref()
            && self.has_same_faces(job)
    }

    /// A warning if some of `sheets` are cards of the record, although the job is another.
    pub(crate) fn repeated(&self, sheets: &Sheets) -> Option<Error> {
        if self.is_same_run(sheets.job) || !self.has_same_faces(sheets.job) {
            return None;
        }
        let faces = Span::of(self.shared(sheets).map(|(face, _)| face)).words()?;
        let record = self.path.display();
        let next = self.schedule.next_face();
        let before = &self.schedule;
        let now = &sheets.job.schedule;
        let count = match now.first_face() == before.first_face() {
            true if now.is_event && now.players > before.players => {
                message!(" {players} {more}", players, more = (now.players - before.players).to_string())
            }
            true if !now.is_event && now.cards() > before.cards() => {
                message!(" {cards} {more}", cards, more = (now.cards() - before.cards()).to_string())
            }
            _ => Message::default(),
        };
        Some(
            Error::new(format!("this prints {faces} of {record} again, so two players could hold one card"))
                .with_hint(message!(
                    "{start} {next}{count} gives only new cards; \
             for a reprint, give the record with only {sheets}",
                    start,
                    sheets,
                    count = count
                )),
        )
    }

    /// A warning if some of `sheets` have a face number of the record, but not its card or its owner.
    pub(crate) fn reassigned(&self, sheets: &Sheets<'a>) -> Option<Error> {
        let job = sheets.job;
        let record = self.path.display();
        if self.is_same_run(job) {
            return None;
        }
        if !self.has_same_faces(job) {
            let faces = Span::of(self.shared(sheets).map(|(face, _)| face)).words()?;
            let message =
                format!("these options change what is on {faces}, which {record} has as other cards");
            let next = self.schedule.next_face();
            return Some(Error::new(message).with_hint(message!(
                "leave them out for the cards of that record; for new cards with numbers of their own, \
                 give {start} {next}",
                start
            )));
        }
        let colors = job.options.event.colors.as_deref().unwrap_or_default();
        let has_players = self.schedule.is_event && job.schedule.is_event;
        let owner = |colors: &'a [String], seat: Seat| {
            let color = colors.get(seat.color).map_or("blackout", String::as_str);
            (color, has_players.then_some((seat.session + 1, seat.player + 1)))
        };
        let owners = self.shared(sheets).filter_map(|(face, seat)| {
            Some((face, owner(self.colors, seat), owner(colors, job.schedule.seat(face)?)))
        });
        let mut moved = owners.filter(|(_, before, now)| before != now).peekable();
        let (example, before, now) = *moved.peek()?;
        let faces = Span::of(moved.map(|(face, ..)| face)).words()?;
        let [before, now] = [before, now].map(|(color, place)| match place {
            Some((session, player)) => format!("{color}, session {session}, player {player}"),
            None => color.to_owned(),
        });
        let message = format!(
            "these options reassign {faces} of {record}: face {} was {before}, and is now {now}",
            grouped(example.0)
        );
        Some(
            Error::new(message)
                .with_hint("leave them out for the cards of that record, and never mix the two runs"),
        )
    }

    /// The faces on `sheets` that the record has too, each with its seat there.
    fn shared(&self, sheets: &Sheets<'a>) -> impl Iterator<Item = (FaceNumber, Seat)> {
        let job = sheets.job;
        let schedule = &self.schedule;
        let overlaps = job.schedule.first_face() <= schedule.last_face()
            && schedule.first_face() <= job.schedule.last_face();
        let cards = sheets.pages.clone().take_while(move |_| overlaps).flat_map(|sheet| job.cards_on(sheet));
        cards.filter_map(move |(_, (batch, index))| {
            let face = job.schedule.batches[batch].face(index);
            Some((face, schedule.seat(face)?))
        })
    }

    /// Whether a face number means the same card in both.
    fn has_same_faces(&self, job: &Job) -> bool {
        let before = self.record;
        let now = &job.options;
        if !entries::games_deal_alike(before, now) {
            return false;
        }
        if before.has_list() || now.has_list() {
            return before.faces.seed == now.faces.seed && entries::deal_alike(before, now);
        }
        if before.faces.deck_hash.is_some() {
            return before.faces.deck_hash == now.faces.deck_hash;
        }
        // A card file that was made from the record's seed holds the same faces.
        let game = job.deck().game().filter(|_| before.faces.game == now.faces.game);
        game.zip(before.faces.seed).is_some_and(|(game, seed)| {
            let first = FaceNumber(1);
            job.deck()
                .face(first)
                .is_ok_and(|face| face.cells() == Dealer::new(game, seed).face(first).cells())
        })
    }
}

impl Span {
    fn of(faces: impl Iterator<Item = FaceNumber>) -> Self {
        let mut span = Self::default();
        for FaceNumber(face) in faces {
            span.count += 1;
            span.ends = Some(span.ends.map_or((face, face), |(low, high)| (low.min(face), high.max(face))));
        }
        span
    }

    /// `None` if there is no face.
    fn words(&self) -> Option<String> {
        let (low, high) = self.ends?;
        let range = format!("{} to {}", grouped(low), grouped(high));
        Some(match self.count {
            1 => format!("face {}", grouped(low)),
            count if count == high - low + 1 => format!("faces {range}"),
            count => format!("{} among {range}", counted(count, "face")),
        })
    }
}
