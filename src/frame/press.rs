//! How a PDF gives its colours: as they are, as plain inks, or for a press with an ICC profile.

use std::fmt;
use std::sync::Arc;

use moxcms::{
    ColorProfile, DataColorSpace, Layout, LutWarehouse, ParsingOptions, ProfileClass, ProfileText,
    Transform8BitExecutor, TransformOptions,
};

use super::color::Color;
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::on_demand::seldom_used;

/// Bounds the memory that moxcms takes for its steps.
const PIXELS_AT_ONCE: usize = 4_096;

#[derive(Debug, Clone, Default)]
pub(crate) struct Inks {
    /// Whether colours are given as inks rather than RGB.
    pub(crate) cmyk: bool,
    /// Makes the file PDF/X-4.
    pub(crate) press: Option<Arc<Press>>,
}

/// What a PDF/X file says of the press that it is for.
pub(crate) struct Press {
    /// The whole ICC file.
    pub(crate) profile: Vec<u8>,
    /// 4, or 1 for a press with only black.
    pub(crate) plates: u8,
    /// What the profile calls itself.
    pub(crate) name: String,
    /// The day that the file is said to be made.
    pub(crate) date: toml::value::Date,
    separation: Option<Arc<Transform8BitExecutor>>,
}

impl Inks {
    /// The colour that a PDF is to name in place of `color`.
    #[inline]
    pub(crate) fn resolve(&self, color: Color) -> Color {
        match &self.press {
            _ if color.is_inks() => color,
            Some(_) if is_meant_as_black(color) => Color::BLACK,
            Some(_) if color.is_grey() => Color::grey(color.red),
            Some(_) if self.cmyk => color.as_inks(self.separate(&[color.channels()])[0]),
            None if self.cmyk && (color.has_recipe() || !color.is_grey()) => color.as_inks(color.inks()),
            _ => color,
        }
    }

    /// Cyan, magenta, yellow and black for each pixel.
    pub(crate) fn separate(&self, pixels: &[[u8; 3]]) -> Vec<[u8; 4]> {
        let Some(transform) = self.press.as_ref().and_then(|press| press.separation.as_ref()) else {
            return pixels.iter().map(|&[red, green, blue]| Color::rgb(red, green, blue).inks()).collect();
        };
        let mut inks = vec![[0; 4]; pixels.len()];
        for (pixels, inks) in pixels.chunks(PIXELS_AT_ONCE).zip(inks.chunks_mut(PIXELS_AT_ONCE)) {
            transform
                .transform(pixels.as_flattened(), inks.as_flattened_mut())
                .expect("it was tried on a pixel");
        }
        // A table's rounding would leave stray dots on bare paper.
        for (inks, pixel) in inks.iter_mut().zip(pixels) {
            if *pixel == [255; 3] {
                *inks = [0; 4];
            }
        }
        inks
    }
}

/// Design programs write black as #231f20, #1d1d1b and the like. As four inks or a screen, text in it would blur.
fn is_meant_as_black(color: Color) -> bool {
    let mut levels = color.channels();
    levels.sort_unstable();
    levels[2] <= 40 && levels[2] - levels[0] <= 8
}

impl Press {
    /// A press that the ICC `profile` describes. It `separates` if colours are to be converted to its inks.
    pub(crate) fn new(profile: Vec<u8>, date: toml::value::Date, separates: bool) -> Result<Self> {
        seldom_used();
        let refusal = |what: &str| {
            Error::new(what)
                .in_content()
                .with_hint("ask the print shop for the ICC profile of its press and paper")
        };
        let stated_size = profile.first_chunk().map(|size| u32::from_be_bytes(*size) as usize);
        // The file's own limit has been applied in reading it.
        let options = ParsingOptions { max_profile_size: usize::MAX, ..ParsingOptions::default() };
        let read = ColorProfile::new_from_slice_with_options(&profile, options).ok();
        let read = read.filter(|_| stated_size <= Some(profile.len()));
        let read = read.ok_or_else(|| refusal("it is not an ICC profile, or it is damaged"))?;
        let plates = match (read.profile_class, read.color_space) {
            (ProfileClass::OutputDevice, DataColorSpace::Cmyk) => 4,
            (ProfileClass::OutputDevice, DataColorSpace::Gray) => 1,
            (ProfileClass::OutputDevice, _) => {
                return Err(refusal("its printer takes neither CMYK nor grey"));
            }
            _ => return Err(refusal("it describes a screen, a camera or a colour space, not a press")),
        };
        if separates && plates == 1 {
            return Err(
                Error::new("its press has only black ink").with_hint(message!("leave out {cmyk}", cmyk))
            );
        }
        let name = match &read.description {
            Some(ProfileText::PlainString(text)) => text.clone(),
            Some(ProfileText::Localizable(texts)) => {
                texts.first().map(|text| text.value.clone()).unwrap_or_default()
            }
            Some(ProfileText::Description(text)) => text.ascii_string.clone(),
            None => String::new(),
        };
        let separation = separates
            .then(|| separation(read).ok_or_else(|| refusal("it has no usable table from colours to inks")))
            .transpose()?;
        Ok(Self { profile, plates, name, date, separation })
    }
}

/// From sRGB to inks, by the perceptual table. As for pictures' profiles, the space is renamed so that moxcms takes
/// its one path with no SIMD, which rounds alike at every SIMD level.
fn separation(mut press: ColorProfile) -> Option<Arc<Transform8BitExecutor>> {
    if !press.lut_b_to_a_perceptual.as_ref().is_some_and(has_sound_grid) {
        return None;
    }
    press.color_space = DataColorSpace::Color5;
    let transform = ColorProfile::new_srgb()
        .create_transform_8bit(Layout::Rgb, &press, Layout::Rgba, TransformOptions::default())
        .ok()?;
    transform.transform(&[0; 3], &mut [0; 4]).ok().map(|()| transform)
}

/// moxcms reads past the end of a table that has sides of unequal length, or of under two points.
pub(crate) fn has_sound_grid(table: &LutWarehouse) -> bool {
    match table {
        LutWarehouse::Lut(table) => table.num_clut_grid_points >= 2,
        LutWarehouse::Multidimensional(table) => {
            let mut sides = table.grid_points.iter().take(table.num_input_channels.into());
            sides.all(|&points| points >= 2 && points == table.grid_points[0])
        }
    }
}

impl fmt::Debug for Press {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Press").field(&self.name).field(&self.date).finish()
    }
}
