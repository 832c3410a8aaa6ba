//! Text in spans of different styles, with pictures among its words: wrapped, aligned and drawn.

use std::ops::Range;
use std::sync::Arc;

use unicode_linebreak::linebreaks;

use super::line::Align;
use super::shaped::{Cluster, Shaped};
use crate::base::characters::SOFT_HYPHEN;
use crate::frame::{Content, Frame, Glyph, Group, Image, Paint, Point, Rect, Size, TextRun, Transform};

/// The slope of letters that are slanted for want of an italic.
const SLANT: Transform = Transform([1.0, 0.0, -0.2, 1.0, 0.0, 0.0]);
/// Rounding must not push a word that just fits onto the next line.
const SLACK: f32 = 0.001;

/// How a span looks, once its fonts have been chosen.
pub(super) struct Look {
    pub(super) size: f32,
    pub(super) paint: Paint,
    pub(super) weight: u16,
    pub(super) italic: bool,
    /// The font that it asked for, whose measurements place its baseline.
    pub(super) font: crate::frame::Font,
    /// How heavy that font is, and whether it leans.
    pub(super) design: (u16, bool),
    pub(super) picture: Option<Image>,
    /// What a soft hyphen shows at the end of a line.
    pub(super) hyphen: Option<Shaped>,
}

/// The text between two line ends.
pub(super) struct HardLine {
    pub(super) shaped: Shaped,
    pub(super) is_right_to_left: bool,
    /// The span that gives the line its height if it is empty.
    pub(super) span: usize,
}

/// Spans that have been shaped once, and can be wrapped at any width and scale.
pub(crate) struct ShapedSpans {
    looks: Vec<Look>,
    paragraphs: Vec<(HardLine, Vec<Word>)>,
}

/// What lies between two places where a line may end.
struct Word {
    clusters: Range<usize>,
    /// Where its spaces begin.
    inked_end: usize,
    is_hyphenated: bool,
}

/// One line of a wrapped text. Lengths are in points, before any scaling.
struct Row {
    paragraph: usize,
    clusters: Range<usize>,
    is_hyphenated: bool,
    width: f32,
    baseline: f32,
}

/// Lines, and the box that they fill.
pub(crate) struct Wrapped {
    rows: Vec<Row>,
    /// As wide as the longest line.
    pub(crate) size: Size,
    /// Whether a word was too long for a line, and was broken between its letters.
    pub(crate) breaks_a_word: bool,
}

impl Wrapped {
    pub(crate) fn lines(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn first_baseline(&self) -> f32 {
        self.rows.first().map_or(0.0, |row| row.baseline)
    }
}

impl ShapedSpans {
    pub(super) fn new(looks: Vec<Look>, lines: Vec<HardLine>) -> Self {
        let with_words = |line: HardLine| {
            let words = words(&line.shaped);
            (line, words)
        };
        Self { looks, paragraphs: lines.into_iter().map(with_words).collect() }
    }

    fn advance(&self, cluster: &Cluster) -> f32 {
        let look = &self.looks[cluster.span];
        look.size
            * look
                .picture
                .as_ref()
                .map_or(cluster.advance, |image| image.shape().width / image.shape().height)
    }

    fn hyphen_width(&self, after: &Cluster) -> f32 {
        let look = &self.looks[after.span];
        look.hyphen
            .iter()
            .flat_map(|hyphen| &hyphen.clusters)
            .map(|cluster| cluster.advance * look.size)
            .sum()
    }

