//! Growing a theme's page to the shape of its card, with all the growth in the grid.
//!
//! What lies beside the grid keeps its size. Borders and grounds lengthen, and ornaments move apart.

use crate::frame::{Content, Frame, Item, Paint, Path, Point, Rect, Size, Transform};

/// What covers more than this share of the page, across or down, is lengthened that way.
const LONG: f32 = 0.5;
/// Shapes this near each other, in points, are one ornament.
const NEAR: f32 = 1.5;
/// Finding ornaments takes time with the square of this. Past it, each shape moves alone.
const MOST_GATHERED: usize = 3_000;

#[derive(Debug, Clone, Copy)]
pub(super) struct Stretch {
    across: Axis,
    down: Axis,
}

#[derive(Debug, Clone, Copy)]
struct Axis {
    page: f32,
    /// Where the grid starts and ends.
    from: f32,
    to: f32,
    growth: f32,
}

impl Axis {
    fn shift(self, at: f32) -> f32 {
        self.growth * ((at - self.from) / (self.to - self.from)).clamp(0.0, 1.0)
    }

    fn is_long(self, length: f32) -> bool {
        length > LONG * self.page
    }

    /// How far something that keeps its size moves. It stays with the one side of the grid that it is at.
    fn rigid_shift(self, start: f32, length: f32) -> f32 {
        let reach = 0.02 * self.page;
        match (start < self.from + reach, start + length > self.to - reach) {
            (true, false) => 0.0,
            (false, true) => self.growth,
            _ => self.shift(start + length / 2.0),
        }
    }
}

impl Stretch {
    pub(super) fn new(page: Size, grid: Rect, card: Size) -> Self {
        Self {
            across: Axis {
                page: page.width,
                from: grid.x,
                to: grid.right(),
                growth: card.width - page.width,
            },
            down: Axis {
                page: page.height,
                from: grid.y,
                to: grid.bottom(),
                growth: card.height - page.height,
            },
        }
    }

    pub(super) fn shift(self, point: Point) -> Point {
        Point::new(self.across.shift(point.x), self.down.shift(point.y))
    }

    pub(super) fn rect(self, area: Rect) -> Rect {
        Rect::around(area.corners().map(|corner| corner + self.shift(corner))).unwrap_or(area)
    }

    pub(super) fn rigid_shift(self, area: Rect) -> Point {
        Point::new(self.across.rigid_shift(area.x, area.width), self.down.rigid_shift(area.y, area.height))
    }

    fn is_long(self, area: Rect) -> bool {
        self.across.is_long(area.width) || self.down.is_long(area.height)
    }

    /// Moves the items of some `frames`, which lie on the page together.
    pub(super) fn apply(self, frames: &mut [&mut Frame]) {
        let mut small: Vec<(&mut Item, Rect)> = Vec::new();
        for item in frames.iter_mut().flat_map(|frame| &mut frame.items) {
            match item.bounds() {
                Some(area) if self.is_long(area) && !matches!(item.content, Content::Text(_)) => {
                    self.lengthen(item, area)
                }
                Some(area) => small.push((item, area)),
                None => {}
            }
        }
        let ornaments = ornaments(&small.iter().map(|(_, area)| *area).collect::<Vec<_>>());
        for ((item, area), ornament) in small.into_iter().zip(ornaments) {
            // A garland of shapes that touch spreads out along its length.
            let Point { x, y } = self.rigid_shift(ornament);
            let own = self.shift(area.center());
            let x = if self.across.is_long(ornament.width) { own.x } else { x };
            let y = if self.down.is_long(ornament.height) { own.y } else { y };
            item.transform = item.transform.then(Transform::translate(x, y));
        }
    }

