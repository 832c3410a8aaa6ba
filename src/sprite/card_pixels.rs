//! Working on a card's pixels: clearing the sheet's background from its edge, and writing it as PNG.

use std::io::{self, Write};

use super::card::Card;
use super::fit::{distance, premultiplied};

impl Card {
    fn index(&self, x: u32, y: u32) -> usize {
        y as usize * self.width as usize + x as usize
    }

    pub(super) fn pixel(&self, x: u32, y: u32) -> [u8; 4] {
        self.rgba.as_chunks().0[self.index(x, y)]
    }

    pub(super) fn set(&mut self, x: u32, y: u32, pixel: [u8; 4]) {
        let index = self.index(x, y);
        self.rgba.as_chunks_mut().0[index] = pixel;
    }

    /// The pixel nearest to a point that may lie off the card.
    pub(super) fn nearest(&self, x: i64, y: i64) -> [u8; 4] {
        self.pixel(
            x.clamp(0, i64::from(self.width) - 1) as u32,
            y.clamp(0, i64::from(self.height) - 1) as u32,
        )
    }

    /// Makes the sheet's `background` transparent where it shows at the card's round corners, and
    /// takes its tint out of the pixels that blend it with the card.
    pub(crate) fn clear_corners(&mut self, background: [u8; 4]) {
        let side = self.width.min(self.height) / 6;
        for (right, bottom) in [(false, false), (true, false), (false, true), (true, true)] {
            let (width, height) = (self.width, self.height);
            let place = |x: u32, y: u32| {
                (if right { width - 1 - x } else { x }, if bottom { height - 1 - y } else { y })
            };
            let original = |card: &Self, x: u32, y: u32| {
                let (x, y) = place(x, y);
                card.pixel(x, y)
            };
            let away = |pixel: [u8; 4]| distance(premultiplied(pixel), background);
            // Each row's notch is no longer than the one before, so the walk cannot enter the card.
            let mut longest = side;
            for y in 0..side {
                longest = (0..longest).take_while(|&x| away(original(self, x, y)) < 24).count() as u32;
                for x in 0..(longest + 2).min(side) {
                    let pixel = original(self, x, y);
                    let inner = original(self, x + 2, y + 2);
                    let cleared =
                        if x < longest { Some([0; 4]) } else { unblended(pixel, inner, background) };
                    let (x, y) = place(x, y);
                    self.set(x, y, cleared.unwrap_or(pixel));
                }
            }
        }
    }

    /// Takes the tint of `background` out of the card's outermost pixels, where its sides fall
    /// between two pixels.
    pub(crate) fn clear_fringe(&mut self, background: [u8; 4]) {
        let (right, bottom) = (self.width - 1, self.height - 1);
        let level = (0..=right).flat_map(|x| [(x, 0, 0, 1), (x, bottom, 0, -1)]);
        let upright = (0..=bottom).flat_map(|y| [(0, y, 1, 0), (right, y, -1, 0)]);
        for (x, y, across, down) in level.chain(upright) {
            let pixel = self.pixel(x, y);
            let inner = self.nearest(i64::from(x) + across, i64::from(y) + down);
            self.set(x, y, unblended(pixel, inner, background).unwrap_or(pixel));
        }
    }

    pub(crate) fn write_png(&self, out: impl Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_deflate_compression(png::DeflateCompression::Level(4));
        let written = encoder.write_header().and_then(|mut writer| {
            writer.write_image_data(&self.rgba)?;
            writer.finish()
        });
        written.map_err(|cause| match cause {
            png::EncodingError::IoError(cause) => cause,
            other => io::Error::other(other),
        })
    }
}

/// `inner`, partly transparent, if laying that over an opaque `background` gives `pixel`.
fn unblended(pixel: [u8; 4], inner: [u8; 4], background: [u8; 4]) -> Option<[u8; 4]> {
    let part = i32::from(distance(pixel, background));
    let whole = i32::from(distance(inner, background));
    if part >= whole || [pixel, inner, background].iter().any(|color| color[3] < 255) {
        return None;
    }
    let mixed = |channel: usize| {
        let (from, to) = (i32::from(background[channel]), i32::from(inner[channel]));
        (from + (to - from) * part / whole) as u8
    };
    let alpha = (255 * part / whole) as u8;
    (distance(std::array::from_fn(mixed), pixel) < 16).then_some([inner[0], inner[1], inner[2], alpha])
}
