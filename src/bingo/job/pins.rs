//! The hashes by which a record knows that its files are as they were.

use std::path::Path;

use sha2::{Digest, Sha256};

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::message::{Mention, message};
use crate::files::Files;
use crate::picture::decode::MAX_IMAGE_BYTES;

/// Records the hash of the file that `option` names, which must match one already recorded.
pub(super) fn pin(
    recorded: &mut Option<String>,
    hash: String,
    path: &Path,
    option: &'static str,
) -> Result<()> {
    if *recorded.get_or_insert_with(|| hash.clone()) != hash {
        return Err(Error::new(format!("{} has changed since the job was recorded", path.display()))
            .of_kind(ErrorKind::Changed)
            .with_hint(message!(
                "put the earlier file back, or name the new one with {option}",
                option = Mention::Option(option)
            )));
    }
    Ok(())
}

/// As [`pin`], for a file that holds these `bytes`.
pub(super) fn pin_bytes(
    recorded: &mut Option<String>,
    bytes: &[u8],
    path: &Path,
    option: &'static str,
) -> Result<()> {
    pin(recorded, format!("{:x}", Sha256::digest(bytes)), path, option)
}

/// The bytes of a picture or drawing, which it [`pin`]s.
pub(super) fn read_pinned(
    files: &dyn Files,
    path: &Path,
    recorded: &mut Option<String>,
    option: &'static str,
) -> Result<Vec<u8>> {
    let bytes = files.read(path, MAX_IMAGE_BYTES, "an image")?;
    pin_bytes(recorded, &bytes, path, option)?;
    Ok(bytes)
}
