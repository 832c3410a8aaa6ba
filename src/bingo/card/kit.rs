//! The pieces of a job's cards, and one card put together from their stamps.

use super::figures::{Code, Figures};
use crate::bingo::deck::{Face, FaceNumber};
use crate::frame::{Frame, Page, Point, StampId, Stamps, Transform};

/// What tells one card from the others, apart from its face.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Imprint {
    /// An index into the job's colours.
    pub(crate) color: usize,
    pub(crate) number: FaceNumber,
    /// The book, and the page in it.
    pub(crate) audit: Option<(u64, u64)>,
}

/// Every piece of a job's cards, as frames or as stamps.
#[derive(Debug, Clone, Default)]
pub(crate) struct Kit<T> {
    /// What lies under the ground of every colour.
    pub(super) scenery: Option<T>,
    pub(super) colors: Vec<Colored<T>>,
    pub(super) figures: Vec<Figures<T>>,
    /// None, if the cells are left empty.
    pub(super) calls: Vec<T>,
    pub(super) star: Option<T>,
    /// A star that lies on top, where a picture would hide one behind.
    pub(super) badge: Option<T>,
    /// The centre of each cell.
    pub(super) centres: Vec<Point>,
}

#[derive(Debug, Clone)]
pub(super) struct Colored<T> {
    pub(super) ground: T,
    pub(super) blank: Option<T>,
    pub(super) counters: Vec<Counter>,
}

/// Figures that differ from card to card.
#[derive(Debug, Clone)]
pub(super) struct Counter {
    pub(super) shows: Shows,
    /// An index into the kit's figures.
    pub(super) figures: usize,
    pub(super) place: Place,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Shows {
    /// With the colour's group.
    GroupFace(u64),
    Audit,
    /// The digits of any book and page, and then of the face, each with at least so many.
    Digits([usize; 3]),
}

#[derive(Debug, Clone)]
pub(super) enum Place {
    From(Point),
    Around(Point),
    /// One for each character.
    Each(Vec<Point>),
}

impl Kit<Frame> {
    /// Adds the pieces to `stamps`, enlarged by `scale`.
    pub(super) fn stamped(&self, scale: f32, stamps: &mut Stamps) -> Kit<StampId> {
        let mut stamp = |frame: &Frame| stamps.add(frame.clone().transformed(Transform::scale(scale)));
        let scaled = |counter: &Counter| {
            let place = match &counter.place {
                Place::From(at) => Place::From(*at * scale),
                Place::Around(at) => Place::Around(*at * scale),
                Place::Each(places) => Place::Each(places.iter().map(|&at| at * scale).collect()),
            };
            Counter { place, ..*counter }
        };
        let colored = |own: &Colored<Frame>| Colored {
            ground: stamp(&own.ground),
            blank: own.blank.as_ref().map(&mut stamp),
            counters: own.counters.iter().map(scaled).collect(),
        };
        Kit {
            colors: self.colors.iter().map(colored).collect(),
            figures: self.figures.iter().map(|figures| figures.stamped(scale, &mut stamp)).collect(),
            calls: self.calls.iter().map(&mut stamp).collect(),
            star: self.star.as_ref().map(&mut stamp),
            badge: self.badge.as_ref().map(&mut stamp),
            scenery: self.scenery.as_ref().map(&mut stamp),
            centres: self.centres.iter().map(|&centre| centre * scale).collect(),
        }
    }
}

impl Kit<StampId> {
    /// Adds a card whose top left corner is `at`.
    pub(crate) fn place(&self, page: &mut Page, at: Point, face: &Face, imprint: Imprint) {
        self.place_ground(page, at, face, imprint);
        self.place_face(page, at, face, imprint);
    }

    pub(super) fn place_ground(&self, page: &mut Page, at: Point, face: &Face, imprint: Imprint) {
        if let Some(scenery) = self.scenery {
            page.add_backdrop(scenery, at);
        }
        page.add_backdrop(self.colors[imprint.color].ground, at);
        if let Some(blank) = self.colors[imprint.color].blank {
            let cells = face.cells().iter().zip(&self.centres);
            cells
                .filter(|(call, _)| **call == 0)
                .for_each(|(_, &centre)| page.add_underlay(blank, at + centre));
        }
    }

    pub(super) fn place_face(&self, page: &mut Page, at: Point, face: &Face, imprint: Imprint) {
        if let Some(star) = self.star {
            page.add_underlay(star, at + self.centres[face.star()]);
        }
        for (&call, &centre) in face.cells().iter().zip(&self.centres) {
            // Call 0 is an empty cell.
            if let Some(&stamp) = self.calls.get(usize::from(call).wrapping_sub(1)) {
                page.add_detail(stamp, at + centre);
            }
        }
        if let Some(badge) = self.badge {
            page.add_detail(badge, at + self.centres[face.star()]);
        }
        for counter in &self.colors[imprint.color].counters {
            let Some(code) = counter.shows.code(imprint) else { continue };
            let figures = &self.figures[counter.figures];
            match &counter.place {
                Place::From(start) => figures.write(page, &code, at + *start),
                Place::Around(middle) => {
                    figures.write(page, &code, at + *middle + Point::new(-figures.width(&code) / 2.0, 0.0));
                }
                Place::Each(places) => figures.write_at(page, &code, at, places),
            }
        }
    }
}

impl Shows {
    fn code(self, Imprint { number, audit, .. }: Imprint) -> Option<Code> {
        match self {
            Self::GroupFace(group) => Some(Code::group_face(group, number.0)),
            Self::Audit => audit.map(|(book, page)| Code::audit(book, page)),
            Self::Digits([books, pages, faces]) => {
                let (book, page) = audit.filter(|_| books > 0).unwrap_or_default();
                Some(Code::number(number.0, faces).after(page, pages).after(book, books))
            }
        }
    }
}
