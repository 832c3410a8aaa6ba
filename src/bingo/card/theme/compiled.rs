//! A theme that has been read: its fields, its fonts, and where its grid lies on a card.

use super::look::{Look, no_grid};
use super::stretch::Stretch;
use crate::base::error::{Error, Result};
use crate::bingo::card::design::Design;
use crate::bingo::card::geometry::Geometry;
use crate::bingo::deck::Deck;
use crate::frame::{Color, Point, Rect, Size};
use crate::svg::Source;
use crate::template::{Columns, Supplies, Template};
use crate::text::{Font, Variant};

/// What a theme can show, by its place among the columns.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Title,
    Event,
    Number,
    Footer,
    Color,
    Grid,
    Logo,
}

/// Each field's name, and a value that tells the template what kind it is.
const FIELDS: [(&str, &str); 7] = [
    ("title", "words"),
    ("event", "words"),
    ("number", "words"),
    ("footer", "words"),
    ("color", "#000000"),
    ("grid", "grid.png"),
    ("logo", "logo.png"),
];

pub(crate) fn theme_columns() -> Columns {
    Columns::new(FIELDS.map(|(name, _)| name.into()).into(), &[FIELDS.map(|(_, sample)| sample).into()])
}

pub(crate) struct Theme {
    pub(super) template: Template,
    pub(super) look: Look,
    /// On the theme's own page.
    pub(super) place: Rect,
    pub(super) heading_font: Option<Font>,
}

impl Theme {
    /// Reads a theme, and gives `design` the theme's choices where the job has made none.
    pub(crate) fn new(source: &Source, design: &mut Design, supplies: &Supplies) -> Result<Self> {
        let look = Look::read(source)?;
        let mut template = Template::compile(source, supplies, 0.0)?;
        let page = Rect::at(Point::ZERO, template.size);
        let place = template.place_of(Field::Grid as usize).and_then(|place| place.intersection(page));
        let place = place.ok_or_else(|| no_grid().in_file(&source.name))?;
        if place.width * place.height < 0.1 * page.width * page.height {
            let error = Error::new("the place for the grid is under a tenth of the page");
            return Err(error
                .with_hint("make it larger, or fit the page to the drawing")
                .in_file(&source.name));
        }
        let font = |families: &[String], weight: u16| {
            let choice = (!families.is_empty())
                .then(|| supplies.assets.font(families, Variant::new(weight, false)))?;
            supplies.assets.report_font(&choice, &source.name);
            Some(choice.font)
        };
        // The job's own font comes before the theme's, as it does before Roboto.
        let given = supplies.assets.typesetter.fonts().find(|font| font.covers("A"));
        let title_font = design.title_font.clone().or(given.clone());
        if let Some(font) = &title_font {
            template.set_font(Field::Title as usize, font);
        }
        if design.cell_fonts.is_none() && given.is_none() {
            design.cell_fonts =
                font(&look.families, 400).zip(font(&look.families, 700)).map(<[Font; 2]>::from);
        }
        let heading_font = title_font.or_else(|| font(&look.heading_families, 700));
        design.cell_ink = Some(look.ink);
        design.has_light_calls = look.is_light;
        if design.title.is_some() && !template.columns().any(|column| column == Field::Title as usize) {
            let warning = Error::new("the theme has no field for the title, so that is left out");
            supplies.assets.warn(warning.within(source.name.display()).with_hint("type {{title}} in it"));
        }
        if design.event.is_some() && !template.columns().any(|column| column == Field::Event as usize) {
            let warning = Error::new("the theme has no field for the event line, so that is left out");
            supplies.assets.warn(warning.within(source.name.display()).with_hint("type {{event}} in it"));
        }
        Ok(Self { template, look, place, heading_font })
    }

    /// That of its page. A card may be wider or taller.
    pub(crate) fn size(&self) -> Size {
        self.template.size
    }

    /// The colour of cards that ask for none.
    pub(crate) fn color(&self) -> Color {
        self.look.accents[0]
    }

    pub(super) fn stretch(&self, card: Size) -> Stretch {
        Stretch::new(self.size(), self.place, card)
    }

    pub(crate) fn geometry(&self, card: Size, deck: &Deck, design: &Design) -> Geometry {
        let has_logo = design.logo.is_some() && self.template.place_of(Field::Logo as usize).is_none();
        let gap = self.look.gap * self.place.width;
        Geometry::within(card, self.stretch(card).rect(self.place), gap, has_logo, deck, design)
    }
}
