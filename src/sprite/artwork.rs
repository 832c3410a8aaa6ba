//! One card as a drawing at its printed size, with bleed.

use super::Card;
use super::fit::{distance, median};
use crate::base::error::Result;
use crate::draw::{Color, Frame, Image, Path, Point, Rect, Size};

/// A difference in shape that nobody sees when the picture is stretched over it.
const UNSEEN_STRETCH: f32 = 1.04;

/// Where a card's picture lies on a card of `size`: all over it, or centred if its shape differs.
pub(crate) fn picture_area(card: &Card, size: Size, stretch: bool) -> Rect {
    let whole = Rect::at(Point::ZERO, size);
    let fitted = whole.fit(Size::new(card.width as f32, card.height as f32));
    let near = fitted.width * fitted.height * UNSEEN_STRETCH >= size.width * size.height;
    if stretch || near { whole } else { fitted }
}

/// The card with its top left cut at the origin. A plain rim runs on into the bleed; art that
/// reaches the edge is mirrored there.
pub(super) fn draw(card: &Card, size: Size, bleed: f32, stretch: bool) -> Result<Frame> {
    let area = picture_area(card, size, stretch);
    let inked = Rect::at(Point::ZERO, size).inset(-bleed);
    let mut frame = Frame::new();
    match plain_rim(card) {
        Some(Color::WHITE) => {}
        Some(color) => frame.fill(Path::rect(inked), color),
        None if area != inked => frame.image(&picture(mirrored(card, area, inked))?, inked),
        None => {}
    }
    frame.image(&picture(card.clone())?, area);
    Ok(frame)
}

fn picture(Card { width, height, rgba }: Card) -> Result<Image> {
    Image::from_rgba(width, height, rgba)
}

/// The colour on paper just inside the card's outline, if it is the same most of the way round.
fn plain_rim(card: &Card) -> Option<Color> {
    let (width, height) = (i64::from(card.width), i64::from(card.height));
    let inset = 2 + width.min(height) / 60;
    let level = (width / 8..width - width / 8).flat_map(|x| [(x, inset), (x, height - 1 - inset)]);
    let upright = (height / 8..height - height / 8).flat_map(|y| [(inset, y), (width - 1 - inset, y)]);
    let on_paper = |(x, y)| {
        let pixel = card.nearest(x, y);
        let over_white = |channel: u8| 255 - (u16::from(255 - channel) * u16::from(pixel[3]) / 255) as u8;
        [over_white(pixel[0]), over_white(pixel[1]), over_white(pixel[2]), 255]
    };
    let ring: Vec<[u8; 4]> = level.chain(upright).map(on_paper).collect();
    let usual @ [red, green, blue, _] =
        [0, 1, 2, 3].map(|channel| median(ring.iter().map(|pixel| pixel[channel])));
    let alike = ring.iter().filter(|&&pixel| distance(pixel, usual) < 24).count();
    // A white that JPEG has dirtied would cost ink all round the card.
    let color = if distance(usual, [255; 4]) < 10 { Color::WHITE } else { Color::rgb(red, green, blue) };
    (alike * 3 >= ring.len() * 2).then_some(color)
}

/// A picture for `inked` that reflects the card in the sides of `area`.
fn mirrored(card: &Card, area: Rect, inked: Rect) -> Card {
    // The source of each pixel on one axis, and whether the card itself will hide that pixel.
    let sources = |pixels: u32, start: f32, side: f32, from: f32, length: f32| -> Vec<(u32, bool)> {
        let count = ((length / side * pixels as f32).ceil() as u32).min(2 * pixels + 64);
        let source = |index: u32| {
            let share = (from + (index as f32 + 0.5) / count as f32 * length - start) / side;
            let folded = 1.0 - (share.rem_euclid(2.0) - 1.0).abs();
            (((folded * pixels as f32) as u32).min(pixels - 1), (0.05..0.95).contains(&share))
        };
        (0..count).map(source).collect()
    };
    let xs = sources(card.width, area.x, area.width, inked.x, inked.width);
    let ys = sources(card.height, area.y, area.height, inked.y, inked.height);
    Card::from_fn(xs.len() as u32, ys.len() as u32, |x, y| match (xs[x as usize], ys[y as usize]) {
        // Left blank, the hidden part takes no room in a file.
        ((_, true), (_, true)) => [255; 4],
        ((x, _), (y, _)) => card.pixel(x, y),
    })
}
