//! Finding what an SVG asks for and does not get, so that none of it is dropped in silence.

use std::cell::RefCell;

use usvg::roxmltree::Node;

use super::source::{tag, text_of};
use super::style::{Styles, href};
use crate::base::wording::quoted;

/// The elements that usvg or `rewrite` understands, besides those of filters.
const DRAWN: [&str; 32] = [
    "a",
    "circle",
    "clipPath",
    "defs",
    "ellipse",
    "filter",
    "flowDiv",
    "flowLine",
    "flowPara",
    "flowRoot",
    "flowSpan",
    "g",
    "image",
    "line",
    "linearGradient",
    "marker",
    "mask",
    "path",
    "pattern",
    "polygon",
    "polyline",
    "radialGradient",
    "rect",
    "stop",
    "style",
    "svg",
    "switch",
    "symbol",
    "text",
    "textPath",
    "tref",
    "tspan",
];
/// Those that would leave no ink anyway.
const UNSEEN: [&str; 7] = ["title", "desc", "metadata", "view", "cursor", "color-profile", "flowRegion"];
const IGNORED_PROPERTIES: [&str; 4] = ["vector-effect", "text-shadow", "shape-subtract", "backdrop-filter"];

pub(super) fn is_drawn(tag: &str) -> bool {
    DRAWN.contains(&tag) || tag == "use" || tag.starts_with("fe")
}

/// What is lost of one element, each in a few words.
pub(super) fn losses<'a>(styles: &Styles<'a>, node: Node<'a, 'a>) -> Vec<String> {
    let name = tag(node).unwrap_or_default();
    if !is_drawn(name) {
        // Illustrator offers its own data first, and then the same as SVG.
        let has_substitute =
            node.parent().and_then(tag) == Some("switch") && node.next_sibling_element().is_some();
        return if UNSEEN.contains(&name) || has_substitute {
            Vec::new()
        } else {
            vec![format!("<{name:.40}>")]
        };
    }
    let mut losses = Vec::new();
    if name == "style" {
        let sheet = text_of(node);
        losses.extend(
            ["@import", "@font-face"].into_iter().filter(|rule| sheet.contains(rule)).map(String::from),
        );
    }
    for property in IGNORED_PROPERTIES {
        if styles.own(node, property).is_some_and(|value| value != "none") {
            losses.push(format!("the property {property}"));
        }
    }
    if let Some(link) = href(node).filter(|_| matches!(name, "use" | "textPath" | "tref"))
        && (!link.starts_with('#') || styles.target(link).is_none())
    {
        losses.push(format!("a <{name}> of {}, which is not in the file", quoted(link)));
    }
    for property in ["fill", "stroke", "clip-path", "mask", "filter", "shape-inside"] {
        let Some(value) = styles.own(node, property) else { continue };
        let is_lost = match styles.target(value).filter(|_| value.contains("url(")) {
            Some(target) => !tag(target).is_some_and(is_drawn),
            None => {
                value.contains("url(")
                    || matches!(property, "clip-path" | "shape-inside") && value.contains('(')
            }
        };
        if is_lost {
            losses.push(format!("the {property} {}", quoted(value)));
        }
    }
    losses
}

thread_local! {
    /// What usvg has said, while a file is being parsed on this thread.
    static HEARD: RefCell<Option<Vec<String>>> = const { RefCell::new(None) };
}

/// usvg tells of values that it cannot use only through the `log` crate. A program that calls this gets those as
/// warnings, unless it has a logger of its own.
pub(crate) fn hear_the_parser() {
    if log::set_logger(&ParserLog).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}

struct ParserLog;

impl log::Log for ParserLog {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.level() <= log::Level::Warn && metadata.target().starts_with("usvg")
    }

    fn log(&self, record: &log::Record) {
        const MOST: usize = 20;
        // Fonts are reported where they are chosen, and a shape of no size has no ink to lose.
        const HARMLESS: [&str; 6] =
            ["Fallback from", "No fonts with", "Rect '", "Circle '", "Ellipse '", "zero-sized"];
        if !self.enabled(record.metadata()) {
            return;
        }
        HEARD.with_borrow_mut(|heard| {
            let Some(heard) = heard.as_mut().filter(|heard| heard.len() < MOST) else { return };
            let words = format!("{:.160}", record.args().to_string());
            if !HARMLESS.iter().any(|sign| words.contains(sign)) && !heard.contains(&words) {
                heard.push(words);
            }
        });
    }

    fn flush(&self) {}
}

/// Runs `parse`, and returns what usvg said meanwhile too.
pub(super) fn listening<T>(parse: impl FnOnce() -> T) -> (T, Vec<String>) {
    let outer = HEARD.replace(Some(Vec::new()));
    let value = parse();
    (value, HEARD.replace(outer).unwrap_or_default())
}
