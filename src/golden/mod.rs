//! Golden-image testing: compare what a program draws with reference images.
//!
//! [`Golden`] is the check for Rust tests. `dauber diff` runs the same comparison on files and folders.

#[cfg(feature = "cli")]
pub(crate) mod accept;
mod assertion;
mod compare;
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

use std::fs;
use std::path::Path;

pub use assertion::Golden;

use crate::base::error::{Error, Result};
use crate::files::output::Outputs;
use crate::picture::decode::MAX_IMAGE_BYTES;

fn read_image(path: &Path) -> Result<Vec<u8>> {
    crate::files::DISK.read(path, MAX_IMAGE_BYTES, "an image")
}

fn make_folders_for(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| Error::writing(path, cause))
}

fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<()> {
    make_folders_for(path)?;
    let outputs = Outputs::default();
    outputs.write_bytes(path, bytes)?;
    outputs.commit()
}
