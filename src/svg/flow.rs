//! The properties of text that usvg does not read: where it wraps, and how its lines are set.

use svgtypes::{Length, LengthUnit};
use usvg::roxmltree::Node;

use super::source::tag;
use super::style::{Styles, href};
use crate::draw::Align;

/// What stands for a line end, which usvg would turn into a space.
pub(super) const LINE_END: char = '\u{2028}';
/// Inkscape's, where a text names none.
const USUAL_LEADING: f32 = 1.25;

#[derive(Default)]
pub(super) struct Flow {
    pub(super) wrapping: Wrapping,
    /// One for each stretch between two [`LINE_END`]s.
    pub(super) paragraphs: Vec<Paragraph>,
    /// How many lines of sample text a field has replaced.
    pub(super) sample_lines: usize,
    pub(super) case: Case,
}

#[derive(Default, Clone, Copy, PartialEq)]
pub(super) enum Wrapping {
    #[default]
    None,
    /// Within a shape, by this much less on every side. The shape comes first in the slot's group.
    Shape(f32),
    Width(f32),
}

#[derive(Default, Clone, Copy)]
pub(super) struct Paragraph {
    /// By default, as its language runs.
    pub(super) align: Option<Align>,
    line_height: Option<Length>,
}

#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub(super) enum Case {
    #[default]
    AsTyped,
    Upper,
    Lower,
}

impl Case {
    pub(super) fn of<'a>(styles: &Styles<'a>, node: Node<'a, 'a>) -> Self {
        match styles.inherited(node, "text-transform") {
            Some("uppercase") => Self::Upper,
            Some("lowercase") => Self::Lower,
            _ => Self::AsTyped,
        }
    }

    pub(super) fn apply(self, text: &str) -> String {
        match self {
            Self::AsTyped => text.into(),
            Self::Upper => text.to_uppercase(),
            Self::Lower => text.to_lowercase(),
        }
    }
}

impl Paragraph {
    /// The paragraph whose first words are in `node`.
    pub(super) fn of<'a>(styles: &Styles<'a>, node: Node<'a, 'a>) -> Self {
        let align =
            match styles.inherited(node, "text-align").or_else(|| styles.inherited(node, "text-anchor")) {
                Some("left") => Some(Align::Left),
                Some("center" | "middle") => Some(Align::Center),
                Some("end" | "right") => Some(Align::Right),
                Some("justify") => Some(Align::Justify),
                _ => None,
            };
        Self {
            align,
            line_height: styles.inherited(node, "line-height").and_then(|value| value.parse().ok()),
        }
    }

    /// The height of a line, as a multiple of `size`.
    pub(super) fn leading(self, size: f32) -> f32 {
        let leading = self.line_height.map_or(0.0, |height| match height.unit {
            LengthUnit::None | LengthUnit::Em => height.number as f32,
            LengthUnit::Percent => height.number as f32 / 100.0,
            _ => user_units(height) / size,
        });
        // Inkscape gives a text a line height of next to nothing, and leaves the real one to its lines.
        if (0.3..100.0).contains(&leading) { leading } else { USUAL_LEADING }
    }
}

/// How the text `node` wraps, and the shape that it wraps in.
pub(super) fn wrapping<'a>(styles: &Styles<'a>, node: Node<'a, 'a>) -> (Wrapping, Option<Node<'a, 'a>>) {
    let length = |name| styles.own(node, name).and_then(|value| value.parse().ok()).map_or(0.0, user_units);
    let region = node.children().find(|child| tag(*child) == Some("flowRegion"));
    let shape = match region.and_then(|region| region.first_element_child()) {
        Some(clone) if tag(clone) == Some("use") => href(clone).and_then(|link| styles.target(link)),
        Some(shape) => Some(shape),
        None => styles.own(node, "shape-inside").and_then(|link| styles.target(link)),
    };
    match shape {
        Some(_) => (Wrapping::Shape(length("shape-padding")), shape),
        None if length("inline-size") > 0.0 => (Wrapping::Width(length("inline-size")), None),
        None => (Wrapping::None, None),
    }
}

/// Whether a line end that was typed in `node` counts as one.
pub(super) fn keeps_line_ends<'a>(styles: &Styles<'a>, node: Node<'a, 'a>) -> bool {
    let space = node.ancestors().find_map(|node| node.attribute((usvg::roxmltree::NS_XML_URI, "space")));
    styles.inherited(node, "white-space").map_or(space == Some("preserve"), |value| value.starts_with("pre"))
}

fn user_units(length: Length) -> f32 {
    let per_inch = match length.unit {
        LengthUnit::None | LengthUnit::Px => 96.0,
        LengthUnit::In => 1.0,
        LengthUnit::Cm => 2.54,
        LengthUnit::Mm => 25.4,
        LengthUnit::Pt => 72.0,
        LengthUnit::Pc => 6.0,
        LengthUnit::Em | LengthUnit::Ex | LengthUnit::Percent => return 0.0,
    };
    (length.number * 96.0 / per_inch) as f32
}
