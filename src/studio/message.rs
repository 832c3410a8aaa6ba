//! What passes between the page and the engine: four bytes for the length of a JSON head, the head, and then
//! the bytes of any files that it lists.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::base::error::{Error, Result};

const MAX_HEAD_BYTES: usize = 4_000_000;

#[derive(Deserialize)]
pub(super) struct Request {
    pub(super) action: Action,
    /// The browser's, such as `en-GB`.
    #[serde(default)]
    pub(super) locale: String,
    /// By the keys of a job file, or for a merge by the names of its options.
    #[serde(default)]
    pub(super) options: Map<String, Value>,
    #[serde(default)]
    pub(super) files: Vec<Listed>,
    /// The theme, starter, archive or job record that the action is about.
    pub(super) name: Option<String>,
    /// The sheet or card to show, from 0.
    #[serde(default)]
    pub(super) index: u64,
    /// 1 for its back.
    #[serde(default)]
    pub(super) side: u64,
    /// The longer side of a preview.
    #[serde(default)]
    pub(super) pixels: u32,
}

#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Action {
    Setup,
    Theme,
    Starter,
    Unzip,
    CardsPreview,
    CardsPdf,
    CardsJob,
    Claim,
    MergeCard,
    MergeSheet,
    MergePdf,
    MergePngs,
    MergeJob,
}

/// A file that the request may read.
#[derive(Deserialize)]
pub(super) struct Listed {
    pub(super) name: String,
    /// The page's own for these bytes, so that it need send them only once.
    pub(super) id: String,
    /// Only if the bytes follow.
    pub(super) size: Option<usize>,
}

impl Request {
    /// The request, and the bytes after its head.
    pub(super) fn read(bytes: &[u8]) -> Result<(Self, &[u8])> {
        let (length, rest) = bytes.split_first_chunk().ok_or_else(|| malformed("it is empty"))?;
        let length = u32::from_le_bytes(*length) as usize;
        if length > MAX_HEAD_BYTES {
            return Err(Error::too_large("the options are over the limit of 4 MB").with_hint("shorten them"));
        }
        let (head, body) = rest.split_at_checked(length).ok_or_else(|| malformed("it is cut short"))?;
        Ok((serde_json::from_slice(head).map_err(malformed)?, body))
    }

    pub(super) fn name(&self) -> Result<&str> {
        self.name.as_deref().ok_or_else(|| malformed("it names nothing"))
    }

    /// An option as it was typed.
    pub(super) fn text(&self, key: &str) -> Option<&str> {
        self.options.get(key)?.as_str()
    }
}

pub(super) fn malformed(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("the page's request cannot be read: {:.200}", cause.to_string()))
        .in_content()
        .with_hint("reload the page")
}

/// The fields of a reply's head, and its files by name.
pub(super) struct Reply {
    pub(super) head: Value,
    files: Vec<(String, Vec<u8>)>,
}

impl Reply {
    pub(super) fn new(head: Value) -> Self {
        Self { head, files: Vec::new() }
    }

    pub(super) fn with_file(mut self, name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        self.files.push((name.into(), bytes.into()));
        self
    }

    pub(super) fn into_bytes(mut self) -> Vec<u8> {
        self.head["files"] =
            self.files.iter().map(|(name, bytes)| json!({ "name": name, "size": bytes.len() })).collect();
        let head = self.head.to_string();
        let length = (head.len() as u32).to_le_bytes();
        let files = self.files.iter().map(|(_, bytes)| &bytes[..]);
        [&length[..], head.as_bytes()].into_iter().chain(files).collect::<Vec<_>>().concat()
    }
}

/// What may come before a reply, to say how many hundredths of its work are done.
pub fn progress_message(percent: u8) -> Vec<u8> {
    Reply::new(json!({ "progress": percent })).into_bytes()
}
