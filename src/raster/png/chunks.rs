//! The container of a PNG file.

use crate::raster::pixel::{Pixel, PxRect, rgb};
use crate::raster::resolution::Dpi;

/// How pixels are stored, always with 8 bits to a sample.
#[derive(Clone, Copy)]
pub(in crate::raster) enum Format<'a> {
    Indexed(&'a [Pixel]),
    Rgb,
    Rgba,
}

/// Appends all that comes before the image data.
pub(in crate::raster) fn start_file(png: &mut Vec<u8>, page: PxRect, dpi: Dpi, format: Format) {
    const METRE: u8 = 1;
    let color_type = match format {
        Format::Indexed(_) => 3,
        Format::Rgb => 2,
        Format::Rgba => 6,
    };
    let size = [page.width() as u32, page.height() as u32];
    png.extend(b"\x89PNG\r\n\x1a\n");
    write_chunk(png, b"IHDR", size.into_iter().flat_map(u32::to_be_bytes).chain([8, color_type, 0, 0, 0]));
    if let Format::Indexed(colors) = format {
        write_chunk(png, b"PLTE", colors.iter().flat_map(|&color| rgb(color)));
    }
    write_chunk(png, b"pHYs", [dpi.per_metre(); 2].into_iter().flat_map(u32::to_be_bytes).chain([METRE]));
}

/// Opens a chunk of image data, and returns its place for [`end_chunk`].
pub(in crate::raster) fn start_data(png: &mut Vec<u8>) -> usize {
    start_chunk(png, b"IDAT")
}

pub(in crate::raster) fn end_file(png: &mut Vec<u8>) {
    write_chunk(png, b"IEND", []);
}

fn write_chunk(png: &mut Vec<u8>, kind: &[u8; 4], data: impl IntoIterator<Item = u8>) {
    let start = start_chunk(png, kind);
    png.extend(data);
    end_chunk(png, start);
}

fn start_chunk(png: &mut Vec<u8>, kind: &[u8; 4]) -> usize {
    png.extend([0; 4].iter().chain(kind));
    png.len() - 8
}

pub(in crate::raster) fn end_chunk(png: &mut Vec<u8>, start: usize) {
    let length = (png.len() - start - 8) as u32;
    png[start..start + 4].copy_from_slice(&length.to_be_bytes());
    png.extend(crc32fast::hash(&png[start + 4..]).to_be_bytes());
}
