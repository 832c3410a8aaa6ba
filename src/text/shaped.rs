//! Text shaped into clusters in reading order, from which any stretch can be cut as a line.

use std::borrow::Cow;
use std::ops::Range;

use unicode_bidi::{BidiInfo, Level};
use unicode_script::Script;

use super::line::{Line, Run, moved};
use super::typeface::{Figures, Typeface};
use super::word_cache::Output;
use crate::base::characters::{is_formatting, is_plain_ascii, script_of};
use crate::base::error::{Error, Result};
use crate::base::message::message;
use crate::base::wording::quoted;
use crate::frame::{Font, Glyph, Point, Rect};

/// A grapheme, or several that are alike, and the font chosen for it.
pub(super) struct Grapheme<'a> {
    pub(super) text: Range<usize>,
    pub(super) face: &'a Typeface,
    pub(super) role: Role,
}

/// What a grapheme takes from its span. A text in one style has the default.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Role {
    pub(super) span: usize,
    pub(super) figures: Figures,
    /// A picture is a cluster with no glyphs.
    pub(super) is_picture: bool,
}

#[derive(Debug, Clone, Default)]
pub(super) struct Shaped {
    pub(super) text: String,
    pub(super) clusters: Vec<Cluster>,
    fonts: Vec<Font>,
    /// Each glyph, and its place from the left edge of its cluster.
    glyphs: Vec<(u16, Point)>,
    has_right_to_left: bool,
}

/// Characters and glyphs that cannot be parted.
#[derive(Debug, Clone)]
pub(super) struct Cluster {
    pub(super) text: Range<usize>,
    pub(super) advance: f32,
    glyphs: Range<usize>,
    font: usize,
    level: Level,
    pub(super) span: usize,
}

impl Cluster {
    pub(super) fn is_in_a_run_with(&self, other: &Self) -> bool {
        (self.font, self.level, self.span) == (other.font, other.level, other.span)
    }
}

/// A stretch with one span, font, script and direction.
struct Stretch<'a> {
    text: Range<usize>,
    face: &'a Typeface,
    script: Script,
    level: Level,
    role: Role,
}

impl Shaped {
    /// Shapes `text`. `levels` gives the direction of each byte, and is empty for left to right.
    pub(super) fn new(text: &str, graphemes: &[Grapheme], levels: &[Level]) -> Result<Self> {
        let mut shaped = Self::empty(text, graphemes.len(), !levels.is_empty());
        for stretch in stretches(text, graphemes, levels) {
            shaped.add(&stretch).ok_or_else(|| {
                let font = stretch.face.font();
                let piece = quoted(&text[stretch.text]);
                Error::new(format!("the font {font:?} cannot draw {piece} in {}", quoted(text)))
                    .with_hint(message!("the font may be damaged: give another with {font} FILE", font))
            })?;
        }
        Ok(shaped)
    }

