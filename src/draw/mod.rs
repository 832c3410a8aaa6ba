//! Draw anything, and write it as vector PDF or as PNG, on every core and in flat memory.
//!
//! A [`Frame`] holds paths, text and images. What many pages share becomes a [`Stamp`], which is
//! prepared once. A [`Document`] asks a closure for each page, in any order and on any thread.
//!
//! ```
//! use dauber::Dpi;
//! use dauber::draw::{Align, Color, Document, Frame, Path, Point, Rect, Size, Stamps, TextStyle, Text, Typesetter};
//!
//! let mut ticket = Frame::new();
//! ticket.fill(Path::rounded(Rect::new(6.0, 6.0, 188.0, 68.0), 8.0), Color::hex(0x1546A0));
//! let mut stamps = Stamps::new();
//! let ticket = stamps.add(ticket)?;
//!
//! let typesetter = Typesetter::new();
//! let white = TextStyle::new(32.0).bold().paint(Color::WHITE);
//! let tickets = Document::new(Size::new(200.0, 80.0), 500, stamps, |index, page| {
//!     let number = Text::new().span(format!("No. {}", index + 1), &white).width(200.0).align(Align::Center);
//!     let mut own = Frame::new();
//!     own.text(typesetter.set(&number)?, Point::new(0.0, 21.0));
//!     page.stamp(ticket, Point::ZERO);
//!     page.draw(own);
//!     Ok(())
//! })?;
//!
//! let (mut pdf, mut png) = (Vec::new(), Vec::new());
//! tickets.write_pdf(&mut pdf)?;
//! tickets.write_png(0, Dpi::new(300)?, &mut png)?;
//! assert!(pdf.starts_with(b"%PDF") && png.starts_with(b"\x89PNG"));
//! # Ok::<(), dauber::Error>(())
//! ```
//!
//! Lengths are in points, 72 to the inch, from the top left corner with y pointing down.
//!
//! Drawing itself never fails. A frame that was given something impossible, such as a NaN, keeps the
//! first such fault, and it becomes an error when the frame is made a stamp or put on a page.

mod check;
mod document;
pub(crate) mod export;
mod frame;
mod glyphs;
mod image;
mod page;
mod paint;
mod path;
#[cfg(test)]
mod tests;
mod text;

pub use crate::frame::{
    BlendMode, Color, LineCap, LineJoin, MaskKind, Point, Rect, Size, Spread, Stroke, Transform,
};
pub use crate::text::{Align, Font, Typesetter};
pub use document::Document;
pub use frame::{Frame, Group};
pub(crate) use glyphs::PlacedGlyph;
pub use image::Image;
pub use page::{Page, Stamp, Stamps};
pub use paint::{Gradient, Paint};
pub use path::Path;
pub use text::{Text, TextBlock, TextStyle};
