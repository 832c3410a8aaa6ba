//! The order of printing: which card lies in which slot of which sheet.

use super::batch::{Batch, Seat};
use super::option_groups::BookOptions;
use super::schedule::Schedule;
use crate::bingo::card::Imprint;
use crate::frame::Rect;
use crate::paper::{CutStack, Imposition, Order};

/// A run of sheets that belong together: one game, or one game's pages in a book.
#[derive(Debug, Clone, Copy)]
struct Section {
    first_sheet: u64,
    session: u64,
    color: usize,
}

/// The sheets of one batch.
#[derive(Debug, Clone)]
struct Pile {
    first_sheet: u64,
    /// Those of the whole batch in games order, and those of one book in books order.
    sections: Vec<Section>,
}

/// What a book has beside its cards.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Inserts {
    pub(super) has_cover: bool,
    pub(super) adverts: u64,
}

/// A card of a run: the place of its batch, and its index there.
pub(super) type CardIndex = (usize, u64);

#[derive(Debug, Clone)]
pub(super) struct Arrangement {
    pub(super) order: Order,
    pub(super) sheets: u64,
    piles: Vec<Pile>,
    /// The pages of a book that hold cards. Only they are numbered.
    pub(super) card_pages: u64,
    /// Where a book's cover and adverts lie among all its pages, in rising order.
    inserts: Vec<u64>,
    /// The slots that one book takes on a sheet. Books lie side by side, to be cut apart.
    lane: u64,
    per_sheet: u64,
    /// What it was made from, beside the schedule.
    #[cfg(feature = "studio")]
    given: (u64, Inserts),
}

impl Arrangement {
    /// `rows` is the number of slots in a column of the sheet.
    pub(super) fn new(order: Order, schedule: &Schedule, rows: u64, inserts: Inserts) -> Self {
        let per_sheet = schedule.per_sheet;
        // A lane must be a rectangle: part of a column, or whole columns.
        let cuttable = |lane: &u64| rows.is_multiple_of(*lane) || lane.is_multiple_of(rows);
        let lane = (schedule.cards_per_game..per_sheet).find(cuttable).unwrap_or(per_sheet);
        let mut arrangement = Self {
            order,
            sheets: 0,
            piles: Vec::new(),
            card_pages: 0,
            inserts: Vec::new(),
            lane,
            per_sheet,
            #[cfg(feature = "studio")]
            given: (rows, inserts),
        };
        for batch in &schedule.batches {
            let (sections, length) = arrangement.sections(batch);
            if order == Order::Books {
                arrangement.card_pages = length;
                arrangement.inserts = inserts.places(&sections, length);
            }
            arrangement.piles.push(Pile { first_sheet: arrangement.sheets, sections });
            arrangement.sheets += match order {
                Order::Cycle => batch.regular_sheets() + batch.blackouts.div_ceil(per_sheet),
                Order::CutStack => stacks(batch).iter().map(|stack| stack.sheets()).sum(),
                Order::Games => length,
                Order::Books => arrangement.book_length() * batch.players.div_ceil(per_sheet / lane),
            };
        }
        arrangement
    }

    /// The same arrangement of another schedule.
    #[cfg(feature = "studio")]
    pub(super) fn of(&self, schedule: &Schedule) -> Self {
        Self::new(self.order, schedule, self.given.0, self.given.1)
    }

    /// The sections of a batch, and their length together.
    fn sections(&self, batch: &Batch) -> (Vec<Section>, u64) {
        let mut sections = Vec::new();
        let mut length = 0;
        if matches!(self.order, Order::Books | Order::Games) {
            for (session, color) in batch.games() {
                sections.push(Section { first_sheet: length, session, color });
                let seat = Seat { color, session, player: batch.first_player };
                length += match self.order {
                    Order::Books => batch.pad_places(seat).end.div_ceil(self.lane),
                    _ => batch.game_size(session, color).div_ceil(self.per_sheet),
                };
            }
        }
        (sections, length)
    }

    /// All the pages of a book.
    pub(super) fn book_length(&self) -> u64 {
        self.card_pages + self.inserts.len() as u64
    }

    pub(super) fn books_per_sheet(&self) -> u64 {
        self.per_sheet / self.lane
    }

