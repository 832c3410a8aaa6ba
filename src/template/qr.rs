//! QR codes, as one path.

use fast_qr::{ECL, QRBuilder};

use crate::base::error::{Error, Result};
use crate::base::on_demand::seldom_used;
use crate::base::wording::grouped;
use crate::draw::{Color, Frame, Path, Rect, Size, Transform};

/// The blank margin that the standard asks for, in modules.
const QUIET_ZONE: usize = 4;

/// A code for `text`, black on white, in the largest square in the middle of `area`.
pub(crate) fn draw(text: &str, area: Rect) -> Result<Frame> {
    seldom_used();
    let code = QRBuilder::new(text).ecl(ECL::M).build().map_err(|_| {
        Error::does_not_fit(format!("{} bytes are too many for a QR code", grouped(text.len() as u64)))
            .with_hint("keep it under 2,300, and far shorter for a small code")
    })?;
    let mut modules = Path::new();
    for (y, row) in code.data.chunks(code.size).take(code.size).enumerate() {
        let mut x = 0;
        for run in row.chunk_by(|a, b| a.value() == b.value()) {
            if run[0].value() {
                let [left, top] = [x, y].map(|at| (at + QUIET_ZONE) as f32);
                modules = modules.and(Path::rect(Rect::new(left, top, run.len() as f32, 1.0)));
            }
            x += run.len();
        }
    }
    let side = (code.size + 2 * QUIET_ZONE) as f32;
    let mut frame = Frame::new();
    frame.fill(Path::rect(Rect::new(0.0, 0.0, side, side)), Color::WHITE);
    frame.fill(modules, Color::BLACK);
    let square = area.fit(Size::new(side, side));
    Ok(frame
        .transformed(Transform::scale(square.width / side).then(Transform::translate(square.x, square.y))))
}
