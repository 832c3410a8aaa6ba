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
        BlendMode::Hue => Skia::Hue,
        BlendMode::Saturation => Skia::Saturation,
        BlendMode::Color => Skia::Color,
        BlendMode::Luminosity => Skia::Luminosity,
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
            let (above, under) = (above[index], under[index]);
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
