//! A picture read along either axis, so that columns and rows share one implementation.

use image::RgbaImage;

/// Red, green and blue multiplied by alpha, then alpha: hidden colours count for nothing.
pub(crate) type Tone = [u8; 4];

pub(crate) fn premultiplied([red, green, blue, alpha]: [u8; 4]) -> Tone {
    let scale = |channel: u8| ((u16::from(channel) * u16::from(alpha) + 127) / 255) as u8;
    [scale(red), scale(green), scale(blue), alpha]
}

/// The largest difference in any channel.
pub(crate) fn distance(a: Tone, b: Tone) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).fold(0, u8::max)
}

/// The value that `share` of the values lie below; the default if there are none.
pub(super) fn quantile<T: Copy + Default + PartialOrd>(values: impl IntoIterator<Item = T>, share: f64) -> T {
    let mut values: Vec<T> = values.into_iter().collect();
    if values.is_empty() {
        return T::default();
    }
    let index = ((values.len() as f64 * share) as usize).min(values.len() - 1);
    *values.select_nth_unstable_by(index, |a, b| a.partial_cmp(b).unwrap_or(std::cmp::Ordering::Equal)).1
}

pub(crate) fn median<T: Copy + Default + PartialOrd>(values: impl IntoIterator<Item = T>) -> T {
    quantile(values, 0.5)
}

/// Up to `most` pixel positions, evenly spread from `from` to `to`.
pub(super) fn spread(from: f64, to: f64, most: usize) -> impl Iterator<Item = i64> + Clone {
    let count = ((to - from) as usize).clamp(1, most.max(1));
    (0..count).map(move |index| (from + (to - from) * (index as f64 + 0.5) / count as f64).floor() as i64)
}

/// Points all round the outermost pixels of a picture.
pub(super) fn rim(image: &RgbaImage, most: usize) -> Vec<[i64; 2]> {
    let (width, height) = (i64::from(image.width()), i64::from(image.height()));
    let level = spread(0.0, width as f64, most).flat_map(|x| [[x, 0], [x, height - 1]]);
    let upright = spread(0.0, height as f64, most).flat_map(|y| [[0, y], [width - 1, y]]);
    level.chain(upright).collect()
}

/// The colours of a picture's four corners.
pub(super) fn corners(image: &RgbaImage) -> [Tone; 4] {
    let (right, bottom) = (image.width() - 1, image.height() - 1);
    [(0, 0), (right, 0), (0, bottom), (right, bottom)].map(|(x, y)| premultiplied(image.get_pixel(x, y).0))
}

/// What would lie around a sheet that is cropped to its cards, if the rim tells: transparency, or
/// a colour that shows at all the corners and in little else.
pub(crate) fn surround(image: &RgbaImage) -> Option<Tone> {
    let tone = |&[x, y]: &[i64; 2]| premultiplied(image.get_pixel(x as u32, y as u32).0);
    let (rim, corners): (Vec<Tone>, _) = (rim(image, usize::MAX).iter().map(tone).collect(), corners(image));
    let alike = |tones: &[Tone]| tones.iter().filter(|&&tone| distance(tone, corners[0]) < 8).count();
    // A plain back at each end of a strip has the corners too, but reaches as far in as a card.
    let half = i64::from(image.width().min(image.height()) / 2);
    let is_back = (0..=half).all(|at| alike(&[[at, 0], [0, at], [at, at]].each_ref().map(tone)) == 3);
    let notched = alike(&corners) == 4 && alike(&rim) * 2 < rim.len() && !is_back;
    if rim.contains(&[0; 4]) { Some([0; 4]) } else { notched.then_some(corners[0]) }
}

/// A picture on a background that goes on for ever.
#[derive(Clone, Copy)]
pub(super) struct View<'a> {
    pub(super) image: &'a RgbaImage,
    pub(super) background: Tone,
    /// How far from `background` a pixel of the background may be.
    pub(super) noise: u8,
}

impl<'a> View<'a> {
    /// Takes the background from `points`, most of which lie on it.
    pub(super) fn new(image: &'a RgbaImage, points: &[[i64; 2]]) -> Self {
        let bare = Self { image, background: [0; 4], noise: 0 };
        let inside = |at: i64, axis| at.clamp(0, i64::from(bare.length(axis)) - 1);
        let tones: Vec<Tone> = points.iter().map(|&[x, y]| bare.at(0, inside(x, 0), inside(y, 1))).collect();
        let background = [0, 1, 2, 3].map(|channel| median(tones.iter().map(|tone| tone[channel])));
        let noise = median(tones.iter().map(|&tone| distance(tone, background)));
        Self { image, background, noise: noise.saturating_mul(3).min(64) }
    }

    pub(super) fn length(&self, axis: usize) -> u32 {
        [self.image.width(), self.image.height()][axis]
    }

    /// The pixel at `along` on `axis` (0 is x) and at `across` on the other.
    pub(super) fn at(&self, axis: usize, along: i64, across: i64) -> Tone {
        let (x, y) = if axis == 0 { (along, across) } else { (across, along) };
        let pixel = || self.image.get_pixel_checked(x.try_into().ok()?, y.try_into().ok()?);
        pixel().map_or(self.background, |pixel| premultiplied(pixel.0))
    }

    pub(super) fn is_ink(&self, axis: usize, along: i64, across: i64) -> bool {
        distance(self.at(axis, along, across), self.background) > 24 + self.noise
    }

    /// The share of a box, given as its x and y ranges, that is not background.
    pub(super) fn ink_share(&self, [x, y]: [(f64, f64); 2]) -> f64 {
        let points = spread(y.0, y.1, 64).flat_map(|y| spread(x.0, x.1, 64).map(move |x| (x, y)));
        let (ink, all) =
            points.fold((0, 0), |(ink, all), (x, y)| (ink + u32::from(self.is_ink(0, x, y)), all + 1));
        f64::from(ink) / f64::from(all)
    }

    /// How far the line at `along` is from the background, where it meets `lanes`.
    pub(super) fn depth(&self, axis: usize, along: i64, lanes: &[i64]) -> f64 {
        median(lanes.iter().map(|&lane| distance(self.at(axis, along, lane), self.background))).into()
    }

    /// Whether the `outer` line's colour lies between the background's and the `inner` line's.
    pub(super) fn is_blend(&self, axis: usize, [outer, inner]: [i64; 2], lanes: &[i64]) -> bool {
        let astray = |&lane: &i64| {
            let outer = self.at(axis, outer, lane);
            let inner = self.at(axis, inner, lane);
            let between = std::array::from_fn(|channel| {
                let (a, b) = (self.background[channel], inner[channel]);
                outer[channel].clamp(a.min(b), a.max(b))
            });
            distance(outer, between)
        };
        median(lanes.iter().map(astray)) < 24
    }

    /// How much the picture changes on entering the line at `along`, where it meets `lanes`.
    pub(super) fn step(&self, axis: usize, along: i64, lanes: &[i64]) -> f64 {
        let step = |&lane: &i64| distance(self.at(axis, along - 1, lane), self.at(axis, along, lane));
        median(lanes.iter().map(step)).into()
    }
}
