//! Cards on pages, as a document for the back ends.

use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use super::arrangement::Arrangement;
use super::cards::{Card, Cursor};
use super::designs::Side;
use super::job::Merge;
use super::layout::{Layout, measure};
use super::side::{Ink, Prepared};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::Message;
use crate::base::wording::FEW;
use crate::base::workers;
use crate::draw::{Document, Frame, Page, Point, Rect, Stamp, Stamps, Transform};
use crate::paper::Preflight;
use crate::template::Format;

/// Hears of a run that writes so many `things`, and then how many more of them are written.
pub(crate) trait Progress: Sync {
    fn start(&self, total: u64, things: &str);
    fn advance(&self, done: u64);
}

/// What a run has written.
#[derive(Default)]
pub(crate) struct Written {
    pub(crate) cards: u64,
    pub(crate) sheets: u64,
    pub(crate) pages: u64,
    pub(crate) per_sheet: u64,
    /// The name of the paper, unless each card has a page of its own.
    pub(crate) paper: Option<String>,
    pub(crate) files: Vec<PathBuf>,
    pub(crate) bytes: u64,
    /// What to do with it.
    pub(crate) advice: Vec<Message>,
}

pub(super) struct Sheets<'a> {
    pub(super) merge: &'a Merge,
    pub(super) layout: Layout,
    pub(super) arrangement: Arrangement,
    /// The fronts, and the backs if there are any.
    sides: Vec<Prepared<'a>>,
}

impl<'a> Sheets<'a> {
    /// `trim` is how much of each side of a template is bleed, and `dpi` is for filters.
    pub(super) fn new(
        merge: &'a Merge,
        layout: Layout,
        arrangement: Arrangement,
        trim: f32,
        dpi: f32,
    ) -> Result<Self> {
        let cut = layout.imposition.slot(0).size();
        let format = Format { cut, bleed: layout.imposition.setup.bleed.0, trim, resolution: dpi / 72.0 };
        let first = &merge.designs.all[0].template;
        for template in merge.designs.all.iter().map(|design| &design.template).skip(1) {
            if (template.size.width - first.size.width)
                .abs()
                .max((template.size.height - first.size.height).abs())
                > 1.0
            {
                let name = first.name.display();
                let size = measure(first.size);
                let warning = Error::new(format!(
                    "it is {}, so it is fitted to the {size} of {name}",
                    measure(template.size)
                ));
                merge.warn(
                    warning
                        .within(template.name.display())
                        .with_hint("give all the templates of a run one size"),
                );
            }
        }
        let mut sides = vec![Prepared::new(merge, Side::Front, format, Transform::IDENTITY)?];
        if merge.designs.has_backs() {
            let turn = layout.backing.map_or(Transform::IDENTITY, |backing| backing.turn(cut));
            sides.push(Prepared::new(merge, Side::Back, format, turn)?);
        }
        Ok(Self { merge, layout, arrangement, sides })
    }

    /// How many pages a sheet takes.
    pub(super) fn pages_per_sheet(&self) -> u64 {
        if self.is_folded() { 1 } else { self.sides.len() as u64 }
    }

    /// What a `range` of sheets holds.
    pub(super) fn counts(&self, range: Range<u64>) -> Written {
        let on = |sheet| self.arrangement.cards_on(sheet).count() as u64;
        Written {
            cards: range.clone().map(on).sum(),
            sheets: range.end - range.start,
            pages: (range.end - range.start) * self.pages_per_sheet(),
            per_sheet: self.arrangement.per_sheet(),
            paper: self.layout.paper.clone(),
            advice: self.layout.remarks.clone(),
            ..Written::default()
        }
    }

    fn is_folded(&self) -> bool {
        self.layout.backing.is_some_and(|backing| backing.is_folded)
    }

