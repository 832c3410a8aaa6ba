//! Scraps of paper: their colours, their cut or torn edges, and what was printed on them.

use super::chance::Chance;
use crate::draw::{Color, Frame, Path, Point, Rect, Transform};

/// The least contrast between a letter and anything behind it: WCAG's level for body text.
pub(super) const READABLE: f32 = 4.5;

/// A paper, and the inks that suit it.
pub(super) struct Stock {
    pub(super) paper: Color,
    pub(super) inks: [Color; 2],
}

const fn stock(paper: u32, first: u32, second: u32) -> Stock {
    Stock { paper: Color::hex(paper), inks: [Color::hex(first), Color::hex(second)] }
}

pub(super) static STOCKS: [Stock; 16] = [
    stock(0xF1EBDA, 0x000000, 0xB3141C), // newsprint
    stock(0xFFFFFF, 0xC8102E, 0x000000),
    stock(0xDEDEDE, 0x000000, 0x16357F),
    stock(0xFBF3C9, 0x16357F, 0x000000),
    stock(0xD9B583, 0x000000, 0x5A1410), // parcel paper
    stock(0xFFD21F, 0x000000, 0x9C0F17),
    stock(0xF9B4CB, 0x000000, 0x7A0C3C),
    stock(0xA9DCF0, 0x0D2A66, 0x8F1018),
    stock(0xBFE3A5, 0x0E4424, 0x000000),
    stock(0xFF9124, 0x000000, 0x1B1F4B),
    stock(0x000000, 0xFFFFFF, 0xFFD21F),
    stock(0x222222, 0xFFFFFF, 0xFF9EC0),
    stock(0xCE1126, 0xFFFFFF, 0xFFF6C2),
    stock(0x1546A0, 0xFFFFFF, 0xFFE14D),
    stock(0x00705F, 0xFFFFFF, 0xFFF6C2),
    stock(0x6A2382, 0xFFFFFF, 0xFFE14D),
];

/// Inks for letters that stand straight on a white page.
pub(super) static INKS: [Color; 10] = [
    Color::hex(0x000000),
    Color::hex(0xCE1126),
    Color::hex(0x1546A0),
    Color::hex(0x1B7A34),
    Color::hex(0x6A2382),
    Color::hex(0xC24A00),
    Color::hex(0x00727F),
    Color::hex(0xC2186B),
    Color::hex(0x6B3E1A),
    Color::hex(0x1F6FD6),
];

/// A scrap that covers some box whole.
pub(super) struct Scrap {
    /// The coloured face, clockwise.
    face: Vec<Point>,
    /// The edge of the white core, where tearing has laid it bare.
    core: Option<Vec<Point>>,
    /// Four corners that lie on or inside the face, between which a pattern may run.
    corners: [Point; 4],
    em: f32,
}