    fn lengthen(self, item: &mut Item, area: Rect) {
        let to_page = item.transform;
        let Some(to_own) = to_page.inverse() else { return };
        let rigid = self.rigid_shift(area);
        let on_page = |point: Point| {
            let own = self.shift(point);
            let x = if self.across.is_long(area.width) { own.x } else { rigid.x };
            point + Point::new(x, if self.down.is_long(area.height) { own.y } else { rigid.y })
        };
        let moved = |point: Point| to_own.apply(on_page(to_page.apply(point)));
        let goal = Rect::around(area.corners().map(on_page)).unwrap_or(area);
        let scales = [goal.width / area.width, goal.height / area.height]
            .map(|scale| if scale.is_finite() { scale } else { 1.0 });
        let scaled = |[across, down]: [f32; 2]| {
            let (from, to) = (area.center(), goal.center());
            to_page.then(Transform::new([
                across,
                0.0,
                0.0,
                down,
                to.x - across * from.x,
                to.y - down * from.y,
            ]))
        };
        match &mut item.content {
            Content::Fill { path, paint: Paint::Solid(_), .. } | Content::Stroke { path, .. } => {
                *path = path.mapped(moved)
            }
            Content::Tiling(tiling) => {
                tiling.area = Rect::around(tiling.area.corners().map(moved)).unwrap_or(tiling.area)
            }
            Content::Group(group) if group.mask.is_none() => {
                if let Some(clip) = &mut group.clip {
                    clip.path = clip.path.mapped(moved);
                }
                let mut inside = std::mem::take(&mut group.frame).transformed(to_page);
                self.apply(&mut [&mut inside]);
                group.frame = inside.transformed(to_own);
            }
            // A photo is enlarged and cut, and never distorted.
            Content::Image(_) => {
                let mut frame = Frame::new();
                frame.push(scaled([scales[0].max(scales[1]); 2]), item.content.clone());
                *item = Item { transform: Transform::IDENTITY, content: frame.clipped(Path::rect(goal)) };
            }
            _ => item.transform = scaled(scales),
        }
    }
}

/// For each of `areas`, a box around it and all that it touches, directly or through others.
fn ornaments(areas: &[Rect]) -> Vec<Rect> {
    let mut whole = areas.to_vec();
    let mut unseen: Vec<usize> = (0..areas.len()).filter(|_| areas.len() <= MOST_GATHERED).collect();
    while let Some(first) = unseen.pop() {
        let mut members = vec![first];
        let mut next = 0;
        while let Some(reach) = members.get(next).map(|&member| areas[member].inset(-NEAR)) {
            members.extend(
                unseen.extract_if(.., |other| reach.intersection(areas[*other].inset(-0.01)).is_some()),
            );
            next += 1;
        }
        let around = members.iter().fold(areas[first], |around, &member| around.union(areas[member]));
        for member in members {
            whole[member] = around;
        }
    }
    whole
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::frame::Color;

    #[test]
    fn a_border_lengthens_and_an_ornament_moves_whole() {
        let mut frame = Frame::new();
        let drawn = [
            (5.0, 5.0, 90.0, 90.0),
            (40.0, 2.0, 10.0, 6.0),
            (50.0, 2.0, 10.0, 6.0),
            (85.0, 85.0, 10.0, 10.0),
        ];
        for (x, y, width, height) in drawn {
            frame.fill(Path::rect(Rect::new(x, y, width, height)), Color::BLACK);
        }
        let stretch =
            Stretch::new(Size::new(100.0, 100.0), Rect::new(10.0, 20.0, 80.0, 70.0), Size::new(140.0, 120.0));
        stretch.apply(&mut [&mut frame]);
        let found: Vec<Rect> = frame.items.iter().filter_map(Item::bounds).collect();
        let expected = [
            (5.0, 5.0, 130.0, 110.0),
            (60.0, 2.0, 10.0, 6.0),
            (70.0, 2.0, 10.0, 6.0),
            (125.0, 105.0, 10.0, 10.0),
        ];
        assert_eq!(found, expected.map(|(x, y, width, height)| Rect::new(x, y, width, height)));
    }
}
