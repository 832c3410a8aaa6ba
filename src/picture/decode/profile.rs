//! Converting pixels to sRGB from the ICC profile that their file embeds.
//!
//! moxcms rounds differently at each SIMD level, so its usual transforms would give a job different
//! bytes on different machines. Here it supplies the curves and the matrix, which are applied in
//! integers, and profiles made of lookup tables take its one path that has no SIMD.

use std::sync::{Arc, LazyLock};

use moxcms::{ColorProfile, DataColorSpace, Layout, ToneReprCurve, Transform8BitExecutor, TransformOptions};

use crate::frame::has_sound_grid;

/// A matrix's 1.
const UNIT: i64 = 1 << 14;
const IDENTITY: Matrix = [[UNIT, 0, 0], [0, UNIT, 0], [0, 0, UNIT]];
/// Bounds the memory that moxcms takes for its steps.
const PIXELS_AT_ONCE: usize = 4_096;

/// The light of each level, from 0 to 65,535.
type Curve = [u16; 256];
type Matrix = [[i64; 3]; 3];

/// What the samples of an image are.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Samples {
    Grey,
    Rgb,
    Cmyk,
}

/// The way from an image's own colours to sRGB.
pub(super) struct Profile(Method);

enum Method {
    Matrix(Box<[Curve; 3]>, Matrix),
    /// The curves follow the tables.
    Tables(Arc<Transform8BitExecutor>, Samples, Box<[Curve; 3]>),
}

/// The profile is damaged, of a kind that is not read, or not for the image's samples.
#[derive(Debug)]
pub(super) struct Unusable;

impl Profile {
    /// `None` for sRGB, which needs no conversion.
    pub(super) fn read(bytes: &[u8], samples: Samples) -> Result<Option<Self>, Unusable> {
        let profile = ColorProfile::new_from_slice(bytes).map_err(|_| Unusable)?;
        let (curves, matrix) = match (profile.color_space, samples) {
            (DataColorSpace::Gray, Samples::Grey) if profile.pcs == DataColorSpace::Xyz => {
                ([curve(&profile, &profile.gray_trc)?; 3], IDENTITY)
            }
            (DataColorSpace::Rgb, Samples::Grey | Samples::Rgb) if profile.is_matrix_shaper() => {
                let [red, green, blue] =
                    [&profile.red_trc, &profile.green_trc, &profile.blue_trc].map(|own| curve(&profile, own));
                ([red?, green?, blue?], matrix(&profile)?)
            }
            (DataColorSpace::Rgb, Samples::Grey | Samples::Rgb) | (DataColorSpace::Cmyk, Samples::Cmyk) => {
                return Self::of_tables(profile, samples).map(Some);
            }
            _ => return Err(Unusable),
        };
        Ok((!is_srgb(&curves, &matrix)).then(|| Self(Method::Matrix(Box::new(curves), matrix))))
    }

    fn of_tables(mut profile: ColorProfile, samples: Samples) -> Result<Self, Unusable> {
        if !profile.lut_a_to_b_perceptual.as_ref().is_some_and(has_sound_grid) {
            return Err(Unusable);
        }
        // moxcms has SIMD only for the spaces that it knows. For any other, the layout gives the channels.
        profile.color_space = DataColorSpace::Color5;
        let layout = if samples == Samples::Cmyk { Layout::Rgba } else { Layout::Rgb };
        let srgb = ColorProfile::new_srgb();
        let transform = profile
            .create_transform_8bit(layout, &srgb, Layout::Rgb, TransformOptions::default())
            .map_err(|_| Unusable)?;
        let fullest = if samples == Samples::Cmyk { &[255; 4][..] } else { &[0; 3] };
        let mut darkest = [0; 3];
        transform.transform(fullest, &mut darkest).map_err(|_| Unusable)?;

        // The darkest that a press can print stands for black, or shadows would be washed out twice.
        let lights = curve(&srgb, &srgb.red_trc)?;
        let white = u32::from(u16::MAX);
        let black = u32::from(lights[usize::from(darkest[1])]);
        if black > white / 4 {
            return Err(Unusable);
        }
        let stretched =
            lights.map(|light| (u32::from(light).saturating_sub(black) * white / (white - black)) as u16);
        Ok(Self(Method::Tables(transform, samples, Box::new([stretched; 3]))))
    }

