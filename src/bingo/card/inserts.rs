//! The pages of a book that hold no cards: its cover and its adverts.

use super::design::Design;
use super::figures::{Code, Figures};
use super::palette::CardColor;
use super::style::Style;
use super::{notes, programme};
use crate::base::error::{Error, Result};
use crate::base::wording::quoted;
use crate::frame::{Color, Frame, Illustration, Page, Path, Point, Rect, Size, StampId, Stamps, Transform};
use crate::text::{Align, Typesetter, Weight};

/// An advert is laid on its side only to be this much larger.
const WORTH_TURNING: f32 = 1.5;

/// A book's cover, if it has one, and then its adverts.
#[derive(Debug, Clone, Default)]
pub(crate) struct InsertArt<T> {
    pages: Vec<T>,
    /// The figures of the book's number on the cover, and where they start.
    number: Option<(Figures<T>, Point)>,
    /// Whether the cover was too small to list the games.
    pub(crate) lacks_programme: bool,
}

impl InsertArt<Frame> {
    /// For pages of `size`.
    pub(crate) fn new(
        size: Size,
        design: &Design,
        colors: &[CardColor],
        typesetter: &Typesetter,
    ) -> Result<Self> {
        let mut art = Self::default();
        let page = Rect::at(Point::ZERO, size);
        if design.has_cover {
            art.add_cover(page, design, colors, typesetter)?;
        }
        art.pages.extend(design.adverts.iter().map(|picture| advert(picture, page.inset(4.0))));
        if design.style == Style::Mono {
            art.pages.iter_mut().for_each(Frame::turn_grey);
        }
        Ok(art)
    }

    fn add_cover(
        &mut self,
        page: Rect,
        design: &Design,
        colors: &[CardColor],
        typesetter: &Typesetter,
    ) -> Result<()> {
        let mut frame = Frame::new();
        let unit = page.width.min(page.height * 0.75) / 100.0;
        frame.stroke(Path::rounded(page.inset(2.0), 3.0 * unit), Color::grey(60), 0.8);
        let mut rest = page.inset(2.0 + 5.0 * unit);

        let foot = take_bottom(&mut rest, 20.0 * unit);
        let word = typesetter.line(&format!("{} ", design.phrases.book), Weight::Regular)?;
        let start = Point::new(foot.x, foot.y + 6.0 * unit);
        word.draw_middle(&mut frame, start, Align::Left, 7.0 * unit, Color::BLACK);
        let figures = Figures::new(typesetter, 7.0 * unit, Color::BLACK)?;
        self.number = Some((figures, start + Point::new(word.width(7.0 * unit), 0.0)));
        let line = Rect { y: foot.bottom() - 10.0 * unit, height: 10.0 * unit, ..foot };
        notes::draw_name_line(&mut frame, line, design, Color::BLACK, typesetter)?;

        draw_balls(&mut frame, take_top(&mut rest, 9.0 * unit), colors);
        let title = design.title.as_deref().unwrap_or("Bingo");
        let texts = [
            (Some(title), design.title_voice(), 14.0),
            (design.event.as_deref(), Weight::Regular.into(), 5.5),
        ];
        for (text, voice, size) in texts {
            let Some(text) = text else { continue };
            let room = Size::new(rest.width, (size * unit * 3.5).min(rest.height * 0.25));
            let block = typesetter.paragraph(text, voice)?.fit(room, size * unit, 5.0).ok_or_else(|| {
                Error::does_not_fit(format!("{} is too long for the cover", quoted(text)))
                    .with_hint("shorten it")
            })?;
            block.draw(&mut frame, take_top(&mut rest, block.extent().height + 4.5 * unit), Color::BLACK);
        }

        let games = programme::games(colors);
        let picture = design.cover_picture.as_ref().or(design.logo.as_ref());
        if !games.is_empty() {
            let most = rest.height * if picture.is_some() { 0.68 } else { 0.97 };
            let fits = |row: f32| games.len() as f32 * row * unit <= most;
            let row = [48.0, 40.0, 33.0].into_iter().find(|&row| fits(row)).unwrap_or(20.0);
            let height = (games.len() as f32 * row * unit).min(most);
            let spare = if picture.is_some() { 0.0 } else { (rest.height - height) / 2.0 };
            let area = Rect { y: rest.bottom() - spare - height, height, ..rest };
            match programme::list(&games, area, design, typesetter)? {
                Some(list) => {
                    frame.append(list, Transform::IDENTITY);
                    rest.height -= height;
                }
                None => self.lacks_programme = true,
            }
        }
        if let Some(picture) = picture {
            picture.draw(&mut frame, rest.inset(2.0 * unit));
        }
        self.pages.push(frame);
        Ok(())
    }

    pub(crate) fn stamped(&self, stamps: &mut Stamps) -> InsertArt<StampId> {
        let mut stamp = |frame: &Frame| stamps.add(frame.clone());
        InsertArt {
            pages: self.pages.iter().map(&mut stamp).collect(),
            number: self.number.as_ref().map(|(figures, at)| (figures.stamped(1.0, &mut stamp), *at)),
            lacks_programme: self.lacks_programme,
        }
    }
}

impl InsertArt<StampId> {
    /// Adds an insert of the book with this number, with its top left corner `at`.
    pub(crate) fn place(&self, page: &mut Page, at: Point, insert: usize, book: u64) {
        page.add_backdrop(self.pages[insert], at);
        if let Some((figures, start)) = self.number.as_ref().filter(|_| insert == 0) {
            figures.write(page, &Code::number(book, 3), at + *start);
        }
    }
}

fn take_top(rest: &mut Rect, height: f32) -> Rect {
    let taken = Rect { height, ..*rest };
    *rest = Rect { y: taken.bottom(), height: rest.height - height, ..*rest };
    taken
}

fn take_bottom(rest: &mut Rect, height: f32) -> Rect {
    rest.height -= height;
    Rect { y: rest.bottom(), height, ..*rest }
}

/// A row of balls in the colours of the games.
fn draw_balls(frame: &mut Frame, area: Rect, colors: &[CardColor]) {
    let step = (area.width / colors.len() as f32).min(area.height);
    let first = area.center().x - step * (colors.len() - 1) as f32 / 2.0;
    for (index, color) in colors.iter().enumerate() {
        let centre = Point::new(first + index as f32 * step, area.y + step / 2.0);
        frame.fill(Path::circle(centre, step * 0.42), color.color);
        frame.fill(Path::circle(centre, step * 0.19), Color::WHITE);
    }
}

fn advert(picture: &Illustration, area: Rect) -> Frame {
    let mut frame = Frame::new();
    let turned = Rect::at(Point::ZERO, area.size().turned());
    if turned.fit(picture.shape()).width < area.fit(picture.shape()).width * WORTH_TURNING {
        picture.draw(&mut frame, area);
        return frame;
    }
    picture.draw(&mut frame, turned);
    frame.transformed(Transform::new([0.0, -1.0, 1.0, 0.0, area.x, area.bottom()]))
}
