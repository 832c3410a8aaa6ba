//! Users' pictures: finding, decoding and scaling them, and how a PDF stores them.

pub(crate) mod decode;
mod folder;
mod photo;
pub(crate) mod resample;
mod scale;
mod source;
#[cfg(test)]
mod tests;

pub(crate) use folder::{file_name, is_picture_name, is_svg_name, list_folder};
#[cfg(feature = "studio")]
pub(crate) use photo::as_file;
pub(crate) use source::{Finish, MAX_PIXELS, Picture};