    /// Fills lines of at most `width` points, whose height is `leading` times the size of their text.
    /// With no width, lines are never broken, and keep the spaces at their ends.
    pub(crate) fn wrap(&self, width: Option<f32>, leading: f32) -> Wrapped {
        let mut wrapped = Wrapped { rows: Vec::new(), size: Size::default(), breaks_a_word: false };
        for (paragraph, (line, words)) in self.paragraphs.iter().enumerate() {
            let clusters = &line.shaped.clusters;
            let cuts = match width {
                Some(width) => self.cuts(clusters, words, width + SLACK, &mut wrapped.breaks_a_word),
                None => vec![(0..clusters.len(), false)],
            };
            for (range, is_hyphenated) in cuts {
                let own = &clusters[range.clone()];
                let mut width = own.iter().fold(0.0, |sum, cluster| sum + self.advance(cluster));
                if let Some(last) = own.last().filter(|_| is_hyphenated) {
                    width += self.hyphen_width(last);
                }
                let spans = own.chunk_by(|a, b| a.span == b.span).map(|same| same[0].span);
                let (mut above, mut below) = (f32::MIN, f32::MIN);
                for span in spans.chain(own.is_empty().then_some(line.span)) {
                    let reach = self.looks[span].reach(leading);
                    above = above.max(reach.0);
                    below = below.max(reach.1);
                }
                let baseline = wrapped.size.height + above;
                wrapped.size = Size::new(wrapped.size.width.max(width), baseline + below);
                wrapped.rows.push(Row { paragraph, clusters: range, is_hyphenated, width, baseline });
            }
        }
        wrapped
    }

    /// The clusters of each line of a paragraph, and whether it ends with a hyphen.
    fn cuts(
        &self,
        clusters: &[Cluster],
        words: &[Word],
        width: f32,
        breaks_a_word: &mut bool,
    ) -> Vec<(Range<usize>, bool)> {
        let length = |range: Range<usize>| clusters[range].iter().map(|c| self.advance(c)).sum::<f32>();
        let mut cuts = Vec::new();
        let mut line = (0..0, false);
        let mut x = 0.0;
        for word in words {
            let start = word.clusters.start;
            let mut needed = length(start..word.inked_end);
            if word.is_hyphenated {
                needed += self.hyphen_width(&clusters[word.inked_end - 1]);
            }
            if x + needed > width && word.inked_end > start {
                if !line.0.is_empty() {
                    cuts.push(line);
                }
                line = (start..start, false);
                x = 0.0;
            }
            for (index, cluster) in (start..).zip(&clusters[start..word.inked_end]) {
                let advance = self.advance(cluster);
                if x + advance > width && index > line.0.start {
                    *breaks_a_word = true;
                    cuts.push((line.0.start..index, false));
                    line.0.start = index;
                    x = 0.0;
                }
                x += advance;
                line = (line.0.start..index + 1, word.is_hyphenated);
            }
            x += length(word.inked_end..word.clusters.end);
        }
        cuts.push((line.0, false));
        cuts
    }

    /// Draws the lines in a box `width` points wide, whose top left corner is the origin. With no
    /// alignment, each starts on the side that its language starts on.
    pub(crate) fn draw(&self, wrapped: &Wrapped, width: f32, align: Option<Align>) -> Frame {
        let mut frame = Frame::new();
        for row in &wrapped.rows {
            let line = &self.paragraphs[row.paragraph].0;
            let indent = match align.unwrap_or(if line.is_right_to_left { Align::Right } else { Align::Left })
            {
                Align::Left => 0.0,
                Align::Center => (width - row.width) / 2.0,
                Align::Right => width - row.width,
            };
            let mut pen = Point::new(indent, row.baseline);
            let last = line.shaped.clusters[row.clusters.clone()].last().filter(|_| row.is_hyphenated);
            let hyphen = last.and_then(|last| self.looks[last.span].hyphen.as_ref());
            let mut parts =
                [Some((&line.shaped, row.clusters.clone())), hyphen.map(|it| (it, 0..it.clusters.len()))];
            if line.is_right_to_left {
                parts.reverse();
            }
            for (shaped, clusters) in parts.into_iter().flatten() {
                let mut order = Vec::with_capacity(clusters.len());
                shaped.walk(clusters, |index, _| order.push(&shaped.clusters[index]));
                for run in order.chunk_by(|a, b| a.is_in_a_run_with(b)) {
                    pen.x += self.draw_run(&mut frame, shaped, run, pen);
                }
            }
        }
        frame
    }