impl Scrap {
    /// Cuts or tears around `held`, for letters of size `em`.
    pub(super) fn around(held: Rect, em: f32, chance: &mut Chance) -> Self {
        let mut corners = held.corners();
        for (corner, (x, y)) in corners.iter_mut().zip([(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]) {
            *corner =
                *corner + Point::new(x * chance.between(0.0..=0.08), y * chance.between(0.0..=0.1)) * em;
        }
        let mut scrap = Self { face: corners.to_vec(), core: None, corners, em };
        match chance.below(6) {
            0 | 1 => scrap.tear(chance),
            2 => scrap.snip(chance),
            _ => {}
        }
        scrap
    }

    /// Makes two sides in two strokes each, as small scissors do.
    fn snip(&mut self, chance: &mut Chance) {
        let first = chance.below(2);
        for side in [first + 2, first] {
            let (from, to) = (self.corners[side], self.corners[(side + 1) % 4]);
            let bulge = outward(side) * (self.em * chance.between(0.03..=0.06));
            self.face.insert(side + 1, along(from, to, chance.between(0.25..=0.75)) + bulge);
        }
    }

    /// Tears the top or the bottom, and perhaps other sides.
    fn tear(&mut self, chance: &mut Chance) {
        let mut face = Vec::new();
        let mut core = Vec::new();
        let certain = 2 * chance.below(2);
        for side in 0..4 {
            let (from, to) = (self.corners[side], self.corners[(side + 1) % 4]);
            face.push(from);
            core.push(from);
            if side != certain && !chance.one_in(2 + side as u64 % 2 * 2) {
                continue;
            }
            let length = (to.x - from.x).abs().max((to.y - from.y).abs());
            let steps = (length / self.em * 16.0).clamp(4.0, 200.0) as u16;
            let mut rise = chance.between(0.0..=0.04);
            let mut rim = chance.between(0.03..=0.06);
            for step in 0..steps {
                rise = (rise + chance.between(-0.025..=0.025)).clamp(0.0, 0.06);
                rim = (rim + chance.between(-0.022..=0.022)).clamp(0.02, 0.07);
                let at = along(from, to, (f32::from(step) + chance.between(0.2..=0.8)) / f32::from(steps));
                face.push(at + outward(side) * (rise * self.em));
                core.push(at + outward(side) * ((rise + rim) * self.em));
            }
        }
        (self.face, self.core) = (face, Some(core));
    }

    /// Draws the scrap lying on `ground`, ready for letters in `ink`.
    pub(super) fn draw(
        &self,
        frame: &mut Frame,
        paper: Color,
        ink: Color,
        ground: Color,
        chance: &mut Chance,
    ) {
        let edge = Path::polygon(self.core.as_ref().unwrap_or(&self.face).iter().copied());
        let mut shadow = Frame::new();
        shadow.fill(edge.clone(), ground.mix(Color::BLACK, 0.3));
        frame.append(shadow, Transform::translate(0.028 * self.em, 0.038 * self.em));
        // Pale paper on a pale ground needs a line to show where it ends.
        let outermost = if self.core.is_some() { Color::WHITE } else { paper };
        if outermost.contrast(ground) < 1.25 {
            frame.stroke(edge.clone(), ground.mix(Color::BLACK, 0.3), 0.02 * self.em);
        }
        if self.core.is_some() {
            frame.fill(edge, Color::grey(0xF7));
        }
        frame.fill(Path::polygon(self.face.iter().copied()), paper);

        let tint = [paper.mix(ink, 0.16), paper.mix(Color::WHITE, 0.45), paper.mix(Color::BLACK, 0.22)];
        let shows = |tint: &Color| tint.contrast(ink) >= READABLE && tint.contrast(paper) > 1.08;
        let pattern = match chance.below(9) {
            0 => self.bands(0.14, 0.15, false),
            1 => self.bands(0.15, 0.5, true),
            2 => self.dots(),
            3 => self.bands(0.16, 0.12, false).and(self.bands(0.16, 0.12, true)),
            _ => return,
        };
        if let Some(tint) = tint.into_iter().find(shows) {
            frame.fill(pattern, tint);
        }
    }

    /// The point at shares `across` and `down` between the corners.
    fn at(&self, across: f32, down: f32) -> Point {
        let [a, b, c, d] = self.corners;
        along(along(a, b, across), along(d, c, across), down)
    }

    /// How many steps of about `pitch` ems fit across and down.
    fn counts(&self, pitch: f32) -> [u16; 2] {
        let [a, b, _, d] = self.corners;
        [b.x - a.x, d.y - a.y].map(|length| (length / (pitch * self.em)).round().clamp(2.0, 80.0) as u16)
    }

    /// Rules or stripes, each `share` of the pitch wide.
    fn bands(&self, pitch: f32, share: f32, upright: bool) -> Path {
        let count = self.counts(pitch)[usize::from(!upright)];
        let mut path = Path::new();
        for band in 0..count {
            let [from, to] =
                [-share, share].map(|side| (f32::from(band) + 0.5 + side / 2.0) / f32::from(count));
            let area = if upright {
                Rect::new(from, 0.0, to - from, 1.0)
            } else {
                Rect::new(0.0, from, 1.0, to - from)
            };
            path = path.and(Path::polygon(area.corners().map(|corner| self.at(corner.x, corner.y))));
        }
        path
    }

    /// A coarse halftone screen that fades upwards.
    fn dots(&self) -> Path {
        let [columns, rows] = self.counts(0.1);
        let mut path = Path::new();
        for (row, column) in
            (0..rows).flat_map(|row| (row % 2..columns).step_by(2).map(move |column| (row, column)))
        {
            let down = (f32::from(row) + 0.5) / f32::from(rows);
            let center = self.at((f32::from(column) + 0.5) / f32::from(columns), down);
            let radius = (0.016 + 0.028 * down) * self.em;
            path = path.and(Path::polygon((0..4).map(|side| center + outward(side) * radius)));
        }
        path
    }
}

fn along(from: Point, to: Point, share: f32) -> Point {
    from * (1.0 - share) + to * share
}

/// The way out through each side, clockwise from the top.
fn outward(side: usize) -> Point {
    [Point::new(0.0, -1.0), Point::new(1.0, 0.0), Point::new(0.0, 1.0), Point::new(-1.0, 0.0)][side]
}