    /// Every page of so many sheets from the `first`, with each back after its front.
    pub(super) fn whole(&self, first: u64, count: u64) -> Result<Document<'_>> {
        let each = self.pages_per_sheet();
        self.document(count * each, move |index| {
            (first + index / each, [Side::Front, Side::Back][(index % each) as usize])
        })
    }

    /// A document of `count` pages, each of which `page` says is one side of a sheet.
    pub(super) fn document(
        &self,
        count: u64,
        page: impl Fn(u64) -> (u64, Side) + Send + Sync + 'a,
    ) -> Result<Document<'_>> {
        let imposition = &self.layout.imposition;
        let mut stamps = Stamps::new();
        let mut add = |frames: &[Frame]| {
            frames.iter().map(|frame| stamps.add(frame.clone())).collect::<Result<Vec<Stamp>>>()
        };
        let shared: Vec<Vec<Stamp>> =
            self.sides.iter().map(|side| add(&side.frames)).collect::<Result<_>>()?;
        let fold = self.layout.backing.and_then(|backing| backing.fold_line(imposition.setup.margin.0));
        let marks = add(&imposition.crop_marks().into_iter().chain(fold).collect::<Vec<_>>())?;
        let draw = move |index, target: &mut Page| {
            let (sheet, side) = page(index);
            let sides: &[Side] = if self.is_folded() { &[Side::Front, Side::Back] } else { &[side] };
            self.draw(sheet, sides, &shared, target)?;
            // Cuts follow the front. Marks on the back would only show where the sides miss.
            if side == Side::Front {
                for &marks in marks.iter() {
                    target.stamp(marks, Point::ZERO);
                }
            }
            Ok(())
        };
        let document = Document::with_own_errors(self.layout.page, count, stamps, draw)?;
        match imposition.trim_box().filter(|_| !self.is_folded()) {
            Some(area) => document.trim(area, imposition.setup.bleed.0),
            None => Ok(document),
        }
    }

    fn draw(&self, sheet: u64, sides: &[Side], shared: &[Vec<Stamp>], page: &mut Page) -> Result<()> {
        let mut cursor = self.merge.cards.cursor();
        // Cards do not overlap, so the stamps at the bottom of each can all go first, where they cost least.
        let mut above: Vec<(Option<Stamp>, Point, Frame)> = Vec::new();
        for (place, card) in self.arrangement.cards_on(sheet) {
            let front = self.layout.imposition.across(place);
            cursor.with_row(self.merge.cards.card(card), |row| {
                for &side in sides {
                    let behind = self
                        .layout
                        .backing
                        .filter(|_| side == Side::Back)
                        .map(|backing| backing.behind(front));
                    let corner = behind.unwrap_or(front.origin());
                    let mut is_bottom = true;
                    self.sides[side as usize].layers(row, |ink| match ink {
                        Ink::Shared(frame) if is_bottom => page.stamp(shared[side as usize][frame], corner),
                        Ink::Shared(frame) => {
                            above.push((Some(shared[side as usize][frame]), corner, Frame::new()))
                        }
                        Ink::Own(frame) => {
                            is_bottom = false;
                            above.push((None, corner, frame));
                        }
                    })?;
                }
                Ok(())
            })?;
        }
        for (stamp, corner, frame) in above {
            match stamp {
                Some(stamp) => page.stamp(stamp, corner),
                None => page.draw(frame.transformed(Transform::translate(corner.x, corner.y))),
            }
        }
        Ok(())
    }

    /// Draws both sides of a card, and lets `look` see each layer.
    fn each_layer(&self, cursor: &mut Cursor, card: Card, look: impl Fn(&Frame)) -> Result<()> {
        cursor.with_row(card, |row| {
            self.sides.iter().try_for_each(|side| {
                side.layers(row, |ink| match ink {
                    Ink::Shared(place) => look(&side.frames[place]),
                    Ink::Own(frame) => look(&frame),
                })
            })
        })
    }

    /// Draws the cards of some `sheets` and keeps nothing, to find faults before a byte is written.
    /// The error names the first few rows that have one.
    pub(super) fn find_faults(&self, sheets: Range<u64>) -> Result<()> {
        let faults: Mutex<Vec<(u64, Error)>> = Mutex::default();
        let stopped = workers::for_each(
            sheets.end - sheets.start,
            || self.merge.cards.cursor(),
            |cursor, sheet| {
                for (_, card) in self.arrangement.cards_on(sheets.start + sheet) {
                    let card = self.merge.cards.card(card);
                    let Err(fault) = self.each_layer(cursor, card, |_| {}) else { continue };
                    let mut faults = faults.lock().unwrap_or_else(PoisonError::into_inner);
                    if faults.iter().all(|(row, _)| *row != card.row) {
                        faults.push((card.row, fault));
                    }
                }
                let is_enough = faults.lock().unwrap_or_else(PoisonError::into_inner).len() > FEW;
                if is_enough { Err(Error::new("")) } else { Ok(()) }
            },
        );
        let mut faults = faults.into_inner().unwrap_or_else(PoisonError::into_inner);
        faults.sort_by_key(|(row, _)| *row);
        let Some((_, first)) = faults.first() else { return Ok(()) };
        let lines = faults.iter().take(FEW).map(|(_, fault)| fault.statement().clone());
        let more = stopped.is_err().then(|| Message::from("and there are more"));
        let error = Error::new(Message::join(lines.chain(more), "\n       ")).of_kind(first.kind());
        Err(first.advice().into_iter().fold(error, |error, hint| error.with_hint(hint)))
    }

    /// If some `sheets` are for a press, warns of what a print shop would object to in their cards.
    pub(super) fn check_for_press(&self, sheets: Range<u64>) -> Result<()> {
        if self.merge.press.is_none() {
            return Ok(());
        }
        let cut = Rect::at(Point::ZERO, self.layout.imposition.slot(0).size());
        let preflight = Mutex::new(Preflight::default());
        let look = |frame: &Frame| workers::lock(&preflight).look(frame.model(), Some(cut));
        let look_at_sheet = |cursor: &mut Cursor, sheet| {
            for (_, card) in self.arrangement.cards_on(sheets.start + sheet) {
                self.each_layer(cursor, self.merge.cards.card(card), look)?;
            }
            Ok(())
        };
        workers::for_each(sheets.end - sheets.start, || self.merge.cards.cursor(), look_at_sheet)?;
        for warning in workers::lock(&preflight).warnings() {
            self.merge.warn(warning);
        }
        Ok(())
    }

    /// A run's `failure`, with those of the rows near it if it is the fault of a row.
    pub(super) fn with_other_faults(&self, failure: Error, sheets: Range<u64>) -> Error {
        /// Looking further would keep the user waiting for an error that is already known.
        const MOST_CARDS: u64 = 20_000;
        if matches!(failure.kind(), ErrorKind::Write | ErrorKind::Protected) {
            return failure;
        }
        let end = sheets.end.min(sheets.start + MOST_CARDS.div_ceil(self.layout.imposition.per_sheet()));
        self.find_faults(sheets.start..end).err().unwrap_or(failure)
    }
}
