//! Text in styled spans, and the block that it is set as.

use super::check;
use super::image::Image;
use super::paint::Paint;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::grouped;
use crate::frame::{self as model, Color, Rect, Size, Transform};
use crate::text::{Align, Family, Figures, Font, ShapedSpans, Span, Typesetter, Wrapped};

/// The most bytes in one text, counting each span as one more: a few hundred pages of prose.
const MOST_BYTES: usize = 1_000_000;
/// Text that does not fit at this share of its size is an error.
const LEAST_SCALE: f32 = 0.25;

/// How a span of text looks. By default it is black, upright and regular, in Roboto.
#[derive(Debug, Clone)]
#[must_use]
pub struct Style {
    size: f32,
    family: Family,
    weight: u16,
    italic: bool,
    paint: Paint,
    figures: Figures,
}

impl Style {
    /// Text whose em is `size` points.
    pub fn new(size: f32) -> Self {
        Self {
            size,
            family: Family::Default,
            weight: 400,
            italic: false,
            paint: Color::BLACK.into(),
            figures: Figures::Natural,
        }
    }

    /// Sets the size in points.
    pub fn size(self, size: f32) -> Self {
        Self { size, ..self }
    }

    /// Asks the [`Typesetter`] for a family by its name, in any letter case.
    pub fn family(self, name: impl Into<String>) -> Self {
        Self { family: Family::Named(name.into()), ..self }
    }

    /// Uses this very font, in place of a family.
    pub fn font(self, font: &Font) -> Self {
        Self { family: Family::Exact(font.clone()), ..self }
    }

    /// Sets the weight, from 100 to 900. From 600 up, a font that is lighter than that is thickened.
    pub fn weight(self, weight: u16) -> Self {
        Self { weight: weight.clamp(100, 900), ..self }
    }

    /// Sets the weight to 700.
    pub fn bold(self) -> Self {
        self.weight(700)
    }

    /// Asks for an italic. Letters that have none are slanted.
    pub fn italic(self) -> Self {
        Self { italic: true, ..self }
    }

    /// Sets the colour, or a gradient in the coordinates of the [`TextBlock`].
    pub fn paint(self, paint: impl Into<Paint>) -> Self {
        Self { paint: paint.into(), ..self }
    }

    /// Gives all digits one width, so that columns of numbers line up.
    pub fn tabular(self) -> Self {
        Self { figures: Figures::Tabular, ..self }
    }
}

/// Spans of text and pictures, and how their lines are laid out. A line end starts a new line.
#[derive(Debug, Clone)]
#[must_use]
pub struct Text {
    spans: Vec<(String, Option<Image>, Style)>,
    width: Option<f32>,
    height: Option<f32>,
    align: Option<Align>,
    leading: f32,
    right_to_left: Option<bool>,
}

impl Text {
    /// A text with no spans.
    pub fn new() -> Self {
        Self { spans: Vec::new(), width: None, height: None, align: None, leading: 1.2, right_to_left: None }
    }

    /// Adds some text.
    pub fn span(mut self, text: impl Into<String>, style: &Style) -> Self {
        self.spans.push((text.into(), None, style.clone()));
        self
    }

    /// Adds a picture among the words, as tall as the size of `style` and centred on its capitals.
    pub fn image(mut self, image: &Image, style: &Style) -> Self {
        self.spans.push((String::new(), Some(image.clone()), style.clone()));
        self
    }

