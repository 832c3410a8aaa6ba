//! How far a text may grow: to the edge of what it sits on, or to its neighbour.

use crate::draw::{Point, Rect, Transform};
use crate::svg::{Lettering, Role};

/// Text keeps this share of a panel's width from its edge, up to [`WIDEST_MARGIN`] points.
const MARGIN: f32 = 0.04;
const WIDEST_MARGIN: f32 = 12.0;
const FAR: f32 = 1e5;

/// Something else on the page.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub(super) role: Role,
    pub(super) area: Rect,
    /// If it is a text that grows too, the point that it grows from, and the share that lies before that.
    pub(super) growth: Option<(Point, f32)>,
}

/// The box that a text must keep within, in its own coordinates. `extent` is that of the drawing's own
/// words, or the box that they wrap in.
pub(super) fn room_for(
    lettering: &Lettering,
    extent: Rect,
    to_page: Transform,
    page: Rect,
    neighbours: impl Iterator<Item = Neighbour>,
) -> Rect {
    let size = lettering.size;
    let on_page = to_page.apply_to_rect(extent);
    let limit = page.inset(-1.0);
    let leaves_page =
        on_page.x < limit.x || on_page.right() > limit.right() || on_page.bottom() > limit.bottom();
    match lettering.anchor() {
        Some((at, anchor)) => {
            let room = Grower { at, anchor, size, extent, to_page }.room(page, neighbours);
            if lettering.wraps() && !leaves_page {
                Rect { x: extent.x, width: extent.width, ..room }
            } else {
                room
            }
        }
        None if lettering.wraps() && leaves_page => {
            // Only the card's own ground bounds a box that has been drawn too large.
            let is_ground = |it: &Neighbour| it.area.width * it.area.height * 2.0 > page.width * page.height;
            let at = Point::new(extent.center().x, extent.y + size);
            let grower = Grower { at, anchor: 0.5, size, extent: Rect { width: 0.0, ..extent }, to_page };
            grower.room(page, neighbours.filter(is_ground)).intersection(extent).unwrap_or(extent)
        }
        None => extent,
    }
}

/// A text, in its own coordinates.
struct Grower {
    at: Point,
    anchor: f32,
    size: f32,
    extent: Rect,
    to_page: Transform,
}

impl Grower {
    fn room(&self, page: Rect, neighbours: impl Iterator<Item = Neighbour>) -> Rect {
        let Some(([mut left, mut right, mut bottom], to_own)) =
            self.reach_within(page).zip(self.to_page.inverse())
        else {
            return Rect::new(-FAR, -FAR, 2.0 * FAR, 2.0 * FAR);
        };
        // A line that breaks in two grows upwards as well.
        let mut top = self.extent.y - 0.25 * self.size;
        // Nothing nearer than this is in the way: the designer has put the text over it.
        let half = self.extent.width / 2.0;
        let nearest_left = self.at.x - self.anchor * half;
        let nearest_right = self.at.x + (1.0 - self.anchor) * half;
        for neighbour in neighbours {
            let area = to_own.apply_to_rect(neighbour.area);
            if matches!(neighbour.role, Role::Panel(_) | Role::Picture)
                && let Some([from, to, below]) = self.reach_within(neighbour.area)
            {
                let is_centred =
                    self.anchor == 0.5 && (area.center().x - self.at.x).abs() < 0.15 * area.width;
                if area.height >= 0.8 * self.size
                    && (is_centred || from <= nearest_left + self.size && to >= nearest_right - self.size)
                {
                    [left, right, bottom] = [left.max(from), right.min(to), bottom.min(below)];
                }
                continue;
            }
            if !matches!(neighbour.role, Role::Text | Role::Picture) {
                continue;
            }
            let gap = 0.3 * self.size;
            let is_beside =
                area.y < self.at.y - 0.1 * self.size && area.bottom() > self.at.y - 0.6 * self.size;
            // Two texts that grow towards each other share what lies between them.
            let growth = neighbour.growth.map(|(at, anchor)| (to_own.apply(at).x, anchor));
            let shared = |(other, theirs): (f32, f32), ours: f32| {
                self.at.x + (other - self.at.x) * ours / (ours + theirs)
            };
            if is_beside && area.x > nearest_right {
                let limit = growth
                    .filter(|&(_, anchor)| anchor == 1.0)
                    .map_or(area.x, |it| shared(it, 1.0 - self.anchor));
                right = right.min(limit.max(nearest_right) - gap);
            } else if is_beside && area.right() < nearest_left {
                let limit = growth
                    .filter(|&(_, anchor)| anchor == 0.0)
                    .map_or(area.right(), |(at, _)| shared((at, 1.0), self.anchor));
                left = left.max(limit.min(nearest_left) + gap);
            } else if area.x < self.extent.right() && area.right() > self.extent.x {
                if area.y > self.at.y {
                    bottom = bottom.min(area.y);
                } else if area.bottom() <= self.at.y - 0.6 * self.size {
                    top = top.max(area.bottom().min(self.extent.y));
                }
            }
        }
        Rect::new(left, top, right - left, bottom - top)
    }

    /// How far left, right and down the text can go within `area` of the page, if it starts inside.
    fn reach_within(&self, area: Rect) -> Option<[f32; 3]> {
        let inward = (0.5 - self.anchor) * 0.2 * self.size;
        let start = Point::new(self.at.x + inward, self.at.y - 0.3 * self.size);
        let origin = self.to_page.apply(start);
        if !(area.x..=area.right()).contains(&origin.x) || !(area.y..=area.bottom()).contains(&origin.y) {
            return None;
        }
        let run = |step: Point| {
            let way = self.to_page.apply(start + step) - origin;
            let until = |speed: f32, from: f32, low: f32, high: f32| match speed {
                1e-4.. => (high - from) / speed,
                ..-1e-4 => (low - from) / speed,
                _ => FAR,
            };
            until(way.x, origin.x, area.x, area.right()).min(until(way.y, origin.y, area.y, area.bottom()))
        };
        let [left, right, down] =
            [Point::new(-1.0, 0.0), Point::new(1.0, 0.0), Point::new(0.0, 1.0)].map(run);
        let margin = (MARGIN * (left + right)).min(WIDEST_MARGIN);
        Some([start.x - left + margin, start.x + right - margin, start.y + down - margin / 2.0])
    }
}
