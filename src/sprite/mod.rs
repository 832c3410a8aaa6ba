//! Sprite sheets of playing cards: find their grid, get a card, and hit-test.
//!
//! ```
//! use dauber::sprite::Sheet;
//!
//! // Five by two white cards of 30 x 40 pixels, 4 apart, on green. `Sheet::open` reads a file.
//! let (width, height) = (174, 92);
//! let pixel = |x, y| if x % 34 < 4 || y % 44 < 4 { [0, 120, 0, 255] } else { [255; 4] };
//! let rgba = (0..height).flat_map(|y| (0..width).flat_map(move |x| pixel(x, y))).collect();
//! let sheet = Sheet::from_rgba(width, height, rgba)?;
//! assert_eq!((sheet.columns(), sheet.rows(), sheet.is_exact()), (5, 2, true));
//!
//! let cell = sheet.hit(80, 60).expect("a card lies there");
//! assert_eq!((cell.column, cell.row), (2, 1));
//! assert_eq!(sheet.hit(35, 60), None);
//!
//! let card = sheet.card(cell.column, cell.row).expect("the cell is not empty");
//! assert_eq!((card.width, card.height), (30, 40));
//! # Ok::<(), dauber::Error>(())
//! ```

#[cfg(feature = "cli")]
pub(crate) mod artwork;
#[cfg(feature = "cli")]
pub(crate) mod atlas;
pub(crate) mod card;
#[cfg(feature = "cli")]
mod card_pixels;
pub(crate) mod counts;
#[cfg(feature = "cli")]
pub(crate) mod cut_out;
mod fit;
#[cfg(feature = "cli")]
pub(crate) mod frames;
pub(crate) mod grid;
pub(crate) mod limits;
#[cfg(feature = "cli")]
pub(crate) mod names;
#[cfg(feature = "cli")]
pub(crate) mod overlay;
#[cfg(feature = "cli")]
pub(crate) mod print;
mod sheet;
#[cfg(test)]
#[cfg(feature = "cli")]
mod tests;

pub use card::Card;
pub use grid::Cell;
pub use sheet::Sheet;
