//! Golden-image testing: compare what a program draws with reference images.
//!
//! [`Golden`] is the check for Rust tests. `dauber diff` runs the same comparison on files and folders.

#[cfg(feature = "cli")]
pub(crate) mod accept;
mod assertion;
mod compare;
mod disk;
#[cfg(feature = "cli")]
pub(crate) mod junit;
mod kernel;
#[cfg(feature = "cli")]
mod markup;
#[cfg(all(feature = "cli", not(feature = "diff-pdf")))]
mod no_pdf_pages;
#[cfg(feature = "cli")]
mod pair;
#[cfg(feature = "cli")]
pub(crate) mod pairs;
#[cfg(feature = "diff-pdf")]
mod pdf_pages;
mod picture;
#[cfg(feature = "cli")]
mod regions;
#[cfg(feature = "cli")]
pub(crate) mod report;
mod rows;
pub(crate) mod tolerance;
mod tree;

pub use assertion::Golden;
