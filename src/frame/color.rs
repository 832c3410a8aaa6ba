//! sRGB colours with alpha, and the inks that print them.

/// A colour in sRGB, with an alpha. In a PDF, a grey prints from the black plate alone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    pub(crate) red: u8,
    pub(crate) green: u8,
    pub(crate) blue: u8,
    /// 255 is opaque. The other channels are not premultiplied.
    pub(crate) alpha: u8,
    /// Cyan, magenta, yellow and black from 0 to 255, where they were chosen rather than converted.
    recipe: Option<[u8; 4]>,
    /// Whether a PDF gives the recipe even where its other colours are RGB.
    is_inks: bool,
}

impl Color {
    /// Black.
    pub const BLACK: Self = Self::hex(0x000000);
    /// White.
    pub const WHITE: Self = Self::hex(0xFFFFFF);

    /// The colour written `0xRRGGBB`.
    pub const fn hex(value: u32) -> Self {
        Self::rgb((value >> 16) as u8, (value >> 8) as u8, value as u8)
    }

    /// The colour with these levels, each from 0 to 255.
    pub const fn rgb(red: u8, green: u8, blue: u8) -> Self {
        Self { red, green, blue, alpha: 255, recipe: None, is_inks: false }
    }

    /// This colour, from 0 for clear to 255 for opaque.
    #[must_use]
    pub const fn with_alpha(self, alpha: u8) -> Self {
        Self { alpha, ..self }
    }

    /// A grey from 0 for black to 255 for white.
    pub const fn grey(level: u8) -> Self {
        Self::rgb(level, level, level)
    }

    /// This colour, to be printed with these percentages of cyan, magenta, yellow and black.
    pub(crate) fn with_recipe(self, percentages: [u8; 4]) -> Self {
        Self { recipe: Some(percentages.map(|share| (u32::from(share) * 255 / 100) as u8)), ..self }
    }

    /// Percentages of cyan, magenta, yellow and black. A PDF keeps them; a PNG shows their plain
    /// conversion to RGB, as no press profile is assumed.
    pub fn cmyk(cyan: u8, magenta: u8, yellow: u8, black: u8) -> Self {
        let percentages = [cyan, magenta, yellow, black].map(|share| share.min(100));
        let [cyan, magenta, yellow, black] = percentages.map(|share| 100 - u32::from(share));
        let level = |bare: u32| ((bare * black * 255 + 5_000) / 10_000) as u8;
        Self {
            is_inks: true,
            ..Self::rgb(level(cyan), level(magenta), level(yellow)).with_recipe(percentages)
        }
    }

    /// This colour, which a PDF gives as these inks.
    pub(super) fn as_inks(self, inks: [u8; 4]) -> Self {
        Self { recipe: Some(inks), is_inks: true, ..self }
    }

    pub(crate) fn is_inks(self) -> bool {
        self.is_inks
    }

    pub(crate) fn has_recipe(self) -> bool {
        self.recipe.is_some()
    }

    /// Cyan, magenta, yellow and black from 0 to 255. A colour with no recipe has black in place of
    /// all its grey, as no press profile is assumed.
    pub(crate) fn inks(self) -> [u8; 4] {
        self.recipe.unwrap_or_else(|| {
            let brightest = u32::from(self.red.max(self.green).max(self.blue));
            let ink =
                |level| ((brightest - u32::from(level)) * 255).checked_div(brightest).unwrap_or(0) as u8;
            [ink(self.red), ink(self.green), ink(self.blue), 255 - brightest as u8]
        })
    }

    /// Greys print from the black plate alone.
    pub(crate) fn is_grey(self) -> bool {
        self.red == self.green && self.green == self.blue
    }

    /// The grey that looks as light.
    pub(crate) fn to_grey(self) -> Self {
        let [red, green, blue] = self.channels().map(u32::from);
        Self::grey(((77 * red + 150 * green + 29 * blue + 128) >> 8) as u8).with_alpha(self.alpha)
    }

    pub(crate) fn channels(self) -> [u8; 3] {
        [self.red, self.green, self.blue]
    }

    /// This colour with `share` (0 to 1) of `other` mixed in.
    #[must_use]
    pub fn mix(self, other: Self, share: f32) -> Self {
        let mix = |a: u8, b: u8| (f32::from(a) + (f32::from(b) - f32::from(a)) * share).round() as u8;
        let recipe = (self.has_recipe() || other.has_recipe()).then(|| {
            let ours = self.inks();
            // A shade adds black over the same inks: thinning them too would turn it drab.
            let theirs = if other == Self::BLACK { [ours[0], ours[1], ours[2], 255] } else { other.inks() };
            std::array::from_fn(|plate| mix(ours[plate], theirs[plate]))
        });
        Self {
            red: mix(self.red, other.red),
            green: mix(self.green, other.green),
            blue: mix(self.blue, other.blue),
            alpha: mix(self.alpha, other.alpha),
            recipe,
            is_inks: self.is_inks || other.is_inks,
        }
    }

    /// The WCAG contrast ratio of two colours, from 1 to 21.
    pub fn contrast(self, other: Self) -> f32 {
        let (a, b) = (self.luminance() + 0.05, other.luminance() + 0.05);
        a.max(b) / a.min(b)
    }

    fn luminance(self) -> f32 {
        let [red, green, blue] = self.channels().map(|channel| {
            let value = f32::from(channel) / 255.0;
            if value <= 0.04045 { value / 12.92 } else { libm::powf((value + 0.055) / 1.055, 2.4) }
        });
        0.2126 * red + 0.7152 * green + 0.0722 * blue
    }
}

impl std::fmt::Display for Color {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.red, self.green, self.blue)
    }
}