    /// Where the book in `lane` lies on a sheet.
    pub(super) fn lane_area(&self, imposition: &Imposition, lane: u64) -> Rect {
        let first = lane * self.lane;
        (first..first + self.lane)
            .fold(imposition.slot(first), |area, slot| area.union(imposition.slot(slot)))
    }

    /// Whether no slot is left empty, but for those after the last player's cards.
    pub(super) fn wastes_none(&self, schedule: &Schedule, imposition: &Imposition) -> bool {
        let is_full = match self.order {
            Order::Books => self.fills_pages(schedule),
            _ => schedule.game_size(0, 0).is_multiple_of(self.per_sheet),
        };
        is_full && imposition.columns * imposition.rows == self.per_sheet
    }

    /// The sheets that hold covers or adverts.
    pub(super) fn insert_sheets(&self) -> u64 {
        self.sheets.checked_div(self.book_length()).unwrap_or(0) * self.inserts.len() as u64
    }

    /// Whether the books' pages fill their sheets, but for a blackout's and the last player's.
    pub(super) fn fills_pages(&self, schedule: &Schedule) -> bool {
        schedule.cards_per_game.is_multiple_of(self.lane) && self.per_sheet.is_multiple_of(self.lane)
    }

    /// The first sheet of each batch, counted from 0.
    #[cfg(feature = "studio")]
    pub(super) fn batch_starts(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.piles.iter().map(|pile| pile.first_sheet)
    }

    /// The place of a sheet's batch, and the sheet's place in that.
    fn in_pile(&self, sheet: u64) -> (usize, u64) {
        let pile = self.piles.partition_point(|pile| pile.first_sheet <= sheet) - 1;
        (pile, sheet - self.piles[pile].first_sheet)
    }

    /// The players whose books lie on a sheet, from the first lane on.
    pub(super) fn books_on(&self, schedule: &Schedule, sheet: u64) -> std::ops::Range<u64> {
        let (pile, sheet) = self.in_pile(sheet);
        let Batch { first_player, players, .. } = schedule.batches[pile];
        let first = sheet / self.book_length() * self.books_per_sheet();
        first_player + first..first_player + players.min(first + self.books_per_sheet())
    }

    /// Which of a book's inserts a sheet holds, if it holds no cards.
    pub(super) fn insert_on(&self, sheet: u64) -> Option<usize> {
        self.inserts.binary_search(&sheet.checked_rem(self.book_length())?).ok()
    }

    /// The card in each filled slot of a sheet. All count from 0.
    pub(super) fn cards_on(&self, schedule: &Schedule, sheet: u64) -> impl Iterator<Item = (u64, CardIndex)> {
        let has_cards = sheet < self.sheets && self.insert_on(sheet).is_none();
        let (pile, sheet) = self.in_pile(sheet);
        (0..if has_cards { self.per_sheet } else { 0 }).filter_map(move |slot| {
            let index = self.card(&schedule.batches[pile], &self.piles[pile].sections, sheet, slot)?;
            Some((slot, (pile, index)))
        })
    }

    /// The index of the card in a slot of a batch's sheet, unless the slot is empty.
    fn card(&self, batch: &Batch, sections: &[Section], sheet: u64, slot: u64) -> Option<u64> {
        let per_sheet = self.per_sheet;
        let within = |index: u64, end: u64| (index < end).then_some(index);
        let section_at =
            |sheet| sections[sections.partition_point(|section| section.first_sheet <= sheet) - 1];
        match self.order {
            Order::Cycle => match sheet.checked_sub(batch.regular_sheets()) {
                None => batch.regular_sheet(sheet).nth(slot as usize),
                Some(extra) => within(batch.regular + extra * per_sheet + slot, batch.cards()),
            },
            Order::CutStack => {
                let [regular, blackouts] = stacks(batch);
                match sheet.checked_sub(regular.sheets()) {
                    None => regular.card(sheet, slot),
                    Some(extra) => Some(regular.cards + blackouts.card(extra, slot)?),
                }
            }
            Order::Games => {
                let Section { first_sheet, session, color } = section_at(sheet);
                let place =
                    within((sheet - first_sheet) * per_sheet + slot, batch.game_size(session, color))?;
                Some(batch.game_card(session, color, place))
            }
            Order::Books => {
                let lanes = self.books_per_sheet();
                let book = sheet / self.book_length() * lanes + within(slot / self.lane, lanes)?;
                let player = batch.first_player + within(book, batch.players)?;
                let leaf = sheet % self.book_length();
                let page = leaf - self.inserts.partition_point(|&insert| insert < leaf) as u64;
                let Section { first_sheet, session, color } = section_at(page);
                let nth = (page - first_sheet) * self.lane + slot % self.lane;
                let place = batch.pad_places(Seat { color, session, player }).nth(nth as usize)?;
                Some(batch.game_card(session, color, place))
            }
        }
    }

