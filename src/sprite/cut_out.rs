//! A card of a sheet, without the sheet's background.

use super::card::Card;
use super::grid::{Cell, Rim};
use super::sheet::Sheet;

/// The card in a cell, without the sheet's background at its corners if `clear`.
pub(crate) fn cut_out(sheet: &Sheet, cell: &Cell, clear: bool) -> Option<Card> {
    let mut card = sheet.card(cell.column, cell.row)?;
    // A rim in the background's colour would be cleared with it.
    let clear = clear && sheet.grid().rim != Rim::Inferred;
    if let Some(background) = sheet.grid().background.filter(|_| clear) {
        card.clear_corners(background);
        if !sheet.is_exact() {
            card.clear_fringe(background);
        }
    }
    Some(card)
}
