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
#[cfg(feature = "cli")]
pub(crate) mod pairs;
mod picture;
#[cfg(feature = "cli")]
pub(crate) mod report;
mod rows;
pub(crate) mod tolerance;
mod tree;

pub use assertion::Golden;