    /// What is printed on a card beside its face, and who plays it.
    pub(super) fn imprint(&self, schedule: &Schedule, (pile, index): CardIndex) -> (Imprint, Seat) {
        let batch = &schedule.batches[pile];
        let seat = batch.seat_of(index);
        let audit = (self.order == Order::Books).then(|| {
            let sections = &self.piles[pile].sections;
            let game = sections
                .partition_point(|section| (section.session, section.color) < (seat.session, seat.color));
            // A pad's cards ascend, so the first of each page tells which page a card is on.
            let page_starts = batch.pad_places(seat).step_by(self.lane as usize);
            let pages =
                page_starts.take_while(|&place| batch.game_card(seat.session, seat.color, place) <= index);
            (seat.player + 1, sections[game].first_sheet + pages.count() as u64)
        });
        (Imprint { color: seat.color, number: batch.face(index), audit }, seat)
    }

    /// The cards on a numbered page of a player's book. Both count from 0.
    #[cfg(any(test, feature = "studio"))]
    pub(super) fn book_page(
        &self,
        schedule: &Schedule,
        player: u64,
        page: u64,
    ) -> impl Iterator<Item = crate::bingo::deck::FaceNumber> {
        let sections = &self.piles[schedule.batch_of(player)].sections;
        let Section { first_sheet, session, color } =
            sections[sections.partition_point(|section| section.first_sheet <= page) - 1];
        let earlier = (page - first_sheet) * self.lane;
        schedule.pad_faces(Seat { color, session, player }).skip(earlier as usize).take(self.lane as usize)
    }
}

impl Inserts {
    pub(super) fn of(options: &BookOptions) -> Self {
        Self { has_cover: options.has_cover(), adverts: options.advert.iter().flatten().count() as u64 }
    }

    /// The cover comes first. The adverts are spread evenly between the games, and the last closes the book.
    fn places(self, sections: &[Section], card_pages: u64) -> Vec<u64> {
        let mut places = Vec::from_iter(self.has_cover.then_some(0));
        for advert in 1..=self.adverts {
            let games_before = (advert * sections.len() as u64).div_ceil(self.adverts);
            let pages_before =
                sections.get(games_before as usize).map_or(card_pages, |next| next.first_sheet);
            places.push(pages_before + places.len() as u64);
        }
        places
    }
}

/// The other counts to a sheet, from the nearest to `now`. More come first, as they save paper.
pub(super) fn other_counts(now: u64, strip: u64) -> impl Iterator<Item = u64> {
    (now + 1..=now * 2)
        .chain((1..now).rev())
        .filter(move |count| count.is_multiple_of(strip) || *count < strip)
}

