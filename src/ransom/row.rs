//! A line of clippings, drawn side by side.

use unicode_bidi::{BidiInfo, Level};

use super::clipping::{Clipping, on_baseline};
use crate::draw::{Frame, Transform};

/// The clippings of one line, in reading order.
pub(super) struct Row<'t>(pub(super) Vec<Clipping<'t>>);

impl Row<'_> {
    /// Draws the row from x = 0 along y = 0.
    ///
    /// No viewer can copy words out of scattered, tilted letters. So those are drawn as shapes, and
    /// the row is set again unseen: upright, in one size, each letter stretched over its clipping.
    pub(super) fn draw(mut self) -> Frame {
        let levels: Vec<Level> = self.0.iter().map(|clipping| clipping.piece.level).collect();
        let mut frame = Frame::new();
        let mut x = 0.0;
        for index in BidiInfo::reorder_visual(&levels) {
            let clipping = &mut self.0[index];
            let place = Transform::translate(x, 0.0);
            frame.append(std::mem::take(&mut clipping.frame), place);
            let natural = clipping.text.size().width;
            let stretch = if natural > 0.0 { clipping.width / natural } else { 1.0 };
            frame.append(on_baseline(clipping.text.clone()), Transform::scale_xy(stretch, 1.0).then(place));
            x += clipping.width;
        }
        frame
    }
}
