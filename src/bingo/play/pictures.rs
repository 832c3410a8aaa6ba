//! Pictures and QR codes as files that a browser shows.

use crate::base::error::Result;
use crate::draw::export::Export;
use crate::frame::{self, Bitmap, Color, Document, Embedded, Frame, Illustration, Point, Rect, Size};
use crate::raster::Dpi;

/// The bytes of a picture, and the ending of a name for them.
pub(super) fn picture_file(picture: &Illustration) -> Result<(Vec<u8>, &'static str)> {
    let embedded = match picture {
        Illustration::Pixels(image) => image.source().for_pdf()?,
        drawing => Embedded::Bitmap(in_pixels(drawing)?.into()),
    };
    crate::picture::as_file(embedded)
}

fn in_pixels(drawing: &Illustration) -> Result<Bitmap> {
    const SIDE: f32 = 800.0;
    let size = Rect::new(0.0, 0.0, SIDE, SIDE).fit(drawing.shape()).size();
    let mut frame = Frame::new();
    // It is drawn for paper, and on white it has no alpha to undo.
    frame.fill(frame::Path::rect(Rect::new(0.0, 0.0, SIDE, SIDE)), Color::WHITE);
    drawing.draw(&mut frame, Rect::at(Point::ZERO, size));
    let [width, height] = [size.width, size.height].map(|side| side.ceil().max(1.0) as u32);
    Ok(Bitmap { width, height, rgba: crate::raster::pixels_of(&frame, width, height)? })
}

/// A PNG, two inches wide at 300 dpi.
pub(super) fn qr_png(text: &str) -> Result<Vec<u8>> {
    let size = Size::new(144.0, 144.0);
    let code = crate::template::qr_code(text, Rect::at(Point::ZERO, size))?.into_model()?;
    Export::new(&Document::of_frames(size, [code])).png(0, Dpi::new(300)?)
}
