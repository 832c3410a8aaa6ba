//! The quick way to write text: plain runs that follow one another, in one text object.
//!
//! A run is plain if it has an opaque colour and one baseline, and each glyph is a cluster of its own
//! with its usual meaning. [`super::text`] writes any run, and is the reference for this.

use super::glyph_codes::{GlyphCodes, Subset, UNSEEN};
use super::ops::ColorSpace;
use super::resources::{Kind, Resource, Resources};
use super::tokens::{Tokens, thousandths};
use crate::frame::{Color, Content, Inks, Item, Paint, Point, TextRun, Transform};

/// One text object, with y up and the origin at that of its first run.
pub(super) struct Lines<'a> {
    pub(super) tokens: &'a mut Tokens,
    pub(super) resources: &'a mut Resources,
    pub(super) codes: &'a GlyphCodes,
    pub(super) inks: &'a Inks,
}

/// What the operators so far have set. Lengths are in thousandths.
#[derive(Default)]
struct State {
    color: Option<Color>,
    font: Option<(usize, i64)>,
    line: [i64; 2],
}

/// The run of an item and its colour, if nothing but its glyphs could keep it from being plain.
pub(super) fn opaque_run(item: &Item) -> Option<(&TextRun, Color)> {
    let Content::Text(run @ TextRun { paint: Paint::Solid(color), .. }) = &item.content else { return None };
    (color.alpha == 255 && run.embolden == 0.0 && !run.font.is_hidden()).then_some((run, *color))
}

impl Lines<'_> {
    /// Writes the plain runs at the start of `items` that are scaled and turned as the first is, and
    /// returns how many there were.
    pub(super) fn write(&mut self, items: &[Item]) -> usize {
        let [a, b, c, d, x, y] = items[0].transform.0;
        let Some(to_text) = Transform([a, b, -c, -d, 0.0, 0.0]).inverse() else { return 0 };
        let mut state = State::default();
        let mut count = 0;
        self.tokens.text("BT ");
        for item in items {
            let [linear @ .., own_x, own_y] = item.transform.0;
            let Some((run, color)) = opaque_run(item).filter(|_| linear == [a, b, c, d]) else { break };
            let origin = to_text.apply(Point::new(own_x - x, own_y - y));
            let before = self.tokens.0.len();
            if self.add(run, color, origin, &mut state).is_none() {
                self.tokens.0.truncate(before);
                break;
            }
            count += 1;
        }
        self.tokens.text("ET ");
        count
    }

    /// `None` if the run is not plain after all.
    fn add(&mut self, run: &TextRun, color: Color, origin: Point, state: &mut State) -> Option<()> {
        /// Beyond this, a viewer's sum of the moves would drift.
        const FARTHEST: f32 = 3e4;
        let subset = self.codes.subset(&run.font)?;
        let first = run.glyphs.first()?.at;
        let start = [origin.x + first.x, origin.y - first.y];
        if !start.iter().all(|length| length.abs() < FARTHEST) || run.size < 0.5 {
            return None;
        }
        if state.color.replace(color) != Some(color) {
            let color = self.inks.resolve(color);
            let space = ColorSpace::of(color);
            for share in space.shares(color) {
                self.tokens.decimal(thousandths(share));
            }
            self.tokens.text(["g ", "rg ", "k "][space as usize]);
        }
        let font = Resource::new(Kind::Font, subset.readings[0]);
        let size = thousandths(run.size);
        if state.font.replace((subset.readings[0], size)) != Some((subset.readings[0], size)) {
            self.tokens.name(font).decimal(size).text("Tf ");
        }
        let line = start.map(thousandths);
        self.tokens.decimal(line[0] - state.line[0]).decimal(line[1] - state.line[1]).text("Td[(");
        state.line = line;
        show(self.tokens, run, subset)?;
        self.tokens.text(")]TJ ");
        self.resources.mention(font);
        Some(())
    }
}

/// The codes of a run's glyphs, with a step wherever one does not follow on from the last.
fn show(tokens: &mut Tokens, run: &TextRun, subset: &Subset) -> Option<()> {
    let start = run.glyphs[0].at;
    let scale = 1000.0 / run.size;
    let mut pen = 0.0;
    let mut cluster = usize::MAX;
    // Codes gather here, where each takes one store of four bytes and no look at a capacity.
    let mut codes = [0; 256 + 4];
    let mut length = 0;
    for glyph in &run.glyphs {
        let usual = subset.usual(glyph.id, run.text.as_bytes().get(glyph.text.clone())?)?;
        if glyph.text.start == cluster || glyph.at.y != start.y {
            return None;
        }
        cluster = glyph.text.start;
        let back = pen - (glyph.at.x - start.x) * scale;
        if back.abs() >= UNSEEN + 0.5 {
            let back = (back + 0.5f32.copysign(back)) as i32;
            tokens.0.extend_from_slice(&codes[..std::mem::take(&mut length)]);
            tokens.text(")").integer(back.into()).text("(");
            pen -= back as f32;
        }
        if length > 256 {
            tokens.0.extend_from_slice(&codes[..std::mem::take(&mut length)]);
        }
        codes[length..length + 4].copy_from_slice(&usual.escaped);
        length += usize::from(usual.length);
        pen += usual.width;
    }
    tokens.0.extend_from_slice(&codes[..length]);
    Some(())
}
