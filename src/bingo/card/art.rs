//! A job's cards as a kit of stamps, and one card put together from them.

use super::cells;
use super::design::Design;
use super::entry_cells::{self, EntryCells};
use super::figures::{Code, Figures};
use super::footer::Footer;
use super::geometry::Geometry;
use super::ground::Ground;
use super::palette::CardColor;
use super::style::Style;
use crate::base::error::Result;
use crate::base::message::Message;
use crate::bingo::deck::{Deck, Face, FaceNumber};
use crate::frame::{Color, Document, Frame, Page, Path, Placed, Point, StampId, Stamps, Transform};
use crate::paper::Imposition;
use crate::text::{Typesetter, Weight};

/// What tells one card from the others, apart from its face.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Imprint {
    /// An index into the job's colours.
    pub(crate) color: usize,
    pub(crate) number: FaceNumber,
    /// The book, and the page in it.
    pub(crate) audit: Option<(u64, u64)>,
}

/// How a cell is shown on a card that is being checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Called,
    /// Part of the complete pattern.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Winning,
    /// Still needed.
    #[cfg_attr(not(feature = "cli"), expect(dead_code))]
    Missing,
}

/// Every piece of a job's cards, as frames or as stamps.
#[derive(Debug, Clone)]
pub(crate) struct Kit<T> {
    colors: Vec<Colored<T>>,
    figures: Vec<Figures<T>>,
    calls: Vec<T>,
    star: Option<T>,
    /// A star that lies on top, where a picture would hide one behind.
    badge: Option<T>,
    /// The centre of each cell.
    centres: Vec<Point>,
    /// The middle of the card's number in the free cell.
    free_code_at: Option<Point>,
    code_at: Point,
    audit_at: Point,
}

#[derive(Debug, Clone)]
struct Colored<T> {
    ground: T,
    blank: Option<T>,
    group: u64,
    /// Indices into `figures`.
    footer_figures: usize,
    free_figures: usize,
}

pub(crate) type CardStamps = Kit<StampId>;

/// The drawings of a job's cards, at their own scale.
#[derive(Debug)]
pub(crate) struct CardArt {
    kit: Kit<Frame>,
    geometry: Geometry,
    /// What had to give way for the entries to fit.
    pub(crate) note: Option<Message>,
}

impl CardArt {
    pub(crate) fn new(
        deck: &Deck,
        design: &Design,
        colors: &[CardColor],
        stars: bool,
        imposition: &Imposition,
        typesetter: &Typesetter,
    ) -> Result<Self> {
        let geometry = Geometry::new(deck, design);
        let ground =
            Ground::new(design, deck, &geometry, typesetter, imposition.setup.bleed.0 / imposition.scale)?;
        let footer = Footer::new(design, matches!(deck, Deck::Dealt(_)), &geometry, typesetter)?;
        let longest =
            typesetter.line(&Code::group_face(88, design.last_face.max(1_000)).text(), Weight::Bold)?;
        let free_size = longest.size_to_fit(geometry.cell.height * 0.2, geometry.cell.width - 6.0);

        let (mut kinds, mut figures) = (Vec::new(), Vec::new());
        let mut figures_of = |size: f32, ink: Color| -> Result<usize> {
            if let Some(known) = kinds.iter().position(|&kind| kind == (size, ink)) {
                return Ok(known);
            }
            kinds.push((size, ink));
            figures.push(Figures::new(typesetter, size, ink)?);
            Ok(figures.len() - 1)
        };
        let colored = |color: &CardColor| {
            let (footer_figures, free_figures) = (
                figures_of(footer.code_size, design.style.inks(color.color).lettering)?,
                figures_of(free_size, Color::BLACK)?,
            );
            Ok(Colored {
                ground: ground.draw(color, &footer)?,
                blank: cells::blank(deck, &geometry, design.style.inks(color.color).tint),
                group: color.group,
                footer_figures,
                free_figures,
            })
        };
        let colors = colors.iter().map(colored).collect::<Result<_>>()?;
        let below_centre = if design.free.trim().is_empty() { 0.0 } else { geometry.cell.height * 0.26 };
        let EntryCells { frames: calls, note } = match deck.entries() {
            Some(entries) => entry_cells::draw(entries, &geometry, design, imposition.scale, typesetter)?,
            None => {
                EntryCells { frames: cells::calls(deck, &geometry, design.style, typesetter)?, note: None }
            }
        };
        let pictures = deck.entries().is_some_and(|entries| entries.has_pictures());
        let mut kit = Kit {
            colors,
            figures,
            calls,
            star: (stars && !pictures).then(|| cells::star(deck, &geometry, design.style)),
            badge: (stars && pictures).then(|| entry_cells::badge(&geometry, design.style)),
            centres: (0..deck.columns() * deck.rows())
                .map(|cell| geometry.cell_area(cell).center())
                .collect(),
            free_code_at: deck
                .free_cell()
                .map(|cell| geometry.cell_area(cell).center() + Point::new(0.0, below_centre)),
            code_at: footer.code_at,
            audit_at: footer.audit_at,
        };
        if design.style == Style::Mono {
            kit.colors.iter_mut().map(|colored| &mut colored.ground).for_each(Frame::turn_grey);
        }
        Ok(Self { kit, geometry, note })
    }

