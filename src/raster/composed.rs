//! The plain way to a PNG: compose every row and give it to the `png` crate.
//!
//! It takes pages with pictures or transparency, and is the reference for the mosaic.

use std::io::{self, Write};

use super::layers::{Layer, Stack};
use super::{Background, Pixel, Renderer, WHITE};

pub(super) fn write(renderer: &Renderer, layers: &[Layer], out: &mut dyn Write) -> io::Result<()> {
    let (width, height) = renderer.pixel_size();
    let opaque = renderer.background == Background::White;
    let mut encoder = png::Encoder::new(out, width, height);
    encoder.set_color(if opaque { png::ColorType::Rgb } else { png::ColorType::Rgba });
    encoder.set_deflate_compression(png::DeflateCompression::Level(3));
    encoder.set_filter(png::Filter::Up);
    let density = renderer.dpi.per_metre();
    encoder.set_pixel_dims(Some(png::PixelDimensions {
        xppu: density,
        yppu: density,
        unit: png::Unit::Meter,
    }));
    let mut writer = encoder.write_header().map_err(cause)?;
    let mut stream = writer.stream_writer_with_size(1 << 16).map_err(cause)?;

    let stack = Stack { ground: if opaque { WHITE } else { 0 }, layers, simd: renderer.simd };
    let mut row = vec![0; width as usize];
    let mut bytes = vec![0; row.len() * if opaque { 3 } else { 4 }];
    for y in 0..height as i32 {
        if y == 0 || !stack.repeats(y) {
            stack.compose(y, 0, &mut row);
            if opaque {
                bytes.as_chunks_mut().0.iter_mut().zip(&row).for_each(|(bytes, &pixel)| *bytes = rgb(pixel));
            } else {
                bytes
                    .as_chunks_mut()
                    .0
                    .iter_mut()
                    .zip(&row)
                    .for_each(|(bytes, &pixel)| *bytes = straight(pixel));
            }
        }
        stream.write_all(&bytes)?;
    }
    stream.finish().map_err(cause)?;
    writer.finish().map_err(cause)
}

pub(super) fn rgb(pixel: Pixel) -> [u8; 3] {
    let [red, green, blue, _] = pixel.to_le_bytes();
    [red, green, blue]
}

fn straight(pixel: Pixel) -> [u8; 4] {
    let alpha = pixel >> 24;
    let [red, green, blue] = rgb(pixel)
        .map(|level| (u32::from(level) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8);
    [red, green, blue, alpha as u8]
}

/// Keeps the kind of a failed write, which decides the hint.
fn cause(error: png::EncodingError) -> io::Error {
    match error {
        png::EncodingError::IoError(cause) => cause,
        other => io::Error::other(other),
    }
}
