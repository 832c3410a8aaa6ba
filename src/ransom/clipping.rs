//! Giving each piece of text a random look, and drawing it as a clipping.

use std::ops::RangeInclusive;

use super::chance::{Chance, Recent};
use super::fonts::{self, STROKES, Traits};
use super::pieces::{Piece, pieces};
use super::scrap::{INKS, STOCKS, Scrap};
use crate::base::error::Result;
use crate::base::random::Key;
use crate::draw::{self, Color, Font, Frame, Path, Point, Rect, Text, TextBlock, Transform, Typesetter};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    /// Coloured letters straight on the page.
    Plain,
    /// Each letter on a tilted scrap of paper.
    Cutout,
}

/// The bounds within which letters vary.
#[derive(Debug, Clone)]
pub(crate) struct Look {
    pub(crate) style: Style,
    /// In points.
    pub(crate) sizes: RangeInclusive<f32>,
    /// Whether one letter in three is underlined.
    pub(crate) underline: bool,
    /// Whether one letter in three is struck out.
    pub(crate) strikeout: bool,
}

impl Look {
    pub(super) fn usual_size(&self) -> f32 {
        self.sizes.start().midpoint(*self.sizes.end())
    }
}

/// A piece as drawn, from x = 0 to `width` with its baseline at y = 0.
pub(super) struct Clipping<'t> {
    pub(super) piece: Piece<'t>,
    /// The piece as unseen text, upright and in the usual size.
    pub(super) text: TextBlock,
    pub(super) frame: Frame,
    pub(super) width: f32,
    /// How far it reaches above and below the baseline.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(super) ascent: f32,
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    pub(super) descent: f32,
}

impl Clipping<'_> {
    #[cfg(feature = "cli")]
    pub(super) fn shrink_to(&mut self, width: f32, height: f32) {
        let scale = (width / self.width).min(height / (self.ascent + self.descent));
        if scale < 1.0 {
            self.frame = std::mem::take(&mut self.frame).transformed(Transform::scale(scale));
            self.width = (self.width * scale).min(width);
            (self.ascent, self.descent) = (self.ascent * scale, self.descent * scale);
        }
    }
}

