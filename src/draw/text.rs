//! Text in styled spans, and the block that it is set as.

use std::sync::Arc;

use super::check;
use super::image::Image;
use super::paint::Paint;
use super::path::Path;
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::grouped;
use crate::frame::{self as model, Content, Point, Rect, Size, Transform};
use crate::text::{Align, Family, Figures, Font, Inline, Span, SpanStyle, Typesetter, Wrapped};

/// The most bytes in one text, counting each span as one more: a few hundred pages of prose.
const MOST_BYTES: usize = 1_000_000;
/// Text that does not fit at this share of its size is an error.
const LEAST_SCALE: f32 = 0.25;

/// How a span of text looks. By default it is black, upright and regular, in Roboto.
#[derive(Debug, Clone)]
#[must_use]
pub struct TextStyle {
    style: Arc<SpanStyle>,
    fault: Option<Error>,
}

impl TextStyle {
    /// Text whose em is `size` points.
    pub fn new(size: f32) -> Self {
        Self { style: Arc::new(SpanStyle::new(size)), fault: None }
    }

    /// Sets the size in points.
    pub fn size(self, size: f32) -> Self {
        self.with(|style| style.size = size)
    }

    /// Asks the [`Typesetter`] for a family by its name, in any letter case.
    pub fn family(self, name: impl Into<String>) -> Self {
        self.with(|style| style.family = Family::Named(name.into()))
    }

    /// Uses this very font, in place of a family.
    pub fn font(self, font: &Font) -> Self {
        self.with(|style| style.family = Family::Exact(font.clone()))
    }

    /// Sets the weight, from 100 to 900. From 600 up, a font that is lighter than that is thickened.
    pub fn weight(self, weight: u16) -> Self {
        self.with(|style| style.weight = weight.clamp(100, 900))
    }

    /// Sets the weight to 700.
    pub fn bold(self) -> Self {
        self.weight(700)
    }

    /// Asks for an italic. Letters that have none are slanted.
    pub fn italic(self) -> Self {
        self.with(|style| style.italic = true)
    }

    /// Sets the colour, or a gradient in the coordinates of the [`TextBlock`].
    pub fn paint(self, paint: impl Into<Paint>) -> Self {
        match paint.into().0 {
            Ok(paint) => self.with(|style| style.paint = paint),
            Err(fault) => Self { fault: Some(fault), ..self },
        }
    }

    /// Gives all digits one width, so that columns of numbers line up.
    pub fn tabular(self) -> Self {
        self.with(|style| style.figures = Figures::Tabular)
    }

    /// Adds so many points after each letter.
    pub fn letter_spacing(self, points: f32) -> Self {
        self.with(|style| style.spacing = points)
    }

    /// Adds so many points to each space.
    pub fn word_spacing(self, points: f32) -> Self {
        self.with(|style| style.word_spacing = points)
    }

    /// Draws a line under the text.
    pub fn underline(self) -> Self {
        self.with(|style| style.is_underlined = true)
    }

    /// Overrides [`Text::leading`] for the lines that hold this text.
    pub fn leading(self, leading: f32) -> Self {
        self.with(|style| style.leading = Some(leading))
    }

    /// Overrides [`Text::align`] for the paragraphs that start with this text.
    pub fn align(self, align: Align) -> Self {
        self.with(|style| style.align = Some(align))
    }

    fn with(mut self, change: impl FnOnce(&mut SpanStyle)) -> Self {
        change(Arc::make_mut(&mut self.style));
        self
    }
}

/// Spans of text and pictures, and how their lines are laid out. A line end starts a new line.
#[derive(Debug, Clone)]
#[must_use]
pub struct Text {
    spans: Vec<Span>,
    fault: Option<Error>,
    width: Option<f32>,
    height: Option<f32>,
    align: Option<Align>,
    leading: f32,
    right_to_left: Option<bool>,
}

impl Text {
    /// A text with no spans.
    pub fn new() -> Self {
        Self {
            spans: Vec::new(),
            fault: None,
            width: None,
            height: None,
            align: None,
            leading: 1.2,
            right_to_left: None,
        }
    }

    /// Adds some text.
    pub fn span(self, text: impl Into<String>, style: &TextStyle) -> Self {
        self.with(text.into(), None, style)
    }

    /// Adds a picture among the words, as tall as the size of `style` and centred on its capitals.
    pub fn image(self, image: &Image, style: &TextStyle) -> Self {
        let mut frame = model::Frame::new();
        frame.image(image.handle.clone(), Rect::at(Point::ZERO, image.size()));
        self.inline(Ok(frame), image.size(), style)
    }

