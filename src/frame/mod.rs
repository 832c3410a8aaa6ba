//! The drawing model that both back ends read.
//!
//! A [`Frame`] is a fully resolved drawing in points, with y pointing down. A [`Document`] shares
//! frames between its pages as stamps, and a page may have frames of its own.

mod color;
mod color_font;
mod document;
mod font;
mod geometry;
mod illustration;
mod image;
mod item;
mod paint;
mod path;
mod press;
mod stroke;
mod text_run;

pub use color::Color;
pub(crate) use color_font::Artistry;
pub(crate) use document::{Bookmark, Document, Overlay, Page, PageLabel, Placed, StampId, Stamps};
pub(crate) use font::{Coverage, Font, Restriction};
pub(crate) use geometry::Pt;
pub use geometry::{Point, Rect, Size, Transform};
pub(crate) use illustration::Illustration;
pub(crate) use image::{Bitmap, Embedded, Image, ImageSource, Jpeg};
pub use item::MaskKind;
pub(crate) use item::{Clip, Content, Frame, Group, Item, Mask, Tiling};
pub use paint::{BlendMode, Spread};
pub(crate) use paint::{Gradient, GradientShape, Paint, Stop};
pub(crate) use path::{FillRule, Path, Segment};
pub(crate) use press::{Inks, Press, has_sound_grid};
pub use stroke::{LineCap, LineJoin, Stroke};
pub(crate) use text_run::{Glyph, TextRun};
