//! The files that the page has sent, kept from one request to the next, and small copies of its photos.

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, OnceLock};

use super::message::{Listed, malformed};
use super::supplied::Supplied;
use super::task::{MAX_BYTES, Task};
use crate::base::error::{Error, Result};
use crate::base::on_demand::seldom_used;
use crate::base::wording::{file_size, grouped};
use crate::base::workers;
use crate::frame::ImageSource;
use crate::merge::Progress;
use crate::picture::{Finish, MAX_PIXELS, Picture, as_file, is_picture_name, is_svg_name};

pub(super) const MAX_FILES: usize = 5_000;

/// How large a picture can be in a preview. Decoding a whole photo for each keystroke would take seconds.
#[derive(Clone, Copy)]
pub(super) enum Need {
    SmallCell,
    LargeCell,
    Card,
}

impl Need {
    /// In pixels.
    pub(super) fn side(self) -> u32 {
        match self {
            Self::SmallCell => 112,
            Self::LargeCell => 280,
            Self::Card => 900,
        }
    }
}

#[derive(Default)]
pub(super) struct Store(HashMap<String, Held>);

struct Held {
    bytes: Arc<[u8]>,
    /// By [`Need`].
    small: [OnceLock<Arc<[u8]>>; 3],
}

impl Store {
    /// Takes the files that come with a request, and returns the ids of those that it lists and must still send.
    pub(super) fn receive<'a>(&mut self, files: &'a [Listed], mut body: &[u8]) -> Result<Vec<&'a str>> {
        if files.len() > MAX_FILES {
            let message = format!("the files are over the limit of {}", grouped(MAX_FILES as u64));
            return Err(Error::too_large(message).with_hint("remove some"));
        }
        if self.bytes() + body.len() as u64 > MAX_BYTES || self.0.len() > MAX_FILES {
            let listed: HashSet<&String> =
                files.iter().filter(|file| file.size.is_none()).map(|file| &file.id).collect();
            self.0.retain(|id, _| listed.contains(id));
        }
        if self.bytes() + body.len() as u64 > MAX_BYTES {
            let message = format!("the files are over the studio's limit of {}", file_size(MAX_BYTES));
            return Err(Error::too_large(message).with_hint("remove some, or use smaller ones"));
        }
        for Listed { id, size, .. } in files {
            let Some(size) = *size else { continue };
            let (bytes, rest) =
                body.split_at_checked(size).ok_or_else(|| malformed("a file is cut short"))?;
            self.0.insert(id.clone(), Held { bytes: bytes.into(), small: Default::default() });
            body = rest;
        }
        Ok(files.iter().map(|file| file.id.as_str()).filter(|&id| !self.0.contains_key(id)).collect())
    }

    fn bytes(&self) -> u64 {
        self.0.values().map(|held| held.bytes.len() as u64).sum()
    }

    /// The `files` as they are. All have been received.
    pub(super) fn originals(&self, files: &[Listed]) -> Arc<Supplied> {
        self.supply(files, |_, held| held.bytes.clone())
    }

    /// The `files`, with each picture no larger than its name says that it needs to be.
    pub(super) fn for_preview(
        &self,
        files: &[Listed],
        need: impl Fn(&str) -> Need + Sync,
        task: &Task,
    ) -> Result<Arc<Supplied>> {
        let copy = |file: &Listed| &self.0[&file.id].small[need(&file.name) as usize];
        let has_pixels = |name: &Path| is_picture_name(name) && !is_svg_name(name);
        let new: Vec<&Listed> = files
            .iter()
            .filter(|file| has_pixels(file.name.as_ref()) && copy(file).get().is_none())
            .collect();
        task.start(new.len() as u64, "pictures");
        let shrink = |(): &mut (), index: u64| {
            let file = new[index as usize];
            let bytes = &self.0[&file.id].bytes;
            // The job says what is wrong with a picture, if it uses it.
            let _ =
                copy(file).set(small_copy(bytes, need(&file.name)).map_or_else(|| bytes.clone(), Arc::from));
            task.advance(1);
            task.admit(0)
        };
        workers::for_each(new.len() as u64, || (), shrink)?;
        Ok(self.supply(files, |file, held| copy(file).get().unwrap_or(&held.bytes).clone()))
    }

    fn supply(&self, files: &[Listed], bytes: impl Fn(&Listed, &Held) -> Arc<[u8]>) -> Arc<Supplied> {
        let mut supplied = Supplied::default();
        for file in files {
            supplied.add(&file.name, bytes(file, &self.0[&file.id]));
        }
        supplied.into()
    }
}

fn small_copy(bytes: &[u8], need: Need) -> Option<Vec<u8>> {
    seldom_used();
    let side = need.side();
    let picture = Picture::from_bytes(bytes.to_vec(), Path::new(""), MAX_PIXELS).ok()?;
    let (width, height) = picture.size();
    let small = (width.max(height) > side).then(|| picture.limited((side, side), Finish::Compact))?;
    Some(as_file(small.for_pdf().ok()?).ok()?.0)
}
