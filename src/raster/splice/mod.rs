//! The fastest way to a PNG, for pages of stamps in flat colours: splicing it together from pieces
//! that are already filtered and compressed.

mod backdrop;
mod changes;
mod detail_boxes;
mod detail_cache;
mod page;
mod palette;
mod scanlines;

pub(super) use backdrop::Backdrops;
pub(super) use page::Splicer;