/// Blackout cards are cut apart from the others.
fn stacks(batch: &Batch) -> [CutStack; 2] {
    [batch.regular, batch.blackouts].map(|cards| CutStack { cards, per_sheet: batch.per_sheet })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bingo::deck::FaceNumber;
    use crate::bingo::job::batch::Count;

    fn classic(per_sheet: u64) -> Schedule {
        Schedule::new(
            Batch::new(Count::Event { players: 30, sessions: 7, blackout: false }, 6, 3, per_sheet, 1),
            &[],
            1,
        )
    }

    #[test]
    fn the_classic_run_takes_630_legal_or_948_letter_sheets() {
        assert_eq!(Arrangement::new(Order::Cycle, &classic(6), 3, Inserts::default()).sheets, 630);
        assert_eq!(Arrangement::new(Order::Cycle, &classic(4), 2, Inserts::default()).sheets, 948);
        assert_eq!(Arrangement::new(Order::Books, &classic(6), 3, Inserts::default()).sheets, 630);
    }

    #[test]
    fn six_legal_sheets_are_one_sessions_pads_for_two_players() {
        let seat = |index| classic(6).batches[0].seat_of(index);
        assert_eq!(seat(2), Seat { color: 0, session: 0, player: 0 });
        assert_eq!(seat(35), Seat { color: 5, session: 0, player: 1 });
        assert_eq!(seat(36), Seat { color: 0, session: 0, player: 2 });
        assert_eq!(seat(540), Seat { color: 0, session: 1, player: 0 });
    }

    fn counts() -> impl Strategy<Value = Count> {
        prop_oneof![
            (1..8u64, 1..4u64, any::<bool>()).prop_map(|(players, sessions, blackout)| Count::Event {
                players,
                sessions,
                blackout
            }),
            (1..90u64).prop_map(Count::Cards),
        ]
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 400, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn every_order_prints_each_card_exactly_once(
            count in counts(), colors in 1..5u64, cards_per_game in 1..8u64, columns in 1..4u64, rows in 1..5u64, spare in 0..2u64,
            late in prop::collection::vec(1..5u64, 0..3), has_cover: bool, adverts in 0..4u64,
        ) {
            let per_sheet = (columns * rows - spare).max(1);
            let schedule = Schedule::new(Batch::new(count, colors, cards_per_game, per_sheet, 1), &late, 1);
            for order in [Order::Cycle, Order::Books, Order::Games, Order::CutStack] {
                if order == Order::Books && !schedule.is_event {
                    continue;
                }
                let arrangement = Arrangement::new(order, &schedule, rows, Inserts { has_cover, adverts });
                let mut printed = Vec::new();
                for sheet in 0..arrangement.sheets {
                    let cards = arrangement.cards_on(&schedule, sheet).map(|(_, card)| arrangement.imprint(&schedule, card));
                    let (imprints, seats): (Vec<Imprint>, Vec<Seat>) = cards.unzip();
                    prop_assert_eq!(seats.is_empty(), arrangement.insert_on(sheet).is_some());
                    prop_assert!(order == Order::CutStack || seats.iter().all(|seat| seat.color == seats[0].color));
                    prop_assert!(seats.iter().all(|seat| schedule.is_blackout(seat.color) == schedule.is_blackout(seats[0].color)));
                    for imprint in imprints.iter().filter(|_| order == Order::Books) {
                        let (book, page) = imprint.audit.unwrap();
                        let alike = imprints.iter().filter(|other| other.audit == imprint.audit);
                        prop_assert!(arrangement.books_on(&schedule, sheet).contains(&(book - 1)));
                        prop_assert!(arrangement.book_page(&schedule, book - 1, page - 1).eq(alike.map(|card| card.number)));
                    }
                    printed.extend(imprints.iter().map(|imprint| imprint.number));
                }
                prop_assert!(order != Order::Cycle || printed.is_sorted());
                printed.sort_unstable();
                prop_assert!(printed.into_iter().eq((1..=schedule.cards()).map(FaceNumber)), "{:?}", order);
            }
        }

        #[test]
        fn a_game_holds_exactly_the_cards_seated_in_it(
            count in counts(), colors in 1..5u64, cards_per_game in 1..5u64, per_sheet in 1..10u64,
            late in prop::collection::vec(1..5u64, 0..3),
        ) {
            let first = Batch::new(count, colors, cards_per_game, per_sheet, 7);
            let late = if first.games().count() as u64 >= colors { &late[..] } else { &[] };
            let early = Schedule::new(first.clone(), &[], 6);
            let schedule = Schedule::new(first, late, 6);
            let mut total = 0;
            for (session, color) in schedule.games() {
                for face in schedule.game_faces(session, color) {
                    let seat = schedule.seat(face).unwrap();
                    prop_assert_eq!((seat.session, seat.color), (session, color));
                    prop_assert!(schedule.pad_faces(seat).any(|held| held == face));
                    prop_assert!(early.seat(face).is_none_or(|before| before == seat));
                    total += 1;
                }
            }
            prop_assert_eq!(total, schedule.cards());
        }
    }
}
