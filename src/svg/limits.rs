//! The limits on an SVG, which keep a small file from asking for endless work.

use quick_xml::events::Event;

use crate::base::error::{Error, Result};
use crate::base::wording::grouped;

/// Room for a few photos that are embedded at full size.
pub(super) const MOST_BYTES: u64 = 100_000_000;
pub(super) const MOST_NODES: u32 = 500_000;
/// For elements inside one another, and for references to references.
pub(super) const DEEPEST: usize = 100;
/// For an SVG that is a picture in another.
pub(super) const DEEPEST_PICTURE: usize = 3;
/// How many elements and curves reuse may add to those that the file spells out.
const MOST_REUSE: u64 = 1_000_000;
const MOST_ENTITY_BYTES: usize = 2 * MOST_BYTES as usize;
/// For the rules of a style sheet, times the elements that each is tried on.
const MOST_STYLE_MATCHES: u64 = 50_000_000;
/// Slides are exported in units of which an inch has 914,400. Far larger numbers overflow in the parser.
const LARGEST_NUMBER: f64 = 1e8;
/// The attributes that give shapes their size.
#[rustfmt::skip]
pub(super) const MEASURES: [&str; 20] = [
    "d", "points", "x", "y", "dx", "dy", "width", "height", "r", "rx", "ry", "cx", "cy", "x1", "y1", "x2", "y2",
    "textLength", "markerWidth", "markerHeight",
];
pub(super) const MEASURES_IN_STYLES: [&str; 5] =
    ["font-size", "stroke-width", "letter-spacing", "word-spacing", "baseline-shift"];

/// Checks what the parser must never meet: deep nesting, and entities that multiply. A fault comes
/// after its byte. Other faults are left for the parser to word.
pub(super) fn check_markup(text: &str) -> Result<(), (usize, Error)> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().check_end_names = false;
    let mut depth = 0;
    loop {
        let start = reader.buffer_position() as usize;
        match reader.read_event() {
            Ok(Event::Start(_)) if depth == DEEPEST => return Err((start, too_deep())),
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth = depth.saturating_sub(1),
            Ok(Event::DocType(_)) => {
                let declarations = text.get(start..reader.buffer_position() as usize).unwrap_or(text);
                check_entities(declarations, text).map_err(|error| (start, error))?;
            }
            Ok(Event::Eof) => return Ok(()),
            Ok(_) => {}
            // The parser may read on where this cannot, so what is left must be too short to nest deeply.
            Err(cause) if text.get(start..).is_none_or(|rest| rest.matches('<').count() > 4 * DEEPEST) => {
                let error = Error::new(format!("the XML is broken: {:.200}", cause.to_string())).in_content();
                return Err((
                    start,
                    error.with_hint("mend it there, or save it again from the program that made it"),
                ));
            }
            Err(_) => return Ok(()),
        }
    }
}

fn check_entities(declarations: &str, text: &str) -> Result<()> {
    let are_nested = declarations.split('&').skip(1).any(|rest| !rest.starts_with('#'));
    let tags = declarations.split('<').filter(|rest| !rest.starts_with('!')).count();
    let expanded = declarations.len().saturating_mul(text.matches('&').count());
    if are_nested || tags > DEEPEST || expanded > MOST_ENTITY_BYTES {
        return Err(Error::too_large("its entities hold other entities, or would make it too large")
            .with_hint("save it as plain SVG"));
    }
    Ok(())
}

pub(super) fn check_numbers(name: &str, value: &str) -> Result<()> {
    let lists = value.split(|sign| !matches!(sign, '0'..='9' | '.' | 'e' | 'E' | '+' | '-' | ' ' | ','));
    let mut numbers = lists.flat_map(|list| svgtypes::NumberListParser::from(list).map_while(|it| it.ok()));
    if numbers.all(|number| number.abs() <= LARGEST_NUMBER) {
        return Ok(());
    }
    Err(Error::too_large(format!(
        "a number in {name} is over the limit of {}",
        grouped(LARGEST_NUMBER as u64)
    ))
    .with_hint("mend or delete that element"))
}

pub(super) fn check_styles(rules: usize, elements: usize) -> Result<()> {
    if rules as u64 * elements as u64 <= MOST_STYLE_MATCHES {
        return Ok(());
    }
    let limit = grouped(MOST_STYLE_MATCHES);
    Err(Error::too_large(format!("its style rules times its elements are over the limit of {limit}"))
        .with_hint("save it with presentation attributes in place of a style sheet"))
}

/// How many elements and curves a file of this `text` may draw.
pub(super) fn most_work(text: &str) -> u64 {
    MOST_REUSE + text.len() as u64 / 2
}

pub(super) fn too_much_reuse() -> Error {
    let limit = grouped(MOST_REUSE);
    Error::too_large(format!(
        "its clones, markers, patterns and filters are over the limit of {limit} shapes"
    ))
    .with_hint("reuse less, or replace that part with a picture of it")
}

pub(super) fn too_deep() -> Error {
    Error::too_large(format!("elements are nested over the limit of {DEEPEST} deep"))
        .with_hint("ungroup some of them")
}

pub(super) fn too_many_nodes() -> Error {
    Error::too_large(format!("it is over the limit of {} elements and texts", grouped(MOST_NODES.into())))
        .with_hint("simplify the drawing, or replace its finest part with a picture of it")
}
