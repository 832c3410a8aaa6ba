//! Wrapping shaped text into balanced lines, at the largest size that fits a box.

use std::ops::Range;

use unicode_linebreak::{BreakOpportunity, linebreaks};

use super::line::{Align, Line, moved};
use super::shaped::Shaped;
use crate::base::characters::SOFT_HYPHEN;
use crate::frame::{Color, Frame, Point, Rect, Size};

/// From baseline to baseline, in ems, unless tall letters need more.
const LEADING: f32 = 1.14;
/// The least space between the ink of two lines, in ems.
const CLEARANCE: f32 = 0.08;
/// The height of capitals in ems, near enough for any font. Blocks are centred on it rather than on
/// their ink, so that neighbours with and without descenders share a baseline.
const CAPITALS: f32 = 0.71;

/// Text that has been shaped once, and can be wrapped to any box.
#[derive(Debug, Clone)]
pub(crate) struct Paragraph {
    shaped: Shaped,
    inks: Vec<Option<Rect>>,
    words: Vec<Word>,
    /// What a soft hyphen shows at the end of a line.
    hyphen: Option<Line>,
}

/// What lies between two places where a line may end, without the spaces after it.
#[derive(Debug, Clone)]
struct Word {
    clusters: Range<usize>,
    /// Where it starts and ends if the paragraph is one long line, in ems.
    span: Range<f32>,
    ends_line: bool,
    hyphenated: bool,
}

/// A wrapped paragraph at one size.
#[derive(Debug, Clone)]
pub(crate) struct Block {
    /// Each line, with its origin in ems from the middle of the first baseline.
    lines: Vec<(Line, Point)>,
    /// A box around the ink and the capitals' height, from the same place.
    extent: Rect,
    size: f32,
}

/// The best way found to set the words before some place in a given number of lines.
#[derive(Clone, Copy)]
struct Wrap {
    widest: f32,
    /// The sum of the squared widths, which is least when lines are even.
    raggedness: f32,
    last_line_start: usize,
}

/// Lines of words, with the origins and extent of a [`Block`].
struct Stack {
    lines: Vec<(Range<usize>, Point)>,
    extent: Rect,
}

impl Paragraph {
    pub(super) fn new(shaped: Shaped, hyphen: Option<Line>) -> Self {
        let inks = shaped.inks();
        let clusters = &shaped.clusters;
        let mut words = Vec::<Word>::new();
        let mut next = 0;
        let mut x = 0.0;
        for (at, opportunity) in linebreaks(&shaped.text) {
            let end = next + clusters[next..].iter().take_while(|cluster| cluster.text.start < at).count();
            if end > next && clusters[end - 1].text.end > at {
                // A ligature spans this place.
                continue;
            }
            let width = |range: Range<usize>| clusters[range].iter().map(|c| c.advance).sum::<f32>();
            let ends_line = opportunity == BreakOpportunity::Mandatory;
            if let Some(last) = (next..end).rfind(|&index| inks[index].is_some()) {
                let first = (next..last).find(|&index| inks[index].is_some()).unwrap_or(last);
                let hyphenated = !ends_line && shaped.text[..at].ends_with(SOFT_HYPHEN);
                let span = x + width(next..first)..x + width(next..last + 1);
                words.push(Word { clusters: first..last + 1, span, ends_line, hyphenated });
            } else if let Some(word) = words.last_mut() {
                word.ends_line |= ends_line;
            }
            x += width(next..end);
            next = end;
        }
        Self { shaped, inks, words, hyphen }
    }

    /// Whether it shows nothing but colour emoji.
    pub(crate) fn is_pictures(&self) -> bool {
        let mut inked = self.shaped.clusters.iter().zip(&self.inks).filter(|(_, ink)| ink.is_some());
        !self.words.is_empty() && inked.all(|(cluster, _)| self.shaped.font_of(cluster).is_emoji())
    }

    /// Wraps the text at the largest size up to `largest` at which all its ink fits `area`, in as
    /// few lines as that size allows. `None` if that is below `smallest`.
    pub(crate) fn fit(&self, area: Size, largest: f32, smallest: f32) -> Option<Block> {
        if self.words.is_empty() {
            return Some(Block { lines: Vec::new(), extent: Rect::default(), size: largest });
        }
        // Advances stand in for ink while breaks are chosen, and may exceed it by the side bearings.
        let widest = area.width / smallest + 1.0;
        let mut start = vec![None; self.words.len() + 1];
        start[0] = Some(Wrap { widest: 0.0, raggedness: 0.0, last_line_start: 0 });
        let mut wraps = vec![start];
        let mut best: Option<(f32, Stack)> = None;
        for count in 1..=self.words.len() {
            let ceiling = largest.min(area.height / (CAPITALS + LEADING * (count - 1) as f32));
            if ceiling < smallest || best.as_ref().is_some_and(|(size, _)| ceiling <= *size) {
                break;
            }
            wraps.push(self.one_more_line(&wraps[count - 1], widest));
            let Some(stack) = self.stack(&wraps) else { continue };
            let size = largest.min(area.width / stack.extent.width).min(area.height / stack.extent.height);
            // Rounding must not buy another line.
            if size >= smallest && best.as_ref().is_none_or(|(best, _)| size > best * 1.0001) {
                best = Some((size, stack));
            }
        }
        best.map(|(size, stack)| self.block(stack, size))
    }

