//! Text in spans of different styles, with pictures among its words: wrapped, aligned and drawn.

use std::borrow::Cow;
use std::cell::OnceCell;
use std::ops::Range;
use std::sync::Arc;

use unicode_linebreak::linebreaks;

use super::emoji;
use super::family::imitation;
use super::line::Align;
use super::shaped::{Cluster, Shaped};
use super::span::{Inline, Span, SpanStyle};
use crate::base::characters::SOFT_HYPHEN;
use crate::frame::{Content, Font, Frame, Glyph, Group, Paint, Path, Point, Rect, Size, TextRun, Transform};

/// How far under the baseline an underline starts, and how thick it is, in ems.
const UNDERLINE: (f32, f32) = (0.1, 0.06);
/// Rounding must not push a word that just fits onto the next line.
pub(super) const SLACK: f32 = 0.001;

/// How a span looks, once its fonts have been chosen.
pub(super) struct Look<'a> {
    pub(super) style: &'a SpanStyle,
    inline: Option<&'a Inline>,
    /// The font that it asked for, whose measurements place its baseline.
    pub(super) font: Cow<'a, Font>,
    /// How heavy that font is, and whether it leans, where its file may be mistaken.
    design: Option<(u16, bool)>,
    /// What a soft hyphen shows at the end of a line.
    hyphen: Option<Shaped>,
}

/// The text between two line ends.
pub(super) struct HardLine {
    pub(super) shaped: Shaped,
    pub(super) is_right_to_left: bool,
    /// The span that gives the line its height if it is empty.
    pub(super) span: usize,
}

/// Spans that have been shaped once, and can be wrapped at any width and scale.
pub(crate) struct ShapedSpans<'a> {
    looks: Vec<Look<'a>>,
    /// Words are found when a line first needs breaking.
    paragraphs: Vec<(HardLine, OnceCell<Vec<Word>>)>,
}

/// What lies between two places where a line may end.
struct Word {
    clusters: Range<usize>,
    /// Where its spaces begin.
    inked_end: usize,
    is_hyphenated: bool,
}

/// One line of a wrapped text. Lengths are in points, before any scaling.
pub(super) struct Row {
    pub(super) paragraph: usize,
    /// In a plain text, its words.
    pub(super) clusters: Range<usize>,
    pub(super) is_hyphenated: bool,
    pub(super) width: f32,
    pub(super) baseline: f32,
}

/// Lines, and the box that they fill.
pub(crate) struct Wrapped {
    pub(super) rows: Vec<Row>,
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

impl<'a> ShapedSpans<'a> {
    pub(super) fn new(looks: Vec<Look<'a>>, mut lines: Vec<HardLine>) -> Self {
        // From here on, advances are in points.
        for Shaped { text, clusters, .. } in lines.iter_mut().map(|line| &mut line.shaped) {
            for cluster in clusters {
                let Look { style, inline, .. } = looks[cluster.span];
                let ems = inline.map_or(cluster.advance, |inline| inline.width);
                cluster.advance = style.size * ems + style.spacing;
                if style.word_spacing != 0.0 && text[cluster.text.clone()] == *" " {
                    cluster.advance += style.word_spacing;
                }
            }
        }
        Self { looks, paragraphs: lines.into_iter().map(|line| (line, OnceCell::new())).collect() }
    }

    fn hyphen_width(&self, after: &Cluster) -> f32 {
        let look = &self.looks[after.span];
        look.hyphen.as_ref().map_or(0.0, |hyphen| length(&hyphen.clusters) * look.style.size)
    }