    pub(super) fn inline(mut self, frame: Result<model::Frame>, size: Size, style: &TextStyle) -> Self {
        let sides =
            [size.width, size.height].map(|side| check::positive("a side of a picture in a text", side));
        match sides.into_iter().collect::<Result<()>>().and(frame) {
            Ok(frame) => {
                let frame = frame.transformed(Transform::scale(1.0 / size.height));
                self.with(String::new(), Some(Inline { frame, width: size.width / size.height }), style)
            }
            Err(fault) => {
                self.fault.get_or_insert(fault);
                self
            }
        }
    }

    fn with(mut self, text: String, inline: Option<Inline>, style: &TextStyle) -> Self {
        self.fault = self.fault.or_else(|| style.fault.clone());
        match self.spans.last_mut() {
            Some(last)
                if inline.is_none() && last.inline.is_none() && Arc::ptr_eq(&last.style, &style.style) =>
            {
                last.text += &text
            }
            _ => self.spans.push(Span { text, inline, style: style.style.clone() }),
        }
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

    fn check(&self) -> Result<()> {
        if self.spans.iter().map(|span| span.text.len() + 1).sum::<usize>() > MOST_BYTES {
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
        for Span { style, .. } in &self.spans {
            check::positive("the size of a text", style.size)?;
            check::positive("the leading of a text", style.leading.unwrap_or(1.0))?;
            check::numbers("the spacing of a text", [style.spacing, style.word_spacing])?;
        }
        self.fault.clone().map_or(Ok(()), Err)
    }

    /// The lines, and the largest scale at which they fit.
    fn wrap(&self, wrap: impl Fn(Option<f32>, f32) -> Wrapped) -> Result<(Wrapped, f32)> {
        let at = |scale: f32| wrap(self.width.map(|width| width / scale), self.leading);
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

    fn block(
        &self,
        (wrapped, scale): (Wrapped, f32),
        draw: impl Fn(&Wrapped, f32) -> model::Frame,
    ) -> Result<TextBlock> {
        let width = self.width.map_or(wrapped.size.width, |width| width / scale);
        check::numbers("the size of a block of text", [width, wrapped.size.height])?;
        let frame = draw(&wrapped, width);
        Ok(TextBlock {
            frame: if scale == 1.0 { frame } else { frame.transformed(Transform::scale(scale)) },
            size: Size::new(wrapped.size.width * scale, wrapped.size.height * scale),
            baseline: wrapped.first_baseline() * scale,
            lines: wrapped.lines(),
            scale,
        })
    }

    fn too_long(&self, width: f32, height: f32) -> Error {
        let words: String = self.spans.iter().map(|span| span.text.as_str()).collect();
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
        text.check()?;
        // Only the general way breaks a word between its letters, justifies, or turns a line round.
        let may_be_plain = text.right_to_left.is_none()
            && text.align != Some(Align::Justify)
            && text.width.is_some() == text.height.is_some();
        let set_plain = || {
            self.with_plain(&text.spans, text.width.is_some(), |plain| {
                let lines = text.wrap(|width, leading| plain.wrap(width, leading))?;
                text.block(lines, |wrapped, width| plain.draw(wrapped, width, text.align))
            })
        };
        may_be_plain.then(set_plain).flatten().unwrap_or_else(|| {
            let spans = self.spans(&text.spans, text.right_to_left)?;
            let lines = text.wrap(|width, leading| spans.wrap(width, leading))?;
            text.block(lines, |wrapped, width| spans.draw(wrapped, width, text.align))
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
    /// Text that was not set in lines, and so has only ink.
    pub(super) fn of_frame(frame: model::Frame) -> Self {
        Self { frame, size: Size::default(), baseline: 0.0, lines: 1, scale: 1.0 }
    }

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

    /// The outlines of its letters, to stroke or clip with.
    pub fn to_path(&self) -> Path {
        fn add(path: &mut Path, frame: &model::Frame, outer: Transform) {
            for item in &frame.items {
                let transform = item.transform.then(outer);
                match &item.content {
                    Content::Text(run) => run.glyphs.iter().for_each(|glyph| {
                        let place = run.place(glyph).then(transform);
                        run.font.with_outline(glyph.id, |outline| path.add(outline, place));
                    }),
                    Content::Group(group) => add(path, &group.frame, transform),
                    _ => {}
                }
            }
        }
        let mut path = Path::new();
        add(&mut path, &self.frame, Transform::IDENTITY);
        path
    }

    /// The block as mere shapes, from which a PDF viewer copies nothing.
    pub fn outlines(mut self) -> Self {
        self.frame.change_text(&model::TextRun::turn_to_shapes);
        self
    }

    /// The block's text with no ink, which a PDF viewer still finds and copies.
    pub fn invisible(mut self) -> Self {
        fn keep_text(frame: &mut model::Frame) {
            frame.items.retain_mut(|item| match &mut item.content {
                Content::Group(group) => {
                    keep_text(&mut group.frame);
                    true
                }
                content => matches!(content, Content::Text(_)),
            });
        }
        keep_text(&mut self.frame);
        self.frame.change_text(&model::TextRun::hide);
        self
    }
}
