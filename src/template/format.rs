//! Fitting a drawing to a card: its size, its bleed, and art that is extended into the bleed.

use crate::draw::{BlendMode, Frame, Group, Path, Point, Rect, Size, Transform};
use crate::svg::View;

/// A difference in shape that nobody sees when a drawing is stretched over it.
const UNSEEN_STRETCH: f32 = 1.02;
/// Art that stops this near the edge of its page, in points, is meant to reach it.
const NEAR_THE_EDGE: f32 = 0.75;
/// How far a reflection runs under its original, so that no seam shows.
const OVERLAP: f32 = 0.25;

/// The card that a drawing is made into. Its origin is the top left corner of the cut.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Format {
    pub(crate) cut: Size,
    pub(crate) bleed: f32,
    /// How much of each side of the drawing's own page is bleed.
    pub(crate) trim: f32,
    /// Pixels to the point, for filters.
    pub(crate) resolution: f32,
}

/// A format, for the page of one drawing.
pub(super) struct Fitting {
    pub(super) to_card: Transform,
    pub(super) view: View,
    page: Rect,
    /// What may have ink.
    inked: Rect,
    has_bleed: bool,
}

impl Format {
    /// Whether a drawing of `size` covers the card, or would leave bands at two sides.
    pub(crate) fn suits(self, size: Size) -> bool {
        let own = Rect::at(Point::ZERO, size).inset(self.trim);
        let ratio = (own.width / own.height) / (self.cut.width / self.cut.height);
        ratio.max(1.0 / ratio) <= UNSEEN_STRETCH
    }

    pub(super) fn fitting(self, size: Size) -> Fitting {
        let page = Rect::at(Point::ZERO, size);
        let own = page.inset(self.trim);
        let card = Rect::at(Point::ZERO, self.cut);
        let area = if self.suits(size) { card } else { card.fit(own.size()) };
        let [across, down] = [area.width / own.width, area.height / own.height];
        let to_card =
            Transform::new([across, 0.0, 0.0, down, area.x - own.x * across, area.y - own.y * down]);
        let shown = to_card.inverse().unwrap_or(Transform::IDENTITY).apply_to_rect(card.inset(-self.bleed));
        let has_bleed = self.bleed > 0.0;
        let inked = if has_bleed { shown } else { shown.intersection(page).unwrap_or(page) };
        let view = View { area: shown, resolution: (self.resolution * across, self.resolution * down) };
        Fitting { to_card, view, page, inked, has_bleed }
    }
}

impl Fitting {
    pub(super) fn overflows(&self, bounds: Rect) -> bool {
        let limit = self.inked.inset(-0.01);
        bounds.x < limit.x
            || bounds.y < limit.y
            || bounds.right() > limit.right()
            || bounds.bottom() > limit.bottom()
    }

    /// `frame`, with nothing past the bleed. A clip is a group, so it must carry the `blend` mode outside.
    pub(super) fn cropped(&self, frame: Frame, blend: BlendMode) -> Frame {
        let mut cropped = Frame::new();
        cropped.group(Group::new(frame).clip(Path::rect(self.inked)).blend(blend));
        cropped
    }

    /// `frame`, over its reflection in each side of the page that it reaches but does not bleed past.
    pub(super) fn extended(&self, frame: Frame) -> Frame {
        let Some(ink) = self.has_bleed.then(|| frame.bounds()).flatten() else { return frame };
        let page = self.page;
        let inked = self.inked;
        let across = mirrors([ink.x, ink.right()], [page.x, page.right()], [inked.x, inked.right()]);
        let down = mirrors([ink.y, ink.bottom()], [page.y, page.bottom()], [inked.y, inked.bottom()]);
        let mut whole = Frame::new();
        for (x, y) in across.iter().flat_map(|x| down.iter().map(move |y| (x, y))).skip(1) {
            let reflection =
                frame.clone().transformed(Transform::new([x.scale, 0.0, 0.0, y.scale, x.shift, y.shift]));
            whole.group(Group::new(reflection).clip(Path::rect(Rect::new(
                x.from,
                y.from,
                x.to - x.from,
                y.to - y.from,
            ))));
        }
        whole.append(frame, Transform::IDENTITY);
        whole
    }
}

/// A reflection along one axis, and the stretch in which it shows.
struct Mirror {
    scale: f32,
    shift: f32,
    from: f32,
    to: f32,
}

/// For the two ends of some ink, of the page and of the bleed: no reflection, and then each that is needed.
fn mirrors(ink: [f32; 2], page: [f32; 2], inked: [f32; 2]) -> Vec<Mirror> {
    let mut all = vec![Mirror { scale: 1.0, shift: 0.0, from: inked[0], to: inked[1] }];
    if ink[0] <= page[0] + NEAR_THE_EDGE && ink[0] > inked[0] + 0.01 && inked[0] < page[0] && ink[1] > page[0]
    {
        let axis = ink[0].max(page[0]) + OVERLAP;
        all.push(Mirror { scale: -1.0, shift: 2.0 * axis, from: inked[0], to: axis });
    }
    if ink[1] >= page[1] - NEAR_THE_EDGE && ink[1] < inked[1] - 0.01 && inked[1] > page[1] && ink[0] < page[1]
    {
        let axis = ink[1].min(page[1]) - OVERLAP;
        all.push(Mirror { scale: -1.0, shift: 2.0 * axis, from: axis, to: inked[1] });
    }
    all
}