    /// The best wraps that have one line more than `before`, none of them wider than `limit`.
    fn one_more_line(&self, before: &[Option<Wrap>], limit: f32) -> Vec<Option<Wrap>> {
        let mut after: Vec<Option<Wrap>> = vec![None; before.len()];
        for (start, wrap) in before.iter().enumerate() {
            let Some(wrap) = wrap else { continue };
            for (word, best) in self.words[start..].iter().zip(&mut after[start + 1..]) {
                let hyphen = self.hyphen_after(word).map_or(0.0, |hyphen| hyphen.advance);
                let width = word.span.end - self.words[start].span.start + hyphen;
                if width > limit {
                    break;
                }
                let widest = wrap.widest.max(width);
                let raggedness = wrap.raggedness + width * width;
                if best.is_none_or(|best| (widest, raggedness) <= (best.widest, best.raggedness)) {
                    *best = Some(Wrap { widest, raggedness, last_line_start: start });
                }
                if word.ends_line {
                    break;
                }
            }
        }
        after
    }

    fn hyphen_after(&self, word: &Word) -> Option<&Line> {
        self.hyphen.as_ref().filter(|_| word.hyphenated)
    }

    fn clusters(&self, words: &Range<usize>) -> Range<usize> {
        self.words[words.start].clusters.start..self.words[words.end - 1].clusters.end
    }

    /// Centres and spaces the lines of the last of `wraps`, if it reaches the end of the text.
    fn stack(&self, wraps: &[Vec<Option<Wrap>>]) -> Option<Stack> {
        let mut lines = Vec::with_capacity(wraps.len());
        let mut end = self.words.len();
        for row in wraps[1..].iter().rev() {
            let start = row[end]?.last_line_start;
            lines.push((start..end, Point::ZERO));
            end = start;
        }
        lines.reverse();
        let mut extent = Rect::new(0.0, -CAPITALS, 0.0, CAPITALS);
        let mut baseline = None;
        for (words, origin) in &mut lines {
            let ink = self.ink(words)?;
            let y =
                baseline.map_or(0.0, |above: f32| (above + LEADING).max(extent.bottom() + CLEARANCE - ink.y));
            *origin = Point::new(-ink.center().x, y);
            extent = extent.union(moved(ink, *origin)).union(Rect::new(0.0, y, 0.0, 0.0));
            baseline = Some(y);
        }
        Some(Stack { lines, extent })
    }

    fn ink(&self, words: &Range<usize>) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        let mut add = |ink: Option<Rect>, x: f32| {
            if let Some(ink) = ink.map(|ink| moved(ink, Point::new(x, 0.0))) {
                all = Some(all.map_or(ink, |all| all.union(ink)));
            }
        };
        let end = self.shaped.walk(self.clusters(words), |index, x| add(self.inks[index], x));
        add(self.hyphen_after(&self.words[words.end - 1]).and_then(|hyphen| hyphen.ink(1.0)), end);
        all
    }

    fn block(&self, stack: Stack, size: f32) -> Block {
        let mut lines = Vec::with_capacity(stack.lines.len());
        for (words, origin) in stack.lines {
            let line = self.shaped.line(self.clusters(&words));
            let end = origin + Point::new(line.advance, 0.0);
            lines.push((line, origin));
            lines.extend(self.hyphen_after(&self.words[words.end - 1]).map(|hyphen| (hyphen.clone(), end)));
        }
        Block { lines, extent: stack.extent, size }
    }
}

impl Block {
    /// The size of the type, in points.
    pub(crate) fn size(&self) -> f32 {
        self.size
    }

    /// The room that the block takes, in points.
    pub(crate) fn extent(&self) -> Size {
        Size::new(self.extent.width * self.size, self.extent.height * self.size)
    }

    /// Draws the block in the middle of `area`, with each line centred.
    pub(crate) fn draw(&self, frame: &mut Frame, area: Rect, color: Color) {
        let last_baseline = self.lines.last().map_or(0.0, |(_, origin)| origin.y);
        let centred = area.center().y - (last_baseline - CAPITALS) / 2.0 * self.size;
        let highest = area.y - self.extent.y * self.size;
        let lowest = area.bottom() - self.extent.bottom() * self.size;
        let first = Point::new(area.center().x, centred.min(lowest).max(highest));
        for (line, origin) in &self.lines {
            line.draw(frame, first + *origin * self.size, Align::Left, self.size, color);
        }
    }
}
