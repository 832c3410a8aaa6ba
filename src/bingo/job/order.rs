//! The order of printing: which card lies in which slot of which sheet.

use super::schedule::{Schedule, Seat};
use crate::paper::{CutStack, Order};

/// A run of sheets that belong together: one game, or one game's pages in a book.
#[derive(Debug, Clone, Copy)]
struct Section {
    first_sheet: u64,
    session: u64,
    color: usize,
}

#[derive(Debug, Clone)]
pub(super) struct Arrangement {
    pub(super) order: Order,
    pub(super) sheets: u64,
    /// Those of the whole run in games order, and those of one book in books order.
    sections: Vec<Section>,
    /// The pages of a book.
    pub(super) book_length: u64,
    /// The slots that one book takes on a sheet. Books lie side by side, to be cut apart.
    lane: u64,
}

impl Arrangement {
    /// `rows` is the number of slots in a column of the sheet.
    pub(super) fn new(order: Order, schedule: &Schedule, rows: u64) -> Self {
        let per_sheet = schedule.per_sheet;
        // A lane must be a rectangle: part of a column, or whole columns.
        let cuttable = |lane: &u64| rows.is_multiple_of(*lane) || lane.is_multiple_of(rows);
        let lane = (schedule.cards_per_game..per_sheet).find(cuttable).unwrap_or(per_sheet);
        let (mut sections, mut length) = (Vec::new(), 0);
        if matches!(order, Order::Books | Order::Games) {
            for (session, color) in schedule.games() {
                sections.push(Section { first_sheet: length, session, color });
                length += match order {
                    Order::Books => {
                        schedule.pad_places(Seat { color, session, player: 0 }).end.div_ceil(lane)
                    }
                    _ => schedule.game_size(session, color).div_ceil(per_sheet),
                };
            }
        }
        let blackout_sheets = schedule.blackouts.div_ceil(per_sheet);
        let sheets = match order {
            Order::Cycle => schedule.regular_sheets() + blackout_sheets,
            Order::CutStack => stacks(schedule).iter().map(|stack| stack.sheets()).sum(),
            Order::Games => length,
            Order::Books => length * schedule.players.div_ceil(per_sheet / lane),
        };
        Self { order, sheets, sections, book_length: length, lane }
    }

    pub(super) fn books_per_sheet(&self, schedule: &Schedule) -> u64 {
        schedule.per_sheet / self.lane
    }

    /// Whether the books' pages fill their sheets, but for a blackout's and the last player's.
    pub(super) fn fills_pages(&self, schedule: &Schedule) -> bool {
        schedule.cards_per_game.is_multiple_of(self.lane) && schedule.per_sheet.is_multiple_of(self.lane)
    }

    /// The sheet with a page of a player's book. All count from 0.
    #[cfg(feature = "cli")]
    pub(super) fn book_sheet(&self, schedule: &Schedule, player: u64, page: u64) -> u64 {
        player / self.books_per_sheet(schedule) * self.book_length + page
    }

    fn section_at(&self, sheet: u64) -> Section {
        self.sections[self.sections.partition_point(|section| section.first_sheet <= sheet) - 1]
    }

    /// The index of the card in a slot, unless the slot is empty. All count from 0.
    pub(super) fn card(&self, schedule: &Schedule, sheet: u64, slot: u64) -> Option<u64> {
        let per_sheet = schedule.per_sheet;
        let within = |index: u64, end: u64| (index < end).then_some(index);
        match self.order {
            Order::Cycle => match sheet.checked_sub(schedule.regular_sheets()) {
                None => schedule.regular_sheet(sheet).nth(slot as usize),
                Some(extra) => within(schedule.regular + extra * per_sheet + slot, schedule.cards()),
            },
            Order::CutStack => {
                let [regular, blackouts] = stacks(schedule);
                match sheet.checked_sub(regular.sheets()) {
                    None => regular.card(sheet, slot),
                    Some(extra) => Some(regular.cards + blackouts.card(extra, slot)?),
                }
            }
            Order::Games => {
                let Section { first_sheet, session, color } = self.section_at(sheet);
                let place =
                    within((sheet - first_sheet) * per_sheet + slot, schedule.game_size(session, color))?;
                Some(schedule.game_card(session, color, place))
            }
            Order::Books => {
                let (lanes, page) = (self.books_per_sheet(schedule), sheet % self.book_length);
                let player = within(
                    sheet / self.book_length * lanes + within(slot / self.lane, lanes)?,
                    schedule.players,
                )?;
                let Section { first_sheet, session, color } = self.section_at(page);
                let nth = (page - first_sheet) * self.lane + slot % self.lane;
                let place = schedule.pad_places(Seat { color, session, player }).nth(nth as usize)?;
                Some(schedule.game_card(session, color, place))
            }
        }
    }

