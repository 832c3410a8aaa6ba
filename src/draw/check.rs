//! The limits on what a program may draw, which keep both back ends and PDF viewers out of trouble.

use crate::base::error::{Error, ErrorKind, Result};
use crate::base::wording::grouped;
use crate::frame::{Content, Frame, Path, Point, Rect, Size, Stroke, Transform};

/// No coordinate, length or scale is further from zero. It is 350 metres.
const FURTHEST: f32 = 1e6;
/// Viewers stop drawing forms that are nested much deeper.
const DEEPEST: usize = 32;
/// Each tile may be painted four times for the one around it.
const DEEPEST_TILE: usize = 4;
const MOST_DASHES: u64 = 100_000;
/// In points: PDF viewers take no page over 200 inches.
const PAGE_SIDES: std::ops::RangeInclusive<f32> = 1.0..=14_400.0;

/// `what` names the numbers: "a path".
pub(super) fn numbers(what: &str, numbers: impl IntoIterator<Item = f32>) -> Result<()> {
    match numbers.into_iter().find(|number| !(-FURTHEST..=FURTHEST).contains(number)) {
        None => Ok(()),
        Some(number) => Err(Error::new(format!("{what} holds the number {number:?}"))
            .with_hint("keep numbers within a million of zero, and look for a division by zero")),
    }
}

pub(super) fn points(what: &str, points: impl IntoIterator<Item = Point>) -> Result<()> {
    numbers(what, points.into_iter().flat_map(|point| [point.x, point.y]))
}

pub(super) fn rect(what: &str, rect: Rect) -> Result<()> {
    numbers(what, [rect.x, rect.y, rect.width, rect.height])
}

pub(super) fn positive(what: &str, number: f32) -> Result<()> {
    numbers(what, [number])?;
    if number >= 1.0 / FURTHEST {
        return Ok(());
    }
    Err(Error::new(format!("{what} is {number:?}")).with_hint("make it more than zero"))
}

pub(super) fn page_size(size: Size) -> Result<()> {
    if PAGE_SIDES.contains(&size.width) && PAGE_SIDES.contains(&size.height) {
        return Ok(());
    }
    Err(Error::new(format!("a page cannot be {:?} x {:?} points", size.width, size.height))
        .with_hint("keep each side from 1 to 14,400 points, which is 200 inches"))
}

pub(super) fn stroke(stroke: &Stroke, path: &Path) -> Result<()> {
    numbers("a stroke", [stroke.width, stroke.miter_limit, stroke.dash_offset])?;
    numbers("a stroke's dashes", stroke.dashes.iter().copied())?;
    if stroke.width < 0.0 || stroke.miter_limit < 1.0 || stroke.dashes.iter().any(|&length| length < 0.0) {
        return Err(Error::new("a stroke has a negative length, or a miter limit under 1")
            .with_hint("check its width, dashes and miter limit"));
    }
    if stroke.dashes.is_empty() {
        return Ok(());
    }
    let period: f32 = stroke.dashes.iter().sum();
    positive("the sum of a stroke's dashes", period)?;
    let dashes = (path.longest_length() / period + 1.0) * (stroke.dashes.len() / 2) as f32;
    if dashes <= MOST_DASHES as f32 {
        return Ok(());
    }
    Err(Error::new(format!("a stroke is over the limit of {} dashes", grouped(MOST_DASHES)))
        .of_kind(ErrorKind::TooLarge)
        .with_hint("make the dashes longer, or the path shorter"))
}

pub(super) fn depth(depth: usize) -> Result<()> {
    if depth <= DEEPEST {
        return Ok(());
    }
    Err(Error::new(format!("groups are nested over the limit of {DEEPEST} deep"))
        .of_kind(ErrorKind::TooLarge)
        .with_hint("append frames that need no clip, mask, opacity or blend mode"))
}

/// `tile` is the frame that is to be repeated.
pub(super) fn tile_depth(tile: &Frame) -> Result<()> {
    fn depth(frame: &Frame) -> usize {
        let of_content = |content: &Content| {
            usize::from(matches!(content, Content::Tiling(_)))
                + content.frames().map(depth).max().unwrap_or(0)
        };
        frame.items.iter().map(|item| of_content(&item.content)).max().unwrap_or(0)
    }
    if depth(tile) < DEEPEST_TILE {
        return Ok(());
    }
    Err(Error::new(format!("tiles are nested over the limit of {DEEPEST_TILE} deep"))
        .of_kind(ErrorKind::TooLarge)
        .with_hint("draw the innermost as plain shapes"))
}

/// Transforms that are each within the limit can be over it together.
pub(super) fn transforms(frame: &Frame, outer: Transform) -> Result<()> {
    for item in &frame.items {
        let transform = item.transform.then(outer);
        numbers("a transform", item.transform.0.into_iter().chain(transform.0))?;
        for inner in item.content.frames() {
            transforms(inner, transform)?;
        }
    }
    Ok(())
}
