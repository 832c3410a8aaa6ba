//! Cut-and-stack order: cut the printed stack, put the piles on one another, and the cards are in order.

/// A stack of sheets that holds `cards`, `per_sheet` on each.
#[derive(Debug, Clone, Copy)]
pub(crate) struct CutStack {
    pub(crate) cards: u64,
    pub(crate) per_sheet: u64,
}

impl CutStack {
    pub(crate) fn sheets(self) -> u64 {
        self.cards.div_ceil(self.per_sheet)
    }

    /// The card in a slot, unless the slot is empty. All count from 0.
    pub(crate) fn card(self, sheet: u64, slot: u64) -> Option<u64> {
        Some(slot * self.sheets() + sheet).filter(|&card| card < self.cards)
    }
}