    /// Wraps lines at `width`, and aligns them within it. A longer word breaks between its letters.
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(width), height: None, ..self }
    }

    /// As [`Self::width`], but shrinks the text until it fits `area` with no word broken. It is an
    /// error if that takes less than a quarter of its size.
    pub fn fit(self, area: Size) -> Self {
        Self { width: Some(area.width), height: Some(area.height), ..self }
    }

    /// Aligns the lines. By default, each starts on the side that its language starts on.
    pub fn align(self, align: Align) -> Self {
        Self { align: Some(align), ..self }
    }

    /// Sets the height of a line, as a multiple of the size of its text. The default is 1.2.
    pub fn leading(self, leading: f32) -> Self {
        Self { leading, ..self }
    }

    /// Sets which way the lines run. By default, the first letter of each paragraph decides.
    pub fn right_to_left(self, right_to_left: bool) -> Self {
        Self { right_to_left: Some(right_to_left), ..self }
    }

    fn checked_spans(&self) -> Result<Vec<Span>> {
        if self.spans.iter().map(|(text, ..)| text.len() + 1).sum::<usize>() > MOST_BYTES {
            return Err(Error::new(format!(
                "a text is over the limit of {} bytes",
                grouped(MOST_BYTES as u64)
            ))
            .of_kind(ErrorKind::TooLarge)
            .with_hint("set it in several parts"));
        }
        check::positive("the leading of a text", self.leading)?;
        check::positive("the width of a text", self.width.unwrap_or(1.0))?;
        check::positive("the height of a text", self.height.unwrap_or(1.0))?;
        let span = |(text, image, style): &(String, Option<Image>, Style)| {
            let Style { size, family, weight, italic, paint, figures } = style.clone();
            check::positive("the size of a text", size)?;
            let picture = image.as_ref().map(|image| image.handle.clone());
            Ok(Span { text: text.clone(), picture, family, weight, italic, size, paint: paint.0?, figures })
        };
        self.spans.iter().map(span).collect()
    }

    /// The lines, and the largest scale at which they fit.
    fn wrap(&self, spans: &ShapedSpans) -> Result<(Wrapped, f32)> {
        let at = |scale: f32| spans.wrap(self.width.map(|width| width / scale), self.leading);
        let Some((width, height)) = self.width.zip(self.height) else { return Ok((at(1.0), 1.0)) };
        let fitting = |scale: f32| {
            let wrapped = at(scale);
            let overflow = (wrapped.size.width * scale - width).max(wrapped.size.height * scale - height);
            (!wrapped.breaks_a_word && overflow < 0.01).then_some((wrapped, scale))
        };
        if let Some(whole) = fitting(1.0) {
            return Ok(whole);
        }
        let mut best = fitting(LEAST_SCALE).ok_or_else(|| self.too_long(width, height))?;
        let mut too_large = 1.0;
        for _ in 0..8 {
            let scale = best.1.midpoint(too_large);
            match fitting(scale) {
                Some(larger) => best = larger,
                None => too_large = scale,
            }
        }
        Ok(best)
    }

    fn too_long(&self, width: f32, height: f32) -> Error {
        let words: String = self.spans.iter().map(|(text, ..)| text.as_str()).collect();
        let words = crate::base::wording::quoted(&words);
        Error::new(format!("{words} does not fit {width} x {height} points, even at a quarter of its size"))
            .of_kind(ErrorKind::DoesNotFit)
            .with_hint("shorten it, or give it more room")
    }
}

impl Default for Text {
    fn default() -> Self {
        Self::new()
    }
}

impl Typesetter {
    /// Shapes and wraps `text`. It is an error if a family is unknown, or no font has a character.
    pub fn set(&self, text: &Text) -> Result<TextBlock> {
        let spans = self.spans(&text.checked_spans()?, text.right_to_left)?;
        let (wrapped, scale) = text.wrap(&spans)?;
        let width = text.width.map_or(wrapped.size.width, |width| width / scale);
        check::numbers("the size of a block of text", [width, wrapped.size.height])?;
        Ok(TextBlock {
            frame: spans.draw(&wrapped, width, text.align).transformed(Transform::scale(scale)),
            size: Size::new(wrapped.size.width * scale, wrapped.size.height * scale),
            baseline: wrapped.first_baseline() * scale,
            lines: wrapped.lines(),
            scale,
        })
    }
}

/// Text that has been set, to measure and to draw. Its origin is the top left corner of its box.
#[derive(Debug, Clone)]
#[must_use]
pub struct TextBlock {
    pub(super) frame: model::Frame,
    size: Size,
    baseline: f32,
    lines: usize,
    scale: f32,
}

impl TextBlock {
    /// The width of the longest line, and the height of them all.
    pub fn size(&self) -> Size {
        self.size
    }

    /// How far below the top the first baseline lies.
    pub fn baseline(&self) -> f32 {
        self.baseline
    }

    /// The number of lines.
    pub fn lines(&self) -> usize {
        self.lines
    }

    /// The share of its size that [`Text::fit`] left the text: 1 unless it had to shrink.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// A box around the ink, if there is any.
    pub fn ink(&self) -> Option<Rect> {
        self.frame.bounds()
    }

    /// The block as mere shapes, from which a PDF viewer copies nothing.
    pub fn outlines(mut self) -> Self {
        self.frame.change_text(&model::TextRun::turn_to_shapes);
        self
    }

    /// The block's text with no ink, which a PDF viewer still finds and copies.
    pub fn invisible(mut self) -> Self {
        self.frame.items.retain(|item| !matches!(item.content, model::Content::Image(_)));
        self.frame.change_text(&model::TextRun::hide);
        self
    }
}
