//! The list of an evening's games, on pages of its own or on the cover of a book.

use super::billing::Billing;
use super::design::Design;
use super::palette::CardColor;
use super::stationery::Stationery;
use super::style::Style;
use crate::base::error::{Error, Result};
use crate::frame::{Color, Frame, Path, Point, Rect, Size};
use crate::paper::SheetSetup;
use crate::text::{Align, Typesetter, Weight};

const GAMES_ON_A_PAGE: usize = 14;
const SMALLEST_TYPE: f32 = 5.0;
const SOFT: Color = Color::grey(80);

pub(crate) fn programme_pages(
    colors: &[CardColor],
    design: &Design,
    setup: &SheetSetup,
    typesetter: &Typesetter,
) -> Result<Vec<Frame>> {
    let (stationery, place) = Stationery::on(setup, design, typesetter).ok_or_else(|| {
        Error::does_not_fit("this paper is too small for a programme page").with_hint("use A5 or larger")
    })?;
    let games = games(colors);
    let per_page = games.len().div_ceil(games.len().div_ceil(GAMES_ON_A_PAGE));
    let body = stationery.body;
    let row = (body.height / per_page as f32).min(84.0);
    let mut pages = Vec::new();
    for games in games.chunks(per_page) {
        let mut page =
            stationery.page(design.phrases.programme, design.event.as_deref().unwrap_or_default())?;
        let area = Rect { height: row * games.len() as f32, ..body };
        let list = list(games, area, design, typesetter)?.ok_or_else(|| {
            Error::does_not_fit("a game's name or prizes are too long for the programme page")
                .with_hint("shorten them")
        })?;
        page.append(list, crate::frame::Transform::IDENTITY);
        if design.style == Style::Mono {
            page.turn_grey();
        }
        pages.push(page.transformed(place));
    }
    Ok(pages)
}

/// A game's place in the programme, counted from 1, its colour and its billing.
pub(super) type Listed<'a> = (usize, &'a CardColor, &'a Billing);

pub(super) fn games(colors: &[CardColor]) -> Vec<Listed<'_>> {
    (1..).zip(colors).filter_map(|(place, color)| Some((place, color, color.billing.as_ref()?))).collect()
}

/// A row for each of `games`, sharing the height of `area`. `None` if they could not be read there.
pub(super) fn list(
    games: &[Listed],
    area: Rect,
    design: &Design,
    typesetter: &Typesetter,
) -> Result<Option<Frame>> {
    let mut frame = Frame::new();
    let height = area.height / games.len() as f32;
    // In a narrow list the stages go under the name, and not beside it.
    let is_narrow = area.width < 3.0 * height;
    let size = (height * 0.36).min(area.width / if is_narrow { 13.0 } else { 24.0 }).min(18.0);
    for (index, &(place, color, billing)) in games.iter().enumerate() {
        let row = Rect::new(area.x, area.y + index as f32 * height, area.width, height);
        if index > 0 {
            frame.stroke(Path::line(row.origin(), Point::new(row.right(), row.y)), Color::grey(200), 0.5);
        }
        let radius = (height * 0.38).min(size * 1.15);
        let ball = Point::new(row.x + radius, row.center().y);
        frame.fill(Path::circle(ball, radius), color.color);
        let ink = Style::Classic.inks(color.color).lettering;
        typesetter.line(&place.to_string(), Weight::Bold)?.draw_middle(
            &mut frame,
            ball,
            Align::Center,
            radius * 1.1,
            ink,
        );

        let from = row.x + 2.0 * radius + size * 0.7;
        let share = if is_narrow || billing.stages.is_empty() { 1.0 } else { 0.5 };
        let left = Rect::new(from, row.y + height * 0.07, (row.right() - from) * share, height * 0.86);
        let right =
            Rect { x: left.right() + size * 0.5, width: row.right() - left.right() - size * 0.5, ..left };
        let color_name =
            (!color.name.starts_with('#')).then(|| design.phrases.color(&color.name).to_uppercase());
        let under: Vec<String> = color_name.into_iter().chain(billing.credit(design.phrases)).collect();
        let name = billing.name.clone().unwrap_or_else(|| billing.number.clone());
        let mut names = vec![
            (name, Weight::Bold, size, Color::BLACK),
            (under.join(" · "), Weight::Regular, size * 0.64, SOFT),
        ];
        let mut stages: Vec<_> = billing
            .stages
            .iter()
            .map(|stage| (stage.text(), Weight::Regular, size * 0.8, Color::BLACK))
            .collect();
        if is_narrow {
            names.append(&mut stages);
        }
        if !stack(&mut frame, &names, left, Align::Left, typesetter)?
            || !stack(&mut frame, &stages, right, Align::Right, typesetter)?
        {
            return Ok(None);
        }
    }
    Ok(Some(frame))
}

/// Draws `texts` one under another, as much smaller than their sizes as `area` needs. It says if they fit.
fn stack(
    frame: &mut Frame,
    texts: &[(String, Weight, f32, Color)],
    area: Rect,
    align: Align,
    typesetter: &Typesetter,
) -> Result<bool> {
    let mut shaped = Vec::new();
    for (text, weight, size, ink) in texts.iter().filter(|(text, ..)| !text.is_empty()) {
        shaped.push((typesetter.paragraph(text, *weight)?, *size, *ink));
    }
    for tenths in (4..=10u8).rev() {
        let fit = |(words, size, _): &(crate::text::Paragraph, f32, Color)| {
            words.fit(area.size(), (size * f32::from(tenths) / 10.0).max(SMALLEST_TYPE), SMALLEST_TYPE)
        };
        let Some(blocks) = shaped.iter().map(fit).collect::<Option<Vec<_>>>() else { break };
        let step = |block: &crate::text::Block| block.extent().height + block.size() * 0.45;
        let height: f32 = blocks.iter().map(step).sum();
        if height > area.height {
            continue;
        }
        let mut y = area.center().y - height / 2.0;
        for (block, (.., ink)) in blocks.iter().zip(&shaped) {
            let width = block.extent().width;
            let x = if align == Align::Left { area.x } else { area.right() - width };
            block.draw(frame, Rect::at(Point::new(x, y), Size::new(width, step(block))), *ink);
            y += step(block);
        }
        return Ok(true);
    }
    Ok(false)
}
