//! The container of a PNG file.

use super::Renderer;
use super::composed::rgb;
use super::palette::Palette;

/// Replaces the contents of `png` with a file whose image data `add_rows` appends. Without a palette
/// it is in true colour.
pub(super) fn write_file(
    mut png: Vec<u8>,
    renderer: &Renderer,
    palette: Option<&Palette>,
    add_rows: impl FnOnce(Vec<u8>) -> Vec<u8>,
) -> Vec<u8> {
    const METRE: u8 = 1;
    let (width, height) = renderer.pixel_size();
    let format = [8, if palette.is_some() { 3 } else { 2 }, 0, 0, 0];
    png.clear();
    png.extend(b"\x89PNG\r\n\x1a\n");
    write_chunk(&mut png, b"IHDR", [width, height].into_iter().flat_map(u32::to_be_bytes).chain(format));
    if let Some(palette) = palette {
        write_chunk(&mut png, b"PLTE", palette.colors.iter().flat_map(|&color| rgb(color)));
    }
    write_chunk(
        &mut png,
        b"pHYs",
        [renderer.dpi.per_metre(); 2].into_iter().flat_map(u32::to_be_bytes).chain([METRE]),
    );
    let data = start_chunk(&mut png, b"IDAT");
    png = add_rows(png);
    end_chunk(&mut png, data);
    write_chunk(&mut png, b"IEND", []);
    png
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

fn end_chunk(png: &mut Vec<u8>, start: usize) {
    let length = (png.len() - start - 8) as u32;
    png[start..start + 4].copy_from_slice(&length.to_be_bytes());
    png.extend(crc32fast::hash(&png[start + 4..]).to_be_bytes());
}
