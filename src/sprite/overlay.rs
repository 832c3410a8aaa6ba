//! A picture of a sheet under two grids: the fitted one, and the one that whole pixels give.

use super::grid::Axis;
use super::{Card, Sheet};
use crate::base::error::Result;
use crate::frame::{Bitmap, Color, Document, Frame, Path, Point, Rect, Size, Transform};
use crate::text::{Align, Typesetter, Weight};

const FITTED: Color = Color::hex(0x0072E8);
const NAIVE: Color = Color::hex(0xF000A0);
const EMPTY: Color = Color::hex(0xE08A00);
const INK: Color = Color::grey(0x22);

/// Room for the line numbers and the key, in the overlay's own units.
const LEFT: f32 = 76.0;
const TOP: f32 = 52.0;
const RIGHT: f32 = 20.0;
const BOTTOM: f32 = 56.0;
const KEY_WIDTH: f32 = 720.0;

/// One page, to be drawn at one pixel to the point.
pub(crate) fn draw(sheet: &Sheet) -> Result<Document<'static>> {
    let axes = &sheet.grid.axes;
    let longest = axes[0].length.max(axes[1].length) as f32;
    // Small cards are enlarged, so that a drift of one pixel shows beside the lines.
    let zoom =
        (120.0 / axes[0].pitch.min(axes[1].pitch) as f32).ceil().min((3000.0 / longest).floor()).max(1.0);
    // The lettering grows with a large sheet, which will be seen from further away.
    let unit = (longest * zoom / 2200.0).round().max(1.0);
    let scale = zoom / unit;
    let area = Rect::new(LEFT, TOP, axes[0].length as f32 * scale, axes[1].length as f32 * scale);
    let place = |x: f64, y: f64, width: f64, height: f64| {
        Rect::new(
            LEFT + x as f32 * scale,
            TOP + y as f32 * scale,
            width as f32 * scale,
            height as f32 * scale,
        )
    };

    let mut frame = Frame::new();
    let typesetter = Typesetter::new();
    frame.fill(Path::rect(area), Color::grey(0xE4));
    frame.image(enlarged(sheet, zoom as u32).into(), area);
    for cell in sheet.cells() {
        let outline = place(cell.x.into(), cell.y.into(), cell.width.into(), cell.height.into());
        if cell.empty {
            cross(&mut frame, outline)
        } else {
            frame.stroke(Path::rect(outline.inset(1.0)), FITTED, 2.0)
        }
    }
    for cell in sheet.cells().iter().filter(|cell| !cell.empty) {
        let start = |axis: &Axis, line: u32| axis.whole_start(line as usize).round();
        let size = |axis: &Axis, side: u32| f64::from(side).min(axis.whole_pitch());
        let (x, y) = (start(&axes[0], cell.column), start(&axes[1], cell.row));
        let outline = place(x, y, size(&axes[0], cell.width), size(&axes[1], cell.height));
        frame.stroke(dashed(outline.inset(1.0)), NAIVE, 2.0);
    }

    let write = |frame: &mut Frame, text: &str, at: Point, align: Align, color: Color| -> Result<()> {
        typesetter.line(text, Weight::Bold)?.draw_middle(frame, at, align, 15.0, color);
        Ok(())
    };
    for (index, axis) in axes.iter().enumerate() {
        let every = (36.0 / (axis.pitch as f32 * scale)).ceil() as usize;
        for line in (0..axis.count()).step_by(every) {
            let middle = (axis.starts[line] + axis.size / 2.0) as f32 * scale;
            let at = |step: f32| match index {
                0 => Point::new(LEFT + middle, 16.0 + 20.0 * step),
                _ => Point::new(18.0 + 34.0 * step, TOP + middle),
            };
            write(&mut frame, &line.to_string(), at(0.0), Align::Center, INK)?;
            let drift = axis.starts[line] - axis.whole_start(line);
            if drift.abs() >= 0.05 {
                write(&mut frame, &format!("{drift:+.1}"), at(1.0), Align::Center, NAIVE)?;
            }
        }
    }

    let swatch = |x: f32| Rect::new(LEFT + x, area.bottom() + 18.0, 30.0, 20.0);
    frame.stroke(Path::rect(swatch(0.0)), FITTED, 2.0);
    frame.stroke(dashed(swatch(250.0)), NAIVE, 2.0);
    cross(&mut frame, swatch(610.0));
    let fitted = format!("fitted: every {:.2} x {:.2}", axes[0].pitch, axes[1].pitch);
    let verdict = if sheet.is_exact() { "exact" } else { "drift in pixels" };
    let naive =
        format!("whole pixels: every {} x {}, {verdict}", axes[0].whole_pitch(), axes[1].whole_pitch());
    for (x, text) in [(0.0, fitted.as_str()), (250.0, &naive), (610.0, "empty")] {
        write(&mut frame, text, Point::new(swatch(x).right() + 8.0, swatch(x).center().y), Align::Left, INK)?;
    }

    let size = Size::new(LEFT + area.width.max(KEY_WIDTH) + RIGHT, area.bottom() + BOTTOM);
    let factor = unit.min(16_000.0 / size.width.max(size.height));
    let size = Size::new(size.width * factor, size.height * factor);
    Ok(Document::of_frames(size, [frame.transformed(Transform::scale(factor))]))
}

/// The sheet with each pixel as a sharp square, and paler, so that the lines stand out.
fn enlarged(sheet: &Sheet, zoom: u32) -> Bitmap {
    let Card { width, height, rgba } =
        Card::from_fn(sheet.image.width() * zoom, sheet.image.height() * zoom, |x, y| {
            let [red, green, blue, alpha] = sheet.image.get_pixel(x / zoom, y / zoom).0;
            let paler = |channel: u8| channel + (255 - channel) / 4;
            [paler(red), paler(green), paler(blue), alpha]
        });
    Bitmap { width, height, rgba }
}

fn cross(frame: &mut Frame, area: Rect) {
    let corners = area.inset(1.0).corners();
    let mut path = Path::polygon(corners);
    path.extend(Path::line(corners[0], corners[2]));
    path.extend(Path::line(corners[1], corners[3]));
    frame.stroke(path, EMPTY, 2.0);
}

fn dashed(area: Rect) -> Path {
    let mut path = Path::default();
    let corners = area.corners();
    for (index, &from) in corners.iter().enumerate() {
        let length = if index % 2 == 0 { area.width } else { area.height };
        // An odd number of steps puts a dash at both ends.
        let steps = (length / 12.0) as u32 * 2 + 1;
        let at = |step: u32| {
            let share = step as f32 / steps as f32;
            from * (1.0 - share) + corners[(index + 1) % 4] * share
        };
        for step in (0..steps).step_by(2) {
            path.extend(Path::line(at(step), at(step + 1)));
        }
    }
    path
}