    /// Fills lines of at most `width` points, whose height is `leading` times the size of their text.
    /// With no width, lines are never broken, and keep the spaces at their ends.
    pub(crate) fn wrap(&self, width: Option<f32>, leading: f32) -> Wrapped {
        let mut wrapped = Wrapped { rows: Vec::new(), size: Size::default(), breaks_a_word: false };
        for (paragraph, (line, known)) in self.paragraphs.iter().enumerate() {
            let clusters = &line.shaped.clusters;
            let cuts = match width {
                Some(width) if length(clusters) <= width && line.ends_in_ink() => {
                    vec![(0..clusters.len(), false)]
                }
                Some(width) => {
                    let words = known.get_or_init(|| words(&line.shaped));
                    self.cuts(clusters, words, width + SLACK, &mut wrapped.breaks_a_word)
                }
                None => vec![(0..clusters.len(), false)],
            };
            for (range, is_hyphenated) in cuts {
                let own = &clusters[range.clone()];
                let mut width = length(own);
                if let Some(last) = own.last().filter(|_| is_hyphenated) {
                    width += self.hyphen_width(last);
                }
                let spans = own.chunk_by(|a, b| a.span == b.span).map(|same| same[0].span);
                let mut above = f32::MIN;
                let mut below = f32::MIN;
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
        let mut cuts = Vec::new();
        let mut line = (0..0, false);
        let mut x = 0.0;
        for word in words {
            let start = word.clusters.start;
            let inked = length(&clusters[start..word.inked_end]);
            let mut needed = inked;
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
            if x + inked <= width {
                x += inked;
            } else {
                for (index, cluster) in (start..).zip(&clusters[start..word.inked_end]) {
                    if x + cluster.advance > width && index > line.0.start {
                        *breaks_a_word = true;
                        cuts.push((line.0.start..index, false));
                        line.0.start = index;
                        x = 0.0;
                    }
                    x += cluster.advance;
                }
            }
            if word.inked_end > start {
                line = (line.0.start..word.inked_end, word.is_hyphenated);
            }
            x += length(&clusters[word.inked_end..word.clusters.end]);
        }
        cuts.push((line.0, false));
        cuts
    }

    /// Draws the lines in a box `width` points wide, whose top left corner is the origin. With no
    /// alignment, each starts on the side that its language starts on.
    pub(crate) fn draw(&self, wrapped: &Wrapped, width: f32, align: Option<Align>) -> Frame {
        let mut frame = Frame { items: Vec::with_capacity(wrapped.rows.len()) };
        for (index, row) in wrapped.rows.iter().enumerate() {
            let line = &self.paragraphs[row.paragraph].0;
            let clusters = line.shaped.in_visual_order(row.clusters.clone());
            let is_last = wrapped.rows.get(index + 1).is_none_or(|next| next.paragraph != row.paragraph);
            let spare = width - row.width;
            let mut pen = Pen { at: Point::new(0.0, row.baseline), widening: 0.0, scale: 1.0 };
            match self.looks[line.span].style.align.or(align) {
                Some(Align::Left) => {}
                Some(Align::Center) => pen.at.x = spare / 2.0,
                Some(Align::Right) => pen.at.x = spare,
                Some(Align::Justify) if !is_last => {
                    let spaces = clusters.iter().filter(|cluster| is_space(&line.shaped, cluster)).count();
                    pen.widening = spare / spaces.max(1) as f32;
                }
                _ if line.is_right_to_left => pen.at.x = spare,
                _ => {}
            }
            let last = line.shaped.clusters[row.clusters.clone()].last().filter(|_| row.is_hyphenated);
            let look = last.map(|last| &self.looks[last.span]);
            let hyphen = look.and_then(|look| Some((look.hyphen.as_ref()?, look.style.size)));
            let mut parts = [
                Some((&line.shaped, &clusters[..], 1.0)),
                hyphen.map(|(hyphen, size)| (hyphen, &hyphen.clusters[..], size)),
            ];
            if line.is_right_to_left {
                parts.reverse();
            }
            for (shaped, clusters, scale) in parts.into_iter().flatten() {
                pen.scale = scale;
                for run in clusters.chunk_by(Cluster::is_in_a_run_with) {
                    pen.at.x += self.looks[run[0].span].draw(&mut frame, shaped, run, pen);
                }
            }
        }
        frame
    }
}

/// Where the next run is drawn.
#[derive(Clone, Copy)]
struct Pen {
    at: Point,
    /// What each space gains, to justify the line.
    widening: f32,
    /// From a cluster's advance to points.
    scale: f32,
}

impl HardLine {
    fn ends_in_ink(&self) -> bool {
        !self.shaped.text.ends_with(|last: char| last.is_whitespace() || last == SOFT_HYPHEN)
    }
}

fn length(clusters: &[Cluster]) -> f32 {
    clusters.iter().fold(0.0, |sum, cluster| sum + cluster.advance)
}

fn is_space(shaped: &Shaped, cluster: &Cluster) -> bool {
    match shaped.text.as_bytes()[cluster.text.clone()] {
        [only] => only == b' ',
        _ => shaped.text[cluster.text.clone()].trim().is_empty(),
    }
}

/// A thickened letter is a fill and a stroke, which would show darker where they overlap.
fn evenly_faded(mut run: TextRun) -> Content {
    match run.paint {
        Paint::Solid(color) if color.alpha < 255 && run.embolden > 0.0 && !emoji::needs_color(&run) => {
            run.paint = color.with_alpha(255).into();
            let mut frame = Frame::new();
            frame.text(run, Point::ZERO);
            Content::Group(Box::new(Group { opacity: f32::from(color.alpha) / 255.0, ..Group::new(frame) }))
        }
        _ => emoji::shown(run),
    }
}

impl<'a> Look<'a> {
    pub(super) fn new(
        span: &'a Span,
        font: Cow<'a, Font>,
        design: Option<(u16, bool)>,
        hyphen: Option<Shaped>,
    ) -> Self {
        Self { style: &span.style, inline: span.inline.as_ref(), font, design, hyphen }
    }

    /// How far above the baseline a picture starts, so that it is centred on the capitals.
    fn picture_top(&self) -> f32 {
        (1.0 + self.font.metrics().cap_height) / 2.0 * self.style.size
    }

    /// The room that the span takes above and below the baseline.
    pub(super) fn reach(&self, leading: f32) -> (f32, f32) {
        let size = self.style.size;
        if self.inline.is_some() {
            return (self.picture_top(), size - self.picture_top());
        }
        let leading = self.style.leading.unwrap_or(leading);
        let metrics = self.font.metrics();
        let above = (leading + metrics.ascent - metrics.descent) / 2.0;
        (above * size, (leading - above) * size)
    }

    /// Draws clusters of this span that share a font and direction, and returns their width.
    fn draw(&self, frame: &mut Frame, shaped: &Shaped, clusters: &[Cluster], pen: Pen) -> f32 {
        let size = self.style.size;
        if let Some(inline) = self.inline {
            let corner = Transform::translate(pen.at.x, pen.at.y - self.picture_top());
            frame.append(inline.frame.clone(), Transform::scale(size).then(corner));
            return clusters[0].advance;
        }
        let (left, right) = (&clusters[0].text, &clusters[clusters.len() - 1].text);
        let text = left.start.min(right.start)..left.end.max(right.end);
        let mut glyphs = Vec::with_capacity(clusters.len());
        let mut x = 0.0;
        for cluster in clusters {
            for &(id, at) in shaped.glyphs_of(cluster) {
                let own = cluster.text.start - text.start..cluster.text.end - text.start;
                glyphs.push(Glyph { id, at: at * size + Point::new(x, 0.0), text: own });
            }
            x += cluster.advance * pen.scale;
            if pen.widening > 0.0 && is_space(shaped, cluster) {
                x += pen.widening;
            }
        }
        if self.style.is_underlined {
            let line = Rect::new(pen.at.x, pen.at.y + UNDERLINE.0 * size, x, UNDERLINE.1 * size);
            frame.fill(Path::rect(line), self.style.paint.clone());
        }
        self.add_run(frame, shaped.font_of(&clusters[0]), &shaped.text[text], glyphs, pen.at);
        x
    }

    pub(super) fn add_run(&self, frame: &mut Frame, font: &Font, text: &str, glyphs: Vec<Glyph>, at: Point) {
        let SpanStyle { size, weight, italic, .. } = *self.style;
        let design = self.design.filter(|_| *font == *self.font);
        let design = design.unwrap_or((font.metrics().weight, font.metrics().is_italic));
        let (thickening, slant) = imitation(design, (weight, italic));
        let transform = slant.then(Transform::translate(at.x, at.y));
        let mut paint = self.style.paint.clone();
        if let Paint::Gradient(gradient) = &mut paint
            && let Some(back) = transform.inverse()
        {
            let gradient = Arc::make_mut(gradient);
            gradient.transform = gradient.transform.then(back);
        }
        let run = TextRun {
            font: font.clone(),
            size,
            paint,
            embolden: thickening * size,
            text: text.into(),
            glyphs,
        };
        frame.push(transform, evenly_faded(run));
    }
}

fn words(shaped: &Shaped) -> Vec<Word> {
    let clusters = &shaped.clusters;
    let mut words = Vec::with_capacity(clusters.len() / 4);
    let mut start = 0;
    for (at, _) in linebreaks(&shaped.text) {
        let end = start + clusters[start..].iter().take_while(|cluster| cluster.text.start < at).count();
        // No line ends inside a ligature.
        if end == start || clusters[end - 1].text.end > at {
            continue;
        }
        let spaces = clusters[start..end].iter().rev().take_while(|cluster| is_space(shaped, cluster));
        let inked_end = end - spaces.count();
        let is_hyphenated = inked_end > start && shaped.text[..at].ends_with(SOFT_HYPHEN);
        words.push(Word { clusters: start..end, inked_end, is_hyphenated });
        start = end;
    }
    words
}