    /// Adds the pieces to `stamps`, enlarged by `scale`.
    pub(crate) fn stamped(&self, scale: f32, stamps: &mut Stamps) -> CardStamps {
        let kit = &self.kit;
        let mut stamp = |frame: &Frame| stamps.add(frame.clone().transformed(Transform::scale(scale)));
        let colored =
            |&Colored { ref ground, ref blank, group, footer_figures, free_figures }: &Colored<Frame>| {
                Colored {
                    ground: stamp(ground),
                    blank: blank.as_ref().map(&mut stamp),
                    group,
                    footer_figures,
                    free_figures,
                }
            };
        Kit {
            colors: kit.colors.iter().map(colored).collect(),
            figures: kit.figures.iter().map(|figures| figures.stamped(scale, &mut stamp)).collect(),
            calls: kit.calls.iter().map(&mut stamp).collect(),
            star: kit.star.as_ref().map(&mut stamp),
            badge: kit.badge.as_ref().map(&mut stamp),
            centres: kit.centres.iter().map(|&centre| centre * scale).collect(),
            free_code_at: kit.free_code_at.map(|at| at * scale),
            code_at: kit.code_at * scale,
            audit_at: kit.audit_at * scale,
        }
    }

    /// One card on a page of its own size, with `marks` on the cells that they name.
    pub(crate) fn single(&self, face: Face, imprint: Imprint, marks: &[(usize, Mark)]) -> Document<'static> {
        let mut stamps = Stamps::default();
        let kit = self.stamped(1.0, &mut stamps);
        let (mut under, mut over) = (Frame::new(), Frame::new());
        for &(cell, mark) in marks {
            let area =
                Path::rounded(self.geometry.cell_area(cell).inset(3.0), self.geometry.cell.height * 0.3);
            let (fill, rim) = match mark {
                Mark::Called => (Some(0xBFE0FF), 0x4F9BE8),
                Mark::Winning => (Some(0x9DEBB0), 0x0B7A2F),
                Mark::Missing => (None, 0xE0182D),
            };
            // The free cell's words are part of the ground, and must stay visible.
            if let Some(fill) = fill.filter(|_| face.cells()[cell] != 0) {
                under.fill(area.clone(), Color::hex(fill));
            }
            over.stroke(area, Color::hex(rim), if mark == Mark::Called { 1.5 } else { 3.0 });
        }
        let marked = (!marks.is_empty()).then(|| (stamps.add(under), stamps.add(over)));
        Document::new(self.geometry.size, 1, stamps, move |_, page| {
            kit.place_ground(page, Point::ZERO, &face, imprint);
            page.underlay.extend(marked.map(|(stamp, _)| Placed { stamp, at: Point::ZERO }));
            kit.place_face(page, Point::ZERO, &face, imprint);
            page.details.extend(marked.map(|(_, stamp)| Placed { stamp, at: Point::ZERO }));
            Ok(())
        })
    }
}

impl CardStamps {
    /// Adds a card whose top left corner is `at`.
    pub(crate) fn place(&self, page: &mut Page, at: Point, face: &Face, imprint: Imprint) {
        self.place_ground(page, at, face, imprint);
        self.place_face(page, at, face, imprint);
    }

    fn filled_cells(&self, face: &Face) -> impl Iterator<Item = (usize, Point)> {
        let cells = face.cells().iter().zip(&self.centres);
        cells.filter(|(call, _)| **call != 0).map(|(&call, &centre)| (usize::from(call), centre))
    }

    fn place_ground(&self, page: &mut Page, at: Point, face: &Face, imprint: Imprint) {
        page.add_backdrop(self.colors[imprint.color].ground, at);
        if let Some(blank) = self.colors[imprint.color].blank {
            let cells = face.cells().iter().zip(&self.centres);
            cells
                .filter(|(call, _)| **call == 0)
                .for_each(|(_, &centre)| page.add_underlay(blank, at + centre));
        }
    }

    fn place_face(&self, page: &mut Page, at: Point, face: &Face, imprint: Imprint) {
        if let Some(star) = self.star {
            page.add_underlay(star, at + self.centres[face.star()]);
        }
        for (call, centre) in self.filled_cells(face) {
            page.add_detail(self.calls[call - 1], at + centre);
        }
        if let Some(badge) = self.badge {
            page.add_detail(badge, at + self.centres[face.star()]);
        }
        let colored = &self.colors[imprint.color];
        let code = Code::group_face(colored.group, imprint.number.0);
        if let Some(middle) = self.free_code_at {
            let figures = &self.figures[colored.free_figures];
            figures.write(page, &code, at + middle + Point::new(-figures.width(&code) / 2.0, 0.0));
        }
        let figures = &self.figures[colored.footer_figures];
        figures.write(page, &code, at + self.code_at);
        if let Some((book, leaf)) = imprint.audit {
            figures.write(page, &Code::audit(book, leaf), at + self.audit_at);
        }
    }
}