    /// In books order, the book and page that a card has printed on it, counted from 1.
    pub(super) fn audit(&self, schedule: &Schedule, index: u64, seat: Seat) -> Option<(u64, u64)> {
        if self.order != Order::Books {
            return None;
        }
        let game = self
            .sections
            .partition_point(|section| (section.session, section.color) < (seat.session, seat.color));
        // A pad's cards ascend, so the first of each page tells which page a card is on.
        let page_starts = schedule.pad_places(seat).step_by(self.lane as usize);
        let pages = page_starts
            .take_while(|&place| schedule.game_card(seat.session, seat.color, place) <= index)
            .count();
        Some((seat.player + 1, self.sections[game].first_sheet + pages as u64))
    }
}

/// Blackout cards are cut apart from the others.
fn stacks(schedule: &Schedule) -> [CutStack; 2] {
    [schedule.regular, schedule.blackouts].map(|cards| CutStack { cards, per_sheet: schedule.per_sheet })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::bingo::job::schedule::Count;

    fn classic(per_sheet: u64) -> Schedule {
        Schedule::new(Count::Event { players: 30, sessions: 7, blackout: false }, 6, 3, per_sheet, 1)
    }

    #[test]
    fn the_classic_run_takes_630_legal_or_948_letter_sheets() {
        assert_eq!(Arrangement::new(Order::Cycle, &classic(6), 3).sheets, 630);
        assert_eq!(Arrangement::new(Order::Cycle, &classic(4), 2).sheets, 948);
        assert_eq!(Arrangement::new(Order::Books, &classic(6), 3).sheets, 630);
    }

    #[test]
    fn six_legal_sheets_are_one_sessions_pads_for_two_players() {
        let seat = |index| classic(6).seat_of(index);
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
        ) {
            let per_sheet = (columns * rows - spare).max(1);
            let schedule = Schedule::new(count, colors, cards_per_game, per_sheet, 1);
            for order in [Order::Cycle, Order::Books, Order::Games, Order::CutStack] {
                if order == Order::Books && !schedule.is_event {
                    continue;
                }
                let arrangement = Arrangement::new(order, &schedule, rows);
                let mut printed = Vec::new();
                for sheet in 0..arrangement.sheets {
                    let cards: Vec<u64> = (0..per_sheet).filter_map(|slot| arrangement.card(&schedule, sheet, slot)).collect();
                    let seats: Vec<Seat> = cards.iter().map(|&card| schedule.seat_of(card)).collect();
                    prop_assert!(!cards.is_empty());
                    prop_assert!(order == Order::CutStack || seats.iter().all(|seat| seat.color == seats[0].color));
                    prop_assert!(seats.iter().all(|seat| schedule.is_blackout(seat.color) == schedule.is_blackout(seats[0].color)));
                    for (&card, &seat) in cards.iter().zip(&seats).filter(|_| order == Order::Books) {
                        let page = sheet % arrangement.book_length + 1;
                        prop_assert_eq!(arrangement.audit(&schedule, card, seat), Some((seat.player + 1, page)));
                    }
                    printed.extend(cards);
                }
                prop_assert!(order != Order::Cycle || printed.is_sorted());
                printed.sort_unstable();
                prop_assert!(printed.into_iter().eq(0..schedule.cards()), "{:?}", order);
            }
        }

        #[test]
        fn a_game_holds_exactly_the_cards_seated_in_it(count in counts(), colors in 1..5u64, cards_per_game in 1..5u64, per_sheet in 1..10u64) {
            let (schedule, mut total) = (Schedule::new(count, colors, cards_per_game, per_sheet, 7), 0);
            for (session, color) in schedule.games() {
                for face in schedule.game_faces(session, color) {
                    let seat = schedule.seat(face).unwrap();
                    prop_assert_eq!((seat.session, seat.color), (session, color));
                    prop_assert!(schedule.pad_faces(seat).any(|held| held == face));
                    total += 1;
                }
            }
            prop_assert_eq!(total, schedule.cards());
        }
    }
}
