//! The zip container of a workbook, and the limits on what it unpacks to.

use std::collections::HashMap;
use std::io::Cursor;

use zip::ZipArchive;

use super::faults::damaged;
use super::xml::Xml;
use crate::base::error::{Error, Result};
use crate::base::wording::{file_size, grouped, quoted};

const MAX_UNPACKED_BYTES: u64 = 100_000_000;
pub(super) const MAX_PARTS: usize = 10_000;

/// The sizes in the directory bound all the work: `zip` stops at the size that a part declares,
/// no two parts share their bytes, and none is read twice.
pub(super) struct Archive<'a> {
    zip: ZipArchive<Cursor<&'a [u8]>>,
    unread: HashMap<String, usize>,
}

impl<'a> Archive<'a> {
    pub(super) fn open(bytes: &'a [u8]) -> Result<Self> {
        let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
        if zip.len() > MAX_PARTS {
            return Err(too_large(&format!("{} parts", grouped(MAX_PARTS as u64))));
        }
        let mut unread = HashMap::new();
        let mut size = 0u64;
        for index in 0..zip.len() {
            let part = zip.by_index_raw(index).map_err(damaged)?;
            size = size.saturating_add(part.size());
            unread.insert(key(&part.name().map_err(damaged)?), index);
        }
        if size > MAX_UNPACKED_BYTES {
            return Err(too_large(&file_size(MAX_UNPACKED_BYTES)));
        }
        if zip.has_overlapping_files().map_err(damaged)? {
            return Err(damaged("its parts overlap"));
        }
        Ok(Self { zip, unread })
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.unread.contains_key(&key(name))
    }

    /// Starts to unpack the part called `name`.
    pub(super) fn xml(&mut self, name: &str) -> Result<Xml<'_>> {
        let Some(index) = self.unread.remove(&key(name)) else {
            return Err(damaged(format!("it lacks the part {}", quoted(name))));
        };
        Ok(Xml::new(self.zip.by_index(index).map_err(damaged)?))
    }
}

/// The names of parts ignore case, and some Windows programs write them with backslashes.
fn key(name: &str) -> String {
    name.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

fn too_large(limit: &str) -> Error {
    Error::too_large(format!("it unpacks to more than the limit of {limit}"))
        .with_hint("save the sheet with the entries as CSV")
}
