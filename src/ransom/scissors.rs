//! Giving each piece of text a random look, and drawing it as a clipping.

use std::ops::RangeInclusive;

use unicode_bidi::Level;

use super::chance::{Chance, Recent};
use super::fonts::{self, STROKES, Traits};
use super::paper::{INKS, STOCKS, Scrap};
use super::pieces::{Piece, pieces};
use crate::base::error::Result;
use crate::base::random::Key;
use crate::frame::{Color, Content, Frame, Path, Point, Rect, Transform};
use crate::text::{Align, Line, Typeface, Typesetter, Weight};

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
    /// The piece as it was shaped.
    pub(super) line: Line,
    pub(super) frame: Frame,
    pub(super) width: f32,
    /// How far it reaches above and below the baseline.
    pub(super) ascent: f32,
    pub(super) descent: f32,
}

impl Clipping<'_> {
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
pub(super) struct Scissors<'a> {
    typesetter: &'a Typesetter,
    pub(super) look: Look,
    /// What the clippings lie on.
    ground: Color,
    /// Underlines and strikeouts have keys of their own, so that asking for them changes nothing else.
    keys: [Key; 3],
    count: u64,
    fonts: Recent,
    colors: Recent,
}

impl<'a> Scissors<'a> {
    pub(super) fn new(typesetter: &'a Typesetter, look: Look, ground: Color, seed: u64) -> Self {
        let keys =
            ["ransom look", "ransom underline", "ransom strikeout"].map(|purpose| Key::new(seed, purpose));
        Self { typesetter, look, ground, keys, count: 0, fonts: Recent::default(), colors: Recent::default() }
    }

    /// Cuts out one line of text, in reading order.
    pub(super) fn cut_line<'t>(&mut self, text: &'t str) -> Result<Vec<Clipping<'t>>> {
        let pieces = pieces(text);
        let last = self.count + pieces.iter().filter(|piece| !piece.is_blank).count() as u64;
        let cut = pieces
            .into_iter()
            .map(|piece| if piece.is_blank { self.space(piece) } else { self.cut(piece, last) });
        // Setting the whole line fails too, in words that quote more than the one letter.
        cut.collect::<Result<_>>()
            .map_err(|error| self.typesetter.line(text, Weight::Regular).err().unwrap_or(error))
    }

    /// A space has its own width in the card font, opened up because the letters stand apart too.
    fn space<'t>(&self, piece: Piece<'t>) -> Result<Clipping<'t>> {
        let face = Weight::Bold.card_face();
        let line = self.typesetter.piece(piece.text, Some(face), Weight::Bold, Level::ltr())?;
        let opening = if self.look.style == Style::Cutout { 2.4 } else { 1.7 };
        let width = line.width(self.look.usual_size()) * opening;
        Ok(Clipping { piece, line, frame: Frame::new(), width, ascent: 0.0, descent: 0.0 })
    }

    /// Cuts the next piece of a line that ends before piece number `last`.
    fn cut<'t>(&mut self, piece: Piece<'t>, last: u64) -> Result<Clipping<'t>> {
        let chance = &mut Chance(self.keys[0].stream(self.count));
        let size = chance.between(self.look.sizes.clone());
        let (face, traits) = self.pick_font(piece.text, chance).unzip();
        let weight = if chance.one_in(3) { Weight::Regular } else { Weight::Bold };
        let line = self.typesetter.piece(piece.text, face, weight, piece.level)?;
        let (paper, ink) = self.pick_colors(chance);

        let mut frame = letters(&line, size, ink, weight, traits, chance);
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
            line,
            frame: frame.transformed(Transform::translate(bearing - bounds.x, 0.0)),
            width: bounds.width + 2.0 * bearing,
            ascent: (-bounds.y).max(0.0),
            descent: bounds.bottom().max(0.0),
        })
    }

    /// One of the user's or the embedded fonts that has all of `text`.
    fn pick_font(&mut self, text: &str, chance: &mut Chance) -> Option<(&'a Typeface, Traits)> {
        let typesetter = self.typesetter;
        let font = |index: usize| match index.checked_sub(fonts::COUNT) {
            None => Some(fonts::embedded(index)),
            Some(index) => typesetter.user_faces().nth(index).map(|face| (face, Traits::of(face.font()))),
        };
        let suits = |index| {
            font(index).is_some_and(|(face, traits)| text.starts_with(traits.reads_well) && face.inks(text))
        };
        font(self.fonts.pick(fonts::COUNT + typesetter.user_faces().count(), chance, suits)?)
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
        let (above, below) = (chance.between(0.02..=0.12) * size, chance.between(0.02..=0.1) * size);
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

/// Draws `line`, thickened if it should be bold and its font is not, and now and then slanted.
fn letters(
    line: &Line,
    size: f32,
    ink: Color,
    weight: Weight,
    traits: Option<Traits>,
    chance: &mut Chance,
) -> Frame {
    let mut frame = Frame::new();
    line.shapes().draw(&mut frame, Point::ZERO, Align::Left, size, ink);
    let slanted = chance.one_in(4);
    for item in &mut frame.items {
        let Content::Text(run) = &mut item.content else { continue };
        let traits = traits.unwrap_or_else(|| Traits::of(&run.font));
        // A variable font has been set at its own bold, whatever its default is like.
        if weight == Weight::Bold && !traits.heavy && run.font.variation().is_none_or(|weight| weight < 600) {
            run.embolden = 0.02 * size;
        }
        if slanted && !traits.leans && !run.text.starts_with(STROKES) {
            item.transform = item.transform.then(Transform([1.0, 0.0, -0.2, 1.0, 0.0, 0.0]));
        }
    }
    frame
}
