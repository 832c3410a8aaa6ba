//! Drawing every piece of a job's cards.

use super::cells;
use super::design::{Design, FooterStyle};
use super::entry_cells::{self, EntryCells, Leeway};
use super::figures::{Code, Figures};
use super::footer::Footer;
use super::geometry::Geometry;
use super::ground::Ground;
use super::kit::{Colored, Counter, Imprint, Kit, Place, Shows};
use super::palette::CardColor;
use super::style::Style;
use super::theme::Theme;
use crate::base::error::Result;
use crate::base::message::Message;
use crate::bingo::deck::{Deck, Face};
use crate::frame::{Color, Document, Frame, Path, Placed, Point, StampId, Stamps};
use crate::paper::Imposition;
use crate::template::Supplies;
use crate::text::{Typesetter, Weight};

/// How a cell is shown on a card that is being checked.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    Called,
    /// Part of the complete pattern.
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    Winning,
    /// Still needed.
    #[cfg_attr(not(feature = "studio"), expect(dead_code))]
    Missing,
}

/// All that decides how a job's cards are drawn.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    pub(crate) deck: &'a Deck,
    pub(crate) design: &'a Design,
    pub(crate) theme: Option<&'a Theme>,
    pub(crate) colors: &'a [CardColor],
    pub(crate) stars: bool,
    pub(crate) geometry: &'a Geometry,
    pub(crate) imposition: &'a Imposition,
}

/// The drawings of a job's cards, at their own scale.
#[derive(Debug)]
pub(crate) struct CardArt {
    kit: Kit<Frame>,
    geometry: Geometry,
    /// What had to give way for the entries to fit, short of their endings.
    pub(crate) notes: Vec<Message>,
    /// The entries that end in an ellipsis.
    pub(crate) cut_short: Vec<String>,
}

impl CardArt {
    pub(crate) fn new(setting: Setting, leeway: Leeway, supplies: &Supplies) -> Result<Self> {
        let Setting { deck, design, colors, geometry, imposition, .. } = setting;
        let typesetter = &supplies.assets.typesetter;
        let bleed = imposition.setup.overrun() / imposition.scale;
        let mut kit = match setting.theme {
            Some(theme) => {
                theme.grounds((deck, design), colors, geometry, (bleed, imposition.scale), supplies)?
            }
            None => plain_grounds(setting, bleed, typesetter)?,
        };
        let EntryCells { frames, notes, cut_short } = match deck.entries() {
            _ if design.blank => EntryCells::default(),
            Some(entries) => {
                entry_cells::draw(entries, geometry, design, (imposition.scale, leeway), typesetter)?
            }
            None => {
                EntryCells { frames: cells::calls(deck, geometry, design, typesetter)?, ..Default::default() }
            }
        };
        kit.calls = frames;
        let pictures = deck.entries().is_some_and(|entries| entries.has_pictures());
        kit.star = (setting.stars && !pictures).then(|| cells::star(deck, geometry, design.style));
        kit.badge = (setting.stars && pictures).then(|| entry_cells::badge(geometry, design.style));
        kit.centres =
            (0..deck.columns() * deck.rows()).map(|cell| geometry.cell_area(cell).center()).collect();
        if design.style == Style::Mono {
            let grounds = kit.colors.iter_mut().flat_map(|own| own.blank.iter_mut().chain([&mut own.ground]));
            grounds.chain(&mut kit.scenery).for_each(Frame::turn_grey);
            kit.figures.iter_mut().for_each(Figures::turn_grey);
            // A photo is grey already, and would be stored with no loss if it were turned again.
            let is_photo = |call: usize| deck.entries().is_some_and(|deck| deck.entries()[call].is_photo());
            kit.calls
                .iter_mut()
                .enumerate()
                .filter(|(call, _)| !is_photo(*call))
                .for_each(|(_, call)| call.turn_grey());
        }
        Ok(Self { kit, geometry: geometry.clone(), notes, cut_short })
    }

    /// Adds the pieces to `stamps`, enlarged by `scale`.
    pub(crate) fn stamped(&self, scale: f32, stamps: &mut Stamps) -> Kit<StampId> {
        self.kit.stamped(scale, stamps)
    }

    /// One card on a page of its own size, with `marks` on the cells that they name.
    pub(crate) fn single(&self, face: Face, imprint: Imprint, marks: &[(usize, Mark)]) -> Document<'static> {
        let mut stamps = Stamps::default();
        let kit = self.stamped(1.0, &mut stamps);
        let mut under = Frame::new();
        let mut over = Frame::new();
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

/// The grounds and counters of cards that have no theme.
fn plain_grounds(setting: Setting, bleed: f32, typesetter: &Typesetter) -> Result<Kit<Frame>> {
    let Setting { deck, design, geometry, .. } = setting;
    let ground = Ground::new(design, deck, geometry, typesetter, bleed)?;
    let footer = Footer::new(design, matches!(deck, Deck::Dealt(_)), geometry, typesetter)?;
    let longest = typesetter.line(&Code::group_face(88, design.last_face.max(1_000)).text(), Weight::Bold)?;
    let free_size = longest.size_to_fit(geometry.cell.height * 0.2, geometry.cell.width - 6.0);
    let below_centre = if design.free.trim().is_empty() { 0.0 } else { geometry.cell.height * 0.26 };
    let free_cell =
        deck.free_cell().filter(|_| design.footer == FooterStyle::Full && design.free_picture.is_none());
    let free_middle = free_cell.map(|cell| geometry.cell_area(cell).center() + Point::new(0.0, below_centre));

    let mut kinds = Vec::new();
    let mut figures = Vec::new();
    let mut figures_of = |size: f32, ink: Color| -> Result<usize> {
        if let Some(known) = kinds.iter().position(|&kind| kind == (size, ink)) {
            return Ok(known);
        }
        kinds.push((size, ink));
        figures.push(Figures::new(typesetter, size, ink)?);
        Ok(figures.len() - 1)
    };
    let colored = |color: &CardColor| {
        let inks = design.style.inks(color.color);
        let in_footer = figures_of(footer.code_size, inks.lettering)?;
        let in_cell = figures_of(free_size, Color::BLACK)?;
        let shows = match design.footer {
            FooterStyle::Full => Shows::GroupFace(color.group),
            _ => Shows::Digits([0, 0, 3]),
        };
        let mut counters = Vec::new();
        counters.extend(free_middle.map(|at| Counter { shows, figures: in_cell, place: Place::Around(at) }));
        if design.footer != FooterStyle::None {
            let both = [(shows, footer.code_at), (Shows::Audit, footer.audit_at)];
            counters.extend(both.map(|(shows, at)| Counter {
                shows,
                figures: in_footer,
                place: Place::From(at),
            }));
        }
        Ok(Colored {
            ground: ground.draw(color, &footer)?,
            blank: cells::blank(deck, geometry, inks.tint),
            counters,
        })
    };
    let colors = setting.colors.iter().map(colored).collect::<Result<_>>()?;
    Ok(Kit { colors, figures, ..Kit::default() })
}