    /// Draws clusters of one span, font and direction from `pen`, and returns their width.
    fn draw_run(&self, frame: &mut Frame, shaped: &Shaped, clusters: &[&Cluster], pen: Point) -> f32 {
        let look = &self.looks[clusters[0].span];
        if let Some(image) = &look.picture {
            let width = self.advance(clusters[0]);
            frame.image(image.clone(), Rect::new(pen.x, pen.y - look.picture_top(), width, look.size));
            return width;
        }
        let mut ems = 0.0;
        let mut placed = Vec::with_capacity(clusters.len());
        for &cluster in clusters {
            placed.push((cluster, ems));
            ems += cluster.advance;
        }
        let run = shaped.run(&placed);
        let metrics = run.font.metrics();
        let (weight, leans) =
            if run.font == look.font { look.design } else { (metrics.weight, metrics.is_italic) };
        let is_too_light = look.weight >= 600 && weight < 600;
        let embolden = if is_too_light { f32::from(look.weight - 500) / 10_000.0 * look.size } else { 0.0 };
        let place = Transform::translate(pen.x, pen.y);
        let transform = if look.italic && !leans { SLANT.then(place) } else { place };
        let mut paint = look.paint.clone();
        if let (Paint::Gradient(gradient), Some(back)) = (&mut paint, transform.inverse()) {
            let gradient = Arc::make_mut(gradient);
            gradient.transform = gradient.transform.then(back);
        }
        let glyphs =
            run.glyphs.into_iter().map(|glyph| Glyph { at: glyph.at * look.size, ..glyph }).collect();
        let run = TextRun { font: run.font, size: look.size, paint, embolden, text: run.text, glyphs };
        frame.push(transform, evenly_faded(run));
        ems * look.size
    }
}

/// A thickened letter is a fill and a stroke, which would show darker where they overlap.
fn evenly_faded(mut run: TextRun) -> Content {
    match run.paint {
        Paint::Solid(color) if color.alpha < 255 && run.embolden > 0.0 => {
            run.paint = color.with_alpha(255).into();
            let mut frame = Frame::new();
            frame.text(run, Point::ZERO);
            Content::Group(Box::new(Group { opacity: f32::from(color.alpha) / 255.0, ..Group::new(frame) }))
        }
        _ => Content::Text(run),
    }
}

impl Look {
    /// How far above the baseline a picture starts, so that it is centred on the capitals.
    fn picture_top(&self) -> f32 {
        (1.0 + self.font.metrics().cap_height) / 2.0 * self.size
    }

    /// The room that the span takes above and below the baseline.
    fn reach(&self, leading: f32) -> (f32, f32) {
        if self.picture.is_some() {
            return (self.picture_top(), self.size - self.picture_top());
        }
        let metrics = self.font.metrics();
        let above = (leading + metrics.ascent - metrics.descent) / 2.0;
        (above * self.size, (leading - above) * self.size)
    }
}

fn words(shaped: &Shaped) -> Vec<Word> {
    let clusters = &shaped.clusters;
    let mut words = Vec::new();
    let mut start = 0;
    for (at, _) in linebreaks(&shaped.text) {
        let end = start + clusters[start..].iter().take_while(|cluster| cluster.text.start < at).count();
        // No line ends inside a ligature.
        if end == start || clusters[end - 1].text.end > at {
            continue;
        }
        let is_space = |cluster: &&Cluster| shaped.text[cluster.text.clone()].trim().is_empty();
        let inked_end = end - clusters[start..end].iter().rev().take_while(is_space).count();
        let is_hyphenated = inked_end > start && shaped.text[..at].ends_with(SOFT_HYPHEN);
        words.push(Word { clusters: start..end, inked_end, is_hyphenated });
        start = end;
    }
    words
}
