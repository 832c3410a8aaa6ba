//! ZIP files, which carry several files to or from a browser as one.

use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::Path;

use serde_json::json;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::message::Reply;
use super::store::MAX_FILES;
use super::task::MAX_BYTES;
use crate::base::error::{Error, Result};
use crate::base::on_demand::seldom_used;
use crate::base::wording::{file_size, grouped};
use crate::files::{Files, read_stream};

/// Most of what goes in is compressed already.
pub(super) fn zipped(files: BTreeMap<String, Vec<u8>>) -> Result<Vec<u8>> {
    seldom_used();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options =
        SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored).unix_permissions(0o644);
    for (name, bytes) in files {
        zip.start_file(name, options).map_err(Error::other)?;
        zip.write_all(&bytes).map_err(Error::other)?;
    }
    Ok(zip.finish().map_err(Error::other)?.into_inner())
}

pub(super) fn unzip(files: &dyn Files, path: &Path) -> Result<Reply> {
    seldom_used();
    let damaged = |cause: zip::result::ZipError| {
        Error::new(format!("it cannot be unpacked: {cause}"))
            .with_hint("unpack it, and drop its files")
            .in_file(path)
    };
    let mut zip =
        ZipArchive::new(Cursor::new(files.read(path, MAX_BYTES, "an archive")?)).map_err(damaged)?;
    if zip.len() > MAX_FILES || zip.decompressed_size().is_some_and(|size| size > MAX_BYTES.into()) {
        let limits = format!("{} files or {}", grouped(MAX_FILES as u64), file_size(MAX_BYTES));
        let error = Error::too_large(format!("it unpacks to more than the limit of {limits}"));
        return Err(error.with_hint("drop only the files that the cards need").in_file(path));
    }
    let mut reply = Reply::new(json!({}));
    let mut room = MAX_BYTES;
    for index in 0..zip.len() {
        let file = zip.by_index(index).map_err(damaged)?;
        let name = file.name().map_err(damaged)?.replace('\\', "/");
        if file.is_file() && !name.starts_with("__MACOSX/") {
            let bytes = read_stream(file, path, room, "what is left of an archive")?;
            room -= bytes.len() as u64;
            reply = reply.with_file(name, bytes);
        }
    }
    Ok(reply)
}
