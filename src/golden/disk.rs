//! Reading and writing the images of a comparison.

use std::fs;
use std::path::Path;

use crate::base::error::{Error, Result};
use crate::files::DISK;
use crate::files::output::Outputs;
use crate::picture::decode::MAX_IMAGE_BYTES;

pub(super) fn read_image(path: &Path) -> Result<Vec<u8>> {
    DISK.read(path, MAX_IMAGE_BYTES, "an image")
}

pub(super) fn make_folders_for(path: &Path) -> Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all).map_err(|cause| Error::writing(path, cause))
}

pub(super) fn write_with_folders(path: &Path, bytes: &[u8]) -> Result<()> {
    make_folders_for(path)?;
    let outputs = Outputs::default();
    outputs.write_bytes(path, bytes)?;
    outputs.commit()
}
