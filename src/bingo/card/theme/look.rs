//! How a theme wants its grid drawn, as the element labelled `grid` says.

use crate::base::error::{Error, Result};
use crate::base::wording::{choose, quoted};
use crate::frame::Color;
use crate::svg::{Source, parse_color};
use crate::table::header_key;

/// What lies behind the letters over the columns.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Headings {
    Plain,
    Tiles,
    Balls,
}

/// Its lengths are shares of the width of the grid's place.
#[derive(Debug, Clone)]
pub(super) struct Look {
    pub(super) fill: Option<Color>,
    /// For every other cell.
    pub(super) second_fill: Option<Color>,
    pub(super) lines: Option<(Color, f32)>,
    pub(super) corner: f32,
    pub(super) gap: f32,
    pub(super) ink: Color,
    pub(super) families: Vec<String>,
    pub(super) is_light: bool,
    /// For the headings in turn. There is at least one.
    pub(super) accents: Vec<Color>,
    pub(super) headings: Headings,
    pub(super) heading_families: Vec<String>,
    pub(super) title: Option<String>,
}

const PROPERTIES: [&str; 14] = [
    "width",
    "fill",
    "data-second-fill",
    "stroke",
    "stroke-width",
    "rx",
    "data-gap",
    "color",
    "font-family",
    "font-weight",
    "data-accents",
    "data-headings",
    "data-heading-font",
    "data-title",
];

impl Look {
    pub(super) fn read(source: &Source) -> Result<Self> {
        let found = source.properties(|name| header_key(name) == "grid", PROPERTIES)?;
        let (values, line) = found.ok_or_else(|| no_grid().in_file(&source.name))?;
        Self::of(values).map_err(|error| error.in_content().within(source.place(line)))
    }

    fn of(values: [Option<String>; 14]) -> Result<Self> {
        let [
            width,
            fill,
            second_fill,
            stroke,
            stroke_width,
            corner,
            gap,
            ink,
            families,
            weight,
            accents,
            headings,
            heading_families,
            title,
        ] = values;
        let width =
            width.as_deref().map(length).transpose()?.filter(|&width| width > 0.0).ok_or_else(no_grid)?;
        // More than this would leave nothing of a cell.
        let share = |value: Option<String>, usual: f32, most: f32| {
            Ok((value.as_deref().map_or(Ok(usual), length)? / width).min(most))
        };
        let paint =
            |value: Option<String>| value.filter(|value| value != "none").as_deref().map(color).transpose();
        let line_width: Result<f32> = share(stroke_width, 1.0, 0.02);
        let lines = paint(stroke)?.zip(Some(line_width?).filter(|&width| width > 0.0));
        let ink = paint(ink)?.unwrap_or(Color::BLACK);
        let mut accents: Vec<Color> =
            accents.iter().flat_map(|list| list.split_whitespace()).map(color).collect::<Result<_>>()?;
        if accents.is_empty() {
            accents.push(lines.map_or(ink, |(color, _)| color));
        }
        let kinds = [("plain", Headings::Plain), ("tiles", Headings::Tiles), ("balls", Headings::Balls)];
        Ok(Self {
            fill: paint(fill)?,
            second_fill: paint(second_fill)?,
            lines,
            corner: share(corner, 0.0, 1.0)?,
            gap: share(gap, 0.0, 0.03)?,
            ink,
            families: family_list(families),
            is_light: matches!(weight.as_deref(), Some("100" | "200" | "300" | "400")),
            accents: accents.into_iter().map(|accent| accent.with_alpha(255)).collect(),
            headings: headings
                .map_or(Ok(Headings::Plain), |name| choose("kind of headings", &name, &kinds))?,
            heading_families: family_list(heading_families),
            title,
        })
    }
}

pub(super) fn no_grid() -> Error {
    Error::new("the theme has no place for the grid")
        .with_hint("draw a rectangle there, and give it the id or label grid")
}

fn length(text: &str) -> Result<f32> {
    let number =
        text.trim().trim_end_matches("px").parse().ok().filter(|number: &f32| (0.0..1e9).contains(number));
    number.ok_or_else(|| {
        Error::new(format!("the grid cannot have the length {}", quoted(text)))
            .with_hint("give a number with no unit")
    })
}

fn color(text: &str) -> Result<Color> {
    parse_color(text).ok_or_else(|| {
        Error::new(format!("the grid cannot be painted with {}", quoted(text)))
            .with_hint("give it flat colours, such as #1d3557")
    })
}

fn family_list(list: Option<String>) -> Vec<String> {
    let names = list.iter().flat_map(|list| list.split(','));
    names.map(|name| name.trim().trim_matches(['"', '\'']).to_owned()).collect()
}