/// Cuts out one piece after another, keeping neighbours unlike each other.
pub(super) struct Cutter<'a> {
    typesetter: &'a Typesetter,
    user_fonts: Vec<Font>,
    look: Look,
    /// What the clippings lie on.
    ground: Color,
    /// Underlines and strikeouts have keys of their own, so that asking for them changes nothing else.
    keys: [Key; 3],
    count: u64,
    fonts: Recent,
    colors: Recent,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(typesetter: &'a Typesetter, look: Look, ground: Color, seed: u64) -> Self {
        let keys =
            ["ransom look", "ransom underline", "ransom strikeout"].map(|purpose| Key::new(seed, purpose));
        Self {
            typesetter,
            user_fonts: typesetter.fonts().collect(),
            look,
            ground,
            keys,
            count: 0,
            fonts: Recent::default(),
            colors: Recent::default(),
        }
    }

    /// Cuts out one line of text, in reading order.
    pub(super) fn cut_line<'t>(&mut self, text: &'t str) -> Result<Vec<Clipping<'t>>> {
        let pieces = pieces(text);
        let last = self.count + pieces.iter().filter(|piece| !piece.is_blank).count() as u64;
        let cut = pieces
            .into_iter()
            .map(|piece| if piece.is_blank { self.space(piece) } else { self.cut(piece, last) });
        // Setting the whole line fails too, in words that quote more than the one letter.
        cut.collect::<Result<_>>().map_err(|error| {
            let line = Text::new().span(text, &draw::TextStyle::new(1.0));
            self.typesetter.set(&line).err().unwrap_or(error)
        })
    }

    /// A space has its own width in the card font, opened up because the letters stand apart too.
    fn space<'t>(&self, piece: Piece<'t>) -> Result<Clipping<'t>> {
        let style = draw::TextStyle::new(self.look.usual_size()).family("Roboto").bold();
        let text =
            self.typesetter.set(&Text::new().span(piece.text, &style).right_to_left(false))?.invisible();
        let opening = if self.look.style == Style::Cutout { 2.4 } else { 1.7 };
        let width = text.size().width * opening;
        Ok(Clipping { piece, text, frame: Frame::new(), width, ascent: 0.0, descent: 0.0 })
    }

    fn set(&self, piece: &Piece, style: &draw::TextStyle) -> Result<TextBlock> {
        self.typesetter.set(&Text::new().span(piece.text, style).right_to_left(piece.level.is_rtl()))
    }

    /// Cuts the next piece of a line that ends before piece number `last`.
    fn cut<'t>(&mut self, piece: Piece<'t>, last: u64) -> Result<Clipping<'t>> {
        let chance = &mut Chance(self.keys[0].stream(self.count));
        let size = chance.between(self.look.sizes.clone());
        let mut style = draw::TextStyle::new(self.look.usual_size()).tabular();
        let mut traits = fonts::UNKNOWN;
        if let Some((font, own)) = self.pick_font(piece.text, chance) {
            style = style.font(&font);
            traits = own;
        }
        if !chance.one_in(3) && !traits.heavy {
            style = style.bold();
        }
        let text = self.set(&piece, &style)?.invisible();
        let (paper, ink) = self.pick_colors(chance);
        if chance.one_in(4) && !traits.leans && !piece.text.starts_with(STROKES) {
            style = style.italic();
        }

        let mut frame = on_baseline(self.set(&piece, &style.size(size).paint(ink))?.outlines());
        let letter = frame.bounds().unwrap_or_default();
        for (wanted, key, y) in [(self.look.underline, 1, 0.09), (self.look.strikeout, 2, -0.31)] {
            let first = self.count / 3 * 3;
            if wanted && self.count == first + self.keys[key].stream(first).below((last - first).min(3)) {
                let rule =
                    Rect::new(letter.x - 0.04 * size, y * size, letter.width + 0.08 * size, 0.06 * size);
                frame.fill(Path::rect(rule), ink);
            }
        }
        self.count += 1;

        let (frame, bearing) = match paper {
            Some(paper) => (self.on_scrap(frame, size, paper, ink, chance), 0.004 * size),
            None => (frame, 0.04 * size),
        };
        let bounds = frame.bounds().unwrap_or_default();
        Ok(Clipping {
            piece,
            text,
            frame: frame.transformed(Transform::translate(bearing - bounds.x, 0.0)),
            width: bounds.width + 2.0 * bearing,
            ascent: (-bounds.y).max(0.0),
            descent: bounds.bottom().max(0.0),
        })
    }

    /// One of the user's or the embedded fonts that has all of `text`.
    fn pick_font(&mut self, text: &str, chance: &mut Chance) -> Option<(Font, Traits)> {
        let font = |index: usize| match index.checked_sub(fonts::COUNT) {
            None => fonts::bundled(index),
            Some(index) => Some((self.user_fonts.get(index)?.clone(), fonts::UNKNOWN)),
        };
        let suits = |index| {
            font(index).is_some_and(|(font, traits)| text.starts_with(traits.reads_well) && font.covers(text))
        };
        font(self.fonts.pick(fonts::COUNT + self.user_fonts.len(), chance, suits)?)
    }

    /// The paper, if the style has one, and the ink.
    fn pick_colors(&mut self, chance: &mut Chance) -> (Option<Color>, Color) {
        if self.look.style == Style::Plain {
            return (None, INKS[self.colors.pick(INKS.len(), chance, |_| true).unwrap_or(0)]);
        }
        let ground = self.ground;
        let stands_out = |index: usize| ground == Color::WHITE || STOCKS[index].paper.contrast(ground) >= 1.8;
        let stock = &STOCKS[self.colors.pick(STOCKS.len(), chance, stands_out).unwrap_or(0)];
        (Some(stock.paper), stock.inks[usize::from(chance.one_in(3))])
    }

    /// Puts `letters` on a scrap, and tilts both about the middle of the baseline.
    fn on_scrap(&self, letters: Frame, size: f32, paper: Color, ink: Color, chance: &mut Chance) -> Frame {
        let inked = letters.bounds().unwrap_or_default();
        // A comma or an i still needs a scrap that fingers could hold.
        let least = Rect::new(inked.center().x - 0.13 * size, -0.5 * size, 0.26 * size, 0.5 * size);
        let held = inked.union(least).inset(-0.06 * size);
        let above = chance.between(0.02..=0.12) * size;
        let below = chance.between(0.02..=0.1) * size;
        let held = Rect::new(held.x, held.y - above, held.width, held.height + above + below);

        let mut frame = Frame::new();
        Scrap::around(held, size, chance).draw(&mut frame, paper, ink, self.ground, chance);
        frame.append(letters, Transform::IDENTITY);
        // The ends of a long word rise no further than those of a letter.
        let tilt = chance.between(1.5..=7.0) * (1.3 * size / held.width).min(1.0);
        let tilt = Transform::rotate(if chance.one_in(2) { tilt } else { -tilt });
        frame.transformed(Transform::translate(-inked.center().x, 0.0).then(tilt))
    }
}

/// `text` with its baseline starting at the origin.
pub(super) fn on_baseline(text: TextBlock) -> Frame {
    let top = Point::new(0.0, -text.baseline());
    let mut frame = Frame::new();
    frame.text(text, top);
    frame
}