    /// As [`Self::new`] for text that runs left to right, and whose `pieces` each need only their own
    /// font. It is much faster, as words are shaped once. `None` for any other text.
    pub(super) fn of_words<'a>(text: &str, pieces: impl Iterator<Item = Grapheme<'a>>) -> Option<Self> {
        let mut shaped = Self::empty(text, text.len(), false);
        for Grapheme { text: range, face, role } in pieces.filter(|piece| !piece.text.is_empty()) {
            let stretch =
                Stretch { text: range.clone(), face, script: Script::Latin, level: Level::ltr(), role };
            if role.is_picture {
                shaped.add(&stretch)?;
            } else {
                shaped.add_glyphs(
                    &stretch,
                    &face.with_words(text, range, role.figures, |words| words.glyphs())?,
                )?;
            }
        }
        Some(shaped)
    }

    fn empty(text: &str, capacity: usize, has_right_to_left: bool) -> Self {
        Self {
            text: text.into(),
            clusters: Vec::with_capacity(capacity),
            glyphs: Vec::with_capacity(capacity),
            fonts: Vec::new(),
            has_right_to_left,
        }
    }

    fn add(&mut self, stretch: &Stretch) -> Option<()> {
        let Role { span, figures, is_picture } = stretch.role;
        let text = stretch.text.clone();
        let level = stretch.level;
        if is_picture {
            self.clusters.push(Cluster { text, advance: 0.0, glyphs: 0..0, font: 0, level, span });
            return Some(());
        }
        self.add_glyphs(
            stretch,
            &stretch.face.shape(&self.text, text, stretch.script, level.is_rtl(), figures)?,
        )
    }

    fn add_glyphs(&mut self, stretch: &Stretch, output: &[Output]) -> Option<()> {
        let Stretch { level, role: Role { span, .. }, .. } = *stretch;
        if self.fonts.last() != Some(stretch.face.font()) {
            self.fonts.push(stretch.face.font().clone());
        }
        let first = self.clusters.len();
        for group in output.chunk_by(|a, b| a.cluster == b.cluster) {
            let start = self.glyphs.len();
            let mut advance = 0.0;
            for glyph in group {
                self.glyphs.push((glyph.id, glyph.offset + Point::new(advance, 0.0)));
                advance += glyph.advance;
            }
            self.clusters.push(Cluster {
                text: group[0].cluster..stretch.text.end,
                advance,
                glyphs: start..self.glyphs.len(),
                font: self.fonts.len() - 1,
                level,
                span,
            });
        }
        let added = &mut self.clusters[first..];
        if level.is_rtl() {
            added.reverse();
        }
        let mut end = stretch.text.end;
        let is_ascii = is_plain_ascii(&self.text[stretch.text.clone()]);
        for cluster in added.iter_mut().rev() {
            let start = cluster.text.start;
            cluster.text.end = match is_ascii && start <= end {
                true => end,
                false => start + self.text.get(start..end)?.trim_end_matches(is_formatting).len(),
            };
            end = start;
        }
        Some(())
    }

    /// Visits some clusters from left to right, each with its distance from the left end.
    pub(super) fn walk(&self, clusters: Range<usize>, mut visit: impl FnMut(usize, f32)) -> f32 {
        let mut x = 0.0;
        let mut step = |index: usize| {
            visit(index, x);
            x += self.clusters[index].advance;
        };
        if self.has_right_to_left {
            let levels: Vec<Level> = self.clusters[clusters.clone()].iter().map(|c| c.level).collect();
            for index in BidiInfo::reorder_visual(&levels) {
                step(clusters.start + index);
            }
        } else {
            clusters.for_each(step);
        }
        x
    }

    /// The ink of each cluster, from its own origin.
    pub(super) fn inks(&self) -> Vec<Option<Rect>> {
        let ink = |cluster: &Cluster| {
            let font = &self.fonts[cluster.font];
            let glyphs = &self.glyphs[cluster.glyphs.clone()];
            glyphs.iter().filter_map(|&(id, at)| Some(moved(font.ink(id)?, at))).reduce(Rect::union)
        };
        self.clusters.iter().map(ink).collect()
    }

    pub(super) fn whole_line(&self) -> Line {
        self.line(0..self.clusters.len())
    }

    /// Some clusters as a line, with a run for each change of font or direction.
    pub(super) fn line(&self, clusters: Range<usize>) -> Line {
        let mut placed = Vec::with_capacity(clusters.len());
        let advance = self.walk(clusters, |index, x| placed.push((&self.clusters[index], x)));
        let runs = placed.chunk_by(|(a, _), (b, _)| a.is_in_a_run_with(b)).map(|run| self.run(run));
        Line { runs: runs.collect(), advance }
    }

    pub(super) fn font_of(&self, cluster: &Cluster) -> &Font {
        &self.fonts[cluster.font]
    }

    /// Each glyph of `cluster`, and its place in ems from the cluster's left edge.
    pub(super) fn glyphs_of(&self, cluster: &Cluster) -> &[(u16, Point)] {
        &self.glyphs[cluster.glyphs.clone()]
    }

    /// Some clusters from left to right.
    pub(super) fn in_visual_order(&self, clusters: Range<usize>) -> Cow<'_, [Cluster]> {
        if !self.has_right_to_left {
            return Cow::Borrowed(&self.clusters[clusters]);
        }
        let mut ordered = Vec::with_capacity(clusters.len());
        self.walk(clusters, |index, _| ordered.push(self.clusters[index].clone()));
        Cow::Owned(ordered)
    }

    /// Neighbouring clusters of one font and direction, each at its distance from the left.
    fn run(&self, placed: &[(&Cluster, f32)]) -> Run {
        let (left, right) = (placed[0].0, placed[placed.len() - 1].0);
        let text = left.text.start.min(right.text.start)..left.text.end.max(right.text.end);
        let mut glyphs = Vec::with_capacity(placed.len());
        for &(cluster, x) in placed {
            glyphs.extend(self.glyphs[cluster.glyphs.clone()].iter().map(|&(id, at)| Glyph {
                id,
                at: at + Point::new(x, 0.0),
                text: cluster.text.start - text.start..cluster.text.end - text.start,
            }));
        }
        Run { font: self.fonts[left.font].clone(), text: self.text[text].into(), glyphs }
    }
}

/// Cuts text where its font, script or direction changes. Shared characters take the script before them.
fn stretches<'a>(text: &str, graphemes: &[Grapheme<'a>], levels: &[Level]) -> Vec<Stretch<'a>> {
    let own_script = |grapheme: &Grapheme| script_of(&text[grapheme.text.clone()]);
    let mut script = graphemes.iter().find_map(own_script).unwrap_or(Script::Latin);
    let mut stretches: Vec<Stretch> = Vec::new();
    for grapheme in graphemes {
        script = own_script(grapheme).unwrap_or(script);
        let level = levels.get(grapheme.text.start).copied().unwrap_or(Level::ltr());
        let role = grapheme.role;
        match stretches.last_mut() {
            Some(last)
                if std::ptr::eq(last.face, grapheme.face)
                    && (last.script, last.level, last.role) == (script, level, role) =>
            {
                last.text.end = grapheme.text.end;
            }
            _ => stretches.push(Stretch {
                text: grapheme.text.clone(),
                face: grapheme.face,
                script,
                level,
                role,
            }),
        }
    }
    stretches
}
