//! Laying a group over what is under it, in any blend mode.

use tiny_skia::{BlendMode as Skia, PixmapMut, PixmapPaint, PixmapRef};

use crate::base::simd::Simd;
use crate::frame::BlendMode;
use crate::raster::kernels;
use crate::raster::pixel::Pixel;

/// Blends `source` into `target`, which is as long.
pub(super) fn blend_row(simd: Simd, mode: BlendMode, target: &mut [Pixel], source: &[Pixel]) {
    let blend_mode = match mode {
        BlendMode::Normal => return kernels::blend(simd, target, source),
        // tiny-skia divides here with an estimate that differs between CPUs.
        BlendMode::ColorDodge => return blend_channels(target, source, dodge),
        BlendMode::ColorBurn => return blend_channels(target, source, burn),
        BlendMode::Multiply => Skia::Multiply,
        BlendMode::Screen => Skia::Screen,
        BlendMode::Overlay => Skia::Overlay,
        BlendMode::Darken => Skia::Darken,
        BlendMode::Lighten => Skia::Lighten,
        BlendMode::HardLight => Skia::HardLight,
        BlendMode::SoftLight => Skia::SoftLight,
        BlendMode::Difference => Skia::Difference,
        BlendMode::Exclusion => Skia::Exclusion,
        // tiny-skia brings these back into range by the wrong amount where a channel falls below zero.
        BlendMode::Hue | BlendMode::Saturation | BlendMode::Color | BlendMode::Luminosity => {
            return blend_colors(mode, target, source);
        }
    };
    let width = target.len() as u32;
    let target = PixmapMut::from_bytes(bytemuck::cast_slice_mut(target), width, 1);
    if let Some((mut target, source)) =
        target.zip(PixmapRef::from_bytes(bytemuck::cast_slice(source), width, 1))
    {
        let paint = PixmapPaint { blend_mode, ..PixmapPaint::default() };
        target.draw_pixmap(0, 0, source, &paint, tiny_skia::Transform::identity(), None);
    }
}

/// One premultiplied channel.
#[derive(Clone, Copy)]
struct Channel {
    level: u32,
    alpha: u32,
}

/// `mix` gives a channel's blended level times both alphas, from the channel above and the one under.
fn blend_channels(target: &mut [Pixel], source: &[Pixel], mix: impl Fn(Channel, Channel) -> u32) {
    for (pixel, above) in target.iter_mut().zip(source) {
        let [above, under] = [*above, *pixel].map(|pixel| {
            let levels = pixel.to_ne_bytes().map(u32::from);
            levels.map(|level| Channel { level: level.min(levels[3]), alpha: levels[3] })
        });
        *pixel = Pixel::from_ne_bytes(std::array::from_fn(|index| {
            let above = above[index];
            let under = under[index];
            let both = if index == 3 { above.alpha * under.alpha } else { mix(above, under) };
            ((both + above.level * (255 - under.alpha) + under.level * (255 - above.alpha) + 127) / 255) as u8
        }));
    }
}

fn dodge(above: Channel, under: Channel) -> u32 {
    let whole = above.alpha * under.alpha;
    if under.level == 0 {
        return 0;
    }
    (under.level * above.alpha * above.alpha)
        .checked_div(above.alpha - above.level)
        .map_or(whole, |level| level.min(whole))
}

/// Burning is dodging in the negative.
fn burn(above: Channel, under: Channel) -> u32 {
    let negative = |channel: Channel| Channel { level: channel.alpha - channel.level, ..channel };
    above.alpha * under.alpha - dodge(negative(above), negative(under))
}

/// The modes that mix whole colours, by the formulas of PDF and CSS.
fn blend_colors(mode: BlendMode, target: &mut [Pixel], source: &[Pixel]) {
    let straight = |pixel: Pixel| {
        let [red, green, blue, alpha] = pixel.to_ne_bytes().map(f32::from);
        ([red, green, blue].map(|level| level.min(alpha) / alpha.max(1.0)), alpha / 255.0)
    };
    for (pixel, &over) in target.iter_mut().zip(source) {
        let (above, cover) = straight(over);
        let (under, ground) = straight(*pixel);
        let mixed = match mode {
            BlendMode::Hue => with_luminosity(with_saturation(above, under), under),
            BlendMode::Saturation => with_luminosity(with_saturation(under, above), under),
            BlendMode::Color => with_luminosity(above, under),
            _ => with_luminosity(under, above),
        };
        let alpha = cover + ground - cover * ground;
        *pixel = Pixel::from_ne_bytes(std::array::from_fn(|index| {
            let level = mixed.get(index).map_or(alpha, |mixed| {
                let alone = above[index] * cover * (1.0 - ground) + under[index] * ground * (1.0 - cover);
                (alone + mixed * cover * ground).min(alpha)
            });
            (level * 255.0 + 0.5) as u8
        }));
    }
}

/// The lowest and highest of a colour's channels.
fn range([red, green, blue]: [f32; 3]) -> (f32, f32) {
    (red.min(green).min(blue), red.max(green).max(blue))
}

fn with_saturation(color: [f32; 3], model: [f32; 3]) -> [f32; 3] {
    let (low, high) = range(color);
    let (model_low, model_high) = range(model);
    color.map(|level| if high > low { (level - low) * (model_high - model_low) / (high - low) } else { 0.0 })
}

fn with_luminosity(color: [f32; 3], model: [f32; 3]) -> [f32; 3] {
    let luminosity = |[red, green, blue]: [f32; 3]| 0.3 * red + 0.59 * green + 0.11 * blue;
    let wanted = luminosity(model).min(1.0);
    let moved = color.map(|level| level + wanted - luminosity(color));
    // A colour that has left the range fades towards its grey until it is back in.
    let kept = match range(moved) {
        (low, _) if low < 0.0 => wanted / (wanted - low),
        (_, high) if high > 1.0 => (1.0 - wanted) / (high - wanted),
        _ => 1.0,
    };
    moved.map(|level| wanted + (level - wanted) * kept)
}