    /// Converts RGBA pixels, whose alpha stays as it is, or CMYK ones, which become opaque.
    pub(super) fn apply(&self, pixels: &mut [u8]) {
        for pixels in pixels.as_chunks_mut::<4>().0.chunks_mut(PIXELS_AT_ONCE) {
            match &self.0 {
                Method::Matrix(curves, matrix) => apply_matrix(curves, matrix, pixels),
                Method::Tables(transform, samples, curves) => {
                    apply_tables(transform.as_ref(), *samples, pixels);
                    apply_matrix(curves, &IDENTITY, pixels);
                }
            }
        }
    }
}

fn apply_matrix(curves: &[Curve; 3], matrix: &Matrix, pixels: &mut [[u8; 4]]) {
    let levels = &*SRGB_LEVELS;
    for pixel in pixels {
        let light = [0, 1, 2].map(|channel| i64::from(curves[channel][usize::from(pixel[channel])]));
        for (level, row) in pixel.iter_mut().zip(matrix) {
            let sum = row[0] * light[0] + row[1] * light[1] + row[2] * light[2];
            *level = levels[((sum + UNIT / 2) / UNIT).clamp(0, u16::MAX.into()) as usize];
        }
    }
}

fn apply_tables(transform: &Transform8BitExecutor, samples: Samples, pixels: &mut [[u8; 4]]) {
    let channels = if samples == Samples::Cmyk { 4 } else { 3 };
    let own: Vec<u8> = pixels.iter().flat_map(|pixel| &pixel[..channels]).copied().collect();
    let mut converted = vec![[0; 3]; pixels.len()];
    transform.transform(&own, converted.as_flattened_mut()).expect("the transform was tried on a pixel");
    for (pixel, [red, green, blue]) in pixels.iter_mut().zip(converted) {
        *pixel = [red, green, blue, if samples == Samples::Cmyk { 255 } else { pixel[3] }];
    }
}

/// The nearest sRGB level to each amount of light.
static SRGB_LEVELS: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let srgb = ColorProfile::new_srgb();
    let lights = curve(&srgb, &srgb.red_trc).expect("sRGB has a curve");
    let mut levels = Vec::new();
    for (level, pair) in (0..=255).zip(lights.windows(2)) {
        levels.resize(usize::from(pair[0].midpoint(pair[1])) + 1, level);
    }
    levels.resize(1 << 16, 255);
    levels
});

fn curve(profile: &ColorProfile, own: &Option<ToneReprCurve>) -> Result<Curve, Unusable> {
    let table = profile.build_8bit_lin_table(own).map_err(|_| Unusable)?;
    let lights = table.map(|light| (light * f32::from(u16::MAX)).round() as u16);
    // A curve that does not run from dark to light would blot the picture out.
    if lights[0] < u16::MAX / 4 && lights[255] > u16::MAX / 2 { Ok(lights) } else { Err(Unusable) }
}

/// Each row adds up to exactly 1, so that white takes no ink and greys stay on the black plate.
fn matrix(profile: &ColorProfile) -> Result<Matrix, Unusable> {
    let mut matrix = IDENTITY;
    for (index, row) in profile.transform_matrix(&ColorProfile::new_srgb()).v.into_iter().enumerate() {
        let sum: f64 = row.iter().sum();
        if !(0.5..2.0).contains(&sum) || row.iter().any(|share| share.abs() > 8.0) {
            return Err(Unusable);
        }
        matrix[index] = row.map(|share| (share / sum * UNIT as f64).round() as i64);
        matrix[index][index] += UNIT - matrix[index].iter().sum::<i64>();
    }
    Ok(matrix)
}

/// The many profiles that are called sRGB differ a little in their rounding.
fn is_srgb(curves: &[Curve; 3], matrix: &Matrix) -> bool {
    let keeps_level = |(level, &light): (u8, &u16)| SRGB_LEVELS[usize::from(light)].abs_diff(level) <= 2;
    let mut shares = matrix.as_flattened().iter().zip(IDENTITY.as_flattened());
    shares.all(|(share, plain)| (share - plain).abs() <= UNIT / 250)
        && curves.iter().all(|curve| (0..=255).zip(curve).all(keeps_level))
}
